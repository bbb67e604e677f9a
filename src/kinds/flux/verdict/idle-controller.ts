import type { Problem } from '../../../core/problem.js'
import { objectLabel } from '../../../core/verdict.js'
import { pinOf } from '../model/configuration.js'
import { shortId } from '../model/revision.js'
import { type FluxObject, sourceOf } from '../model/snapshot.js'
import { silentAgent } from './agent.js'
import { type Evidence, isAccepted, type Progress } from './evidence.js'
import { isSettled } from './freshness.js'
import { MAX_STATUS_LAG, OVERDUE_MARGIN } from './timing.js'

const CONTROLLERS: Readonly<Record<string, string>> = {
  Kustomization: 'kustomize-controller',
  HelmRelease: 'helm-controller',
}

/** For a time-out: a controller takes up its work within seconds, so a longer wait would not help. */
export function idleController(
  evidence: Evidence,
  object: FluxObject,
  progress: Progress,
): Problem | undefined {
  const controller = CONTROLLERS[object.kind] ?? 'source-controller'
  const omission = omissionOf(evidence, object, progress)
  if (!omission) return undefined
  return {
    object: objectLabel(object),
    reason: 'ControllerIdle',
    message: `Flux's ${controller} ${omission}. It may be down, or all its workers may be busy.`,
    remedy: `Run \`kubectl -n flux-system get pods\`, and read the log of ${controller}. If that is at work, check that fluxconfig-agent there can reach Azure.`,
  }
}

function omissionOf(
  evidence: Evidence,
  object: FluxObject,
  { unmet }: Progress,
): string | undefined {
  const { baseline, snapshot } = evidence
  const { stage, stamp = 0, timeoutMs = Infinity } = object.reading
  const { revision, storedAt = Infinity } = sourceOf(snapshot).reading
  if (unmet?.rule === 'parent-first' || stage === 'blocked') return undefined
  if (stage === 'running') {
    // The timeout limits the apply and the health check one by one.
    const isOverdue = snapshot.readAt - stamp > 2 * timeoutMs + OVERDUE_MARGIN
    return isOverdue ? 'began a run and never ended it' : undefined
  }
  const hasRevision = isAccepted(evidence, revision)
  const isBehind = stage === 'silent' || /^(expected-revision|not-behind)$/.test(unmet?.rule ?? '')
  if (revision && hasRevision && isBehind && snapshot.readAt - storedAt > MAX_STATUS_LAG) {
    return `has started no run, though the source has ${shortId(revision.id)}`
  }
  // Where nothing at all has moved, the agent is as likely a cause.
  if (!isSettled(evidence) || silentAgent(snapshot)) return undefined
  if (unmet?.rule === 'live-spec' && baseline && stamp <= baseline.answeredAt) {
    return 'has started no run with the new settings'
  }
  const isSource = objectLabel(object) === objectLabel(sourceOf(snapshot))
  const isFetchDue = stage === 'silent' || pinOf(snapshot.configuration) === evidence.revision
  return isSource && isBehind && isFetchDue && evidence.revision
    ? 'has started no fetch'
    : undefined
}
