// Holds the manifest check's failures and its tables to a real kube-apiserver and etcd:
// `bash .ci/run findings`.
import assert from 'node:assert/strict'
import { stringify } from 'yaml'
import { enterLoopbackNamespace } from '../isolation.js'
import { groupKind, KNOWN_SCOPES } from '../../src/manifests/diff/kinds.js'
import { checkManifests } from '../../src/manifests/findings/check.js'
import { type ApiServer, withApiServer } from './api-server.js'
import { FINDING_CASES, type FindingCase } from './finding-cases.js'
import { NAMESPACES } from './refusal-cases.js'
import { renderText } from './render-text.js'
import { SCHEMA_CASES } from './schema-cases.js'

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

async function agrees(server: ApiServer, one: FindingCase): Promise<boolean> {
  const { scope = 'cluster', value = '12', earlier } = one
  const namespace = NAMESPACES[scope]
  const substitute = { N: value, quote: '"' }
  const render = (object: object) => renderText(stringify(object), { namespace, substitute })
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
  const cases = [...FINDING_CASES, ...SCHEMA_CASES]
  let agreeing = 0
  for (const one of cases) agreeing += Number(await agrees(server, one))
  console.log(`${agreeing} of ${cases.length} cases agree.`)
  if (agreeing < cases.length) process.exitCode = 1
})
