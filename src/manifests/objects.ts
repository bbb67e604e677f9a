import type { Problem } from '../core/problem.js'

export type Json = null | boolean | number | string | readonly Json[] | JsonObject
export interface JsonObject {
  readonly [field: string]: Json | undefined
}

/** A file of the source, by its path from the repository's root. Lines count from 1. */
export interface Place {
  readonly path: string
  readonly line?: number
}

/** The keys and list indexes that lead to a field: `['spec', 'ports', 0, 'name']`. */
export type FieldPath = readonly (string | number)[]

/** What one commit gives a cluster for one Flux configuration. */
export interface Render {
  /** The configuration's own kustomizations, each followed by those that it declares. */
  readonly kustomizations: readonly RenderedKustomization[]
}

export type RenderedKustomization = Kustomization & Outcome

export interface Kustomization {
  /** `namespace/name` of the Kustomization in the cluster. Unique within a Render. */
  readonly id: string
  readonly name: string
  readonly namespace: string
  /** From the root of its source, with no `./`. The root itself is `.`. */
  readonly path: string
  /** Set if it reads another repository or artifact: `GitRepository namespace/name`. */
  readonly source?: string
  /** Its declaration, files, variables and source are the same in all the commits compared. */
  readonly isUntouched?: boolean
  readonly prune: boolean
  readonly force: boolean
  /** Whether it checks the health of all that it applies. */
  readonly wait?: boolean
  /** The entries of `postBuild.substituteFrom`. */
  readonly substituteFrom?: readonly Json[]
  /** The `id` of each kustomization that must have run a commit before this one does. */
  readonly dependsOn?: readonly string[]
  /** Set if it was not built: of the repository's files that it reads, as far as they are known. */
  readonly inputsDigest?: string
  /** The `id` of the kustomization that declares this one. The configuration's own have none. */
  readonly parent?: string
  /** Where a nested one is declared. */
  readonly origin?: Place
  /** Of a nested one: the account that applies it, which may have other rights than its parent. */
  readonly serviceAccountName?: string
  /** A nested one with `spec.decryption`, which can apply what SOPS has encrypted. */
  readonly decrypts?: boolean
  /** A nested one with `spec.kubeConfig`, which applies to another cluster. */
  readonly isRemote?: boolean
  readonly isSuspended?: boolean
}

export type Outcome =
  | Built
  /** Flux is sure to fail. The problem has the file and line where they are known. */
  | { readonly outcome: 'failed'; readonly problem: Problem }
  /** The problem's message is the reason, and its remedy says what would help. */
  | { readonly outcome: 'not-checked'; readonly problem: Problem }

export interface Built {
  readonly outcome: 'built'
  /**
   * It is untouched, and has nothing to do with what changes, so it was not built and its lists are
   * empty. It declares no Kustomization, no object that differs elsewhere, no source or ConfigMap
   * that a built object refers to, and no CRD of an object that differs.
   */
  readonly isSkipped?: boolean
  /** What kustomize-controller applies. The objects of charts are under `charts`. */
  readonly objects: readonly RenderedObject[]
  /** One for each HelmRelease among `objects`. */
  readonly charts: readonly Chart[]
  /** Remote resources that could not be fetched, and were left out. */
  readonly unfetched?: readonly { readonly url: string; readonly problem: Problem }[]
  /** Fields of the top kustomization file that Flux drops without a word, such as `resource`. */
  readonly unknownFields: readonly { readonly field: string; readonly place: Place }[]
}

export interface RenderedObject {
  readonly apiVersion: string
  readonly kind: string
  readonly name: string
  /** Absent if the manifest has none, whether or not its kind needs one. */
  readonly namespace?: string
  /**
   * The whole object after substitution, typed as Flux reads YAML (`yes` is true), without the
   * labels that Flux adds to name its owner. Show it only through a Veil.
   */
  readonly content: JsonObject
  /** The file that declares the object, or the kustomization file or template that makes it. */
  readonly origin?: Place
  /** It comes from a chart's `crds/`, from where Helm never deletes anything. */
  readonly isFromCrds?: boolean
  /** Fields that a chart fills by chance or by the clock. They hold BY_CHANCE in `content`. */
  readonly randomFields?: readonly FieldPath[]
  /** Its template uses `lookup` or the release's history, so it may differ in the cluster. */
  readonly dependsOnCluster?: boolean
  /**
   * Set for a Secret, and for any object that SOPS has encrypted. In `content`, each value under
   * `data` and `stringData` is then HIDDEN, and `sops` is left out.
   */
  readonly secret?: {
    /** Of the hidden values. Its key lives in this process only, so never show or store it. */
    readonly digest: string
    readonly isEncrypted: boolean
    /** The hidden values that the API server refuses, and why. */
    readonly malformed?: readonly { readonly path: FieldPath; readonly message: string }[]
  }
  /** All the variables that its manifest uses. */
  readonly variables?: readonly string[]
  /** Variables that have no value and no default, so that Flux puts nothing in their place. */
  readonly unsetVariables: readonly string[]
  /**
   * Variables whose value lives in the cluster or is secret. Each stays in `content` as it was
   * written, `${NAME}`, so a string that holds one (a name or namespace too) is not known.
   */
  readonly unknownVariables: readonly string[]
  /** Fields that were text with a variable, and are a number, a boolean or null afterwards. */
  readonly retypedFields: readonly RetypedField[]
}

/** Stands for each value of a Secret. */
export const HIDDEN = '***'

/** Stands for what a chart renders differently each time. */
export const BY_CHANCE = '<random>'

export interface RetypedField {
  readonly path: FieldPath
  readonly variables: readonly string[]
  readonly type: 'number' | 'boolean' | 'null'
}

export type Chart = ChartReference & ChartOutcome

export interface ChartReference {
  /** The HelmRelease, which is one of the kustomization's `objects` and holds the values. */
  readonly release: RenderedObject
  /** From Chart.yaml if that was read. Otherwise the name that the release or its source gives. */
  readonly name: string
  /** From Chart.yaml if that was read, without Flux's suffix. Otherwise what is asked for. */
  readonly version?: string
  readonly reconcileStrategy: 'ChartVersion' | 'Revision'
  /** Set for a chart of this repository: its folder, and a digest of all that is packaged from here. */
  readonly files?: { readonly path: string; readonly digest: string }
  /** Its spec, values, source and files are the same in all the commits, so nothing is fetched. */
  readonly isUntouched?: boolean
  /** Of a chart that was read from another Git repository or an OCIRepository. */
  readonly sourceDigest?: string
}

export type ChartOutcome =
  /** An object with no namespace goes to `namespace`, if its kind has one. Hooks are included. */
  | {
      readonly outcome: 'rendered'
      readonly namespace: string
      readonly objects: readonly RenderedObject[]
      /** Values that only the cluster has were left out, so it may make other objects there. */
      readonly isPartial?: boolean
      /** Of a partial one: the templates that made nothing here. */
      readonly idleTemplates?: readonly IdleTemplate[]
    }
  /** The chart or its version does not exist, or all its values are known and it does not render. */
  | { readonly outcome: 'failed'; readonly problem: Problem }
  /** Unless it is untouched, this part of the change is not checked. The problem says why. */
  | { readonly outcome: 'not-rendered'; readonly problem: Problem }

export interface IdleTemplate {
  readonly path: string
  readonly text: string
}
