import { isDeepStrictEqual } from 'node:util'
import type { Json, JsonObject, RenderedKustomization } from '../objects.js'
import { parseYaml } from '../render/go-yaml.js'
import { isIgnoredByFlux, isObject, listAt, tellsFlux, textAt, valueAt } from './fields.js'
import { type Entry, type Inventory, keyOf } from './inventory.js'

// Helm upgrades when the merged values differ, wherever each of them is written.

/** The ConfigMap or Secret that a `valuesFrom` or `substituteFrom` entry names, if it is declared. */
export function inputOf(reader: Entry, ref: Json, all: Inventory): Entry | undefined {
  return all.byKey.get(inputKeyOf(reader.kustomization, reader.namespace, ref))?.[0]
}

export function inputKeyOf(
  owner: RenderedKustomization,
  namespace: string | undefined,
  ref: Json,
): string {
  return keyOf(owner, `/${textAt(ref, 'kind')}`, namespace, textAt(ref, 'name') ?? '')
}

interface Values {
  /** The layers that can be read, merged. */
  readonly merged: JsonObject
  /** The others: which they are, and what stands for their content. */
  readonly unread: readonly { readonly ref: Json; readonly content?: Json }[]
}

/** `maybe`: something changes that cannot be read here, and Helm may still get the same values. */
export function valuesChange(
  [old, running]: readonly [Entry, Inventory],
  [next, desired]: readonly [Entry, Inventory],
): 'yes' | 'maybe' | 'no' {
  const [before, after] = [valuesOf(old, running), valuesOf(next, desired)]
  if (isDeepStrictEqual(before, after)) return 'no'
  // A variable that is known on one side only may have the same value on both.
  const isComparable =
    isDeepStrictEqual(old.object.unknownVariables, next.object.unknownVariables) &&
    isDeepStrictEqual(
      before.unread.map(({ ref }) => ref),
      after.unread.map(({ ref }) => ref),
    )
  const isVisible = !isDeepStrictEqual(withoutNulls(before.merged), withoutNulls(after.merged))
  return isComparable && isVisible ? 'yes' : 'maybe'
}

export function valuesOf(release: Entry, all: Inventory): Values {
  const { spec } = release.object.content
  const layers = listAt(spec, 'valuesFrom').map((ref) => layerOf(ref, inputOf(release, ref, all)))
  const inline = valueAt(spec, 'values')
  return {
    merged: [...layers.map(({ values }) => values), inline].filter(isObject).reduce(merge, {}),
    unread: layers.filter(({ values }) => !values),
  }
}

function layerOf(ref: Json, input?: Entry): { ref: Json; content?: Json; values?: JsonObject } {
  const { object, kustomization } = input ?? {}
  if (!object || kustomization?.isSuspended) return { ref }
  if (isIgnoredByFlux(object) || tellsFlux(object, 'ssa', 'ifnotpresent')) return { ref }
  if (object.secret) return { ref, content: object.secret.digest }
  const content = valueAt(object.content, 'data', textAt(ref, 'valuesKey') ?? 'values.yaml')
  if (typeof content !== 'string' || textAt(ref, 'targetPath')) return { ref, content }
  try {
    const values = parseYaml(content)[0]?.value ?? {}
    return isObject(values) ? { ref, values } : { ref, content }
  } catch {
    return { ref, content }
  }
}

function merge(under: JsonObject, over: JsonObject): JsonObject {
  const entries = Object.entries(over).map(([key, value]) => {
    const old = valueAt(under, key)
    return [key, isObject(value) && isObject(old) ? merge(old, value) : value] as const
  })
  return { ...under, ...Object.fromEntries(entries) }
}

/** The API server may drop a null before Flux sees it. */
function withoutNulls(values: JsonObject): JsonObject {
  const entries = Object.entries(values).filter(([, value]) => value !== null)
  return Object.fromEntries(
    entries.map(([key, value]) => [key, isObject(value) ? withoutNulls(value) : value]),
  )
}
