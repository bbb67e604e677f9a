import { code, table } from './markdown.js'

/** The part of JSON Schema that the config file's schema uses. */
interface Schema {
  readonly description?: string
  readonly enum?: readonly unknown[]
  readonly anyOf?: readonly Schema[]
  readonly items?: Schema
  readonly properties?: Readonly<Record<string, Schema>>
  readonly additionalProperties?: Schema | boolean
}

type Row = [field: string, meaning: string]

/** A heading and a table of fields for each section of the config file. */
export function configSections({ properties = {} }: Schema): string[] {
  return Object.entries(properties).flatMap(([name, section]) => {
    const rows = rowsOf(fieldsOf(section))
    if (rows.length === 0) return []
    return [
      `### The section ${code(name)}`,
      section.description ?? '',
      table(['field', 'meaning'], rows),
    ]
  })
}

/** The fields of a mapping, of a list's items, or of each entry in a mapping by name. */
function fieldsOf(schema: Schema): [string, Schema][] {
  const { properties, items, anyOf = [], additionalProperties: each } = schema
  if (properties) return Object.entries(properties)
  const inner = [items, each, ...anyOf].filter((it) => typeof it === 'object')
  return inner.map(fieldsOf).find((fields) => fields.length > 0) ?? []
}

function rowsOf(fields: [string, Schema][], prefix = ''): Row[] {
  return fields.flatMap(([name, field]): Row[] => {
    const path = prefix + name
    const children = fieldsOf(field)
    const described = children.filter(([, child]) => child.description)
    const others = children.filter(([, child]) => !child.description).flatMap(pathsOf)
    const choices = choicesOf(field)
    const meaning = [
      field.description?.replace(/\$\{\w+\}/g, code),
      choices.length > 0 && `Known values: ${choices.map(code).join(', ')}.`,
      others.length > 0 && `It has ${others.map(code).join(', ')}.`,
    ]
    const inner = field.additionalProperties ? `${path}.<name>.` : `${path}.`
    return [[code(path), meaning.filter(Boolean).join(' ')], ...rowsOf(described, inner)]
  })
}

function pathsOf([name, field]: [string, Schema]): string[] {
  const inner = fieldsOf(field).flatMap(pathsOf)
  return inner.length > 0 ? inner.map((path) => `${name}.${path}`) : [name]
}

function choicesOf({ enum: values = [], anyOf = [] }: Schema): string[] {
  const words = values.filter((value): value is string => typeof value === 'string' && value !== '')
  return [...words, ...anyOf.flatMap(choicesOf)]
}
