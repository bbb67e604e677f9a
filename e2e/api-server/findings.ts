// Holds the manifest check's failures and its tables to a real kube-apiserver and etcd:
// `bash .ci/run findings`.
import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { stringify } from 'yaml'
import { enterLoopbackNamespace } from '../isolation.js'
import { groupKind, KNOWN_SCOPES } from '../../src/manifests/diff/kinds.js'
import { checkManifests } from '../../src/manifests/findings/check.js'
import { mustBeString } from '../../src/manifests/findings/string-fields.js'
import type { FieldPath } from '../../src/manifests/objects.js'
import { Renderer } from '../../src/manifests/render/renderer.js'
import { machine } from '../manifests/machine.js'
import { type ApiServer, withApiServer } from './api-server.js'
import { FINDING_CASES, type FindingCase } from './finding-cases.js'
import { NAMESPACES } from './refusal-cases.js'

interface Schema {
  $ref?: string
  type?: string
  format?: string
  items?: Schema
  properties?: Record<string, Schema>
  additionalProperties?: Schema
  'x-kubernetes-group-version-kind'?: { group: string; version: string; kind: string }[]
}

function checkScopes(server: ApiServer): void {
  const lines = server.kubectl(['api-resources', '--no-headers']).trim().split('\n')
  const served = new Map(
    lines.map((line) => {
      const [apiVersion = '', namespaced, kind = ''] = line.trim().split(/\s+/).slice(-3)
      return [groupKind({ apiVersion, kind }), namespaced === 'true']
    }),
  )
  for (const [kind, isNamespaced] of KNOWN_SCOPES) {
    assert.equal(served.get(kind), isNamespaced, kind)
  }
  console.log(`All ${KNOWN_SCOPES.size} known kinds have the server's scope.`)
}

/** Every field of every known kind that the table calls a string must take no number or boolean. */
function checkStringFields(server: ApiServer): void {
  const openApi = JSON.parse(server.kubectl(['get', '--raw', '/openapi/v2']))
  const definitions: Record<string, Schema> = openApi.definitions
  function fieldsOf(given: Schema, path: FieldPath): { path: FieldPath; type?: string }[] {
    const name = given.$ref?.split('/').at(-1) ?? ''
    const { type, format, items, properties, additionalProperties } = definitions[name] ?? given
    const takesNumbers = format === 'int-or-string' || name.endsWith('.Quantity')
    const inner: [string | number, Schema][] = Object.entries(properties ?? {})
    if (items) inner.push([0, items])
    if (additionalProperties) inner.push(['key', additionalProperties])
    // An object without a schema takes anything, such as what looks like a pod's `env`.
    const isOpen = inner.length === 0 && (type ?? 'object') === 'object'
    const open =
      isOpen && !path.includes('managedFields') ? [{ path: [...path, 'env', 'value'] }] : []
    const below = name.endsWith('.JSONSchemaProps') ? [] : inner
    return [
      { path, type: takesNumbers ? 'number' : type },
      ...open,
      ...below.flatMap(([key, schema]) => fieldsOf(schema, [...path, key])),
    ]
  }
  const fields = Object.values(definitions).flatMap((schema) =>
    (schema['x-kubernetes-group-version-kind'] ?? [])
      .map(({ group, version, kind }) => ({ apiVersion: `${group}/${version}`, kind }))
      .filter((object) => KNOWN_SCOPES.has(groupKind(object)))
      .flatMap((object) => fieldsOf(schema, []).map((field) => ({ object, ...field })))
      .filter(({ path }) => path[0] !== 'status'),
  )
  const claimed = fields.filter(({ object, path }) => mustBeString(object, path))
  const wrong = claimed.filter(({ type }) => !['string', 'array', 'object'].includes(type ?? ''))
  assert.deepEqual(
    wrong.map(({ object, path }) => `${object.kind} ${path.join('.')}`),
    [],
  )
  const strings = (some: typeof fields): number =>
    some.filter(({ type }) => type === 'string').length
  console.log(
    `The table has ${strings(claimed)} of ${strings(fields)} string fields, and no field that takes a number.`,
  )
}

const renderer = new Renderer(machine)

async function agrees(server: ApiServer, one: FindingCase): Promise<boolean> {
  const { scope = 'cluster', value = '12', earlier } = one
  const namespace = NAMESPACES[scope]
  const substitute = { N: value, quote: '"' }
  const render = (object: object) => {
    const text = Buffer.from(stringify(object))
    const entry = {
      type: 'file',
      id: createHash('sha1').update(text).digest('hex'),
      size: text.length,
    } as const
    const kustomizations = [{ name: 'shop-app', path: '.', prune: false, force: false, substitute }]
    return renderer.render(
      { entries: new Map([['object.yaml', entry]]), read: async () => text },
      { name: 'shop', namespace, kustomizations },
    )
  }
  const { outcome, failures, warnings } = checkManifests(
    { scope, namespace, extensionVersion: '1.24.1' },
    { running: earlier && (await render(earlier)), desired: await render(one.object) },
  )
  if (earlier) server.apply(earlier)
  const files = { 'object.yaml': stringify(one.object) }
  const real = server.refusal({ files, path: '.', namespace, spec: { postBuild: { substitute } } })
  if (earlier) server.kubectl(['delete', '--wait=false', '-f', '-'], JSON.stringify(earlier))
  const found = (earlier ? warnings : failures)[0]?.message
  const isSame = [real, found].every((fault) => (fault !== undefined) === one.isRefused)
  console.log(`${isSame ? 'same' : 'DIFFERS'}  ${real ? 'refused ' : 'accepted'}  ${one.title}`)
  if (!isSame) console.log(`  API server: ${real}\n  check:      ${found ?? outcome}`)
  return isSame
}

enterLoopbackNamespace()
await withApiServer(async (server) => {
  checkScopes(server)
  server.addConfiguration(NAMESPACES.cluster, 'cluster')
  server.addConfiguration(NAMESPACES.namespace, 'namespace')
  let agreeing = 0
  for (const one of FINDING_CASES) agreeing += Number(await agrees(server, one))
  console.log(`${agreeing} of ${FINDING_CASES.length} cases agree.`)
  if (agreeing < FINDING_CASES.length) process.exitCode = 1
  checkStringFields(server)
})
