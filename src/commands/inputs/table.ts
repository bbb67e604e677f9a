import * as z from 'zod'
import {
  choice,
  flag,
  integer,
  InvalidValue,
  matching,
  type Protect,
  scalar,
  seconds,
  secret,
  textMap,
  trimmed,
} from '../../config/validation/schemas.js'
import { CLUSTER_TYPES, type ClusterRef, parseClusterId } from '../../core/cluster.js'
import { bareInput } from '../../core/wording.js'
import type { Share } from '../../engine/intent.js'
import { EXTENSION_INPUTS } from '../../kinds/extension/kind.js'
import { revision } from '../../kinds/flux/schema/configuration.js'
import { FLUX_INPUTS } from '../../kinds/flux/schema/flat-inputs.js'
import { ENDPOINT, type Input, type OptionsOf, TOKEN } from '../../kinds/inputs.js'
import { GUID, RESOURCE_GROUP } from '../../kinds/resource-fields.js'
import { CLUSTER_KINDS } from '../../kinds/table.js'

/** The name becomes part of a URL, where `.` and `..` would mean something else. */
const CLUSTER_NAME = /^[\w.-]{1,260}(?<!\.)$/
const PROVIDER = /^\w+(\.\w+)+$/

export const share = scalar((typed): Share | InvalidValue => {
  const [, count, percentage] = /^(?:(\d{1,9})|(\d+(?:\.\d+)?) ?%)$/.exec(typed.trim()) ?? []
  if (count !== undefined) return { amount: Number(count), isPercentage: false }
  if (Number(percentage) <= 100) return { amount: Number(percentage), isPercentage: true }
  return new InvalidValue('Must be a number of clusters, or a percentage up to 100%.')
})

const clusterId = scalar((typed): ClusterRef | InvalidValue => {
  const cluster = parseClusterId(typed.trim())
  const isSound =
    cluster &&
    GUID.test(cluster.subscriptionId) &&
    RESOURCE_GROUP.test(cluster.resourceGroup) &&
    PROVIDER.test(cluster.provider) &&
    CLUSTER_NAME.test(cluster.name)
  if (isSound) return cluster
  return new InvalidValue(
    "Must be one cluster's id: /subscriptions/<id>/resourceGroups/<group>/providers/<provider>/<managedClusters, connectedClusters or provisionedClusters>/<name>.",
  )
})

const manifestHost = scalar((typed): string | InvalidValue => {
  const host = typed.trim().toLowerCase()
  if (/^([a-z\d_.-]+|\[[\da-f:]+\])(:\d{1,5})?$/.test(host)) return host
  return new InvalidValue('Each must be a host, with a port if needed, such as registry.corp:5000.')
})

const manifestHosts = z
  .array(manifestHost)
  .refine((hosts) => hosts.length === 1 || !hosts.includes('none'), '`none` must stand alone.')
  .transform((hosts) => (hosts.includes('none') ? 'none' : hosts))

/** These are typed only within their kinds, since nothing else reads them. */
const CLUSTER_KIND_INPUTS: Record<never, Input> = Object.assign(
  {},
  ...CLUSTER_KINDS.map(({ inputs }) => inputs),
)

/** Every input but `command`, under the titles and in the order of action.yml. */
export const SECTIONS = {
  Environments: { environment: {}, from: {} },
  'Sign-in': {
    'client-id': {
      schema: matching(/^[\w.:/-]+$/, 'the client id of an application or managed identity'),
    },
    'tenant-id': { schema: matching(/^[a-z0-9][a-z0-9.-]*$/i, "a tenant's id or domain name") },
    'subscription-id': {
      form: 'list',
      schema: z.array(
        matching(GUID, "a subscription's id (a GUID), not its name").transform((id) =>
          id.toLowerCase(),
        ),
      ),
    },
    'client-secret': {
      isSecret: true,
      schema: (protect: Protect) =>
        secret(protect, (value) =>
          value.includes('"clientSecret"')
            ? 'Must be the secret alone, not the JSON that azure/login takes as creds.'
            : undefined,
        ),
    },
    audience: { schema: matching(/^\S+$/, 'one audience, such as api://AzureADTokenExchange') },
    cloud: {
      schema: choice(['AzureCloud', 'AzureUSGovernment', 'AzureChinaCloud'], {
        public: 'AzureCloud',
        AzurePublicCloud: 'AzureCloud',
        usgovernment: 'AzureUSGovernment',
        AzureUSGovernmentCloud: 'AzureUSGovernment',
        china: 'AzureChinaCloud',
      }),
    },
    'arm-endpoint': ENDPOINT,
    'authority-host': ENDPOINT,
    'github-token': TOKEN,
  },
  'Google Cloud': CLUSTER_KIND_INPUTS,
  'One cluster': {
    'cluster-id': { schema: clusterId },
    'resource-group': {
      schema: matching(
        RESOURCE_GROUP,
        "a resource group's name: at most 90 letters, digits and _ - . ( )",
      ),
    },
    'cluster-name': {
      schema: matching(
        CLUSTER_NAME,
        `a cluster's name: letters, digits, hyphens and underscores. A whole id goes in ${bareInput('cluster-id')}`,
      ),
    },
    'cluster-type': {
      schema: choice(CLUSTER_TYPES, { aks: 'managedClusters', arc: 'connectedClusters' }),
    },
    'cluster-rp': {
      schema: matching(PROVIDER, 'a resource provider such as Microsoft.Kubernetes'),
    },
  },
  'A Flux configuration': FLUX_INPUTS,
  'An extension': EXTENSION_INPUTS,
  'Many resources': {
    config: { form: 'yaml' },
    'config-file': {
      schema: matching(/^[^\n]+$/, 'the path of one file. YAML itself goes in config'),
    },
    variables: { form: 'settings' },
    secrets: { form: 'settings', isSecret: true },
    only: { form: 'list', schema: z.array(trimmed) },
  },
  'Checking manifests': {
    'check-manifests': { schema: choice(['true', 'strict', 'false']) },
    'manifest-hosts': { form: 'list', schema: manifestHosts },
    base: { schema: trimmed },
    'kubernetes-version': {
      schema: matching(/^v?1\.\d\d+(\.\d+\S*)?$/, 'a version such as "1.34", in quotes'),
    },
  },
  Waiting: {
    'wait-for-reconciliation': { schema: flag },
    'reconciliation-wait-duration': { schema: seconds(), isDuration: true },
    revision: { schema: revision },
    'wait-for': { form: 'list', schema: z.array(trimmed) },
    'failure-grace': { schema: seconds(0), isDuration: true },
    deadline: { schema: seconds(), isDuration: true },
    'poll-interval': { schema: seconds(), isDuration: true },
  },
  Safety: {
    'allow-destroy': { form: 'list', schema: z.array(trimmed) },
    'force-delete': { schema: flag },
    'resend-secrets': { schema: flag },
    rollback: { schema: flag },
    'fail-on-drift': { schema: flag },
    'fail-on-unhealthy': { schema: flag },
    hold: { schema: flag },
    reason: { schema: matching(/^[^]{1,500}$/, 'a text of at most 500 characters') },
  },
  'Pull requests': {
    comment: { schema: flag },
    'pull-request': { schema: integer(1) },
    'preview-url': {},
    'preview-label': { schema: trimmed },
    'max-previews': { schema: integer(1) },
    'preview-ttl': { schema: seconds(), isDuration: true },
  },
  Fleets: {
    clusters: { form: 'list', schema: z.array(clusterId) },
    'cluster-tags': {
      form: 'settings',
      schema: textMap.refine((tags) => Object.keys(tags).length > 0, 'Needs at least one tag.'),
    },
    waves: { form: 'list', schema: z.array(trimmed) },
    'wave-tag': { schema: trimmed },
    'bake-time': { schema: seconds(0), isDuration: true },
    'max-parallel': { schema: integer(1) },
    'max-failures': { schema: share },
    'skip-offline': { schema: flag },
  },
} satisfies Record<string, Record<string, Input>>

type Merged<Union> = (Union extends unknown ? (all: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never
type Table = Merged<(typeof SECTIONS)[keyof typeof SECTIONS]> & { command: object }

export type InputName = keyof Table
export type Options = OptionsOf<Table>

/** Every input, in the order of action.yml. */
export const INPUTS: Readonly<Record<InputName, Input>> = Object.assign(
  { command: {} },
  ...Object.values(SECTIONS),
)
export const INPUT_NAMES = Object.keys(INPUTS) as InputName[]
