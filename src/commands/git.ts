import { Cancelled, problemOf } from '../core/problem.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { lazy, Memo } from '../services/cache.js'
import type { Remote } from '../services/git/fetch.js'
import type { GitHistory } from '../services/git/history.js'
import type { Host } from './run.js'

/** What git needs from the environment: proxies, certificates, and Windows's own folder. */
const GIT_VARIABLES = /^((https?|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR)|SystemRoot)$/i

/** What rests on the git program, which is loaded and started only when it is needed. */
export function gitServices(
  { githubToken: token }: Intent,
  { env, workspace, tempFolder, log }: Host,
  { run, clock, onReport }: Pick<Services, 'run' | 'clock' | 'onReport'>,
): Pick<Services, 'machine' | 'git' | 'gitHistory'> {
  const machine = { path: env.PATH ?? env.Path ?? '', tempFolder, clock }
  const git = lazy(async () => {
    const { Git } = await import('../services/git/git.js')
    const variables = Object.entries(env).flatMap(([name, value]) =>
      value && GIT_VARIABLES.test(name) ? [[name, value] as const] : [],
    )
    const created = new Git({
      ...machine,
      workspace,
      github: run && token && { serverUrl: run.serverUrl, token },
      env: Object.fromEntries(variables),
      userEnv: env,
      config: Array.from({ length: Number(env.GIT_CONFIG_COUNT) || 0 }, (_, index) => [
        env[`GIT_CONFIG_KEY_${index}`] ?? '',
        env[`GIT_CONFIG_VALUE_${index}`] ?? '',
      ]),
    })
    onReport(() => created.dispose())
    return created
  })

  async function readHistory(remote: Remote): Promise<GitHistory | undefined> {
    try {
      const { createGitHistory } = await import('../services/git/history.js')
      const history = createGitHistory(await git(), clock, [remote])
      // Any question makes it fetch, which shows whether it can.
      await history.resolve(history.repositoryAt(remote.url) ?? '', 'HEAD')
      return history
    } catch (error) {
      if (error instanceof Cancelled) throw error
      const { message, remedy = '' } = problemOf(error)
      log.info(`The history of ${remote.url} is not known. ${message} ${remedy}`.trim())
      return undefined
    }
  }
  const histories = new Memo<Promise<GitHistory | undefined>>()
  return {
    machine,
    git,
    gitHistory: (remote) => histories.get(remote.url, () => readHistory(remote)),
  }
}
