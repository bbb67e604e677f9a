import { formatDuration, SECOND } from '../core/clock.js'
import { objectLabel } from '../core/verdict.js'
import { millisecondsOf, retryMsOf } from './configuration.js'
import { type Evidence, isAccepted } from './expectation.js'
import { EARLIEST_RECHECK, isSurelyOfLiveSpec, STATUS_LAG } from './freshness.js'
import { kustomizationOf } from './snapshot.js'
import type { Track } from './track.js'

/** How long after it is due a run has begun. */
const HANDOVER = 5 * SECOND

/**
 * A run that was queued during a health check starts the moment that check fails, and a quick retry
 * before the failure reaches ARM, so Ready may never be seen False. What shows instead is one check
 * after another, each as long as the timeout.
 */
export function trackHealthCheck(evidence: Evidence, key: string, before: Track): Track {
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
    sinceLastMs >= dueMs - SECOND && sinceLastMs <= dueMs + HANDOVER
  const followsTimeout =
    last?.isOfLiveSpec === true &&
    (beganAfter(timeoutMs) || (retryMs <= STATUS_LAG && beganAfter(timeoutMs + retryMs)))
  const isOfLiveSpec = isSurelyOfLiveSpec(evidence, object.reading)
  const check =
    last?.stamp === stamp ? last : { stamp, firstSeenAt: answeredAt, isOfLiveSpec, followsTimeout }

  // A routine re-check can start at that moment by chance. But then its check ends at once, and
  // the next one is a whole interval away.
  const isLasting = readAt - check.firstSeenAt >= STATUS_LAG
  const isRepeating =
    check !== last &&
    last?.followsTimeout === true &&
    sinceLastMs + HANDOVER < millisecondsOf(kustomization.syncIntervalInSeconds) * EARLIEST_RECHECK
  if (!check.followsTimeout || !(isLasting || isRepeating)) {
    return { ...before, revision, check, isReady: before.isReady && !isLasting }
  }
  const problem = {
    object: objectLabel(object),
    reason: 'HealthCheckFailed',
    message: `Its health check did not pass within ${formatDuration(timeoutMs)}, and Flux started it again.`,
  }
  const trouble = { problem, since: answeredAt, isFinal: true, revision }
  return { revision, check, hasApplied: true, trouble }
}
