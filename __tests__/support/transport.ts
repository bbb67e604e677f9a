import { Readable } from 'node:stream'
import { createHttpHeaders, type HttpClient, RestError } from '@azure/core-rest-pipeline'
import { ConnectionReset } from '../../sandbox/faults.js'

interface Signal {
  aborted: boolean
  addEventListener(type: 'abort', listener: () => void): void
  removeEventListener(type: 'abort', listener: () => void): void
}

/** Gives up on an answer as a real client does when its signal aborts. */
function untilAborted<T>(answer: Promise<T>, signal?: Signal | null): Promise<T> {
  if (!signal) return answer
  return new Promise((resolve, reject) => {
    const abort = () => reject(new DOMException('The operation was aborted.', 'AbortError'))
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Carries the action's requests to `send`, and fails as the SDK's own client does. */
export function httpClientOf(send: (request: Request) => Promise<Response>): HttpClient {
  return {
    async sendRequest(request) {
      const { url, method, body, abortSignal } = request
      const init = { method, headers: request.headers.toJSON(), body: (body as string) || null }
      try {
        const response = await untilAborted(send(new Request(url, init)), abortSignal)
        const headers = createHttpHeaders(Object.fromEntries(response.headers))
        const answer = { request, status: response.status, headers }
        if (!request.streamResponseStatusCodes?.has(Infinity)) {
          return { ...answer, bodyAsText: await response.text() }
        }
        const bytes = Buffer.from(await response.arrayBuffer())
        return { ...answer, readableStreamBody: Readable.from([bytes]) }
      } catch (error) {
        if (!(error instanceof ConnectionReset)) throw error
        throw new RestError(error.message, { code: error.code, request })
      }
    },
  }
}
