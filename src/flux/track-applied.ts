import { objectLabel } from '../core/verdict.js'
import { type Evidence, isAccepted } from './expectation.js'
import type { Reading } from './reading.js'
import { fetchedRevision, type FluxObject, SOURCE_KINDS } from './snapshot.js'
import { problemAt, type Track } from './track.js'

/** The kinds that always report. An OCI HelmRepository, for one, never does. */
const REPORTING_KINDS = ['Kustomization', 'HelmRelease', 'HelmChart', ...SOURCE_KINDS]

/** Something that a kustomization applied: a HelmRelease, a nested Kustomization, a source. */
export function trackApplied(
  evidence: Evidence,
  object: FluxObject,
  root: Track,
  before: Track | undefined,
): Track {
  const { reading } = object
  const was = atBaseline(evidence, object)
  const inherited = before ? before.inherited : unwell(was)
  if (!root.hasApplied) return { inherited: was && unwell(reading) }
  if (isBehind(evidence, object)) return {}
  if (reading.stage === 'silent') return { isReady: !REPORTING_KINDS.includes(object.kind) }
  if (reading.stage === 'ready') {
    return { isReady: root.isReady, hasApplied: true, revision: reading.revision }
  }

  if (reading.stage === 'failed') {
    // While the kustomization checks health, its own result says whether an old failure stays.
    if (inherited && !root.isReady) return { inherited, doubt: problemAt(object) }
    const since = before?.trouble?.since ?? evidence.snapshot.answeredAt
    const isFinal = reading.isFinal === true && !inherited
    return { inherited, trouble: { problem: problemAt(object), since, isFinal } }
  }
  if (inherited) return reading.stamp === inherited.stamp || !root.isReady ? { inherited } : {}
  const isRecheck =
    object.kind === 'Kustomization'
      ? !reading.revision || reading.revision.id === before?.revision?.id
      : reading.isStillReady
  return { ...before, isReady: before?.isReady && isRecheck }
}

function atBaseline({ baseline }: Evidence, object: FluxObject): Reading | undefined {
  const label = objectLabel(object)
  return baseline?.objects.find((each) => objectLabel(each) === label)?.reading
}

function unwell(reading: Reading | undefined): Reading | undefined {
  return reading?.stage === 'ready' || reading?.stage === 'silent' ? undefined : reading
}

/** A nested Kustomization that has yet to run the revision that our source, or its own, holds. */
function isBehind(evidence: Evidence, { kind, reading: { revision } }: FluxObject): boolean {
  const { baseline, snapshot, lineage } = evidence
  if (kind !== 'Kustomization' || !revision || isAccepted(evidence, revision)) return false
  const holdsIt = (object: FluxObject): boolean =>
    SOURCE_KINDS.includes(object.kind) && object.reading.revision?.id === revision.id
  if (snapshot.objects.some((object) => object.appliedBy && holdsIt(object))) return false
  if (lineage.ancestors.has(revision.id)) return true
  return (
    baseline !== undefined &&
    (baseline.objects.some(holdsIt) || fetchedRevision(baseline)?.id === revision.id)
  )
}
