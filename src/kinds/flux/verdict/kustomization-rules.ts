import { formatDuration } from '../../../core/clock.js'
import { millisecondsOf, retryMsOf } from '../model/configuration.js'
import { liveAgentRule } from './agent.js'
import { oneMoreRunRule } from './applied-rules.js'
import {
  type Evidence,
  expectedRevisionRule,
  IN_GRACE,
  isAccepted,
  problemAt,
  type Progress,
  unfinished,
  type Unmet,
} from './evidence.js'
import { isSettled, isSurelyOfLiveSpec, liveSpecRule, runsOf, settlesAt } from './freshness.js'
import { fetchedRevision, kustomizationOf, sourceOf } from '../model/snapshot.js'
import { MAX_START_DELAY, MAX_STATUS_LAG, MIN_INTERVAL_FACTOR, STAMP_PRECISION } from './timing.js'

/** One of the configuration's kustomizations. `outdated` is as for the source. */
export function judgeKustomization(
  evidence: Evidence,
  key: string,
  outdated: Unmet | undefined,
  before: Progress,
): Progress {
  const { reading } = kustomizationOf(evidence.snapshot, key)
  const runs = runsOf(evidence, key, before.runs)
  if (outdated) {
    // A release may fail while Azure's operation still runs. That failure is not an earlier change's.
    const isNew = isAccepted(evidence, reading.revision) && isSurelyOfLiveSpec(evidence, reading)
    const isChecked = reading.checkStamp !== undefined || reading.reason === 'HealthCheckFailed'
    return {
      runs,
      unmet: outdated,
      hasApplied: evidence.succeededAt === undefined && isNew && isChecked,
    }
  }
  const unproven = liveSpecRule(evidence, key, runs)
  if (reading.stage === 'failed') return { ...judgeFailure(evidence, key, before, unproven), runs }

  const { stage, revision } = reading
  const otherChange = expectedRevisionRule(evidence, revision) ?? unproven
  if (stage === 'ready') {
    if (otherChange) return { runs, unmet: otherChange }
    const unmet = liveAgentRule(evidence, key, runs.report.firstSeenAt)
    return { runs, revision, unmet, isReady: !unmet, hasApplied: true }
  }
  // A re-check or a dependency wait undoes nothing. Another revision starts afresh.
  const known = before.revision ?? before.failure?.revision
  const kept = revision && known && revision.id !== known.id ? {} : before
  const hasApplied = kept.hasApplied || (!otherChange && reading.checkStamp !== undefined)
  const running = { ...kept, check: before.check, hasApplied, unmet: unfinished(reading) }
  return { ...judgeHealthCheck(evidence, key, running), runs }
}

/** A failure counts only if it names no other revision, and comes from a run of the live spec. */
function judgeFailure(
  evidence: Evidence,
  key: string,
  before: Progress,
  unproven: Unmet | undefined,
): Progress {
  const { snapshot } = evidence
  const object = kustomizationOf(snapshot, key)
  const { revision, stamp = 0, isFinal = false, reason } = object.reading
  const otherRevision = expectedRevisionRule(evidence, revision ?? fetchedRevision(snapshot))
  if (otherRevision) return { unmet: otherRevision }
  // A failure before any step names no revision and keeps its stamp, so only time can tell.
  if (unproven && (revision || !isSettled(evidence))) {
    return { unmet: { ...unproven, problem: problemAt(object) } }
  }
  const isNew = !unproven && stamp >= (sourceOf(snapshot).reading.storedAt ?? 0)
  const rerun = isNew && oneMoreRunRule(snapshot, object)
  if (rerun) {
    const retryMs = retryMsOf(snapshot.configuration.kustomizations[key] ?? {})
    const unmet = { ...rerun, needsRun: rerun.needsRun && retryMs > 2 * MAX_STATUS_LAG }
    return { revision, unmet, hasApplied: true, defersToApplied: true }
  }
  const goesOn = before.failure?.revision?.id === revision?.id
  return {
    hasApplied: isNew && reason === 'HealthCheckFailed',
    unmet: IN_GRACE,
    failure: {
      problem: problemAt(object),
      since: (goesOn ? before.failure?.since : undefined) ?? snapshot.answeredAt,
      isFinal: isFinal && isNew,
      revision,
    },
  }
}

/**
 * A run that was queued during a health check starts the moment that check fails, and a quick retry
 * before the failure reaches ARM, so Ready may never be seen False. What shows instead is one check
 * after another, each as long as the timeout.
 */
function judgeHealthCheck(evidence: Evidence, key: string, before: Progress): Progress {
  const { readAt, answeredAt, configuration } = evidence.snapshot
  const object = kustomizationOf(evidence.snapshot, key)
  const { checkStamp: stamp, stamp: runStamp = 0, revision } = object.reading
  if (!stamp || !isAccepted(evidence, revision)) return before
  const kustomization = configuration.kustomizations[key] ?? {}
  const timeoutMs = millisecondsOf(kustomization.timeoutInSeconds)
  const retryMs = retryMsOf(kustomization)
  const last = before.check
  const sinceLastMs = runStamp - (last?.stamp ?? Infinity)
  const beganAfter = (dueMs: number): boolean =>
    sinceLastMs >= dueMs - STAMP_PRECISION && sinceLastMs <= dueMs + MAX_START_DELAY
  const followsTimeout =
    last?.isOfLiveSpec === true &&
    (beganAfter(timeoutMs) || (retryMs <= MAX_STATUS_LAG && beganAfter(timeoutMs + retryMs)))
  const isOfLiveSpec = isSurelyOfLiveSpec(evidence, object.reading)
  const check =
    last?.stamp === stamp ? last : { stamp, firstSeenAt: answeredAt, isOfLiveSpec, followsTimeout }

  // A routine re-check can start at that moment by chance. But then its check ends at once, and
  // the next one is a whole interval away.
  const isLasting = readAt - check.firstSeenAt >= MAX_STATUS_LAG
  const minIntervalMs = millisecondsOf(kustomization.syncIntervalInSeconds) * MIN_INTERVAL_FACTOR
  const isRepeating =
    check !== last && last?.followsTimeout === true && sinceLastMs + MAX_START_DELAY < minIntervalMs
  if (!check.followsTimeout || !(isLasting || isRepeating)) {
    return { ...before, revision, check, isReady: before.isReady && !isLasting }
  }
  const problem = {
    ...problemAt(object),
    reason: 'HealthCheckFailed',
    message: `Its health check did not pass within ${formatDuration(timeoutMs)}, and Flux started it again.`,
  }
  const failure = { problem, since: answeredAt, isFinal: true, revision }
  return { revision, check, hasApplied: true, unmet: IN_GRACE, failure }
}

/** The configuration's own source. `outdated` says why the statuses may predate the last write. */
export function judgeSource(
  evidence: Evidence,
  outdated: Unmet | undefined,
  before: Progress,
): Progress {
  const { baseline, snapshot } = evidence
  const source = sourceOf(snapshot)
  const { stage, stamp, isFinal = false } = source.reading
  const revision = fetchedRevision(snapshot)
  if (evidence.succeededAt === undefined) return { unmet: outdated }
  if (stage === 'ready') {
    const unmet = expectedRevisionRule(evidence, revision) ?? outdated
    return { revision, unmet, isReady: !unmet }
  }
  if (stage !== 'failed') {
    return { revision, unmet: unfinished(source.reading), failure: before.failure }
  }

  // A source keeps its stamp through the same error, so only time shows that a fix did not help.
  const was = baseline && sourceOf(baseline).reading
  const wasWritten = baseline?.modifiedAt !== snapshot.modifiedAt
  const mayBeOld = was && (outdated !== undefined || (was.stage !== 'ready' && wasWritten))
  const arrivedAt = mayBeOld ? settlesAt(evidence) : 0
  return {
    revision,
    unmet: IN_GRACE,
    failure: {
      problem: problemAt(source),
      since: before.failure?.since ?? Math.max(snapshot.answeredAt, arrivedAt),
      isFinal: isFinal && (!mayBeOld || (isSettled(evidence) && stamp !== was.stamp)),
    },
  }
}
