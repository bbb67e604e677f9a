import { SECOND } from '../../src/core/clock.js'
import { accepted, type Arm } from './arm.js'
import type { Finding } from './findings.js'
import type { Stage } from './stage.js'

const WRITES = 3
/** Each probe fails again this often, which gives changes that no write caused. */
const RETRY_SECONDS = 120
/** A minute, and what a poll and a stamp in whole seconds add. */
const LONGEST_LAG = 65 * SECOND
/** For Flux to start a run, and for the cluster's clock to differ from this one. */
const SLACK = 10 * SECOND

export const TIMING_CLAIMS = {
  order: 'An operation succeeds only after the cluster has the spec',
  lag: 'A status reaches ARM in under a minute',
}

interface Status {
  name: string
  statusConditions?: { type: string; status: string; lastTransitionTime: string }[]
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
    const statuses: (Status | null)[] = (await arm.get(path)).properties.statuses ?? []
    for (const [key, seen] of stamps) {
      const probe = statuses.find((status) => status?.name === `${stage.name}-${key}`)
      const ready = probe?.statusConditions?.find(({ type }) => type === 'Ready')
      const stamp = Date.parse(ready?.lastTransitionTime ?? '')
      if (!stamp || seen.includes(stamp)) continue
      seen.push(stamp)
      lags.push(stage.now() - stamp)
    }
  }

  const lateness: number[] = []
  for (let number = 1; number <= WRITES; number += 1) {
    const [key, seen] = [`probe-${number}`, [] as number[]]
    stamps.set(key, seen)
    const probe = { path: './live-check-absent', retryIntervalInSeconds: RETRY_SECONDS }
    const write = accepted(await arm.send('PATCH', path, { kustomizations: { [key]: probe } }))
    let succeededAt = 0
    await arm.until(`The status of ${key}`, async () => {
      if (!succeededAt && (await arm.hasSucceeded(write))) succeededAt = stage.now()
      await look()
      return succeededAt > 0 && seen.length > 0
    })
    lateness.push(Math.min(...seen) - succeededAt)
  }
  await arm.until('A retry of the probes', () => look().then(() => lags.length >= 3 * WRITES))

  const isPrompt = Math.max(...lags) <= LONGEST_LAG
  const isInOrder = Math.max(...lateness) <= SLACK
  return [
    {
      claim: TIMING_CLAIMS.order,
      // When statuses are slow, the first one seen may be of a retry.
      holds: isInOrder || (isPrompt ? false : undefined),
      seen: `from each success to Flux's run of that spec: ${seconds(lateness)}`,
    },
    { claim: TIMING_CLAIMS.lag, holds: isPrompt, seen: `after ${seconds(lags)}` },
  ]
}
