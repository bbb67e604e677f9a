import type { ArmSwitches } from '../../../sandbox/arm/switches.js'
import { seededRandom } from '../../../sandbox/flux/simulation.js'
import type { AgentSwitches, AgentTiming, Span } from '../../../sandbox/flux/types.js'
import { LINE, ROUNDS } from './commits.js'

export const LONGEST_LAG = 60_000

/** What a configuration asks for. `commit` counts along the line. */
export interface Wish {
  commit: number
  path: string
  tag: string
}

export type Disturbance = { afterSeconds: number } & (
  | { kind: 'later commit'; commit: number }
  | { kind: 'overwrite'; change: Partial<Wish> }
  | { kind: 'git outage' | 'unhealthy' | 'refused'; seconds: number }
  | { kind: 'agent dies' }
)

export interface History {
  seed: number
  timing: Partial<AgentTiming>
  switches: Partial<AgentSwitches & ArmSwitches>
  /** The kustomizations. Each applies the folder of its name, but `app` the wish's path. */
  keys: string[]
  /** Those with `wait: false`. */
  unchecked: string[]
  seconds: Record<'fetch' | 'recheck' | 'timeout', number> & { retry: number | undefined }
  isPinned: boolean
  /** Other people's deployments before the step, the oldest first. */
  past: { wish: Wish; secondsAgo: number }[]
  /** For `wait`, somebody else deploys the wish. A push, too, comes `secondsAgo` before the step. */
  step: { command: 'apply' | 'wait'; wish: Wish; secondsAgo: number; anyRevision: boolean }
  disturbance: Disturbance | undefined
  /** Every deployment is a write, even of the same spec, as with Bicep or a secret that is resent. */
  alwaysWrites: boolean
  /** `wait-for: app` */
  waitsForApp: boolean
}

const LAYOUTS = [
  ['app'],
  ['app'],
  ['infra', 'app'],
  ['infra', 'app'],
  ['helm', 'app'],
  ['nested', 'app'],
  ['infra', 'helm', 'nested', 'app'],
]

/** High for Flux's own objects, which only the verdict then keeps an eye on. */
const UNCHECKED_SHARE: Record<string, number> = { app: 0.12, helm: 0.5, nested: 0.5 }

export function drawHistory(seed: number): History {
  const random = seededRandom(seed)
  const chance = (share: number) => random() < share
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1))
  const pick = <Choice>(...choices: Choice[]): Choice => choices[between(0, choices.length - 1)]!

  const keys = pick(...LAYOUTS)
  const isPinned = chance(0.6)
  let round = 0
  function nextCommit(healthyShare: number): number {
    const isHealthy = chance(healthyShare)
    const fits = LINE.filter(
      (commit) =>
        commit.round === Math.min(round, ROUNDS - 1) &&
        (commit.folder ? !isHealthy && keys.includes(commit.folder) : isHealthy),
    )
    round += 1
    return pick(...fits).index
  }
  const nextTag = () => (chance(0.3) ? 'broken' : `v${between(2, 4)}`)
  const nextPath = () => pick('./other', './other', './app', './unfinished', './nowhere')
  const changeOf = (wish: Wish): Wish => ({
    ...wish,
    ...pick<() => Partial<Wish>>(
      () => ({ commit: nextCommit(0.5) }),
      () => ({ commit: nextCommit(0.5) }),
      () => ({ commit: nextCommit(0.5) }),
      () => ({ commit: nextCommit(0.7), tag: nextTag() }),
      () => ({ commit: nextCommit(0.7), path: nextPath() }),
      () => ({ tag: nextTag() }),
      () => ({ tag: nextTag() }),
      () => ({ path: nextPath() }),
      () => ({}),
    )(),
  })

  const first: Wish = {
    commit: nextCommit(0.65),
    path: './app',
    tag: chance(0.1) ? 'broken' : 'v1',
  }
  const past = chance(0.9) ? [{ wish: first, secondsAgo: between(1200, 2400) }] : []
  if (past.length > 0 && chance(0.4)) {
    past.push({ wish: changeOf(first), secondsAgo: pick(between(70, 300), between(300, 900)) })
  }
  const last = past.at(-1)?.wish
  const goesBack = past.length === 2 && chance(0.35)
  const back = { ...first, commit: isPinned ? first.commit : (last ?? first).commit }
  const mended = chance(0.5) ? { path: './app', tag: 'v1' } : {}
  const wish = !last ? first : goesBack ? back : changeOf({ ...last, ...mended })
  const command = chance(0.7) ? 'apply' : 'wait'

  const afterSeconds = between(5, 330)
  const passing = () => ({ afterSeconds: between(-60, 240), seconds: pick(10, 25, 100, 7200) })
  const disturb = pick<() => Disturbance>(
    () => ({ kind: 'later commit', afterSeconds, commit: nextCommit(0.6) }),
    () => ({ kind: 'later commit', afterSeconds, commit: nextCommit(0.6) }),
    () => ({ kind: 'overwrite', afterSeconds, change: { tag: 'theirs' } }),
    () => ({ kind: 'overwrite', afterSeconds, change: { commit: first.commit, path: './inner' } }),
    () => ({ kind: 'git outage', ...passing() }),
    () => ({ kind: pick('unhealthy', 'refused'), ...passing() }),
    () => ({ kind: 'agent dies', afterSeconds: between(-60, 240) }),
  )
  return {
    seed,
    timing: {
      delivery: pick<Span>([1000, 40_000], [40_000, 240_000], [40_000, 240_000], 240_000),
      statusLag: pick<Span>([0, 5000], [5000, LONGEST_LAG], [5000, LONGEST_LAG], LONGEST_LAG),
      clockSkew: pick(0, between(-5, 5), between(-30, 30), between(-120, 120)) * 1000,
    },
    switches: {
      statusesDuringUpdate: pick('kept', 'kept', 'reset'),
      syncedCommit: pick('with-statuses', 'early'),
      acknowledge: pick('first-status', 'delivery'),
      revisionSpelling: pick('current', 'current', 'legacy'),
      recheck: pick('keeps-schedule', 'keeps-schedule', 'restarts'),
      fluxConflict: pick('Conflict', 'UpdateFailed', 'accepted'),
      repositoryRefPatch: pick('merged', 'replaced'),
      postBuildPatch: pick('merged', 'replaced'),
    },
    keys,
    unchecked: keys.filter((key) => chance(UNCHECKED_SHARE[key] ?? 0)),
    seconds: {
      fetch: isPinned ? 3600 : pick(60, 60, 300, 600),
      recheck: pick(60, 120, 600, 600),
      timeout: pick(180, 300),
      retry: pick(30, 30, 60, undefined),
    },
    isPinned,
    past,
    step: {
      command,
      wish,
      secondsAgo: between(1, 60),
      anyRevision: command === 'wait' && !isPinned && chance(0.25),
    },
    disturbance: chance(0.35) ? disturb() : undefined,
    alwaysWrites: chance(0.25),
    waitsForApp: keys.length > 1 && chance(0.12),
  }
}
