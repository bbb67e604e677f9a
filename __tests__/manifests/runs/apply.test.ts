import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp, helmRelease } from '../../../sandbox/sources/manifests.js'
import { arcInputs, CONNECTED } from '../../kinds/cluster-fixtures.js'
import { APP_PATH, SUBSCRIPTION_ID } from '../../support/world.js'
import { app, countingBuilds, createShop, lacksKustomize, pathWith, SHOP } from './shop.js'

const STRICT = { ...SHOP, 'check-manifests': 'strict' }

describe.skipIf(lacksKustomize)('an apply', () => {
  it('writes no resource at all if Flux would fail', async () => {
    const world = await createShop()
    world.push(brokenBuild(APP_PATH))
    const extension = { 'extension-name': 'dapr', 'extension-type': 'contoso.dapr' }
    const { status, writes, outputs } = await world.run({ ...SHOP, ...extension })
    expect([status, outputs.manifests, writes]).toEqual(['failed', 'failed', []])
    expect(outputs['error-message']).toContain('Flux would fail')
  })

  it('does not create a cluster for manifests that Flux would fail on', async () => {
    const world = await createShop()
    world.push(brokenBuild(APP_PATH))
    const onEdge = { ...SHOP, 'cluster-name': 'edge', 'cluster-type': 'arc' }
    const { status, writes, outputs } = await world.run(
      arcInputs('connectedClusters', CONNECTED, onEdge),
    )
    expect([status, outputs.manifests, writes]).toEqual(['failed', 'failed', []])
  })

  it("heeds the multi-tenancy that the cluster's extension will have, at no further read", async () => {
    const world = await createShop()
    world.push(helmRelease(APP_PATH, { namespace: 'web', sourceNamespace: 'shop' }))
    const plan = { ...SHOP, command: 'plan' }
    const [unchecked, enforced] = [await world.deploy(plan), await world.run(plan)]
    expect(enforced.outputs.manifests).toBe('failed')
    expect(enforced.reads).toHaveLength(unchecked.reads.length)
    const off = { 'extension-name': 'flux', 'extension-settings': 'multiTenancy.enforce=false' }
    // Nothing declares the chart's source.
    expect((await world.run({ ...plan, ...off })).outputs.manifests).toBe('not-checked')
  })

  it('leaves the verdict to the cluster where Flux follows the branch by itself', async () => {
    const world = await createShop({ ref: { branch: 'main' } })
    world.push(brokenBuild(APP_PATH))
    const { outputs, result } = await world.run(SHOP)
    expect([outputs.manifests, result.problem.reason]).toEqual(['failed', 'BuildFailed'])
  })

  it('is not ready on the old status of a release whose values change', async () => {
    const release = (image: string) =>
      helmRelease(APP_PATH, { namespace: 'shop', values: { image }, startAfter: 200 })
    const outcomes = []
    for (const [check, image] of [
      [false, 'app:broken'],
      [true, 'app:broken'],
      [true, 'app:2'],
    ] as const) {
      const world = await createShop({ files: release('app:1'), kustomization: { wait: false } })
      world.push(release(image))
      const { status, log } = await world.run({ ...SHOP, 'check-manifests': check })
      outcomes.push([status, log.includes('Helm has yet to upgrade it')])
    }
    expect(outcomes).toEqual([
      ['ready', false],
      ['failed', true],
      ['ready', true],
    ])
  })

  it('stops a preview before it is written', async () => {
    const world = await createShop()
    const inputs = { command: 'preview', name: 'web', path: APP_PATH }
    const { status, writes, comment } = await world.propose(brokenBuild(APP_PATH), inputs)
    expect([status, writes]).toEqual(['failed', []])
    expect(comment).toContain('deploy/deployment.yaml')
  })
})

describe.skipIf(process.platform === 'win32')('a check that cannot run', () => {
  it.each([
    ['no git', () => '', 'git is not on PATH'],
    ['no kustomize', () => pathWith(), 'kustomize'],
    ['a kustomize that crashes', () => pathWith('kill -9 $$'), 'SIGKILL'],
  ])('for %s stops what prunes, and under strict the rest too', async (_why, path, reason) => {
    const world = await createShop()
    world.push(app('2.0.0'))
    const env = { PATH: path() }
    const pruning = await world.run(SHOP, { env })
    expect(pruning.error).toMatch(new RegExp(`${reason}[^]*Allow-Destroy`))
    const strict = await world.run({ ...STRICT, prune: false }, { env })
    expect([strict.status, strict.writes, pruning.writes]).toEqual(['failed', [], []])
    const { outputs, warnings } = await world.run({ ...SHOP, prune: false }, { env })
    expect([outputs.status, outputs.manifests]).toEqual(['ready', 'not-checked'])
    expect(warnings.join()).toContain(reason)
  })

  it('never stops a rollback that does not prune', async () => {
    const world = await createShop()
    world.push(app('2.0.0'))
    await world.deploy(SHOP)
    const inputs = { ...STRICT, path: undefined, command: 'rollback', commit: world.firstCommit }
    expect((await world.run(inputs, { env: { PATH: '' } })).error).toContain('--prune false')
    const { outputs } = await world.run({ ...inputs, prune: false }, { env: { PATH: '' } })
    expect([outputs.status, outputs.manifests]).toEqual(['ready', 'not-checked'])
  })
})

describe.skipIf(lacksKustomize || process.platform === 'win32')('a fleet', () => {
  const FLEET = { ...SHOP, 'cluster-tags': 'fleet=stores', waves: '1, 100%' }

  async function createStores(size: number) {
    const world = await createShop({ files: { ...app('1.0.0'), ...healthyApp('special') } })
    const stores = Array.from({ length: size }, (_, index) =>
      world.arm.addCluster({
        subscriptionId: SUBSCRIPTION_ID,
        resourceGroup: 'stores',
        name: `store-${index}`,
        type: 'connectedClusters',
        hasFlux: true,
        tags: { fleet: 'stores' },
      }),
    )
    return { ...world, stores }
  }

  it('with one path costs two builds, and shows one diff', async () => {
    const world = await createStores(6)
    for (const store of world.stores) world.deployTo(store)
    world.advance(15 * 60_000)
    world.push(app('2.0.0'))
    const { env, builds } = countingBuilds()
    const { status, result } = await world.run(FLEET, { env })
    expect([status, builds()]).toEqual(['ready', 2])
    expect(result.manifests.map(({ clusters }: { clusters: [] }) => clusters.length)).toEqual([6])
  })

  it("stops before the first wave for the last cluster's own path, unless max-failures allows it", async () => {
    const world = await createStores(3)
    world.stores.forEach((store, index) =>
      world.deployTo(store, index === 2 ? { path: './special' } : {}),
    )
    world.advance(15 * 60_000)
    world.push({ ...app('2.0.0'), special: null })
    const statuses = ({ clusters }: { clusters: { status: string }[] }) =>
      clusters.map(({ status }) => status)

    const stopped = await world.run(FLEET)
    expect([statuses(stopped.result), stopped.writes]).toEqual([
      ['skipped', 'skipped', 'failed'],
      [],
    ])
    const allowed = await world.run({ ...FLEET, 'max-failures': 1 })
    expect(statuses(allowed.result)).toEqual(['ready', 'ready', 'failed'])
    expect(allowed.writes).toHaveLength(2)
  })
})
