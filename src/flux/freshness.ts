import { isDeepStrictEqual } from 'node:util'
import { MINUTE, SECOND } from '../core/clock.js'
import { type Configuration, millisecondsOf, pinOf, refNameOf } from './configuration.js'
import type { Evidence } from './expectation.js'
import type { Reading } from './reading.js'
import { type Revision, sameRevision } from './revision.js'
import { fetchedRevision, kustomizationOf, type Snapshot, sourceOf } from './snapshot.js'
import type { Track } from './track.js'

// ARM does not say which spec a status describes. These rules tell a new status from an old one.

/** A status reaches ARM within a minute. */
export const STATUS_LAG = 65 * SECOND
/** After a write this recent, some kustomization must have run. */
const JUST_WRITTEN = 5 * MINUTE
/** A write reaches the cluster, and its status ARM, within this. AKS has taken 5 min 12 s. */
const RECENT_WRITE = 7 * MINUTE
const CLOCK_SKEW = 30 * SECOND
/** Flux shortens an interval by up to 5%. */
export const EARLIEST_RECHECK = 0.95

/** From then on, ARM shows the cluster as it was after the write arrived. */
export function settlesAt({ succeededAt }: Evidence): number {
  return (succeededAt ?? Infinity) + STATUS_LAG
}

export function isSettled(evidence: Evidence): boolean {
  return evidence.snapshot.readAt >= settlesAt(evidence)
}

/** Whether the statuses as a whole can be about the live spec, and not about an earlier one. */
export function isCurrent(evidence: Evidence): boolean {
  const { baseline, snapshot, succeededAt } = evidence
  if (succeededAt === undefined) return false
  if (!baseline || onlyNewSpecGives(baseline, sourceOf(snapshot).reading.revision)) return true
  const settled = isSettled(evidence)
  if (!settled && fetchesDifferently(baseline.configuration, snapshot.configuration)) return false
  if (showsLastWrite(baseline)) return true

  const writtenAt = baseline.modifiedAt ?? baseline.readAt
  if (snapshot.readAt > writtenAt + RECENT_WRITE && !baseline.isBusy && !baseline.hasFailed) {
    return true
  }
  if (snapshot.readAt > writtenAt + JUST_WRITTEN) return settled
  const hasRunSince = (key: string): boolean =>
    (kustomizationOf(snapshot, key).reading.stamp ?? 0) > writtenAt - SECOND
  return settled && Object.keys(snapshot.configuration.kustomizations).some(hasRunSince)
}

/**
 * Whether a kustomization ran again, on the same revision, sooner than its interval. That proves a
 * new spec only after a routine run, since a run that something else started keeps the old timer.
 */
export function earlyRun(evidence: Evidence, key: string, last?: Reading): Track['earlyRun'] {
  const { baseline, snapshot } = evidence
  const { stamp, revision = fetchedRevision(snapshot) } = kustomizationOf(snapshot, key).reading
  if (!baseline || !stamp || last?.stage !== 'ready' || !last.stamp) return undefined
  const { syncIntervalInSeconds, timeoutInSeconds } =
    baseline.configuration.kustomizations[key] ?? {}
  const dueAt = last.stamp + millisecondsOf(syncIntervalInSeconds) * EARLIEST_RECHECK - SECOND
  if (stamp <= last.stamp || stamp >= dueAt || !sameRevision(revision, last.revision)) {
    return undefined
  }
  const { storedAt = Infinity } = sourceOf(snapshot).reading
  const lastStartedAt = Math.max(storedAt, (baseline.modifiedAt ?? 0) + RECENT_WRITE)
  // That run may have had to wait for another to finish.
  return last.stamp > lastStartedAt + 2 * millisecondsOf(timeoutInSeconds) ? 'certain' : 'likely'
}

/** Whether a kustomization's status is from a run of its live spec. */
export function isOfLiveSpec(evidence: Evidence, key: string, early: Track['earlyRun']): boolean {
  const { baseline, snapshot, succeededAt = Infinity } = evidence
  if (!baseline) return true
  const was = kustomizationOf(baseline, key).reading
  const now = kustomizationOf(snapshot, key).reading
  const oldSpec = baseline.configuration.kustomizations[key]
  if (!oldSpec && was.stage === 'silent') return true
  const { suspend } = baseline.configuration
  // A spec that a failed write kept from the cluster would have run by then.
  const mayBeMissing = baseline.hasFailed && snapshot.readAt <= succeededAt + RECENT_WRITE
  const isEdited =
    suspend ||
    mayBeMissing ||
    !isDeepStrictEqual(oldSpec, snapshot.configuration.kustomizations[key])
  const isReturning = isPinReturning(baseline, snapshot, was)
  if (!isEdited && !isReturning) return true
  if (now.stamp === was.stamp) return false
  if (onlyNewSpecGives(baseline, now.revision)) return true

  const settled = isSettled(evidence)
  const isAlone = showsLastWrite(baseline) && !isReturning
  const isProven = early === 'certain' || suspend || isMended(was, now)
  if (!settled) return isAlone && isProven
  const isNewResult =
    (now.stage === 'ready' || now.stage === 'failed') &&
    (now.stage !== was.stage || !sameRevision(now.revision, was.revision))
  return isProven || early !== undefined || isNewResult || (now.stamp ?? 0) > succeededAt
}

/** Whether a run still under way is the live spec's, and not one that has to finish first. */
export function isSurelyOfLiveSpec(evidence: Evidence, { revision, stamp = 0 }: Reading): boolean {
  const { baseline } = evidence
  return (
    !baseline || onlyNewSpecGives(baseline, revision) || stamp > settlesAt(evidence) + CLOCK_SKEW
  )
}

/** The old spec could not even build this revision. */
function isMended(was: Reading, now: Reading): boolean {
  const wasHopeless = was.isFinal === true && was.reason !== 'HealthCheckFailed'
  return wasHopeless && now.stage === 'ready' && sameRevision(was.revision, now.revision)
}

/** The status still shows the commit that we pin again, though another was pinned in between. */
function isPinReturning(baseline: Snapshot, snapshot: Snapshot, was: Reading): boolean {
  const [before, after] = [pinOf(baseline.configuration), pinOf(snapshot.configuration)]
  return (
    before !== undefined &&
    before !== after &&
    was.revision !== undefined &&
    was.revision.id === after &&
    // What was never fetched never ran.
    sourceOf(baseline).reading.stage !== 'failed'
  )
}

function onlyNewSpecGives(baseline: Snapshot, revision: Revision | undefined): boolean {
  if (!revision) return false
  const [pin, ref] = [pinOf(baseline.configuration), refNameOf(baseline.configuration)]
  const oldSpecGives =
    (!pin || pin === revision.id) && (!ref || !revision.ref || ref === revision.ref)
  const isCaughtUp = showsLastWrite(baseline) || (pin && fetchedRevision(baseline)?.id === pin)
  const wasShown = baseline.objects.some(
    (object) => !object.appliedBy && sameRevision(object.reading.revision, revision),
  )
  return !oldSpecGives && Boolean(isCaughtUp) && !wasShown
}

/** Whether the statuses in a read already reflect the last write before it, whoever made it. */
function showsLastWrite(read: Snapshot): boolean {
  const { modifiedAt, createdAt, readAt, configuration } = read
  if (read.hasFailed) return false
  if (modifiedAt !== undefined && modifiedAt === createdAt) return true
  if (read.isBusy) return false
  if (modifiedAt === undefined || readAt > modifiedAt + RECENT_WRITE) return true
  // A pin that was fetched after the write came with it. Each kustomization then has to apply it.
  const { revision, storedAt = 0 } = sourceOf(read).reading
  return (
    revision !== undefined &&
    revision.id === pinOf(configuration) &&
    storedAt > modifiedAt + CLOCK_SKEW
  )
}

function fetchesDifferently(before: Configuration, after: Configuration): boolean {
  const whatIsFetched = ({ suspend, sourceKind, source }: Configuration): object => {
    const { syncIntervalInSeconds, timeoutInSeconds, ...rest } = source
    return { suspend, sourceKind, ...rest }
  }
  return !isDeepStrictEqual(whatIsFetched(before), whatIsFetched(after))
}
