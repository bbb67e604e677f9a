import type { AgentSwitches, AgentTiming, Span } from './types.js'

export const REAL_LIFE: AgentTiming = {
  delivery: [40_000, 240_000],
  statusLag: [5_000, 60_000],
  fetch: [500, 3_000],
  step: [100, 900],
  rollout: [3_000, 20_000],
  requeue: 30_000,
  clockSkew: 0,
}

export const DEFAULT_SWITCHES: AgentSwitches = {
  statusesDuringUpdate: 'kept',
  syncedCommit: 'with-statuses',
  acknowledge: 'first-status',
  revisionSpelling: 'current',
  recheck: 'keeps-schedule',
  routineStamps: 'reported',
  protectedSecret: 'created',
}

/** Numbers in [0, 1) from a linear congruential generator, with its high bits folded in. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1)
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32
  }
}

/** One cluster's time: events wait in order, and happen when somebody looks. */
export class Simulation {
  now = -Infinity
  readonly random: () => number
  /** Called after each event. */
  observer: ((at: number) => void) | undefined
  readonly #events: { at: number; happen: () => void }[] = []
  #isAdvancing = false

  constructor(
    readonly timing: AgentTiming,
    readonly switches: AgentSwitches,
    seed: number,
  ) {
    this.random = seededRandom(seed)
  }

  /** The time on the cluster's own clock. */
  get clusterTime(): number {
    return this.now + this.timing.clockSkew
  }

  delay(name: 'delivery' | 'statusLag' | 'fetch' | 'step' | 'rollout', subject?: string): number {
    return this.draw(subject ? `${name} of ${subject}` : name, this.timing[name])
  }

  draw(name: string, span: Span): number {
    if (typeof span === 'number') return span
    const [low, high] = span
    return Math.round(low + (this.timing.dice?.(name, this.now) ?? this.random()) * (high - low))
  }

  schedule(at: number, happen: () => void): void {
    const before = this.#events.findLastIndex((event) => event.at <= at)
    this.#events.splice(before + 1, 0, { at, happen })
  }

  after(delay: number, happen: () => void): void {
    this.schedule(this.now + delay, happen)
  }

  advance(to: number): void {
    if (this.#isAdvancing) return
    this.#isAdvancing = true
    for (let next = this.#events[0]; next && next.at <= to; next = this.#events[0]) {
      this.#events.shift()
      this.now = Math.max(this.now, next.at)
      next.happen()
      this.observer?.(this.now)
    }
    this.now = Math.max(this.now, to)
    this.#isAdvancing = false
  }
}
