import { stringify } from 'yaml'
import type { Manifest } from '../../sandbox/flux/manifest.js'
import type { Scope } from './api-server.js'
import type { Spec, Subject } from './cli.js'

/** Some objects in a repository, and the configuration that applies them. */
export interface RefusalCase {
  title: string
  objects: Manifest[]
  isRefused: boolean
  scope?: Scope
  /** What an earlier commit applied. */
  earlier?: Manifest[]
  /** The kustomization's name. */
  name?: string
  spec?: Spec
}

/** The namespace of a configuration of each scope. `default` exists too. */
export const NAMESPACES = { cluster: 'platform', namespace: 'shop' } as const

export function subjectOfCase({
  objects,
  scope = 'cluster',
  name = 'shop-app',
  spec,
}: RefusalCase) {
  const files = { 'objects.yaml': objects.map((one) => stringify(one)).join('---\n') }
  return { files, path: '.', name, namespace: NAMESPACES[scope], spec } satisfies Subject
}

function object(type: string, metadata: object = {}, rest: object = {}): Manifest {
  const [apiVersion = '', kind = ''] = type.split(' ')
  return { apiVersion, kind, metadata: { name: 'a', ...metadata }, ...rest }
}

const inDefault = { namespace: 'default' }
const configMap = (metadata: object, rest?: object) => object('v1 ConfigMap', metadata, rest)

function deployment({ name = 'a', app = 'a', selects = app, replicas = 1, ...container }: Shape) {
  const containers = [{ name: 'app', image: 'registry.example/app:1', ...container }]
  const template = { metadata: { labels: { app } }, spec: { containers } }
  const spec = { replicas, selector: { matchLabels: { app: selects } }, template }
  return object('apps/v1 Deployment', { ...inDefault, name }, { spec })
}

interface Shape {
  name?: string
  app?: string
  selects?: string
  replicas?: unknown
  image?: unknown
  env?: object[]
  colour?: string
}

const accepted = (title: string, objects: Manifest[], rest: Partial<RefusalCase> = {}) => ({
  title,
  objects,
  isRefused: false,
  ...rest,
})
const refused: typeof accepted = (...args) => ({ ...accepted(...args), isRefused: true })
const confined = { scope: 'namespace' } as const
const filledWith = (N: string) => ({ spec: { postBuild: { substitute: { N } } } })
const variable = (value: unknown) => ({ name: 'A', value })

export const REFUSAL_CASES: RefusalCase[] = [
  accepted('a plain workload', [deployment({})]),
  accepted('an unknown field on a built-in kind', [deployment({ colour: 'red' })]),
  accepted('an object in its own namespace', [configMap({ namespace: 'shop' })], confined),
  accepted('its own Namespace', [object('v1 Namespace', { name: 'shop' })], confined),
  accepted('a cluster-scoped kind', [
    object('networking.k8s.io/v1 IngressClass', {}, { spec: { controller: 'example.com/a' } }),
  ]),
  accepted('a cluster-scoped kind that names a namespace', [
    object('rbac.authorization.k8s.io/v1 ClusterRole', { namespace: 'nope' }),
  ]),
  refused('no namespace', [configMap({})]),
  refused('no namespace, under namespace scope', [configMap({})], confined),
  refused('another namespace', [configMap(inDefault)], confined),
  ...['networking.k8s.io/v1 Ingress', 'networking.k8s.io/v1 NetworkPolicy', 'v1 Endpoints'].map(
    (type) => refused(`${type} in another namespace`, [object(type, inDefault)], confined),
  ),
  refused('another Namespace', [object('v1 Namespace', { name: 'other' })], confined),
  refused('a ClusterRole', [object('rbac.authorization.k8s.io/v1 ClusterRole')], confined),
  refused('a namespace that does not exist', [configMap({ namespace: 'nope' })]),
  refused('a number in env', [deployment({ env: [variable(12)] })]),
  refused('a boolean in env', [deployment({ env: [variable(true)] })]),
  refused(
    'a quoted variable that is a number',
    [deployment({ env: [variable('${N}')] })],
    filledWith('12'),
  ),
  accepted('a variable that is text', [deployment({ env: [variable('${N}')] })], filledWith('v12')),
  accepted('a variable that is empty', [deployment({ env: [variable('${M}')] })], filledWith('1')),
  refused('a number in a ConfigMap', [configMap(inDefault, { data: { port: 80 } })]),
  refused('text for a number', [deployment({ replicas: 'two' })]),
  accepted('a variable for a number', [deployment({ replicas: '${N}' })], filledWith('2')),
  refused('the same env name twice', [deployment({ env: [variable('a'), variable('b')] })]),
  refused('a container without an image', [deployment({ image: '' })]),
  refused('a selector that misses the pods', [deployment({ selects: 'b' })]),
  refused('a changed selector', [deployment({ name: 'b', app: 'new' })], {
    earlier: [deployment({ name: 'b', app: 'old' })],
  }),
  refused('two invalid fields', [deployment({ selects: 'b', image: '' })]),
  refused('two wrong types', [deployment({ env: [variable(1), { name: 'B', value: 2 }] })]),
  refused('a wrong type in a missing namespace', [
    configMap({ namespace: 'nope' }, { data: { a: 1 } }),
  ]),
  refused('a name in capitals', [configMap({ ...inDefault, name: 'Shop' })]),
  refused('a kustomization with a long name', [configMap(inDefault)], { name: 'k'.repeat(64) }),
  ...[
    'helm.toolkit.fluxcd.io/v2beta1 HelmRelease',
    'helm.toolkit.fluxcd.io/v2beta2 HelmRelease',
    'source.toolkit.fluxcd.io/v1beta1 GitRepository',
    'source.toolkit.fluxcd.io/v1beta2 HelmRepository',
    'source.toolkit.fluxcd.io/v1beta2 OCIRepository',
    'kustomize.toolkit.fluxcd.io/v1beta2 Kustomization',
    'notification.toolkit.fluxcd.io/v1beta1 Alert',
    'extensions/v1beta1 Ingress',
    'batch/v1beta1 CronJob',
    'policy/v1beta1 PodDisruptionBudget',
    'autoscaling/v2beta2 HorizontalPodAutoscaler',
    'apps/v1 Deploymnet',
    'v1 Deployment',
  ].map((type) => refused(type, [object(type, inDefault)])),
  accepted('a Flux API that is still in beta', [
    object('notification.toolkit.fluxcd.io/v1beta3 Provider', inDefault, {
      spec: { type: 'slack' },
    }),
  ]),
]
