import pLimit from 'p-limit'
import { formatDuration } from '../core/clock.js'
import { clusterId, type Target } from '../core/cluster.js'
import { Cancelled, Failure, problemOf } from '../core/problem.js'
import { type ClusterReport, emptyReport, type Report } from '../core/report.js'
import { getPullRequest, type PullRequest } from '../github/pull-requests.js'
import type { Intent } from '../intent/intent.js'
import { previewName, previewOwner } from '../intent/preview-formats.js'
import { removalOf } from '../intent/preview-intent.js'
import { outcomeOf } from '../rollout/converge.js'
import { Announcer } from '../rollout/previews/announcer.js'
import { guardedRollOut } from '../rollout/previews/guarded-roll-out.js'
import { type LivePreview, previewsOn } from '../rollout/previews/inventory.js'
import { gather } from '../rollout/previews/sweep-report.js'
import { whyUnwanted } from '../rollout/previews/unwanted.js'
import { selectClusters } from '../rollout/selection.js'
import type { Services } from '../rollout/services.js'

const REMOVALS_AT_ONCE = 5

/** One preview, on every cluster that has it. */
type Copies = [LivePreview, ...LivePreview[]]

interface Removal {
  readonly copies: Copies
  readonly pullRequest: PullRequest
  /** Its own, so that a pull request hears only of its own preview. */
  readonly report: Report
}

/** Removes this repository's previews that are no longer wanted, or that have expired. */
export async function sweep(intent: Intent, services: Services, report: Report): Promise<void> {
  const search = emptyReport('sweep')
  const previews = await findPreviews(intent, services, search)
  gather(report, [search])
  const removals = await chooseRemovals(previews, intent, services)
  const note = `Previews found: ${previews.length}. Due for removal: ${removals.length}.`
  services.log.info(note)
  report.notes.push(note)

  const onProgress = (): void => gather(report, [search, ...removals.map((due) => due.report)])
  await pLimit(REMOVALS_AT_ONCE).map(removals, (due) => remove(due, intent, services, onProgress))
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
    if (reason) removals.push(removalFor(copies, pullRequest, reason))
  }
  return removals
}

function removalFor(copies: Copies, pullRequest: PullRequest, reason: string): Removal {
  const { id, namespace } = copies[0]
  const name = previewName(id)
  const preview = { pullRequest: id.pullRequest, name, namespace, commit: pullRequest.commit }
  const notes = [`${name} is due for removal: ${reason}.`]
  return { copies, pullRequest, report: { ...emptyReport('preview'), preview, notes } }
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
    ? `it last changed more than ${formatDuration(ttl)} ago, and the next push brings it back`
    : undefined
}

async function remove(
  { copies, pullRequest, report }: Removal,
  intent: Intent,
  services: Services,
  onProgress: () => void,
): Promise<void> {
  const { clock, log, redactor } = services
  const { id } = copies[0]
  for (const note of report.notes) log.info(note)

  // The pull request is told as this removal ends, or as the run does if that comes first.
  const announcer = new Announcer(id, intent, services)
  announcer.removing()
  const startedAt = clock.now()
  let telling: Promise<void> | undefined
  const tell = (): Promise<void> =>
    (telling ??= announcer.finish(
      redactor.data({ ...report, durationMs: clock.now() - startedAt }),
    ))
  services.onReport(tell)

  const selection = { by: 'id', clusters: copies.map(({ cluster }) => cluster) } as const
  const hasExpired = whyUnwanted(pullRequest, intent) === undefined
  await guardedRollOut('delete', removalOf({ ...intent, selection }, id), services, report, {
    pullRequest: id.pullRequest,
    holds: (now) =>
      whyUnwanted(now, intent) !== undefined || (hasExpired && now.commit === pullRequest.commit),
    onWrite: onProgress,
  }).finally(onProgress)
  if (report.status === 'cancelled') throw new Cancelled()
  await tell()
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
