import { clusterId, type ClusterRef, type SelectedCluster } from '../core/cluster.js'
import type { Log } from '../core/log.js'
import type { CheckedConfiguration } from '../core/manifests.js'
import { Cancelled } from '../core/problem.js'
import type { ClusterReport, ResourceReport } from '../core/report.js'
import { FLUX } from '../kinds/flux/model/configuration.js'
import { factsOf } from '../kinds/flux/plan/manifests/facts.js'
import type { FluxContext } from '../kinds/flux/resource.js'
import { API_VERSION, type ClusterContext, type Resource } from '../kinds/resource.js'
import { contentResources } from '../kinds/table.js'
import type { WireCluster } from '../services/azure/wire.js'
import { lazy } from '../services/cache.js'
import { withDetails } from './fleet/selection.js'
import type { Intent } from './intent.js'
import { isFailed, type Outcome, outcomeOfError, reported, type State } from './job.js'
import type { ManifestsGate } from './manifests.js'
import { Offline, preflight } from './preflight.js'
import { TaskGroup } from './task-group.js'
import type { Work } from './task.js'

/** What all the clusters of one rollout share. */
export interface Shared {
  readonly intent: Intent
  /** Unset where manifests are not checked. */
  readonly manifests?: ManifestsGate
  /** Set once the hook before a write has answered that another run has taken over. */
  readonly superseded?: string
  /** A context with a deadline of its own, which starts now. */
  startWork(log: Log): Work
  /** What the run does to the cluster's own resource, if it manages that too. */
  declared(cluster: SelectedCluster): 'kept' | 'replaced' | undefined
}

type Options = Pick<ClusterContext, 'log' | 'fleet' | 'gatesOthers'> & {
  /** Stops where the first write would be. */
  readonly isDryRun?: boolean
}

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

  async run({ isDryRun = false, ...options }: Options): Promise<void> {
    const { cluster, shared } = this
    const { contents, fleet } = shared.intent
    const { work, context } = this.#start({ isDryRun, ...options })
    const { goal, arm, deadline } = work
    const isPlan = work.isPlan || isDryRun
    const declared = shared.declared(cluster)
    const startedAt = deadline.clock.now()

    this.state = 'running'
    this.manifests.clear()
    try {
      const read = context.willBeEmpty ? Promise.resolve(undefined) : arm.getCluster(cluster)
      const checked = preflight({ ...context, isPlan }, read, goal, declared !== undefined)
      // It is awaited beside the plans, unless the inputs fail first.
      checked.catch(() => undefined)
      // A fleet's reads queue for quota, and a plan that then waited for this one would be made again.
      if (shared.manifests && options.fleet.length > 1) await read.catch(() => undefined)
      const details = contents.needsClusterDetails
        ? await checked.then(() => read.catch(() => undefined))
        : undefined
      const group = new TaskGroup(this.#resources(context, work, details, checked), work)
      this.#active = { group, context }
      const precheck = (plans: Promise<unknown>): Promise<void> =>
        checked.catch(async (error: unknown) => {
          if (goal !== 'absent' || !(error instanceof Offline)) throw error
          // What is absent needs no cluster to delete it.
          await plans
          if (group.tasks.some(({ change }) => change.action !== 'none')) throw error
        })
      if ((await group.prepare(precheck)) && !isDryRun) await group.converge()
      this.superseded = group.superseded
      this.state = group.outcome
    } catch (error) {
      const outcome = outcomeOfError(error)
      const isSkipped = error instanceof Offline && fleet.skipOffline
      this.state = isSkipped ? { ...outcome, status: 'skipped' } : outcome
      this.#active = undefined
    } finally {
      this.#durationMs = deadline.clock.now() - startedAt
    }
  }

  /**
   * Fails the cluster now if its manifests would be refused in its turn. It reads only the
   * configurations, and leaves any other fault for that turn.
   */
  async checkAhead(options: Options): Promise<void> {
    const dryRun = { ...options, isDryRun: true }
    const { work, context } = this.#start(dryRun)
    try {
      const needsDetails = this.shared.intent.contents.needsClusterDetails
      const details = needsDetails ? await work.arm.getCluster(this.cluster) : undefined
      const configurations = this.#resources(context, work, details).filter(
        ({ kind }) => kind === FLUX,
      )
      const steps = await Promise.all(configurations.map((each) => each.plan(work.goal)))
      if (!steps.some((step) => step.refusal)) return
    } catch (error) {
      if (error instanceof Cancelled) throw error
      return
    }
    // The whole plan gives the report, and passes over a cluster that is offline.
    await this.run(dryRun)
    if (!isFailed(this.state)) this.state = 'pending'
  }

  #start({ isDryRun, ...options }: Options): { work: Work; context: ClusterContext } {
    const { cluster, shared } = this
    const work = { ...shared.startWork(options.log), cluster }
    const willBeEmpty = Boolean(work.isPlan || isDryRun) && shared.declared(cluster) === 'replaced'
    const firstExtensions = lazy(() => work.arm.listExtensions(cluster, API_VERSION))
    return { work, context: { ...work, ...options, willBeEmpty, firstExtensions } }
  }

  /** Nothing is built for a cluster that fails its `preflight`. */
  #resources(
    context: ClusterContext,
    { goal }: Work,
    details: WireCluster | undefined,
    preflight?: Promise<void>,
  ): Resource[] {
    const { intent, manifests: gate } = this.shared
    const contents = intent.contents.fill({ cluster: withDetails(this.cluster, details) })
    const checkManifests: FluxContext['checkManifests'] =
      gate &&
      (async (request) => {
        await preflight
        const live = context.willBeEmpty
          ? []
          : await context.firstExtensions().catch(() => undefined)
        const facts = factsOf(request, live, contents.extensions)
        const checked = await gate.check(request, facts, this.cluster.name)
        this.manifests.set(request.spec.name, checked.result)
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
      await preflight(context, context.arm.getCluster(this.cluster), group.work.goal, false)
      await Promise.all(group.tasks.map((task) => task.recheck()))
      this.state = group.outcome
    } catch (error) {
      this.state = outcomeOfError(error)
    }
  }

  /** Forgets what only a recheck would need, since a large fleet could not hold it all. */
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

/** A cluster on which no resource was worked on. */
export function clusterReport(cluster: ClusterRef, outcome: Outcome): ClusterReport {
  const { name } = cluster
  return { id: clusterId(cluster), name, wave: 1, ...outcome, durationMs: 0, resources: [] }
}
