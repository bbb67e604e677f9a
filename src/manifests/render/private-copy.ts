import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { dirname, join } from 'node:path'
import pLimit from 'p-limit'
import { MINUTE } from '../../core/clock.js'
import { type Machine, MEGABYTE, runProgram } from '../../services/git/programs.js'
import type { Artifact } from './artifact.js'
import { pastLimit } from './outcome.js'

const MAX_PROGRAM_MS = 2 * MINUTE
const MAX_OUTPUT_BYTES = 64 * MEGABYTE
const MAX_MEMORY_BYTES = 450 * MEGABYTE
const MAX_INPUT_BYTES = 64 * MEGABYTE
const MAX_INPUT_FILES = 20_000
const MAX_PROGRAMS_AT_ONCE = 4

/** Collecting garbage less often halves the time of a build. The limit makes it collect again. */
const GO_MEMORY = { GOGC: '400', GOMEMLIMIT: '300MiB' }

export type Files = ReadonlyMap<string, Buffer | string>

export interface Printed {
  readonly code: number
  readonly stdout: string
  /** With paths from the root of the copy. */
  readonly stderr: string
}

export async function readFiles(artifact: Artifact, paths: string[]): Promise<Map<string, Buffer>> {
  const size = paths.reduce((sum, path) => sum + (artifact.entryOf(path)?.size ?? 0), 0)
  if (paths.length > MAX_INPUT_FILES || size > MAX_INPUT_BYTES) {
    const limit = `${MAX_INPUT_FILES} files or ${MAX_INPUT_BYTES / MEGABYTE} MB`
    throw pastLimit(`The build reads more than ${limit}.`)
  }
  const read = paths.map(async (path) => [path, await artifact.read(path)] as const)
  return new Map(await Promise.all(read))
}

/** Runs programs, each in a folder that holds only the given files and is removed afterwards. */
export class PrivateCopies {
  readonly #running = pLimit(Math.min(availableParallelism(), MAX_PROGRAMS_AT_ONCE))
  /** One more, so that the next program's files are ready when one ends. */
  readonly #copies = pLimit(this.#running.concurrency + 1)

  constructor(readonly machine: Machine) {}

  run(program: string, args: readonly string[], files: Files): Promise<Printed> {
    return this.#copies(async () => {
      const home = realpathSync.native(mkdtempSync(join(this.machine.tempFolder, 'manifests-')))
      const root = join(home, 'source')
      try {
        for (const folder of new Set([...files.keys()].map((path) => dirname(path)))) {
          mkdirSync(join(root, folder), { recursive: true })
        }
        for (const [path, content] of files) {
          // Where the file system ignores letter case, no file may replace one that was checked.
          writeFileSync(join(root, path), content, { flag: 'wx' })
        }
        const { code, stdout, stderr } = await this.#running(runProgram, this.machine.clock, {
          program,
          args,
          cwd: root,
          // With no PATH, kustomize cannot start git, helm or a plugin.
          env: { HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home, PATH: '', ...GO_MEMORY },
          maxMs: MAX_PROGRAM_MS,
          maxBytes: MAX_OUTPUT_BYTES,
          maxMemoryBytes: MAX_MEMORY_BYTES,
        })
        const relative = stderr.replaceAll(join(root, '/'), '').replaceAll(root, '.')
        return { code, stdout: stdout.toString(), stderr: relative }
      } finally {
        // This lets the next program start first.
        await new Promise(process.nextTick)
        rmSync(home, { recursive: true, force: true })
      }
    })
  }
}
