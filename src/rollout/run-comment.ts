import { putComment } from '../github/comments.js'
import type { Intent } from '../intent/intent.js'
import { targetMarker } from '../intent/preview-formats.js'
import { renderComment } from '../report/comment.js'
import type { Services } from './services.js'

/** With `comment: true`, keeps one comment per target on the pull request, however the run ends. */
export function commentOnRun({ pullRequests, selection }: Intent, services: Services): void {
  if (!pullRequests.comment) return
  const { github, log, run } = services
  const pullRequest = pullRequests.number ?? run.pullRequest?.number
  if (pullRequest === undefined) {
    log.info(
      `No comment: a ${run.eventName} event has no pull request. \`pull-request\` names one.`,
    )
    return
  }
  const marker = targetMarker(selection, pullRequests.subject)
  services.onReport(async (report) => {
    await putComment(github, log, { pullRequest, marker, text: renderComment(report, run) })
  })
}
