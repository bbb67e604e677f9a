import { isDeepStrictEqual } from 'node:util'
import type { Change } from '../core/change.js'
import { Failure } from '../core/problem.js'
import type { Report } from '../core/report.js'
import { isRed } from '../core/status.js'
import { refusalOf } from '../engine/guard.js'
import type { Intent } from '../engine/intent.js'
import { type Job, type Outcome, reportOf, type Services } from '../engine/job.js'
import { type CommandName, COMMANDS } from './table.js'

/** Shows a plan, which is not yet redacted, and tells whether it may be written. */
export type Approve = (plan: Report) => Promise<boolean>

const DECLINED: Outcome = { status: 'cancelled', problem: { message: 'Nothing was written.' } }

/** Runs the command twice: as a plan, and once that is approved for real. */
export async function planAndAsk(
  intent: Intent & { command: CommandName },
  services: Services,
  approve: Approve,
): Promise<Job> {
  const { start } = COMMANDS[intent.command]
  const { clock, log } = services
  const planned = new Map<string, Change>()
  const plan = await start(intent, {
    ...services,
    isDryRun: true,
    // The plan is shown whole, so its lines would only repeat it.
    log: {
      info: (text) => log.debug(text),
      debug: (text) => log.debug(text),
      warn: (one) => log.warn(one),
    },
    review(key, change) {
      const refusal = refusalOf(change, intent.safety)
      if (refusal) throw new Failure(refusal)
      planned.set(key, change)
    },
  })
  let real: Job | undefined
  return {
    async run() {
      const startedAt = clock.now()
      const outcome = await plan.run()
      const mayGoOn = planned.size > 0 && intent.fleet.maxFailures.amount > 0
      if (isRed(outcome.status) && !mayGoOn) return outcome
      const report = reportOf(intent.command, outcome, plan.details(), clock.now() - startedAt)
      if (planned.size > 0 && !(await approve(report))) return DECLINED
      real = await start(intent, {
        ...services,
        review: (key, change) => requirePlanned(change, planned.get(key)),
      })
      return real.run()
    },
    // As a plan, a run that stopped before its writes would count as having changed something.
    details: () => real?.details() ?? { ...plan.details(), isPlan: false },
  }
}

/** It may be less than was planned, as when someone has made a part of the change since. */
function requirePlanned(change: Change, planned: Change | undefined): void {
  const isAmong = <T>(parts: readonly T[], shown: readonly T[]): boolean =>
    parts.every((part) => shown.some((other) => isDeepStrictEqual(part, other)))
  const isPlanned =
    planned !== undefined &&
    [planned.action, 'none'].includes(change.action) &&
    isAmong(change.fields, planned.fields) &&
    isAmong(change.secrets, planned.secrets) &&
    isAmong(change.losses, planned.losses)
  if (isPlanned) return
  throw new Failure({
    reason: 'PlanOutdated',
    message: 'Something has changed since the plan, which did not show this write.',
    remedy: 'Run the command again, for a new plan.',
  })
}
