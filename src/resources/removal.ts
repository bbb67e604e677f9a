import { NO_CHANGE, type Change, type Loss } from '../core/change.js'
import { Failure, PassingFault } from '../core/problem.js'
import {
  type ArmProgress,
  isBusy,
  isDeleting,
  type Provisioned,
  waitUnlessIdle,
} from './arm-progress.js'
import type { ClusterContext } from './context.js'

type RemovalContext = Pick<ClusterContext, 'arm' | 'log'> & {
  readonly safety: { readonly forceDelete: boolean }
}

/** An ARM resource, as a DELETE needs it. */
export interface Child {
  readonly object: string
  readonly id: string
  readonly apiVersion: string
  readonly progress: ArmProgress
}

export function deletion(live: Provisioned | undefined, losses: readonly Loss[] = []): Change {
  return live ? { ...NO_CHANGE, action: 'delete', losses, isDrift: true } : NO_CHANGE
}

export async function remove(
  context: RemovalContext,
  child: Child,
  live: Provisioned,
): Promise<void> {
  const { forceDelete } = context.safety
  child.progress.deleting(live)
  if (forceDelete) {
    context.log.warn({
      object: child.object,
      message: 'force-delete removes only the Azure resource. What it put on the cluster may stay.',
    })
  } else if (isDeleting(live)) return
  else waitUnlessIdle(child.object, live)
  const query = forceDelete ? { forceDelete: 'true' } : undefined
  const { id, apiVersion } = child
  child.progress.sent(await context.arm.write({ method: 'DELETE', id, apiVersion, query }))
}

/** The first half of a replacement. The plan that finds the resource gone creates the new one. */
export async function makeWay(
  context: RemovalContext,
  child: Child,
  live: Provisioned,
): Promise<never> {
  if (child.progress.hasWritten && !isBusy(live)) {
    const verdict = await child.progress.untilAbsent(live)
    if (verdict.state === 'failed') throw new Failure(verdict.problem)
    if (verdict.state === 'superseded') {
      throw new Failure({ message: `${verdict.note} That one was left alone.` })
    }
  } else await remove(context, child, live)
  throw new PassingFault({
    object: child.object,
    message: 'Waiting for the old one to be deleted.',
  })
}

/** Stops a replacement that would rest on what only the resource to be deleted holds. */
export function refuseToForget(forcing: string, paths: readonly string[]): void {
  if (paths.length === 0) return
  throw new Failure({
    message: `A new ${forcing} means replacing it, which would lose ${paths.join(', ')}, which this run does not supply.`,
    remedy:
      'A replacement keeps only what the inputs give. Supply each of them, or set it to null, and give `allow-destroy`.',
  })
}
