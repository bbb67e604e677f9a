import pLimit from 'p-limit'
import { formatDuration, MINUTE } from '../core/clock.js'
import { clusterId, type Target } from '../core/cluster.js'
import type { Problem } from '../core/problem.js'
import type { ClusterReport, Report, WaveReport } from '../core/report.js'
import { isRed, worstOf } from '../core/status.js'
import { count } from '../report/text.js'
import { type Rollout, runCluster } from './cluster-run.js'
import { Progress } from './progress.js'
import { countOf, wavesOf } from './waves.js'

const BAKE_CHECK_EVERY = MINUTE

interface Member {
  readonly cluster: Target
  readonly report: ClusterReport
  recheck?: () => Promise<void>
}

/** Runs the clusters wave by wave. Gives the reason if it stopped with no cluster to blame. */
export async function runFleet(
  rollout: Rollout,
  clusters: readonly Target[],
  report: Report,
): Promise<Problem | undefined> {
  const { clock, log } = rollout.services
  const { fleet } = rollout.intent
  const waves = wavesOf(clusters, fleet.waves).map(({ label, clusters: members }, index) => ({
    wave: { number: index + 1, label, status: 'skipped', durationMs: 0 } as WaveReport,
    members: members.map((cluster): Member => ({
      cluster,
      report: notStarted(cluster, index + 1),
    })),
  }))
  for (const { wave, members } of waves) {
    report.waves.push(wave)
    for (const member of members) report.clusters.push(member.report)
  }
  const progress = new Progress(clock, log, clusters.length)
  const limit = pLimit(fleet.maxParallel)
  // A plan and a wait change nothing, so they have no reason to stop.
  const isGated = !rollout.isPlan && rollout.goal !== 'as-is'
  const hasTooManyFailures = (): boolean =>
    isGated && progress.failures > countOf(fleet.maxFailures, clusters.length)

  for (const { wave, members } of waves) {
    const startedAt = clock.now()
    const gatesOthers = isGated && rollout.goal === 'present' && wave.number < waves.length
    const bakes = gatesOthers && fleet.bakeTimeMs > 0
    const green = (): Member[] =>
      members.filter(({ report: { status } }) => status !== 'skipped' && !isRed(status))
    if (waves.length > 1)
      log.info(
        `Wave ${wave.number} of ${waves.length} (${wave.label}): ${count(members.length, 'cluster')}.`,
      )
    wave.status = 'cancelled'
    await limit.map(members, async (member) => {
      if (hasTooManyFailures()) return
      const { cluster, report: own } = member
      const recheck = await progress.track(own, () =>
        runCluster(rollout, cluster, own, { log: progress.logFor(own), gatesOthers }),
      )
      // Kept only when needed, since it holds all that the cluster's wait remembers.
      if (bakes) member.recheck = recheck
    })
    const mayGoOn = (): boolean => green().length > 0 && !hasTooManyFailures()
    if (bakes && mayGoOn()) {
      log.info(`Baking wave ${wave.number} for ${formatDuration(fleet.bakeTimeMs)}.`)
      const bakedAt = clock.now() + fleet.bakeTimeMs
      for (let isLast = false; !isLast && mayGoOn();) {
        await clock.sleep(Math.max(0, Math.min(BAKE_CHECK_EVERY, bakedAt - clock.now())))
        isLast = clock.now() >= bakedAt
        await limit.map(green(), (member) =>
          progress.track(member.report, async () => member.recheck?.()),
        )
      }
    }
    for (const member of members) member.recheck = undefined
    progress.print()
    wave.status = worstOf(members.map((member) => member.report.status))
    wave.durationMs = clock.now() - startedAt

    if (hasTooManyFailures())
      return stop(
        report,
        `${count(progress.failures, 'cluster')} failed, which is more than \`max-failures\`.`,
      )
    if (isGated && green().length === 0) {
      if (wave.status === 'skipped') wave.status = 'failed'
      return stop(
        report,
        `No cluster of wave ${wave.number} became ready, so nothing shows that the change is safe.`,
      )
    }
  }
  return undefined
}

function notStarted(cluster: Target, wave: number): ClusterReport {
  return {
    id: clusterId(cluster),
    name: cluster.name,
    wave,
    status: 'skipped',
    durationMs: 0,
    resources: [],
  }
}

function stop(report: Report, reason: string): Problem {
  const problem = { reason: 'NotStarted', message: reason }
  const left = report.clusters.filter((cluster) => cluster.status === 'skipped' && !cluster.problem)
  for (const cluster of left) cluster.problem = problem
  if (left.length > 0)
    report.notes.push(
      `The rollout stopped with ${count(left.length, 'cluster')} not started. ${reason}`,
    )
  return { message: reason, remedy: 'Bring an offline cluster back, or make the wave larger.' }
}
