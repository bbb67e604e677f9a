/** The workflow run that this step belongs to, or the checkout that the command line is in. */
export interface RunContext {
  /** From a checkout on any Git host. `check` reads its uncommitted edits. */
  readonly isLocal?: boolean
  readonly serverUrl: string
  /** Empty where there is no GitHub to ask. */
  readonly apiUrl: string
  /** `owner/name`, or on another Git host the whole path. */
  readonly repository: string
  readonly repositoryId: string
  readonly isPrivate: boolean
  readonly defaultBranch?: string
  readonly eventName: string
  /** For an unmerged pull request its head, and for a `workflow_run` the push that was built. */
  readonly commit: string
  readonly branch?: string
  readonly tag?: string
  /** `workflow_run` gives a pushed tag's name as the branch, and only GitHub can tell which it is. */
  readonly branchMayBeTag?: boolean
  /** The branch that an open pull request, or a merge queue, would merge into. */
  readonly baseBranch?: string
  /** The head of that branch, as the event tells it. */
  readonly baseCommit?: string
  /** GitHub's merge of an open pull request into its base. */
  readonly mergeCommit?: string
  /** The message of `commit`, if the event has it. */
  readonly commitMessage?: string
  /** Where a push found its branch. That commit need not have been deployed. */
  readonly commitBeforePush?: string
  /** The login of whoever started this attempt. */
  readonly actor?: string
  readonly isRerun?: boolean
  /** As the event tells it, which may be out of date. */
  readonly pullRequest?: { readonly number: number; readonly isFork: boolean }
  readonly runUrl: string
}
