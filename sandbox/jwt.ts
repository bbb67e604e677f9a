import { createHmac, randomBytes, randomUUID } from 'node:crypto'

export interface Claims {
  readonly iss: string
  readonly sub: string
  readonly aud: string
  /** Seconds since the epoch, like `exp`. */
  readonly nbf: number
  readonly exp: number
  readonly [claim: string]: unknown
}

function encode(part: object): string {
  return Buffer.from(JSON.stringify(part)).toString('base64url')
}

/** Issues JSON web tokens, and recognises its own. */
export class Signer {
  readonly #key = randomBytes(32)

  sign(claims: Claims): string {
    const header = encode({ typ: 'JWT', alg: 'HS256' })
    return this.#seal(`${header}.${encode({ ...claims, jti: randomUUID() })}`)
  }

  /** Expiry is for the caller to check. */
  verify(token: string): Claims | undefined {
    const [header, payload = ''] = token.split('.')
    if (token !== this.#seal(`${header}.${payload}`)) return undefined
    return JSON.parse(Buffer.from(payload, 'base64url').toString()) as Claims
  }

  #seal(text: string): string {
    return `${text}.${createHmac('sha256', this.#key).update(text).digest('base64url')}`
  }
}
