import type { Loss } from '../../core/change.js'
import type { Comparison, Difference } from '../diff/compare.js'
import { some } from '../diff/describe.js'
import { immutableFields, isForced, shrinks } from '../diff/immutable.js'
import { lossesOf } from '../losses/losses.js'
import { dataAtStake } from '../losses/stakes.js'
import { type Finding, findingAbout } from './finding.js'

// The findings that need both what runs and what would run.

export function changeFindings(comparison: Comparison): {
  findings: Finding[]
  dataLosses: Loss[]
} {
  return {
    findings: comparison.differences.flatMap((one) => refusedEdit(one) ?? []),
    dataLosses: lossesOf(comparison),
  }
}

/** Only a warning, because someone may have deleted the live object to make way for the change. */
function refusedEdit(difference: Difference): Finding | undefined {
  const { entry } = difference
  const fields = immutableFields(difference)
  if ((fields.length === 0 && !shrinks(difference)) || isForced(difference)) return undefined
  const message =
    fields.length > 0
      ? `Kubernetes does not let ${some(fields)} change on a live object.`
      : 'Kubernetes does not let a bound claim shrink.'
  let remedy =
    'Rename the object, or let Flux delete and recreate it with `force: true` on the kustomization.'
  if (entry.release) remedy = 'Undo that change, or rename the object.'
  if (dataAtStake(entry.object)) {
    remedy =
      'Undo that change, or add a new object and copy the data to it. Renaming it, or `force`, may lose its data.'
  }
  return findingAbout(entry, 'warning', { message, remedy })
}
