import { isDeepStrictEqual } from 'node:util'
import { groupOf } from './api-kinds.js'
import type { Manifest } from './manifest.js'

type Labels = Record<string, unknown>

interface Container {
  name?: string
  image?: string
  env?: { name?: string; value?: unknown }[]
}

interface Workload {
  replicas?: unknown
  selector?: { matchLabels?: Labels }
  template?: { metadata?: { labels?: Labels }; spec?: { containers?: Container[] } }
}

const MAX_LABEL_LENGTH = 63
const SUBDOMAIN = '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*'
const IS_SUBDOMAIN = new RegExp(`^${SUBDOMAIN}$`)
const NAMED_AS_SUBDOMAIN = new Set(['ConfigMap', 'Secret', 'Deployment'])

const workloadOf = (manifest: Manifest | undefined): Workload =>
  (manifest?.apiVersion === 'apps/v1' && manifest.spec) || {}

const listOf = <Item>(items: Item[] | undefined): Item[] =>
  Array.isArray(items) ? items.filter(Boolean) : []

interface Claim {
  storageClassName?: string
  accessModes?: string[]
  resources?: { requests?: { storage?: string } }
}

export function claimOf(manifest: Manifest | undefined) {
  if (manifest?.kind !== 'PersistentVolumeClaim') return undefined
  const { storageClassName: className, accessModes, resources }: Claim = manifest.spec ?? {}
  const [, amount, unit = '', isBinary] =
    /^([\d.]+)([kKMGT])?(i)?$/.exec(`${resources?.requests?.storage}`) ?? []
  const power = unit ? 'KMGT'.indexOf(unit.toUpperCase()) + 1 : 0
  return { className, accessModes, bytes: Number(amount) * (isBinary ? 1024 : 1000) ** power }
}

/** Changes that an object cannot take once it exists. Every claim counts as bound. */
function* immutableFields(manifest: Manifest, live: Manifest): Generator<string> {
  const differs = (field: string): boolean =>
    !isDeepStrictEqual(Object(manifest.spec)[field], Object(live.spec)[field])
  const [claim, old] = [claimOf(manifest), claimOf(live)]
  if (claim && (differs('storageClassName') || differs('accessModes'))) {
    yield 'spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims'
  }
  if (claim && old && claim.bytes < old.bytes) {
    yield 'spec.resources.requests.storage: Forbidden: field can not be less than status.capacity'
  }
  if (manifest.kind === 'Job' && differs('template')) {
    const template = JSON.stringify(Object(manifest.spec).template)
    yield `spec.template: Invalid value: ${template}: field is immutable`
  }
  if (manifest.kind === 'StatefulSet' && ['volumeClaimTemplates', 'serviceName'].some(differs)) {
    yield "spec: Forbidden: updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden"
  }
}

function* notText(path: string, value: unknown): Generator<string> {
  if (typeof value !== 'number' && typeof value !== 'boolean') return
  yield `${path}: expected string, got &value.valueUnstructured{Value:${value}}`
}

function* typeErrors(manifest: Manifest): Generator<string> {
  const { replicas, template } = workloadOf(manifest)
  const maps = {
    '.data': manifest.apiVersion === 'v1' ? manifest.data : undefined,
    '.spec.template.metadata.labels': template?.metadata?.labels,
  }
  for (const [path, map] of Object.entries(maps)) {
    for (const [key, value] of Object.entries(map ?? {})) yield* notText(`${path}.${key}`, value)
  }
  if (typeof replicas === 'string') {
    yield '.spec.replicas: expected numeric (int or float), got string'
  }
  for (const container of listOf(template?.spec?.containers)) {
    const path = `.spec.template.spec.containers[name="${container.name}"].env`
    const seen = new Set<unknown>()
    for (const { name, value } of listOf(container.env)) {
      if (seen.has(name)) yield `${path}: duplicate entries for key [name="${name}"]`
      seen.add(name)
      yield* notText(`${path}[name="${name}"].value`, value)
    }
  }
}

function* invalidFields(manifest: Manifest, owner: string, live?: Manifest): Generator<string> {
  const invalid = (path: string, value: unknown, why: string): string =>
    `${path}: Invalid value: ${JSON.stringify(value)}: ${why}`
  const { name } = manifest.metadata
  if (NAMED_AS_SUBDOMAIN.has(manifest.kind) && !IS_SUBDOMAIN.test(name)) {
    const rule = `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '${SUBDOMAIN}')`
    yield invalid('metadata.name', name, rule)
  }
  if (owner.length > MAX_LABEL_LENGTH) {
    yield invalid('metadata.labels', owner, `must be no more than ${MAX_LABEL_LENGTH} characters`)
  }
  const { replicas, selector, template } = workloadOf(manifest)
  if (typeof replicas === 'number' && replicas < 0) {
    yield invalid('spec.replicas', replicas, 'must be greater than or equal to 0')
  }
  const labels = template?.metadata?.labels ?? {}
  if (Object.entries(selector?.matchLabels ?? {}).some(([key, value]) => labels[key] !== value)) {
    const why = '`selector` does not match template `labels`'
    yield invalid('spec.template.metadata.labels', labels, why)
  }
  for (const [index, { image }] of listOf(template?.spec?.containers).entries()) {
    if (!image) yield `spec.template.spec.containers[${index}].image: Required value`
  }
  if (live && !isDeepStrictEqual(selector, workloadOf(live).selector)) {
    yield invalid('spec.selector', selector, 'field is immutable')
  }
  if (live) yield* immutableFields(manifest, live)
}

/** Several errors come in brackets, or as a list. */
const together = (errors: string[], several: string): string | undefined =>
  errors.length > 1 ? several : errors[0]

/** A value of the wrong type. The API server finds it before it looks for the namespace. */
export function typeError(manifest: Manifest): string | undefined {
  const errors = [...typeErrors(manifest)]
  const cause = together(errors, ['errors:', ...errors].join('\n  '))
  if (!cause) return undefined
  const { apiVersion, kind, metadata } = manifest
  const type = `${groupOf(manifest) ? '' : '/'}${apiVersion}, Kind=${kind}`
  return `dry-run failed: failed to create typed patch object (${metadata.namespace}/${metadata.name}; ${type}): ${cause}`
}

/** `owner` is the kustomization's name, which becomes a label. `live` is the object as it stands. */
export function validationError(manifest: Manifest, owner: string, live?: Manifest) {
  const errors = [...invalidFields(manifest, owner, live)]
  const cause = together(errors, `[${errors.join(', ')}]`)
  const kind = [manifest.kind, groupOf(manifest)].filter(Boolean).join('.')
  return (
    cause && `dry-run failed (Invalid): ${kind} "${manifest.metadata.name}" is invalid: ${cause}`
  )
}
