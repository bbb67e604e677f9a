import { NO_CHANGE } from '../../../core/change.js'
import { Cancelled, Failure, TransientError } from '../../../core/problem.js'
import { NotSent } from '../../../services/azure/faults.js'
import type { ArmResource } from '../../arm-resource.js'
import { diff } from '../../fields.js'
import type { ClusterContext, Step } from '../../resource.js'
import type { FluxSpec } from '../model/configuration.js'
import { nudge } from '../model/nudge.js'
import { apiVersionFor } from '../plan/request.js'
import type { Rerun } from '../verdict/reruns.js'

/** The write that makes Flux run kustomizations again. If it fails, a routine run will do. */
export function rerunWrite(
  { log }: ClusterContext,
  spec: FluxSpec,
  arm: ArmResource,
  { keys, snapshot, record }: Rerun,
): Pick<Step, 'change' | 'write' | 'notes' | 'isFollowUp'> {
  const { source, kustomizations: live } = snapshot.configuration
  const nudged = Object.fromEntries(
    keys.map((key) => [key, nudge(live[key] ?? {}, spec.kustomizations?.[key]?.timeoutInSeconds)]),
  )
  const fields = diff({ kustomizations: live }, { kustomizations: { ...live, ...nudged } })
  const body = { properties: { kustomizations: nudged } }
  return {
    isFollowUp: true,
    change: { ...NO_CHANGE, action: 'update', fields },
    notes: [
      `Moving the timeout of ${keys.join(', ')} by a second, so that Flux runs it again now.`,
    ],
    async write() {
      try {
        const apiVersion = apiVersionFor(spec, source)
        await arm.write(undefined, { method: 'PATCH', apiVersion, body })
        record(false)
        return 'sent'
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof Cancelled) throw error
        log.info(`${arm.object}: That write failed. ${error.message}`)
        const isLost = error instanceof TransientError
        record(isLost)
        return isLost && !(error instanceof NotSent) ? 'sent' : 'not-sent'
      }
    },
  }
}
