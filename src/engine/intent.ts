import type { LateValues } from '../config/placeholders.js'
import type { ClusterRef } from '../core/cluster.js'
import type { Problem } from '../core/problem.js'
import type { Secret } from '../core/secret.js'
import type { Safety, Waiting } from '../kinds/resource.js'
import type { ClusterSpecs, Contents } from '../kinds/table.js'
import type { SignIn } from '../services/azure/sign-in.js'

/** What the user asked for, checked, with every default filled in. Durations are milliseconds. */
export interface Intent {
  readonly command: string
  /** It names the release's record, also where no config describes it. */
  readonly environment?: string
  /** For `status` and `check` with no `environment`: each of the config's. The rest is the first's. */
  readonly environments?: readonly Intent[]
  /** For `check`: the variables that only a release has, for which `contents` holds stand-ins. */
  readonly openVariables?: readonly string[]
  /** The config file that was read, if any. */
  readonly configFile?: ConfigFile
  readonly release: StepRelease
  /** The environment whose release is promoted: its clusters, its sign-in, and names for contents. */
  readonly from?: Intent
  /**
   * Set with `from`, where `contents.fill` throws. It reads the inputs again as if the step had
   * given that release, and throws a Failure that names every problem.
   */
  withRelease?(release: Promoted): { intent: Intent; warnings: Problem[] }
  readonly signIn: SignIn
  readonly githubToken?: Secret
  /** Why it suspends or rolls back, for the record. */
  readonly reason?: string
  readonly selection: Selection
  /** The resources that are clusters themselves. */
  readonly clusterResources: ClusterSpecs
  /** What goes on each selected cluster. */
  readonly contents: Template<Contents>
  /** The names of the Flux configurations, which are known without `fill`. */
  readonly configurationNames: readonly string[]
  /** With a config of Flux configurations: the names of all, also of those that `only` leaves out. */
  readonly declaredNames?: readonly string[]
  /**
   * Only for `preview`: the secrets and sign-in inputs that are empty, as they are for a fork.
   * It is a failure unless the preview is skipped, and `contents.fill` throws it.
   */
  readonly missingInputs?: Problem
  readonly waiting: Waiting
  readonly safety: Safety
  readonly manifests: ManifestsOptions
  readonly pullRequests: PullRequests
  readonly fleet: Fleet
}

export interface ConfigFile {
  /** From the workspace. */
  readonly path: string
  /** What the same inputs ask for if the file has this content. Throws a Failure if that is refused. */
  intentWith(content: Uint8Array): Intent
}

/** What the step gave, as opposed to the config and the environment. It holds no secret. */
export interface StepRelease {
  /** Those of the input `variables` that the resources use. */
  readonly variables: Readonly<Record<string, string>>
  /** The input `substitute`, with its placeholders left in, since they differ by environment. */
  readonly substitute: Readonly<Record<string, string | null>>
  /** For each configuration, the postBuild variables whose values come from those two. */
  readonly postBuildNames: Readonly<Record<string, readonly string[]>>
}

export interface Promoted extends Pick<StepRelease, 'variables' | 'substitute'> {
  /** For the one configuration, or among several for those that name no source of their own. */
  readonly commit?: string
}

export type Selection =
  /** Empty when the run has only cluster resources. */
  | { readonly by: 'id'; readonly clusters: readonly ClusterRef[] }
  | {
      readonly by: 'tags'
      readonly tags: Readonly<Record<string, string>>
      /** Empty for every subscription in reach. */
      readonly subscriptionIds: readonly string[]
    }

export interface Template<T> {
  /** Whether it uses `${cluster.location}` or `${cluster.tags.*}`, for which the cluster is read first. */
  readonly needsClusterDetails: boolean
  /** Fills in the late values and checks the result again. Throws a Failure that names every problem. */
  fill(values: LateValues): T
}

export interface ManifestsOptions {
  readonly mode: 'true' | 'strict' | 'false'
  /** For `check`: the commit or ref to compare with. */
  readonly base?: string
  /** What may be fetched from, besides public HTTPS hosts. Each is `host` or `host:port`. */
  readonly hosts?: readonly string[] | 'none'
  /** For `check`, which has no cluster to ask. */
  readonly kubernetesVersion?: string
}

export interface PullRequests {
  /** On by default for `preview` and `sweep`. */
  readonly comment: boolean
  /** What the step manages, as typed. It identifies the step's comment, so its format must not change. */
  readonly subject: string
  readonly number?: number
  readonly previewUrl?: Template<string>
  readonly previewLabel?: string
  readonly maxPreviews?: number
  readonly previewTtlMs?: number
}

/** A number of clusters, or a percentage of the selection. */
export interface Share {
  readonly amount: number
  readonly isPercentage: boolean
}

export interface Fleet {
  readonly waves:
    /** Cumulative. By default one wave of 100%. */
    | { readonly by: 'size'; readonly sizes: readonly Share[] }
    | { readonly by: 'tag'; readonly tag: string; readonly values: readonly string[] }
  readonly bakeTimeMs: number
  readonly maxParallel: number
  readonly maxFailures: Share
  readonly skipOffline: boolean
}
