import { PROVIDERS } from '../../core/cluster.js'
import { bareInput } from '../../core/wording.js'
import type { ClusterKind } from '../kind.js'
import type { KindName } from '../resource.js'
import {
  type ArcClusterSpec,
  type ConnectedClusterEntry,
  connectedClusterSchema,
  type ProvisionedClusterEntry,
  provisionedClusterSchema,
} from './schema.js'

interface Options {
  readonly 'subscription-id'?: readonly string[]
  readonly 'resource-group'?: string
}

type ArcKind<Entry> = ClusterKind<Entry, ArcClusterSpec, Options>

const ARC_NAME = /^[-_a-zA-Z0-9]{1,260}$/

export const CONNECTED_CLUSTER_KIND: ArcKind<ConnectedClusterEntry> = {
  ...arcKind({ key: 'connectedClusters', label: 'Connected cluster' }),
  description: 'Azure Arc clusters, by name.',
  schema: () => connectedClusterSchema,
  toSpec,
}

export const PROVISIONED_CLUSTER_KIND: ArcKind<ProvisionedClusterEntry> = {
  ...arcKind({ key: 'provisionedClusters', label: 'Provisioned cluster' }),
  description: 'Azure Arc provisioned clusters, by name.',
  schema: () => provisionedClusterSchema,
  toSpec: (name, entry, ...rest) => toSpec(name, asConnectedCluster(entry), ...rest),
}

function arcKind(name: KindName): Omit<ArcKind<unknown>, 'description' | 'schema' | 'toSpec'> {
  return {
    ...name,
    isInAzure: true,
    addressOf: ({ cluster }) => `${cluster.resourceGroup}/${cluster.name}`,
    async resources(specs, context) {
      const { ArcResource } = await import('./resource.js')
      return specs.map((spec) => new ArcResource(name, spec, context))
    },
  }
}

function toSpec(
  name: string,
  entry: ConnectedClusterEntry,
  options: Options,
  refuse: (message: string) => void,
): ArcClusterSpec {
  const {
    resourceGroupName: resourceGroup = options['resource-group'] ?? '',
    apiVersion,
    waitForConnection,
    location,
    kind,
    identity,
    tags,
    provisioningState,
    ...properties
  } = entry
  const [subscriptionId = '', another] = options['subscription-id'] ?? []
  if (!ARC_NAME.test(name)) {
    refuse("A cluster's name is at most 260 letters, digits, hyphens and underscores.")
  }
  if (!resourceGroup) refuse(`Give resourceGroupName, or the input ${bareInput('resource-group')}.`)
  if (!subscriptionId || another) {
    refuse(`An Arc cluster needs one subscription in the input ${bareInput('subscription-id')}.`)
  }
  const type = 'connectedClusters'
  return {
    cluster: { subscriptionId, resourceGroup, provider: PROVIDERS[type], type, name },
    apiVersion,
    waitForConnection,
    body: { location, kind, identity, tags, properties },
  }
}

function asConnectedCluster(entry: ProvisionedClusterEntry): ConnectedClusterEntry {
  const {
    arcAgentAutoUpgradeEnabled: upgrades,
    arcAgentDesiredVersion,
    azureActiveDirectory: directory,
    ...shared
  } = entry
  return {
    ...shared,
    kind: 'ProvisionedCluster',
    arcAgentProfile: {
      agentAutoUpgrade: upgrades === undefined ? undefined : upgrades ? 'Enabled' : 'Disabled',
      desiredAgentVersion: arcAgentDesiredVersion,
    },
    aadProfile: directory && {
      enableAzureRBAC: directory.azureRbacEnabled,
      adminGroupObjectIDs: directory.adminGroupObjectIds,
      tenantID: directory.tenantId,
    },
  }
}
