import type { KustomizationTruth, RunTruth } from '../../../../../sandbox/flux/types.js'
import { HELM_KEYS } from './commits.js'
import { ASSUMED_LAG } from './draw.js'
import type { Moment, Played } from './play.js'

const FINAL_REASONS = ['BuildFailed', 'ArtifactFailed', 'HealthCheckFailed']
/** A failure that was over sooner than this should have been waited out, even if ARM showed it longer. */
const SOURCE_PATIENCE = 30_000
const LONGEST_PATIENCE = 120_000

/** What was true of the cluster in a played history, for an answer that was given at `at`. */
export class Case {
  constructor(
    readonly played: Played,
    readonly at = played.endedAt,
  ) {}

  /** The cluster's states from `from` to `to`, with the one that held at `from`. */
  between(from: number, to: number): Moment[] {
    const { moments } = this.played
    const first = moments.findLastIndex(({ at }) => at <= from)
    return moments.slice(Math.max(first, 0)).filter(({ at }) => at <= to)
  }

  get lastMinute(): Moment[] {
    return this.between(this.at - ASSUMED_LAG, this.at)
  }

  get end(): Moment {
    return this.lastMinute.at(-1)!
  }

  /** When the agent took the status that ARM showed at the end. */
  get statusTakenAt(): number {
    const { clockSkew = 0 } = this.played.history.timing
    return Date.parse(this.end.reported.statusUpdatedAt ?? '') - clockSkew
  }

  get awaited(): string[] {
    const { keys, waitsForApp } = this.played.history
    return waitsForApp ? ['app'] : keys
  }

  get disturbedAt(): number {
    const { history, startedAt } = this.played
    return startedAt + (history.disturbance?.afterSeconds ?? Infinity) * 1000
  }

  /** The disturbance, if it came before `time` and the step did not write over it. */
  disturbance(time = this.at) {
    const { history, wroteAt } = this.played
    const isUndone =
      history.disturbance?.kind === 'overwrite' &&
      wroteAt.some((at) => at > this.disturbedAt && at < this.at)
    return this.disturbedAt <= time && !isUndone ? history.disturbance : undefined
  }

  /** The specs that count as the change. */
  get wishes() {
    const { history, wroteAt } = this.played
    const { command, wish } = history.step
    const disturbance = this.disturbance()
    // `wait` has no spec of its own, so somebody's overwrite becomes what it waits for.
    if (command === 'wait' && disturbance?.kind === 'overwrite') {
      return [wish, { ...wish, ...disturbance.change }]
    }
    // An apply that a later pin overtook before it could write leaves the spec to that writer.
    const wasOvertaken =
      command === 'apply' && disturbance?.kind === 'later commit' && wroteAt.length === 0
    const before = [history.past.at(-1), history.earlierRun].flatMap((one) => one?.wish ?? [])
    return wasOvertaken ? [wish, ...before] : [wish]
  }

  /** A step that is given no commit expects the one that it finds, which may be somebody else's already. */
  get expected(): string | undefined {
    const { commits, history, firstReads } = this.played
    const { ref, step, disturbance } = history
    const readsRef = step.command === 'wait' && ref !== 'oci tag'
    const found = ref === 'branch' ? firstReads.head : readsRef && firstReads.configuration
    const theirs =
      disturbance?.kind === 'later commit'
        ? disturbance.commit
        : disturbance?.kind === 'overwrite' && ref !== 'branch'
          ? disturbance.change.commit
          : undefined
    const isFound = theirs !== undefined && found && this.disturbedAt <= found.at
    return commits[isFound ? theirs : step.wish.commit]
  }

  /** The wished commit, or one that took its place. */
  counts(revision: string | undefined): boolean {
    const { commits, history } = this.played
    const disturbance = this.disturbance()
    return (
      history.step.anyRevision ||
      revision === commits[history.step.wish.commit] ||
      revision === this.expected ||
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

  /** The run whose objects this kustomization has in the cluster, if they are healthy. */
  healthyRun(key: string, { truth }: Moment): RunTruth | undefined {
    const kustomization = truth.kustomizations[key]
    const objects = kustomization ? this.watched(key, kustomization) : []
    return objects.every(({ health }) => health === 'healthy') ? kustomization?.applied : undefined
  }

  runs(key: string, moment: Moment, revision = moment.truth.fetched): boolean {
    const run = this.healthyRun(key, moment)
    return this.isOfChange(key, run) && run.revision === revision
  }

  /** Whether ARM shows all that this kustomization applied as Ready and at rest. */
  showsReady(key: string, { reported }: Moment): boolean {
    return reported.statuses
      .filter(({ appliedBy }) => appliedBy?.name.endsWith(`-${key}`))
      .every(({ statusConditions: [first] }) => first?.type === 'Ready' && first.status === 'True')
  }

  /** Whether ARM shows the release `revision` with the chart of a commit other than the fetched one. */
  get showsOldChart(): boolean {
    const { reported, truth } = this.end
    const release = reported.statuses.find(({ name }) => name === 'revision')
    const commit = /\+([0-9a-f]{12})/.exec(JSON.stringify(release?.statusConditions ?? []))?.[1]
    return commit !== undefined && !truth.fetched?.startsWith(commit)
  }

  /** How long this failure of the change must last to deserve red, if the change is failing. */
  patience({ truth }: Moment, keys = this.awaited): number | undefined {
    const { seconds } = this.played.history
    const oneRetry = Math.min((seconds.retry ?? seconds.recheck) * 1000 + 10_000, LONGEST_PATIENCE)
    const patiences = Object.entries(truth.kustomizations).flatMap(([key, kustomization]) => {
      // Everything depends on `infra`, so its failure counts whatever is awaited.
      if (!keys.includes(key) && key !== 'infra') return []
      const { applied, failure } = kustomization
      const hasFailedObject = this.watched(key, kustomization).some(
        ({ health }) => health === 'failed',
      )
      if (this.isOfChange(key, applied) && hasFailedObject) return [0]
      if (!failure || !this.isOfChange(key, failure)) return []
      // A check that failed on a release's old state says nothing about the change.
      if (HELM_KEYS.includes(key) && failure.reason === 'HealthCheckFailed') return []
      return [FINAL_REASONS.includes(failure.reason) ? 0 : oneRetry]
    })
    if (truth.sourceError) patiences.push(SOURCE_PATIENCE)
    return patiences.length > 0 ? Math.min(...patiences) : undefined
  }

  /** The last time, up to the answer, at which the change had been failing for long enough. */
  get deservedRedUntil(): number {
    const { moments } = this.played
    let since: number | undefined
    let deservedUntil = -Infinity
    for (const [index, moment] of moments.entries()) {
      if (moment.at > this.at) break
      const patience = this.patience(moment)
      since = patience === undefined ? undefined : (since ?? moment.at)
      const until = Math.min(moments[index + 1]?.at ?? this.at, this.at)
      if (since !== undefined && until - since >= (patience ?? 0)) deservedUntil = until
    }
    return deservedUntil
  }
}
