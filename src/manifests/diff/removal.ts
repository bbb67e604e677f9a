import { input } from '../../core/wording.js'
import type { RenderedKustomization } from '../objects.js'
import { annotationOf, isIgnoredByFlux, tellsFlux, textAt, valueAt } from './fields.js'
import { type Entry, type Inventory, keyOf, labelOf, ownerOf } from './inventory.js'
import { definedKind, groupKind } from './kinds.js'

/** What becomes of a running object that Flux stops applying, or whose container goes. */
export interface Removal {
  readonly action: 'deleted' | 'orphaned'
  readonly note?: string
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
  byOwner(entry: Entry, isOwnerDeleted = false): Removal | undefined {
    if (entry.release) return this.#byHelm(entry, entry.release)
    const { kustomization } = entry
    const next = this.desired.kustomizations.get(kustomization.id)
    const removal =
      next && !isOwnerDeleted ? this.#byPruning(next) : this.#byDeletion(kustomization)
    if (removal?.action !== 'deleted') return removal
    if (tellsFlux(entry.object, 'prune', 'disabled')) return orphaned('It has `prune: disabled`.')
    return isIgnoredByFlux(entry.object) ? orphaned('It tells Flux to leave it alone.') : removal
  }

  /** The object that declares a nested kustomization. */
  declarationOf({ parent, namespace, name }: RenderedKustomization): Entry | undefined {
    const owner = this.running.kustomizations.get(parent ?? '')
    if (!owner) return undefined
    return this.#find(keyOf(owner, 'kustomize.toolkit.fluxcd.io/Kustomization', namespace, name))
  }

  #find(key: string): Entry | undefined {
    return this.running.byKey.get(key)?.[0]
  }

  #judge(entry: Entry): Removal | undefined {
    const next = this.desired.byKey.get(entry.key)?.[0]
    const own = next ? this.#withOwner(entry, next) : this.byOwner(entry)
    if (own?.action === 'deleted') return own
    const container = [
      this.#find(keyOf(entry.kustomization, '/Namespace', undefined, entry.namespace ?? '')),
      entry.kustomization.isRemote ? undefined : this.#definitions.get(groupKind(entry.object)),
    ].find((one) => one && this.of(one)?.action === 'deleted')
    if (!container) return own
    const still = next ? ', although it is still in the manifests' : ''
    return deleted(`It goes with \`${labelOf(container)}\`${still}.`)
  }

  /** An object that is still declared can go with an owner whose Namespace is pruned. */
  #withOwner(entry: Entry, next: Entry): Removal | undefined {
    const owner = entry.release ?? this.declarationOf(entry.kustomization)
    if (!owner || ownerOf(entry) !== ownerOf(next)) return undefined
    return this.of(owner)?.action === 'deleted' ? this.byOwner(entry, true) : undefined
  }

  #byPruning({ id, outcome, prune }: RenderedKustomization): Removal | undefined {
    if (outcome !== 'built') return undefined
    if (this.unknownPrune.includes(id)) {
      return deleted(
        `It stays if ${input('prune')} is off for Kustomization \`${id}\`, which is not known.`,
      )
    }
    return prune ? deleted() : orphaned(`Kustomization \`${id}\` does not prune.`)
  }

  #byDeletion(old: RenderedKustomization): Removal | undefined {
    const name = `Kustomization \`${old.id}\``
    const isUnsure = this.unknownPrune.includes(old.id)
    const declaration = this.declarationOf(old)
    if (old.parent && (!declaration || this.of(declaration)?.action !== 'deleted')) return undefined
    const policy = textAt(declaration?.object.content, 'spec', 'deletionPolicy') ?? 'MirrorPrune'
    const prunes = policy === 'MirrorPrune' ? old.prune || isUnsure : policy !== 'Orphan'
    if (old.isSuspended) return orphaned(`${name} is removed while it is suspended.`)
    if (!prunes) return orphaned(`${name} is removed, and does not prune.`)
    return deleted(`It goes with ${name}${isUnsure ? ', if `prune` is on there' : ''}.`)
  }

  #byHelm({ object }: Entry, release: Entry): Removal | undefined {
    const name = `\`${labelOf(release)}\``
    const isUninstalled = this.of(release)?.action === 'deleted'
    if (!isUninstalled && !this.isUpgraded(release)) return undefined
    if (annotationOf(object, 'helm.sh/resource-policy') === 'keep') {
      return orphaned('It has `helm.sh/resource-policy: keep`.')
    }
    if (annotationOf(object, 'helm.sh/hook')) return orphaned('Helm does not delete a hook.')
    if (!isUninstalled) return deleted(`The chart of ${name} no longer makes it.`)
    return valueAt(release.object.content, 'spec', 'suspend') === true
      ? orphaned(`${name} is removed while it is suspended.`)
      : deleted(`It goes with ${name}.`)
  }
}
