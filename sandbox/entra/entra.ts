import { randomUUID } from 'node:crypto'
import { type Context, Hono } from 'hono'
import { type Claims, Signer } from '../jwt.js'
import { checkAssertion, type FederatedCredential, type Refusal } from './assertion.js'

export interface EntraOptions {
  now: () => number
  /** The claims of an assertion, if its issuer really signed it. */
  verifyAssertion(assertion: string): Claims | undefined
}

/** One tenant with one application. */
export class Entra {
  readonly app = new Hono()
  readonly tenantId = '7e57ab1e-0000-4000-8000-000000000001'
  readonly clientId = 'c11e0700-0000-4000-8000-000000000002'
  /** The application's service principal. */
  readonly objectId = '0b1ec700-0000-4000-8000-000000000003'
  clientSecret = 'sandbox~client+secret/for=tests'
  /** By default every workflow run is trusted, in each cloud. */
  federatedCredentials: FederatedCredential[] = ['', 'USGov', 'China'].map((cloud) => ({
    issuer: 'https://token.actions.githubusercontent.com',
    subject: /^repo:/,
    audience: `api://AzureADTokenExchange${cloud}`,
  }))
  tokenLifetimeMs = 3_599_000
  /** Every access token given out, oldest first. */
  readonly tokens: string[] = []
  readonly #expiries = new Map<string, number>()
  readonly #signer = new Signer()
  readonly #options: EntraOptions

  constructor(options: EntraOptions) {
    this.#options = options
    this.app.get('/:tenant/v2.0/.well-known/openid-configuration', (c) => this.#describe(c))
    this.app.post('/:tenant/oauth2/v2.0/token', (c) => this.#grant(c))
  }

  isValidToken(token: string): boolean {
    return this.#options.now() < (this.#expiries.get(token) ?? 0)
  }

  /** An access token without a sign-in, such as `az login` leaves behind. */
  issueToken(audience = 'https://management.azure.com'): string {
    const now = this.#options.now()
    const token = this.#signer.sign({
      iss: `https://sts.windows.net/${this.tenantId}/`,
      sub: this.objectId,
      aud: audience,
      nbf: Math.floor(now / 1000),
      exp: Math.floor((now + this.tokenLifetimeMs) / 1000),
      tid: this.tenantId,
      oid: this.objectId,
      appid: this.clientId,
    })
    this.tokens.push(token)
    this.#expiries.set(token, now + this.tokenLifetimeMs)
    return token
  }

  /** Ends every token given out so far. */
  revokeTokens(): void {
    this.#expiries.clear()
  }

  #describe(c: Context): Response {
    const refusal = this.#checkTenant(c, 'invalid_tenant')
    if (refusal) return this.#refuse(c, refusal)
    const base = `${new URL(c.req.url).origin}/${this.tenantId}`
    return c.json({
      issuer: `${base}/v2.0`,
      authorization_endpoint: `${base}/oauth2/v2.0/authorize`,
      token_endpoint: `${base}/oauth2/v2.0/token`,
      end_session_endpoint: `${base}/oauth2/v2.0/logout`,
      jwks_uri: `${base}/discovery/v2.0/keys`,
    })
  }

  async #grant(c: Context): Promise<Response> {
    const form = Object.fromEntries(new URLSearchParams(await c.req.text()))
    const refusal = this.#checkTenant(c, 'invalid_request') ?? this.#checkClient(form)
    if (refusal) return this.#refuse(c, refusal)
    const audience = /(\S+)\/\.default(?: |$)/.exec(form.scope ?? '')?.[1]
    if (!audience) {
      const message = `The provided value for scope ${form.scope} is not valid. Client credential flows must have a scope value with /.default suffixed to the resource identifier (application ID URI).`
      return this.#refuse(c, { status: 400, error: 'invalid_scope', code: 1002012, message })
    }
    const seconds = Math.floor(this.tokenLifetimeMs / 1000)
    return c.json({
      token_type: 'Bearer',
      expires_in: seconds,
      ext_expires_in: seconds,
      access_token: this.issueToken(audience),
    })
  }

  #checkTenant(c: Context, error: string): Refusal | undefined {
    const tenant = c.req.param('tenant')
    if (tenant?.toLowerCase() === this.tenantId) return undefined
    const message = `Tenant '${tenant}' not found. Check to make sure you have the correct tenant ID and are signing into the correct cloud.`
    return { status: 400, error, code: 90002, message }
  }

  #checkClient(form: Record<string, string>): Refusal | undefined {
    if (form.client_id?.toLowerCase() !== this.clientId) {
      const message = `Application with identifier '${form.client_id}' was not found in the directory 'Contoso'. You may have sent your authentication request to the wrong tenant.`
      return { status: 400, error: 'unauthorized_client', code: 700016, message }
    }
    if (form.client_assertion) {
      const claims = this.#options.verifyAssertion(form.client_assertion)
      return checkAssertion(claims, this.federatedCredentials, this.#options.now())
    }
    if (form.client_secret === this.clientSecret) return undefined
    const message = `Invalid client secret provided. Ensure the secret being sent in the request is the client secret value, not the client secret ID, for a secret added to app '${this.clientId}'.`
    return { status: 401, error: 'invalid_client', code: 7000215, message }
  }

  #refuse(c: Context, { status, error, code, message }: Refusal): Response {
    const [traceId, correlationId] = [randomUUID(), randomUUID()]
    const timestamp = new Date(this.#options.now()).toISOString().replace(/T(.*)\.\d+/, ' $1')
    return c.json(
      {
        error,
        error_description: `AADSTS${code}: ${message} Trace ID: ${traceId} Correlation ID: ${correlationId} Timestamp: ${timestamp}`,
        error_codes: [code],
        timestamp,
        trace_id: traceId,
        correlation_id: correlationId,
      },
      status,
    )
  }
}
