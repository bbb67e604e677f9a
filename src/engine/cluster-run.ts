import type { SelectedCluster } from '../core/cluster.js'
import type { Log } from '../core/log.js'
import type { CheckedConfiguration } from '../core/manifests.js'
import type { ClusterReport, ResourceReport } from '../core/report.js'
import { factsOf } from '../kinds/flux/plan/manifests/facts.js'
import type { FluxContext } from '../kinds/flux/plan/manifests/request.js'
import { API_VERSION, type ClusterContext, type Resource } from '../kinds/resource.js'
import { contentResources } from '../kinds/table.js'
import type { WireCluster } from '../services/azure/wire.js'
import { lazy } from '../services/cache.js'
import { withDetails } from './fleet/selection.js'
import type { Intent } from './intent.js'
import { clusterReport, outcomeOfError, reported, type State } from './job.js'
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
      if (shared.manifests && options.fleet.length > 1) await read.catch(() => undefined)
      const details = contents.needsClusterDetails
        ? await checked.then(() => read.catch(() => undefined))
        : undefined
      const group = new TaskGroup(this.#resources(context, work, details, checked), work)
      this.#active = { group, context }
      await group.plan((plans) =>
        checked.catch(async (error: unknown) => {
          if (goal !== 'absent' || !(error instanceof Offline)) throw error
          // What is absent needs no cluster to delete it.
          await plans
          if (group.tasks.some(({ change }) => change.action !== 'none')) throw error
        }),
      )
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

  /** Nothing is built for a cluster that fails its `preflight`. */
  #resources(
    context: ClusterContext,
    { goal }: Work,
    details: WireCluster | undefined,
    preflight: Promise<void>,
  ): Resource[] {
    const { intent, manifests: checks } = this.shared
    const contents = intent.contents.fill({ cluster: withDetails(this.cluster, details) })
    const checkManifests: FluxContext['checkManifests'] =
      checks &&
      (async (request) => {
        await preflight
        const live = context.willBeEmpty
          ? []
          : await context.firstExtensions().catch(() => undefined)
        const facts = factsOf(request, live, contents.extensions)
        const checked = await checks.check(request, facts, this.cluster.name)
        if (!request.isAside) this.manifests.set(request.spec.name, checked.result)
        return checked
      })
    const fluxContext: FluxContext = { ...context, checkManifests }
    return contentResources(fluxContext, contents, goal)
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
