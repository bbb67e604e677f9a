import { execFile } from 'node:child_process'
import { constants } from 'node:fs'
import { access } from 'node:fs/promises'
import { basename, delimiter, isAbsolute, join } from 'node:path'
import { Cancelled, Failure } from '../../core/problem.js'
import { type Clock, formatDuration } from '../../core/clock.js'
import { watchMemory } from './memory.js'

export const MEGABYTE = 1024 * 1024

/** What running another program needs from the machine. */
export interface Machine {
  /** The value of PATH. */
  readonly path: string
  /** An existing folder, in which private folders are made. */
  readonly tempFolder: string
  readonly clock: Clock
}

export interface Invocation {
  readonly program: string
  readonly args: readonly string[]
  readonly cwd: string
  /** The program's whole environment. */
  readonly env: Readonly<Record<string, string | undefined>>
  readonly input?: string | Buffer
  readonly maxMs: number
  /** Of what it prints. */
  readonly maxBytes: number
  readonly maxMemoryBytes?: number
}

export interface Exit {
  readonly code: number
  readonly stdout: Buffer
  readonly stderr: string
}

/** Relative entries of PATH are skipped: they could name a program in the checkout. */
export async function findProgram(name: string, path: string): Promise<string | undefined> {
  const file = process.platform === 'win32' ? `${name}.exe` : name
  for (const folder of path.split(delimiter).filter(isAbsolute)) {
    try {
      await access(join(folder, file), constants.X_OK)
      return join(folder, file)
    } catch {
      continue
    }
  }
  return undefined
}

/** Throws a Failure if the program cannot start, is killed, or passes a limit. */
export async function runProgram(clock: Clock, invocation: Invocation): Promise<Exit> {
  let isTimedOut = false
  try {
    return await clock.limit(invocation.maxMs, (signal) => {
      signal.addEventListener('abort', () => (isTimedOut = true))
      return exitOf(invocation, signal)
    })
  } catch (error) {
    if (error instanceof Cancelled || !isTimedOut) throw error
    const limit = formatDuration(invocation.maxMs)
    throw new Failure({ message: `${basename(invocation.program)} did not end within ${limit}.` })
  }
}

function exitOf(invocation: Invocation, signal: AbortSignal): Promise<Exit> {
  const { program, args, cwd, env, input, maxBytes, maxMemoryBytes } = invocation
  return new Promise((resolve, reject) => {
    const fail = (what: string): void =>
      reject(new Failure({ message: `${basename(program)} ${what}.` }))
    const child = execFile(
      program,
      args,
      { cwd, env, encoding: 'buffer', maxBuffer: maxBytes, killSignal: 'SIGKILL' },
      (error, stdout, stderr) => {
        const code = error ? error.code : 0
        if (typeof code === 'number') resolve({ code, stdout, stderr: stderr.toString().trim() })
        else if (error instanceof RangeError) fail(`printed more than ${maxBytes / MEGABYTE} MB`)
        else if (error?.signal) fail(`was ended by ${error.signal}`)
        else fail(`could not be run: ${error?.message}`)
      },
    )
    const stop = (): void => {
      child.kill('SIGKILL')
      // A helper that the program started may outlive it, and would hold the pipes open.
      child.stdout?.destroy()
      child.stderr?.destroy()
    }
    signal.addEventListener('abort', stop)
    if (maxMemoryBytes) {
      void watchMemory(child, maxMemoryBytes, () => {
        fail(`needed more than ${maxMemoryBytes / MEGABYTE} MB of memory`)
        stop()
      })
    }
    // A program that ends without reading its input says why in its exit code.
    child.stdin?.on('error', () => {}).end(input)
  })
}
