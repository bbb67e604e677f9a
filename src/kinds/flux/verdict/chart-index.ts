import { formatDuration } from '../../../core/clock.js'
import { objectLabel } from '../../../core/verdict.js'
import { appliedBy, type FluxObject, objectNamed } from '../model/snapshot.js'
import type { Evidence, ObjectFailure } from './evidence.js'
import { MAX_INTERVAL_FACTOR } from './timing.js'

// A pipeline publishes a chart and then raises its version. Until Flux reads the repository's index
// again, that version is as missing as one that was never published.

const NOT_IN_INDEX = /chart with version matching|no chart (name|version) found/

/** Gives a release whose version is missing until the index's next reading, if the wait lasts that long. */
export function withTimeForIndex(
  { delivery, waitMs = Infinity }: Evidence,
  object: FluxObject,
  failure: ObjectFailure,
): ObjectFailure {
  const chart = delivery?.indexedCharts.find(({ release }) => release === objectLabel(object))
  if (!chart || !NOT_IN_INDEX.test(failure.problem.message)) return failure
  const extraGraceMs = chart.intervalMs * MAX_INTERVAL_FACTOR
  if (extraGraceMs < waitMs) return { ...failure, extraGraceMs }
  const remedy = `Flux reads the index of ${chart.repository} only every ${formatDuration(chart.intervalMs)}, which is longer than this step waits. If the version was just published, that is the cause: shorten that \`interval\`. Otherwise check \`chart\` and \`version\`.`
  return { ...failure, problem: { ...failure.problem, origin: undefined, remedy } }
}

/** The releases that wait, or may have waited, for an index: the object itself, or any that it applied. */
export function indexedReleasesOf(evidence: Evidence, object: FluxObject): FluxObject[] {
  const { delivery, baseline, snapshot } = evidence
  if (!delivery?.indexedCharts.length) return []
  const all = [object, ...appliedBy(snapshot, object).map(([each]) => each)]
  return all.filter((each) => {
    const chart = delivery.indexedCharts.find(({ release }) => release === objectLabel(each))
    if (!chart) return false
    const [before, now] = [baseline, snapshot].map(
      (read) => read && objectNamed(read, chart.repository)?.reading.stamp,
    )
    const { stage, message } = each.reading
    return before !== now || stage === 'blocked' || NOT_IN_INDEX.test(message)
  })
}
