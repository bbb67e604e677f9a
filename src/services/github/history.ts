import * as z from 'zod'
import { gitHubRepository } from '../../core/git-url.js'
import type { CommitMessage, History } from '../../core/history.js'
import type { RunContext } from '../../core/run-context.js'
import { cache } from '../cache.js'
import { unless } from './errors.js'
import type { GitHub } from './github.js'

const COMMIT = z.object({ sha: z.string().regex(/^[0-9a-f]{40,64}$/) })
const COMPARISON = z.object({
  status: z.enum(['ahead', 'behind', 'diverged', 'identical']),
  ahead_by: z.int().nonnegative(),
})

const COMMITS = z.object({
  commits: z.array(z.object({ sha: z.string(), commit: z.object({ message: z.string() }) })),
})
const PAGE_SIZE = 100

type Comparison = z.infer<typeof COMPARISON>

/** Without a run's context, it knows the repositories on github.com. */
export function createHistory(github: GitHub, run?: RunContext): History {
  const resolved = cache<string | undefined>(github.clock, () => true)
  const branchTips = cache<string | undefined>(github.clock, () => false)
  const lists = cache<CommitMessage[]>(github.clock, () => true)
  const comparisons = cache<Comparison | undefined>(github.clock, (found) => found !== undefined)

  // GitHub answers 422 for an unknown ref. A 404 is a repository that the token cannot see.
  async function commitAt(repository: string, ref: string): Promise<string | undefined> {
    const commit = github.request(COMMIT, 'GET /repos/{owner}/{repo}/commits/{ref}', {
      ...partsOf(repository),
      ref: ref.replace(/^refs\//, ''),
      per_page: 1,
    })
    return (await unless([422], commit))?.sha
  }

  async function compare(repository: string, basehead: string): Promise<Comparison | undefined> {
    const comparison = github.request(COMPARISON, 'GET /repos/{owner}/{repo}/compare/{basehead}', {
      ...partsOf(repository),
      basehead,
      per_page: 1,
    })
    return unless([404], comparison)
  }

  async function listCommits(
    repository: string,
    basehead: string,
    count: number,
  ): Promise<CommitMessage[]> {
    const messages: CommitMessage[] = []
    for (let page = 1; page <= Math.ceil(count / PAGE_SIZE); page++) {
      const parameters = { ...partsOf(repository), basehead, per_page: PAGE_SIZE, page }
      const route = 'GET /repos/{owner}/{repo}/compare/{basehead}'
      const { commits } = await github.request(COMMITS, route, parameters)
      messages.push(...commits.map(({ sha, commit }) => ({ id: sha, message: commit.message })))
    }
    return messages
  }

  async function relation(
    repository: string,
    head: string,
    commit: string,
  ): Promise<Comparison | undefined> {
    const tip = head.startsWith('refs/')
      ? await branchTips(`${repository} ${head}`, () => commitAt(repository, head))
      : head
    if (tip === undefined) return undefined
    if (tip === commit) return { status: 'identical', ahead_by: 0 }
    const range = `${commit}...${tip}`
    return comparisons(`${repository} ${range}`, () => compare(repository, range))
  }

  return {
    repositoryAt(url) {
      const { hostname } = new URL(run?.serverUrl ?? 'https://github.com')
      const repository = gitHubRepository(url, hostname)?.toLowerCase()
      // GitHub ignores letter case. This spelling lets callers compare with `run.repository`.
      return repository === run?.repository.toLowerCase() ? run?.repository : repository
    },

    async contains(repository, head, commit) {
      const status = (await relation(repository, head, commit))?.status
      return status === 'ahead' || status === 'identical'
    },

    commitsBehind: async (repository, head, commit) =>
      (await relation(repository, head, commit))?.ahead_by,

    async messages(repository, head, commit) {
      const count = (await relation(repository, head, commit))?.ahead_by ?? 0
      const range = `${commit}...${head.replace(/^refs\/\w+\//, '')}`
      return lists(`${repository} ${range}`, () => listCommits(repository, range, count))
    },

    resolve: (repository, ref) => resolved(`${repository} ${ref}`, () => commitAt(repository, ref)),
  }
}

function partsOf(repository: string): { owner?: string; repo?: string } {
  const [owner, repo] = repository.split('/')
  return { owner, repo }
}
