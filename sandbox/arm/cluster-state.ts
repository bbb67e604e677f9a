import { randomUUID } from 'node:crypto'
import { createAgent } from '../flux/agent.js'
import type { Agent, AgentSwitches, AgentTiming, Reported } from '../flux/types.js'
import type { Sources } from '../sources/sources.js'
import type { ArmError } from './call.js'
import { FLUX_TYPE, type ExtensionSpec } from './extension-spec.js'
import type { FluxSpec } from './flux-spec.js'
import type { Json } from './json.js'
import { hasDeleted, startOperation, type Operation } from './operation.js'
import { DEFAULT_TIMING, type ArmSwitches, type ArmTiming } from './switches.js'

export const TENANT_ID = '72f00000-0000-4000-8000-000000000001'

export const PROVIDERS = {
  managedClusters: 'Microsoft.ContainerService',
  connectedClusters: 'Microsoft.Kubernetes',
  provisionedClusters: 'Microsoft.HybridContainerService',
} as const

export type ClusterType = keyof typeof PROVIDERS
export type Timing = Partial<ArmTiming & AgentTiming>

export interface ClusterAddress {
  subscriptionId: string
  resourceGroup: string
  name: string
  type: ClusterType
}

export function clusterId({ subscriptionId, resourceGroup, name, type }: ClusterAddress): string {
  const group = `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}`
  return `${group}/providers/${PROVIDERS[type]}/${type}/${name}`
}

/** An error that a test has planned for the next operation on a resource whose id holds `idPart`. */
export interface PlannedFailure {
  idPart: string
  message: string
  code?: string
}

/** What all the clusters of one ARM share. */
export interface Surroundings {
  sources: Sources
  switches: ArmSwitches & Partial<AgentSwitches>
  timing: Timing
  plannedFailures: PlannedFailure[]
}

/** An extension or a Flux configuration. */
export interface Child<Spec, State> {
  readonly name: string
  readonly createdAt: number
  readonly state: State
  modifiedAt: number
  spec: Spec
  /** The latest one. */
  operation: Operation
}

export interface ExtensionState {
  principalId: string
  installedAt: number
  versions: { since: number; version: string }[]
}

export interface FluxState {
  hasReachedAgent: boolean
  /** When each protected setting was last sent. */
  readonly secretsSentAt: Map<string, number>
  /** What ARM last heard, while the cluster is out of touch. */
  lastHeard?: Reported
}

/** The part of a connected cluster that its owner writes. */
export interface ArcSpec {
  kind: string | undefined
  identityType: string
  properties: Json
}

export const EXTENSION_FAILURE_CODE = 'ExtensionOperationFailed'
export const NO_RESPONSE = 'Unable to get a response from the agent in time'

const HEARTBEAT_PATIENCE = 15 * 60_000

/**
 * What ARM needs of a cluster. An agent that cannot tell beforehand when it will acknowledge a write
 * answers `Infinity`, and sets `acknowledgedAt` in that answer later.
 */
export type AzureAgent = Pick<Agent, 'submit' | 'remove' | 'reported' | 'enforceMultiTenancy'>

/** All that ARM holds on one cluster. */
export class ClusterState {
  readonly id: string
  readonly principalId = randomUUID()
  readonly timing: ArmTiming & Timing
  /** By name in lower case. */
  readonly extensions = new Map<string, Child<ExtensionSpec, ExtensionState>>()
  readonly configurations = new Map<string, Child<FluxSpec, FluxState>>()
  /** By the operation's path below the cluster, in lower case. */
  readonly operations = new Map<string, Operation>()
  location = 'westeurope'
  tags: Record<string, string> = {}
  arc: ArcSpec = { kind: undefined, identityType: 'SystemAssigned', properties: {} }
  /** The latest write to the cluster resource itself. */
  operation: Operation
  modifiedAt: number
  usesServicePrincipal = false
  isStopped = false
  isExpired = false
  /** When the agents last got in touch, and when they lost it. */
  connectedAt: number | undefined
  disconnectedAt: number | undefined
  /** Stands in front of a real cluster, in place of the simulated one. */
  realAgent: AzureAgent | undefined
  #agent: Agent | undefined
  /** Work that waits for something. Each says whether it is over. */
  #waiting: ((at: number) => boolean)[] = []

  constructor(
    readonly address: ClusterAddress,
    readonly createdAt: number,
    readonly surroundings: Surroundings,
    private readonly seed: number,
    timing?: Timing,
  ) {
    this.id = clusterId(address)
    this.timing = { ...DEFAULT_TIMING, ...surroundings.timing, ...timing }
    this.modifiedAt = createdAt
    this.operation = startOperation('Accepted', createdAt, 0)
  }

  get switches(): ArmSwitches {
    return this.surroundings.switches
  }

  get isAks(): boolean {
    return this.address.type === 'managedClusters'
  }

  get agent(): Agent {
    const { sources, switches } = this.surroundings
    return (this.#agent ??= createAgent({
      sources,
      switches,
      timing: this.timing,
      seed: this.seed,
    }))
  }

  get azureAgent(): AzureAgent {
    return this.realAgent ?? this.agent
  }

  connectivityStatus(at: number): string {
    if (this.isExpired) return 'Expired'
    if (this.connectedAt === undefined) return 'Connecting'
    return at - (this.disconnectedAt ?? at) >= HEARTBEAT_PATIENCE ? 'Offline' : 'Connected'
  }

  connect(at: number): void {
    this.connectedAt = at
    this.disconnectedAt = undefined
    this.isStopped = this.isExpired = false
    for (const { state } of this.configurations.values()) state.lastHeard = undefined
  }

  /** With `isNoticed`, the missing heartbeats have already turned the cluster Offline. */
  disconnect(at: number, isNoticed: boolean): void {
    for (const { name, state } of this.configurations.values()) {
      if (state.hasReachedAgent) state.lastHeard ??= this.azureAgent.reported(name, at)
    }
    this.disconnectedAt = isNoticed ? at - HEARTBEAT_PATIENCE : at
    for (const { operation } of this.extensions.values()) {
      this.stall(operation, EXTENSION_FAILURE_CODE, at)
    }
    for (const { operation } of this.configurations.values()) {
      this.stall(operation, this.switches.fluxFailureCode, at)
    }
  }

  /** An operation that the agents have taken cannot end until they are back to say so. */
  private stall(operation: Operation, code: string, at: number): void {
    const { endsAt, error } = operation
    const givenUpAt = operation.startedAt + this.timing.agentTimeout
    if (endsAt <= at || endsAt >= givenUpAt) return
    operation.endsAt = givenUpAt
    operation.error = { code, message: NO_RESPONSE }
    this.whenReachable(operation, false, (backAt) => {
      operation.endsAt = Math.max(endsAt, backAt)
      operation.error = error
    })
  }

  /** Since when `microsoft.flux` runs: never, if it is not installed. */
  fluxInstalledAt(): number {
    const times = [...this.extensions.values()]
      .filter(({ spec }) => spec.extensionType.toLowerCase() === FLUX_TYPE)
      .map(({ state }) => state.installedAt)
    return Math.min(...times)
  }

  /** A setting of the `microsoft.flux` extension. */
  fluxSetting(name: string): unknown {
    const flux = [...this.extensions.values()].find(
      ({ spec }) => spec.extensionType.toLowerCase() === FLUX_TYPE,
    )
    const settings: Json = flux?.spec.configurationSettings ?? {}
    return settings[name]
  }

  takePlannedFailure(resourceId: string, usualCode: string): ArmError | undefined {
    const planned = this.surroundings.plannedFailures
    const id = resourceId.toLowerCase()
    const index = planned.findIndex(({ idPart }) => id.includes(idPart.toLowerCase()))
    const [failure] = index < 0 ? [] : planned.splice(index, 1)
    return failure && { code: failure.code ?? usualCode, message: failure.message }
  }

  /** Agents pull: `deliver` runs once the cluster can take the work, unless `operation` is over by then. */
  whenReachable(operation: Operation, needsFlux: boolean, deliver: (at: number) => void): void {
    this.watch((at) => {
      const inTouchAt = this.disconnectedAt === undefined ? this.connectedAt : undefined
      const fluxAt = needsFlux ? this.fluxInstalledAt() : 0
      const takenAt = Math.max(operation.startedAt, inTouchAt ?? Infinity, fluxAt)
      if (takenAt > at || takenAt >= operation.endsAt) return at >= operation.endsAt
      deliver(takenAt)
      return true
    })
  }

  watch(isOver: (at: number) => boolean): void {
    this.#waiting.push(isOver)
  }

  /** Catches up with the clock. There are no timers, so every reader calls this first. */
  settle(at: number): this {
    if (this.#waiting.length > 0) {
      const unfinished = []
      // An array's iterator also reaches the work that is added on the way.
      for (const isOver of this.#waiting) if (!isOver(at)) unfinished.push(isOver)
      this.#waiting = unfinished
    }
    for (const children of [this.extensions, this.configurations]) {
      for (const [key, child] of children) if (hasDeleted(child.operation, at)) children.delete(key)
    }
    return this
  }
}
