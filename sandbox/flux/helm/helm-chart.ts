import type { Controller, Run } from '../controller.js'
import { parseDuration } from '../durations.js'
import { SourceController } from '../source-controller.js'
import { type Chart, chartAtRevision, INVALID_CHART, readChart } from './chart.js'
import { HelmRepository } from './repository.js'

export interface SourceRef {
  kind: string
  name: string
  namespace?: string
}

export interface ChartSpec {
  suspend: boolean
  /** A name in a chart repository, or a folder in any other source. */
  chart?: string
  version?: string
  interval?: string
  reconcileStrategy?: 'ChartVersion' | 'Revision'
  sourceRef?: SourceRef
}

/** source-controller, for a HelmChart: one that a release generated, or that a manifest declares. */
export class HelmChart extends SourceController<ChartSpec> {
  /** The last chart that was built. It stays when a later build fails. */
  artifact: Chart | undefined
  #failures = 0

  /** What a build would give now, or why it would fail. With `fresh`, once the index is read anew. */
  build(fresh = false): Chart | string {
    const { chart = '', version, reconcileStrategy, sourceRef } = this.spec
    const source = this.#source()
    if (!source) {
      return `failed to get source: ${sourceRef?.kind}.source.toolkit.fluxcd.io "${sourceRef?.name}" not found`
    }
    if (source instanceof HelmRepository) return source.pull(chart, version, fresh)
    const artifact = this.cluster.source({ kind: source.kind, ...source.placement })?.artifact
    if (!artifact) return `no artifact available for ${source.kind} source '${sourceRef?.name}'`
    return reconcileStrategy === 'Revision'
      ? chartAtRevision(artifact, chart)
      : readChart(artifact.files, chart)
  }

  protected *run(): Run {
    const { generation } = this
    const source = this.#source()
    source?.watchers.add(this)
    yield* this.markStart(this.artifact !== undefined)
    const chart = this.build()
    yield this.delay('fetch')
    if (typeof chart === 'string') {
      const isFinal = chart.startsWith(INVALID_CHART)
      this.markFetchFailed(isFinal ? 'InvalidChartReference' : 'SourceUnavailable', chart)
      this.#failures += 1
      // Only a new spec, or a new artifact of its source, starts a stalled chart again.
      if (isFinal) return this.stall('InvalidChartReference', chart, generation)
      return this.backoff(this.#failures)
    }
    const { name, version } = chart
    const isNew = name !== this.artifact?.name || version !== this.artifact.version
    const isPulled = source instanceof HelmRepository
    const [reason, verb] = isPulled
      ? ['ChartPullSucceeded', 'pulled']
      : ['ChartPackageSucceeded', 'packaged']
    const wasReady = this.isReady
    this.markStored(`${verb} '${name}' chart with version '${version}'`, generation, reason)
    this.#failures = 0
    if (isNew) this.artifact = chart
    if (isNew || !wasReady) this.wakeWatchers()
    // Any other source wakes the chart when it changes.
    const isPolled = isPulled && source.spec.type === 'oci'
    return isPolled ? this.jitter(parseDuration(this.spec.interval ?? '10m')) : undefined
  }

  #source(): Controller | undefined {
    const { kind = '', name = '', namespace = this.placement.namespace } = this.spec.sourceRef ?? {}
    return this.cluster.controller(kind, { name, namespace })
  }
}
