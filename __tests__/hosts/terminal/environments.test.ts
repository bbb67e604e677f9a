import { describe, expect, it } from 'vitest'
import { findProgram } from '../../../sandbox/programs.js'
import { brokenBuild, healthyApp } from '../../../sandbox/sources/manifests.js'
import { SUBSCRIPTION_ID } from '../../support/world.js'
import { createLaptop } from './support.js'

async function checkout() {
  const app = healthyApp('./deploy/production', { image: '${REGISTRY}/shop:${TAG}' })
  const laptop = await createLaptop({ files: { ...healthyApp('./deploy/staging'), ...app } })
  const { world } = laptop
  const other = world.arm.addCluster({
    subscriptionId: SUBSCRIPTION_ID,
    resourceGroup: 'shop',
    name: 'shop-test',
    type: 'managedClusters',
    hasFlux: true,
  })
  await laptop.clone()
  // Its client ids are for the workflows, and a terminal has no credential for them.
  const file = `
environments:
  staging: { cluster-id: ${other.id}, client-id: of-staging, variables: { REGISTRY: test.example } }
  production: { cluster-id: ${world.cluster.id}, variables: { REGISTRY: prod.example } }
fluxConfigurations:
  shop:
    path: ./deploy/\${environment.name}
    substitute: { REGISTRY: '\${vars.REGISTRY}', TAG: '\${vars.TAG}' }
`
  laptop.write('azure-gitops.yml', file)
  return { ...laptop, file, arm: ['--arm-endpoint', world.sandbox.origins.arm] }
}

describe('in a checkout with environments', () => {
  it('status shows all of them', async () => {
    const { type, arm } = await checkout()
    const apply = ['apply', '--environment', 'staging', '--variables', 'TAG=1']
    expect((await type([...apply, '--check-manifests', 'false', ...arm])).exitCode).toBe(0)
    const { stdout, exitCode } = await type(['status', ...arm])
    expect(stdout).toMatch(/staging .*healthy .*shop-test[^]*production .*missing .*shop-prod/)
    expect(exitCode).toBe(0)
  })

  it.skipIf(!findProgram('kustomize'))('check checks each, with its own variables', async () => {
    const { type, write, file } = await checkout()
    for (const [path, text] of Object.entries(brokenBuild('./deploy/staging'))) write(path, text)
    const { shown, exitCode } = await type(['check'])
    expect([exitCode, shown]).toEqual([
      1,
      expect.stringContaining('shop in staging: ManifestsFailed'),
    ])
    expect(shown).toContain('A stand-in took the place of TAG')
    expect((await type(['check', '--environment', 'production'])).exitCode).toBe(0)

    write('azure-gitops.yml', file.replace('{ REGISTRY: prod.example }', '{}'))
    expect((await type(['check'])).stderr).toContain('nor in the environment production')
  })
})
