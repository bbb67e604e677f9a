import { byHost } from './wording.js'

/**
 * What GitHub knows about commits. `repository` is `owner/name`. Answers are cached for the run,
 * and a Failure is thrown when GitHub cannot say.
 */
export interface History {
  /** `owner/name` if the Git URL, in any spelling, is on this GitHub. Makes no request. */
  repositoryAt(url: string): string | undefined
  /** Whether `head` (a commit or `refs/…`) is, or descends from, `commit`. False if either is unknown. */
  contains(repository: string, head: string, commit: string): Promise<boolean>
  /** How many commits `head` has that `commit` lacks. Undefined if either is unknown. */
  commitsBehind(repository: string, head: string, commit: string): Promise<number | undefined>
  /** The commits that `head` has and `commit` lacks. None if either is unknown. */
  messages(repository: string, head: string, commit: string): Promise<CommitMessage[]>
  /** The whole commit behind `refs/heads/…`, `refs/tags/…` or a short commit, if there is one. */
  resolve(repository: string, ref: string): Promise<string | undefined>
  /** Throws unless the remote at `url` has the commit, on `branch` if that is given. Set where a commit may be unpushed. */
  requireCommit?(url: string, commit: string, branch?: string): Promise<void>
}

/** Who is asked, for a message. */
export const HISTORY_SOURCE = byHost({ action: 'GitHub', terminal: 'git' })

export interface CommitMessage {
  readonly id: string
  readonly message: string
}
