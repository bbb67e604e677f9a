import { posix } from 'node:path'
import { stringify } from 'yaml'

type FileSet = Record<string, string>

/** What the sandbox's cluster does with an object, written as annotations on it. */
export interface Behaviour {
  /** The API server refuses the object this many times, or for ever. */
  applyFailures?: number | 'always'
  /** The error that it refuses with. */
  applyError?: string
  /** Seconds until a workload is ready, or that a Helm action takes. */
  readyAfter?: number
  /** A workload with a broken image gives up after this many seconds, and counts as stalled. */
  stallAfter?: number
  /** A release's first Helm actions fail, this many times or for ever. */
  helmFailures?: number | 'always'
  /** The error that they fail with. By default Helm's time-out. */
  helmError?: string
  /** Seconds until helm-controller notices a new or changed release. */
  startAfter?: number
}

interface ObjectOptions extends Behaviour {
  /** By default the last part of the path. */
  name?: string
  /** `default` by default; null leaves it out. */
  namespace?: string | null
}

export interface AppOptions extends ObjectOptions {
  /** An image that contains `broken` or ends in an empty tag never becomes healthy. */
  image?: string
  /** Also declare the Namespace, which only a cluster-scoped configuration may do. */
  createNamespace?: boolean
}

export interface HelmOptions extends ObjectOptions {
  /** Outside a configuration's own namespace, multi-tenancy makes the release fail. */
  namespace: string
  /** By default the release's name. A chart repository lacks a name that contains `missing`. */
  chart?: string
  /** A chart repository lacks a version that contains `missing`, such as `9.9.9-missing`. */
  version?: string
  /** The chart repository or registry. One that contains `refused` refuses the cluster. */
  url?: string
  /** Values that contain `broken` make every Helm action fail. */
  values?: Record<string, unknown>
  /** How long Helm waits for a workload. `30s` unless `readyAfter` is given; null leaves Flux's `5m`. */
  timeout?: string | null
  /** More fields of the release's spec, such as `valuesFrom`, `suspend` or `upgrade`. */
  spec?: object
  /** Remediation retries for install and upgrade. */
  retries?: number
  /** The namespace of the chart's source, if it is not the release's own. */
  sourceNamespace?: string
}

export interface GitReleaseOptions extends Omit<HelmOptions, 'version' | 'url'> {
  /** The chart's folder. */
  chart: string
  /** The GitRepository. Without it, Azure's annotation picks the configuration's own. */
  source?: string
  /** With `ChartVersion`, Flux's default, only a new version in Chart.yaml is deployed. */
  reconcileStrategy?: 'ChartVersion' | 'Revision'
}

export interface ChartOptions {
  /** By default the last part of the path. */
  name?: string
  version?: string
  /** An image that contains `broken` makes every Helm action fail. */
  image?: string
}

export interface NestedOptions extends ObjectOptions {
  namespace: string
  /** The configuration whose source it reads, which must be in the same namespace. */
  source: string
  /** The folder that it applies. */
  target: string
  wait?: boolean
}

/** Azure's annotation for a release whose chart is in the configuration's own repository. */
export const MANAGED_SOURCE = 'clusterconfig.azure.com/use-managed-source'

export const BEHAVIOUR_PREFIX = 'sandbox.example/'
const BEHAVIOURS: (keyof Behaviour)[] = [
  'applyFailures',
  'applyError',
  'readyAfter',
  'stallAfter',
  'helmFailures',
  'helmError',
  'startAfter',
]

function metadataOf(path: string, options: ObjectOptions) {
  const folder = posix.basename(posix.normalize(path)).replace(/^\.$/, 'app')
  const { name = folder, namespace = 'default' } = options
  const annotations = BEHAVIOURS.filter((key) => options[key] !== undefined).map(
    (key): [string, string] => [BEHAVIOUR_PREFIX + key, String(options[key])],
  )
  return {
    name,
    namespace: namespace ?? undefined,
    annotations: annotations.length > 0 ? Object.fromEntries(annotations) : undefined,
  }
}

function file(path: string, name: string, ...objects: object[]): FileSet {
  const documents = objects.map((object) => stringify(object, { aliasDuplicateObjects: false }))
  return { [posix.join(path, name)]: documents.join('---\n') }
}

/** One Deployment, in `<path>/deployment.yaml`. Any option may hold a `${VARIABLE}`. */
export function healthyApp(path: string, options: AppOptions = {}): FileSet {
  const metadata = metadataOf(path, options)
  const labels = { app: metadata.name }
  const containers = [{ name: 'app', image: options.image ?? 'registry.example/app:1.0.0' }]
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: metadata.namespace } }
  return file(path, 'deployment.yaml', ...(options.createNamespace ? [namespace] : []), {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers } },
    },
  })
}

/** Applies, and then fails its health check. `healthyApp` at the same path mends it. */
export function unhealthyApp(path: string, options: AppOptions = {}): FileSet {
  return healthyApp(path, { image: 'registry.example/app:broken', ...options })
}

/** Invalid YAML. `healthyApp` at the same path mends it. */
export function brokenBuild(path: string): FileSet {
  return {
    [posix.join(path, 'deployment.yaml')]:
      'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: app\n labels: [\n',
  }
}

function releaseOf(path: string, options: HelmOptions, chart: object) {
  const remediation = { retries: options.retries ?? 0 }
  const { timeout = options.readyAfter === undefined ? '30s' : null } = options
  return {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: metadataOf(path, options),
    spec: {
      interval: '10m',
      timeout: timeout ?? undefined,
      ...chart,
      install: { remediation },
      upgrade: { remediation },
      values: options.values,
      ...options.spec,
    },
  }
}

function sourceOf(kind: string, name: string, namespace: string, spec: object) {
  const apiVersion = 'source.toolkit.fluxcd.io/v1'
  return { apiVersion, kind, metadata: { name, namespace }, spec: { interval: '10m', ...spec } }
}

/** A HelmRepository and a HelmRelease, in `<path>/release.yaml`. */
export function helmRelease(path: string, options: HelmOptions): FileSet {
  const { name } = metadataOf(path, options)
  const { chart = name, version = '1.0.0', url = 'https://charts.example' } = options
  const type = url.startsWith('oci://') ? 'oci' : undefined
  const sourceRef = { kind: 'HelmRepository', name, namespace: options.sourceNamespace }
  return file(
    path,
    'release.yaml',
    sourceOf('HelmRepository', name, options.namespace, { url, type }),
    releaseOf(path, options, { chart: { spec: { chart, version, sourceRef } } }),
  )
}

/**
 * An OCIRepository at the tag `version` and a HelmRelease with a `chartRef` to it, in
 * `<path>/release.yaml`. Push `helmChart('.')` to `sources.oci(url)` to choose what a tag holds.
 */
export function chartRefRelease(path: string, options: HelmOptions): FileSet {
  const { name } = metadataOf(path, options)
  const { chart = name, version = '1.0.0', url = `oci://charts.example/${chart}` } = options
  const chartRef = { kind: 'OCIRepository', name, namespace: options.sourceNamespace }
  return file(
    path,
    'release.yaml',
    sourceOf('OCIRepository', name, options.namespace, { url, ref: { tag: version } }),
    releaseOf(path, options, { chartRef }),
  )
}

/** A HelmRelease of a `helmChart` in Git, in `<path>/release.yaml`. */
export function gitChartRelease(path: string, options: GitReleaseOptions): FileSet {
  const { chart, source, reconcileStrategy, sourceNamespace: namespace } = options
  const sourceRef = source && { kind: 'GitRepository', name: source, namespace }
  const spec = { chart, reconcileStrategy, sourceRef }
  const release = releaseOf(path, options, { chart: { spec } })
  const { metadata } = release
  if (!source) metadata.annotations = { ...metadata.annotations, [MANAGED_SOURCE]: 'true' }
  return file(path, 'release.yaml', release)
}

/** A chart with one Deployment. Keep it outside the folders that kustomizations apply. */
export function helmChart(path: string, options: ChartOptions = {}): FileSet {
  const { version = '1.0.0', image } = options
  const { name } = metadataOf(path, { name: options.name })
  return {
    ...file(path, 'Chart.yaml', { apiVersion: 'v2', name, version }),
    ...healthyApp(posix.join(path, 'templates'), { name, namespace: null, image }),
  }
}

/** A Chart.yaml that does not parse. `helmChart` at the same path mends it. */
export function brokenChart(path: string): FileSet {
  return { [posix.join(path, 'Chart.yaml')]: 'apiVersion: v2\nname: [\n' }
}

/** A Flux Kustomization that the repository itself declares, in `<path>/kustomize.yaml`. */
export function nestedKustomization(path: string, options: NestedOptions): FileSet {
  return file(path, 'kustomize.yaml', {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: metadataOf(path, options),
    spec: {
      interval: '10m',
      retryInterval: '30s',
      timeout: '5m',
      path: options.target,
      prune: true,
      wait: options.wait ?? true,
      sourceRef: { kind: 'GitRepository', name: options.source },
    },
  })
}

/** A StatefulSet and the claim that holds its data, in `<path>/database.yaml`. */
export function database(path: string, namespace = 'default'): FileSet {
  const metadata = { name: 'database', namespace }
  const labels = { app: 'database' }
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } }
  const pod = {
    containers: [{ name: 'postgres', image: 'registry.example/postgres:17.2' }],
    volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'database' } }],
  }
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } }
  return file(
    path,
    'database.yaml',
    { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec: claim },
    { apiVersion: 'apps/v1', kind: 'StatefulSet', metadata, spec },
  )
}
