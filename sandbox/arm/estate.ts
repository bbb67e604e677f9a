import { gatewayRefusal } from './call.js'
import { clusterId, ClusterState, PROVIDERS } from './cluster-state.js'
import type { ClusterAddress, Surroundings, Timing } from './cluster-state.js'
import { hasDeleted } from './operation.js'

/** The subscriptions, resource groups and clusters that exist. Letter case does not matter. */
export class Estate {
  private readonly groupsBySubscription = new Map<string, Set<string>>()
  private readonly clusters = new Map<string, ClusterState>()

  constructor(
    private readonly now: () => number,
    private readonly surroundings: Surroundings,
  ) {}

  addGroup(subscriptionId: string, resourceGroup: string): void {
    const key = subscriptionId.toLowerCase()
    const groups = this.groupsBySubscription.get(key) ?? new Set()
    this.groupsBySubscription.set(key, groups.add(resourceGroup.toLowerCase()))
  }

  removeGroup(subscriptionId: string, resourceGroup: string): void {
    this.groupsBySubscription.get(subscriptionId.toLowerCase())?.delete(resourceGroup.toLowerCase())
    const prefix = `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}/`.toLowerCase()
    for (const id of this.clusters.keys()) if (id.startsWith(prefix)) this.clusters.delete(id)
  }

  add(address: ClusterAddress, timing?: Timing, seed = this.clusters.size + 1): ClusterState {
    const cluster = new ClusterState(address, this.now(), this.surroundings, seed, timing)
    this.addGroup(address.subscriptionId, address.resourceGroup)
    this.clusters.set(cluster.id.toLowerCase(), cluster)
    return cluster
  }

  remove(id: string): void {
    this.clusters.delete(id.toLowerCase())
  }

  all(): ClusterState[] {
    const at = this.now()
    return [...this.clusters.values()].filter(({ operation }) => !hasDeleted(operation, at))
  }

  find(address: ClusterAddress | string): ClusterState | undefined {
    const id = typeof address === 'string' ? address : clusterId(address)
    const cluster = this.clusters.get(id.toLowerCase())
    const at = this.now()
    return cluster && !hasDeleted(cluster.operation, at) ? cluster.settle(at) : undefined
  }

  requireSubscription(subscriptionId: string): void {
    if (this.groupsBySubscription.has(subscriptionId.toLowerCase())) return
    const message = `The subscription '${subscriptionId}' could not be found.`
    throw gatewayRefusal(404, 'SubscriptionNotFound', message)
  }

  requireGroup({ subscriptionId, resourceGroup }: ClusterAddress): void {
    const groups = this.groupsBySubscription.get(subscriptionId.toLowerCase())
    if (groups?.has(resourceGroup.toLowerCase())) return
    const message = `Resource group '${resourceGroup}' could not be found.`
    throw gatewayRefusal(404, 'ResourceGroupNotFound', message)
  }

  require(address: ClusterAddress): ClusterState {
    const cluster = this.find(address)
    if (cluster) return cluster
    const { type, name, resourceGroup } = address
    throw gatewayRefusal(
      404,
      'ResourceNotFound',
      `The Resource '${PROVIDERS[type]}/${type}/${name}' under resource group '${resourceGroup}' was not found. ` +
        'For more details please go to https://aka.ms/ARMResourceNotFoundFix',
    )
  }
}
