import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { startGitHost } from '../../sandbox/git-host.js'
import { describeEvent, type RunEvent } from '../../sandbox/runner/event.js'
import { toolVariables } from '../../sandbox/runner/tools.js'
import { createSandbox } from '../../sandbox/sandbox.js'
import { createFileClock } from '../file-clock.js'
import { ACTION, adaptCaller, type Needs } from './caller.js'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const STAND_INS = fileURLToPath(new URL('stand-ins', import.meta.url))
const WITHOUT_DOCKER = [
  ...['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-'],
  ...['--no-cache-server', '--cache-server-addr', '127.0.0.1'],
  ...['--artifact-server-addr', '127.0.0.1', '--action-offline-mode', '--no-skip-checkout'],
]

export interface WorkflowRun {
  readonly isGreen: boolean
  /** Empty after a failure: act ends the whole run when a called workflow fails. */
  readonly needs: Needs
  /** The `status` of each step that ran the action, in order. */
  readonly statuses: string[]
  /** How many requests to ARM could have changed something. */
  readonly writes: number
}

export type Stage = Awaited<ReturnType<typeof openStage>>

function filesOf(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map((one) => [relative(folder, one), readFileSync(one, 'utf8')]))
}

function flags(flag: string, values: Record<string, string>): string[] {
  return Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`])
}

/** A sandbox whose repository holds one of the examples, and act to run that example's workflows. */
export async function openStage(example: string) {
  const folder = mkdtempSync(join(tmpdir(), 'callers-'))
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text)
    return join(folder, name)
  }
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8')
  const clock = createFileClock(folder)
  const sandbox = createSandbox({ now: clock.now })
  const { certificate } = await sandbox.listen()
  const gitHost = await startGitHost(sandbox.sources, clock.now)
  const { PATH, ...gitVariables } = toolVariables(gitHost)
  const repository = `contoso/${example}`
  const git = sandbox.sources.git(`https://github.com/${repository}`)
  const files = filesOf(join(ROOT, 'examples', example))
  git.commit({ files: { ...files } })

  // act copies a local repository whole, so it gets only what a release needs.
  const action = join(folder, 'action')
  for (const path of ['action.yml', 'dist', '.github/workflows']) {
    cpSync(join(ROOT, path), join(action, path), { recursive: true })
  }
  // act ignores concurrency, and refuses a file that has this key of it.
  for (const [path, text] of Object.entries(filesOf(join(action, '.github')))) {
    writeFileSync(join(action, '.github', path), text.replace(/^ +queue: max\n/m, ''))
  }
  // Dependabot moves the pins of the reusable workflows, and not those of the examples.
  const texts = Object.values({ ...files, ...filesOf(join(action, '.github')) })
  const standIns = Array.from(
    texts.join().matchAll(/actions\/(checkout|upload-artifact)@\w+/g),
    ([pin, name = '']) => [pin, join(STAND_INS, name)],
  )
  const workspace = join(folder, 'workspace')
  mkdirSync(workspace)
  write('images', '')

  /** The repository's variables. */
  const vars: Record<string, string> = {
    AZURE_TENANT_ID: sandbox.entra.tenantId,
    AZURE_ARM_ENDPOINT: sandbox.origins.arm,
    AZURE_AUTHORITY_HOST: sandbox.origins.entra,
  }

  /** The repository's secrets. */
  const secrets: Record<string, string> = { GITHUB_TOKEN: sandbox.github.token }

  async function run(workflow: string, event: RunEvent = {}): Promise<WorkflowRun> {
    await clock.sleep(10 * 60_000)
    const { payload, variables } = describeEvent(sandbox, repository, event)
    const {
      GITHUB_EVENT_NAME = '',
      GITHUB_SHA = '',
      GITHUB_HEAD_REF,
      GITHUB_JOB,
      ...rest
    } = variables
    const jobVariables = {
      ...rest,
      ...gitVariables,
      SHA_REF: GITHUB_SHA,
      NODE_EXTRA_CA_CERTS: write('certificate.pem', certificate),
      SANDBOX_CLOCK_FILE: clock.variables.SANDBOX_CLOCK_FILE,
      SANDBOX_NODE_OPTIONS: clock.variables.NODE_OPTIONS,
      SANDBOX_NODE: process.execPath,
      SANDBOX_FOLDER: folder,
      SANDBOX_ACTION: action,
      SANDBOX_GIT: git.directory,
      SANDBOX_HEAD: git.resolve(GITHUB_HEAD_REF || GITHUB_SHA) ?? '',
    }
    const firstRequest = sandbox.requests.length
    write('needs.json', '{}')
    const act = spawn(
      'act',
      [
        ...[GITHUB_EVENT_NAME, ...WITHOUT_DOCKER],
        ...['--eventpath', write('event.json', JSON.stringify(payload))],
        ...['--workflows', write(workflow, adaptCaller(files[`workflows/${workflow}`] ?? ''))],
        ...flags('--local-repository', {
          [`${ACTION.repository}@${ACTION.ref}`]: action,
          ...Object.fromEntries(standIns),
        }),
        ...flags('--secret', secrets),
        ...flags('--var', vars),
        ...flags('--env', jobVariables),
      ],
      {
        cwd: workspace,
        stdio: ['ignore', 'pipe', 'pipe'],
        env: {
          ACT_DISABLE_VERSION_CHECK: '1',
          HOME: folder,
          PATH: [join(STAND_INS, 'bin'), PATH].join(delimiter),
        },
      },
    )
    stage.log = ''
    for (const stream of [act.stdout, act.stderr]) stream.on('data', (text) => (stage.log += text))
    const [exitCode] = await once(act, 'close')
    const writes = sandbox.requests
      .slice(firstRequest)
      .filter(({ service, method }) => service === 'arm' && /PUT|PATCH|DELETE/.test(method))
    return {
      isGreen: exitCode === 0,
      needs: JSON.parse(read('needs.json')),
      statuses: stage.log.match(/(?<=::set-output:: status=).*/g) ?? [],
      writes: writes.length,
    }
  }

  const stage = {
    ...{ sandbox, repository, git, files, vars, secrets, run, read, write },
    /** What act printed in the last run. */
    log: '',
    async close(): Promise<void> {
      await gitHost.close()
      await sandbox.dispose()
      rmSync(folder, { recursive: true })
    },
  }
  return stage
}
