import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { configurationOf } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { checkManifests } from '../../../src/manifests/findings/check.js'
import type { Render } from '../../../src/manifests/objects.js'
import { Artifact } from '../../../src/manifests/render/artifact.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import { findProgram } from '../../../src/services/git/programs.js'
import {
  built,
  configMap,
  type Files,
  folderWith,
  lacks,
  nested,
  release,
  snapshotOf,
  sourceRef,
} from './support.js'

const object = (apiVersion: string, kind: string, name: string, rest: object = {}) => ({
  ...{ apiVersion, kind, metadata: { name, namespace: 'shop' } },
  ...rest,
})

const EDITS = [
  ...['base', 'component', 'parent patch', 'inline variable', 'shared variable', 'own variable'],
  ...['values', 'renamed values', 'template', 'values file', 'source', 'ignore', 'generator'],
  ...['path', 'hidden child', 'twin', 'namespace', 'crd', 'prune', 'readme', 'new file'],
] as const
type Edit = (typeof EDITS)[number]

/** Each edit reaches some object in another way. */
function repository(edits: readonly Edit[]) {
  const has = (edit: Edit) => edits.includes(edit)
  const value = (edit: Edit) => (has(edit) ? 'new' : 'old')
  const settings = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] }
  const patch = stringify([{ op: 'add', path: '/data/patched', value: value('parent patch') }])
  const chart = (spec: object = {}) => ({ spec: { chart: './charts/web', sourceRef, ...spec } })
  const named = (name: string, spec: object) => ({
    ...release(spec),
    metadata: { name, namespace: 'shop' },
  })
  const files: Files = {
    'README.md': value('readme'),
    'root/all.yaml': [
      ...['settings', 'values', 'crds', 'widgets', 'space', 'twins', 'sources', 'remote'].map(
        (it) => nested(it),
      ),
      ...['releases', 'renamed', 'files', 'generated', 'plain'].map((it) => nested(it)),
      nested('one', { prune: !has('prune'), patches: [{ patch, target: { kind: 'ConfigMap' } }] }),
      nested('two', { components: ['../component'], postBuild: settings }),
      nested('middle', { postBuild: { ...settings, substitute: { V: value('inline variable') } } }),
      nested('hiding', { postBuild: { substitute: { API: 'kustomize.toolkit.fluxcd.io' } } }),
      nested('composed', { postBuild: { substitute: { APP: 'web' } } }),
    ],
    'settings/a.yaml': configMap('settings', {
      SHARED: value('shared variable'),
      AT: value('path'),
    }),
    'base/kustomization.yaml': { resources: ['a.yaml'] },
    'base/a.yaml': configMap('a', { base: value('base') }),
    'one/kustomization.yaml': { resources: ['../base'], namePrefix: 'one-' },
    'two/kustomization.yaml': { resources: ['../base', 'b.yaml'] },
    'two/b.yaml': configMap('b', { shared: '${SHARED}' }),
    'component/kustomization.yaml': { kind: 'Component', resources: ['c.yaml'] },
    'component/c.yaml': configMap('c', { component: value('component') }),
    'middle/a.yaml': nested('leaf', {
      path: './leaf/${AT}',
      postBuild: { substitute: { PASSED: '${V}' } },
    }),
    'leaf/old/a.yaml': configMap('leaf', { passed: '${PASSED}' }),
    'leaf/new/a.yaml': configMap('leaf', { passed: '${PASSED}', more: 'x' }),
    'hiding/a.yaml': { ...nested('hidden'), apiVersion: '${API}/v1' },
    'hidden/a.yaml': configMap('hidden', { v: value('hidden child') }),
    'values/a.yaml': configMap('web-values', { 'values.yaml': `a: ${value('values')}` }),
    'renamed/kustomization.yaml': { resources: ['a.yaml'], namePrefix: 'more-' },
    'renamed/a.yaml': configMap('values', { 'values.yaml': `b: ${value('renamed values')}` }),
    'releases/a.yaml': named('first', {
      chart: chart(),
      valuesFrom: [{ kind: 'ConfigMap', name: 'more-values' }],
    }),
    'composed/a.yaml': named('second', {
      chart: chart(),
      valuesFrom: [{ kind: 'ConfigMap', name: '${APP}-values' }],
    }),
    'files/a.yaml': named('third', { chart: chart({ valuesFiles: ['extra.yaml'] }) }),
    'extra.yaml': { a: value('values file') },
    'charts/web/Chart.yaml': {
      apiVersion: 'v2',
      name: 'web',
      version: has('template') ? '2.0.0' : '1.0.0',
    },
    'charts/web/values.yaml': { a: 'none' },
    'charts/web/templates/a.yaml': configMap('x{{ .Release.Name }}', {
      v: 'x{{ .Values.a }}{{ .Values.b }}',
    }),
    'sources/a.yaml': object('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'cache', {
      spec: { url: 'oci://charts.example/cache', ref: { tag: has('source') ? '2.0.0' : '1.0.0' } },
    }),
    'remote/a.yaml': named('fourth', {
      chart: undefined,
      chartRef: { kind: 'OCIRepository', name: 'cache' },
    }),
    'generated/kustomization.yaml': { configMapGenerator: [{ name: 'made', files: ['../text'] }] },
    text: value('generator'),
    '.sourceignore': has('ignore') ? 'dropped.yaml' : 'nothing',
    'plain/dropped.yaml': configMap('dropped', { own: '${OWN}' }),
    'plain/twin.yaml': object('v1', 'PersistentVolumeClaim', 'twin'),
    ...(has('new file') && { 'plain/new.yaml': configMap('new') }),
    'twins/a.yaml': object('v1', 'PersistentVolumeClaim', has('twin') ? 'other' : 'twin'),
    'space/a.yaml': {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: has('namespace') ? 'other' : 'shop' },
    },
    'crds/a.yaml': object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', value('crd'), {
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: has('crd') ? 'Gadget' : 'Widget' },
      },
    }),
    'widgets/a.yaml': object('example.com/v1', 'Widget', 'widget'),
    'root/own.yaml': configMap('own', { own: '${OWN}' }),
  }
  return { files, configuration: configurationOf('root', { OWN: value('own variable') }) }
}

async function subjectOf(edits: readonly Edit[]) {
  const { files, configuration } = repository(edits)
  return { artifact: await Artifact.of(snapshotOf(files)), configuration }
}

const builtIn = ({ kustomizations }: Render) =>
  kustomizations.filter((it) => it.outcome !== 'built' || !it.isSkipped)

describe.skipIf(await lacks('kustomize', 'helm'))('building only what a change affects', () => {
  const renderer = new Renderer(machine)

  it('finds what building everything finds', async () => {
    const resultOf = ([desired, running]: Render[]) => {
      const { diff, dataLosses } = checkManifests({}, { desired: desired!, running })
      return { diff, dataLosses }
    }
    const edits = (maxLength: number) => fc.subarray([...EDITS], { maxLength })
    const property = fc.asyncProperty(edits(2), edits(3), async (before, after) => {
      const subjects = [await subjectOf(after), await subjectOf(before)]
      const [some, all] = [await renderer.compare(subjects), await renderer.compare(subjects, true)]
      expect(resultOf(some)).toEqual(resultOf(all))
      expect(all[0]!.kustomizations).toEqual(expect.arrayContaining(builtIn(some[0]!)))
    })
    const examples = EDITS.map((edit): [Edit[], Edit[]] => [[], [edit]])
    await fc.assert(property, { seed: 23, numRuns: 45, examples })
  })

  it('leaves out what has nothing to do with the change', async () => {
    const [desired] = await renderer.compare([await subjectOf(['component']), await subjectOf([])])
    const names = builtIn(desired!).map(({ name }) => name)
    expect(names).toContain('two')
    for (const other of ['crds', 'widgets', 'twins', 'space', 'generated', 'remote', 'leaf']) {
      expect(names).not.toContain(other)
    }
  })
})

describe.skipIf(await lacks('kustomize'))('builds that share a process', () => {
  const pod = (name: string, uses: string) =>
    object('v1', 'Pod', name, { spec: { volumes: [{ name: 'v', configMap: { name: uses } }] } })
  const generating = (value: string) => ({
    resources: ['pod.yaml'],
    configMapGenerator: [{ name: 'made', namespace: 'shop', literals: [`a=${value}`] }],
  })

  it('each give what they give alone', async () => {
    const folders: Record<string, Files> = {
      first: { 'kustomization.yaml': generating('1'), 'pod.yaml': pod('same', 'made') },
      second: {
        'kustomization.yaml': { ...generating('2'), namePrefix: 'p-' },
        'pod.yaml': pod('same', 'made'),
      },
      hashed: {
        'kustomization.yaml': {
          resources: ['a.yaml'],
          configMapGenerator: [{ name: 'foreign', namespace: 'shop' }],
        },
        'a.yaml': configMap('a'),
      },
      borrowing: { 'pod.yaml': pod('pod', 'foreign') },
      numbered: { 'a.yaml': [configMap('1'), pod('a', '1')] },
      overlay: { 'kustomization.yaml': { resources: ['../hashed'], namespace: 'other' } },
      space: { 'a.yaml': { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } } },
    }
    const files: Files = Object.fromEntries(
      Object.entries(folders).flatMap(([folder, own]) =>
        Object.entries(own).map(([path, file]) => [`${folder}/${path}`, file]),
      ),
    )
    const real = await findProgram('kustomize', machine.path)
    const path = folderWith({ kustomize: `#!/bin/sh\necho "$2" >> "$0.log"\nexec ${real} "$@"\n` })
    const all = { ...files, 'root/a.yaml': Object.keys(folders).map((it) => nested(it)) }
    const together = await new Renderer({ ...machine, path }).render(
      snapshotOf(all),
      configurationOf('root'),
    )
    for (const kustomization of together.kustomizations.slice(1)) {
      const alone = await new Renderer(machine).render(
        snapshotOf(files),
        configurationOf(kustomization.path),
      )
      expect(built(kustomization).objects).toEqual(built(alone.kustomizations[0]).objects)
    }
    const runs = readFileSync(join(path, 'kustomize.log'), 'utf8').trim().split('\n').sort()
    expect(runs).toEqual(['./.', './borrowing', './numbered', './root'])
  })

  it('do not share a failure', async () => {
    const files = {
      'root/a.yaml': [nested('good'), nested('bad')],
      'good/a.yaml': configMap('a'),
      'bad/a.yaml': [configMap('a'), configMap('a')],
    }
    const { kustomizations } = await new Renderer(machine).render(
      snapshotOf(files),
      configurationOf('root'),
    )
    expect(kustomizations.slice(1)).toMatchObject([
      { name: 'bad', outcome: 'failed', problem: { file: { path: 'bad/a.yaml' } } },
      { name: 'good', outcome: 'built' },
    ])
  })
})
