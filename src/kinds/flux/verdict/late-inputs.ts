import { formatDuration } from '../../../core/clock.js'
import { type LateReader, watchRemedy } from '../../../core/delivery.js'
import { objectLabel } from '../../../core/verdict.js'
import { millisecondsOf } from '../model/configuration.js'
import { protectedSecretName } from '../model/secret-variables.js'
import {
  fetchedRevision,
  type FluxObject,
  kustomizationOf,
  objectNamed,
} from '../model/snapshot.js'
import type { Evidence, Progress, ProgressByObject, Reread, Unmet } from './evidence.js'
import { MAX_INTERVAL_FACTOR, MAX_STATUS_LAG } from './timing.js'

// Flux reads `substituteFrom` and `valuesFrom` from the cluster, and not from the commit. So a run can
// succeed at the new commit with the old values, and no status shows it.

/** Holds an object back, whether ready or failed, until it has run with its inputs as they now are. */
export function withLateInputs(
  evidence: Evidence,
  object: FluxObject,
  progress: Progress,
  before: ProgressByObject,
): Progress {
  const label = objectLabel(object)
  const reader = readerNamed(evidence, label)
  if (!reader) return progress
  const reread = rereadOf(evidence, object, reader, before)
  if (reread.isDone) return { ...progress, reread }
  // What fails before it has applied its own inputs would fail in the same way for ever.
  const isStuck = progress.failure && !progress.hasApplied && reader.writers.includes(label)
  if (isStuck) return { ...progress, reread }

  const isJudged = progress.isReady || progress.failure || progress.unmet?.rule === 'helm-has-run'
  const unmet = isJudged ? lateInputRule(object, reader, reread) : progress.unmet
  return { ...progress, reread, unmet, isReady: false, failure: undefined, check: undefined }
}

function readerNamed(evidence: Evidence, label: string): LateReader | undefined {
  const known = evidence.delivery?.lateReaders.find(({ object }) => object === label)
  const revision = objectNamed(evidence.snapshot, label)?.reading.revision
  const isUnread =
    evidence.lineage.successors.has(revision?.id ?? '') || !evidence.delivery?.isWhole
  return isUnread ? (possibleReader(evidence, label) ?? known) : known
}

/** A new revision whose files were not compared may change any variable that is read from the cluster. */
function possibleReader(evidence: Evidence, label: string): LateReader | undefined {
  const { baseline, snapshot, waitFor, isOurs } = evidence
  const labelOf = (key: string): string => objectLabel(kustomizationOf(snapshot, key))
  const key = waitFor.find((each) => labelOf(each) === label)
  if (!isOurs || key === undefined) return undefined
  const was =
    baseline && (kustomizationOf(baseline, key).reading.revision ?? fetchedRevision(baseline))
  const { postBuild, syncIntervalInSeconds } = snapshot.configuration.kustomizations[key] ?? {}
  const inputs = (postBuild?.substituteFrom ?? [])
    .filter(({ name }) => name !== protectedSecretName(snapshot.name))
    // A first run fails, and tries again, until an input that it needs is there.
    .filter(({ optional }) => baseline ?? optional)
    .map((ref) => objectLabel({ ...ref, namespace: snapshot.configuration.namespace }))
  if (inputs.length === 0 || was?.id === fetchedRevision(snapshot)?.id) return undefined
  const intervalMs = millisecondsOf(syncIntervalInSeconds)
  return { object: label, inputs, writers: waitFor.map(labelOf), intervalMs, runsAnyway: true }
}

function rereadOf(
  evidence: Evidence,
  { kind, reading, appliedBy }: FluxObject,
  reader: LateReader,
  before: ProgressByObject,
): Reread {
  const { baseline, snapshot } = evidence
  const known = before.get(reader.object)?.reread
  const revision = appliedBy ? undefined : (reading.revision?.id ?? known?.revision)
  const last = known?.revision === revision ? known : undefined
  // ARM may drop the statuses during a write, which is no sign of a run.
  if (last && (last.isDone || reading.stage === 'silent')) return last
  const liveSince =
    last?.liveSince ??
    (areInputsLive(evidence, reader, revision, before) ? snapshot.answeredAt : undefined)
  if (liveSince === undefined || reading.stage === 'silent') return { revision, isDone: false }

  const isRunning = reading.stage === 'running'
  // The end of a run that was under way proves nothing, but the start of the next does.
  const hasRunAgain =
    last?.seen !== undefined &&
    reading.stamp !== last.seen.stamp &&
    (!last.seen.isRunning || (isRunning && kind === 'Kustomization'))
  const was = baseline && objectNamed(baseline, reader.object)?.reading
  const hasOnlyReason = !reader.runsAnyway && was !== undefined && reading.stamp !== was.stamp
  // A release that already has the right values keeps its stamp, also when Flux looks at it again.
  const isUntouched = reading.stamp !== undefined && reading.stamp === reader.stampBeforeChange
  const dueMs = isUntouched ? 0 : reader.intervalMs * MAX_INTERVAL_FACTOR
  const hasRightValues =
    kind === 'HelmRelease' && snapshot.readAt - liveSince > dueMs + MAX_STATUS_LAG
  return {
    revision,
    liveSince,
    seen: { stamp: reading.stamp, isRunning },
    isDone: hasRunAgain || hasOnlyReason || hasRightValues,
  }
}

function areInputsLive(
  evidence: Evidence,
  reader: LateReader,
  revision: string | undefined,
  before: ProgressByObject,
): boolean {
  return reader.writers.every((writer) => {
    const { hasApplied, reread, rootRevision, ...own } = before.get(writer) ?? {}
    const applied = rootRevision ?? own.revision
    if (!hasApplied || (revision && applied && applied.id !== revision)) return false
    // A writer may build the input from inputs of its own. Two that read each other's cannot both wait.
    const isMutual = readerNamed(evidence, writer)?.writers.includes(reader.object)
    return reread?.isDone !== false || writer === reader.object || isMutual
  })
}

function lateInputRule(object: FluxObject, reader: LateReader, { liveSince }: Reread): Unmet {
  const rule = 'late-input'
  const inputs = reader.inputs.join(', ')
  if (liveSince === undefined) return { rule, reason: `${inputs} must be applied first` }
  if (!object.appliedBy) {
    return { rule, reason: `it must run again, to read ${inputs} as it is now`, needsRun: true }
  }
  const interval = formatDuration(reader.intervalMs)
  return {
    rule,
    reason: `Flux notices the new ${inputs} only at its interval of ${interval}`,
    problem: {
      object: reader.object,
      reason: 'InputNotRead',
      message: `It may still run with the old ${inputs}, because Flux looks only every ${interval}.`,
      remedy: watchRemedy(reader.inputs),
    },
  }
}
