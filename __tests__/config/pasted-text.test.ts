import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readSettingLines } from '../../src/config/documents/setting-lines.js'
import { Problems } from '../../src/config/problems.js'
import type { Tree } from '../../src/config/tree.js'
import { type Given, LATE, read, refusal, revealed } from '../commands/inputs/read.js'

/** The resources that the inputs describe, and the warnings as lines. */
function outcome(given: Given, file?: string) {
  const { intent, warnings } = read(given, { file })
  return {
    ...revealed(intent.contents.fill(LATE)),
    warnings: warnings.map(({ object, message }) => `${object}: ${message}`),
  }
}

const asSettings = (text: string) => ({ 'extension-name': 'a', 'extension-settings': text })
const asProtected = (text: string) => ({
  'extension-name': 'a',
  'extension-protected-settings': text,
})

function settingsOf(text: string) {
  const { extensions, warnings } = outcome({ ...asSettings(text), variables: 'V=filled' })
  return { settings: extensions[0].configurationSettings, warnings }
}

describe('settings from az, Terraform or Bicep', () => {
  const READ: [string, object][] = [
    ['"a.enabled" = true,\n"b" = "false",', { 'a.enabled': 'true', b: 'false' }],
    ['a = "x",\nb = 2,', { a: 'x', b: '2' }],
    ['a.enabled = true,', { 'a.enabled': 'true' }],
    [String.raw`"cm.policy\\.default" = "a"`, { 'cm.policy\\.default': 'a' }],
    ['// why\n"a" = "#1" # why\nb = -2 // why', { a: '#1', b: '-2' }],
    ['"a" = "${vars.V} $${cluster.name}"', { a: 'filled ${cluster.name}' }],
    ['--config a=1 --config b=2', { a: '1', b: '2' }],
    [`--config "a=x y" --config 'b=$z' --config=c=3 # why`, { a: 'x y', b: '$z', c: '3' }],
    [String.raw`--config "a\.b=1" b=c=d e=$` + '{vars.V}', { 'a\\.b': '1', b: 'c=d', e: 'filled' }],
    ['a={"b": [1, 2]}\nc=x\\,y\nd=it\'s', { a: '{"b": [1, 2]}', c: 'x\\,y', d: "it's" }],
    ['a = data.example.com\nb = 1.10', { a: 'data.example.com', b: '1.10' }],
    ['a="fix b=other"', { a: 'fix b=other' }],
    ['mode=null\ndir="C:\\temp"', { mode: 'null', dir: 'C:\\temp' }],
    ["a='$TOKEN'\nb='true,'", { a: '$TOKEN', b: 'true,' }],
  ]

  it.each([
    ...READ,
    ['configuration_settings = {\n  a = "x"\n  "b.c" = 1\n}\n', { a: 'x', 'b.c': '1' }],
    ["'a.b': 'true'\n'c\\.d': '^x\\.y$'", { 'a.b': 'true', 'c\\.d': '^x\\.y$' }],
    [String.raw`{"a\\.b": "\u00e9\/\ud83d\ude00"}`, { 'a\\.b': 'é/😀' }],
  ])('reads %j', (text, settings) => {
    expect(settingsOf(text)).toEqual({ settings, warnings: [] })
  })

  it.each(['"z.z"=1', '--config z.z=1 \\', 'z.z=1 `', 'z.z = 1,'])(
    'reads every line the same beside %j',
    (line) => {
      for (const [text, settings] of READ) {
        for (const both of [`${line}\n${text}`, `${text}\n${line}`]) {
          expect(settingsOf(both).settings, both).toEqual({ ...settings, 'z.z': '1' })
        }
      }
    },
  )

  it.each([
    ['"a" = var.b', /Only Terraform/],
    ['a = azurerm_user_assigned_identity.main.client_id', /Only Terraform/],
    ['a = tostring(true)', /Only Terraform/],
    ['"a" = "x-${var.b}"', /Unknown placeholder/],
    ['a = "x-${upper(b)}"', /Only Terraform/],
    ['a = <<-EOT\n  b=1\nEOT', /Only Terraform/],
    ['"a" = 1.10', /Only Terraform/],
    ['"a\\.b" = 1', /Only Terraform/],
    ['a = b,', /Only Terraform/],
    ['a = null', /as YAML, where null removes/],
    ['a = "C:\\temp"', /Only Terraform/],
    ['"a" = some text', /Only Terraform/],
    ['{ a = "x", b = true }', /every line as key: value/],
    ['a: 1\nb=c: d', /every line as key: value/],
    ['--config a=$CLIENT_ID', /No shell reads/],
    ['--config "a=$(az account show)"', /No shell reads/],
    ['--config a=1 --version 2', /other flags have inputs/],
    ['--config a=1 && echo', /Only az's --config flags/],
    ['--config-file settings.json', /as its content/],
    ['--config a=1 --config-protected b=2', /protected settings/],
    ['--config "a=one\nb=two"', /A shell would change/],
    ['a="one\nb=two"', /:1:1: .*several lines/],
    ['--config a=%TENANT% ^\n b=1', /A shell would change/],
    ['--config a={"b":1}', /A shell would change/],
    [String.raw`--config a\.b=1`, /A shell would change/],
    ['--config a=two words', /key='value' for a value with spaces/],
    ['--config a=@b.txt', /from a file/],
    ['a=1 --config b=2', /on its own line/],
    ['a=x y --config b=2', /with its --config/],
    [`{"a": "[reference('b').clientId]"}`, /ARM template/],
    [String.raw`'cm.policy\\.default': 'x'`, /two backslashes/],
    [String.raw`a\\.b=1`, /two backslashes/],
    [String.raw`'a': 'x\ny'`, /Bicep would read/],
    ["'a': 'x-${name}'", /Bicep would read/],
    ["'a.b': identity.properties.clientId", /In Bicep this value/],
    ['"a": true,\n"b": 1', /The comma/],
    ['a=true,', /last character/],
    ['a=$CLIENT_ID', /No shell reads/],
    ['a: $CLIENT_ID', /No shell reads/],
    [String.raw`a="x\ny"`, /escapes nothing/],
    ['TITLE=fix TAG=other', /one value or several.*NAME='two words'/],
    ['TITLE="fix" TAG="other"', /one value or several/],
  ])('refuses %j', (text, cause) => expect(refusal(asSettings(text))).toMatch(cause))

  it('still opens a config file with such an entry, as every release has', () => {
    const file = `extensions:\n  a:\n    configurationSettings:\n      'a.b': true,\n`
    expect(outcome({}, file)).toMatchObject({
      extensions: [{ configurationSettings: { 'a.b': 'true,' } }],
      warnings: [expect.stringMatching(/^gitops.yml:4:7: .*The comma/)],
    })
  })

  it('takes only those words of az that Bash would hand over the same', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aab.,=:/#-é "\'\\$;{&~'), maxLength: 3 })
    const shape = fc.constantFrom('k=_', 'k="_"', "k='_'", '"k=_"', "'k=_'")
    const taken = fc
      .sample(fc.tuple(shape, text), { seed: 1, numRuns: 300 })
      .map(([form, value]) => form.replace('_', () => value))
      .flatMap((word) => {
        const problems = new Problems()
        const { value } = readSettingLines(`--config ${word}`, { source: '' }, problems)
        const read = (value as Map<string, Tree>).get('k')?.value
        return problems.count > 0 || / \\$/.test(word) ? [] : [{ word, pair: `k=${read}` }]
      })
    const script = taken.map(({ word }) => `printf '%s\\0' ${word}`).join('\n')
    expect(taken.length).toBeGreaterThan(150)
    expect(execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0')).toEqual([
      ...taken.map(({ pair }) => pair),
      '',
    ])
  })
})

describe('protected settings', () => {
  it.each([
    ['--config-protected a=1 --config-protected b=2', { a: 'secret:1', b: 'secret:2' }],
    ['--config-protected "a=1" "b=x y"', { a: 'secret:1', b: 'secret:x y' }],
    ['"a" = "x",\n"b" = "{z}"', { a: 'secret:x', b: 'secret:{z}' }],
    ['a=p$w\\\\d', { a: 'secret:p$w\\\\d' }],
    ["a='p\\nw'", { a: 'secret:p\\nw' }],
    ['a=x\nlicense=', { a: 'secret:x' }],
  ])('keeps every character of the secrets in %j', (text, expected) => {
    expect(outcome(asProtected(text)).extensions[0].configurationProtectedSettings).toEqual(
      expected,
    )
  })

  it.each([
    'key=QUFBQUFB\nZq7xSECRET==',
    'key=QUFBQUFB\nZq7xSECRETZq7xSECRE=',
    'key=first\nZq7xSECRET;Password=b',
    'key="first\nZq7xSECRET=b"',
  ])('takes no key from the second line of %j', (text) => {
    const message = refusal(asProtected(text))
    expect(message).toMatch(/^extension-protected-settings:[12]:1: .*toJSON/)
    expect(message).not.toContain('Zq7x')
  })

  it('refuses a secret wherever Azure shows it, and nowhere else', () => {
    const file = `extensions:
  a:
    configurationSettings:
      clientSecret: x-\${secrets.S}
      escaped: $\${secrets.S}
    configurationProtectedSettings:
      key: \${secrets.S}
fluxConfigurations:
  b:
    azureBlob:
      accountKey: \${secrets.S}
connectedClusters:
  c:
    tags:
      key: \${secrets.S}`
    const given = { name: 'shop', substitute: 'A=${secrets.S}', 'https-key': '${secrets.S}' }
    expect(() => outcome({ ...given, secrets: 'S=hunter22' }, file)).toThrow(
      /3 problems:\n- substitute:1:1: A: .* anyone.*\n- gitops.yml:4:7: .*\n- gitops.yml:15:7: /,
    )
  })
})

describe('other inputs', () => {
  it.each<[Given, RegExp]>([
    [{ digest: 'sha256:ab' }, /^digest: Unknown input.*repositoryRef.digest/],
    [{ ref: 'v1' }, /^ref: Unknown input.*branch, tag or commit/],
    [
      { build_number: '4' },
      /^build_number: Unknown input. If INPUT_BUILD_NUMBER is the workflow's own/,
    ],
    [{ command: 'sweep', 'preview-ttl': '7' }, /^preview-ttl: A number without a unit/],
    [{ 'bake-time': '15' }, /^bake-time: A number without a unit/],
    [{ 'sync-interval': '5' }, /^sync-interval: A number without a unit/],
    [{ 'poll-interval': '5' }, /^poll-interval: A number without a unit/],
    [{ config: 'fluxConfigurations: { a: { reconciliationWaitDuration: 5 } }' }, /without a unit/],
    [{ kustomizations: 'name=a timeout=5' }, /timeout: A number without a unit/],
    [{ kustomizations: 'name=a validation=none' }, /no longer have validation/],
  ])('refuses %j', (given, cause) => {
    expect(refusal({ name: 'shop', ...given })).toMatch(cause)
  })

  it.each<Given>([
    { 'bake-time': '0', deadline: '90s', kustomizations: 'name=a timeoutInSeconds=5' },
    { substitute: 'A=${B:=${cluster.name}}\nC=$${vars.${x}}' },
    { 'extension-name': 'a', 'extension-plan': 'name=a publisher=b product=c' },
  ])('has nothing to say of %j', (given) => {
    expect(outcome({ name: 'shop', ...given }).warnings).toEqual([])
  })

  it.each(['${vars.${cluster.name}}', '${vars.A', "${secrets['A']}"])('refuses %s', (value) => {
    expect(refusal({ name: 'shop', substitute: `R=${value}` })).toMatch(/A placeholder is one name/)
  })

  it('reads a kustomization’s words where any shell would read them alike', () => {
    const { fluxConfigurations } = outcome({
      name: 'shop',
      kustomizations: 'name=a path="./my apps"',
    })
    expect(fluxConfigurations[0].kustomizations).toEqual({ a: { path: './my apps' } })
    expect(refusal({ name: 'shop', kustomizations: 'name=a path=./$ENV' })).toMatch(
      /No shell reads/,
    )
  })
})

describe('the output of az … show', () => {
  const flux = {
    id: '/subscriptions/1/fluxConfigurations/shop',
    name: 'shop',
    type: 'Microsoft.KubernetesConfiguration/fluxConfigurations',
    resourceGroup: 'shop',
    systemData: { createdBy: null },
    provisioningState: 'Succeeded',
    complianceState: 'Compliant',
    statuses: [{ kind: 'GitRepository' }, null],
    waitForReconciliation: false,
    reconciliationWaitDuration: null,
    configurationProtectedSettings: { sshPrivateKey: '' },
    bucket: null,
    gitRepository: {
      url: 'ssh://git@a.test/b',
      httpsCaCert: null,
      sshKnownHosts: btoa('a.test ssh-ed25519 AAAA'),
      repositoryRef: { branch: 'main', tag: null },
    },
    kustomizations: { app: { name: 'app', path: './a', dependsOn: null } },
  }
  const extension = {
    name: 'dapr',
    type: 'Microsoft.KubernetesConfiguration/extensions',
    extensionType: 'microsoft.dapr',
    autoUpgradeMinorVersion: true,
    version: '1.14.4',
    currentVersion: '1.14.4',
    aksAssignedIdentity: { principalId: 'a', type: null },
    scope: { cluster: { releaseNamespace: 'dapr-system' }, namespace: null },
    configurationSettings: { empty: '' },
  }

  it.each([flux, [flux], { fluxConfigurations: { shop: flux } }])(
    'is a config, and is still waited for: %#',
    (config) => {
      expect(outcome({}, JSON.stringify(config))).toEqual({
        extensions: [],
        fluxConfigurations: [
          {
            name: 'shop',
            sourceKind: 'GitRepository',
            source: {
              url: 'ssh://git@a.test/b',
              sshKnownHosts: 'a.test ssh-ed25519 AAAA',
              repositoryRef: { branch: 'main' },
            },
            kustomizations: { app: { path: './a' } },
            dependsOn: [],
            waitForReconciliation: true,
          },
        ],
        warnings: [expect.stringMatching(/left out.*: id, name, type, .*waitForReconciliation/)],
      })
    },
  )

  it('does not pin an extension to the version that happens to run', () => {
    expect(outcome({ config: JSON.stringify(extension) }).extensions).toEqual([
      {
        name: 'dapr',
        extensionType: 'microsoft.dapr',
        autoUpgradeMinorVersion: true,
        scope: { cluster: { releaseNamespace: 'dapr-system' } },
        configurationSettings: { empty: '' },
      },
    ])
  })

  it.each([
    { azureBlob: { containerName: 'a', accountKey: null } },
    { ociRepository: { insecure: false, tlsConfig: { privateKey: '<redacted>' } } },
  ])('neither removes nor overwrites the secret that is hidden in %j', (source) => {
    const config = JSON.stringify({ ...flux, gitRepository: null, ...source })
    expect(JSON.stringify(outcome({ config }).fluxConfigurations)).not.toMatch(/Key/)
  })
})
