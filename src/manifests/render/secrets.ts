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

/** The object as it may be shown. */
export function hideSecrets(object: JsonObject): Pick<RenderedObject, 'content' | 'secret'> {
  const isEncrypted = objectOf(object.sops).mac !== undefined
  if (!isSecret(object) && !isEncrypted) {
    const isFlux = textOf(object.apiVersion)?.includes('.toolkit.fluxcd.io/')
    return { content: isFlux ? objectOf(mapDeep(object, withoutSecretPatch)) : object }
  }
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

export function keyedDigest(value: Json): string {
  return createHmac('sha256', DIGEST_KEY).update(JSON.stringify(value)).digest('hex')
}

export function hideValues(value: Json): Json {
  if (value === null) return value
  return isObject(value)
    ? Object.fromEntries(Object.keys(value).map((key) => [key, HIDDEN]))
    : HIDDEN
}

/** A Kustomization or HelmRelease can carry a Secret's values in a patch. */
function withoutSecretPatch(value: Json): Json {
  if (!isObject(value) || typeof value.patch !== 'string') return value
  const kind = textOf(objectOf(value.target).kind)
  const isForSecret = kind
    ? /\bSecret\b/.test(kind)
    : /kind"?: *["']?Secret\b|stringData/.test(value.patch)
  return isForSecret ? { ...value, patch: HIDDEN } : value
}

/** Hides each of a release's values that its chart puts into a Secret, and nowhere else. */
export function hideChartSecrets(values: Json, output: readonly JsonObject[]): Json {
  const secret = output.filter(isSecret).flatMap(({ data, stringData }) => [
    ...Object.values(objectOf(stringData)).map(String),
    ...Object.values(objectOf(data))
      .map(String)
      .flatMap((value) => [value, Buffer.from(value, 'base64').toString()]),
  ])
  if (secret.length === 0) return values
  const open = JSON.stringify(output.map((object) => hideSecrets(object).content))
  return mapDeep(values, (value) => {
    const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
    if (text === '' || !secret.some((it) => it.includes(text))) return value
    return !secret.includes(text) && open.includes(JSON.stringify(text).slice(1, -1))
      ? value
      : HIDDEN
  })
}

/** For a chart that did not render: hides the values that a template with a Secret may use. */
export function hideLikelySecrets(values: Json, templates: readonly string[]): Json {
  const withSecrets = templates.filter(mayHoldSecret)
  if (withSecrets.length === 0) return values
  const used = new Set(withSecrets.flatMap((text) => text.match(/(?<=\.)\w+(?![.\w])/g) ?? []))
  return mapDeep(values, (value) => {
    if (!isObject(value)) return value
    const entries = Object.entries(value).map(([key, item = null]) => {
      const isLikely = used.has(key) || /password|secret|token|key$/i.test(key)
      return [key, isLikely && typeof item !== 'boolean' ? hideValues(item) : item]
    })
    return Object.fromEntries(entries) as JsonObject
  })
}

function mapDeep(value: Json, change: (value: Json) => Json): Json {
  if (Array.isArray(value)) return value.map((item: Json) => mapDeep(item, change))
  if (!isObject(value)) return change(value)
  const entries = Object.entries(value).map(([key, item = null]) => [key, mapDeep(item, change)])
  return change(Object.fromEntries(entries) as JsonObject)
}
