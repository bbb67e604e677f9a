import type { Report } from '../core/report.js'
import type { Intent } from '../intent/intent.js'
import { rollOut } from '../rollout/roll-out.js'
import type { Services } from '../rollout/services.js'

/** Judges what is there, and writes nothing. */
export async function wait(intent: Intent, services: Services, report: Report): Promise<void> {
  await rollOut('wait', intent, services, report)
}
