import { ConnectedKubernetesClient } from '@azure/arm-hybridkubernetes'
import type { Requests } from './requests.js'
import { NO_CREDENTIAL, sdkOptions } from './sdk-options.js'

export function arcClient(
  requests: Requests,
  subscriptionId: string,
  apiVersion: string,
): ConnectedKubernetesClient {
  const options = sdkOptions(requests, apiVersion)
  return new ConnectedKubernetesClient(NO_CREDENTIAL, subscriptionId, options)
}
