import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { createRig, START, URL } from './flux-rig.js'

const SOURCE = 'GitRepository/shop'
const APP = 'Kustomization/shop-app'
const next = healthyApp('app', { image: 'registry.example/app:2' })
const base64 = (text: string) => Buffer.from(text).toString('base64')

describe('a Git repository', () => {
  it('is one that git itself reads, also when its commits were known already', () => {
    for (const rig of [createRig(), createRig()]) {
      const second = rig.repository.commit({ files: { 'é.txt': 'é\n', app: null }, branch: 'a/b' })
      rig.repository.tag('v1', rig.commit, { annotated: true })
      const cwd = rig.repository.directory
      const git = (...words: string[]) => execFileSync('git', words, { cwd }).toString().trim()
      expect(git('rev-list', 'a/b')).toBe(`${second}\n${rig.commit}`)
      expect(git('cat-file', '-t', 'v1')).toBe('tag')
      expect(rig.repository.files(second)).toEqual({ 'é.txt': 'é\n' })
      rig.sources.dispose()
      expect(existsSync(cwd)).toBe(false)
    }
  })

  it('remembers when a branch moved, and which commit contains which', () => {
    const { repository, commit } = createRig()
    const later = repository.commit({ files: next, at: START + 1000 })
    expect([repository.resolve('main'), repository.resolve('main', START + 1000)]).toEqual([
      commit,
      later,
    ])
    expect(repository.resolve(later.slice(0, 7))).toBe(later)
    expect([repository.contains(later, commit), repository.contains(commit, later)]).toEqual([
      true,
      false,
    ])
  })

  it.each([
    `${URL}.git`,
    'git@github.com:Contoso/shop.git',
    'ssh://git@github.com:22/contoso/shop/',
  ])('is found at %s', (url) => {
    const { sources, repository } = createRig()
    expect(sources.find(url)).toBe(repository)
  })
})

describe('source-controller', () => {
  it('keeps its stamp through re-checks and a spec change at the same revision', () => {
    const rig = createRig()
    rig.write()
    const stored = rig.condition(SOURCE)
    expect(stored?.message).toBe(`stored artifact for revision 'main@sha1:${rig.commit}'`)
    rig.write({ source: { timeoutInSeconds: 599 } }, 3600)
    expect(rig.condition(SOURCE)).toEqual(stored)
  })

  it('sees a push only at its next interval', () => {
    const rig = createRig()
    rig.write()
    const pushed = rig.repository.commit({ files: next })
    rig.pass(450)
    expect(rig.truth().fetched).toBe(rig.commit)
    rig.pass(100)
    expect(rig.truth()).toMatchObject({ fetched: pushed, revision: pushed, isHealthy: true })
  })

  it.each([
    [{ tag: 'v1.2.0' }, 'v1.2.0@sha1:', 'v1.2.0/'],
    [{ semver: '1.x' }, 'v1.10.0@sha1:', 'v1.10.0/'],
    [{ commit: true }, 'sha1:', 'HEAD/'],
    [{ commit: true, branch: 'main' }, 'main@sha1:', 'main/'],
  ])('spells %j as %s, and once as %s', (ref, current, legacy) => {
    for (const [revisionSpelling, prefix] of Object.entries({ current, legacy })) {
      const rig = createRig(undefined, { switches: { revisionSpelling } as object })
      for (const tag of ['v1.2.0', 'v1.10.0', 'v2.0.0']) {
        rig.repository.tag(tag, rig.commit, { annotated: true })
      }
      rig.write({ source: { repositoryRef: { ...ref, commit: 'commit' in ref && rig.commit } } })
      expect(rig.reported().sourceSyncedCommitId).toBe(prefix + rig.commit)
    }
  })

  it('needs a pin to be whole, and reachable from its branch', () => {
    const rig = createRig()
    const aside = rig.repository.commit({ files: next, branch: 'aside' })
    for (const repositoryRef of [
      { branch: 'main', commit: aside },
      { commit: aside.slice(0, 9) },
    ]) {
      rig.write({ source: { repositoryRef } })
      expect(rig.condition(SOURCE)?.message).toContain('object not found')
    }
    rig.write({ source: { repositoryRef: { commit: aside } } })
    expect(rig.truth().revision).toBe(aside)
  })

  it('keeps its artifact and its stamp through an outage, and the kustomization stays Ready', () => {
    const rig = createRig()
    rig.write({ source: { syncIntervalInSeconds: 60 } })
    rig.repository.outage({ until: rig.now() + 1_000_000 })
    rig.pass(70)
    const failure = rig.condition(SOURCE)
    rig.pass(900)
    expect(rig.condition(SOURCE)).toEqual({ ...failure, reason: 'GitOperationFailed' })
    expect(rig.condition(SOURCE, 'ArtifactInStorage')?.message).toContain(rig.commit)
    expect(rig.condition(APP)?.status).toBe('True')
    rig.pass(900)
    expect(rig.condition(SOURCE)?.status).toBe('True')
  })

  it('is not started by a changed Secret, but by a changed spec', () => {
    const rig = createRig()
    rig.repository.requireCredentials({ password: 'right' })
    rig.write({ configurationProtectedSettings: { httpsKey: base64('wrong') } }, 1700)
    const configurationProtectedSettings = { httpsKey: base64('right') }
    rig.write({ configurationProtectedSettings }, 60)
    expect(rig.condition(SOURCE)?.message).toContain('authentication required')
    rig.write({ configurationProtectedSettings, source: { timeoutInSeconds: 599 } }, 60)
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('makes an SSH key, which works once the repository knows it', () => {
    const rig = createRig()
    rig.repository.requireCredentials({})
    rig.write({ source: { url: 'ssh://git@github.com/contoso/shop' } }, 30)
    expect(rig.truth().sourceError).toContain('ssh: handshake failed')
    rig.repository.requireCredentials({ sshKey: rig.reported().repositoryPublicKey! })
    rig.pass(120)
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('fetches OCI artifacts, buckets and blob containers, and stalls on a bad URL', () => {
    const rig = createRig()
    const url = 'oci://registry.example/shop'
    const digest = rig.sources.oci(url).push({ files: next })
    const readAfter = (properties: object, label: string) => {
      rig.write(properties)
      return rig.condition(label)?.message
    }
    const oci = (ociRepository: object) =>
      readAfter({ sourceKind: 'OCIRepository', ociRepository }, 'OCIRepository/shop')
    expect(oci({ url })).toBe(`stored artifact for digest 'latest@${digest}'`)
    expect(oci({ url, repositoryRef: { digest } })).toBe(`stored artifact for digest '${digest}'`)
    oci({ url: 'registry.example/shop' })
    expect(rig.condition('OCIRepository/shop', 'Stalled')?.reason).toBe('URLInvalid')

    const container = rig.sources.bucket('https://shop.blob.example', 'deploy')
    const content = container.upload({ files: healthyApp('app') })
    container.requireCredentials({ password: 'key' })
    const azureBlob = { url: 'https://shop.blob.example', containerName: 'deploy' }
    const blob = (more: object) =>
      readAfter({ sourceKind: 'AzureBlob', azureBlob: { ...azureBlob, ...more } }, 'Bucket/shop')
    expect(blob({})).toContain('Access Denied')
    expect(blob({ accountKey: 'key' })).toBe(`stored artifact: revision '${content}'`)
    expect(rig.truth()).toMatchObject({ revision: content, isHealthy: true })
  })
})

describe('the agent', () => {
  it('takes 40 s to 4 min to deliver, and the same seed takes the same time', () => {
    const delayOf = (seed: number) => {
      const timing = { delivery: [40_000, 240_000] as const }
      const rig = createRig(undefined, { seed, timing, switches: { acknowledge: 'delivery' } })
      return rig.write({}, 0).acknowledgedAt - START
    }
    const delays = Array.from({ length: 50 }, (_, seed) => delayOf(seed))
    expect(delays.every((delay) => delay >= 40_000 && delay <= 240_000)).toBe(true)
    expect(Math.max(...delays) - Math.min(...delays)).toBeGreaterThan(150_000)
    expect(delayOf(7)).toBe(delays[7])
  })

  it('shows ARM the truth late, with stamps in whole seconds from the cluster clock', () => {
    const rig = createRig(undefined, { timing: { statusLag: 60_000, clockSkew: 3_600_000 } })
    rig.write({}, 30)
    expect([rig.truth().isHealthy, rig.reported().complianceState]).toEqual([true, null])
    rig.pass(100)
    expect(rig.reported().complianceState).toBe('Compliant')
    expect(rig.condition(SOURCE)?.lastTransitionTime).toBe('2026-03-02T09:00:14+00:00')
  })

  it.each([
    ['delivery', 0],
    ['first-status', 2],
  ] as const)('acknowledges at %s, with %i statuses in ARM', (acknowledge, count) => {
    const rig = createRig(undefined, { timing: { statusLag: 50_000 }, switches: { acknowledge } })
    const { acknowledgedAt } = rig.write({}, 0)
    expect(rig.agent.reported('shop', acknowledgedAt).statuses).toHaveLength(count)
  })

  it.each([
    ['kept', 'Compliant'],
    ['reset', 'Pending'],
  ] as const)('with statuses %s shows %s during an update', (statusesDuringUpdate, state) => {
    const rig = createRig(undefined, { switches: { statusesDuringUpdate } })
    rig.write()
    rig.write({}, 5)
    expect(rig.reported().complianceState).toBe(state)
    rig.pass(30)
    expect(rig.reported().complianceState).toBe('Compliant')
  })

  it('can show the new commit as synced beside the old one as applied', () => {
    const switches = { syncedCommit: 'early' } as const
    const rig = createRig(undefined, { timing: { statusLag: 60_000 }, switches })
    rig.write({}, 300)
    const commit = rig.repository.commit({ files: next })
    rig.write({ source: { repositoryRef: { commit } } }, 20)
    expect(rig.reported().sourceSyncedCommitId).toBe(`sha1:${commit}`)
    expect(rig.condition(APP)?.message).toContain(rig.commit)
  })

  it('once stopped, takes no write and leaves its last status, while Flux runs on', () => {
    const rig = createRig()
    rig.write()
    const last = rig.reported()
    rig.agent.stop(rig.now())
    const pushed = rig.repository.commit({ files: next })
    expect(rig.write({ suspend: true }, 900).acknowledgedAt).toBe(Infinity)
    expect(rig.reported()).toEqual(last)
    expect(rig.truth()).toMatchObject({ revision: pushed, specVersion: 1 })
  })
})
