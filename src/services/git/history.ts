import type { Clock } from '../../core/clock.js'
import type { History } from '../../core/history.js'
import { Failure } from '../../core/problem.js'
import { cache } from '../cache.js'
import { addressOf, type Remote } from './fetch.js'
import type { Git } from './git.js'
import type { Repository } from './repository.js'

const BRANCHES_AND_TAGS = ['--prune', '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*']

export interface GitHistory extends History {
  /** Whether any branch leads to the commit. */
  isOnBranch(repository: string, commit: string): Promise<boolean>
}

/**
 * The history of repositories on any Git host, each named `host/path`. Only `remotes` are asked.
 * A commit is known if a branch or a tag leads to it.
 */
export function createGitHistory(
  git: Pick<Git, 'historyMirror'>,
  clock: Clock,
  remotes: readonly Remote[],
): GitHistory {
  const byAddress = new Map(remotes.map((remote) => [addressOrNone(remote.url), remote]))
  const fetches = cache(clock, () => false)

  /** A commit that is already here never changes. Anything else needs a recent fetch. */
  async function lookUp(
    address: string,
    revision: string,
  ): Promise<{ repository: Repository; commit: string | undefined }> {
    const remote = byAddress.get(address)
    if (!remote) throw new Failure({ message: `${address} is not a source of this step.` })
    const { repository, fetch } = await git.historyMirror(remote)
    const known = /^[0-9a-f]{40}$/.test(revision) && (await repository.commitAt(revision))
    if (known) return { repository, commit: known }

    await fetches(address, () => fetch(BRANCHES_AND_TAGS))
    const isName = /^(refs\/[^\s:^~]+|[0-9a-f]{4,40})$/i.test(revision) && !revision.includes('@{')
    return { repository, commit: isName ? await repository.commitAt(revision) : undefined }
  }

  /** The commits that lead to `to` and not to `from`, in git's notation. */
  async function rangeOf(
    address: string,
    from: string,
    to: string,
  ): Promise<[Repository, string] | undefined> {
    const [start, end] = [await lookUp(address, from), await lookUp(address, to)]
    return start.commit && end.commit
      ? [end.repository, `${start.commit}..${end.commit}`]
      : undefined
  }

  async function count(address: string, from: string, to: string): Promise<number | undefined> {
    const [repository, range = ''] = (await rangeOf(address, from, to)) ?? []
    return repository && Number(await repository.require(['rev-list', '--count', range]))
  }

  return {
    repositoryAt(url) {
      const address = addressOrNone(url)
      return byAddress.has(address) ? address : undefined
    },
    contains: async (address, head, commit) => (await count(address, head, commit)) === 0,
    resolve: async (address, ref) => (await lookUp(address, ref)).commit,
    commitsBehind: (address, head, commit) => count(address, commit, head),
    async isOnBranch(address, id) {
      const { repository, commit } = await lookUp(address, id)
      if (!commit) return false
      const question = ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/heads']
      return (await repository.require(question)) !== ''
    },
    async messages(address, head, commit) {
      const [repository, range = ''] = (await rangeOf(address, commit, head)) ?? []
      return repository?.messages(range) ?? []
    },
  }
}

function addressOrNone(url: string): string | undefined {
  try {
    return addressOf(url)
  } catch {
    return undefined
  }
}
