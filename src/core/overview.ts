import type { Problem } from './problem.js'
import type { Release } from './release.js'

const UNHEALTHY = ['failed', 'not-ready', 'missing', 'offline', 'unreadable', 'stale'] as const

/** Worst first. docs/reference.md says what each means. */
export const HEALTHS = [...UNHEALTHY, 'progressing', 'suspended', 'healthy', 'empty'] as const

export type Health = (typeof HEALTHS)[number]

/** Whether `fail-on-unhealthy` makes it red. */
export function isUnhealthy(health: Health): boolean {
  return HEALTHS.indexOf(health) < UNHEALTHY.length
}

export interface HealthState {
  readonly health: Health
  /** Why it is not simply healthy. */
  readonly problem?: Problem
}

/** What runs where, as `status` found it. For one environment, the worst health comes first. */
export interface Overview {
  /** The clusters that are offline, empty, or cannot be read in whole or in part. */
  readonly clusters: readonly Row<HealthState>[]
  readonly configurations: readonly Row<ConfigurationState>[]
  readonly extensions: readonly Row<ExtensionState>[]
}

/** One state, with all the clusters that are in it. */
export type Row<State> = State & {
  /** Set where several environments are shown. */
  readonly environment?: string
  readonly clusterCount: number
  readonly clusters: readonly { readonly id: string; readonly name: string }[]
}

export interface ConfigurationState extends HealthState {
  readonly name: string
  readonly url?: string
  readonly branch?: string
  /** The commit or digest that it is pinned to. */
  readonly pin?: string
  /** What every kustomization has applied. Unset where Azure does not show that. */
  readonly revision?: string
  /** What the source has fetched. */
  readonly fetched?: string
  readonly behind?: Behind
  readonly suspended?: boolean
  /** The record of what it has now. */
  readonly release?: Release
  /** The record of the hold that it is under. */
  readonly hold?: Release
  /** Whether Azure shows a write that is later than every record. */
  readonly hasUnrecordedWrite?: boolean
  /** Set if only a rollback's pin keeps it from following this ref. */
  readonly formerRef?: string
  /** Since the cluster last reported on it. A row gives the oldest of its clusters. */
  readonly statusAgeMs?: number
}

/** How far a revision is behind its branch. */
export type Behind =
  /** A revision is not on its branch after a force push, or when it was pinned from another. */
  | { readonly commits: number; readonly isOnBranch: boolean }
  /** Why that is not known. */
  | { readonly unknown: string }

export interface ExtensionState extends HealthState {
  readonly name: string
  readonly type?: string
  /** The version that is installed. */
  readonly version?: string
}
