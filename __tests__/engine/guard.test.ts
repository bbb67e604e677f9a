import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp } from '../../sandbox/sources/manifests.js'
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
} from '../kinds/helpers.js'
import { APP_PATH, createWorld, REPOSITORY_URL, type World } from '../support/world.js'

const AGENT = { 'extension-name': 'agent', 'extension-type': 'Contoso.Agent' }
const PLATFORM = 'https://github.com/contoso/platform'

describe('nothing is destroyed unasked', () => {
  const app = { path: APP_PATH, prune: true }
  const billing = { path: './billing', prune: true }

  function inProduction() {
    const world = createWorld({ files: appsAt(APP_PATH, 'billing', 'next') })
    world.sources.git(PLATFORM).commit({ files: appsAt(APP_PATH, 'billing') })
    adopt(world, { kustomizations: { app, billing } })
    world.cluster.installExtension('agent', {
      extensionType: 'Contoso.Agent',
      configurationProtectedSettings: { licence: 'licence-text', apiKey: 'api-key-text' },
    })
    return world
  }

  const plan = { name: 'gold', product: 'agent', publisher: 'contoso' }
  const flux = (world: World) => world.cluster.flux('shop')!
  const agent = (world: World) => world.cluster.extension('agent')!
  it.each<[string, object, string, string, (world: World) => unknown, unknown]>([
    [
      'removing a kustomization that prunes',
      { name: 'shop', kustomizations: { app } },
      'billing',
      'billing',
      (w) => Object.keys(flux(w).kustomizations),
      ['app'],
    ],
    [
      'pointing it at another repository',
      { name: 'shop', url: PLATFORM, branch: 'main' },
      'billing',
      'shop',
      (w) => flux(w).gitRepository!.url,
      PLATFORM,
    ],
    [
      'a new namespace',
      { name: 'shop', namespace: 'store', kustomizations: { app, billing } },
      'namespace',
      'shop',
      (w) => [flux(w).namespace, Object.keys(flux(w).kustomizations)],
      ['store', ['app', 'billing']],
    ],
    [
      'a new scope',
      { name: 'shop', scope: 'namespace', kustomizations: { app, billing }, ...NO_WAIT },
      'scope',
      'shop',
      (w) => flux(w).scope,
      'namespace',
    ],
    [
      "an extension's new type",
      { ...AGENT, 'extension-type': 'Contoso.Other' },
      'extensionType',
      'agent',
      (w) => agent(w).extensionType,
      'Contoso.Other',
    ],
    [
      "an extension's new namespace",
      { ...AGENT, 'extension-namespace': 'tools' },
      'scope',
      'agent',
      (w) => agent(w).scope,
      { cluster: { releaseNamespace: 'tools' } },
    ],
    [
      "an extension's new plan",
      { ...AGENT, 'extension-plan': plan, 'extension-namespace': 'agent' },
      'plan',
      'agent',
      (w) => agent(w).plan,
      plan,
    ],
    [
      'supplying only some protected keys',
      { ...AGENT, 'extension-protected-settings': { apiKey: 'new-key-text' } },
      'licence',
      'agent',
      (w) => agent(w).configurationProtectedSettings,
      { apiKey: 'new-key-text' },
    ],
  ])('%s needs allow-destroy', async (_title, change, named, allowed, read, expected) => {
    const world = inProduction()
    const error = await refuse(world, { ...change, 'allow-destroy': 'something-else' })
    expect(error).toContain(named)
    expect(error).toContain('allow-destroy')
    await succeed(world, { ...change, 'allow-destroy': allowed })
    expect(read(world)).toEqual(expected)
    await expectSettled(world, { ...change })
  })

  it("a loss stops the cluster's other work before its first write", async () => {
    const harmless = { 'extension-name': 'dapr', 'extension-type': 'Microsoft.Dapr' }
    await refuse(inProduction(), { ...harmless, name: 'shop', kustomizations: { app } })
  })

  it('a plan is red on the loss, and names it', async () => {
    const step = await inProduction().run({
      command: 'plan',
      name: 'shop',
      kustomizations: { app },
    })
    expect([step.status, step.writes]).toEqual(['failed', []])
    expect(step.error).toContain('billing')
    expect(step.summary).toMatch(/billing[^]*allow-destroy|allow-destroy[^]*billing/)
  })

  it("a new path under prune warns, and another spelling of the repository's URL is no loss", async () => {
    const world = inProduction()
    const kustomizations = { app, billing: { path: './next', prune: true } }
    const url = `${REPOSITORY_URL}.git`
    const step = await succeed(world, { name: 'shop', url, branch: 'main', kustomizations })
    expect(step.warnings.join()).toMatch(/billing[^]*prun/i)
  })

  it.each(['empty', 'omitted'] as const)(
    'a replacement does not lose a credential that it was not given (Azure shows it %s)',
    async (fluxSecretMask) => {
      const world = createWorld({ switches: { fluxSecretMask } })
      const platform = world.sources.git(PLATFORM)
      const commit = platform.commit({ files: appsAt(APP_PATH) })
      platform.requireCredentials({ password: 'the-only-copy' })
      const step = { ...STEP, url: PLATFORM, commit, prune: true }
      await succeed(world, { ...step, 'https-key': 'the-only-copy' })
      await refuse(world, { ...step, namespace: 'store', 'allow-destroy': true })
    },
  )

  it.each(['merged', 'replaced'] as const)(
    "supplying some of a configuration's protected keys does not lose the rest (%s)",
    async (fluxProtectedPatch) => {
      const world = createWorld({ switches: { fluxProtectedPatch } })
      await succeed(world, {
        ...STEP,
        'protected-settings': 'username=deploy-bot\npassword=first-one',
      })
      const step = await world.run({ ...STEP, 'protected-settings': 'password=second-one' })
      expect([step.error, step.writes]).toEqual([expect.stringContaining('may lose username'), []])
    },
  )
})

describe('what can be known first fails first', () => {
  it.each<[string, object, RegExp]>([
    ['a missing cluster', { 'cluster-name': 'shop-typo' }, /shop-typo/],
    ['a missing resource group', { 'resource-group': 'nowhere' }, /nowhere/],
    ['the wrong type of cluster', { 'cluster-type': 'arc' }, /cluster-type/],
    ["a job's token as the password", { 'https-key': 'ghs_0123456789abcdef' }, /ghs_|job/],
    ['a name that is too long', { name: 'n'.repeat(64) }, /characters/],
    [
      'two names too long together',
      { name: 'n'.repeat(40), path: undefined, kustomizations: { ['k'.repeat(30)]: {} } },
      /characters/,
    ],
    [
      'a cycle of kustomizations',
      { path: undefined, kustomizations: 'name=a dependsOn=b\nname=b dependsOn=a' },
      /cycle|circle/i,
    ],
    [
      'a cycle of configurations',
      { config: 'fluxConfigurations: { a: { dependsOn: [b] }, b: { dependsOn: [a] } }' },
      /cycle|circle/i,
    ],
    ['a new extension without a type', { 'extension-name': 'agent' }, /extension-?type/i],
  ])('%s', async (_title, change, cause) => {
    expect(await refuse(createWorld({ flux: false }), { ...STEP, ...change })).toMatch(cause)
  })

  it('a suspended configuration', async () => {
    const world = createWorld()
    adopt(world, { suspend: true })
    expect(await refuse(world, { ...STEP, prune: true })).toContain('command: resume')
  })

  it('a private repository with no credential', async () => {
    const world = createWorld({ flux: false })
    world.repository.requireCredentials({ password: 'a-read-token' })
    expect(await refuse(world, STEP)).toMatch(/private[^]*https-key/)
  })

  it("a name that collides with a live sibling's", async () => {
    const world = createWorld()
    adopt(world, { namespace: 'apps', kustomizations: { 'web-app': { path: APP_PATH } } })
    const error = await refuse(world, { name: 'shop-web', namespace: 'apps', path: APP_PATH })
    expect(error).toContain('shop-web-app')
  })

  it.each([
    'Microsoft.ContainerService/managedClusters/read',
    'Microsoft.KubernetesConfiguration/extensions/read',
  ])('but a check that lacks %s only warns', async (action) => {
    const world = createWorld()
    world.cluster.deny(action)
    const step = await succeed(world, STEP)
    expect([step.status, writesOf(step)]).toEqual(['ready', ['PUT shop']])
    expect(step.warnings.join()).toContain(action)
  })

  it('and a write that is forbidden is not tried again', async () => {
    const world = createWorld()
    world.arm.makeReadOnly()
    const step = await world.run(STEP)
    expect([step.status, step.writes.length]).toEqual(['failed', 1])
    expect(step.error).toContain('fluxConfigurations/write')
  })
})

describe('an operation that is running', () => {
  it('is joined when it writes what we want', async () => {
    const world = createWorld()
    world.cluster.putExtension('agent', { extensionType: 'Contoso.Agent' })
    const step = await succeed(world, AGENT)
    expect([step.status, step.writes]).toEqual(['ready', []])
    expect(world.cluster.extension('agent')!.provisioningState).toBe('Succeeded')
  })

  it('is waited out when it writes something else', async () => {
    const world = createWorld()
    adopt(world)
    world.cluster.patchFlux('shop', { gitRepository: { timeoutInSeconds: 99 } })
    await succeed(world, { ...STEP, prune: true })
    expect(world.cluster.flux('shop')).toMatchObject({
      gitRepository: { timeoutInSeconds: 99 },
      kustomizations: { app: { prune: true } },
    })
  })

  it('on another extension is waited out, since AKS fails the second of two', async () => {
    const world = createWorld()
    world.cluster.putExtension('dapr', { extensionType: 'Microsoft.Dapr' })
    expect((await succeed(world, AGENT)).status).toBe('ready')
  })

  it('that deletes the resource is followed by a create', async () => {
    const world = createWorld()
    await succeed(world, STEP)
    await world.run({ ...STEP, command: 'delete' }, { cancelAfterMs: 1000 })
    expect(world.cluster.flux('shop')!.provisioningState).toBe('Deleting')
    expect((await succeed(world, STEP)).status).toBe('ready')
    world.advance(10 * MINUTE)
    expect(truthOf(world).isHealthy).toBe(true)
  })
})

describe('order', () => {
  const config = {
    extensions: { agent: { extensionType: 'Contoso.Agent' } },
    fluxConfigurations: {
      shop: { dependsOn: ['platform'], kustomizations: { app: { path: APP_PATH } } },
      platform: { kustomizations: { infra: { path: './infra' } } },
    },
  }

  it('is extensions, then configurations as each dependency is ready; delete goes in reverse', async () => {
    const files = { ...appsAt(APP_PATH), ...healthyApp('infra', { readyAfter: 200 }) }
    const world = createWorld({ flux: false, files })
    let wasPlatformReady = false
    const match = { method: 'PUT', path: /\/shop$/ }
    world.faults.atRequest(
      1,
      () => (wasPlatformReady = truthOf(world, 'platform').isHealthy),
      match,
    )
    const writes = writesOf(await succeed(world, { config }))
    expect(writes.slice(0, 2).sort()).toEqual(['PUT agent', 'PUT flux'])
    expect([writes.slice(2), wasPlatformReady]).toEqual([['PUT platform', 'PUT shop'], true])

    const deletes = writesOf(await succeed(world, { config, command: 'delete' }))
    expect(deletes).toEqual(['DELETE shop', 'DELETE platform', 'DELETE agent'])
  })

  it('leaves out what depends on a failure', async () => {
    const world = createWorld({ files: { ...appsAt(APP_PATH), ...brokenBuild('infra') } })
    expect((await world.run({ config })).status).toBe('failed')
    expect(world.cluster.fluxNames()).toEqual(['platform'])
  })

  it('finds Flux by its type, under any name', async () => {
    const world = createWorld({ flux: false })
    world.cluster.installExtension('gitops', { extensionType: 'Microsoft.Flux' })
    world.arm.pageSizes.list = 1
    expect(writesOf(await succeed(world, STEP))).toEqual(['PUT shop'])
  })

  it('does not take over another extension that is called flux', async () => {
    const world = createWorld({ flux: false })
    world.cluster.installExtension('flux', { extensionType: 'Contoso.Capacitor' })
    await world.run({ ...STEP, 'allow-destroy': true })
    expect(world.cluster.extension('flux')!.extensionType).toBe('Contoso.Capacitor')
  })
})

describe('delete', () => {
  it('touches only what is named, and waits until it is gone', async () => {
    const world = createWorld({ files: appsAt(APP_PATH, 'infra') })
    adopt(world, { kustomizations: { infra: { path: './infra' } } }, 'platform')
    await succeed(world, { ...STEP, prune: true })
    const step = await succeed(world, { name: 'shop', command: 'delete' })
    expect([step.status, step.outputs.changed]).toEqual(['deleted', 'true'])
    expect([world.cluster.fluxNames(), world.cluster.extensionNames()]).toEqual([
      ['platform'],
      ['flux'],
    ])
    expect([truthOf(world).objects, truthOf(world, 'platform').isHealthy]).toEqual([[], true])
  })

  it('is red if it finds no such cluster, as when cluster-type is left out', async () => {
    const world = createWorld({ cluster: { type: 'connectedClusters' } })
    adopt(world)
    const error = await refuse(world, { ...STEP, command: 'delete', 'cluster-type': undefined })
    expect(error).toMatch(/ClusterNotFound[^]*cluster-type: arc/)
  })

  it('on an offline cluster fails at once, and names force-delete', async () => {
    const world = createWorld({ cluster: { type: 'connectedClusters' } })
    adopt(world)
    world.cluster.goOffline()
    expect(await refuse(world, { ...STEP, command: 'delete' })).toContain('force-delete')
  })

  it('does not take Flux from under configurations that are not named', async () => {
    const world = createWorld()
    adopt(world)
    expect(await refuse(world, { command: 'delete', 'extension-name': 'flux' })).toContain('shop')
  })
})
