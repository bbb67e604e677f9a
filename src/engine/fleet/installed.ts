import pLimit from 'p-limit'
import type { SelectedCluster } from '../../core/cluster.js'
import { Cancelled, ignoring } from '../../core/problem.js'
import { findInstalled } from '../../kinds/extension/installed.js'
import { API_VERSION } from '../../kinds/resource.js'
import type { Intent } from '../intent.js'
import type { Services } from '../job.js'
import { armFor } from './selection.js'

/**
 * The clusters that lack every extension of a step which only updates what is installed. They are
 * left out before the waves are formed, or a first wave of them would pass without trying anything.
 */
export async function clustersWithNothingToDo(
  clusters: readonly SelectedCluster[],
  intent: Intent,
  services: Services,
): Promise<Set<SelectedCluster>> {
  const idle = new Set<SelectedCluster>()
  if (intent.configurationNames.length > 0) return idle
  async function look(cluster: SelectedCluster): Promise<void> {
    // Only names, types and scopes count here, so any other late value may be a stand-in.
    const { extensions } = intent.contents.fill({ cluster, fallback: '1' })
    if (!extensions.every(({ onlyIfInstalled }) => onlyIfInstalled)) return
    const live = await armFor(intent, services).listExtensions(cluster, API_VERSION)
    if (!extensions.some((spec) => findInstalled(spec, live, extensions))) idle.add(cluster)
  }
  // A cluster that cannot be read stays in, and its own plan says why.
  await pLimit(intent.fleet.maxParallel).map(clusters, (cluster) =>
    ignoring(look(cluster), (error) => !(error instanceof Cancelled)),
  )
  return idle
}
