import type { FluxSpec } from '../model/configuration.js'

/** A change to a live configuration that leaves the rest of it as it is. */
export type Operation = Suspend | { readonly command: 'resume' } | RollBack

interface Suspend {
  readonly command: 'suspend'
  /** Set for a hold, which must not freeze any other commit. */
  readonly heldAt?: string
}

export interface RollBack {
  readonly command: 'rollback'
  /** In lower case. It may be short. */
  readonly commit: string
  /** Suspends once the cluster runs the commit. */
  readonly hold: boolean
  /** Variables to put back with the commit. */
  readonly substitute?: FluxSpec['substitute']
  /** `false` turns pruning off, so that going back deletes nothing. */
  readonly prune?: boolean
  /** The step names other configurations too, and the commit may belong to one of those. */
  readonly isOneOfSeveral: boolean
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
