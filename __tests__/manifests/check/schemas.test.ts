import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { SCHEMA_CASES } from '../../../e2e/api-server/schema-cases.js'
import type { Facts } from '../../../src/manifests/findings/finding.js'
import type { JsonObject, RenderedObject } from '../../../src/manifests/objects.js'
import { toApplied } from '../../../src/manifests/render/post-build.js'
import { KUBERNETES_SCHEMAS } from '../../../src/manifests/schemas/catalog.js'
import { RULES } from '../../../src/manifests/schemas/rules/table.js'
import { app, check, helm, object, render, web } from './renders.js'

const applied = (whole: object) => toApplied(whole as JsonObject, {}).object
const written = (type: string, fields = '', namespace = 'shop') => {
  const [apiVersion, kind] = type.split(' ')
  return applied({ apiVersion, kind, metadata: { name: 'a', namespace }, ...parse(`{${fields}}`) })
}
const pod = (container: object) =>
  web('a', { containers: [{ name: 'a', image: 'a', ...container }] })
const release = (spec: object) => object('HelmRelease shop/a', { spec })

/** What the check says of these objects, one line for each finding. */
function told(objects: RenderedObject[], facts?: Facts) {
  const { failures, warnings } = check(render(), app(objects), facts)
  return [
    ...failures.map(({ message, remedy }) => `failure: ${message} ${remedy}`),
    ...warnings.map(({ message, remedy }) => `warning: ${message} ${remedy}`),
  ].join('\n')
}

it('fails what a real API server refuses, and nothing else', () => {
  const wrong = SCHEMA_CASES.filter(
    (one) => told([applied(one.object)]).startsWith('failure') !== one.isRefused,
  )
  expect(wrong.map(({ title }) => title)).toEqual([])
})

it('has rules only for types that exist', () => {
  expect(Object.keys(RULES).filter((type) => !KUBERNETES_SCHEMAS.types![type])).toEqual([])
})

it.each<[RegExp, RenderedObject, Facts?]>([
  [/^warning: .*readinesProbe.* `readinessProbe`.* without it/, pod({ readinesProbe: {} })],
  [/^warning: .*limits.* under `resources`/, pod({ limits: {} })],
  [/^failure: `spec.replicas` .*"two"/, object('Deployment shop/a', { spec: { replicas: 'two' } })],
  [/^failure: .*limits.memory.*256MB/, pod({ resources: { limits: { memory: '256MB' } } })],
  [/^failure: .*`Deploymnet`.* `Deployment`/, written('apps/v1 Deploymnet')],
  [/^failure: .*1.25 removed.* `policy\/v1`/, written('policy/v1beta1 PodDisruptionBudget')],
  [/^warning: .*`sohp`. Did you mean `shop`/, written('v1 ConfigMap', '', 'sohp')],
  [/^failure: `spec.vaules` .* `values`/, release({ vaules: {} })],
  [/^failure: `spec.remediation` .* under `install`/, release({ remediation: {} })],
  [
    /^warning: `metadata.labels` .* `v` is a number/,
    written('v1 ConfigMap', 'metadata: {name: a, namespace: a, labels: {v: 1}}'),
  ],
])('says %s', (words, one, facts) => {
  expect(told([one], facts)).toMatch(words)
})

describe('what depends on a version', () => {
  const flowSchema = written('flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema')
  const policy = written('admissionregistration.k8s.io/v1 MutatingAdmissionPolicy')
  const novel = release({ postRenderStrategy: 'combined' })
  it.each<[string, RenderedObject, Facts]>([
    ['warning', flowSchema, {}],
    ['warning', flowSchema, { kubernetesVersion: '1.31.8' }],
    ['failure', flowSchema, { kubernetesVersion: 'v1.32' }],
    ['warning', policy, {}],
    ['warning', policy, { kubernetesVersion: '1.36' }],
    ['failure', policy, { kubernetesVersion: '1.33' }],
    ['warning', novel, {}],
    ['warning', novel, { extensionVersion: '1.26.0' }],
    ['failure', novel, { extensionVersion: '1.24.1' }],
    ['warning', pod({ imagePullPolicy: 'Sometimes' }), { kubernetesVersion: '1.40' }],
  ])('is a %s', (severity, one, facts) => {
    expect(told([one], facts).split(':')[0]).toBe(severity)
  })
})

it.each<[string, RenderedObject]>([
  [
    'a value that the cluster fills in',
    object('Deployment shop/a', { spec: { replicas: '${N}' } }),
  ],
  [
    'a label that it fills in',
    object('Deployment shop/a', { spec: { selector: { matchLabels: { app: '${APP}' } } } }),
  ],
  ['a whole list that it fills in', pod({ env: '${ENV}', ports: [{ containerPort: '${PORT}' }] })],
  [
    "a patch for one of AKS's objects",
    written('apps/v1 Deployment', 'spec: {replicas: 3}', 'kube-system'),
  ],
  ['a kind that is defined elsewhere', written('cert-manager.io/v1 Certificate', 'spec: 1')],
  ['an alpha API', written('admissionregistration.k8s.io/v1alpha1 MutatingAdmissionPolicy')],
  [
    'a release to which Azure gives the source',
    object('HelmRelease shop/a', {
      annotations: { 'clusterconfig.azure.com/use-managed-source': 'true' },
      spec: { chart: { spec: { chart: './a' } } },
    }),
  ],
])('says nothing of %s', (_, one) => {
  expect(told([one])).toBe('')
})

it('quotes no secret', () => {
  const words = told([
    pod({ env: [{ name: 'PASSWORD', value: 918273 }], args: '--token=hunter2' }),
    written('v1 Secret', 'data: {a: hunter2!}'),
    written(
      'source.toolkit.fluxcd.io/v1 GitRepository',
      'spec: {interval: 1m, url: "htps://me:hunter2@a.io"}',
    ),
  ])
  expect(words.match(/^failure/gm)).toHaveLength(4)
  expect(words).not.toMatch(/918273|hunter2/)
})

describe("a chart's object", () => {
  const labelled = written('v1 ConfigMap', 'metadata: {name: a, labels: {v: 1.0.0+abc}}')
  const outcomeOf = (...args: Parameters<typeof helm>) => check(render(), helm(...args)).outcome
  it('fails where it is sure', () => {
    expect(outcomeOf([labelled])).toBe('failed')
    expect(outcomeOf([labelled], { isPartial: true })).toBe('passed')
    expect(outcomeOf([{ ...labelled, dependsOnCluster: true }])).toBe('passed')
  })

  it('may have what only server-side apply refuses', () => {
    expect(outcomeOf([pod({ env: [{ name: 'A' }, { name: 'A' }] })])).toBe('passed')
  })
})

describe('a kind that the manifests define', () => {
  const definition = (spec: string) =>
    written(
      'apiextensions.k8s.io/v1 CustomResourceDefinition',
      `metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced,
       names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true,
       schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, ${spec}}}}}}]}`,
    )
  const widget = (spec: string, type = 'example.com/v1 Widget') => written(type, `spec: {${spec}}`)
  const widgets = definition(`required: [size, mode], properties: {
    size: {type: integer, maximum: 9}, mode: {type: string, default: a, enum: [a, b]},
    id: {type: string, pattern: '^(?i)a$'}, free: {type: object, x-kubernetes-preserve-unknown-fields: true}},
    x-kubernetes-validations: [{rule: "!has(self.free) || self.mode == 'b'", message: only b is free}, {rule: 'self.size > 99'}]`)
  it.each([
    ['', 'size: 1, id: A'],
    ['', 'size: 1, mode: b, free: {any: thing}'],
    ['failure: `spec.size` is missing', ''],
    ['failure: `spec.size` must be at most 9', 'size: 10'],
    ['failure: `spec.colour` is an unknown field', 'size: 1, colour: red'],
    ['failure: `spec` breaks a rule of its kind: only b is free', 'size: 1, free: {}'],
  ])('gives "%s" for {%s}', (start, spec) => {
    expect(told([widgets, widget(spec)]).slice(0, start.length || undefined)).toBe(start)
  })

  it('must be in a version that is served', () => {
    expect(told([widgets, widget('', 'example.com/v2 Widget')])).toMatch(/^failure: .*serve `v2`/)
    expect(told([widgets, widget('', 'example.com/v1 Wigdet')])).toMatch(/^warning: .*Widget/)
  })

  it("is not sure by a definition from a chart's crds/", () => {
    expect(told([{ ...widgets, isFromCrds: true }, widget('')])).toMatch(/^warning/)
  })

  it('survives a definition of any shape', () => {
    const odd = definition(
      'properties: {a: null, b: {items: {required: 1, enum: a, properties: [1]}}}',
    )
    expect(told([odd, widget('a: 1, b: [{constructor: 1}]')])).toBe('')
  })

  // Last, because no pattern is tried after one has run out of time.
  it('gives up on a pattern that would never end', () => {
    const slow = definition("properties: {a: {type: string, pattern: '^(a+)+$'}}")
    expect(told([slow, widget(`a: ${'a'.repeat(60)}b`)])).toBe('')
  })
})
