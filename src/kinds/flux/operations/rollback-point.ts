import { isDeepStrictEqual } from 'node:util'
import { MINUTE } from '../../../core/clock.js'
import { clusterId } from '../../../core/cluster.js'
import { Cancelled, problemOf } from '../../../core/problem.js'
import type { RunContext } from '../../../core/run-context.js'
import { input } from '../../../core/wording.js'
import { compact } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import { isSameOrigin, needsReplacing } from '../plan/change.js'
import { differences } from '../model/differences.js'
import { type Configuration, pinOf, type Ref, withDependencies } from '../model/configuration.js'
import { snapshotOf } from '../model/live.js'
import { isRevision, type Revision, sameRevision, shortId } from '../model/revision.js'
import type { Criteria } from '../verdict/criteria.js'
import {
  appliedBy,
  appliedRevision,
  fetchedRevision,
  kustomizationOf,
  type Snapshot,
  sourceOf,
} from '../model/snapshot.js'
import { MAX_ROUND_TRIP } from '../verdict/timing.js'
import type { Rollback } from './rollback.js'

/** A routine re-check takes seconds, and Azure may go on showing it for about a minute. */
const MAX_RECHECK_MS = 2 * MINUTE
/** How many of the fleet's last clusters are asked what they run. */
const MAX_PEERS = 3
const REF_FIELD = /^\w+\.repositoryRef\./

/** What a configuration was, and ran, before this run's change. */
export class RollbackPoint {
  /** The revision that the awaited kustomizations had applied. */
  revision?: Revision
  /** Where a rollback goes. Without proof of `revision`, the best that Azure still shows. */
  #healthy?: Revision
  /** What the rest of the fleet runs, with other settings than this cluster's. */
  #suggested?: Revision
  /** The latest read. A followed branch may move during the wait. */
  latest?: Snapshot
  readonly #keys: readonly string[]

  constructor(
    private readonly configuration: Configuration | undefined,
    private readonly criteria: Criteria,
  ) {
    const keys = Object.keys(configuration?.kustomizations ?? {})
    const needed = withDependencies(criteria.configuration, criteria.waitFor)
    const isIgnored = (key: string): boolean =>
      Object.hasOwn(criteria.configuration.kustomizations, key) && !needed.includes(key)
    this.#keys = keys.every(isIgnored) ? keys : keys.filter((key) => !isIgnored(key))
    if (criteria.baseline) this.#take(criteria.baseline)
  }

  /** The first read may have caught a routine re-check, which hides what was running. */
  learnFrom(snapshot: Snapshot): void {
    const { baseline, configuration: desired } = this.criteria
    if (this.revision || !baseline) return
    // That run may also have been the retry of a failure, which now shows again.
    const failsAgain = this.#keys.some((key) => {
      const { stage, revision } = kustomizationOf(snapshot, key).reading
      const isAsBefore = isDeepStrictEqual(
        baseline.configuration.kustomizations[key],
        desired.kustomizations[key],
      )
      return stage === 'failed' && isAsBefore && sameRevision(revision, this.#healthy)
    })
    if (failsAgain) this.#healthy = undefined
    if (sameRevision(appliedRevision(snapshot, this.#keys), fetchedRevision(baseline))) {
      this.#take(snapshot)
    }
  }

  /**
   * If an earlier run already wrote this pin, the cluster no longer shows what it ran before. The
   * clusters that the rollout has not reached do.
   */
  async learnFromFleet(context: ClusterContext, apiVersion: string): Promise<void> {
    const { baseline, configuration: desired } = this.criteria
    const pin = pinOf(desired)
    if (!baseline || !pin || pin !== pinOf(baseline.configuration)) return
    if (this.#healthy) return
    const peers = (await lastPeers(context, baseline.name, apiVersion)).filter(
      ({ configuration }) => isSameOrigin(configuration, desired) && pinOf(configuration) !== pin,
    )
    const [revision, ...others] = peers.map((peer) => healthyRevision(peer, this.#keys))
    if (!revision || others.some((other) => other?.id !== revision.id)) return
    // Other settings may be this cluster's own, or the earlier run's. Azure does not say which.
    const isSameButForRef = ({ configuration }: Snapshot): boolean =>
      differences(configuration, baseline.configuration).every((path) => REF_FIELD.test(path))
    if (peers.every(isSameButForRef)) this.#healthy = revision
    else this.#suggested = revision
  }

  /** What undoes this run alone. An earlier pin that had yet to run belongs with its own fields. */
  get toUndo(): Configuration | undefined {
    return this.configuration && pinOf(this.configuration)
      ? this.configuration
      : this.#at(this.revision)
  }

  /** The old spec, pinned to the revision that it ran if its ref would lead elsewhere. */
  #at(revision: Revision | undefined): Configuration | undefined {
    const { configuration, criteria } = this
    if (!configuration || !revision) return configuration
    const { sourceKind, source } = configuration
    const isSameRef = isDeepStrictEqual(
      source.repositoryRef,
      criteria.configuration.source.repositoryRef,
    )
    // `sourceSyncedCommitId` may be ahead of the source's own status.
    const fetched = this.latest ? [fetchedRevision(this.latest), this.latest.synced] : []
    const staysThere =
      isSameRef &&
      criteria.revision !== undefined &&
      isRevision(revision.id, criteria.revision) &&
      fetched.every((each) => (each ?? revision).id === revision.id)
    // A bucket has no way to be pinned.
    if (staysThere || sourceKind === 'Bucket' || sourceKind === 'AzureBlob') return configuration
    const repositoryRef =
      sourceKind === 'GitRepository'
        ? pinned(source.repositoryRef, revision)
        : { digest: revision.id }
    return { ...configuration, source: { ...source, repositoryRef } }
  }

  /** The way back from the spec that failed, or why there is none. */
  rollback(run?: RunContext): Rollback | string {
    const [to, revision] = [this.#at(this.#healthy), this.#healthy]
    const from = this.criteria.configuration
    if (to && needsReplacing(to, from)) {
      return 'The old configuration was deleted to make way for this one.'
    }
    if (!to || !revision) {
      return `There is no healthy revision to return to. Nothing was deleted.${this.#byHand(run)}`
    }
    if (differences(from, to).length === 0) {
      return `It last ran healthily at ${shortId(revision.id)} with this same spec, so no write can put it back.`
    }
    return { from, to, revision: revision.id, waitFor: this.#keys }
  }

  #byHand(run?: RunContext): string {
    if (this.configuration?.sourceKind !== 'GitRepository') return ''
    const advice = (id: string): string =>
      ` To go back by hand, run this step with ${input('commit', id)} and the variables that go with it.`
    if (this.#suggested) return `${advice(this.#suggested.id)} The fleet's last clusters run that.`
    return run?.commitBeforePush && this.criteria.revision === run.commit
      ? `${advice(run.commitBeforePush)} That is the commit before this push: check that it ran well.`
      : advice('<the last good commit>')
  }

  #take(snapshot: Snapshot): void {
    this.revision = appliedRevision(snapshot, this.#keys)
    const rechecked = recheckedRevision(snapshot, this.#keys)
    // A re-check of the very change that this run judges does not show that it was ever healthy.
    const { configuration, revision = rechecked?.id } = this.criteria
    const isUnderTest =
      rechecked?.id === revision && differences(snapshot.configuration, configuration).length === 0
    this.#healthy = healthyRevision(snapshot, this.#keys) ?? (isUnderTest ? undefined : rechecked)
  }
}

/** Whether something that they applied has failed, or is a release that Helm is still working on. */
function isUnsound(snapshot: Snapshot, keys: readonly string[]): boolean {
  return keys
    .flatMap((key) => appliedBy(snapshot, kustomizationOf(snapshot, key)))
    .some(([{ kind, isSuspended, reading }]) => {
      const isAtWork =
        kind === 'HelmRelease' && reading.stage === 'running' && !reading.isStillReady
      return !isSuspended && (reading.stage === 'failed' || isAtWork)
    })
}

function healthyRevision(snapshot: Snapshot, keys: readonly string[]): Revision | undefined {
  return isUnsound(snapshot, keys) ? undefined : appliedRevision(snapshot, keys)
}

/**
 * The revision of a configuration that was caught in a routine re-check: written and fetched a while
 * ago, and with nothing failing, at another revision, or stuck in its health check.
 */
function recheckedRevision(snapshot: Snapshot, keys: readonly string[]): Revision | undefined {
  const { revision, storedAt } = sourceOf(snapshot).reading
  const isRecent = (time: number): boolean => snapshot.readAt - time < MAX_RECHECK_MS
  if (storedAt === undefined || isRecent(storedAt) || isUnsound(snapshot, keys)) return undefined
  // Soon after a write, the run may be the first of a spec that has never been healthy.
  if (isRecent((snapshot.modifiedAt ?? 0) + MAX_ROUND_TRIP)) return undefined
  const isRoutine = keys.every((key) => {
    const { stage, reason, checkStamp, revision: own } = kustomizationOf(snapshot, key).reading
    if (stage === 'blocked') return reason === 'DependencyNotReady'
    if (stage === 'failed' || stage === 'silent' || own?.id !== revision?.id) return false
    return checkStamp === undefined || isRecent(checkStamp)
  })
  return isRoutine ? revision : undefined
}

/** They only help a rollback, so one that cannot be read does not stop the run. */
async function lastPeers(
  { arm, cluster, deadline, fleet, log }: ClusterContext,
  name: string,
  apiVersion: string,
): Promise<Snapshot[]> {
  const peers = fleet.slice(-MAX_PEERS).filter((peer) => clusterId(peer) !== clusterId(cluster))
  const reads = peers.map(async (peer) => {
    const live = await arm.getFlux(peer, name, apiVersion).catch((error: unknown) => {
      if (error instanceof Cancelled) throw error
      log.info(`What ${peer.name} runs is not known. ${problemOf(error).message}`)
    })
    const now = deadline.clock.now()
    return live ? [snapshotOf(name, live, now, now)] : []
  })
  return (await Promise.all(reads)).flat()
}

/** A commit outranks a tag or range. They stay, so that no later run takes the pin for a branch's. */
function pinned(before: Ref | undefined, { id, ref }: Revision): Ref {
  return compact({ ...before, branch: ref === before?.branch ? ref : undefined, commit: id })
}
