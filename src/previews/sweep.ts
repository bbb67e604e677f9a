import pLimit from 'p-limit'
import { formatDuration, SECOND } from '../core/clock.js'
import type { ClusterRef } from '../core/cluster.js'
import { Cancelled, Failure, problemOf, TransientError } from '../core/problem.js'
import type { ClusterReport } from '../core/report.js'
import { input, worded } from '../core/wording.js'
import {
  clusterReport,
  type Details,
  type Job,
  type Outcome,
  outcomeOfError,
  reported,
  reportOf,
  type Services,
  type State,
  worstOutcome,
} from '../engine/job.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import { Rollout } from '../engine/rollout.js'
import type { Work } from '../engine/task.js'
import { Polling } from '../engine/wait.js'
import { API_VERSION } from '../kinds/resource.js'
import { groupBy } from '../report/entries.js'
import type { PullRequest } from '../services/github/pull-requests.js'
import { Announcer } from './announcer.js'
import { removalOf, whilePullRequest, whyUnwanted } from './desired.js'
import { previewName, previewOwner } from './formats.js'
import {
  type LivePreview,
  OpenPullRequests,
  previewServices,
  type PreviewServices,
  previewsOn,
} from './inventory.js'

/** Each waits minutes for Azure, and together they poll within a subscription's quota for reads. */
const MAX_REMOVALS_AT_ONCE = 100
/** Telling a pull request takes about 7 requests, of the 1,000 an hour that a repository's jobs share. */
const MAX_ANNOUNCEMENTS = 60
const MAX_LISTING_AGE = 15 * SECOND

/** One preview, on every cluster that has it. */
type Copies = [LivePreview, ...LivePreview[]]

interface Removal {
  readonly copies: Copies
  /** Unset if it is closed. */
  readonly pullRequest?: PullRequest
  readonly note: string
  state: State
  rollout?: Rollout
}

/** Removes this repository's previews that are no longer wanted, or that have expired. */
export class Sweep implements Job {
  readonly #open: OpenPullRequests
  readonly #polling: Polling
  readonly #unreadable = new Map<ClusterRef, Outcome>()
  #note?: string
  #removals: readonly Removal[] = []
  private readonly services: PreviewServices

  constructor(
    private readonly intent: Intent,
    services: Services,
  ) {
    this.services = previewServices(services)
    this.#open = new OpenPullRequests(services.github, services.clock)
    this.#polling = new Polling(services.clock, intent.waiting.pollIntervalMs)
  }

  async run(): Promise<Outcome> {
    const { log } = this.services
    const previews = await this.#findPreviews()
    const removals = previews.length > 0 ? await this.#chooseRemovals(previews) : []
    this.#removals = removals
    this.#note = `Previews found: ${previews.length}. Due for removal: ${removals.length}.`
    log.info(this.#note)
    if (removals.length > MAX_ANNOUNCEMENTS) {
      log.warn({
        message: `To stay within GitHub's hourly quota, ${MAX_ANNOUNCEMENTS} of the ${removals.length} removals are told to their pull request. The others keep their old comment and Deployment.`,
      })
    }
    await pLimit(MAX_REMOVALS_AT_ONCE).map(removals, (removal, index) =>
      this.#remove(removal, index < MAX_ANNOUNCEMENTS),
    )
    return worstOutcome([...this.#unreadable.values(), ...removals.map(({ state }) => state)])
  }

  /** Each cluster appears once, with all the removals that were on it. */
  details(): Details {
    const parts = this.#removals.map(detailsOf)
    const visits = [
      ...Array.from(this.#unreadable, ([cluster, outcome]) => clusterReport(cluster, outcome)),
      ...parts.flatMap(({ clusters = [] }) => clusters),
    ]
    const clusters = groupBy(visits, ({ id }) => id).map((group): ClusterReport => ({
      ...group[0],
      ...worstOutcome(group),
      durationMs: Math.max(...group.map(({ durationMs }) => durationMs)),
      resources: group.flatMap(({ resources }) => resources),
    }))
    const notes = new Set([this.#note ?? [], parts.flatMap((part) => part.notes ?? [])].flat())
    return { clusters, notes: [...notes] }
  }

  /** A cluster that cannot be read fails the run, but does not keep the others from being swept. */
  async #findPreviews(): Promise<Copies[]> {
    const { intent, services } = this
    const clusters = await selectClusters(intent, services)
    const lists = await pLimit(intent.fleet.maxParallel).map(clusters, (cluster) =>
      previewsOn(cluster, intent, services).catch((error: unknown) => {
        this.#unreadable.set(cluster, outcomeOfError(error))
        return []
      }),
    )
    const names = intent.configurationNames
    const previews = lists
      .flat()
      .filter(({ id }) => names.length === 0 || names.includes(id.service))
    return groupBy(previews, ({ id }) => previewOwner(id))
  }

  /** Open pull requests come first and then the newest, since those are the ones that people look at. */
  async #chooseRemovals(previews: readonly Copies[]): Promise<Removal[]> {
    const open = await this.#open.fresh().catch((error: unknown) => {
      if (error instanceof Cancelled) throw error
      const problem = problemOf(error)
      throw new Failure({ ...problem, message: `${problem.message} (nothing was removed)` })
    })
    const removals = previews.flatMap((copies): Removal[] => {
      const [{ id }] = copies
      const pullRequest = open.get(id.pullRequest)
      const reason = pullRequest
        ? (whyUnwanted(pullRequest, this.intent) ?? this.#whyExpired(copies))
        : `pull request #${id.pullRequest} is closed`
      const note = `${previewName(id)} is due for removal: ${reason}.`
      return reason ? [{ copies, pullRequest, note, state: 'pending' }] : []
    })
    const numberOf = ({ copies }: Removal): number => copies[0].id.pullRequest
    return removals.sort((a, b) => +!a.pullRequest - +!b.pullRequest || numberOf(b) - numberOf(a))
  }

  #whyExpired(copies: Copies): string | undefined {
    const { clock, log } = this.services
    const ttl = this.intent.pullRequests.previewTtlMs
    if (ttl === undefined) return undefined
    const age = clock.now() - Math.max(...copies.map(({ changedAt }) => changedAt))
    if (Number.isNaN(age)) {
      const message = `Azure does not say when it last changed, so ${input('preview-ttl')} cannot apply to it.`
      log.warn({ object: previewName(copies[0].id), message })
    }
    return age > ttl
      ? `it last changed more than ${formatDuration(ttl)} ago, and the next push brings it back`
      : undefined
  }

  async #remove(removal: Removal, isAnnounced: boolean): Promise<void> {
    const { intent, services } = this
    const { copies } = removal
    const { id } = copies[0]
    services.log.info(removal.note)
    const announce = isAnnounced ? this.#announcement(removal) : undefined
    const selection = { by: 'id', clusters: copies.map(({ cluster }) => cluster) } as const
    removal.rollout = new Rollout(removalOf({ ...intent, selection }, id), services, {
      goal: 'absent',
      polling: this.#polling,
      beforeWrite: whilePullRequest(id.pullRequest, (work) => this.#isStillDue(removal, work)),
    })
    removal.state = 'running'
    removal.state = await removal.rollout.run()
    await announce?.()
  }

  /** The pull request is told once: as its removal ends, or as the run does if that comes first. */
  #announcement(removal: Removal): () => Promise<void> {
    const { clock, redactor, onReport } = this.services
    const announcer = new Announcer(removal.copies[0].id, this.intent, this.services)
    announcer.isRemoving = true
    const startedAt = clock.now()
    let told: Promise<void> | undefined
    const tell = (): Promise<void> => {
      const durationMs = clock.now() - startedAt
      const report = reportOf('preview', reported(removal.state), detailsOf(removal), durationMs)
      return (told ??= announcer.finish(redactor.data(worded(report))))
    }
    onReport(tell)
    return tell
  }

  /** The listing may have had to wait for its turn, so the configuration is read again after it. */
  async #isStillDue({ copies, pullRequest: before }: Removal, work: Work): Promise<boolean> {
    const { intent, services } = this
    const { clock } = services
    const copy = copies.find(({ cluster }) => cluster === work.cluster)
    if (!copy) return false
    const now = (await this.#open.fresh()).get(copy.id.pullRequest)
    const listedAt = clock.now()
    const live = await work.arm.getFlux(copy.cluster, previewName(copy.id), API_VERSION)
    if (clock.now() - listedAt > MAX_LISTING_AGE) {
      throw new TransientError({
        message: 'The pull request may have changed while Azure answered.',
      })
    }
    if (!now || whyUnwanted(now, intent)) return true
    if (!before || whyUnwanted(before, intent) || now.commit !== before.commit) return false
    // It was due only for its age, and a run may have deployed it since.
    return Date.parse(live?.systemData?.lastModifiedAt ?? '') === copy.changedAt
  }
}

function detailsOf({ copies: [{ id, namespace, commit }], note, rollout }: Removal): Details {
  const { notes = [], ...rest } = rollout?.details() ?? {}
  const preview = { pullRequest: id.pullRequest, name: previewName(id), namespace, commit }
  return { ...rest, notes: [note, ...notes], preview }
}
