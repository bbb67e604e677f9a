import { isDeepStrictEqual } from 'node:util'
import type { Sources } from '../sources/sources.js'
import { API_KINDS } from './api-kinds.js'
import type { Controller } from './controller.js'
import { Kustomization } from './kustomization.js'
import { LiveObject } from './live-object.js'
import { countOf, keyOf, type Manifest } from './manifest.js'
import type { Simulation } from './simulation.js'
import { Source } from './source.js'
import type { ObjectName, Trouble } from './types.js'

const BUILT_IN_NAMESPACES = ['default', 'flux-system', 'kube-system']

const PROGRAMS: Record<string, string> = {
  Kustomization: 'kustomize-controller',
  HelmRelease: 'helm-controller',
}

const programOf = (kind: string): string => PROGRAMS[kind] ?? 'source-controller'

const API_VERSIONS = new Map(API_KINDS.map((one) => [one.kind, one.apiVersion]))

/** A reference between objects gives no group: it means a kind of Kubernetes or of Flux. */
function keyOfReference(kind: string, metadata: ObjectName): string {
  return keyOf({ apiVersion: API_VERSIONS.get(kind) ?? 'v1', kind, metadata })
}

/** The Kubernetes API server: what exists, and what is wrong with it. */
export class Cluster {
  /** What kustomizations and releases applied. */
  readonly objects = new Map<string, LiveObject>()
  /** Namespaces that no manifest declares. */
  readonly namespaces = new Set(BUILT_IN_NAMESPACES)
  /** Where a configuration has put its `flux-applier` service account. */
  readonly applierNamespaces = new Set<string>()
  /** The configurations that may touch only their own namespace. */
  readonly namespaceScoped = new Set<string>()
  /** Off, Flux acts as itself, not as `flux-applier`, and reads sources in any namespace. */
  isMultiTenant = true
  readonly #troubles: Trouble[] = []
  readonly #controllers = new Map<string, Controller>()
  readonly #refusals = new Map<string, { manifest: string; count: number }>()

  constructor(
    readonly simulation: Simulation,
    readonly sources: Sources,
    /** Something that ARM shows under this configuration has changed. */
    readonly onChange: (configuration: string) => void,
  ) {}

  object(kind: string, metadata: ObjectName): LiveObject | undefined {
    return this.objects.get(keyOfReference(kind, metadata))
  }

  controller(kind: string, metadata: ObjectName): Controller | undefined {
    return this.#controllers.get(keyOfReference(kind, metadata))
  }

  source(reference: ObjectName & { kind: string }): Source | undefined {
    const source = this.controller(reference.kind, reference)
    return source instanceof Source ? source : undefined
  }

  register<Kind extends Controller>(controller: Kind): Kind {
    const key = keyOfReference(controller.kind, controller.placement)
    this.#controllers.set(key, controller)
    return controller
  }

  unregister(controller: Controller): void {
    this.#controllers.delete(keyOfReference(controller.kind, controller.placement))
    controller.delete()
  }

  /** Starts every kustomization that reads this source. */
  announceRevision(source: Source): void {
    for (const reader of this.#controllers.values()) {
      if (reader instanceof Kustomization && this.source(reader.spec.source) === source) {
        reader.trigger()
      }
    }
  }

  apply(manifest: Manifest, owner: Controller, takes?: number): void {
    const key = keyOf(manifest)
    const old = this.objects.get(key)
    const isNews =
      manifest.metadata.labels?.['reconcile.fluxcd.io/watch'] === 'Enabled' &&
      !isDeepStrictEqual(old?.manifest, manifest)
    const object = old ?? new LiveObject(this, manifest)
    this.objects.set(key, object)
    object.apply(manifest, owner, takes)
    if (isNews) this.#wakeReaders(manifest)
  }

  /** A Secret that Azure's agent keeps, and no kustomization owns. Without data there is none. */
  setSecret(metadata: ObjectName, data: Record<string, string>): void {
    const manifest = { apiVersion: 'v1', kind: 'Secret', metadata, data }
    if (Object.keys(data).length === 0) this.objects.delete(keyOf(manifest))
    else this.objects.set(keyOf(manifest), new LiveObject(this, manifest))
  }

  delete(object: LiveObject): void {
    const { kind, metadata } = object.manifest
    if (!this.objects.delete(keyOf(object.manifest))) return
    if (object.controller) this.unregister(object.controller)
    if (kind !== 'Namespace') return
    for (const inner of this.objects.values()) {
      if (inner.manifest.metadata.namespace === metadata.name) this.delete(inner)
    }
  }

  hasNamespace(name: string): boolean {
    return this.namespaces.has(name) || this.objects.has(`Namespace/${name}`)
  }

  addTrouble(trouble: Trouble): void {
    this.#troubles.push(trouble)
    if (trouble.kind !== 'down' || trouble.until === undefined) return
    this.simulation.schedule(trouble.until, () => {
      for (const controller of this.#controllers.values()) {
        const program = programOf(controller.kind)
        if ((trouble.name ?? program) === program) controller.restart()
      }
    })
  }

  hasTrouble(kind: Trouble['kind'], { metadata }: Manifest): boolean {
    return this.#trouble(kind, metadata.name) !== undefined
  }

  downUntil(kind: string): number | undefined {
    const trouble = this.#trouble('down', programOf(kind))
    return trouble && (trouble.until ?? Infinity)
  }

  /** Whether this try to apply the object is refused. Each version of it has its own count. */
  refuses(manifest: Manifest): boolean {
    if (this.hasTrouble('refused', manifest)) return true
    const failures = countOf(manifest, 'applyFailures')
    if (failures === 0) return false
    const text = JSON.stringify(manifest)
    const earlier = this.#refusals.get(keyOf(manifest))
    const count = earlier?.manifest === text ? earlier.count + 1 : 1
    this.#refusals.set(keyOf(manifest), { manifest: text, count })
    return count <= failures
  }

  #trouble(kind: Trouble['kind'], subject: string): Trouble | undefined {
    const { now } = this.simulation
    return this.#troubles.find(
      ({ name = subject, from, until = Infinity, ...trouble }) =>
        trouble.kind === kind && name === subject && from <= now && now < until,
    )
  }

  /** Flux watches only the ConfigMaps and Secrets that are labelled for it. */
  #wakeReaders({ kind, metadata }: Manifest): void {
    for (const reader of this.#controllers.values()) {
      const reads = reader.references.some((one) => one.kind === kind && one.name === metadata.name)
      if (reads && reader.placement.namespace === metadata.namespace) {
        this.simulation.after(0, () => reader.trigger())
      }
    }
  }
}
