import { NO_CHANGE, pathsOf } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import type { Outputs } from '../../core/report.js'
import type { Verdict } from '../../core/verdict.js'
import { changeWith, diff, shownFields } from '../fields.js'
import type { Context, Goal, KindName, Resource, Step, WriteResult } from '../resource.js'
import { Google, type WireGkeCluster, type WireOperation } from './google.js'
import { creation, gkeDifferences, update } from './proposal.js'
import type { GkeClusterSpec } from './schema.js'

const BUSY = new Set(['PROVISIONING', 'RECONCILING', 'STOPPING'])
const BROKEN = new Set(['ERROR', 'DEGRADED'])

type Writing = Pick<Step, 'change' | 'write'>

/** A cluster of GKE on Azure. */
export class GkeResource implements Resource {
  readonly name: string
  readonly after = []
  readonly #id: string
  readonly #object: string
  readonly #google: Google
  #operation?: WireOperation

  constructor(
    readonly kind: KindName,
    private readonly spec: GkeClusterSpec,
    private readonly context: Context,
  ) {
    this.name = spec.key
    this.#google = new Google(context.transport, spec.google)
    this.#id = `${spec.parent}/azureClusters/${spec.name}`
    this.#object = `GKE cluster ${spec.key}`
  }

  async plan(goal: Goal): Promise<Step> {
    const live = await this.#read((google) => google.getCluster(this.#id))
    let writing: Writing = { change: NO_CHANGE }
    if (goal === 'absent' && live) writing = await this.#delete(live)
    // One that is being deleted has to be created again, once it is gone.
    if (goal === 'present') {
      writing = live && live.state !== 'STOPPING' ? this.#update(live) : this.#create(live)
    }
    return { ...writing, outputs: outputsOf(live), check: () => this.#check(goal) }
  }

  #create(old: WireGkeCluster | undefined): Writing {
    const body = creation(this.spec)
    const collection = `${this.spec.parent}/azureClusters`
    return {
      change: changeWith('create', { fields: diff({}, body) }),
      write: () => this.#send(old, 'POST', collection, { azureClusterId: this.spec.name }, body),
    }
  }

  #update(live: WireGkeCluster): Writing {
    const fields = gkeDifferences(this.spec, live)
    if (fields.length === 0) return { change: NO_CHANGE }
    const { updateMask, body } = update(this.spec, live, fields)
    return {
      change: changeWith('update', { fields }),
      write: () => this.#send(live, 'PATCH', this.#id, { updateMask }, body),
    }
  }

  async #delete(live: WireGkeCluster): Promise<Writing> {
    const description = `This deletes the GKE cluster ${this.name} and all that it holds.`
    const names = [...new Set([this.name, this.spec.name])]
    const change = changeWith('delete', { losses: [{ names, description }] })
    if (live.state === 'STOPPING') return { change }
    const pools = await this.#read((google) => google.listNodePools(this.#id))
    if (pools.length > 0) {
      throw new Failure({
        object: this.#object,
        message: `Google deletes no cluster that has node pools, and this one has ${pools.join(', ')}.`,
        remedy: 'Delete them first, with `gcloud container azure node-pools delete`.',
      })
    }
    const query = { allowMissing: 'true', ...(live.etag && { etag: live.etag }) }
    return { change, write: () => this.#send(live, 'DELETE', this.#id, query) }
  }

  async #send(
    live: WireGkeCluster | undefined,
    ...request: Parameters<Google['write']>
  ): Promise<WriteResult> {
    if (isBusy(live)) {
      return { planAgain: `An earlier operation is still running (${live?.state}).` }
    }
    this.#operation = await this.#google.write(...request)
    this.context.log.info(`${this.#object}: Google started ${this.#operation.name}`)
    return 'sent'
  }

  #read<T>(request: (google: Google) => Promise<T>): Promise<T> {
    const { deadline, log } = this.context
    return deadline.retrying(log, () => request(this.#google))
  }

  async #check(goal: Goal): Promise<{ verdict: Verdict; outputs: Outputs }> {
    // The operation goes first, so that the cluster is read after its end. If Google has
    // forgotten it, the cluster alone tells.
    if (this.#operation && !this.#operation.done) {
      const { name } = this.#operation
      this.#operation = await this.#read((google) => google.getOperation(name))
    }
    const live = await this.#read((google) => google.getCluster(this.#id))
    return { verdict: this.#verdict(goal, live), outputs: outputsOf(live) }
  }

  #verdict(goal: Goal, live: WireGkeCluster | undefined): Verdict {
    const operation = this.#operation
    if (operation && !operation.done) {
      return waiting(operation.metadata?.statusDetail ?? live?.state)
    }
    if (operation?.error) {
      const causes = [operation.metadata?.errorDetail, operation.error.message]
      return this.#failed(
        [...new Set(causes)].filter(Boolean).join('\n') || `${operation.name} failed.`,
      )
    }
    if (!live) return goal === 'absent' ? { state: 'deleted' } : this.#failed('It does not exist.')
    if (BROKEN.has(live.state ?? '')) {
      const causes = (live.errors ?? []).map(({ message }) => message).join('\n')
      return this.#failed(causes || 'Google gives no reason.', live.state)
    }
    if (live.state !== 'RUNNING' || live.reconciling) return waiting(live.state)
    if (goal === 'absent') return this.#failed('It is still running after the delete.')
    const unmet = pathsOf(gkeDifferences(this.spec, live))
    if (unmet.length === 0) return { state: 'ready' }
    return this.#failed(`It is running, but with another ${unmet.join(', ')} than was asked for.`)
  }

  #failed(message: string, reason?: string): Verdict {
    return { state: 'failed', problem: { object: this.#object, reason, message } }
  }
}

function isBusy(live: WireGkeCluster | undefined): boolean {
  return BUSY.has(live?.state ?? '') || live?.reconciling === true
}

function waiting(progress = 'accepted'): Verdict {
  return {
    state: 'waiting',
    phase: 'operation',
    note: `Waiting for Google's operation (${progress}).`,
  }
}

function outputsOf(live: WireGkeCluster | undefined): Outputs {
  if (!live) return {}
  return {
    id: live.name,
    reconciling: live.reconciling ?? false,
    ...shownFields(live, ['state', 'endpoint', 'uid', 'etag', 'createTime', 'updateTime']),
    workloadIdentityConfigs: live.workloadIdentityConfig ? [live.workloadIdentityConfig] : [],
  }
}
