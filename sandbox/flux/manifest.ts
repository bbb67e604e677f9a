import { BEHAVIOUR_PREFIX, type Behaviour } from '../sources/manifests.js'

/** A Kubernetes object as a repository declares it. Each controller knows its own `spec`. */
export interface Manifest {
  apiVersion: string
  kind: string
  metadata: { name: string; namespace?: string; annotations?: Record<string, string> }
  spec?: unknown
  data?: Record<string, string>
}

export const CLUSTER_SCOPED_KINDS = new Set([
  'ClusterRole',
  'ClusterRoleBinding',
  'CustomResourceDefinition',
  'Namespace',
  'PersistentVolume',
  'StorageClass',
])

/** `Kind/namespace/name`, as Flux names an object in its messages. */
export function keyOf({ kind, metadata }: Pick<Manifest, 'kind' | 'metadata'>): string {
  return [kind, metadata.namespace, metadata.name].filter(Boolean).join('/')
}

export function behaviourOf(manifest: Manifest, name: keyof Behaviour): string | undefined {
  return manifest.metadata.annotations?.[BEHAVIOUR_PREFIX + name]
}

export function countOf(manifest: Manifest, name: 'applyFailures' | 'helmFailures'): number {
  const count = behaviourOf(manifest, name) ?? 0
  return count === 'always' ? Infinity : Number(count)
}

export function delayOf(
  manifest: Manifest,
  name: 'readyAfter' | 'stallAfter' | 'startAfter',
): number | undefined {
  const seconds = behaviourOf(manifest, name)
  return seconds === undefined ? undefined : Number(seconds) * 1000
}

export function containersOf(manifest: Manifest): { image?: string }[] {
  const spec = manifest.spec as
    { template?: { spec?: { containers?: { image?: string }[] } } } | undefined
  return spec?.template?.spec?.containers ?? []
}
