import type { Sources } from '../sources/sources.js'

/** Milliseconds: exactly this many, or a seeded draw between the two. */
export type Span = number | readonly [number, number]

export interface AgentTiming {
  /** From a write in ARM until the cluster has it. */
  delivery: Span
  /** From a change in the cluster until ARM shows it. */
  statusLag: Span
  /** One fetch of a source. */
  fetch: Span
  /** Each step of a kustomization's run: fetching, building, applying. */
  step: Span
  /** Until a workload is ready or a Helm action is over, unless its manifest says. */
  rollout: Span
  /** Between tries of a kustomization that lacks its artifact or a dependency. */
  requeue: number
  /** How far the cluster's clock is ahead. */
  clockSkew: number
  /** Takes the place of the seed: where in its span the next delay of this name lies, from 0 to 1. */
  dice?: (name: string, at: number) => number
}

/** Behaviour that nobody has observed on live Azure. The first value of each is the default. */
export interface AgentSwitches {
  /** Whether ARM shows the old statuses, or none, until the cluster reports on an update. */
  statusesDuringUpdate: 'kept' | 'reset'
  /** Whether `sourceSyncedCommitId` can be ahead of the statuses beside it. */
  syncedCommit: 'with-statuses' | 'early'
  /** When an operation succeeds. */
  acknowledge: 'first-status' | 'delivery'
  /** `main@sha1:<commit>`, or `main/<commit>` as in 2022. */
  revisionSpelling: 'current' | 'legacy'
  /**
   * Whether a run that a change started leaves the next routine run where it was, as client-go's
   * work queue does, or starts the interval anew, as controller-runtime's priority queue does.
   */
  recheck: 'keeps-schedule' | 'restarts'
  /** Whether ARM hears of a healthy kustomization's routine runs, which change only its stamps. */
  routineStamps: 'reported' | 'withheld'
  /** Whether protected settings become the Secret `<name>-protected-parameters`, as templates assume. */
  protectedSecret: 'created' | 'absent'
}

export interface AgentOptions {
  sources: Sources
  timing?: Partial<AgentTiming>
  switches?: Partial<AgentSwitches>
  seed?: number
}

type Nullable<Shape> = { [Key in keyof Shape]?: Shape[Key] | null }

interface SourceBlock {
  url: string
  syncIntervalInSeconds: number
  timeoutInSeconds: number
  localAuthRef: string
  repositoryRef: Nullable<Record<'branch' | 'tag' | 'semver' | 'commit' | 'digest', string>>
  bucketName: string
  containerName: string
  accountKey: string
  sasToken: string
  servicePrincipal: Nullable<{ clientSecret: string }>
}

export type KustomizationProperties = Nullable<{
  path: string
  dependsOn: string[]
  timeoutInSeconds: number
  syncIntervalInSeconds: number
  retryIntervalInSeconds: number
  prune: boolean
  force: boolean
  wait: boolean
  postBuild: Nullable<{
    substitute: Record<string, string>
    substituteFrom: Nullable<{ kind: string; name: string; optional: boolean }>[]
  }>
}>

/** The part of a Flux configuration's `properties` that the cluster acts on. */
export type FluxProperties = Nullable<{
  scope: string
  namespace: string
  sourceKind: string
  suspend: boolean
  gitRepository: Nullable<SourceBlock>
  ociRepository: Nullable<SourceBlock>
  bucket: Nullable<SourceBlock>
  azureBlob: Nullable<SourceBlock>
  kustomizations: Record<string, KustomizationProperties | null>
  configurationProtectedSettings: Record<string, string>
}>

export type ComplianceState = 'Compliant' | 'Non-Compliant' | 'Pending' | 'Suspended' | 'Unknown'

export interface Condition {
  lastTransitionTime: string
  message: string
  reason: string
  status: 'True' | 'False' | 'Unknown'
  type: string
}

export interface ObjectName {
  name: string
  namespace: string
}

export interface ObjectStatus extends ObjectName {
  kind: string
  complianceState: ComplianceState
  appliedBy: ObjectName | null
  statusConditions: readonly Condition[]
  helmReleaseProperties: {
    lastRevisionApplied: number
    helmChartRef: ObjectName
    failureCount: number
    installFailureCount: number
    upgradeFailureCount: number
  } | null
}

/** What has reached ARM. */
export interface Reported {
  statuses: readonly ObjectStatus[]
  complianceState: ComplianceState | null
  sourceSyncedCommitId: string | null
  sourceUpdatedAt: string | null
  statusUpdatedAt: string | null
  repositoryPublicKey: string | null
}

export interface ObjectTruth {
  kind: string
  name: string
  namespace: string | undefined
  /** After substitution. */
  manifest: unknown
  /** A Deployment's first image. */
  image: string | undefined
  /** What Helm last deployed for a HelmRelease, unless that failed. */
  release?: { version: string; values: Record<string, unknown> }
  /** When it was made. One that `force` or Helm has made anew has a later time. */
  createdAt: number
  health: 'healthy' | 'progressing' | 'failed'
  /** No kustomization or chart declares it any more, and none pruned it. */
  isLeftBehind: boolean
}

/** One run of a kustomization. */
export interface RunTruth {
  /** The bare commit or digest. */
  revision: string
  /** Which write of the configuration brought the spec that ran, counted from 1. */
  specVersion: number
  path: string
  substitute: Readonly<Record<string, string>>
  retryInterval: number
  /** When the run applied its objects, or failed. */
  at: number
}

export interface KustomizationTruth {
  /** The run whose objects are in the cluster. */
  applied: RunTruth | undefined
  /** The last run that ended, if it failed. */
  failure: (RunTruth & { reason: string }) | undefined
  /** A run now would change something: a variable has another value, or an object is gone. */
  isStale: boolean
  /** What it applied, with what nested kustomizations and releases applied. */
  objects: ObjectTruth[]
}

/** What the cluster really runs, whatever ARM shows. */
export interface Truth {
  /** Whether the configuration's Flux objects are in the cluster. */
  exists: boolean
  /** How many writes have arrived. */
  specVersion: number
  /** The commit or digest that the source has stored. */
  fetched: string | undefined
  /** Why the last fetch failed. */
  sourceError: string | undefined
  /** The commit or digest that every kustomization has applied, if they agree. */
  revision: string | undefined
  /** Every kustomization has applied its present spec at `fetched`, and every object is healthy. */
  isHealthy: boolean
  kustomizations: Record<string, KustomizationTruth>
  /** Everything that the configuration put in the cluster and that is still there. */
  objects: ObjectTruth[]
}

/** A stretch of time in which something is wrong in the cluster. */
export interface Trouble {
  /**
   * `unhealthy` workloads fail health checks, the API server refuses objects that are `refused`, and
   * a controller that is `down` changes nothing.
   */
  kind: 'unhealthy' | 'refused' | 'down'
  /** The object's name, or a controller's, such as `helm-controller`. Every one if left out. */
  name?: string
  from: number
  until?: number
}

/** One cluster's Flux. Times only move forward: an earlier `at` reads the latest state. */
export interface Agent {
  /** `acknowledgedAt` is when the operation may succeed: never, for a stopped agent. */
  submit(name: string, properties: FluxProperties, at: number): { acknowledgedAt: number }
  remove(name: string, at: number): { acknowledgedAt: number }
  reported(name: string, at: number): Reported
  truth(name: string, at: number): Truth
  /** From `at` on, nothing passes between ARM and the cluster. Flux itself runs on. */
  stop(at: number): void
  trouble(trouble: Trouble): void
  /** The Flux extension's `multiTenancy.enforce`. */
  enforceMultiTenancy(isEnforced: boolean): void
  /** Makes a namespace that no configuration owns. */
  addNamespace(name: string): void
  /** Calls back after everything that happens, so that a test can record `truth` and `reported`. */
  observe(observer: (at: number) => void): void
}
