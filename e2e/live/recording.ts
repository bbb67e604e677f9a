import { isDeepStrictEqual } from 'node:util'
import { app } from './app.js'
import { REPOSITORY_URL, scrub } from './scrub.js'
import { createStage, type Stage, type Surroundings } from './stage.js'

/** Other headers can name a tenant, a region or a request. */
const KEPT_HEADERS =
  /^(azure-asyncoperation|location|retry-after|etag|x-ms-failure-cause|x-ms-ratelimit-remaining-.*)$/

interface Exchange {
  readonly time: string
  readonly request: { method: string; url: string; body: unknown }
  readonly response: { status: number; headers: Record<string, string>; body: unknown }
  /** The next read of this URL came before any write. What it shows may last only a moment. */
  isPoll?: true
}

async function bodyOf(message: Request | Response): Promise<unknown> {
  const isJson = message.headers.get('content-type')?.includes('json')
  const text = await message.text()
  return isJson && text ? JSON.parse(text) : null
}

/** Keeps what the check asks ARM about its own configurations. Lists would show other people's. */
export class Recorder {
  /** Run the check in these. */
  readonly surroundings: Surroundings
  readonly #stage: Stage
  readonly #exchanges: Exchange[] = []
  readonly #observations: Exchange[] = []
  readonly #created = new Set<string>()

  constructor(surroundings: Surroundings) {
    this.#stage = createStage(surroundings)
    this.surroundings = { ...surroundings, fetch: (request) => this.#fetch(request) }
  }

  /** The recording as JSON, scrubbed. */
  text(): string {
    const recording = {
      description:
        'The live check. `exchanges` can be replayed. `observations` are of configurations that the action wrote.',
      repository: { url: REPOSITORY_URL, files: app(0) },
      ...scrub({ exchanges: this.#exchanges, observations: this.#observations }, this.#stage),
    }
    return `${JSON.stringify(recording, null, 1)}\n`
  }

  async #fetch(request: Request): Promise<Response> {
    const stage = this.#stage
    const { method, url } = request
    const [, name = ''] = /\/fluxConfigurations\/([^/?]+)/i.exec(url) ?? []
    if (!`${name}-`.startsWith(`${stage.name}-`)) return stage.fetch(request)
    const body = await bodyOf(request.clone())
    const response = await stage.fetch(request)
    const headers = [...response.headers].filter(([header]) => KEPT_HEADERS.test(header))
    if (method === 'PUT') this.#created.add(name)
    add(this.#created.has(name) ? this.#exchanges : this.#observations, {
      time: new Date(stage.now()).toISOString(),
      request: { method, url, body },
      response: {
        status: response.status,
        headers: Object.fromEntries(headers),
        body: await bodyOf(response.clone()),
      },
    })
    return response
  }
}

/** Of the polls that give one answer, the first is kept: it says when that answer came. */
function add(list: Exchange[], exchange: Exchange): void {
  const { request, response } = exchange
  const last = list.findLast(
    (one) => one.request.method !== 'GET' || one.request.url === request.url,
  )
  if (request.method === 'GET' && last?.request.method === 'GET') {
    if (isDeepStrictEqual(last.response.body, response.body)) return
    last.isPoll = true
  }
  list.push(exchange)
}
