import { Deadline } from '../core/deadline.js'
import type { ListedRelease } from '../core/release.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import { clusterReport, type Details, type Job, type Services } from '../engine/job.js'
import { ownerOf } from '../kinds/flux/model/configuration.js'
import { currentRelease } from '../kinds/flux/model/release.js'
import { snapshotsOf } from '../kinds/flux/operations/target.js'
import { API_VERSION } from '../kinds/resource.js'

const MAX_LISTED = 20

/** Lists the releases of each configuration, newest first. It only reads. */
export function history(intent: Intent, services: Services): Job {
  const { azure, clock, log } = services
  const releases: ListedRelease[] = []
  const notes: string[] = []
  let clusters: Details['clusters'] = []
  return {
    async run() {
      const deadline = new Deadline(clock, intent.waiting.deadlineMs)
      const arm = azure.within(deadline, log)
      const fleet = await selectClusters(intent, services)
      clusters = fleet.map((cluster) => clusterReport(cluster, { status: 'listed' }))
      let names = intent.configurationNames
      if (names.length === 0 && fleet[0]) {
        const live = await arm.listFlux(fleet[0], API_VERSION)
        names = live.flatMap((it) =>
          ownerOf(it.properties?.kustomizations) ? [] : (it.name ?? []),
        )
      }
      if (names.length === 0) notes.push('The cluster has no Flux configuration.')
      for (const name of names) {
        const [records, snapshots] = await Promise.all([
          services.releasesOf(intent).of(name, ({ length }) => length >= MAX_LISTED),
          snapshotsOf({ arm, fleet, deadline }, name),
        ])
        const running = snapshots.map((snapshot) => currentRelease(records, [snapshot]))
        for (const [index, release] of records.entries()) {
          const runsOn = running.filter((each) => each === release).length
          if (index < MAX_LISTED || runsOn > 0) {
            releases.push({ ...release, configuration: name, runsOn })
          }
        }
        if (records.length === 0) notes.push(`No release of ${name} is on record.`)
        else if (running.includes(undefined)) notes.push(`What ${name} runs now is not on record.`)
      }
      return { status: 'listed' }
    },
    details: () => ({ releases, notes, clusters }),
  }
}
