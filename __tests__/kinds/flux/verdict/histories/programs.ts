import childProcess, { type SpawnOptions, spawnSync } from 'node:child_process'
import { EventEmitter } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { toolVariables } from '../../../../../sandbox/runner/tools.js'
import type { GitRepository } from '../../../../../sandbox/sources/sources.js'
import { createWorld, REPOSITORY_URL } from '../../../../support/world.js'
import { commitLine } from './commits.js'

// The manifest check runs the real git, kustomize and helm. All histories share one line of
// commits, so each program answers each question once, and that answer is given again.

interface Exit {
  status: number | null
  stdout: Buffer
  stderr: string
}

type Done = (error: unknown, stdout: Buffer, stderr: string) => void

const answers = new Map<string, Exit>()
let checkout: { folder: string; remove: () => unknown } | undefined

/** A repository that holds the whole line, as a job's checkout with `fetch-depth: 0` does. */
function checkoutFolder(): string {
  if (!checkout) {
    const { repository } = createWorld()
    commitLine(repository)
    checkout = { folder: repository.directory, remove: () => repository.dispose() }
    mkdirSync(join(checkout.folder, 'remote/objects/info'), { recursive: true })
    mkdirSync(join(checkout.folder, 'remote/refs'))
    const files = {
      HEAD: 'ref: refs/heads/main\n',
      config: '[uploadpack]\nallowFilter = true\n',
      'objects/info/alternates': `${join(checkout.folder, 'objects')}\n`,
    }
    for (const [path, text] of Object.entries(files)) {
      writeFileSync(join(checkout.folder, 'remote', path), text)
    }
  }
  return checkout.folder
}

export function removeCheckout(): void {
  checkout?.remove()
  checkout = undefined
}

/** The runner's variables. Its git reaches one folder on this machine, and nothing else. */
export function runnerVariables(): Record<string, string> {
  const remote = pathToFileURL(join(checkoutFolder(), 'remote')).href
  const config: [string, string][] = [
    [`url.${remote}.insteadOf`, REPOSITORY_URL],
    [`url.${remote}/nowhere/.insteadOf`, 'https://'],
    ['protocol.file.allow', 'always'],
  ]
  return { ...toolVariables({ config }), GITHUB_WORKSPACE: checkoutFolder() }
}

function publishRefs(repository: GitRepository): void {
  const refs = [
    ...[...repository.branches()].map(([name, id]) => `${id} refs/heads/${name}\n`),
    ...[...repository.tags()].map(([name, { commit }]) => `${commit} refs/tags/${name}\n`),
  ]
  writeFileSync(join(checkoutFolder(), 'remote/packed-refs'), refs.join(''))
}

/** All that a program's answer depends on, if that is known. */
function questionOf(program: string, args: string[], cwd: string, input: string) {
  if (basename(program) === 'git') {
    return cwd === checkout?.folder ? JSON.stringify([args, input]) : undefined
  }
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [path.slice(cwd.length), readFileSync(path, 'utf8')])
  return JSON.stringify([program, args, files, input])
}

/** Runs `work` with every program's answers remembered. git fetches from `repository`. */
export async function withPrograms<T>(repository: GitRepository, work: () => Promise<T>) {
  function answer(program: string, args: string[], options: SpawnOptions, input: string): Exit {
    const cwd = String(options.cwd)
    const question = questionOf(program, args, cwd, input)
    let exit = answers.get(question ?? '')
    if (!exit) {
      if (!question) publishRefs(repository)
      const { status, stdout, stderr } = spawnSync(program, args, { cwd, env: options.env, input })
      exit = { status, stdout, stderr: stderr.toString().replaceAll(cwd, '<cwd>') }
      if (question) answers.set(question, exit)
    }
    return { ...exit, stderr: exit.stderr.replaceAll('<cwd>', cwd) }
  }

  function execFile(program: string, args: string[], options: SpawnOptions, done: Done) {
    function end(input = ''): void {
      const { status, stdout, stderr } = answer(program, args, options, input)
      setImmediate(done, status === 0 ? null : { code: status }, stdout, stderr)
    }
    const stdin = Object.assign(new EventEmitter(), { end })
    return Object.assign(new EventEmitter(), { stdin, exitCode: 0, kill: () => true })
  }

  const real = childProcess.execFile
  Object.assign(childProcess, { execFile })
  syncBuiltinESMExports()
  try {
    return await work()
  } finally {
    childProcess.execFile = real
    syncBuiltinESMExports()
  }
}
