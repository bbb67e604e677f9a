import type { Problem } from './problem.js'

/**
 * What the manifests tell about how Flux brings a change to the cluster, where a Ready status does
 * not. Objects go by their labels, such as `HelmRelease shop/web`.
 */
export interface Delivery {
  /** Whether all of the configuration's own kustomizations could be built, before and after. */
  readonly isWhole: boolean
  /** What Flux will never deploy, while all that Azure shows stays Ready. */
  readonly silentFailures: readonly Problem[]
  readonly lateReaders: readonly LateReader[]
  /** The releases whose values, as they are now, come from an object that Flux does not watch. */
  readonly slowReleases: readonly Pick<LateReader, 'object' | 'intervalMs'>[]
  readonly indexedCharts: readonly IndexedChart[]
  /** The HelmReleases and nested Kustomizations that Flux deletes. */
  readonly removals: readonly string[]
  /** For each Kustomization, the workloads that its health check may be waiting for. */
  readonly workloads: Readonly<Record<string, readonly string[]>>
  /** The workloads that change, and whose health nothing checks. */
  readonly unchecked: readonly string[]
}

/** A Kustomization or HelmRelease that may run before a ConfigMap or Secret that it reads has changed. */
export interface LateReader {
  readonly object: string
  readonly inputs: readonly string[]
  /** The Kustomizations that apply the inputs. */
  readonly writers: readonly string[]
  /** How often it runs by itself. */
  readonly intervalMs: number
  /** Something else in the change starts it too, so a new status may still be of the old inputs. */
  readonly runsAnyway: boolean
  /** In a rollback, its stamp from before the change. If that stays, it never took the changed inputs. */
  readonly stampBeforeChange?: number
}

/** A release that asks for another version from a HelmRepository, whose index Flux reads only now and then. */
export interface IndexedChart {
  readonly release: string
  readonly repository: string
  readonly intervalMs: number
}

export const WATCH_LABEL = 'reconcile.fluxcd.io/watch'

export function watchRemedy(inputs: readonly string[]): string {
  return `Give ${inputs.join(', ')} the label \`${WATCH_LABEL}: Enabled\`, and Flux takes each change at once.`
}
