import { devNull } from 'node:os'
import { MINUTE } from '../../core/clock.js'
import type { CommitMessage } from '../../core/history.js'
import { Failure } from '../../core/problem.js'
import { Memo } from '../cache.js'
import { type Exit, type Machine, MEGABYTE, runProgram } from './programs.js'
import { type TreeEntry, isSafePath, type Snapshot } from './snapshot.js'

const MAX_GIT_MS = 2 * MINUTE
const MAX_GIT_BYTES = 256 * MEGABYTE

export type GitConfig = readonly (readonly [key: string, value: string])[]

export interface GitSettings extends Machine {
  /** Variables that git needs on this machine, such as HTTPS_PROXY or SystemRoot. */
  readonly env?: Readonly<Record<string, string>>
  /** Added to every fetch, such as `url.<base>.insteadOf`. The machine's own is never read. */
  readonly config?: GitConfig
}

export interface Call {
  readonly input?: string | Buffer
  readonly config?: GitConfig
  readonly env?: Readonly<Record<string, string | undefined>>
}

const BASE_CONFIG: GitConfig = [
  // Only a fetch allows a protocol, so a partial clone never downloads into the workspace.
  ['protocol.allow', 'never'],
  // In a container job, the workspace belongs to another user.
  ['safe.directory', '*'],
  ['core.fsmonitor', 'false'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
]

const TYPES: Record<string, TreeEntry['type']> = { '120000': 'link', '160000': 'submodule' }

/** A Git repository on this machine. */
export class Repository {
  #batch: { ids: string[]; blobs: Promise<Map<string, Buffer>> } | undefined

  constructor(
    private readonly program: string,
    private readonly settings: GitSettings,
    readonly folder: string,
    /** By id. Repositories that share it read each file once, and give the same buffer for it. */
    private readonly blobs = new Memo<Promise<Buffer>>(),
  ) {}

  /** Configuration travels in the environment, so that no secret is on a command line. */
  run(args: readonly string[], { input, config = [], env }: Call = {}): Promise<Exit> {
    const pairs = [...BASE_CONFIG, ...config]
    const numbered = pairs.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ])
    return runProgram(this.settings.clock, {
      program: this.program,
      args,
      input,
      cwd: this.folder,
      env: {
        ...this.settings.env,
        PATH: this.settings.path,
        LC_ALL: 'C',
        GIT_CONFIG_GLOBAL: process.platform === 'win32' ? 'NUL' : devNull,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_TERMINAL_PROMPT: '0',
        GIT_OPTIONAL_LOCKS: '0',
        GIT_NO_LAZY_FETCH: '1',
        GIT_NO_REPLACE_OBJECTS: '1',
        GIT_CONFIG_COUNT: String(pairs.length),
        ...Object.fromEntries(numbered),
        ...env,
      },
      maxMs: MAX_GIT_MS,
      maxBytes: MAX_GIT_BYTES,
    })
  }

  /** What git prints, or undefined if it refuses. */
  async ask(args: readonly string[], call?: Call): Promise<string | undefined> {
    const { code, stdout } = await this.run(args, call)
    return code === 0 ? stdout.toString().replace(/\n$/, '') : undefined
  }

  async require(args: readonly string[], call?: Call): Promise<string> {
    const { code, stdout, stderr } = await this.run(args, call)
    if (code !== 0) throw new Failure({ message: `git ${args[0]} failed: ${stderr}` })
    return stdout.toString().replace(/\n$/, '')
  }

  commitAt(revision: string): Promise<string | undefined> {
    return this.ask(['rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`])
  }

  async messages(range: string): Promise<CommitMessage[]> {
    const log = await this.require(['log', '-z', '--format=%H %B', '--end-of-options', range, '--'])
    return [...log.matchAll(/(\w+) ([^\0]*)/g)].map(([, id = '', message = '']) => ({
      id,
      message,
    }))
  }

  /** Undefined unless the commit or tree is here with every one of its files. */
  async snapshot(id: string): Promise<Snapshot | undefined> {
    const listing = await this.ask(['ls-tree', '-r', '-l', '-z', '--full-tree', id])
    if (listing === undefined) return undefined
    const entries = new Map<string, TreeEntry>()
    for (const line of listing.split('\0').filter(Boolean)) {
      const tab = line.indexOf('\t')
      const [mode = '', , blob = '', size] = line.slice(0, tab).split(/ +/)
      if (size === 'BAD') return undefined
      const path = line.slice(tab + 1)
      const entry = { type: TYPES[mode] ?? 'file', id: blob, size: Number(size) || 0 }
      if (isSafePath(path)) entries.set(path, entry)
    }
    return {
      entries,
      read: async (path) => {
        const entry = entries.get(path)
        if (entry?.type !== 'file') throw new Failure({ message: `${path} is not a file.` })
        return this.blobs.get(entry.id, () => this.#readBlob(entry.id))
      },
    }
  }

  /** The reads of one turn of the event loop share one git process. */
  async #readBlob(id: string): Promise<Buffer> {
    if (!this.#batch) {
      const ids: string[] = []
      const blobs = new Promise(setImmediate).then(() => {
        this.#batch = undefined
        return this.#readBlobs(ids)
      })
      this.#batch = { ids, blobs }
    }
    this.#batch.ids.push(id)
    const blob = (await this.#batch.blobs).get(id)
    if (!blob) throw new Failure({ message: `git could not read the object ${id}.` })
    return blob
  }

  async #readBlobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const { stdout } = await this.run(['cat-file', '--batch'], { input: `${ids.join('\n')}\n` })
    const blobs = new Map<string, Buffer>()
    let offset = 0
    for (const id of ids) {
      const start = stdout.indexOf('\n', offset) + 1
      const [, type, size] = stdout.toString('utf8', offset, start).split(' ')
      const end = start + Number(size)
      if (type !== 'blob' || end >= stdout.length) break
      blobs.set(id, stdout.subarray(start, end))
      offset = end + 1
    }
    return blobs
  }
}
