import { bearerTokenAuthenticationPolicyName, createEmptyPipeline } from '@azure/core-rest-pipeline'
import type { Pipeline } from '@azure/core-rest-pipeline'
import { Failure } from '../core/problem.js'
import type { Requests } from './requests.js'

/** The generated clients insist on one, but the pipeline below signs for them. */
export const NO_CREDENTIAL = { getToken: async (): Promise<null> => null }

/**
 * For a generated client that serves one read. It makes the URLs and follows the pages, and hands
 * each request to `requests`. Its own pipeline would drop newer fields and invent defaults.
 */
export function sdkOptions(
  requests: Requests,
  apiVersion: string,
): { endpoint: string; apiVersion: string; pipeline: Pipeline } {
  const pages = new Set<string>()
  const pipeline = createEmptyPipeline()
  pipeline.addPolicy(
    {
      // Under this name, the client adds no signing of its own.
      name: bearerTokenAuthenticationPolicyName,
      sendRequest({ url }) {
        if (pages.has(url)) {
          throw new Failure({ message: "Azure's list of pages goes in a circle." })
        }
        pages.add(url)
        return requests.read({ method: 'GET', url })
      },
    },
    { phase: 'Sign' },
  )
  return {
    endpoint: requests.shared.endpoint,
    apiVersion: encodeURIComponent(apiVersion),
    pipeline,
  }
}
