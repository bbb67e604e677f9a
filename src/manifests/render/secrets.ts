import { createHmac, randomBytes } from 'node:crypto'
import {
  type FieldPath,
  HIDDEN,
  type Json,
  type JsonObject,
  type RenderedObject,
} from '../objects.js'
import { BASE64 } from '../schemas/rules/formats.js'
import { isObject, objectOf, textOf } from './go-yaml.js'

export const WITHHELD = 'the message is left out, because it could quote a Secret.'

/** Go's YAML syntax errors, up to the first word that could come from the text. */
export const YAML_SYNTAX =
  /yaml: (?:line \d+: (?:(?! in File)[a-z <>%-])+(?:'.'(?: or '.')?)?|unknown anchor)/

const DATA_FIELDS = ['data', 'stringData']
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

/** Never leaves the process, so a digest cannot be tried against guessed values. */
const DIGEST_KEY = randomBytes(32)

/** Whether a program's error could quote a Secret from this file, even if it does not parse. */
export function mayHoldSecret(text: string): boolean {
  return /\bSecret(List)?\b|stringData/.test(text) || /secretGenerator/i.test(text)
}

export function isSecret({ kind, apiVersion }: JsonObject): boolean {
  return kind === 'Secret' && !textOf(apiVersion)?.includes('.')
}

/** A Secret's values leave the render only as a digest. */
export function hideSecrets(object: JsonObject): Pick<RenderedObject, 'content' | 'secret'> {
  const isEncrypted = objectOf(object.sops).mac !== undefined
  if (!isSecret(object) && !isEncrypted) return { content: object }
  const { sops, ...shown } = object
  const content: Record<string, Json | undefined> = {}
  const hidden: Json[] = []
  for (const [field, value = null] of Object.entries(shown)) {
    // A misspelt `stringdata` holds the values all the same.
    const isPublic = isSecret(object)
      ? ['apiVersion', 'kind', 'metadata', 'type', 'immutable'].includes(field)
      : !DATA_FIELDS.includes(field)
    if (!isPublic) hidden.push(field, value)
    content[field] = isPublic ? value : hideValues(value)
  }
  content.metadata = mapDeep(objectOf(shown.metadata), (value) =>
    isObject(value) && value[LAST_APPLIED] ? { ...value, [LAST_APPLIED]: HIDDEN } : value,
  )
  const malformed = isEncrypted ? [] : DATA_FIELDS.flatMap((field) => malformedIn(object, field))
  return { content, secret: { digest: keyedDigest(hidden), isEncrypted, malformed } }
}

/** Validation sees only the hidden values, so their form is judged here. */
function malformedIn(secret: JsonObject, field: string): { path: FieldPath; message: string }[] {
  return Object.entries(objectOf(secret[field])).flatMap(([key, value = null]) => {
    const path = [field, key]
    if (value === null) return []
    if (typeof value !== 'string') return { path, message: 'must be text, so it needs quotes.' }
    if (field !== 'data' || value.includes('${') || BASE64.test(value)) return []
    return { path, message: 'must be base64. Plain text goes under `stringData`.' }
  })
}

function keyedDigest(value: Json): string {
  return createHmac('sha256', DIGEST_KEY).update(JSON.stringify(value)).digest('hex')
}

function hideValues(value: Json): Json {
  if (value === null) return value
  return isObject(value)
    ? Object.fromEntries(Object.keys(value).map((key) => [key, HIDDEN]))
    : HIDDEN
}

function mapDeep(value: Json, change: (value: Json) => Json): Json {
  if (Array.isArray(value)) return value.map((item: Json) => mapDeep(item, change))
  if (!isObject(value)) return change(value)
  const entries = Object.entries(value).map(([key, item = null]) => [key, mapDeep(item, change)])
  return change(Object.fromEntries(entries) as JsonObject)
}
