import type { WireFlux } from '../../azure/wire.js'
import { type Change, NO_CHANGE } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import type { Configuration } from '../../flux/configuration.js'
import { type Snapshot, sourceOf } from '../../flux/snapshot.js'
import type { FluxSpec } from '../../intent/specs.js'
import { isBroken, withRepair } from '../arm-progress.js'
import type { ClusterContext } from '../context.js'
import { diff } from '../fields.js'
import { changeOf, differences } from './change.js'
import { checkWanted } from './early-checks.js'
import { protectedKeysOf } from './live.js'
import type { Restoring } from './past.js'
import { patchBody, putBody } from './request.js'
import { withRivalsRemoved } from './sign-in.js'
import { wantedKustomizations } from './wanted-kustomizations.js'
import { nudge, wantedSource } from './wanted-source.js'

/** One read of a configuration that exists. */
export interface Found {
  readonly live: WireFlux
  readonly snapshot: Snapshot
}

/** What a configuration should be, and how to get there. */
export interface Proposal {
  readonly wanted: Configuration
  readonly change: Change
  /** Absent when there is nothing to send. */
  readonly body?: object
  readonly isSuperseded?: boolean
  readonly note?: string
}

/** `replaced` is the configuration that this run deleted: what the spec leaves out comes from it. */
export async function propose(
  context: ClusterContext,
  given: FluxSpec,
  found: Found | undefined,
  replaced: Configuration | undefined,
): Promise<Proposal> {
  const base = replaced ?? found?.snapshot.configuration
  const spec = withRivalsRemoved(given, base)
  const {
    sourceKind,
    source,
    isFollowing = false,
    isSuperseded,
    note,
  } = await wantedSource(context, spec, base)
  const wanted: Configuration = {
    namespace: spec.namespace ?? base?.namespace ?? spec.name,
    scope: spec.scope ?? base?.scope ?? 'cluster',
    suspend: spec.suspend ?? base?.suspend ?? false,
    sourceKind,
    source,
    kustomizations: wantedKustomizations(spec, base?.kustomizations),
  }
  const held = found && {
    configuration: found.snapshot.configuration,
    protectedKeys: protectedKeysOf(found.live),
    publicKey: found.live.properties?.repositoryPublicKey ?? undefined,
  }
  if (base && isSuperseded) {
    const dropped = differences(base, wanted).join(', ')
    const message = `A later commit is pinned, so this run's other changes were not written: ${dropped}.`
    if (dropped) context.log.warn({ object: `Flux configuration ${spec.name}`, message })
    return { wanted: base, change: NO_CHANGE, isSuperseded, note }
  }
  await checkWanted(context, spec, held, wanted)
  return {
    ...withBody(context, spec, found, wanted, changeOf(spec, held, wanted, isFollowing)),
    note,
  }
}

/** Back to an earlier spec, whole. Secrets stay as they are, and nothing needs permission. */
export function proposeRestoring(
  context: ClusterContext,
  spec: FluxSpec,
  found: Found | undefined,
  { from, to: wanted }: Restoring,
): Proposal {
  const isLive = (spec: Configuration): boolean =>
    found !== undefined && differences(spec, found.snapshot.configuration).length === 0
  if (!found || !(isLive(from) || isLive(wanted))) {
    throw new Failure({
      message: 'Someone else has changed or deleted it since, so it was left alone.',
    })
  }
  const held = { configuration: found.snapshot.configuration, protectedKeys: [] }
  return withBody(context, spec, found, wanted, {
    ...changeOf(spec, held, wanted, false),
    losses: [],
  })
}

function withBody(
  { safety }: ClusterContext,
  spec: FluxSpec,
  found: Found | undefined,
  wanted: Configuration,
  change: Change,
): Proposal {
  if (!found) return { wanted, change, body: putBody(spec, wanted) }
  const { live, snapshot } = found
  const hasSecrets =
    change.secrets.length > 0 || Object.keys(spec.configurationProtectedSettings ?? {}).length > 0
  const { stage } = sourceOf(snapshot).reading
  // A failing source backs off for up to 15 minutes, and its cause may have been mended elsewhere.
  const isRetried = stage === 'failed' && !wanted.suspend
  const isResent = safety.resendSecrets && (hasSecrets || isRetried)
  if (change.action === 'none' && !isBroken(live) && !isResent) {
    return { wanted, change: { ...change, secrets: [] } }
  }
  const before = snapshot.configuration
  // Azure ignores a PATCH that changes nothing, and Flux a Secret that changes alone.
  const needsNudge = isBroken(live) || isRetried || (hasSecrets && stage !== 'ready')
  const isSourceKept = diff(before.source, wanted.source).length === 0
  const source =
    needsNudge && isSourceKept ? nudge(wanted.source, spec.source.timeoutInSeconds) : wanted.source
  return {
    wanted,
    change: withRepair(change, live),
    body: patchBody(spec, before, { ...wanted, source }),
  }
}
