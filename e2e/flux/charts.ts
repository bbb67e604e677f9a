// Upgrades other people's charts on real Flux, and holds the objects that the action shows to those
// that helm-controller installs. Usage: tsx e2e/flux/charts.ts FOLDER [chart]...
// FOLDER has a folder for each chart, with the unpacked `before/` and `after/`. It may also have
// `release.yaml` with more fields for the release's spec, and `others.yaml` with other manifests.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { gunzipSync } from 'node:zlib'
import { parse, parseAllDocuments } from 'yaml'
import type { ManifestsDiff } from '../../src/core/manifests.js'
import type { KubeObject } from './cluster/kubernetes.js'
import { playScenes } from './play.js'
import type { Scene } from './scene.js'

const [root, ...only] = process.argv.slice(2)
if (!root) throw new Error('Name the folder that holds the charts.')

const UNSEEN = /\*\*\*|<random>/
const WAYS = ['http', 'chartRef', 'oci'] as const

function filesIn(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  const files = paths.filter((path) => statSync(join(folder, path)).isFile())
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'utf8')]))
}

function manifestsFor(scene: Scene, way: string, url: string, chart: KubeObject, spec: object) {
  const object = (apiVersion: string, kind: string, spec: object): string => {
    const metadata = { name: 'app', namespace: scene.name }
    return JSON.stringify({ apiVersion, kind, metadata, spec: { interval: '10s', ...spec } })
  }
  const source = (kind: string, spec: object) => object('source.toolkit.fluxcd.io/v1', kind, spec)
  const { name, version } = chart
  const sourceRef = { kind: way === 'chartRef' ? 'OCIRepository' : 'HelmRepository', name: 'app' }
  // No pod really runs here.
  const options = { disableHooks: true, disableWait: true, crds: 'CreateReplace' }
  return [
    way === 'chartRef'
      ? source(sourceRef.kind, { url: `${url}/${name}`, ref: { tag: version } })
      : source(sourceRef.kind, { url, ...(way === 'oci' && { type: 'oci' }) }),
    object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', {
      ...(way === 'chartRef'
        ? { chartRef: sourceRef }
        : { chart: { spec: { chart: name, version, sourceRef } } }),
      ...{ install: options, upgrade: options, ...spec },
    }),
  ].join('\n---\n')
}

function objectsIn(text: string): KubeObject[] {
  const documents = parseAllDocuments(text, { uniqueKeys: false, version: '1.1' })
  return documents.flatMap((document) => document.toJS() ?? []).flatMap((it) => it.items ?? it)
}

/** Helm's record of a revision, without tests and the labels that name the owner. */
async function installed(scene: Scene, revision: number): Promise<KubeObject[]> {
  const secrets = await scene.list('Secret')
  const record = secrets.find(({ metadata }) => metadata.name.endsWith(`.app.v${revision}`))
  assert.ok(record, `Helm has no revision ${revision}.`)
  const { manifest, hooks = [] } = JSON.parse(
    gunzipSync(Buffer.from(atob(record.data.release), 'base64')).toString(),
  )
  const others = hooks.filter(({ events }: { events: string[] }) => !events.includes('test'))
  const objects = [manifest, ...others.map((hook: KubeObject) => hook.manifest)].flatMap(objectsIn)
  for (const { metadata } of objects) {
    for (const label of ['name', 'namespace']) {
      delete metadata.labels?.[`helm.toolkit.fluxcd.io/${label}`]
    }
  }
  return objects
}

/** The paths at which the two differ. A null field is as good as none, and so are empty labels. */
function differences(ours: unknown, theirs: unknown, path: string, unseen: string[]): string[] {
  if (typeof ours === 'string' && UNSEEN.test(ours) && theirs !== undefined) {
    unseen.push(path)
    return []
  }
  const mayBeAbsent = /\.metadata\.(labels|annotations)$/.test(path)
  const isNested = (value: unknown) => (value ? typeof value === 'object' : mayBeAbsent)
  if (!isNested(ours) || !isNested(theirs)) {
    const [one, other] = [ours, theirs].map((it) => JSON.stringify(it ?? null))
    return one === other ? [] : [`${path}: ${one}, not ${other}`]
  }
  const [a, b] = [{ ...(ours as object) }, { ...(theirs as object) }] as Record<string, unknown>[]
  return Object.keys({ ...a, ...b }).flatMap((key) =>
    differences(a?.[key], b?.[key], `${path}.${key}`, unseen),
  )
}

async function upgrade(scene: Scene, folder: string, way: string): Promise<void> {
  const { internet, kube } = scene.cluster
  const url = way === 'http' ? scene.charts : scene.charts.replace('https:', 'oci:')
  const textOf = (name: string) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : ''
  const charts = ['before', 'after'].map((side) => filesIn(join(folder, side)))
  for (const files of charts) scene.publishChart(files, url)
  const authorities = join(tmpdir(), `authorities-${scene.name}.pem`)
  writeFileSync(
    authorities,
    `${internet.certificate}\n${(await scene.sandbox.listen()).certificate}`,
  )

  const versions = []
  for (const files of charts) {
    const chart = parse(files['Chart.yaml'] ?? '')
    versions.push(chart.version)
    scene.push({
      'app/all.yaml': manifestsFor(scene, way, url, chart, parse(textOf('release.yaml'))),
      'app/others.yaml': textOf('others.yaml'),
    })
    const { status } = await scene.run(
      {
        path: './app',
        prune: true,
        scope: 'cluster',
        'manifest-hosts': 'charts.example.com',
        'allow-destroy': true,
      },
      { env: { https_proxy: internet.origin, NODE_EXTRA_CA_CERTS: authorities } },
    )
    assert.equal(status, 'ready')
  }
  const { outputs, files, summary, result } = scene.steps.at(-1) ?? assert.fail()
  if (process.env.SUMMARIES) writeFileSync(join(process.env.SUMMARIES, `${scene.name}.md`), summary)
  const documents = (files[outputs['manifests-file'] ?? ''] ?? '').split(/^---\n/m)
  const shown = documents.filter((text) => /^# .*The chart of/.test(text)).flatMap(objectsIn)
  // As the diff names an object, but without the release's namespace, which a chart may leave out.
  const shortened = (label: string) => label.replace(` ${scene.name}/`, ' ')
  const keyOf = ({ kind, metadata: { namespace, name } }: KubeObject) =>
    shortened(`${kind} ${namespace ? `${namespace}/` : ''}${name}`)
  const keyed = (objects: KubeObject[]) => Object.fromEntries(objects.map((it) => [keyOf(it), it]))
  const [former, theirs] = [keyed(await installed(scene, 1)), keyed(await installed(scene, 2))]
  // Helm keeps no record of `crds/`, so those are compared with the live ones, by their versions.
  const isFromCrds = (object: KubeObject) =>
    object.kind === 'CustomResourceDefinition' && !theirs[keyOf(object)]
  const live = (await kube.list('CustomResourceDefinition')).filter(
    (it) =>
      it.metadata.labels?.['helm.toolkit.fluxcd.io/namespace'] === scene.name && isFromCrds(it),
  )
  const versionsOf = (crds: KubeObject[]) =>
    Object.fromEntries(crds.map((it) => [it.metadata.name, it.spec.versions]))
  const unseen: string[] = []
  assert.deepEqual(
    [
      ...differences(keyed(shown.filter((it) => !isFromCrds(it))), theirs, '', unseen),
      ...differences(versionsOf(shown.filter(isFromCrds)), versionsOf(live), 'crds', unseen),
    ],
    [],
  )
  // The diff must list the very objects that differ between Helm's two records.
  const recorded = Object.keys({ ...former, ...theirs })
  const { objects, notDeployed = [] }: ManifestsDiff = result.manifests[0].check.diff
  const listed = [...objects, ...notDeployed]
    .map(({ object }) => shortened(object))
    .filter((key) => recorded.includes(key))
  const changed = recorded.filter((key) => !isDeepStrictEqual(former[key], theirs[key]))
  assert.deepEqual(listed.sort(), changed.sort())
  console.log(
    `${scene.name} ${versions.join(' to ')} through ${way}: ${listed.length} objects change, and all ${shown.length} are equal, but for what is hidden or random: ${unseen.join(', ') || 'nothing'}`,
  )
}

const scenes = readdirSync(root).map((name, index) => {
  const way = WAYS[index % WAYS.length] ?? 'http'
  return [name, (scene: Scene) => upgrade(scene, join(root, name), way)] as const
})
await playScenes(
  Object.fromEntries(scenes.filter(([name]) => only.length === 0 || only.includes(name))),
)
