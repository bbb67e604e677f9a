import { defineScalarTag, FAILSAFE_SCHEMA, loadAll, mergeTag, type Schema } from 'js-yaml'
import { type Document, LineCounter, parseAllDocuments, type ScalarTag } from 'yaml'
import type { FieldPath, Json, JsonObject } from '../objects.js'

const NULL = /^(|~|null|Null|NULL)$/
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/
const INTEGER = /^([-+]?)(0x[0-9a-f]+|0o?[0-7]+|0b[01]+)$/i
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i

/** An unquoted value as Go's YAML library types it, which is neither YAML 1.1 nor 1.2. */
function typed(text: string): Json {
  if (NULL.test(text)) return null
  if (TRUE.test(text)) return true
  if (FALSE.test(text)) return false
  if (!/^[-+.\d]/.test(text)) return text
  const digits = text.replaceAll('_', '')
  const [, sign, integer] = INTEGER.exec(digits) ?? []
  if (integer) return Number(integer.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1 : 1) || 0
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text
}

function tagsOf(resolve: (text: string) => Json): ScalarTag[] {
  return ['null', 'bool', 'int', 'float'].map((name) => ({
    tag: `tag:yaml.org,2002:${name}`,
    default: true,
    test: /^(?!<<$)/,
    resolve,
  }))
}

function schemaOf(resolve: (text: string) => Json): Schema {
  const plain = defineScalarTag('!plain', { implicit: true, resolve, identify: () => false })
  return FAILSAFE_SCHEMA.withTags(mergeTag, plain)
}

function readerOf(resolve: (text: string) => Json): { tags: ScalarTag[]; schema: Schema } {
  return { tags: tagsOf(resolve), schema: schemaOf(resolve) }
}

const READERS = {
  /** Flux, Helm, and kustomize for a kustomization file. */
  flux: readerOf(typed),
  /** kustomize for everything else: `yes` and `on` are text there. */
  kustomize: readerOf((text) => (/^(y|yes|on|n|no|off)$/i.test(text) ? text : typed(text))),
}

/** Holds no text of the document, which may be a Secret. */
export class InvalidYaml extends Error {
  constructor(readonly line?: number) {
    super('The text is not valid YAML.')
  }
}

export interface YamlDocument {
  readonly value: Json
  /** The line of the field, or of the nearest one around it. */
  lineOf(path: FieldPath): number | undefined
}

/** js-yaml is many times faster. `yaml` knows lines, and limits what aliases can multiply. */
export function parseYaml(text: string, reader: keyof typeof READERS = 'flux'): YamlDocument[] {
  const { schema, tags } = READERS[reader]
  let documents: YamlDocument[] | undefined
  const withLines = (): YamlDocument[] => (documents ??= parseWithLines(text, tags))
  try {
    return loadAll(text, { schema, json: true, maxAliases: 0 }).map((value, index) => ({
      value: value as Json,
      lineOf(path) {
        try {
          return withLines()[index]?.lineOf(path)
        } catch {
          return undefined
        }
      },
    }))
  } catch {
    return withLines()
  }
}

function parseWithLines(text: string, customTags: ScalarTag[]): YamlDocument[] {
  const lineCounter = new LineCounter()
  const documents = parseAllDocuments(text, {
    schema: 'failsafe',
    customTags,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
    lineCounter,
  })
  return documents.map((document) => {
    const [error] = document.errors
    if (error) throw new InvalidYaml(lineCounter.linePos(error.pos[0]).line)
    const lineOf = (path: FieldPath): number | undefined => {
      const node = document.getIn(path, true) as { range?: [number] } | undefined
      if (node?.range) return lineCounter.linePos(node.range[0]).line
      return path.length > 0 ? lineOf(path.slice(0, -1)) : undefined
    }
    return { value: valueOf(document, text), lineOf }
  })
}

function valueOf(document: Document, text: string): Json {
  try {
    const value = document.toJS() as Json
    // An alias can make a value contain itself, which JSON refuses.
    return text.includes('&') ? (JSON.parse(JSON.stringify(value)) as Json) : value
  } catch {
    throw new InvalidYaml()
  }
}

/** JSON is YAML, once the characters that YAML forbids or takes for line breaks are escaped. */
export function toYaml(value: Json): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** These three read a field of outside text, and give nothing where it has another type. */
export function objectOf(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {}
}

export function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : []
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** The documents of a program's output, where `---` stands alone on its line. */
export function splitDocuments(output: string): string[] {
  return output.split(/(?<=^|\n)---\r?\n/).filter((text) => text.trim() !== '')
}
