import { describe, expect, it } from 'vitest'
import type { Facts } from '../../../src/manifests/findings/finding.js'
import type { Render } from '../../../src/manifests/objects.js'
import { app, check, helm, kustomization, object, REMOTE, render, unbuilt, web } from './renders.js'

const CONFINED: Facts = { scope: 'namespace', namespace: 'shop' }
const ENFORCED: Facts = { enforcesMultiTenancy: true }
const one = (...args: Parameters<typeof object>) => app([object(...args)])
const retyped = one(
  'ConfigMap shop/a',
  { data: { port: 80 } },
  { retypedFields: [{ path: ['data', 'port'], variables: ['N'], type: 'number' }] },
)
const beta = one('HelmRelease shop/db', { apiVersion: 'helm.toolkit.fluxcd.io/v2beta2' })
const sops = object('Secret shop/key', {}, { secret: { digest: 'a', isEncrypted: true } })
const refers = (namespace: string, rest = {}) => {
  const chart = {
    spec: { chart: 'db', sourceRef: { kind: 'HelmRepository', name: 'a', namespace } },
  }
  return app([
    object('HelmRelease shop/db', { spec: { chart }, ...rest }),
    object(`HelmRepository ${namespace}/a`, { apiVersion: 'source.toolkit.fluxcd.io/v1' }),
  ])
}
const broken = { outcome: 'failed', problem: { message: 'nil pointer', remedy: 'Mend it.' } }
const elsewhere = [object('ConfigMap other/a')]

describe('fails where Flux is sure to', () => {
  it.each<[string, Render, Facts]>([
    ['It broke.', unbuilt('failed'), {}],
    ['It has no namespace, and Flux supplies none.', one('ConfigMap a'), {}],
    ['It is in namespace `other`', app(elsewhere), CONFINED],
    ['It is cluster-wide', one('ClusterRole a'), { scope: 'namespace' }],
    ['It has no namespace, and with', one('Widget a'), CONFINED],
    ['`data.port` must be a string, and `N` makes it a number', retyped, {}],
    ['removed `helm.toolkit.fluxcd.io/v2beta2`', beta, { extensionVersion: '1.23.0' }],
    ['encrypted with SOPS', app([sops]), {}],
    ['Its source is in namespace `flux-system`', refers('flux-system'), ENFORCED],
    ['nil pointer', helm([], broken), {}],
    ['nil pointer', helm([], { ...broken, files: undefined }), {}],
  ])('%s', (message, desired, facts) => {
    expect(check(render(), desired, facts)).toMatchObject({
      outcome: 'failed',
      kustomizations: [{ id: 'shop/app', outcome: 'failed' }],
      failures: [{ message: expect.stringContaining(message), remedy: expect.any(String) }],
    })
  })

  it('names the object, its file and its line', () => {
    expect(check(render(), app(elsewhere), CONFINED).failures).toMatchObject([
      { object: 'ConfigMap other/a', file: { path: 'deploy/objects.yaml', line: 3 } },
    ])
  })
})

describe('says nothing of', () => {
  const managed = { annotations: { 'clusterconfig.azure.com/use-managed-source': 'true' } }
  const ignored = { annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'Ignore' } }
  it.each<[string, Render, Facts]>([
    ['an unknown kind with no namespace', one('Widget a'), { scope: 'cluster' }],
    ["another group's Service", one('Service a', { apiVersion: 'example.com/v1' }), {}],
    ['another namespace under an unknown scope', app(elsewhere), { namespace: 'shop' }],
    ['a namespace that is an unknown variable', one('ConfigMap ${NS}/a'), CONFINED],
    ['its own Namespace', one('Namespace shop'), CONFINED],
    [
      'what another account applies',
      app(elsewhere, { parent: 'shop/top', serviceAccountName: 'admin' }),
      CONFINED,
    ],
    ['an object that Flux skips', one('ConfigMap a', ignored), {}],
    ['SOPS where it is decrypted', app([sops], { decrypts: true }), {}],
    ['a reference without multi-tenancy', refers('other'), { enforcesMultiTenancy: false }],
    ['a reference that Azure rewrites', refers('other', managed), ENFORCED],
    ["a chart's object with no namespace", helm([object('ConfigMap a')]), CONFINED],
    ['an untouched chart from elsewhere', helm([], { ...REMOTE, isUntouched: true }), {}],
  ])('%s', (_, desired, facts) => {
    expect(check(render(), desired, facts)).toMatchObject({ outcome: 'passed', warnings: [] })
  })
})

describe('only warns', () => {
  const selecting = (value: string) =>
    object('Deployment shop/a', {
      spec: { selector: { matchLabels: value === 'a' ? { app: value } : { tier: value } } },
    })
  const twice = render(kustomization('a', [web()]), kustomization('b', [web()]))
  const unknownFields = [{ field: 'resource', place: { path: 'kustomization.yaml' } }]
  it.each<[string, Render, Render, Facts?]>([
    ['builds no objects', render(), app([])],
    ['unknown field `resource`', render(), app([web()], { unknownFields })],
    ['`spec.selector` change', app([selecting('a')]), app([selecting('b')])],
    ['`shop/a`, `shop/b`', render(), twice],
    ['1.23.0 removed', render(), beta],
    ['would have 1.9.1', render(), beta, { extensionVersion: '1.9.1' }],
    ['by default', render(), refers('other')],
    ['is resumed', render(), app([object('ConfigMap a')], { isSuspended: true })],
  ])('%s', (message, running, desired, facts) => {
    expect(check(running, desired, facts)).toMatchObject({
      outcome: 'passed',
      warnings: [{ message: expect.stringContaining(message), remedy: expect.any(String) }],
    })
  })

  it('not of an immutable field under force, unless that loses data', () => {
    const claim = (mode: string) =>
      object('PersistentVolumeClaim shop/a', { spec: { accessModes: [mode] } })
    const forced = (...objects: ReturnType<typeof object>[]) => app(objects, { force: true })
    expect(check(forced(selecting('a')), forced(selecting('b'))).warnings).toEqual([])
    expect(check(forced(claim('a')), forced(claim('b'))).dataLosses).toHaveLength(1)
  })
})

describe('a fault that the running commit has too', () => {
  it.each([false, undefined])('still fails when health is %s', (isHealthy) => {
    expect(check(app([sops]), app([sops]), { isHealthy }).outcome).toBe('failed')
  })

  it('is folded away when the cluster is healthy', () => {
    expect(check(app([sops]), app([sops]), { isHealthy: true })).toMatchObject({
      outcome: 'passed',
      warnings: [],
      preexisting: { others: [{ message: expect.stringContaining('the check may be wrong') }] },
    })
  })

  it('excuses only its own cause', () => {
    const desired = app([...elsewhere, object('Service other/b'), object('Service third/c')])
    const { failures } = check(app(elsewhere), desired, { ...CONFINED, isHealthy: true })
    expect(failures.map(({ object }) => object)).toEqual(['Service third/c'])
  })

  it('leaves a kustomization that does not build here unchecked', () => {
    const healthy = { isHealthy: true }
    expect(check(unbuilt('failed'), unbuilt('failed'), healthy).outcome).toBe('not-checked')
    expect(check(unbuilt('failed'), unbuilt('failed', 'Worse.'), healthy).outcome).toBe('failed')
  })
})

it('gives each kustomization its outcome, and the whole the worst', () => {
  const bucket = kustomization('b', [], {
    outcome: 'not-checked',
    problem: { message: 'A bucket.' },
  })
  expect(check(render(), render(kustomization('a', [web()]), bucket))).toMatchObject({
    outcome: 'not-checked',
    kustomizations: [{ outcome: 'passed' }, { outcome: 'not-checked' }],
    notChecked: [{ object: 'Kustomization shop/b', message: 'A bucket.' }],
  })
})
