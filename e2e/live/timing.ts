import { MINUTE, SECOND } from '../../src/core/clock.js'
import {
  MAX_ROUND_TRIP,
  MAX_STATUS_LAG,
  USUAL_DELIVERY,
} from '../../src/kinds/flux/verdict/timing.js'
import { accepted, type Arm, readyOf } from './arm.js'
import type { Finding } from './findings.js'
import type { Stage } from './stage.js'

const WRITES = 3
/** Each probe fails again this often, which gives changes that no write caused. */
const RETRY_SECONDS = 120
/** For Flux to start a run, and for the cluster's clock to differ from this one. */
const SLACK = 10 * SECOND

export const TIMING_CLAIMS = {
  order: 'An operation succeeds only after the cluster has the spec',
  lag: `A status reaches ARM within ${MAX_STATUS_LAG / SECOND} s`,
  delivery: `Most writes reach the cluster within ${USUAL_DELIVERY / MINUTE} minutes`,
  roundTrip: `ARM shows the result of a write within ${MAX_ROUND_TRIP / MINUTE} minutes`,
}

function seconds(spans: readonly number[]): string {
  return `${spans.map((ms) => Math.round(ms / SECOND)).join(', ')} s`
}

/**
 * Each write adds a kustomization whose path is missing. Only the new spec can give it a status,
 * it applies nothing, and the stamp of its failure says when the cluster ran it.
 */
export async function checkTiming(stage: Stage, arm: Arm): Promise<Finding[]> {
  const path = `fluxConfigurations/${stage.name}`
  const stamps = new Map<string, number[]>()
  const lags: number[] = []

  async function look(): Promise<void> {
    const statuses = await arm.statuses(stage.name)
    for (const [key, seen] of stamps) {
      const probe = statuses.find((status) => status?.name === `${stage.name}-${key}`)
      const stamp = Date.parse(readyOf(probe).lastTransitionTime ?? '')
      if (!stamp || seen.includes(stamp)) continue
      seen.push(stamp)
      lags.push(stage.now() - stamp)
    }
  }

  const lateness: number[] = []
  const deliveries: number[] = []
  const roundTrips: number[] = []
  for (let number = 1; number <= WRITES; number += 1) {
    const [key, seen] = [`probe-${number}`, [] as number[]]
    stamps.set(key, seen)
    const probe = { path: './live-check-absent', retryIntervalInSeconds: RETRY_SECONDS }
    const sentAt = stage.now()
    const write = accepted(await arm.send('PATCH', path, { kustomizations: { [key]: probe } }))
    let succeededAt = 0
    let shownAt = 0
    await arm.until(`The status of ${key}`, async () => {
      if (!succeededAt && (await arm.hasSucceeded(write))) succeededAt = stage.now()
      await look()
      if (!shownAt && seen.length > 0) shownAt = stage.now()
      return succeededAt > 0 && shownAt > 0
    })
    lateness.push(Math.min(...seen) - succeededAt)
    deliveries.push(Math.min(...seen) - sentAt)
    roundTrips.push(shownAt - sentAt)
  }
  await arm.until('A retry of the probes', () => look().then(() => lags.length >= 3 * WRITES))

  const isPrompt = Math.max(...lags) <= MAX_STATUS_LAG
  const isInOrder = Math.max(...lateness) <= SLACK
  return [
    {
      claim: TIMING_CLAIMS.order,
      // When statuses are slow, the first one seen may be of a retry.
      holds: isInOrder || (isPrompt ? false : undefined),
      seen: `from each success to Flux's run of that spec: ${seconds(lateness)}`,
    },
    { claim: TIMING_CLAIMS.lag, holds: isPrompt, seen: `after ${seconds(lags)}` },
    {
      claim: TIMING_CLAIMS.delivery,
      holds: deliveries.filter((span) => span <= USUAL_DELIVERY).length > WRITES / 2,
      seen: `after ${seconds(deliveries)}`,
    },
    {
      claim: TIMING_CLAIMS.roundTrip,
      holds: Math.max(...roundTrips) <= MAX_ROUND_TRIP,
      seen: `after ${seconds(roundTrips)}`,
    },
  ]
}
