import { describe, expect, it } from 'vitest'
import { lossRefusal } from '../../../src/engine/consent.js'
import type { Render, RenderedObject } from '../../../src/manifests/objects.js'
import { app, check, helm, kustomization, object, REMOTE, render, web } from './renders.js'

type Case = [title: string, running: Render, desired: Render, lost?: string[]]

const CLAIM = 'PersistentVolumeClaim/shop/data'
const RELEASE = 'HelmRelease/shop/db'
const NESTED = 'Kustomization/shop/db'
const ONCE = { annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' } }
const KEEP = { annotations: { 'helm.sh/resource-policy': 'keep' } }
/** A build that comes out empty would be a loss by itself. */
const STAYING = object('ConfigMap shop/staying')

const claim = (spec: object = {}, more: object = {}) =>
  object('PersistentVolumeClaim shop/data', { spec, ...more })
const sized = (storage: string) => claim({ resources: { requests: { storage } } })
const custom = (apiVersion: string, kind: string, spec: object = {}) =>
  object(`${kind} shop/a`, { apiVersion, spec })
const set = (spec: object) =>
  object('StatefulSet shop/db', { spec: { volumeClaimTemplates: [{}], ...spec } })
const definition = (group: string, ...versions: string[]) =>
  object('CustomResourceDefinition w', {
    spec: { group, names: { kind: 'Widget' }, versions: versions.map((name) => ({ name })) },
  })
const forced = (...objects: RenderedObject[]) => app(objects, { force: true })
const unseen = (inputsDigest?: string) => ({
  outcome: 'not-checked',
  problem: { message: 'No kustomize.' },
  inputsDigest,
})
const nested = (
  spec: object,
  rest: object,
  objects: RenderedObject[] = [],
  ...beside: RenderedObject[]
) =>
  render(
    kustomization('app', [object('Kustomization shop/db', { spec }), ...beside]),
    kustomization('db', objects, { parent: 'shop/app', ...rest }),
  )

function expectLosses(cases: Case[]) {
  it.each(cases.map(([title, running, desired, lost = []]) => ({ title, running, desired, lost })))(
    '$title',
    ({ running, desired, lost }) => {
      expect(check(running, desired).dataLosses.map(({ names }) => names[0])).toEqual(lost)
    },
  )
}

describe('what leaves the build', () => {
  const drops = (title: string, one: RenderedObject, ...lost: string[]): Case => [
    title,
    app([one]),
    app([STAYING]),
    lost,
  ]
  expectLosses([
    drops('a claim', claim(), CLAIM),
    drops('one that only some versions prune', claim({}, ONCE), CLAIM),
    drops("an operator's database", custom('postgresql.cnpg.io/v1', 'Cluster'), 'Cluster/shop/a'),
    drops("another group's Service", custom('example.com/v1', 'Service'), 'Service/shop/a'),
    drops(
      'a snapshot',
      custom('snapshot.storage.k8s.io/v1', 'VolumeSnapshot'),
      'VolumeSnapshot/shop/a',
    ),
    drops('a definition', definition('example.com'), 'CustomResourceDefinition/w'),
    drops('a StatefulSet', set({}), 'StatefulSet/shop/db'),
    drops('not a Deployment', web()),
    drops('not a route', custom('gateway.networking.k8s.io/v1', 'HTTPRoute')),
    drops("not a route's definition", definition('gateway.networking.k8s.io')),
    ['not in the write that turns pruning off', app([claim()]), app([], { prune: false })],
    [
      'in the commit that turns it off for a nested one, which may run first',
      nested({}, {}, [claim()]),
      nested({}, { prune: false }),
      [CLAIM],
    ],
  ])
})

describe('under force', () => {
  const marked = { annotations: { 'kustomize.toolkit.fluxcd.io/force': 'Enabled' } }
  const volume = (spec: object) => object('PersistentVolume a', { spec })
  const database = (spec: object) => custom('example.com/v1', 'Database', spec)
  expectLosses([
    ['a claim that shrinks', forced(sized('1Gi')), forced(sized('1G')), [CLAIM]],
    ['not one that grows', forced(sized('900Mi')), forced(sized('1Gi'))],
    ['a size that is not known', forced(sized('1Gi')), forced(sized('${SIZE}')), [CLAIM]],
    ['a class', forced(claim()), forced(claim({ storageClassName: 'fast' })), [CLAIM]],
    ['not a default, written out', forced(claim()), forced(claim({ volumeMode: 'Filesystem' }))],
    [
      'a mark on the live object alone',
      app([claim({}, marked)]),
      app([claim({ dataSource: {} })]),
      [CLAIM],
    ],
    [
      "a volume's source",
      forced(volume({ nfs: 1 })),
      forced(volume({ nfs: 2 })),
      ['PersistentVolume/a'],
    ],
    ['not its capacity', forced(volume({ capacity: 1 })), forced(volume({ capacity: 2 }))],
    ["not a StatefulSet's pods", forced(set({ template: 1 })), forced(set({ template: 2 }))],
    [
      'any edit of a custom kind',
      forced(database({ a: 1 })),
      forced(database({ a: 2 })),
      ['Database/shop/a'],
    ],
    [
      'a version that leaves a definition',
      forced(definition('example.com', 'v1', 'v2')),
      forced(definition('example.com', 'v2')),
      ['CustomResourceDefinition/w'],
    ],
  ])
})

describe('a release', () => {
  const at = (spec: object, chart: object = {}) => helm([claim()], chart, spec)
  const remediating = (remediation: object, a: number) =>
    at({ values: { a }, upgrade: { remediation: { strategy: 'uninstall', ...remediation } } })
  const hook = object('Job a', { annotations: { 'helm.sh/hook': 'pre-delete' } })
  const fromCrds = { ...definition('example.com'), isFromCrds: true }
  const remote = (spec: object) => helm([], REMOTE, spec)
  const asking = (chart: string) => remote({ chart: { spec: { chart } } })
  expectLosses([
    ['with another name', at({}), at({ releaseName: 'other' }), [CLAIM]],
    ['with its own namespace as the target', at({}), at({ targetNamespace: 'shop' }), [CLAIM]],
    ['not if it keeps its name then', at({}), at({ targetNamespace: 'shop', releaseName: 'db' })],
    ['with another storage namespace', at({}), at({ storageNamespace: 'a' }), [CLAIM]],
    ['with a renamed chart', at({}), at({}, { name: 'other' }), [CLAIM]],
    [
      'while it is suspended',
      at({ suspend: true }),
      at({ suspend: true, releaseName: 'a' }),
      [CLAIM],
    ],
    [
      'not what Helm keeps',
      helm([claim({}, KEEP)]),
      helm([claim({}, KEEP)], {}, { releaseName: 'a' }),
    ],
    [
      'that a failed upgrade uninstalls',
      remediating({ retries: 1 }, 1),
      remediating({ retries: 1 }, 2),
      [CLAIM],
    ],
    ['not while it is left alone', remediating({ retries: 1 }, 1), remediating({ retries: 1 }, 1)],
    [
      'whose claim becomes a hook',
      helm([claim()], { version: '0.9.0' }),
      helm([claim({}, { annotations: { 'helm.sh/hook': 'pre-install' } })]),
      [CLAIM],
    ],
    [
      'whose definition moves to crds/',
      helm([definition('example.com')], { version: '0.9.0' }),
      helm([fromCrds]),
      ['CustomResourceDefinition/w'],
    ],
    ['not with no remediation due', remediating({}, 1), remediating({}, 2)],
    ['not one that is seen to hold nothing', helm([web(), fromCrds]), app([STAYING])],
    ['with a hook for its deletion', helm([hook]), app([]), [RELEASE]],
    ['that is seen only in part', helm([web()], { isPartial: true }), app([]), [RELEASE]],
    ['that is not seen', remote({}), app([]), [RELEASE]],
    ['not seen, with another chart', asking('redis'), asking('valkey'), [RELEASE]],
    ['not seen, with the chart in another folder', asking('./a/redis'), asking('./b/redis')],
  ])
})

it('says once that an owner goes, and then what goes with it', () => {
  const { dataLosses } = check(nested({}, {}, [claim(), set({})]), app([]))
  expect(lossRefusal(dataLosses, true)?.message.match(/would be deleted|\S+ goes with/g)).toEqual([
    'would be deleted',
    'shop/data goes with',
    'shop/db goes with',
  ])
})

describe('a chart that cannot be rendered', () => {
  const remote = (values: object, version = '1.0.0') => helm([], { ...REMOTE, version }, { values })
  const ours = (values: object, digest = 'a') =>
    helm([], { ...REMOTE, reconcileStrategy: 'Revision', files: { digest } }, { values })
  const storage = (persistence: object) => remote({ persistence })
  const fromConfigMap = (values: string) => {
    const release = object('HelmRelease shop/db', {
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      spec: { valuesFrom: [{ kind: 'ConfigMap', name: 'db' }] },
    })
    const configMap = object('ConfigMap shop/db', { data: { 'values.yaml': values } })
    return app([release, configMap], { charts: [{ ...REMOTE, name: 'db', release }] })
  }
  expectLosses([
    ['not for a new version', remote({}), remote({}, '2.0.0')],
    ['not for other values', remote({ replicas: 1 }), remote({ replicas: 2 })],
    ['with its storage turned off', remote({}), storage({ enabled: false }), [RELEASE]],
    ['with a claim taken out', storage({ data: { size: '1Gi' } }), storage({}), [RELEASE]],
    [
      'with one of its claims turned off',
      storage({ data: { size: '1Gi' } }),
      storage({ data: { size: '1Gi', enabled: false } }),
      [RELEASE],
    ],
    [
      'with a claim that becomes a temporary folder',
      storage({ data: { type: 'persistentVolumeClaim' } }),
      storage({ data: { type: 'emptyDir' } }),
      [RELEASE],
    ],
    [
      'with a claim renamed',
      storage({ data: { size: '1Gi' } }),
      storage({ data: { size: '1Gi', suffix: 'db' } }),
      [RELEASE],
    ],
    [
      'with one of its claims replaced by our own',
      storage({ data: { size: '1Gi' } }),
      storage({ data: { size: '1Gi', existingClaim: 'a' } }),
      [RELEASE],
    ],
    [
      'not for a further volume',
      storage({}),
      storage({ data: { existingClaim: 'a', suffix: 'a' } }),
    ],
    ['not for a temporary folder less', storage({ tmp: { type: 'emptyDir' } }), storage({})],
    [
      'with a claim template taken out',
      remote({ statefulset: { volumeClaimTemplates: [{ name: 'data', size: '1Gi' }] } }),
      remote({}),
      [RELEASE],
    ],
    [
      'not for a larger one',
      remote({ volumeClaimTemplates: [{ name: 'data', size: '1Gi' }] }),
      remote({ volumeClaimTemplates: [{ name: 'data', size: '2Gi' }] }),
    ],
    [
      "with an operator's claim template taken out",
      remote({ volumeClaimTemplate: { spec: { resources: { requests: { storage: '1Gi' } } } } }),
      remote({}),
      [RELEASE],
    ],
    ['with a listed claim taken out', remote({ extra: [claim().content] }), remote({}), [RELEASE]],
    ['not for a listed Deployment', remote({ extra: [web().content] }), remote({})],
    [
      'with its storage turned off in a ConfigMap',
      fromConfigMap('persistence: {enabled: true}'),
      fromConfigMap('persistence: {enabled: false}'),
      [RELEASE],
    ],
    ['with a claim of our own', storage({}), storage({ existingClaim: 'a' }), [RELEASE]],
    [
      'with its database turned off',
      remote({}),
      remote({ postgresql: { enabled: false } }),
      [RELEASE],
    ],
    ['with new names', remote({}), remote({ fullnameOverride: 'a' }), [RELEASE]],
    ['of this repository, with changed files', ours({}), ours({}, 'b'), [RELEASE]],
    ['of this repository, with new values', ours({ a: 1 }), ours({ a: 2 }), [RELEASE]],
    ['not for a new image', ours({ image: { tag: 'a' } }), ours({ image: { tag: 'b' } })],
  ])
})

describe('a build that cannot be seen', () => {
  const remote = (...urls: string[]) =>
    app([web()], { unfetched: urls.map((url) => ({ url, problem: { message: 'Offline.' } })) })
  const other = { ...unseen(), source: 'GitRepository shop/other' }
  const sourceRef = { kind: 'GitRepository', name: 'other' }
  const reading = (spec: object) =>
    nested(
      { sourceRef },
      other,
      [],
      object('GitRepository shop/other', { apiVersion: 'source.toolkit.fluxcd.io/v1', spec }),
    )
  const APP = ['Kustomization/shop/app']
  expectLosses([
    ['with changed files', app([], unseen('a')), app([], unseen('b')), APP],
    ['before the change', app([], unseen('a')), app([web()]), APP],
    ['after the change', app([web()]), app([], unseen('b')), APP],
    ['not with the same files', app([], unseen('a')), app([], unseen('a'))],
    ['not without pruning', app([], unseen('a')), app([], { ...unseen('b'), prune: false })],
    [
      'not one that Flux fails on too',
      app([claim()]),
      app([], { ...unseen('b'), outcome: 'failed' }),
    ],
    ['with another path', app([], unseen()), app([], { ...unseen(), path: 'other' }), APP],
    ['that is removed', nested({}, other), app([]), [NESTED]],
    ['not if it orphans', nested({ deletionPolicy: 'Orphan' }, other), app([STAYING])],
    [
      'with another path there',
      nested({ path: './a' }, other),
      nested({ path: './b' }, other),
      [NESTED],
    ],
    [
      'with another repository',
      reading({ url: 'https://a/a' }),
      reading({ url: 'https://a/b' }),
      [NESTED],
    ],
    ['not with another tag', reading({ ref: { tag: 'v1' } }), reading({ ref: { tag: 'v2' } })],
    ['without a remote file', remote('https://a/crds.yaml'), remote(), APP],
    [
      'not with a new version of it',
      remote('https://a/v1.2.0/b.yaml'),
      remote('https://a/v1.3.0/b.yaml'),
    ],
  ])
})

describe('what moves', () => {
  const between = (first: RenderedObject[], second: RenderedObject[], rest: object = {}) =>
    render(kustomization('a', first, rest), kustomization('b', second))
  const waits = { dependsOn: ['shop/b'] }
  const inner = { parent: 'shop/top' }
  const [release] = helm([claim()]).kustomizations
  expectLosses([
    ['side by side', between([claim()], []), between([], [claim()]), [CLAIM]],
    ['in two steps', between([claim()], [claim()]), between([], [claim()]), [CLAIM]],
    [
      'out of two, of which one prunes',
      between([claim()], [claim()], { prune: false }),
      between([], [], { prune: false }),
      [CLAIM],
    ],
    ['not to one that runs first', between([claim()], []), between([], [claim()], waits)],
    [
      'from a nested one that is told to wait only now',
      between([claim()], [], inner),
      between([], [claim()], { ...inner, ...waits }),
      [CLAIM],
    ],
    ['with its release', render(release!), render({ ...release!, id: 'shop/b' }), [CLAIM]],
  ])
})

describe('a StatefulSet with fewer pods', () => {
  const scaled = (replicas: unknown, whenScaled = 'Delete') =>
    app([set({ replicas, persistentVolumeClaimRetentionPolicy: { whenScaled } })])
  expectLosses([
    ['under `whenScaled: Delete`', scaled(3), scaled(2), ['StatefulSet/shop/db']],
    ['perhaps', scaled(3), scaled('${N}'), ['StatefulSet/shop/db']],
    ['not under `Retain`', scaled(3), scaled(0, 'Retain')],
    ['not with more', scaled(3), scaled(4)],
  ])
})

it('names the cause, the safe way, and each owner that allows the loss', () => {
  const { dataLosses, warnings } = check(helm([claim()]), helm([claim()], {}, { releaseName: 'a' }))
  expect(warnings).toEqual([])
  expect(dataLosses).toEqual([
    {
      names: [CLAIM, 'PersistentVolumeClaim/data', RELEASE, 'HelmRelease/db'],
      description: expect.stringMatching(/`releaseName` goes from db to a\. PersistentVolumeClaim/),
      remedy: 'To keep it, set `releaseName: db`.',
    },
  ])
})

it('lists every loss, however many there are', () => {
  const claims = Array.from({ length: 600 }, (_, n) => object(`PersistentVolumeClaim shop/c${n}`))
  expect(check(app(claims), app([])).dataLosses).toHaveLength(600)
})

it('does not advise renaming a claim, or `force`', () => {
  expect(check(app([sized('2Gi')]), app([sized('1Gi')])).warnings).toMatchObject([
    {
      message: expect.stringContaining('shrink'),
      remedy: expect.stringContaining('lose its data'),
    },
  ])
})

describe('a claim whose name is an unread variable', () => {
  const named = { ...object('PersistentVolumeClaim shop/${NAME}'), unknownVariables: ['NAME'] }
  const reading = (...names: string[]) =>
    nested({}, { substituteFrom: names.map((name) => ({ kind: 'ConfigMap', name })) }, [named])
  expectLosses([
    ['with another input', reading('a'), reading('b'), [NESTED]],
    ['not with the same one', reading('a'), reading('a')],
  ])
})

it('says that Flux may leave what it only creates', () => {
  const [removed] = check(app([claim({}, ONCE), STAYING]), app([STAYING])).diff.objects
  expect([removed?.action, removed?.note]).toEqual(['deleted', expect.stringContaining('leave it')])
})
