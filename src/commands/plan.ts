import type { Report } from '../core/report.js'
import type { Intent } from '../intent/intent.js'
import { rollOut } from '../rollout/roll-out.js'
import { commentOnRun } from '../rollout/run-comment.js'
import type { Services } from '../rollout/services.js'

/** Shows what an apply would write. */
export async function plan(intent: Intent, services: Services, report: Report): Promise<void> {
  commentOnRun(intent, services)
  await rollOut('plan', intent, services, report)
}
