import * as z from 'zod'
import type { Log } from '../core/log.js'
import { input } from '../core/wording.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { renderComment } from '../report/summary.js'
import { problemWith, unless } from '../services/github/errors.js'
import type { GitHub } from '../services/github/github.js'
import { authorLine, targetMarker } from './formats.js'

const COMMENT = z.object({
  id: z.number(),
  body: z.string().optional(),
  user: z.object({ login: z.string(), type: z.string() }).nullable(),
})
const USER = z.object({ login: z.string() })

type WireComment = z.infer<typeof COMMENT>

export interface CommentUpdate {
  readonly pullRequest: number
  /** The hidden first line by which the comment is found again. */
  readonly marker: string
  readonly text: string
  /** Asked with the comment's present body, or with nothing if there is no comment yet. */
  readonly onlyIf?: (body: string | undefined) => boolean
}

const THREAD = '/repos/{owner}/{repo}/issues/{issue_number}/comments'
/** The author of whatever a job's own token posts. */
const JOB_AUTHOR = 'github-actions[bot]'

/** Edits the marked comment, or posts it, and tells whether it did. An error is only a warning. */
export async function putComment(
  github: GitHub,
  log: Log,
  update: CommentUpdate,
): Promise<boolean> {
  const { pullRequest, marker, text, onlyIf } = update
  const unsigned = `${marker}\n${text}`
  const post = (): Promise<WireComment> =>
    github.create(
      COMMENT,
      `POST ${THREAD}`,
      { issue_number: pullRequest, body: unsigned },
      async () =>
        (await threadOf(github, pullRequest)).findLast((comment) => says(comment, unsigned)),
    )
  try {
    const existing = await ourComment(github, pullRequest, marker)
    if (onlyIf?.(existing?.body) === false) return false
    const comment = existing ?? (await post())
    const body = unsigned + signatureOf(comment)
    if (!says(comment, body)) {
      await github.request(COMMENT, 'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
        comment_id: comment.id,
        body,
      })
    }
    return true
  } catch (error) {
    log.warn(problemWith(`The comment on #${pullRequest}`, 'pull-requests: write', error))
    return false
  }
}

function threadOf(github: GitHub, pullRequest: number): Promise<WireComment[]> {
  return github.list(COMMENT, `GET ${THREAD}`, { issue_number: pullRequest })
}

function says({ body }: WireComment, text: string): boolean {
  return body?.trim() === text.trim()
}

/** An app's token cannot ask GitHub whose it is, so an app's comment ends with its author's name. */
function signatureOf({ user }: WireComment): string {
  return user?.type === 'Bot' && user.login !== JOB_AUTHOR ? `\n${authorLine(user.login)}` : ''
}

/**
 * Anyone can post a comment that contains the marker, so only comments that the action could have
 * written count. Of several, the oldest is taken, since a copy is newer than its original.
 */
export async function ourComment(
  github: GitHub,
  pullRequest: number,
  marker: string,
): Promise<WireComment | undefined> {
  const marked = (await threadOf(github, pullRequest)).filter(({ body }) =>
    body?.startsWith(marker),
  )
  let self: Promise<{ login: string } | undefined> | undefined
  for (const comment of marked) {
    const { user, body = '' } = comment
    if (user?.type === 'Bot') {
      if (body.trimEnd().endsWith(signatureOf(comment))) return comment
    } else if (user) {
      self ??= unless([403], github.request(USER, 'GET /user'))
      if (user.login === (await self)?.login) return comment
    }
  }
  return undefined
}

/** With `comment: true`, keeps one comment per target on the pull request, however the run ends. */
export function commentOnRun({ pullRequests, selection }: Intent, services: Services): void {
  const { github, log, run } = services
  if (!pullRequests.comment || !run) return
  const pullRequest = pullRequests.number ?? run.pullRequest?.number
  if (pullRequest === undefined) {
    log.info(
      `No comment: a ${run.eventName} event has no pull request. ${input('pull-request')} names one.`,
    )
    return
  }
  const marker = targetMarker(selection, pullRequests.subject)
  services.onReport(async (report) => {
    await putComment(github, log, { pullRequest, marker, text: renderComment(report, run) })
  })
}
