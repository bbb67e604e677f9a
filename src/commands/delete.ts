import type { Report } from '../core/report.js'
import type { Intent } from '../intent/intent.js'
import { rollOut } from '../rollout/roll-out.js'
import type { Services } from '../rollout/services.js'

/** Removes what is named, and nothing else. */
export async function remove(intent: Intent, services: Services, report: Report): Promise<void> {
  await rollOut('delete', intent, services, report)
}
