import type { Claims } from '../jwt.js'

export interface FederatedCredential {
  readonly issuer: string
  /** Text must match exactly. A pattern stands for a flexible credential. */
  readonly subject: string | RegExp
  readonly audience: string
}

export interface Refusal {
  readonly status: 400 | 401
  /** The OAuth error. */
  readonly error: string
  /** The number after `AADSTS`. */
  readonly code: number
  readonly message: string
}

function invalidClient(code: number, message: string): Refusal {
  return { status: 401, error: 'invalid_client', code, message }
}

function noRecord(code: number, claim: string, value: string): Refusal {
  return invalidClient(
    code,
    `No matching federated identity record found for presented assertion ${claim} '${value}'. Check your federated identity credential Subject, Audience and Issuer against the presented assertion.`,
  )
}

/** Why Entra would not exchange this assertion. No claims means a bad signature. */
export function checkAssertion(
  claims: Claims | undefined,
  credentials: readonly FederatedCredential[],
  now: number,
): Refusal | undefined {
  if (!claims) return invalidClient(700027, 'Client assertion failed signature validation.')
  const [from, until] = [claims.nbf * 1000, claims.exp * 1000]
  if (now < from || now >= until) {
    const [current, start, end] = [now, from, until].map((time) => new Date(time).toISOString())
    return invalidClient(
      700024,
      `Client assertion is not within its valid time range. Current time: ${current}, assertion valid from ${start}, expiry time of assertion ${end}.`,
    )
  }
  if (credentials.length === 0) {
    return invalidClient(70025, 'The client has no configured federated identity credentials.')
  }
  const ofIssuer = credentials.filter(({ issuer }) => issuer === claims.iss)
  if (ofIssuer.length === 0) return noRecord(700211, 'issuer', claims.iss)
  const ofSubject = ofIssuer.filter(({ subject }) =>
    typeof subject === 'string' ? subject === claims.sub : subject.test(claims.sub),
  )
  if (ofSubject.length === 0) return noRecord(700213, 'subject', claims.sub)
  if (ofSubject.some(({ audience }) => audience === claims.aud)) return undefined
  return noRecord(700212, 'audience', claims.aud)
}
