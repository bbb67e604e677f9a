import type { Change } from './change.js'
import type { SharedCheck } from './manifests.js'
import type { Overview } from './overview.js'
import type { Problem } from './problem.js'
import type { ListedRelease } from './release.js'
import type { Status } from './status.js'
import type { ObjectState, Phase } from './verdict.js'

/**
 * What a resource shows, in the service's own names. A configuration adds `appliedRevision` and
 * `previousRevision`, and an extension `principalId`.
 */
export type Outputs = Readonly<Record<string, unknown>>

/** How a run ended. In a cancelled run, what had not started is `skipped`, and the rest `cancelled`. */
export interface Report {
  readonly command: string
  /** Nothing was written or waited for, and each change is what an apply would do. */
  readonly isPlan?: boolean
  /** The run has Flux configurations, and `check-manifests` is false. */
  readonly isCheckOff?: boolean
  readonly status: Status
  readonly durationMs: number
  /** Why the run is red. With several failures, the first. */
  readonly problem?: Problem
  readonly warnings: readonly Problem[]
  /** Sentences about the whole run: why it was skipped, what is left to do. */
  readonly notes: readonly string[]
  /** The resources that are clusters themselves. */
  readonly resources: readonly ResourceReport[]
  readonly clusters: readonly ClusterReport[]
  readonly waves: readonly WaveReport[]
  readonly preview?: PreviewReport
  readonly matrix?: readonly MatrixEntry[]
  readonly overview?: Overview
  readonly releases?: readonly ListedRelease[]
  /** Each distinct result of the check of manifests. Absent if none was due. */
  readonly manifests?: readonly SharedCheck[]
  /** The path of the rendered YAML. */
  readonly manifestsFile?: string
  /** The commits that the report names, by their whole id. A subject is outside text, and may be unknown. */
  readonly commits?: Readonly<Record<string, { readonly url: string; readonly subject?: string }>>
  /** The path of the config file that `export` wrote, or of their folder for a fleet. */
  readonly exportFile?: string
}

export interface ClusterReport {
  readonly id: string
  readonly name: string
  /** Counted from 1. */
  readonly wave: number
  readonly status: Status
  readonly durationMs: number
  /** Why it is red, or why it was skipped. */
  readonly problem?: Problem
  readonly resources: readonly ResourceReport[]
}

export interface ResourceReport {
  /** Named as in the config file. */
  readonly kind: string
  readonly kindLabel: string
  readonly name: string
  /** Needed by another resource, not asked for: the Flux extension. */
  readonly isImplicit: boolean
  /** The `kind/name` of the resources that it comes after. */
  readonly after: readonly string[]
  readonly change: Change
  /** Whether a write was sent. A plan sends none. */
  readonly wasWritten: boolean
  readonly status: Status
  readonly problem?: Problem
  readonly notes: readonly string[]
  readonly outputs: Outputs
  readonly objects: readonly ObjectState[]
  /** Milliseconds per phase. */
  readonly timings: Partial<Record<Phase, number>>
  /** The inputs of a step that undoes the change. A value that is not text is shown as YAML. */
  readonly undoInputs?: Readonly<Record<string, unknown>>
}

export interface WaveReport {
  readonly number: number
  /** The size or the tag value, as the user wrote it. */
  readonly label: string
  readonly status: Status
  readonly durationMs: number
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

export function emptyReport(command: string): Report {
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
