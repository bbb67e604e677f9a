import type { Loss } from '../../core/change.js'
import type { Comparison, Difference, Sides } from '../diff/compare.js'
import { some } from '../diff/describe.js'
import { annotationOf, valueAt } from '../diff/fields.js'
import { isForced, refusableFields } from '../diff/immutable.js'
import { type Entry, labelOf } from '../diff/inventory.js'
import { knownKind } from '../diff/kinds.js'
import { keptByHelm } from '../diff/removal.js'
import type { RenderedKustomization } from '../objects.js'
import { namesOf, namesOfKustomization } from './names.js'
import { dataAtStake } from './stakes.js'
import { uninstallOf } from './uninstalls.js'
import { unseenLosses } from './unseen.js'
import { shellWord } from '../../report/command-line.js'

/** A running object that the change deletes, for good or to create it anew. */
interface Danger {
  readonly entry: Entry
  /** Follows the object's name. */
  readonly fate: string
  readonly remedy: string
  /** The HelmRelease stays, and Helm uninstalls it. */
  readonly isUninstall?: boolean
  readonly keepByHand?: string
}

const PRUNE_DISABLED = 'kustomize.toolkit.fluxcd.io/prune: disabled'

/** All that may hold data, and that the change may delete. */
export function lossesOf({ differences, releases, sides }: Comparison): Loss[] {
  if (!sides) return []
  const dangers: Danger[] = [
    ...differences.flatMap((one) => dangerIn(one) ?? []),
    ...releases.flatMap((one) => uninstallOf(one, sides) ?? []),
  ]
  // The outermost cause comes first, and is the one to mend.
  const reaches = dangers
    .map((danger) => ({ danger, all: takenAlong(danger.entry, sides, danger.isUninstall) }))
    .sort((a, b) => b.all.length - a.all.length)
  const losses = new Map<string, Loss>()
  for (const { danger, all } of reaches) {
    for (const lost of all) {
      const stake = stakeIn(lost, sides, danger.isUninstall)
      if (!stake) continue
      const { entry, fate, remedy } = danger
      const along = lost.key === entry.key ? '' : ` ${labelOf(lost)} goes with it.`
      const known = losses.get(lost.key)
      losses.set(lost.key, {
        description: `${labelOf(entry)} ${fate}.${along} ${stake}`,
        remedy,
        keepByHand: lost.key === entry.key ? danger.keepByHand : undefined,
        ...known,
        // To allow the deletion of an owner is to allow what goes with it.
        names: [
          ...new Set([
            ...namesOf(lost),
            ...(known?.names ?? []),
            ...namesOf(entry),
            ...removedRootOf(entry, sides),
          ]),
        ],
      })
    }
  }
  return [
    ...losses.values(),
    ...emptiedRoots(differences, sides, losses),
    ...differences.flatMap((one) => scaledDown(one) ?? []),
    ...unseenLosses(sides, releases),
  ]
}

/**
 * A build with no objects usually comes from a wrong path, and takes a whole service down. Where data
 * goes too, that loss already asks for consent.
 */
function emptiedRoots(
  differences: readonly Difference[],
  { desired }: Sides,
  losses: ReadonlyMap<string, Loss>,
): Loss[] {
  return [...desired.kustomizations.values()].flatMap((next) => {
    if (next.parent || next.outcome !== 'built' || next.objects.length > 0) return []
    const deleted = differences.filter(
      ({ action, entry }) => action === 'deleted' && entry.kustomization.id === next.id,
    )
    if (deleted.length === 0 || deleted.some(({ entry }) => losses.has(entry.key))) return []
    return {
      names: namesOfKustomization(next),
      description: `Kustomization ${next.id} builds no objects from \`${next.path}\`, so it deletes all that it runs.`,
      remedy: 'To keep that, correct the path, or the `resources` of its kustomization file.',
    }
  })
}

function dangerIn(difference: Difference): Danger | undefined {
  const { action, entry, old = entry, note = '', mayBeRecreated } = difference
  const mark = old.release ? 'helm.sh/resource-policy: keep' : PRUNE_DISABLED
  const annotate = `To keep it, first deploy the annotation \`${mark}\` on ${labelOf(old)}`
  if (action === 'deleted') {
    const { container } = difference
    const remedy = container
      ? `To keep it, keep ${labelOf(container)}, or first deploy the annotation \`${PRUNE_DISABLED}\` on that.`
      : `${annotate}.`
    const keepByHand = old.release && !container ? helmKeepCommand(old) : undefined
    return { entry, fate: `would be deleted. ${note}`.replace(/\.\s*$/, ''), remedy, keepByHand }
  }
  if (mayBeRecreated) {
    const fate = 'moves, and is deleted if its old owner runs before the new one'
    return { entry: old, fate, remedy: `${annotate}, and move it afterwards.` }
  }
  const fields = isForced(difference) && dataAtStake(old.object) ? refusableFields(difference) : []
  if (fields.length === 0) return undefined
  return {
    entry: old,
    fate: `is under \`force\`, so Flux deletes it if the cluster refuses the change of ${some(fields)}`,
    remedy:
      'To keep it, undo that change, or first deploy without `force`, so that a refusal only fails.',
  }
}

/** Before an upgrade deletes an object, Helm looks for this annotation on the live one. */
function helmKeepCommand({ object: { kind, name }, namespace = '' }: Entry): string {
  const words = ['annotate', kind, name, ...(namespace ? ['-n', namespace] : [])].map(shellWord)
  return `kubectl ${words.join(' ')} helm.sh/resource-policy=keep`
}

/** The name of the configuration's own kustomization that the object is under, if that is removed. */
function removedRootOf({ kustomization }: Entry, { running, desired }: Sides): string[] {
  let root = kustomization
  while (root.parent) {
    root = running.kustomizations.get(root.parent) ?? { ...root, parent: undefined }
  }
  return desired.kustomizations.has(root.id) ? [] : [root.name]
}

/** The object, and all that goes if it is deleted because it owns them. */
function takenAlong(entry: Entry, sides: Sides, isUninstall = false): Entry[] {
  const { running, removals } = sides
  const all = new Set([entry])
  for (const owner of all) {
    const nested = declaredBy(owner, sides)
    if (!nested && !owner.chart) continue
    for (const one of running.entries) {
      const isOwned = one.release ? one.release === owner : one.kustomization === nested
      if (!isOwned) continue
      const removal = isUninstall && owner === entry ? keptByHelm(one) : removals.withOwner(one)
      if (removal?.action !== 'orphaned') all.add(one)
    }
  }
  return [...all]
}

function declaredBy(
  { object, namespace }: Entry,
  { running }: Sides,
): RenderedKustomization | undefined {
  if (knownKind(object) !== 'Kustomization') return undefined
  return running.kustomizations.get(`${namespace}/${object.name}`)
}

/** An owner whose objects cannot be seen may hold any data. */
function stakeIn(entry: Entry, sides: Sides, isUninstall = false): string | undefined {
  const { object, chart } = entry
  if (knownKind(object) === 'HelmRelease') {
    if (!isUninstall && valueAt(object.content, 'spec', 'suspend') === true) return undefined
    if (chart?.outcome !== 'rendered' || chart.isPartial) {
      return 'Helm deletes what the chart installed, which could not be seen and may hold data.'
    }
    const hooks = chart.objects.map((one) => annotationOf(one, 'helm.sh/hook') ?? '')
    return hooks.some((hook) => /-delete\b/.test(hook))
      ? 'The chart then runs a hook, which may delete data.'
      : undefined
  }
  if (knownKind(object) !== 'Kustomization') return dataAtStake(object)
  const nested = declaredBy(entry, sides)
  const isSeen = nested?.outcome === 'built' && !nested.isSkipped && !nested.unfetched?.length
  const prunes = nested
    ? sides.removals.withKustomization(nested).action === 'deleted'
    : valueAt(object.content, 'spec', 'prune') !== false
  return prunes && !isSeen
    ? 'It prunes all that it applied, which could not be seen and may hold data.'
    : undefined
}

/** Under `whenScaled: Delete`, Kubernetes deletes the claims of each pod that it takes away. */
function scaledDown({ old, entry }: Difference): Loss | undefined {
  if (!old || knownKind(entry.object) !== 'StatefulSet') return undefined
  const [before, after] = [old.object.content.spec, entry.object.content.spec]
  const policy = valueAt(after, 'persistentVolumeClaimRetentionPolicy', 'whenScaled')
  const podsOf = (spec: typeof before): { first: number; end: number; text: string } => {
    const [start, replicas] = [valueAt(spec, 'ordinals', 'start'), valueAt(spec, 'replicas')]
    const first = Number(start ?? 0)
    return { first, end: first + Number(replicas ?? 1), text: `${start} ${replicas}` }
  }
  const [was, will] = [podsOf(before), podsOf(after)]
  const keepsAll = was.text === will.text || (will.first <= was.first && will.end >= was.end)
  if ((policy ?? 'Retain') === 'Retain' || keepsAll) return undefined
  return {
    names: namesOf(entry),
    description: `${labelOf(entry)} loses pods, and \`whenScaled: Delete\` deletes their volume claims.`,
    remedy: 'To keep them, set `whenScaled: Retain` in `persistentVolumeClaimRetentionPolicy`.',
  }
}
