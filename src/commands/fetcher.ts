import { join } from 'node:path'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { AccessTokens } from '../services/azure/sign-in.js'
import { AddressGuard } from '../services/downloads/address-guard.js'
import { Fetcher } from '../services/downloads/fetcher.js'
import type { Host } from './run.js'

/** Resource Manager does not accept a token for this resource. */
const CONTAINER_REGISTRY = 'https://containerregistry.azure.net'

export async function createFetcher(
  { command, manifests, githubToken: token, signIn }: Intent,
  { env, redactor, httpClient, idToken }: Host,
  { run, git, machine, transport }: Pick<Services, 'run' | 'git' | 'machine' | 'transport'>,
): Promise<Fetcher> {
  const home = env.HOME ?? env.USERPROFILE
  const caches = env.XDG_CACHE_HOME || (home && join(home, '.cache'))
  const forRegistry = { ...signIn, armEndpoint: CONTAINER_REGISTRY }
  const tokens = new AccessTokens({ signIn: forRegistry, transport, redactor, idToken })
  return new Fetcher({
    ...{ env, redactor, httpClient, machine, clock: machine.clock },
    guard: new AddressGuard(manifests.hosts ?? []),
    git: await git(),
    github: run && token && { serverUrl: run.serverUrl, token },
    // `check` never signs in, since it may run for a fork.
    registryToken: command === 'check' ? undefined : () => tokens.get(),
    cacheFolder: caches && join(caches, 'azure-gitops'),
  })
}
