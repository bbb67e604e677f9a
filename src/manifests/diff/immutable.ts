import { isDeepStrictEqual } from 'node:util'
import type { Json, RenderedObject } from '../objects.js'
import { amountOf, LABEL_VALUE } from '../schemas/rules/formats.js'
import type { Difference } from './compare.js'
import {
  annotationOf,
  isIgnoredByFlux,
  isObject,
  isUnknown,
  listAt,
  tellsFlux,
  textAt,
  valueAt,
} from './fields.js'
import { knownKind } from './kinds.js'

// Which edits of a live object the API server refuses. Under `force`, Flux deletes the object then.

/** Stands for a field that the cluster fills in, so that leaving it out is no change. */
const ASSIGNED = Symbol()

/** Each field with the value that it has when it is left out. */
type Fields = Readonly<Record<string, Json | typeof ASSIGNED>>

const SELECTOR: Fields = { 'spec.selector': null }

const IMMUTABLE: Readonly<Record<string, Fields>> = {
  Deployment: SELECTOR,
  DaemonSet: SELECTOR,
  ReplicaSet: SELECTOR,
  StatefulSet: {
    ...SELECTOR,
    'spec.serviceName': '',
    'spec.volumeClaimTemplates': [],
    'spec.podManagementPolicy': 'OrderedReady',
  },
  Job: { 'spec.template': null, 'spec.completionMode': 'NonIndexed' },
  Service: { 'spec.clusterIP': ASSIGNED },
  PersistentVolumeClaim: {
    'spec.accessModes': [],
    'spec.storageClassName': ASSIGNED,
    'spec.volumeName': ASSIGNED,
    'spec.volumeMode': 'Filesystem',
  },
  RoleBinding: { 'roleRef.kind': null, 'roleRef.name': null },
  ClusterRoleBinding: { 'roleRef.name': null },
  Secret: { type: 'Opaque' },
  StorageClass: {
    provisioner: null,
    parameters: {},
    reclaimPolicy: 'Delete',
    volumeBindingMode: 'Immediate',
  },
  PriorityClass: { value: 0 },
}

/** For the kinds that hold data: the fields of `spec` that are known to take any change. */
const EDITABLE: Readonly<Record<string, string>> = {
  PersistentVolumeClaim: 'resources volumeAttributesClassName',
  PersistentVolume: `accessModes capacity claimRef mountOptions persistentVolumeReclaimPolicy
    storageClassName volumeAttributesClassName`,
  StatefulSet: `minReadySeconds ordinals persistentVolumeClaimRetentionPolicy replicas template
    updateStrategy`,
  CustomResourceDefinition: 'conversion preserveUnknownFields versions',
}

interface Edit {
  readonly old: RenderedObject
  readonly next: RenderedObject
}

/** Nothing, if no live object is patched. */
function editIn({ old, entry }: Difference): Edit | undefined {
  const { object, release } = entry
  const isSkipped = isIgnoredByFlux(object) || tellsFlux(object, 'ssa', 'ifnotpresent')
  // Helm makes a hook anew each time.
  const isHook = release && annotationOf(object, 'helm.sh/hook')
  return old?.key !== entry.key || isSkipped || isHook
    ? undefined
    : { old: old.object, next: object }
}

/** The mark on the live object counts too, and a nested kustomization may run before it is changed. */
export function isForced({ old, entry }: Difference): boolean {
  if (entry.release) return false
  const wasForced = old?.kustomization.parent !== undefined && old.kustomization.force
  const isMarked = [old, entry].some((it) => it && tellsFlux(it.object, 'force', 'enabled'))
  return entry.kustomization.force || wasForced || isMarked
}

/** The changed fields that Kubernetes does not let change. */
export function immutableFields(difference: Difference): string[] {
  const edit = editIn(difference)
  if (!edit) return []
  const { old, next } = edit
  const kind = knownKind(next) ?? ''
  const isSealed = ['ConfigMap', 'Secret'].includes(kind) && old.content.immutable === true
  if (isSealed && old.secret?.digest !== next.secret?.digest) return ['data']
  const fields: Fields = { ...IMMUTABLE[kind], ...(isSealed && { data: {} }) }
  return Object.entries(fields).flatMap(([field, fallback]) => {
    const isRandom = next.randomFields?.some((path) => `${path.join('.')}.`.startsWith(`${field}.`))
    if (isRandom || next.dependsOnCluster) return []
    const values = [old, next].map(
      ({ content }) => valueAt(content, ...field.split('.')) ?? fallback,
    )
    const isKnown = values.every(
      (value) => value !== ASSIGNED && !(typeof value === 'string' && isUnknown(value)),
    )
    return isKnown && !isDeepStrictEqual(values[0], values[1]) ? field : []
  })
}

/** Whether a volume claim asks for less than before. */
export function shrinks(difference: Difference): boolean {
  const edit = editIn(difference)
  if (!edit || knownKind(edit.next) !== 'PersistentVolumeClaim') return false
  return amountOf(sizeOf(edit.next)) < amountOf(sizeOf(edit.old))
}

/**
 * For an object that holds data: the changed fields that are not known to be accepted. A custom
 * kind's rules and webhooks may refuse any.
 */
export function refusableFields(difference: Difference): string[] {
  const edit = editIn(difference)
  if (!edit) return []
  const { old, next } = edit
  const kind = knownKind(next) ?? ''
  const editable = EDITABLE[kind]?.split(/\s+/) ?? []
  const specOf = ({ content: { spec } }: RenderedObject): Record<string, Json | undefined> => {
    const defaults = Object.entries(IMMUTABLE[kind] ?? {}).flatMap(([field, value]) =>
      value === ASSIGNED ? [] : [[field.replace('spec.', ''), value]],
    )
    return { ...Object.fromEntries(defaults), ...(isObject(spec) && spec) }
  }
  const [before, after] = [specOf(old), specOf(next)]
  const changed = Object.keys({ ...before, ...after }).filter(
    (field) => !editable.includes(field) && !isDeepStrictEqual(before[field], after[field]),
  )
  const mayShrink =
    kind === 'PersistentVolumeClaim' &&
    sizeOf(old) !== sizeOf(next) &&
    !(amountOf(sizeOf(next)) >= amountOf(sizeOf(old)))
  const dropsVersion =
    kind === 'CustomResourceDefinition' &&
    versionsOf(old).some((version) => !versionsOf(next).includes(version))
  const hasBadLabel = Object.values(valueAt(next.content, 'metadata', 'labels') ?? {}).some(
    (value) =>
      typeof value === 'string' && value !== '' && !isUnknown(value) && !LABEL_VALUE.test(value),
  )
  return [
    ...changed.map((field) => `spec.${field}`),
    ...(mayShrink ? ['spec.resources.requests.storage'] : []),
    ...(dropsVersion ? ['spec.versions'] : []),
    ...(hasBadLabel ? ['metadata.labels'] : []),
  ]
}

function sizeOf({ content }: RenderedObject): string {
  return String(valueAt(content, 'spec', 'resources', 'requests', 'storage'))
}

function versionsOf({ content }: RenderedObject): (string | undefined)[] {
  return listAt(content, 'spec', 'versions').map((version) => textAt(version, 'name'))
}
