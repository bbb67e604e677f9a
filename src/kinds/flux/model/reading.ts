import { parseGoDuration } from '../../../core/go-duration.js'
import { parseRevision, type Revision } from './revision.js'

export interface Condition {
  readonly type?: string | null
  readonly status?: string | null
  readonly reason?: string | null
  readonly message?: string | null
  readonly lastTransitionTime?: string | null
}

/** What one object's conditions say, taken alone. */
export interface Reading {
  /** `blocked` waits for something else, and is never the cause of a failure. */
  readonly stage: 'silent' | 'ready' | 'running' | 'blocked' | 'failed'
  readonly reason?: string
  readonly message: string
  /** Ready's `lastTransitionTime`, on the cluster's clock. */
  readonly stamp?: number
  /** What a source has stored, or what a kustomization applied or is trying. */
  readonly revision?: Revision
  /** The 12 digits of a commit or digest that end the version of a release's chart. */
  readonly chartRevision?: string
  /** When a source stored its revision, on the cluster's clock. */
  readonly storedAt?: number
  /** A failure that a retry cannot mend. */
  readonly isFinal?: boolean
  /** Flux has given up, until something changes. */
  readonly isStalled?: boolean
  /** The labels of the stalled objects at which a health check stopped early. */
  readonly stalledObjects?: readonly string[]
  /** The labels of the objects that were not ready when a health check ran out of time. */
  readonly slowObjects?: readonly string[]
  /** The timeout of a kustomization's run, which Flux names until the run has succeeded. */
  readonly timeoutMs?: number
  /** When a run, having applied everything, began its health check. */
  readonly checkStamp?: number
  /** A run that began with Ready still true, as a routine re-check of a release or source does. */
  readonly isStillReady?: boolean
}

export const SILENT: Reading = { stage: 'silent', message: 'No status yet.' }

const PROGRESS = ['DependencyNotReady', 'HealthCheckCanceled']
const NO_ARTIFACT_YET = /^Source (artifact not found|is not ready|not ready: artifact not found)/
/** After `is not ready:` comes the chart's or source's own error, unless it is only on its way. */
const SOURCE_ERROR =
  /is not ready: (?!latest generation|does not have an artifact|no artifact available|building artifact)/
/** After `PruneFailed`, Flux forgets the object. So the retry passes, and leaves it running. */
const FINAL = ['BuildFailed', 'HealthCheckFailed', 'AccessDenied', 'PruneFailed']
const REMEDIATED = ['RollbackSucceeded', 'UninstallSucceeded']

export function readConditions(kind: string, conditions: readonly Condition[]): Reading {
  const find = (type: string, status?: string): Condition | undefined =>
    conditions.find((each) => each.type === type && (!status || each.status === status))
  const [reconciling, stalled] = [find('Reconciling', 'True'), find('Stalled', 'True')]
  const ready = find('Ready') ?? stalled
  if (!ready) return SILENT

  const stored = find('ArtifactInStorage', 'True') ?? find('Ready', 'True')
  const told = { ...wordsOf(ready), stamp: stampOf(ready), chartRevision: chartRevisionIn(ready) }
  const known =
    kind === 'Kustomization'
      ? told
      : { ...told, revision: revisionIn(stored), storedAt: stored && stampOf(stored) }
  const attempted =
    kind === 'Kustomization'
      ? { revision: revisionIn(reconciling), timeoutMs: timeoutIn(reconciling) }
      : {}

  if (stalled || (ready.status === 'False' && !isProgress(ready))) {
    // After Helm undid a release, Ready tells only that the undoing worked.
    const undone = REMEDIATED.includes(ready.reason ?? '')
      ? (find('Released', 'False') ?? find('TestSuccess', 'False'))
      : undefined
    const cause = undone ?? find('Ready', 'False') ?? stalled ?? ready
    const isFinal = stalled !== undefined || isPermanent(cause)
    return {
      ...known,
      ...(stalled ? { isStalled: true } : attempted),
      ...wordsOf(cause),
      stage: 'failed',
      isFinal,
      chartRevision: chartRevisionIn(cause),
      stalledObjects: objectsIn(cause, 'failed early due to stalled resources', "'Failed'"),
      slowObjects: objectsIn(cause, 'timeout waiting for'),
    }
  }
  if (ready.status === 'False') return { ...known, stage: 'blocked' }
  if (ready.status === 'True' && !reconciling) {
    return { ...known, revision: revisionIn(ready) ?? revisionIn(stored), stage: 'ready' }
  }
  return {
    ...known,
    ...attempted,
    message: reconciling?.message ?? told.message,
    stage: 'running',
    checkStamp: reconciling?.message?.startsWith('Running health checks')
      ? stampOf(reconciling)
      : undefined,
    isStillReady: ready.status === 'True',
  }
}

function isProgress({ reason, message }: Condition): boolean {
  if (reason === 'SourceNotReady') return !SOURCE_ERROR.test(message ?? '')
  return PROGRESS.includes(reason ?? '') || NO_ARTIFACT_YET.test(message ?? '')
}

function isPermanent({ reason, message }: Condition): boolean {
  // A ConfigMap or Secret of variables may be on its way from another kustomization.
  if (message?.includes('substitute from')) return false
  return FINAL.includes(reason ?? '') || /^kustomization path not found/.test(message ?? '')
}

function wordsOf({ reason, message }: Condition): { reason?: string; message: string } {
  return { reason: reason ?? undefined, message: message?.trim() ?? '' }
}

function stampOf({ lastTransitionTime }: Condition): number | undefined {
  return Date.parse(lastTransitionTime ?? '') || undefined
}

function chartRevisionIn({ message }: Condition): string | undefined {
  return /with chart [^\s+]+\+([0-9a-f]{12})\b/.exec(message ?? '')?.[1]
}

/** From `failed early due to stalled resources: [HelmRelease/shop/web status: 'Failed']`. */
function objectsIn({ message }: Condition, heading: string, status = ''): string[] | undefined {
  const list = message?.split(`${heading}: [`)[1]
  return list
    ?.split(', ')
    .filter((entry) => entry.includes(` status: ${status}`))
    .map((entry) => entry.slice(0, entry.indexOf(' ')).replace('/', ' '))
}

function timeoutIn(condition: Condition | undefined): number | undefined {
  return parseGoDuration(/with a timeout of (\S+)$/.exec(condition?.message?.trim() ?? '')?.[1])
}

function revisionIn(condition: Condition | undefined): Revision | undefined {
  return parseRevision(
    /(?:revision|digest):? '?(\S+?)'?(?:\s|$)/.exec(condition?.message ?? '')?.[1],
  )
}
