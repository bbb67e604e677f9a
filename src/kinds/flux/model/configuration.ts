import { MINUTE, SECOND } from '../../../core/clock.js'
import type { Secret } from '../../../core/secret.js'
import type { Settings } from '../../fields.js'

/** A Flux configuration's spec in one spelling, so that two can be compared field by field. */
export interface Configuration {
  readonly namespace: string
  readonly scope: string
  readonly suspend: boolean
  readonly sourceKind: SourceKind
  readonly source: Source
  readonly kustomizations: Readonly<Record<string, Kustomization>>
}

/** What Azure takes for every interval and timeout that is not given. */
export const AZURE_DEFAULT_SECONDS = 600

export function millisecondsOf(seconds: number | undefined): number {
  return (seconds ?? AZURE_DEFAULT_SECONDS) * SECOND
}

export function retryMsOf({
  retryIntervalInSeconds,
  syncIntervalInSeconds,
}: Kustomization): number {
  return millisecondsOf(retryIntervalInSeconds ?? syncIntervalInSeconds)
}

export function pinOf({ source }: Pick<Configuration, 'source'>): string | undefined {
  return source.repositoryRef?.commit ?? source.repositoryRef?.digest
}

/** The name that Flux puts before the revision, by its own order of precedence. */
export function refNameOf({ source }: Configuration): string | undefined {
  const { commit, digest, tag, semver, branch } = source.repositoryRef ?? {}
  if (commit) return branch
  return digest || semver ? undefined : (tag ?? branch)
}

/** `keys`, and all that they depend on. */
export function withDependencies(configuration: Configuration, keys: readonly string[]): string[] {
  const all = new Set(keys)
  for (const key of all) {
    configuration.kustomizations[key]?.dependsOn?.forEach((dependency) => all.add(dependency))
  }
  return [...all]
}

/** Long enough for one retry to run and be reported, but no more than three minutes. */
export function defaultGraceMs(kustomization?: Kustomization): number {
  const retry = kustomization ? retryMsOf(kustomization) : 0
  return Math.min(Math.max(retry + MINUTE, 1.5 * MINUTE), 3 * MINUTE)
}

/** A fetch, a run that must finish first, the longest chain of runs, and late reports. */
export function defaultWaitMs(configuration: Configuration): number {
  const { source, kustomizations } = configuration
  const chains = new Map<string, number>()
  const chainMs = (key: string): number => {
    if (!chains.has(key)) {
      // Set first, so that a cycle in a live configuration ends.
      chains.set(key, 0)
      const { dependsOn = [], timeoutInSeconds } = kustomizations[key] ?? {}
      chains.set(key, millisecondsOf(timeoutInSeconds) + Math.max(0, ...dependsOn.map(chainMs)))
    }
    return chains.get(key) ?? 0
  }
  const all = Object.values(kustomizations)
  const fetch = pinOf(configuration) ? 0 : millisecondsOf(source.syncIntervalInSeconds)
  const earlierRun = Math.max(0, ...all.map((each) => millisecondsOf(each.timeoutInSeconds)))
  const recheck = Math.max(0, ...all.map((each) => millisecondsOf(each.syncIntervalInSeconds)))
  const runs = Math.max(
    recheck,
    earlierRun + Math.max(0, ...Object.keys(kustomizations).map(chainMs)),
  )
  return Math.max(15 * MINUTE, fetch + runs + 5 * MINUTE)
}

// The parts of a Flux configuration, in ARM's names: as the user gives them, and as Azure holds them.

export type SourceKind = 'GitRepository' | 'Bucket' | 'AzureBlob' | 'OCIRepository'

/** The field that holds each kind of source. */
export const SOURCE_BLOCKS = {
  GitRepository: 'gitRepository',
  Bucket: 'bucket',
  AzureBlob: 'azureBlob',
  OCIRepository: 'ociRepository',
} as const satisfies Record<SourceKind, string>
export const SOURCE_KINDS = Object.keys(SOURCE_BLOCKS) as SourceKind[]

export interface Ref {
  readonly branch?: string
  readonly tag?: string
  readonly semver?: string
  /** In lower case. As the user gives it, it may be short. */
  readonly commit?: string
  readonly digest?: string
}

export interface Source {
  readonly url?: string
  readonly repositoryRef?: Ref
  readonly syncIntervalInSeconds?: number
  readonly timeoutInSeconds?: number
  /** The kind's other fields. Those that Azure hides are Secrets. */
  readonly [field: string]: unknown
}

export interface Kustomization {
  readonly path?: string
  readonly dependsOn?: readonly string[]
  readonly prune?: boolean
  readonly force?: boolean
  readonly wait?: boolean
  readonly timeoutInSeconds?: number
  readonly syncIntervalInSeconds?: number
  readonly retryIntervalInSeconds?: number
  readonly postBuild?: {
    readonly substitute?: Readonly<Record<string, string>>
    readonly substituteFrom?: readonly {
      readonly kind: string
      readonly name: string
      readonly optional?: boolean
    }[]
  }
}

interface Marked {
  readonly postBuild?: {
    readonly substitute?: Readonly<Record<string, string | null | undefined>> | null
  } | null
}

/** The `PREVIEW_OWNER` that every kustomization carries, if they all agree on one. */
export function ownerOf(
  kustomizations: Readonly<Record<string, Marked | null | undefined>> | null | undefined,
): string | undefined {
  const [owner, ...others] = Object.values(kustomizations ?? {}).map(
    (kustomization) => kustomization?.postBuild?.substitute?.PREVIEW_OWNER,
  )
  return owner && others.every((other) => other === owner) ? owner : undefined
}

export const FLUX = { key: 'fluxConfigurations', label: 'Flux configuration' }

export function fluxLabel(name: string): string {
  return `${FLUX.label} ${name}`
}

// Field names are ARM's. A field left out is absent, `null` removes it, and nothing is in base64 yet.

export interface FluxSpec {
  readonly name: string
  readonly apiVersion?: string
  readonly namespace?: string
  readonly scope?: 'cluster' | 'namespace'
  readonly suspend?: boolean
  /** Given, or implied by the source block. Unset: the live kind, or Git on create. */
  readonly sourceKind?: SourceKind
  /** The kind's block (`gitRepository`, `bucket`, …), with the flat source inputs merged in. */
  readonly source: Source
  /** The whole set, when given. */
  readonly kustomizations?: Readonly<Record<string, Kustomization>>
  /** `path` and `prune` edit the one live kustomization. They never go with `kustomizations`. */
  readonly path?: string
  readonly prune?: boolean
  /** Merged into the postBuild variables of every kustomization. */
  readonly substitute?: Settings
  /** postBuild variables that travel as protected settings. */
  readonly substituteSecrets?: Settings<Secret>
  readonly configurationProtectedSettings?: Settings<Secret>
  /** The configurations that must be ready first. */
  readonly dependsOn: readonly string[]
  /** A commit, a prefix of 7 or more, or `sha256:…`, bare and in lower case; or `any`. */
  readonly revision?: string
  readonly waitForReconciliation: boolean
  readonly reconciliationWaitMs?: number
  /** Set for a preview: its `PREVIEW_OWNER`. Without that mark, a live configuration is left alone. */
  readonly owner?: string
}
