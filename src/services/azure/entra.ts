import type { HttpClient } from '@azure/core-rest-pipeline'
import * as z from 'zod'
import { Failure, type FederatedClaims, type Problem, TransientError } from '../../core/problem.js'
import { bareInput } from '../../core/wording.js'
import { parseObject, whyUnreadable } from '../http/answers.js'
import { type Answer, hasOrigin, type Transport } from '../http/transport.js'
import { describeAnswer, isTransientStatus, retryAfterMs, unreadableAnswer } from './faults.js'
import type { SignIn } from './sign-in.js'

/** How the application shows who it is. */
export type Proof = { readonly secret: string } | { readonly assertion: string }

const CONFIGURATION = z.object({
  issuer: z.string(),
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
  jwks_uri: z.string(),
})
const TOKEN = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive(),
})
const ERROR_BODY = z.object({
  error: z.string().optional(),
  error_description: z.string(),
  correlation_id: z.string().optional(),
})

/** Carries the credential's requests to Entra, and throws for any answer but a good one. */
export function entraClient(signIn: SignIn, transport: Transport, proof: Proof): HttpClient {
  return {
    async sendRequest({ method, url, headers, body }) {
      if (signIn.isCustomAuthority && !hasOrigin(url, signIn.authorityHost)) {
        throw new Failure({
          object: 'Sign-in',
          message: `The authority points to ${new URL(url).host}, which is not the ${bareInput('authority-host')}. Nothing was sent there.`,
        })
      }
      const form = typeof body === 'string' ? body : undefined
      const answer = await transport.send({ method, url, headers: headers.toJSON(), body: form })
      if (answer.status >= 300) throw failureOf(answer, proof)
      // The library itself checks the answer to any other GET, such as an authority's aliases.
      const shape =
        method === 'POST' ? TOKEN : url.includes('/.well-known/') ? CONFIGURATION : z.object({})
      const why = whyUnreadable(shape, answer.parsedBody)
      if (why) throw new TransientError({ object: 'Sign-in', ...unreadableAnswer(answer, why) })
      return answer
    },
  }
}

function failureOf(answer: Answer, proof: Proof): Failure {
  const body = ERROR_BODY.safeParse(answer.parsedBody).data
  const problem = {
    object: 'Sign-in',
    ...(body ? explain(body, proof) : describeAnswer(answer)),
  }
  return isTransientStatus(answer.status) || body?.error === 'temporarily_unavailable'
    ? new TransientError(problem, retryAfterMs(answer))
    : new Failure(problem)
}

/** The problem gets no remedy here, since the diagnosis has one for each code. */
function explain(body: z.infer<typeof ERROR_BODY>, proof: Proof): Problem {
  const { error, error_description: description, correlation_id: correlationId } = body
  const [, code, sentence] = /^(AADSTS\d+): (.*?)(?:\s+Trace ID:|$)/s.exec(description) ?? []
  const claims = 'assertion' in proof ? claimsOf(proof.assertion) : undefined
  return {
    reason: code ?? error,
    message: sentence ?? description,
    correlationId,
    origin: { speaker: 'sign-in', claims },
  }
}

function claimsOf(assertion: string): FederatedClaims {
  const payload = Buffer.from(assertion.split('.')[1] ?? '', 'base64url').toString()
  const { iss, sub, aud } = (parseObject(payload) ?? {}) as Record<string, unknown>
  return { issuer: String(iss), subject: String(sub), audience: String(aud) }
}
