import type { Delivery, LateReader } from '../../../core/delivery.js'
import type { ManifestsCheck } from '../../../core/manifests.js'
import { objectLabel } from '../../../core/verdict.js'
import type { Reading } from '../model/reading.js'
import {
  appliedRevision,
  kustomizationOf,
  objectNamed,
  type Snapshot,
  sourceOf,
} from '../model/snapshot.js'
import type { Evidence } from './evidence.js'
import { MAX_INTERVAL_FACTOR, MAX_ROUND_TRIP } from './timing.js'

export type Expectations = Pick<Evidence, 'oldReleases' | 'delivery'>

/**
 * What the manifests' diff says must still happen on the cluster. `isUnderWay` is set if the source
 * had the new commit before this step began.
 */
export function expectationsOf(
  { diff, delivery }: ManifestsCheck,
  snapshot: Snapshot | undefined,
  { isUnderWay, isUndo }: { isUnderWay?: boolean; isUndo: boolean },
): Expectations {
  if (!snapshot) return { delivery }
  // The way back may undo what Flux never deployed, and then Helm has nothing to do.
  if (isUndo) return { delivery: delivery && { ...delivery, silentFailures: [] } }
  const applied = appliedRevision(snapshot)
  const { revision: fetched, storedAt = 0 } = sourceOf(snapshot).reading
  // Once the source has moved on from the commit that the diff starts at, Helm may have run already.
  const hasMovedOn = isUnderWay || (applied ?? fetched)?.id !== fetched?.id
  // After a run that failed before its health check, the diff may start from what was never applied.
  const isStartKnown = Object.keys(snapshot.configuration.kustomizations).every((key) => {
    const { stage, reason } = kustomizationOf(snapshot, key).reading
    return stage !== 'failed' || reason === 'HealthCheckFailed'
  })
  const oldReleases = new Map<string, Reading>()
  for (const { namespace, name, runsHelm } of isStartKnown ? diff.releases : []) {
    const label = objectLabel({ kind: 'HelmRelease', namespace, name })
    const reading = objectNamed(snapshot, label)?.reading
    const isOld = reading?.stage === 'ready' && (!hasMovedOn || (reading.stamp ?? 0) < storedAt)
    if (runsHelm && isOld) oldReleases.set(label, reading)
  }
  return { oldReleases, delivery: isUnderWay && delivery ? restOf(delivery, snapshot) : delivery }
}

/** Leaves out the readers that have had their inputs since the source fetched the commit. */
function restOf(delivery: Delivery, snapshot: Snapshot): Delivery {
  const { storedAt = Infinity } = sourceOf(snapshot).reading
  const mayBeLate = ({ object, intervalMs, runsAnyway }: LateReader): boolean => {
    const { stamp = 0 } = objectNamed(snapshot, object)?.reading ?? {}
    const dueAt = storedAt + MAX_ROUND_TRIP + intervalMs * MAX_INTERVAL_FACTOR
    return snapshot.readAt < dueAt && (runsAnyway || stamp < storedAt)
  }
  return { ...delivery, lateReaders: delivery.lateReaders.filter(mayBeLate) }
}
