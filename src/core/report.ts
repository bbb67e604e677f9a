import type { Change } from './change.js'
import type { Problem } from './problem.js'
import type { Status } from './status.js'
import type { ObjectState, Phase } from './verdict.js'

export type Command = 'apply' | 'plan' | 'wait' | 'delete' | 'preview' | 'sweep' | 'list'

/** Named as in the config file. */
export type Kind =
  | 'extensions'
  | 'fluxConfigurations'
  | 'connectedClusters'
  | 'provisionedClusters'
  | 'gkeAzureClusters'

/**
 * What a resource shows, in the service's own names. A configuration adds `appliedRevision` and
 * `previousRevision`, and an extension `principalId`.
 */
export type Outputs = Readonly<Record<string, unknown>>

/**
 * A Report grows as the run goes. What has not started is `skipped`, and what is under way is
 * `cancelled`, so that it is true whenever the run is stopped.
 */
export interface Report {
  readonly command: Command
  status: Status
  durationMs: number
  /** Why the run is red. With several failures, the first. */
  problem?: Problem
  readonly warnings: Problem[]
  /** Sentences about the whole run: why it was skipped, what is left to do. */
  readonly notes: string[]
  /** The resources that are clusters themselves. */
  readonly resources: ResourceReport[]
  readonly clusters: ClusterReport[]
  readonly waves: WaveReport[]
  preview?: PreviewReport
  matrix?: readonly MatrixEntry[]
}

export interface ClusterReport {
  readonly id: string
  readonly name: string
  /** Counted from 1. */
  readonly wave: number
  status: Status
  durationMs: number
  /** Why it is red, or why it was skipped. */
  problem?: Problem
  readonly resources: ResourceReport[]
}

export interface ResourceReport {
  readonly kind: Kind
  readonly name: string
  /** Needed by another resource, not asked for: the Flux extension. */
  readonly isImplicit: boolean
  /** The `kind/name` of the resources that it comes after. */
  readonly after: readonly string[]
  change: Change
  /** Whether a write was sent. A plan sends none. */
  wasWritten: boolean
  status: Status
  problem?: Problem
  readonly notes: string[]
  outputs: Outputs
  objects: readonly ObjectState[]
  /** Milliseconds per phase. */
  readonly timings: Partial<Record<Phase, number>>
  /** The inputs of a step that undoes the change. A value that is not text is shown as YAML. */
  undoInputs?: Readonly<Record<string, unknown>>
}

export interface WaveReport {
  readonly number: number
  /** The size or the tag value, as the user wrote it. */
  readonly label: string
  status: Status
  durationMs: number
}

export interface PreviewReport {
  readonly pullRequest: number
  readonly name: string
  readonly namespace: string
  readonly url?: string
  readonly commit: string
}

export interface MatrixEntry {
  readonly 'subscription-id': string
  readonly count: number
  /** Its share of the `clusters` input, one id a line. Absent for a selection by tags. */
  readonly clusters?: string
}

export function emptyReport(command: Command): Report {
  return {
    command,
    status: 'cancelled',
    durationMs: 0,
    warnings: [],
    notes: [],
    resources: [],
    clusters: [],
    waves: [],
  }
}
