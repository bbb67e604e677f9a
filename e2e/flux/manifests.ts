import { stringify } from 'yaml'
import type { Files } from '../../sandbox/sources/server.js'
import type { KubeObject } from './cluster/kubernetes.js'

// Objects for scenes. None names a namespace: `folder` sets it.

export const yaml = (...objects: object[]): string =>
  objects.map((object) => stringify(object, { aliasDuplicateObjects: false })).join('---\n')

/** `<path>/objects.yaml`, and a `kustomization.yaml` that puts them into the namespace. */
export function folder(path: string, namespace: string, ...objects: object[]): Files {
  const resources = objects.length > 0 ? ['objects.yaml'] : []
  const top = { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization' }
  return {
    [`${path}/kustomization.yaml`]: yaml({ ...top, namespace, resources }),
    [`${path}/objects.yaml`]: yaml(...objects),
  }
}

export function objectOf(apiVersion: string, kind: string, name: string, fields = {}): KubeObject {
  return { apiVersion, kind, metadata: { name }, ...fields }
}

export function withMetadata(object: KubeObject, metadata: object): KubeObject {
  return { ...object, metadata: { ...object.metadata, ...metadata } }
}

export function deployment(name: string, image: string, spec = {}): KubeObject {
  const labels = { app: name }
  const template = { metadata: { labels }, spec: { containers: [{ name: 'app', image }] } }
  return objectOf('apps/v1', 'Deployment', name, {
    spec: { selector: { matchLabels: labels }, template, ...spec },
  })
}

export function job(name: string, image: string): KubeObject {
  const template = { spec: { restartPolicy: 'Never', containers: [{ name: 'app', image }] } }
  return objectOf('batch/v1', 'Job', name, { spec: { backoffLimit: 0, template } })
}

export const configMap = (name: string, data: Record<string, string>): KubeObject =>
  objectOf('v1', 'ConfigMap', name, { data })

export function claim(name: string, storage = '10Gi', storageClassName = 'standard'): KubeObject {
  return objectOf('v1', 'PersistentVolumeClaim', name, {
    spec: {
      accessModes: ['ReadWriteOnce'],
      storageClassName,
      resources: { requests: { storage } },
    },
  })
}

/** A Flux Kustomization that applies a folder of the configuration `shop`, with Flux's defaults. */
export function nested(name: string, path: string, spec = {}): KubeObject {
  const sourceRef = { kind: 'GitRepository', name: 'shop' }
  return objectOf('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    spec: { interval: '10m', path, prune: true, sourceRef, ...spec },
  })
}

export function helmRepository(url: string, spec = {}): KubeObject {
  return objectOf('source.toolkit.fluxcd.io/v1', 'HelmRepository', 'charts', {
    spec: { interval: '10m', url, ...spec },
  })
}

export const release = (name: string, spec: object): KubeObject =>
  objectOf('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, { spec: { interval: '10m', ...spec } })

/** The part of a release's spec that takes the chart from a folder of the configuration `shop`. */
export function fromGit(chart: string, reconcileStrategy = 'ChartVersion') {
  const sourceRef = { kind: 'GitRepository', name: 'shop' }
  return { chart: { spec: { chart, reconcileStrategy, sourceRef } } }
}

/** The part of a release's spec that takes the chart from `helmRepository`. */
export function fromRepository(chart: string, version: string) {
  return {
    chart: { spec: { chart, version, sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
  }
}

export interface ChartOptions {
  name?: string
  version?: string
  /** The default of the value `image`. */
  image?: string
  /** By default one Deployment, which has the release's name and that image. */
  templates?: object[]
}

/** A chart in a folder, or with `''` at the top, as `publishChart` takes it. */
export function chart(path: string, options: ChartOptions = {}): Files {
  const { name = 'app', version = '1.0.0', image = 'app:1' } = options
  const { templates = [deployment('{{ .Release.Name }}', '{{ .Values.image }}')] } = options
  const prefix = path && `${path}/`
  return {
    [`${prefix}Chart.yaml`]: yaml({ apiVersion: 'v2', name, version }),
    [`${prefix}values.yaml`]: yaml({ image }),
    [`${prefix}templates/objects.yaml`]: yaml(...templates),
  }
}
