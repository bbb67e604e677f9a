import { createHash } from 'node:crypto'
import type { Files } from './server.js'

// A commit's files and id, worked out without starting git. git confirms the id when it writes.

/** git may read a path with other characters, or with a part such as `..`, in its own way. */
export const isPlainPath = (path: string): boolean => /^(\.?\w[\w.-]*\/)*\.?\w[\w.-]*$/.test(path)

/** In git's order. Null deletes a file or a folder, and a file takes the place of either. */
export function withChanges(base: Files, changes: Record<string, string | null>): Files {
  const files = new Map(Object.entries(base))
  const folders = new Set(Object.keys(base).flatMap(foldersOf))
  for (const [path, text] of Object.entries(changes)) {
    if (folders.delete(path)) {
      for (const old of files.keys()) if (old.startsWith(`${path}/`)) files.delete(old)
    }
    files.delete(path)
    if (text === null) continue
    for (const folder of foldersOf(path)) {
      files.delete(folder)
      folders.add(folder)
    }
    files.set(path, text)
  }
  return Object.fromEntries([...files].sort(([left], [right]) => (left < right ? -1 : 1)))
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}

function hash(type: string, content: Buffer): Buffer {
  return createHash('sha1').update(`${type} ${content.length}\0`).update(content).digest()
}

function treeOf(files: [path: string, text: string][]): Buffer {
  // A folder sorts as its name with a slash after it.
  const entries = new Map<string, [string, string][]>()
  for (const [path, text] of files) {
    const [name = ''] = /^[^/]*\/?/.exec(path) ?? []
    if (!entries.has(name)) entries.set(name, [])
    entries.get(name)?.push([path.slice(name.length), text])
  }
  const lines = [...entries]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .flatMap(([name, inside]) =>
      name.endsWith('/')
        ? [Buffer.from(`40000 ${name.slice(0, -1)}\0`), treeOf(inside)]
        : [Buffer.from(`100644 ${name}\0`), hash('blob', Buffer.from(inside[0]?.[1] ?? ''))],
    )
  return hash('tree', Buffer.concat(lines))
}

export function commitId(files: Files, parents: string[], identity: string, message: string) {
  const header = [
    `tree ${treeOf(Object.entries(files)).toString('hex')}`,
    ...parents.map((id) => `parent ${id}`),
    `author ${identity}`,
    `committer ${identity}`,
  ]
  return hash('commit', Buffer.from(`${header.join('\n')}\n\n${message}`)).toString('hex')
}
