import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { parse } from 'yaml'
import { readOutputs } from '../sandbox/runner/commands.js'

export type Env = Readonly<Record<string, string | undefined>>
export type Inputs = Env

interface Options {
  /** The folder that holds `action.yml`. */
  readonly action: string
  readonly env: Env
  readonly inputs: Inputs
  print(line: string): void
}

export function inputVariables(inputs: Inputs): Env {
  const entries = Object.entries(inputs)
  return Object.fromEntries(entries.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]))
}

/** Starts a copy of the action as the runner does, inside a job that `env` describes. */
export async function runBundle({ action, env, inputs, print }: Options) {
  const { main } = parse(readFileSync(join(action, 'action.yml'), 'utf8')).runs
  const folder = mkdtempSync(join(tmpdir(), 'step-'))
  const outputFile = join(folder, 'output')
  writeFileSync(outputFile, '')
  const child = spawn(process.execPath, [join(action, main)], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...env, ...inputVariables(inputs), GITHUB_OUTPUT: outputFile },
  })
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', print)
  const [exitCode] = await once(child, 'close')
  const outputs = readOutputs(readFileSync(outputFile, 'utf8'))
  rmSync(folder, { recursive: true })
  return { isGreen: exitCode === 0, outputs }
}
