import pLimit from 'p-limit'
import { parseClusterId } from '../core/cluster.js'
import { isSameRepository } from '../core/git-url.js'
import { Cancelled, ignoring } from '../core/problem.js'
import type { ClusterReport } from '../core/report.js'
import { input } from '../core/wording.js'
import { armFor } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import type { Job, Services } from '../engine/job.js'
import { isDeleting } from '../kinds/arm-resource.js'
import { sameText } from '../kinds/fields.js'
import { ownerOf } from '../kinds/flux/model/configuration.js'
import { configurationOf } from '../kinds/flux/model/live.js'
import { API_VERSION } from '../kinds/resource.js'
import { groupBy } from '../report/entries.js'
import { firstNames } from '../report/text.js'

const MAX_NAMED = 5

/** A plan that also names what has left the config. No run deletes that, so it would run unnoticed. */
export function withUndeclared(plan: Job, intent: Intent, services: Services): Job {
  const { run, log } = services
  const { declaredNames } = intent
  if (!declaredNames || !run) return plan
  const ownUrl = `${run.serverUrl}/${run.repository}`
  const notes: string[] = []

  async function undeclaredOn({ id, name: on }: ClusterReport): Promise<[string, string][]> {
    const cluster = parseClusterId(id)
    const listing = cluster && armFor(intent, services).listFlux(cluster, API_VERSION)
    // The cluster's own plan has said why it cannot be read.
    const all = listing && (await ignoring(listing, (error) => !(error instanceof Cancelled)))
    return (all ?? []).flatMap((live) => {
      const { source, kustomizations } = configurationOf(live)
      const isOurs = isSameRepository(source.url, ownUrl) && !ownerOf(kustomizations)
      const isDeclared = declaredNames?.some((name) => sameText(name, live.name))
      return isOurs && !isDeclared && !isDeleting(live) ? [[live.name ?? '', on]] : []
    })
  }

  return {
    async run() {
      const outcome = await plan.run()
      const clusters = plan.details().clusters?.filter(({ resources }) => resources[0]) ?? []
      const found = await pLimit(intent.fleet.maxParallel).map(clusters, undeclaredOn)
      for (const group of groupBy(found.flat(), ([name]) => name)) {
        const [[name]] = group
        const where = firstNames(group, MAX_NAMED, ([, cluster]) => cluster)
        const note = `The configuration ${name} of this repository runs on ${where}, and the config does not declare it. No apply removes it. Unless another step deploys it, retire it with ${input('command', 'delete')} and ${input('name', name)}.`
        notes.push(note)
        log.info(note)
      }
      return outcome
    },
    details() {
      const details = plan.details()
      return { ...details, notes: [...(details.notes ?? []), ...notes] }
    },
  }
}
