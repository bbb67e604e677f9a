import { createAgent } from '../../sandbox/flux/agent.js'
import type { AgentOptions, Condition, FluxProperties } from '../../sandbox/flux/agent.js'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { createSources } from '../../sandbox/sources/sources.js'

export const URL = 'https://github.com/contoso/shop'
export const START = Date.parse('2026-03-02T08:00:00Z')

const STEADY = { delivery: 10_000, statusLag: 0, fetch: 2000, step: 1000, rollout: 4000 }

/** One agent with steady delays and the configuration `shop`, on a clock in seconds. */
export function createRig(
  files: Record<string, string> = healthyApp('app'),
  { timing, ...options }: Omit<AgentOptions, 'sources'> = {},
) {
  let now = START
  const sources = createSources(() => now)
  const repository = sources.git(URL)
  const commit = repository.commit({ files })
  const agent = createAgent({ sources, timing: { ...STEADY, ...timing }, ...options })
  const seen = new Map<string, Condition[]>()
  agent.observe((at) => {
    for (const { kind, name, statusConditions } of agent.reported('shop', at).statuses) {
      const ready = statusConditions.find(({ type }) => type === 'Ready')
      const earlier = seen.get(`${kind}/${name}`) ?? []
      if (ready && ready !== earlier.at(-1)) seen.set(`${kind}/${name}`, [...earlier, ready])
    }
  })
  const reported = () => agent.reported('shop', now)
  const status = (label: string) =>
    reported().statuses.find(({ kind, name }) => `${kind}/${name}` === label)

  return {
    ...{ sources, repository, commit, agent, reported, status },
    now: () => now,
    truth: () => agent.truth('shop', now),
    /** Writes the configuration, with `source` laid over its Git block, and lets time pass. */
    write(properties: FluxProperties & { source?: object } = {}, seconds = 120) {
      const gitRepository = { url: URL, repositoryRef: { branch: 'main' }, ...properties.source }
      const whole = { namespace: 'shop', gitRepository, kustomizations: { app: { path: './app' } } }
      const answer = agent.submit('shop', { ...whole, ...properties }, now)
      this.pass(seconds)
      return answer
    },
    pass(seconds: number) {
      now += seconds * 1000
      reported()
    },
    condition: (label: string, type = 'Ready') =>
      status(label)?.statusConditions.find((condition) => condition.type === type),
    /** Each Ready condition that ARM has shown since the last call. */
    drain(label: string) {
      const conditions = seen.get(label) ?? []
      seen.set(label, conditions.slice(-1))
      return conditions
    },
  }
}
