import { describe, expect, it } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { changesNothing } from '../../../src/core/manifests.js'
import { manifestsYaml } from '../../../src/manifests/diff/yaml.js'
import { checkManifests } from '../../../src/manifests/findings/check.js'
import { app, check, helm, kustomization, object, REMOTE, render, unbuilt, web } from './renders.js'

const diffOf = (...args: Parameters<typeof check>) => check(...args).diff
const actions = (...args: Parameters<typeof check>) =>
  diffOf(...args).objects.map(({ action, object }) => `${action} ${object}`)
const claim = object('PersistentVolumeClaim shop/data')
const KEEP = { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } }
const kept = object('PersistentVolumeClaim shop/data', KEEP)
const DELETED = 'deleted PersistentVolumeClaim shop/data'
const ORPHANED = 'orphaned PersistentVolumeClaim shop/data'
const secret = (digest: string, key = 'password') =>
  object('Secret shop/key', { data: { [key]: '***' } }, { secret: { digest, isEncrypted: false } })

it('gives the counts, the images and a unified diff', () => {
  const diff = diffOf(app([web(), claim]), app([web('shop/web:2'), object('Service shop/web')]))
  expect(diff.counts).toEqual({ deleted: 1, orphaned: 0, changed: 1, moved: 0, added: 1 })
  expect(diff.images).toEqual([
    { before: 'shop/web:1', after: 'shop/web:2', object: 'Deployment shop/web', count: 1 },
  ])
  expect(diff.objects[1]!.diff).toMatch(
    /^@@ .*\n- +- image: shop\/web:1\n\+ +- image: shop\/web:2\n/s,
  )
})

describe('what leaves the manifests', () => {
  const nested = (fields = {}, rest = {}) =>
    render(
      kustomization('app', [object('Kustomization shop/db', fields)]),
      kustomization('db', [claim], { parent: 'shop/app', ...rest }),
    )
  const GONE = 'deleted Kustomization shop/db'
  const definition = object('CustomResourceDefinition w', {
    spec: { group: 'example.com', names: { kind: 'Widget' } },
  })
  const widget = object('Widget shop/a')
  const resourcePolicy = { annotations: { 'helm.sh/resource-policy': 'keep' } }
  it.each([
    ['is pruned', app([claim]), app([]), [DELETED]],
    ['follows the new `prune`', app([claim]), app([], { prune: false }), [ORPHANED]],
    ['heeds `prune: disabled`', app([kept]), app([]), [ORPHANED]],
    ['goes with its kustomization', app([claim]), render(), [DELETED]],
    ['outlives one that does not prune', app([claim], { prune: false }), render(), [ORPHANED]],
    ['goes with a nested one', nested(), app([]), [DELETED, GONE]],
    ['outlives a suspended one', nested({}, { isSuspended: true }), app([]), [GONE, ORPHANED]],
    [
      'heeds `deletionPolicy`',
      nested({ spec: { deletionPolicy: 'Orphan' } }),
      app([]),
      [GONE, ORPHANED],
    ],
    ['stays under an orphaned one', nested(KEEP), app([]), ['orphaned Kustomization shop/db']],
    ['stays when the build fails', nested(), unbuilt('failed'), []],
    [
      'goes with its Namespace',
      app([object('Namespace shop'), kept]),
      app([kept]),
      ['deleted Namespace shop', DELETED],
    ],
    [
      'goes with its definition',
      app([definition, widget]),
      app([widget]),
      ['deleted CustomResourceDefinition w', 'deleted Widget shop/a'],
    ],
    ['goes with its release', helm([claim]), app([]), [DELETED, 'deleted HelmRelease shop/db']],
    [
      'is kept by Helm',
      helm([object('PersistentVolumeClaim data', resourcePolicy)]),
      app([]),
      ['deleted HelmRelease shop/db', ORPHANED],
    ],
  ])('%s', (_, running, desired, expected) => {
    expect(actions(running, desired)).toEqual(expected)
  })

  it('takes along what is still declared under it', () => {
    const [, db] = nested().kustomizations
    const declaration = object('Kustomization shop/db')
    const elsewhere = { ...db!, objects: [object('PersistentVolumeClaim other/data')] }
    const holding = (...more: (typeof claim)[]) =>
      render(kustomization('app', [declaration, ...more]), elsewhere)
    expect(actions(holding(object('Namespace shop')), holding())).toEqual([
      'deleted Namespace shop',
      'deleted PersistentVolumeClaim other/data',
      GONE,
    ])
  })

  it("takes along an unchanged chart's objects in its Namespace", () => {
    const [release] = helm([claim], {
      namespace: 'db',
      objects: [object('PersistentVolumeClaim data')],
    }).kustomizations
    const holding = (...objects: (typeof claim)[]) =>
      render(release!, kustomization('base', objects))
    expect(actions(holding(object('Namespace db')), holding())).toEqual([
      'deleted PersistentVolumeClaim db/data',
      'deleted Namespace db',
    ])
  })

  it('is not called an orphan when `prune` is not known', () => {
    const facts = { unknownPrune: ['shop/app'] }
    expect(diffOf(app([claim]), app([], { prune: false }), facts).objects).toMatchObject([
      { action: 'deleted', note: expect.stringContaining('not known') },
    ])
  })

  it.each([
    [claim, 1],
    [kept, 0],
  ])('moves, and is at risk unless it cannot be pruned', (moving, losses) => {
    const { diff, dataLosses } = check(
      app([moving]),
      render(kustomization('app', []), kustomization('db', [moving])),
    )
    expect(diff.objects).toMatchObject([{ action: 'moved' }])
    expect(dataLosses).toHaveLength(losses)
  })
})

it('pairs a ConfigMap across its hash, and keeps references out of the diff', () => {
  const using = (name: string, level: string) =>
    app([
      object(`ConfigMap shop/${name}`, { data: { level } }),
      web(undefined, { volumes: [{ configMap: { name } }] }),
    ])
  const { objects } = diffOf(using('web-bd4mhk7f2t', 'info'), using('web-9g5c6hh8kb', 'debug'))
  expect(objects).toEqual([
    {
      action: 'changed',
      object: 'ConfigMap shop/web-9g5c6hh8kb',
      note: 'It replaces `web-bd4mhk7f2t`.',
      diff: expect.stringContaining('-  level: info\n+  level: debug'),
    },
    {
      action: 'changed',
      object: 'Deployment shop/web',
      note: 'It now refers to `web-9g5c6hh8kb`.',
    },
  ])
})

it.each([secret('b'), secret('a', 'token')])('says that a Secret changed, and no more', (next) => {
  expect(diffOf(app([secret('a')]), app([next])).objects).toEqual([
    { action: 'changed', object: 'Secret shop/key' },
  ])
})

describe('a HelmRelease', () => {
  const edited = { files: { digest: 'b' } }
  it.each([
    ['new values', helm([], {}, { values: { a: 1 } }), [{ runsHelm: true }]],
    [
      'a new version',
      helm([], { ...edited, version: '1.0.1' }),
      [{ runsHelm: true, after: '1.0.1' }],
    ],
    [
      'an edit under `Revision`',
      helm([], { ...edited, reconcileStrategy: 'Revision' }),
      [{ runsHelm: true }],
    ],
    ['a new interval', helm([], {}, { interval: '1m' }), [{ runsHelm: false }]],
    ['an edit under the same version', helm([], edited), []],
  ])('with %s', (_, desired, releases) => {
    expect(diffOf(helm([]), desired).releases).toMatchObject(releases)
  })

  it('that is unchanged hides what its chart makes at random', () => {
    const made = (name: string) => helm([secret(name), object(`Pod ${name}`)])
    expect(changesNothing(diffOf(made('a'), made('b')))).toBe(true)
  })

  it('that is not rendered is told by version and values', () => {
    const remote = (version: string, tag: string) =>
      helm([], { ...REMOTE, version }, { values: { image: { repository: 'db', tag } } })
    expect(diffOf(remote('1.0.0', '16'), remote('2.0.0', '17'))).toMatchObject({
      releases: [{ name: 'db', before: '1.0.0', after: '2.0.0', isRendered: false }],
      images: [{ before: 'db:16', after: 'db:17' }],
    })
  })

  it('is not expected to upgrade for a variable that only becomes known', () => {
    const release = (image: string, unknownVariables: string[]) => {
      const one = {
        ...object('HelmRelease shop/db', { spec: { values: { image } } }),
        unknownVariables,
      }
      return app([one], { charts: [{ ...REMOTE, release: one, name: 'db' }] })
    }
    const { releases } = diffOf(release('${IMAGE}', ['IMAGE']), release('db:16', []))
    expect(releases).toMatchObject([{ runsHelm: false }])
  })

  it('follows `chartRef` to its version', () => {
    const release = object('HelmRelease shop/db', {
      spec: { chartRef: { kind: 'OCIRepository', name: 'db' } },
    })
    const at = (tag: string) =>
      app([release, object('OCIRepository shop/db', { spec: { ref: { tag } } })], {
        charts: [{ ...REMOTE, release, name: 'db' }],
      })
    expect(diffOf(at('1.0.0'), at('1.1.0')).releases).toMatchObject([
      { after: '1.1.0', runsHelm: true },
    ])
  })
})

it('tells what comes from the base when the cluster lags it', () => {
  const service = object('Service shop/web')
  const { diff } = checkManifests(
    {},
    {
      running: app([web(), claim]),
      base: app([web('shop/web:2')]),
      desired: app([web('shop/web:3'), service]),
    },
  )
  expect(diff.objects.map(({ from }) => from)).toEqual(['base', 'both', 'pull-request'])
  expect(diff.fromBase).toBe(1)
})

describe('"no changes"', () => {
  it('is said of the same objects', () => {
    expect(changesNothing(diffOf(app([web()]), app([web()])))).toBe(true)
  })

  it('is said beside a chart and a variable that are not known, and not touched', () => {
    const variable = app([object('Service shop/a', {}, { unknownVariables: ['HOST'] })])
    expect(changesNothing(diffOf(variable, variable))).toBe(true)
    expect(changesNothing(diffOf(helm([], REMOTE), helm([], REMOTE)))).toBe(true)
  })

  it.each([
    ['the running commit', undefined, app([web()])],
    ['the running build', unbuilt('not-checked'), app([web()])],
    ['the desired build', app([web()]), unbuilt('not-checked')],
  ])('is not said when %s is unknown', (_, running, desired) => {
    const diff = diffOf(running, desired)
    expect(diff.objects).toEqual([])
    expect(changesNothing(diff)).toBe(false)
  })
})

it('writes every object as YAML that Flux would read the same', () => {
  const map = object('ConfigMap shop/a', { data: { on: 'yes' } })
  const text = manifestsYaml(app([map, secret('digest')]), 'shop\nkind: Evil')
  const documents = parseAllDocuments(text, { version: '1.1' }).map((one) => one.toJS())
  expect(documents).toEqual([map.content, secret('').content])
  expect(text).not.toContain('digest')
})
