// Holds what the sandbox's cluster refuses, and its words, to a real kube-apiserver and etcd:
// `bash .ci/run refusals`.
import assert from 'node:assert/strict'
import { enterLoopbackNamespace } from '../isolation.js'
import { API_KINDS, groupOf, resourceOf } from '../../sandbox/flux/api-kinds.js'
import { type ApiServer, withApiServer } from './api-server.js'
import { sandboxRefusal } from './comparison.js'
import { NAMESPACES, REFUSAL_CASES, subjectOfCase } from './refusal-cases.js'

interface Resource {
  name: string
  kind: string
  namespaced: boolean
  verbs: string[]
}

function checkKinds(server: ApiServer): void {
  const versions = server.kubectl(['api-versions']).trim().split('\n')
  const served = versions.flatMap((apiVersion) => {
    const url = `${groupOf({ apiVersion }) ? '/apis' : '/api'}/${apiVersion}`
    const resources: Resource[] = JSON.parse(server.kubectl(['get', '--raw', url])).resources
    return resources
      .filter(({ name, verbs }) => !name.includes('/') && verbs.includes('patch'))
      .map(({ name, kind, namespaced }) => [apiVersion, kind, name, namespaced].join(' '))
  })
  const modelled = API_KINDS.map(({ apiVersion, kind, isNamespaced }) =>
    [apiVersion, kind, resourceOf(kind), isNamespaced].join(' '),
  )
  assert.deepEqual(modelled.sort(), served.sort())
  console.log(`The sandbox serves the same ${served.length} kinds and versions.`)
}

enterLoopbackNamespace()
await withApiServer((server) => {
  checkKinds(server)
  server.addConfiguration(NAMESPACES.cluster, 'cluster')
  server.addConfiguration(NAMESPACES.namespace, 'namespace')
  const differing = REFUSAL_CASES.filter((one) => {
    if (one.earlier) server.apply(...one.earlier)
    const real = server.refusal(subjectOfCase(one))
    const sandbox = sandboxRefusal(one)
    const agrees = sandbox === real && one.isRefused === (real !== undefined)
    console.log(`${agrees ? 'same' : 'DIFFERS'}  ${real ? 'refused ' : 'accepted'}  ${one.title}`)
    if (!agrees) console.log(`  API server: ${real}\n  sandbox:    ${sandbox}`)
    return !agrees
  })
  console.log(`${REFUSAL_CASES.length - differing.length} of ${REFUSAL_CASES.length} cases agree.`)
  if (differing.length > 0) process.exitCode = 1
})
