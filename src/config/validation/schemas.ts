import * as z from 'zod'
import type { Secret } from '../../core/secret.js'
import { didYouMean, type Problems } from '../problems.js'
import type { Tree } from '../tree.js'

// The pieces of every schema. They read parsed YAML in which each scalar is still the text that was
// typed, or null. No message here quotes a value, since any value may be a secret.

export type Protect = (value: string) => Secret

/** How the JSON Schema describes a scalar. */
export type Spelling =
  | { readonly kind: 'text' | 'flag' | 'integer' | 'duration' }
  | { readonly kind: 'choice'; readonly values: string[]; readonly aliases: string[] }

/** Says why typed text is not a valid value. A reader returns it in place of the value. */
export class InvalidValue {
  constructor(readonly message: string) {}
}

const MAX_SECONDS = 35_791_394
const UNITS = /^(?:(\d+)d)?(?:(\d+(?:\.\d+)?)h)?(?:(\d+(?:\.\d+)?)m)?(?:(\d+(?:\.\d+)?)s)?$/
const ISO_8601 = /^p(?:(\d+)d)?(?:t(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?)?$/

/** Each schema takes time to build, and a run builds some hundred scalars. */
const STRING = z.string()

export function scalar<T>(
  read: (typed: string) => T | InvalidValue,
  spelling: Spelling = { kind: 'text' },
): z.ZodType<T, string> {
  return STRING.transform((typed, context) => {
    const value = read(typed)
    if (!(value instanceof InvalidValue)) return value
    context.issues.push({ code: 'custom', message: value.message, input: typed })
    return z.NEVER
  }).register(z.globalRegistry, { spelling })
}

/** Text as typed: `1.10`, `007` and `True` stay those strings. */
export const text = scalar((typed) => typed)

/** Text without the space around it: a name, an id, a URL. */
export const trimmed = scalar((typed) => typed.trim())

/** Trimmed text of a given form. `rule` completes "Must be …". */
export function matching(pattern: RegExp, rule: string): z.ZodType<string, string> {
  return scalar((typed) =>
    pattern.test(typed.trim()) ? typed.trim() : new InvalidValue(`Must be ${rule}.`),
  )
}

export const flag = scalar(
  (typed) => {
    if (/^\s*(true|yes|on)\s*$/i.test(typed)) return true
    return /^\s*(false|no|off)\s*$/i.test(typed)
      ? false
      : new InvalidValue('Must be true or false.')
  },
  { kind: 'flag' },
)

/** One of `values` or of their `aliases`, in any letter case. Gives the spelling in `values`. */
export function choice<const T extends string>(
  values: readonly T[],
  aliases: Readonly<Record<string, NoInfer<T>>> = {},
): z.ZodType<T, string> {
  const spellings = [...values.map((value) => [value, value] as const), ...Object.entries(aliases)]
  return scalar(
    (typed) =>
      spellings.find(([spelt]) => spelt.toLowerCase() === typed.trim().toLowerCase())?.[1] ??
      new InvalidValue(`Must be one of ${values.join(', ')}.${didYouMean(typed, values)}`),
    { kind: 'choice', values: [...values], aliases: Object.keys(aliases) },
  )
}

export function integer(min = 0, max = 2 ** 31 - 1): z.ZodType<number, string> {
  return scalar(
    (typed) => {
      const value = /^\s*\d+\s*$/.test(typed) ? Number(typed) : NaN
      if (value >= min && value <= max) return value
      return new InvalidValue(`Must be a whole number from ${min} to ${max}.`)
    },
    { kind: 'integer' },
  )
}

/** A duration, in whole seconds. */
export function seconds(min = 1): z.ZodType<number, string> {
  return scalar((typed) => readSeconds(typed, min), { kind: 'duration' })
}

/** Other tools read a bare number as minutes or days. */
export function requireUnit({ at, value, pieces }: Tree, problems: Problems): void {
  if (typeof value !== 'string' || pieces || !/^\s*0*[1-9]\d*\s*$/.test(value)) return
  problems.doubt(
    at,
    'A number without a unit could be seconds, minutes or days. Write it as 90s, 15m, 2h or 7d.',
  )
}

function readSeconds(typed: string, min: number): number | InvalidValue {
  const spelt = typed
    .toLowerCase()
    .replace(/(?<=[a-z])\s+/g, '')
    .trim()
  if (/\d\s?ms$/.test(spelt)) {
    return new InvalidValue(
      'Milliseconds (ms) cannot be used: durations are whole seconds, such as 1s.',
    )
  }
  const parts = UNITS.exec(/^\d+$/.test(spelt) ? `${spelt}s` : spelt) ?? ISO_8601.exec(spelt)
  if (!parts || !/\d/.test(spelt)) {
    return new InvalidValue('Must be a duration such as 90s, 1h30m, 7d or PT15M.')
  }
  const total = [86_400, 3600, 60, 1].reduce(
    (sum, unit, index) => sum + Math.round(unit * 1000 * Number(parts[index + 1] ?? 0)) / 1000,
    0,
  )
  if (Number.isInteger(total) && total >= min && total <= MAX_SECONDS) return total
  return new InvalidValue(`Must be a whole number of seconds from ${min} to ${MAX_SECONDS}.`)
}

export function isPem(value: string): boolean {
  return /^-----BEGIN [A-Z0-9 ]+-----$/m.test(value) && /^-----END [A-Z0-9 ]+-----$/m.test(value)
}

/** Undoes what pasting does to a PEM's line ends, and takes a stray newline off a token. */
export function tidyCredential(typed: string): string {
  if (typed.trimStart().startsWith('-----BEGIN ')) {
    const lines = typed.trim().split(/\r?\n/)
    const pem = `${lines.map((line) => line.trim()).join('\n')}\n`
    if (isPem(pem)) return pem
  }
  return /^([^\r\n]*)[\r\n]*$/.exec(typed)?.[1] ?? typed
}

/** A value that Azure hides. `objection` may say what is wrong with it. */
export function secret(
  protect: Protect,
  objection?: (value: string) => string | undefined,
): z.ZodType<Secret, string> {
  return scalar((typed) => {
    const value = tidyCredential(typed)
    const protectedValue = protect(value)
    const message = objection?.(value)
    return message === undefined ? protectedValue : new InvalidValue(message)
  })
}

/** A mapping whose keys the user chooses. An empty value stays the empty string. */
export function mapOf<T extends z.ZodType>(value: T): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string(), value)
}

export const textMap = mapOf(text)

/** `null` removes a setting. */
export const settings = mapOf(text.nullable())

/** A list. One item may stand alone. */
export function oneOrMore<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z
    .preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item))
    .meta({ isList: true })
}

/**
 * A mapping with known keys, in any letter case. An empty value is left out, and so is `null`
 * unless the field is `nullish()`.
 */
export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape, z.core.$strict>>> {
  const names = new Map(Object.keys(shape).map((name) => [name.toLowerCase(), name]))
  const takesNull = (name: string): boolean => {
    const field = shape[name]
    return field instanceof z.ZodOptional && field.unwrap() instanceof z.ZodNullable
  }
  return z.preprocess((given) => {
    if (given === '') return {}
    if (typeof given !== 'object' || given === null || Array.isArray(given)) return given
    const kept = new Map<string, unknown>()
    for (const [key, value] of Object.entries(given)) {
      const name = names.get(key.toLowerCase())
      const isRepeat = name !== key && name !== undefined && (name in given || kept.has(name))
      if (name === undefined || isRepeat) kept.set(key, value)
      else if (value !== '' && (value !== null || takesNull(name))) kept.set(name, value)
    }
    return Object.fromEntries(kept)
  }, z.strictObject(shape))
}

/** The same, where every field may be left out. Only one that is `nullable()` keeps a `null`. */
export function optionalFields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<Partial<z.output<z.ZodObject<Shape, z.core.$strict>>>> {
  return fields(z.object(shape).partial().shape) as ReturnType<typeof optionalFields<Shape>>
}
