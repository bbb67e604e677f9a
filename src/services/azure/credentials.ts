import { createEmptyPipeline, type HttpClient } from '@azure/core-rest-pipeline'
import {
  type AccessToken,
  AzureCliCredential,
  ClientAssertionCredential,
  ClientSecretCredential,
} from '@azure/identity'
import { Failure, problemOf } from '../../core/problem.js'
import { byHost } from '../../core/wording.js'
import type { Proof } from './entra.js'
import type { SignIn } from './sign-in.js'

/**
 * The other name of each cloud's Resource Manager, and the only one for which `az login` caches a
 * token. For any other, az would present GitHub's assertion again, which lasts 5 minutes.
 */
const CLI_RESOURCES: Readonly<Record<string, string>> = {
  'https://management.azure.com': 'https://management.core.windows.net/',
  'https://management.usgovcloudapi.net': 'https://management.core.usgovcloudapi.net/',
  'https://management.chinacloudapi.cn': 'https://management.core.chinacloudapi.cn/',
}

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

/** From the session that `az login` or `azure/login` left. */
export async function cliToken({ armEndpoint, tenantId }: SignIn): Promise<AccessToken> {
  const scope = `${CLI_RESOURCES[armEndpoint] ?? armEndpoint}/.default`
  try {
    const accessToken = await new AzureCliCredential({ tenantId }).getToken(scope)
    if (!accessToken.token) throw new Error('It gave no access token.')
    return accessToken
  } catch (error) {
    const { message } = problemOf(error)
    throw new Failure({
      object: 'Sign-in through the Azure CLI',
      message,
      origin: { speaker: 'sign-in' },
      // The diagnosis has a remedy for each of Entra's codes.
      remedy: message.includes('AADSTS')
        ? undefined
        : byHost({
            action:
              'Set client-id and tenant-id, so that the action signs in by itself and can renew its token. Or run azure/login before this step.',
            terminal: 'Run `az login`, or set AZURE_CLIENT_ID.',
          }),
    })
  }
}
