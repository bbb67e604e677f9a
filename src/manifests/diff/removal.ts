import { input } from '../../core/wording.js'
import type { RenderedKustomization } from '../objects.js'
import { annotationOf, isIgnoredByFlux, tellsFlux, textAt, valueAt } from './fields.js'
import { declarationIn, type Entry, type Inventory, keyOf, labelOf, ownerOf } from './inventory.js'
import { definedKind, groupKind } from './kinds.js'

/** What becomes of a running object that Flux stops applying, or whose container goes. */
export interface Removal {
  readonly action: 'deleted' | 'orphaned'
  readonly note?: string
  /** The Namespace or the CustomResourceDefinition that takes it along. */
  readonly container?: Entry
}

const deleted = (note?: string): Removal => ({ action: 'deleted', note })
const orphaned = (note: string): Removal => ({ action: 'orphaned', note })

/** Follows deletions from each object to what goes with it. Each object is judged once. */
export class Removals {
  readonly #known = new Map<Entry, Removal | undefined>()
  readonly #definitions = new Map<string | undefined, Entry>()

  constructor(
    private readonly running: Inventory,
    private readonly desired: Inventory,
    private readonly unknownPrune: readonly string[],
    /** Whether Helm would replace this release's objects with ones that are known. */
    private readonly isUpgraded: (release: Entry) => boolean,
  ) {
    for (const entry of running.entries) {
      if (!entry.kustomization.isRemote) this.#definitions.set(definedKind(entry.object), entry)
    }
  }

  /** Nothing for an object that stays, or whose future is not known. */
  of(entry: Entry): Removal | undefined {
    if (!this.#known.has(entry)) {
      // A Kustomization may declare itself, or its own Namespace.
      this.#known.set(entry, undefined)
      this.#known.set(entry, this.#judge(entry))
    }
    return this.#known.get(entry)
  }

  /** What the object's present owner does once the object is no longer its own. */
  byOwner(entry: Entry): Removal | undefined {
    const { release, kustomization } = entry
    if (release) {
      if (this.#isDeleted(release)) return this.withOwner(entry)
      const note = `The chart of \`${labelOf(release)}\` no longer makes it.`
      return this.isUpgraded(release) ? (keptByHelm(entry) ?? deleted(note)) : undefined
    }
    const next = this.desired.kustomizations.get(kustomization.id)
    if (next) return unlessExempt(entry, this.#byPruning(kustomization, next))
    const isOwnerDeleted =
      !kustomization.parent || this.#isDeleted(declarationIn(this.running, kustomization))
    return isOwnerDeleted ? this.withOwner(entry) : undefined
  }

  /** What becomes of the object if its HelmRelease or its Kustomization is deleted. */
  withOwner(entry: Entry): Removal {
    const { release, kustomization } = entry
    if (!release) return unlessExempt(entry, this.withKustomization(kustomization))
    const name = `\`${labelOf(release)}\``
    return (
      keptByHelm(entry) ??
      (valueAt(release.object.content, 'spec', 'suspend') === true
        ? orphaned(`${name} is removed while it is suspended.`)
        : deleted(`It goes with ${name}.`))
    )
  }

  /** What becomes of a kustomization's objects if it is deleted. */
  withKustomization(old: RenderedKustomization): Removal {
    const name = `Kustomization \`${old.id}\``
    const isUnsure = this.unknownPrune.includes(old.id)
    const { content } = declarationIn(this.running, old)?.object ?? {}
    const policy = textAt(content, 'spec', 'deletionPolicy') ?? 'MirrorPrune'
    const prunes = policy === 'MirrorPrune' ? old.prune || isUnsure : policy !== 'Orphan'
    if (old.isSuspended) return orphaned(`${name} is removed while it is suspended.`)
    if (!prunes) return orphaned(`${name} is removed, and does not prune.`)
    return deleted(`It goes with ${name}${isUnsure ? ', if `prune` is on there' : ''}.`)
  }

  /** Whether a kustomization that stays may delete what leaves its build. */
  prunes(old: RenderedKustomization, next: RenderedKustomization): boolean {
    // A nested one may build the new commit before its parent has changed it.
    const mayRunAsItWas = old.parent !== undefined && !this.waitsFor(old, old.parent)
    return next.prune || (old.prune && mayRunAsItWas) || this.unknownPrune.includes(next.id)
  }

  /** Whether the kustomization is sure to build the new commit only after the other has applied it. */
  waitsFor({ id }: RenderedKustomization, other: string): boolean {
    const awaited = new Set([id])
    for (const one of awaited) {
      const old = this.running.kustomizations.get(one)
      for (const dependency of this.desired.kustomizations.get(one)?.dependsOn ?? []) {
        if (!old?.parent || old.dependsOn?.includes(dependency)) awaited.add(dependency)
      }
    }
    return other !== id && awaited.has(other)
  }

  #find(key: string): Entry | undefined {
    return this.running.byKey.get(key)?.[0]
  }

  #judge(entry: Entry): Removal | undefined {
    const next = this.desired.byKey.get(entry.key)?.[0]
    const own = next ? this.#stillDeclared(entry, next) : this.byOwner(entry)
    if (own?.action === 'deleted') return own
    const container = [
      this.#find(keyOf(entry.kustomization, '/Namespace', undefined, entry.namespace ?? '')),
      entry.kustomization.isRemote ? undefined : this.#definitions.get(groupKind(entry.object)),
    ].find((one) => this.#isDeleted(one))
    if (!container) return own
    const still = next ? ', although it is still in the manifests' : ''
    return { ...deleted(`It goes with \`${labelOf(container)}\`${still}.`), container }
  }

  #isDeleted(entry: Entry | undefined): boolean {
    return entry !== undefined && this.of(entry)?.action === 'deleted'
  }

  /** An object that is still declared can leave its release, or go with an owner whose Namespace is pruned. */
  #stillDeclared(entry: Entry, next: Entry): Removal | undefined {
    const leavesRelease = isOutsideRelease(next) && !isOutsideRelease(entry)
    if (entry.release && leavesRelease && this.isUpgraded(entry.release)) {
      const note = 'It becomes a hook or moves to `crds/`, and so leaves the release.'
      return keptByHelm(entry) ?? deleted(note)
    }
    const owner = entry.release ?? declarationIn(this.running, entry.kustomization)
    const goes = ownerOf(entry) === ownerOf(next) && this.#isDeleted(owner)
    return goes ? this.withOwner(entry) : undefined
  }

  #byPruning(old: RenderedKustomization, next: RenderedKustomization): Removal | undefined {
    if (next.outcome !== 'built') return undefined
    const name = `Kustomization \`${next.id}\``
    if (this.unknownPrune.includes(next.id)) {
      return deleted(`It stays if ${input('prune')} is off for ${name}, which is not known.`)
    }
    if (!this.prunes(old, next)) return orphaned(`${name} does not prune.`)
    return deleted(next.prune ? undefined : `${name} may run before its pruning is turned off.`)
  }
}

function isOutsideRelease({ object, release }: Entry): boolean {
  return Boolean(release && (object.isFromCrds || annotationOf(object, 'helm.sh/hook')))
}

function unlessExempt<T extends Removal | undefined>({ object }: Entry, removal: T): T | Removal {
  if (removal?.action !== 'deleted') return removal
  if (tellsFlux(object, 'prune', 'disabled')) return orphaned('It has `prune: disabled`.')
  if (isIgnoredByFlux(object)) return orphaned('It tells Flux to leave it alone.')
  // kustomize-controller 1.7 forgets an object that it has skipped, and 1.9 does not.
  return tellsFlux(object, 'ssa', 'ifnotpresent')
    ? deleted('It has `ssa: IfNotPresent`, so some versions of Flux leave it running.')
    : removal
}

/** Set for an object that outlives any upgrade or uninstall of its release. */
export function keptByHelm({ object }: Entry): Removal | undefined {
  if (object.isFromCrds) return orphaned('Helm does not delete what came from `crds/`.')
  if (annotationOf(object, 'helm.sh/hook')) return orphaned('Helm does not delete a hook.')
  return annotationOf(object, 'helm.sh/resource-policy')?.trim().toLowerCase() === 'keep'
    ? orphaned('It has `helm.sh/resource-policy: keep`.')
    : undefined
}
