import { describe, expect, it } from 'vitest'
import type { GkeClusterSpec } from '../../../src/kinds/gke-cluster/schema.js'
import { type Given, idOf, NO_TARGET, read, refusal, revealed, SUBSCRIPTION } from './read.js'

const OTHER = '00000000-0000-4000-8000-000000000002'
const GKE_GROUP = `/subscriptions/${SUBSCRIPTION}/resourceGroups/gke`
const GKE_CONFIG = `gkeAzureClusters:
  us-west1/edge:
    azureRegion: westus2
    resourceGroupId: ${GKE_GROUP}
    authorization: { adminUsers: [{ username: admin@example.com }] }
    controlPlane: { version: 1.30.1-gke.1, sshConfig: { authorizedKey: ssh-rsa AAAA } }
    fleet: { project: 123 }
    networking: { virtualNetworkId: ${GKE_GROUP}, podAddressCidrBlocks: 10.1.0.0/16, serviceAddressCidrBlocks: 10.2.0.0/24 }`
const intentOf = (given: Given, env?: Record<string, string>) =>
  read({ name: 'shop', ...given }, { env }).intent

describe('defaults', () => {
  it('fills in the run’s own defaults and none of Azure’s', () => {
    const { intent, warnings } = read({ name: 'shop', path: '', prune: '  ' })
    expect(warnings).toEqual([])
    expect(revealed(intent.contents.fill({}))).toEqual({
      extensions: [],
      fluxConfigurations: [
        { name: 'shop', source: {}, dependsOn: [], waitForReconciliation: true },
      ],
    })
    expect(intent).toMatchObject({
      command: 'apply',
      waiting: { deadlineMs: 3_600_000, pollIntervalMs: undefined, waitFor: [] },
      safety: {
        allowDestroy: [],
        forceDelete: false,
        resendSecrets: true,
        rollback: false,
        failOnDrift: false,
      },
      pullRequests: { comment: false },
      fleet: {
        waves: { by: 'size', sizes: [{ amount: 100, isPercentage: true }] },
        bakeTimeMs: 0,
        maxParallel: 100,
        maxFailures: { amount: 0, isPercentage: false },
        skipOffline: false,
      },
    })
  })

  it('reads what steers the run', () => {
    const given = {
      command: 'PLAN',
      deadline: '2h',
      'poll-interval': '3s',
      'failure-grace': '0',
      'wait-for': 'a, shop/b\nc',
      'force-delete': 'True',
      'resend-secrets': 'FALSE',
      'fail-on-drift': 'true',
      comment: 'true',
      'pull-request': '7',
    }
    expect(intentOf(given)).toMatchObject({
      command: 'plan',
      waiting: {
        deadlineMs: 7_200_000,
        pollIntervalMs: 3000,
        failureGraceMs: 0,
        waitFor: ['a', 'shop/b', 'c'],
      },
      safety: { forceDelete: true, resendSecrets: false, failOnDrift: true },
      pullRequests: { comment: true, number: 7, subject: '\nshop\n' },
    })
  })

  it.each([
    ['TRUE', true],
    ['false', []],
    ['apps, infra', ['apps', 'infra']],
    ['["apps", infra]', ['apps', 'infra']],
    ['- apps\n- infra\n', ['apps', 'infra']],
    ['on', ['on']],
  ])('reads allow-destroy: %j', (typed, expected) => {
    expect(intentOf({ 'allow-destroy': typed }).safety.allowDestroy).toEqual(expected)
  })

  it.each([
    ['90s', 90],
    ['1h30m', 5400],
    ['1h 30m', 5400],
    ['1.5h', 5400],
    ['PT15M', 900],
    ['pt1h2m5s', 3725],
    ['P1D', 86_400],
    ['7d', 604_800],
    ['10M', 600],
    ['120s', 120],
  ])('reads the duration %s', (deadline, seconds) => {
    expect(intentOf({ deadline }).waiting.deadlineMs).toBe(seconds * 1000)
  })

  it.each([
    '500ms',
    '0',
    '-5',
    '1.5',
    '0.5s',
    'P1M',
    'PT',
    '5 minutes',
    '1e3',
    '30s1m',
    '99999999999s',
  ])('refuses the duration %s', (deadline) =>
    expect(refusal({ name: 'shop', deadline })).toMatch(/^deadline: .*(second|a duration)/),
  )

  it('lengthens the default deadline for a longer wait', () => {
    const { waiting } = intentOf({ 'reconciliation-wait-duration': '2h' })
    expect(waiting.deadlineMs).toBe(130 * 60_000)
  })
})

describe('sign-in', () => {
  it.each([
    ['', 'management.azure.com', 'login.microsoftonline.com', ''],
    ['azureusgovernment', 'management.usgovcloudapi.net', 'login.microsoftonline.us', 'USGov'],
    ['china', 'management.chinacloudapi.cn', 'login.chinacloudapi.cn', 'China'],
  ])('knows the cloud %j', (cloud, arm, login, audience) => {
    const expected = {
      armEndpoint: `https://${arm}`,
      authorityHost: `https://${login}`,
      audience: `api://AzureADTokenExchange${audience}`,
      isCustomAuthority: false,
    }
    expect(intentOf({ cloud }).signIn).toEqual(expected)
    expect(intentOf({ 'arm-endpoint': `https://${arm}/` }).signIn).toEqual(expected)
  })

  it('takes endpoints without their closing slash', () => {
    const { signIn, clusterResources } = intentOf({
      config: GKE_CONFIG,
      'google-access-token': 'token',
      'arm-endpoint': 'https://arm.test:8443/',
      'authority-host': 'HTTPS://login.test/adfs/',
      'google-endpoint': 'https://google.test/',
    })
    expect(signIn).toMatchObject({
      armEndpoint: 'https://arm.test:8443',
      authorityHost: 'https://login.test/adfs',
      isCustomAuthority: true,
    })
    const [{ google }] = clusterResources.gkeAzureClusters as [GkeClusterSpec]
    expect(google.endpoint).toBe('https://google.test')
  })

  const env = {
    AZURE_CLIENT_ID: 'env-client',
    AZURE_TENANT_ID: 'env-tenant',
    AZURE_SUBSCRIPTION_ID: OTHER,
    AZURE_CLIENT_SECRET: 'env-secret',
  }

  it('falls back on the AZURE_* variables', () => {
    expect(revealed(intentOf({ 'subscription-id': '' }, env))).toMatchObject({
      signIn: { clientId: 'env-client', tenantId: 'env-tenant', clientSecret: 'secret:env-secret' },
      selection: { clusters: [{ subscriptionId: OTHER }] },
    })
  })

  it('does not give another client the secret from the environment', () => {
    const { signIn } = intentOf({ 'client-id': 'mine' }, env)
    expect([signIn.clientId, signIn.clientSecret]).toEqual(['mine', undefined])
  })
})

describe('choosing clusters', () => {
  it.each([
    ['', 'managedClusters', 'Microsoft.ContainerService'],
    ['ARC', 'connectedClusters', 'Microsoft.Kubernetes'],
    ['provisionedclusters', 'provisionedClusters', 'Microsoft.HybridContainerService'],
  ])('by name and type %j', (typed, type, provider) => {
    const { selection } = intentOf({
      'cluster-type': typed,
      'subscription-id': SUBSCRIPTION.toUpperCase(),
    })
    expect(selection).toEqual({
      by: 'id',
      clusters: [
        { subscriptionId: SUBSCRIPTION, resourceGroup: 'shop', name: 'prod', type, provider },
      ],
    })
  })

  it('by id, in any letter case', () => {
    const byId = (id: string) => intentOf({ ...NO_TARGET, 'cluster-id': id }).selection
    expect(byId(`${idOf('a').toLowerCase()}/`)).toEqual(byId(idOf('a')))
  })

  it('by a list, once each, whatever subscription-id says', () => {
    const clusters = `# edge\r\n${idOf('a')}\r\n\r\n  ${idOf('b', OTHER)} # new\r\n${idOf('a').toLowerCase()}\r\n`
    const { selection } = intentOf({ ...NO_TARGET, 'subscription-id': SUBSCRIPTION, clusters })
    expect(selection).toMatchObject({
      clusters: [{ name: 'a' }, { name: 'b', subscriptionId: OTHER }],
    })
  })

  it('by tags, within a list of subscriptions', () => {
    const given = {
      ...NO_TARGET,
      'cluster-tags': "env=prod\nowner=O'Neil team",
      'subscription-id': `${SUBSCRIPTION}, ${OTHER}`,
    }
    expect(intentOf(given).selection).toEqual({
      by: 'tags',
      tags: { env: 'prod', owner: "O'Neil team" },
      subscriptionIds: [SUBSCRIPTION, OTHER],
    })
  })

  it('takes 10,000 clusters and no more', () => {
    const ids = Array.from({ length: 10_000 }, (_, index) => idOf(`store-${index}`))
    expect(intentOf({ ...NO_TARGET, clusters: ids.join('\n') }).selection).toHaveProperty(
      'clusters.length',
      10_000,
    )
    expect(refusal({ name: 'shop', ...NO_TARGET, clusters: [...ids, idOf('x')].join('\n') })).toBe(
      'clusters: Has more than the limit of 10000 entries.',
    )
  })

  it('reads waves by size, adding one for the clusters left over', () => {
    expect(
      intentOf({ waves: '1, 10%', 'max-failures': '2.5%', 'bake-time': '5m' }).fleet,
    ).toMatchObject({
      waves: {
        sizes: [
          { amount: 1, isPercentage: false },
          { amount: 10, isPercentage: true },
          { amount: 100, isPercentage: true },
        ],
      },
      maxFailures: { amount: 2.5, isPercentage: true },
      bakeTimeMs: 300_000,
    })
  })

  it('reads waves by tag', () => {
    expect(intentOf({ waves: 'canary, 01, west europe', 'wave-tag': 'ring' }).fleet.waves).toEqual({
      by: 'tag',
      tag: 'ring',
      values: ['canary', '01', 'west europe'],
    })
  })

  it('needs no target for cluster resources alone', () => {
    const { intent } = read({
      'cluster-name': '',
      config: 'connectedClusters: { edge-1: { tags: { a: 1.10 } } }',
    })
    expect(intent.selection).toEqual({ by: 'id', clusters: [] })
    expect(intent.clusterResources.connectedClusters).toMatchObject([
      { cluster: { name: 'edge-1', resourceGroup: 'shop' }, body: { tags: { a: '1.10' } } },
    ])
  })

  it('needs Google’s token and no Azure sign-in for Google’s clusters alone', () => {
    const given = { ...NO_TARGET, config: GKE_CONFIG, 'client-id': 'without-a-tenant' }
    expect(refusal(given)).toMatch(/^google-access-token: Is needed/)
    const { intent } = read({ ...given, 'google-access-token': 'token' })
    expect(intent.clusterResources.gkeAzureClusters).toMatchObject([{ name: 'edge' }])
  })

  it.each(['list', 'sweep'])('needs no resource for %s', (command) => {
    expect(read({ command }).intent.configurationNames).toEqual([])
  })
})

describe('refusals', () => {
  it.each<[Given, RegExp]>([
    [{ command: 'aply' }, /^command: Must be one of apply, plan.*Did you mean "apply"/],
    [{ comand: 'plan' }, /^comand: Unknown input. Did you mean "command"/],
    [{ 'dry-run': 'true' }, /^dry-run: Unknown input/],
    [{ dry_run: 'true' }, /^dry_run: Unknown input. .*command: plan/],
    [{ name: '' }, /^name: Nothing to do/],
    [{ name: '', config: 'extensions: {}' }, /^name: Nothing to do/],
    [{ name: '', path: './a' }, /^name: Is needed with path/],
    [{ 'extension-type': 'a.b' }, /^extension-name: Is needed with extension-type/],
    [{ 'client-id': 'a' }, /^tenant-id: Is needed/],
    [{ 'client-secret': 'a', 'tenant-id': 't' }, /^client-id: Is needed/],
    [
      { 'client-id': 'a', 'tenant-id': 't', 'client-secret': '{"clientSecret":"x"}' },
      /^client-secret: .*not the JSON/,
    ],
    [{ 'github-token': 'Bearer x' }, /^github-token: Must be the token alone/],
    [{ 'arm-endpoint': 'http://arm.test' }, /^arm-endpoint: Must be an https/],
    [{ 'authority-host': 'https://a:b@login.test' }, /^authority-host: Must be an https/],
    [{ 'google-endpoint': 'google.test' }, /^google-endpoint: Must be an https/],
    [{ 'subscription-id': 'Production' }, /^subscription-id: .*not its name/],
    [{ 'subscription-id': `${SUBSCRIPTION},${OTHER}` }, /^subscription-id: Must be one id/],
    [{ 'subscription-id': '' }, /^subscription-id: Is needed/],
    [{ 'resource-group': '' }, /^resource-group: Is needed/],
    [{ 'resource-group': '..' }, /^resource-group: Must be/],
    [{ 'cluster-name': 'a/../b?x' }, /^cluster-name: Must be/],
    [NO_TARGET, /^cluster-name: No cluster is chosen/],
    [{ 'cluster-id': idOf('a') }, /^cluster-name: Cannot go with cluster-id/],
    [{ 'cluster-name': '', 'cluster-id': idOf('a') }, /^resource-group: Differs/],
    [{ ...NO_TARGET, 'cluster-id': idOf('..') }, /^cluster-id: Must be one cluster's id/],
    [{ ...NO_TARGET, clusters: `${idOf('a')}\nprod` }, /^clusters:2:1: Must be one cluster's id/],
    [{ ...NO_TARGET, clusters: '[]' }, /^clusters: The list is empty/],
    [{ ...NO_TARGET, 'cluster-tags': '{}' }, /Needs at least one tag/],
    [{ 'cluster-name': '', 'cluster-tags': 'a=b' }, /^resource-group: Does not narrow/],
    [{ waves: '10%, 5%' }, /^waves: Sizes are cumulative/],
    [{ waves: '0, 100%' }, /^waves: Sizes are cumulative/],
    [{ waves: '1, 150%' }, /^waves: .*up to 100%/],
    [{ waves: 'canary, prod' }, /^waves: .*give wave-tag/],
    [{ 'wave-tag': 'ring' }, /^waves: Is needed with wave-tag/],
    [{ 'wave-tag': 'ring', waves: 'a, A' }, /^waves: Names "A" twice/],
    [{ 'max-parallel': '0' }, /^max-parallel: Must be a whole number from 1/],
    [{ 'allow-destroy': 'true, apps' }, /^allow-destroy: .*not a mix/],
    [{ 'fail-on-drift': 'true' }, /^fail-on-drift: Has no meaning for command: apply/],
    [{ command: 'delete', rollback: 'true' }, /^rollback: Has no meaning for command: delete/],
    [{ 'preview-label': 'x' }, /^preview-label: Has no meaning/],
    [
      { command: 'wait', 'wait-for-reconciliation': 'false' },
      /^wait-for-reconciliation: Cannot be false/,
    ],
    [
      { rollback: 'true', 'wait-for-reconciliation': 'false' },
      /^rollback: Needs wait-for-reconciliation/,
    ],
    [
      { kustomizations: 'name=apps', 'wait-for': 'app' },
      /^wait-for: "app" names no .*Did you mean "apps"/,
    ],
    [{ 'wait-for': 'other/app' }, /^wait-for: "other\/app" names no/],
    [{ revision: 'abc12' }, /^revision: Must be a commit of 7/],
    [{ command: 'preview', 'preview-url': 'pr.example.com' }, /^preview-url: Must be a URL/],
  ])('%j', (given, message) => {
    expect(refusal({ name: 'shop', ...given })).toMatch(message)
  })

  it('accepts a switch that is off for any command', () => {
    const given = {
      command: 'delete',
      'fail-on-drift': 'false',
      rollback: 'false',
      comment: 'false',
    }
    expect(intentOf(given).command).toBe('delete')
  })

  it('names every problem at once, of every kind', () => {
    const message = refusal({
      name: 'Shop',
      deadline: 'soon',
      scope: 'all',
      branch: 'a',
      tag: 'b',
      'cluster-name': '',
      kustomizations: 'a: { prune: maybe, dependsOn: [b] }',
    })
    expect(
      message
        .split('\n')
        .map((line) => line.split(': ')[0])
        .sort(),
    ).toEqual([
      '- cluster-name',
      '- deadline',
      '- kustomizations:1:20',
      '- kustomizations:1:6',
      '- name',
      '- scope',
      '- tag',
      'The inputs have 7 problems:',
    ])
  })
})
