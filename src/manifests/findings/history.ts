import type { Comparison } from '../diff/compare.js'
import type { Inventory } from '../diff/inventory.js'
import type { Facts, Finding } from './finding.js'

// What the findings of an earlier commit mean for those of this one.

function identityOf({ kustomization, problem }: Finding): string {
  return JSON.stringify([kustomization, problem.object, problem.message])
}

function causeOf(finding: Finding): string {
  return finding.cause ?? identityOf(finding)
}

/** A failure stands only if Flux will meet it, and a healthy cluster has not disproved it. */
export function weigher(
  desired: Inventory,
  running: Inventory | undefined,
  ofHealthy: readonly Finding[],
): (finding: Finding) => Finding {
  // What is suspended is not applied, so its health proves nothing.
  const disproved = new Set(
    ofHealthy
      .filter(({ severity }) => severity === 'failure')
      .filter(({ kustomization }) => !running?.kustomizations.get(kustomization)?.isSuspended)
      .map(causeOf),
  )
  return (finding) => {
    if (finding.severity !== 'failure') return finding
    const kustomization = desired.kustomizations.get(finding.kustomization)
    const excuse = kustomization?.isSuspended
      ? 'Flux will meet this only once the kustomization is resumed.'
      : disproved.has(causeOf(finding)) &&
        'The running commit has this too and the cluster is healthy, so the check may be wrong.'
    if (!excuse) return finding
    return {
      ...finding,
      severity: kustomization?.outcome === 'built' ? 'warning' : 'not-checked',
      excuse,
    }
  }
}

/** The ids of the kustomizations that would apply anything else, or of which that is not known. */
export function touchedBy({ differences, releases }: Comparison, desired: Inventory): Set<string> {
  const changed = [...differences, ...releases.filter(({ change, isStale }) => change ?? isStale)]
  const unseen = [...desired.kustomizations.values()].filter(
    (one) => !one.isUntouched && (one.outcome !== 'built' || one.unfetched?.length),
  )
  return new Set(
    [...changed.map(({ entry }) => entry.kustomization), ...unseen].map(({ id }) => id),
  )
}

/** Tells whether a finding was there before the change, and has nothing to do with it. */
export function recogniser(
  ofBase: readonly Finding[],
  touched: ReadonlySet<string>,
  { isReview, isAudit }: Facts,
): (finding: Finding) => boolean {
  const causes = new Set(ofBase.map(causeOf))
  const identities = new Set(ofBase.map(identityOf))
  return (finding) => {
    if (finding.severity === 'warning') return causes.has(causeOf(finding))
    // A deployment fails whoever is at fault, and so does a change that the fault would hold back.
    if (finding.severity === 'failure' && !isReview) return false
    if (finding.severity === 'not-checked' && isAudit) return false
    return identities.has(identityOf(finding)) && !touched.has(finding.kustomization)
  }
}
