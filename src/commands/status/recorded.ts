import type { ConfigurationState } from '../../core/overview.js'
import { Cancelled, problemOf } from '../../core/problem.js'
import type { Release, Releases } from '../../core/release.js'
import { ownerOf } from '../../kinds/flux/model/configuration.js'
import { currentRelease, formerRef, holdAmong } from '../../kinds/flux/model/release.js'
import type { Snapshot } from '../../kinds/flux/model/snapshot.js'
import type { Context } from '../../kinds/resource.js'

/** The runs that have said why they have no records. */
const told = new WeakSet<Releases>()

/** What the records of releases say of a live configuration. Without them, nothing. */
export async function recordedState(
  { releases, log }: Pick<Context, 'releases' | 'log'>,
  snapshot: Snapshot,
): Promise<Partial<ConfigurationState>> {
  const { name, configuration, modifiedAt = 0 } = snapshot
  if (ownerOf(configuration.kustomizations) || told.has(releases)) return {}
  const records = await releases.of(name).catch((error: unknown): Release[] => {
    if (error instanceof Cancelled) throw error
    const { message, remedy = '' } = problemOf(error)
    if (!told.has(releases)) log.info(`Who deployed what is not known. ${message} ${remedy}`.trim())
    told.add(releases)
    return []
  })
  if (records.length === 0) return {}
  const isExplained = records.some(({ writtenAt = '' }) => Date.parse(writtenAt) >= modifiedAt)
  return {
    release: currentRelease(records, [snapshot]),
    hold: configuration.suspend ? holdAmong(records) : undefined,
    hasUnrecordedWrite: !isExplained || undefined,
    formerRef: Object.values(formerRef(records, snapshot) ?? {}).join(', ') || undefined,
  }
}
