import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import type { Sandbox } from '../sandbox.js'
import { readLine, readOutputs } from './commands.js'
import {
  emptyTranscript,
  prepareStep,
  type StepControl,
  type StepOptions,
  type StepResult,
} from './step.js'

const BUNDLE = fileURLToPath(new URL('../../dist/index.js', import.meta.url))
const FAST_CLOCK = new URL('fast-clock.mjs', import.meta.url).href
const LOOPBACK_ONLY = new URL('loopback-only.mjs', import.meta.url).href

/** Starts `dist/index.js` as the runner does, with none of this process's environment. */
export async function runStep(
  sandbox: Sandbox,
  options: StepOptions,
  { clock, cancel, kill }: StepControl = {},
): Promise<StepResult> {
  const { certificate } = await sandbox.listen()
  const step = prepareStep(sandbox, options)
  const outputFile = step.write('output', '')
  const summaryFile = step.write('summary.md', '')
  const clockFile = step.write('clock', String(sandbox.now()))
  const catchUp = (): void => clock?.advanceTo(Number(readFileSync(clockFile, 'utf8')))
  const stopFollowing = sandbox.beforeEachRequest(catchUp)

  const imports = [LOOPBACK_ONLY, ...(clock ? [FAST_CLOCK] : [])].map((url) => `--import=${url}`)
  const child = spawn(process.execPath, [...imports, BUNDLE], {
    cwd: step.workspace,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      GITHUB_OUTPUT: outputFile,
      GITHUB_STEP_SUMMARY: summaryFile,
      NODE_EXTRA_CA_CERTS: step.write('certificate.pem', certificate),
      SANDBOX_CLOCK_FILE: clockFile,
      ...step.env,
    },
  })
  cancel?.addEventListener('abort', () => child.kill('SIGINT'))
  kill?.addEventListener('abort', () => child.kill('SIGKILL'))
  const transcript = emptyTranscript()
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => readLine(line, transcript))
  }

  const [exitCode] = await once(child, 'close')
  stopFollowing()
  catchUp()
  transcript.outputs = readOutputs(readFileSync(outputFile, 'utf8'))
  transcript.summary = readFileSync(summaryFile, 'utf8')
  return step.finish(exitCode, transcript)
}
