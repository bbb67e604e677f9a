import type { Access } from './access.js'
import { gatewayRefusal, requireApiVersion, unsupportedMethod } from './call.js'
import type { Answer, Call } from './call.js'
import { providers } from './catalog.js'
import { CHILD_PROVIDER, Children } from './children.js'
import { PROVIDERS, type ClusterAddress, type ClusterType } from './cluster-state.js'
import { clusterView, CONNECTED_CLUSTER_VERSIONS } from './cluster-views.js'
import { ConnectedClusters } from './connected-clusters.js'
import type { Estate } from './estate.js'
import { extensions } from './extensions.js'
import { fluxConfigurations } from './flux-configurations.js'
import { ResourceGraph } from './resource-graph.js'
import type { ArmSwitches } from './switches.js'

const CLUSTER =
  /^\/subscriptions\/([^/]+)\/resourceGroups\/([^/]+)\/providers\/([^/]+\/[^/]+)\/([^/]+)(.*)$/i
const CHILD =
  /^\/providers\/Microsoft\.KubernetesConfiguration\/(extensions|fluxConfigurations)(?:\/([^/]+)(?:\/operations\/([^/]+))?)?$/i
const CLUSTER_OPERATION =
  /^\/providers\/Microsoft\.Kubernetes\/locations\/\w+\/operationStatuses\//i
const PROVIDER = /^\/subscriptions\/([^/]+)\/providers(?:\/([^/]+))?$/i
const GRAPH = /^\/providers\/Microsoft\.ResourceGraph\/resources$/i

const CLUSTER_TYPES = new Map(
  Object.entries(PROVIDERS).map(([type, provider]) => [
    `${provider}/${type}`.toLowerCase(),
    type as ClusterType,
  ]),
)

export interface PageSizes {
  /** Extensions or configurations in one page of a list. */
  list: number
  /** The most rows in one page from Resource Graph. */
  graph: number
}

export function verbOf(method: string): 'read' | 'write' | 'delete' {
  return method === 'GET' ? 'read' : method === 'DELETE' ? 'delete' : 'write'
}

/** Checks the caller's role, then hands a call to the provider of its resource. */
export class Router {
  readonly pageSizes: PageSizes = { list: 100, graph: 1000 }
  private readonly connectedClusters: ConnectedClusters
  private readonly graph: ResourceGraph

  constructor(
    private readonly estate: Estate,
    private readonly access: Access,
    private readonly switches: ArmSwitches,
  ) {
    this.connectedClusters = new ConnectedClusters(estate)
    this.graph = new ResourceGraph(estate, access)
  }

  answer(call: Call): Answer {
    const { path, method } = call
    const [, subscriptionId = '', resourceGroup = '', fullType = '', name = '', below = ''] =
      CLUSTER.exec(path) ?? []
    const type = CLUSTER_TYPES.get(fullType.toLowerCase())
    const address = type && { subscriptionId, resourceGroup, name, type }
    const child = CHILD.exec(below)
    if (address && child) return this.answerChild(call, address, child)
    if (address && !below) return this.answerCluster(call, address)
    if (method === 'POST' && GRAPH.test(path)) return this.graph.query(call, this.pageSizes.graph)
    if (method === 'GET' && CLUSTER_OPERATION.test(path)) {
      this.access.requireRole('Microsoft.Kubernetes/locations/operationStatuses/read', path)
      return this.connectedClusters.getOperation(call)
    }
    const [, subscription, provider] = PROVIDER.exec(path) ?? []
    if (method === 'GET' && subscription) return providers(this.access, subscription, provider)
    throw gatewayRefusal(404, 'InvalidResourceType', `No resource type is served at '${path}'.`)
  }

  private admit(call: Call, address: ClusterAddress, provider: string, type: string): void {
    this.access.requireRole(`${provider}/${type}/${verbOf(call.method)}`, call.path)
    this.estate.requireGroup(address)
    if (call.method !== 'GET' || this.switches.unregisteredReads === 'refused') {
      this.access.requireRegistration(address.subscriptionId, provider)
    }
  }

  private answerCluster(call: Call, address: ClusterAddress): Answer {
    const { estate, connectedClusters } = this
    this.admit(call, address, PROVIDERS[address.type], address.type)
    if (call.method === 'GET') return clusterView(estate.require(address), call)
    if (address.type !== 'connectedClusters') throw unsupportedMethod(call)
    requireApiVersion(call, address.type, CONNECTED_CLUSTER_VERSIONS)
    if (call.method === 'PUT') return connectedClusters.put(call, address)
    if (call.method === 'PATCH') return connectedClusters.patch(call, estate.require(address))
    if (call.method === 'DELETE') return connectedClusters.delete(call, address)
    throw unsupportedMethod(call)
  }

  private answerChild(call: Call, address: ClusterAddress, match: RegExpExecArray): Answer {
    const [, segment, name, operation] = match
    const isExtension = segment?.toLowerCase() === 'extensions'
    const { type, apiVersions } = isExtension ? extensions : fluxConfigurations
    this.admit(call, address, CHILD_PROVIDER, operation ? `${type}/operations` : type)
    const cluster = this.estate.require(address)
    requireApiVersion(call, type, apiVersions)
    const children = isExtension
      ? new Children(extensions, cluster)
      : new Children(fluxConfigurations, cluster)
    if (call.method === 'GET') {
      if (!name) return children.list(call, this.pageSizes.list)
      return operation ? children.getOperation(call, name, operation) : children.get(call, name)
    }
    if (!name || operation) throw unsupportedMethod(call)
    if (call.method === 'PUT') return children.put(call, name)
    if (call.method === 'PATCH') return children.patch(call, name)
    if (call.method === 'DELETE') return children.delete(call, name)
    throw unsupportedMethod(call)
  }
}
