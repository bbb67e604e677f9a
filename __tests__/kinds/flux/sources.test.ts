import { describe, expect, it } from 'vitest'
import { APP_PATH, createWorld, REPOSITORY_URL, type World } from '../../support/world.js'
import { appsAt, expectSettled, NO_WAIT, pem, STEP, succeed, truthOf } from '../helpers.js'

const SECRET = 'p@ss+word/with=signs'
const CERTIFICATE = pem('CERTIFICATE', 'certificate')
const AUTHORITY = pem('CERTIFICATE', 'authority')
const KEY = pem('PRIVATE KEY', 'key')
const PUBLIC_KEY = pem('PUBLIC KEY', 'signer')
const HOSTS = 'github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExample'
const ID = '11111111-2222-4333-8444-555555555555'
const S3 = { url: 'https://s3.example', bucketName: 'manifests' }
const BLOB = { url: 'https://contoso.blob.core.windows.net', containerName: 'manifests' }
const OCI = { url: 'oci://contoso.azurecr.io/manifests/shop' }
const SSH = 'git@github.com:contoso/shop.git'
const KINDS = {
  gitRepository: 'GitRepository',
  bucket: 'Bucket',
  azureBlob: 'AzureBlob',
  ociRepository: 'OCIRepository',
}

function withSources(options?: Parameters<typeof createWorld>[0]) {
  const world = createWorld(options)
  const files = appsAt(APP_PATH)
  world.repository.tag('v1.2.0', world.firstCommit)
  world.sources.bucket(S3.url, S3.bucketName).upload({ files })
  world.sources.bucket(BLOB.url, BLOB.containerName).upload({ files })
  for (const tag of ['latest', '1.2.0']) world.sources.oci(OCI.url).push({ files, tag })
  return world
}

interface Case {
  block: keyof typeof KINDS
  given: object
  /** Where Azure must hold something other than what was typed. */
  encoded?: object
  keys?: Record<string, string>
}

const principal = { clientId: ID, tenantId: ID }
const withCertificate = { clientCertificatePassword: SECRET, clientCertificateSendChain: true }
const CASES: Record<string, Case> = {
  'Git over HTTPS with a private authority': {
    block: 'gitRepository',
    given: { url: REPOSITORY_URL, httpsUser: 'bot', httpsCACert: AUTHORITY },
    encoded: { httpsCACert: btoa(AUTHORITY) },
    keys: { httpsKey: SECRET },
  },
  'Git over SSH': {
    block: 'gitRepository',
    given: { url: SSH, sshKnownHosts: HOSTS, repositoryRef: { tag: 'v1.2.0' } },
    encoded: { sshKnownHosts: btoa(HOSTS) },
    keys: { sshPrivateKey: KEY },
  },
  'Git with a Secret in the cluster': {
    block: 'gitRepository',
    given: { localAuthRef: 'git-login', repositoryRef: { semver: '>=1.0.0 <2.0.0' } },
  },
  'Git with workload identity': {
    block: 'gitRepository',
    given: { provider: 'Azure', timeoutInSeconds: 45 },
    encoded: { provider: 'azure' },
  },
  'a bucket with keys': {
    block: 'bucket',
    given: { ...S3, accessKey: 'AKIAEXAMPLE' },
    encoded: { insecure: false },
    keys: { bucketSecretKey: SECRET },
  },
  'a bucket with a Secret in the cluster': {
    block: 'bucket',
    given: { ...S3, localAuthRef: 's3-login', insecure: true },
  },
  'a blob container with an account key': {
    block: 'azureBlob',
    given: { ...BLOB, accountKey: SECRET },
  },
  'a blob container with a SAS token': {
    block: 'azureBlob',
    given: { ...BLOB, sasToken: 'sv=2024-11-04&sig=abc%2Fdef%3D' },
  },
  'a blob container with a managed identity': {
    block: 'azureBlob',
    given: { ...BLOB, managedIdentity: { clientId: ID } },
  },
  'a blob container with a client secret': {
    block: 'azureBlob',
    given: { ...BLOB, servicePrincipal: { ...principal, clientSecret: SECRET } },
  },
  'a blob container with a client certificate': {
    block: 'azureBlob',
    given: {
      ...BLOB,
      servicePrincipal: { ...principal, ...withCertificate, clientCertificate: CERTIFICATE },
    },
    encoded: {
      servicePrincipal: { ...principal, ...withCertificate, clientCertificate: btoa(CERTIFICATE) },
    },
  },
  'a blob container with a Secret in the cluster': {
    block: 'azureBlob',
    given: { ...BLOB, localAuthRef: 'blob-login' },
  },
  'OCI with workload identity and keyless signatures': {
    block: 'ociRepository',
    given: {
      ...OCI,
      useWorkloadIdentity: true,
      repositoryRef: { semver: '1.x' },
      layerSelector: { mediaType: 'application/gzip', operation: 'extract' },
      verify: {
        provider: 'cosign',
        matchOidcIdentity: [{ issuer: '^https://a$', subject: 'b.*' }],
      },
    },
  },
  'OCI with TLS material and a signing key': {
    block: 'ociRepository',
    given: {
      ...OCI,
      repositoryRef: { tag: '1.2.0' },
      tlsConfig: { caCertificate: AUTHORITY, clientCertificate: CERTIFICATE, privateKey: KEY },
      verify: { provider: 'cosign', verificationConfig: { 'cosign.pub': PUBLIC_KEY } },
    },
    encoded: {
      tlsConfig: {
        caCertificate: btoa(AUTHORITY),
        clientCertificate: btoa(CERTIFICATE),
        privateKey: btoa(KEY),
      },
      verify: { provider: 'cosign', verificationConfig: { 'cosign.pub': btoa(PUBLIC_KEY) } },
    },
  },
  'OCI with a service account': {
    block: 'ociRepository',
    given: { ...OCI, serviceAccountName: 'puller', insecure: true },
  },
}

function stepOf({ block, given, keys }: Case) {
  const input = block.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)
  return { ...STEP, [input]: given, 'protected-settings': keys }
}

function expectHeld(world: World, { block, given, encoded, keys = {} }: Case) {
  const held = world.cluster.flux('shop')!
  expect(held).toMatchObject({ sourceKind: KINDS[block], [block]: { ...given, ...encoded } })
  for (const [name, value] of Object.entries(keys)) {
    expect(held.configurationProtectedSettings[name]).toBe(btoa(value))
  }
}

describe('a source reaches Azure whole, and outlasts an update that does not name it', () => {
  it.each(Object.entries(CASES))('%s', async (_title, source) => {
    const world = withSources({ switches: { fluxSecretMask: 'redacted' } })
    await succeed(world, stepOf(source))
    expectHeld(world, source)
    expect(truthOf(world).isHealthy).toBe(true)
    await expectSettled(world, stepOf(source))

    await succeed(world, { name: 'shop', 'sync-interval': '7m', revision: 'any', ...NO_WAIT })
    expectHeld(world, source)
    expect(world.cluster.flux('shop')![source.block]!.syncIntervalInSeconds).toBe(420)
  })
})

it('a configuration moves from each source to the next, and drops the last one’s fields, and keeps its secrets', async () => {
  const world = withSources()
  for (const source of Object.values(CASES).filter(({ block }) => block !== 'gitRepository')) {
    await succeed(world, { ...stepOf(source), ...NO_WAIT })
    expectHeld(world, source)
    const held = world.cluster.flux('shop')!
    const blocks = Object.keys(KINDS).filter((block) => held[block as Case['block']])
    expect(blocks).toEqual([source.block])
    if (!held.azureBlob) continue
    // Flux takes the first way to sign in that it finds, so an old one would shadow the new.
    const { accountKey, sasToken, managedIdentity, servicePrincipal, localAuthRef } = held.azureBlob
    const { clientSecret, clientCertificate } = servicePrincipal ?? {}
    const ways = [
      accountKey,
      sasToken,
      managedIdentity,
      clientSecret,
      clientCertificate,
      localAuthRef,
    ]
    expect(ways.filter(Boolean)).toHaveLength(1)
  }
})

it('a Git source that changes its way to sign in drops the last one’s fields, and keeps its secrets', async () => {
  const world = withSources()
  const held = []
  for (const source of Object.values(CASES).slice(0, 3)) {
    await succeed(world, { ...stepOf(source), ...NO_WAIT })
    const { gitRepository, configurationProtectedSettings } = world.cluster.flux('shop')!
    const fields = Object.entries({ ...gitRepository, ...configurationProtectedSettings })
    const names = fields.flatMap(([name, value]) => (value ? [name] : []))
    held.push(names.filter((name) => /^(https|ssh|localAuth)/.test(name)).sort())
  }
  expect(held).toEqual([
    ['httpsCACert', 'httpsKey', 'httpsUser'],
    ['httpsKey', 'sshKnownHosts', 'sshPrivateKey'],
    ['httpsKey', 'localAuthRef', 'sshPrivateKey'],
  ])
})

it('an OCI digest is a revision, and a tag alone is only healthy', async () => {
  const world = withSources()
  const step = { ...STEP, 'source-kind': 'oci', url: OCI.url, tag: '1.2.0' }
  expect((await succeed(world, step)).status).toBe('healthy')
  const digest = world.sources.oci(OCI.url).push({ files: appsAt(APP_PATH, 'more'), tag: '1.3.0' })
  const pinned = await succeed(world, { ...STEP, 'oci-repository': { repositoryRef: { digest } } })
  expect(pinned.outputs).toMatchObject({ status: 'ready', 'applied-revision': digest })
})

it("gives the cluster's public key even when the wait fails for want of it", async () => {
  const world = createWorld()
  world.repository.requireCredentials({ sshKey: 'not yet added' })
  const step = { ...STEP, url: SSH }
  const first = await world.run(step)
  expect(first.exitCode).toBe(1)
  expect(first.outputs['repository-public-key']).toMatch(/^ssh-/)
  world.repository.requireCredentials({ sshKey: first.outputs['repository-public-key']! })
  expect((await succeed(world, step)).status).toBe('ready')
})

it('postBuild and suspend reach Azure whole', async () => {
  const world = createWorld()
  const postBuild = {
    substitute: { TAG: '1.10', KEPT: '${FLUX_OWN}' },
    substituteFrom: [{ kind: 'ConfigMap', name: 'settings', optional: true }],
  }
  const step = { name: 'shop', suspend: true, kustomizations: { app: { force: true, postBuild } } }
  expect((await succeed(world, step)).status).toBe('applied')
  expect(world.cluster.flux('shop')).toMatchObject({
    suspend: true,
    kustomizations: step.kustomizations,
  })
  await expectSettled(world, step)
})
