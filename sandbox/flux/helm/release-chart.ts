import { isDeepStrictEqual } from 'node:util'
import { MANAGED_SOURCE } from '../../sources/manifests.js'
import { chartAtRevision, type Chart } from './chart.js'
import { HelmChart, type ChartSpec, type SourceRef } from './helm-chart.js'
import type { ClusterApi, Controller } from '../controller.js'
import type { Manifest } from '../manifest.js'
import { Source } from '../source.js'
import type { ObjectName } from '../types.js'

/** A HelmRelease has one of the two. */
export interface ChartFields {
  chart?: { spec?: Omit<ChartSpec, 'suspend'> }
  chartRef?: SourceRef
  interval?: string
}

/** The patch on Azure's kustomizations: an annotated release gets its chart from their source. */
export function withManagedSource(manifest: Manifest, sourceRef: SourceRef): Manifest {
  const { kind, metadata } = manifest
  if (kind !== 'HelmRelease' || metadata.annotations?.[MANAGED_SOURCE] !== 'true') return manifest
  const fields: ChartFields = manifest.spec ?? {}
  const chart = { ...fields.chart, spec: { ...fields.chart?.spec, sourceRef } }
  return { ...manifest, spec: { ...fields, chart } }
}

/** Where one HelmRelease gets its chart: from its `chartRef`, or from a HelmChart of its own. */
export class ReleaseChart {
  /** ARM does not list it. */
  #generated: HelmChart | undefined

  constructor(
    private readonly cluster: ClusterApi,
    private readonly release: ObjectName,
    private readonly fields: () => ChartFields,
  ) {}

  /** The name of the HelmChart that `spec.chart` generates, beside the source that it reads. */
  get generatedName(): ObjectName {
    const { name, namespace } = this.release
    return {
      name: `${namespace}-${name}`,
      namespace: this.fields().chart?.spec?.sourceRef?.namespace ?? namespace,
    }
  }

  /** The source in another namespace that multi-tenancy keeps the release from. */
  get forbiddenSource(): string | undefined {
    const { kind, namespace, name } = this.#reference
    const isForbidden = this.cluster.isMultiTenant && namespace !== this.release.namespace
    return isForbidden ? `${kind} ${namespace}/${name}` : undefined
  }

  get exists(): boolean {
    return this.#source !== undefined
  }

  /** Brings the generated HelmChart up to date, and has `watcher` run on each new chart. */
  request(watcher: Controller): void {
    if (!this.fields().chartRef) {
      const placement = { ...this.generatedName, configuration: '', appliedBy: null }
      this.#generated ??= new HelmChart(this.cluster, 'HelmChart', placement, this.#spec)
      this.#generated.update(this.#spec)
    }
    this.#source?.watchers.add(watcher)
  }

  delete(): void {
    this.#generated?.delete()
  }

  /** The chart that Helm can have now, or why it has none. An old artifact of this spec will do. */
  stored(): Chart | string {
    const source = this.#source
    const { kind, namespace, name } = this.#reference
    if (!source) {
      return `could not get Source object: ${kind}.source.toolkit.fluxcd.io "${name}" not found`
    }
    if (
      source.artifact &&
      source.generation === source.observedGeneration &&
      !source.is('Stalled')
    ) {
      return source instanceof Source ? chartAtRevision(source.artifact, '') : source.artifact
    }
    const ready = source.condition('Ready')
    const cause =
      ready?.status === 'False'
        ? ready.message
        : 'latest generation of object has not been reconciled'
    return `${kind} '${namespace}/${name}' is not ready: ${cause}`
  }

  /**
   * The chart that the release should run, whatever is stored. It is `failed` if Helm will never
   * get that chart: it cannot be built or pulled, or has changed under the same version.
   */
  desired(): Chart | 'progressing' | 'failed' {
    const source = this.#source
    if (this.forbiddenSource) return 'failed'
    if (source instanceof Source) {
      const chart = this.stored()
      if (typeof chart !== 'string') return chart
      return source.isFailing || source.isReady ? 'failed' : 'progressing'
    }
    const isNoticed = source !== this.#generated || isDeepStrictEqual(source?.spec, this.#spec)
    if (!source || !isNoticed) return 'progressing'
    const chart = source.build(true)
    if (typeof chart === 'string') return 'failed'
    const { version, content } = source.artifact ?? chart
    return version === chart.version && content !== chart.content ? 'failed' : chart
  }

  get #spec(): ChartSpec {
    const { chart, interval } = this.fields()
    return { interval, ...chart?.spec, suspend: false }
  }

  get #reference(): Required<SourceRef> {
    const { chartRef } = this.fields()
    return chartRef
      ? { namespace: this.release.namespace, ...chartRef }
      : { kind: 'HelmChart', ...this.generatedName }
  }

  get #source(): HelmChart | Source | undefined {
    if (!this.fields().chartRef) return this.#generated
    const source = this.cluster.controller(this.#reference.kind, this.#reference)
    return source instanceof HelmChart || source instanceof Source ? source : undefined
  }
}
