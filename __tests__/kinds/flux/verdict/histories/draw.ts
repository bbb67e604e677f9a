import { seededRandom } from '../../../../../sandbox/flux/simulation.js'
import type { Span } from '../../../../../sandbox/flux/types.js'
import { type CommitName, HELM_KEYS, LINE, ROUNDS } from './commits.js'
import type { Disturbance, History, Wish } from './history.js'

/** How long the action assumes that a status takes to reach ARM. Some histories take longer. */
const ASSUMED_LAG = 60_000

const LAYOUTS = [
  ['app'],
  ['app'],
  ['infra', 'app'],
  ['infra', 'app'],
  ['helm', 'app'],
  ['nested', 'app'],
  ['infra', 'helm', 'nested', 'app'],
  ['revision', 'app'],
  ['infra', 'revision', 'app'],
  ['versioned', 'app'],
  ['chartref', 'app'],
  ['values', 'app'],
  ['vars', 'app'],
]

/** These read the configuration's GitRepository by name. */
const NEED_GIT = ['nested', 'revision', 'versioned', 'values']

const CONTROLLERS = ['source-controller', 'kustomize-controller', 'helm-controller']

/** High for Flux's own objects, which only the verdict then keeps an eye on. */
const uncheckedShare = (key: string) =>
  key === 'app' ? 0.12 : key === 'nested' || HELM_KEYS.includes(key) ? 0.4 : 0

export function drawHistory(seed: number): History {
  const random = seededRandom(seed)
  const chance = (share: number) => random() < share
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1))
  const pick = <Choice>(...choices: Choice[]): Choice => choices[between(0, choices.length - 1)]!

  const keys = pick(...LAYOUTS)
  const needsGit = keys.some((key) => NEED_GIT.includes(key))
  const tag = pick('pushed tag', 'tag', needsGit ? 'tag' : ('oci tag' as const))
  const ref = chance(0.2) ? tag : chance(0.6) ? 'commit' : 'branch'
  const isBranch = ref === 'branch'
  const namesTag = ref === 'tag' || ref === 'oci tag'
  let round = 1
  function nextCommit(healthyShare: number): CommitName {
    const isHealthy = chance(healthyShare)
    const fits = LINE.filter(
      (commit) =>
        commit.round === Math.min(round, ROUNDS) &&
        (commit.key ? !isHealthy && keys.includes(commit.key) : isHealthy),
    )
    round += 1
    // A chart has few ways to break, and two broken commits in a row must not be rare.
    const weighted = fits.flatMap(({ key, name }) =>
      Array<CommitName>(['app', 'infra', 'helm'].includes(key ?? '') ? 1 : 4).fill(name),
    )
    return pick(...weighted)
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
  const back = { ...first, commit: isBranch ? (last ?? first).commit : first.commit }
  const mended = chance(0.5) ? { path: './app', tag: 'v1' } : {}
  const wish = !last ? first : goesBack ? back : changeOf({ ...last, ...mended })
  const command = chance(0.7) ? 'apply' : 'wait'

  const afterSeconds = between(5, 330)
  const passing = () => ({ afterSeconds: between(-60, 240), seconds: pick(10, 25, 100, 7200) })
  const laterCommit = (): Disturbance => ({
    kind: 'later commit',
    afterSeconds,
    commit: nextCommit(0.6),
  })
  const disturb = pick<() => Disturbance>(
    ...(namesTag ? [] : [laterCommit, laterCommit]),
    () => ({ kind: 'overwrite', afterSeconds, change: { tag: 'theirs' } }),
    () => ({ kind: 'overwrite', afterSeconds, change: { commit: first.commit, path: './inner' } }),
    () => ({ kind: 'git outage', ...passing() }),
    () => ({ kind: pick('unhealthy', 'refused'), ...passing() }),
    () => ({ kind: 'controller down', name: pick(...CONTROLLERS), ...passing() }),
    () => ({ kind: 'agent dies', afterSeconds: between(-60, 240) }),
  )
  const disturbance = chance(0.35) ? disturb() : undefined
  const secondsAgo = between(1, 60)

  // The action itself makes the last deployment of the past, or the step is its rerun.
  function drawEarlierRun(): History['earlierRun'] {
    const isRerun = past.length < 2 || chance(0.3)
    const lead = Math.max(secondsAgo, -(disturbance?.afterSeconds ?? 0))
    return {
      wish: isRerun ? wish : past.pop()!.wish,
      secondsAgo: lead + pick(0, between(0, 120), between(120, 900)),
      cancelAfterSeconds: chance(0.5) ? between(2, 240) : undefined,
    }
  }
  // An agent's death is set ahead, which the length of an earlier run does not allow.
  const earlierRun =
    disturbance?.kind !== 'agent dies' && chance(0.15) ? drawEarlierRun() : undefined
  const usualDelivery = pick<Span>([1000, 40_000], [40_000, 240_000], [40_000, 240_000], 240_000)
  const usualLag = pick<Span>([0, 5000], [5000, ASSUMED_LAG], [5000, ASSUMED_LAG], ASSUMED_LAG)
  return {
    seed,
    timing: {
      delivery: chance(0.05) ? [240_000, 600_000] : usualDelivery,
      statusLag: chance(0.05) ? [30_000, 3 * ASSUMED_LAG] : usualLag,
      clockSkew: pick(0, between(-5, 5), between(-30, 30), between(-120, 120)) * 1000,
    },
    switches: {
      statusesDuringUpdate: pick('kept', 'kept', 'reset'),
      syncedCommit: pick('with-statuses', 'early'),
      acknowledge: pick('first-status', 'delivery'),
      revisionSpelling: pick('current', 'current', 'legacy'),
      recheck: pick('keeps-schedule', 'keeps-schedule', 'restarts'),
      routineStamps: chance(0.15) ? 'withheld' : 'reported',
      fluxConflict: pick('Conflict', 'UpdateFailed', 'accepted'),
      repositoryRefPatch: pick('merged', 'replaced'),
      postBuildPatch: pick('merged', 'replaced'),
    },
    keys,
    unchecked: keys.filter((key) => chance(uncheckedShare(key))),
    seconds: {
      fetch: isBranch ? pick(60, 60, 300, 600) : 3600,
      recheck: pick(60, 120, 600, 600),
      timeout: pick(180, 300),
      retry: pick(30, 30, 60, undefined),
    },
    leavesIntervals: chance(0.5),
    ref,
    past,
    earlierRun,
    step: {
      command,
      wish,
      secondsAgo,
      anyRevision: command === 'wait' && isBranch && chance(0.25),
    },
    disturbance,
    alwaysWrites: chance(0.25),
    waitsForApp: keys.length > 1 && chance(0.12),
    rollsBack: command === 'apply' && chance(0.2),
    faultRate: chance(0.15) ? pick(0.03, 0.1) : 0,
    pollSeconds: pick(undefined, 10, 20, 20),
  }
}
