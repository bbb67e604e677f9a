import type { Scope } from './api-server.js'

/** One object in a repository, and what the API server must make of it. */
export interface FindingCase {
  title: string
  object: object
  isRefused: boolean
  scope?: Scope
  /** The value of `${N}`. */
  value?: string
  /** What an earlier commit applied. The check then warns, where it would otherwise fail. */
  earlier?: object
}

const make = (type: string, rest: object = {}, metadata: object = { namespace: 'default' }) => {
  const [apiVersion, kind] = type.split(' ')
  return { apiVersion, kind, metadata: { name: 'a', ...metadata }, ...rest }
}
const refused = (title: string, object: object, rest: Partial<FindingCase> = {}): FindingCase => ({
  title,
  object,
  isRefused: true,
  ...rest,
})
const accepted: typeof refused = (...args) => ({ ...refused(...args), isRefused: false })

const N = '${N}'
const RBAC = 'rbac.authorization.k8s.io/v1'
const confined = { scope: 'namespace' } as const
const labels = { app: 'a', tier: 'b' }
const pod = (container: object = {}) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'a', image: 'a', ...container }], restartPolicy: 'Always' },
})
const workload = (kind: string, spec: object = {}, container?: object) =>
  make(`apps/v1 ${kind}`, {
    spec: { selector: { matchLabels: labels }, template: pod(container), ...spec },
  })
const deployment = (container: object) => workload('Deployment', {}, container)
const env = (value: string) => deployment({ env: [{ name: 'A', value }] })
const service = (spec: object) => make('v1 Service', { spec: { ports: [{ port: 80 }], ...spec } })
const configMap = (metadata: object) =>
  make('v1 ConfigMap', {}, { namespace: 'default', ...metadata })
const release = (spec: object, chart: object = {}) =>
  make('helm.toolkit.fluxcd.io/v2 HelmRelease', {
    spec: {
      interval: '1m',
      chart: { spec: { chart: 'a', sourceRef: { kind: 'HelmRepository', name: 'a' }, ...chart } },
      ...spec,
    },
  })
const nested = (substitute: object) =>
  make('kustomize.toolkit.fluxcd.io/v1 Kustomization', {
    spec: {
      interval: '1m',
      prune: true,
      sourceRef: { kind: 'Bucket', name: 'a' },
      postBuild: { substitute },
    },
  })
const job = (image: string) =>
  make('batch/v1 Job', {
    spec: { template: { spec: { ...pod({ image }).spec, restartPolicy: 'Never' } } },
  })
// No controller is there to finish deleting a claim, so each case has its own.
const claim = (name: string, spec: object) =>
  make(
    'v1 PersistentVolumeClaim',
    {
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
        ...spec,
      },
    },
    { namespace: 'default', name },
  )
const binding = (name: string) =>
  make(`${RBAC} RoleBinding`, {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
  })
const sealed = (a: string, immutable: boolean) => make('v1 ConfigMap', { immutable, data: { a } })
const storage = (rest: object) =>
  make('storage.k8s.io/v1 StorageClass', { provisioner: 'a', ...rest }, {})
const selecting = { selector: { matchLabels: { app: 'a' } } }

// SOPS and multi-tenancy are missing: Flux's controllers refuse those, and no API server does.
export const FINDING_CASES: FindingCase[] = [
  refused('no namespace', make('v1 ConfigMap', {}, {})),
  refused('a namespace that is blanked', configMap({ namespace: '${UNSET}' })),
  accepted('a cluster-wide kind with no namespace', make(`${RBAC} ClusterRole`, {}, {})),
  accepted(
    'an ignored object with no namespace',
    make('v1 ConfigMap', {}, { annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'Ignore' } }),
  ),
  refused('another namespace', configMap({}), confined),
  refused('a cluster-wide kind', make(`${RBAC} ClusterRole`, {}, { namespace: 'shop' }), confined),
  refused('another Namespace', make('v1 Namespace', {}, { name: 'other' }), confined),
  accepted('its own Namespace', make('v1 Namespace', {}, { name: 'shop' }), confined),
  accepted('its own namespace', configMap({ namespace: 'shop' }), confined),

  refused('a number in env', env(N)),
  refused('a boolean in env', env(N), { value: 'yes' }),
  accepted('text in env', env(N), { value: 'v12' }),
  accepted('nothing in env', env('${UNSET}')),
  accepted('the remedy: a number between quote variables', env('${quote}${N}${quote}')),
  refused('a number in args', deployment({ args: [N] })),
  refused(
    "a number in a pod's labels",
    workload('Deployment', { template: { ...pod(), metadata: { labels: { ...labels, n: N } } } }),
  ),
  refused('a number in a ConfigMap', make('v1 ConfigMap', { data: { a: N } })),
  refused('a number in a Secret', make('v1 Secret', { stringData: { a: N } })),
  refused('a number in an annotation', configMap({ annotations: { a: N } })),
  accepted("a number in an object's own labels", configMap({ labels: { a: N } })),
  refused("a number in a Service's selector", service({ selector: { a: N } })),
  refused("a number for a chart's version", release({}, { version: N }), { value: '1.10' }),
  refused('a number for a nested variable', nested({ A: N })),
  accepted("a number in a chart's values", release({ values: { env: [{ value: N }] } })),
  accepted('a number for replicas', workload('Deployment', { replicas: N })),
  accepted('a number for a quantity', deployment({ resources: { limits: { cpu: N } } })),
  accepted('a number for a port', service({ ports: [{ port: N, targetPort: N }] })),

  ...[
    'helm.toolkit.fluxcd.io/v2beta1 HelmRelease',
    'helm.toolkit.fluxcd.io/v2beta2 HelmRelease',
    'source.toolkit.fluxcd.io/v1beta1 GitRepository',
    'source.toolkit.fluxcd.io/v1beta2 OCIRepository',
    'kustomize.toolkit.fluxcd.io/v1beta1 Kustomization',
    'kustomize.toolkit.fluxcd.io/v1beta2 Kustomization',
    'notification.toolkit.fluxcd.io/v1beta1 Alert',
    'image.toolkit.fluxcd.io/v1beta1 ImagePolicy',
  ].map((type) => refused(type, make(type))),
  accepted(
    'an API that is still in beta',
    make('notification.toolkit.fluxcd.io/v1beta3 Provider', { spec: { type: 'slack' } }),
  ),

  ...['Deployment', 'DaemonSet', 'StatefulSet'].map((kind) =>
    refused(`a ${kind}'s selector`, workload(kind, selecting), { earlier: workload(kind) }),
  ),
  accepted("a Deployment's image", deployment({ image: 'b' }), { earlier: deployment({}) }),
  refused("a StatefulSet's service", workload('StatefulSet', { serviceName: 'b' }), {
    earlier: workload('StatefulSet'),
  }),
  accepted(
    'a default that is spelt out',
    workload('StatefulSet', { podManagementPolicy: 'OrderedReady' }),
    { earlier: workload('StatefulSet') },
  ),
  refused("a Job's image", job('b'), { earlier: job('a') }),
  refused("a claim's class", claim('a', { storageClassName: 'b' }), {
    earlier: claim('a', { storageClassName: 'a' }),
  }),
  refused("a claim's access", claim('b', { accessModes: ['ReadWriteMany'] }), {
    earlier: claim('b', {}),
  }),
  refused("a Service's address", service({ clusterIP: '10.0.0.99' }), {
    earlier: service({ clusterIP: 'None' }),
  }),
  refused("a binding's role", binding('b'), { earlier: binding('a') }),
  refused("a Secret's type", make('v1 Secret', { type: 'a/b' }), { earlier: make('v1 Secret') }),
  refused("a StorageClass's parameters", storage({ parameters: { a: 'b' } }), {
    earlier: storage({}),
  }),
  refused('an immutable ConfigMap', sealed('b', true), { earlier: sealed('a', true) }),
  accepted('a ConfigMap that becomes immutable', sealed('b', true), {
    earlier: sealed('a', false),
  }),
]
