import {
  bearerTokenAuthenticationPolicyName,
  createEmptyPipeline,
  createPipelineRequest,
  type Pipeline,
  type PipelineRequest,
} from '@azure/core-rest-pipeline'
import type { ConnectedKubernetesClient } from '@azure/arm-hybridkubernetes'
import type { SourceControlConfigurationClient } from '@azure/arm-kubernetesconfiguration'
import { Failure } from '../../core/problem.js'
import { lazy } from '../cache.js'
import { Pages, type Shape } from '../http/answers.js'
import type { Answer } from '../http/transport.js'
import { Missing } from './faults.js'
import type { ArmRequest, Requests } from './requests.js'

// The SDKs' own pipeline would drop newer fields, invent defaults and resend writes blindly. Their
// clients therefore get a pipeline of one policy, which hands each request to `Requests`.

interface ClientOptions {
  readonly endpoint: string
  readonly pipeline: Pipeline
  readonly apiVersion?: string
}

export type Send = (request: ArmRequest) => Promise<Answer>

/** The generated clients insist on a credential, but `Requests` adds the token. */
const NO_CREDENTIAL = { getToken: async (): Promise<null> => null }

const loadConfigurationSdk = lazy(() => import('@azure/arm-kubernetesconfiguration'))
const loadArcSdk = lazy(() => import('@azure/arm-hybridkubernetes'))

/** The client for extensions and Flux configurations. */
export async function configurationClient(
  subscriptionId: string,
  options: ClientOptions,
): Promise<SourceControlConfigurationClient> {
  const sdk = await loadConfigurationSdk()
  return new sdk.SourceControlConfigurationClient(NO_CREDENTIAL, subscriptionId, options)
}

/** The client for Arc's connected clusters. */
export async function arcClient(
  subscriptionId: string,
  options: ClientOptions,
): Promise<ConnectedKubernetesClient> {
  const sdk = await loadArcSdk()
  return new sdk.ConnectedKubernetesClient(NO_CREDENTIAL, subscriptionId, options)
}

/** For a client that serves one `get` or `list`. Every page is retried until it has this shape. */
export function optionsForRead(
  requests: Requests,
  apiVersion: string,
  shape: Shape,
): ClientOptions {
  const pages = new Pages('Azure')
  const options = optionsOf(requests, async ({ url }) => {
    pages.visit(url)
    try {
      return await requests.read(shape, { method: 'GET', url })
    } catch (error) {
      // A later page that is missing must not pass for an empty list.
      throw error instanceof Missing && pages.count > 1 ? new Failure(error.problem) : error
    }
  })
  return { ...options, apiVersion: encodeURIComponent(apiVersion) }
}

/**
 * Sends single tries of a write to the resource `id`, and of its polls. The client has no
 * `apiVersion`, because that option would rewrite the operation's URL too.
 */
export async function writeClient(requests: Requests, id: string): Promise<Send> {
  const create = id.includes('/Microsoft.KubernetesConfiguration/')
    ? configurationClient
    : arcClient
  const options = optionsOf(requests, ({ method, url, body }) =>
    requests.send({ method, url, body: body as string | undefined }),
  )
  // Each URL is whole, so the client needs no subscription.
  const client = await create('', options)
  return (request) => client.sendRequest(createPipelineRequest(request)) as Promise<Answer>
}

function optionsOf(
  requests: Requests,
  sendRequest: (request: PipelineRequest) => Promise<Answer>,
): ClientOptions {
  const pipeline = createEmptyPipeline()
  // A client that finds a policy of this name does not add its own to sign requests.
  pipeline.addPolicy({ name: bearerTokenAuthenticationPolicyName, sendRequest }, { phase: 'Sign' })
  return { endpoint: requests.shared.endpoint, pipeline }
}
