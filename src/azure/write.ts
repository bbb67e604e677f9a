import { Failure, PassingFault } from '../core/problem.js'
import type { Operation, WriteRequest, Written } from './azure.js'
import { correlationOf, isBusy, Missing, Throttled } from './faults.js'
import { explainError } from './innermost-cause.js'
import { type Answer, hasOrigin } from './network.js'
import type { Requests } from './requests.js'

/** After this many faults in a row, the resource is a better witness than its operation. */
const POLL_RETRIES = 5

const UNSEEN: Operation = { poll: async () => 'unknown' }

export async function write(requests: Requests, request: WriteRequest): Promise<Written> {
  const { method, id, apiVersion, query, body } = request
  const url = requests.url(id, { 'api-version': apiVersion, ...query })
  // Faults are returned through the retry loop, since only throttling may send a write again.
  const outcome = await requests.deadline.retrying(requests.log, async () => {
    try {
      const answer = await requests.send({ method, url, body })
      if (answer.status < 300 && (answer.parsedBody || !answer.bodyAsText)) return answer
      throw requests.failureOf(answer)
    } catch (error) {
      if (error instanceof Failure && !(error instanceof Throttled)) return error
      throw error
    }
  })
  if (outcome instanceof Missing && method === 'DELETE') return {}
  if (outcome instanceof Failure) throw outcome
  return { correlationId: correlationOf(outcome), operation: operationOf(requests, outcome) }
}

/** `Location` is no use: for these resources it names another host. */
function operationOf(requests: Requests, written: Answer): Operation | undefined {
  const url = written.headers.get('azure-asyncoperation')
  if (url && hasOrigin(url, requests.shared.endpoint)) {
    return operationAt(requests, url, correlationOf(written))
  }
  const resource = written.parsedBody as { properties?: { provisioningState?: string } } | undefined
  const state = resource?.properties?.provisioningState ?? 'Succeeded'
  return url || written.status === 202 || state.toLowerCase() !== 'succeeded' ? UNSEEN : undefined
}

function operationAt(requests: Requests, url: string, correlationId?: string): Operation {
  return {
    async poll() {
      const operation = await readOperation(requests, url)
      if (typeof operation?.status !== 'string') return 'unknown'
      if (/^succeeded$/i.test(operation.status)) return 'succeeded'
      if (!/^(failed|cancell?ed)$/i.test(operation.status)) return 'running'
      const problem = {
        ...(explainError(operation.error, requests.shared.redactor) ?? {
          message: `Azure's operation ended as ${operation.status}, and gave no reason.`,
        }),
        correlationId,
      }
      throw isBusy(problem) ? new PassingFault(problem) : new Failure(problem)
    },
  }
}

function readOperation(
  requests: Requests,
  url: string,
): Promise<{ status?: unknown; error?: unknown } | undefined> {
  return requests.deadline.retrying(requests.log, async (earlierTries) => {
    try {
      const answer = await requests.send({ method: 'GET', url })
      if (answer.status < 300 && answer.parsedBody) return answer.parsedBody
      const failure = requests.failureOf(answer)
      if (failure instanceof PassingFault) throw failure
      return undefined
    } catch (error) {
      if (error instanceof PassingFault && earlierTries >= POLL_RETRIES) return undefined
      throw error
    }
  })
}
