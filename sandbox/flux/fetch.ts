import { createHash } from 'node:crypto'
import maxSatisfying from 'semver/ranges/max-satisfying.js'
import minVersion from 'semver/ranges/min-version.js'
import validRange from 'semver/ranges/valid.js'
import type { Credentials, Files } from '../sources/server.js'
import type { GitRepository, Sources } from '../sources/sources.js'

export type SourceKind = 'GitRepository' | 'OCIRepository' | 'Bucket'

export interface SourceSpec {
  kind: SourceKind
  url: string
  ref: Partial<Record<'branch' | 'tag' | 'semver' | 'commit' | 'digest', string>>
  bucket: string
  interval: number
  suspend: boolean
  /** A manifest declares it, so its address may be a public one that no test has set up. */
  isDeclared?: boolean
  /** Fields that start a run when they change, and do nothing else here. */
  rest: unknown
}

export interface Fetched {
  /** The branch or tag in the revision, if it has one. */
  ref: string | undefined
  /** `sha1:<hex>` or `sha256:<hex>` */
  digest: string
  files: Files
}

export interface Artifact {
  /** As Flux spells it. */
  revision: string
  /** The bare commit, or the digest. */
  id: string
  files: Files
  storedAt: string
}

export interface FetchError {
  reason: string
  message: string
}

interface Request {
  sources: Sources
  spec: SourceSpec
  credentials: Credentials
  at: number
}

const TIMED_OUT = 'dial tcp: i/o timeout'
const UNAUTHORIZED = 'unexpected status code 401 Unauthorized'
const NO_MANIFEST = 'MANIFEST_UNKNOWN: manifest unknown'

function manifestError({ url, ref }: SourceSpec, cause: string): string {
  const [host, ...path] = url.replace('oci://', '').split('/')
  return `GET https://${host}/v2/${path.join('/')}/manifests/${ref.digest ?? ref.tag ?? 'latest'}: ${cause}`
}

export const isSsh = (url: string): boolean => /^(ssh:\/\/|git@)/.test(url)

/** Returns what was checked out, or why nothing was. */
function checkOut(repository: GitRepository, { spec, at }: Request): Fetched | string {
  const { commit, tag, semver, branch } = spec.ref
  const branches = repository.branches(at)
  const found = (ref: string | undefined, id: string): Fetched => ({
    ref,
    digest: `sha1:${id}`,
    files: repository.files(id),
  })
  const missing = (ref: string): string =>
    `unable to clone '${spec.url}': couldn't find remote ref "refs/${ref}"`

  if (commit) {
    if (branch && !branches.has(branch)) return missing(`heads/${branch}`)
    const heads = [...branches].filter(([name]) => !branch || name === branch)
    const isReachable =
      /^[0-9a-f]{40}$/i.test(commit) && heads.some(([, head]) => repository.contains(head, commit))
    return isReachable
      ? found(branch, commit.toLowerCase())
      : `unable to resolve commit object for '${commit}': object not found`
  }
  if (tag || semver) {
    const tags = repository.tags(at)
    const name = tag ?? maxSatisfying([...tags.keys()], semver ?? '')
    if (!name) return `no match found for semver: ${semver}`
    const target = tags.get(name)
    return target ? found(name, target.commit) : missing(`tags/${name}`)
  }
  const name = branch ?? 'master'
  const head = branches.get(name)
  return head ? found(name, head) : missing(`heads/${name}`)
}

function fetchGit(request: Request): Fetched | string {
  const { sources, spec, credentials, at } = request
  const repository = sources.find(spec.url)
  const failed = (cause: string): string => `unable to clone '${spec.url}': ${cause}`
  if (!repository) return failed('repository not found: ')
  if (repository.isDown(at)) return failed(TIMED_OUT)
  if (repository.accepts(credentials, at)) return checkOut(repository, request)
  return failed(
    isSsh(spec.url)
      ? 'ssh: handshake failed: ssh: unable to authenticate, attempted methods [none publickey], no supported methods remain'
      : 'authentication required: ',
  )
}

/** The version that a public registry gives for a range. It lacks those that contain `missing`. */
export function versionIn(range: string): string | undefined {
  if (range.includes('missing') || !validRange(range)) return undefined
  return maxSatisfying(['1.0.0'], range) ?? minVersion(range)?.version
}

/** Stands in for a chart in a public registry, which the sandbox cannot reach. */
function publicChart(spec: SourceSpec): Fetched | string {
  const { url, ref } = spec
  if (url.includes('refused')) return manifestError(spec, UNAUTHORIZED)
  const tag = ref.semver ? versionIn(ref.semver) : (ref.tag ?? 'latest')
  if (!tag) return `no match found for semver: ${ref.semver}`
  if (`${url}:${tag}`.includes('missing')) return manifestError(spec, NO_MANIFEST)
  const chart = `name: ${url.split('/').at(-1)}\nversion: ${versionIn(tag) ?? '1.0.0'}\n`
  return {
    ref: ref.digest ? undefined : tag,
    digest: ref.digest ?? `sha256:${createHash('sha256').update(`${url}:${tag}`).digest('hex')}`,
    files: { 'Chart.yaml': chart },
  }
}

function fetchOci({ sources, spec, credentials, at }: Request): Fetched | string {
  const registry = sources.findOci(spec.url)
  if (!registry && spec.isDeclared) return publicChart(spec)
  if (!registry) return 'NAME_UNKNOWN: repository name not known to registry'
  if (registry.isDown(at)) return TIMED_OUT
  if (!registry.accepts(credentials, at)) return manifestError(spec, UNAUTHORIZED)
  const { digest, semver, tag = 'latest' } = spec.ref
  const name = digest ?? (semver ? maxSatisfying(registry.tags(at), semver) : tag)
  if (!name) return `no match found for semver: ${semver}`
  const content = registry.pull(name, at)
  if (!content) return manifestError(spec, NO_MANIFEST)
  return { ref: digest ? undefined : name, ...content }
}

function fetchBucket({ sources, spec, credentials, at }: Request): Fetched | string {
  const bucket = sources.findBucket(spec.url, spec.bucket)
  if (!bucket) return 'bucket not found'
  if (bucket.isDown(at)) return TIMED_OUT
  if (!bucket.accepts(credentials, at)) return 'Access Denied.'
  return { ref: undefined, ...bucket.download(at) }
}

/** Each kind's way to fetch, and its words. */
export const SOURCE_KINDS = {
  GitRepository: {
    fetch: fetchGit,
    urlPattern: /^(https?:\/\/|ssh:\/\/|git@)\S+$/,
    failure: (cause: string): FetchError => ({
      reason: 'GitOperationFailed',
      message: `failed to checkout and determine revision: ${cause}`,
    }),
    found: (revision: string) => `new upstream revision '${revision}'`,
    stored: (revision: string) => `stored artifact for revision '${revision}'`,
  },
  OCIRepository: {
    fetch: fetchOci,
    urlPattern: /^oci:\/\/\S+$/,
    failure: (cause: string): FetchError => ({
      reason: 'OCIArtifactPullFailed',
      message: `failed to determine artifact digest: ${cause}`,
    }),
    found(revision: string, url: string) {
      const ref = revision.startsWith('sha256:') ? `@${revision}` : `:${revision.split(/[@/]/)[0]}`
      return `new revision '${revision}' for '${url.replace('oci://', '')}${ref}'`
    },
    stored: (revision: string) => `stored artifact for digest '${revision}'`,
  },
  Bucket: {
    fetch: fetchBucket,
    urlPattern: /^\S+$/,
    failure: (cause: string): FetchError => ({
      reason: 'BucketOperationFailed',
      message: `failed to confirm existence of bucket: ${cause}`,
    }),
    found: (revision: string) => `new upstream revision '${revision}'`,
    stored: (revision: string) => `stored artifact: revision '${revision}'`,
  },
}
