import { expect, test } from 'vitest'
import { armError } from '../../services/azure/helpers.js'
import { createWorld, type Inputs } from '../../support/world.js'
import { arcInputs, CONNECTED, EDGE_ID, GROUP_ID } from '../cluster-fixtures.js'

const NEWER_FIELDS = {
  securityProfile: { workloadIdentity: { enabled: true } },
  oidcIssuerProfile: { enabled: true, selfHostedIssuerUrl: 'https://issuer.example/edge' },
  gateway: {
    enabled: true,
    resourceId: `${GROUP_ID}/providers/Microsoft.HybridCompute/gateways/g`,
  },
  arcAgentryConfigurations: [{ feature: 'extensionSets', settings: { managed: 'Disabled' } }],
}
const UNTAG = { tags: { ring: null } }

/** A cluster with two tags, on which somebody has set `fields`. */
async function edge(fields: object = NEWER_FIELDS) {
  const world = createWorld()
  const run = (entry: object, more?: Inputs) =>
    world.run(arcInputs('connectedClusters', entry, more))
  const held = () => world.arm.findCluster(EDGE_ID)!.resource()
  await run({ ...CONNECTED, tags: { ring: 'a', team: 'shop' } })
  Object.assign(held().properties, fields)
  const withdraw = (...versions: string[]) =>
    world.faults.inject(armError(400, 'NoRegisteredProviderFound', 'No such version.'), {
      where: ({ query }) => versions.includes(query['api-version']!),
    })
  return { world, run, held, withdraw }
}

test.each([
  undefined,
  '2024-02-01-preview',
  '2024-07-01-preview',
  '2024-12-01-preview',
  '2026-05-01',
])('removing a tag keeps every live field, at apiVersion %s', async (apiVersion) => {
  const { run, held } = await edge()
  const { error, result } = await run({ ...UNTAG, apiVersion })
  expect(error).toBe('')
  expect(result.resources[0].change.fields).toEqual([{ path: 'tags.ring', before: 'a' }])
  expect(held().tags).toEqual({ team: 'shop' })
  expect(held().properties).toMatchObject(NEWER_FIELDS)
})

test('so does a replacement', async () => {
  const { run, held } = await edge()
  const entry = { ...CONNECTED, location: 'eastus', tags: { ring: 'a', team: 'shop' } }
  await run(entry, { 'allow-destroy': 'edge' })
  expect(held()).toMatchObject({ location: 'eastus', properties: NEWER_FIELDS })
})

test('a change beside a newer field keeps that, and can be undone', async () => {
  const arcAgentProfile = { agentAutoUpgrade: 'Enabled', systemComponents: [{ type: 'Strato' }] }
  const { run, held } = await edge({ ...NEWER_FIELDS, arcAgentProfile })
  const { result } = await run({ arcAgentProfile: { agentAutoUpgrade: 'Disabled' } })
  expect((await run({}, result.resources[0].undoInputs)).error).toBe('')
  expect(held().properties).toMatchObject({ ...NEWER_FIELDS, arcAgentProfile })
})

test('a cluster with no newer field is written at the default version', async () => {
  const { run } = await edge({})
  const { writes, result } = await run(UNTAG)
  expect(writes.map(({ query }) => query['api-version'])).toEqual(['2024-01-01'])
  expect(result.resources[0].outputs.tenantId).toMatch(/^[0-9a-f-]{36}$/)
})

test('the stable version serves once the preview is withdrawn', async () => {
  const { run, held, withdraw } = await edge()
  withdraw('2024-12-01-preview')
  expect((await run(UNTAG)).result.resources[0].outputs.azureApiVersion).toBe('2026-05-01')
  expect(held().properties).toMatchObject({ ...NEWER_FIELDS, gateway: { enabled: true } })
})

test('where Azure offers neither, a PUT that may drop fields needs consent', async () => {
  const { run, withdraw } = await edge()
  withdraw('2024-12-01-preview', '2026-05-01')
  const { error, writes } = await run(UNTAG)
  expect([error, writes]).toEqual([expect.stringContaining('the PUT may drop them'), []])
  const [, name] = /allow-destroy: (\S+\/unread-fields)/.exec(error)!
  expect((await run(UNTAG, { 'allow-destroy': name })).writes).toHaveLength(1)
})

test('nothing is written when the read of the newer fields fails', async () => {
  const { world, run } = await edge()
  world.faults.inject(armError(400, 'BadRequest', 'No.'), {
    where: ({ query }) => query['api-version'] === '2024-12-01-preview',
  })
  expect(await run(UNTAG)).toMatchObject({ status: 'failed', writes: [] })
})

test('a version from before the fields of the config file is refused', async () => {
  const { run } = await edge({})
  const refused = await run({ apiVersion: '2021-10-01', aadProfile: { enableAzureRBAC: true } })
  expect(refused.requests).toEqual([])
  expect(refused.error).toContain('Must be 2024-01-01 or later')
})
