import { isAllowed } from '../../../core/change.js'
import { Failure } from '../../../core/problem.js'
import { hasFailed } from '../../arm-resource.js'
import type { ClusterContext } from '../../resource.js'
import { changeOf, namesOf } from '../plan/change.js'
import { differences } from '../model/differences.js'
import { type Configuration, fluxLabel, type FluxSpec } from '../model/configuration.js'
import { folderOf } from '../plan/desired.js'
import type { EarlierWrites } from '../plan/proposal.js'
import { type Proposal, withBody, withoutBranchBesideCommit } from '../plan/request.js'
import type { Found } from '../model/live.js'
import type { Snapshot } from '../model/snapshot.js'
import { withoutPruning } from './keep-data.js'

/** A rollback: from the spec that failed, back to one that ran. */
export interface Rollback {
  readonly from: Configuration
  readonly to: Configuration
  readonly revision: string
  /** The kustomizations that were healthy then, and are waited for now. */
  readonly waitFor: readonly string[]
  /** The first read of the change that failed. */
  readonly start?: Snapshot
}

/** What is left of a spec when its configuration is rolled back. Secrets stay as they are. */
export function rollbackSpec(spec: FluxSpec, { revision, to }: Rollback): FluxSpec {
  const { name, apiVersion, owner, reconciliationWaitMs } = spec
  const wait = { waitForReconciliation: true, reconciliationWaitMs, revision }
  return { name, apiVersion, owner, suspend: to.suspend, source: {}, dependsOn: [], ...wait }
}

export function proposeRollback(
  context: ClusterContext,
  spec: FluxSpec,
  found: Found | undefined,
  { from, to: asItRan }: Rollback,
  { wasBranchRefused }: EarlierWrites,
): Proposal {
  const old = wasBranchRefused ? withoutBranchBesideCommit(asItRan) : asItRan
  const to = withNarrowedPathsUnpruned(context, spec, from, old)
  const isLive = (configuration: Configuration): boolean =>
    found !== undefined && differences(configuration, found.snapshot.configuration).length === 0
  // A new kustomization may have taken over what ran before it, so it stops pruning before it goes.
  const isAdded = (key: string): boolean => !Object.hasOwn(to.kustomizations, key)
  const interim = withoutPruningAtRisk(context, spec, from, isAdded)
  if (!found || ![from, interim, to].some(isLive)) {
    throw new Failure({
      message: 'Someone else has changed or deleted it since, so it was left alone.',
    })
  }
  const needsInterim = differences(from, interim).length > 0
  if (needsInterim && isLive(interim) && hasFailed(found.live)) {
    throw new Failure({
      message: 'Azure could not turn pruning off, so the new kustomizations were kept.',
    })
  }
  const isInterim = needsInterim && isLive(from)
  const desired = isInterim ? interim : to
  const live = { configuration: found.snapshot.configuration, protectedKeys: [] }
  const change = { ...changeOf({ spec, live, desired }), losses: [] }
  const note =
    'The kustomizations that this run added are removed without pruning, so what they applied stays on the cluster.'
  return {
    ...withBody(context, spec, found, desired, change),
    interim: isInterim ? 'Turning pruning off first.' : undefined,
    note: isInterim ? note : undefined,
  }
}

/** A wider path may have adopted running objects. Narrowing it again with pruning on would delete them. */
function withNarrowedPathsUnpruned(
  context: ClusterContext,
  spec: FluxSpec,
  from: Configuration,
  to: Configuration,
): Configuration {
  const unpruned = withoutPruningAtRisk(context, spec, to, (key) => {
    const [wide, narrow] = [from, to].map(({ kustomizations }) =>
      folderOf(kustomizations[key]?.path),
    )
    return (
      Object.hasOwn(from.kustomizations, key) &&
      wide !== narrow &&
      Boolean(narrow?.startsWith(wide ?? ''))
    )
  })
  const fields = differences(to, unpruned).join(', ')
  if (fields) {
    context.log.warn({
      object: fluxLabel(spec.name),
      message: `The rollback turns off ${fields}, since the wider path may have taken over running workloads.`,
      remedy: 'Turn it on again with the next apply.',
    })
  }
  return unpruned
}

function withoutPruningAtRisk(
  { safety }: ClusterContext,
  { name, owner }: FluxSpec,
  configuration: Configuration,
  isAtRisk: (key: string) => boolean,
): Configuration {
  const isAllowedFor = (key: string): boolean => isAllowed(namesOf(name, key), safety.allowDestroy)
  return withoutPruning(configuration, (key) => !owner && isAtRisk(key) && !isAllowedFor(key))
}
