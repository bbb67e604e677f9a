import { Refusal } from './call.js'
import type { ArmSwitches } from './switches.js'

export type RequestKind = 'reads' | 'writes' | 'deletes'
export type BucketLimits = Record<RequestKind, { size: number; perSecond: number }>

/** All callers together may spend this many times what one may. */
const GLOBAL_FACTOR = 15

/** ARM's token buckets: one for each subscription and kind of request. */
export class Quota {
  readonly limits: BucketLimits = {
    reads: { size: 250, perSecond: 25 },
    writes: { size: 200, perSecond: 10 },
    deletes: { size: 200, perSecond: 10 },
  }
  private readonly buckets = new Map<string, { tokens: number; at: number }>()

  constructor(private readonly switches: ArmSwitches) {}

  /** Takes one token and gives the headers that say what is left, or refuses. */
  take(subscriptionId: string, kind: RequestKind, at: number): Record<string, string> {
    const bucket = this.refilled(subscriptionId, kind, at)
    const { size, perSecond } = this.limits[kind]
    const isThrottled = bucket.tokens < 1
    if (!isThrottled) bucket.tokens -= 1
    const left = Math.max(0, Math.floor(bucket.tokens))
    const name = 'x-ms-ratelimit-remaining-subscription'
    const headers = { [`${name}-global-${kind}`]: String(size * (GLOBAL_FACTOR - 1) + left) }
    if (this.switches.quotaHeaders === 'both') headers[`${name}-${kind}`] = String(left)
    if (!isThrottled) return headers
    const seconds = Math.ceil((1 - bucket.tokens) / perSecond)
    if (this.switches.throttledRetryAfter) headers['retry-after'] = String(seconds)
    const message = `Number of '${kind.slice(0, -1)}' requests for subscription '${subscriptionId}' exceeded. Please try again after '${seconds}' seconds.`
    throw new Refusal(429, { code: 'SubscriptionRequestsThrottled', message }, headers)
  }

  spend(subscriptionId: string, kind: RequestKind, count: number, at: number): void {
    this.refilled(subscriptionId, kind, at).tokens -= count
  }

  private refilled(subscriptionId: string, kind: RequestKind, at: number): { tokens: number } {
    const { size, perSecond } = this.limits[kind]
    const key = `${subscriptionId.toLowerCase()}/${kind}`
    const before = this.buckets.get(key) ?? { tokens: size, at }
    const tokens = Math.min(size, before.tokens + ((at - before.at) * perSecond) / 1000)
    const bucket = { tokens, at }
    this.buckets.set(key, bucket)
    return bucket
  }
}
