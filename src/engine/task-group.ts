import { pathsOf } from '../core/change.js'
import type { Problem } from '../core/problem.js'
import { keyOf, type Resource } from '../kinds/resource.js'
import { Memo } from '../services/cache.js'
import { isDone, isFailed, type Outcome, worstOutcome } from './job.js'
import { Task, type Work } from './task.js'

/** Resources that are planned together, and then written in the order of their dependencies. */
export class TaskGroup {
  readonly tasks: readonly Task[]
  /** Whether the gate refused one of the plans. */
  isRefused = false

  constructor(
    resources: readonly Resource[],
    readonly work: Work,
  ) {
    this.tasks = resources.map((resource) => new Task(resource, work))
  }

  get outcome(): Outcome {
    return worstOutcome(this.tasks.map(({ state }) => state))
  }

  /** Set if a later run's change is there in place of one of ours: what shows that. */
  get superseded(): string | undefined {
    return this.tasks.map((task) => task.superseded).find(Boolean)
  }

  /**
   * Leaves each task `planned`, or ends it. `precheck` runs beside the plans, and its failure
   * explains theirs.
   */
  async plan(precheck?: (plans: Promise<unknown>) => Promise<void>): Promise<void> {
    const { tasks } = this
    const plans = Promise.allSettled(tasks.map((task) => task.plan()))
    await precheck?.(plans)
    for (const [index, plan] of (await plans).entries()) {
      if (plan.status === 'rejected') tasks[index]?.fail(plan.reason)
    }
    const { superseded } = this
    for (const task of tasks.filter(({ state }) => !isDone(state))) {
      const { step, resource } = task
      const isOutdated = !step?.superseded && !step?.isLatest && !resource.isImplicit
      if (superseded && isOutdated && task.change.action !== 'none') {
        task.skipAsSuperseded(superseded)
      } else this.#review(task)
    }
    if (!this.work.isPlan && isFailed(this.outcome)) this.reopen()
  }

  /** Ends a planned task red, so that nothing of the group is written. */
  refuse(key: string, refusal: Problem): void {
    this.isRefused = true
    this.tasks.find(({ resource }) => keyOf(resource) === key)?.end('failed', refusal)
    if (!this.work.isPlan) this.reopen()
  }

  /** What was planned will not be written, or has yet to be. */
  reopen(): void {
    for (const task of this.tasks) {
      if (isDone(task.state) && task.state.status === 'planned') task.state = 'pending'
    }
  }

  /** Writes and checks each task once those before it are green. A delete goes the other way. */
  async execute(): Promise<void> {
    const { tasks, work } = this
    this.reopen()
    if (isFailed(this.outcome)) return
    const runs = new Memo<Promise<boolean>, Task>()
    const run = (task: Task): Promise<boolean> => runs.get(task, () => runInTurn(task))
    const runInTurn = async (task: Task): Promise<boolean> => {
      const earlier = tasks.filter((other) =>
        work.goal === 'absent' ? isAfter(other, task) : isAfter(task, other),
      )
      if ((await Promise.all(earlier.map(run))).includes(false)) return false
      await task.run()
      return !isFailed(task.state)
    }
    await Promise.all(tasks.map(run))
  }

  #review(task: Task): void {
    const { gate, safety } = this.work
    const { change, step } = task
    // A question shows the whole plan, which is then made again.
    if (!gate.ask || gate.isOpen) task.logPlan()
    const refusal = step?.refusal
    this.isRefused ||= refusal !== undefined
    if (refusal) return task.end('failed', refusal)
    if (step?.write ?? step?.later) gate.notePlanned(task.key, change)
    if (!safety.failOnDrift || !change.isDrift) return task.end('planned')
    const fields = pathsOf(change.fields).join(', ')
    task.end('drifted', {
      reason: 'Drifted',
      message: change.action === 'create' ? 'It does not exist.' : `It differs in ${fields}.`,
      remedy: 'Apply to put it back, or change the inputs to match.',
    })
  }
}

function isAfter(task: Task, other: Task): boolean {
  return task.resource.after.includes(keyOf(other.resource))
}
