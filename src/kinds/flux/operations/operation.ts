import type { Given, Variables } from '../../../core/release.js'
import type { FluxSpec, Ref } from '../model/configuration.js'

/** A change to a live configuration that leaves the rest of it as it is. */
export type Operation = Suspend | Resume | RollBack

interface Suspend {
  readonly command: 'suspend'
  /** Set for a hold, which must not freeze any other commit. */
  readonly heldAt?: string
}

/** What an operation needs to pin another commit. */
export interface Move {
  /** In lower case. It may be short. A rollback that gives none takes it from the records. */
  readonly commit?: string
  /** The variables that go with the commit. */
  readonly substitute?: FluxSpec['substitute']
  /** `false` turns pruning off, so that the move deletes nothing. */
  readonly prune?: boolean
  /** The step names other configurations too, and the commit may belong to one of those. */
  readonly isOneOfSeveral: boolean
  /** Set if the commit's release is on record. */
  readonly restored?: Restored
  /** The ref that the configuration followed until a rollback pinned it. */
  readonly followed?: Ref
}

export interface Restored {
  readonly variables: Variables
  readonly given?: Given
  /** The names of the variables that later releases gave. */
  readonly changedSince: readonly string[]
  readonly note: string
}

export interface Resume extends Move {
  readonly command: 'resume'
}

export interface RollBack extends Move {
  readonly command: 'rollback'
  /** Suspends once the cluster runs the commit. */
  readonly hold: boolean
}

export interface OperationSpec extends FluxSpec {
  readonly operation: Operation
}

export function isOperation(spec: FluxSpec): spec is OperationSpec {
  return 'operation' in spec
}

/** Of a spec, an operation keeps only what names the configuration and steers the wait. */
export function operationSpec(spec: FluxSpec, operation: Operation): OperationSpec {
  const { name, apiVersion, dependsOn, waitForReconciliation, reconciliationWaitMs } = spec
  const named = { name, apiVersion, operation, source: {} }
  return operation.command === 'suspend'
    ? { ...named, suspend: true, dependsOn: [], waitForReconciliation: false }
    : { ...named, dependsOn, waitForReconciliation, reconciliationWaitMs }
}
