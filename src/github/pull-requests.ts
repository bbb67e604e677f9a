import { Failure } from '../core/problem.js'
import { problemWith } from './errors.js'
import type { GitHub } from './github.js'

/** A pull request as it is now. Its title and description are left out: nothing may depend on them. */
export interface PullRequest {
  readonly number: number
  readonly isOpen: boolean
  readonly isFork: boolean
  readonly isFromDependabot: boolean
  readonly labels: readonly string[]
  readonly branch: string
  readonly commit: string
}

interface WirePullRequest {
  readonly state: string
  readonly user: { readonly login: string } | null
  readonly labels: readonly { readonly name: string }[]
  /** `repo` is null once a fork is deleted. */
  readonly head: {
    readonly ref: string
    readonly sha: string
    readonly repo: { id: number } | null
  }
  readonly base: { readonly repo: { readonly id: number } }
}

/** Never cached, and never a guess: whatever keeps GitHub from answering is a Failure. */
export async function getPullRequest(github: GitHub, number: number): Promise<PullRequest> {
  try {
    const { state, user, labels, head, base } = await github.request<WirePullRequest>(
      'GET /repos/{owner}/{repo}/pulls/{number}',
      { number },
    )
    return {
      number,
      isOpen: state !== 'closed',
      isFork: head.repo?.id !== base.repo.id,
      isFromDependabot: user?.login === 'dependabot[bot]',
      labels: labels.map(({ name }) => name),
      branch: head.ref,
      commit: head.sha,
    }
  } catch (error) {
    throw new Failure(problemWith(`Pull request #${number}`, 'pull-requests: write', error))
  }
}
