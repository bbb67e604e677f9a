import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { parse, stringify } from 'yaml'
import type { VirtualClock } from '../clock.js'
import type { Sandbox } from '../sandbox.js'
import { describeEvent, type RunEvent } from './event.js'

/** A step's `with:`. An object or a list is written as YAML, and `undefined` is left out. */
export type Inputs = Readonly<Record<string, unknown>>

export interface StepOptions {
  /** `owner/name` */
  repository: string
  inputs: Inputs
  event?: RunEvent | undefined
  /** The workspace's files, by path. */
  files?: Readonly<Record<string, string | Uint8Array>>
  /** Laid over the runner's variables. `undefined` removes one. */
  env?: Readonly<Record<string, string | undefined>>
}

export interface StepControl {
  /** The sandbox's clock. With it the step's waits take no real time. */
  clock?: VirtualClock
  cancel?: AbortSignal
  kill?: AbortSignal
}

export interface Annotation {
  level: string
  text: string
  file?: { path: string; line?: number; column?: number } | undefined
}

/** What a step hands to the runner. Nothing in it is masked, so that a leak shows. */
export interface Transcript {
  lines: string[]
  debug: string[]
  annotations: Annotation[]
  masks: string[]
  outputs: Record<string, string>
  summary: string
}

export interface StepResult extends Omit<Transcript, 'lines'> {
  /** Null if the step was killed. */
  exitCode: number | null
  status: string | undefined
  /** The file that `result-file` names, parsed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into any shape
  result: any
  /** The printed lines, without annotations. */
  log: string
  /** The texts of the error annotations, one after another. */
  error: string
  warnings: string[]
  /** What the step left in `RUNNER_TEMP`, by path. */
  files: Record<string, string>
  elapsedMs: number
}

export function emptyTranscript(): Transcript {
  return { lines: [], debug: [], annotations: [], masks: [], outputs: {}, summary: '' }
}

let declaredInputs: Record<string, { default?: unknown }> | undefined

function inputVariables(inputs: Inputs, token: string): Record<string, string> {
  declaredInputs ??= parse(
    readFileSync(new URL('../../action.yml', import.meta.url), 'utf8'),
  ).inputs
  const defaults = Object.entries(declaredInputs ?? {}).map(([name, input]) => [
    name,
    String(input.default ?? '').replace('${{ github.token }}', token),
  ])
  const given = Object.entries(inputs).filter(([, value]) => value !== undefined)
  return Object.fromEntries(
    [...defaults, ...given].map(([name, value]) => [
      `INPUT_${String(name).toUpperCase()}`,
      typeof value === 'object' ? stringify(value) : String(value),
    ]),
  )
}

function filesUnder(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]))
}

/** Lays out the folders and variables that the runner gives a step. `finish` clears them away. */
export function prepareStep(sandbox: Sandbox, options: StepOptions) {
  const { payload, variables } = describeEvent(sandbox, options.repository, options.event)
  const home = mkdtempSync(join(tmpdir(), 'sandbox-step-'))
  const [workspace, temp] = [join(home, 'workspace'), join(home, 'temp')]
  const write = (path: string, content: string | Uint8Array): string => {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), content)
    return join(home, path)
  }
  for (const folder of [workspace, temp]) mkdirSync(folder)
  for (const [path, content] of Object.entries(options.files ?? {})) {
    write(join('workspace', path), content)
  }
  sandbox.github.tokenRepository = options.repository
  const startedAt = sandbox.now()

  const env: Record<string, string | undefined> = {
    ...variables,
    HOME: home,
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
    GITHUB_EVENT_PATH: write('event.json', JSON.stringify(payload)),
    ...inputVariables(options.inputs, sandbox.github.token),
    ...options.env,
  }

  function finish(exitCode: number | null, { lines, ...transcript }: Transcript): StepResult {
    const files = filesUnder(temp)
    rmSync(home, { recursive: true })
    const resultText = files[transcript.outputs['result-file'] ?? '']
    const texts = (wanted: string): string[] =>
      transcript.annotations.filter(({ level }) => level === wanted).map(({ text }) => text)
    return {
      ...transcript,
      exitCode,
      status: transcript.outputs.status,
      result: resultText && JSON.parse(resultText),
      log: lines.join('\n'),
      error: texts('error').join('\n'),
      warnings: texts('warning'),
      files,
      elapsedMs: sandbox.now() - startedAt,
    }
  }

  return { env, workspace, write, finish }
}
