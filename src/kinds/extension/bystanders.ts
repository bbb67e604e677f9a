import { SECOND } from '../../core/clock.js'
import { type ConfigurationState, isUnhealthy } from '../../core/overview.js'
import { Forbidden, headline, type Problem } from '../../core/problem.js'
import type { Verdict } from '../../core/verdict.js'
import { defaultGraceMs } from '../flux/model/configuration.js'
import { type Found, snapshotOf } from '../flux/model/live.js'
import { configurationState } from '../flux/verdict/health.js'
import { OVERDUE_MARGIN } from '../flux/verdict/timing.js'
import { API_VERSION, type ClusterContext } from '../resource.js'

const READ_EVERY = 15 * SECOND

interface Seen extends ConfigurationState {
  readonly modifiedAt?: number
}

/**
 * The configurations that a change of Flux's extension must leave healthy. Azure calls the change
 * a success once the controllers have started, whatever they then make of the manifests.
 */
export class Bystanders {
  /** When each that was healthy before the write had last been changed. Unset until they are read. */
  #healthy?: ReadonlyMap<string, number | undefined>
  #upgradedAt?: number
  #troubledSince?: number
  #last?: { readonly at: number; readonly verdict: Verdict }

  constructor(
    private readonly context: ClusterContext,
    /** The configurations that the run names, which get verdicts of their own. */
    private readonly declared: readonly string[],
  ) {}

  async beforeWrite(): Promise<void> {
    if (this.#healthy) return
    const healthy = (await this.#readAll()).filter(({ health }) => health === 'healthy')
    this.#healthy = new Map(healthy.map(({ name, modifiedAt }) => [name, modifiedAt]))
  }

  /** A rerun finds the change made, and cannot know what was healthy before it. */
  async withoutWrite(): Promise<Verdict> {
    if (this.#healthy) return this.afterWrite()
    const all = await this.#readAll()
    const failing = all.find(({ health }) => isUnhealthy(health))
    const healthy = all.filter(({ health }) => health === 'healthy')
    if (failing && healthy.length === 0) {
      const message = 'No configuration is healthy, so nothing shows that this Flux works.'
      return { state: 'failed', problem: problemWith(message, failing) }
    }
    this.#healthy = new Map(healthy.map(({ name, modifiedAt }) => [name, modifiedAt]))
    this.#upgradedAt = -Infinity
    return { state: 'ready' }
  }

  /** Asked once the extension itself is ready, and again during a bake. */
  async afterWrite(): Promise<Verdict> {
    if (!this.#healthy?.size) return { state: 'ready' }
    const now = this.context.deadline.clock.now()
    this.#upgradedAt ??= now
    if (this.#last?.verdict.state === 'waiting' && now - this.#last.at < READ_EVERY) {
      return this.#last.verdict
    }
    this.#last = { at: now, verdict: await this.#judge(this.#healthy, now, this.#upgradedAt) }
    return this.#last.verdict
  }

  async #judge(
    healthy: ReadonlyMap<string, number | undefined>,
    now: number,
    upgradedAt: number,
  ): Promise<Verdict> {
    const names = [...healthy.keys()].filter((name) => !this.declared.includes(name))
    // One that somebody has changed or deleted since says nothing about Flux.
    const seen = (await this.#read(names, false)).filter(
      ({ name, modifiedAt }) => modifiedAt === healthy.get(name),
    )
    const failing = seen.find(({ health }) => isUnhealthy(health))
    const running = seen.find(({ health }) => health === 'progressing')
    if (failing) {
      // A retry shows as progress, and so does not start the grace anew.
      this.#troubledSince ??= now
      const graceMs = this.context.waiting.failureGraceMs ?? defaultGraceMs()
      const message = `The configuration ${failing.name} was healthy before Flux's extension changed, and is not now.`
      const problem = problemWith(message, failing)
      if (now - this.#troubledSince >= graceMs) return { state: 'failed', problem }
      return { state: 'waiting', phase: 'health', note: message, problem }
    }
    if (!running) this.#troubledSince = undefined
    // Until the restarted controllers have run and been reported, Azure shows the old statuses.
    if (!running && now - upgradedAt >= OVERDUE_MARGIN) return { state: 'ready' }
    const note = 'Waiting to see that the configurations stay healthy.'
    return { state: 'waiting', phase: 'health', note, problem: running?.problem }
  }

  async #readAll(): Promise<Seen[]> {
    const { arm, cluster, log } = this.context
    try {
      const names = (await arm.listFlux(cluster, API_VERSION)).map(({ name }) => name ?? '')
      return await this.#read(names, true)
    } catch (error) {
      if (!(error instanceof Forbidden)) throw error
      log.warn({
        message: `The Flux configurations cannot be read, so nothing shows whether they stay healthy. ${error.message}`,
      })
      return []
    }
  }

  /** `awaitsRun`: one that Flux is just running is read again until that has ended. */
  async #read(names: readonly string[], awaitsRun: boolean): Promise<Seen[]> {
    const { arm, cluster, deadline, safety } = this.context
    const asking = { ...this.context, safety: { ...safety, failOnUnhealthy: awaitsRun } }
    const seen = names.map(async (name) => {
      async function read(): Promise<Found | undefined> {
        const live = await arm.getFlux(cluster, name, API_VERSION)
        const now = deadline.clock.now()
        return live && { live, snapshot: snapshotOf(name, live, now, now) }
      }
      const found = await read()
      if (!found) return []
      const state = await configurationState(asking, found, read)
      return [{ ...state, modifiedAt: found.snapshot.modifiedAt }]
    })
    return (await Promise.all(seen)).flat()
  }
}

function problemWith(message: string, { problem }: ConfigurationState): Problem {
  return {
    message: `${message} ${problem ? headline(problem) : ''}`.trim(),
    remedy: problem?.remedy,
  }
}
