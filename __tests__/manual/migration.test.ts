import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { type Fields, overlay } from '../../src/kinds/fields.js'
import { createLaptop } from '../hosts/terminal/support.js'
import { adopt, NO_WAIT, pem, refuse, STEP, succeed } from '../kinds/helpers.js'
import { createWorld, REPOSITORY_URL, SUBSCRIPTION_ID, type World } from '../support/world.js'
import { blocksOf, paste, sectionOf, stepIn } from './following.js'

const page = readFileSync('docs/migration.md', 'utf8')
const yamlIn = (heading: string) => blocksOf(sectionOf(page, heading), 'yaml')
const varsOf = ({ entra, cluster }: World) => ({
  'vars.AZURE_CLIENT_ID': entra.clientId,
  'vars.AZURE_TENANT_ID': entra.tenantId,
  'vars.AZURE_SUBSCRIPTION_ID': SUBSCRIPTION_ID,
  'vars.CLUSTER_ID': cluster.id,
})

function rowsOf(heading: string) {
  const [table] = /(^\|.*\n)+/m.exec(sectionOf(page, heading))!
  const lines = table.trim().split('\n').slice(2)
  return lines.map((line) =>
    line
      .split('|')
      .map((cell) => cell.trim())
      .slice(1, -1),
  )
}

it('takes a cluster over in three steps', async () => {
  const { world, clone, cwd, type } = await createLaptop()
  adopt(world)
  await clone()
  const shown = []
  for (const line of blocksOf(sectionOf(page, '1. Export and plan'), 'sh')[0]!.trim().split('\n')) {
    const [, ...words] = line.replace('"$CLUSTER_ID"', world.cluster.id).split(' ')
    shown.push((await type([...words, '--arm-endpoint', world.sandbox.origins.arm])).shown)
  }
  expect(shown[1]).toContain('No changes')

  const step = stepIn(yamlIn('2. Switch tools')[0]!, varsOf(world))
  const run = (text: string) => succeed(world, step, { files: { 'gitops.yml': text } })
  const file = readFileSync(join(cwd, 'gitops.yml'), 'utf8')
  expect((await run(file)).writes).toEqual([])

  const [pinned] = yamlIn('3. Begin pinning')
  const moving = pinned!.replace(/ +repositoryRef:[^]+/, '')
  const pin = () => world.cluster.flux('shop')?.gitRepository?.repositoryRef?.commit
  await run(moving)
  expect(pin()).toBeNull()
  await run(pinned!.replace(/[0-9a-f]{40}/, world.firstCommit))
  const next = world.push({ 'README.md': 'next' })
  expect(pin()).toBe(world.firstCommit)
  await run(moving)
  expect(pin()).toBe(next)
})

it('replaces the whole set of kustomizations, as the page says', async () => {
  const world = createWorld()
  const app = { prune: true, timeoutInSeconds: 77, postBuild: { substitute: { A: 'a' } } }
  adopt(world, { kustomizations: { app, old: { prune: true } } })
  const step = { name: 'shop', kustomizations: { app: {} }, 'check-manifests': false, ...NO_WAIT }
  expect(await refuse(world, step)).toContain('allow-destroy')
  await succeed(world, { ...step, 'allow-destroy': 'old' })
  expect(world.cluster.flux('shop')?.kustomizations).toEqual({
    app: expect.objectContaining({ prune: false, timeoutInSeconds: 77, postBuild: null }),
  })
})

it("lists the action's real defaults", async () => {
  const world = createWorld()
  await succeed(world, { ...STEP, 'https-key': 'a-token', 'cluster-type': undefined, ...NO_WAIT })
  const bucket = { url: 'https://s3.example', bucketName: 'b' }
  await succeed(world, { name: 's3', bucket, ...NO_WAIT })
  const { scope, namespace, gitRepository: git, kustomizations } = world.cluster.flux('shop')!
  const s3 = world.cluster.flux('s3')!.bucket!
  const [name, kustomization] = Object.entries(kustomizations)[0]!
  const listed = rowsOf('Defaults that differ').map((row) => [row[0], row.at(-1)])
  expect(Object.fromEntries(listed)).toEqual({
    'Cluster type': `\`${world.cluster.type}\``,
    Scope: `\`${scope}\`, or \`namespace\` for a preview`,
    Namespace: namespace === 'shop' && "the configuration's name",
    'Git URL': git?.url === REPOSITORY_URL && 'the repository that runs the workflow',
    'Git ref': git?.repositoryRef?.commit === world.firstCommit && "a pin to the run's commit",
    'HTTPS user': `\`${git?.httpsUser}\`, if there is a key`,
    "Source's sync interval": `${git?.syncIntervalInSeconds} s if pinned, and otherwise ${s3.syncIntervalInSeconds} s`,
    'Bucket without TLS': `\`${s3.insecure}\``,
    "Kustomization's name": `\`${name}\``,
    "Kustomization's timeout": `${kustomization.timeoutInSeconds} s`,
    "Kustomization's retry interval": `${kustomization.retryIntervalInSeconds} s`,
  })
})

/** The inputs that a table gives for az's or Terraform's arguments, followed to the letter. */
function translate(heading: string, given: Fields, source = ''): Fields {
  const parts = Object.entries(given).flatMap(([argument, value]) => {
    const row = rowsOf(heading).find(([az, terraform]) =>
      `${az}${terraform}`.includes(`\`${argument}\``),
    )
    const cell = row![2]!.replace(/^_source_/, `\`${source}\``)
    const plain = cell.includes('_decoded_') ? atob(String(value)) : value
    return Array.from(cell.matchAll(/(?:^|with )(`[^`]+`(?: › `[^`]+`)*)/g), ([, chain]) => {
      const [path, fixed = plain] = chain!.replaceAll('`', '').split(': ')
      return path!.split(' › ').reduceRight((inner, key) => ({ [key]: inner }), fixed) as Fields
    })
  })
  return parts.reduce((all, part) => overlay(all, part), {})
}

function expectAllTried(heading: string, cases: readonly Fields[]) {
  const tried = cases.flatMap(Object.keys).map((argument) => `\`${argument}\``)
  const isTried = (row: string[]) => tried.some((it) => `${row[0]}${row[1]}`.includes(it))
  expect(rowsOf(heading).filter((row) => !isTried(row))).toEqual([])
}

const [CERTIFICATE, KEY] = [pem('CERTIFICATE', 'a'), pem('PRIVATE KEY', 'b')]
const [COMMIT, DIGEST] = ['c'.repeat(40), `sha256:${'d'.repeat(64)}`]
const HOSTS = btoa('example.com ssh-ed25519 AAAA\n')
const GIT = { '--url': 'https://example.com/a.git' }
const BUCKET = { '--kind': 'bucket', '--url': 'https://s3.example', '--bucket-name': 'b' }
const BLOB = { '--kind': 'azblob', '--url': 'https://a.example', '--container-name': 'c' }
const OCI = { '--kind': 'oci', '--url': 'oci://example.com/a' }
const SIGNER = [{ issuer: '^a$', subject: '^b$' }]

/** The kind's input, the old tool's arguments, and what that tool sends to Azure for them. */
// prettier-ignore
const CONFIGURATIONS: [string, Fields, object][] = [
  ['git-repository',
    { ...GIT, '--name': 'shop', '--namespace': 'ns', '--scope': 'namespace', '--suspend': '', '--kind': 'git', '--branch': 'dev', '--sync-interval': '1h2m', '--timeout': '2m', '--https-user': 'me', '--https-key': 'a-token', '--https-ca-cert': btoa(CERTIFICATE) },
    { namespace: 'ns', scope: 'namespace', suspend: true, configurationProtectedSettings: { httpsKey: btoa('a-token') }, gitRepository: { url: GIT['--url'], repositoryRef: { branch: 'dev' }, syncIntervalInSeconds: 3720, timeoutInSeconds: 120, httpsUser: 'me', httpsCACert: btoa(CERTIFICATE) } }],
  ['git-repository',
    { '--url': 'git@example.com:a/b', '--tag': '1.10', '--ssh-private-key': btoa(KEY), '--known-hosts': HOSTS },
    { configurationProtectedSettings: { sshPrivateKey: btoa(KEY) }, gitRepository: { repositoryRef: { tag: '1.10' }, sshKnownHosts: HOSTS } }],
  ['git-repository',
    { ...GIT, '--semver': '>=1.0', '--provider': 'azure', '--local-auth-ref': 'mine' },
    { gitRepository: { repositoryRef: { semver: '>=1.0' }, provider: 'azure', localAuthRef: 'mine' } }],
  ['git-repository',
    { ...GIT, '--commit': COMMIT, https_key_base64: btoa('a-token'), timeout_in_seconds: 90 },
    { configurationProtectedSettings: { httpsKey: btoa('a-token') }, gitRepository: { repositoryRef: { commit: COMMIT }, timeoutInSeconds: 90 } }],
  ['bucket',
    { ...BUCKET, '--bucket-access-key': 'id', '--bucket-secret-key': 'a-secret', '--bucket-insecure': '' },
    { configurationProtectedSettings: { bucketSecretKey: btoa('a-secret') }, bucket: { url: BUCKET['--url'], bucketName: 'b', accessKey: 'id', insecure: true } }],
  ['bucket',
    { ...BUCKET, secret_key_base64: btoa('a-secret'), 'tls_enabled = false': '', 'continuous_reconciliation_enabled = false': '' },
    { suspend: true, configurationProtectedSettings: { bucketSecretKey: btoa('a-secret') }, bucket: { insecure: true } }],
  ['azure-blob', { ...BLOB, '--account-key': 'a-key==' }, { azureBlob: { url: BLOB['--url'], containerName: 'c', accountKey: 'a-key==' } }],
  ['azure-blob', { ...BLOB, '--sas-token': '?sv=1&sig=a' }, { azureBlob: { sasToken: '?sv=1&sig=a' } }],
  ['azure-blob', { ...BLOB, '--mi-client-id': 'id' }, { azureBlob: { managedIdentity: { clientId: 'id' } } }],
  ['azure-blob',
    { ...BLOB, '--sp-client-id': 'id', '--sp-tenant-id': 't', '--sp-client-secret': 'a-secret' },
    { azureBlob: { servicePrincipal: { clientId: 'id', tenantId: 't', clientSecret: 'a-secret' } } }],
  ['azure-blob',
    { ...BLOB, '--sp-client-id': 'id', '--sp-client-cert': btoa(CERTIFICATE), '--sp-cert-password': 'a-secret', '--sp-cert-send-chain': true },
    { azureBlob: { servicePrincipal: { clientCertificate: btoa(CERTIFICATE), clientCertificatePassword: 'a-secret', clientCertificateSendChain: true } } }],
  ['oci-repository',
    { ...OCI, '--digest': DIGEST, '--oci-media-type': 'a/b', '--oci-operation': 'copy', '--oci-insecure': '', '--use-workload-identity': '', '--service-account-name': 'sa' },
    { ociRepository: { repositoryRef: { digest: DIGEST }, layerSelector: { mediaType: 'a/b', operation: 'copy' }, insecure: true, useWorkloadIdentity: true, serviceAccountName: 'sa' } }],
  ['oci-repository',
    { ...OCI, '--tag': 'v1', '--tls-ca-certificate': CERTIFICATE, '--tls-client-certificate': CERTIFICATE + CERTIFICATE, '--tls-private-key': KEY, '--verification-provider': 'cosign', '--verification-config': { 'a.pub': KEY }, '--match-oidc-identity': SIGNER },
    { ociRepository: { repositoryRef: { tag: 'v1' }, tlsConfig: { caCertificate: btoa(CERTIFICATE), clientCertificate: btoa(CERTIFICATE + CERTIFICATE), privateKey: btoa(KEY) }, verify: { provider: 'cosign', verificationConfig: { 'a.pub': btoa(KEY) }, matchOidcIdentity: SIGNER } } }],
]

// prettier-ignore
const EXTENSIONS: [Fields, object][] = [
  [{ '--name': 'a', '--extension-type': 'x.y', '--version': '1.10', '--release-train': 'preview', '--auto-upgrade-minor-version': false, '--release-namespace': 'ns', '--config': 'a.b=1', '--config-protected': 'c=a-secret' },
    { extensionType: 'x.y', version: '1.10', releaseTrain: 'preview', autoUpgradeMinorVersion: false, scope: { cluster: { releaseNamespace: 'ns' } }, configurationSettings: { 'a.b': '1' }, configurationProtectedSettings: { c: 'a-secret' } }],
  [{ name: 'a', extension_type: 'x.y', target_namespace: 'ns', '--config-file': '{"a.b": "1"}', '--plan-name': 'n', '--plan-publisher': 'p', '--plan-product': 'o', 'plan.promotion_code': 'c', 'plan.version': '2', 'identity.type': 'SystemAssigned' },
    { scope: { namespace: { targetNamespace: 'ns' } }, configurationSettings: { 'a.b': '1' }, plan: { name: 'n', publisher: 'p', product: 'o', promotionCode: 'c', version: '2' }, identity: { type: 'SystemAssigned' } }],
]

describe('the tables, followed to the letter', () => {
  const AT_ONCE = { ...NO_WAIT, 'check-manifests': false }

  it.each(CONFIGURATIONS)('translate a configuration %#, with %s', async (source, given, sent) => {
    const world = createWorld()
    const inputs = translate('A Flux configuration', given, source)
    await succeed(world, { name: 'shop', ...inputs, ...AT_ONCE })
    expect(world.cluster.flux('shop')).toMatchObject(sent)
  })

  it.each(EXTENSIONS)('translate an extension %#', async (given, sent) => {
    const world = createWorld({ cluster: { type: 'connectedClusters' } })
    await succeed(world, translate('An extension', given))
    expect(world.cluster.extension('a')).toMatchObject(sent)
  })

  it('have no row that is not tried', () => {
    expectAllTried(
      'A Flux configuration',
      CONFIGURATIONS.map(([, given]) => given),
    )
    expectAllTried(
      'An extension',
      EXTENSIONS.map(([given]) => given),
    )
  })

  it("translate a kustomization, which az's own words also give", async () => {
    const words =
      'path=./a prune=true force=true disable-health-check=true depends_on=infra sync_interval=2m retry_interval=1m timeout=3m'
    const postBuild = { substitute: { A: 'a' }, substituteFrom: [{ kind: 'Secret', name: 's' }] }
    const given = {
      ...Object.fromEntries(
        words.split(' ').map((it) => (/^disable/.test(it) ? [it] : it.split('='))),
      ),
      'post_build.substitute': postBuild.substitute,
      'post_build.substitute_from': postBuild.substituteFrom,
    }
    expectAllTried('A kustomization', [given])
    const sent = {
      ...{ path: './a', prune: true, force: true, wait: false, dependsOn: ['infra'] },
      ...{ syncIntervalInSeconds: 120, retryIntervalInSeconds: 60, timeoutInSeconds: 180 },
    }
    const world = createWorld()
    const yaml = JSON.stringify({ infra: {}, app: translate('A kustomization', given) })
    const lines = `name=infra\nname=app ${words}`
    for (const [name, kustomizations] of Object.entries({ yaml, lines })) {
      await succeed(world, { name, kustomizations, ...AT_ONCE })
    }
    expect(world.cluster.flux('yaml')?.kustomizations.app).toMatchObject({ ...sent, postBuild })
    expect(world.cluster.flux('lines')?.kustomizations.app).toMatchObject(sent)
  })

  it('translate the cluster and the command', async () => {
    const heading = 'The cluster and the command'
    const world = createWorld({ cluster: { type: 'connectedClusters' } })
    const create = {
      ...{ '--subscription': SUBSCRIPTION_ID, '--resource-group': 'shop', create: '' },
      ...{ '--cluster-name': 'shop-prod', '--cluster-type': 'connectedClusters', '--no-wait': '' },
      '--cluster-rp': 'Microsoft.Kubernetes',
    }
    const remove = { cluster_id: world.cluster.id, delete: '', '--force': '' }
    expectAllTried(heading, [create, remove])
    const none = {
      'resource-group': undefined,
      'cluster-name': undefined,
      'cluster-type': undefined,
    }
    const step = { ...STEP, ...none, 'subscription-id': undefined }
    expect((await succeed(world, { ...step, ...translate(heading, create) })).status).toBe(
      'applied',
    )
    const { writes } = await succeed(world, { ...step, ...translate(heading, remove) })
    expect(JSON.stringify(writes)).toContain('forceDelete')
    expect(world.cluster.fluxNames()).toEqual([])
  })

  it("give the example's step for the example's command", async () => {
    const section = sectionOf(page, 'Translate by hand')
    const { flag, flags } = paste(blocksOf(section, 'sh')).calls[0]!
    const { with: step } = parse(blocksOf(section, 'yaml')[0]!)[0]
    const short = { '-g': 'resource-group', '-c': 'cluster-name', '-n': 'name', '-u': 'url' }
    const long = { '--namespace': 'namespace', '--scope': 'scope', '--branch': 'branch' }
    for (const [name, input] of Object.entries({ ...short, ...long })) {
      expect(step[input]).toBe(flag(name))
    }
    const lines = flags.flatMap(([name, value]) => (name === '--kustomization' ? `${value}\n` : []))
    expect(step.kustomizations).toBe(lines.join(''))

    const world = createWorld()
    await succeed(world, { ...stepIn(blocksOf(section, 'yaml')[0]!, varsOf(world)), ...AT_ONCE })
    expect(world.cluster.flux('platform')?.kustomizations.apps?.dependsOn).toEqual(['infra'])
  })
})
