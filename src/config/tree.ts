/** Where something was written. */
export interface InputPlace {
  /** An input's name, or the config file's path. */
  readonly source: string
  readonly isFile?: boolean
  /** It holds secrets, so not even its keys are quoted: a stray line of a secret looks like one. */
  readonly isSecret?: boolean
  readonly line?: number
  readonly column?: number
  /** The dotted path within the document. */
  readonly field?: string
}

export type DocumentSource = Pick<InputPlace, 'source' | 'isFile' | 'isSecret'>

/** A placeholder whose value is known only once the run is under way: `cluster.tags.ring`. */
export interface LatePlaceholder {
  readonly name: string
}

/** A parsed value that remembers its place. Scalars are the text that was typed. */
export interface Tree {
  readonly at: InputPlace
  readonly value: string | null | readonly Tree[] | Map<string, Tree>
  /** For text with late placeholders, its pieces. `value` then holds stand-ins for them. */
  readonly pieces?: readonly (string | LatePlaceholder)[]
  /** A variable that was filled in here and is empty, as an unset GitHub variable is. */
  readonly emptyVariable?: string
  /** The names of the variables that were filled in here. */
  readonly variables?: readonly string[]
  /** The placeholder of a secret that was filled in here. */
  readonly secret?: string
}

export type Path = readonly PropertyKey[]

export function childrenOf({ value }: Tree): Iterable<Tree> {
  return typeof value === 'string' || value === null ? [] : value.values()
}

/** The key as it was written, which may be in another letter case. */
export function keyIn(entries: ReadonlyMap<string, unknown>, key: string): string | undefined {
  if (entries.has(key)) return key
  const lowerCase = key.toLowerCase()
  for (const written of entries.keys()) if (written.toLowerCase() === lowerCase) return written
  return undefined
}

export function childOf({ value }: Tree, step: PropertyKey): Tree | undefined {
  if (value instanceof Map) return value.get(keyIn(value, String(step)) ?? String(step))
  return typeof value === 'object' && typeof step === 'number' ? value?.[step] : undefined
}

/** The deepest value on the path that was written. */
export function locate(tree: Tree, [step, ...rest]: Path): Tree {
  const child = step === undefined ? undefined : childOf(tree, step)
  return child ? locate(child, rest) : tree
}

export function latePlaceholdersIn(tree: Tree): string[] {
  if (tree.pieces) return tree.pieces.flatMap((it) => (typeof it === 'string' ? [] : it.name))
  return [...childrenOf(tree)].flatMap(latePlaceholdersIn)
}

/** A copy with each scalar replaced. Where `replace` gives nothing, the scalar is left out. */
export function mapScalars(
  tree: Tree,
  replace: (text: string, scalar: Tree) => Tree | undefined,
): Tree | undefined {
  const { at, value } = tree
  if (value === null) return tree
  if (typeof value === 'string') return replace(value, tree)
  if (!(value instanceof Map)) {
    return { at, value: value.flatMap((item) => mapScalars(item, replace) ?? []) }
  }
  const entries = new Map<string, Tree>()
  for (const [key, child] of value) {
    const replaced = mapScalars(child, replace)
    if (replaced) entries.set(key, replaced)
  }
  return { at, value: entries }
}

export function toPlain({ value }: Tree, without: ReadonlySet<Tree>): unknown {
  if (typeof value === 'string' || value === null) return value
  if (!(value instanceof Map)) {
    return value.filter((item) => !without.has(item)).map((item) => toPlain(item, without))
  }
  const kept = [...value].filter(([, child]) => !without.has(child))
  return Object.fromEntries(kept.map(([key, child]) => [key, toPlain(child, without)]))
}

/** Per document: the config file, or one input. */
export const MAX_BYTES = 1024 * 1024
export const MAX_LEVELS = 32
/** Keys and values, counting each use of a YAML alias. */
export const MAX_VALUES = 50_000
/** Text, once aliases or placeholders are expanded. */
export const MAX_EXPANDED_CHARACTERS = 4 * MAX_BYTES

export const MAX_CLUSTERS = 10_000

export const TOO_LARGE = 'Is larger than the limit of 1 MiB.'
export const TOO_DEEP = `Is nested deeper than the limit of ${MAX_LEVELS} levels.`
export const TOO_MANY_VALUES = `Holds more than the limit of ${MAX_VALUES} keys and values.`
