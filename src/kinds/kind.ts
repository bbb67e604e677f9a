import type * as z from 'zod'
import type { Problems } from '../config/problems.js'
import type { Path, Tree } from '../config/tree.js'
import type { Protect } from '../config/validation/schemas.js'
import type { ClusterRef } from '../core/cluster.js'
import type { Arm } from '../services/azure/azure.js'
import type { Fields } from './fields.js'
import type { Input, Inputs } from './inputs.js'
import type { Context, KindName, Resource } from './resource.js'

/** A kind of resource: one section of the config file. An `Entry` is one resource as it is written. */
interface Kind<Entry> extends KindName {
  /** Describes the section to editors. */
  readonly description: string
  readonly schema: (protect: Protect) => z.ZodType<Entry>
}

/** A kind that goes on each selected cluster. `Options` are the step's inputs that it reads. */
export interface ContentKind<Entry = object, Spec = Named, Options = object> extends Kind<Entry> {
  /** The fields that `az … show` prints and only Azure sets. */
  readonly reportedFields: readonly string[]
  /** The resource that the flat inputs describe, if they describe one. */
  flatDraft(inputs: Inputs, problems: Problems, needsResources: boolean): Draft | undefined
  /** What is wrong with a name, as a sentence. */
  nameProblem(name: string): string | undefined
  /** Checks the fields against each other, and fills in the defaults. */
  toSpec(name: string, entry: Entry, reading: DraftContext<Options>): Spec
  /** Checks the run's resources of this kind against each other. */
  checkTogether?(resources: readonly CheckedSpec<Spec>[]): void
  /** GitHub gives an empty value for a secret or variable that is not set. This points those out. */
  checkEmptyValues(body: Tree, problems: Problems): void
  /** Every resource of this kind on the cluster, as a config file would declare it. `isElsewhere`: the URL is known not to be this repository's. */
  exportFrom(
    arm: Arm,
    cluster: ClusterRef,
    isElsewhere: (url: string) => boolean,
  ): Promise<Exported[]>
  /** The mappings that an entry replaces whole. In any other, a key that is left out stays as it is. */
  readonly wholeFields: readonly string[]
}

export interface Exported extends Named {
  /** Without what a create would fill in. Each value that Azure hides is a Secret. */
  readonly entry: Fields
  readonly comments: readonly FieldComment[]
  /** Why it does not belong in a config file, as a plural: `previews`. */
  readonly excludedAs?: string
  /** Why no config file can plan as "no change" for it, as the start of a sentence. */
  readonly plansChangeSince?: string
}

export interface FieldComment {
  readonly path: readonly string[]
  readonly text: string
  /** The field is only shown as a comment, since giving it would change what is live. */
  readonly isCommentedOut?: boolean
}

/** A kind whose resources are clusters themselves. */
export interface ClusterKind<Entry = object, Spec = object, Options = object> extends Kind<Entry> {
  /** It needs the sign-in to Azure, and the input `resource-group` is its default group. */
  readonly isInAzure?: boolean
  /** The inputs that only this kind reads. */
  readonly inputs?: Readonly<Record<string, Input>>
  readonly requiredInputs?: readonly string[]
  toSpec(key: string, entry: Entry, options: Options, refuse: (message: string) => void): Spec
  /** Two specs with one address are the same cluster, even if their kinds differ. */
  addressOf(spec: Spec): string
  /** Called only if the config has at least one. */
  resources(specs: readonly Spec[], context: Context): Resource[] | Promise<Resource[]>
}

export interface Named {
  readonly name: string
}

/** A resource that is yet to be checked. */
export interface Draft {
  /** Absent when the input that names it is missing, which has been reported. */
  readonly name?: Tree
  readonly body: Tree
}

export interface DraftContext<Options> {
  readonly draft: Draft
  readonly options: Options
  /** Set for previews: the shortest name that a preview of this resource can have in Azure. */
  readonly previewName?: string
  readonly complain: Complain
  readonly problems: Problems
}

/** Reports a problem at a field of the resource that is being checked. */
export type Complain = (path: Path, message: string) => void

export interface CheckedSpec<Spec> {
  readonly spec: Spec
  readonly complain: Complain
}
