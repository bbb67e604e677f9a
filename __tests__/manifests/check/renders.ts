import { checkManifests } from '../../../src/manifests/findings/check.js'
import type { Facts } from '../../../src/manifests/findings/finding.js'
import type {
  Chart,
  Render,
  RenderedKustomization,
  RenderedObject,
} from '../../../src/manifests/objects.js'

const VERSIONS: Record<string, string> = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  ClusterRole: 'rbac.authorization.k8s.io/v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  HelmRelease: 'helm.toolkit.fluxcd.io/v2',
  Kustomization: 'kustomize.toolkit.fluxcd.io/v1',
  OCIRepository: 'source.toolkit.fluxcd.io/v1',
  Widget: 'example.com/v1',
}

const OWN_SOURCE = { kind: 'GitRepository', name: 'app' }
const labels = { app: 'a', tier: 'b' }
export const template = (spec: object) => ({ metadata: { labels }, spec })
const PODS = {
  selector: { matchLabels: labels },
  template: template({ containers: [{ name: 'a', image: 'a' }] }),
}

/** The least that the API server accepts. */
const SPECS: Record<string, object> = {
  Deployment: PODS,
  StatefulSet: PODS,
  PersistentVolumeClaim: {
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
  },
  Service: { ports: [{ port: 80 }] },
  HelmRelease: { interval: '1h', chart: { spec: { chart: 'db', sourceRef: OWN_SOURCE } } },
}

/** From a label such as `Deployment shop/web`. */
export function object(
  label: string,
  fields: Record<string, unknown> = {},
  rest: Partial<RenderedObject> = {},
): RenderedObject {
  const [kind = '', path = ''] = label.split(' ')
  const [name = '', namespace] = path.split('/').reverse()
  const {
    annotations,
    apiVersion = VERSIONS[kind] ?? 'v1',
    ...body
  } = fields as { annotations?: Record<string, string>; apiVersion?: string }
  if (SPECS[kind]) Object.assign(body, { spec: { ...SPECS[kind], ...(fields.spec as object) } })
  const metadata = { name, ...(namespace && { namespace }), ...(annotations && { annotations }) }
  return {
    ...{ apiVersion, kind, name, namespace, content: { apiVersion, kind, metadata, ...body } },
    ...{ unsetVariables: [], unknownVariables: [], retypedFields: [] },
    origin: { path: 'deploy/objects.yaml', line: 3 },
    ...rest,
  }
}

export function web(image = 'shop/web:1', pod: object = {}) {
  const spec = { template: template({ containers: [{ name: 'web', image }], ...pod }) }
  return object('Deployment shop/web', { spec })
}

export function kustomization(name: string, objects: RenderedObject[], rest: object = {}) {
  return {
    ...{ id: `shop/${name}`, name, namespace: 'shop', path: 'deploy', prune: true, force: false },
    ...{ outcome: 'built', objects, charts: [], unknownFields: [] },
    ...rest,
  } as RenderedKustomization
}

export const render = (...kustomizations: RenderedKustomization[]): Render => ({ kustomizations })

export const app = (objects: RenderedObject[], rest?: object) =>
  render(kustomization('app', objects, rest))

export const unbuilt = (outcome: 'failed' | 'not-checked', message = 'It broke.') =>
  app([], { outcome, problem: { message, remedy: 'Mend it.' } })

/** A release of a chart in the source. */
export function helm(objects: RenderedObject[], chart: object = {}, spec: object = {}) {
  const release = object('HelmRelease shop/db', { spec })
  const whole = {
    ...{ release, name: 'db', version: '1.0.0', reconcileStrategy: 'ChartVersion' },
    ...{
      files: { path: 'charts/db', digest: 'a' },
      outcome: 'rendered',
      namespace: 'shop',
      objects,
    },
    ...chart,
  } as Chart
  return app([release], { charts: [whole] })
}

export const REMOTE = {
  outcome: 'not-rendered',
  files: undefined,
  problem: { message: 'Elsewhere.' },
}

export const check = (running: Render | undefined, desired: Render, facts: Facts = {}) =>
  checkManifests(facts, { running, desired })
