import * as z from 'zod'
import { Cancelled, Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import { Pages, parseObject } from '../http/answers.js'
import { bodyIfFound, type Download, type Downloader, parseUrl } from './downloader.js'
import type { Logins } from './logins.js'
import { NotPublished } from './not-published.js'
import { digestOf, type Store } from './store.js'

const ADDRESS = /^oci:\/\/([^/@?#\\]+)\/([a-z\d][a-z\d._-]*(?:\/[a-z\d][a-z\d._-]*)*)\/*$/
const FIRST_PAGE = '?n=1000'
const TAG = /^\w[\w.-]{0,127}$/
const DIGEST = /^sha256:[\da-f]{64}$/
const DOCKER_HUB = 'registry-1.docker.io'
/** Flux reaches these without TLS if it must, also where a source is not marked `insecure`. */
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/
const MANIFEST_TYPES = [
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.oci.image.index.v1+json',
]

const MANIFEST = z.object({
  layers: z.array(z.object({ mediaType: z.string(), digest: z.string().regex(DIGEST) })),
})
const TAGS = z.object({ tags: z.array(z.string()).nullable() })
const TOKEN = z.object({ token: z.string().optional(), access_token: z.string().optional() })

export interface Layer {
  readonly content: Buffer
  /** Of the manifest. */
  readonly digest: string
}

export interface RegistryContext {
  readonly downloader: Downloader
  readonly store: Store
  readonly logins: Logins
}

/** One repository of an OCI registry. */
export class OciRepository {
  readonly name: string
  readonly #host: string
  readonly #path: string
  readonly #schemes: readonly string[]
  readonly #answers = new Memo<Promise<Download>>()
  #authorization?: string

  constructor(
    url: string,
    isInsecure: boolean,
    private readonly context: RegistryContext,
  ) {
    const [, host, path] = ADDRESS.exec(url) ?? []
    if (!host || !path) throw new Failure({ message: 'Its address is not like oci://host/name.' })
    const isHub = /^(index\.|registry-1\.)?docker\.io$/.test(host)
    this.name = `${host}/${path}`
    this.#host = isHub ? DOCKER_HUB : host.toLowerCase()
    this.#path = isHub && !path.includes('/') ? `library/${path}` : path
    this.#schemes = isInsecure || LOOPBACK.test(host) ? ['https', 'http'] : ['https']
  }

  async tags(): Promise<string[]> {
    const tags: string[] = []
    const pages = new Pages(this.name)
    for (let query: string | undefined = FIRST_PAGE; query;) {
      pages.visit(query)
      const answer = await this.#getOnce(`tags/list${query}`)
      tags.push(...(this.#parse(TAGS, await this.#bodyOf(answer, 'tags')).tags ?? []))
      query = /<[^>?]*(\?[^>]*)>; *rel="?next/.exec(answer.headers.get('link') ?? '')?.[1]
    }
    return tags
  }

  /** The first layer, or the first of this type. `reference` is a tag or a digest. */
  async layer(reference: string, mediaType?: string): Promise<Layer> {
    const what = `${DIGEST.test(reference) ? 'digest' : 'tag'} ${reference}`
    if (!DIGEST.test(reference) && !TAG.test(reference)) {
      throw new Failure({ message: `'${reference}' is neither a tag nor a SHA-256 digest.` })
    }
    // Never from the cache: that one registry has a digest says nothing of another.
    const manifest = await this.#bodyOf(await this.#getOnce(`manifests/${reference}`), what)
    if (DIGEST.test(reference)) this.#requireDigest(manifest, reference)
    const layer = this.#parse(MANIFEST, manifest).layers.find(
      (it) => !mediaType || it.mediaType === mediaType,
    )
    if (!layer) {
      throw new NotPublished({
        message: `The ${what} of ${this.name} has no ${mediaType ?? ''} layer.`,
      })
    }
    const content = await this.context.store.blob(layer.digest, async () =>
      bodyIfFound(await this.#get(`blobs/${layer.digest}`), `a layer of ${this.#path}`),
    )
    this.#requireDigest(content, layer.digest)
    return { content, digest: digestOf(manifest) }
  }

  #requireDigest(content: Buffer, digest: string): void {
    if (digestOf(content) === digest) return
    throw new Failure({ message: `What ${this.name} sends does not have the digest ${digest}.` })
  }

  #parse<T>(shape: z.ZodType<T>, body: Buffer): T {
    const { data } = shape.safeParse(parseObject(body.toString()))
    if (data) return data
    throw new Failure({ message: `${this.name} does not answer as for a chart or an artifact.` })
  }

  async #bodyOf(answer: Download, what: string): Promise<Buffer> {
    if (answer.status === 404) {
      // Some registries say the same of a repository that they hide, and then list no tags either.
      const isVisible = (await this.#getOnce(`tags/list${FIRST_PAGE}`)).status === 200
      if (isVisible || /MANIFEST_UNKNOWN|NAME_UNKNOWN/.test(answer.body.toString())) {
        const message = `${this.name} has no ${what}.`
        const remedy = 'Check the name and the version, or publish it first.'
        throw new NotPublished({ message, remedy }, !isVisible)
      }
    }
    if (![401, 403].includes(answer.status)) return bodyIfFound(answer, this.#path)
    throw new Failure({
      message: `${this.name} is private, or does not exist.`,
      remedy: `Log in to ${this.#host} first, with \`docker login\` or \`helm registry login\`.`,
    })
  }

  #getOnce(path: string): Promise<Download> {
    return this.#answers.get(path, () => this.#get(path))
  }

  async #get(path: string): Promise<Download> {
    const answer = await this.#send(path)
    const challenge = answer.headers.get('www-authenticate')
    // The host that a redirect leads to has no say in where a login goes.
    if (answer.status !== 401 || !challenge || answer.url.host !== this.#origin(answer.url).host) {
      return answer
    }
    this.#authorization = await this.#authorize(challenge, answer.url)
    return this.#authorization ? this.#send(path) : answer
  }

  #origin({ protocol }: Pick<URL, 'protocol'>): URL {
    return parseUrl(`${protocol}//${this.#host}`)
  }

  async #send(path: string): Promise<Download> {
    const options = {
      headers: { accept: MANIFEST_TYPES.join() },
      authorization: this.#authorization,
    }
    const faults: unknown[] = []
    for (const scheme of this.#schemes) {
      const url = parseUrl(`/v2/${this.#path}/${path}`, this.#origin({ protocol: `${scheme}:` }))
      try {
        return await this.context.downloader.get(url, options)
      } catch (error) {
        if (error instanceof Cancelled) throw error
        faults.push(error)
      }
    }
    // A server without TLS fails the first try whatever else is wrong.
    throw /wrong version number|EPROTO/.test(String(faults[0])) ? faults.at(-1) : faults[0]
  }

  async #authorize(challenge: string, registry: URL): Promise<string | undefined> {
    const { downloader, logins } = this.context
    if (!/^bearer /i.test(challenge)) return logins.authorizationFor(this.#host)
    const field = (name: string): string =>
      new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1] ?? ''
    const realm = parseUrl(field('realm'))
    realm.searchParams.set('service', field('service'))
    realm.searchParams.set('scope', `repository:${this.#path}:pull`)
    const login = isOwnRealm(realm, registry) && (await logins.authorizationFor(this.#host))
    // A login that has expired must not shut out what is public.
    for (const authorization of login ? [login, undefined] : [undefined]) {
      const { status, body } = await downloader.get(realm, { authorization })
      const { data } = TOKEN.safeParse(parseObject(body.toString()))
      const token = status === 200 && (data?.token ?? data?.access_token)
      if (token) return `Bearer ${token}`
    }
    return undefined
  }
}

/** A registry names the service that issues its tokens. Only its own gets the registry's login. */
function isOwnRealm(realm: URL, registry: URL): boolean {
  if (realm.origin === registry.origin) return true
  const others = { [DOCKER_HUB]: 'auth.docker.io', 'registry.gitlab.com': 'gitlab.com' }
  return Object.entries(others).some(
    ([host, issuer]) => registry.host === host && realm.origin === `https://${issuer}`,
  )
}
