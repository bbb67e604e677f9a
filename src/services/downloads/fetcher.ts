import { runInNewContext } from 'node:vm'
import { SECOND } from '../../core/clock.js'
import { parseGitUrl } from '../../core/git-url.js'
import { Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import type { Remote } from '../git/fetch.js'
import type { Commit, Git } from '../git/git.js'
import { ChartRepositories } from './chart-repository.js'
import { bodyIfFound, Downloader, type Network, parseUrl } from './downloader.js'
import { Logins, type LoginSources } from './logins.js'
import { NotPublished } from './not-published.js'
import { type Layer, OciRepository, type RegistryContext } from './registry.js'
import { Store } from './store.js'
import { isVersion, newestIn } from './versions.js'

const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip'

export interface FetcherOptions extends Network, LoginSources {
  readonly git: Git
  /** Unset, nothing is kept between runs. */
  readonly cacheFolder?: string
}

/** In Flux's order of precedence. With none of them, the default branch. */
export interface GitReference {
  readonly commit?: string
  /** `refs/…`, or the name of a tag or a branch. */
  readonly name?: string
  readonly semver?: string
}

/** In Flux's order of precedence. With none of them, the tag `latest`. */
export interface ArtifactReference {
  readonly digest?: string
  readonly semver?: string
  readonly semverFilter?: string
  readonly tag?: string
  readonly mediaType?: string
  readonly isInsecure?: boolean
}

/**
 * Fetches what manifests name, each thing once in a run. Every method throws NotPublished if the
 * host says that there is no such thing, and another Failure if it cannot be had.
 */
export class Fetcher {
  readonly #context: RegistryContext
  readonly #charts: ChartRepositories
  readonly #repositories = new Memo<OciRepository>()
  readonly #files = new Memo<Promise<Buffer>>()
  readonly #refs = new Memo<Promise<ReadonlyMap<string, string>>>()

  constructor(private readonly options: FetcherOptions) {
    const downloader = new Downloader(options)
    const store = new Store(options.cacheFolder)
    this.#context = { downloader, store, logins: new Logins(options, downloader) }
    this.#charts = new ChartRepositories(downloader, store, async (address) => {
      const [, url = '', tag = ''] = /^(.*):([^:/]*)$/.exec(address) ?? []
      return (await this.#repository(url).layer(tag.replace('+', '_'), CHART_LAYER)).content
    })
  }

  /** A chart's archive, from a Helm repository of either type. */
  chart(url: string, name: string, range: string, isInsecure = false): Promise<Buffer> {
    return this.#files.get(JSON.stringify([url, name, range, isInsecure]), async () => {
      if (!url.startsWith('oci://')) return this.#charts.chart(url, name, range)
      const repository = this.#repository(`${url.replace(/\/+$/, '')}/${name}`, isInsecure)
      // A tag cannot hold a `+`.
      const version = isVersion(range)
        ? range
        : newest(
            (await repository.tags()).map((it) => it.replace('_', '+')),
            range,
            repository.name,
          )
      return (await repository.layer(version.replace('+', '_'), CHART_LAYER)).content
    })
  }

  async artifact(url: string, reference: ArtifactReference): Promise<Layer & { tag?: string }> {
    const { digest, semver, semverFilter, mediaType, isInsecure } = reference
    const repository = this.#repository(url, isInsecure)
    if (digest) return repository.layer(digest, mediaType)
    const tag = semver
      ? newest(matching(await repository.tags(), semverFilter), semver, repository.name)
      : (reference.tag ?? 'latest')
    return { ...(await repository.layer(tag, mediaType)), tag }
  }

  file(address: string): Promise<Buffer> {
    return this.#files.get(address, async () => {
      const url = parseUrl(address)
      const answer = await this.#context.downloader.get(url)
      if (answer.status !== 404) return bodyIfFound(answer, url.pathname)
      throw new NotPublished({ message: `${url.host} has no ${url.pathname}.` })
    })
  }

  /** An SSH address is read over HTTPS, since the key is in the cluster. */
  async commit(address: string, { commit, name, semver }: GitReference): Promise<Commit> {
    const { git } = this.options
    const remote = await this.#remoteAt(address)
    if (commit) return git.commit(commit.toLowerCase(), remote, this.#context.store)

    const hasAll = !semver && !/^refs\/(heads|tags)\//.test(name ?? '')
    const refs = await this.#refs.get(`${hasAll} ${remote.url}`, () => git.refsOf(remote, hasAll))
    const place = remote.url.replace(/^\w+:\/\//, '')
    const tags = [...refs.keys()].flatMap((ref) => /^refs\/tags\/(.+)/.exec(ref)?.[1] ?? [])
    const ref = name ?? (semver ? `refs/tags/${newest(tags, semver, place)}` : 'HEAD')
    const id = ['', 'refs/tags/', 'refs/heads/'].map((it) => refs.get(it + ref)).find(Boolean)
    if (id) return git.commit(id, remote, this.#context.store)
    throw new NotPublished({ message: `${place} has no ${ref}.` })
  }

  async #remoteAt(address: string): Promise<Remote> {
    const { guard, github } = this.options
    const { isSsh, host, path } = parseGitUrl(address) ?? {}
    const url = parseUrl(isSsh ? `https://${host?.replace(/^ssh\./, '')}/${path}` : address)
    const remote = { url: `${url.origin}${url.pathname}` }
    if (guard.check(url, github?.serverUrl) === 'listed') return remote
    const addresses = await guard.publicAddressesOf(url)
    return { ...remote, addresses: addresses.map(({ address }) => address) }
  }

  #repository(url: string, isInsecure = false): OciRepository {
    const create = (): OciRepository => new OciRepository(url, isInsecure, this.#context)
    return this.#repositories.get(`${isInsecure} ${url}`, create)
  }
}

function newest(versions: readonly string[], range: string, place: string): string {
  const version = newestIn(versions, range)
  if (version) return version
  throw new NotPublished({ message: `${place} has no version in the range ${range}.` })
}

/** The pattern is outside text. Unlike Go's, JavaScript's matching can take for ever. */
function matching(tags: string[], pattern: string | undefined): string[] {
  if (!pattern) return tags
  try {
    const code = 'tags.filter((tag) => new RegExp(pattern).test(tag))'
    return [...(runInNewContext(code, { tags, pattern }, { timeout: SECOND }) as string[])]
  } catch {
    throw new Failure({ message: 'Its semverFilter could not be applied here.' })
  }
}
