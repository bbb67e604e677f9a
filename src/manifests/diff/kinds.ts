import type { RenderedObject } from '../objects.js'
import { textAt } from './fields.js'

/** The kinds of Kubernetes and Flux, by API group. A `*` marks a cluster-wide one. */
const KINDS: Readonly<Record<string, string>> = {
  '': `ConfigMap Endpoints LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod
    PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`,
  'admissionregistration.k8s.io': `*MutatingWebhookConfiguration *ValidatingAdmissionPolicy
    *ValidatingAdmissionPolicyBinding *ValidatingWebhookConfiguration`,
  'apiextensions.k8s.io': '*CustomResourceDefinition',
  'apiregistration.k8s.io': '*APIService',
  apps: 'DaemonSet Deployment ReplicaSet StatefulSet',
  autoscaling: 'HorizontalPodAutoscaler',
  batch: 'CronJob Job',
  'coordination.k8s.io': 'Lease',
  'discovery.k8s.io': 'EndpointSlice',
  'flowcontrol.apiserver.k8s.io': '*FlowSchema *PriorityLevelConfiguration',
  'networking.k8s.io': 'Ingress *IngressClass NetworkPolicy',
  'node.k8s.io': '*RuntimeClass',
  policy: 'PodDisruptionBudget',
  'rbac.authorization.k8s.io': '*ClusterRole *ClusterRoleBinding Role RoleBinding',
  'scheduling.k8s.io': '*PriorityClass',
  'storage.k8s.io': '*CSIDriver *StorageClass *VolumeAttributesClass',
  'helm.toolkit.fluxcd.io': 'HelmRelease',
  'image.toolkit.fluxcd.io': 'ImagePolicy ImageRepository ImageUpdateAutomation',
  'kustomize.toolkit.fluxcd.io': 'Kustomization',
  'notification.toolkit.fluxcd.io': 'Alert Provider Receiver',
  'source.toolkit.fluxcd.io': 'Bucket GitRepository HelmChart HelmRepository OCIRepository',
}

/** Whether each kind has a namespace, by `group/Kind`. */
export type Scopes = ReadonlyMap<string, boolean>

export const KNOWN_SCOPES: Scopes = new Map(
  Object.entries(KINDS).flatMap(([group, kinds]) =>
    kinds.split(/\s+/).map((kind) => [`${group}/${kind.replace('*', '')}`, !kind.startsWith('*')]),
  ),
)

type Typed = Pick<RenderedObject, 'apiVersion' | 'kind'>

/** `apps/Deployment`. An object stays the same one when only its API version changes. */
export function groupKind({ apiVersion, kind }: Typed): string {
  return `${apiVersion.split('/').at(-2) ?? ''}/${kind}`
}

/** The kind, if it is Kubernetes' or Flux's own. Other groups reuse names such as `Service`. */
export function knownKind(object: Typed): string | undefined {
  return KNOWN_SCOPES.has(groupKind(object)) ? object.kind : undefined
}

/** The `group/Kind` that a CustomResourceDefinition defines. */
export function definedKind(object: RenderedObject): string | undefined {
  if (knownKind(object) !== 'CustomResourceDefinition') return undefined
  const { spec } = object.content
  return `${textAt(spec, 'group')}/${textAt(spec, 'names', 'kind')}`
}

/** The known kinds, and those that these objects define. */
export function scopesWith(objects: readonly RenderedObject[]): Scopes {
  const scopes = new Map(KNOWN_SCOPES)
  for (const object of objects) {
    const kind = definedKind(object)
    const scope = textAt(object.content, 'spec', 'scope')
    if (kind && (scope === 'Namespaced' || scope === 'Cluster')) {
      scopes.set(kind, scope === 'Namespaced')
    }
  }
  return scopes
}
