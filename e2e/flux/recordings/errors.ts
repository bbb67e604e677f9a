import type { FluxProperties } from '../../../sandbox/flux/types.js'
import type { Files } from '../../../sandbox/sources/server.js'
import { refusingPolicy, unreachableWebhook } from '../admission.js'
import { chart, configMap, deployment, folder, fromGit, fromRepository } from '../manifests.js'
import { helmRepository, job, nested, objectOf, release, withMetadata, yaml } from '../manifests.js'
import { APP, type Recorder, type Scripts, SET_UP } from './recorder.js'

/** What provokes an error. `objects` go into `./app`. */
interface Provocation {
  /** Deployed first, without an error. */
  before?: object[]
  objects?: object[]
  files?: Files
  properties?: FluxProperties
}

const WEB = deployment('web', 'web:1')
const GIT_URL = 'https://github.com/contoso/other'

const source = (kind: string, spec: object) =>
  objectOf('source.toolkit.fluxcd.io/v1', kind, 'other', { spec: { interval: '10m', ...spec } })
const helm = (spec = {}) => release('web', { ...fromGit('./chart'), timeout: '15s', ...spec })
const template = (text: string): Files => ({ ...chart('chart'), 'chart/templates/more.yaml': text })
const inNamespace = (object: object, namespace?: string): Files => ({
  'app/kustomization.yaml': yaml({ resources: ['objects.yaml'] }),
  'app/objects.yaml': yaml(withMetadata(object as typeof WEB, { namespace })),
})
const overSsh = (stringData: object): Provocation => ({
  objects: [
    objectOf('v1', 'Secret', 'key', { stringData }),
    source('GitRepository', { url: 'ssh://git@127.0.0.1:1/other', secretRef: { name: 'key' } }),
  ],
})
const sealed = (): object =>
  objectOf('v1', 'Secret', 'sealed', {
    stringData: { key: 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]' },
    sops: { mac: 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]', version: '3.9.0' },
  })

function pruneFailure({ name }: Recorder): Provocation {
  return {
    before: [...refusingPolicy(name, 'DELETE'), configMap('a', {})],
    objects: refusingPolicy(name, 'DELETE'),
  }
}

/** By the scene's name: the title of a row of the diagnosis, and what provokes it. */
const PROVOCATIONS: Record<string, [symptom: string, provoke: (it: Recorder) => Provocation]> = {
  branch: [
    'The branch, tag or commit is missing',
    () => ({ properties: { gitRepository: { repositoryRef: { branch: 'gone' } } } }),
  ],
  semver: [
    'The branch, tag or commit is missing',
    () => ({ properties: { gitRepository: { repositoryRef: { semver: '9.x' } } } }),
  ],
  'auth-secret': [
    'The credential Secret is missing',
    () => ({ properties: { gitRepository: { localAuthRef: 'token' } } }),
  ],
  certificate: [
    "The server's certificate is not trusted",
    () => ({ properties: { gitRepository: { url: 'https://git.test/shop' } } }),
  ],
  unreachable: [
    'The source cannot be reached',
    () => ({ properties: { gitRepository: { url: 'https://127.0.0.1:1/shop' } } }),
  ],
  'slow-pin': [
    'The clone of a pinned commit times out',
    () => ({ properties: { gitRepository: { url: `${GIT_URL}-silent`, timeoutInSeconds: 3 } } }),
  ],
  'slow-clone': [
    'The clone times out',
    () => ({ objects: [source('GitRepository', { url: `${GIT_URL}-silent`, timeout: '3s' })] }),
  ],
  'no-key': [
    'Git refuses the credentials',
    () => ({ properties: { gitRepository: { url: `${GIT_URL}-refused` } } }),
  ],
  'no-repository': [
    'Git refuses the credentials',
    () => ({ properties: { gitRepository: { url: GIT_URL } } }),
  ],
  'known-hosts': ['The SSH host is not known', () => overSsh({ identity: 'none' })],
  'ssh-key': ['The SSH key is refused', () => overSsh({ identity: 'none', known_hosts: '# none' })],
  credentials: ['The credentials cannot be used', () => overSsh({ known_hosts: '# none' })],
  provider: [
    'The provider does not fit',
    () => ({ objects: [source('GitRepository', { url: GIT_URL, provider: 'github' })] }),
  ],
  url: [
    'The URL is not valid',
    () => ({ objects: [source('OCIRepository', { url: 'oci://registry.example.com/app:v1' })] }),
  ],
  pull: [
    'The OCI artifact cannot be pulled',
    () => ({ objects: [source('OCIRepository', { url: 'oci://registry.example.com/refused' })] }),
  ],
  signature: [
    'The signature cannot be verified',
    (it) => {
      const url = `oci://registry.example.com/${it.name}`
      it.push(url, 'latest', it.app(WEB))
      const verify = { provider: 'cosign', secretRef: { name: 'key' } }
      return {
        objects: [objectOf('v1', 'Secret', 'key'), source('OCIRepository', { url, verify })],
      }
    },
  ],
  bucket: [
    'The bucket cannot be read',
    () => ({
      objects: [
        source('Bucket', {
          endpoint: 'storage.example.com',
          bucketName: 'refused',
          region: 'west',
        }),
      ],
    }),
  ],
  index: [
    "A Helm repository's index cannot be read",
    (it) => ({ objects: [helmRepository(it.scene.charts)] }),
  ],

  webhook: [
    'A webhook does not answer',
    ({ name }) => ({
      before: [unreachableWebhook(name)],
      objects: [unreachableWebhook(name), configMap('a', {})],
    }),
  ],
  policy: [
    'An admission policy refuses an object',
    ({ name }) => ({
      before: refusingPolicy(name, 'CREATE'),
      objects: [...refusingPolicy(name, 'CREATE'), configMap('a', {})],
    }),
  ],
  prune: ['Pruning fails', pruneFailure],
  applier: [
    "A Flux object is outside the configuration's namespace",
    (it) => {
      it.publish(chart(''))
      const namespace = `${it.name}-other`
      const objects = [helmRepository(it.scene.charts), helm(fromRepository('app', '1.0.0'))]
      return { files: folder('app', namespace, objectOf('v1', 'Namespace', namespace), ...objects) }
    },
  ],
  scope: [
    'The scope is too narrow',
    () => ({ files: inNamespace(WEB, 'default'), properties: { scope: 'namespace' } }),
  ],
  reference: [
    'A reference crosses namespaces',
    () => ({
      objects: [
        release('web', { chartRef: { kind: 'OCIRepository', name: 'app', namespace: 'default' } }),
      ],
    }),
  ],
  'no-namespace': ['An object has no namespace', () => ({ files: inNamespace(WEB) })],
  namespace: ['The namespace does not exist', () => ({ files: inNamespace(WEB, 'nowhere') })],
  path: [
    'The path is missing',
    () => ({ properties: { kustomizations: { app: { ...APP, path: './gone' } } } }),
  ],
  beta: [
    'A beta API of Flux was removed',
    () => ({ objects: [{ ...helm(), apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' }] }),
  ],
  kind: [
    'The cluster does not know a kind',
    () => ({ objects: [objectOf('example.com/v1', 'Widget', 'a')] }),
  ],
  'long-name': [
    'A name is too long',
    () => ({
      objects: [objectOf('v1', 'Service', 'a'.repeat(64), { spec: { ports: [{ port: 80 }] } })],
    }),
  ],
  variable: [
    'A variable cannot be filled in',
    () => ({
      objects: [deployment('web', 'web:${TAG')],
      properties: { kustomizations: { app: { ...APP, postBuild: { substitute: { TAG: '1' } } } } },
    }),
  ],
  decryption: [
    'Decryption fails',
    ({ name }) => ({
      objects: [nested('inner', './inner', { decryption: { provider: 'sops' } })],
      files: folder('inner', name, sealed()),
    }),
  ],
  file: [
    'A file is missing',
    () => ({ files: { 'app/kustomization.yaml': yaml({ resources: ['gone.yaml'] }) } }),
  ],
  build: ['The manifests do not build', () => ({ objects: [WEB, WEB] })],
  immutable: [
    'A field cannot be changed',
    () => ({ before: [job('a', 'job:1')], objects: [job('a', 'job:2')] }),
  ],
  invalid: [
    'The cluster refuses an object',
    () => ({ objects: [deployment('web', 'web:1', { replicas: 'two' })] }),
  ],
  health: ['A health check fails', () => ({ objects: [deployment('web', 'web:broken')] })],

  'chart-version': [
    'The chart or its version is missing',
    (it) => {
      it.publish(chart(''))
      return { objects: [helmRepository(it.scene.charts), helm(fromRepository('app', '9.0.0'))] }
    },
  ],
  'chart-name': [
    'The chart or its version is missing',
    (it) => {
      it.publish(chart(''))
      return { objects: [helmRepository(it.scene.charts), helm(fromRepository('other', '1.0.0'))] }
    },
  ],
  'chart-access': [
    "The chart's repository refuses Flux",
    () => ({
      objects: [
        helmRepository('oci://registry.example.com/refused', { type: 'oci' }),
        helm(fromRepository('app', '1.0.0')),
      ],
    }),
  ],
  'chart-build': [
    'The chart does not build',
    () => {
      const dependencies = [{ name: 'other', version: '1.0.0', repository: 'file://../other' }]
      const metadata = { apiVersion: 'v2', name: 'app', version: '1.0.0', dependencies }
      return { objects: [helm()], files: { ...chart('chart'), 'chart/Chart.yaml': yaml(metadata) } }
    },
  ],
  'chart-path': ['The chart cannot be loaded', () => ({ objects: [helm()] })],
  values: [
    "Helm's values are missing",
    () => ({
      objects: [helm({ valuesFrom: [{ kind: 'ConfigMap', name: 'gone' }] })],
      files: chart('chart'),
    }),
  ],
  'helm-immutable': [
    'Helm cannot change a field',
    () => ({
      before: [helm()],
      objects: [helm({ values: { image: 'app:2' } })],
      files: chart('chart', { templates: [job('a', '{{ .Values.image }}')] }),
    }),
  ],
  'helm-namespace': [
    "The release's namespace does not exist",
    () => ({ objects: [helm({ targetNamespace: 'nowhere' })], files: chart('chart') }),
  ],
  'helm-template': [
    'The chart does not render',
    () => ({ objects: [helm()], files: template('{{ .Values.no.such }}') }),
  ],
  'helm-required': [
    'The chart does not render',
    () => ({ objects: [helm()], files: template('{{ required "Give a host" .Values.host }}') }),
  ],
  'helm-timeout': [
    'A Helm release times out',
    () => ({ objects: [helm({ values: { image: 'app:broken' } })], files: chart('chart') }),
  ],
  'helm-invalid': [
    'A Helm release fails',
    () => ({
      objects: [helm()],
      files: template(yaml(deployment('more', 'app:1', { replicas: -1 }))),
    }),
  ],
}

const provoked: Scripts = Object.fromEntries(
  Object.entries(PROVOCATIONS).map(([name, [symptom, provoke]]) => [
    `error-${name}`,
    async (it: Recorder) => {
      const { before, objects = [WEB], files, properties } = provoke(it)
      if (before) {
        it.pin({ ...it.app(...before), ...files }, properties)
        await it.watch(SET_UP)
      }
      it.pin({ ...it.app(...objects), ...files }, properties)
      await it.watch('The error', { symptom })
    },
  ]),
)

export const ERRORS: Scripts = {
  ...provoked,
  async 'kustomization-failed-prune'(it) {
    const { before = [], objects = [] } = pruneFailure(it)
    await it.deploy(SET_UP, before)
    it.pin(it.app(...objects), { kustomizations: { app: { ...APP, retryIntervalInSeconds: 10 } } })
    await it.watch('The retry succeeds, and leaves the object behind', { seconds: 15 })
  },
}
