import { describe, expect, it } from 'vitest'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, REPOSITORY_URL, type World } from '../support/world.js'
import {
  adopt,
  appsAt,
  expectSettled,
  MINUTE,
  NO_WAIT,
  refuse,
  STEP,
  succeed,
  truthOf,
  writesOf,
} from './helpers.js'

const TOKEN = 'github_pat_exampleReadToken'
const AGENT = { 'extension-name': 'agent', 'extension-type': 'Contoso.Agent' }

const held = (world: World) => world.cluster.flux('shop')!
const refOf = (world: World) => held(world).gitRepository!.repositoryRef
const release = (world: World, version: string, branch?: string) =>
  world.push(healthyApp(APP_PATH, { image: `registry.example/app:${version}` }), branch)

describe('what is left out', () => {
  it('keeps its live value', async () => {
    const world = createWorld()
    adopt(world, {
      namespace: 'gitops',
      gitRepository: {
        url: REPOSITORY_URL,
        repositoryRef: { branch: 'main' },
        timeoutInSeconds: 77,
      },
      kustomizations: { web: { path: APP_PATH, prune: true, force: true } },
    })
    const before = held(world)
    const step = await succeed(world, { name: 'shop', 'sync-interval': '2m' })
    expect(writesOf(step)).toEqual(['PATCH shop'])
    expect(held(world)).toEqual({
      ...before,
      gitRepository: { ...before.gitRepository, syncIntervalInSeconds: 120 },
    })
  })

  it('goes back to its default inside a kustomization, but for the intervals', async () => {
    const world = createWorld()
    const intervals = {
      timeoutInSeconds: 111,
      syncIntervalInSeconds: 222,
      retryIntervalInSeconds: 33,
    }
    const postBuild = { substitute: { A: '1' }, substituteFrom: [{ kind: 'Secret', name: 's' }] }
    const app = { path: APP_PATH, prune: true, force: true, wait: false, postBuild, ...intervals }
    adopt(world, { kustomizations: { app } })
    await succeed(world, { name: 'shop', kustomizations: { app: { path: APP_PATH } }, ...NO_WAIT })
    const after = held(world).kustomizations.app!
    expect(after).toMatchObject({ prune: false, force: false, wait: true, ...intervals })
    expect([after.postBuild?.substitute ?? {}, after.postBuild?.substituteFrom ?? []]).toEqual([
      {},
      [],
    ])
  })

  it('differs from null, which removes a setting', async () => {
    const world = createWorld()
    await succeed(world, { ...AGENT, 'extension-settings': { a: '1', b: '2', c: '3' } })
    const step = { 'extension-name': 'agent', 'extension-settings': { a: null, b: '20' } }
    await succeed(world, step)
    expect(world.cluster.extension('agent')!.configurationSettings).toEqual({ b: '20', c: '3' })
    await expectSettled(world, step)
  })

  it("keeps an extension's pinned version and train", async () => {
    const world = createWorld({ switches: { extensionPatchDefaults: 'reset' } })
    const pinned = { version: '1.2.3', releaseTrain: 'preview', autoUpgradeMinorVersion: false }
    world.cluster.installExtension('agent', { extensionType: 'Contoso.Agent', ...pinned })
    await succeed(world, { ...AGENT, 'extension-settings': { a: '1' } })
    expect(world.cluster.extension('agent')).toMatchObject(pinned)
  })
})

describe('path, prune and substitute', () => {
  it('edit the one live kustomization in place', async () => {
    const world = createWorld({ files: appsAt(APP_PATH, 'next') })
    adopt(world, { kustomizations: { web: { path: APP_PATH, force: true } } })
    const { web } = held(world).kustomizations
    await succeed(world, { name: 'shop', path: './next', prune: true })
    // The timeout moves by a second, which shows the run that has the new settings.
    expect(held(world).kustomizations).toEqual({
      web: { ...web, path: './next', prune: true, timeoutInSeconds: web.timeoutInSeconds + 1 },
    })
  })

  it('cannot choose among several, but substitute reaches them all', async () => {
    const world = createWorld({ files: appsAt('a', 'b') })
    const postBuild = { substitute: { REGION: 'eu', TAG: '1' } }
    adopt(world, { kustomizations: { a: { path: './a', postBuild }, b: { path: './b' } } })
    expect(await refuse(world, { name: 'shop', path: './a' })).toContain('kustomizations')
    await succeed(world, { name: 'shop', substitute: 'TAG=1.10' })
    expect(held(world).kustomizations.a!.postBuild!.substitute).toEqual({
      REGION: 'eu',
      TAG: '1.10',
    })
    expect(truthOf(world).kustomizations.b!.applied!.substitute).toEqual({ TAG: '1.10' })
  })
})

describe('a new configuration', () => {
  it.each([
    [{}, 3600],
    [{ branch: 'main' }, 60],
  ])('with %o fetches every %i s', async (ref, syncIntervalInSeconds) => {
    const world = createWorld()
    await succeed(world, { ...STEP, ...ref })
    expect(held(world)).toMatchObject({
      namespace: 'shop',
      gitRepository: { url: REPOSITORY_URL, syncIntervalInSeconds },
      kustomizations: { app: { prune: false, retryIntervalInSeconds: 30, timeoutInSeconds: 300 } },
    })
  })

  it("is pinned to a pull request's head, never its merge commit", async () => {
    const world = createWorld()
    const { branch, head } = world.project.open({ files: { 'README.md': 'Hello' } })
    const payload = world.project.pullRequests[0]!.event('opened')
    await succeed(world, STEP, { event: { payload } })
    expect(refOf(world)).toMatchObject({ branch, commit: head })
  })

  it('is pinned to the commit alone on a tag', async () => {
    const world = createWorld()
    world.repository.tag('v1.0.0', world.firstCommit)
    await succeed(world, STEP, { event: { tag: 'v1.0.0' } })
    expect(refOf(world)).toEqual({
      branch: null,
      tag: null,
      semver: null,
      commit: world.firstCommit,
    })
  })
})

describe('the pin', () => {
  async function pinned() {
    const world = createWorld()
    await succeed(world, STEP)
    const second = release(world, '2')
    expect((await succeed(world, STEP)).outputs).toMatchObject({
      'applied-revision': second,
      'previous-revision': world.firstCommit,
    })
    world.advance(10 * MINUTE)
    return { world, second }
  }

  it('never moves backwards, and says how to go back on purpose', async () => {
    const { world, second } = await pinned()
    const rerun = { event: { commit: world.firstCommit } }
    const step = await succeed(world, { ...STEP, prune: true }, rerun)
    expect([step.status, step.writes, refOf(world)!.commit]).toEqual(['superseded', [], second])
    expect(step.summary).toMatch(new RegExp(`commit: ${world.firstCommit.slice(0, 7)}`))
  })

  it('goes anywhere with an explicit commit, also a short one', async () => {
    const { world } = await pinned()
    const step = await succeed(world, { ...STEP, commit: world.firstCommit.slice(0, 8) })
    expect([step.status, truthOf(world).revision]).toEqual(['ready', world.firstCommit])
    expect(refOf(world)!.commit).toBe(world.firstCommit)
  })

  it('is not moved from another branch', async () => {
    const { world } = await pinned()
    release(world, '3', 'feature')
    const error = await refuse(world, STEP, { event: { branch: 'feature' } })
    expect(error).toMatch(/main[^]*feature|feature[^]*main/)
    const plan = await succeed(
      world,
      { ...STEP, command: 'plan' },
      { event: { branch: 'feature' } },
    )
    expect([plan.status, plan.outputs.changed]).toEqual(['planned', 'false'])
  })

  it('is not moved when GitHub cannot say which commit is newer', async () => {
    const { world, second } = await pinned()
    world.github.isDown = true
    await world.run(STEP, { event: { commit: world.firstCommit } })
    expect(refOf(world)!.commit).toBe(second)
  })

  it('is no drift when it lags', async () => {
    const { world } = await pinned()
    release(world, '3')
    const step = await succeed(world, { ...STEP, command: 'plan', 'fail-on-drift': true })
    expect([step.status, step.outputs.changed]).toEqual(['planned', 'true'])
  })

  it.each(['merged', 'replaced'] as const)(
    'gives way to an explicit branch or tag (repositoryRef %s)',
    async (repositoryRefPatch) => {
      const world = createWorld({ switches: { repositoryRefPatch } })
      await succeed(world, STEP)
      const none = { branch: null, tag: null, semver: null, commit: null }
      await succeed(world, { ...STEP, branch: 'main' })
      expect(refOf(world)).toEqual({ ...none, branch: 'main' })
      world.repository.tag('v1', release(world, '2'), { annotated: true })
      expect((await succeed(world, { ...STEP, tag: 'v1' })).status).toBe('ready')
      expect(refOf(world)).toEqual({ ...none, tag: 'v1' })
    },
  )

  it("is not put on a configuration that follows a branch, nor moved in another repository's", async () => {
    const world = createWorld()
    adopt(world)
    const platform = world.sources.git('https://github.com/contoso/platform')
    const commit = platform.commit({ files: appsAt(APP_PATH) })
    adopt(world, { gitRepository: { url: platform.url, repositoryRef: { commit } } }, 'platform')
    release(world, '2')
    expect((await succeed(world, { name: 'shop' })).writes).toEqual([])
    const { error, writes } = await world.run({ name: 'platform' })
    expect([error, writes]).toEqual([expect.stringContaining('It stays pinned'), []])
  })
})

describe('a supplied secret', () => {
  const step = { ...STEP, 'https-key': TOKEN }

  it.each(['empty', 'redacted', 'omitted'] as const)(
    'is sent each time, and is neither a change nor drift (Azure shows it %s)',
    async (fluxSecretMask) => {
      const world = createWorld({ switches: { fluxSecretMask } })
      world.repository.requireCredentials({ password: TOKEN })
      await succeed(world, step)
      world.advance(10 * MINUTE)
      const again = await succeed(world, step)
      expect(again.outputs).toMatchObject({ status: 'ready', changed: 'false' })
      expect(
        again.writes.map(({ body }) => body.properties.configurationProtectedSettings),
      ).toEqual([{ httpsKey: btoa(TOKEN) }])
      const plan = await succeed(world, { ...step, command: 'plan', 'fail-on-drift': true })
      expect(plan.outputs.changed).toBe('false')
      await expectSettled(world, step)
    },
  )

  it('goes with other changes under resend-secrets: false', async () => {
    const world = createWorld()
    await succeed(world, step)
    await succeed(world, {
      ...step,
      'https-key': 'rotated-token',
      prune: true,
      'resend-secrets': false,
    })
    expect(held(world).configurationProtectedSettings).toEqual({ httpsKey: btoa('rotated-token') })
  })

  it.each(['keeps', 'clears'] as const)(
    'of an extension outlasts an update that supplies none ({} %s)',
    async (emptyProtectedSettings) => {
      const world = createWorld({ switches: { emptyProtectedSettings } })
      await succeed(world, { ...AGENT, 'extension-protected-settings': { key: TOKEN } })
      await succeed(world, { ...AGENT, 'extension-settings': { a: '1' } })
      expect(world.cluster.extension('agent')!.configurationProtectedSettings).toEqual({
        key: TOKEN,
      })
    },
  )

  it('of an extension outlasts its repair', async () => {
    const world = createWorld()
    world.cluster.failNextOperation('extension', 'Helm installation failed.')
    await world.run({ ...AGENT, 'extension-protected-settings': { key: TOKEN } })
    expect(world.cluster.extension('agent')!.provisioningState).toBe('Failed')
    await succeed(world, AGENT)
    expect(world.cluster.extension('agent')).toMatchObject({
      provisioningState: 'Succeeded',
      configurationProtectedSettings: { key: TOKEN },
    })
  })

  it('outlasts the repair of a Failed configuration', async () => {
    const world = createWorld({ switches: { unchangedPatchOnFailed: 'does-nothing' } })
    world.cluster.failNextOperation('flux', 'The agent could not store the configuration.')
    expect((await world.run(step)).status).toBe('failed')
    expect((await succeed(world, STEP)).outputs.changed).toBe('true')
    expect(held(world)).toMatchObject({
      provisioningState: 'Succeeded',
      configurationProtectedSettings: { httpsKey: btoa(TOKEN) },
    })
  })
})

describe('there is no drift in', () => {
  it("Azure's defaults, nulls, empties and letter case", async () => {
    const world = createWorld()
    adopt(world)
    await expectSettled(world, {
      name: 'shop',
      scope: 'Cluster',
      suspend: false,
      'resource-group': 'SHOP',
      'git-repository': { provider: 'Generic', localAuthRef: null, timeoutInSeconds: 600 },
      branch: 'main',
      kustomizations: {
        app: { path: APP_PATH, dependsOn: [], wait: true, postBuild: { substitute: {} } },
      },
    })
  })

  it("an extension's letter case, or the settings that others added", async () => {
    const world = createWorld({ switches: { addsExtensionSetting: true } })
    world.cluster.installExtension('agent', {
      extensionType: 'contoso.agent',
      releaseTrain: 'stable',
      configurationSettings: { ours: '1', theirs: '2' },
    })
    await expectSettled(world, {
      ...AGENT,
      'extension-release-train': 'Stable',
      'extension-settings': { ours: 1 },
    })
  })
})

describe('plan', () => {
  it('shows each field, and of a secret only that it is sent', async () => {
    const world = createWorld()
    adopt(world)
    world.arm.makeReadOnly()
    const step = await succeed(world, {
      command: 'plan',
      name: 'shop',
      path: './next',
      'https-key': TOKEN,
    })
    expect([step.status, step.outputs.changed, step.writes]).toEqual(['planned', 'true', []])
    for (const text of [step.log, step.summary, JSON.stringify(step.result)]) {
      for (const part of ['kustomizations.app.path', APP_PATH, './next', 'httpsKey']) {
        expect(text).toContain(part)
      }
      expect(text).not.toMatch(new RegExp(`${TOKEN}|${btoa(TOKEN)}`))
    }
  })

  it('counts the Flux extension that apply would install', async () => {
    const step = await succeed(createWorld({ flux: false }), { ...STEP, command: 'plan' })
    expect([step.outputs.changed, step.writes]).toEqual(['true', []])
    expect(step.log).toContain('microsoft.flux')
  })

  it("is red under fail-on-drift after somebody's edit, or when the resource is gone", async () => {
    const world = createWorld()
    const check = { ...STEP, command: 'plan', 'fail-on-drift': true }
    expect((await world.run(check)).status).toBe('drifted')
    await succeed(world, STEP)
    expect((await succeed(world, check)).status).toBe('planned')
    world.cluster.patchFlux('shop', { kustomizations: { app: { path: './hotfix' } } })
    const step = await world.run(check)
    expect([step.status, step.exitCode, step.writes]).toEqual(['drifted', 1, []])
    expect(step.summary).toContain('./hotfix')
  })
})
