// Writes the schemas that manifests are validated against, from a real kube-apiserver with the
// kinds of `flux install --export`: `npx tsx scripts/schemas.ts`. With --check, only compares.
import { readFileSync, writeFileSync } from 'node:fs'
import { type ApiServer, withApiServer } from '../e2e/api-server/api-server.js'
import { enterLoopbackNamespace } from '../e2e/isolation.js'
import type { Schema, SchemaSet } from '../src/manifests/schemas/schema.js'

const FOLDER = 'src/manifests/schemas/generated'
const KEYWORDS =
  /^(type|default|nullable|required|enum|pattern|(min|max)(imum|Length|Items)|x-kubernetes-(int-or-string|embedded-resource|preserve-unknown-fields|list-map-keys|validations))$/

interface Published extends Schema {
  readonly allOf?: readonly Schema[]
  readonly 'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[]
}

interface Definition {
  metadata: { labels: Record<string, string> }
  spec: {
    group: string
    names: { kind: string }
    versions: { name: string; served: boolean; schema: { openAPIV3Schema: Schema } }[]
  }
}

function mapValues<T, U>(record: Readonly<Record<string, T>>, change: (value: T) => U) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]))
}

function compact(schema: Published, refer: (name: string) => string): Schema {
  const { $ref = schema.allOf?.[0]?.$ref, properties, items, additionalProperties: others } = schema
  if ($ref) return { $ref: refer($ref.replace(/.*\//, '')) }
  const inner = (one: Schema): Schema => compact(one, refer)
  const listType = schema['x-kubernetes-list-type']
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => KEYWORDS.test(keyword))),
    'x-kubernetes-list-type': listType === 'atomic' ? undefined : listType,
    properties: properties && mapValues(properties, inner),
    items: items && inner(items),
    additionalProperties: typeof others === 'object' ? inner(others) : others,
  }
}

/** Flux applies no status. */
function withoutStatus(schema: Schema): Schema {
  const { status, ...properties } = schema.properties ?? {}
  return { ...schema, properties }
}

function kubernetesSchemas(server: ApiServer): SchemaSet {
  const get = (path: string) => JSON.parse(server.kubectl(['get', '--raw', path]))
  const published: Record<string, Published> = {}
  const served = new Set<string>()
  for (const path of Object.keys(get('/openapi/v3').paths)) {
    const apiVersion = /^(?:api\/(?=v1)|apis\/(?=.+\/))(.+)/.exec(path)?.[1]
    if (!apiVersion || apiVersion.includes('fluxcd.io')) continue
    Object.assign(published, get(`/openapi/v3/${path}`).components.schemas)
    for (const { name, kind, verbs } of get(`/${path}`).resources) {
      if (!name.includes('/') && verbs.includes('patch')) served.add(`${apiVersion}/${kind}`)
    }
  }
  const kinds: Record<string, Schema> = {}
  const types: Record<string, Schema> = {}
  const roots = new Map<string, string>()
  for (const [name, schema] of Object.entries(published)) {
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      const key = [group, version, kind].filter(Boolean).join('/')
      if (served.has(key)) roots.set(name, key)
    }
  }
  // A type goes by its own name, and with its group and version where two have the same.
  function refer(name: string): string {
    const words = name.split('.')
    const namesakes = Object.keys(published).filter((one) => one.endsWith(`.${words.at(-1)}`))
    const short = words.slice(namesakes.length > 1 ? -3 : -1).join('.')
    if (types[short]) return short
    types[short] = {}
    const schema = published[name] ?? {}
    types[short] = compact(roots.has(name) ? withoutStatus(schema) : schema, refer)
    return short
  }
  for (const [name, key] of roots) kinds[key] = { $ref: refer(name) }
  return { version: get('/version').gitVersion.match(/\d+\.\d+/)[0], kinds, types }
}

function fluxSchemas(server: ApiServer): SchemaSet {
  const definitions: Definition[] = JSON.parse(server.kubectl(['get', 'crd', '-o', 'json'])).items
  const kinds = definitions.flatMap(({ spec: { group, names, versions } }) =>
    versions
      .filter(({ served }) => served)
      .map(({ name, schema }) => [
        `${group}/${name}/${names.kind}`,
        compact(withoutStatus(schema.openAPIV3Schema), String),
      ]),
  )
  const version = definitions[0]?.metadata.labels['app.kubernetes.io/version'] ?? ''
  return { version: version.slice(1).replace(/\.\d+$/, ''), kinds: Object.fromEntries(kinds) }
}

/** One schema a line, so that a diff shows which changed. */
function textOf({ version, kinds, types = {} }: SchemaSet): string {
  const lines = (schemas: SchemaSet['kinds']): string =>
    Object.keys(schemas)
      .sort()
      .map((name) => `\n"${name}":${JSON.stringify(schemas[name])}`)
      .join(',')
  return `{"version":"${version}",\n"kinds":{${lines(kinds)}},\n"types":{${lines(types)}}}\n`
}

enterLoopbackNamespace()
const sets = await withApiServer((server) => ({
  kubernetes: kubernetesSchemas(server),
  flux: fluxSchemas(server),
}))
for (const [name, set] of Object.entries(sets)) {
  const file = `${FOLDER}/${name}.json`
  if (!process.argv.includes('--check')) writeFileSync(file, textOf(set))
  else if (readFileSync(file, 'utf8') === textOf(set)) console.log(`${file} matches the program.`)
  else {
    console.error(`${file} does not match the program. Commit \`npx tsx scripts/schemas.ts\`.`)
    process.exitCode = 1
  }
}
