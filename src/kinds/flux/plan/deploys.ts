import { isDeepStrictEqual } from 'node:util'
import type { Problem } from '../../../core/problem.js'
import type { RunContext } from '../../../core/run-context.js'
import { input } from '../../../core/wording.js'
import { compact } from '../../fields.js'
import { type ClusterContext, refuseApply } from '../../resource.js'
import { type Configuration, fluxLabel, type FluxSpec, pinOf } from '../model/configuration.js'
import { isThisRepository } from '../model/repository.js'
import { shortId } from '../model/revision.js'
import { fetchedRevision, type Snapshot } from '../model/snapshot.js'
import { SUSPENDED } from '../verdict/criteria.js'
import { headOf } from '../verdict/expected-revision.js'
import { type Edit, keptBySuspension, needsReplacing } from './change.js'
import { mentions } from './variables.js'

/** Refuses a step that would end green although the cluster does not run what it was meant to. */
export async function checkDeploys(
  context: ClusterContext,
  edit: Edit,
  snapshot: Snapshot,
): Promise<void> {
  const { spec, desired } = edit
  const live = snapshot.configuration
  const isRemoved = (key: string): boolean =>
    needsReplacing(live, desired) || !Object.hasOwn(desired.kustomizations, key)
  const problem =
    (await beatenHold(context, edit, snapshot)) ??
    keptBySuspension(live, isRemoved) ??
    (await otherSource(context, edit)) ??
    staleVariables(live, edit)
  if (problem) refuseApply(context, { object: fluxLabel(spec.name), ...problem })
}

/** Azure does not show why a configuration is suspended, so each one counts as held. */
async function beatenHold(
  context: ClusterContext,
  { spec, desired }: Edit,
  snapshot: Snapshot,
): Promise<Problem | undefined> {
  const live = snapshot.configuration
  if (!live.suspend || spec.suspend === undefined) return undefined
  const isAsked = pinOf(spec) !== undefined
  if (spec.suspend) {
    if (isAsked || !pinOf(desired) || pinOf(desired) === pinOf(live)) return undefined
    return {
      ...SUSPENDED,
      message: 'It stays suspended, so the cluster would not run this commit.',
      remedy: `Take ${input('suspend')} out, and run ${input('command', 'resume')} once that is safe. To move the pin meanwhile, give ${input('commit')}.`,
    }
  }
  const next = pinOf(desired) ?? (await headOf(context, desired.source))
  const isSameRevision = next
    ? [pinOf(live), fetchedRevision(snapshot)?.id].includes(next)
    : isDeepStrictEqual(live.source.repositoryRef, desired.source.repositoryRef)
  const applied = ({ kustomizations }: Configuration): unknown =>
    Object.values(kustomizations).map(({ path, postBuild }) => [path, postBuild])
  if (isSameRevision && (isAsked || isDeepStrictEqual(applied(live), applied(desired)))) {
    return undefined
  }
  return {
    ...SUSPENDED,
    message: `It is suspended, and ${input('suspend', 'false')} would end that and deploy something else.`,
    remedy: `It may be held after a rollback. Once that is safe, run ${input('command', 'resume')}, and then this step again.`,
  }
}

/** A step that names no ref reads as "deploy this commit", but the live source may lead elsewhere. */
async function otherSource(
  context: ClusterContext,
  { spec, desired }: Edit,
): Promise<Problem | undefined> {
  const { run } = context
  const givesRef = Object.keys(compact(spec.source.repositoryRef ?? {})).length > 0
  if (!run || givesRef || spec.revision || desired.suspend) return undefined
  const isOurs =
    desired.sourceKind === 'GitRepository' && isThisRepository(context, desired.source.url)
  // Somebody at a terminal may be in any checkout.
  if (!isOurs && (run.isLocal || changesSettings(spec))) return undefined
  const other = isOurs ? await otherRef(context, run, desired) : otherOrigin(spec, desired)
  if (!other) return undefined
  return {
    reason: 'NotThisCommit',
    message: `It ${other.leadsTo}, so this run would not deploy its own commit ${shortId(run.commit)}.`,
    remedy: `If that is meant, give ${other.saidBy} to say so. Otherwise check ${input('name')}, or give ${isOurs ? input('commit') : `the ${input('url')} and the ref that it should have`}.`,
  }
}

interface Elsewhere {
  readonly leadsTo: string
  /** The input that asks for it. */
  readonly saidBy: string
}

/** Such a step has something to deploy to another repository's configuration, as an image tag. */
function changesSettings({
  source: { url, repositoryRef, ...source },
  ...spec
}: FluxSpec): boolean {
  const { substitute, substituteSecrets, kustomizations, configurationProtectedSettings } = spec
  const given = [
    source,
    substitute,
    substituteSecrets,
    kustomizations,
    configurationProtectedSettings,
  ]
  return given.some((fields) => Object.keys(fields ?? {}).length > 0)
}

function otherOrigin(spec: FluxSpec, desired: Configuration): Elsewhere | undefined {
  const { url = 'another source' } = desired.source
  const pin = pinOf(desired)
  if (pin) {
    return { leadsTo: `stays pinned to ${shortId(pin)} of ${url}`, saidBy: input('revision', pin) }
  }
  const isNamed = spec.source.url ?? (spec.sourceKind ?? 'GitRepository') !== 'GitRepository'
  return isNamed ? undefined : { leadsTo: `follows ${url}`, saidBy: input('url') }
}

async function otherRef(
  context: ClusterContext,
  run: RunContext,
  { source }: Configuration,
): Promise<Elsewhere | undefined> {
  const { commit, tag, semver, branch = '' } = source.repositoryRef ?? {}
  if (commit) {
    // The action moves any other pin by itself.
    if (!(tag ?? semver) || commit === run.commit) return undefined
    const leadsTo = `stays pinned to ${shortId(commit)}, which outranks its ${tag ? 'tag' : 'range'}`
    return { leadsTo, saidBy: input('revision', commit) }
  }
  if (semver && !tag) {
    return {
      leadsTo: `follows the newest tag in ${semver}`,
      saidBy: input('semver', `'${semver}'`),
    }
  }
  // The plan of a pull request is about what merging it would do.
  const ownBranch = (context.isPlan ? run.baseBranch : undefined) ?? run.branch
  const isOwnRef = tag ? tag === run.tag : branch === ownBranch
  if (isOwnRef || (await headOf(context, source)) === run.commit) return undefined
  return tag
    ? { leadsTo: `follows the tag ${tag}`, saidBy: input('tag', tag) }
    : { leadsTo: `follows the branch ${branch}`, saidBy: input('branch', branch) }
}

/** A variable such as an image tag often holds the pinned commit, and must move with it. */
function staleVariables(live: Configuration, { spec, desired }: Edit): Problem | undefined {
  const left = pinOf(live)
  if (!left || left === pinOf(desired)) return undefined
  const stale = Object.entries(desired.kustomizations).flatMap(([key, { postBuild }]) => {
    const given = { ...spec.kustomizations?.[key]?.postBuild?.substitute, ...spec.substitute }
    return Object.entries(postBuild?.substitute ?? {})
      .filter(([name, value]) => !Object.hasOwn(given, name) && mentions(value, left))
      .map(([name]) => name)
  })
  if (stale.length === 0) return undefined
  const names = [...new Set(stale)].join(', ')
  return {
    reason: 'StaleVariable',
    message: `The pin would leave ${shortId(left)}, but this run does not give ${names}, whose value still names that revision. An image with that tag would keep running.`,
    remedy: `Give ${names} in ${input('substitute')}: the new value, or the old one to keep that image.`,
  }
}
