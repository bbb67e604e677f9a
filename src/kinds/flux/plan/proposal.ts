import { NO_CHANGE } from '../../../core/change.js'
import { isSameRepository } from '../../../core/git-url.js'
import { Failure, type Problem } from '../../../core/problem.js'
import { isBroken, refuseToForget } from '../../arm-resource.js'
import { diff, overlay } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import { changeOf, type Edit, isUndelivered, needsReplacing } from './change.js'
import { differences, propertiesOf } from '../model/differences.js'
import { type Configuration, fluxLabel, type FluxSpec } from '../model/configuration.js'
import { lossOfKeys, secretsNotSupplied, withRivalsRemoved } from './credentials.js'
import { checkDeploys } from './deploys.js'
import { desiredKustomizations, desiredOf } from './desired.js'
import { checkDesired } from './early-checks.js'
import { isKeyAccepted, withFetchableRef } from './fetchable.js'
import { type Found, protectedKeysOf } from '../model/live.js'
import { keyRemovalOf } from './new-host.js'
import { isCommitAlone } from './pin.js'
import { type Proposal, withBody, withoutBranchBesideCommit } from './request.js'

/** What this run's earlier writes to the configuration mean for the next. */
export interface EarlierWrites {
  /** The configuration that this run deleted. What the spec leaves out comes from it. */
  readonly replaced?: Configuration
  readonly wasBranchRefused: boolean
  readonly hasSent: boolean
}

export async function propose(
  context: ClusterContext,
  given: FluxSpec,
  found: Found | undefined,
  earlier: EarlierWrites,
): Promise<Proposal> {
  const { replaced, wasBranchRefused } = earlier
  const base = replaced ?? found?.snapshot.configuration
  const spec = withRivalsRemoved(given, base)
  const { desired: chosen, ...choice } = await desiredOf(context, spec, base)
  const asked = await withFetchableRef(context, spec, chosen, base)
  const { isFollowing = false, isSuperseded, note, warning } = choice
  const desired = wasBranchRefused ? withoutBranchBesideCommit(asked) : asked
  const warn = (it: Problem): void => context.log.warn({ object: fluxLabel(spec.name), ...it })
  if (warning) warn(warning)
  const live = found && {
    configuration: found.snapshot.configuration,
    protectedKeys: protectedKeysOf(found.live),
    publicKey: found.live.properties?.repositoryPublicKey ?? undefined,
    isUndelivered: isUndelivered(found.snapshot),
  }
  if (base && isSuperseded) {
    const dropped = differences(base, desired).join(', ')
    const message = `A later commit is pinned, so this run's other changes were not written: ${dropped}.`
    if (dropped) warn({ message })
    return { desired: base, change: NO_CHANGE, isSuperseded, note }
  }
  const edit = { spec, live, desired, warn }
  await checkReplacement(context, edit)
  await checkDesired(context, edit)
  if (found) await checkDeploys(context, edit, found.snapshot)
  const edits = changeOf(edit, isFollowing)
  const sendsSecrets =
    edits.action !== 'none' || context.safety.resendSecrets || isBroken(found?.live)
  const change = { ...edits, losses: [...edits.losses, ...(sendsSecrets ? lossOfKeys(edit) : [])] }
  const isKeyProven = sendsSecrets && (await isKeyAccepted(context, spec, desired))
  const removal =
    edits.action === 'update' && keyRemovalOf(edit, earlier.hasSent && !found?.snapshot.isBusy)
  if (removal) {
    return {
      desired,
      change,
      isFollowing,
      body: removal,
      interim: 'Removing the old credential first.',
    }
  }
  const proposal = withBody(context, spec, found, desired, change, isKeyProven)
  return { ...proposal, isFollowing, note: note ?? proposal.note }
}

/** For a wait, which judges the live spec whatever else the inputs say. */
export function proposeNothing(spec: FluxSpec, found: Found | undefined): Proposal {
  if (!found) throw new Failure({ message: 'It does not exist, so there is nothing to wait for.' })
  const live = found.snapshot.configuration
  const { commit, digest, ...ref } = spec.source.repositoryRef ?? {}
  const isBranchOmitted = commit && isCommitAlone(live.source.repositoryRef ?? {})
  const source = overlay(live.source, { repositoryRef: isBranchOmitted ? {} : ref })
  const kustomizations = desiredKustomizations(spec, live.kustomizations)
  const unmet = differences(live, { ...live, source, kustomizations })
  if (spec.source.url && !isSameRepository(spec.source.url, live.source.url)) unmet.push('url')
  if (unmet.length > 0) {
    throw new Failure({
      message: `It differs from the inputs in ${unmet.join(', ')}, and a wait writes nothing.`,
      remedy: 'Apply the change first.',
    })
  }
  return { desired: live, change: NO_CHANGE }
}

/** An interval that goes back to its default loses nothing. */
const HARMLESS = /InSeconds$/

/** A replacement keeps only what the inputs give, since a run can stop between the delete and the create. */
async function checkReplacement(context: ClusterContext, edit: Edit): Promise<void> {
  const { spec, live, desired } = edit
  if (!live || !needsReplacing(live.configuration, desired)) return
  const fromInputs = await desiredOf(context, spec, undefined)
  const inherited = diff(propertiesOf(desired), propertiesOf(fromInputs.desired))
    .filter(({ path, before }) => before !== undefined && !HARMLESS.test(path))
    .map(({ path }) => path.split('.', 2).join('.'))
  const forcing = live.configuration.namespace === desired.namespace ? 'scope' : 'namespace'
  refuseToForget(forcing, [...secretsNotSupplied(edit), ...new Set(inherited)])
}
