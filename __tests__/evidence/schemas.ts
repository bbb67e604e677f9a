import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import Ajv from 'ajv-draft-04'
import { readReference, referencePath } from './reference.js'

type Use = 'PUT' | 'PATCH' | 'answer'

const CHILDREN =
  'swagger/kubernetesconfiguration/resource-manager/Microsoft.KubernetesConfiguration'
const CLUSTERS = 'swagger/hybridkubernetes/resource-manager/Microsoft.Kubernetes'
const TYPES = {
  fluxconfigurations: {
    ...{ folder: CHILDREN, file: 'fluxconfiguration', bicep: 'fluxConfigurations' },
    ...{ model: 'FluxConfiguration', patch: 'FluxConfigurationPatch' },
    newestSwagger: '2024-04-01-preview',
  },
  extensions: {
    ...{ folder: CHILDREN, file: 'extensions', bicep: 'extensions' },
    ...{ model: 'Extension', patch: 'patchExtension', newestSwagger: '2023-05-01' },
  },
  connectedclusters: {
    ...{ folder: CLUSTERS, file: 'connectedClusters', bicep: 'connectedClusters' },
    ...{ model: 'ConnectedCluster', patch: 'ConnectedClusterPatch' },
    newestSwagger: '2024-07-01-preview',
  },
}
const RESOURCE = /\/(fluxconfigurations|extensions|connectedclusters)(\/[^/]+)?$/
const BICEP = { required: 1, readOnly: 2, fromUrl: 8 }
const MAX_DEPTH = 8

/** Azure answers with nulls where its schemas allow none, and a PATCH removes with them. */
function typed(type: string, rest = {}) {
  return { type: [type, 'null'], ...rest }
}

/** Azure changes the letter case of some values, such as a Git provider. */
function enumOf(values: string[], use: Use) {
  const lowerCase = use === 'answer' ? values.map((value) => value.toLowerCase()) : []
  return { enum: [...new Set([...values, ...lowerCase]), null] }
}

/** Stricter than Azure: a field that the schema lacks is an error, as is a read-only one in a request. */
function objectOf(fields, others, use: Use) {
  const usable = fields.filter(({ isReadOnly }) => use === 'answer' || !isReadOnly)
  const required = usable.filter(({ isRequired }) => isRequired && use !== 'PATCH')
  return typed('object', {
    properties: Object.fromEntries(usable.map(({ name, schema }) => [name, schema])),
    additionalProperties: others ?? fields.length === 0,
    ...(required.length > 0 && { required: required.map(({ name }) => name) }),
  })
}

function fromSwagger(file: string, node, use: Use, depth = 0) {
  if (depth > MAX_DEPTH) return {}
  if (node.$ref) {
    const [path, name] = node.$ref.split('#/definitions/')
    const target = path ? resolve(dirname(file), path) : file
    return fromSwagger(target, readReference(target).definitions[name], use, depth)
  }
  const inner = (child) => fromSwagger(file, child, use, depth + 1)
  if (node.enum) return enumOf(node.enum, use)
  if (node.type === 'array') return typed('array', { items: inner(node.items) })
  if (node.type && node.type !== 'object') return typed(node.type)
  const bases = (node.allOf ?? []).map((base) => fromSwagger(file, base, use, depth))
  const inherited = bases.flatMap(({ properties, required }) =>
    Object.entries(properties).map(([name, schema]) => {
      return { name, schema, isRequired: required?.includes(name) }
    }),
  )
  const own = Object.entries(node.properties ?? {}).map(([name, field]) => ({
    name,
    schema: inner(field),
    isReadOnly: field.readOnly,
    isRequired: node.required?.includes(name),
  }))
  const others = node.additionalProperties && inner(node.additionalProperties)
  return objectOf([...inherited, ...own], others, use)
}

function fromBicep(types, { $ref }, use: Use, depth = 0) {
  if (depth > MAX_DEPTH) return {}
  const nodeAt = (reference: string) => types[reference.slice(2)]
  const inner = (child) => fromBicep(types, child, use, depth + 1)
  const node = nodeAt($ref)
  if (node.$type === 'ArrayType') return typed('array', { items: inner(node.itemType) })
  if (node.$type === 'AnyType') return {}
  if (node.$type === 'StringLiteralType') return enumOf([node.value], use)
  if (node.$type === 'UnionType') {
    return enumOf(
      node.elements.flatMap((element) => nodeAt(element.$ref).value ?? []),
      use,
    )
  }
  if (node.$type !== 'ObjectType') return typed(node.$type.replace('Type', '').toLowerCase())
  const fields = Object.entries(node.properties).map(([name, { type, flags }]) => ({
    name,
    schema: inner(type),
    isReadOnly: flags & (BICEP.readOnly | BICEP.fromUrl),
    isRequired: flags & BICEP.required,
  }))
  return objectOf(fields, node.additionalProperties && inner(node.additionalProperties), use)
}

/** The swagger of an api-version, or its Bicep types where there is none. */
function schemaOf(type: keyof typeof TYPES, version: string, use: Use) {
  const { folder, file, bicep, model, patch, newestSwagger } = TYPES[type]
  const stage = version.endsWith('preview') ? 'preview' : 'stable'
  const swagger = referencePath(folder, stage, version, `${file}.json`)
  if (existsSync(swagger)) {
    return fromSwagger(swagger, { $ref: `#/definitions/${use === 'PATCH' ? patch : model}` }, use)
  }
  const types = readReference('bicep-types', `${bicep}-${version}.json`)
  const schema = fromBicep(types, types.find(({ $type }) => $type === 'ResourceType').body, use)
  if (use !== 'PATCH') return schema
  // Bicep has no PATCH, so the newest swagger says which properties one may hold.
  const patchable = schemaOf(type, newestSwagger, use)
  const allowed = patchable.properties.properties.properties
  for (const name in allowed) allowed[name] = schema.properties.properties.properties[name]
  return patchable
}

const ajv = new Ajv({ allErrors: true, allowUnionTypes: true })

function faultsOf(url: string, use: Use, body): string[] {
  const { pathname, searchParams } = new URL(url)
  const [, type, name] = RESOURCE.exec(pathname.toLowerCase()) ?? []
  if (!type) return []
  const version = searchParams.get('api-version')!
  const key = `${type}/${version}/${use}`
  if (!ajv.getSchema(key)) ajv.addSchema(schemaOf(type, version, use), key)
  const validate = ajv.getSchema(key)!
  return (name ? [body] : body.value).flatMap((resource) =>
    validate(resource)
      ? []
      : validate.errors!.map(
          ({ instancePath, message, params }) =>
            `${key}: ${instancePath} ${message} ${JSON.stringify(params)}`,
        ),
  )
}

/** What Azure's schemas hold against a write to an extension, a configuration or an Arc cluster. */
export function requestFaults({ method, url, body }): string[] {
  return method === 'PUT' || method === 'PATCH' ? faultsOf(url, method, body) : []
}

/** The same for a resource, or a list of them, that came back from `url`. */
export function answerFaults(url: string, body: unknown): string[] {
  return faultsOf(url, 'answer', body)
}
