import pLimit from 'p-limit'
import { Cancelled, Failure, ignoring } from '../../../core/problem.js'
import { isSameRelease, type Release, type Releases, wasHealthy } from '../../../core/release.js'
import { input } from '../../../core/wording.js'
import { releaseText } from '../../../report/releases.js'
import { Memo } from '../../../services/cache.js'
import { API_VERSION, type ClusterContext } from '../../resource.js'
import { fluxLabel, type FluxSpec } from '../model/configuration.js'
import { snapshotOf } from '../model/live.js'
import {
  currentRelease,
  deploymentsAmong,
  formerRef,
  isLive,
  releaseBefore,
  variableName,
} from '../model/release.js'
import { shortId } from '../model/revision.js'
import type { Snapshot } from '../model/snapshot.js'
import {
  isOperation,
  type Operation,
  operationSpec,
  type Restored,
  type Resume,
  type RollBack,
} from './operation.js'

const MAX_PARALLEL_READS = 50

/** By run, so that a fleet goes to one release, though its clusters move one after another. */
const resolved = new WeakMap<Releases, Memo<Promise<Operation>>>()
const releasedAt = new WeakMap<Releases, string | undefined>()

/** The spec, whose operation now has what the records say of where it leads. */
export async function withRecords(context: ClusterContext, spec: FluxSpec): Promise<FluxSpec> {
  if (!isOperation(spec) || spec.operation.command === 'suspend') return spec
  const { name, operation } = spec
  const memo = resolved.get(context.releases) ?? new Memo<Promise<Operation>>()
  resolved.set(context.releases, memo)
  return operationSpec(spec, await memo.get(name, () => resolve(context, name, operation)))
}

async function resolve(
  context: ClusterContext,
  name: string,
  operation: Resume | RollBack,
): Promise<Operation> {
  const { releases, log } = context
  const { commit } = operation
  const isOpen = operation.command === 'rollback' && !commit
  const first = await releases.of(name).catch((error: unknown) => {
    if (error instanceof Cancelled || !(error instanceof Failure)) throw error
    const { message, remedy = '' } = error.problem
    if (isOpen) throw unknownTarget(`The earlier releases cannot be read. ${message}`, remedy)
    log.info(`${fluxLabel(name)}: Its earlier releases are not known. ${message} ${remedy}`.trim())
    return []
  })
  if (first.length === 0 && !isOpen) return operation

  const snapshots = await snapshotsOf(context, name)
  // The plan says that it does not exist, with the names that the cluster has.
  if (snapshots.length === 0 && context.fleet.length === 1) return operation
  const [followed] = snapshots.flatMap((snapshot) => formerRef(first, snapshot) ?? [])
  if (!commit && !isOpen) return { ...operation, followed }

  const pick = (records: readonly Release[]): Release | undefined =>
    commit ? releaseAt(records, commit, snapshots) : lastHealthy(records, snapshots)
  const isEnough = (records: readonly Release[]): boolean => pick(records) !== undefined
  const records = (await ignoring(releases.of(name, isEnough), isNotCancelled)) ?? first
  const release = pick(records)
  if (release) {
    if (isOpen && operation.isOneOfSeveral) {
      requireOneRun(releases, currentRelease(records, snapshots))
    }
    return { ...operation, followed, commit: release.commit, restored: restoring(release, records) }
  }
  if (!commit) throw unknownTarget(...whyNoTarget(records, snapshots))
  if (operation.command === 'rollback' && !records.some((it) => it.commit.startsWith(commit))) {
    log.warn({
      object: fluxLabel(name),
      message: `No record shows that ${shortId(commit)} was ever released here, so it may have no image.`,
      remedy: `${input('command', 'history')} lists the releases.`,
      isProminent: true,
    })
  }
  return { ...operation, followed }
}

/** Otherwise a rollback of several configurations would also undo releases that were well. */
function requireOneRun(releases: Releases, current: Release | undefined): void {
  if (!releasedAt.has(releases)) releasedAt.set(releases, current?.at)
  if (releasedAt.get(releases) === current?.at) return
  throw new Failure({
    message:
      'The configurations were last released by different runs, so it is not clear which to roll back.',
    remedy: `Name it with ${input('only')}.`,
  })
}

function lastHealthy(
  records: readonly Release[],
  snapshots: readonly Snapshot[],
): Release | undefined {
  const current = currentRelease(records, snapshots)
  // A rollback that stopped partway through a fleet is finished first.
  const isUnfinished =
    current?.command === 'rollback' && !snapshots.every((it) => isLive(current, it))
  return isUnfinished ? current : current && releaseBefore(records, current)
}

/** Nothing, if the commit runs now and was released with other variables too: either may be meant. */
function releaseAt(
  records: readonly Release[],
  commit: string,
  snapshots: readonly Snapshot[],
): Release | undefined {
  const all = deploymentsAmong(records).filter((each) => each.commit.startsWith(commit))
  const release = all.find(wasHealthy) ?? all[0]
  const runs =
    release && release.command !== 'rollback' && snapshots.some((it) => isLive(release, it))
  return runs && !all.every((each) => isSameRelease(each, release)) ? undefined : release
}

function restoring(release: Release, records: readonly Release[]): Restored {
  const later = records.slice(0, records.indexOf(release))
  const given = later.flatMap(({ variables, withheld }) => [...Object.keys(variables), ...withheld])
  return {
    variables: release.variables,
    given: release.given,
    changedSince: given.map(variableName),
    note: `It goes to ${releaseText(release)}.`,
  }
}

function whyNoTarget(
  records: readonly Release[],
  snapshots: readonly Snapshot[],
): [string, string] {
  const current = currentRelease(records, snapshots)
  if (current) return ['No healthy release before this one is on record.', '']
  const healthy = deploymentsAmong(records).find(wasHealthy)
  if (!healthy) {
    return ['No release is on record.', 'A deployment needs `deployments: write` for that.']
  }
  return [
    'What runs now is not on record, so the release before it is not certain.',
    `The last healthy one on record is ${releaseText(healthy)}.`,
  ]
}

function unknownTarget(message: string, advice: string): Failure {
  const remedy = `${advice} To choose yourself, give ${input('commit')}.`.trim()
  return new Failure({ reason: 'NoEarlierRelease', message, remedy })
}

/** A cluster that cannot be read says so in its own turn. */
export async function snapshotsOf(
  { arm, fleet, deadline }: Pick<ClusterContext, 'arm' | 'fleet' | 'deadline'>,
  name: string,
): Promise<Snapshot[]> {
  const reads = await pLimit(MAX_PARALLEL_READS).map(fleet, async (cluster) => {
    const read = arm.getFlux(cluster, name, API_VERSION)
    const live = await (fleet.length === 1 ? read : ignoring(read, isNotCancelled))
    const now = deadline.clock.now()
    return live ? [snapshotOf(name, live, now, now)] : []
  })
  return reads.flat()
}

function isNotCancelled(failure: Failure): boolean {
  return !(failure instanceof Cancelled)
}
