import { headline, type Problem } from '../core/problem.js'
import type { Report } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import { isRed } from '../core/status.js'
import { groupBy } from './entries.js'

/** Why the check of manifests stopped a run. The findings themselves say more. */
export const MANIFESTS_REASONS = { failed: 'ManifestsFailed', notChecked: 'ManifestsNotChecked' }

/** The reason of a finding that only the cluster's other configurations can confirm. */
export const NO_APPLIER = 'NoServiceAccount'

/** A fleet can have different findings on each cluster. */
const MAX_FINDINGS = 50

export interface Annotation {
  readonly level: 'error' | 'warning'
  readonly problem: Problem
}

/** What the check of manifests found, each once, the gravest first. */
export function findingsOf(report: Report, run?: RunContext): Annotation[] {
  const ours = run && `${run.serverUrl}/${run.repository}/`
  const all = (['failures', 'notChecked', 'warnings'] as const).flatMap((list) =>
    (report.manifests ?? []).flatMap(({ check, filesUrl }) =>
      check[list].map((problem): Annotation => {
        // An annotation's file is taken to be in this repository.
        const isOurs = !ours || filesUrl?.startsWith(ours)
        const message = list === 'notChecked' ? `Not checked. ${problem.message}` : problem.message
        return {
          level: list === 'failures' && isRed(report.status) ? 'error' : 'warning',
          problem: { ...problem, message, file: isOurs ? problem.file : undefined },
        }
      }),
    ),
  )
  const distinct = groupBy(all, ({ problem }) => headline(problem))
  return distinct.slice(0, MAX_FINDINGS).map(([first]) => first)
}
