import { isDeepStrictEqual } from 'node:util'
import { BEHAVIOUR_PREFIX } from '../sources/manifests.js'
import type { AppliedObject, ClusterApi, Controller, Placement } from './controller.js'
import { SOURCE_KINDS } from './fetch.js'
import { HelmRelease } from './helm/release.js'
import { HelmChart } from './helm/helm-chart.js'
import { HelmRepository } from './helm/repository.js'
import { Kustomization } from './kustomization.js'
import {
  containersOf,
  delayOf,
  isFluxObject,
  type Manifest,
  neverStarts,
  readyAfterOf,
} from './manifest.js'
import { Source } from './source.js'
import { declaredSourceOf, nestedSpecOf } from './specs.js'
import type { ObjectTruth } from './types.js'

const PROGRESS_DEADLINE = 600_000

/** A new label or annotation starts no run of a release, unless it tells the sandbox what to do. */
function withoutMarks({ metadata: { name, namespace, annotations }, ...rest }: Manifest): Manifest {
  const own = Object.entries(annotations ?? {}).filter(([key]) => key.startsWith(BEHAVIOUR_PREFIX))
  return { ...rest, metadata: { name, namespace, annotations: Object.fromEntries(own) } }
}

/** An applied object as it runs: a workload that rolls out, or a Flux object with its controller. */
export class LiveObject implements AppliedObject {
  owner: Controller | undefined
  configuration = ''
  controller: Controller | undefined
  readonly #createdAt: number
  #rollout: { spec: unknown; startedAt: number; readyAt: number } | undefined

  constructor(
    private readonly cluster: ClusterApi,
    public manifest: Manifest,
  ) {
    this.#createdAt = cluster.simulation.now
  }

  apply(manifest: Manifest, owner: Controller, takes?: number): void {
    this.manifest = manifest
    this.owner = owner
    this.configuration = owner.placement.configuration
    if (containersOf(manifest).length > 0) this.#rollOut(takes)
    else this.#handOver(owner)
  }

  get readyAt(): number | undefined {
    return this.#rollout?.readyAt
  }

  /** What a health check makes of the object. For Flux's kinds that may be their old state. */
  status(): 'Current' | 'InProgress' | 'Failed' {
    const { controller, manifest } = this
    if (controller instanceof HelmRepository && controller.spec.type === 'oci') return 'Current'
    if (controller) {
      if (controller.generation !== controller.observedGeneration) return 'InProgress'
      if (controller.is('Stalled')) return 'Failed'
      return controller.is('Reconciling') ? 'InProgress' : 'Current'
    }
    if (!this.#rollout || this.#health() === 'healthy') return 'Current'
    const { startedAt, readyAt } = this.#rollout
    const stallsAt =
      manifest.kind === 'Job'
        ? readyAt
        : startedAt + (delayOf(manifest, 'stallAfter') ?? PROGRESS_DEADLINE)
    return neverStarts(manifest) && this.cluster.simulation.now >= stallsAt
      ? 'Failed'
      : 'InProgress'
  }

  truth(): ObjectTruth {
    const { manifest } = this
    return {
      kind: manifest.kind,
      name: manifest.metadata.name,
      namespace: manifest.metadata.namespace,
      manifest,
      image: containersOf(manifest)[0]?.image,
      ...(this.controller instanceof HelmRelease && { release: this.controller.deployed }),
      createdAt: this.#createdAt,
      health: this.#health(),
      isLeftBehind: !this.owner,
    }
  }

  #health(): ObjectTruth['health'] {
    const { controller } = this
    if (controller instanceof HelmRelease) return controller.health
    if (controller instanceof Kustomization) {
      if (controller.cannotApply || controller.is('Stalled')) return 'failed'
      return controller.isUpToDate && !controller.isStale ? 'healthy' : 'progressing'
    }
    if (controller instanceof Source || controller instanceof HelmChart) {
      if (controller.isFailing) return 'failed'
      return controller.isReady ? 'healthy' : 'progressing'
    }
    if (!this.#rollout) return 'healthy'
    if (neverStarts(this.manifest) || this.cluster.hasTrouble('unhealthy', this.manifest)) {
      return 'failed'
    }
    return this.cluster.simulation.now >= this.#rollout.readyAt ? 'healthy' : 'progressing'
  }

  #rollOut(given: number | undefined): void {
    const { spec } = this.manifest
    if (isDeepStrictEqual(spec, this.#rollout?.spec)) return
    const { simulation } = this.cluster
    const takes =
      readyAfterOf(this.manifest) ??
      given ??
      simulation.delay('rollout', this.manifest.metadata.name)
    this.#rollout = { spec, startedAt: simulation.now, readyAt: simulation.now + takes }
  }

  #handOver(owner: Controller): void {
    const { cluster, manifest, configuration } = this
    const { kind, metadata } = manifest
    const appliedBy = { name: owner.placement.name, namespace: owner.placement.namespace }
    const { name, namespace = '' } = metadata
    const placement = { name, namespace, configuration, appliedBy }
    const fields = { suspend: false, ...(manifest.spec as object | undefined) }
    const control = <Spec extends { suspend: boolean }>(
      Kind: new (cluster: ClusterApi, kind: string, at: Placement, spec: Spec) => Controller<Spec>,
      spec: Spec,
    ): void => {
      this.controller ??= new Kind(cluster, kind, placement, spec)
      this.controller.update(spec)
      cluster.register(this.controller)
    }
    if (!isFluxObject(manifest)) return
    if (kind === 'Kustomization') control(Kustomization, nestedSpecOf(manifest))
    else if (kind === 'HelmRelease') {
      control(HelmRelease, { suspend: fields.suspend, manifest: withoutMarks(manifest) })
    } else if (kind === 'HelmRepository') control(HelmRepository, fields)
    else if (kind === 'HelmChart') control(HelmChart, fields)
    else if (kind in SOURCE_KINDS) {
      const [spec, credentials] = declaredSourceOf(manifest)
      control(Source, spec)
      if (this.controller instanceof Source) this.controller.credentials = credentials
    }
  }
}
