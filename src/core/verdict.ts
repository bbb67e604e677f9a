import { formatDuration } from './clock.js'
import type { Problem } from './problem.js'
import { input } from './wording.js'

/** Where a resource's time goes: the service's operation, the source's fetch, the apply, health checks. */
export type Phase = 'writing' | 'operation' | 'fetching' | 'applying' | 'health' | 'rollback'

/** One Flux object in the cluster. */
export interface ObjectState {
  readonly kind: string
  readonly namespace: string
  readonly name: string
  readonly state: 'ready' | 'waiting' | 'failed' | 'not-waited-for'
  readonly reason?: string
  readonly message: string
  readonly revision?: string
  /** What it comes after (its source, dependencies or applier), each as `kind namespace/name`. */
  readonly after: readonly string[]
}

interface Observed {
  readonly objects?: readonly ObjectState[]
}

export type Verdict = Observed &
  (
    | {
        readonly state: 'waiting'
        readonly phase: Phase
        /** What is awaited. It is logged whenever it changes. */
        readonly note: string
        /** The last real error seen, which a time-out reports. */
        readonly problem?: Problem
        /** From then on, the same status may give another verdict. */
        readonly recheckAt?: number
      }
    | {
        readonly state: 'ready' | 'superseded' | 'healthy' | 'applied' | 'deleted'
        /** What the user should still know or do. */
        readonly note?: string
        /** Somebody else wrote the spec that the verdict is about. */
        readonly isSuperseded?: boolean
      }
    | {
        readonly state: 'failed' | 'timed-out'
        readonly problem: Problem
      }
  )

export function objectLabel(object: { kind: string; namespace: string; name: string }): string {
  return `${object.kind} ${object.namespace}/${object.name}`
}

/** Ends a wait. The last real error comes first, since that is the likely cause. */
export function timedOut(
  last: Verdict & { state: 'waiting' },
  waitedMs: number,
): Verdict & { problem: Problem; state: 'timed-out' } {
  const ending = `Timed out after ${formatDuration(waitedMs)}. ${last.note}`
  const problem = last.problem
    ? { ...last.problem, message: `${last.problem.message}\n${ending}` }
    : {
        message: ending,
        remedy: `The change may still arrive. If the cluster is only slow, raise ${input('reconciliation-wait-duration')} or ${input('deadline')}.`,
      }
  return { state: 'timed-out', problem, objects: last.objects }
}
