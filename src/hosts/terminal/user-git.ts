import { type Clock, MINUTE } from '../../core/clock.js'
import { Failure } from '../../core/problem.js'
import { lazy } from '../../services/cache.js'
import { type Exit, findProgram, MEGABYTE, runProgram } from '../../services/git/programs.js'
import type { GitConfig } from '../../services/git/repository.js'
import type { Terminal } from './terminal.js'

/** git as the user runs it: with their configuration, credential helpers and SSH agent. */
export class UserGit {
  readonly program = lazy(async () => {
    const program = await findProgram('git', this.path)
    if (program) return program
    throw new Failure({ message: 'git is not on PATH.', remedy: 'Install git.' })
  })

  constructor(
    private readonly terminal: Terminal,
    readonly clock: Clock,
  ) {}

  get path(): string {
    return this.terminal.env.PATH ?? ''
  }

  /** Configuration travels in the environment, so that no secret is on a command line. */
  async run(args: readonly string[], config: GitConfig = []): Promise<Exit> {
    const { env, cwd } = this.terminal
    return runProgram(this.clock, {
      ...{ program: await this.program(), args, cwd, maxMs: 2 * MINUTE, maxBytes: 64 * MEGABYTE },
      env: {
        // A prompt would be lost under the progress line, so git and ssh fail instead of asking.
        SSH_ASKPASS: 'false',
        ...env,
        SSH_ASKPASS_REQUIRE: 'force',
        LC_ALL: 'C',
        GIT_TERMINAL_PROMPT: '0',
        GIT_OPTIONAL_LOCKS: '0',
        ...configVariables(config, Number(env.GIT_CONFIG_COUNT) || 0),
      },
    })
  }

  /** What git prints, or nothing if it refuses or prints nothing. */
  async ask(...args: string[]): Promise<string | undefined> {
    const { code, stdout } = await this.run(args)
    return (code === 0 && stdout.toString().trim()) || undefined
  }
}

/** The variables that add `config` after the `inherited` settings of the environment. */
function configVariables(config: GitConfig, inherited: number): Record<string, string> {
  const variables = { GIT_CONFIG_COUNT: String(inherited + config.length) }
  const pairs = config.map(([key, value], index) => ({
    [`GIT_CONFIG_KEY_${inherited + index}`]: key,
    [`GIT_CONFIG_VALUE_${inherited + index}`]: value,
  }))
  return Object.assign(variables, ...pairs)
}
