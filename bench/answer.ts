import type { Cluster } from '../sandbox/arm/arm.js'

/** Whether a GET of `shop` would now show the write done and every kustomization Ready at `commit`. */
export function showsReady(cluster: Cluster, commit: string, at: number): boolean {
  if (cluster.flux('shop')?.provisioningState !== 'Succeeded') return false
  const { statuses } = cluster.agent.reported('shop', at)
  const kustomizations = statuses.filter(({ kind }) => kind === 'Kustomization')
  return (
    kustomizations.length > 0 &&
    kustomizations.every(({ statusConditions }) =>
      statusConditions.some(
        ({ type, status, message }) =>
          type === 'Ready' && status === 'True' && message.endsWith(commit),
      ),
    )
  )
}
