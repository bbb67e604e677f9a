import type { Problem } from '../core/problem.js'
import { objectLabel, type ObjectState, type Phase, type Verdict } from '../core/verdict.js'
import type { Evidence } from './expectation.js'
import { isCurrent } from './freshness.js'
import { isRevision, type Revision, shortId } from './revision.js'
import { type Finding, survey, type Tracks } from './survey.js'
import { problemAt } from './track.js'

const MOST_NAMED = 10

export interface Judgement {
  readonly verdict: Verdict
  /** For the next call. */
  readonly tracks: Tracks
  /** What every awaited kustomization runs, once the verdict is green. */
  readonly applied?: Revision
  /** The kustomization under which the verdict's problem arose. */
  readonly culprit?: string
}

/** Judges one read of a configuration, given what the reads before it showed. */
export function judge(evidence: Evidence, before: Tracks): Judgement {
  const findings = survey(evidence, before)
  const tracks = new Map(findings.map(({ object, track }) => [objectLabel(object), track]))
  const objects = findings.map(objectState)

  const troubled = findings.filter(({ role, track }) => role !== 'ignored' && track.trouble)
  const fatal = troubled.find((finding) => isFatal(finding, evidence.snapshot.readAt))
  const fatalProblem = fatal && innermostCause(fatal, findings)
  if (fatalProblem) {
    return {
      tracks,
      culprit: fatal.key,
      verdict: { state: 'failed', problem: fatalProblem, objects },
    }
  }

  const awaited = findings.filter(({ role }) => role === 'awaited')
  const pending = awaited.filter(({ track }) => !track.isReady)
  const [applied, ...others] = awaited.filter(isKustomization).map(({ track }) => track.revision)
  if (applied && pending.length === 0 && others.every((other) => other?.id === applied.id)) {
    return { tracks, applied, verdict: { ...success(evidence, applied), objects } }
  }
  const [worst = awaited.findLast(({ track }) => track.doubt)] = troubled
  return {
    tracks,
    culprit: worst?.key,
    verdict: {
      state: 'waiting',
      phase: phaseOf(pending),
      note: waitingNote(evidence, pending),
      problem: worst && (innermostCause(worst, findings) ?? worst.track.doubt),
      objects,
    },
  }
}

function isKustomization({ key, object }: Finding): boolean {
  return key !== undefined && !object.appliedBy
}

function isFatal({ track: { trouble }, object, graceMs }: Finding, now: number): boolean {
  if (!trouble) return false
  // A retry that has got as far as its health checks is past the earlier failure.
  return trouble.isFinal || (now - trouble.since >= graceMs && !object.reading.checkStamp)
}

/** A failed health check only names the release or nested Kustomization that holds the cause. */
function innermostCause(
  { key, track }: Finding,
  findings: readonly Finding[],
): Problem | undefined {
  const problem = track.trouble?.problem
  if (problem?.reason !== 'HealthCheckFailed') return problem
  const inner = findings.findLast(
    (other) =>
      other.key === key &&
      other.object.appliedBy &&
      (other.track.trouble || other.object.reading.stage === 'failed') &&
      objectLabel(other.object) !== problem.object,
  )
  if (!inner) return problem
  const cause = inner.track.trouble?.problem ?? problemAt(inner.object)
  return { ...cause, detail: `${problem.object}: ${problem.message}` }
}

function success(evidence: Evidence, applied: Revision): Verdict {
  const { revision, waitFor, snapshot } = evidence
  const unchecked = waitFor.filter(
    (key) => snapshot.configuration.kustomizations[key]?.wait === false,
  )
  const notes =
    unchecked.length > 0
      ? [`Health was not checked for ${unchecked.join(', ')} (wait: false).`]
      : []
  if (revision && isRevision(applied.id, revision)) return { state: 'ready', note: notes[0] }
  const reason = revision
    ? `The cluster runs ${shortId(applied.id)}, a later commit that contains ${shortId(revision)}.`
    : `The cluster runs what it last fetched, ${shortId(applied.id)}. Give \`revision\` to wait for a certain one.`
  return { state: revision ? 'superseded' : 'healthy', note: [reason, ...notes].join(' ') }
}

function phaseOf(pending: readonly Finding[]): Phase {
  if (pending.some(({ key }) => key === undefined)) return 'fetching'
  const isApplying = pending.some(
    (finding) => isKustomization(finding) && !finding.track.hasApplied,
  )
  return isApplying && !pending.some(({ track }) => track.hasApplied) ? 'applying' : 'health'
}

function waitingNote(evidence: Evidence, pending: readonly Finding[]): string {
  const labels = pending.slice(0, MOST_NAMED).map(({ object }) => objectLabel(object))
  if (pending.length > MOST_NAMED) labels.push(`${pending.length - MOST_NAMED} more`)
  if (labels.length === 0) return 'Waiting for the kustomizations to agree on one revision.'
  const goal = evidence.revision ? ` at ${shortId(evidence.revision)}` : ''
  const why = isCurrent(evidence) ? '' : ' Their status may be from before the last write.'
  return `Waiting for ${labels.join(', ')} to be ready${goal}.${why}`
}

function objectState({ object, track, role, after }: Finding): ObjectState {
  const { kind, namespace, name, reading } = object
  const { reason, message } = track.trouble?.problem ?? track.doubt ?? reading
  // What a kustomization applied shows its own state, even while that cannot decide the verdict.
  const isFailing = track.trouble ?? (object.appliedBy && track.doubt)
  const isReady =
    track.isReady || (object.appliedBy && track.hasApplied && reading.stage === 'ready')
  const progress = isFailing ? 'failed' : isReady ? 'ready' : 'waiting'
  const isShown = role === 'awaited' || (role === 'dependency' && progress !== 'waiting')
  return {
    kind,
    namespace,
    name,
    state: isShown ? progress : 'not-waited-for',
    reason,
    message,
    revision: (reading.revision ?? track.revision)?.id,
    after: after.map(objectLabel),
  }
}
