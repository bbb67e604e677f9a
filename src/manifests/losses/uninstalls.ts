import { posix } from 'node:path'
import type { Sides } from '../diff/compare.js'
import { textAt, valueAt } from '../diff/fields.js'
import { type Entry, type Inventory, sourceOf } from '../diff/inventory.js'
import type { Release } from '../diff/releases.js'

// When helm-controller uninstalls a release whose HelmRelease stays.

interface Uninstall {
  readonly entry: Entry
  readonly fate: string
  readonly remedy: string
  readonly isUninstall: true
}

export function uninstallOf({ entry, change }: Release, sides: Sides): Uninstall | undefined {
  const old = sides.running.byKey.get(entry.key)?.[0]
  if (!old?.chart) return undefined
  const uninstall = (fate: string, remedy: string): Uninstall => ({
    entry: old,
    fate,
    remedy,
    isUninstall: true,
  })
  const [before, after] = [targetOf(old), targetOf(entry)]
  // A new `targetNamespace` changes the default name too, and `releaseName` alone would not mend it.
  const field = TARGET.find((it) => before[it] !== after[it])
  if (field) {
    return uninstall(
      `would be uninstalled and installed anew, because its \`${field}\` goes from ${before[field]} to ${after[field]}`,
      `To keep it, set \`${field}: ${before[field]}\`.`,
    )
  }
  const [was, will] = chartNames(old, entry, sides)
  if (was !== will) {
    return uninstall(
      `would be uninstalled and installed anew, because its chart goes from ${was} to ${will}`,
      "To keep its data, keep the chart's name, or first deploy the annotation `helm.sh/resource-policy: keep` on what holds the data.",
    )
  }
  if (!change || !uninstallsOnFailure(entry)) return undefined
  return uninstall(
    'is uninstalled if this upgrade fails',
    'To keep it, set `upgrade.remediation.strategy: rollback`.',
  )
}

const TARGET = ['targetNamespace', 'storageNamespace', 'releaseName'] as const

/** With Flux's defaults filled in. */
function targetOf({
  object,
  namespace,
}: Entry): Record<(typeof TARGET)[number], string | undefined> {
  const { spec } = object.content
  const target = textAt(spec, 'targetNamespace')
  return {
    targetNamespace: target ?? namespace,
    storageNamespace: textAt(spec, 'storageNamespace') ?? namespace,
    releaseName: textAt(spec, 'releaseName') ?? (target ? `${target}-${object.name}` : object.name),
  }
}

/** The names in Chart.yaml where both are known, and else the best that the manifests give. */
function chartNames(old: Entry, next: Entry, { running, desired }: Sides): (string | undefined)[] {
  const isRead = ({ chart }: Entry): boolean => chart?.outcome === 'rendered' || !!chart?.files
  if (isRead(old) && isRead(next)) return [old.chart?.name, next.chart?.name]
  const names = [askedChart(old, running), askedChart(next, desired)]
  const refs = [old, next].map(({ object }) => textAt(object.content, 'spec', 'chartRef', 'name'))
  return names.every(Boolean) ? names : names.map((name, side) => refs[side] ?? name)
}

/** A chart's name is the last part of its path or of its OCI address. */
function askedChart(release: Entry, inventory: Inventory): string | undefined {
  const { spec } = release.object.content
  const source = sourceOf(release, valueAt(spec, 'chartRef'), inventory)?.object.content.spec
  const address =
    textAt(spec, 'chart', 'spec', 'chart') ?? textAt(source, 'chart') ?? textAt(source, 'url')
  return address && posix.basename(address).replace(/-v?\d+\.\d+\.\d+.*\.tgz$/, '')
}

/** With no retries, and unless it is told otherwise, Flux leaves a failed upgrade as it is. */
function uninstallsOnFailure({ object }: Entry): boolean {
  const upgrade = valueAt(object.content, 'spec', 'upgrade')
  const remediation = valueAt(upgrade, 'remediation')
  return (
    textAt(remediation, 'strategy') === 'uninstall' &&
    textAt(upgrade, 'strategy', 'name') !== 'RetryOnFailure' &&
    Boolean(valueAt(remediation, 'retries') || valueAt(remediation, 'remediateLastFailure'))
  )
}
