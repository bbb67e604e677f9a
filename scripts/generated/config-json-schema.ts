import * as z from 'zod'
import { configSchema } from '../../src/commands/inputs/config.js'
import type { Spelling } from '../../src/config/validation/schemas.js'
import { Secret } from '../../src/core/secret.js'

/** zod's output, with the marks that src/config/validation/schemas.ts leaves on it. */
interface Marked {
  readonly description?: string
  readonly spelling?: Spelling
  readonly isList?: boolean
  readonly type?: string
  readonly anyOf?: Marked[]
  readonly items?: Marked
  readonly required?: string[]
  readonly properties?: Record<string, Marked>
  readonly additionalProperties?: Marked | boolean
}

const PLACEHOLDER = '\\$\\{ *[A-Za-z]+\\.'
const UNSET = { enum: [null, ''] }

const DEFINITIONS = {
  text: { type: ['string', 'number', 'boolean', 'null'] },
  flag: spelt({ type: 'boolean' }, anyCase(['true', 'false', 'yes', 'no', 'on', 'off'])),
  integer: spelt({ type: 'integer', minimum: 0 }, '^\\d+$'),
  duration: spelt(
    { type: 'integer', minimum: 1 },
    '^(\\d+|([\\d.]+[dDhHmMsS] *)+|[pP](\\d+[dD])?([tT](\\d+[hHmMsS])+)?)$',
  ),
}

/**
 * The config file's schema for editors. It accepts every spelling that the action does; the action
 * checks more, such as names, dependencies and credentials.
 */
export function configJsonSchema(): object {
  const schema = configSchema((value) => new Secret(value))
  const root = widen(z.toJSONSchema(schema, { io: 'input', reused: 'inline' }) as Marked)
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Azure GitOps Action config',
    ...root,
    patternProperties: { '^x-': {}, ...root.patternProperties },
    definitions: DEFINITIONS,
  }
}

/** zod sees every scalar as text, where an editor sees YAML's booleans, numbers and nulls. */
function widen(schema: Marked): { patternProperties?: object } & Record<string, unknown> {
  const { description, spelling, anyOf, items, properties, additionalProperties } = schema
  if (spelling?.kind === 'choice') {
    const { values, aliases } = spelling
    const asYaml = [...values, ...aliases].some((value) => /^true$/i.test(value))
      ? [true, false]
      : []
    const known = { enum: [...values, ...asYaml] }
    return { description, ...spelt(known, anyCase([...values, ...aliases])) }
  }
  if (spelling ?? schema.type === 'string') {
    return { description, allOf: [{ $ref: `#/definitions/${spelling?.kind ?? 'text'}` }] }
  }
  if (anyOf) {
    const [only, ...others] = anyOf.filter(({ type }) => type !== 'null').map(widen)
    return others.length > 0 ? { description, anyOf: [only, ...others] } : { ...only, description }
  }
  if (items) {
    const list = { type: ['array', 'null'], items: widen(items) }
    return { description, ...(schema.isList ? { anyOf: [list, list.items] } : list) }
  }
  const mapping = { description, type: ['object', 'null'] }
  if (!properties) {
    return { ...mapping, additionalProperties: widen(additionalProperties as Marked) }
  }
  return {
    ...mapping,
    properties: Object.fromEntries(Object.entries(properties).map(([key, it]) => [key, widen(it)])),
    required: schema.required,
    patternProperties: { [anyCase(Object.keys(properties))]: {} },
    additionalProperties: false,
  }
}

function spelt(usual: object, pattern: string): object {
  return { anyOf: [usual, UNSET, { type: 'string', pattern: `${pattern}|${PLACEHOLDER}` }] }
}

/** JSON Schema's patterns have no flag for it. */
function anyCase(words: readonly string[]): string {
  const patterns = words.map((word) =>
    word
      .replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`)
      .replace('$', '\\$'),
  )
  return `^(${patterns.join('|')})$`
}
