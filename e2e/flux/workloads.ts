import type { KubeObject } from './cluster/kubernetes.js'

export const imageOf = (workload: KubeObject | undefined): string | undefined =>
  workload?.spec?.template?.spec.containers[0].image

/** Whether a Deployment or StatefulSet runs its present spec and nothing older, or a Job is done. */
export function isHealthy({ kind, metadata, spec, status = {} }: KubeObject): boolean {
  if (kind === 'Job') return status.succeeded > 0
  const counts = [status.replicas, status.updatedReplicas, status.availableReplicas]
  return (
    status.observedGeneration === metadata.generation &&
    counts.every((count = 0) => count === spec.replicas)
  )
}
