import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp } from '../../../sandbox/sources/manifests.js'
import { createPreviews } from '../../previews/support.js'
import { APP_PATH, createWorld, REPOSITORY_URL, type World } from '../../support/world.js'
import {
  adopt,
  expectSettled,
  MINUTE,
  NO_WAIT,
  refuse,
  STEP,
  succeed,
  truthOf,
} from '../helpers.js'

const QUICK = { ...STEP, ...NO_WAIT }
const app = (version: string) => healthyApp(APP_PATH, { image: `shop:${version}` })
const refOf = (world: World, name = 'shop') => world.cluster.flux(name).gitRepository.repositoryRef
/** What a reader of the summary sees before its first table or section. */
const firstLines = ({ summary }) => summary.split(/\n(?:\||##+ )/)[0]

/** Commits a version to a branch, tags it, and gives the options of the tag's run. */
function tagged(world: World, tag: string, branch = 'main', from?: string) {
  const commit = world.repository.commit({ files: app(tag), branch, from })
  world.repository.tag(tag, commit)
  return { commit, event: { tag } }
}

describe('where Azure refuses a branch beside a commit', () => {
  const switches = { branchBesideCommit: 'refused' } as const

  it.each(['main', 'develop'])('runs on %s pin the commit alone, and move it', async (branch) => {
    const world = createWorld({ switches })
    const onBranch = { event: { branch } }
    const first = world.push(app('1'), branch)
    expect((await succeed(world, STEP, onBranch)).status).toBe('ready')
    expect(refOf(world)).toMatchObject({ branch: null, commit: first })
    const second = world.push(app('2'), branch)
    await succeed(world, STEP, onBranch)
    expect(truthOf(world).revision).toBe(second)
    await expectSettled(world, STEP, onBranch)
    const late = await succeed(world, QUICK, { event: { branch, commit: first } })
    expect([late.status, late.writes]).toEqual(['superseded', []])
  })

  it('a run on another branch does not take the pin of the default branch', async () => {
    const world = createWorld({ switches })
    await succeed(world, QUICK)
    world.push(app('2'), 'feature')
    expect(await refuse(world, STEP, { event: { branch: 'feature' } })).toContain('Apply from main')
  })

  it('a given branch and commit are no drift, and can be waited for', async () => {
    const world = createWorld({ switches })
    const step = { ...STEP, branch: 'main', commit: world.firstCommit }
    await succeed(world, step)
    await expectSettled(world, { ...step, command: 'plan', 'fail-on-drift': true })
    expect((await succeed(world, { ...step, command: 'wait' })).status).toBe('ready')
  })

  it('a preview follows its pull request', async () => {
    const previews = createPreviews({ switches })
    const pullRequest = await previews.deployed()
    pullRequest.push({ a: '1' })
    expect((await previews.on(pullRequest, 'synchronize')).status).toBe('ready')
    expect(previews.truth('shop-pr-1').revision).toBe(pullRequest.head)
    expect((await previews.on(pullRequest, 'labeled')).writes).toEqual([])
  })

  it('a source that followed its branch is rolled back', async () => {
    const world = createWorld({ switches })
    adopt(world)
    world.push(brokenBuild(APP_PATH))
    const { status } = await world.run({ name: 'shop', rollback: true, 'poll-interval': '30s' })
    expect([status, refOf(world).commit]).toEqual(['rolled-back', world.firstCommit])
  })

  it('a 400 with another cause is reported after one more try', async () => {
    const world = createWorld()
    const error = { code: 'ValidationFailed', message: 'The URL is not allowed.' }
    world.faults.inject({ status: 400, body: { error } }, { method: 'PUT' })
    const step = await world.run(STEP)
    expect([step.status, step.writes.length, step.outputs.changed]).toEqual(['failed', 2, 'false'])
    expect(step.error).toContain(error.message)
  })
})

describe('a run on a tag', () => {
  it('deploys a hotfix and the next release, but a rerun of the hotfix does not return', async () => {
    const world = createWorld()
    await succeed(world, QUICK, tagged(world, 'v1.0.0'))
    const hotfix = tagged(world, 'v1.0.1', 'release-1')
    expect((await succeed(world, QUICK, hotfix)).warnings).toEqual([])
    const release = tagged(world, 'v2.0.0')
    const rerun = { env: { GITHUB_RUN_ATTEMPT: '2' } }
    const { warnings } = await succeed(world, QUICK, { ...release, ...rerun })
    expect(warnings.join()).toContain('has commits that the tag v2.0.0 lacks')
    expect(await refuse(world, STEP, { ...hotfix, ...rerun })).toContain(`commit: ${hotfix.commit}`)
    expect(refOf(world).commit).toBe(release.commit)
  })

  it('moves the pin of a branch only along that branch', async () => {
    const world = createWorld()
    await succeed(world, QUICK)
    const feature = tagged(world, 'try', 'feature')
    expect(await refuse(world, STEP, feature)).toContain('the tag try is not on it')
    const plan = await succeed(world, { ...STEP, command: 'plan' }, feature)
    expect(plan.outputs.changed).toBe('false')
    const release = tagged(world, 'v1')
    await succeed(world, QUICK, release)
    expect(refOf(world)).toMatchObject({ branch: 'main', commit: release.commit })
  })

  it('is told from a branch in `workflow_run`', async () => {
    const world = createWorld()
    const afterBuildOf = (head_branch: string, head_sha: string) => {
      const payload = { workflow_run: { event: 'push', head_branch, head_sha } }
      return { event: { name: 'workflow_run', payload } }
    }
    for (const tag of ['v1', 'v2']) {
      const { commit } = tagged(world, tag)
      world.push({ later: tag })
      await succeed(world, STEP, afterBuildOf(tag, commit))
      expect([truthOf(world).revision, refOf(world).branch]).toEqual([commit, null])
    }
    const { commit } = tagged(world, 'staging', 'staging')
    await succeed(world, { ...QUICK, name: 'staging' }, afterBuildOf('staging', commit))
    expect(refOf(world, 'staging')).toMatchObject({ branch: 'staging', commit })
  })
})

it("a merged `pull_request_target` pins its merge commit, not the branch's head", async () => {
  const world = createWorld()
  const pullRequest = world.project.open({ files: { a: '1' } })
  const merged = pullRequest.merge()
  world.push({ a: '2' })
  const event = { name: 'pull_request_target', payload: pullRequest.event('closed') }
  await succeed(world, QUICK, { event })
  expect(refOf(world)).toMatchObject({ branch: 'main', commit: merged })
})

describe('a run whose commit would not be what runs is refused', () => {
  const BILLING = 'https://github.com/contoso/billing'

  it.each([
    [REPOSITORY_URL, { tag: 'v1' }, 'follows the tag v1', { tag: 'v1' }],
    [REPOSITORY_URL, { branch: 'stable' }, 'follows the branch stable', { branch: 'stable' }],
    [REPOSITORY_URL, { semver: '1.x' }, 'follows the newest tag in 1.x', { semver: '1.x' }],
    [BILLING, { branch: 'main' }, 'contoso/billing', { url: BILLING }],
  ])('if the source is %s at %o', async (url, repositoryRef, words, meant) => {
    const world = createWorld()
    world.sources.git(BILLING).commit({ files: app('billing') })
    tagged(world, 'v1', 'stable')
    adopt(world, { gitRepository: { url, repositoryRef } })
    expect(await refuse(world, QUICK)).toContain(words)
    expect(firstLines(await succeed(world, { ...STEP, command: 'plan' }))).toContain(words)
    expect((await succeed(world, { ...QUICK, ...meant })).warnings).toEqual([])
  })

  it('but not if it follows the branch that was pushed, or that a plan would merge into', async () => {
    const world = createWorld()
    adopt(world)
    const payload = world.project.open({ files: { a: '1' } }).event('opened')
    const queue = `gh-readonly-queue/main/pr-1-${world.firstCommit}`
    world.push({ a: '1' }, queue)
    expect((await succeed(world, QUICK)).warnings).toEqual([])
    for (const event of [{ payload }, { name: 'merge_group', branch: queue }]) {
      expect((await succeed(world, { ...STEP, command: 'plan' }, { event })).warnings).toEqual([])
    }
  })

  it('if a variable that it did not give holds the commit that the pin leaves', async () => {
    const world = createWorld()
    const old = world.firstCommit
    const substitute = { IMAGE: `shop:sha-${old.slice(0, 7)}`, BASE: old, REGION: 'eu' }
    await succeed(world, { ...QUICK, substitute })
    world.advance(10 * MINUTE)
    world.push(app('2'))
    const error = await refuse(world, { ...QUICK, substitute: { BASE: old } })
    expect(error).toContain('does not give IMAGE, whose value')
    await succeed(world, { ...QUICK, substitute })
  })

  it('if a rollback has left a pin beside the tag', async () => {
    const world = createWorld()
    tagged(world, 'v1', 'stable')
    const repositoryRef = { tag: 'v1', commit: world.firstCommit }
    adopt(world, { gitRepository: { url: REPOSITORY_URL, repositoryRef } })
    world.push(app('2'))
    expect(await refuse(world, QUICK)).toContain('which outranks its tag')
  })
})

describe('beside another configuration of the same repository', () => {
  it('a mistyped name with no path creates nothing', async () => {
    const world = createWorld()
    adopt(world)
    const step = { name: 'shop-prod', commit: world.firstCommit }
    for (const command of ['apply', 'plan']) {
      expect(await refuse(world, { ...step, command })).toContain('If you meant shop,')
    }
    expect((await succeed(world, { ...step, ...NO_WAIT, path: './' })).warnings).toEqual([])
  })

  it('a mistyped name creates no copy of one that prunes', async () => {
    const world = createWorld()
    await succeed(world, { ...QUICK, prune: true })
    expect(await refuse(world, { ...QUICK, name: 'shop-prod' })).toContain('If you meant shop,')
  })

  it('the same path gets a warning, when it is created or moved there', async () => {
    const world = createWorld()
    adopt(world)
    adopt(world, { kustomizations: { app: { path: './other' } } }, 'other')
    for (const name of ['new', 'other']) {
      const { warnings } = await succeed(world, { name, path: 'deploy/', command: 'plan' })
      // The path that `other` has now is not in the repository, which the plan also warns of.
      expect(warnings.filter((warning) => !warning.includes('It is unhealthy now'))).toEqual([
        expect.stringContaining('shop applies the same source and path'),
      ])
    }
  })
})
