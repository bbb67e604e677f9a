import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import pLimit from 'p-limit'
import type { CommitMessage } from '../../core/history.js'
import { Cancelled, Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import { findProgram } from './programs.js'
import {
  askRemote,
  fetchInto,
  type GitHubAccess,
  refusesKey,
  type Remote,
  withCredential,
} from './fetch.js'
import { type Call, type GitSettings, Repository } from './repository.js'
import type { Snapshot } from './snapshot.js'
import { writeWorkingTree } from './working-tree.js'

export interface GitOptions extends GitSettings {
  /** The checkout, if there is one. It may be shallow, or empty. It is never changed. */
  readonly workspace?: string
  readonly github?: GitHubAccess
  /** The user's environment, whose settings say what Git makes of the working tree. */
  readonly userEnv?: Call['env']
}

export interface Commit extends Snapshot {
  readonly id: string
  readonly parents: readonly string[]
  readonly subject: string
}

export type Merge =
  | { readonly outcome: 'merged'; readonly snapshot: Snapshot }
  | { readonly outcome: 'conflict'; readonly paths: readonly string[] }

export interface PullRequestCommits {
  readonly base: string
  readonly head: string
  /** GitHub's own merge, which is used if it is of exactly these two commits. */
  readonly mergeCommit?: string
}

/** A repository of our own that one remote's commits are fetched into. */
export interface Mirror {
  readonly repository: Repository
  fetch(args: readonly string[]): Promise<void>
}

/** Keeps fetched commits between runs. git checks what comes back against the commit's id. */
export interface CommitStore {
  read(name: string): Promise<Buffer | undefined>
  write(name: string, content: Buffer): Promise<void>
}

type KeyAnswer = 'accepted' | 'refused' | undefined

const COMMIT_ID = /^[0-9a-f]{40}$/

/**
 * Reads commits: from the workspace if it has them, and else from their remote. Every method throws
 * a Failure that says why if it cannot answer. Without a remote, only the workspace is read.
 */
export class Git {
  readonly #blobs = new Memo<Promise<Buffer>>()
  readonly #folders: string[] = []
  readonly #mirrors = new Memo<Promise<Mirror>>()
  readonly #commits = new Memo<Promise<{ commit: Commit; repository: Repository }>>()
  readonly #keyAnswers = new Memo<Promise<KeyAnswer>>()
  readonly #merges = new Memo<Promise<Merge>>()
  #workspace: Promise<Repository | undefined> | undefined

  constructor(private readonly options: GitOptions) {}

  /** `id` has all 40 digits. The same commit is the same object each time. */
  async commit(id: string, remote?: Remote, store?: CommitStore): Promise<Commit> {
    return (await this.#locate(id, remote, store)).commit
  }

  /** The commit at each of the remote's branches and tags or, with `hasAll`, at each of its refs. */
  async refsOf(remote: Remote, hasAll: boolean): Promise<Map<string, string>> {
    const { repository } = await this.#mirror('files', remote)
    const command = ['ls-remote', ...(hasAll ? [] : ['--heads', '--tags']), 'origin']
    const { github, config } = this.options
    const listing = await askRemote(repository, withCredential(remote, github), command, config)
    // An annotated tag is listed a second time, with `^{}` and its commit.
    const lines = [...listing.matchAll(/^(\w+)\t([^\s^]+)/gm)]
    return new Map(lines.map(([, id = '', ref = '']) => [ref, id]))
  }

  /** The commit that a ref or an expression such as `HEAD~1` names in the workspace. */
  async resolveInWorkspace(revision: string): Promise<string | undefined> {
    return (await this.#openWorkspace())?.commitAt(revision)
  }

  /** The workspace's place in its repository, with a slash at the end. Empty at the top. */
  async workspacePrefix(): Promise<string> {
    return (await (await this.#openWorkspace())?.ask(['rev-parse', '--show-prefix'])) ?? ''
  }

  /** The commits that the workspace has made since `base`, pushed or not. */
  async messagesInWorkspace(base: string): Promise<CommitMessage[]> {
    return (await this.#openWorkspace())?.messages(`${base}..HEAD`) ?? []
  }

  /** Whether the host lets the remote's own key read it. Nothing, if git cannot get an answer. */
  tryKey(remote: Remote): Promise<KeyAnswer> {
    const key = (remote.httpsKey ?? remote.sshPrivateKey)?.reveal()
    return this.#keyAnswers.get(JSON.stringify([remote, key]), async () => {
      try {
        // No ref has this name, so the host is asked for nothing but its list.
        const refs = ['refs/none/*:refs/none/*']
        await fetchInto(
          await this.#create(),
          withCredential(remote, undefined),
          refs,
          this.options.config,
        )
        return 'accepted'
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof Cancelled) throw error
        return refusesKey(error.problem.detail ?? '') ? 'refused' : undefined
      }
    })
  }

  /** The commit at `refs/heads/…` or `refs/tags/…` on the remote now, if there is one. */
  async resolve(ref: string, remote: Remote): Promise<string | undefined> {
    if (!/^refs\/[^\s:*^~]+$/.test(ref)) return undefined
    const { repository, fetch } = await this.#mirror('files', remote)
    try {
      await fetch(['--depth=1', `+${ref}:${ref}`])
    } catch (error) {
      if (error instanceof Failure && /couldn't find remote ref/.test(error.message)) {
        return undefined
      }
      throw error
    }
    return repository.commitAt(ref)
  }

  /** What `git add --all` would commit. */
  async workingTree(remote?: Remote): Promise<Snapshot> {
    const workspace = await this.#openWorkspace()
    if (!workspace) throw new Failure({ message: 'This folder is not in a Git repository.' })
    const scratch = await this.#borrowingFrom([workspace])
    const tree = await writeWorkingTree(workspace, scratch.folder, this.options.userEnv)
    const whole = await scratch.snapshot(tree)
    if (whole) return whole

    // A partial clone lacks the files outside its sparse checkout. The remote has them.
    const pushed = await workspace.ask(['rev-list', '--boundary', 'HEAD', '--not', '--remotes'])
    const start = /^-(\w+)/m.exec(pushed ?? '')?.[1] ?? (await workspace.commitAt('HEAD')) ?? ''
    const { repository } = await this.#locate(start, remote)
    const completed = await (await this.#borrowingFrom([scratch, repository])).snapshot(tree)
    if (completed) return completed
    throw new Failure({
      message: 'The checkout is a partial clone that lacks some files.',
      remedy: 'Run `git sparse-checkout disable`.',
    })
  }

  /** The files that the base would have once the pull request is merged. */
  merge(commits: PullRequestCommits, remote?: Remote): Promise<Merge> {
    const key = `${commits.base} ${commits.head} ${remote?.url}`
    return this.#merges.get(key, async () => {
      const { base, head, mergeCommit } = commits
      // GitHub replaces its merge commit whenever either side moves, so it may be gone.
      const ready = mergeCommit && (await this.commit(mergeCommit, remote).catch(() => undefined))
      if (ready && ready.parents.join() === [base, head].join()) {
        return { outcome: 'merged', snapshot: ready }
      }
      return this.#mergeTrees(base, head, remote)
    })
  }

  /** For commits without their files, which is all that questions of ancestry need. */
  historyMirror(remote: Remote): Promise<Mirror> {
    return this.#mirror('history', remote)
  }

  /** Removes all that was fetched, and any key. Snapshots cannot be read afterwards. */
  async dispose(): Promise<void> {
    for (const folder of this.#folders.splice(0)) await rm(folder, { recursive: true, force: true })
  }

  #locate(
    id: string,
    remote?: Remote,
    store?: CommitStore,
  ): Promise<{ commit: Commit; repository: Repository }> {
    return this.#commits.get(`${id} ${remote?.url}`, async () => {
      if (!COMMIT_ID.test(id)) throw new Failure({ message: `'${id}' is not a whole commit ID.` })
      const workspace = await this.#openWorkspace()
      const local = workspace && (await readCommit(workspace, id))
      if (local) return { commit: local, repository: workspace }
      if (!remote) throw new Failure({ message: `The checkout does not have the commit ${id}.` })

      const { repository, fetch } = await this.#mirror('files', remote)
      const kept = await store?.read(`git:${id}`)
      if (kept) await repository.run(['index-pack', '--stdin'], { input: kept })
      const known = await readCommit(repository, id)
      const commit =
        known ?? (await fetch(['--depth=1', id]).then(() => readCommit(repository, id)))
      if (!commit) throw new Failure({ message: `${id} is not a commit.` })
      if (store && !known) {
        const input = `${await repository.require(['rev-list', '--objects', '--no-walk', id])}\n`
        const { code, stdout } = await repository.run(['pack-objects', '--stdout', '-q'], { input })
        if (code === 0) await store.write(`git:${id}`, stdout)
      }
      return { commit, repository }
    })
  }

  async #mergeBase(base: string, head: string, remote?: Remote): Promise<string> {
    const question = ['merge-base', '--all', '--end-of-options', base, head]
    const workspace = await this.#openWorkspace()
    // In a shallow history, git may take an older commit for the merge base.
    const isWhole = (await workspace?.ask(['rev-parse', '--is-shallow-repository'])) === 'false'
    let found = isWhole ? await workspace?.ask(question) : undefined
    if (!found && remote) {
      const { repository, fetch } = await this.historyMirror(remote)
      await fetch([base, head])
      found = await repository.ask(question)
    }
    if (found && COMMIT_ID.test(found)) return found
    throw new Failure({
      message: `The pull request and its base have ${found ? 'several latest commits' : 'no known commit'} in common.`,
      remedy: 'Merge the base into the pull request.',
    })
  }

  async #mergeTrees(base: string, head: string, remote?: Remote): Promise<Merge> {
    const sides = await Promise.all([base, head].map((id) => this.#locate(id, remote)))
    const ancestor = await this.#mergeBase(base, head, remote)
    if (ancestor === base) return { outcome: 'merged', snapshot: await this.commit(head, remote) }

    const holders = [...sides, await this.#locate(ancestor, remote)]
    const scratch = await this.#borrowingFrom(holders.map(({ repository }) => repository))

    // Each side was fetched without its history, so stand-ins give the merge its ancestor.
    const config = [['user.name', 'merge'] as const, ['user.email', 'merge@invalid'] as const]
    const standIn = (id: string, ...parent: string[]): Promise<string> =>
      scratch.require(['commit-tree', '-m', id, ...parent, `${id}^{tree}`], { config })
    const root = await standIn(ancestor)
    const tips = await Promise.all([base, head].map((id) => standIn(id, '-p', root)))
    const options = ['--write-tree', '--name-only', '--no-messages', '-z']
    const { code, stdout, stderr } = await scratch.run(['merge-tree', ...options, ...tips])
    const [tree = '', ...paths] = stdout.toString().split('\0').filter(Boolean)
    if (code === 1 && tree) return { outcome: 'conflict', paths }
    const snapshot = code === 0 && (await scratch.snapshot(tree))
    if (snapshot) return { outcome: 'merged', snapshot }
    throw new Failure({
      message: 'git could not merge the pull request into its base.',
      detail: stderr,
      remedy: 'Merging without a checkout needs git 2.38 or later.',
    })
  }

  #mirror(holds: 'files' | 'history', given: Remote): Promise<Mirror> {
    return this.#mirrors.get(`${holds} ${given.url}`, async () => {
      const remote = withCredential(given, this.options.github)
      const repository = await this.#create()
      const filter = holds === 'history' ? ['--filter=tree:0'] : []
      // Two fetches into one repository would collide on its lock files.
      const inTurn = pLimit(1)
      return {
        repository,
        fetch: (args) =>
          inTurn(() => fetchInto(repository, remote, [...filter, ...args], this.options.config)),
      }
    })
  }

  /** A new repository that can read the objects of these. */
  async #borrowingFrom(holders: readonly Repository[]): Promise<Repository> {
    const objects = ['rev-parse', '--path-format=absolute', '--git-path', 'objects']
    const [scratch, ...folders] = await Promise.all([
      this.#create(),
      ...holders.map((repository) => repository.require(objects)),
    ])
    await writeFile(join(scratch.folder, 'objects/info/alternates'), `${folders.join('\n')}\n`)
    return scratch
  }

  async #create(): Promise<Repository> {
    const program = await this.#program()
    const folder = await mkdtemp(join(this.options.tempFolder, 'git-'))
    this.#folders.push(folder)
    const repository = new Repository(program, this.options, folder, this.#blobs)
    await repository.require(['init', '--quiet', '--bare', '--template='])
    return repository
  }

  #openWorkspace(): Promise<Repository | undefined> {
    return (this.#workspace ??= this.#program().then(async (program) => {
      if (!this.options.workspace) return undefined
      const repository = new Repository(program, this.options, this.options.workspace, this.#blobs)
      const found = await repository.ask(['rev-parse', '--git-dir']).catch(() => undefined)
      return found ? repository : undefined
    }))
  }

  async #program(): Promise<string> {
    const program = await findProgram('git', this.options.path)
    if (program) return program
    throw new Failure({ message: 'git is not on PATH.', remedy: 'Install git on the runner.' })
  }
}

async function readCommit(repository: Repository, id: string): Promise<Commit | undefined> {
  // The raw object names its parents even where a shallow history hides them.
  const [text, snapshot] = await Promise.all([
    repository.ask(['cat-file', 'commit', id]),
    repository.snapshot(id),
  ])
  if (text === undefined || !snapshot) return undefined
  const [header = '', message = ''] = text.split('\n\n')
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? []
  return { ...snapshot, id, parents, subject: message.trim().replace(/\s*\n\s*/g, ' ') }
}
