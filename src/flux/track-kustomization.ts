import { formatDuration, MINUTE } from '../core/clock.js'
import type { Problem } from '../core/problem.js'
import { objectLabel } from '../core/verdict.js'
import { millisecondsOf } from './configuration.js'
import { type Evidence, isAccepted } from './expectation.js'
import { earlyRun, isCurrent, isOfLiveSpec, isSettled } from './freshness.js'
import { trackHealthCheck } from './health-check.js'
import { fetchedRevision, kustomizationOf, sourceOf } from './snapshot.js'
import { problemAt, type Track } from './track.js'

const LATEST_RECHECK = 1.05
const LAG_AND_SKEW = 2 * MINUTE

export function trackKustomization(evidence: Evidence, key: string, before: Track): Track {
  const { baseline, snapshot } = evidence
  const { reading } = kustomizationOf(snapshot, key)
  const was = baseline && kustomizationOf(baseline, key).reading
  const lastResult = before.lastResult ?? was
  const history = {
    earlyRun: before.earlyRun ?? earlyRun(evidence, key, lastResult),
    stampSeen:
      before.stampSeen && before.stampSeen.stamp === reading.stamp
        ? before.stampSeen
        : { stamp: reading.stamp, at: snapshot.answeredAt },
    lastResult: reading.stage === 'ready' || reading.stage === 'failed' ? reading : lastResult,
  }
  if (!isCurrent(evidence)) return history
  const isOurs = isOfLiveSpec(evidence, key, history.earlyRun)
  if (reading.stage === 'failed') return { ...history, ...failing(evidence, key, before, isOurs) }

  const { stage, revision } = reading
  const isWanted = isOurs && isAccepted(evidence, revision)
  if (stage === 'ready') {
    if (!isWanted) return history
    const doubt = staleness(evidence, key, history.stampSeen.at)
    return { ...history, revision, doubt, isReady: !doubt, hasApplied: true }
  }
  // A re-check or a dependency wait undoes nothing. Another revision starts afresh.
  const known = before.revision ?? before.trouble?.revision
  const kept = revision && known && revision.id !== known.id ? {} : before
  const hasApplied = kept.hasApplied || (isWanted && reading.checkStamp !== undefined)
  return {
    ...trackHealthCheck(evidence, key, { ...kept, check: before.check, hasApplied }),
    ...history,
  }
}

function failing(evidence: Evidence, key: string, before: Track, isOurs: boolean): Track {
  const { snapshot } = evidence
  const object = kustomizationOf(snapshot, key)
  const { revision, stamp = 0, isFinal = false } = object.reading
  if (!isAccepted(evidence, revision ?? fetchedRevision(snapshot))) return {}
  // A failure before any step names no revision and keeps its stamp, so only time can tell.
  if (!isOurs && (revision || !isSettled(evidence))) return { doubt: problemAt(object) }
  const isNew = isOurs && stamp >= (sourceOf(snapshot).reading.storedAt ?? 0)
  const goesOn = before.trouble?.revision?.id === revision?.id
  return {
    hasApplied: isNew && object.reading.reason === 'HealthCheckFailed',
    trouble: {
      problem: problemAt(object),
      since: (goesOn ? before.trouble?.since : undefined) ?? snapshot.answeredAt,
      isFinal: isFinal && isNew,
      revision,
    },
  }
}

/** Flux stamps Ready at every interval, so an older one means that nothing is reporting. */
function staleness(
  { baseline, snapshot }: Evidence,
  key: string,
  seenAt: number,
): Problem | undefined {
  const object = kustomizationOf(snapshot, key)
  const { stamp = 0 } = object.reading
  // A stamp that moved while we watched ages from then, however wrong the cluster's clock is.
  const isOld = baseline && stamp === kustomizationOf(baseline, key).reading.stamp
  const { syncIntervalInSeconds, timeoutInSeconds } =
    snapshot.configuration.kustomizations[key] ?? {}
  const allowed =
    millisecondsOf(syncIntervalInSeconds) * LATEST_RECHECK +
    millisecondsOf(timeoutInSeconds) +
    LAG_AND_SKEW
  if (snapshot.readAt - (isOld ? Math.min(stamp, seenAt) : seenAt) <= allowed) return undefined
  return {
    object: objectLabel(object),
    reason: 'StaleStatus',
    message: `Its last status is from ${new Date(stamp).toISOString()}, though Flux renews it within ${formatDuration(allowed)}.`,
    remedy: 'Check that the cluster is running, and that the pods in flux-system can reach Azure.',
  }
}
