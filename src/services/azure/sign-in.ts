import type { AccessToken } from '@azure/identity'
import { type Clock, MINUTE } from '../../core/clock.js'
import { Failure, problemOf, TransientError } from '../../core/problem.js'
import type { Redactor } from '../../core/redactor.js'
import type { Secret } from '../../core/secret.js'
import { lazy } from '../cache.js'
import type { Transport } from '../http/transport.js'
import { entraClient } from './entra.js'
import { isTransientStatus } from './faults.js'

const CLI_TIMEOUT = MINUTE
const RENEWAL_MARGIN = 5 * MINUTE

const loadCredentials = lazy(() => import('./credentials.js'))

export interface SignIn {
  readonly clientId?: string
  readonly tenantId?: string
  readonly clientSecret?: Secret
  /** Without a closing slash. */
  readonly armEndpoint: string
  readonly authorityHost: string
  /** The user gave the authority, so no other may be contacted. */
  readonly isCustomAuthority: boolean
  /** The audience of GitHub's assertion in this cloud. */
  readonly audience: string
}

export interface SignInContext {
  readonly signIn: SignIn
  readonly transport: Transport
  readonly redactor: Redactor
  readonly idToken: (audience: string) => Promise<string>
}

/** The run's one access token. Requests that need a new one wait for the same sign-in. */
export class AccessTokens {
  #current?: { readonly token: string; readonly renewAt: number }
  #renewal?: Promise<string>
  readonly #clock: Clock

  constructor(private readonly context: SignInContext) {
    this.#clock = context.transport.clock
  }

  async get(): Promise<string> {
    if (this.#current && this.#clock.now() < this.#current.renewAt) return this.#current.token
    return (this.#renewal ??= this.#renew())
  }

  /** Forgets a token that Azure has refused. */
  discard(token: string): void {
    if (this.#current?.token === token) this.#current = undefined
  }

  async #renew(): Promise<string> {
    try {
      const { context } = this
      const { clientId } = context.signIn
      const signingIn = clientId ? asApplication(clientId, context) : withCli(context)
      const { token, expiresOnTimestamp } = await signingIn
      context.redactor.protect(token)
      const margin = Math.min(RENEWAL_MARGIN, (expiresOnTimestamp - this.#clock.now()) / 2)
      this.#current = { token, renewAt: expiresOnTimestamp - margin }
      this.#renewal = undefined
      return token
    } catch (error) {
      // A refusal is kept, so that a fleet does not ask again for each cluster.
      if (error instanceof TransientError) this.#renewal = undefined
      throw error
    }
  }
}

async function asApplication(clientId: string, context: SignInContext): Promise<AccessToken> {
  const { signIn, transport } = context
  const secret = signIn.clientSecret?.reveal()
  const [proof, credentials] = await Promise.all([
    secret === undefined ? freshAssertion(context) : { secret },
    loadCredentials(),
  ])
  const client = entraClient(signIn, transport, proof)
  return credentials.applicationToken({ ...signIn, clientId }, proof, client)
}

async function freshAssertion(context: SignInContext): Promise<{ assertion: string }> {
  const { signIn, transport, redactor, idToken } = context
  const assertion = await transport.reach("GitHub's OIDC endpoint", () =>
    idToken(signIn.audience).catch((error: unknown) => Promise.reject(oidcErrorOf(error))),
  )
  if (typeof assertion !== 'string' || !assertion) {
    throw new TransientError({ message: "The answer of GitHub's OIDC endpoint holds no token." })
  }
  redactor.protect(assertion)
  return { assertion }
}

/** Gives a Failure if another try cannot help. The toolkit tells the cause only in its message. */
function oidcErrorOf(error: unknown): Error {
  if (error instanceof Failure) return error
  const message = problemOf(error).message.replace(/\s+/g, ' ')
  const remedy =
    'Add `permissions: { id-token: write, contents: read }` to the job. Runs from forks never get it.'
  if (message.includes('ACTIONS_ID_TOKEN_REQUEST_')) {
    return new Failure({
      message: 'The job may not ask GitHub for an OIDC token: it lacks `id-token: write`.',
      remedy,
    })
  }
  const status = /Error Code : (\d{3})/.exec(message)?.[1]
  if (!status || isTransientStatus(Number(status))) return new Error(message)
  return new Failure({
    message: `GitHub refused to issue an OIDC token (HTTP ${status}).`,
    detail: message,
    remedy,
  })
}

async function withCli({ signIn, transport }: SignInContext): Promise<AccessToken> {
  const { cliToken } = await import('./az-session.js')
  return transport.reach('the Azure CLI', () => cliToken(signIn), CLI_TIMEOUT)
}
