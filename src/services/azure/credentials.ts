import { createEmptyPipeline, type HttpClient } from '@azure/core-rest-pipeline'
import {
  type AccessToken,
  ClientAssertionCredential,
  ClientSecretCredential,
} from '@azure/identity'
import { Failure, problemOf } from '../../core/problem.js'
import type { Proof } from './entra.js'
import type { SignIn } from './sign-in.js'

/** The credential is new each time, since its cache would hand back a token that Azure refused. */
export async function applicationToken(
  signIn: SignIn & { readonly clientId: string },
  proof: Proof,
  entra: HttpClient,
): Promise<AccessToken> {
  // With either of these, the library asks the machine's metadata address or a regional authority.
  /* eslint-disable no-restricted-properties -- The library reads the process's own environment. */
  delete process.env.AZURE_REGIONAL_AUTHORITY_NAME
  delete process.env.MSAL_FORCE_REGION
  /* eslint-enable no-restricted-properties */

  // The library rewords or swallows what its HTTP client throws, so the error is kept here.
  let fault: unknown
  const httpClient: HttpClient = {
    sendRequest: (request) =>
      entra.sendRequest(request).catch((error: unknown) => {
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
    return await credential.getToken(`${signIn.armEndpoint}/.default`)
  } catch (error) {
    const { message } = problemOf(error)
    throw fault ?? new Failure({ object: 'Sign-in', message, origin: { speaker: 'sign-in' } })
  }
}
