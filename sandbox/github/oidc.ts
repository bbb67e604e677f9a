import { Hono } from 'hono'
import { type Claims, Signer } from '../jwt.js'

const ISSUER = 'https://token.actions.githubusercontent.com'
const ASSERTION_SECONDS = 300

/** The endpoint from which a job gets its identity. */
export class Oidc {
  readonly app = new Hono()
  /** Every assertion given out, oldest first. */
  readonly assertions: string[] = []
  readonly #subjects = new Map<string, string>()
  readonly #signer = new Signer()

  constructor(now: () => number) {
    this.app.get('/idtoken', (c) => {
      const sub = this.#subjects.get(c.req.header('authorization')?.replace(/^bearer /i, '') ?? '')
      if (!sub) return c.json({ message: 'The request token is not valid.' }, 401)
      const nbf = Math.floor(now() / 1000)
      const aud = c.req.query('audience') ?? 'https://github.com'
      const value = this.#signer.sign({ iss: ISSUER, sub, aud, nbf, exp: nbf + ASSERTION_SECONDS })
      this.assertions.push(value)
      return c.json({ value })
    })
  }

  /** The variables that a job with `id-token: write` gets. */
  variablesFor(subject: string, origin: string): Record<string, string> {
    const token = `oidc-request-token-${this.#subjects.size + 1}`
    this.#subjects.set(token, subject)
    return {
      ACTIONS_ID_TOKEN_REQUEST_URL: `${origin}/idtoken?api-version=2.0`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: token,
    }
  }

  verify(assertion: string): Claims | undefined {
    return this.#signer.verify(assertion)
  }
}
