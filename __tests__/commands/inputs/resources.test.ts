import { describe, expect, it } from 'vitest'
import { contentsOf, extensionOf, fluxOf, type Given, pem, refusal } from './read.js'

const DIGEST = `sha256:${'ab'.repeat(32)}`
const SSH = 'git@github.com:contoso/shop.git'

describe('a Flux configuration from flat inputs', () => {
  it('maps every input to its field', () => {
    const given = {
      namespace: 'apps',
      scope: 'Cluster',
      url: 'https://github.com/a/b',
      branch: 'refs/heads/gitops/prod',
      commit: 'ABCDEF1',
      'sync-interval': '1m',
      suspend: 'False',
      path: '.kubernetes/crud',
      prune: 'TRUE',
      substitute: 'A: 1\nB: null',
      'https-user': 'git',
      'https-key': 'token\n',
      'protected-settings': 'old: null',
      'git-repository': 'provider: generic\ntimeoutInSeconds: 2m',
      revision: 'main@sha1:ABCDEF1234',
      'wait-for-reconciliation': 'false',
      'reconciliation-wait-duration': 'PT15M',
    }
    expect(fluxOf(given)).toEqual({
      name: 'shop',
      namespace: 'apps',
      scope: 'cluster',
      suspend: false,
      sourceKind: 'GitRepository',
      source: {
        url: 'https://github.com/a/b',
        repositoryRef: { branch: 'gitops/prod', commit: 'abcdef1' },
        syncIntervalInSeconds: 60,
        timeoutInSeconds: 120,
        httpsUser: 'git',
        provider: 'Generic',
      },
      path: '.kubernetes/crud',
      prune: true,
      substitute: { A: '1', B: null },
      configurationProtectedSettings: { httpsKey: 'secret:token', old: null },
      dependsOn: [],
      revision: 'abcdef1234',
      waitForReconciliation: false,
      reconciliationWaitMs: 900_000,
    })
  })

  it.each<[Given, string | undefined]>([
    [{ tag: 'v2', 'sync-interval': '60s' }, undefined],
    [{ url: 'https://s3.test/a' }, undefined],
    [{ branch: 'main' }, 'GitRepository'],
    [{ url: 'oci://ghcr.io/a/b', tag: 'v2' }, 'OCIRepository'],
    [{ 'source-kind': 'azblob', url: 'https://a.blob.core.windows.net' }, 'AzureBlob'],
    [{ bucket: 'bucketName: a', url: 'https://s3.test' }, 'Bucket'],
  ])('with %j has the kind %s', (given, kind) => expect(fluxOf(given).sourceKind).toBe(kind))

  it('demands nothing that the live resource may hold', () => {
    expect(fluxOf({ 'https-key': 'token' }).configurationProtectedSettings).toEqual({
      httpsKey: 'secret:token',
    })
    expect(extensionOf({})).toEqual({ name: 'dapr' })
  })

  it('reads az’s kustomization lines as it reads YAML', () => {
    const yaml = `
infra: { path: ./infra, prune: true, wait: false, timeoutInSeconds: 300 }
apps: { path: ./my apps, dependsOn: [infra], syncIntervalInSeconds: 600, retryIntervalInSeconds: 60 }
last: { dependsOn: [infra, apps], force: true }`
    const expected = fluxOf({ kustomizations: yaml }).kustomizations
    expect(expected.last).toEqual({ dependsOn: ['infra', 'apps'], force: true })
    for (const kustomizations of [
      'name=infra path=./infra prune=true disable-health-check=true timeout=5m\n\nname=apps path="./my apps" dependsOn=["infra"] sync_interval=10m retry_interval=1m\nname=last depends_on=infra,apps force=True',
      '--kustomization name=infra path=./infra \\\n prune=true disable_health_check=True timeout=300s \\\n--kustomization name=apps path=\'./my apps\' dependsOn=\\["infra"\\] interval=10m retryInterval=60s -k name=last dependencies=["infra", "apps"] force=true',
      '-k name=infra path=./infra `\r\n prune=true wait=false ^\r\n timeout=5m # first\r\nname=apps "path=./my apps" depends=infra interval=10m retry_interval=1m\r\nname=last depends=infra,apps force=true',
    ]) {
      expect(fluxOf({ kustomizations }).kustomizations).toEqual(expected)
    }
  })

  it('takes what `az show` prints for a source and a kustomization', () => {
    const flux = fluxOf({
      'git-repository':
        '{"url":"https://a.test/b","httpsCaCert":null,"httpsUser":"","repositoryRef":{"branch":"main","tag":null}}',
      kustomizations: '{"a":{"name":"a","path":"","dependsOn":null,"postBuild":null}}',
    })
    expect(flux.source).toEqual({
      url: 'https://a.test/b',
      httpsCACert: null,
      repositoryRef: { branch: 'main' },
    })
    expect(flux.kustomizations).toEqual({ a: {} })
  })

  it.each([
    SSH,
    'ssh://git@ssh.dev.azure.com/v3/a/b/c',
    'https://contoso@dev.azure.com/contoso/a/_git/b',
    'http://git.test:8080/a@b',
  ])('accepts the URL %s', (url) => {
    expect(fluxOf({ url }).source.url).toBe(url)
  })
})

describe('settings', () => {
  it('field report 13: values reach Azure as they were typed', () => {
    const typed = {
      a: '1.10',
      b: '007',
      c: 'True',
      d: '1e3',
      e: '1234567',
      f: 'true',
      g: '700ms',
      h: '0x1F',
      i: '2024-01-01',
      j: 'no',
      k: '',
    }
    for (const sign of [': ', '=']) {
      const lines = Object.entries(typed)
        .map((pair) => pair.join(sign))
        .join('\n')
      expect(extensionOf({ 'extension-settings': lines }).configurationSettings).toEqual(typed)
    }
    expect(
      extensionOf({ 'extension-settings': '{"a": 1.10, "b": true}' }).configurationSettings,
    ).toEqual({ a: '1.10', b: 'true' })
    expect(
      fluxOf({ 'git-repository': 'repositoryRef: { commit: 0012345e12 }' }).source.repositoryRef
        .commit,
    ).toBe('0012345e12')
  })

  it.each([
    ['a.b="--algos=rsa-sha2-512,rsa-sha2-256"', { 'a.b': '--algos=rsa-sha2-512,rsa-sha2-256' }],
    ['a=1 b="x y" \\\n c=https://a.test/#b', { a: '1', b: 'x y', c: 'https://a.test/#b' }],
    ['a=hello big world\nb = 2', { a: 'hello big world', b: '2' }],
    ['a=-Dx=1 -Dy=2', { a: '-Dx=1 -Dy=2' }],
    ['--configuration-settings "a.b=x y" \\\n--config \'c=\' d=1', { 'a.b': 'x y', c: '', d: '1' }],
    ['"a=1" "b=2"', { a: '1', b: '2' }],
    ['"a.b" = true\nc     = "x y"', { 'a.b': 'true', c: 'x y' }],
    ['a=1 `\r\nb=2 ^\r\nc=fixes #12', { a: '1', b: '2', c: 'fixes #12' }],
    ['"a=b": c', { 'a=b': 'c' }],
    ['a: "base64(x)"\nb: \'“x”\'', { a: 'base64(x)', b: '“x”' }],
    ['a=key: value', { a: 'key: value' }],
    ['a: b=c\nd: ~\ne: "null"', { a: 'b=c', d: null, e: 'null' }],
  ])('reads %j', (typed, expected) => {
    expect(extensionOf({ 'extension-settings': typed }).configurationSettings).toEqual(expected)
  })
})

describe('an extension', () => {
  it('field report 12: a version goes with a release train, and turns auto-upgrade off', () => {
    expect(
      extensionOf({ 'extension-version': '1.10', 'extension-release-train': 'preview' }),
    ).toEqual({
      name: 'dapr',
      version: '1.10',
      releaseTrain: 'preview',
      autoUpgradeMinorVersion: false,
    })
    expect(
      refusal({
        'extension-name': 'a',
        'extension-version': '1.1',
        'extension-auto-upgrade': 'true',
      }),
    ).toMatch(/^extension-version: .*auto-upgrade/)
  })

  it.each<[Given, object]>([
    [
      { 'extension-scope': 'Cluster', 'extension-namespace': 'a' },
      { scope: { cluster: { releaseNamespace: 'a' } } },
    ],
    [
      { 'extension-scope': 'namespace', 'extension-namespace': 'a' },
      { scope: { namespace: { targetNamespace: 'a' } } },
    ],
    [{ 'extension-scope': 'cluster' }, { scope: { cluster: {} } }],
    [{ 'extension-namespace': 'a' }, { namespace: 'a' }],
    [{ 'extension-identity': 'none' }, { identity: { type: 'None' } }],
    [{ 'extension-identity': 'type: systemassigned' }, { identity: { type: 'SystemAssigned' } }],
    [
      { 'extension-plan': 'name=main publisher=bitnami product=cnab' },
      { plan: { name: 'main', publisher: 'bitnami', product: 'cnab' } },
    ],
  ])('reads %j', (given, expected) =>
    expect(extensionOf(given)).toEqual({ name: 'dapr', ...expected }),
  )
})

describe('what the text alone shows to be wrong', () => {
  it.each<[Given, RegExp]>([
    [{ name: 'Shop' }, /^name: A name must be lower-case/],
    [{ name: 'a'.repeat(64) }, /^name: .*at most 63/],
    [
      { name: 'a'.repeat(40), kustomizations: `name=${'b'.repeat(23)}` },
      /^kustomizations:1:1: .*it has 64 characters/,
    ],
    [{ namespace: 'a'.repeat(254) }, /^namespace: .*at most 253/],
    [{ 'extension-name': '../a' }, /^extension-name: An extension's name/],
    [
      { kustomizations: 'a: { dependsOn: [b] }\nb: { dependsOn: [c] }\nc: { dependsOn: b }' },
      /^kustomizations:2:6: .*cycle: b -> c -> b/,
    ],
    [{ kustomizations: 'name=a depends=a' }, /cycle: a -> a/],
    [
      { kustomizations: 'name=infra\nname=a depends=infar' },
      /^kustomizations:2:8: .*Unknown dependency: "infar".*Did you mean "infra"/,
    ],
    [
      { kustomizations: 'name=a prun=true' },
      /^kustomizations:1:8: Unknown field "prun". Did you mean "prune"/,
    ],
    [{ kustomizations: 'name=a\nname=a' }, /^kustomizations:2:1: Duplicate/],
    [{ kustomizations: 'name=a\npath=./a' }, /^kustomizations:2:1: .*needs name=/],
    [{ kustomizations: 'name=a interval=500ms' }, /^kustomizations:1:8: interval: Milliseconds/],
    [{ kustomizations: '{}' }, /at least one kustomization/],
    [{ kustomizations: '- name: a' }, /Must be a mapping .* not a list/],
    [{ kustomizations: 'a: null' }, /Cannot be null/],
    [{ kustomizations: 'a: { name: b }' }, /same as its key/],
    [
      { kustomizations: 'a: { postBuild: { substituteFrom: [{ kind: Secret }] } }' },
      /Needs the field "name"/,
    ],
    [{ kustomizations: 'name=a', path: './a' }, /^path: Cannot go with kustomizations/],
    [{ kustomizations: 'name=a', prune: 'false' }, /^prune: Cannot go with kustomizations/],
    [{ kustomizations: 'name=a path= prune=true' }, /^kustomizations:1:8: path is empty/],
    [{ kustomizations: 'name=a path=./a, prune=true' }, /only a space between fields/],
    [{ kustomizations: 'az k8s-configuration flux create -k name=a' }, /not a whole command/],
    [{ substitute: 'A=1 # why' }, /could start a comment/],
    [{ path: './a\n./b' }, /^path: Must be one folder/],
    [{ path: 'deploy/kustomization.yaml' }, /^path: Must be the folder/],
    [{ path: '“./deploy”' }, /^path: These are typographic quotes/],
    [{ 'https-key': '$GIT_TOKEN' }, /^https-key: No shell reads an input/],
    [{ 'https-key': '$(pat)' }, /^https-key: No shell reads an input/],
    [{ 'protected-settings': 'httpsKey: base64(pat)' }, /expression of Bicep/],
    [{ 'git-repository': `{"httpsUser": "[parameters('user')]"}` }, /expression of Bicep/],
    [{ branch: '12/merge' }, /^branch: This is a pull request's github.ref_name/],
    [{ path: '.\\deploy' }, /^path: Must use \//],
    [{ substitute: 'image-tag=1' }, /^substitute:1:1: image-tag: Flux's variable names/],
    [{ substitute: 'A=1\nA=2' }, /^substitute:2:1: Duplicate key: "A" is also on line 1/],
    [{ substitute: 'A=1\nB: 2' }, /^substitute:2:1: Must be key=value/],
    [{ substitute: 'A=app=web tier=db' }, /one value or several/],
    [{ url: 'https://me:pw@github.com/a/b' }, /^url: The URL holds credentials/],
    [{ url: 'https://me:p/w@github.com/a/b' }, /^url: The URL holds credentials/],
    [{ url: 'https://ghp_token@github.com/a/b' }, /^url: The URL holds credentials/],
    [
      { 'azure-blob': 'url: https://a.blob.core.windows.net/?sv=1&sig=abc' },
      /The URL holds credentials/,
    ],
    [{ url: 'github.com/a/b' }, /^url: Must be a Git URL/],
    [{ url: 'oci://ghcr.io/a/b:v1' }, /^url: .*tag or digest given apart/],
    [{ 'https-key': 'ghs_abcdef' }, /^https-key: This is a job's token/],
    [{ 'protected-settings': 'password=ghs_abcdef' }, /job's token/],
    [{ 'ssh-private-key': 'ssh-ed25519 AAAA' }, /^ssh-private-key: Must be PEM/],
    [{ 'ssh-private-key': btoa(pem()) }, /PEM in base64/],
    [{ 'ssh-private-key': pem().replaceAll('\n', ' ') }, /with their line breaks/],
    [{ 'ssh-private-key': pem('PUBLIC KEY') }, /Must be a private key/],
    [{ 'git-repository': 'httpsCACert: ca.crt' }, /Must be PEM/],
    [{ 'git-repository': 'sshKnownHosts: Z2l0aHViLmNvbQ==' }, /not base64/],
    [{ url: 'https://a.test/b', 'ssh-private-key': pem() }, /^ssh-private-key: Is for SSH/],
    [{ url: SSH, 'https-user': 'git' }, /^https-user: Is for HTTPS/],
    [{ 'https-key': 'a', 'ssh-private-key': pem() }, /one way to sign in/],
    [{ 'https-key': 'a', 'git-repository': 'localAuthRef: a' }, /one way to sign in/],
    [
      { 'azure-blob': 'accountKey: a\nsasToken: b' },
      /^azure-blob:2:1: sasToken: Cannot go with accountKey/,
    ],
    [{ bucket: 'accessKey: a\nlocalAuthRef: b' }, /one way to sign in/],
    [{ branch: 'a', tag: 'b' }, /^tag: branch and tag cannot go together/],
    [{ semver: '1.x', commit: 'abcdef1' }, /cannot go together/],
    [
      { 'oci-repository': `repositoryRef: { semver: 1.x, digest: "${DIGEST}" }` },
      /cannot go together/,
    ],
    [{ commit: 'main' }, /^commit: Must be a commit/],
    [{ branch: 'refs/pull/1/merge' }, /^branch: Must be a plain name/],
    [{ bucket: 'bucketName: a', 'oci-repository': 'insecure: true' }, /has one source/],
    [{ bucket: 'bucketName: a', 'source-kind': 'git' }, /^source-kind: Is GitRepository, but/],
    [
      { bucket: 'bucketName: a', branch: 'main' },
      /^branch: Has no meaning for a source of the kind Bucket/,
    ],
    [{ url: SSH, 'git-repository': `URL: ${SSH}` }, /^url: Is also given in git-repository/],
    [
      { 'https-key': 'a', 'protected-settings': 'httpsKey: b' },
      /^https-key: Is also given in protected-settings/,
    ],
    [
      { 'extension-name': 'a', 'extension-scope': 'clustr' },
      /^extension-scope: .*Did you mean "cluster"/,
    ],
    [
      { 'extension-name': 'a', 'extension-plan': 'name=a publisher=b' },
      /Needs the field "product"/,
    ],
    [{ 'extension-name': 'a', 'extension-settings': 'global: { ha: true }' }, /Settings are flat/],
    [
      { config: 'extensions: { a: { scope: { cluster: { releaseNamespce: a } } } }' },
      /Did you mean "releaseNamespace"/,
    ],
    [{ config: 'extensions: { a: { scope: { cluster: {}, namespace: {} } } }' }, /not both/],
    [{ config: 'extensions: { a: {}, A: {} }' }, /"A" is declared twice/],
    [{ config: 'fluxConfigurations: { shop: {} }' }, /^name: "shop" is declared twice/],
    [
      { config: 'fluxConfigurations: { a: { dependsOn: [b] }, b: { dependsOn: [a] } }' },
      /cycle: a -> b -> a/,
    ],
    [
      { config: 'fluxConfigurations: { a: { dependsOn: [shopp] } }' },
      /Unknown dependency.*Did you mean "shop"/,
    ],
    [
      {
        config: 'fluxConfigurations: { shop-a: { kustomizations: { b: {} } } }',
        kustomizations: 'name=a-b',
      },
      /Collides .* "shop-a-b"/,
    ],
    [
      { config: 'connectedClusters: { a: { location: "${cluster.location}" } }' },
      /not known yet here/,
    ],
  ])('%j', (given, message) => {
    const text = refusal({ name: 'shop', ...given })
    expect(text).toMatch(message)
    expect(text).not.toContain('\n')
  })

  it('lets joined names be equal in different namespaces', () => {
    const config = 'fluxConfigurations: { shop-a: { namespace: one, kustomizations: { b: {} } } }'
    expect(
      contentsOf({ config, name: 'shop', namespace: 'two', kustomizations: 'name=a-b' })
        .fluxConfigurations,
    ).toHaveLength(2)
  })
})
