import { realpath } from 'node:fs/promises'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { unescape } from 'node:querystring'
import type { CommandName } from '../../commands/table.js'
import { parseGitUrl } from '../../core/git-url.js'
import type { Log } from '../../core/log.js'
import { Failure } from '../../core/problem.js'
import type { Redactor } from '../../core/redactor.js'
import type { RunContext } from '../../core/run-context.js'
import type { Terminal } from './terminal.js'
import type { UserGit } from './user-git.js'

export interface Checkout {
  /** Its `repository` is empty if there is no remote on a Git host. */
  readonly context: RunContext
  /** The remote as git has it. It may hold a credential, so it is never shown. */
  readonly remoteUrl?: string
  readonly hasEdits: boolean
}

/** Where a repository is on the web, which is also where Flux can read it over HTTPS. */
export type Address = Pick<RunContext, 'serverUrl' | 'repository'>

/** Azure Repos has other hosts and paths for SSH. */
const AZURE_REPOS_HOST = /^(ssh\.dev\.azure\.com|vs-ssh\.visualstudio\.com)$/
const AZURE_REPOS_PATH = /^v3\/([^/]+\/[^/]+)\/([^/]+)$/

/** Without any credential. A path on this machine has no address. */
export function webAddressOf(url: string): Address | undefined {
  const isWeb = /^https?:/i.test(url)
  if (isWeb ? !URL.canParse(url) : !/^(ssh:\/\/|[^/\\:]{2,}:(?![/:]))/.test(url)) return undefined
  const web = isWeb ? new URL(url) : undefined
  const { host = '', path = '' } = parseGitUrl(web ? web.origin + web.pathname : url) ?? {}
  if (!path || `${host}${path}`.includes('@')) return undefined
  if (AZURE_REPOS_HOST.test(host)) {
    const repository = path.replace(AZURE_REPOS_PATH, '$1/_git/$2')
    return { serverUrl: 'https://dev.azure.com', repository }
  }
  return { serverUrl: web?.origin ?? `https://${host.replace(/^ssh\./, '')}`, repository: path }
}

export function urlOf({ serverUrl, repository }: Address): string {
  return `${serverUrl}/${repository}`
}

/** The checkout that the current folder is in, if it has a commit. */
export async function readCheckout(
  git: UserGit,
  env: Terminal['env'],
  redactor: Redactor,
  log: Log,
): Promise<Checkout | undefined> {
  if (!(await git.program().catch(() => undefined))) return undefined
  const head = await git.run(['rev-parse', '--verify', '--quiet', 'HEAD'])
  if (head.code !== 0) {
    // Such as a checkout that belongs to another user, as it may in a container.
    const isRefusal = head.stderr !== '' && !head.stderr.includes('not a git repository')
    if (isRefusal) log.warn({ message: `git does not read this checkout. ${head.stderr}` })
    return undefined
  }
  const commit = head.stdout.toString().trim()
  const [ref, remotes, edits] = await Promise.all([
    git.ask('symbolic-ref', '--quiet', 'HEAD'),
    git.ask('remote').then((names) => names?.split('\n') ?? []),
    git.ask('status', '--porcelain'),
  ])
  const ownRef = ref ?? pipelineRef(env, commit) ?? ''
  const branch = /^refs\/heads\/(.+)/.exec(ownRef)?.[1]
  const tracked = branch && (await git.ask('config', `branch.${branch}.remote`))
  const remote =
    remotes.length === 1
      ? remotes[0]
      : [tracked, 'origin'].find((one) => remotes.includes(one ?? ''))
  const remoteHead = `refs/remotes/${remote}/HEAD`
  const [remoteUrl, defaultRef] = await Promise.all([
    git.ask('config', `remote.${remote}.url`),
    git.ask('symbolic-ref', '--quiet', remoteHead),
  ])
  const password = URL.parse(remoteUrl ?? '')?.password
  if (password) redactor.protect(unescape(password))
  const address = webAddressOf(remoteUrl ?? '')
  return {
    remoteUrl: address && remoteUrl,
    hasEdits: edits !== undefined,
    context: {
      ...(address ?? { serverUrl: '', repository: '' }),
      ...{ isLocal: true, commit, branch },
      tag: /^refs\/tags\/(.+)/.exec(ownRef)?.[1],
      defaultBranch: defaultRef?.replace(`refs/remotes/${remote}/`, '') ?? env.CI_DEFAULT_BRANCH,
      // Only GitHub could tell these.
      ...{ apiUrl: '', repositoryId: '', isPrivate: false, eventName: '', runUrl: '' },
    },
  }
}

/** A folder as it was typed, as a path from the root of the repository. */
export async function pathInCheckout(folder: string, cwd: string, git: UserGit): Promise<string> {
  const path = await realpath(resolve(cwd, folder)).catch(() => undefined)
  const root = await git.ask('rev-parse', '--show-toplevel')
  const inside = path && root && relative(root, path).replaceAll(sep, '/')
  if (typeof inside === 'string' && !/^\.\.(\/|$)/.test(inside) && !isAbsolute(inside)) {
    return `./${inside}`
  }
  throw new Failure({
    message: path
      ? 'The folder is not in the Git repository that the current folder is in.'
      : 'There is no such folder.',
    remedy: 'Run the command in the repository, and name the folder that Flux applies.',
  })
}

/** Azure Pipelines and GitLab check out a bare commit, and name its ref in variables. */
function pipelineRef(env: Terminal['env'], commit: string): string | undefined {
  if (env.BUILD_SOURCEVERSION === commit) return env.BUILD_SOURCEBRANCH
  if (env.CI_COMMIT_SHA !== commit) return undefined
  return env.CI_COMMIT_TAG
    ? `refs/tags/${env.CI_COMMIT_TAG}`
    : `refs/heads/${env.CI_COMMIT_REF_NAME}`
}

/** Only `check` can do without a remote. It compares with the last commit that is known to be pushed. */
export async function contextFor(
  command: CommandName,
  { context, remoteUrl }: Checkout,
  git: UserGit,
): Promise<RunContext | undefined> {
  if (command !== 'check') return remoteUrl ? context : undefined
  const pushed =
    (await git.ask('merge-base', 'HEAD', '@{upstream}')) ??
    (await git.ask('merge-base', 'HEAD', 'refs/remotes/origin/HEAD'))
  return { ...context, commitBeforePush: pushed ?? context.commit }
}
