import { asCode } from '../values.js'
import {
  each,
  exactlyOne,
  type Field,
  formats,
  required,
  type FieldRule,
  type Rules,
  uniqueNames,
} from './field.js'
import {
  AMOUNT,
  amountOf,
  between,
  DATA_KEY,
  DNS_LABEL,
  DNS_NAME,
  IP,
  LABEL_KEY,
  LABEL_VALUE,
  labelsAt,
  textLike,
  METADATA,
  NOT_NEGATIVE,
  oneOf,
  PORT,
  PORT_NAME,
  PORT_OR_NAME,
  RELATIVE_PATH,
  unlessZero,
  VALUES_FIT_OPERATOR,
} from './formats.js'

const ID = between(0, 2 ** 31 - 1)
const MODE = { ...between(0, 0o777), name: 'a mode up to 0777, which is 511 without the leading 0' }
const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe']
const RESOURCE = textLike(
  '`cpu`, `memory`, `ephemeral-storage`, `hugepages-…` or a name with a domain',
  /^(cpu|memory|ephemeral-storage|hugepages-.*|.+\/.+)$/,
)
const POD_FIELD = textLike(
  'a field that a pod can read of itself, such as `metadata.name` or `status.podIP`',
  /^(metadata\.(name|namespace|uid|(labels|annotations)(\['.+'\])?)|spec\.(nodeName|serviceAccountName|host)|status\.(host|pod)IPs?)$/,
)
const KEY_SELECTOR = [required('name'), formats({ name: DNS_NAME, key: DATA_KEY })]
// The API server checks this name as a prefix, which may end in a hyphen.
const ENV_SOURCE = [
  required('name'),
  formats({
    name: { ...DNS_NAME, test: (name) => DNS_NAME.test(String(name).replace(/-$/, 'a')) },
  }),
]

/** Each mount needs a volume. A StatefulSet's claim templates count as volumes. */
export function checkMounts(pod: Field, claims: readonly string[] = []): void {
  const volumes = [...claims, ...pod.at('volumes').items.map((one) => one.at('name').text)]
  const check = each('volumeMounts', (mount) => {
    const name = mount.at('name')
    if (!name.isSet || volumes.includes(name.text)) return
    name.refuse(`is ${asCode(name.text)}, and the pod has no such volume.`, 'incomplete')
  })
  for (const list of ['initContainers', 'containers']) pod.check(each(list, check))
}

const withinLimit: FieldRule = (container) =>
  each('resources.requests', (request) => {
    const name = request.key.text
    const limit = container.at('resources.limits').items.find(({ key }) => key.text === name)
    // The API server first rounds both up to thousandths.
    const [asked = 0, allowed = 0] = [request, limit].map((one) => amountOf(one?.value))
    if (!limit || !(asked - allowed > 0.000_999)) return
    request.refuse(
      `is ${asCode(request.text)}, which is more than its limit, ${asCode(limit.text)}.`,
    )
  })(container)

export const POD_RULES: Rules = {
  PodTemplateSpec: [...METADATA, required('spec')],
  PodSpec: [
    uniqueNames('initContainers', 'containers'),
    uniqueNames('volumes'),
    labelsAt('nodeSelector'),
    formats({
      serviceAccountName: DNS_NAME,
      priorityClassName: DNS_NAME,
      runtimeClassName: DNS_NAME,
      nodeName: DNS_NAME,
      hostname: DNS_LABEL,
      subdomain: DNS_LABEL,
      activeDeadlineSeconds: between(1),
    }),
    (pod) => pod.at('dnsPolicy').text === 'None' && pod.at('dnsConfig').require('with `None`'),
    each('initContainers', (container) => {
      if (container.at('restartPolicy').isSet) return
      for (const field of [...PROBES, 'lifecycle']) {
        container.at(field).forbid('on an init container without `restartPolicy: Always`')
      }
    }),
  ],
  Container: [
    required('image'),
    formats({ name: DNS_LABEL }),
    uniqueNames('ports'),
    withinLimit,
    ...['limits', 'requests'].map((list) =>
      each(`resources.${list}`, (amount) => {
        amount.key.mustBe(RESOURCE)
        amount.mustBe(AMOUNT)
      }),
    ),
    formats({
      'livenessProbe.successThreshold': { name: '1', test: (value) => Number(value) <= 1 },
      'startupProbe.successThreshold': { name: '1', test: (value) => Number(value) <= 1 },
    }),
  ],
  ContainerPort: [
    required('containerPort'),
    formats({ name: PORT_NAME, containerPort: unlessZero(PORT), hostPort: unlessZero(PORT) }),
  ],
  EnvVar: [
    formats({ name: textLike('printable ASCII without `=`', /^[ -<>-~]+$/) }),
    (self) => self.at('value').isSet && self.at('valueFrom').forbid('beside `value`'),
  ],
  EnvVarSource: [
    exactlyOne('secretKeyRef', 'configMapKeyRef', 'fieldRef', 'resourceFieldRef', 'fileKeyRef'),
  ],
  EnvFromSource: [exactlyOne('configMapRef', 'secretRef')],
  ConfigMapEnvSource: ENV_SOURCE,
  SecretEnvSource: ENV_SOURCE,
  ConfigMapKeySelector: KEY_SELECTOR,
  SecretKeySelector: KEY_SELECTOR,
  ObjectFieldSelector: [formats({ fieldPath: POD_FIELD, apiVersion: oneOf('v1') })],
  ResourceFieldSelector: [
    formats({
      resource: textLike(
        'a limit or a request, such as `limits.memory`',
        /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.*)$/,
      ),
    }),
  ],
  Probe: [
    exactlyOne('httpGet', 'exec', 'tcpSocket', 'grpc'),
    formats({
      initialDelaySeconds: NOT_NEGATIVE,
      timeoutSeconds: NOT_NEGATIVE,
      periodSeconds: NOT_NEGATIVE,
      successThreshold: NOT_NEGATIVE,
      failureThreshold: NOT_NEGATIVE,
      terminationGracePeriodSeconds: between(1),
    }),
  ],
  LifecycleHandler: [exactlyOne('exec', 'httpGet', 'sleep', 'tcpSocket')],
  ExecAction: [required('command')],
  HTTPGetAction: [formats({ port: unlessZero(PORT_OR_NAME) })],
  HTTPHeader: [formats({ name: textLike('letters, digits and `-`', /^[-A-Za-z0-9]+$/) })],
  TCPSocketAction: [formats({ port: unlessZero(PORT_OR_NAME) })],
  GRPCAction: [required('port'), formats({ port: unlessZero(PORT) })],
  SecurityContext: [
    formats({ runAsUser: ID, runAsGroup: ID }),
    (self) =>
      self.at('allowPrivilegeEscalation').value === false &&
      self.at('privileged').forbid('beside `allowPrivilegeEscalation: false`'),
  ],
  PodSecurityContext: [
    formats({ runAsUser: ID, runAsGroup: ID, fsGroup: ID, supplementalGroups: ID }),
  ],
  SeccompProfile: [
    (self) =>
      self.at('type').text === 'Localhost' &&
      self.at('localhostProfile').value === undefined &&
      self.at('localhostProfile').require('with `Localhost`'),
  ],
  HostAlias: [formats({ ip: IP, hostnames: DNS_NAME })],

  Volume: [
    formats({ name: DNS_LABEL }),
    (self) => {
      const sources = self.items.filter(({ key, value }) => key.text !== 'name' && value)
      if (sources.length > 1) exactlyOne(...sources.map(({ key }) => key.text))(self)
    },
  ],
  VolumeMount: [formats({ subPath: RELATIVE_PATH, subPathExpr: RELATIVE_PATH })],
  ConfigMapVolumeSource: [required('name'), formats({ defaultMode: MODE })],
  SecretVolumeSource: [required('secretName'), formats({ defaultMode: MODE })],
  ProjectedVolumeSource: [formats({ defaultMode: MODE })],
  DownwardAPIVolumeSource: [formats({ defaultMode: MODE })],
  ConfigMapProjection: [required('name')],
  SecretProjection: [required('name')],
  KeyToPath: [formats({ path: RELATIVE_PATH, mode: MODE })],
  EmptyDirVolumeSource: [formats({ sizeLimit: AMOUNT })],
  HostPathVolumeSource: [
    formats({ path: textLike('a path without `..`', /^(?!(.*\/)?\.\.(\/|$))/) }),
  ],
  NFSVolumeSource: [formats({ path: textLike('an absolute path', /^\//) })],

  Toleration: [
    formats({ key: LABEL_KEY }),
    (self) => {
      if (self.at('operator').text === 'Exists') return self.at('value').forbid('with `Exists`')
      self.at('key').require('unless the operator is `Exists`')
      self.at('value').mustBe(LABEL_VALUE)
    },
    (self) =>
      self.at('effect').text !== 'NoExecute' &&
      self.at('tolerationSeconds').forbid('unless the effect is `NoExecute`'),
  ],
  NodeSelectorRequirement: [formats({ key: LABEL_KEY }), VALUES_FIT_OPERATOR],
  PreferredSchedulingTerm: [required('weight'), formats({ weight: unlessZero(between(1, 100)) })],
  WeightedPodAffinityTerm: [required('weight'), formats({ weight: unlessZero(between(1, 100)) })],
  PodAffinityTerm: [formats({ topologyKey: LABEL_KEY, namespaces: DNS_LABEL })],
  TopologySpreadConstraint: [required('maxSkew'), formats({ maxSkew: NOT_NEGATIVE })],
  LabelSelector: [labelsAt('matchLabels')],
  LabelSelectorRequirement: [
    formats({ key: LABEL_KEY, operator: oneOf('In', 'NotIn', 'Exists', 'DoesNotExist') }),
    VALUES_FIT_OPERATOR,
  ],
}
