import type { Chart, Json, Render, RenderedKustomization, RenderedObject } from '../objects.js'
import { annotationOf, textAt } from './fields.js'
import { groupKind, type Scopes, scopesWith } from './kinds.js'

/** One object as the cluster would hold it, and what puts it there. */
export interface Entry {
  /** The same for the same object in any commit. */
  readonly key: string
  readonly object: RenderedObject
  /** Where it really goes: a cluster-wide kind has none, and Helm supplies a missing one. */
  readonly namespace?: string
  readonly kustomization: RenderedKustomization
  /** Of a HelmRelease. */
  readonly chart?: Chart
  /** The HelmRelease whose chart makes the object. */
  readonly release?: Entry
}

export interface Inventory {
  readonly kustomizations: ReadonlyMap<string, RenderedKustomization>
  /** An object that is declared twice is here twice. */
  readonly entries: readonly Entry[]
  readonly byKey: ReadonlyMap<string, readonly Entry[]>
  readonly scopes: Scopes
}

/** The key of an object on the cluster that this kustomization applies to. */
export function keyOf(
  kustomization: RenderedKustomization,
  kind: string,
  namespace: string | undefined,
  name: string,
): string {
  return [kustomization.isRemote ? kustomization.id : '', kind, namespace, name].join(' ')
}

/** The object that declares a nested kustomization. */
export function declarationIn(all: Inventory, nested: RenderedKustomization): Entry | undefined {
  const { parent = '', namespace, name } = nested
  const owner = all.kustomizations.get(parent)
  const kind = 'kustomize.toolkit.fluxcd.io/Kustomization'
  return owner && all.byKey.get(keyOf(owner, kind, namespace, name))?.[0]
}

/** The Flux source that a `sourceRef` or a `chartRef` of this object names, if it is declared. */
export function sourceOf(from: Entry, ref: Json | undefined, all: Inventory): Entry | undefined {
  const kind = `source.toolkit.fluxcd.io/${textAt(ref, 'kind')}`
  const namespace = textAt(ref, 'namespace') ?? from.namespace
  return all.byKey.get(keyOf(from.kustomization, kind, namespace, textAt(ref, 'name') ?? ''))?.[0]
}

/** Its chart asks the cluster, or takes values from it. */
export function mayDiffer({ object, release }: Entry): boolean {
  const chart = release?.chart
  return Boolean(object.dependsOnCluster || (chart?.outcome === 'rendered' && chart.isPartial))
}

export function labelOf({ object, namespace }: Entry): string {
  return `${object.kind} ${namespace ? `${namespace}/` : ''}${object.name}`
}

export function ownerOf({ release, kustomization }: Entry): string {
  return release ? labelOf(release) : `Kustomization ${kustomization.id}`
}

export function grouped<T>(items: readonly T[], key: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    const name = key(item)
    if (!groups.get(name)?.push(item)) groups.set(name, [item])
  }
  return groups
}

/** Renders of one configuration are read together, so that all agree on each kind's scope. */
export function scopesOf(renders: readonly (Render | undefined)[]): Scopes {
  const all = renders.flatMap((render) => render?.kustomizations ?? [])
  return scopesWith(all.flatMap((one) => (one.outcome === 'built' ? one.objects : [])))
}

export function inventoryOf({ kustomizations }: Render, scopes: Scopes): Inventory {
  const entries = kustomizations.flatMap((one) => entriesOf(one, scopes))
  return {
    kustomizations: new Map(kustomizations.map((one) => [one.id, one])),
    entries,
    byKey: grouped(entries, ({ key }) => key),
    scopes,
  }
}

function entriesOf(kustomization: RenderedKustomization, scopes: Scopes): Entry[] {
  if (kustomization.outcome !== 'built') return []
  const entryOf = (object: RenderedObject, fallback?: string): Entry => {
    const kind = groupKind(object)
    const namespace = scopes.get(kind) === false ? undefined : object.namespace || fallback
    const key = keyOf(kustomization, kind, namespace, object.name)
    return { key, object, namespace, kustomization }
  }
  const charts = new Map(kustomization.charts.map((chart) => [entryOf(chart.release).key, chart]))
  return kustomization.objects.flatMap((object) => {
    const entry = entryOf(object)
    const chart = charts.get(entry.key)
    if (!chart) return entry
    const release = { ...entry, chart }
    if (chart.outcome !== 'rendered') return release
    const made = chart.objects.filter((one) => !isHelmTest(one))
    return [release, ...made.map((one) => ({ ...entryOf(one, chart.namespace), release }))]
  })
}

/** A chart's tests are not installed, and often have random names. */
function isHelmTest(object: RenderedObject): boolean {
  return /^test(-success|-failure)?$/.test(annotationOf(object, 'helm.sh/hook') ?? '')
}
