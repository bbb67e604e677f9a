import { expect, it } from 'vitest'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld } from '../support/world.js'

it("a plan names this repository's configurations that left the config, and no others", async () => {
  const world = createWorld({ files: healthyApp(APP_PATH) })
  const entry = { path: APP_PATH, waitForReconciliation: false }
  const foreign = {
    gitRepository: { url: 'https://github.com/other/repo', repositoryRef: { branch: 'main' } },
  }
  await world.run({ config: { fluxConfigurations: { shop: entry, cart: entry, search: entry } } })
  world.cluster.putFlux('platform', { ...foreign, kustomizations: { app: {} } })
  const opened = world.project.open({ files: { a: '' } }).event('opened')
  const preview = { command: 'preview', name: 'shop', path: APP_PATH }
  await world.run({ ...preview, 'wait-for-reconciliation': false }, { event: { payload: opened } })
  expect(world.cluster.fluxNames()).toHaveLength(5)

  const config = { fluxConfigurations: { shop: entry, cart: entry } }
  const { result, summary, status } = await world.run({ command: 'plan', config, only: 'shop' })
  expect([status, result.notes]).toEqual([
    'planned',
    [
      expect.stringMatching(
        /configuration search .* on shop-prod.*`command: delete` and `name: search`/,
      ),
    ],
  ])
  expect(summary).toContain('does not declare it')
})
