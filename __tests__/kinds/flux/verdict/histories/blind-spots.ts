import { isDeepStrictEqual } from 'node:util'
import type { RunTruth } from '../../../../../sandbox/flux/types.js'
import type { Case } from './case.js'
import { HELM_KEYS } from './commits.js'
import { ASSUMED_LAG, type History } from './draw.js'
import type { Moment } from './play.js'

/** The rows of "What ARM cannot show" in docs/verdict.md that a history can reach. */
export const BLIND_SPOTS = {
  lastMinute: 'Something that happened in the last minute',
  slowStatus: 'A status that takes more than a minute',
  laterFailure: 'A workload that fails after its health check',
  deadAgent: 'An agent that died minutes ago',
  silentCluster: 'A cluster that reports nothing new',
  hiddenRun: 'A routine run that hangs unreported',
  lateRelease: 'A Helm change that starts later',
  undeployedChart: 'A chart in Git that Flux does not deploy',
  pushDuringRollback: 'A push during a rollback',
  earlierSettings: 'The settings from before an earlier write',
  sharedObject: 'An object that two kustomizations declare',
}

/** The other rows. No history has these causes, so they excuse nothing. */
export const NEVER_DRAWN = [
  'A new credential at an unchanged revision',
  'A new URL that serves the same revision',
  'Two jobs that write at once',
  "A run started by hand or by a controller's restart",
]

export type BlindSpot = keyof typeof BLIND_SPOTS

/** Whether a kustomization is, at a moment, as a green answer claimed. */
export type Claim = (key: string, moment: Moment) => boolean

const stampsAt = ({ reported }: Moment) =>
  reported.statuses.flatMap(({ kind, name, statusConditions }) =>
    statusConditions.map(({ lastTransitionTime }) => `${kind}/${name} ${lastTransitionTime}`),
  )

/** Whether the cluster changed over a minute before the answer, and ARM had yet to hear of it. */
function isStatusOverdue(it: Case): boolean {
  const { statusLag = 0, clockSkew = 0 } = it.played.history.timing
  if (Math.max(...[statusLag].flat()) <= ASSUMED_LAG) return false
  const unheard = it.between(it.statusTakenAt, it.at - ASSUMED_LAG)
  if (new Set(unheard.map(({ truth }) => JSON.stringify(truth))).size > 1) return true
  // Each object has its own lag, so one may be overdue though the latest report is recent.
  const shown = new Set(stampsAt(it.end))
  const late = it.between(it.at, Infinity).flatMap(stampsAt)
  const isOverdue = (stamp: string) =>
    Date.parse(stamp.split(' ')[1]!) - clockSkew < it.at - ASSUMED_LAG
  return late.some((stamp) => !shown.has(stamp) && isOverdue(stamp))
}

/** Why ARM showed a release as Ready that did not run its chart, if it could show nothing else. */
function hiddenRelease(it: Case, key: string): BlindSpot | undefined {
  // Under `reconcileStrategy: Revision`, the release names the commit of its chart.
  if (!HELM_KEYS.includes(key) || key === 'revision' || !it.showsReady(key, it.end)) {
    return undefined
  }
  if (key !== 'versioned') {
    return it.played.history.unchecked.includes(key) ? 'lateRelease' : undefined
  }
  const { objects = [] } = it.end.truth.kustomizations[key] ?? {}
  const isLeftAsItWas =
    objects.some(({ health }) => health === 'failed') &&
    it.between(it.at, Infinity).every((moment) => it.showsReady(key, moment))
  return isLeftAsItWas ? 'undeployedChart' : 'lateRelease'
}

/**
 * Whether a spec that the step did not write was queued behind a routine run's health check, of
 * which ARM heard nothing.
 */
function isBehindHiddenRun(it: Case, key: string): boolean {
  const { step, switches, earlierRun } = it.played.history
  const isOthers = step.command === 'wait' || isDeepStrictEqual(earlierRun?.wish, step.wish)
  if (!isOthers || switches.routineStamps !== 'withheld') return false
  const showsRun = ({ reported }: Moment) =>
    reported.statuses.some(
      ({ name, statusConditions: [first] }) => name.endsWith(`-${key}`) && first?.type !== 'Ready',
    )
  const dueAt = it.disturbedAt + ASSUMED_LAG
  const isHidden = dueAt < it.at && !it.between(dueAt, it.at).some(showsRun)
  const isQueued = !it.isOfChange(key, it.lastMinute[0]?.truth.kustomizations[key]?.applied)
  return isHidden && isQueued && it.disturbance()?.kind === 'unhealthy'
}

/** Whether the agent took the last write, which ended its operation, and died within a minute. */
function diedAfterTakingWrite(it: Case): boolean {
  const writes = it.between(it.disturbedAt - ASSUMED_LAG, it.disturbedAt).map(specVersionAt)
  const isLast = writes.at(-1) === specVersionAt(it.end)
  return it.disturbance()?.kind === 'agent dies' && isLast && writes[0] !== writes.at(-1)
}

const specVersionAt = ({ truth }: Moment) => truth.specVersion

/** Why ARM could not show that this kustomization was not as claimed at the end. */
export function blindSpotOfGreen(
  it: Case,
  key: string,
  claim: Claim,
  hasApplied: Claim,
): BlindSpot | undefined {
  const held = (moments: Moment[]) => moments.some((moment) => claim(key, moment))
  const kind = it.disturbance()?.kind
  if ((kind || it.played.history.step.anyRevision) && held(it.lastMinute)) return 'lastMinute'
  if (
    kind === 'unhealthy' &&
    key === 'app' &&
    held(it.between(it.disturbedAt - ASSUMED_LAG, it.disturbedAt))
  ) {
    return 'laterFailure'
  }
  if (key === 'app' && isBehindHiddenRun(it, key)) return 'hiddenRun'
  const whenTaken = it.between(it.statusTakenAt, it.statusTakenAt)
  if (kind === 'agent dies' && held(whenTaken)) return 'deadAgent'
  const isShared = kind && sharesObjects(it.played.history) && ['app', 'nested'].includes(key)
  if (isShared && held(it.between(it.statusTakenAt - ASSUMED_LAG, it.at))) return 'sharedObject'
  const release = whenTaken.some((moment) => hasApplied(key, moment)) && hiddenRelease(it, key)
  if (release) return release
  // The late status must show the same revision, healthy. Any other would have told the action.
  const revision = it.played.result.outputs['applied-revision']
  const lookedRight = whenTaken.some(
    (moment) => claim(key, moment) || it.healthyRun(key, moment)?.revision === revision,
  )
  if (lookedRight && diedAfterTakingWrite(it)) return 'deadAgent'
  return lookedRight && isStatusOverdue(it) ? 'slowStatus' : undefined
}

/** Why ARM showed a failure that the change did not have, or no longer had. */
export function blindSpotOfRed(it: Case): BlindSpot | undefined {
  const whenTaken = it.between(it.statusTakenAt, it.statusTakenAt)
  const wasFailing = whenTaken.some((moment) => it.patience(moment) !== undefined)
  if (it.disturbance()?.kind === 'agent dies' && wasFailing) return 'deadAgent'
  const showsFailure = it.end.reported.complianceState === 'Non-Compliant'
  if (showsFailure && diedAfterTakingWrite(it)) return 'deadAgent'
  // The status that ended a passing failure may be the late one.
  const longestLag = Math.max(...[it.played.history.timing.statusLag ?? 0].flat())
  const hadFailed = it
    .between(it.at - longestLag, it.at)
    .some((moment) => it.patience(moment) !== undefined)
  return (wasFailing || hadFailed || showsFailure) && isStatusOverdue(it) ? 'slowStatus' : undefined
}

/**
 * Whether a step that cannot ask for a run got no answer from a live agent that reports no routine
 * runs. Its last report was old from the start, or a slow clock dated it before the write, or it
 * showed before the write had ended, or somebody wrote a new spec during the wait.
 */
function isAgentQuiet(it: Case): boolean {
  const { history, startedAt, updatingAt, wroteAt } = it.played
  const { step, switches, seconds } = history
  const wasOvertaken = it.disturbance()?.kind === 'later commit' && wroteAt.length === 0
  if (step.command !== 'wait' && !wasOvertaken) return false
  if (switches.routineStamps !== 'withheld') return false
  const wasOldAtStart = it.statusTakenAt < startedAt - (seconds.recheck + seconds.timeout) * 1000
  const writtenAt = startedAt - step.secondsAgo * 1000
  const { statusUpdatedAt } = it.end.reported
  const isBackdated = Date.parse(statusUpdatedAt ?? '') < writtenAt && writtenAt <= it.statusTakenAt
  const showedEarly =
    updatingAt !== undefined &&
    it.between(updatingAt, updatingAt).at(-1)?.reported.statusUpdatedAt === statusUpdatedAt
  return wasOldAtStart || isBackdated || showedEarly || it.disturbance()?.kind === 'overwrite'
}

/** Whether a workload failed after its health check, and no later check had failed in time to show. */
function isFailureUnchecked(it: Case): boolean {
  if (it.disturbance()?.kind !== 'unhealthy' || it.runs('app', it.end)) return false
  const hadRun = it
    .between(it.disturbedAt - ASSUMED_LAG, it.disturbedAt)
    .some((moment) => it.runs('app', moment))
  const since = it.between(it.disturbedAt, it.at - ASSUMED_LAG)
  return hadRun && since.every(({ truth }) => !truth.kustomizations.app?.failure)
}

/** Whether somebody pointed `app` at the folder that `nested` applies too. */
export function sharesObjects({ disturbance, keys }: History): boolean {
  const path = disturbance?.kind === 'overwrite' && disturbance.change.path
  return path === './inner' && keys.includes('nested')
}

export function blindSpotOfTimeOut(it: Case): BlindSpot | undefined {
  if (isAgentQuiet(it)) return 'silentCluster'
  if (isFailureUnchecked(it)) return 'laterFailure'
  return it.disturbance() && sharesObjects(it.played.history) ? 'sharedObject' : undefined
}

/** Whether a rollback chose a commit that had looked healthy only because Flux ignored its chart. */
export function wentBackToUndeployedChart(it: Case, before: Moment[]): boolean {
  const chosen = it.end.truth.kustomizations.versioned?.applied?.revision
  return before.some((moment) => {
    const { applied, objects = [] } = moment.truth.kustomizations.versioned ?? {}
    const isUndeployed = objects.some(({ health }) => health === 'failed')
    const wasShown = moment.reported.statuses.some(
      ({ name, statusConditions: [first] }) =>
        name.endsWith('-versioned') &&
        first?.status === 'True' &&
        first.type === 'Ready' &&
        first.message.endsWith(`${chosen}`),
    )
    return (
      applied?.revision === chosen && isUndeployed && wasShown && it.showsReady('versioned', moment)
    )
  })
}

/**
 * Whether a rollback ended healthy at a revision that had run healthily, with the settings of an
 * earlier write that ARM did not yet show running when the step began.
 */
export function keptUnfinishedSettings(it: Case, before: Moment[]): boolean {
  const { startedAt, history } = it.played
  const earlier = history.earlierRun?.wish ?? history.past.at(-1)?.wish
  const app = it.healthyRun('app', it.end)
  const isEarlierWrite = (run?: RunTruth) =>
    run !== undefined && run.path === earlier?.path && run.substitute.TAG === earlier.tag
  const shownAtStart = it.between(startedAt - ASSUMED_LAG, startedAt)[0]?.truth.kustomizations.app
  const ranHealthily = (key: string) =>
    before.some(
      (moment) =>
        it.healthyRun(key, moment) &&
        it.healthyRun(key, moment)?.revision === it.healthyRun(key, it.end)?.revision,
    )
  return (
    isEarlierWrite(app) && !isEarlierWrite(shownAtStart?.applied) && it.awaited.every(ranHealthily)
  )
}
