import type { Problem } from '../../core/problem.js'
import { Redactor } from '../../core/redactor.js'
import { isAboutSecret, isSecretName, mayBeSecret, secretsInText } from '../../core/secret-names.js'
import { Memo } from '../../services/cache.js'
import { HIDDEN, type Json, type JsonObject, type Render } from '../objects.js'
import { InvalidYaml, parseYaml } from '../render/go-yaml.js'
import { isObject, textAt } from './fields.js'
import { knownKind } from './kinds.js'

// Objects are compared whole, and lose their secrets only when they are shown.

/** The kinds whose values Flux or Helm put into other objects. */
const HANDS_ON = ['HelmRelease', 'Kustomization', 'ConfigMap']

/** A shorter value is no secret, and would be found in much that has nothing to do with it. */
const MIN_SOUGHT_LENGTH = 4

/** Parsing is slow, and a longer text is a dashboard or the like. Its lines are still searched. */
const MAX_PARSED_LENGTH = 64 * 1024

interface Veiled {
  readonly shown: Json
  /** The texts that were taken out, in order. */
  readonly hidden: readonly string[]
}

/** Renders share their unchanged objects. */
const BY_NAME = new WeakMap<object, Veiled>()

/** Objects repeat the same few names and texts, such as a parent's patch. */
const SECRET_NAMES = new Memo<boolean>()
const SECRETS_INSIDE = new Memo<string[]>()

function byName(content: Json): Veiled {
  // A definition names fields such as `password`, and holds no values.
  if (!isObject(content) || content.kind === 'CustomResourceDefinition') {
    return { shown: content, hidden: [] }
  }
  const hidden: string[] = []
  const veiled = BY_NAME.get(content) ?? { shown: hide(content, hidden), hidden }
  BY_NAME.set(content, veiled)
  return veiled
}

/** Hides what a name marks as secret, also in the objects that it is handed on to. */
export class Veil {
  #redactor?: Redactor

  constructor(
    private readonly renders: readonly (Render | undefined)[],
    /** Variables' values that must not be shown. */
    private readonly withheld: readonly string[] = [],
  ) {}

  object(content: Json): Veiled {
    const named = byName(content)
    if (this.#sought().isEmpty) return named
    const hidden = [...named.hidden]
    const shown = mapTexts(named.shown, (text) => {
      const safe = this.text(text)
      if (safe !== text) hidden.push(text)
      return safe
    })
    return { shown, hidden }
  }

  text(text: string): string {
    return this.#sought().text(text)
  }

  /** A program's error may quote a value. */
  problem(problem: Problem): Problem {
    const { message, detail } = problem
    return { ...problem, message: this.text(message), ...(detail && { detail: this.text(detail) }) }
  }

  #sought(): Redactor {
    if (this.#redactor) return this.#redactor
    const kustomizations = this.renders.flatMap((render) => render?.kustomizations ?? [])
    const objects = kustomizations.flatMap((it) => (it.outcome === 'built' ? it.objects : []))
    const handedOn = objects
      .filter((object) => HANDS_ON.includes(knownKind(object) ?? ''))
      .flatMap(({ content }) => byName(content).hidden)
    // These are shown in any case.
    const names = [
      ...objects.flatMap(({ name, namespace }) => [name, namespace]),
      ...kustomizations.map(({ path }) => path),
    ].join(' ')
    const values = [...new Set([...this.withheld, ...handedOn])]
    const sought = values.filter((it) => it.length >= MIN_SOUGHT_LENGTH && !names.includes(it))
    return (this.#redactor = redactorOf(sought))
  }
}

function redactorOf(values: readonly string[]): Redactor {
  const redactor = new Redactor(() => {})
  for (const value of new Set(values)) redactor.protect(value)
  return redactor
}

/** How much is secret at a place: what its own name says, all that is not about a secret, or all. */
type Reach = 'named' | 'within' | 'all'

function hide(value: Json, hidden: string[], name = '', reach: Reach = 'named'): Json {
  if (value === null || typeof value === 'boolean') return value
  const isNamed = SECRET_NAMES.get(name, () => isSecretName(name))
  if (Array.isArray(value)) {
    return value.map((item: Json, index) => {
      const flag = /^--?([\w.-]+)$/.exec(textAt(value, index - 1) ?? '')?.[1]
      const isFlag = typeof item === 'string' && item.startsWith('-')
      // A list of `secrets` names them.
      return hide(item, hidden, flag && !isFlag ? flag : name.replace(/^secrets$/, ''), reach)
    })
  }
  if (isObject(value)) {
    return hideFields(value, hidden, isNamed && reach === 'named' ? 'within' : reach)
  }
  const text = String(value)
  const isSecret = isNamed || reach === 'all' || (reach === 'within' && !isAboutSecret(name))
  if (isSecret && mayBeSecret(text)) {
    hidden.push(text)
    return HIDDEN
  }
  const inside = SECRETS_INSIDE.get(text, () => [...secretsInText(text), ...secretsInYaml(text)])
  hidden.push(...inside)
  return inside.length > 0 ? redactorOf(inside).text(text) : value
}

function hideFields(fields: JsonObject, hidden: string[], reach: Reach): Json {
  const pairName = textAt(fields, 'name') ?? textAt(fields, 'key') ?? textAt(fields, 'path')
  const entries = Object.entries(fields).map(([key, item = null]) => {
    if (key === 'patch' && typeof item === 'string' && mayPatchSecret(item, fields)) {
      hidden.push(JSON.stringify(item))
      return [key, HIDDEN]
    }
    const isData = key === 'stringData' || (key === 'data' && fields.kind === 'Secret')
    const name = key === 'value' && pairName && isSecretName(pairName) ? pairName : key
    return [key, hide(item, hidden, name, isData ? 'all' : reach)]
  })
  return Object.fromEntries(entries) as JsonObject
}

/** A patch whose target has no kind may be for any object of that name. */
function mayPatchSecret(patch: string, { target }: JsonObject): boolean {
  const kind = textAt(target, 'kind') ?? /^\s*\{?\s*"?kind"?: *["']?(\w+)/m.exec(patch)?.[1]
  return kind ? /\bSecret\b/.test(kind) : /\b(stringData|data)\b/.test(patch)
}

/** In a patch, a file of values or an embedded manifest, a name and its value may be lines apart. */
function secretsInYaml(text: string): string[] {
  const mayHoldOne = /pass|secret|token|credential|key|stringData/i
  if (text.length > MAX_PARSED_LENGTH || !/\n.|^\s*[[{]/.test(text) || !mayHoldOne.test(text)) {
    return []
  }
  const found: string[] = []
  try {
    for (const { value } of parseYaml(text)) if (typeof value === 'object') hide(value, found)
  } catch (error) {
    if (!(error instanceof InvalidYaml)) throw error
    // A template of a Secret.
    if (/kind"?: *["']?Secret\b/.test(text)) return [text]
  }
  return found
}

function mapTexts(value: Json, change: (text: string) => string): Json {
  if (Array.isArray(value)) return value.map((item: Json) => mapTexts(item, change))
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item = null]) => [key, mapTexts(item, change)])
    return Object.fromEntries(entries) as JsonObject
  }
  if (value === null || typeof value === 'boolean') return value
  const shown = change(String(value))
  return shown === String(value) ? value : shown
}
