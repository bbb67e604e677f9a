import type { Access } from './access.js'
import { gatewayRefusal, type Answer } from './call.js'
import { CHILD_PROVIDER } from './children.js'
import { PROVIDERS } from './cluster-state.js'

/** Where this cloud's services are. Terraform's azurerm reads it from its `metadata_host`. */
export function cloudMetadata(origin: string, loginEndpoint: string): Answer {
  return {
    status: 200,
    body: {
      name: 'Sandbox',
      resourceManager: origin,
      microsoftGraphResourceId: origin,
      authentication: {
        loginEndpoint,
        audiences: [origin],
        tenant: 'common',
        identityProvider: 'AAD',
      },
      suffixes: { storage: 'storage.invalid', keyVaultDns: 'vault.invalid' },
    },
  }
}

/** One resource provider's registration in a subscription, or all of them. */
export function providers(access: Access, subscriptionId: string, wanted?: string): Answer {
  const value = [...Object.values(PROVIDERS), CHILD_PROVIDER].map((namespace) => ({
    id: `/subscriptions/${subscriptionId}/providers/${namespace}`,
    namespace,
    registrationState: access.isRegistered(subscriptionId, namespace)
      ? 'Registered'
      : 'NotRegistered',
    registrationPolicy: 'RegistrationRequired',
  }))
  if (!wanted) return { status: 200, body: { value } }
  const body = value.find(({ namespace }) => namespace.toLowerCase() === wanted.toLowerCase())
  if (body) return { status: 200, body }
  const message = `The resource namespace '${wanted}' is invalid.`
  throw gatewayRefusal(404, 'InvalidResourceNamespace', message)
}
