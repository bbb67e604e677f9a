import { objectLabel } from '../core/verdict.js'
import type { Configuration } from './configuration.js'
import { type Reading, SILENT } from './reading.js'
import type { Revision } from './revision.js'

export interface FluxObject {
  readonly kind: string
  readonly namespace: string
  readonly name: string
  readonly appliedBy?: { readonly namespace?: string | null; readonly name?: string | null }
  readonly isSuspended?: boolean
  readonly reading: Reading
}

/** One read of a Flux configuration. */
export interface Snapshot {
  readonly name: string
  /** On the runner's clock. A read may queue for quota, so its moment lies between these two. */
  readonly readAt: number
  readonly answeredAt: number
  /** On Azure's clock. */
  readonly createdAt?: number
  readonly modifiedAt?: number
  /** Whether an operation is running. */
  readonly isBusy: boolean
  /** Whether the last operation failed, so that the cluster may never have got this spec. */
  readonly hasFailed: boolean
  readonly configuration: Configuration
  /** From `sourceSyncedCommitId`. */
  readonly synced?: Revision
  readonly objects: readonly FluxObject[]
}

export const SOURCE_KINDS = ['GitRepository', 'OCIRepository', 'Bucket']

export function sourceOf(snapshot: Snapshot): FluxObject {
  const { sourceKind } = snapshot.configuration
  // Flux reads a blob container through a Bucket.
  const kinds = sourceKind === 'AzureBlob' ? ['Bucket', sourceKind] : [sourceKind]
  return ownObject(snapshot, kinds, snapshot.name)
}

export function kustomizationOf(snapshot: Snapshot, key: string): FluxObject {
  return ownObject(snapshot, ['Kustomization'], `${snapshot.name}-${key}`)
}

function ownObject(snapshot: Snapshot, kinds: readonly string[], name: string): FluxObject {
  const { namespace } = snapshot.configuration
  const found = snapshot.objects.find(
    (object) =>
      object.name === name &&
      object.namespace === namespace &&
      kinds.includes(object.kind) &&
      !object.appliedBy,
  )
  return found ?? { kind: kinds[0] ?? '', namespace, name, reading: SILENT }
}

export function fetchedRevision(snapshot: Snapshot): Revision | undefined {
  return sourceOf(snapshot).reading.revision ?? snapshot.synced
}

/** The revision that these kustomizations have applied, if they agree on one. */
export function appliedRevision(
  snapshot: Snapshot,
  keys: readonly string[] = Object.keys(snapshot.configuration.kustomizations),
): Revision | undefined {
  const [first, ...others] = keys.map((key) => {
    const { stage, revision } = kustomizationOf(snapshot, key).reading
    return stage === 'ready' ? revision : undefined
  })
  return others.every((other) => other?.id === first?.id) ? first : undefined
}

/** All that `root` applied, at any depth, each with the object that applied it. */
export function appliedBy(snapshot: Snapshot, root: FluxObject): [FluxObject, FluxObject][] {
  const found = new Map<string, [FluxObject, FluxObject]>([[objectLabel(root), [root, root]]])
  for (const [parent] of found.values()) {
    if (parent.kind !== 'Kustomization' && parent.kind !== 'HelmRelease') continue
    for (const object of snapshot.objects) {
      const { name, namespace } = object.appliedBy ?? {}
      const isChild = name === parent.name && (namespace ?? parent.namespace) === parent.namespace
      if (isChild && !found.has(objectLabel(object))) {
        found.set(objectLabel(object), [object, parent])
      }
    }
  }
  return [...found.values()].slice(1)
}
