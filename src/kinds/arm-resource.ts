import { type Change, type Loss, NO_CHANGE } from '../core/change.js'
import { MINUTE } from '../core/clock.js'
import { Failure, ignoring, type Origin, type Problem, TransientError } from '../core/problem.js'
import type { Outputs } from '../core/report.js'
import type { Verdict } from '../core/verdict.js'
import { bareInput, input } from '../core/wording.js'
import { OperationFailed } from '../services/azure/faults.js'
import type { WireCluster } from '../services/azure/wire.js'
import type { WriteRequest, Written } from '../services/azure/write.js'
import { changeWith, type Fields, sameText } from './fields.js'
import type { Context, WriteResult } from './resource.js'

/** An operation can fail and leave its resource "Creating", so the operation is polled too. */
const OPERATION_POLL = 3 * MINUTE
/** How long a resource that was just written may still look absent. */
const APPEARS_WITHIN = MINUTE / 2
/** A write that conflicts with another is retried after each of these pauses, and then fails. */
const PAUSES_AFTER_CONFLICT = [MINUTE / 4, MINUTE, 2 * MINUTE, 4 * MINUTE]
const FINISHED = ['Succeeded', 'Failed', 'Canceled']
const ARM: Origin = { speaker: 'arm' }

export interface Provisioned {
  readonly systemData?: { readonly createdAt?: string | null } | null
  readonly properties?: { readonly provisioningState?: string | null } | null
}

/** How an extension or an Arc cluster gets to its spec. */
export interface ArmProposal {
  readonly change: Change
  readonly method: 'PUT' | 'PATCH'
  readonly body: object
  /** The fields of a config entry that undo the change. */
  readonly undo?: Fields
}

type Request = Omit<WriteRequest, 'id' | 'apiVersion'> & { readonly apiVersion?: string }

function stateOf(live: Provisioned | undefined): string | undefined {
  return live?.properties?.provisioningState ?? undefined
}

export function isBusy(live: Provisioned | undefined): boolean {
  const state = stateOf(live)
  return state !== undefined && !FINISHED.some((finished) => sameText(finished, state))
}

export function isDeleting(live: Provisioned | undefined): boolean {
  return sameText(stateOf(live), 'Deleting')
}

export function hasFailed(live: Provisioned | undefined): boolean {
  return sameText(stateOf(live), 'Failed') || sameText(stateOf(live), 'Canceled')
}

/** A broken resource has to be written even if every field matches. */
export function isBroken(live: Provisioned | undefined): boolean {
  return hasFailed(live) || isDeleting(live)
}

export function withRepair(change: Change, live: Provisioned | undefined): Change {
  if (!isBroken(live)) return change
  const repair = { path: 'provisioningState', before: stateOf(live), after: 'Succeeded' }
  const action = change.action === 'none' ? 'update' : change.action
  return { ...change, action, fields: [...change.fields, repair], isDrift: true }
}

/** Writes one resource, and follows a write to its end: ours, or one that was already running. */
export class ArmResource {
  #written?: Written
  #sentAt = -Infinity
  #polledAt = 0
  #isRunning = false
  #conflicts = 0
  #deletedCreatedAt?: string | null

  /** `id` and `apiVersion` change if a read shows that the resource needs others. */
  constructor(
    private readonly context: Context,
    readonly object: string,
    public id: string,
    public apiVersion: string,
  ) {}

  /** Whether a write was sent, which outdates every earlier read. */
  get hasWritten(): boolean {
    return this.#written !== undefined
  }

  /** Azure refuses a write while another runs, so a busy resource has to be planned again. */
  async write(live: Provisioned | undefined, request: Request): Promise<WriteResult> {
    if (isBusy(live)) return { planAgain: `An earlier operation is still ${stateOf(live)}.` }
    const { id, apiVersion } = this
    this.#written = await this.context.arm.write({ id, apiVersion, ...request })
    this.#sentAt = this.#polledAt = this.#now
    this.#isRunning = this.#written.isRunning !== undefined
    return 'sent'
  }

  async remove(live: Provisioned, isForced: boolean): Promise<WriteResult> {
    // Another resource may take its name before the next poll.
    this.#deletedCreatedAt = live.systemData?.createdAt
    if (!isForced) return isDeleting(live) ? 'sent' : this.write(live, { method: 'DELETE' })
    this.context.log.warn({
      object: this.object,
      message: `${bareInput('force-delete')} removes only the Azure resource. What it put on the cluster may stay.`,
    })
    return this.write(undefined, { method: 'DELETE', query: { forceDelete: 'true' } })
  }

  /** The first half of a replacement. The plan that finds the resource gone creates the new one. */
  async deleteToReplace(live: Provisioned, isForced: boolean): Promise<WriteResult> {
    if (this.hasWritten && !isBusy(live)) {
      const verdict = await this.untilAbsent(live)
      if (verdict.state === 'failed') throw new Failure(verdict.problem)
      if (verdict.state === 'superseded') {
        throw new Failure({ message: `${verdict.note} That one was left alone.` })
      }
    } else {
      const result = await this.remove(live, isForced)
      if (result !== 'sent') return result
    }
    return { planAgain: 'Waiting for the old one to be deleted.' }
  }

  /** Gives no verdict once the resource is Succeeded. `cause` is the error that the resource shows. */
  async untilPresent(
    live: Provisioned | undefined,
    cause?: string | null,
  ): Promise<Verdict | undefined> {
    const unfinished = await this.#unfinished(live)
    if (unfinished) return unfinished
    if (hasFailed(live)) return this.#failed(cause || `Azure reports it as ${stateOf(live)}.`, ARM)
    if (live) return undefined
    if (this.#now - this.#sentAt < APPEARS_WITHIN) return this.#waiting(live)
    return this.#failed('It does not exist, or someone deleted it during the run.')
  }

  async untilAbsent(live: Provisioned | undefined, cause?: string | null): Promise<Verdict> {
    if (!live) return { state: 'deleted' }
    const createdAt = live.systemData?.createdAt
    if (createdAt && this.#deletedCreatedAt && createdAt !== this.#deletedCreatedAt) {
      return { state: 'superseded', note: 'It was deleted, and someone has created it again.' }
    }
    const unfinished = await this.#unfinished(live)
    if (unfinished) return unfinished
    return hasFailed(live)
      ? this.#failed(cause || 'Azure could not delete it.', ARM)
      : this.#waiting(live)
  }

  get #now(): number {
    return this.context.deadline.clock.now()
  }

  async #unfinished(live: Provisioned | undefined): Promise<Verdict | undefined> {
    const isDue = !isBusy(live) || this.#now - this.#polledAt >= OPERATION_POLL
    if (this.#isRunning && isDue) {
      this.#polledAt = this.#now
      try {
        this.#isRunning = (await this.#written?.isRunning?.()) ?? false
      } catch (error) {
        this.#isRunning = false
        if (!(error instanceof OperationFailed)) throw error
        const problem = this.#about(error.problem)
        const pauseMs = error.isConflict ? PAUSES_AFTER_CONFLICT[this.#conflicts++] : undefined
        if (pauseMs !== undefined) throw new TransientError(problem, pauseMs)
        return { state: 'failed', problem }
      }
    }
    return this.#isRunning || isBusy(live) ? this.#waiting(live) : undefined
  }

  #waiting(live: Provisioned | undefined): Verdict {
    const state = isBusy(live) ? stateOf(live) : 'accepted'
    return {
      state: 'waiting',
      phase: 'operation',
      note: `Waiting for Azure's operation (${state}).`,
    }
  }

  #failed(message: string, origin?: Origin): Verdict {
    return { state: 'failed', problem: this.#about({ message, origin }) }
  }

  #about(problem: Problem): Problem {
    const correlationId = this.#written?.correlationId ?? problem.correlationId
    return { ...problem, object: this.object, correlationId }
  }
}

export function deletion(live: Provisioned | undefined, losses: readonly Loss[] = []): Change {
  return live ? changeWith('delete', { losses }) : NO_CHANGE
}

/** Refuses a replacement that would lose the live values at `paths`, which the inputs leave out. */
export function refuseToForget(forcing: string, paths: readonly string[]): void {
  if (paths.length === 0) return
  throw new Failure({
    message: `A new ${forcing} means replacing it, which would lose ${paths.join(', ')}, which this run does not supply.`,
    remedy: `A replacement keeps only what the inputs give. Supply each of them, or set it to null, and give ${input('allow-destroy')}.`,
  })
}

/** The outputs that every ARM resource has. */
export function envelopeOf(
  { id, name, type, systemData }: Pick<WireCluster, 'id' | 'name' | 'type' | 'systemData'>,
  azureApiVersion: string,
): Outputs {
  return { id, name, type, systemData, azureApiVersion }
}

const NOT_OFFERED = /^(NoRegisteredProviderFound|InvalidApiVersionParameter|InvalidResourceType)$/i

/** The result of a read, or nothing if this cloud or region does not offer its API version. */
export function ifOffered<T>(reading: Promise<T>): Promise<T | undefined> {
  return ignoring(reading, ({ problem }) => NOT_OFFERED.test(problem.reason ?? ''))
}
