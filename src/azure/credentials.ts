import { createEmptyPipeline, type HttpClient } from '@azure/core-rest-pipeline'
import {
  type AccessToken,
  AzureCliCredential,
  ClientAssertionCredential,
  ClientSecretCredential,
} from '@azure/identity'
import { Failure, problemOf } from '../core/problem.js'
import type { SignIn } from '../intent/intent.js'
import type { Proof } from './entra.js'

/** The credential is new each time, since its cache would hand back a token that Azure refused. */
export async function applicationToken(
  signIn: SignIn & { readonly clientId: string },
  proof: Proof,
  channel: HttpClient,
): Promise<AccessToken> {
  // With either of these, the library asks the machine's metadata address or a regional authority.
  delete process.env.AZURE_REGIONAL_AUTHORITY_NAME
  delete process.env.MSAL_FORCE_REGION

  // The library rewords or swallows what its HTTP client throws.
  let fault: unknown
  const httpClient: HttpClient = {
    sendRequest: (request) =>
      channel.sendRequest(request).catch((error: unknown) => {
        throw (fault = error)
      }),
  }
  const { tenantId = '', clientId, authorityHost, isCustomAuthority } = signIn
  const options = {
    authorityHost,
    disableInstanceDiscovery: isCustomAuthority,
    httpClient,
    pipeline: createEmptyPipeline(),
  }
  try {
    const credential =
      'secret' in proof
        ? new ClientSecretCredential(tenantId, clientId, proof.secret, options)
        : new ClientAssertionCredential(tenantId, clientId, async () => proof.assertion, options)
    return await credential.getToken(scopeOf(signIn))
  } catch (error) {
    throw fault ?? new Failure({ object: 'Sign-in', message: problemOf(error).message })
  }
}

/** From the session that `az login` or `azure/login` left. */
export async function cliToken(signIn: SignIn): Promise<AccessToken> {
  try {
    return await new AzureCliCredential({ tenantId: signIn.tenantId }).getToken(scopeOf(signIn))
  } catch (error) {
    throw new Failure({
      object: 'Sign-in through the Azure CLI',
      message: problemOf(error).message,
      remedy:
        'Set client-id and tenant-id, so that the action signs in by itself and can renew its token. Or run azure/login before this step.',
    })
  }
}

function scopeOf({ armEndpoint }: SignIn): string {
  return `${armEndpoint}/.default`
}
