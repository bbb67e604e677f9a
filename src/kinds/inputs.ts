import type * as z from 'zod'
import type { Problems } from '../config/problems.js'
import { keyIn, type InputPlace, type Tree } from '../config/tree.js'
import { InvalidValue, type Protect, scalar, secret } from '../config/validation/schemas.js'

/** One input of the action. */
export interface Input {
  /**
   * How its text is parsed. Unset: as one value. A `list` is items apart by lines or commas, or a
   * YAML list. The others are YAML or `key=value` lines, and `fields` may share a line.
   */
  readonly form?: 'list' | 'yaml' | 'settings' | 'fields' | 'kustomizations'
  readonly isSecret?: boolean
  /** For an option, which steers the run: what checks its value. */
  readonly schema?: z.ZodType | ((protect: Protect) => z.ZodType)
  /** For a flat input, which describes a resource: its dotted path in the config file's entry. */
  readonly field?: string
  /** In place of `field`: its path within the block of a configuration's source, of whichever kind. */
  readonly sourceField?: string
  /** Its name gives no unit, so its value must. */
  readonly isDuration?: boolean
}

/** The inputs that are not empty. One that could not be read has no tree, and has been reported. */
export type Inputs<Name = string> = ReadonlyMap<Name, Tree | undefined>

/** The values of the options that were given and are valid. Durations are in seconds. */
export type OptionsOf<Table> = {
  readonly [Name in keyof Table]?: Table[Name] extends { schema: infer Schema }
    ? z.output<Schema extends (protect: Protect) => infer Built ? Built : Schema>
    : never
}

export const TOKEN = {
  isSecret: true,
  schema: (protect: Protect) =>
    secret(protect, (value) =>
      /^[!-~]+$/.test(value)
        ? undefined
        : 'Must be the token alone, on one line and without spaces.',
    ),
}

export const ENDPOINT = {
  schema: scalar((typed) => {
    const url = URL.canParse(typed) ? new URL(typed) : undefined
    if (url?.protocol === 'https:' && url.href === url.origin + url.pathname) {
      return url.href.replace(/\/+$/, '')
    }
    return new InvalidValue(
      'Must be an https:// URL without credentials or a query, since a token is sent to it.',
    )
  }),
}

/**
 * The flat inputs, arranged as the config file would have them, so that one schema reads both.
 * It gives nothing if none is given. `missing` is told if the input that names the resource is not.
 */
export function flatBody(
  nameInput: string,
  table: Readonly<Record<string, Input>>,
  inputs: Inputs,
  problems: Problems,
  missing = problems,
): Tree | undefined {
  const given = [...inputs.keys()].filter((input) => input in table)
  if (given.length === 0) return undefined
  if (!inputs.has(nameInput)) {
    missing.add(
      nameInput,
      `Is needed with ${given.join(', ')}. The flat inputs describe a resource of their own, and change nothing in a config.`,
    )
  }
  let body: Tree = { at: { source: nameInput }, value: new Map() }
  // An input for a whole mapping goes in before the inputs for single keys of that mapping.
  for (const isNested of [false, true]) {
    for (const [input, { field }] of Object.entries(table)) {
      if (field?.includes('.') === isNested) body = withInput(body, field, input, inputs, problems)
    }
  }
  return body
}

/** A copy of `body` with the input's value, if it has one, at the dotted path `field`. */
export function withInput(
  body: Tree,
  field: string,
  input: string,
  inputs: Inputs,
  problems: Problems,
): Tree {
  const value = inputs.get(input)
  const onClash = ({ source }: InputPlace): void =>
    problems.add(input, `Is also given in ${source}. Keep one of them.`)
  return value ? graft(body, field.split('.'), value, onClash) : body
}

/** A copy of `tree` with `value` at the path, in place of what is there. */
export function graft(
  tree: Tree | undefined,
  [step, ...rest]: string[],
  value: Tree,
  onClash?: (at: InputPlace) => void,
): Tree {
  const isEmpty = !tree?.value
  if (step === undefined) {
    if (tree && !isEmpty) onClash?.(tree.at)
    return value
  }
  if (tree && !isEmpty && !(tree.value instanceof Map)) return tree
  const entries = new Map(tree?.value instanceof Map ? tree.value : [])
  const key = keyIn(entries, step) ?? step
  entries.set(key, graft(entries.get(key), rest, value, onClash))
  return { at: tree?.at ?? value.at, value: entries }
}
