import { formatDuration, SECOND } from '../core/clock.js'
import { objectLabel } from '../core/verdict.js'
import { millisecondsOf } from './configuration.js'
import { type Evidence, isAccepted } from './expectation.js'
import { isSurelyOfLiveSpec, STATUS_LAG } from './freshness.js'
import { kustomizationOf } from './snapshot.js'
import type { Track } from './track.js'

/**
 * A run that was queued during a health check starts the moment that check fails, so Ready may
 * never be seen False. What shows instead is one check after another, each as long as the timeout.
 */
export function trackHealthCheck(evidence: Evidence, key: string, before: Track): Track {
  const { readAt, configuration } = evidence.snapshot
  const object = kustomizationOf(evidence.snapshot, key)
  const { checkStamp: stamp, revision } = object.reading
  if (!stamp || !isAccepted(evidence, revision)) return before
  const timeoutMs = millisecondsOf(configuration.kustomizations[key]?.timeoutInSeconds)
  const last = before.check
  const overMs = (object.reading.stamp ?? stamp) - (last?.stamp ?? Infinity) - timeoutMs
  // Another revision's check may last for a good reason, so only a run that began on the dot counts.
  const followsTimeout = overMs >= -SECOND && (last?.id === revision?.id || overMs <= 2 * SECOND)
  const check =
    last?.stamp === stamp
      ? last
      : {
          stamp,
          id: revision?.id,
          firstSeenAt: readAt,
          isOfLiveSpec: isSurelyOfLiveSpec(evidence, object.reading),
          followsTimeout: followsTimeout && last?.isOfLiveSpec === true,
        }
  // The check of a healthy workload ends at once, so one that lasts shows that the last did not pass.
  const isLasting =
    readAt - check.firstSeenAt >= STATUS_LAG ||
    (check.followsTimeout && last?.followsTimeout && check !== last)
  if (!isLasting) return { ...before, revision, check }
  if (!check.followsTimeout) return { ...before, revision, check, isReady: false }
  const problem = {
    object: objectLabel(object),
    reason: 'HealthCheckFailed',
    message: `Its health check did not pass within ${formatDuration(timeoutMs)}, and Flux started it again.`,
  }
  return {
    revision,
    check,
    hasApplied: true,
    trouble: { problem, since: readAt, isFinal: true, revision },
  }
}
