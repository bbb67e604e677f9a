import type { LateReader } from '../../../core/delivery.js'
import type { ManifestsCheck, ReleaseChange } from '../../../core/manifests.js'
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

// The diff compares two commits, and the cluster need not be exactly at the first of them.

export type Expectations = Pick<Evidence, 'oldReleases' | 'delivery'>

type Reader = Pick<LateReader, 'object' | 'intervalMs'> & Partial<LateReader>

/**
 * What the diff says must still happen on the cluster, which `snapshot` shows before the write.
 * `isUnderWay` is set if the source had the new commit before this step began. `undo.start` is the
 * first read of the change that a rollback undoes.
 */
export function expectationsOf(
  { diff, delivery }: ManifestsCheck,
  snapshot: Snapshot | undefined,
  { isUnderWay = false, undo }: { isUnderWay?: boolean; undo?: { readonly start?: Snapshot } },
): Expectations {
  if (!snapshot || !delivery) return { delivery }
  const mayBeUnread = (reader: Reader): boolean => mayLagBehindFetch(snapshot, reader)
  // A reader that is still behind the commit before may run for that one's sake.
  const lateReaders = isUnderWay
    ? delivery.lateReaders.filter(mayBeUnread)
    : delivery.lateReaders.map((one) => (mayBeUnread(one) ? { ...one, runsAnyway: true } : one))
  // The way back may undo what Flux never deployed, and then Helm has nothing to do.
  if (undo) {
    const stamped = lateReaders.map((one) => ({
      ...one,
      stampBeforeChange: undo.start && objectNamed(undo.start, one.object)?.reading.stamp,
    }))
    return { delivery: { ...delivery, lateReaders: stamped, silentFailures: [] } }
  }

  // Helm may never have got the values of the commit before, and may already run these.
  const unsure = delivery.slowReleases.filter(mayBeUnread).map(({ object }) => object)
  const oldReleases = new Map<string, Reading>()
  for (const release of diff.releases.filter(({ runsHelm }) => runsHelm)) {
    const label = objectLabel({ kind: 'HelmRelease', ...release })
    const reading = objectNamed(snapshot, label)?.reading
    if (reading?.stage !== 'ready') continue
    const isOld =
      showsOtherVersion(reading, release) ||
      (!unsure.includes(label) && isAtStartOfDiff(snapshot, reading, isUnderWay))
    if (isOld) oldReleases.set(label, reading)
  }
  return { oldReleases, delivery: { ...delivery, lateReaders } }
}

/** `wider` comes from a diff that ends where that of `narrower` does, and starts earlier. */
export function bothExpectations(narrower: Expectations, wider: Expectations): Expectations {
  const readers = [wider, narrower].flatMap(({ delivery }) => delivery?.lateReaders ?? [])
  const lateReaders = [...new Map(readers.map((one) => [one.object, one])).values()]
  return {
    oldReleases: new Map([...(wider.oldReleases ?? []), ...(narrower.oldReleases ?? [])]),
    delivery: wider.delivery ? { ...wider.delivery, lateReaders } : narrower.delivery,
  }
}

/** Whether a reader may have yet to read the inputs of the commit that the source fetched last. */
function mayLagBehindFetch(snapshot: Snapshot, reader: Reader): boolean {
  const { storedAt = Infinity } = sourceOf(snapshot).reading
  const { stamp = 0 } = objectNamed(snapshot, reader.object)?.reading ?? {}
  const dueAt = storedAt + MAX_ROUND_TRIP + reader.intervalMs * MAX_INTERVAL_FACTOR
  return snapshot.readAt < dueAt && (reader.runsAnyway || stamp < storedAt)
}

function showsOtherVersion({ message }: Reading, { before, after }: ReleaseChange): boolean {
  const shown = /with chart \S+@v?([^\s+]+)/.exec(message)?.[1]
  const asked = /^v?(\d+\.\d+\.\d+[^\s+]*)(\+\S+)?$/.exec(after ?? '')?.[1]
  return before !== after && shown !== undefined && asked !== undefined && shown !== asked
}

function isAtStartOfDiff(snapshot: Snapshot, { stamp = 0 }: Reading, isUnderWay: boolean): boolean {
  // After a run that failed before its health check, nobody knows which commit was applied last.
  const isStartKnown = Object.keys(snapshot.configuration.kustomizations).every((key) => {
    const { stage, reason } = kustomizationOf(snapshot, key).reading
    return stage !== 'failed' || reason === 'HealthCheckFailed'
  })
  const { revision: fetched, storedAt = 0 } = sourceOf(snapshot).reading
  const hasMovedOn = isUnderWay || (appliedRevision(snapshot) ?? fetched)?.id !== fetched?.id
  return isStartKnown && (!hasMovedOn || stamp < storedAt)
}
