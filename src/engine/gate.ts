import { isDeepStrictEqual } from 'node:util'
import { type Change, pathsOf, withFields } from '../core/change.js'
import type { CommitMessage } from '../core/history.js'
import { Failure } from '../core/problem.js'
import { commitsOfRun, type Context, type Step } from '../kinds/resource.js'
import { Memo } from '../services/cache.js'
import { commitsIn, lossRefusal, together, withConsent } from './consent.js'
import type { Details, Services } from './job.js'

/** Every write passes here: the checks, the guard against loss, and the terminal's question. */
export class Gate {
  /** Whether the planning is over. */
  isOpen = false
  /** What the question showed, by cluster and resource. */
  readonly #planned = new Map<string, Change>()
  readonly #laterAnswers = new Memo<Promise<boolean>>()
  #lastQuestion = Promise.resolve(true)

  constructor(readonly ask?: Services['ask']) {}

  get hasQuestion(): boolean {
    return this.#planned.size > 0
  }

  /** The step, with what allows each of its losses. It has a `refusal` if it must not be written. */
  async review(step: Step, context: Context): Promise<Step> {
    if (step.change.losses.length === 0) return step
    const ranges = step.commits ?? commitsOfRun(context)
    const commits = (): Promise<CommitMessage[]> => commitsIn(ranges, context)
    const losses = await withConsent(step.change.losses, context.safety, commits)
    const refusal = together(step.refusal, lossRefusal(losses, ranges.length > 0))
    return { ...step, change: { ...step.change, losses }, refusal }
  }

  notePlanned(key: string, change: Change): void {
    if (this.ask && !this.isOpen) this.#planned.set(key, change)
  }

  /** Ends the planning, and tells whether the run may go on to write. */
  async open(plan: () => Details): Promise<boolean> {
    this.isOpen = true
    return !this.ask || !this.hasQuestion || this.ask(plan())
  }

  /** Throws unless a resource's first write is what was planned, or a part of that. */
  admitFirst(key: string, change: Change): void {
    if (!this.ask || isPartOf(change, this.#planned.get(key))) return
    throw new Failure({
      reason: 'PlanOutdated',
      message: 'Something has changed since the plan, which did not show this write.',
      remedy: 'Run the command again, for a new plan.',
    })
  }

  /**
   * No plan can show a rollback or a request for another run. They belong to a change that was
   * approved, and need a question of their own where the plan had none.
   */
  async admitLater(key: string, change: Change, plan: () => Details): Promise<void> {
    const { ask } = this
    if (!ask || this.#planned.has(key)) return
    const inTurn = (): Promise<boolean> =>
      (this.#lastQuestion = this.#lastQuestion.then(() => ask(plan())))
    if (await this.#laterAnswers.get(pathsOf(change.fields).join(), inTurn)) return
    throw new Failure({ message: 'The write that it needs was declined.' })
  }
}

/** A step's change together with what will follow it. */
export function plannedChange({ change, later }: Step): Change {
  return later ? withFields(change, later.fields) : change
}

/** It may be less than was planned, as when someone has made a part of the change since. */
function isPartOf(change: Change, planned: Change | undefined): boolean {
  const isAmong = <T>(parts: readonly T[], shown: readonly T[]): boolean =>
    parts.every((part) => shown.some((other) => isDeepStrictEqual(part, other)))
  return (
    planned !== undefined &&
    [planned.action, 'none'].includes(change.action) &&
    isAmong(change.fields, planned.fields) &&
    isAmong(change.secrets, planned.secrets) &&
    isAmong(change.losses, planned.losses)
  )
}
