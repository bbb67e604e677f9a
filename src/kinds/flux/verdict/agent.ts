import type { Problem } from '../../../core/problem.js'
import { type Kustomization, millisecondsOf, retryMsOf } from '../model/configuration.js'
import type { Evidence, Unmet } from './evidence.js'
import { isSettled } from './freshness.js'
import type { Snapshot } from '../model/snapshot.js'
import { MAX_INTERVAL_FACTOR, OVERDUE_MARGIN } from './timing.js'

// Azure's agent in the cluster reports the statuses, and ARM keeps the last ones when it stops.
// Nobody has observed whether it reports routine runs, so silence is a doubt and never a failure.

/**
 * Flux runs a kustomization at every interval, so an older report may be a dead agent's last one.
 * `firstSeenAt` is when the agent's latest report was first read.
 */
export function liveAgentRule(
  evidence: Evidence,
  key: string,
  firstSeenAt: number,
): Unmet | undefined {
  const { baseline, snapshot } = evidence
  const { reportedAt = 0, readAt } = snapshot
  // A report that came while we watched ages from then, however wrong the cluster's clock is.
  const isOld = baseline && reportedAt === (baseline.reportedAt ?? 0)
  const ageMs = readAt - (isOld ? Math.min(reportedAt, firstSeenAt) : firstSeenAt)
  const kustomization = snapshot.configuration.kustomizations[key] ?? {}
  const maxAgeMs = renewalMs(kustomization, millisecondsOf(kustomization.syncIntervalInSeconds))
  if (ageMs <= maxAgeMs) return undefined
  return {
    rule: 'live-agent',
    reason: "the cluster's agent has not reported for too long",
    problem: silenceSince(reportedAt),
    // A write starts a run of its own, whose report may be on its way.
    needsRun: baseline?.modifiedAt === snapshot.modifiedAt || isSettled(evidence),
  }
}

/** Set if the agent has reported nothing for longer than any kustomization takes to run again. */
export function silentAgent(snapshot: Snapshot): Problem | undefined {
  const { configuration, reportedAt, readAt } = snapshot
  const renewals = Object.values(configuration.kustomizations).map((each) =>
    renewalMs(each, Math.max(millisecondsOf(each.syncIntervalInSeconds), retryMsOf(each))),
  )
  if (reportedAt === undefined || configuration.suspend || renewals.length === 0) return undefined
  return readAt - reportedAt > Math.max(...renewals) ? silenceSince(reportedAt) : undefined
}

function silenceSince(reportedAt: number): Problem {
  return {
    reason: 'StaleStatus',
    message: `The cluster's agent has reported nothing since ${new Date(reportedAt).toISOString()}. Either it has had no change to report, or it is down, and then no change can reach the cluster.`,
    remedy:
      "Check that the cluster is running, that Flux's controllers in the namespace flux-system are, and that fluxconfig-agent there can reach Azure.",
  }
}

function renewalMs({ timeoutInSeconds }: Kustomization, intervalMs: number): number {
  return intervalMs * MAX_INTERVAL_FACTOR + millisecondsOf(timeoutInSeconds) + OVERDUE_MARGIN
}
