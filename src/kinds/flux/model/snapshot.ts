import { objectLabel } from '../../../core/verdict.js'
import type { Configuration } from './configuration.js'
import type { Revision } from './revision.js'
import { type Reading, SILENT } from './reading.js'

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
  /** When the agent last reported, on the cluster's clock. */
  readonly reportedAt?: number
  /** Whether an operation is running. */
  readonly isBusy: boolean
  /** Whether the last operation failed, so that the cluster may never have got this spec. */
  readonly hasFailed: boolean
  readonly configuration: Configuration
  /** The names of the protected settings. After 48 hours, Azure may list none. */
  readonly protectedKeys: readonly string[]
  /** From `sourceSyncedCommitId`. */
  readonly synced?: Revision
  readonly objects: readonly FluxObject[]
}

export const SOURCE_KINDS = ['GitRepository', 'OCIRepository', 'Bucket']

/** Look-ups for one snapshot, so that judging it takes time in proportion to its size. */
interface Index {
  readonly byLabel: Map<string, FluxObject>
  /** By `namespace/name` of what applied them. ARM does not give its kind. */
  readonly byParent: Map<string, FluxObject[]>
  /** The revisions of the configuration's own objects, as `ref@id`. */
  readonly shown: Set<string>
  /** The first digits of what each applied source has stored. */
  readonly held: Set<string>
}

const indexes = new WeakMap<Snapshot, Index>()

function indexOf(snapshot: Snapshot): Index {
  const known = indexes.get(snapshot)
  if (known) return known
  const index: Index = {
    byLabel: new Map(),
    byParent: new Map(),
    shown: new Set(),
    held: new Set(),
  }
  for (const object of snapshot.objects) {
    const { appliedBy: parent, kind, reading } = object
    // A repository may also declare one of the configuration's own objects. The own one counts.
    if (!parent || !index.byLabel.has(objectLabel(object))) {
      index.byLabel.set(objectLabel(object), object)
    }
    if (parent) {
      const key = `${parent.namespace ?? ''}/${parent.name}`
      const siblings = index.byParent.get(key) ?? []
      siblings.push(object)
      index.byParent.set(key, siblings)
    }
    if (!reading.revision) continue
    if (!parent) index.shown.add(`${reading.revision.ref}@${reading.revision.id}`)
    else if (SOURCE_KINDS.includes(kind)) index.held.add(firstDigits(reading.revision.id))
  }
  indexes.set(snapshot, index)
  return index
}

/** The 12 digits by which a chart's version names a commit or digest. */
function firstDigits(id: string): string {
  return id.replace(/^\w+:/, '').slice(0, 12)
}

export function objectNamed(snapshot: Snapshot, label: string): FluxObject | undefined {
  return indexOf(snapshot).byLabel.get(label)
}

/** Whether the configuration's source, or one of its kustomizations, shows this revision. */
export function showsRevision(snapshot: Snapshot, { ref, id }: Revision): boolean {
  return indexOf(snapshot).shown.has(`${ref}@${id}`)
}

/** Whether a source that the repository declares has stored this revision. */
export function isHeldByAppliedSource(snapshot: Snapshot, id: string): boolean {
  return indexOf(snapshot).held.has(firstDigits(id))
}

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
  const found = kinds
    .map((kind) => objectNamed(snapshot, objectLabel({ kind, namespace, name })))
    .find((object) => object && !object.appliedBy)
  return found ?? { kind: kinds[0] ?? '', namespace, name, reading: SILENT }
}

/** The revision that a nested Kustomization runs, or the first digits of a release's chart's. */
export function builtFrom({ kind, reading }: FluxObject): string | undefined {
  return kind === 'Kustomization' ? reading.revision?.id : reading.chartRevision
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
    const children = [parent.namespace, ''].flatMap(
      (namespace) => indexOf(snapshot).byParent.get(`${namespace}/${parent.name}`) ?? [],
    )
    for (const child of children) {
      if (!found.has(objectLabel(child))) found.set(objectLabel(child), [child, parent])
    }
  }
  return [...found.values()].slice(1)
}
