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
    remedy: 'Check `cluster-type`, and leave `extension-identity` out on AKS.',
  },
  {
    title: 'The version cannot be installed',
    signs: ['Failed to setup Helm client', 'ExtensionOperationFailed … chart … : not found'],
    cause: "This version's chart is missing from Azure's registry, or out of the cluster's reach.",
    remedy: 'Pin an earlier version with `extension-version`.',
  },
  {
    title: 'It installs with az, but not here',
    signs: ['pod healthcheck failed', 'ExtensionOperationFailed … failed pre-install'],
    cause:
      "The extension's own check failed. For some types, az adds settings that this action does not.",
    remedy:
      'Compare with `az k8s-extension show` on a cluster where it works, and give the missing `extension-settings`.',
  },
  {
    title: 'The release name is taken',
    signs: [
      'ExtensionOperationFailed … cannot re-use a name',
      'ExtensionOperationFailed … invalid ownership metadata',
    ],
    cause: 'The same software is already on the cluster, installed in another way.',
    remedy: 'Remove that installation first, or keep it and leave the extension out.',
  },
  {
    title: "The extension's pods do not start",
    signs: [
      'Last resource not ready was',
      'due to atomic being set',
      'ExtensionOperationFailed … is not ready',
      'ExtensionOperationFailed … timed out waiting',
      'ExtensionOperationFailed … denied',
      'did not complete within the allowed timeout period',
    ],
    cause:
      'An admission policy, node taints, a lack of room or blocked egress usually keeps them from starting.',
    remedy:
      "A failed install removes its pods, so read `kubectl get events` in the extension's namespace. Mend that before you run again.",
  },
  {
    title: 'Another extension error',
    signs: ['ExtensionOperationFailed', 'ExtensionCreationFailed'],
    cause: "The cluster's agent could not install the extension.",
    remedy:
      "Check its settings against the error, and read the `extension-operator` (AKS) or `extension-manager` (Arc) pod's log. The next `apply` writes a failed extension again.",
  },
]
