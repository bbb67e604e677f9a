import { posix } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { Parser } from 'tar/parse'
import { Failure } from '../../core/problem.js'
import { MEGABYTE } from '../git/programs.js'
import { isSafePath } from '../git/snapshot.js'

const MAX_BYTES = 64 * MEGABYTE
const MAX_FILES = 20_000

/** Opens `.tar.gz` archives in memory. Its limits hold for all that it opens, such as subcharts. */
export class Unpacker {
  #bytes = 0
  #files = 0

  /** The regular files. Links are left out, as Flux leaves them out. */
  unpack(archive: Buffer): Map<string, Buffer> {
    const files = new Map<string, Buffer>()
    let fault: Failure | undefined
    const parser = new Parser({
      onwarn: () => (fault ??= new Failure({ message: 'The archive is damaged.' })),
      onReadEntry: (entry) => {
        const path = posix.normalize(entry.path.replaceAll('\\', '/'))
        if (/^(\.\.)?\//.test(path)) {
          fault ??= new Failure({ message: 'The archive has a file outside its own folder.' })
        }
        if (++this.#files > MAX_FILES) fault ??= tooLarge()
        const chunks: Buffer[] = []
        if (!fault && /^(Old|Contiguous)?File$/.test(entry.type) && isSafePath(path)) {
          entry.on('end', () => files.set(path, Buffer.concat(chunks)))
        }
        entry.on('data', (chunk) => chunks.push(chunk))
      },
    })
    parser.end(this.#inflate(archive))
    if (fault) throw fault
    return files
  }

  #inflate(archive: Buffer): Buffer {
    try {
      const tar = gunzipSync(archive, { maxOutputLength: MAX_BYTES - this.#bytes })
      this.#bytes += tar.length
      // The parser would inflate a second layer of compression, with no limit.
      const isCompressed = /^(1f8b|28b52ffd)/.test(tar.toString('hex', 0, 4))
      if (!isCompressed) return tar
    } catch (error) {
      if (error instanceof RangeError) throw tooLarge()
    }
    throw new Failure({ message: 'The archive is not a .tar.gz file.' })
  }
}

function tooLarge(): Failure {
  const limit = `${MAX_FILES} files or ${MAX_BYTES / MEGABYTE} MB`
  return new Failure({ message: `The archive holds more than ${limit}.` })
}
