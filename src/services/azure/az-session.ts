import { type AccessToken, AzureCliCredential } from '@azure/identity'
import { Failure, problemOf } from '../../core/problem.js'
import { byHost } from '../../core/wording.js'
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
