import { isDeepStrictEqual } from 'node:util'
import { type Change, type FieldChange, NO_CHANGE } from '../core/change.js'
import { Secret } from '../core/secret.js'

/** Plain JSON, whose leaves may be Secrets. */
export type Fields = { readonly [name: string]: unknown }

/** Flat settings, where `null` removes one. */
export type Settings<T = string> = Readonly<Record<string, T | null>>

export function isFields(value: unknown): value is Fields {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Secret)
  )
}

/** Without the nulls, empty lists and empty objects by which Azure says "unset". */
export function compact(fields: object): Fields {
  return Object.fromEntries(
    Object.entries(fields)
      .map(([name, value]): [string, unknown] => [name, isFields(value) ? compact(value) : value])
      .filter(([, value]) => !isEmpty(value)),
  )
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0
  return isFields(value) ? Object.keys(value).length === 0 : value === null || value === undefined
}

/** `given` laid over `live`: what is left out stays, and `null` removes. */
export function overlay(live: object, given: object): Fields {
  const merged = new Map<string, unknown>(Object.entries(live))
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue
    const under = merged.get(name)
    merged.set(name, isFields(value) ? overlay(isFields(under) ? under : {}, value) : value)
  }
  return compact(Object.fromEntries(merged))
}

/** The leaves that differ. Secrets cannot be compared, so they are left out. */
export function diff(before: object, after: object, prefix = ''): FieldChange[] {
  const [was, will] = [new Map(Object.entries(before)), new Map(Object.entries(after))]
  return [...new Set([...was.keys(), ...will.keys()])].flatMap((name) => {
    const [old, next]: unknown[] = [was.get(name), will.get(name)]
    const path = prefix + name
    if (next instanceof Secret || old instanceof Secret) return []
    if (isFields(old) || isFields(next)) {
      return diff(isFields(old) ? old : {}, isFields(next) ? next : {}, `${path}.`)
    }
    return isDeepStrictEqual(old, next) ? [] : [{ path, before: old, after: next }]
  })
}

export function changeWith(action: Change['action'], parts: Partial<Change>): Change {
  return { ...NO_CHANGE, action, isDrift: true, ...parts }
}

/** The change to a resource that exists. */
export function editOf(fields: readonly FieldChange[], isReplaced = false): Change {
  if (fields.length === 0 && !isReplaced) return NO_CHANGE
  return changeWith(isReplaced ? 'replace' : 'update', { fields })
}

/** Stands in a change for a value that Azure hides. */
export const SECRET = '(secret)'

/** The named fields, for outputs, where one that is not set is `null`. */
export function shownFields<T>(from: T | null | undefined, names: readonly (keyof T)[]): Fields {
  return Object.fromEntries(names.map((name) => [name, from?.[name] ?? null]))
}

/** `after`, with a `null` for everything that only `before` has: a merge patch that is also whole. */
export function withRemovals(before: object, after: object): Fields {
  const patch = new Map<string, unknown>(Object.entries(after))
  for (const [name, old] of Object.entries(before)) {
    const next = patch.get(name)
    if (next === undefined) patch.set(name, null)
    else if (isFields(old) && isFields(next)) patch.set(name, withRemovals(old, next))
  }
  return Object.fromEntries(patch)
}

export function secretPaths(fields: object, prefix = ''): string[] {
  return Object.entries(fields).flatMap(([name, value]) => {
    if (value instanceof Secret) return [prefix + name]
    return isFields(value) ? secretPaths(value, `${prefix}${name}.`) : []
  })
}

export function sameText(a: string | null | undefined, b: string | null | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase()
}

/** A copy with each leaf put through `map`, which also gets the leaf's dotted path. */
export function mapLeaves(
  fields: object,
  map: (value: unknown, path: string) => unknown,
  prefix = '',
): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      isFields(value) ? mapLeaves(value, map, `${prefix}${name}.`) : map(value, prefix + name),
    ]),
  )
}

/** Equal but for letter case and the order of a list, as ids, enums and sets of members are. */
export function isAlike(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(spellings(a), spellings(b))
}

function spellings(value: unknown): string[] {
  return [value]
    .flat()
    .map((item) => JSON.stringify(item ?? null).toLowerCase())
    .sort()
}
