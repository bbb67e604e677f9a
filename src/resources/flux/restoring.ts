import { isAllowed } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import type { Configuration } from '../../flux/configuration.js'
import type { FluxSpec } from '../../intent/specs.js'
import { hasFailed } from '../arm-progress.js'
import type { ClusterContext } from '../context.js'
import { changeOf, differences, namesOf } from './change.js'
import { type Found, type Proposal, withBody } from './proposal.js'

/** A rollback: from the spec that failed, back to one that ran. */
export interface Restoring {
  readonly from: Configuration
  readonly to: Configuration
  readonly revision: string
  /** The kustomizations that were healthy then, and are waited for now. */
  readonly waitFor: readonly string[]
}

/** What is left of a spec when its configuration is rolled back. Secrets stay as they are. */
export function restoringSpec(spec: FluxSpec, { revision, to }: Restoring): FluxSpec {
  const { name, apiVersion, owner, reconciliationWaitMs } = spec
  const wait = { waitForReconciliation: true, reconciliationWaitMs, revision }
  return { name, apiVersion, owner, suspend: to.suspend, source: {}, dependsOn: [], ...wait }
}

export function proposeRestoring(
  context: ClusterContext,
  spec: FluxSpec,
  found: Found | undefined,
  { from, to }: Restoring,
): Proposal {
  const isLive = (configuration: Configuration): boolean =>
    found !== undefined && differences(configuration, found.snapshot.configuration).length === 0
  const released = releasing(context, spec, from, to)
  if (!found || ![from, released, to].some(isLive)) {
    throw new Failure({
      message: 'Someone else has changed or deleted it since, so it was left alone.',
    })
  }
  const mustRelease = differences(from, released).length > 0
  if (mustRelease && isLive(released) && hasFailed(found.live)) {
    throw new Failure({
      message: 'Azure could not turn pruning off, so the new kustomizations were kept.',
    })
  }
  const isInterim = mustRelease && isLive(from)
  const wanted = isInterim ? released : to
  const held = { configuration: found.snapshot.configuration, protectedKeys: [] }
  const change = { ...changeOf(spec, held, wanted, false), losses: [] }
  const note =
    'The kustomizations that this run added are removed without pruning, so what they applied stays on the cluster.'
  return {
    ...withBody(context, spec, found, wanted, change),
    isInterim,
    note: isInterim ? note : undefined,
  }
}

/** A new kustomization may have taken over what ran before it, so it stops pruning before it goes. */
function releasing(
  { safety }: ClusterContext,
  spec: FluxSpec,
  from: Configuration,
  to: Configuration,
): Configuration {
  const kustomizations = Object.entries(from.kustomizations).map(([key, each]) => {
    const mayPrune =
      spec.owner ??
      (Object.hasOwn(to.kustomizations, key) ||
        isAllowed(namesOf(spec.name, key), safety.allowDestroy))
    return [key, mayPrune ? each : { ...each, prune: false }]
  })
  return { ...from, kustomizations: Object.fromEntries(kustomizations) }
}
