import { clusterId, type ClusterRef } from '../core/cluster.js'
import { Deadline } from '../core/deadline.js'
import type { Log } from '../core/log.js'
import { Cancelled, type Problem } from '../core/problem.js'
import type { Goal } from '../kinds/resource.js'
import { clusterResources } from '../kinds/table.js'
import { firstNames } from '../report/text.js'
import type { Shared } from './cluster-run.js'
import { FleetRun } from './fleet/fleet-run.js'
import { clustersWithNothingToDo } from './fleet/installed.js'
import { selectClusters } from './fleet/selection.js'
import { Gate } from './gate.js'
import type { Intent } from './intent.js'
import {
  type Details,
  isFailed,
  type Job,
  type Outcome,
  type Services,
  worstOutcome,
} from './job.js'
import { ManifestsChecks } from './manifests.js'
import type { OwnChange } from './preflight.js'
import { TaskGroup } from './task-group.js'
import type { BeforeWrite, Task, Work } from './task.js'
import { Polling } from './wait.js'

const MAX_NAMED = 10
const DECLINED: Outcome = { status: 'cancelled', problem: { message: 'Nothing was written.' } }

export interface RolloutOptions {
  readonly goal: Goal
  /** It stops after the gate. */
  readonly isPlan?: boolean
  readonly beforeWrite?: BeforeWrite
  /** For emergencies. `lenient`: what could not be checked stops nothing, even under `strict`. */
  readonly manifests?: 'lenient' | 'off'
  /** For rollouts that run side by side, and so share a subscription's quota. */
  readonly polling?: Polling
}

/** Plans everything, passes the gate, and executes. */
export class Rollout implements Job, Shared {
  /** Why `beforeWrite` stopped the rollout, if it did. */
  superseded?: string
  readonly manifests?: ManifestsChecks
  readonly #gate: Gate
  readonly #polling: Polling
  /** The resources that are clusters themselves. */
  #own?: TaskGroup
  #fleet?: FleetRun
  /** The clusters that lack the extension which the run only updates. */
  #idle: readonly ClusterRef[] = []

  constructor(
    readonly intent: Intent,
    private readonly services: Services,
    private readonly options: RolloutOptions,
  ) {
    const isOff = intent.manifests.mode === 'false' || options.manifests === 'off'
    if (options.goal !== 'as-is' && !isOff) {
      this.manifests = new ManifestsChecks(intent, services, options.manifests === 'lenient')
    }
    this.#gate = new Gate(services.ask)
    this.#polling = options.polling ?? new Polling(services.clock, intent.waiting.pollIntervalMs)
  }

  async run(): Promise<Outcome> {
    const work = this.startWork(this.services.log)
    const own = new TaskGroup(await clusterResources(this.intent.clusterResources, work), work)
    this.#own = own
    const stoppedBy = await this.#plan(own)
    if (work.isPlan) return this.#outcome(stoppedBy)
    if (stoppedBy) {
      own.reopen()
      this.#fleet?.stop(stoppedBy)
      return this.#outcome(stoppedBy)
    }
    if (!(await this.#gate.open(() => this.details()))) return DECLINED
    return this.#outcome(await this.#execute(own))
  }

  details(): Details &
    Required<Pick<Details, 'isPlan' | 'notes' | 'resources' | 'clusters' | 'waves'>> {
    const clusters = this.#fleet?.clusters ?? []
    const idle = firstNames(this.#idle, MAX_NAMED, ({ name }) => name)
    return {
      ...this.manifests?.details(clusters.flatMap(({ manifests }) => [...manifests.values()])),
      isPlan: this.options.isPlan ?? false,
      isCheckOff: !this.manifests && this.intent.configurationNames.length > 0,
      notes: [
        ...(idle ? [`Left out, since the extension is not installed: ${idle}.`] : []),
        ...(this.#fleet?.notes() ?? []),
        ...(this.superseded ? [this.superseded] : []),
      ],
      resources: this.#own?.tasks.map((task) => task.report()) ?? [],
      clusters: clusters.map((cluster) => cluster.report()),
      waves: this.#fleet?.waves.map((wave) => wave.report()) ?? [],
    }
  }

  startWork(log: Log): Work {
    const { goal, isPlan = false, beforeWrite } = this.options
    const { azure, github, clock, onReport, ask, releasesOf, ...shared } = this.services
    const { waiting, safety } = this.intent
    const deadline = new Deadline(clock, waiting.deadlineMs)
    return {
      ...shared,
      ...{ goal, isPlan, waiting, safety, deadline, log },
      arm: azure.within(deadline, log),
      gate: this.#gate,
      releases: releasesOf(this.intent),
      polling: this.#polling,
      beforeWrite: async (resource, work) => {
        const answer = await beforeWrite?.(resource, work)
        if (answer && !this.superseded) this.services.log.info(answer.superseded)
        this.superseded ??= answer?.superseded
        return answer
      },
    }
  }

  ownChange(cluster: ClusterRef): OwnChange | undefined {
    const task = this.#taskFor(cluster)
    return task && { action: task.change.action, isAhead: !this.#gate.isOpen }
  }

  /** Gives the reason if nothing may be written. */
  async #plan(own: TaskGroup): Promise<Problem | undefined> {
    await own.plan()
    const { status, problem } = own.outcome
    if (status !== 'drifted' && problem) return problem
    // A selection by tags may find nothing until the clusters' own resources are written.
    await this.#select(own.work).catch((error: unknown) => {
      if (error instanceof Cancelled || own.work.isPlan || !hasWrites(own)) throw error
    })
    const stoppedBy = await this.#fleet?.plan()
    if (stoppedBy || own.work.isPlan) return stoppedBy
    for (const { cluster, state, superseded } of this.#fleet?.clusters ?? []) {
      const task = this.#taskFor(cluster)
      if (!task || ['none', 'create'].includes(task.change.action)) continue
      if (isFailed(state)) return { message: `What goes on ${cluster.name} would fail.` }
      if (superseded) task.skipAsSuperseded(superseded)
    }
    return undefined
  }

  /** The clusters themselves, then what goes on them. A delete goes the other way. */
  async #execute(own: TaskGroup): Promise<Problem | undefined> {
    const { work } = own
    const isOutdated = this.#gate.hasQuestion || hasWrites(own)
    if (isOutdated) this.#fleet = undefined
    own.reopen()
    work.deadline.renew()
    if (work.goal !== 'absent') await own.execute()
    if (isFailed(own.outcome)) return void (this.#fleet = undefined)
    if (isOutdated) await this.#select(work)
    const stoppedBy = await this.#fleet?.execute()
    work.deadline.renew()
    if (work.goal === 'absent' && !stoppedBy && !isFailed(this.#outcome())) await own.execute()
    return stoppedBy
  }

  async #select(work: Work): Promise<void> {
    const { intent, services } = this
    const selected = await selectClusters(intent, services)
    const idle =
      work.goal === 'present' && (await clustersWithNothingToDo(selected, intent, services))
    this.#idle = idle ? selected.filter((cluster) => idle.has(cluster)) : []
    const clusters = idle ? selected.filter((cluster) => !idle.has(cluster)) : selected
    this.#fleet = clusters.length > 0 ? new FleetRun(this, work, clusters) : undefined
  }

  #outcome(stoppedBy?: Problem): Outcome {
    const parts = [...(this.#own?.tasks ?? []), ...(this.#fleet?.clusters ?? [])]
    const outcome = worstOutcome(parts.map(({ state }) => state))
    const isStopped = stoppedBy && !isFailed(outcome) && !this.superseded
    return isStopped ? { status: 'failed', problem: stoppedBy } : outcome
  }

  #taskFor(cluster: ClusterRef): Task | undefined {
    const id = clusterId(cluster).toLowerCase()
    return this.#own?.tasks.find(({ resource }) => resource.clusterId?.toLowerCase() === id)
  }
}

function hasWrites({ tasks }: TaskGroup): boolean {
  return tasks.some(({ step }) => step?.write)
}
