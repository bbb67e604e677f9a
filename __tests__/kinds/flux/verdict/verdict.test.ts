import { describe, expect, it, vi } from 'vitest'
import type { AgentSwitches } from '../../../../sandbox/flux/types.js'
import { brokenBuild, healthyApp, unhealthyApp } from '../../../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, REPOSITORY_URL } from '../../../support/world.js'
import { createDeployed, MINUTE, readyOf, WAIT } from './deployed.js'

const APPLY = { name: 'shop' }
const FOLLOW = { branch: 'main' }
const ELSEWHERE = 'https://git.example/contoso/platform'
const version = (tag: number | string, options = {}) =>
  healthyApp(APP_PATH, { image: `registry.example/app:${tag}`, ...options })

describe('command: wait', () => {
  function followingElsewhere() {
    const world = createDeployed({ ref: FOLLOW })
    const commit = world.sources.git(ELSEWHERE).commit({ files: version(2) })
    world.cluster.patchFlux('shop', { gitRepository: { url: ELSEWHERE } })
    world.advance(10 * MINUTE)
    return { world, commit }
  }

  it('refuses a revision that it cannot know, and names the way out', async () => {
    const result = await followingElsewhere().world.run(WAIT)
    expect([result.status, result.elapsedMs]).toEqual(['failed', 0])
    expect(result.error).toMatch(/`revision`.*`any`/)
  })

  it('is at best healthy with revision: any, and ready with a commit or its start', async () => {
    const { world, commit } = followingElsewhere()
    for (const [revision, status] of [
      ['any', 'healthy'],
      [commit, 'ready'],
      [commit.slice(0, 7).toUpperCase(), 'ready'],
    ]) {
      const result = await world.run({ ...WAIT, revision })
      expect(result.outputs).toMatchObject({ status, 'applied-revision': commit })
    }
  })

  it('fails with revision: any on what is broken', async () => {
    const world = createDeployed({ files: brokenBuild(APP_PATH) })
    expect((await world.run({ ...WAIT, revision: 'any' })).status).toBe('failed')
  })

  it('fails on a configuration that is not there, and creates nothing', async () => {
    const world = createWorld({ flux: false })
    const result = await world.run(WAIT)
    expect([result.status, result.writes]).toEqual(['failed', []])
    expect(result.error).toContain('shop')
  })

  it('waits for a variable that somebody changed a moment ago, at the same commit', async () => {
    const world = createDeployed({ files: version('${TAG}') })
    const app = { postBuild: { substitute: { TAG: 'broken' } } }
    world.cluster.patchFlux('shop', { kustomizations: { app } })
    const result = await world.run(WAIT)
    expect([result.status, result.writes]).toEqual(['failed', []])
    expect(result.error).toContain('HealthCheckFailed')
  })

  it('does not trust a Ready that has not been renewed for hours', async () => {
    const world = createDeployed()
    world.cluster.agent.stop(world.now())
    world.advance(3 * 60 * MINUTE)
    expect(world.reported().complianceState).toBe('Compliant')
    const result = await world.run(WAIT)
    expect(result.status).toBe('timed-out')
    expect(result.error).toContain('StaleStatus')
  })
})

describe('a successor', () => {
  it('counts when a newer run moves the pin during the wait', async () => {
    const world = createDeployed()
    const ours = world.push(version(2, { readyAfter: 100 }))
    const next = world.push(version(3))
    world.at(20_000, () => world.pin(next))
    const result = await world.run(APPLY, { event: { commit: ours } })
    expect(result.outputs).toMatchObject({ status: 'superseded', 'applied-revision': next })
    expect([result.exitCode, result.writes.length, world.truth().isHealthy]).toEqual([0, 1, true])
  })

  it('fails the step when it is broken', async () => {
    const world = createDeployed({ ref: FOLLOW })
    const ours = world.push(version(2))
    world.push(brokenBuild(APP_PATH))
    expect((await world.run({ ...WAIT, revision: ours })).status).toBe('failed')
  })

  it('is not the newer commit that the cluster still runs while we pin an older one', async () => {
    const world = createDeployed()
    world.pin(world.push(version(2)))
    world.advance(20 * MINUTE)
    const result = await world.run({ ...APPLY, commit: world.firstCommit })
    expect(result.status).toBe('ready')
    expect(world.truth()).toMatchObject({ revision: world.firstCommit, isHealthy: true })
  })
})

describe('a spec that somebody overwrites', () => {
  it.each([
    ['path', { kustomizations: { app: { path: './other' } } }],
    ['branch', { gitRepository: { repositoryRef: { branch: 'other', commit: null } } }],
  ])('with another %s fails the step, and is not rolled back', async (_what, patch) => {
    const world = createDeployed()
    world.push({ ...version(2), ...healthyApp('other') })
    world.repository.setBranch('other', 'main')
    world.at(20_000, () => world.cluster.patchFlux('shop', patch))
    const result = await world.run({ ...APPLY, rollback: true })
    expect([result.status, result.writes.length]).toEqual(['failed', 1])
    expect(world.cluster.flux('shop')).toMatchObject(patch)
  })
})

describe('a change at the same commit', () => {
  const files = { ...version('${TAG:=1}'), ...healthyApp('other'), ...unhealthyApp('bad') }
  const app = { path: APP_PATH, syncIntervalInSeconds: 60 }

  it.each([
    [{ substitute: { TAG: '2' } }, 'ready', 'app:2'],
    [{ substitute: { TAG: 'broken' } }, 'failed', 'app:broken'],
    [{ path: './other' }, 'ready', 'app:1.0.0'],
    [{ path: './bad' }, 'failed', 'app:broken'],
  ])('%j is %s, whatever routine re-checks say meanwhile', async (change, status, image) => {
    const world = createDeployed({ files, kustomizations: { app }, timing: { delivery: 240_000 } })
    expect((await world.run({ ...APPLY, ...change })).status).toBe(status)
    expect(world.truth().kustomizations.app?.objects[0]?.image).toContain(image)
  })

  it('is not proven by the re-check that an earlier change left pending', async () => {
    const timing = { delivery: 200_000, statusLag: 30_000 }
    for (let minutes = 6; minutes < 16; minutes += 1) {
      const world = createDeployed({ files, timing })
      world.pin(world.push({ 'README.md': 'Shop' }))
      world.advance(minutes * MINUTE)
      const result = await world.run({ ...APPLY, substitute: { TAG: 'broken' } })
      expect(result.status, `after ${minutes} minutes`).toBe('failed')
    }
  })

  it('waits for a pin that returns before the one in between has shown', async () => {
    const world = createDeployed({ timing: { delivery: 100_000, statusLag: MINUTE } })
    world.pin(world.push(version(2, { readyAfter: 110 })))
    world.advance(10_000)
    const result = await world.run({ ...APPLY, commit: world.firstCommit })
    expect(result.status).toBe('ready')
    expect(world.truth()).toMatchObject({ specVersion: 3, isHealthy: true })
    expect(world.truth().revision).toBe(world.firstCommit)
  })
})

describe('suspension', () => {
  it.each([APPLY, WAIT])('by somebody else fails %j at once', async (inputs) => {
    const world = createDeployed()
    world.cluster.patchFlux('shop', { suspend: true })
    world.advance(10 * MINUTE)
    const result = await world.run(inputs)
    expect([result.status, result.elapsedMs]).toEqual(['failed', 0])
    expect(result.error).toMatch(/suspended/i)
  })

  it('that the run asks for is applied, and resuming waits for the commit', async () => {
    const world = createDeployed()
    const commit = world.push(version(2))
    expect((await world.run({ ...APPLY, suspend: true })).status).toBe('applied')
    expect(world.truth().revision).toBe(world.firstCommit)
    expect((await world.run({ ...APPLY, suspend: false })).status).toBe('ready')
    expect(world.truth()).toMatchObject({ revision: commit, isHealthy: true })
  })
})

describe('wait-for', () => {
  const kustomizations = { infra: { path: 'infra' }, app: { path: APP_PATH, dependsOn: ['infra'] } }
  const files = { ...version(1), ...healthyApp('infra') }

  it('fails on the dependency that blocks what is awaited, and names that', async () => {
    const world = createDeployed({ files, kustomizations })
    world.push(brokenBuild('infra'))
    const result = await world.run({ ...APPLY, 'wait-for': 'app' })
    expect(result.status).toBe('failed')
    expect(result.error.split('\n')[0]).toMatch(/shop-infra.*BuildFailed/)
  })

  it('refuses a name that is no kustomization, before any write', async () => {
    const world = createDeployed({ files, kustomizations })
    world.push(version(2))
    const result = await world.run({ ...APPLY, 'wait-for': 'ap' })
    expect([result.status, result.writes]).toEqual(['failed', []])
    expect(result.error).toMatch(/\bap\b/)
  })
})

describe.each(['current', 'legacy'] as const)('a revision in the %s spelling', (spelling) => {
  const switches = { revisionSpelling: spelling }

  it.each([
    { branch: 'env/prod' },
    { branch: 'odd@sha1' },
    { tag: 'v1.2.0' },
    { semver: '>=1.0.0' },
    { isPinned: true },
    { isPinned: true, branch: 'env/prod' },
  ])('is read for the Git ref %j', async ({ isPinned, ...name }) => {
    const world = createWorld({ switches })
    const commit = world.push(version(2), 'env/prod')
    world.repository.setBranch('odd@sha1', commit)
    world.repository.tag('v1.2.0', commit, { annotated: true })
    const ref = { ...name, commit: isPinned && commit }
    const revision = name.semver && commit
    const result = await world.run({ ...APPLY, path: APP_PATH, ...ref, revision })
    expect(result.outputs).toMatchObject({ status: 'ready', 'applied-revision': commit })
  })

  it.each(['tag', 'digest', 'bucket'])('is read for a %s', async (kind) => {
    const world = createWorld({ switches })
    const [url, endpoint] = ['oci://registry.example/shop', 'https://s3.example']
    const digest = world.sources.oci(url).push({ files: version(2), tag: 'stable' })
    world.sources.bucket(endpoint, 'shop').upload({ files: version(2) })
    const repositoryRef = kind === 'tag' ? { tag: 'stable' } : { digest }
    const source =
      kind === 'bucket'
        ? { bucket: { url: endpoint, bucketName: 'shop', localAuthRef: 'keys' } }
        : { 'oci-repository': { url, repositoryRef } }
    const revision = kind === 'digest' ? undefined : digest
    const result = await world.run({ ...APPLY, path: APP_PATH, ...source, revision })
    expect(result.outputs).toMatchObject({ status: 'ready', 'applied-revision': digest })
  })
})

it('is only healthy on a branch of a repository that GitHub does not know', async () => {
  const world = createWorld()
  const commit = world.sources.git(ELSEWHERE).commit({ files: version(2) })
  const result = await world.run({ ...APPLY, url: ELSEWHERE, branch: 'main', path: APP_PATH })
  expect(result.outputs).toMatchObject({ status: 'healthy', 'applied-revision': commit })
})

describe('grace', () => {
  async function refused(applyFailures: number | 'always', inputs = {}) {
    const world = createDeployed({ timing: { statusLag: 0 } })
    const shown = world.watch()
    world.push(version(2, { applyFailures }))
    const { status } = await world.run({ ...APPLY, ...inputs })
    const failure = shown.find((each) => readyOf(each)?.reason === 'ReconciliationFailed')
    return { status, seconds: (world.now() - failure!.at) / 1000 }
  }

  it('allows one retry by default', async () => {
    expect((await refused(1)).status).toBe('ready')
  })

  it.each([
    [undefined, 60, 180],
    ['10s', 10, 25],
    ['10m', 600, 615],
  ])('of %s keeps running through retries', async (grace, least, most) => {
    const { status, seconds } = await refused('always', { 'failure-grace': grace })
    expect(status).toBe('failed')
    expect(seconds).toBeGreaterThanOrEqual(least)
    expect(seconds).toBeLessThanOrEqual(most)
  })

  it('outlasts a short Git outage, but not a long one', async () => {
    for (const [seconds, status] of [
      [20, 'ready'],
      [3600, 'failed'],
    ] as const) {
      const world = createDeployed({ timing: { delivery: MINUTE } })
      world.push(version(2))
      world.repository.outage({ until: world.now() + MINUTE + seconds * 1000 })
      expect((await world.run(APPLY)).status).toBe(status)
    }
  })

  it('lets a new URL mend a source that has been failing for an hour', async () => {
    const world = createDeployed({ ref: FOLLOW, timing: { delivery: 240_000, statusLag: MINUTE } })
    world.cluster.patchFlux('shop', { gitRepository: { url: `${REPOSITORY_URL}-typo` } })
    world.advance(60 * MINUTE)
    expect(world.truth().sourceError).toContain('repository not found')
    expect((await world.run({ ...APPLY, url: REPOSITORY_URL })).status).toBe('ready')
  })
})

const SWITCHES: { [Name in keyof AgentSwitches]: AgentSwitches[Name][] } = {
  statusesDuringUpdate: ['kept', 'reset'],
  syncedCommit: ['with-statuses', 'early'],
  acknowledge: ['first-status', 'delivery'],
  revisionSpelling: ['current', 'legacy'],
  recheck: ['keeps-schedule', 'restarts'],
  routineStamps: ['reported', 'withheld'],
}

it.each(Object.entries(SWITCHES).flatMap(([name, sides]) => sides.map((side) => [name, side])))(
  'is right about a break, a fix and new variables with %s: %s',
  async (name, side) => {
    const world = createDeployed({ switches: { [name]: side } })
    const outcomes = []
    for (const [files, TAG] of [
      [brokenBuild(APP_PATH), '2'],
      [version('${TAG}'), '2'],
      [undefined, 'broken'],
      [undefined, '3'],
    ] as const) {
      if (files) world.push(files)
      const { status } = await world.run({ ...APPLY, substitute: { TAG } })
      outcomes.push(`${status} ${world.truth().isHealthy}`)
    }
    expect(outcomes).toEqual(['failed false', 'ready true', 'failed false', 'ready true'])
  },
)

describe('promptness', () => {
  it.each([
    ['ready', version(2), 'ReconciliationSucceeded'],
    ['failed', brokenBuild(APP_PATH), 'BuildFailed'],
    ['failed', unhealthyApp(APP_PATH), 'HealthCheckFailed'],
  ])('ends %s within 5 s of ARM showing it, case %#', async (status, files, reason) => {
    for (let seed = 1; seed <= 6; seed += 1) {
      const isPinned = seed % 2 === 0
      const world = createDeployed({ cluster: { seed }, ref: isPinned ? undefined : FOLLOW })
      const shown = world.watch()
      const submit = vi.spyOn(world.cluster.agent, 'submit')
      const commit = world.push(files)
      const result = await world.run(isPinned ? APPLY : WAIT)
      expect(result.status).toBe(status)
      const answer = shown.find(
        (each) =>
          readyOf(each)?.reason === reason && JSON.stringify(each.statuses[1]).includes(commit),
      )
      // When one health check follows another at once, ARM never shows the failure.
      if (!answer && result.error.includes('Flux started it again')) continue
      // There is no answer while the write's operation runs.
      const shownAt = Math.max(answer!.at, submit.mock.results[0]?.value.acknowledgedAt ?? 0)
      expect(world.now() - shownAt, `seed ${seed}`).toBeLessThanOrEqual(5000)
    }
  })

  it('makes at most 200 reads in a 15-minute wait', async () => {
    const world = createDeployed({ ref: FOLLOW })
    const revision = world.push(version(2), 'unmerged')
    const result = await world.run({ ...WAIT, revision, 'reconciliation-wait-duration': '15m' })
    expect([result.status, Math.round(result.elapsedMs / MINUTE)]).toEqual(['timed-out', 15])
    expect(result.reads.length).toBeLessThanOrEqual(200)
  })
})
