import { bareInput } from '../core/wording.js'
import { didYouMean, type Problems, quoted } from './problems.js'
import {
  childrenOf,
  keyIn,
  type LatePlaceholder,
  mapScalars,
  MAX_EXPANDED_CHARACTERS,
  type InputPlace,
  type Tree,
} from './tree.js'

type Piece = string | LatePlaceholder

/** Flux's own `${NAME}` has no dot, so it is never matched. `$${…}` is an escape. */
const PLACEHOLDER = /(\$?)\$\{ *([A-Za-z]+)\.([^${}\n]*)\}/g
/** The start of a placeholder that is left open, is nested, or has brackets. */
const MALFORMED = /(?<!\$)\$\{ *(?:vars|secrets|cluster|pr|preview)[.[]/i
/** Such a start, and GitHub's `${{`, are refused unless a second `$` marks them as text. */
const REFUSED_START = /\$\{(?:\{| *(?:vars|secrets|cluster|pr|preview)[.[])/
const ESCAPED_START = new RegExp(`\\$(${REFUSED_START.source})`, 'gi')
const NEEDS_ESCAPE = new RegExp(`${PLACEHOLDER.source}|${REFUSED_START.source}`, 'gi')
const FIXED_LATE = ['cluster.name', 'cluster.location', 'pr.number', 'preview.name']
const ENVIRONMENT = 'environment.name'
const TAGS = 'cluster.tags.'
/** Takes the place of a late value in the early checks. It fits a name, a URL and any number. */
const STAND_IN = '1'

/** The values that are known only once the run is under way. */
export interface LateValues {
  readonly cluster?: {
    readonly name: string
    readonly location?: string
    readonly tags?: Readonly<Record<string, string>>
  }
  /** Takes the place of any value that is missing, for `check`, which has no cluster. */
  readonly fallback?: string
  readonly pr?: { readonly number: number }
  readonly preview?: { readonly name: string }
}

interface PlaceholderSources {
  /** `false` refuses `pr.*` and `preview.*`. */
  readonly isForPreviews?: boolean
  readonly environment?: string
  /** Unset when the input could not be read, which has been reported. */
  readonly variables?: ReadonlyMap<string, string>
  readonly secrets?: ReadonlyMap<string, string>
  readonly problems: Problems
  /** Secrets that were not passed are reported here, since a fork's preview may do without them. */
  readonly missingSecrets: Problems
}

/** Fills placeholders into values that are already parsed, so that none can change the structure. */
export class Placeholders {
  #characters = 0

  constructor(private readonly sources: PlaceholderSources) {}

  /** Fills in variables and secrets, and stand-ins for the rest. A value that fails is left out. */
  fill(tree: Tree): Tree | undefined {
    this.#refuseInKeys(tree)
    return mapScalars(tree, (text, scalar) => {
      if (!text.includes('${')) return scalar
      const pieces = this.#piecesOf(text, scalar.at, false)
      if (!pieces) return undefined
      const value = pieces.map((it) => (typeof it === 'string' ? it : STAND_IN)).join('')
      const isLate = pieces.some((piece) => typeof piece !== 'string')
      const [secret] = namesIn(text, 'secrets')
      return {
        at: scalar.at,
        value,
        pieces: isLate ? pieces : undefined,
        variables: namesIn(text, 'vars'),
        emptyVariable: this.#emptyVariableIn(text),
        secret: secret === undefined ? undefined : shown('secrets', secret),
      }
    })
  }

  #emptyVariableIn(text: string): string | undefined {
    const { variables = new Map<string, string>() } = this.sources
    const empty = namesIn(text, 'vars')
      .flatMap((name) => keyIn(variables, name) ?? [])
      .find((key) => variables.get(key) === '')
    return empty === undefined ? undefined : shown('vars', empty)
  }

  #refuseInKeys(tree: Tree): void {
    for (const [key, child] of tree.value instanceof Map ? tree.value : []) {
      if (key.search(PLACEHOLDER) >= 0) {
        this.sources.problems.add(
          child.at,
          'Placeholders are filled in values, not in keys or names.',
        )
      }
    }
    for (const child of childrenOf(tree)) this.#refuseInKeys(child)
  }

  #piecesOf(text: string, at: InputPlace, isInVariable: boolean): Piece[] | undefined {
    if (MALFORMED.test(text.replace(PLACEHOLDER, ' '))) {
      this.sources.problems.add(
        at,
        'A placeholder is one name with dots, such as ${vars.NAME}. It must be closed, and cannot hold another. To keep it as text, start it with $$.',
      )
      return undefined
    }
    const pieces: Piece[][] = []
    let [end, isWhole] = [0, true]
    for (const match of text.matchAll(PLACEHOLDER)) {
      const [whole, escape, root = '', name = ''] = match
      const filled = escape
        ? [whole.slice(1)]
        : this.#lookUp(root.toLowerCase(), name.trim(), at, isInVariable)
      if (this.#characters > MAX_EXPANDED_CHARACTERS) return undefined
      isWhole &&= filled !== undefined
      pieces.push([unescaped(text.slice(end, match.index))], filled ?? [])
      end = match.index + whole.length
    }
    const rest = unescaped(text.slice(end))
    return isWhole ? [...pieces.flat(), rest].filter((piece) => piece !== '') : undefined
  }

  #lookUp(root: string, name: string, at: InputPlace, isInVariable: boolean): Piece[] | undefined {
    const { variables, secrets, problems, missingSecrets } = this.sources
    if (`${root}.${name.toLowerCase()}` === ENVIRONMENT) {
      const { environment } = this.sources
      if (environment !== undefined) return [environment]
      problems.add(at, `\${${ENVIRONMENT}} has a value only with ${bareInput('environment')}.`)
      return undefined
    }
    if (root !== 'vars' && root !== 'secrets') return this.#late(root, name, at)
    if (isInVariable) {
      problems.add(
        at,
        'Uses a variable that itself holds ${vars.…} or ${secrets.…}. Those are filled in only once.',
      )
      return undefined
    }
    const known = root === 'vars' ? variables : secrets
    if (!known) return undefined
    const value = known.get(keyIn(known, name) ?? name)
    const [input, report] = root === 'vars' ? ['variables', problems] : ['secrets', missingSecrets]
    if (value === undefined) {
      const { environment } = this.sources
      const orEnvironment =
        environment && root === 'vars' ? `, nor in the environment ${environment}` : ''
      report.add(
        at,
        `${shown(root, name)} is not in the ${input} input${orEnvironment}.${didYouMean(name, known.keys())}`,
      )
      return undefined
    }
    if (value === '' && root === 'secrets') {
      missingSecrets.add(
        at,
        `${shown(root, name)} is empty. GitHub gives an empty value for a secret that is not set, or not passed to this run.`,
      )
      return undefined
    }
    this.#characters += value.length
    if (this.#characters > MAX_EXPANDED_CHARACTERS) {
      problems.add(at, 'Placeholders expand the inputs past the limit of 4 MiB.')
      return undefined
    }
    return root === 'vars' ? this.#piecesOf(value, at, true) : [value]
  }

  #late(root: string, rest: string, at: InputPlace): Piece[] | undefined {
    const { isForPreviews, problems } = this.sources
    const typed = `${root}.${rest}`
    const isTag = typed.toLowerCase().startsWith(TAGS) && typed.length > TAGS.length
    const name = isTag ? TAGS + typed.slice(TAGS.length) : typed.toLowerCase()
    if (!isTag && !FIXED_LATE.includes(name)) {
      const known = [
        ...FIXED_LATE,
        ENVIRONMENT,
        `vars.${rest}`,
        `secrets.${rest}`,
        TAGS + rest.replace(/^\w+\./, ''),
      ]
      const hint =
        didYouMean(typed, known) ||
        ' The placeholders are vars.X, secrets.X, environment.name, cluster.name, cluster.location, cluster.tags.X, pr.number and preview.name.'
      const which = at.isSecret ? '.' : ` ${shown(root, rest)}.${hint}`
      problems.add(at, `Unknown placeholder${which} To keep it as text, start it with $$.`)
      return undefined
    }
    if (root !== 'cluster' && isForPreviews === false) {
      problems.add(at, `\${${name}} has a value only with ${bareInput('command', 'preview')}.`)
      return undefined
    }
    return [{ name }]
  }
}

function unescaped(text: string): string {
  return text.replace(ESCAPED_START, '$1')
}

/** The text as a config must spell it, so that nothing in it is taken for a placeholder. */
export function escapePlaceholders(text: string): string {
  return text.replace(NEEDS_ESCAPE, (found) => `$${found}`)
}

/** The names of the variables, or of the secrets, that the text uses. */
function namesIn(text: string, kind: 'vars' | 'secrets'): string[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, escape, root = '', name = '']) =>
    !escape && root.toLowerCase() === kind ? name.trim() : [],
  )
}

export function variablesUsedIn(tree: Tree): string[] {
  if (typeof tree.value === 'string') return namesIn(tree.value, 'vars')
  return [...childrenOf(tree)].flatMap(variablesUsedIn)
}

/** Hides the placeholders, which would pass for a shell's or Terraform's own `${…}`. */
export function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, STAND_IN)
}

function shown(root: string, name: string): string {
  return `\${${quoted(`${root}.${name}`).slice(1, -1)}}`
}

export function needsClusterDetails(placeholders: readonly string[]): boolean {
  return placeholders.some((name) => name === 'cluster.location' || name.startsWith(TAGS))
}

/** The tree with its late placeholders filled in. A value that fails is left out. */
export function fillLate(tree: Tree, values: LateValues, problems: Problems): Tree | undefined {
  return mapScalars(tree, (_, scalar) => {
    if (!scalar.pieces) return scalar
    const texts = scalar.pieces.map((piece) => {
      if (typeof piece === 'string') return piece
      const value = lateValue(piece.name, values) ?? values.fallback
      if (!value) problems.add(scalar.at, whyNot(piece.name, values))
      return value
    })
    return texts.every(Boolean) ? { at: scalar.at, value: texts.join('') } : undefined
  })
}

function lateValue(name: string, { cluster, pr, preview }: LateValues): string | undefined {
  if (name === 'cluster.name') return cluster?.name
  if (name === 'cluster.location') return cluster?.location
  if (name === 'pr.number') return pr?.number.toString()
  if (name === 'preview.name') return preview?.name
  // Azure ignores the letter case of a tag's name.
  const tag = name.slice(TAGS.length).toLowerCase()
  return Object.entries(cluster?.tags ?? {}).find(([key]) => key.toLowerCase() === tag)?.[1]
}

function whyNot(name: string, { cluster }: LateValues): string {
  if (!name.startsWith(TAGS) || !cluster) return `\${${name}} has no value here.`
  const tag = name.slice(TAGS.length)
  const others = Object.keys(cluster.tags ?? {}).filter((key) => key !== tag)
  return `\${${name}} has no value: the cluster's tag ${quoted(tag)} is missing or empty.${didYouMean(tag, others)}`
}

/** The fields whose values Azure never shows again. */
const HIDDEN_FIELD =
  /^(?:configurationProtectedSettings|substituteSecrets|accountKey|sasToken|clientSecret|clientCertificate(?:Password)?|tlsConfig|verificationConfig)$/i
/** The mappings whose keys the user chooses, so that a key there says nothing about its value. */
const OPEN_MAPPING = /^(?:configurationSettings|substitute|kustomizations|tags|annotations)$/i

export function isHiddenField(field: string): boolean {
  return HIDDEN_FIELD.test(field)
}

/** A secret is masked in the log wherever it goes, but Azure shows most fields to any Reader. */
export function refuseVisibleSecrets(tree: Tree, problems: Problems, isOpen = false): void {
  const { at, value, secret } = tree
  if (secret) {
    problems.add(
      at,
      `${secret} would go into a field that anyone who can read the cluster in Azure can see. Put it in substituteSecrets or a protected setting, or in a Kubernetes Secret that substituteFrom or localAuthRef names. If it is no secret, pass it in variables.`,
    )
  }
  if (typeof value === 'string' || value === null) return
  for (const [key, child] of value.entries()) {
    const field = isOpen ? '' : String(key)
    if (!isHiddenField(field)) refuseVisibleSecrets(child, problems, OPEN_MAPPING.test(field))
  }
}
