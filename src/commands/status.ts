import pLimit from 'p-limit'
import { clusterId, type SelectedCluster } from '../core/cluster.js'
import { Deadline } from '../core/deadline.js'
import {
  HEALTHS,
  type HealthState,
  isUnhealthy,
  type Overview,
  type Row,
} from '../core/overview.js'
import {
  clusterReport,
  type Job,
  type Outcome,
  reported,
  type Services,
  worstOutcome,
} from '../engine/job.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import { causeKey, groupBy } from '../report/entries.js'
import { count } from '../report/text.js'
import { measureBehind } from './status/behind.js'
import { type Survey, survey } from './status/survey.js'

/** Shows every configuration and extension on the selected clusters. It only reads. */
export function status(intent: Intent, services: Services): Job {
  const { azure, clock, history, log } = services
  const { contents, fleet, safety, waiting } = intent
  let clusters: readonly SelectedCluster[] = []
  const surveys = new Map<SelectedCluster, Survey>()
  const finished = (): Survey[] => clusters.flatMap((cluster) => surveys.get(cluster) ?? [])

  function outcomeOf(found: Survey): Outcome {
    const [worst] = statesOf(found)
    if (!worst || !isUnhealthy(worst.health)) return { status: 'listed' }
    const { health, problem } = worst
    if (health === 'offline' && fleet.skipOffline) return { status: 'skipped', problem }
    return safety.failOnUnhealthy ? { status: 'failed', problem } : { status: 'listed' }
  }

  return {
    async run() {
      clusters = await selectClusters(intent, services)
      log.info(`Reading ${count(clusters.length, 'cluster')}.`)
      const releases = services.releasesOf(intent)
      const behind = measureBehind(history)
      await pLimit(fleet.maxParallel).map(clusters, async (cluster) => {
        const deadline = new Deadline(clock, waiting.deadlineMs)
        const arm = azure.within(deadline, log)
        const context = { arm, deadline, log, history, releases, safety, cluster, behind }
        surveys.set(cluster, await survey(context, contents))
      })
      const all = finished()
      // A refused sign-in or a mistyped name would otherwise be a green step that shows nothing.
      if (all.every(isUnread)) {
        return { status: 'failed', problem: all.flatMap(statesOf)[0]?.problem }
      }
      const outcome = worstOutcome(all.map(outcomeOf))
      if (outcome.status !== 'skipped') return outcome
      const problem = { message: 'Every cluster is offline.' }
      return safety.failOnUnhealthy ? { status: 'failed', problem } : { status: 'listed' }
    },
    details: () => ({
      overview: surveys.size > 0 ? overviewOf(finished()) : undefined,
      clusters: clusters.map((cluster) => {
        const found = surveys.get(cluster)
        return clusterReport(cluster, reported(found ? outcomeOf(found) : 'pending'))
      }),
    }),
  }
}

function statesOf({ states, configurations, extensions }: Survey): HealthState[] {
  return [...states, ...configurations, ...extensions].sort(worstFirst)
}

function isUnread(found: Survey): boolean {
  const isMissing = found.states.some(({ health }) => health === 'missing')
  return isMissing || statesOf(found).every(({ health }) => health === 'unreadable')
}

function worstFirst(a: HealthState, b: HealthState): number {
  return HEALTHS.indexOf(a.health) - HEALTHS.indexOf(b.health)
}

function overviewOf(surveys: readonly Survey[]): Overview {
  return {
    // A row names all its clusters, so its cause does not name the first again.
    clusters: rowsOf(surveys, ({ states }) =>
      states.map(({ health, problem }) => ({
        health,
        problem: problem && { ...problem, object: undefined },
      })),
    ),
    configurations: rowsOf(surveys, ({ configurations }) => configurations),
    extensions: rowsOf(surveys, ({ extensions }) => extensions),
  }
}

/** States are equal if they differ only in their age, and in the times and names within a cause. */
function rowsOf<State extends HealthState & { name?: string; statusAgeMs?: number }>(
  surveys: readonly Survey[],
  listOf: (survey: Survey) => readonly State[],
): Row<State>[] {
  const all = surveys.flatMap((each) =>
    listOf(each).map((state) => ({ state, cluster: each.cluster })),
  )
  const groups = groupBy(all, ({ state: { problem, statusAgeMs, ...rest }, cluster }) => {
    const cause = problem && causeKey(problem, clusterReport(cluster, { status: 'listed' }))
    return JSON.stringify([rest, cause])
  })
  const rows = groups.map((group) => {
    const oldest = group.reduce((a, b) =>
      (b.state.statusAgeMs ?? 0) > (a.state.statusAgeMs ?? 0) ? b : a,
    )
    const members = [...new Set(group.map(({ cluster }) => cluster))]
    const clusters = members.map((cluster) => ({ id: clusterId(cluster), name: cluster.name }))
    return { ...oldest.state, clusterCount: clusters.length, clusters }
  })
  // Within one name the exception comes before the rule.
  return rows.sort(
    (a, b) =>
      worstFirst(a, b) ||
      (a.name ?? '').localeCompare(b.name ?? '', 'en') ||
      a.clusterCount - b.clusterCount,
  )
}
