import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { devNull } from 'node:os'
import { buffer } from 'node:stream/consumers'
import type { Sources } from './sources/sources.js'

export interface GitRequest {
  /** The repository as it was asked for: `host/path`. */
  address: string
  user?: string
  password?: string
}

/** Serves the sandbox's Git repositories to real git, on loopback. */
export interface GitHost {
  /** A repository is at `<origin>/<host>/<path>`. */
  origin: string
  /** Git configuration that sends every address here, so that git can reach nothing else. */
  config: [key: string, value: string][]
  requests: GitRequest[]
  /** From now on, `from` answers with a redirect to `to`. Both are `host/path`. */
  redirect(from: string, to: string): void
  close(): Promise<void>
}

const ROUTE = /^\/(.+?)(\/info\/refs|\/git-upload-pack)(?:\?(.*))?$/

/** An SSH address arrives here too, but without its key, so only a public one can be read. */
export async function startGitHost(sources: Sources, now: () => number): Promise<GitHost> {
  const requests: GitRequest[] = []
  const redirects = new Map<string, string>()
  const published = new Map<string, string>()

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const input = await buffer(request)
    const [, address = '', service = '', query = ''] = ROUTE.exec(request.url ?? '') ?? []
    const basic = request.headers.authorization?.replace(/^Basic /, '') ?? ''
    const [, user, password] = /^(.*?):(.*)$/.exec(Buffer.from(basic, 'base64').toString()) ?? []
    requests.push({ address, user, password })

    const target = redirects.get(address)
    if (target) return response.writeHead(301, { location: `/${target}${service}?${query}` }).end()
    const repository = sources.find(`https://${address.replace(/:(?!\d+\/)/, '/')}`)
    if (!repository) return response.writeHead(404).end()
    if (repository.isDown(now())) return response.writeHead(503).end()
    if (!repository.accepts({ password }, now())) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end()
    }
    // Every fetch starts by asking for the refs.
    if (service === '/info/refs') published.set(address, repository.directory)

    const git = spawn('git', ['-c', 'uploadpack.allowFilter=true', 'http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        PATH: process.env.PATH,
        GIT_CONFIG_GLOBAL: devNull,
        GIT_CONFIG_NOSYSTEM: '1',
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROJECT_ROOT: published.get(address),
        GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
        CONTENT_TYPE: request.headers['content-type'],
        REQUEST_METHOD: request.method,
        PATH_INFO: service,
        QUERY_STRING: query,
      },
    })
    // For a request that it refuses, git reads no input.
    git.stdin.on('error', () => {}).end(input)
    const stdout = await buffer(git.stdout)
    const end = stdout.indexOf('\r\n\r\n')
    const lines = stdout.toString('utf8', 0, end).split('\r\n')
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')))
    return response.writeHead(parseInt(Status), headers).end(stdout.subarray(end + 4))
  }

  const server = createServer(answer).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const key = `url.${origin}/.insteadOf`
  const starts = ['https://', 'http://', 'ssh://git@', 'ssh://', 'git@']
  return {
    origin,
    config: [
      ...starts.map((start): [string, string] => [key, start]),
      ['protocol.http.allow', 'always'],
      ['protocol.ssh.allow', 'never'],
    ],
    requests,
    redirect: (from, to) => redirects.set(from, to),
    async close() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
}
