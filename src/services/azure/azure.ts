import type { SourceControlConfigurationClient as Client } from '@azure/arm-kubernetesconfiguration'
import {
  clusterId,
  type ClusterRef,
  type ClusterType,
  type SelectedCluster,
} from '../../core/cluster.js'
import type { Deadline } from '../../core/deadline.js'
import type { Log } from '../../core/log.js'
import { ignoring } from '../../core/problem.js'
import { lazy } from '../cache.js'
import type { Shape } from '../http/answers.js'
import { Missing } from './faults.js'
import { Quotas } from './quotas.js'
import { checkedSegment, Requests } from './requests.js'
import { findClusters } from './resource-graph.js'
import { EXTENSION_SHAPE, EXTENSIONS_PAGE, FLUX_SHAPE, FLUX_PAGE, RESOURCE } from './shapes.js'
import { AccessTokens, type SignInContext } from './sign-in.js'
import type { WireCluster, WireConnectedCluster, WireExtension, WireFlux } from './wire.js'
import type { WriteRequest, Written } from './write.js'

type Found<Wire> = Promise<Wire | undefined>
type Tags = Readonly<Record<string, string>>

const CLUSTER_API_VERSIONS: Record<ClusterType, string> = {
  managedClusters: '2024-10-01',
  connectedClusters: '2024-01-01',
  provisionedClusters: '2022-09-01-preview',
}

const loadSdk = lazy(() => import('./sdk.js'))
const loadWrite = lazy(() => import('./write.js'))

/** One sign-in and one quota per subscription, shared by the whole run. */
export interface Azure {
  within(deadline: Deadline, log: Log): Arm
}

/** Nothing is loaded or sent before the first request. */
export function createAzure(context: SignInContext): Azure {
  const { signIn, transport, redactor } = context
  const shared = {
    endpoint: signIn.armEndpoint,
    transport,
    redactor,
    tokens: new AccessTokens(context),
    quotas: new Quotas(transport.clock),
  }
  return { within: (deadline, log) => new Arm(new Requests(shared, deadline, log)) }
}

/**
 * ARM, for one cluster's work. Reads give Azure's raw JSON, are retried within the deadline, and
 * give nothing when the resource, its cluster or its group is missing. A 403 throws Forbidden.
 */
export class Arm {
  constructor(private readonly requests: Requests) {}

  async getCluster(cluster: ClusterRef): Found<WireCluster> {
    const apiVersion = CLUSTER_API_VERSIONS[cluster.type]
    if (cluster.type === 'connectedClusters') return this.getConnectedCluster(cluster, apiVersion)
    const url = this.requests.url(clusterId(cluster), { 'api-version': apiVersion })
    return one(this.requests.read(RESOURCE, { method: 'GET', url }).then((it) => it.parsedBody))
  }

  async getConnectedCluster(cluster: ClusterRef, apiVersion: string): Found<WireConnectedCluster> {
    const [resourceGroup, , , name] = parentOf(cluster)
    const { arcClient, optionsForRead } = await this.#loadSdk()
    const options = optionsForRead(this.requests, apiVersion, RESOURCE)
    const client = await arcClient(checkedSegment(cluster.subscriptionId), options)
    return one(client.connectedClusterOperations.get(resourceGroup, name))
  }

  async getExtension(cluster: ClusterRef, name: string, apiVersion: string): Found<WireExtension> {
    const { extensions } = await this.#client(cluster, apiVersion, EXTENSION_SHAPE)
    return one(extensions.get(...parentOf(cluster), checkedSegment(name)))
  }

  async listExtensions(cluster: ClusterRef, apiVersion: string): Promise<WireExtension[]> {
    const { extensions } = await this.#client(cluster, apiVersion, EXTENSIONS_PAGE)
    return all(extensions.list(...parentOf(cluster)))
  }

  async getFlux(cluster: ClusterRef, name: string, apiVersion: string): Found<WireFlux> {
    const { fluxConfigurations } = await this.#client(cluster, apiVersion, FLUX_SHAPE)
    return one(fluxConfigurations.get(...parentOf(cluster), checkedSegment(name)))
  }

  /** Azure leaves the conditions out of a list. */
  async listFlux(cluster: ClusterRef, apiVersion: string): Promise<WireFlux[]> {
    const { fluxConfigurations } = await this.#client(cluster, apiVersion, FLUX_PAGE)
    return all(fluxConfigurations.list(...parentOf(cluster)))
  }

  /**
   * One try. Throttling, a conflict, a lost answer or a read of the resource that has grown old
   * throws a TransientError, after which the caller reads before it writes again.
   */
  async write(request: WriteRequest): Promise<Written> {
    return (await loadWrite()).write(this.requests, request)
  }

  /** From Resource Graph, in the order of their ids, with location and tags. */
  findClusters(tags: Tags, subscriptionIds: readonly string[]): Promise<SelectedCluster[]> {
    return findClusters(this.requests, tags, subscriptionIds)
  }

  async #client(cluster: ClusterRef, apiVersion: string, shape: Shape): Promise<Client> {
    const { configurationClient, optionsForRead } = await this.#loadSdk()
    const options = optionsForRead(this.requests, apiVersion, shape)
    return configurationClient(checkedSegment(cluster.subscriptionId), options)
  }

  /** Signs in while the SDK loads. If that fails, the request that follows fails in the same way. */
  #loadSdk(): ReturnType<typeof loadSdk> {
    this.requests.shared.tokens.get().catch(() => undefined)
    return loadSdk()
  }
}

function parentOf(cluster: ClusterRef): [string, string, string, string] {
  const { resourceGroup, provider, type, name } = cluster
  return [checkedSegment(resourceGroup), checkedSegment(provider), type, checkedSegment(name)]
}

// The SDK's types describe its flattened models, but through our pipeline it gives the raw JSON.

function one<Wire>(reading: Promise<unknown>): Found<Wire> {
  return ignoring(reading as Promise<Wire>, (failure) => failure instanceof Missing)
}

async function all<Wire>(listing: AsyncIterable<unknown>): Promise<Wire[]> {
  const items: Wire[] = []
  async function collect(): Promise<void> {
    for await (const item of listing) items.push(item as Wire)
  }
  return one(collect()).then(() => items)
}
