import type { RunTruth } from '../../../../../sandbox/flux/types.js'
import { Case } from './case.js'
import type { Moment, Played } from './play.js'
import { untrueClaims } from './summary.js'

// The step's answer is held against what the cluster was doing as the step ended. Nothing here
// comes from `src/`, and nothing here asks what ARM could show: twins.ts does that.

export interface Mistake {
  outcome:
    | 'false green'
    | 'false red'
    | 'needless time-out'
    | 'needless rollback'
    | 'false rollback'
    | 'no verdict'
  why: string
}

/** Why the answer is wrong, if it is. */
type Objection = string | undefined

const GREEN = ['ready', 'superseded', 'healthy']
/** After this, a settled answer has passed through the lag and any grace. */
const TIME_TO_SEE = 5 * 60_000

function objectToClaim(it: Case, holds: (key: string) => boolean): Objection {
  const unmet = it.awaited.filter((key) => !holds(key))
  return unmet.length > 0 ? `${unmet.join(', ')} did not run it healthily` : undefined
}

function objectToStatus(it: Case, revision: string | undefined): Objection {
  const { history, revisions, result } = it.played
  const { step, ref, disturbance } = history
  if (!it.counts(revision)) return `${revision} is not the expected commit or a successor`
  const isLater = disturbance?.kind === 'later commit' && revision === revisions[disturbance.commit]
  const fitting = step.anyRevision
    ? ['healthy']
    : [
        ...(revision === it.expected ? ['ready'] : []),
        ...(revision !== it.expected || isLater ? ['superseded'] : []),
        // `healthy` claims less than `ready`, and nobody can say for certain what an OCI tag holds.
        ...(ref === 'oci tag' && step.command === 'apply' ? ['healthy'] : []),
      ]
  return fitting.includes(result.status!) ? undefined : `the status should be ${fitting[0]}`
}

function objectToGreen(it: Case): Objection {
  const { history, revisions, result } = it.played
  const { step } = history
  const revision = result.outputs['applied-revision']
  if (it.disturbance()?.kind === 'overwrite' && step.command === 'apply') {
    return 'the spec had been overwritten'
  }
  const objectAt = (moment: Moment) => objectToClaim(it, (key) => it.runs(key, moment, revision))
  // The summary is about the step's own commit, and a green answer lasts unless something new happens.
  const isOwn = revision === revisions[step.wish.commit]
  const mustLast = !it.disturbance(Infinity) && !step.anyRevision
  const relapses = mustLast && it.between(it.at, Infinity).some(objectAt)
  return (
    objectToStatus(it, revision) ??
    objectAt(it.end) ??
    ((isOwn && untrueClaims(it).join('; ')) || undefined) ??
    (relapses ? 'an earlier write had yet to play out' : undefined)
  )
}

function objectToFailed(it: Case): Objection {
  const { history, result, wroteAt } = it.played
  if (it.deservesRed) return undefined
  if (it.disturbance()?.kind === 'overwrite' && result.error.includes('Overwritten')) {
    return undefined
  }
  // A step that writes nothing may refuse a change that would fail, if it says where.
  if (history.step.command === 'apply' && wroteAt.length === 0) {
    const anyway = it.played.anyway()
    const fails = (key: string) => it.patience(anyway, [key]) !== undefined
    const isNamed = (key: string) => new RegExp(`shop/(shop-)?${key}\\b`).test(result.error)
    if (history.keys.some((key) => isNamed(key) && fails(key))) return undefined
  }
  return `the change was not failing, or not for long: ${result.error.split('\n')[0]}`
}

function objectToTimeOut(it: Case): Objection {
  const { agentDiesAt, history } = it.played
  if (agentDiesAt <= it.at) return undefined
  const last = it.between(it.at - TIME_TO_SEE, it.at)
  const runs = (moment: Moment) => it.awaited.every((key) => it.runs(key, moment))
  const disturbance = it.disturbance()
  // With a controller down, nothing can confirm even what does run.
  const isDown =
    disturbance?.kind === 'controller down' &&
    it.disturbedAt + disturbance.seconds * 1000 > it.at - TIME_TO_SEE
  if (isDown) return undefined
  if (last.every(runs)) return 'the cluster had long run the change'
  if (last.every((moment) => it.patience(moment) !== undefined)) {
    // A time-out is the only red that there is for a failure of which Flux itself says nothing.
    const isSilent = last.some(({ reported }) => reported.complianceState === 'Compliant')
    return isSilent ? undefined : 'the change had long been failing'
  }
  const isCalledOff = disturbance?.kind === 'overwrite' && history.step.command === 'wait'
  return isCalledOff ? undefined : 'the default wait ended before the cluster had settled'
}

/** A rollback hides the failure that caused it, so a red answer is also tried at each write. */
function objectToRed(played: Played, ...ways: ((it: Case) => Objection)[]): Objection {
  const times = [played.endedAt, ...(played.history.rollsBack ? played.wroteAt : [])]
  const objections = times.flatMap((at) => ways.map((object) => object(new Case(played, at))))
  return objections.includes(undefined) ? undefined : objections[0]
}

/** `rolled-back` claims that every kustomization runs, healthily, what it ran healthily before. */
function objectToRollback(it: Case): Objection {
  const { history, revisions, wroteAt } = it.played
  const before = it.between(-Infinity, wroteAt.at(-1) ?? -Infinity)
  const { disturbance } = history
  // Somebody else's later commit may follow the rollback, as it may follow any deployment. But if
  // a followed branch had moved already, only a pin would have gone back.
  const theirs = disturbance?.kind === 'later commit' && revisions[disturbance.commit]
  const hadMoved = history.ref === 'branch' && before.at(-1)?.truth.fetched === theirs
  const isSame = (old: RunTruth | undefined, run: RunTruth) =>
    old?.path === run.path &&
    old.substitute.TAG === run.substitute.TAG &&
    (old.revision === run.revision || (run.revision === theirs && !hadMoved))
  return objectToClaim(it, (key) => {
    const run = it.healthyRun(key, it.end)
    return run !== undefined && before.some((moment) => isSame(it.healthyRun(key, moment), run))
  })
}

/** What is wrong with the answer of a history's step. Its earlier run needs a ruling of its own. */
export function mistakeIn(played: Played): Mistake | undefined {
  const { status = 'no status', exitCode } = played.result
  const as = (outcome: Mistake['outcome'], why: Objection) => (why ? { outcome, why } : undefined)
  const noVerdict = as('no verdict', `${status}, exit code ${exitCode}`)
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
