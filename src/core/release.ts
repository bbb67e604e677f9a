import type { Status } from './status.js'

/** Plain variables, each as `NAME` if all kustomizations agree on it, and else as `kustomization/NAME`. */
export type Variables = Readonly<Record<string, string>>

/** The inputs that made a release what it is, as the step gave them. A promotion gives them again. */
export interface Given {
  readonly variables: Readonly<Record<string, string>>
  readonly substitute: Readonly<Record<string, string | null>>
}

/** What a step sets out to run in one Flux configuration. */
export interface ReleaseDraft {
  readonly command: 'apply' | 'rollback' | 'resume' | 'suspend'
  /** Of the source. */
  readonly url: string
  /** The pinned commit or digest. Where a ref is followed, only the verdict tells it. */
  readonly commit?: string
  readonly variables: Variables
  /** What it took the place of. The variables are digests, and only of those that it changed. */
  readonly before?: { readonly commit: string; readonly variables: Variables }
  /** Unset where an operation moved to a commit whose release is not on record. */
  readonly given?: Given
  /** It leaves Flux suspended. */
  readonly isHold?: boolean
  /** The ref that was followed until a rollback pinned a commit. */
  readonly followed?: { readonly branch?: string; readonly tag?: string; readonly semver?: string }
}

/** One run's record of one Flux configuration, on all its clusters. */
export interface Release extends ReleaseDraft {
  readonly commit: string
  readonly status: Status
  /** The variables that it gave and that may be secrets, which are not recorded. */
  readonly withheld: readonly string[]
  readonly images: readonly string[]
  readonly subject?: string
  readonly reason?: string
  /** A GitHub login. */
  readonly by?: string
  readonly runUrl?: string
  /** When it was recorded, in ISO 8601. */
  readonly at: string
  /** The time of its last write, on Azure's clock. */
  readonly writtenAt?: string
}

export interface Releases {
  /**
   * The records of a configuration on this run's clusters, newest first. It reads more of them until
   * `isEnough`, within a limit. Throws a Failure if GitHub cannot say.
   */
  of(name: string, isEnough?: (records: readonly Release[]) => boolean): Promise<Release[]>
  /** Told of each plan, on each cluster, so that the run can be recorded when it ends. */
  note(name: string, draft: ReleaseDraft): void
}

/** A line of `history`. */
export interface ListedRelease extends Release {
  readonly configuration: string
  /** On how many of the selected clusters it runs now. */
  readonly runsOn: number
}

export function wasHealthy({ status }: Release): boolean {
  return status === 'ready' || status === 'healthy'
}

/** Whether two records are of one commit, and agree on each variable that both give. */
export function isSameRelease(a: Release, b: Release): boolean {
  const agrees = ([name, value]: [string, string]): boolean =>
    (b.variables[name] ?? value) === value
  return a.commit === b.commit && Object.entries(a.variables).every(agrees)
}
