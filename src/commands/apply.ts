import type { Report } from '../core/report.js'
import type { Intent } from '../intent/intent.js'
import { rollOut } from '../rollout/roll-out.js'
import { commentOnRun } from '../rollout/run-comment.js'
import type { Services } from '../rollout/services.js'

/** Writes what differs, and waits until the cluster runs it. */
export async function apply(intent: Intent, services: Services, report: Report): Promise<void> {
  commentOnRun(intent, services)
  await rollOut('apply', intent, services, report)
}
