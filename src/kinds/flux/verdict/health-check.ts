import { formatDuration } from '../../../core/clock.js'
import type { Problem } from '../../../core/problem.js'
import { objectLabel } from '../../../core/verdict.js'
import { type Kustomization, millisecondsOf, retryMsOf } from '../model/configuration.js'
import { type FluxObject, kustomizationOf } from '../model/snapshot.js'
import { indexedReleasesOf } from './chart-index.js'
import {
  type Evidence,
  firstLabels,
  type HealthCheck,
  IN_GRACE,
  isAccepted,
  problemAt,
  type Progress,
  type Runs,
} from './evidence.js'
import { beganWithLiveSpec } from './freshness.js'
import { MAX_START_DELAY, MAX_STATUS_LAG, MIN_INTERVAL_FACTOR, STAMP_PRECISION } from './timing.js'

// A run that was queued during a health check starts the moment that check fails, so Ready may be False
// for only milliseconds. What shows instead is a new check, just when the last one ran out of time.

/** Follows a kustomization's health checks while it shows no result. */
export function judgeHealthCheck(
  evidence: Evidence,
  key: string,
  runs: Runs,
  before: Progress,
): Progress {
  const { readAt, answeredAt, configuration } = evidence.snapshot
  const object = kustomizationOf(evidence.snapshot, key)
  const { checkStamp: stamp, stamp: runStamp = 0, revision, timeoutMs } = object.reading
  if (!stamp || !isAccepted(evidence, revision)) return before
  const settings = configuration.kustomizations[key] ?? {}
  const last = before.check
  const wasChartAwaited = indexedReleasesOf(evidence, object).some(
    ({ reading }) => reading.stage !== 'ready' || (reading.stamp ?? 0) >= (last?.stamp ?? 0),
  )
  const check: HealthCheck =
    last?.stamp === stamp
      ? { ...last, shownMs: readAt - last.firstSeenAt }
      : {
          stamp,
          timeoutMs: timeoutMs ?? millisecondsOf(settings.timeoutInSeconds),
          firstSeenAt: answeredAt,
          shownMs: 0,
          isOfLiveSpec: beganWithLiveSpec(evidence, object.reading, runs),
          followsTimeout: !wasChartAwaited && beganAtTimeout(last, runStamp, settings),
        }
  // A routine run can begin at that moment by chance, but its check passes at once.
  const isLasting = check.shownMs >= MAX_STATUS_LAG
  const hasFailed =
    check.followsTimeout &&
    (isLasting ||
      (last !== undefined && last.stamp !== stamp && wasStuck(last, runStamp, settings)))
  if (!hasFailed) return { ...before, revision, check, isReady: before.isReady && !isLasting }
  const problem = withSuspects(evidence, object, {
    ...problemAt(object),
    reason: 'HealthCheckFailed',
    message: `Its health check did not pass within ${formatDuration(check.timeoutMs)}, and Flux started it again.`,
  })
  const failure = { problem, since: answeredAt, isFinal: true, revision }
  return { revision, check, hasApplied: true, unmet: IN_GRACE, failure }
}

function beganAtTimeout(
  last: HealthCheck | undefined,
  runStamp: number,
  settings: Kustomization,
): boolean {
  if (!last?.isOfLiveSpec) return false
  const beganAfter = (dueMs: number): boolean => {
    const lateMs = runStamp - last.stamp - dueMs
    return lateMs >= -STAMP_PRECISION && lateMs <= MAX_START_DELAY
  }
  // The failure before a quick retry may be too brief to reach ARM.
  const retryMs = retryMsOf(settings)
  return (
    beganAfter(last.timeoutMs) ||
    (retryMs <= MAX_STATUS_LAG && beganAfter(last.timeoutMs + retryMs))
  )
}

/** Whether the check before this run did not just pass unseen. */
function wasStuck(last: HealthCheck, runStamp: number, settings: Kustomization): boolean {
  if (last.shownMs >= MAX_STATUS_LAG) return true
  const minIntervalMs = millisecondsOf(settings.syncIntervalInSeconds) * MIN_INTERVAL_FACTOR
  const isWithinInterval = runStamp - last.stamp + MAX_START_DELAY < minIntervalMs
  return isWithinInterval && (last.followsTimeout || last.shownMs >= last.timeoutMs / 2)
}

/** Adds the workloads from the manifests to a failed health check that names none. */
export function withSuspects(
  { delivery }: Evidence,
  object: FluxObject,
  problem: Problem,
): Problem {
  const { slowObjects = [], stalledObjects = [] } = object.reading
  const named = [...slowObjects, ...stalledObjects]
  const namesWorkload = named.some((label) => !/^(Kustomization|HelmRelease) /.test(label))
  const suspects = delivery?.workloads[objectLabel(object)]?.filter((one) => !named.includes(one))
  if (problem.reason !== 'HealthCheckFailed' || namesWorkload || !suspects?.length) return problem
  const sentence = problem.message.replace(/\.?$/, '.')
  return { ...problem, message: `${sentence} Look first at ${firstLabels(suspects)}.` }
}
