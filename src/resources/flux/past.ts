import type { Configuration } from '../../flux/configuration.js'
import { type Revision, sameRevision, shortId } from '../../flux/revision.js'
import { appliedRevision, fetchedRevision, type Snapshot } from '../../flux/snapshot.js'
import { compact } from '../fields.js'
import { differences, needsReplacing } from './change.js'

/** A rollback: from the spec that failed, back to one that ran. */
export interface Restoring {
  readonly from: Configuration
  readonly to: Configuration
  readonly revision: string
}

/** What a configuration was, and ran, before this run's change. */
export class Past {
  /** The revision that every kustomization had applied. */
  revision?: Revision
  #wasHealthy = false

  constructor(
    private readonly configuration: Configuration | undefined,
    private readonly baseline: Snapshot | undefined,
  ) {
    if (baseline) this.#take(baseline)
  }

  /** The first read may have caught a routine re-check, which hides what was running. */
  learnFrom(snapshot: Snapshot): void {
    if (this.revision || !this.baseline) return
    if (sameRevision(appliedRevision(snapshot), fetchedRevision(this.baseline)))
      this.#take(snapshot)
  }

  /** The old spec, held at the revision that it ran. A bucket has no way to be held. */
  get asItRan(): Configuration | undefined {
    const { configuration, revision } = this
    if (!configuration || !revision) return configuration
    const { sourceKind, source } = configuration
    if (sourceKind === 'Bucket' || sourceKind === 'AzureBlob') return configuration
    const { id, ref } = revision
    const branch = ref === source.repositoryRef?.branch ? ref : undefined
    const repositoryRef =
      sourceKind === 'GitRepository' ? compact({ branch, commit: id }) : { digest: id }
    return { ...configuration, source: { ...source, repositoryRef } }
  }

  /** The way back from a spec that failed, or why there is none. */
  restoring(from: Configuration): Restoring | string {
    const { asItRan: to, revision } = this
    if (to && needsReplacing(to, from))
      return 'The old configuration was deleted to make way for this one.'
    if (!to || !revision || !this.#wasHealthy)
      return 'There is no healthy revision to return to. Nothing was deleted.'
    if (differences(from, to).length === 0) {
      return `It last ran healthily at ${shortId(revision.id)} with this same spec, so no write can put it back.`
    }
    return { from, to, revision: revision.id }
  }

  #take(snapshot: Snapshot): void {
    this.revision = appliedRevision(snapshot)
    this.#wasHealthy = !snapshot.objects.some(
      ({ appliedBy, isSuspended, reading }) =>
        appliedBy && !isSuspended && reading.stage === 'failed',
    )
  }
}
