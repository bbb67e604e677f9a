import {
  createDefaultHttpClient,
  createEmptyPipeline,
  createHttpHeaders,
  createPipelineRequest,
  type HttpClient,
  type PipelineResponse,
  proxyPolicy,
} from '@azure/core-rest-pipeline'
import { type Clock, MINUTE } from '../core/clock.js'
import { Failure, Forbidden, PassingFault, problemOf } from '../core/problem.js'
import type { Secret } from '../core/secret.js'
import type { WireOperation } from './wire.js'

type Query = Readonly<Record<string, string>>
type WriteMethod = 'POST' | 'PATCH' | 'DELETE'

/**
 * Google's GKE Multi-Cloud API. A `name` starts `projects/{project}/locations/{location}/`.
 * Each call is one try, and throws a PassingFault when another may succeed.
 */
export interface Google {
  /** Gives nothing when the resource is missing. */
  get<T>(name: string, query?: Query): Promise<T | undefined>
  write(method: WriteMethod, name: string, query: Query, body?: object): Promise<WireOperation>
}

interface Options {
  readonly accessToken?: Secret
  /** Unset: the regional endpoint of each name. */
  readonly endpoint?: string
  readonly clock: Clock
  readonly httpClient?: HttpClient
}

const TOKEN_REMEDY =
  'Pass the access_token output of google-github-actions/auth, with token_format: access_token.'
const PASSING_STATUSES = new Set([408, 409, 429, 500, 502, 503, 504])

export function createGoogle(options: Options): Google {
  const { accessToken, endpoint, clock, httpClient = createDefaultHttpClient() } = options
  if (!accessToken) {
    throw new Failure({
      object: 'google-access-token',
      message: 'gkeAzureClusters needs a Google access token.',
      remedy: TOKEN_REMEDY,
    })
  }
  // No redirect policy: the token goes to this endpoint and nowhere else.
  const pipeline = createEmptyPipeline()
  pipeline.addPolicy(proxyPolicy())

  const send = (
    method: 'GET' | WriteMethod,
    name: string,
    query: Query,
    body?: object,
  ): Promise<PipelineResponse> => {
    const location = encodeURIComponent(name.split('/')[3] ?? '')
    const url = new URL(
      `${endpoint ?? `https://${location}-gkemulticloud.googleapis.com`}/v1/${name}`,
    )
    url.search = new URLSearchParams(query).toString()
    const headers = createHttpHeaders({
      authorization: `Bearer ${accessToken.reveal()}`,
      'content-type': 'application/json',
    })
    return clock.limit(MINUTE, (abortSignal) =>
      pipeline
        .sendRequest(
          httpClient,
          createPipelineRequest({
            url: url.href,
            method,
            headers,
            body: JSON.stringify(body),
            abortSignal,
          }),
        )
        .catch((error: unknown) => {
          throw new PassingFault({ object: url.host, message: problemOf(error).message })
        }),
    )
  }

  return {
    async get<T>(name: string, query: Query = {}) {
      const response = await send('GET', name, query)
      // A 404 without Google's own status comes from a wrong endpoint, and says nothing of the resource.
      const isMissing = jsonOf<Refusal>(response)?.error?.status === 'NOT_FOUND'
      return isMissing ? undefined : answerOf<T>(response, name)
    },
    write: async (method, name, query, body) =>
      answerOf(await send(method, name, query, body), name),
  }
}

interface Refusal {
  readonly error?: { readonly status?: string; readonly message?: string }
}

function jsonOf<T>(response: PipelineResponse): T | undefined {
  try {
    return JSON.parse(response.bodyAsText ?? '') as T
  } catch {
    return undefined
  }
}

function answerOf<T>(response: PipelineResponse, name: string): T {
  const answer = jsonOf<T & Refusal>(response)
  const { status } = response
  if (status === 200 && answer) return answer
  const problem = {
    object: name,
    reason: answer?.error?.status ?? `HTTP ${status}`,
    message: answer?.error?.message ?? "The answer is not one of Google's API.",
  }
  if (status === 200 || PASSING_STATUSES.has(status)) throw new PassingFault(problem)
  if (status === 401) {
    throw new Failure({
      ...problem,
      remedy: `${TOKEN_REMEDY} It lasts an hour and cannot be renewed here; a rerun joins an operation that is under way.`,
    })
  }
  if (status === 403) {
    throw new Forbidden({
      ...problem,
      remedy: 'Give the service account roles/gkemulticloud.admin, or .viewer for plan and wait.',
    })
  }
  throw new Failure(problem)
}
