import { describe, expect, test } from 'vitest'
import { createFleet, MINUTE, statuses, written } from './fleet.js'

const UPGRADE = {
  name: undefined,
  'extension-name': 'flux',
  'extension-type': 'microsoft.flux',
  'extension-version': '1.99.0',
  waves: '1',
}

describe("an upgrade of Flux's extension", () => {
  test.each([
    ['at once', 0, undefined],
    ['while baking', 12 * MINUTE, '40m'],
  ])('stops at the wave whose configurations fail %s, also on a rerun', async (_, after, bake) => {
    const { world, run, clusters } = createFleet(3)
    const { agent } = clusters[0]!
    // The restarted controllers run every kustomization, which a short interval stands for here.
    clusters[0]!.patchFlux('shop', { kustomizations: { app: { syncIntervalInSeconds: 60 } } })
    world.advance(15 * MINUTE)
    const breakIt = () => agent.trouble({ kind: 'unhealthy', from: world.now() + after })
    world.faults.atRequest(1, breakIt, { method: 'PATCH' })
    const result = await run({ ...UPGRADE, 'bake-time': bake })
    expect([statuses(result), written(result)]).toEqual([
      ['failed', 'skipped', 'skipped'],
      ['store-00'],
    ])
    expect(result.error).toContain("shop was healthy before Flux's extension changed")
    const rerun = await run(UPGRADE)
    expect([rerun.status, rerun.writes]).toEqual(['failed', []])
  })

  test('is not held up by a configuration that failed before it', async () => {
    const { world, run, clusters } = createFleet(2)
    clusters[0]!.agent.trouble({ kind: 'unhealthy', from: world.now() })
    world.advance(30 * MINUTE)
    expect(statuses(await run({ ...UPGRADE, 'bake-time': '5m' }))).toEqual(['ready', 'ready'])
  })
})

describe('extension-only-if-installed', () => {
  const DAPR = {
    ...UPGRADE,
    'extension-name': 'dapr',
    'extension-type': 'Microsoft.Dapr',
    'extension-only-if-installed': true,
  }

  test('finds it under any name, and forms the waves from the clusters that have it', async () => {
    const { run, clusters } = createFleet(3, { isDeployed: false })
    clusters[1]!.installExtension('runtime', { extensionType: 'microsoft.dapr' })
    clusters[2]!.installExtension('dapr', { extensionType: 'microsoft.dapr' })
    const { result, writes } = await run(DAPR)
    expect(writes.map(({ method, path }) => `${method} ${path.split('/').at(-1)}`)).toEqual([
      'PATCH runtime',
      'PATCH dapr',
    ])
    expect(result.clusters.map(({ wave }) => wave)).toEqual([1, 2])
    expect(result.notes).toEqual([expect.stringContaining('not installed: store-00')])
  })

  test('installs nothing, alone or beside a configuration', async () => {
    const { run } = createFleet(1)
    const alone = await run(DAPR)
    const beside = await run({ ...DAPR, name: 'shop' })
    expect([alone.status, beside.status]).toEqual(['skipped', 'ready'])
    expect([...alone.writes, ...beside.writes]).toEqual([])
  })
})
