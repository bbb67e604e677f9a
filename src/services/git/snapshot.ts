import { createHash } from 'node:crypto'

/** The files of a commit, of a merge, of the working tree, or of an archive. */
export interface Snapshot {
  /** The commit, or an OCI artifact's digest without its algorithm. */
  readonly id?: string
  /** By path from the repository's root, with forward slashes. Folders have no entry. */
  readonly entries: ReadonlyMap<string, TreeEntry>
  /** The content of an entry of type `file`. A link is never followed. */
  read(path: string): Promise<Buffer>
}

export interface TreeEntry {
  readonly type: 'file' | 'link' | 'submodule'
  /** Entries with the same id have the same content, in any snapshot. */
  readonly id: string
  readonly size: number
}

/** A hand-made commit can hold names such as `..`, which git itself would refuse to check out. */
export function isSafePath(path: string): boolean {
  return path.split(/[/\\]/).every((name) => !/^(\.{0,2}|\.git)$/i.test(name))
}

export function snapshotInMemory(files: ReadonlyMap<string, Buffer>, id?: string): Snapshot {
  const entries = [...files].map(([path, content]): [string, TreeEntry] => [
    path,
    { type: 'file', id: createHash('sha256').update(content).digest('hex'), size: content.length },
  ])
  return { id, entries: new Map(entries), read: async (path) => files.get(path) ?? Buffer.alloc(0) }
}
