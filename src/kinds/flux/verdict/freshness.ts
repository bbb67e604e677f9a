import { isDeepStrictEqual } from 'node:util'
import { type Configuration, millisecondsOf, pinOf, refNameOf } from '../model/configuration.js'
import type { Reading } from '../model/reading.js'
import type { Revision } from '../model/revision.js'
import {
  fetchedRevision,
  kustomizationOf,
  showsRevision,
  type Snapshot,
  sourceOf,
} from '../model/snapshot.js'
import type { Evidence, Runs, Sighting, Unmet } from './evidence.js'
import {
  MAX_CLOCK_SKEW,
  MAX_INTERVAL_FACTOR,
  MAX_ROUND_TRIP,
  MAX_STATUS_LAG,
  MIN_TIMEOUT,
  STAMP_PRECISION,
  USUAL_DELIVERY,
} from './timing.js'

// ARM does not say which spec a status describes. A status counts if it names a revision or a timeout
// that only the new spec could give, or if its run came after Azure's operation ended. Otherwise the
// action asks Flux for another run. Nothing is guessed from when a routine run was due.

/** From then on, ARM shows the cluster as it was after the write arrived. */
export function settlesAt({ succeededAt }: Evidence): number {
  return (succeededAt ?? Infinity) + MAX_STATUS_LAG
}

export function isSettled(evidence: Evidence): boolean {
  return evidence.snapshot.readAt >= settlesAt(evidence)
}

/** Adds this read to what has been seen of a kustomization's runs. */
export function runsOf(evidence: Evidence, key: string, before: Runs | undefined): Runs {
  const { baseline, snapshot } = evidence
  const { stage, stamp } = kustomizationOf(snapshot, key).reading
  const sighting = (
    known: Sighting | undefined,
    timeIn: (read: Snapshot) => Sighting['time'],
  ): Sighting => {
    const first = baseline ?? snapshot
    const last = known ?? { time: timeIn(first), firstSeenAt: first.answeredAt, isNew: false }
    const time = timeIn(snapshot) ?? last.time
    const isNew = evidence.succeededAt !== undefined
    return time === last.time ? last : { time, firstSeenAt: snapshot.answeredAt, isNew }
  }
  const hasEnded = stage === 'ready' || stage === 'failed'
  return {
    stamp: sighting(before?.stamp, (read) => kustomizationOf(read, key).reading.stamp),
    report: sighting(before?.report, (read) => read.reportedAt),
    showedNewTimeout: before?.showedNewTimeout || showsNewTimeout(evidence, key),
    settledStamp: before?.settledStamp ?? (hasEnded && isSettled(evidence) ? stamp : undefined),
  }
}

/** A kustomization's status is from a run of its live spec. */
export function liveSpecRule(evidence: Evidence, key: string, runs: Runs): Unmet | undefined {
  const { baseline, snapshot } = evidence
  if (!baseline || !needsNewRun(evidence, baseline, key)) return undefined
  const { revision } = kustomizationOf(snapshot, key).reading
  const isProven =
    onlyNewSpecGives(baseline, snapshot, revision) ||
    runs.showedNewTimeout ||
    ranSinceSuspension(baseline, key, runs) ||
    ranAfterOperation(evidence, runs)
  if (isProven) return undefined
  const reason = 'its settings changed, and the last run may have had the old ones'
  return { rule: 'live-spec', reason, needsRun: isSettled(evidence) }
}

/** Whether the status from before the write could pass for one of the new spec. */
function needsNewRun(evidence: Evidence, baseline: Snapshot, key: string): boolean {
  const { snapshot, succeededAt = Infinity } = evidence
  const was = kustomizationOf(baseline, key).reading
  const oldSpec = baseline.configuration.kustomizations[key]
  if (!oldSpec && was.stage === 'silent') return false
  // A spec that a failed write kept from the cluster would have run by then.
  const mayBeMissing = baseline.hasFailed && snapshot.readAt <= succeededAt + MAX_ROUND_TRIP
  return (
    baseline.configuration.suspend ||
    mayBeMissing ||
    !isDeepStrictEqual(oldSpec, snapshot.configuration.kustomizations[key]) ||
    isPinReturning(baseline, snapshot, was)
  )
}

/** A suspended spec gives no run at all. */
function ranSinceSuspension(baseline: Snapshot, key: string, { stamp }: Runs): boolean {
  const { isSuspended = false, reading } = kustomizationOf(baseline, key)
  const wasAtRest = baseline.configuration.suspend && isSuspended && reading.stage !== 'running'
  return wasAtRest && stamp.time !== reading.stamp
}

function ranAfterOperation(evidence: Evidence, { stamp, settledStamp = Infinity }: Runs): boolean {
  const { succeededAt = Infinity } = evidence
  // The stamp is on the cluster's clock, so it must also have appeared after the operation.
  const isLater = (stamp.time ?? 0) > Math.min(succeededAt, settledStamp)
  return isSettled(evidence) && isLater && stamp.firstSeenAt > succeededAt
}

/** The timeout is the one setting that Flux repeats in a status, while a run lasts or after it failed. */
function showsNewTimeout({ baseline, snapshot }: Evidence, key: string): boolean {
  if (!baseline || baseline.hasFailed || baseline.isBusy) return false
  const askedIn = ({ configuration }: Snapshot): number =>
    Math.max(millisecondsOf(configuration.kustomizations[key]?.timeoutInSeconds), MIN_TIMEOUT)
  const shownIn = (read: Snapshot): number | undefined =>
    kustomizationOf(read, key).reading.timeoutMs
  const asked = askedIn(snapshot)
  return shownIn(snapshot) === asked && ![askedIn(baseline), shownIn(baseline)].includes(asked)
}

/** Whether a run that is under way has the live spec, and is not an older one that must finish first. */
export function beganWithLiveSpec(evidence: Evidence, reading: Reading, runs: Runs): boolean {
  const { baseline, snapshot } = evidence
  return (
    !baseline ||
    (baseline.modifiedAt === snapshot.modifiedAt && showsLastWrite(baseline)) ||
    onlyNewSpecGives(baseline, snapshot, reading.revision) ||
    runs.showedNewTimeout ||
    (reading.stamp ?? 0) > settlesAt(evidence) + MAX_CLOCK_SKEW
  )
}

/** The statuses as a whole show the cluster after the last write, whoever made it. */
export function currentStatusRule(evidence: Evidence, runs: readonly Runs[]): Unmet | undefined {
  const { baseline, snapshot, succeededAt } = evidence
  const rule = 'current-status'
  if (succeededAt === undefined) return { rule, reason: "Azure's operation is still running" }
  if (!baseline || onlyNewSpecGives(baseline, snapshot, sourceOf(snapshot).reading.revision)) {
    return undefined
  }
  if (!hasFetchedAgain(evidence, baseline)) {
    return { rule, reason: 'the source may have yet to fetch' }
  }
  if (showsLastWrite(baseline) || runs.some((each) => each.showedNewTimeout)) return undefined
  return earlierWriteRule(evidence, baseline, runs)
}

/** A fetch that finds nothing new changes no status, so only time shows that there was one. */
function hasFetchedAgain(evidence: Evidence, baseline: Snapshot): boolean {
  const { snapshot, needsNewFetch } = evidence
  if (startsFetch(baseline, snapshot.configuration)) return isSettled(evidence)
  if (!needsNewFetch) return true
  const { stamp, storedAt = 0 } = sourceOf(snapshot).reading
  const isNew = stamp !== sourceOf(baseline).reading.stamp
  if (isNew && storedAt > baseline.answeredAt + MAX_CLOCK_SKEW) return true
  const intervalMs = millisecondsOf(snapshot.configuration.source.syncIntervalInSeconds)
  return snapshot.readAt > baseline.answeredAt + intervalMs * MAX_INTERVAL_FACTOR + MAX_STATUS_LAG
}

function startsFetch({ configuration: before }: Snapshot, after: Configuration): boolean {
  const fieldsOf = ({ suspend, sourceKind, source }: Configuration): unknown => [
    suspend,
    sourceKind,
    source,
  ]
  return !isDeepStrictEqual(fieldsOf(before), fieldsOf(after))
}

/**
 * Somebody wrote the configuration shortly before this step. ARM keeps no old spec, so there is no
 * telling which kustomizations that write changed, or whether it changed any.
 */
function earlierWriteRule(
  evidence: Evidence,
  baseline: Snapshot,
  runs: readonly Runs[],
): Unmet | undefined {
  const { snapshot } = evidence
  const unmet = (reason: string): Unmet => ({ rule: 'current-status', reason })
  const writtenAt = baseline.modifiedAt ?? baseline.readAt
  const sinceWriteMs = snapshot.readAt - writtenAt
  const isLongAgo = sinceWriteMs > MAX_ROUND_TRIP && !baseline.isBusy && !baseline.hasFailed
  if (!isSettled(evidence) && !isLongAgo) {
    return unmet('the configuration was written a short while ago, and the status may be older')
  }
  const isDatedAfter = ({ time = 0 }: Sighting): boolean => time > writtenAt - STAMP_PRECISION
  const hasRun = ({ stamp }: Runs): boolean =>
    isDatedAfter(stamp) && (!baseline.isBusy || stamp.isNew)
  if (runs.some(hasRun)) return undefined
  // A write of the same spec starts no run. Time stands in for one, unless the agent has stopped.
  if (sinceWriteMs <= USUAL_DELIVERY) return unmet('Flux has not run since the last write')
  const hasReported = ({ report }: Runs): boolean =>
    report.isNew || (!baseline.isBusy && (!report.time || isDatedAfter(report)))
  return runs.every(hasReported)
    ? undefined
    : { ...unmet("the cluster's agent has reported nothing since the last write"), needsRun: true }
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

/** Whether the spec's pin, branch or tag could lead to this revision. */
export function couldGive(configuration: Configuration, revision: Revision): boolean {
  const [pin, ref] = [pinOf(configuration), refNameOf(configuration)]
  return (!pin || pin === revision.id) && (!ref || !revision.ref || ref === revision.ref)
}

function onlyNewSpecGives(
  baseline: Snapshot,
  live: Snapshot,
  revision: Revision | undefined,
): boolean {
  // After somebody else's write, the live spec need not give our own commit either.
  if (!revision || !couldGive(live.configuration, revision)) return false
  if (couldGive(baseline.configuration, revision)) return false
  const pin = pinOf(baseline.configuration)
  const isCaughtUp = showsLastWrite(baseline) || (pin && fetchedRevision(baseline)?.id === pin)
  return Boolean(isCaughtUp) && !showsRevision(baseline, revision)
}

/** Whether the statuses in a read already reflect the last write before it, whoever made it. */
function showsLastWrite(read: Snapshot): boolean {
  const { modifiedAt, createdAt, readAt, configuration } = read
  if (read.hasFailed) return false
  if (modifiedAt !== undefined && modifiedAt === createdAt) return true
  if (read.isBusy) return false
  if (modifiedAt === undefined || readAt > modifiedAt + MAX_ROUND_TRIP) return true
  // A stamp from the future shows a clock that is too fast to compare with Azure's.
  if ((read.reportedAt ?? 0) > read.answeredAt + MAX_CLOCK_SKEW) return false
  // A pin that was fetched after the write came with it. Each kustomization then has to apply it.
  const { revision, storedAt = 0 } = sourceOf(read).reading
  return (
    revision !== undefined &&
    revision.id === pinOf(configuration) &&
    storedAt > modifiedAt + MAX_CLOCK_SKEW
  )
}
