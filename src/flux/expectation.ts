import { refNameOf } from './configuration.js'
import { isRevision, type Revision } from './revision.js'
import { fetchedRevision, type Snapshot, sourceOf } from './snapshot.js'

/** What a wait is for. */
export interface Expectation {
  /** A whole id or the start of one. Unset when it cannot be known. */
  readonly revision?: string
  /** The kustomizations that count. */
  readonly waitFor: readonly string[]
  /** Unset: from each kustomization's retry interval. */
  readonly graceMs?: number
  /** The read before the write, or else the first read. A new configuration has none. */
  readonly baseline?: Snapshot
  /** When the last write was first seen to have succeeded. Unset while it runs. */
  readonly succeededAt?: number
}

/** How the commits in a snapshot stand to the expected one. */
export interface Lineage {
  /** They contain it, and the live spec leads to them. */
  readonly successors: ReadonlySet<string>
  readonly ancestors: ReadonlySet<string>
}

/** All that one judgement rests on, besides what is remembered. */
export interface Evidence extends Expectation {
  readonly snapshot: Snapshot
  readonly lineage: Lineage
}

export function isAccepted(evidence: Evidence, revision: Revision | undefined): boolean {
  const { snapshot, lineage } = evidence
  if (!revision) return false
  const wantedRef = refNameOf(snapshot.configuration)
  if (revision.ref && wantedRef && revision.ref !== wantedRef) return false
  if (evidence.revision) {
    return isRevision(revision.id, evidence.revision) || lineage.successors.has(revision.id)
  }
  return (
    sourceOf(snapshot).reading.stage === 'ready' && revision.id === fetchedRevision(snapshot)?.id
  )
}
