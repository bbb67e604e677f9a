import type { PullRequest } from '../../github/pull-requests.js'
import type { Intent } from '../../intent/intent.js'
import { sameText } from '../../resources/fields.js'

/** Why the pull request should have no preview, as the end of a sentence. Nothing if it should have one. */
export function whyUnwanted(pullRequest: PullRequest, intent: Intent): string | undefined {
  const { previewLabel } = intent.pullRequests
  const { number, isOpen, labels } = pullRequest
  if (!isOpen) return `pull request #${number} is closed`
  if (previewLabel === undefined || labels.some((label) => sameText(label, previewLabel))) {
    return undefined
  }
  return `pull request #${number} does not have the label "${previewLabel}"`
}
