import { closest } from '../../config/problems.js'
import { some } from '../diff/describe.js'
import { isObject, valueAt } from '../diff/fields.js'
import type { FieldPath, Json, JsonObject } from '../objects.js'
import { KUBERNETES_SCHEMAS } from './catalog.js'
import { breaksCondition } from './conditions.js'
import { missesPattern } from './patterns.js'
import { isQuantity } from './rules/formats.js'
import type { Effect, Fault, Schema } from './schema.js'
import { described, isOpaque, asCode, slipFor, sortOf } from './values.js'

/** How an object gets to the API server. */
export interface Route {
  /** Flux passes most of Kubernetes' kinds through their Go types, and Helm does not apply strictly. */
  readonly dropsUnknownFields: boolean
  /** Server-side apply tells a list's items apart by their keys. Helm 3 does not use it. */
  readonly isServerSide: boolean
}

/** A part of an object that has one of Kubernetes' own types, such as `Container`. */
export interface Part {
  readonly type: string
  readonly value: JsonObject
  readonly path: FieldPath
}

interface Place {
  readonly path: FieldPath
  /** Inside one of Kubernetes' own types, where null, `''` and 0 all mean that a field is not set. */
  readonly isBuiltIn: boolean
  /** Below `x-kubernetes-preserve-unknown-fields`. */
  readonly isOpen: boolean
  readonly outer?: Schema
}

const TYPES: Readonly<Record<string, readonly [string, (value: Json) => boolean]>> = {
  string: ['text', (value) => typeof value === 'string'],
  integer: ['a whole number', Number.isInteger],
  number: ['a number', (value) => typeof value === 'number'],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  array: ['a list', Array.isArray],
  object: ['a map', isObject],
  IntOrString: ['a whole number or text', (it) => typeof it === 'string' || Number.isInteger(it)],
  Quantity: ['a quantity such as `256Mi` or `500m`', isQuantity],
}

const OBJECT_FIELDS: Readonly<Record<string, Schema>> = {
  apiVersion: { type: 'string' },
  kind: { type: 'string' },
  metadata: { $ref: 'ObjectMeta' },
}

/** Holds one object to its schema. */
export class Structure {
  readonly faults: Fault[] = []
  readonly parts: Part[] = []

  constructor(
    object: JsonObject,
    schema: Schema,
    private readonly route: Route,
  ) {
    const { status, ...applied } = object
    const root = { ...schema, 'x-kubernetes-embedded-resource': true }
    this.#visit(applied, root, { path: [], isBuiltIn: false, isOpen: false })
  }

  #add(path: FieldPath, message: string, effect: Effect = 'refused'): void {
    this.faults.push({ path, message, effect })
  }

  #visit(value: Json, given: Schema, from: Place): void {
    const { $ref } = given
    const schema = resolved(given)
    const place = $ref ? { ...from, isBuiltIn: true } : from
    if (isOpaque(value)) return
    if (value === null) {
      // A null in a custom resource is taken out, unless it comes by server-side apply.
      const isKept = this.route.isServerSide && schema.default === undefined
      if (place.isBuiltIn || schema.nullable || !isKept) return
    }

    const type = schema['x-kubernetes-int-or-string'] ? 'IntOrString' : (schema.type ?? $ref ?? '')
    const [name, isOfType] = Object.hasOwn(TYPES, type) ? (TYPES[type] ?? []) : []
    if (isOfType && !isOfType(value)) {
      // A field for text or for a whole list may hold a password.
      const isOpenText = ['string', 'array', 'object'].includes(type)
      const found = isOpenText ? sortOf(value) : described(value, place.path)
      return this.#add(place.path, `must be ${name}, and is ${found}.`)
    }
    if (isObject(value)) {
      if ($ref) this.parts.push({ type: $ref, value, path: place.path })
      this.#visitMap(value, schema, place)
    } else if (Array.isArray(value)) this.#visitList(value, schema, place)
    else this.#visitScalar(value, schema, place)

    for (const { rule, message } of schema['x-kubernetes-validations'] ?? []) {
      if (!breaksCondition(rule, value, schema)) continue
      this.#add(place.path, `breaks a rule of its kind: ${message ?? asCode(rule)}`, 'incomplete')
    }
  }

  #visitMap(value: JsonObject, schema: Schema, place: Place): void {
    const { additionalProperties: others, required = [] } = schema
    const own = schema['x-kubernetes-embedded-resource'] ? OBJECT_FIELDS : {}
    const isOpen = place.isOpen || schema['x-kubernetes-preserve-unknown-fields'] === true
    const fields = schema.properties ?? {}
    const takesAny = isOpen || others !== undefined || Object.keys(fields).length === 0
    for (const [key, item = null] of Object.entries(value)) {
      const path = [...place.path, key]
      const inner = fieldOf(own, key) ?? fieldOf(fields, key) ?? others
      if (typeof inner === 'object') {
        this.#visit(item, inner, { path, isBuiltIn: place.isBuiltIn, isOpen, outer: schema })
      } else if (!takesAny && !isOpaque(key)) this.#unknownField(key, value, schema, place)
    }
    // Kubernetes enforces its own `required` in code, and not everywhere: see the rules.
    if (place.isBuiltIn || Object.keys(value).some(isOpaque)) return
    for (const key of required) {
      if (Object.hasOwn(value, key) || fieldOf(fields, key)?.default !== undefined) continue
      this.#add([...place.path, key], 'is missing.', 'incomplete')
    }
  }

  #unknownField(key: string, map: JsonObject, schema: Schema, { path, outer }: Place): void {
    const unset = Object.keys(schema.properties ?? {}).filter((one) => !Object.hasOwn(map, one))
    const slip = slipFor(key, unset)
    const holder = Object.entries(schema.properties ?? {}).find(([, inner]) =>
      fieldOf(resolved(inner.items ?? inner).properties, key),
    )?.[0]
    const similar = closest(key, unset)
    let hint = holder && ` Does it belong under \`${holder}\`?`
    if (fieldOf(outer?.properties, key)) hint = ' Is it indented too far?'
    if (slip) hint = ` Did you mean \`${slip}\`?`
    // A later version may add a field, but not one of these, and none beside `spec` or in `metadata`.
    const effect = hint || path.length === 0 || path[0] === 'metadata' ? 'refused' : 'unknown'
    hint ??= similar ? ` Did you mean \`${similar}\`?` : ''
    const message = `is an unknown field.${hint}`
    this.#add([...path, key], message, this.route.dropsUnknownFields ? 'dropped' : effect)
  }

  #visitList(items: readonly Json[], schema: Schema, place: Place): void {
    const { minItems = 0, maxItems = Infinity, items: inner = {} } = schema
    if (items.length < minItems) this.#add(place.path, `needs at least ${minItems} items.`)
    if (items.length > maxItems) this.#add(place.path, `may have at most ${maxItems} items.`)
    const keys = schema['x-kubernetes-list-map-keys']
    const isKeyed = this.route.isServerSide && (keys || schema['x-kubernetes-list-type'] === 'set')
    const seen = new Set<string>()
    for (const [index, item] of items.entries()) {
      const path = [...place.path, index]
      // Go reads an empty item as one with no fields.
      this.#visit(item ?? (resolved(inner).properties && inner.$ref ? {} : null), inner, {
        ...place,
        path,
      })
      if (!isKeyed) continue
      const fields = resolved(inner).properties
      const values = keys?.map((key) => valueAt(item, key) || fieldOf(fields, key)?.default) ?? [
        item,
      ]
      const identity = JSON.stringify(values)
      if (seen.has(identity) && values[0] && !values.some(isOpaque)) {
        const what = keys ? `the ${keys.join(' and ')} of an earlier item` : 'an earlier item'
        this.#add(path, `repeats ${what}: ${values.map((one) => asCode(one ?? '')).join(', ')}.`)
      }
      seen.add(identity)
    }
  }

  #visitScalar(value: Json, schema: Schema, { path, isBuiltIn }: Place): void {
    const { minimum = -Infinity, maximum = Infinity, minLength = 0, maxLength = Infinity } = schema
    const refuse = (need: string, effect?: Effect): void =>
      this.#add(path, `must ${need}, and is ${described(value, path)}.`, effect)
    if (schema.enum && !schema.enum.includes(value) && !(isBuiltIn && value === '')) {
      const known = schema.enum.map(String).filter(Boolean)
      const slip = slipFor(String(value), known)
      if (slip) refuse(`be \`${slip}\` or another known value`)
      // A later version may add a value, but not an empty one.
      else refuse(`be one of ${some(known)}`, value === '' ? 'refused' : 'unknown')
    } else if (typeof value === 'number') {
      if (value < minimum) refuse(`be at least ${minimum}`)
      if (value > maximum) refuse(`be at most ${maximum}`)
    } else if (typeof value === 'string') {
      const length = schema.minLength || schema.maxLength ? [...value].length : 0
      if (length < minLength) refuse(`have at least ${minLength} characters`)
      else if (length > maxLength) refuse(`have at most ${maxLength} characters`)
      else if (schema.pattern && missesPattern(value, schema.pattern)) {
        refuse(`match ${asCode(schema.pattern)}`)
      }
    }
  }
}

function resolved(schema: Schema): Schema {
  return fieldOf(KUBERNETES_SCHEMAS.types, schema.$ref ?? '') ?? schema
}

function fieldOf(fields: Schema['properties'], name: string): Schema | undefined {
  return fields && Object.hasOwn(fields, name) ? fields[name] : undefined
}
