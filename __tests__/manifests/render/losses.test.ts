import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { configurationOf } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { checkManifests } from '../../../src/manifests/findings/check.js'
import { Artifact } from '../../../src/manifests/render/artifact.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import { configMap, type Files, lacks, nested, release, snapshotOf, sourceRef } from './support.js'

// The losses that rest on what kustomize and helm make of the files.

type Changes = Record<string, Files[string] | null>

const CLAIM = stringify({
  ...{ apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
  metadata: { name: 'data', namespace: 'shop' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
})
const LOST = 'PersistentVolumeClaim/shop/data'
const IF_ON = `{{- if .Values.persistence }}\n${CLAIM}{{- end }}\n`
const URL = 'https://git.example/contoso/shop'
const FROM_SECRET = { valuesFrom: [{ kind: 'Secret', name: 'values' }] }

const web = (spec: object = {}, ref: object = sourceRef) =>
  release({
    interval: '1h',
    chart: { spec: { chart: './chart', sourceRef: ref, reconcileStrategy: 'Revision' } },
    ...spec,
  })
const chart = (template: string, spec?: object, more = '') => ({
  'app/release.yaml': web(spec),
  'chart/Chart.yaml': `apiVersion: v2\nname: web\nversion: 1.0.0\n${more}`,
  'chart/templates/map.yaml': configMap('a'),
  'chart/templates/claim.yaml': template,
})
const NO_CLAIM = { 'chart/templates/claim.yaml': null }
const atPath = (persistence: boolean) => ({
  valuesFrom: [{ kind: 'ConfigMap', name: 'tag', valuesKey: 'a', targetPath: 'image.tag' }],
  values: { persistence },
})
const byCluster = {
  'app/top.yaml': nested('top', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'a' }] } }),
  'top/apps.yaml': nested('apps', { path: './apps/${ENV}' }),
  'apps/prod/kustomization.yaml': { resources: ['../../base'] },
  'base/kustomization.yaml': { resources: ['claim.yaml'] },
  'base/claim.yaml': CLAIM,
}

const CASES: [string, Files, Changes, string?][] = [
  [
    'a renamed chart',
    chart(CLAIM),
    { 'chart/Chart.yaml': 'apiVersion: v2\nname: b\nversion: 1.0.0' },
    LOST,
  ],
  [
    'a claim that leaves a library of the repository',
    {
      ...chart(
        '{{ include "claim" . }}',
        {},
        'dependencies: [{name: lib, version: 1.0.0, repository: "file://../lib"}]',
      ),
      'lib/Chart.yaml': 'apiVersion: v2\nname: lib\nversion: 1.0.0\ntype: library',
      'lib/templates/_a.tpl': `{{- define "claim" }}\n${CLAIM}{{- end }}`,
    },
    { 'lib/templates/_a.tpl': '{{- define "claim" }}{{- end }}' },
    LOST,
  ],
  [
    'a value beside a `targetPath`',
    { ...chart(IF_ON, atPath(true)), 'app/tag.yaml': configMap('tag', { a: 'v1' }) },
    { 'app/release.yaml': web(atPath(false)) },
    LOST,
  ],
  ['a chart with values from a Secret', chart(CLAIM, FROM_SECRET), NO_CLAIM, LOST],
  ['a claim that only those turn on', chart(IF_ON, FROM_SECRET), NO_CLAIM, 'HelmRelease/shop/web'],
  [
    'that Secret, taken away',
    chart(IF_ON, FROM_SECRET),
    { 'app/release.yaml': web() },
    'HelmRelease/shop/web',
  ],
  [
    'no other edit of such a chart',
    chart(IF_ON, FROM_SECRET),
    { 'chart/templates/map.yaml': configMap('b') },
  ],
  [
    'a chart from a second source for this repository',
    {
      ...chart(CLAIM),
      'app/release.yaml': web({}, { kind: 'GitRepository', name: 'extra' }),
      'app/source.yaml': {
        ...{ apiVersion: 'source.toolkit.fluxcd.io/v1', kind: 'GitRepository' },
        metadata: { name: 'extra', namespace: 'shop' },
        spec: { interval: '1m', url: URL, ref: { branch: 'main' } },
      },
    },
    NO_CLAIM,
    LOST,
  ],
  [
    'nothing that leaves `crds/`',
    {
      ...chart(''),
      'chart/crds/a.yaml': {
        ...{ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' },
        metadata: { name: 'widgets.example.com' },
      },
    },
    { 'chart/crds/a.yaml': null },
  ],
  [
    'a claim beside a remote file',
    { 'app/kustomization.yaml': { resources: ['a.yaml', `${URL}/a.yaml`] }, 'app/a.yaml': CLAIM },
    { 'app/a.yaml': configMap('a') },
    LOST,
  ],
  [
    "a base of a path that has the cluster's variable",
    byCluster,
    { 'base/claim.yaml': configMap('a') },
    'Kustomization/shop/apps',
  ],
  ['nothing outside such a path', byCluster, { 'other/a.yaml': configMap('a') }],
]

describe.skipIf(await lacks('kustomize', 'helm'))('the guard sees', () => {
  const renderer = new Renderer(machine)
  const configuration = {
    ...configurationOf('./app'),
    repository: { url: URL, branches: ['main'] },
  }

  it.each(CASES.map(([title, before, changes, lost]) => ({ title, before, changes, lost })))(
    '$title',
    async ({ before, changes, lost }) => {
      const after = Object.entries({ ...before, ...changes }).filter(([, file]) => file !== null)
      const subjects = [Object.fromEntries(after) as Files, before].map(async (files) => ({
        artifact: await Artifact.of(snapshotOf(files)),
        configuration,
      }))
      const [desired, running] = await renderer.compare(await Promise.all(subjects))
      const { dataLosses, failures } = checkManifests({}, { desired: desired!, running })
      expect(failures).toEqual([])
      expect(dataLosses.map(({ names }) => names[0])).toEqual(lost ? [lost] : [])
    },
  )
})
