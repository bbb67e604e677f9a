import {
  type AppOptions,
  brokenBuild,
  brokenChart,
  chartRefRelease,
  gitChartRelease,
  healthyApp,
  helmChart,
  type HelmOptions,
  helmRelease,
  nestedKustomization,
} from '../../../../../sandbox/sources/manifests.js'
import type { GitRepository } from '../../../../../sandbox/sources/sources.js'

export const NAME = 'shop'
export const CHART_REPOSITORY = 'https://charts.example'
export const CHART_REGISTRY = 'oci://registry.example/charts/cache'

/** All the kustomizations that apply a HelmRelease. */
export const HELM_KEYS = ['helm', 'revision', 'versioned', 'chartref', 'values']

const published = (name: string, version: string) =>
  helmChart('.', { name, version, image: `registry.example/${name}:${version}` })

/** What `CHART_REGISTRY` holds, by tag. */
export const OCI_CHARTS = Object.fromEntries(
  ['1.0.0', '1.1.0', '1.2.0', '1.0.0-broken'].map((tag) => [tag, published('cache', tag)]),
)
/** What `CHART_REPOSITORY` holds from the start, and what it gets as a commit names it. */
export const OLD_CHARTS = ['1.0.0', '1.1.0', '1.2.0', '1.10.0', '1.20.0-broken'].map((version) =>
  published('helm', version),
)
export const NEW_CHART = published('helm', '1.30.0')

const app = (version: number, options?: AppOptions, path = 'app') =>
  healthyApp(path, { image: `registry.example/app-${version}:\${TAG:=v1}`, ...options })
const release = (version: number, options?: Partial<HelmOptions>) =>
  helmRelease('helm', { namespace: NAME, version: `1.${version}.0`, ...options })
const chartRef = (version: string) =>
  chartRefRelease('chartref', { namespace: NAME, url: CHART_REGISTRY, version })
const chart = (key: string, version: string, tag: string | number) =>
  helmChart(`charts/${key}`, { version, image: `registry.example/${key}:${tag}` })
const gitRelease = (key: string, options: object) =>
  gitChartRelease(key, { namespace: NAME, chart: `./charts/${key}`, ...options })
const nested = (wait: boolean) =>
  nestedKustomization('nested', { namespace: NAME, source: NAME, target: './inner', wait })

function configMap(name: string, data: object, labels?: object, path = `${name}/config.yaml`) {
  const metadata = { name, namespace: NAME, labels }
  return { [path]: JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }) }
}

const WATCHED = { 'reconcile.fluxcd.io/watch': 'Enabled' }
const values = (tag: string | number, labels?: object) =>
  configMap('values', { 'values.yaml': `tag: v${tag}` }, labels)
/** The kustomization `vars` names this ConfigMap, which it applies itself, in `substituteFrom`. */
const variables = (tag: string | number) => configMap('vars', { VERSION: `v${tag}` })

function appliedOnce(files: Record<string, string>) {
  const mark = 'metadata:\n  annotations: { kustomize.toolkit.fluxcd.io/ssa: IfNotPresent }\n'
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, text.replace('metadata:\n', mark)]),
  )
}

const NOTES = 'app/notes.yaml'
const BROKEN = { image: 'registry.example/app:broken' }
const BROKEN_VALUES = { values: { tag: 'broken' } }

/** There are three versions, so that some pushes leave every manifest as it was. */
function healthyTree(version: number): Record<string, string | null> {
  return {
    ...app(version),
    [NOTES]: null,
    ...(version === 1 && configMap('notes', { text: 'Only in version 1.' }, undefined, NOTES)),
    ...app(version, {}, 'other'),
    ...app(version, {}, 'infra'),
    ...app(version, {}, 'inner'),
    ...brokenBuild('unfinished'),
    ...release(version),
    ...nested(true),
    ...gitRelease('revision', { reconcileStrategy: 'Revision' }),
    ...chart('revision', '1.0.0', version),
    ...gitRelease('versioned', { source: NAME }),
    ...chart('versioned', `1.${version}.0`, version),
    ...chartRef(`1.${version}.0`),
    ...gitRelease('values', { spec: { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] } }),
    ...chart('values', '1.0.0', '{{ .Values.tag }}'),
    ...values(version, WATCHED),
    ...healthyApp('vars', { image: 'registry.example/vars:${VERSION:=none}' }),
    ...variables(version),
  }
}

/** Each kind of commit: the kustomization in which it matters, its version, and what it changes. */
const FLAVOURS = {
  'healthy 0': [undefined, 0, {}],
  'healthy 1': [undefined, 1, {}],
  'healthy 2': [undefined, 2, {}],
  slow: ['app', 1, app(1, { readyAfter: 100 })],
  'broken build': ['app', 2, brokenBuild('app')],
  'missing path': ['app', 0, { 'app/deployment.yaml': null }],
  unhealthy: ['app', 1, app(0, BROKEN)],
  stalling: ['app', 2, app(0, { image: 'registry.example/app:broken-too', stallAfter: 20 })],
  'refused once': ['app', 0, app(0, { applyFailures: 1 })],
  'always refused': ['app', 2, app(2, { applyFailures: 'always' })],
  'applied only if absent': ['app', 2, appliedOnce(app(3))],
  'broken dependency': ['infra', 0, brokenBuild('infra')],
  'slow dependency': ['infra', 1, app(1, { readyAfter: 70 }, 'infra')],
  'broken release': ['helm', 2, release(2, BROKEN_VALUES)],
  'broken release with retries': ['helm', 0, release(0, { ...BROKEN_VALUES, retries: 2 })],
  "broken release with Helm's own timeout": [
    'helm',
    1,
    release(1, { ...BROKEN_VALUES, timeout: null }),
  ],
  'release that fails once': ['helm', 1, release(1, { helmFailures: 1, retries: 2 })],
  'late release': ['helm', 0, release(10, { startAfter: 45 })],
  'missing chart version': ['helm', 0, release(0, { version: '9.9.9-missing' })],
  'new chart version': ['helm', 1, release(30)],
  'empty values': ['helm', 0, release(0, { values: {} })],
  'suspended release': ['helm', 2, release(10, { spec: { suspend: true } })],
  'unchecked broken release': [
    'helm',
    1,
    release(0, {
      version: '1.20.0-broken',
      spec: { install: { disableWait: true }, upgrade: { disableWait: true } },
    }),
  ],
  'broken nested build': ['nested', 1, brokenBuild('inner')],
  'slow nested app': ['nested', 2, app(2, { readyAfter: 70 }, 'inner')],
  'unchecked broken nested app': ['nested', 0, { ...nested(false), ...app(0, BROKEN, 'inner') }],
  'broken chart': ['revision', 1, chart('revision', '1.0.0', 'broken')],
  'chart that does not build': ['revision', 2, brokenChart('charts/revision')],
  'broken chart version': ['versioned', 1, chart('versioned', '2.0.0', 'broken')],
  'chart version that does not build': ['versioned', 2, brokenChart('charts/versioned')],
  'chart changed under its version': ['versioned', 0, chart('versioned', '1.0.0', 'edited')],
  'broken chartRef': ['chartref', 1, chartRef('1.0.0-broken')],
  'missing chartRef tag': ['chartref', 2, chartRef('9.9.9')],
  'unwatched values': ['values', 1, values(3)],
  'broken values': ['values', 2, values('-broken', WATCHED)],
  'broken unwatched values': ['values', 0, values('-broken')],
  'broken variable': ['vars', 1, variables('-broken')],
} satisfies Record<string, [string | undefined, number, object]>

/** A history has at most this many commits, and takes its nth from the nth round of the line. */
export const ROUNDS = 4

/** Such as `2: broken chart`. A name keeps its meaning when the line gets more commits. */
export type CommitName = `${number}: ${keyof typeof FLAVOURS}`

/** One line of commits, shared by all histories so that each program is asked about each only once. */
export const LINE = Array.from({ length: ROUNDS }, (_, index) =>
  Object.entries(FLAVOURS).map(([flavour, [key, version, changes]]) => {
    const name = `${index + 1}: ${flavour}` as CommitName
    const files: Record<string, string | null> = {
      ...healthyTree(version),
      ...changes,
      'CHANGELOG.md': name,
    }
    return { name, round: index + 1, key, files }
  }),
).flat()

export const placeOf = (name: CommitName): number => LINE.findIndex((one) => one.name === name)

const CHANGES = LINE.map(({ files }, index) =>
  Object.fromEntries(
    Object.entries(files).filter(([path, text]) => text !== LINE[index - 1]?.files[path]),
  ),
)

/** Puts the line in the repository, on no branch yet, and gives its ids. */
export function commitLine(repository: GitRepository): Record<CommitName, string> {
  const ids: Record<CommitName, string> = {}
  let from: string | undefined
  for (const [index, { name }] of LINE.entries()) {
    from = repository.commit({ files: CHANGES[index]!, branch: null, from, message: name })
    ids[name] = from
  }
  return ids
}
