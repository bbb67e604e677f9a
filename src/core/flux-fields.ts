// The parts of a Flux configuration, in ARM's names: as the user gives them, and as Azure holds them.

export type SourceKind = 'GitRepository' | 'Bucket' | 'AzureBlob' | 'OCIRepository'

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
