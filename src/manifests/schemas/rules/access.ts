import { each, formats, required, type FieldRule, type Rules } from './field.js'
import {
  between,
  DNS_LABEL,
  DNS_NAME,
  textLike,
  oneOf,
  PATH_SEGMENT,
  PORT,
  unlessZero,
} from './formats.js'

const RBAC = oneOf('rbac.authorization.k8s.io')

const WEBHOOK: readonly FieldRule[] = [
  formats({
    name: {
      name: 'a domain of at least three parts',
      test: (name) => DNS_NAME.test(name) && String(name).split('.').length >= 3,
    },
    timeoutSeconds: between(1, 30),
    sideEffects: oneOf('None', 'NoneOnDryRun'),
    'clientConfig.url': textLike('an `https://` address', /^https:\/\//i),
  }),
]

export const ACCESS_RULES: Rules = {
  Role: [each('rules', (rule) => rule.at('nonResourceURLs').forbid('in a Role'))],
  PolicyRule: [
    (rule) => {
      if (!rule.at('nonResourceURLs').isSet) return required('apiGroups', 'resources')(rule)
      for (const key of ['apiGroups', 'resources']) rule.at(key).forbid('beside `nonResourceURLs`')
    },
  ],
  RoleBinding: [formats({ 'roleRef.kind': oneOf('Role', 'ClusterRole') })],
  ClusterRoleBinding: [
    formats({ 'roleRef.kind': oneOf('ClusterRole') }),
    each('subjects', (subject) => {
      if (subject.at('kind').text !== 'ServiceAccount') return
      subject.at('namespace').require('for a ServiceAccount')
    }),
  ],
  RoleRef: [formats({ apiGroup: RBAC, name: PATH_SEGMENT })],
  'rbac.v1.Subject': [
    formats({ kind: oneOf('ServiceAccount', 'User', 'Group') }),
    (subject) => {
      if (subject.at('kind').text !== 'ServiceAccount') return subject.at('apiGroup').mustBe(RBAC)
      subject.at('apiGroup').forbid('for a ServiceAccount')
      subject.at('name').mustBe(DNS_NAME)
    },
  ],
  APIService: [
    (self) => {
      const [version, group] = [self.at('spec.version').text, self.at('spec.group').text]
      if (version && group) self.at('metadata.name').mustBe(oneOf(`${version}.${group}`))
    },
  ],
  APIServiceSpec: [
    required('version', 'groupPriorityMinimum', 'versionPriority'),
    formats({
      group: DNS_NAME,
      version: DNS_LABEL,
      groupPriorityMinimum: unlessZero(between(1, 20_000)),
      versionPriority: unlessZero(between(1, 1000)),
    }),
    (spec) => spec.at('version').text === 'v1' || spec.at('group').require(),
  ],
  'apiregistration.v1.ServiceReference': [required('namespace', 'name'), formats({ port: PORT })],
  MutatingWebhook: WEBHOOK,
  ValidatingWebhook: WEBHOOK,
}
