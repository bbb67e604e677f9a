import { isDeepStrictEqual } from 'node:util'
import type { Configuration } from './configuration.js'
import type { Simulation } from './simulation.js'
import type { FluxProperties, Reported, Span } from './types.js'

const NOTHING_YET: Reported = {
  statuses: [],
  complianceState: null,
  sourceSyncedCommitId: null,
  sourceUpdatedAt: null,
  statusUpdatedAt: null,
  repositoryPublicKey: null,
}

const longest = (span: Span): number => (typeof span === 'number' ? span : span[1])

/** The slow road between ARM and one configuration: specs go down, statuses come up. */
export class Link {
  #shown = NOTHING_YET
  /** ARM drops a status that was taken before this. */
  #shownSince = -Infinity
  #lastDelivery = -Infinity
  #isStatusDue = false
  #lastSent: Reported | undefined
  #earlySource: Pick<Reported, 'sourceSyncedCommitId' | 'sourceUpdatedAt'> | undefined

  constructor(
    private readonly simulation: Simulation,
    readonly configuration: Configuration,
    private readonly isUp: (at: number) => boolean,
  ) {}

  get reported(): Reported {
    const isAhead = this.#earlySource && this.#shown.statuses.length > 0
    return isAhead ? { ...this.#shown, ...this.#earlySource } : this.#shown
  }

  /** Returns when the write is acknowledged. */
  submit(properties: FluxProperties): number {
    const { timing, switches } = this.simulation
    const deliveredAt = this.#deliver(() => this.configuration.receive(properties))
    if (switches.statusesDuringUpdate === 'reset' && this.#shown !== NOTHING_YET) {
      this.#shown = { ...NOTHING_YET, complianceState: 'Pending' }
      this.#shownSince = deliveredAt
    }
    // In the recordings, the first status already holds the fetch and a first try to apply.
    const takenAt = deliveredAt + longest(timing.fetch) + 6 * longest(timing.step)
    const shownAt = Math.max(takenAt, deliveredAt + this.simulation.delay('statusLag'))
    this.simulation.schedule(takenAt, () => this.#sendStatus(shownAt))
    return this.#ifUp(switches.acknowledge === 'delivery' ? deliveredAt : shownAt)
  }

  remove(): number {
    return this.#ifUp(
      this.#deliver(() => {
        this.configuration.remove()
        this.#shown = NOTHING_YET
        this.#shownSince = this.simulation.now
        this.#earlySource = undefined
      }),
    )
  }

  /** Changes are gathered for part of the lag and travel for the rest, so ARM misses some stages. */
  noteChange(): void {
    const { simulation } = this
    if (simulation.switches.syncedCommit === 'early') simulation.after(0, () => this.#sendSource())
    if (this.#isStatusDue) return
    this.#isStatusDue = true
    const lag = simulation.delay('statusLag')
    const shownAt = simulation.now + lag
    simulation.after(simulation.draw('gathering', [0, lag]), () => {
      this.#isStatusDue = false
      if (this.#hasNews()) this.#sendStatus(shownAt)
    })
  }

  #hasNews(): boolean {
    return (
      this.simulation.switches.routineStamps === 'reported' ||
      !isDeepStrictEqual(this.configuration.status()?.statuses, this.#lastSent?.statuses)
    )
  }

  #deliver(arrive: () => void): number {
    const { simulation } = this
    const at = simulation.now + simulation.delay('delivery')
    this.#lastDelivery = Math.max(this.#lastDelivery, at)
    simulation.schedule(this.#lastDelivery, () => {
      if (this.isUp(simulation.now)) arrive()
    })
    return this.#lastDelivery
  }

  #sendStatus(shownAt: number): void {
    const takenAt = this.simulation.now
    const status = (this.#lastSent = this.configuration.status())
    this.simulation.schedule(shownAt, () => {
      if (!status || !this.isUp(shownAt) || takenAt < this.#shownSince) return
      this.#shown = status
      this.#shownSince = takenAt
    })
  }

  #sendSource(): void {
    const status = this.configuration.status()
    if (!status || !this.isUp(this.simulation.now)) return
    const { sourceSyncedCommitId, sourceUpdatedAt } = status
    this.#earlySource = { sourceSyncedCommitId, sourceUpdatedAt }
  }

  #ifUp(at: number): number {
    return this.isUp(at) ? at : Infinity
  }
}
