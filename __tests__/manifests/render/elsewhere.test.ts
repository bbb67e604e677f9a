import { readdirSync } from 'node:fs'
import { describe, expect, it, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { fetcherFor } from '../../../e2e/manifests/fetcher.js'
import { configurationOf } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { startGitHost } from '../../../sandbox/git-host.js'
import { createSources } from '../../../sandbox/sources/sources.js'
import { checkManifests } from '../../../src/manifests/findings/check.js'
import type { Render } from '../../../src/manifests/objects.js'
import { Artifact } from '../../../src/manifests/render/artifact.js'
import { parseRemoteBase } from '../../../src/manifests/render/remote-base.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import { manifestsSections } from '../../../src/report/sections/manifests.js'
import { Git } from '../../../src/services/git/git.js'
import { archiveOf, chartArchive, startHost } from './hosts.js'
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

const CLAIM = {
  ...{ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' } },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
}
const source = (kind: string, spec: object, name = 'other') => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  ...{ kind, metadata: { name, namespace: 'shop' }, spec: { interval: '1h', ...spec } },
})
const from = (kind: string, chart: object) =>
  release({
    chart: { spec: { chart: 'web', sourceRef: { kind, name: 'other' }, ...chart } },
    interval: '1h',
  })
const showing = (data: Record<string, string>) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: shown}\ndata:\n${Object.entries(data)
    .map(([key, text]) => `  ${key}: {{ ${text} | quote }}\n`)
    .join('')}`

/** A web host and a Git host that stands for `git.example`, both listed. */
async function elsewhere() {
  const [web, sources] = [await startHost(), createSources(Date.now)]
  const gitHost = await startGitHost(sources, Date.now)
  onTestFinished(() => gitHost.close())
  const [tempFolder, cacheFolder] = [folderWith({}), folderWith({})]
  /** One run, for a commit and those that it is compared with. */
  async function render(...commits: Files[]) {
    const git = new Git({ ...machine, tempFolder, config: gitHost.config })
    const fetcher = fetcherFor([web.host, 'git.example'], { git, cacheFolder })
    const repository = { url: 'https://git.example/contoso/shop', branches: ['main'] }
    const configuration = { ...configurationOf('app'), kubernetesVersion: '1.31.2', repository }
    const artifacts = await Promise.all(commits.map((files) => Artifact.of(snapshotOf(files))))
    const subjects = artifacts.map((artifact) => ({ artifact, configuration }))
    return new Renderer(machine, async () => fetcher).compare(subjects) as Promise<[Render, Render]>
  }
  async function check(before: Files, after: Files) {
    const [desired, running] = await render(after, before)
    return checkManifests({}, { desired, running })
  }
  async function chart(files: Files) {
    const [{ kustomizations }] = await render(files)
    const one = built(kustomizations[0]).charts[0]!
    const objects = one.outcome === 'rendered' ? one.objects : []
    return { ...one, objects, shown: objects.find(({ name }) => name === 'shown')?.content.data }
  }
  return { web, sources, gitHost, cacheFolder, render, check, chart }
}

describe.skipIf(await lacks('kustomize', 'helm'))('a chart from elsewhere', () => {
  it('shows what its new version deletes, is red for a version that does not exist, and is fetched only if touched', async () => {
    const { web, check } = await elsewhere()
    web.publish('web', '1.0.0', { 'templates/claim.yaml': CLAIM })
    web.publish('web', '1.1.0', { 'templates/a.yaml': configMap('a') })
    const at = (version: string, other = 'a') => ({
      'app/a.yaml': [
        source('HelmRepository', { url: web.url }),
        from('HelmRepository', { version }),
        configMap('b', { other }),
      ],
    })
    const untouched = await check(at('1.0.0'), at('1.0.0', 'b'))
    expect([untouched.outcome, untouched.diff.unknowns, web.requests]).toEqual(['passed', [], []])

    const { diff, dataLosses } = await check(at('1.0.0'), at('1.x'))
    expect(diff.releases).toMatchObject([{ before: '1.0.0', after: '1.1.0', isRendered: true }])
    expect(diff.counts).toMatchObject({ added: 1, deleted: 1 })
    expect(dataLosses[0]!.description).toContain('PersistentVolumeClaim shop/data')
    expect(web.requests).toHaveLength(3)

    expect((await check(at('1.0.0'), at('1.2.0'))).failures).toMatchObject([
      {
        message: `${web.host}/ has no version 1.2.0 of the chart web.`,
        file: { path: 'app/a.yaml' },
      },
    ])
  })

  it('folds the objects in which an upgrade changes only version labels', async () => {
    const { web, check } = await elsewhere()
    for (const version of ['1.0.0', '1.1.0']) {
      const labels = { 'helm.sh/chart': `web-${version}` }
      const labelled = (name: string, rest: object = {}) => ({
        ...configMap(name),
        metadata: { name, labels },
        ...rest,
      })
      web.publish('web', version, {
        'templates/a.yaml': [
          labelled('labels'),
          labelled('more', { data: { version } }),
          labelled('key', { kind: 'Secret', data: { key: btoa(version) } }),
        ],
        'crds/a.yaml': ['a', 'b'].map((name) => labelled(name)),
      })
    }
    const at = (version: string) => ({
      'app/a.yaml': [
        source('HelmRepository', { url: web.url }),
        from('HelmRepository', { version }),
      ],
    })
    const result = await check(at('1.0.0'), at('1.1.0'))
    const { objects } = result.diff
    expect(objects.filter((it) => it.isRelabelled)).toEqual([objects.at(-1)])
    expect(
      objects.find(({ object }) => object.endsWith('/more'))?.diff?.match(/^[-+].*/gm),
    ).toEqual(['-  version: 1.0.0', '+  version: 1.1.0'])
    const shared = { configuration: 'shop', clusters: [], pins: [], check: result }
    const { overview, diffs } = manifestsSections([shared], { items: 9, lines: 40, message: 500 })
    expect(diffs.blocks.at(-1)).toMatch(/labels change in 1 object.*- `ConfigMap shop\/labels`/s)
    expect(overview.blocks.join()).toMatch(/shop\/a`.*shop\/b`: Each is in the chart's `crds/)
  })

  it('is red where Flux is sure not to find it, and not where a registry may hide it', async () => {
    const { web, chart } = await elsewhere()
    web.publish('web', '1.0.0', {})
    web.push('open/web', '1.0.0', chartArchive('web', '1.0.0', {}))
    web.paths['/v2/hidden/web/manifests/1.0.0'] = (_, response) =>
      response.writeHead(404).end('{"errors":[{"code":"MANIFEST_UNKNOWN"}]}')
    const outcomeOf = async (spec: object, version = '1.0.0') => {
      const objects = [source('HelmRepository', spec), from('HelmRepository', { version })]
      return (await chart({ 'app/a.yaml': objects })).outcome
    }
    const registry = (path: string) => ({
      ...{ type: 'oci', url: `oci://${web.host}/${path}` },
      secretRef: { name: 'login' },
    })
    expect(await outcomeOf(registry('open'))).toBe('rendered')
    expect(await outcomeOf(registry('open'), '2.0.0')).toBe('failed')
    expect(await outcomeOf(registry('hidden'))).toBe('not-rendered')
    expect(await outcomeOf({ ...registry('open'), type: undefined })).toBe('failed')
    expect(await outcomeOf({ url: web.url, type: 'oci' })).toBe('failed')
    expect(await outcomeOf({ url: web.url }, 'latest')).toBe('failed')
  })

  it('is not checked if it cannot be fetched, and the rest of its kustomization is', async () => {
    const at = (version: string) => ({
      'app/a.yaml': [
        source('HelmRepository', { url: 'https://127.0.0.1:9' }),
        from('HelmRepository', { version }),
        configMap('b', { version }),
      ],
    })
    const { outcome, notChecked, diff } = await (await elsewhere()).check(at('1.0.0'), at('1.1.0'))
    expect(outcome).toBe('not-checked')
    expect(notChecked).toMatchObject([
      { object: 'HelmRelease shop/web', message: expect.stringContaining('not a public') },
    ])
    expect(diff.objects.map(({ object }) => object)).toContain('ConfigMap shop/b')
  })

  it("gets Flux's suffix on its version", async () => {
    const { web, sources, chart } = await elsewhere()
    const files = { 'templates/a.yaml': showing({ v: '.Chart.Version' }), 'values.yaml': {} }
    const digest = web.push('web', '1.0.0', chartArchive('web', '1.0.0', files))
    web.push('web', '1.1', chartArchive('web', '1.0.0', files))
    const byRef = (tag: string) => ({
      'app/a.yaml': [
        source('OCIRepository', { url: `oci://${web.host}/web`, ref: { tag } }),
        release({ chart: undefined, chartRef: { kind: 'OCIRepository', name: 'other' } }),
      ],
    })
    expect((await chart(byRef('1.0.0'))).shown).toEqual({ v: `1.0.0+${digest.slice(7, 19)}` })
    expect((await chart(byRef('1.1'))).outcome).toBe('failed')

    const url = 'https://git.example/contoso/charts'
    const commit = sources.git(url).commit({
      files: {
        'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0',
        'web/values.yaml': '',
        'web/templates/a.yaml': files['templates/a.yaml'],
      },
    })
    const spec = {
      chart: 'web',
      sourceRef: { kind: 'GitRepository', name: 'other' },
      reconcileStrategy: 'Revision',
      valuesFiles: ['web/values.yaml'],
    }
    const { shown } = await chart({
      'app/a.yaml': [
        source('GitRepository', { url, ref: { branch: 'main' } }),
        source('HelmChart', spec),
        release({ chart: undefined, chartRef: { kind: 'HelmChart', name: 'other' } }),
      ],
    })
    expect(shown).toEqual({ v: `1.0.0+${commit.slice(0, 12)}.1` })
  })
})

describe.skipIf(await lacks('kustomize', 'helm'))('a chart', () => {
  const local = (files: Files, spec: object = {}, others: object[] = []) => ({
    'app/a.yaml': [release(spec), ...others],
    'chart/Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' },
    ...Object.fromEntries(Object.entries(files).map(([path, file]) => [`chart/${path}`, file])),
  })

  it('gets its dependencies from the source and from repositories, at the locked version', async () => {
    const { web, chart } = await elsewhere()
    for (const version of ['1.0.0', '1.1.0']) {
      const inner = chartArchive('inner', '1.0.0', { 'templates/a.yaml': configMap('inner') })
      web.publish('db', version, {
        'templates/a.yaml': configMap(`db-${version}`),
        'charts/inner-1.0.0.tgz': inner,
      })
    }
    const dependencies = (version: string) => [
      { name: 'db', version, repository: web.url },
      { name: 'lib', version: '1.0.0', repository: 'file://../lib' },
    ]
    const { objects } = await chart({
      ...local({
        'Chart.yaml': {
          apiVersion: 'v2',
          name: 'web',
          version: '1.0.0',
          dependencies: dependencies('1.x'),
        },
        'Chart.lock': { dependencies: dependencies('1.0.0') },
        '.helmignore': 'old.yaml',
        'templates/old.yaml': configMap('old'),
      }),
      'lib/Chart.yaml': { apiVersion: 'v2', name: 'lib', version: '1.0.0' },
      'lib/templates/a.yaml': configMap('lib'),
    })
    expect(objects.map(({ name }) => name).sort()).toEqual(['db-1.0.0', 'inner', 'lib'])
  })

  it("gets values, patches and the cluster's APIs as from helm-controller", async () => {
    const crd = (group: string) => ({
      ...{
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        metadata: { name: `ws.${group}` },
      },
      spec: { group, names: { kind: 'W' }, versions: [{ name: 'v1', served: true }] },
    })
    const has = (api: string) => `.Capabilities.APIVersions.Has "${api}"`
    const template = showing({
      ...{ values: 'toJson .Values', kubernetes: '.Capabilities.KubeVersion.Minor' },
      ...{
        declared: has('a.org/v1/W'),
        own: has('b.org/v1'),
        kind: has('policy/v1/PodDisruptionBudget'),
        removed: has('policy/v1beta1'),
      },
    })
    const key = (valuesKey: string, targetPath?: string) => ({
      kind: 'ConfigMap',
      name: 'v',
      valuesKey,
      targetPath,
    })
    const patch = stringify([{ op: 'add', path: '/data/patched', value: 'x' }])
    const spec = {
      values: { a: { c: 'inline' }, e: { b: 'inline' } },
      valuesFrom: [
        key('file'),
        key('number', 'e.b'),
        key('text', 'l[0].x\\.y'),
        { ...key('none'), optional: true },
      ],
      postRenderers: [{ kustomize: { patches: [{ patch, target: { kind: 'ConfigMap' } }] } }],
    }
    const values = configMap('v', { file: 'a: {c: file, d: file}', number: '3', text: '"4"' })
    const files = { 'templates/a.yaml': template, 'crds/a.yaml': [crd('b.org'), crd('c.org')] }
    const { shown, objects } = await (
      await elsewhere()
    ).chart(local(files, spec, [values, crd('a.org')]))
    expect(shown).toEqual({
      values: '{"a":{"c":"inline","d":"file"},"e":{"b":3},"l":[{"x.y":"4"}]}',
      ...{
        kubernetes: '31',
        declared: 'true',
        own: 'true',
        kind: 'true',
        removed: 'false',
        patched: 'x',
      },
    })
    expect(objects.map(({ isFromCrds, origin }) => [isFromCrds, origin?.path])).toEqual([
      [true, 'chart/crds/a.yaml'],
      [true, 'chart/crds/a.yaml'],
      [undefined, 'chart/templates/a.yaml'],
    ])
  })

  it('shows no change for chance or the clock, and marks what `lookup` decides', async () => {
    const { check, chart } = await elsewhere()
    const files = {
      'templates/a.yaml': showing({ name: 'print "job-" (randAlpha 9)', day: 'now | date "2006"' }),
      'templates/b.yaml': stringify(configMap('asks', { a: 'x{{ include "old" . }}' })),
      'templates/_a.tpl': '{{ define "old" }}{{ len (lookup "v1" "Secret" "a" "b") }}{{ end }}',
    }
    expect((await chart(local(files))).objects).toMatchObject([
      {
        content: { data: { name: 'job-<random>', day: '<random>' } },
        randomFields: [
          ['data', 'name'],
          ['data', 'day'],
        ],
      },
      { name: 'asks', dependsOnCluster: true },
    ])
    const { diff } = await check(local(files), local(files, { values: { unused: 1 } }))
    expect(diff.objects.map(({ object }) => object)).toEqual(['HelmRelease shop/web'])
  })

  it('marks chance and `lookup` that reach a template through its values', async () => {
    const { chart } = await elsewhere()
    const files = {
      'values.yaml': { a: '{{ randAlpha 9 }}', b: '{{ now | date "2006" }}' },
      'templates/a.yaml': showing({ a: 'tpl .Values.a .', b: 'tpl .Values.b .' }),
      'templates/b.yaml': configMap('plain'),
    }
    expect((await chart(local(files))).shown).toEqual({ a: '<random>', b: '<random>' })
    const values = { a: '{{ len (lookup "v1" "Secret" "a" "b") }}', b: '{{ now | unixEpoch }}' }
    const { objects, shown } = await chart(local(files, { values }))
    expect(shown).toEqual({ a: '0', b: '<random>' })
    expect(objects.map(({ dependsOnCluster }) => dependsOnCluster)).toEqual([true, undefined])
  })

  it('is read as helm-controller reads it, which is not as Helm does', async () => {
    const { chart } = await elsewhere()
    const spec = {
      values: { inline: 123456789012 },
      valuesFrom: [{ kind: 'ConfigMap', name: 'v', valuesKey: 'id', targetPath: 'set' }],
    }
    const text = showing({ inline: '.Values.inline', set: '.Values.set' })
    const files = { 'templates/a.yaml': `${text}  word: yes` }
    const { shown } = await chart(local(files, spec, [configMap('v', { id: '123456789012' })]))
    expect(shown).toEqual({ inline: '1.23456789012e+11', set: '123456789012', word: 'yes' })

    const postRenderers = [{ kustomize: { images: [{ name: 'a', newTag: 'b' }] } }]
    expect((await chart(local({}, { postRenderers }))).outcome).toBe('rendered')
  })

  const TEXT = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n'
  it.each([
    [`${TEXT}  labels: {a: b, a: b}`, 'failed', 'has the key `a` twice'],
    [`${TEXT}---\n${TEXT}`, 'failed', 'a second `ConfigMap a`'],
    [TEXT.replace('name: a', 'name:'), 'failed', 'no `name`'],
    [`${TEXT}  name: a{{ .Capabilities.KubeVersion.Major }}`, 'not-rendered', 'twice'],
    [`${TEXT}  name: a\n  annotations: {helm.sh/hook: post-install}`, 'rendered', ''],
  ])('that makes %j is %s', async (text, outcome, words) => {
    const one = await (await elsewhere()).chart(local({ 'templates/a.yaml': text }))
    const message = expect.stringContaining(words)
    const problem = { message, file: { path: 'chart/templates/a.yaml' } }
    expect(one).toMatchObject({ outcome, ...(words && { problem }) })
  })

  it('fails on what Flux is sure to refuse, and not on values that only the cluster has', async () => {
    const { chart } = await elsewhere()
    const messageOf = async (...args: Parameters<typeof local>) => {
      const one = await chart(local(...args))
      return one.outcome === 'rendered' ? one.isPartial : `${one.outcome}: ${one.problem.message}`
    }
    const schema = { 'values.schema.json': JSON.stringify({ required: ['key'] }) }
    const secret = { valuesFrom: [{ kind: 'Secret', name: 'keys' }] }
    expect(await messageOf(schema)).toMatch(/^failed: The values do not meet the chart's schema/)
    expect(await messageOf(schema, secret)).toBe(true)
    expect(
      await messageOf({ 'templates/a.yaml': '{{ required "no key" .Values.key }}' }, secret),
    ).toMatch(/^not-rendered/)
    const valuesFiles = {
      chart: { spec: { chart: 'chart', sourceRef, valuesFiles: ['values.yaml'] } },
    }
    expect(await messageOf({ 'values.yaml': {} }, valuesFiles)).toMatch(
      /^failed: .*the source's root/,
    )
    expect(await messageOf({ 'Chart.yaml': { name: 'web' } })).toMatch(/^failed: .*a version/)
    const forLater = { 'Chart.yaml': { name: 'web', version: '1.0.0', kubeVersion: '>=1.32.0' } }
    expect(await messageOf(forLater)).toMatch(/^failed: .*kubeVersion/)
    const kubeConfig = { secretRef: { name: 'other-cluster' } }
    expect(String(await messageOf(forLater, { kubeConfig }))).not.toMatch(/^failed/)
  })
})

describe.skipIf(await lacks('kustomize'))('manifests from elsewhere', () => {
  const namesIn = ({ kustomizations }: Render) =>
    kustomizations
      .flatMap((it) => built(it).objects)
      .flatMap((it) => (it.kind === 'ConfigMap' ? it.name : []))

  it('are built from another repository, an artifact, and a second source for this branch', async () => {
    const { web, sources, gitHost, cacheFolder, render, check } = await elsewhere()
    const repository = sources.git('https://git.example/contoso/other')
    for (const version of ['1', '2']) {
      repository.tag(
        `v${version}.0.0`,
        repository.commit({ files: { 'git/a.yaml': stringify(configMap(`git-${version}`)) } }),
      )
    }
    web.push('app', 'latest', archiveOf({ 'oci/a.yaml': configMap('oci') }))
    const at = (semver: string, own = 'own') => ({
      'app/a.yaml': [
        nested('git', { sourceRef: { kind: 'GitRepository', name: 'other' } }),
        nested('oci', { sourceRef: { kind: 'OCIRepository', name: 'other' } }),
        nested('own', { sourceRef: { kind: 'GitRepository', name: 'again' } }),
        nested('sources'),
      ],
      'sources/a.yaml': [
        source('GitRepository', { url: 'ssh://git@git.example/contoso/other', ref: { semver } }),
        source('OCIRepository', { url: `oci://${web.host}/app` }),
        source(
          'GitRepository',
          { url: 'ssh://git@git.example/contoso/shop.git', ref: { branch: 'main' } },
          'again',
        ),
      ],
      'own/a.yaml': configMap(own),
    })
    const local = await check(at('1.x'), at('1.x', 'renamed'))
    expect([local.outcome, local.diff.counts.added, web.requests, gitHost.requests]).toEqual([
      'passed',
      1,
      [],
      [],
    ])

    expect(namesIn((await render(at('1.x')))[0])).toEqual(['git-1', 'oci', 'own'])
    expect(readdirSync(cacheFolder).filter((name) => name.startsWith('git-'))).toHaveLength(1)
    const { diff } = await check(at('1.x'), at('2.x'))
    expect(diff.objects).toMatchObject([
      { object: 'ConfigMap shop/git-1' },
      {},
      { object: 'ConfigMap shop/git-2' },
    ])
    expect((await check(at('1.x'), at('3.x'))).outcome).toBe('failed')
  })

  it('are built from remote bases and files, which cannot reach into the repository', async () => {
    const { web, sources, render } = await elsewhere()
    const repository = sources.git('https://git.example/contoso/base')
    const files = {
      'deploy/kustomization.yaml': 'resources: [../a.yaml]',
      'a.yaml': stringify(configMap('base')),
      'climbing/kustomization.yaml': 'resources: [../../../../private.yaml]',
    }
    repository.tag('v1', repository.commit({ files }))
    web.paths['/a.yaml'] = stringify(configMap('file'))
    const of = async (...resources: string[]) => {
      const own = { 'app/own.yaml': configMap('own'), 'private.yaml': configMap('private') }
      return (
        await render({
          ...own,
          'app/kustomization.yaml': { resources: ['own.yaml', ...resources] },
        })
      )[0]
    }
    const base = 'https://git.example/contoso/base'
    const all = await of(
      `${base}//deploy?ref=v1`,
      `${web.url}/a.yaml`,
      'https://127.0.0.1:9/a.yaml',
    )
    expect(namesIn(all)).toEqual(['base', 'file', 'own'])
    expect(built(all.kustomizations[0]).unfetched).toMatchObject([
      { url: 'https://127.0.0.1:9/a.yaml' },
    ])
    expect(built(all.kustomizations[0]).objects[0]!.origin).toEqual({
      path: 'app/kustomization.yaml',
    })

    for (const [address, message] of [
      [`${base}//climbing`, 'outside the repository'],
      [`${base}//deploy?ref=v2`, 'has no v2'],
      [`${web.url}/b.yaml`, 'has no /b.yaml'],
    ] as const) {
      expect((await of(address)).kustomizations).toMatchObject([
        { outcome: 'failed', problem: { message: expect.stringContaining(message) } },
      ])
    }
  })

  it.each([
    ['github.com/o/r/a/b?ref=v1', 'https://github.com/o/r', 'a/b'],
    ['git::https://h.org/g/s/r.git/a?version=v1', 'https://h.org/g/s/r.git', 'a'],
    ['git@h.org:o/r//a?ref=v1&timeout=90s', 'git@h.org:o/r', 'a'],
    ['https://dev.azure.com/o/p/_git/r?ref=v1', 'https://dev.azure.com/o/p/_git/r', '.'],
  ])('read %s as kustomize does', (address, url, path) => {
    expect(parseRemoteBase(address)).toMatchObject({ url, path, ref: 'v1' })
  })
})
