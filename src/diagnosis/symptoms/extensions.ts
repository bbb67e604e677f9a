import { input } from '../../core/wording.js'
import type { Symptom } from './symptom.js'

export const EXTENSIONS: readonly Symptom[] = [
  {
    title: 'The cluster uses a service principal',
    signs: ['only supported on clusters using Managed Service Identity'],
    cause: 'Extensions need an AKS cluster with a managed identity.',
    remedy:
      'Run `az aks update --enable-managed-identity` on the cluster, and upgrade its node pools.',
  },
  {
    title: 'The identity is refused',
    signs: ['Failed to perform resource identity operation'],
    cause: "An extension's own identity is for Arc clusters, and AKS refuses it.",
    remedy: `Check ${input('cluster-type')}, and leave ${input('extension-identity')} out on AKS.`,
  },
  {
    title: 'The type is installed already',
    signs: ['Multiple extensions of same type'],
    cause:
      'The cluster has an extension of this type under another name, or is still deleting one.',
    remedy: '`az k8s-extension list` shows its name. Use that name, or wait until it is deleted.',
  },
  {
    title: 'The version is not in the release train',
    signs: ['Failed to resolve the extension version'],
    cause: 'Azure has no such version of this type in this release train, for this cluster.',
    remedy: `Check ${input('extension-version')} and ${input('extension-release-train')} together, and ${input('extension-type')}. \`az k8s-extension extension-types list-versions-by-cluster\` lists what the cluster can have.`,
  },
  {
    title: "The version's chart is missing",
    signs: ['chart … : not found'],
    cause: "This version's chart is missing from Azure's registry.",
    remedy: `Pin an earlier version with ${input('extension-version')}.`,
  },
  {
    title: 'The chart cannot be downloaded',
    signs: ['Unable to download the Helm chart', 'Failed to setup Helm client … dial tcp'],
    cause: "The cluster probably cannot reach the registry of the extension's chart.",
    remedy:
      "Allow egress to the host in the error, in the cluster's firewall, proxy and DNS, and run again.",
  },
  {
    title: 'The namespace is still being deleted',
    signs: ['because it is being terminated'],
    cause: "The extension's namespace is still being deleted, as it is after an uninstall.",
    remedy:
      'Wait until the namespace is gone, and run again. If it stays `Terminating`, `kubectl describe namespace` names the finalizers that hold it.',
  },
  {
    title: 'Helm is busy with the release',
    signs: [
      'another operation (install/upgrade/rollback) is in progress',
      'already in progress for Helm',
    ],
    cause: "An earlier Helm operation on the extension's release has not ended.",
    remedy: 'Wait 10 minutes, and run again.',
  },
  {
    title: 'A field has another owner',
    signs: ['Apply failed with … conflict'],
    cause: "Another tool has changed a field of one of the extension's objects, and now owns it.",
    remedy:
      'The error names the field and its manager. Stop that tool from setting the field, remove it from the object, and run again.',
  },
  {
    title: 'The settings do not fit the chart',
    signs: [
      'chart rendering failed',
      'parsing the helm values',
      "values don't meet the specifications",
    ],
    cause: "A setting is missing, or has a value that the extension's chart does not accept.",
    remedy: `Check ${input('extension-settings')} against the extension's manual. Settings from earlier runs count too, until \`null\` removes them.`,
  },
  {
    title: 'The extension fails its own check',
    signs: ['pod healthcheck failed', 'failed pre-install'],
    isGeneral: true,
    cause: "The extension's own check failed.",
    remedy: `For some types, az adds settings that this action does not. Compare with \`az k8s-extension show\` on a cluster where it works, and give the missing ${input('extension-settings')}.`,
  },
  {
    title: 'The release name is taken',
    signs: ['cannot re-use a name', 'invalid ownership metadata'],
    cause: 'The same software is already on the cluster, installed in another way.',
    remedy: 'Remove that installation first, or keep it and leave the extension out.',
  },
  {
    title: 'An admission policy refuses the extension',
    signs: ['admission webhook … denied', 'ValidatingAdmissionPolicy … denied'],
    cause: "One of the cluster's policies forbids an object of the extension.",
    remedy: "Have the extension's namespace exempted from the policy that the error names.",
  },
  {
    title: 'The install does not finish',
    signs: [
      'Last resource not ready was',
      'due to atomic being set',
      'is not ready',
      'timed out waiting',
      'did not complete within the allowed timeout period',
    ],
    isGeneral: true,
    cause: "The extension's install or upgrade did not finish.",
    remedy:
      "A failed install removes its pods, so read `kubectl get events` in the extension's namespace. Look for an admission policy, node taints, a lack of room or blocked egress.",
  },
]
