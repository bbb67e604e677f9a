import { isDeepStrictEqual } from 'node:util'
import { isSameRepository } from '../../../../core/git-url.js'
import type { CheckedConfiguration } from '../../../../core/manifests.js'
import { Cancelled, type Problem } from '../../../../core/problem.js'
import type { RunContext } from '../../../../core/run-context.js'
import { input } from '../../../../core/wording.js'
import { objectLabel } from '../../../../core/verdict.js'
import type { PullRequestCommits } from '../../../../services/git/git.js'
import type { ClusterContext, Context } from '../../../resource.js'
import {
  type Configuration,
  type FluxSpec,
  pinOf,
  type Ref,
  type Source,
  type SourceKind,
} from '../../model/configuration.js'
import { isThisRepository } from '../../model/repository.js'
import { secretKeysAfter } from '../../model/secret-variables.js'
import { appliedRevision, fetchedRevision, type Snapshot, sourceOf } from '../../model/snapshot.js'
import { keysThatPrune } from '../change.js'

// Decides whether a check is due, and of which commits. It loads nothing that builds.

/** Which files of a source. */
export type Version =
  | { readonly commit: string }
  /** `refs/…`, for git to look up. */
  | { readonly ref: string }
  | { readonly merge: PullRequestCommits }
  | { readonly isWorkingTree: true }
  /** Of an OCI source. */
  | { readonly artifact: Ref }
  /** Why they cannot be read. */
  | { readonly obstacle: Problem }

export interface Side {
  readonly configuration: Configuration
  readonly version: Version
  /** The names in the configuration's own Secret, if all are known. */
  readonly secretKeys?: readonly string[]
}

/** What to build and compare for one configuration. */
export interface CheckRequest {
  readonly spec: FluxSpec
  readonly desired: Side
  /** Unset if it is not known what runs. */
  readonly running?: Side | 'nothing'
  /** Whether Flux has applied all of `running`. Otherwise that is only what it tried last. */
  readonly isApplied?: boolean
  /** The configuration as Azure shows it, also where its files are not known. */
  readonly live?: Configuration
  /** The source is the workflow's own repository. */
  readonly isOurs?: boolean
  /** What Flux would fail on is shown, and stops nothing. */
  readonly isAdvisory?: boolean
  /** It is asked only to learn what would be lost, and is no part of the report. */
  readonly isAside?: boolean
  /** Flux has applied `desired` already, and `running` is the commit before it. */
  readonly isUnderWay?: true
  /** Flux has applied the commit already, and only settings are left to write. This is the one before. */
  readonly commitBefore?: string
  /** The labels of the objects that Azure shows as suspended. */
  readonly suspended?: readonly string[]
}

export interface Checked {
  readonly result: CheckedConfiguration
  /** Why the run must not go on. */
  readonly refusal?: Problem
  /** The check itself failed, so it knows nothing. */
  readonly isBroken?: boolean
}

export type CheckManifests = (request: CheckRequest) => Promise<Checked>

export interface FluxContext extends ClusterContext {
  /** Unset where the check is off. */
  readonly checkManifests?: CheckManifests
}

export const FORK: Version = {
  obstacle: {
    message: `A fork's manifests are built only by ${input('command', 'check')}, on \`pull_request\`.`,
    remedy: 'Check them in such a step, which holds no Azure identity.',
  },
}

/** Nothing, if the cluster would go on applying the same files in the same way. */
export async function checkRequestOf(
  context: ClusterContext,
  spec: FluxSpec,
  configuration: Configuration,
  snapshot: Snapshot | undefined,
): Promise<CheckRequest | undefined> {
  const version = await desiredVersion(context, spec, configuration, snapshot)
  const shown = version ?? unreadable(configuration)
  const desired = {
    configuration,
    version: context.run?.pullRequest?.isFork ? FORK : shown,
    secretKeys: secretKeysAfter(spec, snapshot),
  }
  if (!snapshot) return { spec, desired, running: 'nothing' }

  const live = snapshot.configuration
  const commit = (appliedRevision(snapshot) ?? fetchedRevision(snapshot))?.id
  const isWritten = !appliesAlike(live, configuration)
  const isMoving = version && ('merge' in version || (idOf(version) ?? commit) !== commit)
  const commitBefore = isMoving ? undefined : commitBeforeRun(context, snapshot)
  if (!isWritten && !isMoving) {
    return underWayRequestOf({
      spec,
      desired,
      ...runningOn(snapshot),
      running: desired,
      commitBefore,
    })
  }

  // Flux takes a followed branch's commit whatever an apply does, and a suspended one takes nothing.
  const isAdvisory =
    isAboutDrift(context) || (!context.isPlan && (!isWritten || configuration.suspend))
  const secretKeys = desired.secretKeys && [...desired.secretKeys, ...snapshot.protectedKeys]
  const isOurs = isThisRepository(context, configuration.source.url)
  return { spec, desired, ...runningOn(snapshot, secretKeys), isOurs, isAdvisory, commitBefore }
}

/** The request that also covers what Flux has taken from this run's push by itself, if it has. */
export function underWayRequestOf({
  commitBefore,
  ...request
}: CheckRequest): CheckRequest | undefined {
  if (!commitBefore || typeof request.running !== 'object') return undefined
  const running = { ...request.running, version: { commit: commitBefore } }
  return { ...request, running, isAdvisory: true, isUnderWay: true }
}

/**
 * Flux may have taken this run's commit from a followed branch, or from the run's first attempt. Only
 * the diff of the push then tells what a release or a reader of variables has yet to do.
 */
function commitBeforeRun(context: ClusterContext, snapshot: Snapshot): string | undefined {
  const { run, isPlan } = context
  const { configuration, objects } = snapshot
  const isTaken =
    !isPlan &&
    isThisRepository(context, configuration.source.url) &&
    fetchedRevision(snapshot)?.id === run?.commit &&
    (run?.isRerun || !pinOf(configuration))
  const mayLag =
    objects.some(({ appliedBy }) => appliedBy) ||
    Object.values(configuration.kustomizations).some((one) => one.postBuild?.substituteFrom)
  return isTaken && mayLag ? run?.commitBeforePush : undefined
}

/** What removing every kustomization would delete. Nothing, if none of them prunes. */
export function deletionRequestOf(spec: FluxSpec, snapshot: Snapshot): CheckRequest | undefined {
  const live = snapshot.configuration
  if (spec.owner || keysThatPrune(live).length === 0) return undefined
  const now = runningOn(snapshot)
  const version = typeof now.running === 'object' ? now.running.version : unreadable(live)
  const desired = { configuration: { ...live, kustomizations: {} }, version }
  return { spec, desired, ...now, isAdvisory: true }
}

/** What runs, compared with itself, for when only Flux changes. */
export function standingRequestOf(name: string, snapshot: Snapshot): CheckRequest {
  const { configuration } = snapshot
  const now = runningOn(snapshot)
  const desired =
    typeof now.running === 'object'
      ? now.running
      : { configuration, version: unreadable(configuration) }
  const spec = { name, source: {}, dependsOn: [], waitForReconciliation: false }
  return { spec, desired, ...now, isAdvisory: true }
}

/** A check for drift is about the cluster, and not about commits that nobody has deployed yet. */
export function isAboutDrift({ safety, run }: ClusterContext): boolean {
  return safety.failOnDrift && !run?.baseBranch
}

function runningOn(
  snapshot: Snapshot,
  secretKeys?: Side['secretKeys'],
): Pick<CheckRequest, 'live' | 'running' | 'isApplied' | 'suspended'> {
  const live = snapshot.configuration
  const applied = appliedRevision(snapshot)?.id
  const commit = applied ?? fetchedRevision(snapshot)?.id
  const isApplied = applied !== undefined
  // A source that has never fetched anything has given its kustomizations nothing to apply.
  const hasNeverRun = snapshot.objects.every(({ reading }) => !reading.revision)
  if (!commit && hasNeverRun && sourceOf(snapshot).reading.stage === 'failed') {
    return { live, running: 'nothing' }
  }
  const versions: Partial<Record<SourceKind, Version>> = commit
    ? { GitRepository: { commit }, OCIRepository: { artifact: { digest: commit } } }
    : {}
  const version = versions[live.sourceKind]
  return {
    live,
    isApplied,
    suspended: snapshot.objects.filter((one) => one.appliedBy && one.isSuspended).map(objectLabel),
    running: version && { configuration: live, version, secretKeys },
  }
}

/** Intervals, timeouts, credentials and `suspend` do not change what is applied. */
function appliesAlike(a: Configuration, b: Configuration): boolean {
  const essence = ({ source, kustomizations, suspend, ...rest }: Configuration): unknown => [
    rest,
    [source.repositoryRef, source.bucketName, source.containerName],
    Object.fromEntries(
      Object.entries(kustomizations).map(([key, { path, prune, force, postBuild }]) => [
        key,
        [path, prune, force, postBuild],
      ]),
    ),
  ]
  return isSameRepository(a.source.url, b.source.url) && isDeepStrictEqual(essence(a), essence(b))
}

async function desiredVersion(
  context: ClusterContext,
  spec: FluxSpec,
  configuration: Configuration,
  snapshot: Snapshot | undefined,
): Promise<Version | undefined> {
  if (configuration.sourceKind === 'OCIRepository') return artifactOf(spec, configuration.source)
  if (configuration.sourceKind !== 'GitRepository') return undefined
  const { run, isPlan } = context
  const { url = '', repositoryRef: ref = {} } = configuration.source
  if (run && isPlan && isThisRepository(context, url) && getsMerge(run, spec, ref)) {
    return mergeOf(context, run)
  }
  const version = await versionAt(context, url, ref)
  // A range that stays as it is leads to what Flux has fetched for it.
  const isKept = snapshot && isDeepStrictEqual(snapshot.configuration.source.repositoryRef, ref)
  const fetched = isKept && fetchedRevision(snapshot)?.id
  return version ?? (fetched ? { commit: fetched } : undefined)
}

/** The digest that the step waits for is surer than a tag, which can move. */
export function artifactOf({ revision }: FluxSpec, { repositoryRef = {} }: Source): Version {
  const isDigest = /^sha256:[\da-f]{64}$/.test(revision ?? '')
  return { artifact: isDigest && !repositoryRef.digest ? { digest: revision } : repositoryRef }
}

function idOf(version: Version): string | undefined {
  if ('artifact' in version) return version.artifact.digest
  return 'commit' in version ? version.commit : undefined
}

/** Whether the cluster gets this pull request once it is merged. */
function getsMerge(run: RunContext, spec: FluxSpec, ref: Ref): boolean {
  if (!run.baseBranch) return false
  if (ref.commit && [run.commit, run.mergeCommit].includes(ref.commit)) return true
  const isHeld = ref.tag ?? ref.semver ?? spec.source.repositoryRef?.commit
  return !isHeld && (ref.branch ?? run.defaultBranch) === run.baseBranch
}

/** The run's pull request, merged into its base as that is now. */
export async function mergeOf(
  context: Pick<Context, 'history'>,
  run: RunContext,
): Promise<Version> {
  // A merge queue's commit is the merge already.
  if (!run.pullRequest) return { commit: run.commit }
  const tip = await commitAt(context, run.repository, `refs/heads/${run.baseBranch}`)
  const base = tip ?? run.baseCommit
  if (base) return { merge: { base, head: run.commit, mergeCommit: run.mergeCommit } }
  return { obstacle: { message: `GitHub cannot say where ${run.baseBranch} points.` } }
}

/** What Flux fetches for a ref, by its own order of precedence. Nothing for a range of versions. */
export async function versionAt(
  context: Pick<Context, 'history'>,
  url: string,
  { commit, tag, semver, branch }: Ref,
): Promise<Version | undefined> {
  if (commit) return { commit }
  if (!tag && (semver || !branch)) return undefined
  const ref = tag ? `refs/tags/${tag}` : `refs/heads/${branch}`
  const repository = context.history.repositoryAt(url)
  const head = repository && (await commitAt(context, repository, ref))
  return head ? { commit: head } : { ref }
}

function commitAt(
  { history }: Pick<Context, 'history'>,
  repository: string,
  ref: string,
): Promise<string | undefined> {
  return history.resolve(repository, ref).catch((error: unknown) => {
    if (error instanceof Cancelled) throw error
    return undefined
  })
}

const OTHER_SOURCES = {
  Bucket: 'a bucket',
  AzureBlob: 'a blob container',
  OCIRepository: 'an OCI artifact',
}

export function unreadable({ sourceKind }: Configuration): Version {
  const obstacle =
    sourceKind === 'GitRepository'
      ? {
          message: 'Only Flux knows which commit it will choose for this source.',
          remedy: `Give ${input('branch')}, ${input('tag')} or ${input('commit')}.`,
        }
      : {
          message: `The source is ${OTHER_SOURCES[sourceKind]}, which is not read.`,
          remedy: `Check the manifests where they are made, and give ${input('check-manifests', 'false')} here.`,
        }
  return { obstacle }
}
