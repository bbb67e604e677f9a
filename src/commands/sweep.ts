import pLimit from 'p-limit'
import { formatDuration } from '../core/clock.js'
import { clusterId, type Target } from '../core/cluster.js'
import { Cancelled, Failure, problemOf } from '../core/problem.js'
import { type ClusterReport, emptyReport, type Report } from '../core/report.js'
import { getPullRequest, type PullRequest } from '../github/pull-requests.js'
import type { Intent } from '../intent/intent.js'
import { previewName, previewOwner } from '../intent/preview-formats.js'
import { refuseClusterResources, removalOf } from '../intent/preview-intent.js'
import { outcomeOf } from '../rollout/converge.js'
import { Announcer } from '../rollout/previews/announcer.js'
import { guardedRollOut } from '../rollout/previews/guarded-roll-out.js'
import { type LivePreview, previewsOn } from '../rollout/previews/inventory.js'
import { whyUnwanted } from '../rollout/previews/unwanted.js'
import { selectClusters } from '../rollout/selection.js'
import type { Services } from '../rollout/services.js'

const REMOVALS_AT_ONCE = 5

/** One preview, on every cluster that has it. */
type Copies = [LivePreview, ...LivePreview[]]

interface Removal {
  readonly copies: Copies
  readonly pullRequest: PullRequest
  readonly reason: string
}

/** Removes this repository's previews that are no longer wanted, or that have expired. */
export async function sweep(intent: Intent, services: Services, report: Report): Promise<void> {
  refuseClusterResources(intent)
  const previews = await findPreviews(intent, services, report)
  const removals = await chooseRemovals(previews, intent, services)
  const note = `Previews found: ${previews.length}. Due for removal: ${removals.length}.`
  services.log.info(note)
  report.notes.push(note)

  await pLimit(REMOVALS_AT_ONCE).map(removals, (due) => remove(due, intent, services, report))
  Object.assign(report, outcomeOf(report.clusters))
}

/** A cluster that cannot be read fails the run, but does not keep the others from being swept. */
async function findPreviews(intent: Intent, services: Services, report: Report): Promise<Copies[]> {
  const clusters = await selectClusters(intent, services)
  const lists = await pLimit(intent.fleet.maxParallel).map(clusters, (cluster) =>
    previewsOn(cluster, intent, services).catch((error: unknown) => {
      if (error instanceof Cancelled) throw error
      report.clusters.push(unreadable(cluster, error))
      return []
    }),
  )
  const names = intent.configurationNames
  const previews = new Map<string, Copies>()
  for (const live of lists.flat()) {
    if (names.length > 0 && !names.includes(live.id.service)) continue
    const owner = previewOwner(live.id)
    previews.set(owner, [live, ...(previews.get(owner) ?? [])])
  }
  return [...previews.values()]
}

/** Every pull request is looked up before anything goes, so one lookup that fails stops it all. */
async function chooseRemovals(
  previews: readonly Copies[],
  intent: Intent,
  services: Services,
): Promise<Removal[]> {
  const pullRequests = new Map<number, PullRequest>()
  const removals: Removal[] = []
  for (const copies of previews) {
    const number = copies[0].id.pullRequest
    const pullRequest = pullRequests.get(number) ?? (await lookUp(number, services))
    pullRequests.set(number, pullRequest)
    const reason = whyUnwanted(pullRequest, intent) ?? whyExpired(copies, intent, services)
    if (reason) removals.push({ copies, pullRequest, reason })
  }
  return removals
}

async function lookUp(number: number, { github }: Services): Promise<PullRequest> {
  try {
    return await getPullRequest(github, number)
  } catch (error) {
    const problem = problemOf(error)
    throw new Failure({ ...problem, message: `${problem.message} (nothing was removed)` })
  }
}

function whyExpired(copies: Copies, intent: Intent, { clock, log }: Services): string | undefined {
  const ttl = intent.pullRequests.previewTtlMs
  if (ttl === undefined) return undefined
  const age = clock.now() - Math.max(...copies.map(({ changedAt }) => changedAt))
  if (Number.isNaN(age)) {
    const message = 'Azure does not say when it last changed, so `preview-ttl` cannot apply to it.'
    log.warn({ object: previewName(copies[0].id), message })
  }
  return age > ttl
    ? `it was last deployed more than ${formatDuration(ttl)} ago, and the next push brings it back`
    : undefined
}

/** Each removal has a Report of its own, so that a pull request hears only of its own preview. */
async function remove(
  { copies, pullRequest, reason }: Removal,
  intent: Intent,
  services: Services,
  report: Report,
): Promise<void> {
  const { clock, log, redactor } = services
  const { id, namespace } = copies[0]
  const name = previewName(id)
  const own = emptyReport('preview')
  own.preview = { pullRequest: id.pullRequest, name, namespace, commit: pullRequest.commit }
  const note = `${name} is due for removal: ${reason}.`
  log.info(note)
  for (const { notes } of [own, report]) notes.push(note)

  const selection = { by: 'id', clusters: copies.map(({ cluster }) => cluster) } as const
  const hasExpired = whyUnwanted(pullRequest, intent) === undefined
  const startedAt = clock.now()
  try {
    await guardedRollOut('delete', removalOf({ ...intent, selection }, id), services, own, {
      pullRequest: id.pullRequest,
      holds: (now) =>
        whyUnwanted(now, intent) !== undefined || (hasExpired && now.commit === pullRequest.commit),
    })
  } finally {
    own.durationMs = clock.now() - startedAt
    addTo(report, own)
  }
  if (own.status === 'cancelled') throw new Cancelled()
  const announcer = new Announcer(id, intent, services)
  announcer.removing()
  await announcer.finish(redactor.data(own))
}

function addTo(report: Report, removal: Report): void {
  report.notes.push(...removal.notes.filter((note) => !report.notes.includes(note)))
  for (const cluster of removal.clusters) {
    const known = report.clusters.find(({ id }) => id === cluster.id)
    if (!known) {
      report.clusters.push({ ...cluster, resources: [...cluster.resources] })
      continue
    }
    known.resources.push(...cluster.resources)
    Object.assign(known, outcomeOf([known, cluster]))
    known.durationMs = Math.max(known.durationMs, cluster.durationMs)
  }
}

function unreadable(cluster: Target, error: unknown): ClusterReport {
  return {
    id: clusterId(cluster),
    name: cluster.name,
    wave: 1,
    status: 'failed',
    durationMs: 0,
    problem: problemOf(error),
    resources: [],
  }
}
