import { apiKindOf, groupOf, isServed, resourceOf } from './api-kinds.js'
import { behaviourOf, keyOf, type Manifest, subjectOf } from './manifest.js'
import { claimOf, typeError, validationError } from './validation.js'

export interface Applier {
  /** The kustomization's name, which becomes a label on all that it applies. */
  name: string
  namespace: string
  isNamespaceScoped: boolean
  /** Deletes the live object under `force`. Flux does that for any change that is Invalid. */
  makeRoom?: (manifest: Manifest) => void
}

/** What a dry run needs to know of the cluster. */
interface ClusterState {
  readonly objects: ReadonlyMap<string, { manifest: Manifest }>
  hasNamespace(name: string): boolean
  refuses(manifest: Manifest): boolean
}

const WEBHOOK_DOWN =
  'dry-run failed (InternalError): Internal error occurred: failed calling webhook "validate.policy.example": connection refused'

function forbidden(manifest: Manifest, applier: Applier, namespace: string | undefined): string {
  const resource = resourceOf(manifest.kind)
  const group = groupOf(manifest)
  const place = namespace ? `in the namespace "${namespace}"` : 'at the cluster scope'
  return (
    `dry-run failed (Forbidden): ${resource}${group && `.${group}`} "${manifest.metadata.name}" is forbidden: ` +
    `User "system:serviceaccount:${applier.namespace}:flux-applier" cannot patch resource ` +
    `"${resource}" in API group "${group}" ${place}`
  )
}

/** The classes that AKS comes with can grow a claim. Any other must be declared, and say so. */
function resizeError(
  cluster: ClusterState,
  manifest: Manifest,
  live?: Manifest,
): string | undefined {
  const [claim, old] = [claimOf(manifest), claimOf(live)]
  if (!claim || !old || claim.bytes <= old.bytes) return undefined
  const storageClass = cluster.objects.get(`StorageClass.storage.k8s.io/${claim.className}`)
  const canGrow = storageClass
    ? Reflect.get(storageClass.manifest, 'allowVolumeExpansion')
    : /^(default|managed|azurefile)/.test(claim.className ?? 'default')
  if (canGrow) return undefined
  return `dry-run failed (Forbidden): persistentvolumeclaims "${manifest.metadata.name}" is forbidden: only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize`
}

function objection(
  cluster: ClusterState,
  applier: Applier,
  manifest: Manifest,
  declared: string[],
): string | undefined {
  const { apiVersion, kind, metadata } = manifest
  if (!isServed(manifest)) {
    return `dry-run failed: no matches for kind "${kind}" in version "${apiVersion}"`
  }
  const isNamespaced = apiKindOf(manifest)?.isNamespaced ?? Boolean(metadata.namespace)
  const namespace = isNamespaced ? metadata.namespace : undefined
  // Roles count a Namespace as lying inside itself.
  const place = kind === 'Namespace' ? metadata.name : namespace
  if (applier.isNamespaceScoped && place !== applier.namespace) {
    return forbidden(manifest, applier, place)
  }
  if (isNamespaced && !namespace) {
    return 'namespace not specified: the server could not find the requested resource'
  }
  const isHomeless = namespace && !cluster.hasNamespace(namespace) && !declared.includes(namespace)
  const live = (): Manifest | undefined => cluster.objects.get(keyOf(manifest))?.manifest
  const invalid = (): string | undefined => validationError(manifest, applier.name, live())
  if (live() && !typeError(manifest) && invalid()) applier.makeRoom?.(manifest)
  return (
    typeError(manifest) ??
    (isHomeless ? `not found: namespaces "${namespace}" not found` : undefined) ??
    invalid() ??
    resizeError(cluster, manifest, live()) ??
    (cluster.refuses(manifest) ? (behaviourOf(manifest, 'applyError') ?? WEBHOOK_DOWN) : undefined)
  )
}

/** The API server's first objection to a dry run of these objects. */
export function dryRun(
  cluster: ClusterState,
  applier: Applier,
  manifests: Manifest[],
): string | undefined {
  const declared = manifests
    .filter(({ kind }) => kind === 'Namespace')
    .map(({ metadata }) => metadata.name)
  for (const manifest of manifests) {
    const error = objection(cluster, applier, manifest, declared)
    if (error) return `${subjectOf(keyOf(manifest))} ${error}\n`
  }
  return undefined
}
