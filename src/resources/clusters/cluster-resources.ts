import type { Arm } from '../../azure/azure.js'
import type { ClusterRef } from '../../core/cluster.js'
import type { Deadline } from '../../core/deadline.js'
import type { Log } from '../../core/log.js'
import type { Google } from '../../google/google.js'
import type { ClusterResources } from '../../intent/clusters/specs.js'
import type { Resource } from '../resource.js'
import { ArcResource } from './arc-resource.js'

interface Context {
  readonly arm: Arm
  readonly deadline: Deadline
  readonly log: Log
  google(): Promise<Google>
}

export async function clusterResources(
  specs: ClusterResources,
  context: Context,
): Promise<Resource[]> {
  const arc = (['connectedClusters', 'provisionedClusters'] as const).flatMap((kind) =>
    specs[kind].map((spec) => new ArcResource(kind, spec, context)),
  )
  if (specs.gkeAzureClusters.length === 0) return arc
  const { GkeResource, SHUTDOWN } = await import('./gke-resource.js')
  context.log.warn(SHUTDOWN)
  const google = await context.google()
  return [
    ...arc,
    ...specs.gkeAzureClusters.map((spec) => new GkeResource(spec, { ...context, google })),
  ]
}

/** The Arc clusters that this run manages, which may also be its targets. */
export function declaredClusters(specs: ClusterResources): ClusterRef[] {
  return [...specs.connectedClusters, ...specs.provisionedClusters].map(({ cluster }) => cluster)
}
