import { Cluster } from './cluster.js'
import { Configuration } from './configuration.js'
import { Link } from './link.js'
import { DEFAULT_SWITCHES, REAL_LIFE, Simulation } from './simulation.js'
import type { Agent, AgentOptions } from './types.js'

export type * from './types.js'

/** One cluster's Flux controllers, and the Azure agent that stands between them and ARM. */
export function createAgent({ sources, timing, switches, seed = 1 }: AgentOptions): Agent {
  const simulation = new Simulation(
    { ...REAL_LIFE, ...timing },
    { ...DEFAULT_SWITCHES, ...switches },
    seed,
  )
  const links = new Map<string, Link>()
  const cluster = new Cluster(simulation, sources, (name) => links.get(name)?.noteChange())
  let stoppedAt = Infinity
  const isUp = (at: number): boolean => at < stoppedAt

  function linkAt(name: string, at: number): Link {
    simulation.advance(at)
    const link = links.get(name) ?? new Link(simulation, new Configuration(cluster, name), isUp)
    links.set(name, link)
    return link
  }

  return {
    submit: (name, properties, at) => ({
      acknowledgedAt: linkAt(name, at).submit(structuredClone(properties)),
    }),
    remove: (name, at) => ({ acknowledgedAt: linkAt(name, at).remove() }),
    reported: (name, at) => linkAt(name, at).reported,
    truth: (name, at) => linkAt(name, at).configuration.truth(),
    stop: (at) => void (stoppedAt = at),
    trouble: (trouble) => cluster.addTrouble(trouble),
    enforceMultiTenancy: (isEnforced) => void (cluster.isMultiTenant = isEnforced),
    addNamespace: (name) => void cluster.namespaces.add(name),
    observe: (observer) => void (simulation.observer = observer),
  }
}
