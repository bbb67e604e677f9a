import { posix } from 'node:path'
import { isAllowed } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import type { Configuration } from '../../flux/configuration.js'
import type { FluxSpec } from '../../intent/specs.js'
import { fluxLabel } from '../../report/labels.js'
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
  { from, to: old }: Restoring,
): Proposal {
  const to = sparing(context, spec, from, old)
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
  context: ClusterContext,
  spec: FluxSpec,
  from: Configuration,
  to: Configuration,
): Configuration {
  return withoutPruning(context, spec, from, (key) => !Object.hasOwn(to.kustomizations, key))
}

/** So may a wider path, and going back to the narrow one would prune that. */
function sparing(
  context: ClusterContext,
  spec: FluxSpec,
  from: Configuration,
  to: Configuration,
): Configuration {
  const spared = withoutPruning(context, spec, to, (key) => {
    const [wide, narrow] = [from, to].map(({ kustomizations }) =>
      posix.join('/', kustomizations[key]?.path ?? '', '/'),
    )
    return (
      Object.hasOwn(from.kustomizations, key) &&
      wide !== narrow &&
      Boolean(narrow?.startsWith(wide ?? ''))
    )
  })
  const fields = differences(to, spared).join(', ')
  if (fields) {
    context.log.warn({
      object: fluxLabel(spec.name),
      message: `The rollback turns off ${fields}, since the wider path may have taken over running workloads.`,
      remedy: 'Turn it on again with the next apply.',
    })
  }
  return spared
}

function withoutPruning(
  { safety }: ClusterContext,
  { name, owner }: FluxSpec,
  configuration: Configuration,
  isAtRisk: (key: string) => boolean,
): Configuration {
  const kustomizations = Object.entries(configuration.kustomizations).map(([key, each]) => {
    const mayPrune = owner ?? (!isAtRisk(key) || isAllowed(namesOf(name, key), safety.allowDestroy))
    return [key, mayPrune ? each : { ...each, prune: false }]
  })
  return { ...configuration, kustomizations: Object.fromEntries(kustomizations) }
}
