import type { HttpClient } from '@azure/core-rest-pipeline'
import { Failure, PassingFault, type Problem } from '../core/problem.js'
import type { SignIn } from '../intent/intent.js'
import { describeAnswer, isPassingStatus, retryAfterMs } from './faults.js'
import { type Answer, hasOrigin, type Network, parseObject } from './network.js'

/** How the application shows who it is. */
export type Proof = { readonly secret: string } | { readonly assertion: string }

interface EntraError {
  readonly error?: unknown
  readonly error_description?: string
  readonly correlation_id?: string
}

/** The first request of a sign-in, which a built-in cloud does not need. */
interface Discovery {
  readonly url: string
  readonly answer: Promise<Answer>
}

/** Asks a custom authority to describe itself now: the credential would wait for the assertion. */
export function discoverEarly(signIn: SignIn, network: Network): Discovery | undefined {
  if (!signIn.isCustomAuthority) return undefined
  const tenant = encodeURIComponent(signIn.tenantId ?? '').toLowerCase()
  const url = `${signIn.authorityHost}/${tenant}/v2.0/.well-known/openid-configuration`
  const answer = network.send({ method: 'GET', url, headers: {} })
  // Nobody asks for it if the assertion is refused.
  answer.catch(() => undefined)
  return { url, answer }
}

/** Carries the credential's requests to Entra, and throws for any answer but a good one. */
export function entraChannel(
  { signIn, network }: { readonly signIn: SignIn; readonly network: Network },
  proof: Proof,
  discovery?: Discovery,
): HttpClient {
  return {
    async sendRequest({ method, url, headers, body }) {
      if (signIn.isCustomAuthority && !hasOrigin(url, signIn.authorityHost)) {
        throw new Failure({
          object: 'Sign-in',
          message: `The authority points to ${new URL(url).host}, which is not the authority-host. Nothing was sent there.`,
        })
      }
      const form = typeof body === 'string' ? body : undefined
      const answer = await (url === discovery?.url
        ? discovery.answer
        : network.send({ method, url, headers: headers.toJSON(), body: form }))
      if (answer.status === 200 && answer.parsedBody) return answer
      throw refusalOf(answer, proof)
    },
  }
}

function refusalOf(answer: Answer, proof: Proof): Failure {
  const {
    error,
    error_description: description,
    correlation_id,
  } = (answer.parsedBody ?? {}) as EntraError
  const [, code, sentence] = /^(AADSTS\d+): (.*?)(?:\s+Trace ID:|$)/s.exec(description ?? '') ?? []
  const problem: Problem = {
    object: 'Sign-in',
    ...(description
      ? { reason: code ?? String(error), message: sentence ?? description }
      : describeAnswer(answer)),
    correlationId: correlation_id,
  }
  if (
    answer.status < 300 ||
    isPassingStatus(answer.status) ||
    error === 'temporarily_unavailable'
  ) {
    return new PassingFault(problem, retryAfterMs(answer))
  }
  return new Failure({ ...problem, remedy: problem.remedy ?? remedyFor(proof) })
}

function remedyFor(proof: Proof): string {
  if ('secret' in proof) {
    return "Check client-id, tenant-id and cloud, and that client-secret is the secret's value (not its id) and has not expired."
  }
  const payload = Buffer.from(proof.assertion.split('.')[1] ?? '', 'base64url').toString()
  const { iss, sub, aud } = (parseObject(payload) ?? {}) as Record<string, unknown>
  return `Check client-id, tenant-id and cloud. The identity needs a federated credential with exactly the issuer \`${iss}\`, the subject \`${sub}\` and the audience \`${aud}\`. A new one can take some minutes to work.`
}
