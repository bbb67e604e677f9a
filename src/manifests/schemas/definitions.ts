import { isObject, listAt, textAt, valueAt } from '../diff/fields.js'
import type { Json, RenderedObject } from '../objects.js'
import type { Schema } from './schema.js'

const NUMBERS = /^(min|max)(imum|Length|Items)$/
const FLAGS = /^(nullable|x-kubernetes-(int-or-string|embedded-resource|preserve-unknown-fields))$/

const schemas = new WeakMap<object, Schema>()

/** The versions that a CustomResourceDefinition serves. */
export function servedVersions({ content }: RenderedObject): string[] {
  return listAt(content, 'spec', 'versions')
    .filter((version) => valueAt(version, 'served') !== false)
    .map((version) => textAt(version, 'name') ?? '')
}

export function definedSchema({ content }: RenderedObject, version: string): Schema {
  const entry = listAt(content, 'spec', 'versions').find((one) => textAt(one, 'name') === version)
  const written = valueAt(entry, 'schema', 'openAPIV3Schema')
  if (!isObject(written)) return {}
  const schema = schemas.get(written) ?? schemaOf(written)
  schemas.set(written, schema)
  return schema
}

/** A definition is outside text, so a keyword counts only if its value has the right type. */
function schemaOf(written: Json | undefined): Schema {
  if (!isObject(written)) return {}
  const { properties, items, additionalProperties: others } = written
  const list = (keyword: string): readonly Json[] | undefined =>
    Array.isArray(written[keyword]) ? listAt(written, keyword) : undefined
  const plain = Object.entries(written).filter(([keyword, value]) =>
    typeof value === 'number' ? NUMBERS.test(keyword) : value === true && FLAGS.test(keyword),
  )
  return {
    ...Object.fromEntries(plain),
    type: textAt(written, 'type'),
    pattern: textAt(written, 'pattern'),
    default: written.default,
    enum: list('enum'),
    required: list('required')?.map(String),
    properties: isObject(properties)
      ? Object.fromEntries(Object.entries(properties).map(([key, one]) => [key, schemaOf(one)]))
      : undefined,
    items: items ? schemaOf(items) : undefined,
    additionalProperties: others ? schemaOf(others) : undefined,
    'x-kubernetes-list-type': textAt(written, 'x-kubernetes-list-type'),
    'x-kubernetes-list-map-keys': list('x-kubernetes-list-map-keys')?.map(String),
    'x-kubernetes-validations': list('x-kubernetes-validations')?.map((one) => ({
      rule: textAt(one, 'rule') ?? '',
      message: textAt(one, 'message'),
    })),
  }
}
