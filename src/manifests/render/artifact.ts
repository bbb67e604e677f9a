import { createHash, randomUUID } from 'node:crypto'
import { posix } from 'node:path'
import ignore from 'ignore'
import { Memo } from '../../services/cache.js'
import type { TreeEntry, Snapshot } from '../../services/git/snapshot.js'
import { MEGABYTE } from '../../services/git/programs.js'
import { pastLimit } from './outcome.js'

const MAX_FILE_BYTES = 32 * MEGABYTE
const IGNORE_FILE = '.sourceignore'
const MAX_PREFETCHED_BYTES = 64 * 1024
const GIT_FILES = ['.git/', '.gitignore', '.gitmodules', '.gitattributes']
const DEFAULT_IGNORES = [
  ...['jpg', 'jpeg', 'gif', 'png', 'wmv', 'flv', 'tar.gz', 'zip'].map((type) => `*.${type}`),
  ...['.github/', '.circleci/', '.travis.yml', '.gitlab-ci.yml', 'appveyor.yml', '.drone.yml'],
  ...['cloudbuild.yaml', 'codeship-services.yml', 'codeship-steps.yml'],
  ...['.goreleaser.yml', '.sops.yaml', '.flux.yaml'],
]

interface Rule {
  readonly excludes: boolean
  matches(path: string): boolean
}

/**
 * Unlike Git, Flux lets `!` bring back a file in an excluded folder, so each rule stands alone.
 * Only patterns that all exclude can be one rule.
 */
function ruleOf(lines: readonly string[], prefix = ''): Rule {
  const pattern = ignore({ ignorecase: false, allowRelativePaths: true })
  pattern.add(lines.map((line) => line.replace(/^!/, '')))
  return {
    excludes: !lines[0]?.startsWith('!'),
    matches: (path) =>
      path.length > prefix.length &&
      path.startsWith(prefix) &&
      pattern.ignores(path.slice(prefix.length)),
  }
}

const ARTIFACTS = new WeakMap<Snapshot, Memo<Promise<Artifact>>>()

/** No source has files in `.git`, so remote bases are placed there. */
const MOUNT = /^\.git\/remote\/\w+(?=\/|$)/

/** The folder of the remote files that a path belongs to, if it does. */
export function mountOf(path: string): string | undefined {
  return MOUNT.exec(path)?.[0]
}

export type PathType = 'file' | 'folder' | 'missing' | 'ignored' | 'link' | 'submodule'

/** Why Flux does not have a path, to follow the path in a sentence. */
export const ABSENCES = {
  missing: 'does not exist',
  ignored: `is left out of the source by ${IGNORE_FILE} or by Flux's default ignore rules`,
  link: 'is or goes through a symbolic link, and Flux leaves links out of the source',
  submodule: 'is in a Git submodule, whose files are not read',
} as const

/** The files that source-controller hands on: regular files that no ignore rule leaves out. */
export class Artifact {
  /** Tells it from any other artifact, in the key of a memo. */
  readonly key = randomUUID()
  readonly #mounts = new Map<string, Artifact>()
  readonly #types = new Memo<PathType>()
  readonly #children = new Map<string, Set<string>>([['.', new Set()]])

  private constructor(
    private readonly snapshot: Snapshot,
    private readonly rules: readonly Rule[],
  ) {
    for (const file of snapshot.entries.keys()) {
      for (let path = file; path !== '.'; path = posix.dirname(path)) {
        const siblings = this.#children.get(posix.dirname(path)) ?? new Set()
        if (siblings.has(path)) break
        this.#children.set(posix.dirname(path), siblings.add(path))
      }
    }
  }

  /** `ignore` is that field of a source, whose rules follow those of the files. */
  static of(snapshot: Snapshot, ignore = ''): Promise<Artifact> {
    const artifacts = ARTIFACTS.get(snapshot) ?? new Memo()
    ARTIFACTS.set(snapshot, artifacts)
    return artifacts.get(ignore, () => Artifact.#read(snapshot, ignore))
  }

  static async #read(snapshot: Snapshot, ignore: string): Promise<Artifact> {
    // Read together, these take one git process, and not one for each level of bases.
    for (const [path, { size }] of snapshot.entries) {
      if (size < MAX_PREFETCHED_BYTES && /(^|\/)kustomization\.ya?ml$/.test(path)) {
        snapshot.read(path).catch(() => {})
      }
    }
    const files = [...snapshot.entries]
      .filter(([path, { type }]) => type === 'file' && posix.basename(path) === IGNORE_FILE)
      .map(([path]) => path)
      .sort((a, b) => a.length - b.length)
    const rulesIn = (text: string, prefix = ''): Rule[] =>
      text
        .split(/\r?\n/)
        .filter((line) => line.trim() !== '' && !line.startsWith('#'))
        .map((line) => ruleOf([line], prefix))
    const rules = await Promise.all(
      files.map(async (path) =>
        rulesIn((await snapshot.read(path)).toString(), path.slice(0, -IGNORE_FILE.length)),
      ),
    )
    const own = [...rules.flat(), ...rulesIn(ignore)]
    // One rule of the repository's own turns the defaults off.
    const builtIn = own.length > 0 ? GIT_FILES : [...GIT_FILES, ...DEFAULT_IGNORES]
    return new Artifact(snapshot, [ruleOf(builtIn), ...own])
  }

  /** The same commit, as another source with this `ignore` has it. */
  ignoring(ignore: string | undefined): Promise<Artifact> {
    return Artifact.of(this.snapshot, ignore)
  }

  /** Makes remote files readable below the folder that it gives. kustomize ignores none of them. */
  mount(address: string, snapshot: Snapshot): string {
    const folder = `.git/remote/${createHash('sha256').update(address).digest('hex').slice(0, 16)}`
    if (!this.#mounts.has(folder)) this.#mounts.set(folder, new Artifact(snapshot, []))
    return folder
  }

  get id(): string | undefined {
    return this.snapshot.id
  }

  /** Also of the files that are ignored. */
  get paths(): string[] {
    return [...this.snapshot.entries.keys()]
  }

  hasFilesOf({ snapshot: { entries } }: Artifact): boolean {
    const own = this.snapshot.entries
    return (
      own.size === entries.size && [...own].every(([path, { id }]) => entries.get(path)?.id === id)
    )
  }

  /** `path` is normalised, and from the root. */
  typeOf(path: string): PathType {
    const [holder, inner] = this.#holderOf(path)
    return holder.#types.get(inner, () => holder.#findType(inner))
  }

  #holderOf(path: string): [Artifact, string] {
    const mount = mountOf(path) ?? ''
    const mounted = this.#mounts.get(mount)
    return mounted ? [mounted, path.slice(mount.length + 1) || '.'] : [this, path]
  }

  #findType(path: string): PathType {
    if (this.#children.has(path)) {
      const isKept =
        path === '.' || !this.#isIgnored(`${path}/`) || this.filesBelow(path).length > 0
      return isKept ? 'folder' : 'ignored'
    }
    if (this.snapshot.entries.get(path)?.type === 'file') {
      return this.#isIgnored(path) ? 'ignored' : 'file'
    }
    for (let above = path; above !== posix.dirname(above); above = posix.dirname(above)) {
      const type = this.snapshot.entries.get(above)?.type
      if (type && type !== 'file') return type
    }
    return 'missing'
  }

  childrenOf(folder: string): string[] {
    return [...(this.#children.get(folder) ?? [])].sort()
  }

  filesBelow(folder: string): string[] {
    return this.childrenOf(folder).flatMap((path) => {
      if (this.#children.has(path)) return this.filesBelow(path)
      return this.typeOf(path) === 'file' ? [path] : []
    })
  }

  entryOf(path: string): TreeEntry | undefined {
    const [holder, inner] = this.#holderOf(path)
    return holder.snapshot.entries.get(inner)
  }

  async read(path: string): Promise<Buffer> {
    if ((this.entryOf(path)?.size ?? 0) > MAX_FILE_BYTES) {
      throw pastLimit(`${path} is larger than ${MAX_FILE_BYTES / MEGABYTE} MB.`)
    }
    const [holder, inner] = this.#holderOf(path)
    return holder.snapshot.read(inner)
  }

  async text(path: string): Promise<string> {
    return new TextDecoder().decode(await this.read(path))
  }

  #isIgnored(path: string): boolean {
    return this.rules.findLast((rule) => rule.matches(path))?.excludes ?? false
  }
}

/** A path of a Flux object, which Flux keeps inside the source whatever it says. */
export function pathInSource(path: string): string {
  return posix.resolve('/', path).slice(1) || '.'
}
