import { Agent } from 'node:https'
import {
  createDefaultHttpClient,
  type HttpClient,
  type PipelineRequest,
  type PipelineResponse,
} from '@azure/core-rest-pipeline'
import pLimit from 'p-limit'
import { type Clock, MINUTE, SECOND } from '../../core/clock.js'
import { Cancelled, Failure, problemOf, TransientError } from '../../core/problem.js'
import { Memo } from '../cache.js'
import { MEGABYTE } from '../git/programs.js'
import { createSender } from '../http/sender.js'
import type { Request } from '../http/transport.js'
import type { AddressGuard } from './address-guard.js'

const MAX_BYTES = 64 * MEGABYTE
const MAX_MS = MINUTE
const MAX_REDIRECTS = 5
const MAX_AT_ONCE = 6
const MAX_TRIES = 3

export interface Download {
  readonly status: number
  readonly headers: PipelineResponse['headers']
  readonly body: Buffer
  /** Where the answer came from, after any redirect. */
  readonly url: URL
}

export interface DownloadOptions {
  readonly headers?: Readonly<Record<string, string>>
  /** Goes to the origin of the first URL alone. */
  readonly authorization?: string
  /** Is posted, and follows no redirect. */
  readonly form?: URLSearchParams
}

export interface Network {
  readonly guard: AddressGuard
  readonly clock: Clock
  readonly httpClient?: HttpClient
}

/** Fetches what manifests name. Every hop of a redirect passes the guard. */
export class Downloader {
  readonly #inTurn = pLimit(MAX_AT_ONCE)
  readonly #agents = new Memo<Agent>()
  /** Origins that have let a request time out, and are not waited for again. */
  readonly #silent = new Map<string, Failure>()
  readonly #send: ReturnType<typeof createSender>

  constructor(private readonly network: Network) {
    const client = network.httpClient ?? createDefaultHttpClient()
    this.#send = createSender({
      sendRequest: async (request) => client.sendRequest(await this.#guarded(request)),
    })
  }

  /** Gives the answer whatever its status. Throws a Failure if there is none. */
  async get(first: URL, options: DownloadOptions = {}): Promise<Download> {
    const { headers, authorization, form } = options
    for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      this.network.guard.check(url)
      const answer = await this.#withRetries(url, {
        method: form ? 'POST' : 'GET',
        url: `${url.origin}${url.pathname}${url.search}`,
        headers: {
          ...headers,
          ...(authorization && url.origin === first.origin && { authorization }),
          ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
        },
        body: form?.toString(),
        allowInsecureConnection: true,
      })
      const location = answer.headers.get('location')
      if (form || !location || ![301, 302, 303, 307, 308].includes(answer.status)) return answer
      url = parseUrl(location, url)
    }
    throw new Failure({ message: `${first.host} redirects more than ${MAX_REDIRECTS} times.` })
  }

  async #withRetries(url: URL, request: Request): Promise<Download> {
    for (let tries = 1; ; tries++) {
      const answer = await this.#inTurn(() => this.#try(url, request))
      if (tries === MAX_TRIES || ![429, 500, 502, 503, 504].includes(answer.status)) return answer
      await this.network.clock.sleep(tries * SECOND)
    }
  }

  async #try(url: URL, request: Request): Promise<Download> {
    const known = this.#silent.get(url.origin)
    if (known) throw known
    try {
      return await this.network.clock.limit(MAX_MS, async (signal) => {
        const response = await this.#send(request, signal)
        const body = await bodyOf(response, url)
        return { status: response.status, headers: response.headers, body, url }
      })
    } catch (error) {
      const isSilent = error instanceof TransientError
      if (error instanceof Cancelled || (error instanceof Failure && !isSilent)) throw error
      const cause = problemOf(error).message || String((error as { code?: unknown }).code)
      const failure = new Failure({ message: `Cannot reach ${url.host}: ${cause.trim()}` })
      if (isSilent) this.#silent.set(url.origin, failure)
      throw failure
    }
  }

  async #guarded(request: PipelineRequest): Promise<PipelineRequest> {
    const { guard } = this.network
    const url = new URL(request.url)
    request.streamResponseStatusCodes = new Set([Number.POSITIVE_INFINITY])
    if (guard.check(url) === 'listed') return request
    // A proxy has set its agent, and looks the name up by itself.
    if (request.agent) await guard.publicAddressesOf(url)
    request.agent ??= this.#agents.get(url.host, () => agentFor(url, guard))
    return request
  }
}

function agentFor(url: URL, guard: AddressGuard): Agent {
  return new Agent({
    keepAlive: true,
    autoSelectFamily: true,
    lookup: (_hostname, _options, done) =>
      void guard.publicAddressesOf(url).then(
        (addresses) => done(null, addresses),
        (error: Error) => done(error, []),
      ),
  })
}

async function bodyOf(response: PipelineResponse, { host }: URL): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response.readableStreamBody ?? [response.bodyAsText ?? '']) {
    size += chunk.length
    if (size > MAX_BYTES) {
      throw new Failure({ message: `${host} sends more than ${MAX_BYTES / MEGABYTE} MB.` })
    }
    chunks.push(Buffer.from(chunk))
  }
  return Buffer.concat(chunks)
}

/** The body of a good answer. `what` names it in the error for any other. */
export function bodyIfFound({ status, body, url }: Download, what: string): Buffer {
  if (status === 200) return body
  const why = [401, 403].includes(status) ? 'refuses access to' : `answers ${status} for`
  throw new Failure({ message: `${url.host} ${why} ${what}.` })
}

/** Without its user and password, which a message could otherwise show. */
export function parseUrl(text: string, base?: URL): URL {
  if (!URL.canParse(text, base?.href)) throw new Failure({ message: 'Its address is not a URL.' })
  return Object.assign(new URL(text, base), { username: '', password: '' })
}
