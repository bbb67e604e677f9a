import type { ObjectTruth, RunTruth } from '../../../../../sandbox/flux/types.js'
import { HELM_KEYS, NAME } from './commits.js'
import type { Moment, Played } from './play.js'

const FINAL_REASONS = ['BuildFailed', 'ArtifactFailed', 'HealthCheckFailed']
/** A failure that was over sooner than this should have been waited out, even if ARM showed it longer. */
const SOURCE_PATIENCE = 30_000
const LONGEST_PATIENCE = 120_000

interface Spec {
  wait?: boolean
  suspend?: boolean
  upgrade?: { disableWait?: boolean }
}

const specOf = ({ manifest }: ObjectTruth): Spec => (manifest as { spec?: Spec }).spec ?? {}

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

  get end(): Moment {
    return this.played.moments.findLast(({ at }) => at <= this.at)!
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
    const { revisions, history } = this.played
    const { ref, step, disturbance } = history
    const heard = this.played.heard.filter(({ status }) => status === 200)
    // A step cannot use a configuration until it knows the cluster, and then reads it anew.
    const knownAt = heard.find(({ path }) => /Clusters\/[^/]+$/.test(path))?.at ?? Infinity
    const readsRef = step.command === 'wait' && ref !== 'oci tag'
    const found = heard.find(({ path, at }) =>
      ref === 'branch'
        ? path.includes('/commits/heads')
        : readsRef && at >= knownAt && path.endsWith(`/fluxConfigurations/${NAME}`),
    )
    const theirs =
      disturbance?.kind === 'later commit'
        ? disturbance.commit
        : disturbance?.kind === 'overwrite' && ref !== 'branch'
          ? disturbance.change.commit
          : undefined
    const isFound = theirs !== undefined && found && this.disturbedAt <= found.at
    return revisions[isFound ? theirs : step.wish.commit]
  }

  /** The wished commit, or one that took its place. */
  counts(revision: string | undefined): boolean {
    const { revisions, history } = this.played
    const disturbance = this.disturbance()
    return (
      history.step.anyRevision ||
      revision === revisions[history.step.wish.commit] ||
      (disturbance?.kind === 'later commit' && revision === revisions[disturbance.commit]) ||
      (disturbance?.kind === 'overwrite' && revision === this.expected)
    )
  }

  isOfChange(key: string, run: RunTruth | undefined): run is RunTruth {
    if (!run || !this.counts(run.revision)) return false
    return (
      key !== 'app' ||
      this.wishes.some(({ path, tag }) => run.path === path && run.substitute.TAG === tag)
    )
  }

  /**
   * A kustomization's objects, but for those that the user has told Flux to leave alone: a release
   * with `suspend`, and the workloads under `wait: false` or `disableWait`.
   */
  watched(key: string, { truth }: Moment): ObjectTruth[] {
    const { objects = [] } = truth.kustomizations[key] ?? {}
    const optsOut = (object: ObjectTruth) => {
      const { wait, suspend, upgrade } = specOf(object)
      return object.kind === 'Kustomization' ? !wait : suspend || upgrade?.disableWait
    }
    const isUnchecked =
      objects.some(optsOut) || (key === 'app' && this.played.history.unchecked.includes(key))
    return objects.filter(
      (object) => !specOf(object).suspend && !(isUnchecked && object.kind === 'Deployment'),
    )
  }

  /** The run whose objects this kustomization has in the cluster, if all are there and healthy. */
  healthyRun(key: string, moment: Moment): RunTruth | undefined {
    const { applied, isStale } = moment.truth.kustomizations[key] ?? {}
    const isHealthy = this.watched(key, moment).every(({ health }) => health === 'healthy')
    return isHealthy && !isStale ? applied : undefined
  }

  runs(key: string, moment: Moment, revision = moment.truth.fetched): boolean {
    const run = this.healthyRun(key, moment)
    return this.isOfChange(key, run) && run.revision === revision
  }

  /** How long this failure of the change must last to deserve red, if the change is failing. */
  patience(moment: Moment, keys = this.awaited): number | undefined {
    const { kustomizations, sourceError } = moment.truth
    const patiences = Object.entries(kustomizations).flatMap(([key, { applied, failure }]) => {
      // Everything depends on `infra`, so its failure counts whatever is awaited.
      if (!keys.includes(key) && key !== 'infra') return []
      const hasFailedObject = this.watched(key, moment).some(({ health }) => health === 'failed')
      if (this.isOfChange(key, applied) && hasFailedObject) return [0]
      if (!failure || !this.isOfChange(key, failure)) return []
      // A check that failed on a release's old state says nothing about the change.
      if (HELM_KEYS.includes(key) && failure.reason === 'HealthCheckFailed') return []
      const oneRetry = Math.min(failure.retryInterval + 10_000, LONGEST_PATIENCE)
      return [FINAL_REASONS.includes(failure.reason) ? 0 : oneRetry]
    })
    if (sourceError) patiences.push(SOURCE_PATIENCE)
    return patiences.length > 0 ? Math.min(...patiences) : undefined
  }

  /** Whether the change is failing as the answer is given, and has been for long enough. */
  get deservesRed(): boolean {
    const patience = this.patience(this.end)
    if (patience === undefined) return false
    const since = this.between(this.at - patience, this.at)
    return since.every((moment) => this.patience(moment) !== undefined)
  }
}
