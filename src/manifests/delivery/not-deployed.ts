import { isDeepStrictEqual } from 'node:util'
import type { NotDeployed } from '../../core/manifests.js'
import type { Comparison, Difference, Sides } from '../diff/compare.js'
import { annotationOf, isObject, textAt } from '../diff/fields.js'
import { declarationIn, type Entry, labelOf, sourceOf } from '../diff/inventory.js'
import { whyLeftAlone } from '../diff/opt-outs.js'
import { type Release, specAt } from '../diff/releases.js'

const MAX_LISTED = 500

/** Takes what Flux or Helm will leave as it is out of a comparison. `suspended` is what Azure shows so. */
export function splitNotDeployed(
  comparison: Comparison,
  suspended: readonly string[] = [],
): { deployed: Comparison; notDeployed: NotDeployed[] } {
  const { sides } = comparison
  if (!sides) return { deployed: comparison, notDeployed: [] }
  const optOuts = new OptOuts(sides, suspended, comparison.releases)
  const reasons = new Map<string, string>()
  const isDeployed = (entry: Entry, reason: string | undefined): boolean => {
    if (reason) reasons.set(labelOf(entry), reason)
    return !reason
  }
  const differences = comparison.differences.filter((one) =>
    isDeployed(one.entry, optOuts.ofDifference(one)),
  )
  const releases = comparison.releases.filter(
    ({ entry, isStale, hasNewChart, mayHaveNewValues }) => {
      const reason = optOuts.ofObject(entry)
      return isStale || hasNewChart || mayHaveNewValues ? isDeployed(entry, reason) : !reason
    },
  )
  const notDeployed = [...reasons].map(([object, reason]) => ({ object, reason }))
  return {
    deployed: { ...comparison, differences, releases },
    notDeployed: notDeployed.slice(0, MAX_LISTED),
  }
}

class OptOuts {
  readonly #releases: ReadonlyMap<string, Release>

  constructor(
    private readonly sides: Sides,
    private readonly suspended: readonly string[],
    releases: readonly Release[],
  ) {
    this.#releases = new Map(releases.map((release) => [release.entry.key, release]))
  }

  ofDifference({ action, entry, old }: Difference): string | undefined {
    if (action === 'orphaned') return undefined
    const { release } = entry
    const owner = release && this.sides.desired.byKey.get(release.key)?.[0]
    if (owner) {
      const reason = this.ofObject(owner)
      if (reason) return reason.replace(/^It\b/, `\`${labelOf(owner)}\``)
      return action === 'deleted' ? undefined : this.#byHelm(entry, owner, old !== undefined)
    }
    if (action === 'deleted') return this.#ofKustomization(entry.kustomization.id)
    // Suspending a release is itself a change that is deployed.
    const isOnlySuspended =
      entry.chart && old && isDeepStrictEqual(specBesideSuspend(old), specBesideSuspend(entry))
    return isOnlySuspended ? this.#ofKustomization(entry.kustomization.id) : this.ofObject(entry)
  }

  ofObject(entry: Entry): string | undefined {
    const reason =
      this.#ofKustomization(entry.kustomization.id) ??
      whyLeftAlone(entry, this.sides.running.byKey.has(entry.key))
    if (reason || !entry.chart) return reason
    if (this.#isSuspendedByHand(entry)) return 'It is suspended on the cluster.'
    const source = sourceOf(entry, specAt(entry, 'chartRef'), this.sides.desired)
    const isFrozen =
      source && (specAt(source, 'suspend') === true || this.#isSuspendedByHand(source))
    return isFrozen && this.#releases.get(entry.key)?.hasNewChart
      ? `\`${labelOf(source)}\` is suspended.`
      : undefined
  }

  #ofKustomization(id: string): string | undefined {
    const { running, desired } = this.sides
    const kustomization = desired.kustomizations.get(id)
    const declaration = kustomization && declarationIn(desired, kustomization)
    if (!declaration) return undefined
    if (kustomization.isSuspended) return `Kustomization \`${id}\` is suspended.`
    if (this.#isSuspendedByHand(declaration)) {
      return `Kustomization \`${id}\` is suspended on the cluster.`
    }
    // One that exists goes on by itself, whatever becomes of its declaration.
    const reason = running.byKey.has(declaration.key) ? undefined : this.ofObject(declaration)
    return reason?.replace(/^It\b/, `Kustomization \`${id}\``)
  }

  /** A manifest that sets `suspend`, or stops setting it, overrules the cluster. */
  #isSuspendedByHand(entry: Entry): boolean {
    const old = this.sides.running.byKey.get(entry.key)?.[0]
    const isUnset = [old, entry].every((one) => one && specAt(one, 'suspend') === undefined)
    return isUnset && this.suspended.includes(labelOf(entry))
  }

  #byHelm({ object }: Entry, release: Entry, isLive: boolean): string | undefined {
    const action = this.sides.running.byKey.has(release.key) ? 'upgrade' : 'install'
    const hooks = annotationOf(object, 'helm.sh/hook')
    if (hooks && (!hooks.includes(action) || specAt(release, action, 'disableHooks') === true)) {
      return `It is a hook that does not run on this ${action}.`
    }
    if (!object.isFromCrds) return undefined
    const policy = textAt(specAt(release, action), 'crds') ?? (action === 'install' ? 'Create' : '')
    return policy === 'CreateReplace' || (policy === 'Create' && !isLive)
      ? undefined
      : `It is in the chart's \`crds/\`, and the release lacks \`${action}.crds: CreateReplace\`.`
  }
}

function specBesideSuspend(entry: Entry): unknown {
  const spec = specAt(entry)
  return isObject(spec) ? { ...spec, suspend: undefined } : spec
}
