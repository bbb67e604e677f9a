import { mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { isSameRepository } from '../../core/git-url.js'
import type { History } from '../../core/history.js'
import { Failure } from '../../core/problem.js'
import { lazy, Memo } from '../../services/cache.js'
import { addressOf } from '../../services/git/fetch.js'
import type { Mirror } from '../../services/git/git.js'
import { createGitHistory } from '../../services/git/history.js'
import { type GitConfig, Repository } from '../../services/git/repository.js'
import { webAddressOf, type Checkout, urlOf } from './checkout.js'
import type { UserGit } from './user-git.js'

/** The settings with which git reaches a remote. A pipeline keeps its token in one of them. */
const ACCESS_SETTINGS = '^(http\\.|credential\\.|url\\.|core\\.sshcommand$)'

/**
 * History from the remotes themselves, on any Git host, read with the user's own access. The
 * checkout's refs would not do: they may be shallow or out of date, and hold unpushed commits.
 */
export function remoteHistory(
  git: UserGit,
  checkout: Checkout | undefined,
  tempFolder: string,
): History {
  const own = checkout?.remoteUrl ? { ...checkout.context, url: checkout.remoteUrl } : undefined
  const urls = new Map(own ? [[own.repository, own.url]] : [])
  const histories = new Memo<History>()

  function repositoryAt(url: string): string | undefined {
    const address = webAddressOf(url)
    if (!address) return undefined
    if (own && isSameRepository(urlOf(address), urlOf(own))) return own.repository
    if (!urls.has(urlOf(address))) urls.set(urlOf(address), url)
    return urlOf(address)
  }

  /** Each repository has a history of its own, in which it goes by another name. */
  function historyOf(repository: string): [History, string] {
    const url = urls.get(repository) ?? ''
    const history = histories.get(repository, () => {
      const historyMirror = lazy(() => createMirror(git, url, url === own?.url, tempFolder))
      return createGitHistory({ historyMirror }, git.clock, [{ url }])
    })
    return [history, history.repositoryAt(url) ?? repository]
  }

  const remotes: History = {
    repositoryAt,
    contains(repository, head, commit) {
      const [history, name] = historyOf(repository)
      return history.contains(name, head, commit)
    },
    commitsBehind(repository, head, commit) {
      const [history, name] = historyOf(repository)
      return history.commitsBehind(name, head, commit)
    },
    messages(repository, head, commit) {
      const [history, name] = historyOf(repository)
      return history.messages(name, head, commit)
    },
    resolve(repository, ref) {
      const [history, name] = historyOf(repository)
      return history.resolve(name, ref)
    },
    async requireCommit(url, commit, branch) {
      const repository = repositoryAt(url) ?? ''
      const isThere = branch
        ? await remotes.contains(repository, `refs/heads/${branch}`, commit)
        : await remotes.resolve(repository, commit)
      if (isThere) return
      throw new Failure({
        message: `${url} does not have the commit ${commit.slice(0, 7)}${branch ? ` on the branch ${branch}` : ''}, so Flux could not fetch it.`,
        remedy: 'Push it first. `azure-gitops check` shows what unpushed work would change.',
      })
    },
  }
  return remotes
}

/** An empty repository for the commits of `url`, so that the checkout is never changed. */
async function createMirror(
  git: UserGit,
  url: string,
  isOwn: boolean,
  tempFolder: string,
): Promise<Mirror> {
  const folder = await mkdtemp(join(tempFolder, 'history-'))
  const repository = new Repository(
    await git.program(),
    { path: git.path, clock: git.clock, tempFolder },
    folder,
  )
  await repository.require(['init', '--quiet', '--bare', '--template='])
  const config: GitConfig = [
    // The checkout's own settings may hold a token, which is for its remote alone.
    ...(isOwn ? await accessSettings(git) : []),
    ['remote.mirrored.url', url],
    ['maintenance.auto', 'false'],
  ]
  const command = ['--git-dir', folder, 'fetch', '--quiet', '--no-tags', '--filter=tree:0']
  return {
    repository,
    async fetch(refs) {
      const { code, stderr } = await git.run([...command, 'mirrored', ...refs], config)
      if (code === 0) return
      const [cause = ''] = stderr.split('\n').filter((line) => !/^warning:/i.test(line))
      throw new Failure({
        message: `git could not fetch from ${addressOf(url)}: ${cause.trim().replace(/^(fatal|error): /, '')}`,
        remedy:
          'Make `git fetch` work there without a prompt, with a credential helper or `ssh-add`. In Azure Pipelines, check out with `persistCredentials: true`.',
      })
    },
  }
}

/** Those that git would not find from another repository. Given twice, a header is sent twice. */
async function accessSettings(git: UserGit): Promise<GitConfig> {
  const query = ['config', '--local', '--includes', '--null', '--get-regexp', ACCESS_SETTINGS]
  const entries = (await git.run(query)).stdout.toString().split('\0').filter(Boolean)
  return entries.map((entry) => {
    const [key = '', ...lines] = entry.split('\n')
    return [key, lines.length > 0 ? lines.join('\n') : 'true']
  })
}
