import { Cancelled, Failure, type Problem } from '../../core/problem.js'

/** Flux is sure to fail. Any other Failure of a render only means that we could not tell. */
export class FluxFailure extends Failure {}

export function pastLimit(message: string): Failure {
  return new Failure({ message, remedy: 'Split the kustomization, or check it with Flux itself.' })
}

export interface Judgement {
  readonly isSure: boolean
  readonly problem: Problem
}

/** A fault of this machine, such as a full disk, must not pass for a fault of the manifests. */
export function judge(error: unknown): Judgement {
  if (error instanceof Cancelled || !(error instanceof Error)) throw error
  const problem = error instanceof Failure ? error.problem : { message: error.message }
  return { isSure: error instanceof FluxFailure, problem }
}
