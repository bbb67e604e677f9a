import { createHash, randomUUID } from 'node:crypto'
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { HOUR } from '../../core/clock.js'
import { lazy, Memo } from '../cache.js'

const MAX_UNUSED_MS = 30 * 24 * HOUR

export function digestOf(content: Buffer): string {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`
}

/** Keeps downloads between runs, by digest. It is only a cache, so none of its faults counts. */
export class Store {
  /** Nothing, where the first download failed or had another digest. */
  readonly #blobs = new Memo<Promise<Buffer | undefined>>()
  readonly #prepare = lazy(async () => {
    const { folder = '' } = this
    await mkdir(folder, { recursive: true, mode: 0o700 })
    for (const path of (await readdir(folder)).map((name) => join(folder, name))) {
      if (Date.now() - (await stat(path)).mtimeMs > MAX_UNUSED_MS) await rm(path).catch(() => {})
    }
  })

  constructor(private readonly folder: string | undefined) {}

  /** What has this digest. A download that has another is handed on, and not kept. */
  async blob(digest: string, download: () => Promise<Buffer>): Promise<Buffer> {
    let own: Promise<Buffer> | undefined
    const shared = await this.#blobs.get(digest, async () => {
      const kept = await this.read(digest)
      if (kept && digestOf(kept) === digest) return kept
      const content = await (own = download()).catch(() => undefined)
      if (!content || digestOf(content) !== digest) return undefined
      await this.write(digest, content)
      return content
    })
    return shared ?? own ?? download()
  }

  async read(name: string): Promise<Buffer | undefined> {
    const path = this.#pathOf(name)
    if (!path) return undefined
    await utimes(path, new Date(), new Date()).catch(() => {})
    return readFile(path).catch(() => undefined)
  }

  async write(name: string, content: Buffer): Promise<void> {
    const path = this.#pathOf(name)
    if (!path) return
    const partial = `${path}.${randomUUID()}`
    await this.#prepare()
      .then(() => writeFile(partial, content))
      .then(() => rename(partial, path))
      .catch(() => {})
  }

  #pathOf(name: string): string | undefined {
    return this.folder && join(this.folder, name.replace(/\W/g, '-'))
  }
}
