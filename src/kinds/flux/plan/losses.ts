import type { Loss } from '../../../core/change.js'
import { input } from '../../../core/wording.js'
import { type ClusterContext, type CommitRange, commitsOfRun } from '../../resource.js'
import { type Configuration, type FluxSpec, pinOf } from '../model/configuration.js'
import { differences } from '../model/differences.js'
import { isThisRepository } from '../model/repository.js'
import { appliedRevision, fetchedRevision, type Snapshot } from '../model/snapshot.js'
import { isSameOrigin, keysThatPrune, namesOf } from './change.js'
import { folderOf } from './desired.js'
import {
  type Checked,
  type CheckRequest,
  type FluxContext,
  isAboutDrift,
} from './manifests/request.js'
import { remoteOf } from './remote.js'

export interface Review {
  readonly checked?: Checked
  /** The data that Flux may delete. */
  readonly losses: readonly Loss[]
}

export const NOTHING_FOUND: Review = { losses: [] }

/** A preview's own objects are meant to go. */
export async function reviewOf(context: FluxContext, request?: CheckRequest): Promise<Review> {
  const checked = request && (await context.checkManifests?.(request))
  if (!request || !checked) return NOTHING_FOUND
  const isExempt = request.spec.owner ?? request.isUnderWay ?? isAboutDrift(context)
  const losses = isExempt ? [] : dataLossesOf(request, checked)
  const { configuration } = request.desired
  // With nothing to write, there is nothing to hold back.
  const isUnstoppable =
    !context.isPlan &&
    request.live &&
    !request.live.suspend &&
    differences(request.live, configuration).length === 0
  if (!isUnstoppable || pinOf(configuration)) return { checked, losses }
  const remedy = `Flux follows this ref by itself, so only ${input('command', 'suspend')} can still stop it.`
  return { checked, losses: losses.map((loss) => ({ ...loss, remedy })) }
}

function dataLossesOf(request: CheckRequest, { result, isBroken }: Checked): Loss[] {
  const { spec, desired, running, live } = request
  // What allows a kustomization's removal allows all that goes with it.
  const aliases = (name: string): string[] => {
    const key = Object.keys(live?.kustomizations ?? {}).find((it) => `${spec.name}-${it}` === name)
    return key === undefined ? [name] : namesOf(spec.name, key)
  }
  if (running && !isBroken) {
    return result.check.dataLosses.map((loss) => ({ ...loss, names: loss.names.flatMap(aliases) }))
  }
  if (!live) return []
  const { kustomizations } = desired.configuration
  const mayPrune = (key: string): boolean => {
    const [before, after] = [live.kustomizations[key], kustomizations[key]]
    if (!after) return keysThatPrune(live).includes(key)
    return after.prune === true && (isBroken || folderOf(before?.path) !== folderOf(after.path))
  }
  return Object.keys(live.kustomizations)
    .filter(mayPrune)
    .map((key) => ({
      names: namesOf(spec.name, key),
      description: `The kustomization ${key} prunes, and what this change makes it delete cannot be seen.`,
      remedy: `To delete nothing, first deploy it with ${input('prune', 'false')}.`,
    }))
}

/** The commits that a write brings to the cluster. Their messages can allow a loss. */
export function deployedCommits(
  context: ClusterContext,
  spec: FluxSpec,
  desired: Configuration,
  snapshot: Snapshot | undefined,
): CommitRange[] {
  const { run, isPlan } = context
  const { url, repositoryRef: { commit, tag, branch } = {} } = desired.source
  const isOurs = isThisRepository(context, url)
  const isKept = snapshot && isSameOrigin(snapshot.configuration, desired)
  const base = isKept && (appliedRevision(snapshot) ?? fetchedRevision(snapshot))?.id
  if (!base || desired.sourceKind !== 'GitRepository') return commitsOfRun(context)

  const ref = tag ? `refs/tags/${tag}` : branch && `refs/heads/${branch}`
  // The plan of a pull request is about what merging it would deploy.
  const merged = isOurs && isPlan && run?.baseBranch && [`refs/heads/${run.baseBranch}`, run.commit]
  const remote = remoteOf(desired.source, spec)
  const heads = [commit ?? ref, ...(merged || [])]
  const ranges = heads.flatMap((head) => (head ? { remote, base, head } : []))
  // Only a pin in this repository tells which of the workflow's own commits are deployed.
  return isOurs && pinOf(desired) ? ranges : [...ranges, ...commitsOfRun(context)]
}
