import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { dryRun } from './admission.js'
import { build, hasFolder, type Overlay, WORK_FOLDER } from './build.js'
import { Controller, type AppliedObject, type Run } from './controller.js'
import { formatDuration } from './durations.js'
import type { Variables } from './envsubst.js'
import type { Artifact } from './fetch.js'
import { dataOf, isMarked, keyOf, type Manifest, subjectOf } from './manifest.js'
import { withManagedSource } from './helm/release-chart.js'
import { postBuild as substitute, postBuildFailure } from './substitution.js'
import type { Condition, KustomizationTruth, ObjectName, ObjectStatus, RunTruth } from './types.js'

export interface KustomizationSpec {
  source: ObjectName & { kind: string }
  path: string
  /** Azure's own kustomizations have none. */
  overlay?: Overlay
  /** Names in the same namespace. */
  dependsOn: string[]
  interval: number
  retryInterval: number
  timeout: number
  prune: boolean
  force: boolean
  wait: boolean
  /** The keys of the objects that are checked without `wait`. */
  healthChecks?: string[]
  deletionPolicy?: string
  suspend: boolean
  postBuild:
    | {
        substitute: Record<string, string>
        substituteFrom: { kind: string; name: string; optional: boolean }[]
      }
    | undefined
}

interface Failure {
  reason: string
  message: string
}

const HEALTH_POLL = 5000
const SHORTEST_TIMEOUT = 30_000

const timeoutOf = ({ timeout }: KustomizationSpec): number => Math.max(timeout, SHORTEST_TIMEOUT)

const isIgnored = (manifest: Manifest | undefined): boolean =>
  isMarked(manifest, 'reconcile', 'disabled') || isMarked(manifest, 'ssa', 'ignore')

/** Everything that a controller applied, with what those objects applied in turn. */
function allOf(controller: Controller | undefined): AppliedObject[] {
  return controller?.applied.flatMap((object) => [object, ...allOf(object.controller)]) ?? []
}

/** kustomize-controller. */
export class Kustomization extends Controller<KustomizationSpec> {
  /** The write of the configuration that brought the present spec. */
  specVersion = 0
  #inventory: string[] = []
  #skipped: string[] = []
  #lastAppliedRevision: string | undefined
  #applied: RunTruth | undefined
  #appliedGeneration = 0
  /** The variables of the objects that are in the cluster, and where they came from. */
  #substituted:
    { postBuild: KustomizationSpec['postBuild']; variables: Variables | string } | undefined
  #failure: KustomizationTruth['failure']
  /** What ARM goes on showing while routine runs are withheld from it. */
  #lastReported: readonly Condition[] | undefined

  override delete(): void {
    super.delete()
    const { deletionPolicy = 'MirrorPrune', prune, suspend } = this.spec
    const deletes = deletionPolicy === 'MirrorPrune' ? prune : deletionPolicy !== 'Orphan'
    this.#release(this.#inventory, deletes && !suspend)
  }

  override get references(): { kind: string; name: string }[] {
    return this.spec.postBuild?.substituteFrom ?? []
  }

  /** An object that it skips keeps the label of its owner, though it has left the inventory. */
  override get applied(): AppliedObject[] {
    return this.owned([...this.#inventory, ...this.#skipped])
  }

  override statuses(): ObjectStatus[] {
    const applied = this.applied.flatMap((object) => object.controller?.statuses() ?? [])
    return [...super.statuses(), ...applied]
  }

  truth(): KustomizationTruth {
    const objects = allOf(this).map((object) => object.truth())
    return { applied: this.#applied, failure: this.#failure, isStale: this.isStale, objects }
  }

  get isStale(): boolean {
    const { postBuild, variables } = this.#substituted ?? {}
    return (
      this.#inventory.some((key) => !this.cluster.objects.has(key)) ||
      (postBuild !== undefined && !isDeepStrictEqual(this.#variables(postBuild), variables))
    )
  }

  /** Whether the cluster holds what the present spec makes of the source's present artifact. */
  get isUpToDate(): boolean {
    const artifact = this.cluster.source(this.spec.source)?.artifact
    return this.#appliedGeneration === this.generation && this.#applied?.revision === artifact?.id
  }

  /** Whether its last run failed before it could apply anything. */
  get cannotApply(): boolean {
    return this.#failure !== undefined && this.#failure.reason !== 'HealthCheckFailed'
  }

  protected override get reportedConditions(): readonly Condition[] {
    return this.#lastReported ?? super.reportedConditions
  }

  protected *run(): Run {
    const isRoutine = this.isReady && this.isUpToDate
    const isWithheld = isRoutine && this.cluster.simulation.switches.routineStamps === 'withheld'
    this.#lastReported = isWithheld ? this.reportedConditions : undefined
    const next = yield* this.#reconcile()
    const before = this.#lastReported?.find(({ type }) => type === 'Ready')
    if (before?.message !== this.condition('Ready')?.message) this.#lastReported = undefined
    return next
  }

  *#reconcile(): Run {
    const { spec, generation, specVersion } = this
    const { simulation } = this.cluster
    const { kind, namespace, name } = spec.source
    if (this.cluster.isMultiTenant && namespace !== this.placement.namespace) {
      const message = `can't access '${kind}/${namespace}/${name}', cross-namespace references have been blocked`
      return this.stall('AccessDenied', message)
    }
    this.clear('Stalled')
    const artifact = this.cluster.source(spec.source)?.artifact
    if (!artifact) {
      const message = `Source artifact not found, retrying in ${formatDuration(simulation.timing.requeue)}`
      this.mark('Ready', 'False', 'ArtifactFailed', message)
      return simulation.timing.requeue
    }
    const awaited = spec.dependsOn.map((name) => this.#awaits(name, artifact)).find(Boolean)
    if (awaited) {
      this.mark('Ready', 'False', 'DependencyNotReady', awaited)
      return simulation.timing.requeue
    }

    const record = (): RunTruth => ({
      revision: artifact.id,
      specVersion,
      path: spec.path,
      substitute: spec.postBuild?.substitute ?? {},
      retryInterval: spec.retryInterval,
      at: simulation.now,
    })
    this.mark('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress')
    let failure = yield* this.#apply(spec, artifact)
    if (!failure) {
      this.#applied = record()
      this.#appliedGeneration = generation
      if (this.cannotApply) this.#failure = undefined
      failure = yield* this.#checkHealth(spec, artifact)
    }
    if (failure) {
      this.#failure = { ...record(), reason: failure.reason }
      this.mark('Ready', 'False', failure.reason, failure.message)
      this.markRetrying()
      return spec.retryInterval
    }
    this.#failure = undefined
    this.#lastAppliedRevision = artifact.revision
    this.observedGeneration = generation
    this.clear('Reconciling')
    this.mark('Ready', 'True', 'ReconciliationSucceeded', `Applied revision: ${artifact.revision}`)
    return this.jitter(spec.interval)
  }

  #awaits(name: string, artifact: Artifact): string | undefined {
    const { namespace } = this.placement
    const dependency = this.cluster.controller('Kustomization', { namespace, name })
    const subject = `dependency '${namespace}/${name}'`
    if (!(dependency instanceof Kustomization)) return `${subject} not found`
    if (!dependency.isReady) return `${subject} is not ready`
    const isBehind =
      dependency.spec.source.name === this.spec.source.name &&
      dependency.#lastAppliedRevision !== artifact.revision
    return isBehind ? `${subject} revision is not up to date` : undefined
  }

  *#apply(spec: KustomizationSpec, artifact: Artifact): Generator<number, Failure | undefined> {
    const step = (name: string): number => {
      this.#announce(name, spec, artifact)
      return this.delay('step')
    }
    yield step('Fetching manifests')
    if (!hasFolder(artifact.files, spec.path)) {
      const folder = posix.join(WORK_FOLDER, spec.path)
      const message = `kustomization path not found: stat ${folder}: no such file or directory`
      return { reason: 'ArtifactFailed', message }
    }
    yield step('Building manifests')
    const variables = this.#variables(spec.postBuild)
    const rendered = this.#render(spec, artifact, variables)
    if (typeof rendered === 'string') return { reason: 'BuildFailed', message: rendered }
    const manifests = this.placement.appliedBy
      ? rendered
      : rendered.map((manifest) => withManagedSource(manifest, spec.source))
    yield step('Detecting drift')
    const { name, namespace, configuration } = this.placement
    const isNamespaceScoped = this.cluster.namespaceScoped.has(configuration)
    const liveOf = (manifest: Manifest) => this.cluster.objects.get(keyOf(manifest))
    const isSkipped = (manifest: Manifest, live = liveOf(manifest)?.manifest): boolean =>
      [manifest, live].some(isIgnored) || Boolean(live && isMarked(manifest, 'ssa', 'ifnotpresent'))
    const makeRoom = (manifest: Manifest): void => {
      const live = liveOf(manifest)
      const isAsked = [manifest, live?.manifest].some((one) => isMarked(one, 'force', 'enabled'))
      if (live && (spec.force || isAsked)) this.cluster.delete(live)
    }
    const wanted = manifests.filter((manifest) => !isSkipped(manifest))
    const objection = dryRun(this.cluster, { name, namespace, isNamespaceScoped, makeRoom }, wanted)
    if (objection) return { reason: 'ReconciliationFailed', message: objection }

    const declared = manifests.map(keyOf)
    const isDropped = (key: string): boolean => !declared.includes(key)
    for (const manifest of wanted) this.cluster.apply(manifest, this)
    this.#release(this.#inventory.filter(isDropped), spec.prune)
    this.#release(this.#skipped.filter(isDropped), false)
    this.#substituted = { postBuild: spec.postBuild, variables }
    this.#inventory = wanted.map(keyOf)
    this.#skipped = declared.filter((key) => !this.#inventory.includes(key))
    return undefined
  }

  #render(
    spec: KustomizationSpec,
    artifact: Artifact,
    variables: Variables | string,
  ): Manifest[] | string {
    const { path, overlay, postBuild } = spec
    const manifests = build(artifact.files, path, overlay)
    if (typeof manifests === 'string') return manifests
    const nameless = manifests.find(({ apiVersion }) => !apiVersion)
    if (nameless) {
      return `failed to decode Kubernetes apiVersion, kind and name from: ${JSON.stringify(nameless)}`
    }
    if (!postBuild || !manifests[0]) return manifests
    if (typeof variables === 'string') return `${postBuildFailure(manifests[0])}: ${variables}`
    return substitute(manifests, variables)
  }

  /** From the ConfigMaps and Secrets that are live now, even if this run is about to change them. */
  #variables(postBuild: KustomizationSpec['postBuild']): Variables | string {
    const variables: Record<string, string> = {}
    for (const { kind, name, optional } of postBuild?.substituteFrom ?? []) {
      const holder = this.cluster.object(kind, { namespace: this.placement.namespace, name })
      if (!holder && !optional) {
        return `substitute from '${kind}/${name}' error: ${kind.toLowerCase()}s "${name}" not found`
      }
      Object.assign(variables, holder && dataOf(holder.manifest))
    }
    return { ...variables, ...postBuild?.substitute }
  }

  *#checkHealth(
    spec: KustomizationSpec,
    artifact: Artifact,
  ): Generator<number, Failure | undefined> {
    const checked = spec.wait ? this.#inventory : (spec.healthChecks ?? [])
    if (checked.length === 0) {
      this.clear('Healthy')
      return undefined
    }
    const message = this.#announce('Running health checks', spec, artifact)
    this.mark('Healthy', 'Unknown', 'Progressing', message)
    for (let elapsed = 0; ;) {
      const pause = Math.min(
        elapsed + this.delay('step') + 1,
        HEALTH_POLL,
        timeoutOf(spec) - elapsed,
      )
      yield pause
      elapsed += pause
      const unready = checked
        .filter((key) => this.cluster.objects.get(key)?.controller !== this)
        .map((key) => ({ key, status: this.cluster.objects.get(key)?.status() ?? 'NotFound' }))
        .filter(({ status }) => status !== 'Current')
      if (unready.length === 0) {
        this.mark(
          'Healthy',
          'True',
          'Succeeded',
          `Health check passed in ${formatDuration(elapsed)}`,
        )
        return undefined
      }
      const stalled = unready.filter(({ status }) => status === 'Failed')
      if (stalled.length === 0 && elapsed < timeoutOf(spec)) continue
      const [cause, objects] =
        stalled.length > 0
          ? ['failed early due to stalled resources', stalled]
          : ['timeout waiting for', unready]
      const list = objects
        .map(({ key, status }) => `${subjectOf(key)} status: '${status}'`)
        .join(', ')
      this.mark('Healthy', 'False', 'HealthCheckFailed', `${cause}: [${list}]`)
      const failed = `health check failed after ${formatDuration(elapsed)}: ${cause}: [${list}]`
      return { reason: 'HealthCheckFailed', message: failed }
    }
  }

  #announce(step: string, spec: KustomizationSpec, { revision }: Artifact): string {
    const message = `${step} for revision ${revision} with a timeout of ${formatDuration(timeoutOf(spec))}`
    this.mark('Reconciling', 'True', 'Progressing', message)
    return message
  }

  #release(keys: string[], prune: boolean): void {
    for (const object of this.owned(keys)) {
      object.owner = undefined
      const isKept = ['prune', 'reconcile'].some((name) =>
        isMarked(object.manifest, name, 'disabled'),
      )
      if (prune && !isKept) this.cluster.delete(object)
    }
  }
}
