/** A request that has passed ARM's gateway. */
export interface Call {
  method: string
  origin: string
  /** Decoded, in the caller's letter case. */
  path: string
  query: URLSearchParams
  apiVersion: string
  body: unknown
  at: number
}

export interface Answer {
  status: number
  headers?: Record<string, string>
  body?: object
}

export interface ArmError {
  code: string
  message: string
  additionalInfo?: never[]
  details?: object[]
}

/** Thrown to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly error: ArmError,
    readonly headers: Record<string, string> = {},
  ) {
    super(`${error.code}: ${error.message}`)
  }
}

/** From ARM's front door, before the resource provider sees the request. */
export function gatewayRefusal(status: number, code: string, message: string): Refusal {
  return new Refusal(status, { code, message }, { 'x-ms-failure-cause': 'gateway' })
}

/** From the Microsoft.KubernetesConfiguration provider. */
export function providerRefusal(status: number, code: string, message: string): Refusal {
  return new Refusal(status, { code, message, additionalInfo: [] })
}

export function validationFailed(message: string): Refusal {
  return providerRefusal(400, 'ValidationFailed', message)
}

export function unsupportedMethod(call: Call): Refusal {
  const message = `The requested resource does not support http method '${call.method}'.`
  return gatewayRefusal(405, 'MethodNotAllowed', message)
}

export function requireApiVersion(call: Call, type: string, versions: readonly string[]): void {
  if (versions.includes(call.apiVersion)) return
  throw gatewayRefusal(
    400,
    'NoRegisteredProviderFound',
    `No registered resource provider found for API version '${call.apiVersion}' and type '${type}'. ` +
      `The supported api-versions are '${versions.join(', ')}'.`,
  )
}

/** ARM writes times with seven decimals. */
export function stamp(at: number, zone: 'Z' | '+00:00'): string {
  return new Date(at).toISOString().replace('Z', `0000${zone}`)
}
