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
  version?: string
  /** Values that contain `broken` make every Helm action fail. */
  values?: Record<string, unknown>
  /** Remediation retries for install and upgrade. */
  retries?: number
  /** The namespace of the chart's source, if it is not the release's own. */
  sourceNamespace?: string
}

export interface NestedOptions extends ObjectOptions {
  namespace: string
  /** The configuration whose source it reads, which must be in the same namespace. */
  source: string
  /** The folder that it applies. */
  target: string
  wait?: boolean
}

export const BEHAVIOUR_PREFIX = 'sandbox.example/'

function metadataOf(path: string, options: ObjectOptions) {
  const folder = posix.basename(posix.normalize(path)).replace(/^\.$/, 'app')
  const { name = folder, namespace = 'default' } = options
  const { applyFailures, applyError, readyAfter, stallAfter, helmFailures, startAfter } = options
  const behaviour = { applyFailures, applyError, readyAfter, stallAfter, helmFailures, startAfter }
  const annotations = Object.entries(behaviour)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [BEHAVIOUR_PREFIX + key, String(value)])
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

/** A HelmRepository and a HelmRelease, in `<path>/release.yaml`. */
export function helmRelease(path: string, options: HelmOptions): FileSet {
  const metadata = metadataOf(path, options)
  const { name, namespace } = metadata
  const remediation = { retries: options.retries ?? 0 }
  const sourceRef = { kind: 'HelmRepository', name, namespace: options.sourceNamespace }
  return file(
    path,
    'release.yaml',
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'HelmRepository',
      metadata: { name, namespace },
      spec: { interval: '10m', url: 'https://charts.example' },
    },
    {
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata,
      spec: {
        interval: '10m',
        chart: { spec: { chart: name, version: options.version ?? '1.0.0', sourceRef } },
        install: { remediation },
        upgrade: { remediation },
        values: options.values,
      },
    },
  )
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
