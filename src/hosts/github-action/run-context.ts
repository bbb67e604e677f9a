import { readFileSync } from 'node:fs'
import type { RunContext } from '../../core/run-context.js'
import type { Runner } from './runner.js'

interface Repository {
  readonly id?: number
  readonly private?: boolean
  readonly default_branch?: string
}

interface Push {
  readonly head_commit?: { readonly id: string; readonly message: string } | null
}

interface Event extends Push {
  readonly repository?: Repository
  readonly before?: string
  readonly pull_request?: {
    readonly number: number
    readonly head: { readonly ref: string; readonly sha: string; readonly repo?: Repository | null }
    readonly base: { readonly ref: string; readonly sha?: string }
    readonly merged?: boolean
    readonly merge_commit_sha?: string | null
  }
  readonly workflow_run?: Push & {
    readonly event: string
    readonly head_branch: string
    readonly head_sha: string
  }
}

export function readRunContext(env: Runner['env']): RunContext {
  const event: Event = env.GITHUB_EVENT_PATH
    ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'))
    : {}
  const { pull_request: pullRequest } = event
  const serverUrl = env.GITHUB_SERVER_URL || 'https://github.com'
  const repository = env.GITHUB_REPOSITORY ?? ''
  const repositoryId = env.GITHUB_REPOSITORY_ID ?? String(event.repository?.id ?? '')
  const subject = subjectOf(event, env)
  const pushed = (event.workflow_run ?? event).head_commit
  return {
    serverUrl,
    apiUrl: env.GITHUB_API_URL || 'https://api.github.com',
    repository,
    repositoryId,
    isPrivate: event.repository?.private ?? false,
    defaultBranch: event.repository?.default_branch,
    eventName: env.GITHUB_EVENT_NAME ?? '',
    ...subject,
    commitMessage: pushed?.id === subject.commit ? pushed.message : undefined,
    // A push that creates its branch has all zeros here.
    commitBeforePush: /[^0]/.test(event.before ?? '') && !pullRequest ? event.before : undefined,
    actor: env.GITHUB_TRIGGERING_ACTOR ?? env.GITHUB_ACTOR,
    isRerun: Number(env.GITHUB_RUN_ATTEMPT) > 1,
    pullRequest: pullRequest && {
      number: pullRequest.number,
      // By id, since a name can be reused. A deleted fork has no repository.
      isFork: !pullRequest.merged && String(pullRequest.head.repo?.id) !== repositoryId,
    },
    runUrl: `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_ID ?? ''}`,
  }
}

/** What the run is about, where `GITHUB_SHA` is a merge commit or the default branch's head. */
function subjectOf(
  event: Event,
  env: Runner['env'],
): Pick<
  RunContext,
  'commit' | 'branch' | 'tag' | 'branchMayBeTag' | 'baseBranch' | 'baseCommit' | 'mergeCommit'
> {
  const { pull_request: pullRequest, workflow_run: earlier } = event
  const { GITHUB_SHA: commit = '', GITHUB_REF: ref = '' } = env
  if (pullRequest?.merged) {
    return { commit: pullRequest.merge_commit_sha ?? commit, branch: pullRequest.base.ref }
  }
  if (pullRequest) {
    const { head, base } = pullRequest
    return {
      commit: head.sha,
      branch: head.ref,
      baseBranch: base.ref,
      baseCommit: base.sha,
      mergeCommit: ref.endsWith('/merge') ? commit : undefined,
    }
  }
  if (earlier?.event === 'push') {
    const branchMayBeTag = earlier.head_branch !== event.repository?.default_branch
    return { commit: earlier.head_sha, branch: earlier.head_branch, branchMayBeTag }
  }
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1]
  return {
    commit,
    branch,
    tag: /^refs\/tags\/(.+)/.exec(ref)?.[1],
    baseBranch: /^gh-readonly-queue\/(.+)\/pr-\d+-/.exec(branch ?? '')?.[1],
  }
}
