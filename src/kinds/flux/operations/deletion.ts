import { Failure } from '../../../core/problem.js'
import type { WireFlux } from '../../../services/azure/wire.js'
import { type ArmResource, deletion, isBusy, isDeleting } from '../../arm-resource.js'
import type { ClusterContext, Step, WriteResult } from '../../resource.js'
import type { FluxSpec } from '../model/configuration.js'
import { fluxOutputs, type Found } from '../model/live.js'
import { appliedRevision } from '../model/snapshot.js'
import { keysThatPrune, keptBySuspension, lossesOfDeleting } from '../plan/change.js'

export function deletionStep(
  context: ClusterContext,
  spec: FluxSpec,
  arm: ArmResource,
  found: Found | undefined,
  read: () => Promise<WireFlux | undefined>,
): Step {
  const { apiVersion } = arm
  const previousRevision = found && appliedRevision(found.snapshot)?.id
  const configuration = found?.snapshot.configuration
  const losses = found && !spec.owner ? lossesOfDeleting(found.snapshot) : []
  const notes = (prunes: boolean, effect: string): string[] =>
    (configuration ? keysThatPrune(configuration, prunes) : []).map(
      (key) => `The kustomization ${key} ${effect}.`,
    )
  const pruned = notes(true, 'prunes, so all that it applied is deleted from the cluster')
  const kept = notes(false, 'does not prune, so what it applied stays on the cluster')
  const mustPrune = configuration && !spec.owner && !context.safety.forceDelete
  const obstacle = mustPrune && !isDeleting(found.live) && keptBySuspension(configuration)
  if (obstacle) throw new Failure(obstacle)
  return {
    change: deletion(found?.live, context.safety.forceDelete ? [] : losses),
    outputs: { ...fluxOutputs(found?.live, apiVersion), previousRevision },
    notes: [...(configuration?.suspend ? [] : pruned), ...(losses.length === 0 ? kept : [])],
    write: found && (() => remove(context, spec, arm, found)),
    async check() {
      const live = found && (await read())
      const verdict = await arm.untilAbsent(live, live?.properties?.errorMessage)
      return { verdict, outputs: { ...fluxOutputs(live, apiVersion), previousRevision } }
    },
  }
}

/** A suspended preview is resumed first, since Flux would otherwise leave its workloads running. */
async function remove(
  context: ClusterContext,
  spec: FluxSpec,
  arm: ArmResource,
  { live, snapshot }: Found,
): Promise<WriteResult> {
  const { forceDelete } = context.safety
  if (!spec.owner || !snapshot.configuration.suspend || isBusy(live) || forceDelete) {
    return arm.remove(live, forceDelete)
  }
  const body = { properties: { suspend: false } }
  await context.arm.write({ method: 'PATCH', id: arm.id, apiVersion: arm.apiVersion, body })
  return { planAgain: 'Resuming it first, so that Flux prunes.' }
}
