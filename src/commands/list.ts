import { clusterId, type ClusterRef } from '../core/cluster.js'
import { Failure } from '../core/problem.js'
import type { MatrixEntry } from '../core/report.js'
import { clusterReport, type Job, type Services } from '../engine/job.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import { groupBy } from '../report/entries.js'
import { count } from '../report/text.js'

const MAX_MATRIX_JOBS = 256

/** Gives the selection as a job matrix: one entry per subscription, since each has its own quota. */
export function list(intent: Intent, services: Services): Job {
  let clusters: readonly ClusterRef[] = []
  let matrix: MatrixEntry[] | undefined
  return {
    async run() {
      clusters = await selectClusters(intent, services)
      const groups = groupBy(clusters, ({ subscriptionId }) => subscriptionId)
      const found = `${count(clusters.length, 'cluster')} in ${count(groups.length, 'subscription')}`
      if (groups.length > MAX_MATRIX_JOBS) {
        throw new Failure({
          message: `Found ${found}, and a matrix takes at most ${MAX_MATRIX_JOBS} jobs.`,
          remedy: 'Split the selection with more tags.',
        })
      }
      services.log.info(`Found ${found}.`)
      matrix = groups.map((group) => ({
        'subscription-id': group[0].subscriptionId,
        count: group.length,
        ...(intent.selection.by === 'id' && { clusters: group.map(clusterId).join('\n') }),
      }))
      return { status: 'listed' }
    },
    details: () => ({
      matrix,
      clusters: clusters.map((cluster) => clusterReport(cluster, { status: 'listed' })),
    }),
  }
}
