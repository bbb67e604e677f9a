import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { MINUTE } from '../../core/clock.js'
import { Cancelled } from '../../core/problem.js'
import type { Redactor } from '../../core/redactor.js'
import { Memo } from '../cache.js'
import type { GitHubAccess } from '../git/fetch.js'
import { findProgram, type Machine, MEGABYTE, runProgram } from '../git/programs.js'
import { parseObject } from '../http/answers.js'
import type { Downloader } from './downloader.js'

const AZURE_REGISTRY = /^[a-z\d-]+\.azurecr\.(io|us|cn)$/
/** The user that goes with a token of Azure Container Registry. */
const TOKEN_USER = '00000000-0000-0000-0000-000000000000'

const text = z.string().optional()
const DOCKER_CONFIG = z.object({
  auths: z.record(z.string(), z.object({ auth: text, identitytoken: text })).optional(),
  credHelpers: z.record(z.string(), z.string()).optional(),
  credsStore: text,
})
const FROM_HELPER = z.object({ Username: z.string(), Secret: z.string() })
const EXCHANGED = z.object({ refresh_token: z.string() })

export interface LoginSources {
  readonly env: Readonly<Record<string, string | undefined>>
  readonly machine: Machine
  readonly redactor: Redactor
  readonly github?: GitHubAccess
  /** The step's own identity, as a token that only Azure Container Registry accepts. */
  readonly registryToken?: () => Promise<string>
}

/** The credentials that the job has for registries, each for one host. */
export class Logins {
  readonly #found = new Memo<Promise<string | undefined>>()

  constructor(
    private readonly sources: LoginSources,
    private readonly downloader: Downloader,
  ) {}

  authorizationFor(host: string): Promise<string | undefined> {
    return this.#found.get(host, async () => {
      const saved = this.#configFiles().map((file) => () => this.#savedIn(file, host))
      for (const find of [...saved, () => this.#ofStep(host)]) {
        // Without the login, the registry's own refusal says what is wrong.
        const pair = await find().catch((error: unknown) => {
          if (error instanceof Cancelled) throw error
        })
        if (!pair) continue
        this.sources.redactor.protect(pair.slice(pair.indexOf(':') + 1))
        return `Basic ${Buffer.from(pair).toString('base64')}`
      }
      return undefined
    })
  }

  /** Where `docker login` and `helm registry login` save theirs. */
  #configFiles(): string[] {
    const { env } = this.sources
    const inHome = (path: string): string | undefined => {
      const home = env.HOME ?? env.USERPROFILE
      return home && join(home, path)
    }
    const docker = env.DOCKER_CONFIG ?? inHome('.docker')
    const settings = [
      env.XDG_CONFIG_HOME,
      env.APPDATA,
      inHome('.config'),
      inHome('Library/Preferences'),
    ]
    return [
      docker && join(docker, 'config.json'),
      env.HELM_REGISTRY_CONFIG,
      ...settings.map((folder) => folder && join(folder, 'helm/registry/config.json')),
    ].filter((file): file is string => Boolean(file))
  }

  async #savedIn(file: string, host: string): Promise<string | undefined> {
    const config = DOCKER_CONFIG.parse(JSON.parse(await readFile(file, 'utf8')))
    const hostIn = (server: string): string =>
      server
        .replace(/^https?:\/\/|\/.*/g, '')
        .replace(/^(index\.)?docker\.io$/, 'registry-1.docker.io')
    const entryIn = <T>(table: Record<string, T> = {}): [string, T] | undefined =>
      Object.entries(table).find(([server]) => hostIn(server) === host)
    const [server, saved] = entryIn(config.auths) ?? []
    if (saved?.identitytoken) return `${TOKEN_USER}:${saved.identitytoken}`
    if (saved?.auth) return Buffer.from(saved.auth, 'base64').toString()
    const [asked = server, helper = config.credsStore] = entryIn(config.credHelpers) ?? []
    return asked && helper ? this.#fromHelper(helper, asked) : undefined
  }

  async #fromHelper(helper: string, server: string): Promise<string | undefined> {
    const { machine, env } = this.sources
    const program = await findProgram(`docker-credential-${helper}`, machine.path)
    if (!program) return undefined
    const { stdout } = await runProgram(machine.clock, {
      ...{ program, args: ['get'], input: server, cwd: machine.tempFolder, env },
      ...{ maxMs: MINUTE, maxBytes: MEGABYTE },
    })
    const { Username: user, Secret: secret } = FROM_HELPER.parse(parseObject(stdout.toString()))
    return `${user === '<token>' ? TOKEN_USER : user}:${secret}`
  }

  async #ofStep(host: string): Promise<string | undefined> {
    const { github, registryToken } = this.sources
    if (host === 'ghcr.io' && github?.serverUrl === 'https://github.com') {
      return `x-access-token:${github.token.reveal()}`
    }
    if (!registryToken || !AZURE_REGISTRY.test(host)) return undefined
    const fields = {
      grant_type: 'access_token',
      service: host,
      access_token: await registryToken(),
    }
    const form = new URLSearchParams(fields)
    const { body } = await this.downloader.get(new URL(`https://${host}/oauth2/exchange`), { form })
    return `${TOKEN_USER}:${EXCHANGED.parse(parseObject(body.toString())).refresh_token}`
  }
}
