import { SECOND } from '../../../core/clock.js'
import { type ConfigurationState, type HealthState, isUnhealthy } from '../../../core/overview.js'
import { headline, type Problem } from '../../../core/problem.js'
import { objectLabel } from '../../../core/verdict.js'
import { diagnose } from '../../../diagnosis/diagnosis.js'
import { isDeleting } from '../../arm-resource.js'
import type { Context } from '../../resource.js'
import { defaultWaitMs, FLUX, fluxLabel, ownerOf, pinOf } from '../model/configuration.js'
import type { Found } from '../model/live.js'
import { silentAgent } from './agent.js'
import { problemAt } from './evidence.js'
import { lineageOf } from './expected-revision.js'
import {
  appliedBy,
  fetchedRevision,
  type FluxObject,
  kustomizationOf,
  type Snapshot,
  sourceOf,
} from '../model/snapshot.js'
import { OVERDUE_MARGIN } from './timing.js'
import { judge } from './verdict.js'

// How a configuration is doing, judged from what is live and with no change in mind.

const READ_AGAIN_EVERY = 10 * SECOND

type Asking = Pick<Context, 'history' | 'deadline' | 'safety'>
type Read = () => Promise<Found | undefined>

/** For a plan: warns of a target that is unhealthy, or with `fail-on-unhealthy` gives the problem. */
export async function checkHealth(
  context: Context,
  found: Found,
  read: Read,
): Promise<Problem | undefined> {
  const { name, health, problem } = await configurationState(context, found, read)
  if (!problem || !isUnhealthy(health)) return undefined
  if (context.safety.failOnUnhealthy) return problem
  // Every command already warns of a silent agent.
  if (health === 'stale' && silentAgent(found.snapshot)) return undefined
  const { object, reason, message, remedy } = problem
  const cause = headline({
    object: object === fluxLabel(name) ? undefined : object,
    reason,
    message,
  })
  context.log.warn({ object: fluxLabel(name), message: `It is unhealthy now. ${cause}`, remedy })
  return undefined
}

/**
 * While Flux runs, Azure hides the last result, so a failing workload shows as progress for much of
 * the time. Where the step's colour rests on the answer, it reads again until the run has ended.
 */
export async function configurationState(
  context: Asking,
  first: Found,
  read: Read,
): Promise<ConfigurationState> {
  const { deadline, safety } = context
  const until = deadline.clock.now() + Math.min(OVERDUE_MARGIN, deadline.remainingMs)
  let found = first
  let state = await healthOf(context, found, false)
  while (safety.failOnUnhealthy && state.health === 'progressing') {
    await deadline.clock.sleep(READ_AGAIN_EVERY)
    const isLastRead = deadline.clock.now() >= until
    const next = await read()
    if (!next) return missingConfiguration(first.snapshot.name)
    found = next
    state = await healthOf(context, found, isLastRead)
    if (isLastRead) break
  }
  const { snapshot } = found
  const { name, configuration, reportedAt, readAt } = snapshot
  return {
    name,
    health: state.health,
    problem: state.problem && { object: fluxLabel(name), ...state.problem },
    url: configuration.source.url,
    branch: branchOf(snapshot),
    pin: pinOf(configuration),
    revision: runningRevision(snapshot),
    fetched: fetchedRevision(snapshot)?.id,
    suspended: configuration.suspend || ownObjects(snapshot).some((each) => each.isSuspended),
    statusAgeMs: reportedAt === undefined ? undefined : Math.max(0, readAt - reportedAt),
  }
}

export function missingConfiguration(name: string): ConfigurationState {
  const problem = { object: fluxLabel(name), message: 'It does not exist.' }
  return { name, health: 'missing', problem }
}

async function healthOf(
  { history }: Asking,
  { live, snapshot }: Found,
  hasWaited: boolean,
): Promise<HealthState> {
  const { configuration, isBusy, modifiedAt = 0 } = snapshot
  const waitFor = Object.keys(configuration.kustomizations)
  const revision = pinOf(configuration) ?? fetchedRevision(snapshot)?.id
  const lineage = await lineageOf(history, snapshot, revision)
  const succeededAt = isBusy ? undefined : modifiedAt
  const evidence = { snapshot, baseline: snapshot, revision, lineage, waitFor, succeededAt }
  const { verdict } = judge(evidence, new Map())

  const failure = failureIn({ live, snapshot })
  if (failure) {
    const problem = diagnose(failure, {
      resourceKind: FLUX.key,
      objects: verdict.objects,
      namespace: configuration.namespace,
      scope: configuration.scope,
      isPreview: ownerOf(configuration.kustomizations) !== undefined,
      isPinned: pinOf(configuration) !== undefined,
      url: configuration.source.url,
      publicKey: live.properties?.repositoryPublicKey || undefined,
    })
    return { health: 'failed', problem }
  }
  if (isDeleting(live)) return unfinished(snapshot, { message: 'It is being deleted.' }, hasWaited)
  if (configuration.suspend && !isBusy) return { health: 'suspended' }
  const silence = silentAgent(snapshot)
  if (silence) return { health: 'stale', problem: silence }
  const paused = isBusy ? undefined : ownObjects(snapshot).find((each) => each.isSuspended)
  if (paused) {
    const problem = { object: objectLabel(paused), message: 'The cluster shows it as suspended.' }
    return { health: 'suspended', problem }
  }
  if (waitFor.length === 0) {
    return { health: 'empty', problem: { message: 'It has no kustomization to apply.' } }
  }
  if ('problem' in verdict && verdict.problem?.reason === 'StaleStatus') {
    return { health: 'stale', problem: verdict.problem }
  }
  if (verdict.state === 'waiting') {
    return unfinished(snapshot, verdict.problem ?? { message: verdict.note }, hasWaited)
  }
  if ('problem' in verdict) return { health: 'failed', problem: diagnose(verdict.problem) }
  return { health: 'healthy', problem: verdict.note ? { message: verdict.note } : undefined }
}

/** A failed health check only names the release or nested Kustomization that holds the cause. */
function failureIn({ live, snapshot }: Found): Problem | undefined {
  const failed = activeObjects(snapshot).filter(({ reading }) => reading.stage === 'failed')
  const cause =
    failed.find(({ reading }) => reading.reason !== 'HealthCheckFailed') ?? failed.at(-1)
  if (cause) return problemAt(cause)
  if (!snapshot.hasFailed) return undefined
  const message = live.properties?.errorMessage || "Azure's last operation on it failed."
  return { message, origin: { speaker: 'arm' } }
}

/** A change may take as long as `apply` would wait for it. A routine run ends at once. */
function unfinished(snapshot: Snapshot, problem: Problem, hasWaited: boolean): HealthState {
  const { configuration, readAt, modifiedAt = 0 } = snapshot
  const readings = activeObjects(snapshot).map(({ reading }) => reading)
  // A release has no artifact, and its `storedAt` is only the stamp of its Ready.
  const changedAt = readings.reduce(
    (latest, { revision, storedAt = 0 }) => (revision ? Math.max(latest, storedAt) : latest),
    modifiedAt,
  )
  const hasJustBegun = readings.some(
    ({ stage, stamp = 0, isStillReady }) =>
      isStillReady || (['running', 'blocked'].includes(stage) && readAt - stamp < OVERDUE_MARGIN),
  )
  if (readAt - changedAt <= defaultWaitMs(configuration) || (hasJustBegun && !hasWaited)) {
    return { health: 'progressing', problem }
  }
  const remedy = 'No recent change explains that. `flux get all -A` on the cluster may show why.'
  return { health: 'not-ready', problem: { reason: 'NotReady', remedy, ...problem } }
}

function kustomizationsOf(snapshot: Snapshot): FluxObject[] {
  const keys = Object.keys(snapshot.configuration.kustomizations)
  return keys.map((key) => kustomizationOf(snapshot, key))
}

function ownObjects(snapshot: Snapshot): FluxObject[] {
  return [sourceOf(snapshot), ...kustomizationsOf(snapshot)]
}

/** The configuration's own objects, then all that they applied and that is not suspended. */
function activeObjects(snapshot: Snapshot): FluxObject[] {
  const applied = kustomizationsOf(snapshot).flatMap((root) => appliedBy(snapshot, root))
  return [...ownObjects(snapshot), ...applied.flatMap(([each]) => (each.isSuspended ? [] : [each]))]
}

/** A run that has reached its health check has applied its revision. One that failed earlier hides what runs. */
function runningRevision(snapshot: Snapshot): string | undefined {
  const [first, ...others] = kustomizationsOf(snapshot).map(({ reading }) => {
    const { stage, checkStamp, reason, revision } = reading
    const hasApplied = stage === 'ready' || checkStamp || reason === 'HealthCheckFailed'
    return hasApplied ? revision?.id : undefined
  })
  return others.every((other) => other === first) ? first : undefined
}

/** Flux ignores a branch that stands beside a tag or a range, unless a commit is pinned. */
function branchOf({ configuration }: Snapshot): string | undefined {
  const { commit, tag, semver, branch } = configuration.source.repositoryRef ?? {}
  return commit || !(tag ?? semver) ? branch : undefined
}
