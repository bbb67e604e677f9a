import { readConfigFile } from '../../config/documents/config-file.js'
import { Placeholders } from '../../config/placeholders.js'
import { Problems } from '../../config/problems.js'
import { childrenOf } from '../../config/tree.js'
import type { Protect } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { diff, type Fields, isFields } from '../../kinds/fields.js'
import type { ContentKind, Exported, FieldComment } from '../../kinds/kind.js'
import { isAllSecret, isSamePath, yamlOf } from './yaml.js'

// Azure accepts values that a config file refuses or tidies, such as a URL with a password in it.
// Each entry is therefore read back as a run would read it. A field that does not come back the
// same becomes a comment, and so keeps its live value.

interface Part {
  readonly path: readonly string[]
  readonly value: unknown
}

/** The fields that cannot be declared, each with the reason. An empty path is the whole resource. */
export function undeclarable(
  kind: ContentKind,
  { name, entry, comments }: Exported,
  protect: Protect,
): FieldComment[] {
  const schema = kind.schema(protect)
  const found: FieldComment[] = []
  const kept: Part[] = []

  function objectionTo(parts: readonly Part[]): string | undefined {
    const written = entryOf(parts)
    const layout = { comments: [], secretName: String, redact: String }
    const problems = new Problems()
    const file = readText(yamlOf({ entry: written }, layout), problems)
    const [body] = file ? childrenOf(file) : []
    const read = body && validate(schema, body, problems)
    if (body && read) {
      const complain = (_: unknown, message: string): void => problems.add('', message)
      kind.toSpec(name, read, { draft: { body }, options: {}, complain, problems })
    }
    const [problem] = problems.listed
    if (problem) return problem.message.replace(/^entry.*?: /, '')
    const isChanged = diff(written, read ?? {}).length > 0
    return isChanged ? 'A config file would tidy its spaces, line ends or spelling.' : undefined
  }

  /** Halving finds the few faulty parts of a long entry in a few reads. */
  function add(parts: readonly Part[]): void {
    const [first, second] = parts
    const text = objectionTo([...kept, ...parts])
    if (!first || text === undefined) kept.push(...parts)
    else if (!second) found.push({ path: first.path, text, isCommentedOut: true })
    else {
      const half = Math.ceil(parts.length / 2)
      add(parts.slice(0, half))
      add(parts.slice(half))
    }
  }

  const text = kind.nameProblem(name)
  if (text) return [{ path: [], text, isCommentedOut: true }]
  add(partsOf(kind, declared(entry, comments)))
  return found
}

/** Reads a config file that uses no variable or secret. */
export function readText(text: string, problems: Problems): ReturnType<typeof readConfigFile> {
  const tree = readConfigFile('', () => Buffer.from(text), problems)
  return tree && new Placeholders({ problems, missingSecrets: problems }).fill(tree)
}

/** The entry without what the file shows only as comments. */
function declared(fields: Fields, comments: readonly FieldComment[], at: string[] = []): Fields {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) => {
      const path = [...at, key]
      const isComment = comments.some((each) => each.isCommentedOut && isSamePath(each.path, path))
      if (isComment || isAllSecret(value)) return []
      return [[key, isFields(value) ? declared(value, comments, path) : value]]
    }),
  )
}

/** The pieces that can each be left out without changing anything. */
function partsOf({ wholeFields }: ContentKind, entry: Fields): Part[] {
  return Object.entries(entry).flatMap(([field, value]) =>
    isFields(value) && !wholeFields.includes(field)
      ? Object.entries(value).map(([key, inner]) => ({ path: [field, key], value: inner }))
      : [{ path: [field], value }],
  )
}

function entryOf(parts: readonly Part[]): Fields {
  const entry: Record<string, unknown> = {}
  for (const { path, value } of parts) {
    const [field = '', key] = path
    entry[field] = key === undefined ? value : { ...(entry[field] as object), [key]: value }
  }
  return entry
}
