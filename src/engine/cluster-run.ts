import type { SelectedCluster } from '../core/cluster.js'
import type { Log } from '../core/log.js'
import type { CheckedConfiguration } from '../core/manifests.js'
import type { ClusterReport, ResourceReport } from '../core/report.js'
import { EXTENSION } from '../kinds/extension/resource.js'
import type { FluxContext } from '../kinds/flux/plan/manifests/request.js'
import { API_VERSION, type ClusterContext, keyOf } from '../kinds/resource.js'
import { contentResources } from '../kinds/table.js'
import { lazy } from '../services/cache.js'
import { ClusterChecks } from './cluster-checks.js'
import { withDetails } from './fleet/selection.js'
import type { Intent } from './intent.js'
import { clusterReport, isFailed, outcomeOfError, reported, type State } from './job.js'
import type { ManifestsChecks } from './manifests.js'
import { Offline, type OwnChange, preflight } from './preflight.js'
import { TaskGroup } from './task-group.js'
import type { Work } from './task.js'

/** What all the clusters of one rollout share. */
export interface Shared {
  readonly intent: Intent
  /** Unset where manifests are not checked. */
  readonly manifests?: ManifestsChecks
  /** Set once the hook before a write has answered that another run has taken over. */
  readonly superseded?: string
  /** A context with a deadline of its own, which starts now. */
  startWork(log: Log): Work
  ownChange(cluster: SelectedCluster): OwnChange | undefined
}

type Options = Pick<ClusterContext, 'log' | 'fleet' | 'gatesOthers'>

/** The work on one cluster's extensions and configurations. */
export class ClusterRun {
  state: State = 'pending'
  /** Set if a later run's change is there in place of ours: what shows that. */
  superseded?: string
  /** By the name of the configuration. */
  readonly manifests = new Map<string, CheckedConfiguration>()
  #durationMs = 0
  #active?: { readonly group: TaskGroup; readonly context: ClusterContext }
  #finished: readonly ResourceReport[] = []

  constructor(
    private readonly shared: Shared,
    readonly cluster: SelectedCluster,
    private readonly wave: number,
  ) {}

  get isRefused(): boolean {
    return this.#active?.group.isRefused ?? false
  }

  async plan(options: Options): Promise<void> {
    const { cluster, shared } = this
    const { contents, fleet } = shared.intent
    const work = { ...shared.startWork(options.log), cluster }
    const { goal, arm } = work
    const own = shared.ownChange(cluster)
    const context: ClusterContext = {
      ...work,
      ...options,
      willBeEmpty: own?.action === 'replace' && own.isAhead,
      firstExtensions: lazy(() => arm.listExtensions(cluster, API_VERSION)),
    }
    this.manifests.clear()
    await this.#timed(work, async () => {
      const read = context.willBeEmpty ? Promise.resolve(undefined) : arm.getCluster(cluster)
      const checked = preflight(context, read, goal, own)
      // It is awaited beside the plans, unless the inputs fail first.
      checked.catch(() => undefined)
      // A fleet's reads queue for quota, and a plan that then waited for this one would be made again.
      if (options.fleet.length > 1) await read.catch(() => undefined)
      const details = contents.needsClusterDetails
        ? await checked.then(() => read.catch(() => undefined))
        : undefined
      const filled = contents.fill({ cluster: withDetails(cluster, details) })
      const readCluster = (): typeof read => checked.then(() => read.catch(() => undefined))
      const checks =
        shared.manifests &&
        new ClusterChecks(shared.manifests, context, filled, readCluster, this.manifests)
      const fluxContext: FluxContext = { ...context, checkManifests: checks?.check.bind(checks) }
      const group = new TaskGroup(contentResources(fluxContext, filled, goal), work)
      this.#active = { group, context }
      await group.plan((plans) =>
        checked.catch(async (error: unknown) => {
          if (goal !== 'absent' || !(error instanceof Offline)) throw error
          // What is absent needs no cluster to delete it.
          await plans
          if (group.tasks.some(({ change }) => change.action !== 'none')) throw error
        }),
      )
      const isWritten = goal === 'present' && !isFailed(group.outcome)
      const refused = isWritten && (await checks?.refusedFluxChange())
      if (refused) {
        group.refuse(keyOf({ kind: EXTENSION, name: refused.extension }), refused.refusal)
      }
      return group
    }).catch((error: unknown) => {
      const outcome = outcomeOfError(error)
      const isSkipped = error instanceof Offline && fleet.skipOffline
      this.state = isSkipped ? { ...outcome, status: 'skipped' } : outcome
      this.#active = undefined
    })
  }

  /** A cluster whose plan was not kept is planned again first. */
  async execute(options: Options): Promise<void> {
    if (this.state === 'pending') await this.plan(options)
    const group = this.#active?.group
    if (group) await this.#timed(group.work, () => group.execute().then(() => group))
  }

  /** Forgets the plan. */
  reset(): void {
    this.state = 'pending'
    this.superseded = this.#active = undefined
    this.#finished = []
    this.#durationMs = 0
  }

  async #timed({ deadline: { clock } }: Work, phase: () => Promise<TaskGroup>): Promise<void> {
    const startedAt = clock.now()
    this.state = 'running'
    const group = await phase().finally(() => (this.#durationMs += clock.now() - startedAt))
    this.superseded = group.superseded
    this.state = group.outcome
  }

  /** Asks whether the cluster is still healthy. */
  async recheck(): Promise<void> {
    if (!this.#active) return
    const { group, context } = this.#active
    context.deadline.renew()
    try {
      // Its last statuses outlive a cluster, and our change may be what took it offline.
      await preflight(context, context.arm.getCluster(this.cluster), group.work.goal)
      await Promise.all(group.tasks.map((task) => task.recheck()))
      this.state = group.outcome
    } catch (error) {
      this.state = outcomeOfError(error)
    }
  }

  /** Keeps only the report, since a large fleet could not hold it all. */
  finish(): void {
    this.#finished = this.report().resources
    this.#active = undefined
  }

  report(): ClusterReport {
    return {
      ...clusterReport(this.cluster, reported(this.state)),
      wave: this.wave,
      durationMs: this.#durationMs,
      resources: this.#active?.group.tasks.map((task) => task.report()) ?? this.#finished,
    }
  }
}
