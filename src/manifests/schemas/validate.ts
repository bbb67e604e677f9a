import { isObject, valueAt } from '../diff/fields.js'
import type { JsonObject, RenderedObject } from '../objects.js'
import { Field } from './rules/field.js'
import { rulesOfObject, rulesOfType } from './rules/table.js'
import type { Fault, Schema } from './schema.js'
import { Structure } from './structure.js'
import { dotted, sortOf } from './values.js'

/** Flux sends these as they are. It reads Kubernetes' other kinds into Go's types first. */
const SENT_AS_WRITTEN = /^(Role|ClusterRole|CustomResourceDefinition|APIService)$/

/** What the API server would say to an object that Flux applies, or that Helm installs. */
export function faultsIn(
  { kind, content, secret }: RenderedObject,
  schema: Schema,
  applier: 'flux' | 'helm',
): Fault[] {
  const ownKind = schema.$ref ? kind : undefined
  const isFlux = applier === 'flux'
  const labelFaults = isFlux ? droppedLabels(content) : []
  const object = labelFaults.length > 0 ? withoutLabels(content) : content
  const { faults, parts } = new Structure(object, schema, {
    isServerSide: isFlux,
    dropsUnknownFields: !isFlux || (ownKind !== undefined && !SENT_AS_WRITTEN.test(kind)),
  })
  // The rules trust each value's type.
  if (faults.every(({ effect }) => effect !== 'refused')) {
    const kept = withoutDropped(faults)
    const root = new Field(object, [], faults)
    for (const rule of rulesOfObject(ownKind)) root.check(rule)
    for (const { type, value, path } of parts) {
      const field = new Field(kept(value, path), path, faults)
      for (const rule of rulesOfType(type)) field.check(rule)
    }
  }
  const hidden = (secret?.malformed ?? []).map((fault): Fault => ({ ...fault, effect: 'refused' }))
  return [...labelFaults, ...faults, ...hidden]
}

/** A rule must not take an unknown field for, say, a volume's second source. */
function withoutDropped(
  faults: readonly Fault[],
): (map: JsonObject, path: Fault['path']) => JsonObject {
  const dropped = new Set(
    faults.filter(({ effect }) => effect === 'dropped').map(({ path }) => dotted(path)),
  )
  if (dropped.size === 0) return (map) => map
  return (map, path) =>
    Object.fromEntries(Object.entries(map).filter(([key]) => !dropped.has(dotted([...path, key]))))
}

/** Flux adds labels of its own, and starts from none if it cannot read those that are there. */
function droppedLabels(content: JsonObject): Fault[] {
  const path = ['metadata', 'labels']
  const labels = valueAt(content, ...path)
  if (!isObject(labels)) return []
  return Object.entries(labels).flatMap(([key, value = null]) => {
    if (value === null || typeof value === 'string') return []
    const message = `cannot be read, because \`${key}\` is ${sortOf(value)} and not text.`
    return { path, message, effect: 'dropped' as const }
  })
}

function withoutLabels(content: JsonObject): JsonObject {
  return { ...content, metadata: { ...(content.metadata as JsonObject), labels: null } }
}
