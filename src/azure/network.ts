import type { HttpClient, HttpMethods, PipelineResponse } from '@azure/core-rest-pipeline'
import { type Clock, SECOND } from '../core/clock.js'
import type { Log } from '../core/log.js'
import { Failure, PassingFault, problemOf } from '../core/problem.js'
import { lazy } from './lazy.js'

export const ANSWER_LIMIT = 20 * SECOND

/** A host that has been silent this long from the start is misspelt or blocked, not busy. */
const PATIENCE_WITH_SILENCE = 45 * SECOND

/** By Node's code, or by its words where a library has dropped the code. */
const UNTRUSTED_CERTIFICATE = /CERT_|_CERT|\scertificate\b/

export interface Request {
  readonly method: HttpMethods
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
  readonly body?: string
}

export interface Answer extends PipelineResponse {
  /** Absent unless the body is a JSON object. */
  readonly parsedBody?: object
}

/** Single tries at other hosts, each with a time limit. */
export class Network {
  readonly #firstTriedAt = new Map<string, number>()
  readonly #answered = new Set<string>()
  readonly #sender = lazy(async () => (await loadHttpClient()).createSender(this.httpClient))

  constructor(
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly httpClient?: HttpClient,
  ) {}

  /** Gives the answer whatever its status, and follows no redirect. */
  async send(request: Request, limitMs = ANSWER_LIMIT): Promise<Answer> {
    const send = await this.#sender()
    // The query is left out of the log, since an operation's holds a signature.
    const { host, pathname } = new URL(request.url)
    const startedAt = this.clock.now()
    const response = await this.reach(host, (signal) => send(request, signal), limitMs)
    const tookMs = this.clock.now() - startedAt
    this.log.debug(`${request.method} ${host}${pathname}: ${response.status} in ${tookMs} ms`)
    return { ...response, parsedBody: parseObject(response.bodyAsText) }
  }

  /** Runs one exchange with `host`, and sorts its errors into passing and permanent ones. */
  async reach<T>(
    host: string,
    exchange: (signal: AbortSignal) => Promise<T>,
    limitMs = ANSWER_LIMIT,
  ): Promise<T> {
    const firstTriedAt = this.#firstTriedAt.get(host) ?? this.clock.now()
    this.#firstTriedAt.set(host, firstTriedAt)
    try {
      const result = await this.clock.limit(limitMs, exchange)
      this.#answered.add(host)
      return result
    } catch (error) {
      if (error instanceof Failure && !(error instanceof PassingFault)) throw error
      const code = String((error as { code?: unknown }).code ?? '')
      const problem = { message: `Cannot reach ${host}: ${problemOf(error).message || code}` }
      if (UNTRUSTED_CERTIFICATE.test(`${code} ${problem.message}`)) {
        throw new Failure({
          ...problem,
          remedy:
            'For a private CA, name its PEM file in NODE_EXTRA_CA_CERTS in the env of the job.',
        })
      }
      if (this.#answered.has(host) || this.clock.now() - firstTriedAt < PATIENCE_WITH_SILENCE) {
        throw new PassingFault(problem)
      }
      throw new Failure({
        ...problem,
        remedy:
          "It has not answered once. Check the address, the runner's firewall, and https_proxy and no_proxy.",
      })
    }
  }
}

const loadHttpClient = lazy(() => import('./http-client.js'))

export function parseObject(text: string | null | undefined): object | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '')
    return typeof value === 'object' && value !== null ? value : undefined
  } catch {
    return undefined
  }
}

export function hasOrigin(url: string, endpoint: string): boolean {
  return URL.canParse(url) && new URL(url).origin === new URL(endpoint).origin
}
