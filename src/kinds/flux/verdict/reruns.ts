import { kustomizationOf, type Snapshot } from '../model/snapshot.js'
import { MAX_STATUS_LAG } from './timing.js'

/** On a cluster whose clock is slow, the first run may look older than the write that asked for it. */
const MAX_RERUNS = 2
/** Writes that met a transient error are tried again, up to this many in all. */
const MAX_WRITES = 8

/** A request that Flux runs these kustomizations again. */
export interface Rerun {
  readonly keys: readonly string[]
  /** The read that calls for it. */
  readonly snapshot: Snapshot
  /** To be called once the request was tried. A lost one may be made again at once. */
  record(isLost: boolean): void
}

/** Paces the requests for another run during one wait. */
export class Reruns {
  /** For each kustomization, its stamp at each request. */
  readonly #asked = new Map<string, readonly (number | undefined | 'lost')[]>()
  /** Until then, the report of a run that was asked for may still be on its way. */
  #settlesAt = 0

  get hasAsked(): boolean {
    return this.#asked.size > 0
  }

  clear(): void {
    this.#asked.clear()
  }

  /** The request to make now, of the kustomizations that need a run. */
  due(needRun: readonly string[], snapshot: Snapshot): Rerun | undefined {
    const stampOf = (key: string): number | undefined =>
      kustomizationOf(snapshot, key).reading.stamp
    const keys = needRun.filter((key) => {
      const asked = this.#asked.get(key) ?? []
      const sent = asked.filter((stamp) => stamp !== 'lost')
      return sent.length < MAX_RERUNS && asked.length < MAX_WRITES && !sent.includes(stampOf(key))
    })
    if (snapshot.isBusy) this.#settlesAt = snapshot.answeredAt + MAX_STATUS_LAG
    if (keys.length === 0 || snapshot.answeredAt < this.#settlesAt) return undefined
    const record = (isLost: boolean): void => {
      for (const key of keys) {
        this.#asked.set(key, [...(this.#asked.get(key) ?? []), isLost ? 'lost' : stampOf(key)])
      }
    }
    return { keys, snapshot, record }
  }
}
