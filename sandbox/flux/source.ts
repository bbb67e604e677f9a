import type { Credentials } from '../sources/server.js'
import type { Run } from './controller.js'
import { formatStamp } from './durations.js'
import {
  SOURCE_KINDS,
  type Artifact,
  type Fetched,
  type FetchError,
  type SourceSpec,
} from './fetch.js'
import { withoutIgnored } from './ignore.js'
import { SourceController } from './source-controller.js'

/** source-controller, for a GitRepository, an OCIRepository or a Bucket. */
export class Source extends SourceController<SourceSpec> {
  artifact: Artifact | undefined
  /** The Secret. Changing it starts no run. */
  credentials: Credentials = {}
  #failures = 0

  protected *run(): Run {
    const { spec, generation, credentials } = this
    const { simulation, sources } = this.cluster
    const kind = SOURCE_KINDS[spec.kind]
    if (!kind.urlPattern.test(spec.url)) {
      return this.stall('URLInvalid', `failed to parse url '${spec.url}'`)
    }
    yield* this.markStart(this.artifact !== undefined)
    const fetched = kind.fetch({ sources, spec, credentials, at: simulation.now })
    yield this.delay('fetch')
    if (typeof fetched === 'string') return this.#fail(kind.failure(fetched))

    const revision = this.#spell(fetched)
    const isNew = revision !== this.artifact?.revision
    if (isNew || this.hasLostStorage) {
      this.markFound(kind.found(revision, spec.url), this.artifact !== undefined)
      yield this.delay('step')
      const id = fetched.digest.replace(/^sha1:/, '')
      const storedAt = formatStamp(simulation.clusterTime)
      const files = spec.kind === 'Bucket' ? fetched.files : withoutIgnored(fetched.files)
      this.artifact = { revision, id, files, storedAt }
    }
    const wasReady = this.isReady
    this.markStored(kind.stored(revision), generation)
    this.#failures = 0
    if (isNew) this.cluster.announceRevision(this)
    if (isNew || !wasReady) this.wakeWatchers()
    return this.jitter(spec.interval)
  }

  #fail({ reason, message }: FetchError): number {
    this.markFetchFailed(reason, message)
    this.#failures += 1
    return this.backoff(this.#failures)
  }

  #spell({ ref, digest }: Fetched): string {
    if (this.cluster.simulation.switches.revisionSpelling === 'current') {
      return ref ? `${ref}@${digest}` : digest
    }
    const prefix = ref ?? (this.kind === 'GitRepository' ? 'HEAD' : undefined)
    return digest.replace(/^\w+:/, () => (prefix ? `${prefix}/` : ''))
  }
}
