import { type Clock, MINUTE, SECOND } from '../../core/clock.js'
import { Memo } from '../cache.js'
import type { Answer } from '../http/transport.js'
import { retryAfterMs } from './faults.js'

const DEFAULT_PAUSE = 2 * SECOND
/** Time in the queue does not count towards the deadline, so a 429 pauses the queue only this long. */
const MAX_PAUSE = MINUTE
/** This share of the quota stays unused, since requests do not arrive as evenly as they leave. */
const RESERVE = 0.04

/** To be called when the request has ended, with its answer if any came. An unused turn serves again. */
export type Turn = (answer?: Answer) => void

/** To be called when the request has ended, with the quota that its answer says is left. */
type Settle = (remaining?: number) => void

type Kind = 'reads' | 'writes' | 'deletes'

/** ARM's request quotas, which are per subscription. */
export class Quotas {
  readonly #subscriptions = new Memo<Record<Kind, Bucket>>()

  constructor(private readonly clock: Clock) {}

  /** Waits for the request's turn. */
  async take(subscriptionId: string, method: string): Promise<Turn> {
    const buckets = this.#subscriptions.get(subscriptionId.toLowerCase(), () => ({
      reads: new Bucket(this.clock, 250, 25),
      writes: new Bucket(this.clock, 200, 10),
      deletes: new Bucket(this.clock, 200, 10),
    }))
    const kind = method === 'GET' ? 'reads' : method === 'DELETE' ? 'deletes' : 'writes'
    const settle = await buckets[kind].take()
    return (answer) => {
      if (answer?.status !== 429) return settle(answer && remainingIn(answer, kind))
      settle(0)
      const pauseMs = Math.min(retryAfterMs(answer) ?? DEFAULT_PAUSE, MAX_PAUSE)
      for (const bucket of Object.values(buckets)) bucket.pauseFor(pauseMs)
    }
  }
}

/** The global figure is shared with every other caller in the subscription. */
function remainingIn({ headers }: Answer, kind: Kind): number | undefined {
  const read = (name: string): number =>
    Number.parseInt(headers.get(`x-ms-ratelimit-remaining-subscription-${name}`) ?? '')
  const [own, global] = [read(kind), read(`global-${kind}`)]
  if (Number.isNaN(own)) return undefined
  return global < own ? global : own
}

/** The action's estimate of one of ARM's token buckets. Requests leave in the order that they came. */
class Bucket {
  readonly #reserve: number
  #tokens: number
  #countedAt: number
  #sent = 0
  #settled = 0
  #pausedUntil = 0
  #queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly clock: Clock,
    private readonly size: number,
    private readonly perSecond: number,
  ) {
    this.#reserve = size * RESERVE
    this.#tokens = size - this.#reserve
    this.#countedAt = clock.now()
  }

  /** Only the head of the queue has a timer. */
  take(): Promise<Settle> {
    const turn = this.#queue.then(() => this.#takeNext())
    this.#queue = turn
    return turn
  }

  pauseFor(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, this.clock.now() + ms)
  }

  async #takeNext(): Promise<Settle> {
    for (let ms = this.#msUntilFree(); ms > 0; ms = this.#msUntilFree()) await this.clock.sleep(ms)
    this.#tokens--
    this.#sent++
    const sentAt = this.clock.now()
    const settledBefore = this.#settled
    let isSettled = false
    return (remaining) => {
      this.#refill()
      if (!isSettled) this.#settled++
      isSettled = true
      if (remaining === undefined) return
      // The figure is already old: requests that overlapped this one may or may not be in it.
      const atLeast = remaining - this.#reserve - (this.#sent - settledBefore - 1)
      const atMost = remaining - this.#reserve + this.#gainSince(sentAt)
      this.#tokens = Math.max(0, atLeast, Math.min(this.#tokens, atMost))
    }
  }

  #msUntilFree(): number {
    this.#refill()
    const untilToken = ((1 - this.#tokens) / this.perSecond) * SECOND
    return Math.max(Math.ceil(untilToken), this.#pausedUntil - this.clock.now())
  }

  /**
   * A request without an answer may not have arrived yet, since hundreds of TLS handshakes take
   * seconds. ARM's bucket is then still full and gains nothing, so such requests count as in it.
   */
  #refill(): void {
    const unanswered = this.#sent - this.#settled
    const full = Math.max(this.#tokens, this.size - this.#reserve - unanswered)
    this.#tokens = Math.min(full, this.#tokens + this.#gainSince(this.#countedAt))
    this.#countedAt = this.clock.now()
  }

  #gainSince(time: number): number {
    return (Math.max(0, this.clock.now() - time) / SECOND) * this.perSecond
  }
}
