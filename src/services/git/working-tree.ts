import { randomUUID } from 'node:crypto'
import { lstat, readFile, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import type { Repository } from './repository.js'
import { type Entry, isSafePath, type Snapshot } from './snapshot.js'

/** What `git add --all` would commit: changed and new files, but none that Git ignores. */
export async function readWorkingTree(workspace: Repository): Promise<Snapshot> {
  const root = await realpath(await workspace.require(['rev-parse', '--show-toplevel']))
  const list = ['-C', root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard']
  const paths = (await workspace.require(list)).split('\0').map((path) => path.replace(/\/$/, ''))
  const realFolders = new Memo<Promise<string | undefined>>()
  const reading = randomUUID()
  const entries = new Map<string, Entry>()

  for (const path of paths.filter(isSafePath)) {
    const folder = dirname(join(root, path))
    const real = await realFolders.get(folder, () => realpath(folder).catch(() => undefined))
    // Git still lists the files of a folder that was deleted, or replaced by a link.
    const stats = real === folder && (await lstat(join(root, path)).catch(() => undefined))
    if (!stats) continue
    const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'submodule' : 'link'
    entries.set(path, { type, id: `${reading} ${path}`, size: stats.size })
  }

  const contents = new Memo<Promise<Buffer>>()
  return {
    entries,
    async read(path) {
      if (entries.get(path)?.type !== 'file') {
        throw new Failure({ message: `${path} is not a file.` })
      }
      return contents.get(path, () => readFile(join(root, path)))
    },
  }
}
