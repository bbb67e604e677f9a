import type { KubeObject } from './cluster/kubernetes.js'
import { objectOf } from './manifests.js'

const ADMISSION = 'admissionregistration.k8s.io/v1'

/** Admission rules for the ConfigMaps of one namespace. */
function rulesFor(namespace: string, operation: string) {
  const matchLabels = { 'kubernetes.io/metadata.name': namespace }
  const rule = { apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] }
  return { namespaceSelector: { matchLabels }, rules: [{ ...rule, operations: [operation] }] }
}

export function refusingPolicy(namespace: string, operation: string): KubeObject[] {
  const { namespaceSelector, rules: resourceRules } = rulesFor(namespace, operation)
  const validations = [{ expression: 'false', message: 'Not in this namespace' }]
  return [
    objectOf(ADMISSION, 'ValidatingAdmissionPolicy', namespace, {
      spec: { matchConstraints: { namespaceSelector, resourceRules }, validations },
    }),
    objectOf(ADMISSION, 'ValidatingAdmissionPolicyBinding', namespace, {
      spec: { policyName: namespace, validationActions: ['Deny'] },
    }),
  ]
}

/** No ConfigMap can be created in the namespace `name` while this is there. */
export function unreachableWebhook(name: string): KubeObject {
  const fields = { sideEffects: 'None', admissionReviewVersions: ['v1'] }
  const clientConfig = { service: { name: 'webhook', namespace: name } }
  return objectOf(ADMISSION, 'ValidatingWebhookConfiguration', name, {
    webhooks: [{ name: 'check.example.com', clientConfig, ...fields, ...rulesFor(name, 'CREATE') }],
  })
}
