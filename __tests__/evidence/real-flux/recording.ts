import type { FluxProperties, Reported } from '../../../sandbox/flux/types.js'
import type { CommitOptions } from '../../../sandbox/sources/git-repository.js'
import type { Files } from '../../../sandbox/sources/server.js'

/** Every stamp in a recording is moved, so that it starts at this time. */
export const RECORDING_START = Date.parse('2026-03-02T09:00:00Z')

export type RecordedEvent =
  | { commit: CommitOptions; id: string }
  | { tag: string; commit: string; annotated?: boolean }
  | { put: FluxProperties }
  | { remove: true }
  | { publish: { url: string; files: Files } }
  | { push: { url: string; tag: string; files: Files }; digest: string }
  | { requireKey: string }
  | { restart: string }

/** The new conditions of one object. */
export interface Sighting {
  at: number
  /** `Kind/name` */
  object: string
  /** Each as `type|status|reason|message`. Null once the object is gone. */
  conditions: string[] | null
}

export interface RunningObject {
  image?: string
  healthy?: boolean
  /** It was there after the step before, and has since been deleted and made again. */
  isReplaced?: true
}

/** Times are seconds since the start. */
export interface RecordedStep {
  about: string
  /** The title of the row of the diagnosis that the step provokes. */
  symptom?: string
  at: number
  do: RecordedEvent[]
  /** Every change of a condition's text, in order. A step that only sets the stage has none. */
  seen?: Sighting[]
  until: number
  /** What ARM shows at `until`. */
  reported: Reported
  /** Workloads, ConfigMaps and claims at `until`, by `Kind/name`. */
  running: Record<string, RunningObject>
}

/**
 * What real Flux did with the configuration `shop`, in the namespace `name`, from the repository
 * `https://github.com/contoso/<name>`. No action took part, and the agent had no delays.
 * `npm run flux -- --record` writes them.
 */
export interface Recording {
  name: string
  /** Names the set of controllers. */
  controllers: string
  steps: RecordedStep[]
}
