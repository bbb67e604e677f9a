import pLimit from 'p-limit'
import { MAX_CLUSTERS } from '../../config/tree.js'
import type { SelectedCluster } from '../../core/cluster.js'
import { Deadline } from '../../core/deadline.js'
import { Failure } from '../../core/problem.js'
import { bareInput, input } from '../../core/wording.js'
import { sameText } from '../../kinds/fields.js'
import { firstNames } from '../../report/text.js'
import type { Arm } from '../../services/azure/azure.js'
import type { WireCluster } from '../../services/azure/wire.js'
import type { Fleet, Intent, Share } from '../intent.js'
import type { Services } from '../job.js'

/** ARM, for reads that are outside any cluster's own work. It has a deadline of its own. */
export function armFor({ waiting }: Intent, { azure, clock, log }: Services): Arm {
  return azure.within(new Deadline(clock, waiting.deadlineMs), log)
}

/** The clusters that the run is for, in an order that stays the same from run to run. */
export async function selectClusters(
  intent: Intent,
  services: Services,
): Promise<SelectedCluster[]> {
  const { selection, fleet } = intent
  if (selection.by === 'id') {
    if (fleet.waves.by !== 'tag') return [...selection.clusters]
    return pLimit(fleet.maxParallel).map(selection.clusters, async (cluster) =>
      withDetails(cluster, await armFor(intent, services).getCluster(cluster)),
    )
  }

  const found = await armFor(intent, services).findClusters(
    selection.tags,
    selection.subscriptionIds,
  )
  const tags = Object.entries(selection.tags)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ')
  if (found.length === 0) {
    throw new Failure({
      object: bareInput('cluster-tags'),
      message: `No cluster has ${tags}.`,
      remedy: 'Check the tags, and that the identity can read the clusters.',
    })
  }
  if (found.length > MAX_CLUSTERS) {
    throw new Failure({
      object: bareInput('cluster-tags'),
      message: `${found.length} clusters have ${tags}, and one step takes at most ${MAX_CLUSTERS}.`,
      remedy: `Narrow the selection with more tags, or with ${input('subscription-id')}.`,
    })
  }
  return found
}

/** With the location and tags that the cluster's own resource shows. */
export function withDetails(
  cluster: SelectedCluster,
  live: WireCluster | undefined,
): SelectedCluster {
  if (!live) return cluster
  const tags = Object.entries(live.tags ?? {}).map(([key, value]) => [key, value ?? ''])
  return { ...cluster, location: live.location ?? undefined, tags: Object.fromEntries(tags) }
}

const MAX_NAMED = 10

export interface Wave {
  readonly label: string
  readonly clusters: readonly SelectedCluster[]
}

/** Every cluster is in exactly one wave, and no wave is empty. */
export function wavesOf(clusters: readonly SelectedCluster[], waves: Fleet['waves']): Wave[] {
  const all =
    waves.by === 'size' ? bySize(clusters, waves.sizes) : byTag(clusters, waves.tag, waves.values)
  return all.filter((wave) => wave.clusters.length > 0)
}

export function countOf({ amount, isPercentage }: Share, total: number): number {
  return isPercentage ? (amount * total) / 100 : amount
}

function bySize(clusters: readonly SelectedCluster[], sizes: readonly Share[]): Wave[] {
  let taken = 0
  return [...sizes, { amount: 100, isPercentage: true }].map((size) => {
    const from = taken
    taken = Math.max(taken, Math.ceil(countOf(size, clusters.length)))
    return {
      label: `${size.amount}${size.isPercentage ? '%' : ''}`,
      clusters: clusters.slice(from, taken),
    }
  })
}

function byTag(
  clusters: readonly SelectedCluster[],
  tag: string,
  values: readonly string[],
): Wave[] {
  const valueOf = ({ tags = {} }: SelectedCluster): string | undefined =>
    Object.entries(tags).find(([key]) => sameText(key, tag))?.[1]
  const strays = clusters
    .filter((cluster) => !values.some((value) => sameText(value, valueOf(cluster))))
    .map(({ name }) => name)
  if (strays.length > 0) {
    throw new Failure({
      object: bareInput('wave-tag'),
      message: `The tag ${tag} is none of ${values.join(', ')} on ${firstNames(strays, MAX_NAMED)}.`,
      remedy: `Tag each cluster, or add its value to ${input('waves')}.`,
    })
  }
  return values.map((label) => ({
    label,
    clusters: clusters.filter((cluster) => sameText(label, valueOf(cluster))),
  }))
}
