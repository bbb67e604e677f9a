import type { Problem } from '../core/problem.js'
import { objectLabel } from '../core/verdict.js'
import type { Reading } from './reading.js'
import type { Revision } from './revision.js'
import type { FluxObject } from './snapshot.js'

/** A failure about this change. */
export interface Trouble {
  readonly problem: Problem
  /** When its grace began, on the runner's clock. */
  readonly since: number
  readonly isFinal: boolean
  readonly revision?: Revision
}

/** What is remembered of one object from poll to poll. */
export interface Track {
  /** Seen ready for this change, with nothing since that undoes it. */
  readonly isReady?: boolean
  readonly revision?: Revision
  readonly trouble?: Trouble
  /** What a time-out should report, though it cannot end the wait. */
  readonly doubt?: Problem
  /** A kustomization's latest finished run, of any spec. */
  readonly lastResult?: Reading
  /** When, on the runner's clock, a kustomization's stamp was first seen. */
  readonly stampSeen?: { readonly stamp?: number; readonly at: number }
  /** How sure it is that a run which came before its time was a new spec's. */
  readonly earlyRun?: 'certain' | 'likely'
  /** The health check that a kustomization was last seen in, with no result since. */
  readonly check?: {
    readonly stamp: number
    readonly firstSeenAt: number
    readonly isOfLiveSpec: boolean
    readonly followsTimeout: boolean
  }
  /** A kustomization has put this change's objects on the cluster, or one of those is ready since. */
  readonly hasApplied?: boolean
  /** An applied object was failing, or busy, before this change reached it. */
  readonly inherited?: Reading
}

export function problemAt(object: FluxObject): Problem {
  const { reason, message } = object.reading
  return { object: objectLabel(object), reason, message }
}
