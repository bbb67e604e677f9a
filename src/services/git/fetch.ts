import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseGitUrl } from '../../core/git-url.js'
import { Failure } from '../../core/problem.js'
import { Secret } from '../../core/secret.js'
import type { Call, GitConfig, Repository } from './repository.js'

/** A repository on a Git host, with what the step was given for it. Nothing is base64. */
export interface Remote {
  readonly url: string
  readonly httpsUser?: string
  readonly httpsKey?: Secret
  readonly httpsCaCert?: string
  readonly sshPrivateKey?: Secret
  readonly sshKnownHosts?: string
  /** The only addresses at which an HTTPS host may be reached. */
  readonly addresses?: readonly string[]
}

/** The GitHub that runs the job, and the job's token. */
export interface GitHubAccess {
  readonly serverUrl: string
  readonly token: Secret
}

function parse(url: string): URL {
  const { href = '' } = parseGitUrl(url) ?? {}
  if (/^(https?|ssh):/i.test(href) && URL.canParse(href)) return new URL(href)
  throw new Failure({ message: 'The Git URL is neither an HTTPS nor an SSH address.' })
}

/** The same for all spellings of one repository on one host, and free of credentials. */
export function addressOf(url: string): string {
  const { host, pathname } = parse(url)
  return `${host.replace(/:22$/, '')}${pathname.replace(/(\.git)?\/*$/, '')}`
}

/**
 * Moves a password out of the URL, which git puts on its helper's command line. A repository on
 * the job's own GitHub with no credential of its own is read with the job's token.
 */
export function withCredential(remote: Remote, github: GitHubAccess | undefined): Remote {
  const url = parse(remote.url)
  const isSsh = url.protocol === 'ssh:'
  if (isSsh && remote.sshPrivateKey) return { ...remote, url: remote.url.trim() }

  const httpsUser = remote.httpsUser ?? decodeURIComponent(url.username)
  const inUrl = url.password ? new Secret(decodeURIComponent(url.password)) : undefined
  const httpsKey = isSsh ? undefined : (remote.httpsKey ?? inUrl)
  const server = github && new URL(github.serverUrl)
  const isOnGitHub = isSsh ? url.hostname === server?.hostname : url.origin === server?.origin
  if (server && isOnGitHub && !httpsKey) {
    const overHttps = `${server.origin}${url.pathname}`
    return { ...remote, url: overHttps, httpsUser: 'x-access-token', httpsKey: github.token }
  }
  if (!isSsh) return { ...remote, url: `${url.origin}${url.pathname}`, httpsUser, httpsKey }
  throw new Failure({
    message: `${addressOf(remote.url)} is reached over SSH, and this step has no key for it.`,
    remedy: 'Give the step the SSH private key of the source.',
  })
}

async function accessTo(remote: Remote, folder: string): Promise<Required<Omit<Call, 'input'>>> {
  const save = async (name: string, text: string): Promise<string> => {
    // ssh refuses a key with Windows line endings, or without a last newline.
    const clean = `${text.replaceAll('\r\n', '\n').trim()}\n`
    await writeFile(join(folder, name), clean, { mode: 0o600 })
    return name
  }
  if (!/^https?:/.test(remote.url)) {
    const options = [
      'BatchMode=yes',
      'IdentitiesOnly=yes',
      'IdentityAgent=none',
      `IdentityFile=${await save('ssh-key', remote.sshPrivateKey?.reveal() ?? '')}`,
      `UserKnownHostsFile=${await save('known-hosts', remote.sshKnownHosts ?? '')}`,
      `StrictHostKeyChecking=${remote.sshKnownHosts ? 'yes' : 'accept-new'}`,
    ]
    const command = `ssh -F none ${options.map((option) => `-o ${option}`).join(' ')}`
    return { config: [['protocol.ssh.allow', 'always']], env: { GIT_SSH_COMMAND: command } }
  }
  const config: [string, string][] = [
    ['protocol.https.allow', 'always'],
    ['protocol.http.allow', 'always'],
    // git would send the header on to whichever host a redirect names.
    ['http.followRedirects', 'false'],
  ]
  if (remote.httpsKey) {
    const pair = `${remote.httpsUser || 'git'}:${remote.httpsKey.reveal().trim()}`
    config.push([
      'http.extraHeader',
      `Authorization: Basic ${Buffer.from(pair).toString('base64')}`,
    ])
  }
  if (remote.addresses) {
    const { hostname, port } = new URL(remote.url)
    const addresses = remote.addresses.map((it) => (it.includes(':') ? `[${it}]` : it))
    config.push(['http.curloptResolve', `${hostname}:${port || 443}:${addresses.join()}`])
  }
  if (remote.httpsCaCert) {
    config.push(['http.sslCAInfo', join(folder, await save('ca.pem', remote.httpsCaCert))])
  }
  return { config, env: {} }
}

const REDIRECTED = /returned error: 30\d/
const REFUSED = /could not read Username|Authentication failed|error: 40[13]|Permission denied/

/** A host hides a repository from a key that may not read it. A list of addresses, or a proxy, refuses only this machine. */
export function refusesKey(stderr: string): boolean {
  const isAboutMachine = /\bIP\b|CONNECT|proxy/.test(stderr)
  return !isAboutMachine && (REFUSED.test(stderr) || /repository (\S+ )?not found/i.test(stderr))
}

/** Fetches into a repository of our own. `remote` has been through `withCredential`. */
export async function fetchInto(
  repository: Repository,
  remote: Remote,
  args: readonly string[],
  extraConfig: GitConfig = [],
): Promise<void> {
  const command = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', 'origin', ...args]
  await askRemote(repository, remote, command, extraConfig)
}

/** Runs a command in which `origin` is the remote, and gives what it prints. */
export async function askRemote(
  repository: Repository,
  remote: Remote,
  command: readonly string[],
  extraConfig: GitConfig = [],
): Promise<string> {
  const { config, env } = await accessTo(remote, repository.folder)
  const from = (url: string): Call => ({
    config: [...config, ['remote.origin.url', url], ...extraConfig],
    env,
  })
  let exit = await repository.run(command, from(remote.url))
  // GitLab redirects an address without `.git` to the one with it.
  if (REDIRECTED.test(exit.stderr) && !remote.url.endsWith('.git')) {
    const retried = await repository.run(command, from(remote.url.replace(/\/*$/, '.git')))
    if (retried.code === 0) exit = retried
  }
  if (exit.code === 0) return exit.stdout.toString()

  const message = `git could not fetch from ${addressOf(remote.url)}`
  const detail = exit.stderr.replaceAll(remote.httpsKey?.reveal().trim() || '***', '***')
  if (REDIRECTED.test(detail)) {
    const remedy = 'Use the address that the repository has now.'
    throw new Failure({ message: `${message}: it redirects to another address.`, detail, remedy })
  }
  if (REFUSED.test(detail)) {
    const remedy = 'Give the step a token or key that can read the repository.'
    throw new Failure({ message: `${message}: access was refused.`, detail, remedy })
  }
  const [cause = ''] = detail.split('\n').filter((line) => !line.startsWith('warning:'))
  throw new Failure({ message: `${message}: ${cause.replace(/^(fatal|error): /, '')}`, detail })
}
