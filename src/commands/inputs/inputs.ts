import { linesOf } from '../../config/documents/lines.js'
import { pastedInputProblem } from '../../config/documents/pasted.js'
import { isSettingLines, readSettingLines } from '../../config/documents/setting-lines.js'
import { readYaml } from '../../config/documents/yaml.js'
import type { Problems } from '../../config/problems.js'
import {
  childrenOf,
  type DocumentSource,
  latePlaceholdersIn,
  MAX_BYTES,
  MAX_CLUSTERS,
  MAX_VALUES,
  TOO_LARGE,
  TOO_MANY_VALUES,
  type Tree,
} from '../../config/tree.js'
import { type Protect, requireUnit, tidyCredential } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { bareInput } from '../../core/wording.js'
import {
  isKustomizationLines,
  readKustomizationLines,
} from '../../kinds/flux/schema/kustomization-lines.js'
import { INPUT_NAMES, type InputName, INPUTS, type Options } from './table.js'

/** The inputs as a host finds them: in the runner's variables, or on a command line. */
export interface GivenInputs {
  /**
   * `source` is what a message calls the input: its name, or the variable that stood in for it.
   * The text is empty only if the input was given so, and not merely left out. `isFallback`: it is
   * from the process's surroundings, such as `AZURE_TENANT_ID`, and so yields to an environment's.
   */
  get(
    name: InputName,
  ): { readonly source: string; readonly text: string; readonly isFallback?: boolean } | undefined
  /** The host has no OIDC token, so a client can sign in only with a secret. */
  readonly lacksIdToken?: boolean
  /** Reports what was given under a name that no input has. */
  checkUnknown(problems: Problems): void
}

/** The inputs that are not empty. One that could not be read has no tree, and has been reported. */
export type ParsedInputs = Map<InputName, Tree | undefined>

/** Enough for 10,000 ids, which together pass 1 MiB. */
const MAX_CLUSTERS_BYTES = 4 * MAX_BYTES

/** Parses every input, and protects the secrets among them. */
export function parseInputs(
  given: GivenInputs,
  protect: Protect,
  problems: Problems,
  hideName: HideName = () => {},
): ParsedInputs {
  const inputs: ParsedInputs = new Map()
  for (const name of INPUT_NAMES) {
    const { source = name, text: typed = '' } = given.get(name) ?? {}
    const text = typed.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
    if (text.trim() === '') continue
    const { isSecret = false } = INPUTS[name]
    if (Buffer.byteLength(text) > (name === 'clusters' ? MAX_CLUSTERS_BYTES : MAX_BYTES)) {
      problems.add(source, TOO_LARGE)
      inputs.set(name, undefined)
      continue
    }
    const before = problems.count
    const tree = parseInput(name, text, { source, isSecret }, problems)
    const isFaulty = problems.count > before
    if (tree ?? isFaulty) inputs.set(name, tree)
    if (isSecret && isFaulty) protect(text)
    if (isSecret && tree) protectScalars(tree, protect)
    if (isSecret && tree && isSettingLines(text)) hideLaterNames(tree, hideName)
  }
  given.checkUnknown(problems)
  return inputs
}

export function readOptions(inputs: ParsedInputs, protect: Protect, problems: Problems): Options {
  const options: Record<string, unknown> = {}
  for (const [name, tree] of inputs) {
    const { schema, isDuration } = INPUTS[name]
    if (isDuration && tree) requireUnit(tree, problems)
    if (!schema || !tree || !requireKnownNow(tree, problems)) continue
    options[name] = validate(
      typeof schema === 'function' ? schema(protect) : schema,
      tree,
      problems,
    )
  }
  return options
}

/** Refuses late placeholders where the value is needed before they are known. */
export function requireKnownNow(tree: Tree, problems: Problems): boolean {
  const [late] = latePlaceholdersIn(tree)
  if (late === undefined) return true
  problems.add(
    tree.at,
    `\${${late}} is not known yet here. It can be used in a Flux configuration, an extension and ${bareInput('preview-url')}.`,
  )
  return false
}

export function parseInput(
  name: InputName,
  text: string,
  at: DocumentSource,
  problems: Problems,
): Tree | undefined {
  const { form } = INPUTS[name]
  if (form === undefined) return readValue(text.trim(), at, problems)
  if (form === 'list' && !/^\s*(\[|- )/.test(text)) return readList(text, at, problems)
  if (/^\s*az /.test(text)) {
    problems.add(
      at,
      "Takes az's key=value words, not a whole command. Its other flags have inputs of their own.",
    )
    return undefined
  }
  const isLines = form === 'kustomizations' ? isKustomizationLines : isSettingLines
  if (form === 'list' || form === 'yaml' || !isLines(text)) return readYaml(text, at, problems)
  // Each of az's pairs is a key and a value.
  if (2 * (text.split('=').length - 1) > MAX_VALUES) {
    problems.add(at, TOO_MANY_VALUES)
    return undefined
  }
  return form === 'kustomizations'
    ? readKustomizationLines(text, at.source, problems)
    : readSettingLines(text, at, problems, form === 'fields')
}

function readValue(value: string, at: DocumentSource, problems: Problems): Tree | undefined {
  const problem = pastedInputProblem(value)
  if (problem === undefined) return { at, value }
  problems.add(at, problem)
  return undefined
}

function readList(text: string, at: DocumentSource, problems: Problems): Tree | undefined {
  const items: Tree[] = []
  const isOneLine = !text.trim().includes('\n')
  for (const line of linesOf(text, at.source)) {
    for (const [item] of line.text.replace(/\s#.*/, '').matchAll(/[^,\s][^,]*/g)) {
      if (items.push({ at: isOneLine ? at : line.at, value: item.trim() }) > MAX_CLUSTERS) {
        problems.add(at, `Has more than the limit of ${MAX_CLUSTERS} entries.`)
        return undefined
      }
    }
  }
  return items.length > 0 ? { at, value: items } : undefined
}

export type HideName = (name: string, standIn: string) => void

/** A bare word that starts a later line may be text of the secret above it, and nothing can tell. */
function hideLaterNames({ value }: Tree, hideName: HideName): void {
  for (const [name, { at }] of value instanceof Map ? [...value].slice(1) : []) {
    if (!/\.|^[A-Z\d_]+$/.test(name)) hideName(name, `(line ${at.line})`)
  }
}

function protectScalars(tree: Tree, protect: Protect): void {
  const { value } = tree
  // Masking a bare placeholder would blank it in the very message that is about it.
  if (typeof value === 'string' && !/^\$\{ *(secrets|vars)\.[\w-]+ *\}$/.test(value)) {
    protect(tidyCredential(value))
  }
  for (const child of childrenOf(tree)) protectScalars(child, protect)
}
