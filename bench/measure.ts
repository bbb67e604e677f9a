import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'

export interface Measured {
  exitCode: number
  ms: number
  endedAt: number
  /** Of the largest single process. NaN without GNU time. */
  peakMegabytes: number
  /** With that of the programs that it started. NaN without GNU time. */
  cpuMs: number
  output: string
}

const GNU_TIME = process.platform === 'linux' && existsSync('/usr/bin/time')
const PEAK = /peak-kilobytes=(\d+) cpu=([\d.]+)\+([\d.]+)\n$/

/** Runs a program with only the given environment. */
export async function measure(
  command: string[],
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Promise<Measured> {
  const wrapper = GNU_TIME ? ['/usr/bin/time', '-f', 'peak-kilobytes=%M cpu=%U+%S'] : []
  const [program = '', ...args] = [...wrapper, ...command]
  const startedAt = performance.now()
  const child = spawn(program, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] })
  const printed = { stdout: '', stderr: '' }
  child.stdout.on('data', (chunk) => (printed.stdout += chunk))
  child.stderr.on('data', (chunk) => (printed.stderr += chunk))
  const [exitCode] = await once(child, 'close')
  const [, kilobytes, user, system] = PEAK.exec(printed.stderr) ?? []
  return {
    exitCode,
    ms: performance.now() - startedAt,
    endedAt: Date.now(),
    peakMegabytes: (Number(kilobytes) * 1024) / 1e6,
    cpuMs: (Number(user) + Number(system)) * 1000,
    output: printed.stdout + printed.stderr.replace(PEAK, ''),
  }
}

export function requireSuccess(what: string, run: Measured): Measured {
  if (run.exitCode === 0) return run
  throw new Error(`${what} ended with ${run.exitCode}:\n${run.output}`)
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2
}

/** As Markdown, ready for the docs. The first row is the heading. */
export function printTable(title: string, [heading = [], ...rows]: (string | number)[][]): void {
  const lines = [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)
  console.log(`\n### ${title}\n\n${lines.join('\n')}`)
}
