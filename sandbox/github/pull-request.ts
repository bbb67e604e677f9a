import type { GitRepository } from '../sources/sources.js'
import type { Deployment } from './deployments.js'
import { type Account, accountOf } from './rest.js'

type Files = Record<string, string | null>

export interface Comment {
  readonly id: number
  readonly user: Account
  readonly createdAt: number
  body: string
  /** Every body that it has had, oldest first. */
  readonly versions: string[]
}

export interface OpenOptions {
  /** By default `change-<number>`. It is made from `main` if it is not there. */
  branch?: string
  /** The changes of a first commit. */
  files?: Files
  author?: string
  labels?: string[]
  /** Whether the branch is in somebody's fork, or in one that has since been deleted. */
  fork?: boolean | 'deleted'
}

/** One repository's pull requests and deployments. */
export class Project {
  readonly pullRequests: PullRequest[] = []
  /** Oldest first. */
  readonly deployments: Deployment[] = []
  #lastId = 1000

  constructor(
    readonly id: number,
    readonly fullName: string,
    readonly git: GitRepository,
    readonly now: () => number,
  ) {}

  open(options: OpenOptions = {}): PullRequest {
    const pullRequest = new PullRequest(this, this.pullRequests.length + 1, options)
    this.pullRequests.push(pullRequest)
    return pullRequest
  }

  nextId(): number {
    return (this.#lastId += 1)
  }
}

export class PullRequest {
  readonly branch: string
  readonly labels: Set<string>
  /** Oldest first. */
  readonly comments: Comment[] = []
  state: 'open' | 'closed' | 'merged' = 'open'
  head: string
  #mergeCommit: string | null = null

  constructor(
    private readonly project: Project,
    readonly number: number,
    private readonly options: OpenOptions,
  ) {
    this.branch = options.branch ?? `change-${number}`
    this.labels = new Set(options.labels)
    const tip = project.git.resolve(`heads/${this.branch}`)
    this.head = tip && !options.files ? tip : this.#commit(options.files ?? {}, tip)
  }

  /** With `from`, a force push that starts again at that commit or branch. */
  push(
    files: Files = {},
    { from = this.head, message }: { from?: string; message?: string } = {},
  ): string {
    return (this.head = this.#commit(files, from, message))
  }

  label(name: string): void {
    this.labels.add(name)
  }

  unlabel(name: string): void {
    this.labels.delete(name)
  }

  close({ deleteBranch = false } = {}): void {
    this.state = 'closed'
    if (deleteBranch) this.project.git.setBranch(this.branch, null)
  }

  /** Gives the new head of `main`. */
  merge({ deleteBranch = false } = {}): string {
    const { git } = this.project
    const files = git.files(this.head)
    const commit = git.commit({ files, merge: this.head, message: `Merge #${this.number}` })
    this.close({ deleteBranch })
    this.state = 'merged'
    return (this.#mergeCommit = commit)
  }

  reopen(): void {
    this.state = 'open'
    if (!this.options.fork) this.project.git.setBranch(this.branch, this.head)
  }

  comment(author: string | Account, body: string): Comment {
    const { login, type } = typeof author === 'string' ? accountOf(author) : author
    const id = this.project.nextId()
    const comment = {
      id,
      user: { login, type },
      createdAt: this.project.now(),
      body,
      versions: [body],
    }
    this.comments.push(comment)
    return comment
  }

  /** The webhook's payload at this moment. Later changes do not reach it. */
  event(action: string): { action: string; number: number; pull_request: object } {
    return { action, number: this.number, pull_request: this.toJSON() }
  }

  toJSON(): object {
    const { id, fullName, git } = this.project
    const { author = 'contributor', fork } = this.options
    const own = { id, full_name: fullName }
    const forked = fork === 'deleted' ? null : { id: id + 1, full_name: `${author}/fork` }
    return {
      number: this.number,
      state: this.state === 'open' ? 'open' : 'closed',
      merged: this.state === 'merged',
      merge_commit_sha: this.#mergeCommit,
      user: accountOf(author),
      labels: [...this.labels].map((name) => ({ name })),
      head: { ref: this.branch, sha: this.head, repo: fork ? forked : own },
      base: { ref: 'main', sha: git.resolve('heads/main'), repo: own },
    }
  }

  /** A fork's commits can be fetched from the base repository, but are on none of its branches. */
  #commit(files: Files, from: string | undefined, message?: string): string {
    const branch = this.options.fork ? null : this.branch
    return this.project.git.commit({ files, from, branch, message })
  }
}
