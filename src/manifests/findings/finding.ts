import type { Problem } from '../../core/problem.js'
import { type Entry, labelOf } from '../diff/inventory.js'

/** What is known of a configuration and its cluster. What is absent is not known. */
export interface Facts {
  readonly scope?: 'cluster' | 'namespace'
  readonly namespace?: string
  /** The namespace that a new configuration would get, if `namespace` is not known. */
  readonly defaultNamespace?: string
  /** Of the cluster's other configurations. */
  readonly otherNamespaces?: readonly string[]
  readonly kubernetesVersion?: string
  readonly enforcesMultiTenancy?: boolean
  /** Of the `microsoft.flux` extension. */
  readonly extensionVersion?: string
  /** Whether the running commit is healthy under the facts above. Unset if the run changes them. */
  readonly isHealthy?: boolean
  /** Nothing is deployed, so the change is judged only by what it does itself. */
  readonly isReview?: boolean
  /** The question is about all the manifests, so any part that cannot be checked is named. */
  readonly isAudit?: boolean
  /** Only the configuration's settings change, so no new revision starts the kustomizations. */
  readonly isSameCommit?: boolean
  /** The labels of the Flux objects that are suspended on the cluster. */
  readonly suspended?: readonly string[]
  /** The ids of the kustomizations whose `prune` is not known. */
  readonly unknownPrune?: readonly string[]
  /** The ids of those that may have more variables in Azure. */
  readonly unknownVariables?: readonly string[]
  /** Variables' values that must not be shown. */
  readonly withheld?: readonly string[]
}

export interface Finding {
  readonly severity: 'failure' | 'warning' | 'not-checked'
  /** The id of the kustomization that it is about. */
  readonly kustomization: string
  readonly problem: Problem
  /** Failures with the same cause stand or fall together. By default each is its own. */
  readonly cause?: string
  /** Why what would be a failure is none. */
  readonly excuse?: string
}

export function findingAbout(
  entry: Entry,
  severity: Finding['severity'],
  { message, remedy, cause }: { message: string; remedy: string; cause?: string },
): Finding {
  const problem = { object: labelOf(entry), message, remedy, file: entry.object.origin }
  return { severity, kustomization: entry.kustomization.id, problem, cause }
}
