import { isDeepStrictEqual } from 'node:util'
import { type Configuration, millisecondsOf, pinOf, refNameOf } from '../model/configuration.js'
import { type Revision, sameRevision } from '../model/revision.js'
import type { Evidence, Runs, Unmet } from './evidence.js'
import type { Reading } from '../model/reading.js'
import {
  fetchedRevision,
  kustomizationOf,
  showsRevision,
  type Snapshot,
  sourceOf,
} from '../model/snapshot.js'
import {
  MAX_CLOCK_SKEW,
  MAX_ROUND_TRIP,
  MAX_STATUS_LAG,
  MIN_INTERVAL_FACTOR,
  STAMP_PRECISION,
  USUAL_DELIVERY,
} from './timing.js'

// ARM does not say which spec a status describes. These rules tell a new status from an old one.

/** From then on, ARM shows the cluster as it was after the write arrived. */
export function settlesAt({ succeededAt }: Evidence): number {
  return (succeededAt ?? Infinity) + MAX_STATUS_LAG
}

export function isSettled(evidence: Evidence): boolean {
  return evidence.snapshot.readAt >= settlesAt(evidence)
}

/** The statuses as a whole were reported after the last write, whoever made it. */
export function currentStatusRule(evidence: Evidence): Unmet | undefined {
  const { baseline, beforeArrival, snapshot, succeededAt } = evidence
  const unmet = (reason: string): Unmet => ({ rule: 'current-status', reason })
  if (succeededAt === undefined) return unmet("Azure's operation is still running")
  if (!baseline || onlyNewSpecGives(baseline, sourceOf(snapshot).reading.revision)) return undefined
  const settled = isSettled(evidence)
  if (!settled && fetchesDifferently(baseline.configuration, snapshot.configuration)) {
    return unmet("the source was changed, and the status may be the old source's")
  }
  if (showsLastWrite(baseline)) return undefined

  const writtenAt = baseline.modifiedAt ?? baseline.readAt
  const sinceWriteMs = snapshot.readAt - writtenAt
  const isLongAgo = sinceWriteMs > MAX_ROUND_TRIP && !baseline.isBusy && !baseline.hasFailed
  if (!settled && !isLongAgo) {
    return unmet('the configuration was written a short while ago, and the status may be older')
  }
  const early = (baseline.isBusy && beforeArrival) || baseline
  const hasRunSince = (key: string): boolean => {
    const { stamp = 0 } = kustomizationOf(snapshot, key).reading
    // A run that showed while the write was on its way may be an earlier write's, or a push's.
    const isTooEarly = baseline.isBusy && stamp === kustomizationOf(early, key).reading.stamp
    return stamp > writtenAt - STAMP_PRECISION && !isTooEarly
  }
  if (Object.keys(snapshot.configuration.kustomizations).some(hasRunSince)) return undefined
  // A write of the same spec starts no run. Time stands in for one, unless the agent has stopped.
  if (sinceWriteMs <= USUAL_DELIVERY) return unmet('Flux has not run since the last write')
  const { reportedAt = Infinity } = snapshot
  // A report that stood while the operation still ran may be from before the write arrived.
  const hadReported = !baseline.isBusy && reportedAt > writtenAt - STAMP_PRECISION
  return hadReported || reportedAt !== early.reportedAt
    ? undefined
    : { ...unmet("the cluster's agent has reported nothing since the last write"), needsRun: true }
}

/** Adds this read to what has been seen of a kustomization's runs. */
export function runsOf(evidence: Evidence, key: string, before: Runs | undefined): Runs {
  const { baseline, snapshot } = evidence
  const { reading } = kustomizationOf(snapshot, key)
  const { reportedAt, answeredAt } = snapshot
  const lastResult = before?.lastResult ?? (baseline && kustomizationOf(baseline, key).reading)
  return {
    lastResult: isResult(reading) ? reading : lastResult,
    report:
      before && before.report.reportedAt === reportedAt
        ? before.report
        : { reportedAt, firstSeenAt: answeredAt },
    earlyRun: before?.earlyRun ?? earlyRun(evidence, key, lastResult),
    settledStamp:
      before?.settledStamp ??
      (isResult(reading) && isSettled(evidence) ? reading.stamp : undefined),
  }
}

function isResult({ stage }: Reading): boolean {
  return stage === 'ready' || stage === 'failed'
}

/**
 * Whether a kustomization ran again, on the same revision, sooner than its interval. That proves a
 * new spec only after a routine run, since a run that something else started keeps the old timer.
 */
function earlyRun(evidence: Evidence, key: string, last?: Reading): Runs['earlyRun'] {
  const { baseline, snapshot } = evidence
  const { stamp, revision = fetchedRevision(snapshot) } = kustomizationOf(snapshot, key).reading
  if (!baseline || !stamp || last?.stage !== 'ready' || !last.stamp) return undefined
  const { syncIntervalInSeconds, timeoutInSeconds } =
    baseline.configuration.kustomizations[key] ?? {}
  const dueAt =
    last.stamp + millisecondsOf(syncIntervalInSeconds) * MIN_INTERVAL_FACTOR - STAMP_PRECISION
  if (stamp <= last.stamp || stamp >= dueAt || !sameRevision(revision, last.revision)) {
    return undefined
  }
  const { storedAt = Infinity } = sourceOf(snapshot).reading
  const lastStartedAt = Math.max(storedAt, (baseline.modifiedAt ?? 0) + MAX_ROUND_TRIP)
  // That run may have had to wait for another to finish.
  return last.stamp > lastStartedAt + 2 * millisecondsOf(timeoutInSeconds) ? 'certain' : 'likely'
}

/** A kustomization's status is from a run of its live spec. */
export function liveSpecRule(evidence: Evidence, key: string, runs: Runs): Unmet | undefined {
  if (isOfLiveSpec(evidence, key, runs)) return undefined
  const rule = 'live-spec'
  return isSettled(evidence)
    ? { rule, reason: 'the last run may have been a routine one of the old spec', needsRun: true }
    : { rule, reason: "the spec was changed, and the status may be the old spec's" }
}

function isOfLiveSpec(evidence: Evidence, key: string, runs: Runs): boolean {
  const { baseline, beforeArrival, snapshot, succeededAt = Infinity } = evidence
  if (!baseline) return true
  const was = kustomizationOf(baseline, key).reading
  const now = kustomizationOf(snapshot, key).reading
  const oldSpec = baseline.configuration.kustomizations[key]
  if (!oldSpec && was.stage === 'silent') return true
  const { suspend } = baseline.configuration
  // A spec that a failed write kept from the cluster would have run by then.
  const mayBeMissing = baseline.hasFailed && snapshot.readAt <= succeededAt + MAX_ROUND_TRIP
  const isEdited =
    suspend ||
    mayBeMissing ||
    !isDeepStrictEqual(oldSpec, snapshot.configuration.kustomizations[key])
  const isReturning = isPinReturning(baseline, snapshot, was)
  if (!isEdited && !isReturning) return true
  if (now.stamp === was.stamp) return false
  if (onlyNewSpecGives(baseline, now.revision)) return true
  if (beforeArrival && now.stamp === kustomizationOf(beforeArrival, key).reading.stamp) return false

  const settled = isSettled(evidence)
  const isAlone = showsLastWrite(baseline) && !isReturning
  const isProven = runs.earlyRun === 'certain' || suspend || isMended(was, now)
  if (!settled) return isAlone && isProven
  const { stamp = 0 } = now
  // A push also gives a new result, and may do so under the old spec while the write is on its way.
  const earliestArrival = succeededAt - MAX_STATUS_LAG - MAX_CLOCK_SKEW
  const isNewResult =
    isResult(now) &&
    (now.stage !== was.stage || !sameRevision(now.revision, was.revision)) &&
    stamp > Math.max(earliestArrival, (snapshot.modifiedAt ?? 0) - STAMP_PRECISION)
  const hasRunAgain = stamp > Math.min(succeededAt, runs.settledStamp ?? Infinity)
  return isProven || runs.earlyRun !== undefined || isNewResult || hasRunAgain
}

/** Whether a run still under way is the live spec's, and not one that has to finish first. */
export function isSurelyOfLiveSpec(evidence: Evidence, { revision, stamp = 0 }: Reading): boolean {
  const { baseline, snapshot } = evidence
  return (
    !baseline ||
    (baseline.modifiedAt === snapshot.modifiedAt && showsLastWrite(baseline)) ||
    onlyNewSpecGives(baseline, revision) ||
    stamp > settlesAt(evidence) + MAX_CLOCK_SKEW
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

/** Whether the spec's pin, branch or tag could lead to this revision. */
export function couldGive(configuration: Configuration, revision: Revision): boolean {
  const [pin, ref] = [pinOf(configuration), refNameOf(configuration)]
  return (!pin || pin === revision.id) && (!ref || !revision.ref || ref === revision.ref)
}

function onlyNewSpecGives(baseline: Snapshot, revision: Revision | undefined): boolean {
  if (!revision || couldGive(baseline.configuration, revision)) return false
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

function fetchesDifferently(before: Configuration, after: Configuration): boolean {
  const whatIsFetched = ({ suspend, sourceKind, source }: Configuration): object => {
    const { syncIntervalInSeconds, timeoutInSeconds, ...rest } = source
    return { suspend, sourceKind, ...rest }
  }
  return !isDeepStrictEqual(whatIsFetched(before), whatIsFetched(after))
}
