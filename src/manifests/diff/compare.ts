import { isDeepStrictEqual } from 'node:util'
import type { ObjectAction } from '../../core/manifests.js'
import type { RenderedKustomization } from '../objects.js'
import { declarationIn, type Entry, grouped, type Inventory, ownerOf } from './inventory.js'
import { knownKind } from './kinds.js'
import { compareRelease, type Release } from './releases.js'
import { Removals } from './removal.js'

export interface Difference {
  readonly action: ObjectAction
  /** The object as it will be or, if it goes, as it was. */
  readonly entry: Entry
  /** The running object that `entry` takes the place of. */
  readonly old?: Entry
  readonly note?: string
  /** It moves, and its present owner deletes it unless the new one has taken it over by then. */
  readonly mayBeRecreated?: boolean
  /** The Namespace or the CustomResourceDefinition with which it is deleted. */
  readonly container?: Entry
}

export interface Comparison {
  readonly differences: readonly Difference[]
  readonly releases: readonly Release[]
  /** The kustomizations of which one side is not known, as sentences. */
  readonly unknowns: readonly string[]
  /** Absent if nothing was compared. */
  readonly sides?: Sides
}

export interface Sides {
  readonly running: Inventory
  readonly desired: Inventory
  readonly removals: Removals
}

/** What kustomize appends to the name of a generated ConfigMap or Secret. */
const NAME_HASH = /-[2456789bcdfghkmt]{10}$/

/** The same for each generation of a generated object. */
export function keyWithoutHash({ key, object }: Entry): string {
  const isGenerated = ['ConfigMap', 'Secret'].includes(knownKind(object) ?? '')
  return isGenerated ? key.replace(NAME_HASH, '-#') : key
}

export function compare(
  running: Inventory,
  desired: Inventory,
  unknownPrune: readonly string[],
): Comparison {
  const isPastKnown = ({ id, parent }: RenderedKustomization): boolean => {
    const old = running.kustomizations.get(id)
    const owner = desired.kustomizations.get(parent ?? '')
    return old ? old.outcome === 'built' : !owner || isPastKnown(owner)
  }
  const comparable = firstOfEach(desired).filter(
    ({ key, kustomization }) => running.byKey.has(key) || isPastKnown(kustomization),
  )
  const releases = new Map(
    comparable.flatMap((entry) =>
      entry.chart ? [[entry.key, compareRelease(entry, entry.chart, running, desired)]] : [],
    ),
  )
  // Helm leaves an unchanged release alone, even if its chart renders differently each time.
  const isUpgraded = ({ key }: Entry): boolean => releases.get(key)?.change?.isRendered ?? false
  const removals = new Removals(running, desired, unknownPrune, isUpgraded)
  const gone = [...running.byKey.values()].flatMap((entries): Difference[] => {
    // Of an object that is declared twice, either owner may delete it.
    const entry = entries.find((one) => removals.of(one)?.action === 'deleted') ?? entries[0]
    const removal = entry && removals.of(entry)
    return removal ? [{ ...removal, entry }] : []
  })
  const goneKeys = new Set(gone.map(({ entry }) => entry.key))
  const others = comparable
    .filter(({ key, release }) => !goneKeys.has(key) && (!release || isUpgraded(release)))
    .flatMap((entry) => differenceOf(entry, running, desired, removals) ?? [])
  return {
    differences: pairHashed([...gone, ...others]),
    releases: [...releases.values()],
    unknowns: unknownsOf(running, desired, removals),
    sides: { running, desired, removals },
  }
}

function firstOfEach({ byKey }: Inventory): Entry[] {
  return [...byKey.values()].flatMap((entries) => entries.slice(0, 1))
}

function differenceOf(
  first: Entry,
  running: Inventory,
  desired: Inventory,
  removals: Removals,
): Difference | undefined {
  const olds = running.byKey.get(first.key) ?? []
  // Of an object that is declared twice, each owner's version is compared with its own.
  const owners = new Map(olds.map((one) => [ownerOf(one), one]))
  const pairs = (desired.byKey.get(first.key) ?? []).map((entry) => ({
    entry,
    old: owners.get(ownerOf(entry)) ?? olds[0],
  }))
  const changed = pairs.find(
    ({ entry: { object }, old }) =>
      !isDeepStrictEqual(old?.object.content, object.content) ||
      old?.object.secret?.digest !== object.secret?.digest,
  )
  const { entry, old } = changed ?? { entry: first, old: olds[0] }
  if (!old) return { action: 'added', entry }
  const heirs = pairs.map((pair) => pair.entry)
  // Flux prunes only what still has its labels, and a kustomization that takes over replaces them.
  const isTakenOver = (from: Entry): boolean =>
    heirs.some(
      (heir) =>
        ownerOf(heir) === ownerOf(from) ||
        (!from.release &&
          !heir.release &&
          removals.waitsFor(from.kustomization, heir.kustomization.id)),
    )
  const pruner = olds.find(
    (one) => !isTakenOver(one) && removals.byOwner(one)?.action === 'deleted',
  )
  if (!pruner && heirs.some((heir) => owners.has(ownerOf(heir)))) {
    return changed && { action: 'changed', entry, old }
  }
  return {
    action: changed ? 'changed' : 'moved',
    entry,
    old: pruner ?? old,
    note: `It moves from \`${ownerOf(pruner ?? old)}\` to \`${ownerOf(entry)}\`.`,
    mayBeRecreated: pruner !== undefined,
  }
}

/** A generated object whose hash changes is one change, not an addition and a removal. */
function pairHashed(differences: readonly Difference[]): Difference[] {
  return [...grouped(differences, ({ entry }) => keyWithoutHash(entry)).values()].flatMap(
    (group) => {
      const [gone, added] = group
      if (group.length !== 2 || !gone || gone.old || gone.action === 'added') return group
      if (added?.action !== 'added') return group
      const fate = gone.action === 'orphaned' ? ', which stays in the cluster' : ''
      const note = `It replaces \`${gone.entry.object.name}\`${fate}.`
      return { action: 'changed', entry: added.entry, old: gone.entry, note }
    },
  )
}

function unknownsOf(running: Inventory, desired: Inventory, removals: Removals): string[] {
  const ids = new Set([...desired.kustomizations.keys(), ...running.kustomizations.keys()])
  return [...ids].flatMap((id) => {
    const old = running.kustomizations.get(id)
    const next = desired.kustomizations.get(id)
    const name = `Kustomization \`${id}\``
    if (next?.isUntouched) return []
    if (next?.outcome === 'failed') return `${name} does not build, so it was not compared.`
    if (next?.outcome === 'not-checked') return `${name} was not built, so it was not compared.`
    if (old && old.outcome !== 'built') {
      return `What ${name} has applied so far is not known: ${old.problem.message}`
    }
    const declaration = old && !next ? declarationIn(running, old) : undefined
    return declaration && removals.of(declaration)?.action === 'orphaned'
      ? `${name} stays in the cluster and goes on applying its path, which was not compared.`
      : []
  })
}
