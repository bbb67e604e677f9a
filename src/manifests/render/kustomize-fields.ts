import { distance } from 'fastest-levenshtein'
import type { FieldPath, Json, JsonObject } from '../objects.js'
import { isObject } from './go-yaml.js'

/** The ways in which a field makes kustomize read something. */
type ReferenceType = 'file' | 'keyAndFile' | 'fileOrPatch' | 'resource' | 'component' | 'plugin'

type Shape = 'text' | 'textMap' | 'other' | ReferenceType | readonly [Shape] | Fields
export interface Fields {
  readonly [field: string]: Shape
}

const texts = (...names: string[]): Fields => Object.fromEntries(names.map((it) => [it, 'text']))

const GVK = texts('group', 'version', 'kind')
const ID = { ...GVK, ...texts('name', 'namespace') }
const SELECTOR = { ...ID, ...texts('annotationSelector', 'labelSelector') }
const PATCH: Fields = { path: 'file', patch: 'text', target: SELECTOR, options: 'other' }
const IMAGE = texts('name', 'newName', 'tagSuffix', 'newTag', 'digest')
const METADATA: Fields = { labels: 'textMap', annotations: 'textMap' }
const OPTIONS: Fields = { ...METADATA, disableNameSuffixHash: 'other', immutable: 'other' }
const SOURCES: Fields = { files: ['keyAndFile'], envs: ['file'], env: 'file' }
const GENERATOR: Fields = {
  ...texts('name', 'namespace', 'behavior'),
  ...SOURCES,
  literals: ['text'],
  options: OPTIONS,
}
const FIELD_OPTIONS: Fields = {
  delimiter: 'text',
  index: 'other',
  encoding: 'text',
  create: 'other',
}
const REPLACEMENT: Fields = {
  path: 'file',
  source: { ...ID, fieldPath: 'text', options: FIELD_OPTIONS },
  sourceValue: 'text',
  targets: [{ select: SELECTOR, reject: [SELECTOR], fieldPaths: ['text'], options: FIELD_OPTIONS }],
}

/** Every field of a kustomization file, from `api/types` of kustomize 5. */
export const KUSTOMIZATION: Fields = {
  ...texts('apiVersion', 'kind', 'namePrefix', 'nameSuffix', 'namespace'),
  metadata: { ...texts('name', 'namespace'), ...METADATA },
  openapi: { path: 'file', version: 'text' },
  commonLabels: 'textMap',
  commonAnnotations: 'textMap',
  labels: [
    {
      pairs: 'textMap',
      includeSelectors: 'other',
      includeTemplates: 'other',
      includeVolumeClaimTemplates: 'other',
      fields: [{ ...GVK, path: 'text', create: 'other' }],
    },
  ],
  patches: [PATCH],
  patchesJson6902: [PATCH],
  patchesStrategicMerge: ['fileOrPatch'],
  images: [IMAGE],
  imageTags: [IMAGE],
  replacements: [REPLACEMENT],
  replicas: [{ name: 'text', count: 'other' }],
  vars: [{ name: 'text', objref: { ...ID, apiVersion: 'text' }, fieldref: texts('fieldPath') }],
  sortOptions: 'other',
  resources: ['resource'],
  bases: ['resource'],
  components: ['component'],
  crds: ['file'],
  configurations: ['file'],
  configMapGenerator: [GENERATOR],
  secretGenerator: [{ ...GENERATOR, type: 'text' }],
  generatorOptions: OPTIONS,
  helmGlobals: 'other',
  helmCharts: 'other',
  helmChartInflationGenerator: 'other',
  generators: ['plugin'],
  transformers: ['plugin'],
  validators: ['plugin'],
  buildMetadata: ['text'],
}

/** Each built-in plugin but Helm's, with those of its fields that name a file. */
export const PLUGINS = new Map<string, Fields>([
  ['ConfigMapGenerator', SOURCES],
  ['SecretGenerator', SOURCES],
  ['PatchTransformer', { path: 'file' }],
  ['PatchJson6902Transformer', { path: 'file' }],
  ['PatchStrategicMergeTransformer', { paths: ['fileOrPatch'] }],
  ['ReplacementTransformer', { replacements: [{ path: 'file' }] }],
  ['ValueAddTransformer', { targetFilePath: 'file' }],
  ['IAMPolicyGenerator', {}],
  ...[
    ...['Annotations', 'Hash', 'ImageTag', 'Label', 'Namespace'],
    ...['PrefixSuffix', 'Prefix', 'Suffix', 'ReplicaCount'],
  ].map((name): [string, Fields] => [`${name}Transformer`, {}]),
])

export interface Reference {
  readonly type: ReferenceType
  readonly text: string
  readonly field: FieldPath
  /** It was an address, and is now the path of what was fetched. */
  readonly isMounted?: boolean
}

export interface Reading {
  /** With each known field in its usual spelling. */
  readonly content: JsonObject
  readonly references: readonly Reference[]
  readonly unknownFields: readonly FieldPath[]
}

const KNOWN_NAMES = [...new Set(JSON.stringify(KUSTOMIZATION).match(/(?<=")\w+(?=":)/g))]

/** Whether an unknown field is a slip or stands in the wrong place, and so is not just new. */
export function isMisspelt(field: FieldPath): boolean {
  const name = String(field.at(-1)).toLowerCase()
  return ['spec', ...KNOWN_NAMES].some((known) => distance(known.toLowerCase(), name) <= 2)
}

/** Go matches a field in any letter case, and takes `ſ` for `s`. */
export const folded = (name: string): string => name.toUpperCase().toLowerCase()

/**
 * Finds what a file refers to. Flux reads the top kustomization file `leniently`: it drops unknown
 * fields, and takes a number or a boolean where text belongs.
 */
export function readFields(file: JsonObject, fields: Fields, leniently = false): Reading {
  const references: Reference[] = []
  const unknownFields: FieldPath[] = []

  function read(value: Json, shape: Shape, field: FieldPath): Json {
    if (shape === 'other' || value === null) return value
    if (Array.isArray(shape)) {
      if (!Array.isArray(value)) return value
      return value.map((item: Json, index) => read(item, shape[0] as Shape, [...field, index]))
    }
    if (typeof shape === 'string' && shape !== 'textMap') {
      const text = leniently && typeof value !== 'object' ? String(value) : value
      if (shape !== 'text' && typeof text === 'string' && text !== '') {
        references.push({ type: shape, text, field })
      }
      return text
    }
    if (!isObject(value)) return value
    const entries = Object.entries(value).flatMap(([key, item = null]) => {
      const known =
        shape === 'textMap'
          ? ([key, 'text'] as const)
          : Object.entries(shape as Fields).find(([name]) => folded(name) === folded(key))
      if (known) return [[known[0], read(item, known[1], [...field, key])]]
      unknownFields.push([...field, key])
      return leniently ? [] : [[key, item]]
    })
    return Object.fromEntries(entries) as JsonObject
  }

  return { content: read(file, fields, []) as JsonObject, references, unknownFields }
}
