import { Failure, type Problem } from '../../core/problem.js'

/** The host says that it has no such version, tag or file. */
export class NotPublished extends Failure {
  constructor(
    problem: Problem,
    /** It does not know the name at all, which it may also say of something private. */
    readonly mayBeHidden = false,
  ) {
    super(problem)
  }
}
