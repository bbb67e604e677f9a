import { type Change, NO_CHANGE, withFields } from '../core/change.js'
import { SECOND } from '../core/clock.js'
import { clusterId, type ClusterRef } from '../core/cluster.js'
import {
  Cancelled,
  Failure,
  headline,
  type Problem,
  problemOf,
  TimedOut,
  TransientError,
} from '../core/problem.js'
import type { Redactor } from '../core/redactor.js'
import type { ResourceReport } from '../core/report.js'
import { isRed, type Status } from '../core/status.js'
import { diagnose } from '../diagnosis/diagnosis.js'
import {
  type Context,
  type Goal,
  keyOf,
  labelOf,
  type Resource,
  type Step,
  type WriteResult,
} from '../kinds/resource.js'
import { describeChange } from '../report/log-text.js'
import { NotSent } from '../services/azure/faults.js'
import { type Gate, plannedChange } from './gate.js'
import { clusterReport, isDone, reported, type State } from './job.js'
import { withoutSecrets } from './shown.js'
import { type FinalVerdict, Observation, type Polling } from './wait.js'

/** A plan that waited longer than this for its turn is made again. */
const MAX_PLAN_AGE = 5 * SECOND

/** Asked just before each write. It gives the reason if another run has taken over this one's work. */
export type BeforeWrite = (
  resource: Resource,
  context: Work,
) => Promise<{ superseded: string } | undefined>

/** The context of a resource, with what the engine itself needs. */
export interface Work extends Context {
  readonly goal: Goal
  readonly redactor: Redactor
  readonly gate: Gate
  readonly polling: Polling
  /** The cluster that the resources are on. Unset for resources that are clusters themselves. */
  readonly cluster?: ClusterRef
  readonly beforeWrite?: BeforeWrite
}

interface PlanAgain {
  readonly problem: Problem
}

/** One resource's way through plan, write and check. */
export class Task {
  state: State = 'pending'
  readonly label: string
  /** Tells it from the tasks of every other cluster. */
  readonly key: string
  readonly #observed = new Observation()
  readonly #notes = new Set<string>()
  #step?: Step
  #plannedAt = 0
  /** The change as it was planned before the first write, fit to be shown. */
  #planned: Pick<Step, 'change' | 'undoInputs'> = { change: NO_CHANGE }
  /** What has been sent so far, fit to be shown. */
  #written?: Change
  /** What to say for as long as a planned follow-up has not been sent. */
  #omission?: string
  #isSuperseded = false

  constructor(
    readonly resource: Resource,
    private readonly work: Work,
    private readonly isUndo = false,
  ) {
    this.label = labelOf(resource)
    this.key = `${work.cluster ? clusterId(work.cluster) : resource.clusterId} ${keyOf(resource)}`
  }

  /** The latest plan. */
  get step(): Step | undefined {
    return this.#step
  }

  get change(): Change {
    return this.#step ? plannedChange(this.#step) : NO_CHANGE
  }

  /** Set if a later run's change is there in place of ours, which then has not been tried. */
  get superseded(): string | undefined {
    return this.#step?.superseded ?? (this.#isSuperseded ? 'a later run has written it' : undefined)
  }

  async plan(): Promise<Step> {
    const { gate, goal } = this.work
    const step = await gate.review(await this.resource.plan(goal), this.work)
    this.#take(step)
    return step
  }

  /** A later run has been on this cluster, so what this one would write is out of date. */
  skipAsSuperseded(evidence: string): void {
    const message = `It differs from this run, but ${evidence}, so it was not written.`
    this.work.log.warn({ object: this.label, message })
    this.#step = undefined
    this.#planned = { change: NO_CHANGE }
    this.end('skipped')
  }

  logPlan(): void {
    const { change } = this.#planned
    if (this.work.goal === 'as-is' || (this.resource.isImplicit && change.action === 'none')) return
    const summary = change.action === 'none' ? 'no change' : change.action
    const lines = describeChange(change).map((line) => `  ${line}`)
    this.work.log.info([`${this.label}: ${summary}.`, ...lines].join('\n'))
  }

  /** Writes, if there is anything to write, and waits for the verdict. */
  async run(): Promise<void> {
    if (isDone(this.state)) return
    await this.#settle(async () => {
      const { deadline, log } = this.work
      for (let tries = 0; ; tries++) {
        const isFresh = tries === 0 && deadline.clock.now() - this.#plannedAt <= MAX_PLAN_AGE
        const attempt = async (): Promise<FinalVerdict | PlanAgain> =>
          this.#execute((isFresh ? this.#step : undefined) ?? (await this.plan()))
        const result = await attempt().catch((error: unknown) => {
          if (error instanceof TransientError) return error
          throw error
        })
        if ('state' in result) return result
        await deadline.backOff(log, tries, result)
      }
    })
  }

  /** Asks again whether what was ready still is. */
  async recheck(): Promise<void> {
    const step = this.#step
    if (!step) return
    await this.#settle(async () => {
      const result = await this.#execute({ ...step, write: undefined })
      return 'state' in result ? result : { state: 'failed', ...result }
    })
  }

  fail(error: unknown): void {
    if (error instanceof Cancelled) throw error
    this.end(error instanceof TimedOut ? 'timed-out' : 'failed', problemOf(error))
  }

  end(status: Status, problem?: Problem): void {
    const context = {
      resourceKind: this.resource.kind.key,
      isDeleting: this.work.goal === 'absent',
      hasTimedOut: status === 'timed-out',
    }
    const about = problem && { ...problem, object: problem.object ?? this.label }
    this.state = { status, problem: about && diagnose(about, context) }
  }

  report(): ResourceReport {
    const { kind, name, after, isImplicit = false } = this.resource
    const { outputs, objects, timings } = this.#observed
    return {
      kind: kind.key,
      kindLabel: kind.label,
      name,
      isImplicit,
      after,
      ...reported(this.state),
      ...this.#planned,
      ...(this.#written && { change: this.#written }),
      wasWritten: this.#written !== undefined,
      notes: [...this.#notes, ...(this.#omission ? [this.#omission] : [])],
      outputs,
      objects,
      timings,
    }
  }

  #take(step: Step): void {
    const { deadline, redactor } = this.work
    this.#step = step
    this.#plannedAt = deadline.clock.now()
    this.#observed.outputs = step.outputs
    // After a write, a new plan shows only what is left of the change.
    if (!this.#written && !step.isFollowUp) {
      this.#planned = withoutSecrets(
        { ...step, change: plannedChange(step) },
        redactor,
        this.isUndo,
      )
    }
    for (const note of step.notes ?? []) this.#note(note)
  }

  /** Writes and follows a step, and each that its polls lead to. */
  async #execute(first: Step): Promise<FinalVerdict | PlanAgain> {
    const { beforeWrite } = this.work
    for (let step = first; ;) {
      if (step.write) {
        await this.#passGate(step)
        if (await beforeWrite?.(this.resource, this.work)) {
          return { state: 'superseded', isSuperseded: true }
        }
        const result = await this.#write(step, step.write)
        if (typeof result === 'object') {
          return { problem: { object: this.label, message: result.planAgain } }
        }
      }
      this.#omission = step.later?.ifOmitted
      const end = await this.#observed.follow(step, this.label, this.work)
      if ('state' in end) return end
      step = end.next
      this.#take(step)
    }
  }

  async #passGate(step: Step): Promise<void> {
    const { gate, cluster, redactor } = this.work
    if (step.refusal) throw new Failure(step.refusal)
    if (!step.isFollowUp && !this.isUndo) {
      return this.#written ? undefined : gate.admitFirst(this.key, plannedChange(step))
    }
    await gate.admitLater(this.key, step.change, () => {
      const planned = { status: 'planned' } as const
      const resources = [
        { ...this.report(), ...withoutSecrets(step, redactor, this.isUndo), ...planned },
      ]
      return cluster
        ? { clusters: [{ ...clusterReport(cluster, planned), resources }] }
        : { resources }
    })
  }

  async #write(step: Step, write: () => Promise<WriteResult>): Promise<WriteResult> {
    const { deadline, redactor } = this.work
    const [startedAt, earlier, omission] = [deadline.clock.now(), this.#written, this.#omission]
    const takeBack = (): void => {
      this.#written = earlier
      this.#omission = omission
    }
    // Set first, because a write whose answer never comes may have taken effect.
    this.#written = step.isFollowUp
      ? withFields(earlier ?? NO_CHANGE, step.change.fields)
      : (earlier ?? withoutSecrets(step, redactor, this.isUndo).change)
    this.#omission = step.later?.ifOmitted
    try {
      const result = await write()
      if (result === 'not-sent') takeBack()
      return result
    } catch (error) {
      const mayHaveLanded = error instanceof TransientError || error instanceof Cancelled
      if (!mayHaveLanded || error instanceof NotSent) takeBack()
      throw error
    } finally {
      this.#observed.addTime('writing', deadline.clock.now() - startedAt)
    }
  }

  async #settle(reach: () => Promise<FinalVerdict>): Promise<void> {
    const { log, safety } = this.work
    const earlier = this.state
    this.state = 'running'
    const verdict = await reach().catch((error: unknown) => this.fail(error))
    if (!verdict) return
    this.end(verdict.state, 'problem' in verdict ? verdict.problem : undefined)
    const isNews = !isDone(earlier) || earlier.status !== verdict.state
    if (isNews && (!this.resource.isImplicit || this.#written)) {
      log.info(`${this.label}: ${verdict.state}${this.isUndo ? ', after the rollback' : ''}.`)
    }
    this.#isSuperseded = 'isSuperseded' in verdict && verdict.isSuperseded === true
    if ('note' in verdict && verdict.note) this.#note(verdict.note)
    if (isRed(verdict.state) && safety.rollback) await this.#rollBack()
  }

  async #rollBack(): Promise<void> {
    const { work } = this
    const undo = await this.#step?.undo?.()
    if (undo === undefined) return
    if (typeof undo === 'string') return this.#note(`It was not rolled back. ${undo}`)
    this.#note(undo.note)
    const { deadline, safety } = work
    const startedAt = deadline.clock.now()
    deadline.renew()
    const undoing = { ...work, safety: { ...safety, rollback: false } }
    const task = new Task(undo.resource, undoing, true)
    await task.run()
    const observed = this.#observed
    observed.addTime('rollback', deadline.clock.now() - startedAt)
    const { previousRevision } = observed.outputs
    observed.outputs = { ...task.#observed.outputs, previousRevision }
    if (task.#written && (this.#written ?? NO_CHANGE).action === 'none') {
      this.#written = task.#written
    }
    const { problem } = reported(task.state)
    if (problem && task.step?.refusal) {
      const why = `It was not rolled back. ${problem.message} ${problem.remedy}`
      const { status, problem: first = problem } = reported(this.state)
      this.state = { status, problem: { ...first, remedy: `${first.remedy ?? ''} ${why}`.trim() } }
      return this.#note(why)
    }
    if (problem) return this.#note(`The rollback failed too. ${headline(problem)}`)
    if (task.superseded && !task.#written) {
      return this.#note('It was not rolled back. A later run has taken over.')
    }
    if (reported(task.state).status === 'superseded') {
      this.#note(
        'The old settings are back, but a later commit has arrived since, and runs with them.',
      )
    }
    this.state = { ...reported(this.state), status: 'rolled-back' }
    this.#planned = { change: this.#planned.change }
  }

  #note(note: string): void {
    if (this.#notes.has(note)) return
    this.#notes.add(note)
    this.work.log.info(`${this.label}: ${note}`)
  }
}
