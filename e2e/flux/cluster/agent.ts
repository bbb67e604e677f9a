import { setTimeout as sleep } from 'node:timers/promises'
import type { AzureAgent } from '../../../sandbox/arm/cluster-state.js'
import { fluxSpec } from '../../../sandbox/arm/flux-spec.js'
import { seededRandom } from '../../../sandbox/flux/simulation.js'
import type { FluxProperties, Reported } from '../../../sandbox/flux/types.js'
import { applierOf } from '../../api-server/api-server.js'
import { fluxObjectsOf } from './flux-objects.js'
import { type FluxWatch, keyOf } from './flux-watch.js'
import type { KubeObject, Kubernetes } from './kubernetes.js'

/** Each is the least and the most milliseconds of a seeded draw. */
export interface Delays {
  /** From a write in ARM until the cluster has it. */
  delivery: readonly [number, number]
  /** From a change in the cluster until ARM shows it. */
  statusLag: readonly [number, number]
  seed: number
}

interface Link {
  /** What the agent has applied, by key. */
  own: Map<string, KubeObject>
  shown: Reported
  takenAt: number
  isStatusDue: boolean
  /** Writes arrive in the order in which they were sent. */
  deliveries: Promise<void>
}

const MANAGER = 'fluxconfig-controller'

const rootsOf = ({ own }: Link): Set<string> => new Set(own.keys())

/** Stands in for Azure's agent: configurations become Flux objects, and their conditions `statuses`. */
export class RealAgent implements AzureAgent {
  readonly #links = new Map<string, Link>()
  #delays: Delays = { delivery: [500, 1000], statusLag: [500, 1500], seed: 1 }
  #random = seededRandom(1)

  constructor(
    private readonly kube: Kubernetes,
    private readonly flux: FluxWatch,
  ) {
    flux.watchers.add(this.#noteChange)
  }

  set delays(delays: Delays) {
    this.#delays = delays
    this.#random = seededRandom(delays.seed)
  }

  submit(name: string, properties: FluxProperties): { acknowledgedAt: number } {
    const spec = fluxSpec.parse(properties)
    const objects = fluxObjectsOf(name, spec)
    return this.#deliver(name, async (link) => {
      if (link.own.size === 0) {
        const access = applierOf(spec.namespace, spec.scope) as KubeObject[]
        for (const object of access) await this.kube.apply(object, MANAGER)
      }
      const before = link.own
      link.own = new Map(objects.map((object) => [keyOf(object), object]))
      for (const [key, object] of before) if (!link.own.has(key)) await this.#delete(object)
      for (const object of objects) await this.kube.apply(object, MANAGER)
    })
  }

  /** The namespace and its `flux-applier` stay. */
  remove(name: string): { acknowledgedAt: number } {
    return this.#deliver(name, async (link) => {
      for (const [key, object] of [...link.own].reverse()) {
        await this.#delete(object)
        while (this.flux.objects.has(key)) await sleep(200)
      }
      link.own = new Map()
    })
  }

  reported(name: string): Reported {
    return this.#linkOf(name).shown
  }

  enforceMultiTenancy(isEnforced: boolean): void {
    if (!isEnforced) throw new Error('The real cluster always enforces multi-tenancy.')
  }

  /** The Flux objects of all configurations, and those that they applied. */
  fluxObjects(): KubeObject[] {
    return [...this.#links.values()].flatMap((link) => this.flux.below(rootsOf(link)))
  }

  /** Suspends all that is left, so that its retries cost the other scenes nothing. */
  async dispose(): Promise<void> {
    await Promise.all([...this.#links.values()].map(({ deliveries }) => deliveries))
    this.flux.watchers.delete(this.#noteChange)
    for (const object of this.fluxObjects()) {
      await this.kube.patch(object, { spec: { suspend: true } })
    }
  }

  readonly #noteChange = (object: KubeObject): void => {
    for (const link of this.#links.values()) {
      if (!link.isStatusDue && this.flux.isBelow(rootsOf(link), object)) void this.#sendStatus(link)
    }
  }

  #linkOf(name: string): Link {
    const link = this.#links.get(name) ?? {
      own: new Map(),
      shown: this.flux.report(new Set()),
      takenAt: 0,
      isStatusDue: false,
      deliveries: Promise.resolve(),
    }
    this.#links.set(name, link)
    return link
  }

  /** A write is acknowledged with the first status that was taken after it arrived. */
  #deliver(name: string, arrive: (link: Link) => Promise<void>): { acknowledgedAt: number } {
    const link = this.#linkOf(name)
    const receipt = { acknowledgedAt: Infinity }
    const travel = sleep(this.#draw(this.#delays.delivery))
    link.deliveries = Promise.all([link.deliveries, travel]).then(() => arrive(link))
    void link.deliveries
      .then(() => this.#sendStatus(link))
      .then(() => (receipt.acknowledgedAt = Date.now()))
    return receipt
  }

  /** Changes are gathered for part of the lag and travel for the rest, so ARM misses some stages. */
  async #sendStatus(link: Link): Promise<void> {
    const lag = this.#draw(this.#delays.statusLag)
    const gathering = this.#draw([0, lag])
    link.isStatusDue = true
    await sleep(gathering)
    link.isStatusDue = false
    const [status, takenAt] = [this.flux.report(rootsOf(link)), performance.now()]
    await sleep(lag - gathering)
    if (takenAt > link.takenAt) Object.assign(link, { shown: status, takenAt })
  }

  #delete({ kind, metadata }: KubeObject): Promise<void> {
    return this.kube.remove(kind, metadata.name, metadata.namespace)
  }

  #draw([least, most]: readonly [number, number]): number {
    return least + this.#random() * (most - least)
  }
}
