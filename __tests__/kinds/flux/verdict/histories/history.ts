import type { ArmSwitches } from '../../../../../sandbox/arm/switches.js'
import type { AgentSwitches, AgentTiming } from '../../../../../sandbox/flux/types.js'
import type { CommitName } from './commits.js'

/** What a configuration asks for. */
export interface Wish {
  commit: CommitName
  path: string
  tag: string
}

export type Disturbance = { afterSeconds: number } & (
  | { kind: 'later commit'; commit: CommitName }
  | { kind: 'overwrite'; change: Partial<Wish> }
  | { kind: 'git outage' | 'unhealthy' | 'refused'; seconds: number }
  | { kind: 'controller down'; name: string; seconds: number }
  | { kind: 'agent dies' }
)

/** Everything that happens to one configuration, as plain data. */
export interface History {
  /** For the dice of the cluster's delays, and of the faults in requests. */
  seed: number
  /** The first rolls of some of those dice. */
  rolls?: Record<string, number[]>
  timing: Partial<AgentTiming>
  switches: Partial<AgentSwitches & ArmSwitches>
  /** The kustomizations. Each applies the folder of its name, but `app` the wish's path. */
  keys: string[]
  /** Those with `wait: false`. */
  unchecked: string[]
  seconds: Record<'fetch' | 'recheck' | 'timeout', number> & { retry?: number }
  /** The action is given none of those, so it keeps what is live, or takes its own defaults. */
  leavesIntervals?: boolean
  /** How the configuration names its revision. A tag's push pins its commit, like any push. */
  ref: 'commit' | 'pushed tag' | 'branch' | 'tag' | 'oci tag'
  /** Other people's deployments before the step, the oldest first. */
  past: { wish: Wish; secondsAgo: number }[]
  /** An `apply` by the action, after `past`. It ends `secondsAgo` before the step. */
  earlierRun?: { wish: Wish; secondsAgo: number; cancelAfterSeconds?: number }
  /** For `wait`, somebody else deploys the wish. A push, too, comes `secondsAgo` before the step. */
  step: { command: 'apply' | 'wait'; wish: Wish; secondsAgo: number; anyRevision: boolean }
  disturbance?: Disturbance
  /** Every deployment is a write, even of the same spec, as with Bicep or a secret that is resent. */
  alwaysWrites: boolean
  /** `wait-for: app` */
  waitsForApp: boolean
  /** `poll-interval`. Reads are most of a history's cost, and sparse ones miss more stages. */
  pollSeconds?: number
  /** `rollback: true` */
  rollsBack?: boolean
  /** `check-manifests: false`, for a kept history whose commit must reach the cluster. Never drawn. */
  skipsCheck?: boolean
  /** The share of requests that are throttled, cut off or lost. */
  faultRate?: number
}
