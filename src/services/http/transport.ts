import type { HttpClient, HttpMethods, PipelineResponse } from '@azure/core-rest-pipeline'
import { type Clock, SECOND } from '../../core/clock.js'
import type { Log } from '../../core/log.js'
import { Failure, problemOf, TransientError } from '../../core/problem.js'
import { lazy } from '../cache.js'
import { parseObject } from './answers.js'

export const DEFAULT_TIMEOUT = 20 * SECOND

/** A host that has not answered once in this time is misspelt or blocked, not busy. */
const MAX_INITIAL_SILENCE = 45 * SECOND

/** Matches Node's error code, or its message where a library has dropped the code. */
const UNTRUSTED_CERTIFICATE = /CERT_|_CERT|\scertificate\b/

export interface Request {
  readonly method: HttpMethods
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
  readonly body?: string
  /** Without this, an `http://` URL is refused. */
  readonly allowInsecureConnection?: boolean
}

export interface Answer extends PipelineResponse {
  /** Absent unless the body is a JSON object. */
  readonly parsedBody?: object
  readonly askedAt: number
}

interface Options {
  readonly clock: Clock
  readonly log: Log
  /** Unset: the Azure SDK's client for Node. */
  readonly httpClient?: HttpClient
}

const loadSender = lazy(() => import('./sender.js'))

/**
 * Carries the requests to Azure, Entra, GitHub and Google. Each call is one try with a time limit.
 * It throws a TransientError if another try may get an answer.
 */
export class Transport {
  readonly clock: Clock
  readonly #firstTriedAt = new Map<string, number>()
  readonly #answered = new Set<string>()
  readonly #sender = lazy(async () => (await loadSender()).createSender(this.options.httpClient))

  constructor(private readonly options: Options) {
    this.clock = options.clock
  }

  /** Gives the answer whatever its status, and follows no redirect. Errors call the host `label`. */
  async send(request: Request, timeoutMs = DEFAULT_TIMEOUT, label?: string): Promise<Answer> {
    const send = await this.#sender()
    const { host, pathname } = new URL(request.url)
    const askedAt = this.clock.now()
    const response = await this.reach(label ?? host, (signal) => send(request, signal), timeoutMs)
    const tookMs = this.clock.now() - askedAt
    // The query is left out of the log, because the URL of an ARM operation holds a signature.
    this.options.log.debug(
      `${request.method} ${host}${pathname}: ${response.status} in ${tookMs} ms`,
    )
    return { ...response, askedAt, parsedBody: parseObject(response.bodyAsText) }
  }

  /** Applies the time limit and the sorting of errors to a request that other code makes. */
  async reach<T>(
    host: string,
    exchange: (signal: AbortSignal) => Promise<T>,
    timeoutMs = DEFAULT_TIMEOUT,
  ): Promise<T> {
    const firstTriedAt = this.#firstTriedAt.get(host) ?? this.clock.now()
    this.#firstTriedAt.set(host, firstTriedAt)
    try {
      const result = await this.clock.limit(timeoutMs, exchange)
      this.#answered.add(host)
      return result
    } catch (error) {
      if (error instanceof Failure && !(error instanceof TransientError)) throw error
      const code = String((error as { code?: unknown }).code ?? '')
      const message = `Cannot reach ${host}: ${problemOf(error).message || code}`
      if (UNTRUSTED_CERTIFICATE.test(`${code} ${message}`)) {
        throw new Failure({
          message,
          remedy:
            'For a private CA, name its PEM file in NODE_EXTRA_CA_CERTS in the env of the job.',
        })
      }
      if (this.#answered.has(host) || this.clock.now() - firstTriedAt < MAX_INITIAL_SILENCE) {
        throw new TransientError({ message })
      }
      throw new Failure({
        message,
        remedy:
          "It has not answered once. Check the address, the runner's firewall, and https_proxy and no_proxy.",
      })
    }
  }
}

export function hasOrigin(url: string, endpoint: string): boolean {
  return URL.canParse(url) && new URL(url).origin === new URL(endpoint).origin
}
