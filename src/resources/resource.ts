import type { Change } from '../core/change.js'
import type { Kind, Outputs } from '../core/report.js'
import type { Verdict } from '../core/verdict.js'

/** `as-is` changes nothing and judges what is there. */
export type Goal = 'present' | 'absent' | 'as-is'

export interface Resource {
  readonly kind: Kind
  readonly name: string
  /** The keys of the resources that must be ready first. Deletion goes the other way. */
  readonly after: readonly string[]
  /** Needed by another resource, not asked for. */
  readonly isImplicit?: boolean
  /** Reads, and never writes. It is called again after a PassingFault or a long wait for its turn. */
  plan(goal: Goal): Promise<Step>
}

export interface Step {
  readonly change: Change
  /** What the plan's read showed. */
  readonly outputs: Outputs
  readonly notes?: readonly string[]
  /** Whether the resource shows that a later run has been here, or that none has. */
  readonly age?: 'superseded' | 'latest'
  /** The inputs of a workflow step that undoes the change. */
  readonly undoInputs?: Readonly<Record<string, unknown>>
  /**
   * Absent when there is nothing to send. A PassingFault asks for a new plan: the resource is busy,
   * an answer was lost, or a replacement has yet to see the old resource go.
   */
  readonly write?: () => Promise<void>
  /** One poll. */
  check(): Promise<{ verdict: Verdict; outputs: Outputs }>
  /** After a failed check: what puts things back, or the reason why nothing can. */
  undo?(): Resource | string
}

export function keyOf({ kind, name }: { kind: Kind; name: string }): string {
  return `${kind}/${name}`
}
