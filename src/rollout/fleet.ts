import pLimit from 'p-limit'
import { formatDuration, MINUTE } from '../core/clock.js'
import type { Target } from '../core/cluster.js'
import type { Problem } from '../core/problem.js'
import type { ClusterReport, Report, WaveReport } from '../core/report.js'
import { isRed, worstOf } from '../core/status.js'
import { count } from '../report/text.js'
import { notStarted, type Rollout, runCluster } from './cluster-run.js'
import { Progress } from './progress.js'
import { countOf, wavesOf } from './waves.js'

const BAKE_CHECK_EVERY = MINUTE

interface Member {
  readonly cluster: Target
  readonly report: ClusterReport
  isOvertaken?: boolean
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
    if (waves.length > 1) {
      log.info(
        `Wave ${wave.number} of ${waves.length} (${wave.label}): ${count(members.length, 'cluster')}.`,
      )
    }
    wave.status = 'cancelled'
    await limit.map(members, async (member) => {
      if (hasTooManyFailures()) return
      const { cluster, report: own } = member
      const { recheck, isOvertaken } = await progress.track(own, () =>
        runCluster(rollout, cluster, own, { log: progress.logFor(own), gatesOthers }),
      )
      member.isOvertaken = isOvertaken
      // Kept only when needed, since it holds all that the cluster's wait remembers.
      if (bakes) member.recheck = recheck
    })
    const isProven = (): boolean => green().some((member) => !gatesOthers || !member.isOvertaken)
    const mayGoOn = (): boolean => isProven() && !hasTooManyFailures()
    if (bakes && mayGoOn()) {
      await progress.baking(async () => {
        const bakedAt = clock.now() + fleet.bakeTimeMs
        for (let leftMs = fleet.bakeTimeMs; leftMs > 0 && mayGoOn();) {
          log.info(`Baking wave ${wave.number}: ${formatDuration(leftMs)} left.`)
          await clock.sleep(Math.max(0, Math.min(BAKE_CHECK_EVERY, bakedAt - clock.now())))
          leftMs = bakedAt - clock.now()
          await limit.map(green(), (member) =>
            progress.track(member.report, async () => member.recheck?.()),
          )
        }
      })
    }
    for (const member of members) member.recheck = undefined
    progress.print()
    wave.status = worstOf(members.map((member) => member.report.status))
    wave.durationMs = clock.now() - startedAt

    if (hasTooManyFailures()) {
      return stop(report, {
        message: `${count(progress.failures, 'cluster')} failed, which is more than \`max-failures\`.`,
      })
    }
    if (isGated && !isProven()) {
      if (!isRed(wave.status)) wave.status = 'failed'
      return stop(report, green().length > 0 ? overtaken(wave) : noneReady(wave))
    }
  }
  return undefined
}

function noneReady({ number }: WaveReport): Problem {
  return {
    message: `No cluster of wave ${number} became ready, so nothing shows that the change is safe.`,
    remedy: 'Bring an offline cluster back, or make the wave larger.',
  }
}

function overtaken({ number }: WaveReport): Problem {
  return {
    message: `Wave ${number} runs a later commit, so nothing shows that this one is safe.`,
    remedy: "Let the later commit's run go on to the other clusters.",
  }
}

function stop(report: Report, why: Problem): Problem {
  const reason = why.message
  const problem = { reason: 'NotStarted', message: reason }
  const left = report.clusters.filter((cluster) => cluster.status === 'skipped' && !cluster.problem)
  for (const cluster of left) cluster.problem = problem
  if (left.length > 0) {
    report.notes.push(
      `The rollout stopped with ${count(left.length, 'cluster')} not started. ${reason}`,
    )
  }
  return why
}
