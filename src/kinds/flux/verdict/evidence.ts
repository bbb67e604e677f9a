import { HISTORY_SOURCE } from '../../../core/history.js'
import type { Delivery } from '../../../core/delivery.js'
import type { Problem } from '../../../core/problem.js'
import { objectLabel } from '../../../core/verdict.js'
import { input } from '../../../core/wording.js'
import { refNameOf } from '../model/configuration.js'
import { isRevision, type Revision, shortId } from '../model/revision.js'
import type { Reading } from '../model/reading.js'
import { fetchedRevision, type FluxObject, type Snapshot, sourceOf } from '../model/snapshot.js'

/** How the commits in a snapshot are related. */
export interface Lineage {
  /** They contain the expected commit, and the live spec leads to them. */
  readonly successors: ReadonlySet<string>
  /** They come before the commit that the source has fetched. A chart's may follow it, if the pin went back. */
  readonly outdated: ReadonlySet<string>
  /** GitHub was asked about these, and could not answer. */
  readonly unanswered?: ReadonlySet<string>
}

/** All that one judgement rests on, besides what is remembered. */
export interface Evidence {
  readonly snapshot: Snapshot
  /** The read before the write, or else the first read. A new configuration has none. */
  readonly baseline?: Snapshot
  /** By label, the earlier status of each release that the manifests' diff says Helm will upgrade. */
  readonly oldReleases?: ReadonlyMap<string, Reading>
  /** Unset if the manifests were not compared. */
  readonly delivery?: Delivery
  /** The expected revision: a whole id or the start of one. Unset when it cannot be known. */
  readonly revision?: string
  /** No revision is expected, and what the source fetched before this step will not do. */
  readonly needsNewFetch?: boolean
  readonly lineage: Lineage
  /** The kustomizations that count. */
  readonly waitFor: readonly string[]
  /** Unset: from each kustomization's retry interval. */
  readonly graceMs?: number
  /** Whether this step set out to decide the spec, and not only to watch it. */
  readonly isOurs?: boolean
  /** How long the whole wait may last. */
  readonly waitMs?: number
  /** When the last write was first seen to have succeeded. Unset while it runs. */
  readonly succeededAt?: number
}

export function isAccepted(evidence: Evidence, revision: Revision | undefined): boolean {
  return expectedRevisionRule(evidence, revision) === undefined
}

/** The revision is the expected one or a successor. If none is expected, it is what was fetched. */
export function expectedRevisionRule(
  { snapshot, lineage, revision: expected }: Evidence,
  revision: Revision | undefined,
): Unmet | undefined {
  const unmet = (reason: string): Unmet => ({ rule: 'expected-revision', reason })
  if (!revision) return unmet('the status names no revision')
  const desiredRef = refNameOf(snapshot.configuration)
  if (revision.ref && desiredRef && revision.ref !== desiredRef) {
    return unmet(`the status is about ${revision.ref}, not ${desiredRef}`)
  }
  const shown = `the status is about ${shortId(revision.id)}`
  if (!expected) {
    const isFetched =
      sourceOf(snapshot).reading.stage === 'ready' && revision.id === fetchedRevision(snapshot)?.id
    return isFetched ? undefined : unmet(`${shown}, and the source has yet to confirm that`)
  }
  if (isRevision(revision.id, expected) || lineage.successors.has(revision.id)) return undefined
  return lineage.unanswered?.has(revision.id)
    ? unmet(`${shown}, and ${HISTORY_SOURCE} cannot say whether that contains ${shortId(expected)}`)
    : unmet(`${shown}, not ${shortId(expected)}`)
}

/** The rules that an object must meet to be ready. The debug log names them. */
export type Rule =
  | 'current-status'
  | 'expected-revision'
  | 'live-spec'
  | 'finished-run'
  | 'no-failure'
  | 'one-more-run'
  | 'parent-first'
  | 'not-behind'
  | 'helm-has-run'
  | 'late-input'
  | 'removed'
  | 'live-agent'

/** The rule that an object has yet to meet. */
export interface Unmet {
  readonly rule: Rule
  /** Why, as a clause for the log. */
  readonly reason: string
  /** What a time-out should report, though it cannot end the wait. */
  readonly problem?: Problem
  /** Only another run of this kustomization can meet the rule, and none is due soon. */
  readonly needsRun?: boolean
}

/** A failure that this change is to blame for. */
export interface ObjectFailure {
  readonly problem: Problem
  /** When its grace began, on the runner's clock. */
  readonly since: number
  readonly isFinal: boolean
  /** How much longer than the usual grace it may last. */
  readonly extraGraceMs?: number
  readonly revision?: Revision
}

/** How far one object has come with this change. It is remembered from poll to poll. */
export interface Progress {
  /** Seen ready for this change, with nothing since that undoes it. */
  readonly isReady?: boolean
  readonly unmet?: Unmet
  readonly failure?: ObjectFailure
  readonly revision?: Revision
  /** A kustomization has put this change's objects on the cluster, or one of those is ready since. */
  readonly hasApplied?: boolean
  /** A kustomization's health check failed on Flux objects that may yet recover, so their status decides. */
  readonly defersToApplied?: boolean
  /** For an applied object: the revision of its kustomization that all this is about. */
  readonly rootRevision?: Revision
  /** How an applied object was failing, or busy, before this change reached it. */
  readonly inherited?: Reading
  /** The health check that a kustomization was last seen in, with no result since. */
  readonly check?: HealthCheck
  readonly runs?: Runs
  readonly reread?: Reread
}

export interface HealthCheck {
  readonly stamp: number
  readonly timeoutMs: number
  readonly firstSeenAt: number
  /** For how long ARM has shown it. */
  readonly shownMs: number
  readonly isOfLiveSpec: boolean
  /** It began just when the check before it ran out of time. */
  readonly followsTimeout: boolean
}

/** A time on the cluster's clock, and when ARM first showed it, on the runner's. */
export interface Sighting {
  readonly time?: number
  readonly firstSeenAt: number
  /** It first showed after the baseline, and not while Azure's operation still ran. */
  readonly isNew: boolean
}

/** What has been seen of a kustomization's runs, whichever spec they had. */
export interface Runs {
  readonly stamp: Sighting
  /** The agent's latest report. */
  readonly report: Sighting
  /** A run named a timeout that only the new spec has. Every later run has that spec too. */
  readonly showedNewTimeout: boolean
  /** The stamp of a result that stood after the write had arrived. Every later run has the live spec. */
  readonly settledStamp?: number
}

/** Whether an object has run since the ConfigMaps and Secrets that it reads were changed. */
export interface Reread {
  readonly isDone: boolean
  /** For one of the configuration's own kustomizations, the revision that this is about. */
  readonly revision?: string
  /** When they were first known to be applied. */
  readonly liveSince?: number
  /** Its status in the latest read since then. */
  readonly seen?: { readonly stamp?: number; readonly isRunning: boolean }
}

/** By object label. */
export type ProgressByObject = ReadonlyMap<string, Progress>

export const IN_GRACE: Unmet = {
  rule: 'no-failure',
  reason: `it has failed, and may recover within ${input('failure-grace')}`,
}

/** For an object that is neither ready nor failed. */
export function unfinished({ stage, checkStamp, reason }: Reading): Unmet {
  const rule = 'finished-run'
  if (stage === 'silent') return { rule, reason: 'Azure shows no status yet' }
  if (stage === 'running') {
    return { rule, reason: checkStamp ? 'health checks are running' : 'Flux is at work' }
  }
  const awaited = reason === 'DependencyNotReady' ? 'a dependency' : 'the source'
  return { rule, reason: `${awaited} must be ready first` }
}

export function problemAt(object: FluxObject): Problem {
  const { reason, message, isStalled } = object.reading
  const origin = { speaker: 'flux', kind: object.kind, isStalled } as const
  return { object: objectLabel(object), reason, message, origin }
}

const MAX_LABELS = 5

export function firstLabels(labels: readonly string[]): string {
  const more = labels.length > MAX_LABELS ? [`${labels.length - MAX_LABELS} more`] : []
  return [...labels.slice(0, MAX_LABELS), ...more].join(', ')
}
