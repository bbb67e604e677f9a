import { input } from '../../core/wording.js'
import type { Symptom } from './symptom.js'

const APPLIER_REFUSED = ['flux-applier … cannot ']

/** The namespace of the service account that Flux acted as. */
function applierNamespace(text: string): string | undefined {
  return /system:serviceaccount:([a-z0-9.-]{1,253}):flux-applier/.exec(text)?.[1]
}

export const MANIFESTS: readonly Symptom[] = [
  {
    title: 'A webhook does not answer',
    signs: ['failed calling webhook'],
    cause:
      'The admission webhook that the error names is down or out of reach, so the API server could not check the object.',
    remedy:
      "Check the pods and the certificate behind the webhook's Service. If the same commit installs the webhook, put it in a kustomization of its own, and name that in `dependsOn`.",
  },
  {
    title: "A preview's overlay does not set its namespace",
    signs: ['namespace not specified', 'namespaces " … " not found', ...APPLIER_REFUSED],
    applies: ({ isPreview }) => Boolean(isPreview),
    cause: 'A preview may write only to its own namespace, and Azure does not move objects there.',
    remedy:
      "Put `namespace: ${PREVIEW_NAMESPACE}` in the overlay's `kustomization.yaml`, and leave Namespaces and other cluster-wide objects out of it.",
  },
  {
    title: "A Flux object is outside the configuration's namespace",
    signs: [...APPLIER_REFUSED, 'serviceaccounts "flux-applier" not found'],
    applies: ({ namespace, text }) => {
      const applier = applierNamespace(text)
      if (applier && namespace) return applier !== namespace
      return !applier || text.includes('cannot list resource "secrets"')
    },
    cause:
      "Flux acts as the service account `flux-applier`, which exists only in the configuration's namespace. Azure roles are not the cause.",
    remedy:
      "Move the HelmRelease or Kustomization to the configuration's namespace and give it a `targetNamespace`, or set `multiTenancy.enforce=false` on the Flux extension.",
  },
  {
    title: 'The scope is too narrow',
    signs: APPLIER_REFUSED,
    applies: ({ scope }) => scope !== 'cluster',
    cause: `With ${input('scope', 'namespace')}, Flux may write only to the configuration's namespace.`,
    remedy: `Keep the manifests inside that namespace, or use ${input('scope', 'cluster')}. A new scope replaces the configuration, which needs ${input('allow-destroy')}.`,
  },
  {
    title: 'A reference crosses namespaces',
    signs: [
      'cross-namespace references have been blocked',
      'cross-namespace references are not allowed',
    ],
    cause: "Azure's Flux lets an object use only the sources in its own namespace.",
    remedy:
      "Put both in the configuration's namespace, or set `multiTenancy.enforce=false` on the Flux extension.",
  },
  {
    title: 'An object has no namespace',
    signs: ['namespace not specified'],
    cause: "Azure's kustomizations have no target namespace, so each object needs its own.",
    remedy: 'Set `namespace:` in `kustomization.yaml`, or `metadata.namespace` on the object.',
  },
  {
    title: 'The namespace does not exist',
    signs: ['namespaces " … " not found'],
    cause: 'An object goes in a namespace that nothing creates.',
    remedy: `Add the Namespace to the manifests (with ${input('scope', 'cluster')}), or to a kustomization in \`dependsOn\`.`,
  },
  {
    title: 'The path is missing',
    signs: ['kustomization path not found'],
    cause: 'The source has no such folder at this revision.',
    remedy: `Check ${input('path')}. It starts at the repository's root, and letter case counts.`,
  },
  {
    title: 'A beta API of Flux was removed',
    signs: ['v1beta', 'v2beta'].map((version) => `no matches for kind … .fluxcd.io/${version}`),
    cause: "`microsoft.flux` 1.23.0 removed Flux's beta APIs.",
    remedy:
      'Move the manifest to the stable `apiVersion`, such as `helm.toolkit.fluxcd.io/v2` or `source.toolkit.fluxcd.io/v1`.',
  },
  {
    title: 'The cluster does not know a kind',
    signs: ['no matches for kind', 'ensure CRDs are installed first'],
    cause: 'The API version was removed from Kubernetes, or its CRD is not installed yet.',
    remedy:
      "Update the object's `apiVersion`, or install the CRD from a kustomization in `dependsOn`.",
  },
  {
    title: 'A name is too long',
    signs: ['must be no more than 63'],
    cause: 'Kubernetes allows 63 characters in a label and in many names.',
    remedy:
      'Shorten it. Azure names a kustomization `<configuration>-<kustomization>`, and Flux uses that as a label.',
  },
  {
    title: 'A variable cannot be filled in',
    signs: ['post build failed', 'variable substitution failed', 'substitute from … not found'],
    cause: "Flux could not substitute the kustomization's variables.",
    remedy: `Check ${input('substitute')}, and that each \`substituteFrom\` object exists. Write \`$\${NAME}\` for text that Flux should leave alone.`,
  },
  {
    title: 'An expression is not valid',
    signs: ['InvalidCELExpression'],
    cause: 'Flux cannot read a CEL expression of this object, and does not try again.',
    remedy: 'Correct its `healthCheckExprs`, or the `readyExpr` in its `dependsOn`.',
  },
  {
    title: 'Decryption fails',
    signs: ['decryption failed', 'is SOPS encrypted'],
    cause: "Azure's API has no setting for SOPS decryption.",
    remedy: 'Apply encrypted files through a Kustomization of your own that has `spec.decryption`.',
  },
  {
    title: 'A file is missing',
    signs: ['accumulating resources … no such file or directory'],
    cause: 'A `kustomization.yaml` lists a file that the source does not have.',
    remedy: 'Commit the file, or correct the entry. Letter case counts.',
  },
  {
    title: 'The manifests do not build',
    signs: ['BuildFailed', 'kustomize build failed', 'failed to decode Kubernetes YAML'],
    cause: 'Kustomize cannot build the manifests.',
    remedy: 'Run `kustomize build` on the path to see the same error, and push a fix.',
    tailor: ({ path }) =>
      path && `Run \`kustomize build ${path}\` to see the same error, and push a fix.`,
  },
  {
    title: 'A field cannot be changed',
    signs: ['field is immutable'],
    cause: 'Kubernetes does not let this field change on a live object.',
    remedy:
      'Rename the object, or let Flux delete and recreate it with `force: true` on the kustomization.',
  },
  {
    title: 'An admission policy refuses an object',
    signs: [
      'admission webhook … denied',
      'ValidatingAdmissionPolicy … denied',
      'violates PodSecurity',
    ],
    // No change to a manifest mends a deletion that was refused.
    applies: ({ text }) => !text.includes('prunefailed'),
    cause: "One of the cluster's policies forbids the object.",
    remedy: 'Change the manifest as the error asks, or have the namespace exempted.',
  },
  {
    title: 'The cluster refuses an object',
    signs: ['dry-run failed'],
    isGeneral: true,
    cause: 'The manifests build, but the dry run of one object failed.',
    remedy:
      '`kubectl apply --server-side --dry-run=server` makes the same check on the object that the error names.',
  },
  {
    title: 'Pruning fails',
    signs: ['PruneFailed'],
    isGeneral: true,
    cause: 'Flux could not delete an object that has left the manifests.',
    remedy:
      'Look for a policy, a webhook or a missing permission that blocks the deletion. Then delete the object by hand, because Flux does not try again.',
  },
]
