import type { Endpoints, OctokitResponse as Answer } from '@octokit/types'
import * as z from 'zod'
import { type Clock, formatDuration, SECOND } from '../../core/clock.js'
import { retrying } from '../../core/deadline.js'
import type { Log } from '../../core/log.js'
import { Failure, TransientError } from '../../core/problem.js'
import type { RunContext } from '../../core/run-context.js'
import type { Secret } from '../../core/secret.js'
import { lazy } from '../cache.js'
import { Pages, type Shape, whyUnreadable } from '../http/answers.js'
import { DEFAULT_TIMEOUT, hasOrigin, type Request, type Transport } from '../http/transport.js'
import { failureOf } from './errors.js'

const MAX_RETRIES = 3
/** A rate limit that ends later than this is an error, not a wait. */
const MAX_PAUSE = 65 * SECOND
const MAX_REDIRECTS = 5

/** `METHOD /path`, as GitHub's API description lists it. */
type Route = keyof Endpoints

/** `owner` and `repo` are those of this run unless they are given. */
type Parameters<R extends Route> = Omit<Endpoints[R]['parameters'], 'owner' | 'repo'> & {
  readonly owner?: string
  readonly repo?: string
}

interface Options {
  /** Unset: github.com, and every request names its repository. */
  readonly run?: RunContext
  readonly token?: Secret
  readonly transport: Transport
  readonly log: Log
}

/**
 * GitHub's REST API. Transient errors, short rate limits and answers that lack the given shape are
 * retried a few times. Any other answer from 400 to 499 throws Refused.
 */
export class GitHub {
  /** Never cancelled, so that a cancelled run can still report. */
  readonly clock: Clock
  /** Octokit is loaded on the first request, since most runs make none. */
  readonly #connect = lazy(async () => {
    const { run, token, transport } = this.options
    const { GitHub: Octokit } = await import('@actions/github/lib/utils')
    return new Octokit({
      auth: token?.reveal(),
      baseUrl: (run?.apiUrl ?? 'https://api.github.com').replace(/\/+$/, ''),
      request: { fetch: fetchThrough(transport) },
    })
  })

  constructor(private readonly options: Options) {
    this.clock = options.transport.clock
  }

  /** For a request that is safe to repeat. */
  request<T, R extends Route>(shape: Shape<T>, route: R, parameters?: Parameters<R>): Promise<T> {
    return this.#retrying(async () => (await this.#send(shape, route, parameters)).data)
  }

  /** Every page, or an error. */
  async list<T, R extends Route>(item: z.ZodType<T>, route: R, given: Parameters<R>): Promise<T[]> {
    const octokit = await this.#connect()
    const pages = new Pages('GitHub')
    // Only the query of the next page's link is used, so the token stays with the API's host.
    const readPage = async ({ url }: { url: string }): Promise<object> => {
      const query = { ...given, ...Object.fromEntries(new URL(url).searchParams) }
      const page = await this.#retrying(() => this.#send(z.array(item), route, query))
      if (page.headers.link?.includes('rel="next"')) pages.visit(JSON.stringify(page.data))
      return page
    }
    const request = Object.assign(readPage, { endpoint: octokit.request.endpoint })
    return octokit.paginate(request as unknown as string, { url: '/', per_page: 100, page: 1 })
  }

  /** After a lost answer, it posts again only if `findCreated` finds nothing. */
  create<T, R extends Route>(
    shape: Shape<T>,
    route: R,
    parameters: Parameters<R>,
    findCreated: () => Promise<T | undefined>,
  ): Promise<T> {
    return this.#retrying(async (earlierTries) => {
      const found = earlierTries > 0 ? await findCreated() : undefined
      return found ?? (await this.#send(shape, route, parameters)).data
    })
  }

  async #send<T>(shape: Shape<T>, route: string, parameters?: object): Promise<Answer<T>> {
    const [owner, repo] = this.options.run?.repository.split('/') ?? []
    const answer = await (
      await this.#connect()
    )
      .request(route, { ...(route.includes('{repo}') && { owner, repo }), ...parameters })
      .catch((error: unknown) => Promise.reject(failureOf(error, this.clock.now())))
    const why = whyUnreadable(shape, answer.data)
    if (!why) return answer
    throw new TransientError({ object: 'GitHub', message: `Its answer cannot be read: ${why}.` })
  }

  #retrying<T>(attempt: (earlierTries: number) => Promise<T>): Promise<T> {
    return retrying(attempt, async (earlierTries, error) => {
      const pause = Math.max(error.retryAfterMs ?? 0, SECOND * 2 ** earlierTries)
      if (earlierTries === MAX_RETRIES || pause > MAX_PAUSE) throw new Failure(error.problem)
      this.options.log.info(`${error.message} (trying again in ${formatDuration(pause)})`)
      await this.clock.sleep(pause)
    })
  }
}

/** The `fetch` that Octokit sends with. It follows a renamed repository's redirect on the same host. */
function fetchThrough(transport: Transport): (url: string, init: Request) => Promise<Response> {
  return async (url, { method, headers, body }) => {
    for (let redirects = 0; ; redirects++) {
      // GitHub Enterprise Server can be set up without TLS.
      const request = { method, url, headers, body, allowInsecureConnection: true }
      const answer = await transport.send(request, DEFAULT_TIMEOUT, 'GitHub')
      const { status, bodyAsText } = answer
      const location = answer.headers.get('location')
      if (!location || status < 300 || status >= 400) {
        return new Response(bodyAsText || null, { status, headers: answer.headers.toJSON() })
      }
      const next = new URL(location, url).href
      if (!hasOrigin(next, url) || redirects === MAX_REDIRECTS) {
        const where = hasOrigin(next, url) ? 'in a circle' : `to ${new URL(next).origin}`
        throw new Failure({
          object: 'GitHub',
          message: `It redirects ${where}, and is not followed.`,
        })
      }
      url = next
    }
  }
}
