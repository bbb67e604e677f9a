import { createHash, randomUUID } from 'node:crypto'
import { gatewayRefusal, type ArmError, type Call } from './call.js'

/** A long-running operation. It runs until `endsAt`, and has then failed if it has an error. */
export interface Operation {
  readonly name: string
  readonly runningStatus: 'Creating' | 'Updating' | 'Deleting' | 'Accepted'
  readonly startedAt: number
  endsAt: number
  error: ArmError | undefined
}

export function startOperation(
  runningStatus: Operation['runningStatus'],
  startedAt: number,
  duration: number,
  error?: ArmError,
): Operation {
  return { name: randomUUID(), runningStatus, startedAt, endsAt: startedAt + duration, error }
}

export function isRunning(operation: Operation, at: number): boolean {
  return at < operation.endsAt
}

/** The operation's status, which is also its resource's `provisioningState`. */
export function statusOf(operation: Operation, at: number): string {
  if (isRunning(operation, at)) return operation.runningStatus
  return operation.error ? 'Failed' : 'Succeeded'
}

export function errorOf(operation: Operation, at: number): ArmError | undefined {
  return isRunning(operation, at) ? undefined : operation.error
}

export function hasDeleted(operation: Operation, at: number): boolean {
  return operation.runningStatus === 'Deleting' && statusOf(operation, at) === 'Succeeded'
}

// Live operation URLs carry a certificate and a signature, about 3,300 characters in all.
const CERTIFICATE = 'MIIH_sandbox-certificate'.repeat(100)

function signature(operation: Operation): Record<string, string> {
  const hash = createHash('sha256').update(operation.name).digest('base64url')
  return { t: String(operation.startedAt), c: CERTIFICATE, s: hash.repeat(8), h: hash }
}

export function signedUrl(call: Call, path: string, operation: Operation): string {
  const query = Object.entries(signature(operation)).map(([key, value]) => `&${key}=${value}`)
  return `${call.origin}${encodeURI(path)}?api-version=${call.apiVersion}${query.join('')}`
}

export function requireSignature(call: Call, operation: Operation): void {
  if (Object.entries(signature(operation)).every(([key, value]) => call.query.get(key) === value)) {
    return
  }
  throw gatewayRefusal(400, 'InvalidRequestSignature', 'The operation URL has been altered.')
}
