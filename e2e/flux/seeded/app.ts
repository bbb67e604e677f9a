import type { KustomizationProperties } from '../../../sandbox/flux/types.js'
import type { Files } from '../../../sandbox/sources/server.js'
import { chart, configMap, deployment, folder, fromGit, fromRepository } from '../manifests.js'
import { helmRepository, job, nested, release, withMetadata } from '../manifests.js'

/** One workload. Its name says by which road its image reaches the cluster. */
export interface Part {
  tag: string
  /** Of its chart. For `values-from` it is an inline value, whose change makes Helm run. */
  version: number
}

/** What a repository and a step ask for. */
export interface App {
  parts: Partial<Record<Road, Part>>
  path: string
  timeoutInSeconds: number
  /** Whether `app` names the kustomizations `infra` and `settings` in `dependsOn`. */
  hasDependsOn: boolean
  retries: number
  /** Of the chart repository, and of the release that reads a ConfigMap. */
  interval: '1m' | '1h'
  /** A change makes Flux read the chart repository's index again. */
  indexReads: number
  hasEmptyValues: boolean
  /** The release `suspended` is installed before it is suspended. */
  isFirst: boolean
  /** Counts the commits that change no object. */
  edits: number
  fault?: 'does-not-parse' | 'is-refused'
}

interface Context extends Part {
  name: string
  image: string
  app: App
  namespace: string
  charts: string
}

/** What a road adds. `objects` go into the kustomization `app`. */
interface Contribution {
  objects?: object[]
  files?: Files
  /** A kustomization of its own, for the folder of the same name. */
  beside?: { name: string; objects: object[]; force?: boolean; isDependency?: boolean }
  substitute?: Record<string, string>
  substituteFrom?: string
}

function helm({ name, app }: Context, spec: object, upgrade = {}): object {
  const remediation = { retries: app.retries }
  return release(name, { timeout: '45s', upgrade: { remediation, ...upgrade }, ...spec })
}

function withValues(context: Context, spec = {}, upgrade = {}): Contribution {
  const values = { image: context.image }
  const objects = [helm(context, { ...fromGit('./charts/app'), values, ...spec }, upgrade)]
  return { objects, files: chart('charts/app') }
}

function withValuesFrom(context: Context, metadata: object, spec: object): Contribution {
  const { name, image } = context
  const values = withMetadata(configMap(name, { 'values.yaml': `image: ${image}` }), metadata)
  const valuesFrom = [{ kind: 'ConfigMap', name }]
  const { objects = [], files } = withValues(context, { values: undefined, valuesFrom, ...spec })
  return { objects: [values, ...objects], files }
}

function withNested({ name, image, namespace }: Context, spec: object): Contribution {
  const files = folder(name, namespace, deployment(name, image))
  return { objects: [nested(name, `./${name}`, spec)], files }
}

const ROADS = {
  plain: ({ name, image }) => ({ objects: [deployment(name, image)] }),
  extra: ({ name, image }) => ({ objects: [deployment(name, image), configMap(name, {})] }),
  infra: ({ name, image }) => ({
    beside: { name, objects: [deployment(name, image)], isDependency: true },
  }),
  job: ({ name, image }) => ({ beside: { name, objects: [job(name, image)], force: true } }),
  variable: ({ name, tag }) => ({
    objects: [deployment(name, `${name}:\${TAG}`)],
    substitute: { TAG: tag },
  }),
  'own-settings': ({ name, tag }) => ({
    objects: [configMap(name, { OWN: tag }), deployment(name, `${name}:\${OWN:=0}`)],
    substituteFrom: name,
  }),
  'other-settings': ({ name, tag }) => ({
    objects: [deployment(name, `${name}:\${OTHER:=0}`)],
    beside: { name: 'settings', objects: [configMap(name, { OTHER: tag })], isDependency: true },
    substituteFrom: name,
  }),
  nested: (context) => withNested(context, { wait: true, timeout: '75s' }),
  'nested-no-wait': (context) => withNested(context, {}),
  'if-not-present': ({ name, image }) => {
    const annotations = { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' }
    return { objects: [withMetadata(deployment(name, image), { annotations })] }
  },
  values: (context) => withValues(context),
  'release-no-wait': (context) => withValues(context, {}, { disableWait: true }),
  suspended: (context) => withValues(context, { suspend: !context.app.isFirst }),
  'values-from': (context) =>
    withValuesFrom(
      context,
      {},
      { interval: context.app.interval, values: { rollout: context.version } },
    ),
  'watched-values': (context) =>
    withValuesFrom(context, { labels: { 'reconcile.fluxcd.io/watch': 'Enabled' } }, {}),
  'chart-revision': (context) => ({
    objects: [helm(context, fromGit('./charts/revision', 'Revision'))],
    files: chart('charts/revision', { image: context.image }),
  }),
  'chart-version': (context) => {
    const { image, version, app } = context
    const values = app.hasEmptyValues ? {} : undefined
    return {
      objects: [helm(context, { ...fromGit('./charts/version'), values })],
      files: chart('charts/version', { image, version: `${version}.0.0` }),
    }
  },
  'chart-repository': (context) => {
    const { interval, indexReads } = context.app
    const repository = helmRepository(context.charts, { interval, timeout: `${60 + indexReads}s` })
    return { objects: [repository, helm(context, fromRepository('app', `${context.version}.0.0`))] }
  },
} satisfies Record<string, (context: Context) => Contribution>

export type Road = keyof typeof ROADS

export const ALL_ROADS = Object.keys(ROADS) as Road[]
/** The user has told Flux not to update these. */
export const OPTED_OUT: Road[] = ['if-not-present', 'suspended']
/** Flux updates these, and no health check looks at them. */
export const UNCHECKED: Road[] = ['nested-no-wait', 'release-no-wait']

export const partsOf = ({ parts }: App) => Object.entries(parts) as [Road, Part][]
export const imageOfPart = (road: Road, { tag }: Part): string => `${road}:${tag}`

/** The repository's files, and the configuration's kustomizations. */
export function render(app: App, namespace: string, charts: string) {
  const all = partsOf(app).map(([name, part]): Contribution => {
    return ROADS[name]({ ...part, name, image: imageOfPart(name, part), app, namespace, charts })
  })
  const objects = all.flatMap((one) => one.objects ?? [])
  if (app.fault === 'is-refused') objects.push(deployment('refused', 'app:1', { replicas: -1 }))
  const besides = all.flatMap(({ beside }) => beside ?? [])
  const files: Record<string, string> = Object.assign(
    { 'README.md': `Edit ${app.edits}\n` },
    folder(app.path, namespace, ...objects),
    ...all.map((one) => one.files),
    ...besides.map(({ name, objects }) => folder(name, namespace, ...objects)),
  )
  if (app.fault === 'does-not-parse') files[`${app.path}/objects.yaml`] += 'more: [\n'

  const common = { prune: true, timeoutInSeconds: app.timeoutInSeconds }
  const dependsOn = besides.filter((one) => one.isDependency).map(({ name }) => name)
  const substituteFrom = all.flatMap(({ substituteFrom: name }) =>
    name ? { kind: 'ConfigMap', name, optional: true } : [],
  )
  const substitute = Object.assign({ REGION: 'west' }, ...all.map((one) => one.substitute))
  const kustomizations: Record<string, KustomizationProperties> = {
    ...Object.fromEntries(
      besides.map(({ name, force }) => [name, { ...common, path: `./${name}`, force }]),
    ),
    app: {
      ...common,
      path: `./${app.path}`,
      ...(app.hasDependsOn && dependsOn.length > 0 && { dependsOn }),
      postBuild: { substitute, ...(substituteFrom.length > 0 && { substituteFrom }) },
    },
  }
  return { files, kustomizations }
}
