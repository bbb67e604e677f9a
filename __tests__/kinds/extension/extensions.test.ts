import { describe, expect, test } from 'vitest'
import { armError, quickWorld } from '../../services/azure/helpers.js'
import { expectSettled, MINUTE, refuse, STEP, succeed, writesOf } from '../helpers.js'

const DAPR = { 'extension-name': 'dapr', 'extension-type': 'Microsoft.Dapr' }
const dapr = (entry: object) => ({
  config: { extensions: { dapr: { extensionType: 'Microsoft.Dapr', ...entry } } },
})
const inNamespace = (targetNamespace: string) => ({ scope: { namespace: { targetNamespace } } })
const warningsOf = ({ result }) => result.warnings.map(({ message }) => message).join('\n')

describe('a second extension of one type', () => {
  test('is never created: the first is updated under its own name', async () => {
    const world = quickWorld()
    world.cluster.installExtension('runtime', { extensionType: 'microsoft.dapr' })
    await succeed(world, { ...DAPR, 'extension-version': '1.15.0' })
    expect(world.cluster.extension('runtime')?.version).toBe('1.15.0')
    expect(() => world.cluster.putExtension('dapr', { extensionType: 'Microsoft.Dapr' })).toThrow()
  })

  test('is refused before a replacement deletes anything', async () => {
    const world = quickWorld()
    world.cluster.installExtension('runtime', { extensionType: 'microsoft.dapr' })
    world.cluster.installExtension('dapr', { extensionType: 'contoso.agent' })
    expect(await refuse(world, { ...DAPR, 'allow-destroy': 'dapr' })).toContain('`runtime`')
  })

  test('is refused where one config has both', async () => {
    const entry = { extensionType: 'contoso.agent', scope: 'cluster' }
    const config = { extensions: { one: entry, two: entry } }
    expect(await refuse(quickWorld(), { config })).toContain('Use the name `one`')
  })

  test('may serve another namespace, but not the same', async () => {
    const world = quickWorld()
    world.cluster.installExtension('a', { extensionType: 'microsoft.dapr', ...inNamespace('a') })
    await expectSettled(world, dapr(inNamespace('a')))
    await succeed(world, dapr(inNamespace('b')))
  })
})

describe('the namespace', () => {
  test('must be given with a new namespace scope, and is then kept', async () => {
    const world = quickWorld()
    const step = { ...DAPR, 'extension-scope': 'namespace' }
    expect(await refuse(world, { ...step, command: 'plan' })).toContain('`extension-namespace`')
    await refuse(world, step)
    await succeed(world, { ...step, 'extension-namespace': 'n'.repeat(63) })
    await expectSettled(world, step)
  })

  test.each(['dapr.system', 'n'.repeat(64)])('%s is refused, as by Kubernetes', async (name) => {
    const world = quickWorld()
    const cluster = dapr({ scope: { cluster: { releaseNamespace: name } } })
    for (const step of [
      { ...DAPR, 'extension-namespace': name },
      dapr(inNamespace(name)),
      cluster,
    ]) {
      expect(await refuse(world, step)).toMatch(/at most 63 .* no dots/)
    }
    world.cluster.installExtension('dapr', { extensionType: 'a.b', ...inNamespace(name) })
    expect(world.cluster.extension('dapr')!.provisioningState).toBe('Failed')
  })
})

test.each([
  ['2024-11-01', 'autoUpgradeMode', 'patch'],
  ['2022-03-01', 'plan', { name: 'main', publisher: 'contoso', product: 'agent' }],
])('API version %s is refused beside %s', async (apiVersion, field, value) => {
  const error = await refuse(quickWorld(), dapr({ apiVersion, [field]: value }))
  expect(error).toContain(`API version ${apiVersion} has no ${field}`)
})

describe("a step that names only a configuration leaves Flux's extension alone", () => {
  const FLUX = { extensionType: 'microsoft.flux' }

  test.each([{ autoUpgradeMode: 'patch' }, { autoUpgradeMode: 'none' }, { version: '1.20.4' }])(
    'with %j',
    async (upgrades) => {
      const world = quickWorld({ flux: false })
      world.cluster.installExtension('flux', { ...FLUX, ...upgrades })
      expect(writesOf(await succeed(world, STEP))).toEqual(['PUT shop'])
    },
  )

  test.each([0, MINUTE])('and warns, when its upgrade fails (begun %i ms ago)', async (ago) => {
    const world = quickWorld()
    world.cluster.failNextOperation('extension', 'timed out waiting for the condition')
    world.cluster.autoUpgrade('flux', '1.25.0')
    world.advance(ago)
    const step = await succeed(world, STEP)
    expect([step.status, writesOf(step)]).toEqual(['ready', ['PUT shop']])
    expect(step.result.warnings).toHaveLength(1)
    expect(step.result.warnings[0].remedy).toContain('`extension-name: flux`')
    expect(writesOf(await succeed(world, { 'extension-name': 'flux' }))).toEqual(['PUT flux'])
  })

  test('but retries its own install after a conflict', async () => {
    const world = quickWorld({ flux: false })
    world.cluster.putExtension('dapr', { extensionType: 'microsoft.dapr' })
    const writes = writesOf(await succeed(world, STEP))
    expect(writes).toEqual(['PUT flux', 'PUT flux', 'PUT shop'])
  })

  test("and fails, when somebody's install fails while it waits", async () => {
    const world = quickWorld({ flux: false })
    world.cluster.failNextOperation('extension', 'Unable to download the Helm chart')
    world.cluster.putExtension('flux', FLUX)
    expect(await refuse(world, STEP)).toContain('Unable to download')
  })
})

describe('autoUpgradeMode', () => {
  test('is sent at its API version, changed, and undone', async () => {
    const world = quickWorld()
    const held = () => world.cluster.extension('dapr')
    const created = await succeed(world, dapr({ autoUpgradeMode: 'Patch' }))
    expect(created.writes[0]!.query['api-version']).toBe('2025-03-01')
    await expectSettled(world, dapr({ autoUpgradeMode: 'patch' }))
    for (const [entry, expected] of [
      [{ autoUpgradeMode: 'compatible' }, { autoUpgradeMinorVersion: true }],
      [{ autoUpgradeMode: 'none', version: '1.5.0' }, { currentVersion: '1.5.0' }],
      [{ version: '1.4.0' }, { autoUpgradeMode: 'none', version: '1.4.0' }],
    ]) {
      const changed = await succeed(world, dapr(entry))
      expect(held()).toMatchObject(expected)
      await expectSettled(world, dapr(entry))
      await succeed(world, changed.result.clusters[0].resources[0].undoInputs)
      expect(held()).toMatchObject({ autoUpgradeMode: 'patch', version: null })
    }
  })

  test.each([
    ['patch', 'off'],
    ['patch', 'on'],
    ['none', 'off'],
    ['none', 'on'],
  ])(
    '%s outlasts a change of settings, where the flag reads %s',
    async (autoUpgradeMode, reads) => {
      const world = quickWorld({ switches: { autoUpgradeModeAtOlderVersion: reads } })
      world.cluster.installExtension('dapr', { extensionType: 'microsoft.dapr', autoUpgradeMode })
      await expectSettled(world, DAPR)
      await succeed(world, { ...DAPR, 'extension-settings': 'a=1' })
      expect(world.cluster.extension('dapr')).toMatchObject({
        autoUpgradeMode,
        version: null,
        configurationSettings: { a: '1' },
      })
    },
  )

  test('is not needed in a cloud that lacks its API version', async () => {
    const world = quickWorld()
    world.cluster.installExtension('dapr', { extensionType: 'microsoft.dapr' })
    world.faults.inject(armError(400, 'NoRegisteredProviderFound', 'No such version.'), {
      where: ({ query }) => query['api-version'] === '2025-03-01',
    })
    const step = await succeed(world, { ...DAPR, 'extension-settings': 'a=1' })
    expect([writesOf(step), warningsOf(step)]).toEqual([['PATCH dapr'], ''])
  })

  test.each([
    [
      { autoUpgradeMode: 'compatible', version: '1.5.0' },
      'needs the autoUpgradeMode none or patch',
    ],
    [{ autoUpgradeMode: 'none', autoUpgradeMinorVersion: true }, 'contradicts'],
    [{ autoUpgradeMode: 'compatible', autoUpgradeMinorVersion: false }, 'contradicts'],
  ])('%j is refused', async (entry, words) => {
    expect(await refuse(quickWorld(), dapr(entry))).toContain(words)
  })
})

test('the outputs hold what Azure filled in', async () => {
  const { result } = await succeed(quickWorld(), DAPR)
  expect(result.clusters[0].resources[0].outputs).toMatchObject({
    scope: { cluster: { releaseNamespace: 'dapr-system' } },
    releaseTrain: 'Stable',
    tenantId: expect.stringMatching(/^[0-9a-f-]{36}$/),
  })
})
