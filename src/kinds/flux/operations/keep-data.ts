import type { Loss } from '../../../core/change.js'
import { clusterId, type ClusterRef } from '../../../core/cluster.js'
import { asCommandLine } from '../../../report/command-line.js'
import type { Fields } from '../../fields.js'
import type { Configuration } from '../model/configuration.js'

/** The configuration, with pruning off in each kustomization that `isChosen`. */
export function withoutPruning(
  configuration: Configuration,
  isChosen: (key: string) => boolean = () => true,
): Configuration {
  const kustomizations = Object.entries(configuration.kustomizations).map(([key, each]) => [
    key,
    isChosen(key) ? { ...each, prune: false } : each,
  ])
  return { ...configuration, kustomizations: Object.fromEntries(kustomizations) }
}

/**
 * The losses of going back, each with the command that goes back and keeps the data. `inputs` go
 * back without pruning, after which only `remaining` would be lost.
 */
export function withWayBack(
  losses: readonly Loss[],
  remaining: readonly Loss[],
  inputs: Fields,
  cluster: ClusterRef,
): Loss[] {
  const stubborn = [...new Set(remaining.map(({ names }) => names[0]))]
  const command = asCommandLine({
    ...inputs,
    'allow-destroy': stubborn.join() || undefined,
    'cluster-id': clusterId(cluster),
  })
  const first = remaining.map(({ keepByHand }) => keepByHand)
  if (first.includes(undefined)) return [...losses]
  const remedy = `To go back and keep the data, run ${[...new Set(first), command].map((each) => `\`${each}\``).join(', and then ')}.`
  return losses.map((loss) => ({ ...loss, remedy }))
}
