import * as z from 'zod'
import { validationFailed } from './call.js'

export type Json = Record<string, unknown>

export function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** What stands at `keys`, or an empty object. */
export function objectAt(value: unknown, ...keys: string[]): Json {
  const found = keys.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value)
  return isObject(found) ? found : {}
}

export function omit(object: object, keys: readonly string[]): Json {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)))
}

export function mapValues<Value, Result>(
  object: Record<string, Value>,
  change: (value: Value, key: string) => Result,
): Record<string, Result> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))
}

/** RFC 7396, but for the objects at the dotted paths that `isReplaced` picks. */
export function mergePatch(
  target: unknown,
  patch: Json,
  isReplaced: (path: string) => boolean = () => false,
  path = '',
): Json {
  const merged = new Map(Object.entries(isReplaced(path) ? {} : objectAt(target)))
  for (const [key, value] of Object.entries(patch)) {
    const inner = path ? `${path}.${key}` : key
    if (value === null) merged.delete(key)
    else if (isObject(value)) merged.set(key, mergePatch(merged.get(key), value, isReplaced, inner))
    else if (value !== undefined) merged.set(key, value)
  }
  return Object.fromEntries(merged)
}

/** A field that takes `fallback` when it is null or left out. */
export function or<Value, const Fallback extends Value | null>(
  schema: z.ZodType<Value>,
  fallback: Fallback,
) {
  return schema.nullish().transform((value) => value ?? fallback)
}

export const text = or(z.string(), null)

/** Takes any letter case, and gives the listed one. */
export function oneOf<const Value extends string>(...values: Value[]): z.ZodType<Value> {
  return z.preprocess(
    (given) => values.find((value) => value.toLowerCase() === String(given).toLowerCase()),
    z.enum(values),
  )
}

/** Drops unknown fields and fills in defaults, or refuses the request. */
export function normalise<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value)
  if (parsed.success) return parsed.data
  const issues = parsed.error.issues.map(({ path, message }) => `'${path.join('.')}': ${message}`)
  throw validationFailed(`The request is not valid. ${issues.join('; ')}`)
}
