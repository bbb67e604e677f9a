import { HISTORY_SOURCE } from '../../../core/history.js'
import { objectLabel } from '../../../core/verdict.js'
import { isRevision, shortId } from '../model/revision.js'
import { indexedReleasesOf, withTimeForIndex } from './chart-index.js'
import {
  type Evidence,
  IN_GRACE,
  isAccepted,
  problemAt,
  type Progress,
  unfinished,
  type Unmet,
} from './evidence.js'
import type { Reading } from '../model/reading.js'
import {
  builtFrom,
  fetchedRevision,
  type FluxObject,
  isHeldByAppliedSource,
  objectNamed,
  SOURCE_KINDS,
  sourceOf,
} from '../model/snapshot.js'

/** The kinds that always report. An OCI HelmRepository, for one, never does. */
const REPORTING_KINDS = ['Kustomization', 'HelmRelease', 'HelmChart', ...SOURCE_KINDS]

const PARENT_FIRST: Unmet = {
  rule: 'parent-first',
  reason: 'the kustomization above must finish first',
}

const AWAITING_INDEX: Unmet = {
  rule: 'no-failure',
  reason: "its chart's version is missing, and Flux has yet to read the repository's index again",
}

/** Something that the kustomization `root` applied: a HelmRelease, a nested Kustomization, a source. */
export function judgeApplied(
  evidence: Evidence,
  object: FluxObject,
  root: Progress,
  before: Progress | undefined,
): Progress {
  // Another revision starts afresh, whether the object was ready or failing under the last one.
  const rootRevision = root.revision ?? before?.rootRevision
  const hasMoved = (before?.rootRevision ?? rootRevision)?.id !== rootRevision?.id
  return { ...progressOf(evidence, object, root, hasMoved ? undefined : before), rootRevision }
}

function progressOf(
  evidence: Evidence,
  object: FluxObject,
  root: Progress,
  before: Progress | undefined,
): Progress {
  const { baseline, snapshot } = evidence
  const { reading } = object
  const was = baseline && objectNamed(baseline, objectLabel(object))?.reading
  if (!root.hasApplied) return { unmet: PARENT_FIRST, inherited: was && troubleIn(reading) }
  // Each of these shows that the status predates the change, or that the next run will replace it.
  const unmet =
    removedRule(evidence, object, root) ??
    notBehindRule(evidence, object, root) ??
    helmHasRunRule(evidence, object, root) ??
    oneMoreRunRule(evidence, object)
  if (unmet) return { unmet }
  if (reading.stage === 'silent' && !REPORTING_KINDS.includes(object.kind)) return { isReady: true }
  if (reading.stage === 'silent') return { unmet: unfinished(reading) }
  if (reading.stage === 'ready') {
    const { revision } = reading
    return { isReady: root.isReady, unmet: PARENT_FIRST, hasApplied: true, revision }
  }

  const inherited = before ? before.inherited : troubleIn(was)
  // While the kustomization checks health, its own result says whether an old failure stays.
  const isRootChecking = !root.isReady && !root.defersToApplied && root.unmet?.rule !== 'live-agent'
  if (reading.stage === 'failed') {
    const problem = problemAt(object)
    const retrying: Unmet = { rule: 'one-more-run', reason: 'it was failing before this change' }
    if (inherited && isRootChecking) return { inherited, unmet: { ...retrying, problem } }
    const since = before?.failure?.since ?? snapshot.answeredAt
    const hasStalledAgain = inherited?.isStalled === true && reading.stamp !== inherited.stamp
    // An earlier change can still fail between our first read and our change's arrival.
    const isOld = inherited ?? (reading.stamp ?? Infinity) < (sourceOf(snapshot).reading.stamp ?? 0)
    const isFinal = reading.isFinal === true && (!isOld || hasStalledAgain)
    const failure = withTimeForIndex(evidence, object, { problem, since, isFinal })
    const unmet = failure.extraGraceMs ? AWAITING_INDEX : inherited ? retrying : IN_GRACE
    return { inherited, unmet, failure }
  }
  if (inherited) {
    const isSameRun = reading.stamp === inherited.stamp || isRootChecking
    return { inherited: isSameRun ? inherited : undefined, unmet: unfinished(reading) }
  }
  const isRecheck =
    object.kind === 'Kustomization'
      ? !reading.revision || reading.revision.id === before?.revision?.id
      : reading.isStillReady
  // Once Helm has its chart, the wait for the index is over, however long the upgrade takes.
  const hasChart = before?.failure?.extraGraceMs && reading.stage === 'running'
  return {
    ...before,
    isReady: before?.isReady && isRecheck,
    failure: hasChart ? undefined : before?.failure,
    unmet: unfinished(reading),
  }
}

/**
 * A health check fails at once on a stalled release, even when the change mends the release a moment
 * later. It also runs out of time on a release that waits for its chart. Where ARM shows those objects
 * themselves, their status decides.
 */
export function oneMoreRunRule(evidence: Evidence, kustomization: FluxObject): Unmet | undefined {
  const { stalledObjects, slowObjects = [] } = kustomization.reading
  const named = (stalledObjects ?? slowObjects).map((label) =>
    objectNamed(evidence.snapshot, label),
  )
  const mayRecover = (object: FluxObject | undefined): boolean =>
    object?.appliedBy !== undefined &&
    !object.isSuspended &&
    (stalledObjects !== undefined || indexedReleasesOf(evidence, object).length > 0)
  if (named.length === 0 || !named.every(mayRecover)) return undefined
  return {
    rule: 'one-more-run',
    reason: 'its health check failed on an object that may yet recover',
    problem: problemAt(kustomization),
    needsRun: named.every((each) => each?.reading.stage === 'ready'),
  }
}

/** Pruning only starts a deletion. A release stays until Helm has uninstalled it. */
function removedRule(evidence: Evidence, object: FluxObject, root: Progress): Unmet | undefined {
  const label = objectLabel(object)
  const isRemoved = evidence.delivery?.removals.includes(label)
  if (!isRemoved || runsSuccessor(evidence, root)) return undefined
  return {
    rule: 'removed',
    reason: 'this change removes it, and it is still there',
    problem: {
      object: label,
      reason: 'NotRemoved',
      message: `This change removes it, but the cluster still has it. ${object.reading.message}`,
      remedy:
        'Run `kubectl describe` on it. Its controller keeps it until all that it made is gone.',
    },
  }
}

/** A later commit may have undone what the manifests showed, before Flux saw it. */
function runsSuccessor({ lineage }: Evidence, root: Progress): boolean {
  return lineage.successors.has(root.revision?.id ?? '')
}

/** A nested Kustomization, or a release whose chart names a commit, has caught up with its source. */
function notBehindRule(evidence: Evidence, object: FluxObject, root: Progress): Unmet | undefined {
  const { baseline, snapshot, lineage } = evidence
  const { kind, reading } = object
  const id = builtFrom(object)
  if (!id || isHeldByAppliedSource(snapshot, id)) return undefined
  const fetched = fetchedRevision(snapshot)
  const current = [root.revision, fetched].filter((each) => isAccepted(evidence, each))
  if (current.some((each) => isRevision(each?.id, id))) return undefined

  const rule = 'not-behind'
  const wasFetched =
    baseline &&
    (isHeldByAppliedSource(baseline, id) || isRevision(fetchedRevision(baseline)?.id, id))
  if (!wasFetched && !lineage.outdated.has(id)) {
    const reason = `${HISTORY_SOURCE} cannot say whether ${shortId(id)} is a commit of this source`
    return lineage.unanswered?.has(id) ? { rule, reason } : undefined
  }
  if (kind === 'Kustomization') return { rule, reason: `the status is still about ${shortId(id)}` }
  return {
    rule,
    reason: `the release still has the chart of ${shortId(id)}`,
    problem: {
      object: objectLabel(object),
      reason: 'ChartNotUpdated',
      message: `It still has the chart of ${shortId(id)}, though the source has moved. The new chart may have failed to build, which Azure does not show.`,
      detail: reading.stage === 'failed' ? reading.message : undefined,
      remedy: 'Run `helm lint` on the chart, or `flux get sources chart -A` on the cluster.',
    },
  }
}

/** A release whose values or chart change no longer shows the Ready that it had before. */
function helmHasRunRule(evidence: Evidence, object: FluxObject, root: Progress): Unmet | undefined {
  const old = evidence.oldReleases?.get(objectLabel(object))
  const { stamp, message } = object.reading
  const isAsBefore = old !== undefined && stamp === old.stamp && message === old.message
  if (!isAsBefore || runsSuccessor(evidence, root)) return undefined
  return {
    rule: 'helm-has-run',
    reason: 'its values or chart change, and Helm has yet to upgrade it',
    problem: {
      object: objectLabel(object),
      reason: 'ReleaseNotUpgraded',
      message:
        'Its values or chart change, but it still shows the status that it had before. The new chart may have failed to build, which Azure does not show.',
      remedy:
        'Run `flux get sources chart -A` and `flux get helmreleases -A` on the cluster, and check that helm-controller is running.',
    },
  }
}

/** The reading, if it shows a failure or unfinished work. */
function troubleIn(reading: Reading | undefined): Reading | undefined {
  return reading?.stage === 'ready' || reading?.stage === 'silent' ? undefined : reading
}
