import { MINUTE, SECOND } from '../../core/clock.js'
import {
  Failure,
  ignoring,
  type Problem,
  problemOf,
  Refused,
  TransientError,
} from '../../core/problem.js'
import { input } from '../../core/wording.js'

/** What Octokit's errors carry when there was an answer. */
interface Answer {
  readonly status: number
  readonly headers: Readonly<Record<string, string | undefined>>
  readonly data?: { readonly message?: string }
}

const BAD_TOKEN = `Check the ${input('github-token')} input. Left out, it is the job's own token, which is enough.`

/** Sorts Octokit's errors by whether another try may help. */
export function failureOf(error: unknown, now: number): Failure {
  // Octokit wraps what the transport throws.
  const { response, cause } = error as { response?: Answer; cause?: unknown }
  if (cause instanceof Failure) return cause
  if (!response) return new TransientError({ ...problemOf(error), object: 'GitHub' })

  const { status, headers, data } = response
  const problem = {
    object: 'GitHub',
    reason: `HTTP ${status}`,
    // A gateway's error is a page of HTML, which has no `message`.
    message: data?.message ?? 'The request failed.',
    correlationId: headers['x-github-request-id'],
  }
  const pause = rateLimitPause(response, now)
  // Callers read 404 and 422 as "no such commit", so only an answer with GitHub's message counts.
  const isUnreadable = [404, 422].includes(status) && !data?.message
  if (pause !== undefined || status >= 500 || isUnreadable) {
    return new TransientError(problem, pause)
  }
  return new Refused(status === 401 ? { ...problem, remedy: BAD_TOKEN } : problem, status)
}

/** A rate limit arrives as 429, or as a 403 that only its headers or words tell from a refusal. */
function rateLimitPause({ status, headers, data }: Answer, now: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined
  const retryAfter = Number(headers['retry-after'])
  if (retryAfter >= 0) return retryAfter * SECOND
  const reset = Number(headers['x-ratelimit-reset'])
  if (headers['x-ratelimit-remaining'] === '0' && reset > 0) return (reset + 1) * SECOND - now
  return status === 429 || /rate limit/i.test(data?.message ?? '') ? MINUTE : undefined
}

/** The error as a Problem about `object`. If GitHub refused the token, it names `permission`. */
export function problemWith(object: string, permission: string, error: unknown): Problem {
  const problem = { ...problemOf(error), object }
  const isDenied = error instanceof Refused && [403, 404].includes(error.httpStatus)
  return isDenied
    ? { ...problem, remedy: `Add \`${permission}\` to the job's \`permissions\`.` }
    : problem
}

/** Gives nothing in place of a refusal with one of these HTTP statuses. */
export function unless<T>(statuses: readonly number[], asking: Promise<T>): Promise<T | undefined> {
  return ignoring(
    asking,
    (error) => error instanceof Refused && statuses.includes(error.httpStatus),
  )
}
