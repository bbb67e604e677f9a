import { worded } from './wording.js'

/** Something that went wrong, or deserves a warning, in words for the user. */
export interface Problem {
  /** What it is about: `Kustomization shop/shop-app`, an input, or `file:line:column`. */
  readonly object?: string
  /** Flux's reason or the service's error code. */
  readonly reason?: string
  /** The innermost cause, in the service's own words. */
  readonly message: string
  /** The whole error, where the message is only its core. */
  readonly detail?: string
  readonly remedy?: string
  readonly correlationId?: string
  /** A file of this repository for the annotation to point at. */
  readonly file?: { readonly path: string; readonly line?: number; readonly column?: number }
  /**
   * A warning that the summary shows in its first lines, because the run is green although its
   * commit is not what runs.
   */
  readonly isProminent?: boolean
  /** Whose words the message is. The action's own words have no origin, and need no diagnosis. */
  readonly origin?: Origin
}

/** The same words call for different remedies, depending on who said them. */
export type Origin =
  /** Entra or the Azure CLI, refusing this step. `claims` are those of GitHub's OIDC token. */
  | { readonly speaker: 'sign-in'; readonly claims?: FederatedClaims }
  /** ARM: an answer, a failed operation, or the error that a resource shows. */
  | { readonly speaker: 'arm' }
  /** A condition of a Flux object of this `kind`. Flux does not retry an object that is stalled. */
  | { readonly speaker: 'flux'; readonly kind: string; readonly isStalled?: boolean }

/** What a federated credential must match. */
export interface FederatedClaims {
  readonly issuer: string
  readonly subject: string
  readonly audience: string
}

/** A problem as `result` gives it, without the fields that only steer the action. */
export function publicProblem({ isProminent, origin, ...shown }: Problem): Problem {
  return shown
}

export function headline({ object, reason, message }: Problem): string {
  return [object, reason, message.trim()].filter(Boolean).join(': ')
}

export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(worded(headline(problem)))
  }
}

/** A fault that may be gone on the next try. After a write, read before trying again. */
export class TransientError extends Failure {
  constructor(
    problem: Problem,
    readonly retryAfterMs?: number,
  ) {
    super(problem)
  }
}

/** A service turned the request down, and asking again would not change its answer. */
export class Refused extends Failure {
  constructor(
    problem: Problem,
    /** Not `status`: Octokit's paging takes an error with `status` 409 for the end of the list. */
    readonly httpStatus: number,
  ) {
    super(problem)
  }
}

/** The caller lacks a role or permission. */
export class Forbidden extends Failure {}

export class TimedOut extends Failure {}

export class Cancelled extends Failure {
  constructor() {
    super({
      message: 'The run was cancelled.',
      remedy: 'What was already accepted goes on. The next run picks the work up.',
    })
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Failure) return error.problem
  return { message: error instanceof Error ? error.message : String(error) }
}

/** The result of `work`, or nothing if it ends in a Failure that was expected. */
export function ignoring<T>(
  work: Promise<T>,
  isExpected: (failure: Failure) => boolean,
): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Failure && isExpected(error)) return undefined
    throw error
  })
}
