import type { PreviewReport, Report } from '../core/report.js'
import { isRed } from '../core/status.js'
import type { Intent } from '../engine/intent.js'
import { isBeingDeleted } from '../report/entries.js'
import { renderComment, renderDeploying } from '../report/summary.js'
import { problemWith } from '../services/github/errors.js'
import { type CommentUpdate, ourComment, putComment } from './comments.js'
import { Deployments } from './deployments.js'
import {
  headLine,
  announcedCommit,
  type PreviewId,
  previewMarker,
  previewName,
  previewOwner,
} from './formats.js'
import type { PreviewServices } from './inventory.js'

/** Tells a pull request about one preview, by its comment and its Deployment. Errors are warnings. */
export class Announcer {
  /** Set once the run has found that the preview must go. */
  isRemoving = false
  /** The pull request's head, when this run stood aside and found no preview. */
  undeployedHead?: string
  readonly #deployments: Deployments
  /** Settles when the opening words are out, so that the last word cannot overtake them. */
  #opening?: Promise<unknown>
  #deploymentId?: number
  /** The head that this run's comment is about, once that is posted. */
  #head?: string

  constructor(
    private readonly id: PreviewId,
    private readonly intent: Intent,
    private readonly services: PreviewServices,
  ) {
    const { github, run } = services
    this.#deployments = new Deployments(github, run, previewName(id), previewOwner(id))
  }

  async deploying(preview: PreviewReport): Promise<void> {
    const { clock, redactor, run } = this.services
    // Throws in a cancelled run, which has had its last word and would close nothing opened now.
    await clock.sleep(0)
    const { commit } = preview
    const text = `${headLine(commit)}\n${renderDeploying(redactor.data(preview), run)}`
    this.#opening = Promise.all([
      this.#comment({ text }).then((isPosted) => (this.#head = isPosted ? commit : undefined)),
      this.#warning(this.#openDeployment(commit)),
    ])
    await this.#opening
  }

  /** Whether the comment shows that a run for this head has begun. */
  async hasRunFor(head: string): Promise<boolean> {
    if (!this.intent.pullRequests.comment) return false
    const { id, services } = this
    const reading = ourComment(services.github, id.pullRequest, previewMarker(id))
    return announcedCommit((await reading.catch(() => undefined))?.body ?? '') === head
  }

  /** `report` is final and redacted. */
  async finish(report: Report): Promise<void> {
    await this.#opening
    await Promise.all([this.#warning(this.#closeDeployment(report)), this.#closeComment(report)])
  }

  async #openDeployment(commit: string): Promise<void> {
    const id = (this.#deploymentId = await this.#deployments.create(commit))
    await this.#deployments.mark(id, 'in_progress', 'Deploying')
    await this.#deployments.closeAbandoned(id)
  }

  async #closeDeployment(report: Report): Promise<void> {
    const { status, preview } = report
    const id = this.#deploymentId
    if (status === 'deleted' || isBeingDeleted(report)) return this.#deployments.retire('Removed')
    if (id === undefined) return
    if (status === 'superseded') return this.#deployments.supersede(id)
    if (isRed(status) || status === 'skipped') {
      return this.#deployments.mark(id, 'failure', `Not ready: ${status}`)
    }
    await this.#deployments.succeed(id, `The preview is ${status}`, preview?.url)
  }

  async #closeComment(report: Report): Promise<void> {
    const text = renderComment(report, this.services.run)
    const head = this.#head
    // In both cases the preview is as this run found it, and so its comment is still true.
    const isLeftAlone =
      report.status === 'superseded' ||
      (this.isRemoving && report.status === 'cancelled' && !isBeingDeleted(report))
    if (this.isRemoving && !isLeftAlone) {
      // A pull request that never had a preview hears nothing of its removal.
      await this.#comment({ text, onlyIf: (body) => body !== undefined })
    } else if (head) {
      // A run for a newer head has the last word.
      const onlyIf = (body = ''): boolean => (announcedCommit(body) ?? head) === head
      await this.#comment({ text: `${headLine(head)}\n${text}`, onlyIf })
    } else if (this.undeployedHead) {
      // The run for that head may have begun by now.
      await this.#comment({
        text,
        onlyIf: (body = '') => announcedCommit(body) !== this.undeployedHead,
      })
    } else if (!isLeftAlone) {
      await this.#comment({ text })
    }
  }

  async #comment(update: Pick<CommentUpdate, 'text' | 'onlyIf'>): Promise<boolean> {
    if (!this.intent.pullRequests.comment) return false
    const { github, log } = this.services
    const marker = previewMarker(this.id)
    return putComment(github, log, { pullRequest: this.id.pullRequest, marker, ...update })
  }

  async #warning(work: Promise<void>): Promise<void> {
    await work.catch((error: unknown) =>
      this.services.log.warn(problemWith('The GitHub Deployment', 'deployments: write', error)),
    )
  }
}
