import { isSameRepository } from '../../../core/git-url.js'
import { Failure, type Problem } from '../../../core/problem.js'
import type { RunContext } from '../../../core/run-context.js'
import { input } from '../../../core/wording.js'
import { compact } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import type { Ref, Source } from '../model/configuration.js'
import { isThisRepository } from '../model/repository.js'
import { shortId } from '../model/revision.js'

export interface RefChoice {
  readonly ref: Ref | undefined
  /** The pin moves with its branch, which is a change but no drift. */
  readonly isFollowing?: boolean
  /** A newer run has pinned a later commit, so this one must write nothing. */
  readonly isSuperseded?: boolean
  readonly note?: string
  readonly warning?: Problem
}

/** Which ref a Git source should have. `live` is the live source, if that is Git too. */
export async function chooseRef(
  context: ClusterContext,
  url: string,
  asked: Ref | undefined,
  live: Source | undefined,
): Promise<RefChoice> {
  const given: Ref = compact(asked ?? {})
  const liveRef = live && isSameRepository(live.url, url) ? live.repositoryRef : undefined
  if (given.commit) return { ref: await explicitPin(context, url, given.commit, given, liveRef) }
  if (Object.keys(given).length > 0) return { ref: given }

  const { run } = context
  if (!run || !isThisRepository(context, url)) {
    if (liveRef?.commit) return keptPin(context, url, liveRef, liveRef.commit)
    if (liveRef) return { ref: liveRef }
    throw new Failure({
      message: `${url} is not this repository, so there is no default ref for it.`,
      remedy: `Give ${input('branch')}, ${input('tag')}, ${input('semver')} or ${input('commit')}.`,
    })
  }
  const isMovable = liveRef?.commit && !(liveRef.tag ?? liveRef.semver)
  if (liveRef && !isMovable) return { ref: liveRef }
  if (run.pullRequest?.isFork && !context.isPlan) {
    throw new Failure({
      message: "This run is for a fork's pull request, whose manifests would run in the cluster.",
      remedy: `Apply after the merge, or give ${input('branch')} or ${input('commit')}.`,
    })
  }
  const settled = await withTagToldApart(context, run)
  if (liveRef?.commit !== run.commit) {
    await context.history.requireCommit?.(url, run.commit, settled.branch)
  }
  if (liveRef?.commit) return movedPin(context, settled, liveRef, liveRef.commit)
  return { ref: compact({ branch: settled.branch, commit: run.commit }) }
}

/** A `workflow_run` event gives a pushed tag's name as if it were a branch. */
async function withTagToldApart({ history }: ClusterContext, run: RunContext): Promise<RunContext> {
  const { repository, branch: name, commit } = run
  const isTag =
    run.branchMayBeTag &&
    !(await history.contains(repository, `refs/heads/${name}`, commit)) &&
    (await history.resolve(repository, `refs/tags/${name}`)) !== undefined
  return isTag ? { ...run, branch: undefined, tag: name } : run
}

/** Only this repository's pin moves by itself. */
async function keptPin(
  { history, run }: ClusterContext,
  url: string,
  live: Ref,
  pin: string,
): Promise<RefChoice> {
  const isOurHistory =
    run !== undefined &&
    pin !== run.commit &&
    history.repositoryAt(url) !== undefined &&
    (await history.contains(run.repository, run.commit, pin))
  if (!isOurHistory) return { ref: live, note: `It stays pinned to ${shortId(pin)}.` }
  throw new Failure({
    message: `It is pinned to an earlier commit of this repository, but under the URL ${url}, so the pin would never move.`,
    remedy: `If the repository was renamed, give its new ${input('url')}. Otherwise give ${input('commit')}.`,
  })
}

export async function explicitPin(
  { history }: ClusterContext,
  url: string,
  asked: string,
  given: Ref,
  live: Ref | undefined,
): Promise<Ref> {
  const repository = history.repositoryAt(url)
  const known = [asked, live?.commit].find(
    (commit) => commit?.length === 40 && commit.startsWith(asked),
  )
  const commit = known ?? (repository && (await history.resolve(repository, asked)))
  if (!commit) {
    throw new Failure({
      message: `Flux needs all 40 digits of a commit, and ${asked} is not known in ${url}.`,
      remedy: 'Give the whole commit.',
    })
  }
  if (commit !== live?.commit) await history.requireCommit?.(url, commit, given.branch)
  // Azure may have refused the branch, and adding it would not change what runs.
  if (live && isCommitAlone(live) && live.commit === commit) return live
  if (given.branch || !live?.branch) return { ...given, commit }
  // Flux looks for the commit on the named branch alone.
  const isOnBranch =
    live.commit === commit ||
    (repository !== undefined &&
      (await history.contains(repository, `refs/heads/${live.branch}`, commit)))
  return compact({ branch: isOnBranch ? live.branch : undefined, commit })
}

export function isCommitAlone({ commit, branch, tag, semver }: Ref): boolean {
  return commit !== undefined && !(branch ?? tag ?? semver)
}

/** Where a run that gives no ref takes a pin in this repository. */
async function movedPin(
  { history, isPlan }: ClusterContext,
  run: RunContext,
  live: Ref,
  pin: string,
): Promise<RefChoice> {
  const contains = (head: string, commit: string): Promise<boolean> =>
    history.contains(run.repository, head, commit)
  const isOn = async (branch: string | undefined, commit: string): Promise<boolean> =>
    branch !== undefined && contains(`refs/heads/${branch}`, commit)
  const refuse = (message: string, remedy: string): RefChoice => {
    if (!isPlan) throw new Failure({ message, remedy })
    return { ref: live, note: `${message} The plan leaves the pin where it is.` }
  }
  const giveCommit = `To deploy it on purpose, give ${input('commit', run.commit)}.`

  const home = live.branch ?? run.defaultBranch
  const isAway = home !== undefined && run.branch !== undefined && run.branch !== home
  if (isAway && isPlan && run.baseBranch === home) {
    return { ref: live, note: 'The pin moves when this pull request is merged and applied.' }
  }
  if (isAway) {
    // Where Azure takes no branch beside a commit, only the history shows whose pin it is.
    const isOwnPin =
      !live.branch && !run.baseBranch && (await isOn(run.branch, pin)) && !(await isOn(home, pin))
    if (!isOwnPin) {
      return refuse(
        `It is pinned to ${live.branch ? `branch ${live.branch}` : shortId(pin)}, and this run is on ${run.branch}.`,
        `Apply from ${home}, or give ${input('branch')} and ${input('commit')} to move it on purpose.`,
      )
    }
  }
  if (pin === run.commit) return { ref: live }

  const branch = live.branch ?? run.branch
  const [isBehind, isOnBranch] = await Promise.all([
    contains(pin, run.commit),
    isOn(branch, run.commit),
  ])
  // After a force-push back, the pinned commit is gone from the branch and is no longer "later".
  const isRewound = isBehind && isOnBranch && !(await isOn(branch, pin))
  if (isBehind && !isRewound) {
    const note = `It is pinned to ${shortId(pin)}, which is later than this run's ${shortId(run.commit)}, so nothing is written. To go back on purpose, give ${input('commit', run.commit)}.`
    return { ref: live, isSuperseded: true, note }
  }
  if (run.branch && !isOnBranch) {
    throw new Failure({
      message: `This run's commit ${shortId(run.commit)} is no longer on ${branch}, so Flux could not fetch it.`,
      remedy: 'Start a new run from the head of the branch.',
    })
  }
  const subject = run.tag ? `the tag ${run.tag}` : shortId(run.commit)
  if (branch && !isOnBranch) {
    return refuse(`It is pinned to branch ${branch}, and ${subject} is not on it.`, giveCommit)
  }

  const moved = {
    ref: compact({ branch: isAway ? undefined : branch, commit: run.commit }),
    isFollowing: true,
  }
  if (live.branch || (await contains(run.commit, pin))) return moved
  // Neither commit contains the other, as with a hotfix and the next release.
  const message = `It is pinned to ${shortId(pin)}, which has commits that ${subject} lacks.`
  if (run.tag && run.isRerun && !(await isOn(run.defaultBranch, run.commit))) {
    return refuse(`${message} This rerun may be older than that release.`, giveCommit)
  }
  const remedy = `The pin moves, so their changes go. To bring them back, give ${input('commit', pin)}.`
  return { ...moved, warning: { message, remedy } }
}
