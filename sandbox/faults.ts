import { createHash } from 'node:crypto'
import type { LoggedRequest, Service } from './requests.js'

/** Stands between a request and its service. `proceed` lets the request take effect. */
export type Interceptor = (
  request: LoggedRequest,
  proceed: () => Promise<Response>,
) => Response | Promise<Response>

export interface CannedAnswer {
  status: number
  /** Text is sent as it is, anything else as JSON. */
  body?: unknown
  headers?: Record<string, string>
}

export type Fault = keyof typeof NAMED_FAULTS | CannedAnswer | Interceptor

/** Which requests a fault hits. With nothing given, all of them. */
export interface Match {
  service?: Service
  method?: string | readonly string[]
  /** Text matches anywhere in the path. */
  path?: string | RegExp
  where?: (request: LoggedRequest) => boolean
  /** Lets this many matching requests pass first. */
  skip?: number
  /** Stops after this many hits. */
  times?: number
  /** The share of matching requests that is hit, from 0 to 1. The same seed hits the same ones. */
  rate?: number
  seed?: number
}

export interface Rule {
  readonly hits: number
  remove(): void
}

export class ConnectionReset extends Error {
  readonly code = 'ECONNRESET'

  constructor() {
    super('read ECONNRESET')
  }
}

function answer({ status, body, headers }: CannedAnswer): Response {
  if (typeof body === 'object') return Response.json(body, { status, headers })
  return new Response(body === undefined ? null : String(body), { status, headers })
}

function throttled(headers: Record<string, string>): Interceptor {
  const error = { code: 'TooManyRequests', message: 'The request is being throttled.' }
  return () => answer({ status: 429, body: { error }, headers })
}

const NAMED_FAULTS = {
  throttled: throttled({ 'retry-after': '7' }),
  'throttled-without-retry-after': throttled({}),
  'bad-gateway': () =>
    answer({
      status: 502,
      headers: { 'content-type': 'text/html' },
      body: '<html><head><title>502 Bad Gateway</title></head><body><h1>Bad Gateway</h1></body></html>',
    }),
  reset: () => Promise.reject(new ConnectionReset()),
  hang: () => new Promise(() => {}),
  'lost-answer': async (_request, proceed) => {
    await proceed()
    throw new ConnectionReset()
  },
} satisfies Record<string, Interceptor>

/** Every fault that a client should outlast. */
export const PASSING_FAULTS = Object.keys(NAMED_FAULTS) as (keyof typeof NAMED_FAULTS)[]

function interceptorOf(fault: Fault): Interceptor {
  if (typeof fault === 'string') return NAMED_FAULTS[fault]
  return typeof fault === 'function' ? fault : () => answer(fault)
}

function matches({ service, method, path, where }: Match, request: LoggedRequest): boolean {
  if (service && service !== request.service) return false
  if (method && ![method].flat().includes(request.method)) return false
  if (typeof path === 'string' && !request.path.includes(path)) return false
  if (path instanceof RegExp && !path.test(request.path)) return false
  return where?.(request) ?? true
}

/** A number from 0 up to 1 that depends on its arguments alone. */
function chance(...keys: unknown[]): number {
  return createHash('sha256').update(keys.join()).digest().readUInt32BE() / 2 ** 32
}

export class Faults {
  readonly #rules = new Set<(request: LoggedRequest) => Interceptor | undefined>()

  /** Of several faults, each hit takes one at random. A later rule stands in front of an earlier. */
  inject(faults: Fault | readonly Fault[], match: Match = {}): Rule {
    const { skip = 0, times = Infinity, rate = 1, seed = 1 } = match
    const choices = [faults].flat().map(interceptorOf)
    let seen = 0
    const rule = { hits: 0, remove: () => void this.#rules.delete(choose) }
    const choose = (request: LoggedRequest): Interceptor | undefined => {
      if (!matches(match, request)) return undefined
      seen += 1
      if (seen <= skip || rule.hits >= times || chance('hit', seed, seen) >= rate) return undefined
      rule.hits += 1
      return choices[Math.floor(chance('kind', seed, seen) * choices.length)]
    }
    this.#rules.add(choose)
    return rule
  }

  /** Calls `hook` just before the nth matching request from now, counted from 1, is served. */
  atRequest(n: number, hook: (request: LoggedRequest) => unknown, match: Match = {}): Rule {
    const interceptor: Interceptor = async (request, proceed) => {
      await hook(request)
      return proceed()
    }
    return this.inject(interceptor, { ...match, skip: n - 1, times: 1 })
  }

  clear(): void {
    this.#rules.clear()
  }

  async apply(request: LoggedRequest, serve: () => Promise<Response>): Promise<Response> {
    let proceed = serve
    for (const choose of this.#rules) {
      const [interceptor, inner] = [choose(request), proceed]
      if (interceptor) proceed = async () => interceptor(request, inner)
    }
    return proceed()
  }
}
