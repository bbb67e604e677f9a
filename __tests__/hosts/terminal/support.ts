import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { onTestFinished } from 'vitest'
import { startGitHost } from '../../../sandbox/git-host.js'
import { toolVariables } from '../../../sandbox/runner/tools.js'
import { type CommandName } from '../../../src/commands/table.js'
import { runCommandLine } from '../../../src/hosts/terminal/command-line.js'
import { inputsOf } from '../../../src/hosts/terminal/flags.js'
import { httpClientOf } from '../../support/transport.js'
import { createWorld, REPOSITORY_URL, type WorldOptions } from '../../support/world.js'

export const SHOP = ['--name', 'shop', '--path', './deploy']
const AUTHOR = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']

export interface Options {
  env?: Record<string, string | undefined>
  /** The width of the terminal that stdout and stderr are. By default they are pipes. */
  columns?: number
  /** Called for each question, and gives what is typed. By default stdin is no terminal. */
  answer?: (cancel: () => void) => string | undefined | Promise<string | undefined>
  cancelAfterMs?: number
}

/** A world, and a folder of the user's from which git reaches only that world's repositories. */
export async function createLaptop(options?: WorldOptions) {
  const world = createWorld(options)
  const home = mkdtempSync(join(tmpdir(), 'laptop-'))
  const gitHost = await startGitHost(world.sources, world.now)
  onTestFinished(async () => {
    await gitHost.close()
    await world.dispose()
    rmSync(home, { recursive: true })
  })
  const cwd = join(home, 'work')
  mkdirSync(cwd)
  const gitEnv = {
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: home,
    ...toolVariables(gitHost),
  }
  const git = async (...args: string[]) =>
    (await promisify(execFile)('git', [...AUTHOR, ...args], { cwd, env: gitEnv })).stdout.trim()

  /** Runs exactly these arguments. The application's secret is in the environment. */
  async function type(args: string[], { env, columns, answer, cancelAfterMs }: Options = {}) {
    const printed = { stdout: '', stderr: '' }
    const stream = (name: keyof typeof printed) => ({
      write: (text: string) => (printed[name] += text),
      isTTY: columns !== undefined,
      columns,
    })
    const cancel = new AbortController()
    if (cancelAfterMs) world.at(cancelAfterMs, () => cancel.abort())
    // Fake time would take a git process that has just ended for one that is always there.
    await setTimeout(2)
    const firstRequest = world.requests.length
    const exitCode = await world.meanwhile(() =>
      runCommandLine({
        ...{ args, cwd, stdout: stream('stdout'), stderr: stream('stderr') },
        packageFolder: process.cwd(),
        env: {
          ...gitEnv,
          AZURE_CLIENT_ID: world.entra.clientId,
          AZURE_TENANT_ID: world.entra.tenantId,
          AZURE_CLIENT_SECRET: world.entra.clientSecret,
          AZURE_AUTHORITY_HOST: world.sandbox.origins.entra,
          ...env,
        },
        cancellation: cancel.signal,
        httpClient: httpClientOf(world.sandbox.fetch),
        readLine: answer && (async () => answer(() => cancel.abort())),
      }),
    )
    const requests = world.requests.slice(firstRequest)
    const writes = requests.filter(({ service, method }) => service === 'arm' && method !== 'GET')
    return { exitCode, ...printed, shown: printed.stdout + printed.stderr, requests, writes }
  }

  return {
    ...{ world, home, cwd, git, gitHost, type },
    clone: (...flags: string[]) => git('clone', '--quiet', ...flags, REPOSITORY_URL, '.'),
    write: (path: string, text: string) => writeFileSync(join(cwd, path), text),
    /** Runs a command on the world's cluster. */
    run([command, ...args]: string[], options?: Options) {
      const selects = args.some((arg) => /^--cluster(s|-name|-tags)$/.test(arg))
      const usual = {
        ...(!selects && { 'cluster-id': world.cluster.id }),
        'arm-endpoint': world.sandbox.origins.arm,
        'check-manifests': 'false',
      }
      const taken = inputsOf(command as CommandName).filter((name) => name in usual)
      return type(
        [command!, ...taken.flatMap((name) => [`--${name}`, usual[name]]), ...args],
        options,
      )
    },
    runningRevision: () => world.cluster.agent.truth('shop', world.now()).revision,
  }
}

/** The flags that deploy a branch of the repository from outside any checkout. */
export const FOLLOWING = [...SHOP, '--url', REPOSITORY_URL, '--branch', 'main']
