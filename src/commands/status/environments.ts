import type { HealthState, Overview, Row } from '../../core/overview.js'
import type { Intent } from '../../engine/intent.js'
import {
  type Job,
  type Outcome,
  outcomeOfError,
  type Services,
  worstOutcome,
} from '../../engine/job.js'
import { status } from '../status.js'

/** The status of every environment, each read with its own sign-in. One that fails hides no other. */
export function statusOfAll(
  environments: readonly Intent[],
  servicesFor: (intent: Intent) => Services,
): Job {
  const parts = environments.map((intent) => ({
    environment: intent.environment,
    job: status(intent, servicesFor(intent)),
  }))
  return {
    async run() {
      const outcomes = parts.map(async ({ environment, job }): Promise<Outcome> => {
        const { status, problem } = await job.run().catch(outcomeOfError)
        const message = `In ${environment}: ${problem?.message}`
        return { status, problem: problem && { ...problem, message } }
      })
      return worstOutcome(await Promise.all(outcomes))
    },
    details() {
      const all = parts.map(({ environment, job }) => ({ environment, ...job.details() }))
      // The rows of one name stand together, in the order of the environments.
      function rows<State extends HealthState & { name?: string }>(
        listOf: (overview: Overview) => readonly Row<State>[],
      ): Row<State>[] {
        return all
          .flatMap(({ environment, overview }) =>
            overview ? listOf(overview).map((row) => ({ ...row, environment })) : [],
          )
          .sort((a, b) => (a.name ?? '').localeCompare(b.name ?? '', 'en'))
      }
      const overview = {
        clusters: rows(({ clusters }) => clusters),
        configurations: rows(({ configurations }) => configurations),
        extensions: rows(({ extensions }) => extensions),
      }
      return {
        overview: all.some((part) => part.overview) ? overview : undefined,
        clusters: all.flatMap(({ clusters = [] }) => clusters),
      }
    },
  }
}
