import type { Loss } from './change.js'
import type { Delivery } from './delivery.js'
import type { Problem } from './problem.js'

/** Worst first. A whole takes the worst outcome of its parts. */
const OUTCOMES = ['failed', 'not-checked', 'passed'] as const

export type ManifestsOutcome = (typeof OUTCOMES)[number]

/** Nothing, if there are no outcomes. */
export function worstManifestsOutcome(
  outcomes: readonly ManifestsOutcome[],
): ManifestsOutcome | undefined {
  return OUTCOMES.find((outcome) => outcomes.includes(outcome))
}

/** What a commit would do through one Flux configuration. It names no cluster, so many can share it. */
export interface ManifestsCheck {
  readonly outcome: ManifestsOutcome
  readonly kustomizations: readonly KustomizationCheck[]
  /** What Flux is sure to fail on. */
  readonly failures: readonly Problem[]
  /** Why a kustomization was not checked, and what would help. */
  readonly notChecked: readonly Problem[]
  readonly warnings: readonly Problem[]
  /** The findings that the base has too, and that this change has no part in. They decide nothing. */
  readonly preexisting?: {
    readonly failures: readonly Problem[]
    readonly others: readonly Problem[]
  }
  /** Every object that holds data and would be deleted. They are among the warnings too. */
  readonly dataLosses: readonly Loss[]
  readonly diff: ManifestsDiff
  /** The first images in what was built of the new commit. */
  readonly images?: readonly string[]
  /** For the wait alone. Absent if nothing was compared. */
  readonly delivery?: Delivery
}

export interface KustomizationCheck {
  /** `namespace/name` */
  readonly id: string
  readonly path: string
  readonly outcome: ManifestsOutcome
}

/** Gravest first. An `orphaned` object leaves the manifests, and stays in the cluster. */
export const OBJECT_ACTIONS = ['deleted', 'orphaned', 'changed', 'moved', 'added'] as const

export type ObjectAction = (typeof OBJECT_ACTIONS)[number]

export interface ManifestsDiff {
  readonly counts: Readonly<Record<ObjectAction, number>>
  /** How many of the changes come from the base alone, which the cluster does not run yet. */
  readonly fromBase: number
  readonly images: readonly ImageChange[]
  /** Gravest first, and what holds data before the rest. A very long list is cut, and `counts` stays whole. */
  readonly objects: readonly ObjectChange[]
  readonly releases: readonly ReleaseChange[]
  /** What changes in the manifests and not on the cluster. It is in none of the lists above. */
  readonly notDeployed?: readonly NotDeployed[]
  /** What the comparison could not see, as sentences. With any, nobody may say "no changes". */
  readonly unknowns: readonly string[]
}

export interface ObjectChange {
  readonly action: ObjectAction
  /** `Deployment shop/web` */
  readonly object: string
  /** Why it happens, or what stands in place of a diff. */
  readonly note?: string
  /** Unified, without file headers. A Secret has none. */
  readonly diff?: string
  /** Lines that were cut from the end of `diff`. */
  readonly cutLines?: number
  /** Only the labels that give its chart's or its app's version change. It has no `diff`. */
  readonly isRelabelled?: boolean
  /** Set when the cluster lags the pull request's base. */
  readonly from?: 'pull-request' | 'base' | 'both'
}

export interface NotDeployed {
  readonly object: string
  readonly reason: string
}

export interface ImageChange {
  /** Absent for a container that is added. */
  readonly before?: string
  /** Absent for a container that is removed. */
  readonly after?: string
  /** The first of the objects in which it changes, and their number. */
  readonly object: string
  readonly count: number
  readonly isFromBase?: boolean
}

/** A HelmRelease that is new, or whose spec, values or chart change. */
export interface ReleaseChange {
  readonly namespace: string
  readonly name: string
  readonly chart: string
  /** The chart's versions, where the manifests give them. */
  readonly before?: string
  readonly after?: string
  /** Whether Helm is sure to install or upgrade. Otherwise the release may keep its old status. */
  readonly runsHelm: boolean
  /** Whether the chart's own objects are in the diff. */
  readonly isRendered: boolean
}

/** A check, and where it holds. */
export interface CheckedConfiguration {
  readonly configuration: string
  /** The cluster's name. For `check`, the environment's if there is one. */
  readonly cluster?: string
  readonly check: ManifestsCheck
  /** The web address to which a file's path is added: `https://github.com/o/r/blob/<commit>`. */
  readonly filesUrl?: string
  /** Set if the configuration's pinned commit would move. `url` leads to the comparison. */
  readonly pin?: { readonly before: string; readonly after: string; readonly url?: string }
}

/** A check, and all the clusters for which it came out the same. */
export interface SharedCheck extends Omit<CheckedConfiguration, 'cluster' | 'pin'> {
  readonly clusters: readonly string[]
  readonly pins: readonly NonNullable<CheckedConfiguration['pin']>[]
}

export function changeCount({ counts }: ManifestsDiff): number {
  return OBJECT_ACTIONS.reduce((sum, action) => sum + counts[action], 0)
}

/** True only if everything could be compared, and nothing differs. */
export function changesNothing(diff: ManifestsDiff): boolean {
  const { releases, unknowns, notDeployed = [] } = diff
  return changeCount(diff) + releases.length + unknowns.length + notDeployed.length === 0
}
