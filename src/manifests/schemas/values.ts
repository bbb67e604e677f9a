import { distance } from 'fastest-levenshtein'
import { isSecretName } from '../../core/secret-names.js'
import { isObject, isUnknown } from '../diff/fields.js'
import { BY_CHANCE, type FieldPath, HIDDEN, type Json } from '../objects.js'

const MAX_QUOTED = 80

/** A variable that the cluster fills in, a hidden secret or a random value. It may be anything. */
export function isOpaque(value: Json | undefined): boolean {
  return (
    typeof value === 'string' &&
    (isUnknown(value) || value.includes(HIDDEN) || value.includes(BY_CHANCE))
  )
}

/** `spec.ports[0].name` */
export function dotted(path: FieldPath): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1)
}

/** Outside text as code, on one line. */
export function asCode(value: Json, maxLength = MAX_QUOTED): string {
  const text = String(value).replace(/[`\s]/g, (mark) => (mark === '`' ? "'" : ' '))
  return `\`${text.length > maxLength ? `${text.slice(0, maxLength)}…` : text}\``
}

/** What sort of value it is, without the value. */
export function sortOf(value: Json): string {
  if (value === null || value === '') return 'empty'
  if (Array.isArray(value)) return 'a list'
  if (isObject(value)) return 'a map'
  return typeof value === 'string' ? 'text' : `a ${typeof value}`
}

/** The value at `path`, unless it may be a secret. */
export function described(value: Json, path: FieldPath): string {
  if (typeof value === 'object' || value === '' || isSecretName(String(path.at(-1)))) {
    return sortOf(value)
  }
  return asCode(
    typeof value === 'string' ? `"${value.replace(/[^/]*:[^/]*@/, `${HIDDEN}@`)}"` : value,
  )
}

/** The known word that differs only in case, in one letter, or in the order of two. */
export function slipFor(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase()
  const letters = (text: string): string => [...text].sort().join('')
  return known.find((candidate) => {
    const other = candidate.toLowerCase()
    if (Math.abs(other.length - word.length) > 1) return false
    const steps = distance(word, other)
    return steps <= 1 || (steps === 2 && letters(word) === letters(other))
  })
}
