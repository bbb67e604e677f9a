import { randomUUID } from 'node:crypto'
import { created, type Message, updated, withoutEmpties } from './azure-cluster.js'
import { Refusal } from './refusal.js'

export type Verb = 'create' | 'update' | 'delete'

/** How long each operation takes, in milliseconds. */
export type GoogleTiming = Record<Verb, number>

interface Cluster {
  readonly name: string
  readonly uid: string
  readonly createdAt: number
  spec: Message
  etag: string
  updatedAt: number
  trouble?: { state: 'ERROR' | 'DEGRADED'; message: string }
  running?: Operation
  nodePools: string[]
}

interface Operation {
  readonly name: string
  readonly verb: Verb
  readonly target: string
  readonly startedAt: number
  readonly endsAt: number
  readonly spec: Message
  readonly failure?: string
}

const TYPES = 'type.googleapis.com/google.cloud.gkemulticloud.v1'
const BUSY_STATE = { create: 'PROVISIONING', update: 'RECONCILING', delete: 'STOPPING' }
const DETAIL = {
  create: 'Creating control plane',
  update: 'Updating control plane',
  delete: 'Deleting control plane',
}
const INTERNAL = 13

/** The clusters of every project, and their operations. A name may give the project by id or number. */
export class Clusters {
  readonly #clusters = new Map<string, Cluster>()
  readonly #operations = new Map<string, Operation>()
  readonly #projects: string[] = []
  #nextFailure?: string

  constructor(
    private readonly now: () => number,
    private readonly timing: GoogleTiming,
  ) {}

  readonly projectNumber = (project: string): string => {
    if (/^\d+$/.test(project)) return project
    if (!this.#projects.includes(project)) this.#projects.push(project)
    return String(123456789012 + this.#projects.indexOf(project))
  }

  /** The cluster as a GET shows it now. */
  find(name: string): Message | undefined {
    const cluster = this.#settled(name)
    return cluster && this.#view(cluster)
  }

  get(name: string): Message {
    return this.#view(this.#existing(name))
  }

  list(parent: string): Message[] {
    const prefix = `${this.#byNumber(parent)}/`
    return [...this.#clusters.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => this.find(name))
      .filter((cluster) => cluster !== undefined)
  }

  nodePools(name: string): Message[] {
    const cluster = this.#existing(name)
    return cluster.nodePools.map((pool) => ({
      name: `${cluster.name}/azureNodePools/${pool}`,
      state: 'RUNNING',
    }))
  }

  create(name: string, body: Message): Message {
    if (!/\/[a-z0-9-]{1,63}$/.test(name)) {
      throw new Refusal('INVALID_ARGUMENT', 'azure_cluster_id is not valid.')
    }
    const spec = created(body, this.projectNumber)
    if (this.#settled(name)) throw new Refusal('ALREADY_EXISTS', `${name} already exists.`)
    const at = this.now()
    const cluster: Cluster = {
      name: this.#byNumber(name),
      uid: randomUUID(),
      etag: randomUUID(),
      createdAt: at,
      updatedAt: at,
      spec,
      nodePools: [],
    }
    this.#clusters.set(cluster.name, cluster)
    return this.#start('create', cluster, spec)
  }

  update(name: string, body: Message, mask: string): Message {
    const cluster = this.#idle(name, body.etag)
    return this.#start('update', cluster, updated(cluster.spec, body, mask, this.projectNumber))
  }

  delete(name: string, { etag, allowMissing }: { etag?: string; allowMissing: boolean }): Message {
    if (allowMissing && !this.#settled(name)) {
      return this.#record('delete', this.#byNumber(name), {}, 0).view
    }
    const cluster = this.#idle(name, etag)
    if (cluster.nodePools.length > 0) {
      throw new Refusal('FAILED_PRECONDITION', 'The cluster has node pools and cannot be deleted.')
    }
    return this.#start('delete', cluster, cluster.spec)
  }

  operation(name: string): Message {
    const operation = this.#operations.get(this.#byNumber(name))
    if (!operation) throw new Refusal('NOT_FOUND', `${name} was not found.`)
    const { verb, target, failure } = operation
    const done = this.now() >= operation.endsAt
    const metadata = withoutEmpties({
      '@type': `${TYPES}.OperationMetadata`,
      createTime: new Date(operation.startedAt).toISOString(),
      endTime: done && new Date(operation.endsAt).toISOString(),
      target,
      verb,
      statusDetail: !done && DETAIL[verb],
      errorDetail: done && failure,
    })
    const head = { name: operation.name, metadata }
    if (!done) return head
    if (failure) {
      return { ...head, done, error: { code: INTERNAL, message: `Failed to ${verb} the cluster.` } }
    }
    const response =
      verb === 'delete'
        ? { '@type': 'type.googleapis.com/google.protobuf.Empty' }
        : { '@type': `${TYPES}.AzureCluster`, ...this.find(target) }
    return { ...head, done, response }
  }

  failNextOperation(errorDetail: string): void {
    this.#nextFailure = errorDetail
  }

  setTrouble(name: string, state: 'ERROR' | 'DEGRADED', message: string): void {
    this.#existing(name).trouble = { state, message }
  }

  setNodePools(name: string, pools: readonly string[]): void {
    this.#existing(name).nodePools = [...pools]
  }

  #byNumber(name: string): string {
    return name.replace(/(?<=^projects\/)[^/]+/, this.projectNumber)
  }

  /** The cluster, after the outcome of an operation whose time has come. */
  #settled(name: string): Cluster | undefined {
    const cluster = this.#clusters.get(this.#byNumber(name))
    const operation = cluster?.running
    if (!cluster || !operation || this.now() < operation.endsAt) return cluster
    Object.assign(cluster, { running: undefined, etag: randomUUID(), updatedAt: operation.endsAt })
    if (operation.failure) {
      const state = operation.verb === 'update' ? 'DEGRADED' : 'ERROR'
      cluster.trouble = { state, message: operation.failure }
    } else if (operation.verb === 'delete') {
      this.#clusters.delete(cluster.name)
      return undefined
    } else {
      Object.assign(cluster, { spec: operation.spec, trouble: undefined })
    }
    return cluster
  }

  #existing(name: string): Cluster {
    const cluster = this.#settled(name)
    if (!cluster) throw new Refusal('NOT_FOUND', `${name} was not found.`)
    return cluster
  }

  #idle(name: string, etag: unknown): Cluster {
    const cluster = this.#existing(name)
    if (etag && etag !== cluster.etag) throw new Refusal('ABORTED', 'The etag does not match.')
    if (cluster.running) {
      throw new Refusal('FAILED_PRECONDITION', `${cluster.running.name} is still running.`)
    }
    return cluster
  }

  #start(verb: Verb, cluster: Cluster, spec: Message): Message {
    const { operation, view } = this.#record(
      verb,
      cluster.name,
      spec,
      this.timing[verb],
      this.#nextFailure,
    )
    this.#nextFailure = undefined
    Object.assign(cluster, { running: operation, etag: randomUUID() })
    return view
  }

  #record(
    verb: Verb,
    target: string,
    spec: Message,
    ms: number,
    failure?: string,
  ): { operation: Operation; view: Message } {
    const name = target.replace(/azureClusters\/.*/, `operations/${randomUUID()}`)
    const startedAt = this.now()
    const operation = { name, verb, target, startedAt, endsAt: startedAt + ms, spec, failure }
    this.#operations.set(name, operation)
    return { operation, view: this.operation(name) }
  }

  #view({ name, spec, running, trouble, ...cluster }: Cluster): Message {
    const [, project, , , , id] = name.split('/')
    const fleet = spec.fleet as { project: string }
    return withoutEmpties({
      ...spec,
      name,
      state: running ? BUSY_STATE[running.verb] : (trouble?.state ?? 'RUNNING'),
      reconciling: Boolean(running),
      errors: trouble && [{ message: trouble.message }],
      endpoint: running?.verb !== 'create' && '10.0.1.4',
      uid: cluster.uid,
      etag: cluster.etag,
      createTime: new Date(cluster.createdAt).toISOString(),
      updateTime: new Date(cluster.updatedAt).toISOString(),
      fleet: { ...fleet, membership: `${fleet.project}/locations/global/memberships/${id}` },
      workloadIdentityConfig: {
        issuerUri: `https://gkemulticloud.googleapis.com/v1/${name}`,
        workloadPool: `${project}.svc.id.goog`,
        identityProvider: `https://gkehub.googleapis.com/${fleet.project}/locations/global/memberships/${id}`,
      },
    })
  }
}
