import type { Log } from '../core/log.js'
import { problemWith } from './errors.js'
import { type GitHub, unless } from './github.js'

interface WireComment {
  readonly id: number
  readonly body?: string
  readonly user: { readonly login: string; readonly type: string } | null
}

export interface CommentUpdate {
  readonly pullRequest: number
  /** The hidden first line by which the comment is found again. */
  readonly marker: string
  readonly text: string
  /** Asked with the comment's present body, or with nothing if there is no comment yet. */
  readonly onlyIf?: (body: string | undefined) => boolean
}

const THREAD = '/repos/{owner}/{repo}/issues/{pullRequest}/comments'

/** Edits the marked comment, or posts it, and tells whether it did. An error is only a warning. */
export async function putComment(
  github: GitHub,
  log: Log,
  update: CommentUpdate,
): Promise<boolean> {
  const { pullRequest, marker, text, onlyIf } = update
  const body = `${marker}\n${text}`
  const find = (): Promise<WireComment | undefined> => findComment(github, pullRequest, marker)
  try {
    const existing = await find()
    if (onlyIf?.(existing?.body) === false) return false
    const comment =
      existing ?? (await github.create<WireComment>(`POST ${THREAD}`, { pullRequest, body }, find))
    if (comment.body?.trim() !== body.trim()) {
      await github.request('PATCH /repos/{owner}/{repo}/issues/comments/{id}', {
        id: comment.id,
        body,
      })
    }
    return true
  } catch (error) {
    log.warn(problemWith(`The comment on #${pullRequest}`, 'pull-requests: write', error))
    return false
  }
}

/**
 * Anyone can paste a marker, so the author must be the token's own user, or an app. Which app a
 * token belongs to cannot be asked: `GET /user` refuses it.
 */
async function findComment(
  github: GitHub,
  pullRequest: number,
  marker: string,
): Promise<WireComment | undefined> {
  const comments = await github.list<WireComment>(`GET ${THREAD}`, { pullRequest })
  const marked = comments.filter(({ body }) => body?.startsWith(marker))
  const byApp =
    marked.find(({ user }) => user?.login === 'github-actions[bot]') ??
    marked.find(({ user }) => user?.type === 'Bot')
  if (byApp || marked.length === 0) return byApp
  const self = await unless([403], github.request<{ login: string }>('GET /user'))
  return self && marked.find(({ user }) => user?.login === self.login)
}
