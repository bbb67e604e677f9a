import { didYouMean } from '../../../config/problems.js'
import { Cancelled, Failure, type Problem, problemOf } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { firstNames } from '../../../report/text.js'
import { isBroken } from '../../arm-resource.js'
import { compact } from '../../fields.js'
import { API_VERSION, type ClusterContext } from '../../resource.js'
import { changeOf, isUndelivered } from '../plan/change.js'
import { type Configuration, fluxLabel, pinOf, type Ref } from '../model/configuration.js'
import { explicitPin } from '../plan/pin.js'
import type { EarlierWrites } from '../plan/proposal.js'
import { withFetchableRef } from '../plan/fetchable.js'
import { type Proposal, withBody, withoutBranchBesideCommit } from '../plan/request.js'
import type { Found } from '../model/live.js'
import { liveCommit } from '../model/release.js'
import { remoteOf } from '../plan/remote.js'
import { isRevision, shortId } from '../model/revision.js'
import { kustomizationsAt } from './move.js'
import type { Move, OperationSpec, Resume, RollBack } from './operation.js'

const MAX_NAMES_LISTED = 30

/** An operation starts from what is live, so it never creates and no late-run guard applies. */
export async function proposeOperation(
  context: ClusterContext,
  spec: OperationSpec,
  found: Found | undefined,
  { wasBranchRefused }: EarlierWrites,
): Promise<Proposal> {
  if (!found) throw new Failure(await unknownName(context, spec))
  const { operation } = spec
  const live = found.snapshot.configuration
  const isMove = operation.command !== 'suspend' && (operation.commit ?? operation.followed)
  if (isMove) {
    const { desired: asked, note } = await moved(context, spec.name, operation, found)
    const desired = await withFetchableRef(context, spec, asked, live)
    const sent = wasBranchRefused ? withoutBranchBesideCommit(desired) : desired
    return { ...proposalFor(context, spec, found, sent), note }
  }
  if (operation.command !== 'suspend') {
    const note = await resumeNote(context, live)
    return { ...switching(context, spec, found, false), note }
  }
  if (operation.heldAt && !isRevision(pinOf(live), operation.heldAt)) {
    throw new Failure({
      reason: 'Overwritten',
      message: 'Someone else moved the pin after the rollback, so it was not held.',
      remedy: 'Stop the deployments, and run the rollback again.',
    })
  }
  return switching(context, spec, found, true)
}

function proposalFor(
  context: ClusterContext,
  spec: OperationSpec,
  found: Found,
  desired: Configuration,
): Proposal {
  const { snapshot } = found
  const live = { configuration: snapshot.configuration, isUndelivered: isUndelivered(snapshot) }
  const change = changeOf({ spec, live: { ...live, protectedKeys: [] }, desired })
  return withBody(context, spec, found, desired, change)
}

/** The body names the one field, so that it cannot put back what somebody has just written. */
function switching(
  context: ClusterContext,
  spec: OperationSpec,
  found: Found,
  suspend: boolean,
): Proposal {
  const proposal = proposalFor(context, spec, found, { ...found.snapshot.configuration, suspend })
  if (proposal.change.fields.some(({ path }) => path === 'suspend')) {
    return { ...proposal, body: { properties: { suspend } } }
  }
  // After a failed write, the cluster may never have got the value that Azure shows.
  return isBroken(found.live) ? proposal : { ...proposal, body: undefined }
}

async function unknownName(
  { arm, cluster }: ClusterContext,
  { name, operation }: OperationSpec,
): Promise<Problem> {
  const all = await arm.listFlux(cluster, API_VERSION)
  const names = all.flatMap((each) => each.name ?? []).sort()
  const others =
    names.length > 0
      ? `The cluster has ${firstNames(names, MAX_NAMES_LISTED)}.`
      : 'The cluster has no Flux configuration.'
  return {
    reason: 'NotFound',
    message: `It does not exist, and ${operation.command} creates nothing. ${others}${didYouMean(name, names)}`,
    remedy: `Check the name and the cluster. ${input('only')} picks from a config file.`,
  }
}

/** What was merged while it was suspended is not deployed by resuming, which is easy to expect. */
async function resumeNote(
  { history }: ClusterContext,
  { suspend, source }: Configuration,
): Promise<string | undefined> {
  const { commit, branch } = source.repositoryRef ?? {}
  if (!suspend) return 'It was not suspended.'
  if (!commit) return undefined
  const repository = history.repositoryAt(source.url ?? '')
  const head =
    repository &&
    branch &&
    (await history.resolve(repository, `refs/heads/${branch}`).catch(() => undefined))
  if (head === commit) return undefined
  const ahead = head ? `, and ${branch} is at ${shortId(head)}` : ''
  return `It stays pinned to ${shortId(commit)}${ahead}. To deploy what was merged meanwhile, give ${input('commit')}, or run the newest deployment again.`
}

/** A rollback, or a resume that deploys a commit or follows a ref again. */
async function moved(
  context: ClusterContext,
  name: string,
  operation: RollBack | Resume,
  { snapshot }: Found,
): Promise<{ desired: Configuration; note: string }> {
  const live = snapshot.configuration
  if (live.sourceKind !== 'GitRepository') {
    throw new Failure({
      message: `Its source is of kind ${live.sourceKind}, which has no commit.`,
      remedy: `Apply it with the earlier artifact. ${input('only')} leaves it out.`,
    })
  }
  if (live.suspend && operation.command === 'rollback' && !operation.hold) {
    throw new Failure({
      reason: 'Suspended',
      message: 'It is suspended, so the cluster would not go back.',
      remedy: `Give ${input('hold', 'true')}. Flux then runs until the cluster has the commit, and is suspended again.`,
    })
  }
  const at = (repositoryRef: Ref | undefined, { kustomizations } = live): Configuration => ({
    ...{ ...live, suspend: false, kustomizations },
    source: { ...live.source, repositoryRef },
  })
  const followed = operation.command === 'resume' ? operation.followed : undefined
  const following = `It follows ${Object.values(followed ?? {}).join(', ')} again, as before its rollback.`
  if (!operation.commit) return { desired: at(followed), note: following }

  const pinned = await refAt(context, name, operation.commit, operation, live)
  const move = { left: liveCommit(snapshot), commit: pinned.commit }
  const { kustomizations, note } = kustomizationsAt(context, name, operation, live, move)
  // The pin keeps its branch only if the commit is on it.
  const isFollowed =
    followed?.branch !== undefined &&
    followed.branch === pinned.branch &&
    !(followed.tag ?? followed.semver)
  const notes = [
    operation.restored?.note,
    note,
    isFollowed && following,
    !pinOf(live) &&
      `It followed a ref, and is pinned until ${input('command', 'resume')} or an apply that gives that ref.`,
  ]
  const desired = at(isFollowed ? followed : pinned, { ...live, kustomizations })
  return { desired, note: notes.filter(Boolean).join(' ') }
}

/** The live ref, pinned. A tag or range stays, so that no later run takes the pin for a branch's. */
async function refAt(
  context: ClusterContext,
  name: string,
  asked: string,
  { isOneOfSeveral }: Move,
  { source }: Configuration,
): Promise<Ref & { commit: string }> {
  const { url = '', repositoryRef: live } = source
  if (live?.commit?.startsWith(asked)) return { ...live, commit: live.commit }
  // A commit that does not exist would still move the image tag, so git is asked if GitHub cannot be.
  const isKnown = context.history.repositoryAt(url) !== undefined
  const history = (!isKnown && (await context.gitHistory(remoteOf(source)))) || context.history
  const repository = history.repositoryAt(url)
  const answer = repository
    ? await history.resolve(repository, asked).catch((error: unknown) => {
        if (error instanceof Cancelled) throw error
        return problemOf(error)
      })
    : { message: 'Its history cannot be read from here.' }
  if (typeof answer === 'string') {
    const { branch } = await explicitPin({ ...context, history }, url, answer, {}, live)
    return { ...compact({ ...live, branch }), commit: answer }
  }
  const pickOne = `Name one configuration, with ${input('name')} or ${input('only')}.`
  if (!answer) {
    throw new Failure({
      message: `${url} has no commit ${asked}.`,
      remedy: isOneOfSeveral ? pickOne : `Check ${input('commit')}, and that it was pushed.`,
    })
  }
  const message = `Whether ${url} has the commit ${shortId(asked)} is not known. ${answer.message}`
  if (isOneOfSeveral) throw new Failure({ message, remedy: pickOne })
  if (asked.length < 40) {
    throw new Failure({ message, remedy: `Give all 40 digits of ${input('commit')}.` })
  }
  await history.requireCommit?.(url, asked)
  context.log.warn({ object: fluxLabel(name), message })
  // Flux looks for a commit on the named branch alone, and without a branch on all of them.
  return { ...compact({ ...live, branch: undefined }), commit: asked }
}
