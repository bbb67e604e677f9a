import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import * as z from 'zod'
import { Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import { bodyIfFound, type Downloader, parseUrl } from './downloader.js'
import { NotPublished } from './not-published.js'
import type { Store } from './store.js'
import { newestIn } from './versions.js'

const INDEX = z.object({ entries: z.record(z.string(), z.unknown()) })
const VERSIONS = z.array(
  z
    .object({ version: z.string(), urls: z.array(z.string()), digest: z.string().nullish() })
    .nullable()
    .catch(null),
)

/** Helm's chart repositories over HTTP. An index is read once in a run, and never kept. */
export class ChartRepositories {
  readonly #indexes = new Memo<Promise<string>>()
  readonly #versions = new Memo<z.infer<typeof VERSIONS>>()

  constructor(
    private readonly downloader: Downloader,
    private readonly store: Store,
    /** An index may point into a registry. */
    private readonly fromRegistry: (url: string) => Promise<Buffer>,
  ) {}

  async chart(repository: string, name: string, range: string): Promise<Buffer> {
    const base = parseUrl(repository)
    base.pathname = base.pathname.replace(/\/*$/, '/')
    const index = await this.#indexes.get(base.href, async () => {
      const headers = { 'Accept-Encoding': 'gzip' }
      const answer = await this.downloader.get(within(base, 'index.yaml'), { headers })
      return bodyIfFound(answer, `${base.pathname}index.yaml`).toString()
    })
    const entries = this.#versions
      .get(`${base.href} ${name}`, () => versionsIn(index, name, base))
      .filter((entry) => entry !== null)
    const versions = entries.map(({ version }) => version)
    const chosen = newestIn(versions, range)
    const { urls: [address] = [], digest } = entries.find((it) => it.version === chosen) ?? {}
    if (!address) {
      const place = `${base.host}${base.pathname}`
      const newest = newestIn(versions, '*')
      throw new NotPublished(
        {
          message: `${place} has no ${newest ? `version ${range} of the ` : ''}chart ${name}.`,
          remedy: newest ? `Its newest version is ${newest}.` : "Check the chart's name.",
        },
        versions.length === 0,
      )
    }
    if (address.startsWith('oci://')) return this.fromRegistry(address)
    const url = within(base, address)
    const download = async (): Promise<Buffer> =>
      bodyIfFound(await this.downloader.get(url), `${name} ${chosen}`)
    // Flux does not hold a chart to the digest that the index gives.
    return digest
      ? this.store.blob(`sha256:${digest.replace(/^sha256:/, '')}`, download)
      : download()
  }
}

/** A repository's query, such as a signature, goes with each of its relative addresses. */
function within(base: URL, address: string): URL {
  const url = parseUrl(address, base)
  if (!URL.canParse(address)) url.search = base.search
  return url
}

/** An index can have tens of megabytes. In Helm's own layout, only one chart's lines are parsed. */
function versionsIn(index: string, name: string, { host }: URL): z.infer<typeof VERSIONS> {
  const start = index.indexOf(`\n  ${name}:\n  - `)
  const nextKey = /\n {0,2}[^\s#-]/g
  nextKey.lastIndex = start + 1
  const own = start < 0 ? index : `entries:${index.slice(start, nextKey.exec(index)?.index)}\n`
  for (const text of new Set([own, index])) {
    try {
      const { entries } = INDEX.parse(load(text, { schema: FAILSAFE_SCHEMA, json: true }))
      return Object.hasOwn(entries, name) ? VERSIONS.parse(entries[name]) : []
    } catch {
      continue
    }
  }
  throw new Failure({ message: `${host} does not answer with the index of a chart repository.` })
}
