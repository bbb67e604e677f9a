import type { RunTruth } from '../../../../../sandbox/flux/types.js'
import { blindSpotOfGreen, blindSpotOfRed, blindSpotOfTimeOut } from './blind-spots.js'
import { keptUnfinishedSettings, sharesObjects, wentBackToUndeployedChart } from './blind-spots.js'
import type { BlindSpot, Claim } from './blind-spots.js'
import { Case } from './case.js'
import { ASSUMED_LAG } from './draw.js'
import type { Played } from './play.js'

// The step's answer is held against what the cluster really did. Nothing here comes from `src/`.

interface Mistake {
  outcome:
    | 'false green'
    | 'false red'
    | 'needless time-out'
    | 'needless rollback'
    | 'false rollback'
    | 'no verdict'
  why: string
  /** Set if ARM showed the same as it would have for a right answer. */
  blindSpot?: BlindSpot
}

/** The status, if it was right. Every answer that contradicts the cluster is a mistake. */
export type Ruling = Mistake | { outcome: string; why?: undefined; blindSpot?: undefined }

type Objection = Omit<Mistake, 'outcome'> | undefined

const GREEN = ['ready', 'superseded', 'healthy']
/** After this, a settled answer has passed through the lag and any grace. */
const TIME_TO_SEE = 5 * 60_000

function objectToClaim(it: Case, claim: Claim, hasApplied: Claim): Objection {
  const unmet = it.awaited.filter((key) => !claim(key, it.end))
  if (unmet.length === 0) return undefined
  const why = `${unmet.join(', ')} did not run it healthily`
  const spots = unmet.map((key) => blindSpotOfGreen(it, key, claim, hasApplied))
  return { why, blindSpot: spots.every(Boolean) ? spots[0] : undefined }
}

/** A green answer must also last, unless something new happens. */
function objectToRelapse(it: Case, claim: Claim): Objection {
  const { history } = it.played
  if (it.disturbance(Infinity) || history.step.anyRevision) return undefined
  const after = it.between(it.at, Infinity)
  const relapsed = it.awaited.filter((key) => after.some((moment) => !claim(key, moment)))
  if (relapsed.length === 0) return undefined
  const why = 'an earlier write had yet to play out'
  const isShared = sharesObjects(history) && relapsed.join() === 'nested'
  return isShared ? { why, blindSpot: 'sharedObject' } : { why }
}

function objectToGreen(it: Case): Objection {
  const { history, commits, result } = it.played
  const { step, ref } = history
  const revision = result.outputs['applied-revision']
  const isExpected = revision === it.expected
  const fitting = step.anyRevision ? 'healthy' : isExpected ? 'ready' : 'superseded'
  // `healthy` claims less than `ready`, and nobody can say for certain what an OCI tag holds.
  const isModest = result.status === 'healthy' && ref === 'oci tag' && step.command === 'apply'
  // A later commit that came during the step's first reads may or may not be the one that it expects.
  const isLater =
    history.disturbance?.kind === 'later commit' && revision === commits[history.disturbance.commit]
  const isEither = isLater && result.status === 'superseded' && !step.anyRevision
  if (!it.counts(revision)) return { why: `${revision} is not the expected commit or a successor` }
  if (result.status !== fitting && !isModest && !isEither) {
    return { why: `the status should be ${fitting}` }
  }
  if (it.disturbance()?.kind === 'overwrite' && step.command === 'apply') {
    // It may fall between the step's last read and its end, which a request's retries keep apart.
    const isUnread = it.played.readAt < it.disturbedAt && it.at - it.disturbedAt <= 15_000
    return { why: 'the spec had been overwritten', blindSpot: isUnread ? 'lastMinute' : undefined }
  }
  const claim: Claim = (key, moment) => it.runs(key, moment, revision)
  const hasApplied: Claim = (key, { truth }) =>
    truth.kustomizations[key]?.applied?.revision === revision
  return objectToClaim(it, claim, hasApplied) ?? objectToRelapse(it, claim)
}

function objectToFailed(it: Case): Objection {
  if (it.disturbance()?.kind === 'overwrite') return undefined
  if (it.deservedRedUntil >= it.at - ASSUMED_LAG) return undefined
  return { why: 'the change was not failing, or not for long', blindSpot: blindSpotOfRed(it) }
}

function objectToTimeOut(it: Case): Objection {
  const disturbance = it.disturbance()
  if (disturbance?.kind === 'agent dies') return undefined
  const last = it.between(it.at - TIME_TO_SEE, it.at)
  if (last.every((moment) => it.awaited.every((key) => it.runs(key, moment)))) {
    return { why: 'the cluster had long run the change', blindSpot: blindSpotOfTimeOut(it) }
  }
  if (last.every((moment) => it.patience(moment) !== undefined)) {
    // Of a chart that does not build, ARM shows only that its release stays at the old commit.
    const others = it.awaited.filter((key) => key !== 'revision')
    const isSilent = it.showsOldChart && it.patience(it.end, others) === undefined
    return isSilent
      ? undefined
      : { why: 'the change had long been failing', blindSpot: blindSpotOfTimeOut(it) }
  }
  const isCalledOff = disturbance?.kind === 'overwrite' && it.played.history.step.command === 'wait'
  const why = 'the default wait ended before the cluster had settled'
  return isCalledOff ? undefined : { why, blindSpot: blindSpotOfTimeOut(it) }
}

/** A rollback hides the failure that caused it, so a red answer is also tried at each write. */
function objectToRed(played: Played, ...ways: ((it: Case) => Objection)[]): Objection {
  const times = [played.endedAt, ...(played.history.rollsBack ? played.wroteAt : [])]
  const objections = times.flatMap((at) => ways.map((object) => object(new Case(played, at))))
  if (objections.includes(undefined)) return undefined
  return objections.find((objection) => objection?.blindSpot) ?? objections[0]
}

/** `rolled-back` claims that every kustomization runs, healthily, what it ran healthily before. */
function objectToRollback(it: Case, acceptsPush = false): Objection {
  const { history, commits } = it.played
  const describe = (run: RunTruth) => `${run.revision} ${run.path} ${run.substitute.TAG}`
  const before = it.between(-Infinity, it.played.wroteAt.at(-1) ?? -Infinity)
  // Somebody else's later pin may follow the rollback, as it may follow any deployment.
  const isTheirPin = ({ revision }: RunTruth) =>
    (history.ref !== 'branch' || acceptsPush) &&
    history.disturbance?.kind === 'later commit' &&
    revision === commits[history.disturbance.commit]
  const ranBefore = (key: string, run?: RunTruth) =>
    run !== undefined &&
    before.some((moment) => {
      const old = it.healthyRun(key, moment)
      return (
        old &&
        describe(isTheirPin(run) ? { ...old, revision: run.revision } : old) === describe(run)
      )
    })
  const claim: Claim = (key, moment) => ranBefore(key, it.healthyRun(key, moment))
  const objection = objectToClaim(it, claim, (key, { truth }) =>
    ranBefore(key, truth.kustomizations[key]?.applied),
  )
  if (objection && keptUnfinishedSettings(it, before)) {
    return { ...objection, blindSpot: 'earlierSettings' }
  }
  const shownAtWrite = before.at(-1)?.reported.sourceSyncedCommitId ?? ''
  const isPushedSince = !shownAtWrite.includes(it.end.truth.fetched ?? '')
  if (objection && !acceptsPush && isPushedSince) {
    const rest = objectToRollback(it, true)
    if (!rest || rest.blindSpot) {
      return rest ?? { ...objection, blindSpot: 'pushDuringRollback' }
    }
  }
  const isOnlyChart = it.awaited.every((key) => key === 'versioned' || claim(key, it.end))
  return objection && isOnlyChart && wentBackToUndeployedChart(it, before)
    ? { ...objection, blindSpot: 'undeployedChart' }
    : objection
}

function mistakeIn(played: Played): Mistake | undefined {
  const { status = 'no status', exitCode } = played.result
  const as = (outcome: Mistake['outcome'], objection: Objection) =>
    objection && { outcome, ...objection }
  const noVerdict = as('no verdict', { why: `${status}, exit code ${exitCode}` })
  if (status === 'cancelled' && played.mayBeCancelled) return undefined
  if (exitCode !== (GREEN.includes(status) ? 0 : 1)) return noVerdict
  if (GREEN.includes(status)) return as('false green', objectToGreen(new Case(played)))
  if (status === 'failed') return as('false red', objectToRed(played, objectToFailed))
  if (status === 'timed-out') return as('needless time-out', objectToRed(played, objectToTimeOut))
  if (status !== 'rolled-back') return noVerdict
  return (
    as('needless rollback', objectToRed(played, objectToFailed, objectToTimeOut)) ??
    as('false rollback', objectToRollback(new Case(played)))
  )
}

/** Rules on the step of a history. Its earlier run needs a ruling of its own. */
export function rule(played: Played): Ruling {
  return mistakeIn(played) ?? { outcome: played.result.status! }
}
