import { isDeepStrictEqual } from 'node:util'
import type { Sources } from '../sources/sources.js'
import { formatStamp } from './durations.js'
import type { Artifact } from './fetch.js'
import type { Manifest } from './manifest.js'
import type { Simulation } from './simulation.js'
import type { ComplianceState, Condition, ObjectName, ObjectStatus } from './types.js'
import type { ObjectTruth, Trouble } from './types.js'

/** One run: it yields the time that each step takes, and returns the time until the next run. */
export type Run = Generator<number, number | undefined>

export interface Placement extends ObjectName {
  /** The Flux configuration under which ARM lists the object. */
  configuration: string
  appliedBy: ObjectName | null
}

/** An object that a kustomization applied. */
export interface AppliedObject {
  readonly manifest: Manifest
  owner: Controller | undefined
  /** For Flux's own kinds. */
  readonly controller: Controller | undefined
  /** When a workload that can start is ready. */
  readonly readyAt: number | undefined
  status(): 'Current' | 'InProgress' | 'Failed'
  truth(): ObjectTruth
}

/** What a controller can see and do in its cluster. */
export interface ClusterApi {
  readonly simulation: Simulation
  readonly sources: Sources
  readonly objects: ReadonlyMap<string, AppliedObject>
  readonly applierNamespaces: ReadonlySet<string>
  readonly namespaceScoped: ReadonlySet<string>
  readonly isMultiTenant: boolean
  onChange(configuration: string): void
  object(kind: string, name: ObjectName): AppliedObject | undefined
  controller(kind: string, name: ObjectName): Controller | undefined
  source(reference: ObjectName & { kind: string }): { artifact: Artifact | undefined } | undefined
  register(controller: Controller): void
  announceRevision(source: Controller): void
  /** `takes` is how long a workload needs to roll out, where the owner has drawn that already. */
  apply(manifest: Manifest, owner: Controller, takes?: number): void
  delete(object: AppliedObject): void
  hasNamespace(name: string): boolean
  hasTrouble(kind: Trouble['kind'], manifest: Manifest): boolean
  refuses(manifest: Manifest): boolean
  /** When the program that looks after this kind runs again, if it is down now. */
  downUntil(kind: string): number | undefined
}

const LEADING_CONDITIONS = ['Stalled', 'Reconciling', 'Ready']
const COMPLIANCE = { True: 'Compliant', False: 'Non-Compliant', Unknown: 'Pending' } as const
const FIRST_BACKOFF = 750
const LONGEST_BACKOFF = 15 * 60_000

function rank({ type }: Condition): number {
  return LEADING_CONDITIONS.includes(type) ? LEADING_CONDITIONS.indexOf(type) : 3
}

/** What all Flux objects share: a spec with its generation, conditions, and one run at a time. */
export abstract class Controller<Spec extends { suspend: boolean } = { suspend: boolean }> {
  generation = 1
  observedGeneration = -1
  /** Those that run when this object has a new artifact. */
  readonly watchers = new Set<Controller>()
  #conditions: readonly Condition[] = []
  #triedGeneration = 0
  #run: Run | undefined
  #isQueued = false
  #isDeleted = false
  #timer: { at: number } | undefined

  constructor(
    protected readonly cluster: ClusterApi,
    readonly kind: string,
    readonly placement: Placement,
    public spec: Spec,
  ) {
    this.#notice()
  }

  protected abstract run(): Run

  /** Returns whether the spec changed. */
  update(spec: Spec): boolean {
    if (isDeepStrictEqual(spec, this.spec)) return false
    this.spec = spec
    this.generation += 1
    this.#notice()
    return true
  }

  trigger(): void {
    if (this.#isDeleted || this.#isHeldUp()) return
    if (this.spec.suspend) {
      // kustomize-controller takes note of a suspended spec only if the last run went well.
      if (this.kind !== 'Kustomization' || this.is('Ready')) {
        this.observedGeneration = this.generation
      }
      return
    }
    this.#isQueued = this.#run !== undefined
    if (this.#isQueued) return
    if (this.cluster.simulation.switches.recheck === 'restarts') this.#timer = undefined
    this.#run = this.run()
    this.#step(this.#run, this.generation)
  }

  /** Its program is back: the run that was under way is lost, and every object gets a new one. */
  restart(): void {
    this.#run = undefined
    this.trigger()
  }

  delete(): void {
    this.#isDeleted = true
    this.cluster.onChange(this.placement.configuration)
  }

  is(type: string): boolean {
    return this.condition(type)?.status === 'True'
  }

  condition(type: string): Condition | undefined {
    return this.#conditions.find((condition) => condition.type === type)
  }

  /** Ready for its present spec, as a dependent needs it. */
  get isReady(): boolean {
    return this.generation === this.observedGeneration && this.is('Ready')
  }

  /** Whether its last finished run was of its present spec, and failed. */
  get isFailing(): boolean {
    return this.#triedGeneration === this.generation && this.condition('Ready')?.status === 'False'
  }

  /** The ConfigMaps and Secrets that a run reads. */
  get references(): { kind: string; name: string }[] {
    return []
  }

  /** What it has put in the cluster. */
  get applied(): AppliedObject[] {
    return []
  }

  statuses(): ObjectStatus[] {
    const { name, namespace, appliedBy } = this.placement
    return [
      {
        name,
        namespace,
        kind: this.kind,
        complianceState: this.#compliance(),
        appliedBy,
        statusConditions: this.reportedConditions,
        helmReleaseProperties: null,
      },
    ]
  }

  protected get reportedConditions(): readonly Condition[] {
    return this.#conditions
  }

  /** What another has taken over since is no longer this one's. */
  protected owned(keys: string[]): AppliedObject[] {
    return keys.flatMap((key) => {
      const object = this.cluster.objects.get(key)
      return object?.owner === this && object.controller !== this ? [object] : []
    })
  }

  /** How long the controller takes to see a new spec. */
  protected latency(): number {
    return this.delay('step')
  }

  protected mark(type: string, status: Condition['status'], reason: string, message: string): void {
    const old = this.condition(type)
    if (old?.status === status && old.reason === reason && old.message === message) return
    const lastTransitionTime = formatStamp(this.cluster.simulation.clusterTime)
    this.#conditions = this.#conditions
      .filter((condition) => condition !== old)
      .concat({ lastTransitionTime, message, reason, status, type })
      .sort((left, right) => rank(left) - rank(right) || (left.type < right.type ? -1 : 1))
    this.cluster.onChange(this.placement.configuration)
  }

  protected clear(...types: string[]): void {
    if (!types.some((type) => this.condition(type))) return
    this.#conditions = this.#conditions.filter(({ type }) => !types.includes(type))
    this.cluster.onChange(this.placement.configuration)
  }

  protected markRetrying(): void {
    const message = this.condition('Reconciling')?.message ?? 'reconciliation in progress'
    this.mark('Reconciling', 'True', 'ProgressingWithRetry', message)
  }

  protected stall(reason: string, message: string, generation = this.generation): undefined {
    this.clear('Reconciling')
    this.mark('Stalled', 'True', reason, message)
    this.mark('Ready', 'False', reason, message)
    this.observedGeneration = generation
  }

  protected wakeWatchers(): void {
    for (const watcher of this.watchers) watcher.trigger()
  }

  protected delay(name: 'fetch' | 'step' | 'rollout'): number {
    return this.cluster.simulation.delay(name, `${this.kind}/${this.placement.name}`)
  }

  protected jitter(interval: number): number {
    const name = `interval of ${this.kind}/${this.placement.name}`
    return this.cluster.simulation.draw(name, [interval * 0.95, interval * 1.05])
  }

  protected backoff(failures: number): number {
    return Math.min(FIRST_BACKOFF * 2 ** (failures - 1), LONGEST_BACKOFF)
  }

  #notice(): void {
    this.cluster.onChange(this.placement.configuration)
    this.cluster.simulation.after(this.latency(), () => this.trigger())
  }

  /** A program that is down drops its run, and starts a new one when it is back. */
  #isHeldUp(): boolean {
    const until = this.cluster.downUntil(this.kind)
    if (until !== undefined && until < Infinity) this.#requeue(until - this.cluster.simulation.now)
    return until !== undefined
  }

  #compliance(): ComplianceState {
    const ready = this.reportedConditions.find(({ type }) => type === 'Ready')
    return this.spec.suspend ? 'Suspended' : COMPLIANCE[ready?.status ?? 'Unknown']
  }

  #step(run: Run, generation: number): void {
    if (this.#isDeleted || this.#run !== run) return
    if (this.#isHeldUp()) return void (this.#run = undefined)
    const step = run.next()
    const { simulation } = this.cluster
    if (!step.done) return simulation.after(step.value, () => this.#step(run, generation))
    this.#triedGeneration = generation
    this.#run = undefined
    if (step.value !== undefined) this.#requeue(step.value)
    if (this.#isQueued) simulation.after(0, () => this.trigger())
  }

  /** The work queue holds one timer for an object, and keeps the earlier of two. */
  #requeue(delay: number): void {
    const timer = { at: this.cluster.simulation.now + delay }
    if (this.#timer && this.#timer.at <= timer.at) return
    this.#timer = timer
    this.cluster.simulation.schedule(timer.at, () => {
      if (this.#timer !== timer) return
      this.#timer = undefined
      this.trigger()
    })
  }
}
