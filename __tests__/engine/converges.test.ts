import fc from 'fast-check'
import { expect, it } from 'vitest'
import { ARM_SWITCHES, type ArmSwitches } from '../../sandbox/arm/switches.js'
import { MINUTE, NO_WAIT, succeed } from '../kinds/helpers.js'
import { createWorld, REPOSITORY_URL } from '../support/world.js'

const oneOf = fc.constantFrom
const some = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }, ...requiredKeys: (keyof T)[]) =>
  fc.record(model, { requiredKeys, noNullPrototype: true })
const mapOf = <T>(keys: string[], values: fc.Arbitrary<T>, minKeys = 0) =>
  fc.dictionary(oneOf(...keys), values, { minKeys, maxKeys: keys.length, noNullPrototype: true })

const seconds = oneOf(30, 60, 300, 600, 3600)
const text = oneOf('', '1.10', 'True', 'a b', 'x=y,z', 'größe')
// Valid base64 as well, so that one generator serves for our input and for somebody else's PUT.
const secret = oneOf('c2VjcmV0LW9uZQ==', 'c2VjcmV0LXR3bw==')
const intervals = { syncIntervalInSeconds: seconds, timeoutInSeconds: seconds }

const kustomization = some({
  path: oneOf('./deploy', './other'),
  prune: fc.boolean(),
  force: fc.boolean(),
  wait: fc.boolean(),
  dependsOn: fc.subarray(['a', 'b']),
  retryIntervalInSeconds: seconds,
  ...intervals,
  postBuild: some({
    substitute: mapOf(['TAG', 'REGION'], text),
    substituteFrom: fc.array(
      some(
        { kind: oneOf('ConfigMap', 'Secret'), name: oneOf('x', 'y'), optional: fc.boolean() },
        'kind',
        'name',
      ),
      { maxLength: 2 },
    ),
  }),
})

const kustomizations = mapOf(['a', 'b', 'c'], kustomization, 1).map((all) => {
  for (const [name, each] of Object.entries(all)) {
    each.dependsOn &&= each.dependsOn.filter((other) => other < name && other in all)
  }
  return all
})

const gitRepository = some(
  {
    url: oneOf(REPOSITORY_URL, `${REPOSITORY_URL}.git`, 'https://git.example/platform'),
    repositoryRef: oneOf<object>(
      { branch: 'main' },
      { branch: 'main', commit: 'a'.repeat(40) },
      { commit: 'b'.repeat(40) },
      { tag: 'v1' },
      { semver: '1.x' },
    ),
    provider: oneOf('Generic', 'Azure'),
    httpsUser: oneOf('git', null),
    ...intervals,
  },
  'url',
  'repositoryRef',
)
const bucket = some(
  {
    url: oneOf('https://s3.example'),
    bucketName: oneOf('one', 'two'),
    insecure: fc.boolean(),
    ...intervals,
  },
  'url',
  'bucketName',
)
const azureBlob = fc
  .tuple(
    some(
      { url: oneOf('https://blob.example'), containerName: oneOf('one'), ...intervals },
      'url',
      'containerName',
    ),
    oneOf<object>(
      { accountKey: 'account-key' },
      { localAuthRef: 'login' },
      { managedIdentity: { clientId: 'identity' } },
      { servicePrincipal: { clientId: 'app', tenantId: 'tenant', clientSecret: 'client-secret' } },
    ),
  )
  .map(([container, signIn]) => ({ ...container, ...signIn }))
const ociRepository = some(
  {
    url: oneOf('oci://registry.example/shop'),
    repositoryRef: oneOf<object>(
      { tag: 'v1' },
      { semver: '1.x' },
      { digest: `sha256:${'c'.repeat(64)}` },
    ),
    layerSelector: some({ mediaType: oneOf('application/gzip'), operation: oneOf('copy') }),
    useWorkloadIdentity: fc.boolean(),
    ...intervals,
  },
  'url',
)
const source = fc.oneof(
  some(
    { gitRepository, configurationProtectedSettings: mapOf(['password', 'bearerToken'], secret) },
    'gitRepository',
  ),
  some({ sourceKind: oneOf('Bucket'), bucket }, 'sourceKind', 'bucket'),
  some({ sourceKind: oneOf('AzureBlob'), azureBlob }, 'sourceKind', 'azureBlob'),
  some({ sourceKind: oneOf('OCIRepository'), ociRepository }, 'sourceKind', 'ociRepository'),
)
const rest = { namespace: oneOf('shop', 'shop', 'apps'), suspend: fc.boolean(), kustomizations }
const merge = (parts: object[]) => Object.assign({}, ...parts)
const liveFlux = fc
  .tuple(
    source,
    some({ ...rest, scope: oneOf('cluster', 'namespace') }, 'kustomizations', 'namespace'),
  )
  .map(merge)
const wantedFlux = fc
  .tuple(fc.option(source, { freq: 4 }), some(rest))
  .map((parts) => merge(parts as object[]))

const extension = (setting: fc.Arbitrary<string | null>) =>
  fc
    .tuple(
      some(
        {
          extensionType: oneOf('Contoso.Agent', 'contoso.agent', 'contoso.agent', 'Contoso.Other'),
          releaseTrain: oneOf('Stable', 'stable', 'preview'),
          scope: oneOf<object>(
            { cluster: { releaseNamespace: 'agent' } },
            { namespace: { targetNamespace: 'tools' } },
          ),
          configurationSettings: mapOf(['a', 'b.c'], setting),
          configurationProtectedSettings: mapOf(['key', 'licence'], secret),
        },
        'extensionType',
      ),
      oneOf<object>(
        {},
        { autoUpgradeMinorVersion: true },
        { version: '1.2.0' },
        { version: '1.3.0', autoUpgradeMinorVersion: false },
      ),
    )
    .map(merge)

const switches = fc.record(
  Object.fromEntries(
    Object.entries(ARM_SWITCHES).map(([name, values]) => [name, oneOf<unknown>(...values)]),
  ),
) as fc.Arbitrary<Partial<ArmSwitches>>

const scenario = fc.record({
  type: oneOf('managedClusters' as const, 'connectedClusters' as const),
  switches,
  live: some({ shop: liveFlux, agent: extension(text) }),
  wanted: fc.record({ shop: wantedFlux, agent: extension(fc.option(text)) }),
})

/** Azure refuses an empty block from others, which our input may hold. */
const withoutEmpties = (properties: object): object =>
  JSON.parse(JSON.stringify(properties), (key, value) =>
    /^(postBuild|substitute)/.test(key) && Object.keys(value).length === 0 ? undefined : value,
  )

/** The values that were asked for, by path, without the ones that Azure rewrites. */
function leaves(value: unknown, path: string[] = []): [string[], unknown][] {
  if (/^(provider|extensionType|releaseTrain|configurationProtectedSettings)$/.test(path.at(-1)!)) {
    return []
  }
  if (typeof value !== 'object' || value === null) return value === undefined ? [] : [[path, value]]
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]))
}

it('for any config and any live state, plan writes nothing and is empty after apply', async () => {
  const numRuns = 80
  let refused = 0
  const property = fc.asyncProperty(scenario, async ({ type, switches, live, wanted }) => {
    const world = createWorld({ cluster: { type }, switches, flux: false })
    if (live.agent) world.cluster.installExtension('agent', live.agent)
    const isBranchRefused = (shop) =>
      switches.branchBesideCommit === 'refused' && shop.gitRepository?.repositoryRef?.commit
    const liveShop = live.shop && withoutEmpties(live.shop)
    if (liveShop && isBranchRefused(liveShop)) delete liveShop.gitRepository.repositoryRef.branch
    if (liveShop) world.cluster.putFlux('shop', liveShop)
    world.advance(5 * MINUTE)
    const config = {
      extensions: { agent: wanted.agent },
      fluxConfigurations: { shop: wanted.shop },
    }
    const step = { config, 'allow-destroy': true, 'poll-interval': '1m', ...NO_WAIT }

    const before = await world.run({ ...step, command: 'plan' })
    expect(before.writes).toEqual([])
    const applied = await world.run(step)
    // Neither a replacement nor a new host keeps what the inputs do not give.
    if (
      /means replacing it, which would lose|would get the stored credential/.test(applied.error)
    ) {
      refused++
      expect([applied.writes, before.exitCode]).toEqual([[], 1])
      return
    }
    if (/Suspended|NotThisCommit/.test(applied.result.problem?.reason)) {
      refused++
      expect(applied.writes).toEqual([])
      expect(before.warnings.join()).toContain('An apply would be refused')
      return
    }
    expect(applied.error).toBe('')
    expect(applied.outputs.changed).toBe(before.outputs.changed)
    const held = { shop: world.cluster.flux('shop'), agent: world.cluster.extension('agent') }
    for (const [path, value] of leaves(wanted)) {
      if (path.at(-1) === 'branch' && isBranchRefused(wanted.shop)) continue
      const found = path.reduce((inner, key) => inner?.[key as never], held as object | undefined)
      // A failing source's timeout is moved by a second, so that Flux tries again.
      const isNudged = path.at(-1) === 'timeoutInSeconds' && Number(found) - 1 === value
      expect([path, isNudged ? value : (found ?? null)]).toEqual([path, value])
    }

    const after = await succeed(world, { ...step, command: 'plan', 'fail-on-drift': true })
    expect([after.outputs.changed, after.writes]).toEqual(['false', []])
  })
  await fc.assert(property, { seed: 1, numRuns })
  expect(numRuns - refused).toBeGreaterThan(30)
})
