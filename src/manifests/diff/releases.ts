import { isDeepStrictEqual } from 'node:util'
import type { ReleaseChange } from '../../core/manifests.js'
import type { Chart, FieldPath, Json } from '../objects.js'
import { listAt, textAt, valueAt } from './fields.js'
import { type Entry, type Inventory, sourceOf } from './inventory.js'
import { whyLeftAlone } from './opt-outs.js'
import { valuesChange } from './release-values.js'

/** How a HelmRelease of the desired commit compares with the one that runs. */
export interface Release {
  readonly entry: Entry
  readonly old?: Entry
  readonly chart: Chart
  /** Absent if its spec, values and chart all stay as they are. */
  readonly change?: ReleaseChange
  /** The chart's files changed, and Helm will go on with the chart that it has. */
  readonly isStale: boolean
  readonly hasNewChart: boolean
  readonly mayHaveNewValues: boolean
}

const EXACT_VERSION = /^v?\d+\.\d+\.\d+\S*$|^sha256:/

export function compareRelease(
  entry: Entry,
  chart: Chart,
  running: Inventory,
  desired: Inventory,
): Release {
  const old = running.byKey.get(entry.key)?.[0]
  const after = versionOf(entry, desired)
  const named = { namespace: entry.namespace ?? '', name: entry.object.name, chart: chart.name }
  const isRendered = [chart, old?.chart ?? chart].every(({ outcome }) => outcome === 'rendered')
  if (!old?.chart) {
    const change = { ...named, after, runsHelm: !whyLeftAlone(entry, false), isRendered }
    return { entry, chart, change, isStale: false, hasNewChart: true, mayHaveNewValues: true }
  }
  const before = versionOf(old, running)
  const differs = (...path: FieldPath): boolean =>
    !isDeepStrictEqual(specAt(old, ...path), specAt(entry, ...path))
  const values = valuesChange([old, running], [entry, desired])
  const [oldFiles, newFiles] = [old.chart, chart].map((it) => it.files?.digest ?? it.sourceDigest)
  const hasNewFiles = Boolean(oldFiles && newFiles && oldFiles !== newFiles)
  // Flux adds the commit to the version under `Revision`, and the generation for `valuesFiles`.
  const hasNewSuffix =
    [chart, old.chart].some(({ reconcileStrategy }) => reconcileStrategy === 'Revision') ||
    (differs('chart', 'spec') && listAt(specAt(entry, 'chart', 'spec'), 'valuesFiles').length > 0)
  // A change to `spec.chart` packages the chart again, and new values then take it along.
  const isTakenAlong = chart.name !== old.chart.name || (differs('chart') && values !== 'no')
  const isStale =
    hasNewFiles &&
    before === after &&
    !hasNewSuffix &&
    !isTakenAlong &&
    !rendersAlike(old.chart, chart)
  // Only Flux knows which version it last chose from a range.
  const isChosen = asksForRange(old, running) || asksForRange(entry, desired)
  const hasNewChart = (hasNewFiles && hasNewSuffix) || (!isChosen && isOtherVersion(before, after))
  const release = { entry, old, chart, isStale, hasNewChart, mayHaveNewValues: values !== 'no' }
  const isChanged =
    differs() ||
    values !== 'no' ||
    before !== after ||
    hasNewChart ||
    chartSourceAt(old, running, 'url') !== chartSourceAt(entry, desired, 'url')
  if (!isChanged) return release

  const [oldRenderers, newRenderers] = [old, entry].map((one) => specAt(one, 'postRenderers') ?? [])
  const hasWork = hasNewChart || values === 'yes' || !isDeepStrictEqual(oldRenderers, newRenderers)
  // A release that was left alone until now may already run what it is given.
  const runsHelm = hasWork && ![old, entry].some((one) => whyLeftAlone(one, true))
  return { ...release, change: { ...named, before, after, runsHelm, isRendered } }
}

export function specAt({ object }: Entry, ...path: FieldPath): Json | undefined {
  return valueAt(object.content, 'spec', ...path)
}

/** A new README, for one, changes nothing that is deployed. */
function rendersAlike(a: Chart, b: Chart): boolean {
  const [before, after] = [a, b].map((chart) =>
    chart.outcome === 'rendered'
      ? chart.objects.map(({ content, secret }) => [content, secret?.digest])
      : undefined,
  )
  return before !== undefined && isDeepStrictEqual(before, after)
}

function asksForRange(release: Entry, all: Inventory): boolean {
  if (release.chart?.files) return false
  const asked = specAt(release, 'chartRef')
    ? (chartSourceAt(release, all, 'ref', 'semver') ?? chartSourceAt(release, all, 'version'))
    : (textAt(specAt(release), 'chart', 'spec', 'version') ?? '*')
  return asked !== undefined && !EXACT_VERSION.test(asked)
}

/** A digest may name the version that runs. */
function isOtherVersion(before = '', after = ''): boolean {
  const [a = '', b = ''] = [before, after].map((version) => version.replace(/^v/, ''))
  const isExact = EXACT_VERSION.test(a) && EXACT_VERSION.test(b)
  return a !== b && isExact && a.startsWith('sha256:') === b.startsWith('sha256:')
}

function chartSourceAt(release: Entry, all: Inventory, ...path: FieldPath): string | undefined {
  const source = sourceOf(release, specAt(release, 'chartRef'), all)
  return source && textAt(specAt(source), ...path)
}

/** A release with `chartRef` leaves the version to the object that it refers to. */
function versionOf(release: Entry, all: Inventory): string | undefined {
  const refs = ['digest', 'semver', 'tag'].map((field) => chartSourceAt(release, all, 'ref', field))
  return [release.chart?.version, ...refs, chartSourceAt(release, all, 'version')].find(Boolean)
}
