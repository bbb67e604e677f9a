import { generateKeyPairSync } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { ARM_SWITCHES } from '../../sandbox/arm/switches.js'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, REPOSITORY_URL, type World } from '../support/world.js'
import { NEEDS_REFERENCE, REFERENCE_DIR } from './reference.js'
import { answerFaults, requestFaults } from './schemas.js'

const HOUR = 3_600_000
const SHOP = { name: 'shop', path: APP_PATH }
const DAPR = { 'extension-name': 'dapr', 'extension-type': 'Microsoft.Dapr' }
const BLOB_URL = 'https://contoso.blob.core.windows.net'
const GUID = '11111111-2222-4333-8444-555555555555'
const LIVE_SHOP = {
  namespace: 'shop',
  gitRepository: { url: REPOSITORY_URL, repositoryRef: { branch: 'main' } },
  kustomizations: { app: { path: APP_PATH } },
}
const { publicKey, privateKey } = generateKeyPairSync('rsa', {
  modulusLength: 2048,
  publicKeyEncoding: { type: 'pkcs1', format: 'pem' },
  privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
})

/** Runs the action an hour later, and expects a green step. */
async function apply(world: World, inputs: object) {
  world.advance(HOUR)
  const result = await world.run(inputs)
  expect({ exitCode: result.exitCode, error: result.error }).toEqual({ exitCode: 0, error: '' })
  return result
}

async function expectUnchanged(world: World, inputs: object) {
  expect((await apply(world, inputs)).outputs.changed).toBe('false')
}

const arcCluster = (fields: object) => ({
  config: {
    connectedClusters: {
      edge: {
        ...{ resourceGroupName: 'shop', location: 'westeurope' },
        ...{ agentPublicKeyCertificate: publicKey, ...fields },
      },
    },
  },
})

const stories = {
  async 'rotates a password and changes a ref and variables'(world: World) {
    world.repository.requireCredentials({ password: 'first-password' })
    const substitute = { A: '1', B: '2' }
    const login = { ...SHOP, 'https-user': 'git', 'https-key': 'first-password' }
    await apply(world, { ...login, branch: 'main', substitute })
    await expectUnchanged(world, { ...login, branch: 'main', substitute })

    world.repository.requireCredentials({ password: 'second-password' })
    world.repository.tag('v1', world.push(healthyApp(APP_PATH, { image: 'app:2' })))
    await apply(world, { ...login, 'https-key': 'second-password', tag: 'v1' })
    const { outputs } = await apply(world, { name: 'shop', substitute: { B: null, C: '3' } })
    expect(outputs['applied-revision']).toBe(world.repository.resolve('v1'))
    const { gitRepository, kustomizations, configurationProtectedSettings } =
      world.cluster.flux('shop')
    expect(gitRepository.repositoryRef).toMatchObject({ branch: null, tag: 'v1' })
    expect(kustomizations.app.postBuild.substitute).toEqual({ A: '1', C: '3' })
    expect(configurationProtectedSettings).toEqual({ httpsKey: btoa('second-password') })
  },

  async 'keeps the secrets that it was not given'(world: World) {
    const secrets = { httpsKey: btoa('old-password'), other: btoa('other-secret') }
    const gitRepository = { ...LIVE_SHOP.gitRepository, httpsUser: 'git' }
    world.cluster.putFlux('shop', {
      ...{ ...LIVE_SHOP, gitRepository, configurationProtectedSettings: secrets },
    })
    await apply(world, { name: 'shop', 'sync-interval': '2m' })
    expect(world.cluster.flux('shop').configurationProtectedSettings).toEqual(secrets)
    const { error } = await world.run({ name: 'shop', 'https-key': 'new-password' })
    expect(world.cluster.flux('shop').configurationProtectedSettings).toEqual(
      error ? secrets : { ...secrets, httpsKey: btoa('new-password') },
    )
  },

  async 'removes one protected key, or fails if Azure keeps it'(world: World) {
    const configurationProtectedSettings = { kept: btoa('kept-secret'), stale: btoa('old-secret') }
    world.cluster.putFlux('shop', { ...LIVE_SHOP, configurationProtectedSettings })
    const settings = { kept: 'kept-secret', stale: null }
    const { error } = await world.run({ name: 'shop', 'protected-settings': settings })
    const held = world.cluster.flux('shop').configurationProtectedSettings
    expect(['kept' in held, error.includes('stale')]).toEqual([true, 'stale' in held])
  },

  async 'moves a pin and keeps its token, two days later'(world: World) {
    world.repository.requireCredentials({ password: 'a-stored-token' })
    await apply(world, { ...SHOP, 'https-key': 'a-stored-token' })
    world.advance(48 * HOUR)
    const commit = world.push(healthyApp(APP_PATH, { image: 'app:2' }))
    expect((await apply(world, SHOP)).outputs['applied-revision']).toBe(commit)
    await expectUnchanged(world, SHOP)
  },

  async 'deletes a suspended configuration that prunes only by force'(world: World) {
    await apply(world, { ...SHOP, prune: true, suspend: true })
    const deleting = { name: 'shop', command: 'delete' }
    expect((await world.run(deleting)).error).toContain('It is suspended')
    expect((await apply(world, { ...deleting, 'force-delete': true })).status).toBe('deleted')
  },

  async 'keeps a blob key that it was not given'(world: World) {
    world.sources.bucket(BLOB_URL, 'manifests').upload({ files: healthyApp(APP_PATH) })
    const blob = { url: BLOB_URL, containerName: 'manifests' }
    await apply(world, { ...SHOP, 'azure-blob': { ...blob, accountKey: 'YWNjb3VudC1rZXk=' } })
    await expectUnchanged(world, { ...SHOP, 'azure-blob': blob })
    await apply(world, { ...SHOP, 'azure-blob': { ...blob, syncIntervalInSeconds: 120 } })
    expect(world.cluster.flux('shop').azureBlob).toMatchObject({
      accountKey: 'YWNjb3VudC1rZXk=',
      syncIntervalInSeconds: 120,
    })
  },

  async 'reports failed operations, and mends them on the next run'(world: World) {
    await apply(world, SHOP)
    const commit = world.push(healthyApp(APP_PATH, { image: 'app:2' }))
    world.cluster.failNextOperation('flux', 'The agent refused the configuration')
    expect((await world.run(SHOP)).error).toContain('The agent refused the configuration')
    expect((await apply(world, SHOP)).outputs['applied-revision']).toBe(commit)

    world.cluster.failNextOperation('extension', 'Helm timed out')
    expect((await world.run(DAPR)).error).toContain('Helm timed out')
    await apply(world, DAPR)
    expect(world.cluster.extension('dapr').provisioningState).toBe('Succeeded')
  },

  async "waits out somebody else's operations"(world: World) {
    await apply(world, { ...SHOP, ...DAPR })
    const commit = world.push(healthyApp(APP_PATH, { image: 'app:2' }))
    const slower = { gitRepository: { timeoutInSeconds: 90 } }
    const patchOf = (path: string) => ({ method: 'PATCH', path })
    world.faults.atRequest(1, () => world.cluster.patchFlux('shop', slower), patchOf('/shop'))
    world.faults.atRequest(1, () => world.cluster.autoUpgrade('dapr', '2.0.0'), patchOf('/dapr'))
    const { outputs } = await apply(world, { ...SHOP, ...DAPR, 'extension-settings': { a: '1' } })
    expect(outputs).toMatchObject({ 'applied-revision': commit, 'extension-version': '2.0.0' })
    expect(world.cluster.extension('dapr').configurationSettings.a).toBe('1')
  },

  async 'installs two extensions and a configuration on an empty cluster'(world: World) {
    const type = 'connectedClusters'
    const empty = world.arm.addCluster({ ...world.cluster, name: 'empty', type })
    const { status } = await apply(world, { ...SHOP, ...DAPR, 'cluster-id': empty.id })
    expect([status, empty.extensionNames().sort()]).toEqual(['ready', ['dapr', 'flux']])
  },

  async 'changes one setting of an extension that takes only patches'(world: World) {
    const live = { extensionType: 'microsoft.dapr', autoUpgradeMode: 'patch' }
    world.cluster.installExtension('dapr', live)
    await apply(world, { ...DAPR, 'extension-settings': { a: '1' } })
    expect(world.cluster.extension('dapr')).toMatchObject({ ...live, version: null })
  },

  async 'changes one setting of a pinned extension, and keeps the rest'(world: World) {
    await apply(world, {
      ...{ ...DAPR, 'extension-version': '1.5.0', 'extension-release-train': 'preview' },
      'extension-settings': { a: '1', b: '2' },
      'extension-protected-settings': { token: 'extension-secret' },
    })
    const change = { ...DAPR, 'extension-settings': { b: null, c: '3' } }
    await apply(world, change)
    await expectUnchanged(world, change)
    const held = world.cluster.extension('dapr')
    expect(held).toMatchObject({
      ...{ autoUpgradeMinorVersion: false, version: '1.5.0', releaseTrain: 'preview' },
      configurationSettings: { a: '1', c: '3' },
      configurationProtectedSettings: { token: 'extension-secret' },
    })
    expect(held.configurationSettings).not.toHaveProperty('b')
  },

  async 'moves a configuration to another namespace only when allowed to'(world: World) {
    await apply(world, SHOP)
    const moved = { ...SHOP, namespace: 'store' }
    expect((await world.run(moved)).error).toContain('allow-destroy')
    await apply(world, { ...moved, 'allow-destroy': 'shop' })
    expect(world.cluster.flux('shop').namespace).toBe('store')
  },

  async 'deploys under the longest names that it takes'(world: World) {
    const kustomizations = { ['k'.repeat(30)]: { path: APP_PATH } }
    expect((await apply(world, { name: 'n'.repeat(30), kustomizations })).status).toBe('ready')
  },

  async "repairs a configuration on which Azure's own wait has run out"(world: World) {
    const waiting = { waitForReconciliation: true, reconciliationWaitDuration: 'PT5M' }
    const kustomizations = { app: { path: './missing' } }
    world.cluster.putFlux('shop', { ...LIVE_SHOP, ...waiting, kustomizations })
    expect((await apply(world, SHOP)).status).toBe('ready')
  },

  async "changes one of an Arc cluster's tags"(world: World) {
    await apply(world, arcCluster({ distribution: 'aks', tags: { a: '1', b: '2' } }))
    const change = arcCluster({ distribution: 'aks', tags: { b: null, c: '3' } })
    const { writes } = await apply(world, change)
    await expectUnchanged(world, change)
    expect(world.arm.findCluster(writes[0].path).resource().tags).toEqual({ a: '1', c: '3' })
  },

  async 'names a provider that is not registered'(world: World) {
    world.arm.unregister(world.cluster.subscriptionId, 'Microsoft.KubernetesConfiguration')
    const { status, error, elapsedMs } = await world.run(SHOP)
    expect([status, elapsedMs < 10_000]).toEqual(['failed', true])
    expect(error).toContain('az provider register')
  },

  async 'outlasts a spent quota'(world: World) {
    for (const kind of ['reads', 'writes']) {
      world.arm.spendQuota(world.cluster.subscriptionId, kind, 700)
    }
    const { status, requests } = await world.run(SHOP)
    const throttled = requests.filter((request) => request.status === 429).length
    expect(status).toBe('ready')
    expect(throttled).toBeGreaterThan(0)
    // The debt of writes lasts 50 seconds, and the action asks less than once a second.
    expect(throttled).toBeLessThan(50)
  },
}

/** The switches that each story meets. */
const MEETS: Record<keyof typeof stories, (keyof typeof ARM_SWITCHES)[]> = {
  'rotates a password and changes a ref and variables': [
    ...['resentSecrets', 'repositoryRefPatch', 'postBuildPatch', 'fluxSecretMask'],
    'fluxProtectedPatch',
  ],
  'keeps the secrets that it was not given': ['fluxSecretMask', 'fluxProtectedPatch'],
  'removes one protected key, or fails if Azure keeps it': [
    'nullProtectedKey',
    'fluxProtectedPatch',
  ],
  'moves a pin and keeps its token, two days later': [
    ...['branchBesideCommit', 'protectedKeysAfter48Hours'],
  ],
  'deletes a suspended configuration that prunes only by force': ['suspendedDelete'],
  'keeps a blob key that it was not given': ['fluxSecretMask'],
  'reports failed operations, and mends them on the next run': [
    ...['fluxFailureCode', 'unchangedPatchOnFailed', 'repeatPutStatus', 'identicalPut'],
    'extensionPutSettings',
  ],
  "waits out somebody else's operations": ['fluxConflict', 'conflictStatus'],
  'installs two extensions and a configuration on an empty cluster': [
    ...['parallelExtensionsFail', 'missingFluxExtension'],
  ],
  'changes one setting of an extension that takes only patches': [
    ...['autoUpgradeModeAtOlderVersion', 'extensionPatchDefaults'],
  ],
  'changes one setting of a pinned extension, and keeps the rest': [
    ...['extensionPatchDefaults', 'emptyProtectedSettings', 'addsExtensionSetting'],
    'identityOnAks',
  ],
  'moves a configuration to another namespace only when allowed to': ['changedScope'],
  'deploys under the longest names that it takes': ['longestName'],
  "repairs a configuration on which Azure's own wait has run out": ['reconciliationTimeout'],
  "changes one of an Arc cluster's tags": ['distributionCase', 'clusterTagsPatch'],
  'names a provider that is not registered': ['unregisteredReads'],
  'outlasts a spent quota': ['throttledRetryAfter', 'quotaHeaders'],
}

describe('whichever way ARM behaves where nobody has observed it, the action', () => {
  test('meets every switch', () => {
    expect(new Set(Object.values(MEETS).flat())).toEqual(new Set(Object.keys(ARM_SWITCHES)))
  })

  describe.each(Object.entries(stories))('%s', (name, story) => {
    const others = MEETS[name].flatMap((key) =>
      ARM_SWITCHES[key].slice(1).map((value) => ({ [key]: value })),
    )
    test.each([{}, ...others])('%j', (switches) => story(createWorld({ switches })))
  })
})

describe.skipIf(!REFERENCE_DIR)(`Azure's schemas${NEEDS_REFERENCE}`, () => {
  const kustomizations = {
    infra: { path: './infra', prune: true, force: true, wait: false },
    app: {
      ...{ path: APP_PATH, dependsOn: ['infra'] },
      postBuild: {
        substitute: { A: '1' },
        substituteFrom: [{ kind: 'ConfigMap', name: 'values', optional: true }],
      },
    },
  }
  const flux =
    (block: string, source: object, rest = {}) =>
    (seconds: number) => ({
      fluxConfigurations: {
        shop: { [block]: { ...source, syncIntervalInSeconds: seconds }, kustomizations, ...rest },
      },
    })
  const git = { url: REPOSITORY_URL, repositoryRef: { branch: 'main' } }
  const certificate = `-----BEGIN CERTIFICATE-----\n${btoa('certificate')}\n-----END CERTIFICATE-----\n`
  const secrets = (configurationProtectedSettings: object) => ({ configurationProtectedSettings })

  const configs = {
    'Git over HTTPS': flux(
      'gitRepository',
      { ...git, httpsUser: 'git', httpsCACert: certificate, provider: 'generic' },
      secrets({ httpsKey: 'a-password' }),
    ),
    'Git over SSH': flux(
      'gitRepository',
      {
        ...git,
        url: 'ssh://git@github.com/contoso/shop',
        sshKnownHosts: 'github.com ssh-rsa AAAA',
      },
      secrets({ sshPrivateKey: privateKey }),
    ),
    'a GitHub App': flux('gitRepository', { ...git, provider: 'github', localAuthRef: 'app' }),
    'a bucket': flux(
      'bucket',
      { url: 'https://s3.example', bucketName: 'manifests', accessKey: 'an-access-key' },
      secrets({ bucketSecretKey: 'a-secret-key' }),
    ),
    'a blob container': flux('azureBlob', {
      ...{ url: BLOB_URL, containerName: 'manifests' },
      servicePrincipal: { clientId: GUID, tenantId: GUID, clientSecret: 'a-client-secret' },
    }),
    'an OCI repository': flux('ociRepository', {
      ...{ url: 'oci://registry.example/shop', repositoryRef: { semver: '>=1.0.0' } },
      layerSelector: { mediaType: 'application/tar', operation: 'extract' },
      verify: { provider: 'cosign', matchOidcIdentity: [{ issuer: 'i', subject: 's' }] },
      tlsConfig: { caCertificate: certificate, clientCertificate: certificate, privateKey },
    }),
    'an extension': (count: number) => ({
      extensions: {
        vote: {
          ...{ extensionType: 'Contoso.Vote', version: '1.0.0', releaseTrain: 'preview' },
          scope: { namespace: { targetNamespace: 'vote' } },
          plan: { name: 'main', publisher: 'contoso', product: 'vote' },
          configurationSettings: { count },
          ...secrets({ token: 'a-secret-token' }),
        },
      },
    }),
    'a connected cluster': (count: number) =>
      arcCluster({
        ...{ tags: { count }, distribution: 'k3s', infrastructure: 'generic' },
        aadProfile: { enableAzureRBAC: true, adminGroupObjectIDs: [GUID], tenantID: GUID },
        arcAgentProfile: { agentAutoUpgrade: 'disabled', desiredAgentVersion: '1.26.0' },
        azureHybridBenefit: 'true',
      }).config,
    'a provisioned cluster': (count: number) => ({
      provisionedClusters: {
        local: {
          ...{ resourceGroupName: 'shop', location: 'westeurope', tags: { count } },
          azureActiveDirectory: { azureRbacEnabled: true, adminGroupObjectIds: [GUID] },
        },
      },
    }),
  }

  test.each(Object.keys(configs))('allow the requests and answers for %s', async (name) => {
    const world = createWorld({ cluster: { type: 'connectedClusters' } })
    const faults = []
    world.faults.inject(
      async (request, proceed) => {
        const response = await proceed()
        faults.push(...requestFaults(request))
        if (response.ok) faults.push(...answerFaults(request.url, await response.clone().json()))
        return response
      },
      { service: 'arm' },
    )
    for (const number of [60, 120]) {
      await apply(world, { config: configs[name](number), 'wait-for-reconciliation': false })
    }
    const methods = world.requests.map(({ method }) => method)
    expect(methods.filter((method) => /PUT|PATCH/.test(method))).toEqual(['PUT', 'PATCH'])
    expect(faults).toEqual([])
  })
})
