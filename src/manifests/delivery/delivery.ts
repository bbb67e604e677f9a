import { isDeepStrictEqual } from 'node:util'
import type { Delivery, IndexedChart } from '../../core/delivery.js'
import type { Problem } from '../../core/problem.js'
import type { Comparison, Sides } from '../diff/compare.js'
import { labelOf, sourceOf } from '../diff/inventory.js'
import { knownKind } from '../diff/kinds.js'
import { type Release, specAt } from '../diff/releases.js'
import { type Facts, type Finding, findingAbout } from '../findings/finding.js'
import { healthChecksOf } from './health-checks.js'
import { intervalOf, lateReadersOf, slowReleasesOf } from './late-readers.js'

/** What the wait must know about the changes that Flux deploys, and what to tell the user of them. */
export function deliveryOf(
  deployed: Comparison,
  { isSameCommit = false }: Facts,
): { delivery?: Delivery; findings: Finding[] } {
  const { sides, releases, differences } = deployed
  if (!sides) return { findings: [] }
  const stale = releases.filter(({ isStale }) => isStale).map(staleChart)
  const late = lateReadersOf(deployed, sides, isSameCommit)
  const health = healthChecksOf(deployed, sides)
  const removed = differences.filter(
    ({ action, entry }) =>
      action === 'deleted' &&
      ['HelmRelease', 'Kustomization'].includes(knownKind(entry.object) ?? '') &&
      !sides.desired.byKey.has(entry.key),
  )
  return {
    findings: [...stale, ...late.findings, ...health.findings],
    delivery: {
      isWhole: [sides.running, sides.desired].every(({ kustomizations }) =>
        [...kustomizations.values()].every(({ parent, outcome }) => parent ?? outcome === 'built'),
      ),
      silentFailures: [...stale.map(({ problem }) => problem), ...releases.flatMap(brokenChart)],
      lateReaders: late.lateReaders,
      slowReleases: slowReleasesOf(deployed, sides),
      indexedCharts: releases.flatMap((release) => indexedChart(release, sides)),
      removals: removed.map(({ entry }) => labelOf(entry)),
      workloads: health.workloads,
      unchecked: health.unchecked,
    },
  }
}

function staleChart({ entry, chart }: Release): Finding {
  return findingAbout(entry, 'failure', {
    message: `Chart \`${chart.name}\` changed, but its version is still ${chart.version}, so Flux will never deploy the change.`,
    remedy:
      'Raise `version` in `Chart.yaml`, or set `reconcileStrategy: Revision` under `spec.chart.spec`.',
  })
}

/** A release keeps its old chart, and stays Ready, if the new one cannot be packaged. */
function brokenChart({ entry, old, chart }: Release): Problem[] {
  if (chart.outcome !== 'failed' || !old?.chart?.files || old.chart.outcome === 'failed') return []
  return [{ ...chart.problem, object: labelOf(entry) }]
}

function indexedChart({ entry, old }: Release, { running, desired }: Sides): IndexedChart[] {
  const asked = specAt(entry, 'chart', 'spec')
  const repository = sourceOf(entry, specAt(entry, 'chart', 'spec', 'sourceRef'), desired)
  if (repository?.object.kind !== 'HelmRepository' || specAt(repository, 'type') === 'oci') {
    return []
  }
  // Flux reads the index at once for a repository that is new, or whose spec changes.
  const before = running.byKey.get(repository.key)?.[0]
  if (!before || !isDeepStrictEqual(specAt(before), specAt(repository))) return []
  if (old && isDeepStrictEqual(specAt(old, 'chart', 'spec'), asked)) return []
  const intervalMs = intervalOf(repository)
  return [{ release: labelOf(entry), repository: labelOf(repository), intervalMs }]
}
