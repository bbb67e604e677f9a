// Upgrades other people's charts on real Flux, and holds the objects that the action shows to those
// that helm-controller installs. Usage: tsx e2e/flux/charts.ts FOLDER [chart]...
// FOLDER has a folder for each chart, with the unpacked `before/` and `after/`. It may also have
// `release.yaml` with more fields for the release's spec, and `others.yaml` with other manifests.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { parse, parseAllDocuments } from 'yaml'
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

/** Helm's record of the latest revision, without tests and the labels that name the owner. */
async function installed(scene: Scene): Promise<KubeObject[]> {
  const secrets = await scene.list('Secret')
  const record = secrets.find(({ metadata }) => metadata.name === 'sh.helm.release.v1.app.v2')
  assert.equal(record?.metadata.labels.status, 'deployed')
  const { manifest, hooks = [] } = JSON.parse(
    gunzipSync(Buffer.from(atob(record.data.release), 'base64')).toString(),
  )
  const others = hooks.filter(({ events }: { events: string[] }) => !events.includes('test'))
  const objects = [manifest, ...others.map((hook: KubeObject) => hook.manifest)].flatMap(objectsIn)
  for (const { metadata } of objects) {
    for (const label of ['name', 'namespace'])
      delete metadata.labels?.[`helm.toolkit.fluxcd.io/${label}`]
  }
  return objects
}

/** The paths at which the two differ. An empty or null field is as good as none. */
function differences(ours: unknown, theirs: unknown, path: string, unseen: string[]): string[] {
  if (typeof ours === 'string' && UNSEEN.test(ours) && theirs !== undefined) {
    unseen.push(path)
    return []
  }
  const isNested = (value: unknown) => typeof value === 'object' || value === undefined
  if (!isNested(ours) || !isNested(theirs)) {
    return ours === theirs
      ? []
      : [`${path}: ${JSON.stringify(ours)}, not ${JSON.stringify(theirs)}`]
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
  const { outputs, files, summary } = scene.steps.at(-1) ?? assert.fail()
  if (process.env.SUMMARIES) writeFileSync(join(process.env.SUMMARIES, `${scene.name}.md`), summary)
  const documents = (files[outputs['manifests-file'] ?? ''] ?? '').split(/^---\n/m)
  const shown = documents.filter((text) => /^# .*The chart of/.test(text)).flatMap(objectsIn)
  const keyed = (objects: KubeObject[]) =>
    Object.fromEntries(objects.map((it) => [`${it.kind}/${it.metadata.name}`, it]))
  const theirs = keyed(await installed(scene))
  // Helm keeps no record of `crds/`, so those are compared with the live ones, by their versions.
  const isFromCrds = ({ kind, metadata }: KubeObject) =>
    kind === 'CustomResourceDefinition' && !theirs[`${kind}/${metadata.name}`]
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
  console.log(
    `${scene.name} ${versions.join(' to ')} through ${way}: ${shown.length} objects are equal, but for what is hidden or random: ${unseen.join(', ') || 'nothing'}`,
  )
}

const scenes = readdirSync(root).map((name, index) => {
  const way = WAYS[index % WAYS.length] ?? 'http'
  return [name, (scene: Scene) => upgrade(scene, join(root, name), way)] as const
})
await playScenes(
  Object.fromEntries(scenes.filter(([name]) => only.length === 0 || only.includes(name))),
)
