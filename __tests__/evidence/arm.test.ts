import { ConnectedKubernetesClient } from '@azure/arm-hybridkubernetes'
import { SourceControlConfigurationClient } from '@azure/arm-kubernetesconfiguration'
import { describe, expect, test } from 'vitest'
import { inFakeTime } from '../support/fake-time.js'
import { httpClientOf } from '../support/transport.js'
import { ADDRESS, FLUX, MINUTE, ORIGIN, SECRETS, setUp, TOKEN } from './client.js'

describe("the Azure SDK's own pollers", () => {
  const credential = { getToken: async () => ({ token: TOKEN, expiresOnTimestamp: Infinity }) }
  const parent = ['shop', 'Microsoft.ContainerService', 'managedClusters', 'prod'] as const
  const optionsFor = ({ app }) => ({
    endpoint: ORIGIN,
    httpClient: httpClientOf(async (request) => app.fetch(request)),
  })

  test('create, update, list and delete an extension and a configuration', async () => {
    const { arm, clock, cluster } = setUp({ hasFlux: false })
    arm.pageSizes.list = 1
    const client = new SourceControlConfigurationClient(credential, 'sub', optionsFor(arm))
    const { extensions, fluxConfigurations } = client
    await inFakeTime(clock, async () => {
      const extensionType = 'microsoft.flux'
      expect(
        await extensions.beginCreateAndWait(...parent, 'flux', { extensionType }),
      ).toMatchObject({ provisioningState: 'Succeeded', currentVersion: '1.24.1' })
      await fluxConfigurations.beginCreateOrUpdateAndWait(...parent, 'shop', FLUX)
      await fluxConfigurations.beginUpdateAndWait(...parent, 'shop', { suspend: true })
      expect(cluster.flux('shop')).toMatchObject({ suspend: true, provisioningState: 'Succeeded' })

      cluster.failNextOperation('extension', 'Helm timed out')
      await expect(
        extensions.beginCreateAndWait(...parent, 'dapr', { extensionType: 'microsoft.dapr' }),
      ).rejects.toThrow('Helm timed out')
      const listed = []
      for await (const { name } of extensions.list(...parent)) listed.push(name)
      expect(listed).toEqual(['flux', 'dapr'])

      await fluxConfigurations.beginDeleteAndWait(...parent, 'shop')
      await extensions.beginDeleteAndWait(...parent, 'flux')
    })
    expect([cluster.fluxNames(), cluster.extensionNames()]).toEqual([[], ['dapr']])
  })

  test('create, update and delete a connected cluster', async () => {
    const { arm, clock } = setUp()
    const { connectedClusterOperations: clusters } = new ConnectedKubernetesClient(
      credential,
      'sub',
      optionsFor(arm),
    )
    await inFakeTime(clock, async () => {
      const created = await clusters.beginCreateAndWait('shop', 'edge', {
        location: 'West Europe',
        identity: { type: 'SystemAssigned' },
        agentPublicKeyCertificate: btoa('key'),
      })
      expect(created).toMatchObject({ location: 'westeurope', connectivityStatus: 'Connecting' })
      await clusters.update('shop', 'edge', { tags: { ring: 'canary' } })
      expect(arm.findCluster(created.id).resource().tags).toEqual({ ring: 'canary' })
      await clusters.beginDeleteAndWait('shop', 'edge')
      expect(arm.findCluster(created.id)).toBeUndefined()
    })
  })
})

describe('what the documentation and public reports say of ARM', () => {
  test('a PATCH merges and keeps the secrets, and a PUT without them loses them', async () => {
    const { flux, clock, cluster } = setUp()
    const created = await flux('PUT', { ...FLUX, configurationProtectedSettings: SECRETS })
    expect(created.body.properties.configurationProtectedSettings).toEqual({ httpsKey: '' })
    clock.advance(10 * MINUTE)
    await flux('PATCH', { kustomizations: { app: null, web: { prune: true } } })
    expect(Object.keys(cluster.flux('shop').kustomizations)).toEqual(['web'])
    expect(cluster.flux('shop').configurationProtectedSettings).toEqual(SECRETS)
    clock.advance(10 * MINUTE)
    await flux('PUT', FLUX)
    expect(cluster.flux('shop').configurationProtectedSettings).toEqual({})
  })

  test("an extension's settings merge by key, and its protected settings go as a set", async () => {
    const { dapr, cluster } = setUp()
    cluster.installExtension('dapr', {
      extensionType: 'microsoft.dapr',
      configurationSettings: { a: '1', b: '2' },
      configurationProtectedSettings: { a: '1', b: '2' },
    })
    await dapr('PATCH', {
      configurationSettings: { b: null, c: '3' },
      configurationProtectedSettings: { c: '3' },
    })
    const { configurationSettings, configurationProtectedSettings } = cluster.extension('dapr')
    expect(configurationSettings).toEqual({ a: '1', c: '3' })
    expect(configurationProtectedSettings).toEqual({ c: '3' })
  })

  test.each([
    [{ ...FLUX, sourceKind: 'Bucket' }, 'Invalid source kind match'],
    [{ ...FLUX, kustomizations: {} }, 'At least one kustomization'],
    [{ ...FLUX, kustomizations: { app: { postBuild: {} } } }, 'postBuild'],
    [{ ...FLUX, configurationProtectedSettings: { httpsKey: 'not base64' } }, 'httpsKey'],
    [{ ...FLUX, gitRepository: { ...FLUX.gitRepository, provider: 'GitHub' } }, 'GitHub'],
  ])('refuses the configuration %j', async (properties, cause) => {
    const { status, body } = await setUp().flux('PUT', properties)
    expect([status, body.error.code]).toEqual([400, 'ValidationFailed'])
    expect(body.error.message).toContain(cause)
  })

  test('a running extension operation blocks its extension and fails another', async () => {
    const { dapr, child, operationAfter } = setUp()
    const first = await dapr('PUT', { extensionType: 'microsoft.dapr' })
    expect((await dapr('PATCH', {})).body.error.code).toBe('ExtensionPatchFailed')
    const again = await dapr('PUT', { extensionType: 'microsoft.dapr' })
    expect(again.body.error.code).toBe('UpdateFailed')
    const second = await child('extensions/osm')('PUT', { extensionType: 'osm' })
    expect((await operationAfter(5 * MINUTE, second)).error.message).toContain('EtagMismatch')
    expect((await operationAfter(0, first)).status).toBe('Succeeded')
  })

  test('a write waits for an offline cluster, for 48 hours at most', async () => {
    const { flux, cluster, operationAfter } = setUp({ type: 'connectedClusters' })
    cluster.goOffline()
    const lost = await flux('PUT', FLUX)
    expect((await operationAfter(47 * 60 * MINUTE, lost)).status).toBe('Creating')
    expect((await operationAfter(60 * MINUTE, lost)).status).toBe('Failed')
    const held = await flux('PUT', FLUX)
    cluster.connect()
    expect((await operationAfter(10 * MINUTE, held)).status).toBe('Succeeded')
    expect((await flux('GET')).body.properties.complianceState).toBe('Compliant')
  })

  test('operations under way cannot end while the agents are silent', async () => {
    const { flux, dapr, cluster, operationAfter } = setUp()
    const writes = [await flux('PUT', FLUX), await dapr('PUT', { extensionType: 'microsoft.dapr' })]
    cluster.disconnect()
    for (const write of writes) {
      expect((await operationAfter(30 * MINUTE, write)).status).toBe('Creating')
    }
    cluster.connect()
    for (const write of writes) expect((await operationAfter(0, write)).status).toBe('Succeeded')
  })

  test.each([
    ['./deploy', 'Succeeded'],
    ['./missing', 'Failed'],
  ])('waitForReconciliation on %s ends %s', async (path, status) => {
    const { flux, operationAfter } = setUp()
    const waiting = { waitForReconciliation: true, reconciliationWaitDuration: 'PT15M' }
    const put = await flux('PUT', { ...FLUX, ...waiting, kustomizations: { app: { path } } })
    expect((await operationAfter(30 * MINUTE, put)).status).toBe(status)
  })

  test('a subscription has 250 reads at once, and then 25 a second', async () => {
    const { flux, clock } = setUp()
    const countAnswered = async () => {
      let count = 0
      while ((await flux('GET')).status !== 429) count += 1
      return count
    }
    expect(await countAnswered()).toBe(250)
    expect((await flux('GET')).headers['retry-after']).toBe('1')
    expect((await flux('PUT', FLUX)).status).toBe(201)
    clock.advance(2000)
    expect(await countAnswered()).toBe(50)
  })

  test('the gateway checks the token, the role, the provider and the api-version', async () => {
    const { arm, flux, send, cluster } = setUp()
    const codeOf = async (answer) => (await answer).body.error.code
    expect((await send('GET', `${cluster.id}?api-version=2024-10-01`, null, 'x')).status).toBe(401)
    expect(await codeOf(flux('GET', undefined, '2025-03-01'))).toBe('NoRegisteredProviderFound')
    const allow = cluster.deny('*/fluxConfigurations/write')
    expect(await codeOf(flux('PUT', FLUX))).toBe('AuthorizationFailed')
    expect(await codeOf(flux('GET'))).toBe('ResourceNotFound')
    allow()
    arm.unregister('sub', 'Microsoft.KubernetesConfiguration')
    expect(await codeOf(flux('PUT', FLUX))).toBe('MissingSubscriptionRegistration')
  })

  test('Resource Graph reads string literals, and allows 15 queries in 5 seconds', async () => {
    const { arm, send, cluster, clock } = setUp({ tags: { Team: "o'neil\\ops" } })
    arm.addCluster({ ...ADDRESS, name: 'other', type: 'connectedClusters', tags: { Team: 'x' } })
    const find = (filter: string) =>
      send('POST', '/providers/Microsoft.ResourceGraph/resources?api-version=2021-03-01', {
        query: `resources | where ${filter} | project id | order by id asc`,
      })
    expect((await find(String.raw`tags['Team'] =~ 'O\'Neil\\ops'`)).body.data).toEqual([
      { id: cluster.id },
    ])
    expect((await find("tags['team'] =~ 'x'")).body.count).toBe(0)
    expect((await find("tags['Team'] =~ 'o'neil'")).status).toBe(400)
    for (let used = 3; used < 15; used += 1) expect((await find("name == 'x'")).status).toBe(200)
    expect((await find("name == 'x'")).status).toBe(429)
    clock.advance(5000)
    expect((await find("name == 'other'")).body.count).toBe(1)
  })
})
