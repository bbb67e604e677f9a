/** A folder of a Git repository, as a kustomization file names it. */
export interface RemoteBase {
  readonly url: string
  readonly ref?: string
  readonly path: string
  /** kustomize first tries such an address as that of a file. */
  readonly mayBeFile: boolean
}

const HOST = /^([a-z]+:\/\/[^/]+\/|[\w-]+@[^/:]+[/:])(.+)$/i
/** Where the repository's own path ends, in kustomize's order of precedence. */
const REPOSITORY_ENDS = [
  /^(.*?_git\/[^/]+)(?:\/(.*))?$/,
  /^(.+?)\/\/(.*)$/,
  /^(.+?\.git)(?:\/(.*))?$/,
  /^([^/]+\/[^/]+)(?:\/(.*))?$/,
]

/** Nothing, if the address can only be a file's. */
export function parseRemoteBase(address: string): RemoteBase | undefined {
  const [place = '', query] = address.replace(/^git::/i, '').split('?')
  const [, host, rest = ''] =
    HOST.exec(place.replace(/^github\.com[/:]/i, 'https://github.com/')) ?? []
  const index = REPOSITORY_ENDS.findIndex((pattern) => pattern.test(rest))
  const [, repository, path = ''] = REPOSITORY_ENDS[index]?.exec(rest) ?? []
  const isHttp = /^https?:/i.test(address)
  if (!host || !repository || (isHttp && /\.(ya?ml|json)$/i.test(place))) return undefined
  const parameters = new URLSearchParams(query)
  const ref = parameters.get('ref') ?? parameters.get('version') ?? undefined
  const isPlain = index === REPOSITORY_ENDS.length - 1 && !ref
  return { url: host + repository, ref, path: path || '.', mayBeFile: isHttp && isPlain }
}
