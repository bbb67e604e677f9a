import { retryMsOf } from '../model/configuration.js'
import { liveAgentRule } from './agent.js'
import { oneMoreRunRule } from './applied-rules.js'
import {
  type Evidence,
  expectedRevisionRule,
  IN_GRACE,
  isAccepted,
  problemAt,
  type Progress,
  type Runs,
  unfinished,
  type Unmet,
} from './evidence.js'
import { beganWithLiveSpec, isSettled, liveSpecRule, settlesAt } from './freshness.js'
import { judgeHealthCheck, withSuspects } from './health-check.js'
import type { Reading } from '../model/reading.js'
import { shortId } from '../model/revision.js'
import { fetchedRevision, kustomizationOf, sourceOf } from '../model/snapshot.js'
import { MAX_STATUS_LAG } from './timing.js'

/** One of the configuration's kustomizations. `outdated` says why the statuses may predate the last write. */
export function judgeKustomization(
  evidence: Evidence,
  key: string,
  outdated: Unmet | undefined,
  runs: Runs,
  before: Progress,
): Progress {
  const { reading } = kustomizationOf(evidence.snapshot, key)
  if (outdated) {
    // A release may fail while Azure's operation still runs. That failure is not an earlier change's.
    const isNew =
      isAccepted(evidence, reading.revision) && beganWithLiveSpec(evidence, reading, runs)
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
  const remembered = revision && known && revision.id !== known.id ? {} : before
  const hasApplied = remembered.hasApplied || (!otherChange && reading.checkStamp !== undefined)
  const unmet = earlierRunRule(evidence, reading) ?? unfinished(reading)
  const running = { ...remembered, check: before.check, hasApplied, unmet }
  return { ...judgeHealthCheck(evidence, key, runs, running), runs }
}

/** New settings make Flux run the old commit at once, and the new one has to wait for that run. */
function earlierRunRule(evidence: Evidence, { revision, checkStamp }: Reading): Unmet | undefined {
  const hasNewer = isAccepted(evidence, fetchedRevision(evidence.snapshot))
  if (!checkStamp || !revision || !hasNewer || isAccepted(evidence, revision)) return undefined
  const reason = `a health check of ${shortId(revision.id)} must pass or run out of time first`
  return { rule: 'expected-revision', reason }
}

/** A failure counts only if it names no other revision, and comes from a run of the live spec. */
function judgeFailure(
  evidence: Evidence,
  key: string,
  before: Progress,
  unproven: Unmet | undefined,
): Progress {
  const { baseline, snapshot } = evidence
  const object = kustomizationOf(snapshot, key)
  const { revision, stamp = 0, isFinal = false, reason } = object.reading
  const otherRevision = expectedRevisionRule(evidence, revision ?? fetchedRevision(snapshot))
  if (otherRevision) return { unmet: otherRevision }
  // A failure before any step names no revision and keeps its stamp, so only time can tell.
  if (unproven && (revision || !isSettled(evidence))) {
    const isOld = baseline && stamp === kustomizationOf(baseline, key).reading.stamp
    return { unmet: { ...unproven, problem: isOld ? undefined : problemAt(object) } }
  }
  const isNew = !unproven && stamp >= (sourceOf(snapshot).reading.storedAt ?? 0)
  const mayRecover = isNew && oneMoreRunRule(evidence, object)
  if (mayRecover) {
    const retryMs = retryMsOf(snapshot.configuration.kustomizations[key] ?? {})
    const unmet = { ...mayRecover, needsRun: mayRecover.needsRun && retryMs > 2 * MAX_STATUS_LAG }
    return { revision, unmet, hasApplied: true, defersToApplied: true }
  }
  const isSameFailure = before.failure?.revision?.id === revision?.id
  return {
    hasApplied: isNew && reason === 'HealthCheckFailed',
    unmet: IN_GRACE,
    failure: {
      problem: withSuspects(evidence, object, problemAt(object)),
      since: (isSameFailure ? before.failure?.since : undefined) ?? snapshot.answeredAt,
      isFinal: isFinal && isNew,
      revision,
    },
  }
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
