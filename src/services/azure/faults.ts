import { STATUS_CODES } from 'node:http'
import { SECOND } from '../../core/clock.js'
import { Failure, Forbidden, type Problem, Refused, TransientError } from '../../core/problem.js'
import type { Redactor } from '../../core/redactor.js'
import { bareInput } from '../../core/wording.js'
import { type Shape, whyUnreadable } from '../http/answers.js'
import type { Answer } from '../http/transport.js'
import { explainError } from './innermost-cause.js'

/** ARM throttled the request, or the action did not send it, so it had no effect. */
export class NotSent extends TransientError {}

/** ARM accepted a write, and its operation failed. */
export class OperationFailed extends Failure {
  constructor(
    problem: Problem,
    readonly isConflict: boolean,
  ) {
    super(problem)
  }
}

/** The resource, its cluster or its group is not there. */
export class Missing extends Failure {}

// Not SubscriptionNotFound, nor a 404 from a proxy: those would let a delete pass in the wrong place.
const MISSING = /^(Resource|ParentResource|ResourceGroup|Extension)?NotFound$/i

/** Azure sends these with 409 too, but waiting does not help. */
const PERMANENT_CONFLICT =
  /Registration|NotRegistered|ScopeLocked|DisabledSubscription|Disallowed|InvalidResourceLocation|BeingDeleted|Quota/i

/**
 * ARM's codes for a conflict, and the two sentences that it sends under general codes. The word
 * alone says nothing: Helm's `Apply failed with 1 conflict` does not pass with time.
 */
const CONFLICT =
  /(?:^|Error code: )(?:Conflict|EtagMismatch|AnotherOperationInProgress)\b(?! )|conflicting operation in progress|method cannot be completed due to a conflict/m

export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501 && status !== 505)
}

/** Sorts ARM's errors by what can be done about them. */
function failureOf(answer: Answer, redactor: Redactor): Failure {
  const { status } = answer
  const explained = explainError(answer.parsedBody, redactor)
  const problem = { ...(explained ?? describeAnswer(answer)), correlationId: correlationOf(answer) }
  const code = explainError(answer.parsedBody)?.reason ?? ''
  if (status === 429) return new NotSent(problem, retryAfterMs(answer))
  if (status === 403 && explained) return new Forbidden(problem)
  if (status === 404 && MISSING.test(code)) return new Missing(problem)
  if (PERMANENT_CONFLICT.test(code) && status < 500) return new Refused(problem, status)
  return isTransientStatus(status) ||
    [409, 412, 423].includes(status) ||
    isConflict(answer.parsedBody)
    ? new TransientError(problem, retryAfterMs(answer))
    : new Refused(problem, status)
}

/** The error in an answer, or nothing if it is a success of this shape. */
export function faultIn(answer: Answer, shape: Shape, redactor: Redactor): Failure | undefined {
  // Only the body of ARM's 404 says what is missing, so a 404 without one is retried.
  const isCutShort = answer.status === 404 && !answer.parsedBody && correlationOf(answer)
  if (answer.status >= 300 && !isCutShort) return failureOf(answer, redactor)
  const why = whyUnreadable(shape, answer.parsedBody)
  return why
    ? new TransientError({ ...unreadableAnswer(answer, why), correlationId: correlationOf(answer) })
    : undefined
}

export function unreadableAnswer({ request }: Answer, why: string): Problem {
  return { message: `The answer of ${new URL(request.url).host} cannot be read: ${why}.` }
}

/** Whether ARM's error says that another operation was in the way. */
export function isConflict(error: unknown): boolean {
  const { reason, message, detail } = explainError(error) ?? {}
  return CONFLICT.test(detail ?? `${reason}: ${message}`)
}

/** For an answer with no error of Azure's in it. Its body is not shown: it may echo anything. */
export function describeAnswer({ status, request }: Answer): Problem {
  const answered = `${new URL(request.url).host} answered ${status} ${STATUS_CODES[status] ?? ''}`
  if (isTransientStatus(status)) return { message: `${answered}.` }
  return {
    message: status < 400 ? `${answered}. Redirects are not followed.` : `${answered}.`,
    remedy: `The answer may come from a proxy. Check https_proxy, ${bareInput('arm-endpoint')} and ${bareInput('authority-host')}.`,
  }
}

export function correlationOf({ headers }: Answer): string | undefined {
  return headers.get('x-ms-correlation-request-id') ?? headers.get('x-ms-request-id')
}

/** `Retry-After` is seconds or a date. */
export function retryAfterMs({ headers }: Answer): number | undefined {
  const value = headers.get('retry-after') ?? ''
  const ms = /^[\d.]+$/.test(value) ? Number(value) * SECOND : Date.parse(value) - Date.now()
  return ms > 0 ? ms : undefined
}
