import type { KustomizationTruth, RunTruth } from '../../../sandbox/flux/types.js'
import { LONGEST_LAG } from './draw.js'
import type { Moment, Played } from './play.js'

// The step's answer is held against what the cluster really did. Nothing here comes from `src/`.

/** The kinds of history in which ARM shows the same for a good cluster and a bad one. */
export const BLIND_SPOTS = {
  'changed within the lag':
    'The cluster ran the change, and something else happened to it in the last minute, which had not reached ARM.',
  'unhealthy since its check':
    'A workload passed its health check and broke later. Flux looks again only at its next run.',
  'agent died':
    'The agent stopped reporting minutes ago, so its last status stands and is not yet too old.',
  'release not started':
    'With `wait: false`, a HelmRelease that has yet to notice its change shows its old Ready.',
  'shared object':
    'Two kustomizations declared one object, and one pruned it. The other notices only at its next run.',
}

export interface Ruling {
  /** The status, or the way in which it is wrong. */
  outcome: string
  isWrong: boolean
  why?: string
  blindSpot?: keyof typeof BLIND_SPOTS
}

const GREEN = ['ready', 'superseded', 'healthy']
const FINAL_REASONS = ['BuildFailed', 'ArtifactFailed', 'HealthCheckFailed']
/** A failure that was over sooner than this should have been waited out, even if ARM showed it longer. */
const SOURCE_PATIENCE = 30_000
const LONGEST_PATIENCE = 120_000
/** After this, a settled answer has passed through the lag and any grace. */
const TIME_TO_SEE = 5 * 60_000

class Case {
  constructor(readonly played: Played) {}

  /** The cluster's states from `from` to `to`, with the one that held at `from`. */
  between(from: number, to: number): Moment[] {
    const { moments } = this.played
    const first = moments.findLastIndex(({ at }) => at <= from)
    return moments.slice(Math.max(first, 0)).filter(({ at }) => at <= to)
  }

  /** What ARM may have been showing as the step ended. */
  get lastMinute(): Moment[] {
    return this.between(this.played.endedAt - LONGEST_LAG, this.played.endedAt)
  }

  get awaited(): string[] {
    const { keys, waitsForApp } = this.played.history
    return waitsForApp ? ['app'] : keys
  }

  get end(): Moment {
    return this.lastMinute.at(-1)!
  }

  /** The disturbance, if it came before `time` and the step did not write over it. */
  disturbance(time = this.played.endedAt) {
    const { history, result, startedAt } = this.played
    const { disturbance } = history
    const cameAt = startedAt + (disturbance?.afterSeconds ?? Infinity) * 1000
    const isUndone =
      disturbance?.kind === 'overwrite' &&
      result.writes.some(({ time: sentAt, status = 0 }) => status < 300 && sentAt > cameAt)
    return cameAt <= time && !isUndone ? disturbance : undefined
  }

  /** The specs that count as the change. */
  get wishes() {
    const { history, result } = this.played
    const { command, wish } = history.step
    const disturbance = this.disturbance()
    // `wait` has no spec of its own, so somebody's overwrite becomes what it waits for.
    if (command === 'wait' && disturbance?.kind === 'overwrite') {
      return [wish, { ...wish, ...disturbance.change }]
    }
    // An apply that a later pin overtook before it could write leaves the spec to that writer.
    const hasWritten = result.writes.some(({ status = 0 }) => status < 300)
    const wasOvertaken = command === 'apply' && disturbance?.kind === 'later commit' && !hasWritten
    return wasOvertaken ? [wish, ...history.past.slice(-1).map((past) => past.wish)] : [wish]
  }

  /** The expected commit, or the later one that took its place. */
  counts(revision: string | undefined): boolean {
    const { commits, history } = this.played
    const disturbance = this.disturbance()
    return (
      history.step.anyRevision ||
      revision === commits[history.step.wish.commit] ||
      (disturbance?.kind === 'later commit' && revision === commits[disturbance.commit])
    )
  }

  isOfChange(key: string, run: RunTruth | undefined): run is RunTruth {
    if (!run || !this.counts(run.revision)) return false
    return (
      key !== 'app' ||
      this.wishes.some(({ path, tag }) => run.path === path && run.substitute.TAG === tag)
    )
  }

  /** With `wait: false` the user has given up on the health of plain workloads. */
  watched(key: string, { objects }: KustomizationTruth) {
    const isUnchecked = key === 'app' && this.played.history.unchecked.includes(key)
    return objects.filter(({ kind }) => !isUnchecked || kind !== 'Deployment')
  }

  runs(key: string, { truth }: Moment, revision?: string): boolean {
    const kustomization = truth.kustomizations[key]
    return (
      kustomization !== undefined &&
      this.isOfChange(key, kustomization.applied) &&
      kustomization.applied.revision === (revision ?? truth.fetched) &&
      this.watched(key, kustomization).every(({ health }) => health === 'healthy')
    )
  }

  /** How long this failure of the change must last to deserve red, if the change is failing. */
  patience({ truth }: Moment): number | undefined {
    const { seconds } = this.played.history
    const oneRetry = Math.min((seconds.retry ?? seconds.recheck) * 1000 + 10_000, LONGEST_PATIENCE)
    const patiences = Object.entries(truth.kustomizations).flatMap(([key, kustomization]) => {
      // Everything depends on `infra`, so its failure counts whatever is awaited.
      if (!this.awaited.includes(key) && key !== 'infra') return []
      const { applied, failure } = kustomization
      const hasFailedObject = this.watched(key, kustomization).some(
        ({ health }) => health === 'failed',
      )
      if (this.isOfChange(key, applied) && hasFailedObject) return [0]
      if (!failure || !this.isOfChange(key, failure)) return []
      return [FINAL_REASONS.includes(failure.reason) ? 0 : oneRetry]
    })
    if (truth.sourceError) patiences.push(SOURCE_PATIENCE)
    return patiences.length > 0 ? Math.min(...patiences) : undefined
  }
}

function ruleOnGreen(it: Case): Pick<Ruling, 'why' | 'blindSpot'> {
  const { history, commits, result, endedAt } = it.played
  const revision = result.outputs['applied-revision']
  const isExpected = revision === commits[history.step.wish.commit]
  const fitting = history.step.anyRevision ? 'healthy' : isExpected ? 'ready' : 'superseded'
  if (!it.counts(revision)) return { why: `${revision} is not the expected commit or a successor` }
  if (result.status !== fitting) return { why: `the status should be ${fitting}` }
  const kind = it.disturbance()?.kind
  if (kind === 'overwrite' && history.step.command === 'apply') {
    return { why: 'the spec had been overwritten' }
  }

  const unmet = it.awaited.filter((key) => !it.runs(key, it.end, revision))
  if (unmet.length === 0) {
    const isLeftAlone = !it.disturbance(Infinity) && !history.step.anyRevision
    const relapse = it
      .between(endedAt, Infinity)
      .find((moment) => it.awaited.some((key) => !it.runs(key, moment, revision)))
    if (!isLeftAlone || !relapse) return {}
    const why = 'an earlier write had yet to play out'
    const { disturbance } = history
    const isShared = disturbance?.kind === 'overwrite' && disturbance.change.path === './inner'
    const isOnlyNested = it.awaited.every(
      (key) => key === 'nested' || it.runs(key, relapse, revision),
    )
    return isShared && isOnlyNested ? { why, blindSpot: 'shared object' } : { why }
  }
  const why = `${unmet.join(', ')} did not run the change healthily`
  const ranWithin = (moments: Moment[]) =>
    unmet.every((key) => moments.some((moment) => it.runs(key, moment, revision)))
  const disturbedAt = it.played.startedAt + (it.disturbance()?.afterSeconds ?? 0) * 1000
  const ranWhenDisturbed = ranWithin(it.between(disturbedAt - LONGEST_LAG, disturbedAt))
  if ((kind || history.step.anyRevision) && ranWithin(it.lastMinute)) {
    return { why, blindSpot: 'changed within the lag' }
  }
  const showsReady = (objectKind: string) =>
    it.end.reported.statuses
      .filter((status) => status.kind === objectKind)
      .every(({ statusConditions: [first] }) => first?.type === 'Ready' && first.status === 'True')
  if (kind === 'unhealthy' && ranWhenDisturbed) {
    return { why, blindSpot: 'unhealthy since its check' }
  }
  if (kind === 'agent dies' && ranWhenDisturbed) return { why, blindSpot: 'agent died' }
  const isLateRelease =
    unmet.join() === 'helm' &&
    history.unchecked.includes('helm') &&
    it.isOfChange('helm', it.end.truth.kustomizations.helm?.applied) &&
    showsReady('HelmRelease')
  return isLateRelease ? { why, blindSpot: 'release not started' } : { why }
}

function ruleOnFailed(it: Case): Pick<Ruling, 'why' | 'blindSpot'> {
  const { moments, endedAt } = it.played
  const disturbance = it.disturbance()
  if (disturbance?.kind === 'overwrite') return {}
  let since: number | undefined
  let deservedUntil = -Infinity
  for (const [index, moment] of moments.entries()) {
    if (moment.at > endedAt) break
    const patience = it.patience(moment)
    since = patience === undefined ? undefined : (since ?? moment.at)
    const until = Math.min(moments[index + 1]?.at ?? endedAt, endedAt)
    if (since !== undefined && until - since >= (patience ?? 0)) deservedUntil = until
  }
  if (deservedUntil >= endedAt - LONGEST_LAG) return {}
  const why = 'the change was not failing, or not for long'
  if (disturbance?.kind !== 'agent dies') return { why }
  const showsFailure = it.end.reported.complianceState === 'Non-Compliant'
  return showsFailure ? { why, blindSpot: 'agent died' } : { why }
}

function ruleOnTimeOut(it: Case): Pick<Ruling, 'why'> {
  const { history, endedAt } = it.played
  const disturbance = it.disturbance()
  if (disturbance?.kind === 'agent dies') return {}
  const last = it.between(endedAt - TIME_TO_SEE, endedAt)
  if (last.every((moment) => it.awaited.every((key) => it.runs(key, moment)))) {
    return { why: 'the cluster had long run the change' }
  }
  if (last.every((moment) => it.patience(moment) !== undefined)) {
    return { why: 'the change had long been failing' }
  }
  const isCalledOff = disturbance?.kind === 'overwrite' && history.step.command === 'wait'
  return isCalledOff ? {} : { why: 'the default wait ended before the cluster had settled' }
}

export function rule(played: Played): Ruling {
  const { status = 'no status', exitCode } = played.result
  const isGreen = GREEN.includes(status)
  const [mistake, ruleOn] = isGreen
    ? ['false green', ruleOnGreen]
    : status === 'failed'
      ? ['false red', ruleOnFailed]
      : ['needless time-out', ruleOnTimeOut]
  if (exitCode !== (isGreen ? 0 : 1) || ![...GREEN, 'failed', 'timed-out'].includes(status)) {
    return { outcome: 'no verdict', isWrong: true, why: `${status}, exit code ${exitCode}` }
  }
  const { why, blindSpot }: Pick<Ruling, 'why' | 'blindSpot'> = ruleOn(new Case(played))
  if (blindSpot) {
    return { outcome: `${status}, unseen: ${blindSpot}`, isWrong: false, why, blindSpot }
  }
  return { outcome: why ? mistake : status, isWrong: why !== undefined, why }
}
