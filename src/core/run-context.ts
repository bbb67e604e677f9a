/** The workflow run that this step belongs to. */
export interface RunContext {
  readonly serverUrl: string
  readonly apiUrl: string
  /** `owner/name` */
  readonly repository: string
  readonly repositoryId: string
  readonly isPrivate: boolean
  readonly defaultBranch?: string
  readonly eventName: string
  /** For an unmerged pull request its head, and for a `workflow_run` the push that was built. */
  readonly commit: string
  readonly branch?: string
  readonly tag?: string
  /** As the event tells it, which may be out of date. */
  readonly pullRequest?: { readonly number: number; readonly isFork: boolean }
  readonly runUrl: string
}
