import { clusterId } from '../core/cluster.js'
import { Deadline } from '../core/deadline.js'
import type { Problem } from '../core/problem.js'
import type { Report } from '../core/report.js'
import { isRed } from '../core/status.js'
import type { Intent } from '../intent/intent.js'
import { clusterResources, declaredClusters } from '../resources/clusters/cluster-resources.js'
import { RefHeads } from '../resources/flux/expected-revision.js'
import type { Rollout } from './cluster-run.js'
import { converge, outcomeOf } from './converge.js'
import { runFleet } from './fleet.js'
import { Polling } from './polling.js'
import { selectClusters } from './selection.js'
import type { Services } from './services.js'
import { Task } from './task.js'

const GOALS = { apply: 'present', plan: 'present', wait: 'as-is', delete: 'absent' } as const

/** The clusters themselves, then what goes on them. A delete goes the other way. */
export async function rollOut(
  mode: keyof typeof GOALS,
  intent: Intent,
  services: Services,
  report: Report,
): Promise<void> {
  const rollout: Rollout = {
    goal: GOALS[mode],
    isPlan: mode === 'plan',
    intent,
    services,
    heads: new RefHeads(services.history, services.run, services.log),
    polling: new Polling(services.clock, intent.waiting.pollIntervalMs),
    declared: new Set(
      declaredClusters(intent.clusterResources).map((each) => clusterId(each).toLowerCase()),
    ),
  }
  const stages = [runClusterResources, runContents]
  for (const stage of mode === 'delete' ? stages.toReversed() : stages) {
    const stoppedBy = await stage(rollout, report)
    const { status, problem } = outcomeOf([...report.resources, ...report.clusters])
    const isStopped = stoppedBy !== undefined && !isRed(status)
    if (isStopped || (isRed(status) && status !== 'drifted')) {
      Object.assign(
        report,
        isStopped ? { status: 'failed', problem: stoppedBy } : { status, problem },
      )
      return noteSplitFleet(report)
    }
  }
  Object.assign(report, outcomeOf([...report.resources, ...report.clusters]))
}

async function runClusterResources(rollout: Rollout, report: Report): Promise<undefined> {
  const { goal, isPlan, intent, services, polling } = rollout
  const { azure, clock, log, google } = services
  const deadline = new Deadline(clock, intent.waiting.deadlineMs)
  const context = { arm: azure.within(deadline, log), deadline, log, google }
  const work = { goal, isPlan, safety: intent.safety, deadline, log, polling, subscriptionId: '' }
  const resources = await clusterResources(intent.clusterResources, context)
  const tasks = resources.map((resource) => new Task(resource, work))
  report.resources.push(...tasks.map((task) => task.report))
  await converge(tasks, work)
}

async function runContents(rollout: Rollout, report: Report): Promise<Problem | undefined> {
  const clusters = await selectClusters(rollout.intent, rollout.services)
  if (clusters.length === 0) return undefined
  const stoppedBy = await runFleet(rollout, clusters, report)
  const isAllOffline = report.clusters.every(({ status }) => status === 'skipped')
  return stoppedBy ?? (isAllOffline ? { message: 'Every cluster is offline.' } : undefined)
}

function noteSplitFleet({ clusters, notes }: Report): void {
  const hasPassed = clusters.some(({ status }) => status !== 'skipped' && !isRed(status))
  if (hasPassed && clusters.some(({ status }) => status === 'rolled-back')) {
    notes.push(
      'Only the clusters that failed were rolled back. Those that passed stay on the new commit.',
    )
  }
}
