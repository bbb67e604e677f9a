import { describe, expect, it } from 'vitest'
import type { Facts } from '../../../src/manifests/findings/finding.js'
import { app, check, object, render } from './renders.js'

const waiting = (name: string, ...dependsOn: (string | object)[]) =>
  object(`HelmRelease shop/${name}`, {
    spec: { dependsOn: dependsOn.map((one) => (typeof one === 'string' ? { name: one } : one)) },
  })
const from = (name: string) =>
  object('HelmRelease shop/web', {
    spec: { chart: { spec: { chart: 'web', sourceRef: { kind: 'HelmRepository', name } } } },
  })
const repository = object('HelmRepository shop/bitnami', {
  apiVersion: 'source.toolkit.fluxcd.io/v1',
})

describe('dependsOn', () => {
  it('fails once for a cycle, and shows it', () => {
    const objects = [
      waiting('a', 'b'),
      waiting('b', 'c'),
      waiting('c', 'b'),
      waiting('d', 'a', 'c'),
    ]
    expect(check(render(), app(objects)).failures).toMatchObject([
      { object: 'HelmRelease shop/b', message: expect.stringContaining('`b` → `c` → `b`') },
    ])
  })

  it('is no cycle where an expression decides', () => {
    const objects = [waiting('a', 'b'), waiting('b', { name: 'a', readyExpr: 'true' })]
    expect(check(render(), app(objects))).toMatchObject({ outcome: 'passed', warnings: [] })
  })
})

describe('a source that is not declared', () => {
  it('is a warning with the likely name, since another configuration may make it', () => {
    expect(check(render(), app([repository, from('bitnam')]))).toMatchObject({
      outcome: 'passed',
      warnings: [{ message: expect.stringMatching(/shop\/bitnam`.*Did you mean `bitnami`/) }],
    })
  })

  it('fails if this change deletes it', () => {
    const before = app([repository, from('bitnami')])
    expect(check(before, app([from('bitnami')]))).toMatchObject({
      failures: [{ message: expect.stringContaining('which this change deletes') }],
      warnings: [],
    })
    expect(check(before, app([from('bitnami')], { prune: false })).outcome).toBe('passed')
  })
})

describe("a release outside the configuration's namespace", () => {
  const KNOWN: Facts = { namespace: 'shop', enforcesMultiTenancy: true, otherNamespaces: [] }

  const spec = { chart: { spec: { chart: 'a', sourceRef: { kind: 'HelmRepository', name: 'a' } } } }
  const binding = object('RoleBinding web/a', {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    roleRef: { kind: 'ClusterRole', name: 'admin' },
    subjects: [{ kind: 'ServiceAccount', name: 'flux-applier' }],
  })
  const counts = (facts: Facts, more = {}, ...others: (typeof binding)[]) => {
    const charts = object('HelmRepository web/a', { apiVersion: repository.apiVersion })
    const release = object('HelmRelease web/a', { spec: { ...spec, ...more } })
    const { failures, warnings } = check(render(), app([charts, release, ...others]), facts)
    return [failures.length, warnings.length]
  }

  it('fails where multi-tenancy is sure to refuse it, and warns where it may', () => {
    expect(counts(KNOWN)).toEqual([1, 0])
    expect(counts({ ...KNOWN, otherNamespaces: undefined })).toEqual([0, 1])
    expect(counts({ defaultNamespace: 'shop' })).toEqual([0, 1])
  })

  it('passes where it has an account', () => {
    expect(counts({ ...KNOWN, enforcesMultiTenancy: false })).toEqual([0, 0])
    expect(counts({ ...KNOWN, otherNamespaces: ['web'] })).toEqual([0, 0])
    expect(counts(KNOWN, { serviceAccountName: 'deployer' })).toEqual([0, 0])
    expect(counts(KNOWN, {}, binding)).toEqual([0, 0])
  })
})
