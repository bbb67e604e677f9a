/** The resource provider of each type of cluster. */
export const PROVIDERS = {
  managedClusters: 'Microsoft.ContainerService',
  connectedClusters: 'Microsoft.Kubernetes',
  provisionedClusters: 'Microsoft.HybridContainerService',
}

export type ClusterType = keyof typeof PROVIDERS
export const CLUSTER_TYPES = Object.keys(PROVIDERS) as ClusterType[]

/** The address of a cluster that holds extensions and Flux configurations. */
export interface ClusterRef {
  readonly subscriptionId: string
  readonly resourceGroup: string
  readonly provider: string
  readonly type: ClusterType
  readonly name: string
}

/** A selected cluster. Resource Graph also tells its location and tags. */
export interface SelectedCluster extends ClusterRef {
  readonly location?: string
  readonly tags?: Readonly<Record<string, string>>
}

const ID =
  /^\/?subscriptions\/([^/]+)\/resourceGroups\/([^/]+)\/providers\/([^/]+)\/([^/]+)\/([^/]+)\/?$/i

export function clusterId(cluster: ClusterRef): string {
  const { subscriptionId, resourceGroup, provider, type, name } = cluster
  return `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}/providers/${provider}/${type}/${name}`
}

export function parseClusterId(id: string): ClusterRef | undefined {
  const [, subscriptionId, resourceGroup, provider, typeAsWritten, name] = ID.exec(id) ?? []
  const type = CLUSTER_TYPES.find((known) => known.toLowerCase() === typeAsWritten?.toLowerCase())
  if (!subscriptionId || !resourceGroup || !provider || !type || !name) return undefined
  return { subscriptionId: subscriptionId.toLowerCase(), resourceGroup, provider, type, name }
}
