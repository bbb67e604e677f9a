import type * as z from 'zod'
import { TransientError } from '../../core/problem.js'
import { Secret } from '../../core/secret.js'
import { type Answer, hasOrigin } from '../http/transport.js'
import { correlationOf, isConflict, Missing, OperationFailed } from './faults.js'
import { explainError } from './innermost-cause.js'
import type { Requests } from './requests.js'
import { type Send, writeClient } from './sdk.js'
import { OPERATION, RESOURCE } from './shapes.js'

/** After this many faults in a row, the caller is told to read the resource instead. */
const MAX_POLL_RETRIES = 5

export interface WriteRequest {
  /** A DELETE of what is absent succeeds. */
  readonly method: 'PUT' | 'PATCH' | 'DELETE'
  /** Not yet URL-encoded. */
  readonly id: string
  readonly apiVersion: string
  readonly query?: Readonly<Record<string, string>>
  /** The Secrets in it are revealed as it is sent. */
  readonly body?: object
}

export interface Written {
  readonly correlationId?: string
  /**
   * One poll of Azure's operation, which throws OperationFailed if that failed. Absent if there is
   * none to poll. Once it has ended or cannot be read, the resource shows the result.
   */
  readonly isRunning?: () => Promise<boolean>
}

type WireOperation = z.infer<typeof OPERATION>

export async function write(requests: Requests, request: WriteRequest): Promise<Written> {
  const { method, id, apiVersion, query, body } = request
  const url = requests.url(id, { 'api-version': apiVersion, ...query })
  const send = await writeClient(requests, id)
  const answer = await send({ method, url, body: JSON.stringify(body, revealSecrets) })
  const fault = isAccepted(answer, method) ? undefined : requests.faultIn(answer, RESOURCE)
  if (fault instanceof Missing && method === 'DELETE') return {}
  if (fault) throw fault
  const correlationId = correlationOf(answer)
  // The `Location` header is not followed, because for these resources it names another host.
  const operationUrl = answer.headers.get('azure-asyncoperation')
  if (!operationUrl || !hasOrigin(operationUrl, requests.shared.endpoint)) return { correlationId }

  const isRunning = async (): Promise<boolean> => {
    const operation = await readOperation(requests, send, operationUrl)
    if (!operation || /^succeeded$/i.test(operation.status)) return false
    if (!/^(failed|cancell?ed)$/i.test(operation.status)) return true
    const problem = explainError(operation.error, requests.shared.redactor) ?? {
      message: `Azure's operation ended as ${operation.status}, and gave no reason.`,
    }
    throw new OperationFailed({ ...problem, correlationId }, isConflict(operation.error))
  }
  return { correlationId, isRunning }
}

/** Whether the answer shows that ARM took the write, although it need not hold the resource. */
function isAccepted(answer: Answer, method: WriteRequest['method']): boolean {
  const { status, headers, parsedBody, bodyAsText } = answer
  if (status >= 300) return false
  if (status === 202 || headers.has('azure-asyncoperation')) return true
  return method === 'DELETE' && (parsedBody !== undefined || !bodyAsText)
}

function readOperation(
  requests: Requests,
  send: Send,
  url: string,
): Promise<WireOperation | undefined> {
  return requests.deadline.retrying(requests.log, async (earlierTries) => {
    try {
      const answer = await send({ method: 'GET', url })
      const fault = requests.faultIn(answer, OPERATION)
      if (fault instanceof TransientError) throw fault
      return fault ? undefined : (answer.parsedBody as WireOperation)
    } catch (error) {
      if (error instanceof TransientError && earlierTries >= MAX_POLL_RETRIES) return undefined
      throw error
    }
  })
}

/** The value has already been through `toJSON`, so the Secret is taken from its holder. */
function revealSecrets(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key]
  return original instanceof Secret ? original.reveal() : value
}
