export interface GitUrl {
  readonly isSsh: boolean
  readonly host: string
  readonly port?: string
  /** Without `.git`, and without a slash at either end. */
  readonly path: string
  /** Spelt as a URL, with its credentials. Unset if the text has neither a scheme nor a user. */
  readonly href?: string
}

const WITH_SCHEME =
  /^(?<scheme>[a-z]+):\/\/(?:[^/@]*@)?(?<host>\[[^/\]]+\]|[^/:]+)(?::(?<port>\d+)(?![^/]))?(?:[:/](?<path>.*))?$/i
/** `git@host:path`, as scp writes it. It has no port, so `git@host:123/shop` is a path. */
const WITHOUT_SCHEME = /^(?<user>\w[\w.-]*@)?(?<host>[^/:]+)[:/](?<path>.*)$/

/** Reads `https://host/path`, `ssh://git@host:22/path.git` and `git@host:path.git`. */
export function parseGitUrl(url: string): GitUrl | undefined {
  const parts = (WITH_SCHEME.exec(url.trim()) ?? WITHOUT_SCHEME.exec(url.trim()))?.groups
  if (!parts?.host) return undefined
  const { scheme, user, host, port } = parts
  const path = parts.path?.replace(/^\//, '') ?? ''
  return {
    isSsh: (scheme ?? 'ssh').toLowerCase() === 'ssh',
    host: host.toLowerCase(),
    port,
    path: path.replace(/(\.git)?\/*$/i, ''),
    href: scheme ? url.trim() : user && `ssh://${user}${host}/${path}`,
  }
}

/** `owner/name`, if the URL names a repository on the GitHub server `hostname`. */
export function gitHubRepository(url: string, hostname: string): string | undefined {
  const { host = '', path = '' } = parseGitUrl(url) ?? {}
  const isOnServer = [hostname, `www.${hostname}`, `ssh.${hostname}`].includes(host)
  return isOnServer && /^[\w-]+\/(?!\.+$)[\w.-]+$/.test(path) ? path : undefined
}

/** The server of a URL, spelt the same for HTTPS and SSH. */
export function hostOf(url: string | undefined): string | undefined {
  const parsed = parseGitUrl(url ?? '')
  if (!parsed) return url?.toLowerCase()
  const host = parsed.host.replace(/^(ssh|www)\./, '')
  return [undefined, '22', '443'].includes(parsed.port) ? host : `${host}:${parsed.port}`
}

/** One repository has many URLs: HTTPS or SSH, with `.git` or without, in any letter case. */
export function isSameRepository(a: string | undefined, b: string | undefined): boolean {
  const pathOf = (url = ''): string | undefined => parseGitUrl(url)?.path.toLowerCase()
  return hostOf(a) === hostOf(b) && pathOf(a) === pathOf(b)
}
