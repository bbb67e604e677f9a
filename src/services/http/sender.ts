import { getProxyUrl } from '@actions/http-client/lib/proxy'
import {
  createDefaultHttpClient,
  createHttpHeaders,
  createPipelineRequest,
  getDefaultProxySettings,
  type HttpClient,
  type PipelinePolicy,
  type PipelineResponse,
  proxyPolicy,
} from '@azure/core-rest-pipeline'
import { Failure } from '../../core/problem.js'
import type { Request } from './transport.js'

/**
 * The Azure SDK's HTTP client, with a proxy and no other policy. The SDK's retries would resend a
 * write blindly, and its redirects would lead to hosts that nobody chose.
 */
export function createSender(
  client: HttpClient = createDefaultHttpClient(),
): (request: Request, abortSignal: AbortSignal) => Promise<PipelineResponse> {
  // One policy for each scheme, so that its connections are used again.
  const proxies: Record<string, PipelinePolicy | undefined> = {}
  return ({ headers, ...rest }, abortSignal) => {
    const request = createPipelineRequest({
      ...rest,
      headers: createHttpHeaders({ ...headers, 'User-Agent': 'azure-gitops-action' }),
      abortSignal,
    })
    const url = new URL(request.url)
    const address = proxyFor(url)
    if (!address) return client.sendRequest(request)
    const proxy = (proxies[url.protocol] ??= proxyPolicy(getDefaultProxySettings(address), {
      customNoProxyList: [],
    }))
    return proxy.sendRequest(request, (proxied) => client.sendRequest(proxied))
  }
}

/** People write the proxy variables for GitHub's runner, so its toolkit reads them, not the SDK. */
function proxyFor(url: URL): string | undefined {
  try {
    const proxy = getProxyUrl(url)
    // The toolkit takes the host in `proxy.example:3128` for a scheme.
    return proxy && (proxy.host ? proxy.href : `http://${proxy.href}`)
  } catch {
    // The error would quote the address, which may hold a password.
    throw new Failure({ object: `${url.protocol.slice(0, -1)}_proxy`, message: 'It is not a URL.' })
  }
}
