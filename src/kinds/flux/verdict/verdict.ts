import type { Problem } from '../../../core/problem.js'
import { objectLabel, type ObjectState, type Phase, type Verdict } from '../../../core/verdict.js'
import { input } from '../../../core/wording.js'
import { defaultGraceMs, withDependencies } from '../model/configuration.js'
import { isRevision, type Revision, shortId } from '../model/revision.js'
import { judgeApplied } from './applied-rules.js'
import {
  type Evidence,
  firstLabels,
  isAccepted,
  problemAt,
  type Progress,
  type ProgressByObject,
} from './evidence.js'
import { couldGive, currentStatusRule, runsOf } from './freshness.js'
import { idleController } from './idle-controller.js'
import { withLateInputs } from './late-inputs.js'
import { judgeKustomization, judgeSource } from './kustomization-rules.js'
import { appliedBy, type FluxObject, kustomizationOf, sourceOf } from '../model/snapshot.js'

const MAX_REASONS_LOGGED = 5

export interface Judgement {
  readonly verdict: Verdict
  /** For the next call. */
  readonly progress: ProgressByObject
  /** What every awaited kustomization runs, once the verdict is green. */
  readonly applied?: Revision
  /** The kustomization under which the verdict's problem arose. */
  readonly culprit?: string
  /** The kustomizations whose state only another run can settle. */
  readonly needRun?: readonly string[]
  /** Everything shows Ready at the revision, and only the proof that this is current is missing. */
  readonly isInDoubt?: boolean
  /** What a time-out should report if nothing has failed. */
  readonly idle?: Problem
}

/** One object, with what is now known of it and its part in the verdict. */
interface JudgedObject {
  readonly object: FluxObject
  readonly progress: Progress
  /** Of a `dependency` only a failure counts, since that blocks what is awaited. */
  readonly role: 'awaited' | 'dependency' | 'ignored'
  readonly graceMs: number
  /** The kustomization that it is, or that applied it. The source has none. */
  readonly key?: string
  readonly after: readonly FluxObject[]
}

/** Judges one read of a configuration, given what the reads before it showed. */
export function judge(evidence: Evidence, before: ProgressByObject): Judgement {
  const all = judgeObjects(evidence, before)
  const progress = new Map(all.map((each) => [objectLabel(each.object), each.progress]))
  const objects = all.map(objectState)

  // A later commit may have mended it.
  const [problem] = evidence.delivery?.silentFailures ?? []
  if (problem && evidence.lineage.successors.size === 0) {
    return { progress, verdict: { state: 'failed', problem, objects } }
  }

  const counted = all.filter(({ role }) => role !== 'ignored')
  const failing = counted.filter((each) => each.progress.failure)
  const fatal = failing.find((each) => isFatal(each, evidence.snapshot.readAt))
  const cause = fatal && innermostCause(fatal, all)
  if (cause) {
    return { progress, culprit: fatal.key, verdict: { state: 'failed', problem: cause, objects } }
  }

  const awaited = all.filter(({ role }) => role === 'awaited')
  const pending = awaited.filter((each) => !each.progress.isReady)
  const [applied, ...others] = awaited.filter(isKustomization).map((each) => each.progress.revision)
  if (applied && pending.length === 0 && others.every((other) => other?.id === applied.id)) {
    return { progress, applied, verdict: { ...success(evidence, applied), objects } }
  }
  // Another run moves a release that Helm has not upgraded only if it brings new variables.
  const stuck = pending.find(awaitsHelm)
  const worst = failing[0] ?? stuck ?? pending.findLast((each) => each.progress.unmet?.problem)
  return {
    progress,
    culprit: worst?.key,
    needRun: counted
      .filter((each) => isKustomization(each) && each.progress.unmet?.needsRun)
      .filter((each) => !stuck || each.progress.unmet?.rule === 'late-input')
      .flatMap(({ key }) => key ?? []),
    isInDoubt: !failing[0] && pending.every((each) => looksReady(evidence, each)),
    idle: pending.map((each) => idleController(evidence, each.object, each.progress)).find(Boolean),
    verdict: {
      state: 'waiting',
      phase: phaseOf(pending),
      note: waitingNote(pending),
      problem: worst && (innermostCause(worst, all) ?? worst.progress.unmet?.problem),
      objects,
    },
  }
}

/** The source, then each kustomization followed by all that it applied. */
function judgeObjects(evidence: Evidence, before: ProgressByObject): JudgedObject[] {
  const { snapshot, waitFor } = evidence
  const { configuration } = snapshot
  const source = sourceOf(snapshot)
  const roots = Object.entries(configuration.kustomizations).map(([key, settings]) => {
    const root = kustomizationOf(snapshot, key)
    const last = before.get(objectLabel(root)) ?? {}
    return { key, settings, root, last, runs: runsOf(evidence, key, last.runs) }
  })
  const outdated = currentStatusRule(
    evidence,
    roots.map(({ runs }) => runs),
  )
  const [awaited, needed] = [new Set(waitFor), new Set(withDependencies(configuration, waitFor))]
  const all: JudgedObject[] = [
    {
      object: source,
      progress: judgeSource(evidence, outdated, before.get(objectLabel(source)) ?? {}),
      role: 'awaited',
      graceMs: evidence.graceMs ?? defaultGraceMs(),
      after: [],
    },
  ]
  for (const { key, settings, root, last, runs } of roots) {
    const own = judgeKustomization(evidence, key, outdated, runs, last)
    const progress = withLateInputs(evidence, root, own, before)
    const graceMs = evidence.graceMs ?? defaultGraceMs(settings)
    const dependencies = settings.dependsOn?.map((other) => kustomizationOf(snapshot, other))
    const role = awaited.has(key) ? 'awaited' : needed.has(key) ? 'dependency' : 'ignored'
    all.push({ object: root, progress, role, graceMs, key, after: dependencies ?? [source] })
    const countsApplied = role === 'awaited' || progress.defersToApplied
    for (const [object, parent] of appliedBy(snapshot, root)) {
      const judged = judgeApplied(evidence, object, progress, before.get(objectLabel(object)))
      // It may have failed on variables that the kustomization's next run replaces.
      const failure = progress.reread?.isDone === false ? undefined : judged.failure
      all.push({
        object,
        progress: withLateInputs(evidence, object, { ...judged, failure }, before),
        role: countsApplied && !object.isSuspended ? role : 'ignored',
        graceMs,
        key,
        after: [parent],
      })
    }
  }
  return all
}

function isKustomization({ key, object }: JudgedObject): boolean {
  return key !== undefined && !object.appliedBy
}

function awaitsHelm({ object, progress: { unmet } }: JudgedObject): boolean {
  return object.kind === 'HelmRelease' && ['not-behind', 'helm-has-run'].includes(unmet?.rule ?? '')
}

function isFatal({ progress: { failure }, object, graceMs }: JudgedObject, now: number): boolean {
  if (!failure) return false
  const isGraceOver = now - failure.since >= graceMs + (failure.extraGraceMs ?? 0)
  // A retry that has reached its health checks is past the earlier failure, and with no status it may be.
  const { checkStamp, stage } = object.reading
  return failure.isFinal || (isGraceOver && !checkStamp && stage !== 'silent')
}

function looksReady(evidence: Evidence, { object, progress }: JudgedObject): boolean {
  const { stage, revision } = object.reading
  if (!object.appliedBy) return stage === 'ready' && isAccepted(evidence, revision)
  return (stage === 'ready' || stage === 'silent') && progress.unmet?.rule === 'parent-first'
}

/** A failed health check only names the release or nested Kustomization that holds the cause. */
function innermostCause(
  { key, progress }: JudgedObject,
  all: readonly JudgedObject[],
): Problem | undefined {
  const problem = progress.failure?.problem
  if (problem?.reason !== 'HealthCheckFailed') return problem
  const inner = all.findLast(
    (other) =>
      other.key === key &&
      other.object.appliedBy &&
      (other.progress.failure || other.object.reading.stage === 'failed') &&
      objectLabel(other.object) !== problem.object,
  )
  if (!inner) return problem
  const cause = inner.progress.failure?.problem ?? problemAt(inner.object)
  return { ...cause, detail: `${problem.object}: ${problem.message}` }
}

function success(evidence: Evidence, applied: Revision): Verdict {
  const { revision } = evidence
  const notes = uncheckedNotes(evidence)
  if (revision ? isRevision(applied.id, revision) : isNewTag(evidence, applied)) {
    return { state: 'ready', note: notes[0] }
  }
  const reason = revision
    ? `The cluster runs ${shortId(applied.id)}, a later commit that contains ${shortId(revision)}.`
    : `The cluster runs what it last fetched, ${shortId(applied.id)}. Give ${input('revision')} to wait for a certain one.`
  return { state: revision ? 'superseded' : 'healthy', note: [reason, ...notes].join(' ') }
}

/** The manifests name the workloads. Without them, only the configuration's own settings are known. */
function uncheckedNotes({ delivery, waitFor, snapshot }: Evidence): string[] {
  if (delivery?.unchecked.length) {
    return [`Nothing checked the health of ${firstLabels(delivery.unchecked)}.`]
  }
  const keys = waitFor.filter((key) => snapshot.configuration.kustomizations[key]?.wait === false)
  return keys.length > 0 ? [`Health was not checked for ${keys.join(', ')} (wait: false).`] : []
}

/** A tag that the old spec could not have given was fetched for this change, whatever its digest. */
function isNewTag({ baseline, snapshot }: Evidence, applied: Revision): boolean {
  const tag = snapshot.configuration.source.repositoryRef?.tag
  if (!baseline || tag === undefined) return false
  return applied.ref === tag && !couldGive(baseline.configuration, applied)
}

function phaseOf(pending: readonly JudgedObject[]): Phase {
  if (pending.some(({ key }) => key === undefined)) return 'fetching'
  const isApplying = pending.some((each) => isKustomization(each) && !each.progress.hasApplied)
  return isApplying && !pending.some(({ progress }) => progress.hasApplied) ? 'applying' : 'health'
}

/** One sentence for each reason: what is awaited, and why. */
function waitingNote(pending: readonly JudgedObject[]): string {
  if (pending.length === 0) return 'Waiting for the kustomizations to agree on one revision.'
  const byReason = new Map<string, string[]>()
  for (const { object, progress } of pending) {
    // What only waits for its kustomization adds nothing to that kustomization's reason.
    if (!progress.unmet || progress.unmet.rule === 'parent-first') continue
    const { reason } = progress.unmet
    const labels = byReason.get(reason) ?? []
    labels.push(objectLabel(object))
    byReason.set(reason, labels)
  }
  const sentences = [...byReason]
    .slice(0, MAX_REASONS_LOGGED)
    .map(([reason, labels]) => `Waiting for ${firstLabels(labels)}: ${reason}.`)
  if (byReason.size > sentences.length) sentences.push('Others are awaited too.')
  return sentences.join(' ')
}

function objectState({ object, progress, role, after }: JudgedObject): ObjectState {
  const { kind, namespace, name, reading } = object
  const { reason, message } = progress.failure?.problem ?? reading
  // What a kustomization applied shows its own state, even while that cannot decide the verdict.
  const isFailing =
    progress.failure ?? (object.appliedBy && progress.unmet?.rule === 'one-more-run')
  const isReady =
    progress.isReady || (object.appliedBy && progress.hasApplied && reading.stage === 'ready')
  const state = isFailing ? 'failed' : isReady ? 'ready' : 'waiting'
  const isShown = role === 'awaited' || (role === 'dependency' && state !== 'waiting')
  return {
    kind,
    namespace,
    name,
    state: isShown ? state : 'not-waited-for',
    reason,
    message,
    revision: (reading.revision ?? progress.revision)?.id,
    after: after.map(objectLabel),
  }
}
