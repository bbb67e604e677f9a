import { SourceControlConfigurationClient } from '@azure/arm-kubernetesconfiguration'
import type { Requests } from './requests.js'
import { NO_CREDENTIAL, sdkOptions } from './sdk-options.js'

export function configurationClient(
  requests: Requests,
  subscriptionId: string,
  apiVersion: string,
): SourceControlConfigurationClient {
  const options = sdkOptions(requests, apiVersion)
  return new SourceControlConfigurationClient(NO_CREDENTIAL, subscriptionId, options)
}
