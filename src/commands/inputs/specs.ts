import * as z from 'zod'
import { fillLate, type LateValues, needsClusterDetails } from '../../config/placeholders.js'
import { Problems, quoted } from '../../config/problems.js'
import { latePlaceholdersIn, locate, type Tree } from '../../config/tree.js'
import type { Protect } from '../../config/validation/schemas.js'
import { isAllPlaceholder, validate } from '../../config/validation/validate.js'
import type { Template } from '../../engine/intent.js'
import type {
  CheckedSpec,
  ClusterKind,
  Complain,
  ContentKind,
  Draft,
  Named,
} from '../../kinds/kind.js'
import type { ClusterSpecs, Contents } from '../../kinds/table.js'
import { previewName } from '../../previews/formats.js'
import { requireKnownNow } from './inputs.js'
import type { Options } from './table.js'

// Drafts to specs, for any kind.

export type Drafts<Kind> = ReadonlyMap<Kind, readonly Draft[]>

interface ReadContext {
  readonly options: Options
  readonly protect: Protect
  readonly isForPreviews?: boolean
}

/** Without `values` it reads with stand-ins for the late placeholders. */
type Read = (problems: Problems, values?: LateValues) => CheckedSpec<Named> | undefined

/**
 * Checks what goes on each cluster. `early` has stand-ins for the late placeholders, and `template`
 * checks the resources that hold one again, with a cluster's own values.
 */
export function readContents(
  drafts: Drafts<ContentKind>,
  context: ReadContext,
  problems: Problems,
): { template: Template<Contents>; early: Contents } {
  const readers = [...drafts].map(([kind, own]) => {
    const schema = z.lazy(() => kind.schema(context.protect))
    return { kind, reads: own.map((draft) => readerOf(kind, schema, draft, context)) }
  })

  function readAll(found: Problems, values?: LateValues): Contents {
    const sections = readers.map(({ kind, reads }) => ({
      kind,
      resources: reads.flatMap((read) => read(found, values) ?? []),
    }))
    const contents = sections.map(({ kind, resources }) => {
      refuseRepeats(resources)
      kind.checkTogether?.(resources)
      return [kind.key, resources.map(({ spec }) => spec)]
    })
    return Object.fromEntries(contents) as Contents
  }

  const early = readAll(problems)
  const late = [...drafts.values()].flat().flatMap(latePlaceholdersOf)
  function fill(values: LateValues): Contents {
    if (late.length === 0) return early
    const found = new Problems()
    const contents = readAll(found, values)
    found.throwIfAny()
    return contents
  }
  return { template: { needsClusterDetails: needsClusterDetails(late), fill }, early }
}

function readerOf(
  kind: ContentKind,
  schema: z.ZodType<object>,
  written: Draft,
  context: ReadContext,
): Read {
  function read(draft: Draft, problems: Problems): CheckedSpec<Named> {
    const name = nameOf(draft)
    const nameProblem = typeof draft.name?.value === 'string' && kind.nameProblem(name)
    if (draft.name && nameProblem) problems.add(draft.name.at, nameProblem)
    const entry = validate(schema, draft.body, problems) ?? {}
    const complain = complainIn(draft.body, problems)
    const spec = kind.toSpec(name, entry, {
      draft,
      options: context.options,
      previewName: context.isForPreviews
        ? previewName({ repositoryId: '', service: name, pullRequest: 1 })
        : undefined,
      complain,
      problems,
    })
    return { spec, complain }
  }

  // A resource without late placeholders is the same on every cluster, so it is read only once.
  const isFixed = latePlaceholdersOf(written).length === 0
  let first: CheckedSpec<Named> | undefined
  return (problems, values) => {
    if (!first || !values) return (first = read(written, problems))
    if (isFixed) return { spec: first.spec, complain: complainIn(written.body, problems) }
    const name = written.name && fillLate(written.name, values, problems)
    const body = fillLate(written.body, values, problems)
    return body && read({ ...written, name, body }, problems)
  }
}

function nameOf({ name }: Draft): string {
  return typeof name?.value === 'string' ? name.value : ''
}

function latePlaceholdersOf({ name, body }: Draft): string[] {
  return [body, name].flatMap((tree) => (tree ? latePlaceholdersIn(tree) : []))
}

function refuseRepeats(resources: readonly CheckedSpec<Named>[]): void {
  const seen = new Set<string>()
  for (const { spec, complain } of resources) {
    if (seen.has(spec.name.toLowerCase())) complain([], `${quoted(spec.name)} is declared twice.`)
    seen.add(spec.name.toLowerCase())
  }
}

/** A problem that may be due to a placeholder's stand-in is dropped: the real value is checked later. */
function complainIn(body: Tree, problems: Problems): Complain {
  return (path, message) => {
    const value = locate(body, path)
    const isOpen = path.at(-1) === 'dependsOn' && latePlaceholdersIn(value).length > 0
    if (!isOpen && !isAllPlaceholder(value)) problems.add(value.at, message)
  }
}

/** Checks the resources that are clusters themselves. */
export function readClusters(
  drafts: Drafts<ClusterKind>,
  { options, protect }: ReadContext,
  problems: Problems,
): ClusterSpecs {
  const sections = [...drafts].map(([kind, own]) => ({
    kind,
    entries: own.flatMap((draft) => {
      const entry =
        requireKnownNow(draft.body, problems) &&
        validate(kind.schema(protect), draft.body, problems)
      return entry ? [{ draft, entry }] : []
    }),
  }))
  const seen = new Set<string>()
  const specs = sections.map(({ kind, entries }) => [
    kind.key,
    entries.map(({ draft, entry }) => {
      const refuse = (message: string): void => problems.add(draft.body.at, message)
      const spec = kind.toSpec(nameOf(draft), entry, options, refuse)
      const address = kind.addressOf(spec).toLowerCase()
      if (seen.has(address)) refuse('This cluster is declared twice.')
      seen.add(address)
      return spec
    }),
  ])
  return Object.fromEntries(specs) as ClusterSpecs
}
