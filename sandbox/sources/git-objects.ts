import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { devNull, tmpdir } from 'node:os'
import { join } from 'node:path'
import { commitId, isPlainPath, withChanges } from './git-ids.js'
import type { Files } from './server.js'

export interface Recipe {
  parents: string[]
  files: Record<string, string | null>
  message: string
}

export interface Tag {
  commit: string
  annotated: boolean
}

const IDENTITY = 'Sandbox <sandbox@example.invalid> 1767225600 +0000'
const SCRATCH_REF = 'refs/sandbox/import'
const NO_COMMIT = '0'.repeat(40)

// Identity and date are fixed, so a recipe always gives the same commit. What git has answered
// once holds for every repository in the process, and a repeated history spawns nothing.
const idsByRecipe = new Map<string, string>()
const filesById = new Map<string, Files>()

const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`

function importCommand({ parents, files, message }: Recipe, nameOf: (id: string) => string) {
  return [
    `committer ${IDENTITY}\n${data(message)}`,
    ...parents.map((id, index) => `${index === 0 ? 'from' : 'merge'} ${nameOf(id)}\n`),
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
    ),
  ].join('')
}

/** Starting git for each commit would take most of the time of a short test. */
function foresee({ parents, files: changes, message }: Recipe): string | undefined {
  const base = filesById.get(parents[0] ?? '') ?? {}
  if (![...Object.keys(base), ...Object.keys(changes)].every(isPlainPath)) return undefined
  const files = withChanges(base, changes)
  const id = commitId(files, parents, IDENTITY, message)
  if (!filesById.has(id)) filesById.set(id, files)
  return id
}

/**
 * The commits of one bare repository. Its temporary folder is made when git is needed, and is gone
 * a moment later unless it was published, so that only a published one needs disposing.
 */
export class GitObjects {
  readonly #recipes = new Map<string, Recipe>()
  #unwritten: Recipe[] = []
  #directory: string | undefined
  #isPublished = false
  /** The refs in the folder, each with the command that set it. */
  #refs = new Map<string, string>()

  ids(): string[] {
    return [...this.#recipes.keys()]
  }

  has(id: string): boolean {
    return this.#recipes.has(id)
  }

  parentsOf(id: string): string[] {
    return this.#recipes.get(id)?.parents ?? []
  }

  messageOf(id: string): string | undefined {
    return this.#recipes.get(id)?.message
  }

  add(recipe: Recipe): string {
    const key = JSON.stringify(recipe)
    this.#unwritten.push(recipe)
    const id = idsByRecipe.get(key) ?? foresee(recipe) ?? this.#write().slice(-41, -1)
    idsByRecipe.set(key, id)
    this.#recipes.set(id, recipe)
    if (!filesById.has(id)) filesById.set(id, this.#read(id))
    return id
  }

  filesOf(id: string): Files {
    return filesById.get(id) ?? {}
  }

  /** Brings the folder up to date with every commit and these refs, and returns it. */
  publish(branches: Map<string, string>, tags: Map<string, Tag>): string {
    this.#isPublished = true
    this.#write()
    const refs = new Map<string, string>()
    const point = (ref: string, id: string) => refs.set(ref, `reset ${ref}\nfrom ${id}\n`)
    for (const [name, id] of branches) point(`refs/heads/${name}`, id)
    for (const [name, { commit, annotated }] of tags) {
      const ref = `refs/tags/${name}`
      if (annotated) refs.set(ref, `tag ${name}\nfrom ${commit}\ntagger ${IDENTITY}\n${data(name)}`)
      else point(ref, commit)
    }
    // A fetch may be under way, so a ref that stays is not touched.
    const stale = [...this.#refs.keys()].filter((ref) => !refs.has(ref))
    this.#import(stale.map((ref) => `reset ${ref}\nfrom ${NO_COMMIT}\n`))
    this.#import([...refs].flatMap(([ref, set]) => (this.#refs.get(ref) === set ? [] : set)))
    this.#refs = refs
    return this.#folder()
  }

  dispose(): void {
    if (this.#directory) rmSync(this.#directory, { recursive: true, force: true })
    this.#directory = undefined
    this.#refs.clear()
    this.#unwritten = [...this.#recipes.values()]
  }

  /** Writes the commits that the folder lacks, and returns their ids, one a line. */
  #write(): string {
    const marks = new Map<string | undefined, string>()
    const commands = this.#unwritten.map((recipe, index) => {
      const mark = `:${index + 1}`
      const body = importCommand(recipe, (id) => marks.get(id) ?? id)
      marks.set(idsByRecipe.get(JSON.stringify(recipe)), mark)
      return `reset ${SCRATCH_REF}\ncommit ${SCRATCH_REF}\nmark ${mark}\n${body}\nget-mark ${mark}\n`
    })
    this.#unwritten = []
    if (commands.length > 0) this.#refs.set(SCRATCH_REF, '')
    const ids = this.#import(commands)
    const wrong = [...marks.keys()].find((id) => id && !ids.includes(id))
    if (wrong) throw new Error(`git gave the commit ${wrong} another id.`)
    return ids
  }

  #read(id: string): Files {
    const paths = this.#git(['ls-tree', '-r', '-z', '--name-only', id]).toString().split('\0')
    paths.pop()
    const batch = this.#git(
      ['cat-file', '--batch'],
      paths.map((path) => `${id}:${path}\n`).join(''),
    )
    const files: Record<string, string> = {}
    let offset = 0
    for (const path of paths) {
      const start = batch.indexOf('\n', offset) + 1
      const size = Number(batch.toString('utf8', offset, start).split(' ')[2])
      files[path] = batch.toString('utf8', start, start + size)
      offset = start + size + 1
    }
    return files
  }

  #import(commands: string[]): string {
    if (commands.length === 0) return ''
    const options = ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet', '--force']
    return this.#git(options, commands.join('')).toString()
  }

  #folder(): string {
    if (!this.#directory) {
      this.#directory = mkdtempSync(join(tmpdir(), 'sandbox-git-'))
      this.#git(['init', '--quiet', '--bare', '--template=', '--initial-branch=main'])
      queueMicrotask(() => this.#isPublished || this.dispose())
    }
    return this.#directory
  }

  #git(options: string[], input = ''): Buffer {
    return execFileSync('git', ['-c', 'core.fsync=none', ...options], {
      input,
      maxBuffer: Infinity,
      env: {
        PATH: process.env.PATH,
        GIT_DIR: this.#folder(),
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
      },
    })
  }
}
