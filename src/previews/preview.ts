import type { SelectedCluster } from '../core/cluster.js'
import { Failure, type Problem, problemOf } from '../core/problem.js'
import type { PreviewReport } from '../core/report.js'
import { bareInput, input } from '../core/wording.js'
import { armFor, selectClusters, withDetails } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import type { Details, Job, Outcome, Services } from '../engine/job.js'
import { Rollout } from '../engine/rollout.js'
import { getPullRequest, type PullRequest } from '../services/github/pull-requests.js'
import { Announcer } from './announcer.js'
import {
  deploymentOf,
  previewNeedsDetails,
  type PreviewShape,
  type PreviewSource,
  removalOf,
  shapePreview,
  whilePullRequest,
  whyUnwanted,
} from './desired.js'
import { type PreviewId, previewOwner } from './formats.js'
import { type PreviewServices, previewServices, previewsOnAll } from './inventory.js'

const FORK =
  "A fork's pull request gets no preview, because its manifests would run in the cluster."
const DEPENDABOT = `Dependabot's pull requests get a preview only when they have the ${input('preview-label')}.`

/** One preview, and where it goes. */
interface Placement {
  /** With the selection settled to a list of clusters. */
  readonly intent: Intent
  readonly clusters: readonly SelectedCluster[]
  readonly source: PreviewSource
  /** As it is on the first cluster, whose URL is the one shown. */
  readonly shape: PreviewShape
  readonly announcer: Announcer
}

/** Makes the preview match the pull request as it is now, whatever the event says. */
export class Preview implements Job {
  #preview?: PreviewReport
  #note?: string
  /** The deployment, or the removal that has taken its place. */
  #rollout?: Rollout
  private readonly services: PreviewServices

  constructor(
    private readonly intent: Intent,
    services: Services,
  ) {
    this.services = previewServices(services)
  }

  async run(): Promise<Outcome> {
    const { intent, services } = this
    const { github, run } = services
    const number = pullRequestNumber(intent, services)
    const event = run.pullRequest?.number === number ? run.pullRequest : undefined
    if (event?.isFork) return this.#end('skipped', FORK)

    const pullRequest = await getPullRequest(github, number)
    const unwanted = whyUnwanted(pullRequest, intent)
    if (pullRequest.isFork) return this.#end('skipped', FORK)
    // Dependabot's runs get no secrets, so they may be unable to look for a preview that a label once allowed.
    const isBarred =
      intent.pullRequests.previewLabel === undefined || (unwanted && intent.missingInputs)
    if (pullRequest.isFromDependabot && isBarred) return this.#end('skipped', DEPENDABOT)
    if (intent.missingInputs) throw new Failure(intent.missingInputs)

    const [service] = intent.configurationNames as [string]
    const id = { repositoryId: run.repositoryId, service, pullRequest: number }
    const announcer = new Announcer(id, intent, services)
    const isLate = !unwanted && event !== undefined && run.commit !== pullRequest.commit
    if (isLate && (await announcer.hasRunFor(pullRequest.commit))) {
      return this.#end('superseded', headMoved(pullRequest))
    }
    services.onReport((report) => announcer.finish(report))
    if (unwanted) announcer.isRemoving = true
    const placement = { ...(await place(id, pullRequest, intent, services)), announcer }
    if (unwanted) return this.#remove(placement, unwanted)

    const outcome = await this.#deploy(placement, pullRequest, isLate)
    if (outcome.status === 'superseded') await this.#warnIfAbsent(placement)
    return outcome
  }

  details(): Details {
    const { notes = [], ...rest } = this.#rollout?.details() ?? {}
    const preview =
      this.#rollout?.superseded && this.#preview
        ? { ...this.#preview, url: undefined }
        : this.#preview
    return { ...rest, notes: this.#note ? [this.#note, ...notes] : notes, preview }
  }

  async #deploy(placement: Placement, pullRequest: PullRequest, isLate: boolean): Promise<Outcome> {
    const { services } = this
    const { intent, shape, source, announcer } = placement
    this.#preview = describe(placement)
    if (isLate || (await isForEarlierHead(shape, pullRequest, services))) {
      return this.#end('superseded', headMoved(pullRequest))
    }
    const overLimit = await whyOverLimit(placement, services)
    if (overLimit) {
      services.log.warn(overLimit)
      return { status: 'skipped' }
    }

    for (const warning of shape.warnings) services.log.warn(warning)
    this.#preview = { ...this.#preview, url: shape.url }
    await announcer.deploying(this.#preview)
    this.#rollout = new Rollout(deploymentOf(intent, source), services, {
      goal: 'present',
      beforeWrite: whilePullRequest(pullRequest.number, async () => {
        const now = await getPullRequest(services.github, pullRequest.number)
        return now.commit === pullRequest.commit && !whyUnwanted(now, intent)
      }),
    })
    const outcome = await this.#rollout.run()

    // The run for `closed` may have come and gone while this one was deploying.
    const now = await getPullRequest(services.github, pullRequest.number).catch((error: unknown) =>
      services.log.warn({
        ...problemOf(error),
        remedy: `If it was closed while this run deployed, ${input('command', 'sweep')} removes the preview.`,
      }),
    )
    const unwanted = now && whyUnwanted(now, intent)
    if (!unwanted) return outcome
    announcer.isRemoving = true
    return this.#remove(placement, unwanted)
  }

  #remove(placement: Placement, reason: string): Promise<Outcome> {
    const { services } = this
    const { intent } = placement
    const { id } = placement.source
    this.#note = `No preview is wanted: ${reason}.`
    services.log.info(this.#note)
    this.#preview = describe(placement)
    this.#rollout = new Rollout(removalOf(intent, id), services, {
      goal: 'absent',
      beforeWrite: whilePullRequest(id.pullRequest, async () =>
        Boolean(whyUnwanted(await getPullRequest(services.github, id.pullRequest), intent)),
      ),
    })
    return this.#rollout.run()
  }

  /** A push that a job's own token made, or that has conflicts, starts no run to deploy the new head. */
  async #warnIfAbsent({ clusters, intent, source, announcer }: Placement): Promise<void> {
    const owner = previewOwner(source.id)
    const previews = await previewsOnAll(clusters, intent, this.services)
    if (previews.filter(({ id }) => previewOwner(id) === owner).length === clusters.length) return
    announcer.undeployedHead = source.commit
    this.services.log.warn({
      isProminent: true,
      message: `Pull request #${source.id.pullRequest} has no preview: it has a newer head than this run's, and no run has deployed that yet.`,
      remedy:
        "GitHub starts no run for a push by a job's own token, or while there are conflicts. If none comes, push again.",
    })
  }

  #end(status: 'skipped' | 'superseded', note: string): Outcome {
    this.services.log.info(note)
    this.#note = note
    return { status }
  }
}

function pullRequestNumber(intent: Intent, { run }: PreviewServices): number {
  const number = intent.pullRequests.number ?? run.pullRequest?.number
  if (number !== undefined) return number
  throw new Failure({
    object: bareInput('pull-request'),
    message: `A preview needs a pull request, and this ${run.eventName} event names none.`,
    remedy: `Run on \`pull_request\` events, or give its number in the ${input('pull-request')} input.`,
  })
}

async function place(
  id: PreviewId,
  { branch, commit }: PullRequest,
  intent: Intent,
  services: PreviewServices,
): Promise<Omit<Placement, 'announcer'>> {
  const { history, run } = services
  const isThisRepository = (url: string): boolean => history.repositoryAt(url) === run.repository
  const source = { id, branch, commit, isThisRepository }
  const clusters = await selectClusters(intent, services)
  const [first] = clusters
  const arm = armFor(intent, services)
  const details = first && previewNeedsDetails(intent) ? await arm.getCluster(first) : undefined
  const shape = shapePreview(intent, source, first && withDetails(first, details))
  return { intent: { ...intent, selection: { by: 'id', clusters } }, clusters, source, shape }
}

/** Where the event does not say which head was built (`workflow_run`), the `commit` input can. */
async function isForEarlierHead(
  { givenHead }: PreviewShape,
  pullRequest: PullRequest,
  { history, run }: PreviewServices,
): Promise<boolean> {
  if (givenHead === undefined || pullRequest.commit.startsWith(givenHead)) return false
  const whole = await history.resolve(run.repository, givenHead)
  // `github.sha` is the run's own commit, or a merge commit on top of the head. Neither was ever a head.
  const isMistake =
    !whole ||
    whole === run.commit ||
    (await history.contains(run.repository, whole, pullRequest.commit))
  if (!isMistake) return true
  throw new Failure({
    object: bareInput('commit'),
    message: `${givenHead} is not the head of pull request #${pullRequest.number}.`,
    remedy: `Leave ${input('commit')} out, or give the head that was built. \`github.sha\` is another commit.`,
  })
}

/** `max-previews` counts pull requests, so one that is in keeps its place and gets all of its services. */
async function whyOverLimit(
  { clusters, intent, source }: Placement,
  services: PreviewServices,
): Promise<Problem | undefined> {
  const { maxPreviews } = intent.pullRequests
  if (maxPreviews === undefined) return undefined
  const previews = await previewsOnAll(clusters, intent, services)
  const holders = new Set(previews.map(({ id }) => id.pullRequest))
  if (holders.has(source.id.pullRequest) || holders.size < maxPreviews) return undefined
  const numbers = [...holders].sort((a, b) => a - b).join(', ')
  return {
    object: bareInput('max-previews'),
    message: `No preview was made: the limit is ${maxPreviews}, and these pull requests have one: ${numbers}.`,
    remedy: `Close one of them, or run ${input('command', 'sweep')} if some are closed. Then run this job again.`,
  }
}

function headMoved({ number, commit }: PullRequest): string {
  return `Pull request #${number} has moved on to ${commit.slice(0, 7)}. Nothing was written: the run for that commit deploys it.`
}

function describe({ shape, source }: Placement): PreviewReport {
  const { name, namespace } = shape.spec
  return { pullRequest: source.id.pullRequest, name, namespace, commit: source.commit }
}
