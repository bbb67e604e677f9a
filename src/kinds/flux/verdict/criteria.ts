import { Failure, type Problem } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { type ClusterContext, type Goal, refuseApply } from '../../resource.js'
import { type Configuration, fluxLabel, type FluxSpec, pinOf } from '../model/configuration.js'
import { isRevision, shortId } from '../model/revision.js'
import { silentAgent } from './agent.js'
import type { Evidence } from './evidence.js'
import { expectedRevision, isSuccessor } from './expected-revision.js'
import type { Snapshot } from '../model/snapshot.js'

export const SUSPENDED: Problem = {
  reason: 'Suspended',
  message: 'The configuration is suspended, so the cluster would not run the change.',
  remedy: `It may be held after a rollback. Once that is safe, run ${input('command', 'resume')}, and then this step again.`,
}

/** What the cluster must show for the wait on one configuration to end. */
export interface Criteria extends Pick<
  Evidence,
  'revision' | 'needsNewFetch' | 'waitFor' | 'baseline' | 'oldReleases' | 'delivery'
> {
  readonly configuration: Configuration
  /** Whether this run decides the spec. Somebody else's may change during the wait. */
  readonly isOurs: boolean
}

/** Refuses, before any write, a wait that could never end well. */
export async function criteriaOf(
  context: ClusterContext,
  spec: FluxSpec,
  goal: Goal,
  { desired: configuration, isSuperseded }: { desired: Configuration; isSuperseded?: boolean },
  baseline: Snapshot | undefined,
): Promise<Criteria> {
  const isOurs = goal === 'present' && !isSuperseded
  const criteria = {
    configuration,
    baseline,
    isOurs,
    waitFor: awaited(context, spec.name, configuration),
  }
  const silence = baseline && silentAgent(baseline)
  if (silence) context.log.warn({ ...silence, object: fluxLabel(spec.name) })
  if (isOurs && configuration.suspend && !spec.suspend) {
    refuseApply(context, { ...SUSPENDED, object: fluxLabel(spec.name) })
  }
  if (context.isPlan || !spec.waitForReconciliation) return criteria

  if (criteria.waitFor.length === 0) {
    throw new Failure({
      message: 'It has no kustomization, so there is nothing to wait for.',
      remedy: `Give ${input('path')} or ${input('kustomizations')}, or ${input('wait-for-reconciliation', 'false')}.`,
    })
  }

  const asked =
    spec.revision ??
    (isSuperseded ? context.run?.commit : goal === 'as-is' ? pinOf(spec) : undefined)
  const revision = await expectedRevision(context, asked, configuration)
  if (goal === 'as-is' && !revision && !asked) {
    throw new Failure({
      message: `There is no telling which revision of ${configuration.source.url} to wait for.`,
      remedy: `Give ${input('revision')}: a commit, a digest, or \`any\` to accept what the source has fetched.`,
    })
  }
  const pin = pinOf(configuration)
  const isElsewhere = isOurs && revision && pin && !isRevision(pin, revision)
  if (isElsewhere && !(await isSuccessor(context.history, configuration, revision, pin))) {
    throw new Failure({
      message: `${input('revision')} is ${shortId(revision)}, but the configuration would be pinned to ${shortId(pin)}.`,
      remedy: `Give ${input('commit')} to move the pin. It is then the revision that is awaited.`,
    })
  }
  return { ...criteria, revision, needsNewFetch: !revision && !asked }
}

/** A configuration of which `wait-for` names nothing is awaited whole. */
function awaited(
  { waiting }: ClusterContext,
  name: string,
  configuration: Configuration,
): string[] {
  const keys = Object.keys(configuration.kustomizations)
  const named = waiting.waitFor.map((entry) =>
    entry.startsWith(`${name}/`) ? entry.slice(name.length + 1) : entry,
  )
  const unknown = named.filter(
    (key) => waiting.waitFor.includes(`${name}/${key}`) && !keys.includes(key),
  )
  if (unknown.length > 0) {
    throw new Failure({
      message: `${input('wait-for')} names ${unknown.join(', ')}, but the kustomizations are ${keys.join(', ')}.`,
    })
  }
  const chosen = keys.filter((key) => named.includes(key))
  return chosen.length > 0 ? chosen : keys
}
