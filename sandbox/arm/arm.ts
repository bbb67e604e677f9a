import { randomUUID } from 'node:crypto'
import { Hono } from 'hono'
import type { AgentSwitches } from '../flux/types.js'
import type { Sources } from '../sources/sources.js'
import { Access } from './access.js'
import { gatewayRefusal, Refusal, type Answer, type Call } from './call.js'
import { cloudMetadata } from './catalog.js'
import { Cluster } from './cluster.js'
import type { AzureAgent, ClusterAddress, PlannedFailure, Timing } from './cluster-state.js'
import { existingArcSpec } from './connected-clusters.js'
import { Estate } from './estate.js'
import { Quota, type BucketLimits, type RequestKind } from './quota.js'
import { Router, verbOf, type PageSizes } from './router.js'
import { DEFAULT_SWITCHES, type ArmSwitches } from './switches.js'

export type { Cluster } from './cluster.js'
export type { ArmSwitches, ArmTiming } from './switches.js'

export interface ArmOptions {
  now: () => number
  sources: Sources
  isValidToken(token: string): boolean
  /** ARM's own, and those that it passes on to each cluster's agent. */
  switches?: Partial<ArmSwitches & AgentSwitches>
  timing?: Timing
}

export interface ClusterOptions extends ClusterAddress {
  location?: string
  tags?: Record<string, string>
  kind?: 'ProvisionedCluster'
  /** Whether `microsoft.flux` is installed. By default the cluster is empty. */
  hasFlux?: boolean
  usesServicePrincipal?: boolean
  powerState?: 'Running' | 'Stopped'
  connectivityStatus?: 'Connected' | 'Connecting' | 'Offline' | 'Expired'
  timing?: Timing
  /** For the agent's delays. By default it differs from cluster to cluster. */
  seed?: number
  /** Stands in front of a real cluster. By default the cluster is simulated. */
  agent?: AzureAgent
}

export interface Arm {
  readonly app: Hono
  /** These three may be changed at any time. */
  readonly switches: ArmSwitches
  readonly bucketLimits: BucketLimits
  readonly pageSizes: PageSizes
  addCluster(options: ClusterOptions): Cluster
  /** Also finds a connected cluster that a client has created. */
  findCluster(id: string): Cluster | undefined
  removeCluster(id: string): void
  addResourceGroup(subscriptionId: string, name: string): void
  removeResourceGroup(subscriptionId: string, name: string): void
  /**
   * Takes actions out of the caller's role, at a scope or everywhere, until the result is called.
   * They are written as in a role: `Microsoft.ContainerService/managedClusters/read`, with `*`.
   */
  deny(actions: string, scope?: string): () => void
  makeReadOnly(): void
  /** Where the cloud's metadata sends a client to sign in. */
  advertiseLogin(origin: string): void
  unregister(subscriptionId: string, provider: string): void
  /** The next operation on a resource whose id holds `idPart` fails with this message. */
  failNextOperation(idPart: string, message: string, code?: string): void
  /** Another job with the same identity spends quota. More than there is leaves a debt. */
  spendQuota(subscriptionId: string, kind: RequestKind, count: number): void
}

async function toCall(request: Request, now: () => number): Promise<Call> {
  const { origin, pathname, searchParams: query } = new URL(request.url)
  const apiVersion = query.get('api-version') ?? query.get('api-Version')
  if (!apiVersion) {
    const message = 'The api-version query parameter (?api-version=) is required for all requests.'
    throw gatewayRefusal(400, 'MissingApiVersionParameter', message)
  }
  const { method } = request
  const body =
    verbOf(method) === 'write'
      ? await request.json().catch(() => {
          throw gatewayRefusal(400, 'InvalidRequestContent', 'The request content is not JSON.')
        })
      : undefined
  return { method, origin, path: decodeURIComponent(pathname), query, apiVersion, body, at: now() }
}

function toResponse({ status, headers, body }: Answer): Response {
  const id = randomUUID()
  return new Response(body ? JSON.stringify(body) : null, {
    status,
    headers: {
      ...(body && { 'content-type': 'application/json; charset=utf-8' }),
      'x-ms-correlation-request-id': id,
      'x-ms-request-id': id,
      ...headers,
    },
  })
}

/** Azure Resource Manager, for clusters and what is deployed on them. */
export function createArm({ now, sources, isValidToken, timing = {}, ...rest }: ArmOptions): Arm {
  const switches = { ...DEFAULT_SWITCHES, ...rest.switches }
  const plannedFailures: PlannedFailure[] = []
  const estate = new Estate(now, { sources, switches, timing, plannedFailures })
  const access = new Access()
  const quota = new Quota(switches)
  const router = new Router(estate, access, switches)

  async function answer(request: Request): Promise<Answer> {
    let quotaHeaders = {}
    try {
      const [, token] = /^Bearer (.+)$/i.exec(request.headers.get('authorization') ?? '') ?? []
      if (!token || !isValidToken(token)) {
        throw gatewayRefusal(401, 'InvalidAuthenticationToken', 'The access token is invalid.')
      }
      const call = await toCall(request, now)
      const [, subscriptionId] = /^\/subscriptions\/([^/]+)/i.exec(call.path) ?? []
      if (subscriptionId) {
        estate.requireSubscription(subscriptionId)
        quotaHeaders = quota.take(subscriptionId, `${verbOf(call.method)}s`, call.at)
      }
      const answered = router.answer(call)
      return { ...answered, headers: { ...quotaHeaders, ...answered.headers } }
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal
      const { status, headers, error } = refusal
      return { status, headers: { ...quotaHeaders, ...headers }, body: { error } }
    }
  }

  function addCluster(options: ClusterOptions): Cluster {
    const { subscriptionId, resourceGroup, name, type, connectivityStatus } = options
    const address = { subscriptionId, resourceGroup, name, type }
    const state = estate.add(address, options.timing, options.seed)
    state.location = options.location ?? state.location
    state.realAgent = options.agent
    state.tags = options.tags ?? {}
    if (type === 'connectedClusters') state.arc = existingArcSpec(options.kind)
    const cluster = new Cluster(state, now, access)
    if (connectivityStatus !== 'Connecting') cluster.connect()
    if (options.hasFlux) cluster.installFlux()
    state.usesServicePrincipal = options.usesServicePrincipal ?? false
    if (connectivityStatus === 'Offline') cluster.goOffline()
    if (connectivityStatus === 'Expired') cluster.expire()
    if (options.powerState === 'Stopped') cluster.stop()
    return cluster
  }

  const app = new Hono()
  let loginOrigin = 'https://entra.sandbox.invalid'
  app.get('/metadata/endpoints', ({ req }) =>
    toResponse(cloudMetadata(new URL(req.url).origin, loginOrigin)),
  )
  for (const path of ['/subscriptions/*', '/providers/*']) {
    app.all(path, async ({ req }) => toResponse(await answer(req.raw)))
  }

  return {
    app,
    switches,
    bucketLimits: quota.limits,
    pageSizes: router.pageSizes,
    addCluster,
    findCluster(id) {
      const state = estate.find(id)
      return state && new Cluster(state, now, access)
    },
    removeCluster: (id) => estate.remove(id),
    addResourceGroup: (subscriptionId, name) => estate.addGroup(subscriptionId, name),
    removeResourceGroup: (subscriptionId, name) => estate.removeGroup(subscriptionId, name),
    deny: (actions, scope = '') => access.deny(actions, scope),
    makeReadOnly() {
      access.deny('*/write', '')
      access.deny('*/delete', '')
    },
    advertiseLogin: (origin) => void (loginOrigin = origin),
    unregister: (subscriptionId, provider) => access.unregister(subscriptionId, provider),
    failNextOperation(idPart, message, code) {
      plannedFailures.push({ idPart, message, code })
    },
    spendQuota: (subscriptionId, kind, count) => quota.spend(subscriptionId, kind, count, now()),
  }
}
