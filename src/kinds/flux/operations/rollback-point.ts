import { isDeepStrictEqual } from 'node:util'
import { Cancelled, ignoring } from '../../../core/problem.js'
import { type Release, type Releases, wasHealthy } from '../../../core/release.js'
import type { RunContext } from '../../../core/run-context.js'
import { input } from '../../../core/wording.js'
import { compact } from '../../fields.js'
import { needsReplacing } from '../plan/change.js'
import { differences } from '../model/differences.js'
import { type Configuration, pinOf, type Ref, withDependencies } from '../model/configuration.js'
import { isRevision, type Revision, sameRevision, shortId } from '../model/revision.js'
import type { Criteria } from '../verdict/criteria.js'
import {
  appliedBy,
  appliedRevision,
  fetchedRevision,
  kustomizationOf,
  type Snapshot,
} from '../model/snapshot.js'
import { currentRelease, releaseBefore } from '../model/release.js'
import { withVariables } from '../plan/variables.js'
import type { Rollback } from './rollback.js'

/** What a configuration was, and ran, before this run's change. */
export class RollbackPoint {
  /** The revision that the awaited kustomizations had applied. */
  revision?: Revision
  /** Where a rollback goes. */
  #healthy?: Revision
  /** Set if that comes from a record, whose variables go with it. */
  #recorded?: Release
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
    const { baseline } = this.criteria
    if (this.revision || !baseline) return
    if (sameRevision(appliedRevision(snapshot, this.#keys), fetchedRevision(baseline))) {
      this.#take(snapshot)
    }
  }

  /** A first read that shows nothing healthy may have caught a routine run, or an earlier attempt. */
  async learnFromRecords(releases: Releases): Promise<void> {
    const { baseline } = this.criteria
    if (this.#healthy || !baseline) return
    const pick = (records: readonly Release[]): Release | undefined => {
      const current = currentRelease(records, [baseline])
      return current && (wasHealthy(current) ? current : releaseBefore(records, current))
    }
    const reading = releases.of(baseline.name, (records) => pick(records) !== undefined)
    this.#recorded = pick((await ignoring(reading, (it) => !(it instanceof Cancelled))) ?? [])
    const ref = baseline.configuration.source.repositoryRef?.branch
    this.#healthy = this.#recorded && { id: this.#recorded.commit, ref }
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
    const [old, revision] = [this.#at(this.#healthy), this.#healthy]
    const to = old && withVariables(old, this.#recorded?.variables ?? {})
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
    // A revision from the records is not what the first read shows.
    const start = this.#recorded ? undefined : this.criteria.baseline
    return { from, to, revision: revision.id, waitFor: this.#keys, start }
  }

  #byHand(run?: RunContext): string {
    if (this.configuration?.sourceKind !== 'GitRepository') return ''
    const advice = (id: string): string =>
      ` To go back by hand, run this step with ${input('commit', id)} and the variables that go with it.`
    return run?.commitBeforePush && this.criteria.revision === run.commit
      ? `${advice(run.commitBeforePush)} That is the commit before this push: check that it ran well.`
      : advice('<the last good commit>')
  }

  #take(snapshot: Snapshot): void {
    this.revision = appliedRevision(snapshot, this.#keys)
    this.#healthy = healthyRevision(snapshot, this.#keys)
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

/** A commit outranks a tag or range. They stay, so that no later run takes the pin for a branch's. */
function pinned(before: Ref | undefined, { id, ref }: Revision): Ref {
  return compact({ ...before, branch: ref === before?.branch ? ref : undefined, commit: id })
}
