import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { REPOSITORY_URL } from '../../support/world.js'
import { createWorldWithTools } from '../../support/world-with-tools.js'
import { createShop, lacksKustomize, SHOP } from './shop.js'

const repository = (version: string, namespace: string) =>
  stringify({
    apiVersion: `source.toolkit.fluxcd.io/${version}`,
    kind: 'HelmRepository',
    metadata: { name: 'charts', namespace },
    spec: { interval: '1h', url: 'https://127.0.0.1:9' },
  })
const flux = (fields: object) => ({ flux: { extensionType: 'microsoft.flux', ...fields } })

describe.skipIf(lacksKustomize)("the Flux extension's version and settings", () => {
  it('stop an upgrade that removes an API of a configuration that the step does not name', async () => {
    const files = { 'deploy/charts.yaml': repository('v1beta2', 'shop') }
    const world = await createWorldWithTools({ files, flux: false })
    const pinned = { extensionType: 'microsoft.flux', autoUpgradeMinorVersion: false }
    world.cluster.installExtension('flux', { ...pinned, version: '1.22.0' })
    world.cluster.putFlux('shop', {
      namespace: 'shop',
      gitRepository: { url: REPOSITORY_URL, repositoryRef: { branch: 'main' } },
      kustomizations: { app: { path: './deploy' } },
    })
    world.advance(15 * 60_000)
    const upgrade = (command: string, version: string) =>
      world.run({ command, config: { extensions: flux({ version }) } })

    const refused = await upgrade('apply', '1.24.1')
    expect([refused.status, refused.writes]).toEqual(['failed', []])
    expect(refused.error).toMatch(/HelmRepository shop\/charts.*removed/)
    const unpinned = { extensions: flux({ autoUpgradeMinorVersion: true }) }
    expect((await world.run({ command: 'plan', config: unpinned })).status).toBe('failed')
    expect((await upgrade('plan', '1.22.1')).status).toBe('planned')
  })

  describe('decide about a release in another namespace', () => {
    const release = stringify({
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata: { name: 'cache', namespace: 'cache' },
      spec: {
        interval: '1h',
        chart: { spec: { chart: 'a', sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
      },
    })
    const files = {
      'deploy/kustomization.yaml': 'resources: [cache.yaml]',
      'deploy/cache.yaml': `${repository('v1', 'cache')}---\n${release}`,
    }
    const open = () => createShop({ files: { 'deploy/kustomization.yaml': 'resources: []' } })

    it('in a plan, by the configurations that the cluster has', async () => {
      const world = await open()
      const refused = await world.propose(files)
      expect([refused.status, refused.error]).toEqual([
        'failed',
        expect.stringContaining('flux-applier'),
      ])
      world.cluster.putFlux('cache', {
        namespace: 'cache',
        gitRepository: { url: REPOSITORY_URL, repositoryRef: { branch: 'main' } },
        kustomizations: { app: { path: './cache' } },
      })
      expect((await world.propose(files, SHOP)).status).toBe('planned')
    })

    it('in a check, by the config', async () => {
      const world = await open()
      const under = (enforce: string) => {
        const extensions = flux({ configurationSettings: { 'multiTenancy.enforce': enforce } })
        const shop = { namespace: 'shop', kustomizations: { app: { path: './deploy' } } }
        const config = { extensions, fluxConfigurations: { shop } }
        return world.propose(files, { command: 'check', name: undefined, config })
      }
      expect((await under('true')).status).toBe('failed')
      expect((await under('false')).comment).not.toContain('flux-applier')
    })
  })
})
