import { Failure } from '../../../core/problem.js'
import { valueAt } from '../../diff/fields.js'
import { HIDDEN, type Json, type JsonObject } from '../../objects.js'
import { dependsOn } from '../config-maps.js'
import { InvalidYaml, isObject, listOf, objectOf, parseYaml, textOf } from '../go-yaml.js'
import { FluxFailure } from '../outcome.js'
import type { Applied } from '../post-build.js'
import type { Walk } from '../walk.js'

/** As in Helm's `--set`. */
const MAX_INDEX = 65_536

export interface Values {
  readonly values: JsonObject
  /** For `--set`. Helm reads any number in a file as a float, and prints a million as `1e+06`. */
  readonly integers: readonly string[]
  /** Some are only in the cluster. */
  readonly isPartial: boolean
}

/** A release's values, as helm-controller puts them together. A Secret's data is never used. */
export function valuesOfRelease({ object, whole }: Applied, walk: Walk): Values {
  const { namespace = '', unknownVariables } = object
  const spec = objectOf(whole.spec)
  const inline = structuredClone(objectOf(spec.values))
  let isPartial = dependsOn([inline, spec.postRenderers ?? null], unknownVariables)
  let values: JsonObject = {}
  const targets = new Map<string, Json>()
  for (const from of listOf(spec.valuesFrom).map(objectOf)) {
    const key = textOf(from.valuesKey) ?? 'values.yaml'
    const label = `${String(from.kind)} ${String(from.name)}`
    const data = walk.configMaps.dataOf(from, namespace)
    if (data && !data.has(key)) {
      if (from.optional) continue
      throw new FluxFailure({ message: `${label} has no key ${key}, which \`valuesFrom\` names.` })
    }
    isPartial ||= typeof data?.get(key) !== 'string'
    // What is known of a text with a variable of the cluster's is still used.
    const written = data && objectOf(walk.declarations.find(from, namespace)?.whole.data)[key]
    const text = typeof written === 'string' ? written : undefined
    const path = textOf(from.targetPath)
    if (path) {
      // This changes `inline` too where the two share a map, and so it does in Flux.
      values = merged(values, inline)
      const value = text === undefined ? HIDDEN : typedAsHelm(text, label)
      setAt(values, path, value)
      targets.set(path, value)
    } else if (text) values = merged(values, parsed(text, label, isPartial))
  }
  values = merged(values, inline)
  const integers = [...targets]
    .filter(([path, value]) => Number.isSafeInteger(value) && !/[,=]/.test(path))
    .filter(([path, value]) => valueAt(values, ...stepsOf(path)) === value)
    .map(([path, value]) => `${path}=${String(value)}`)
  return { values, integers, isPartial }
}

export function merged(under: JsonObject, over: JsonObject): JsonObject {
  const entries = Object.entries(over).map(([key, value]) => [
    key,
    isObject(value) && isObject(under[key]) ? merged(under[key], value) : value,
  ])
  return { ...under, ...(Object.fromEntries(entries) as JsonObject) }
}

function parsed(text: string, label: string, isPartial: boolean): JsonObject {
  try {
    return objectOf(parseYaml(text)[0]?.value)
  } catch (error) {
    if (!(error instanceof InvalidYaml)) throw error
    const problem = { message: `The values in ${label} are not valid YAML.` }
    throw isPartial ? new Failure(problem) : new FluxFailure(problem)
  }
}

/** The value of a `targetPath` is read as that of `--set`, or in quotes of `--set-string`. */
function typedAsHelm(text: string, label: string): Json {
  const isQuoted = /^(['"]).*\1$/s.test(text)
  const bare = isQuoted ? text.replace(/^['"]+|['"]+$/g, '') : text
  const list = /^\{(.*)\}$/s.exec(bare)?.[1]
  const items = (list ?? bare).split(/(?<!\\),/).map((escaped): Json => {
    const item = escaped.replace(/\\(.)/gs, '$1')
    const isTyped = !isQuoted && /^(true|false|null|0|[-+]?[1-9]\d*)$/i.test(item)
    return isTyped ? (JSON.parse(item.toLowerCase().replace('+', '')) as Json) : item
  })
  if (list !== undefined) return items
  if (items.length === 1) return items[0] ?? null
  throw new Failure({
    message: `The value in ${label} has a comma, which under \`targetPath\` starts another setting.`,
    remedy: 'Write it as `\\,`.',
  })
}

/** `path` is like `a.b[0].c`, where `\.` is a dot in a key. */
function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(/\[(\d+)\]|((?:\\.|[^.[\\])+)/g)].map(([, index, key = '']) =>
    index === undefined ? key.replace(/\\(.)/g, '$1') : Math.min(Number(index), MAX_INDEX),
  )
}

function setAt(values: JsonObject, path: string, value: Json): void {
  const steps = stepsOf(path)
  let holder = values as Record<string | number, unknown>
  for (const [index, step] of steps.entries()) {
    const next = steps[index + 1]
    const old = Object.hasOwn(holder, step) ? holder[step] : undefined
    const fits = typeof next === 'number' ? Array.isArray(old) : isObject(old as Json)
    const made = next === undefined ? value : fits ? old : typeof next === 'number' ? [] : {}
    // An assignment to `__proto__` would change every object.
    Object.defineProperty(holder, step, {
      value: made,
      enumerable: true,
      writable: true,
      configurable: true,
    })
    holder = made as typeof holder
  }
}
