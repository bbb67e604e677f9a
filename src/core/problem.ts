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
}

export function headline({ object, reason, message }: Problem): string {
  return [object, reason, message.trim()].filter(Boolean).join(': ')
}

export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(headline(problem))
  }
}

/** A fault that may be gone on the next try. After a write, read before trying again. */
export class PassingFault extends Failure {
  constructor(
    problem: Problem,
    readonly retryAfterMs?: number,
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
