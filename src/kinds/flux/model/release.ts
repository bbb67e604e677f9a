import { isSameRepository } from '../../../core/git-url.js'
import { isSameRelease, type Release, type Variables, wasHealthy } from '../../../core/release.js'
import { shortDigest } from '../../../services/github/release-format.js'
import { type Configuration, type FluxSpec, pinOf } from './configuration.js'
import { appliedRevision, fetchedRevision, type Snapshot } from './snapshot.js'

// How records of releases relate to a live configuration, and to each other. Lists are newest first.

export function flatVariables({ kustomizations }: Configuration): Variables {
  const all = Object.entries(kustomizations).map(
    ([key, { postBuild }]) => [key, postBuild?.substitute ?? {}] as const,
  )
  const isShared = (name: string, value: string): boolean =>
    all.every(([, variables]) => variables[name] === value)
  return Object.fromEntries(
    all.flatMap(([key, variables]) =>
      Object.entries(variables).map(([name, value]) => [
        isShared(name, value) ? name : `${key}/${name}`,
        value,
      ]),
    ),
  )
}

/** The names of the plain variables that a spec gives, to all its kustomizations or to one. */
export function givenVariableNames({ substitute, kustomizations }: FluxSpec): string[] {
  const own = Object.values(kustomizations ?? {}).map(({ postBuild }) => postBuild?.substitute)
  return [substitute, ...own].flatMap((map) => Object.keys(map ?? {}))
}

/** `TAG` for `app/TAG`. */
export function variableName(flat: string): string {
  return flat.slice(flat.indexOf('/') + 1)
}

/** Those that are for this kustomization, by their names. */
export function variablesFor<T>(
  key: string,
  variables: Readonly<Record<string, T>>,
): Record<string, T> {
  const own = Object.entries(variables).filter(
    ([flat]) => !flat.includes('/') || flat.startsWith(`${key}/`),
  )
  return Object.fromEntries(own.map(([flat, value]) => [variableName(flat), value]))
}

export function liveCommit(snapshot: Snapshot): string | undefined {
  return (
    pinOf(snapshot.configuration) ?? (fetchedRevision(snapshot) ?? appliedRevision(snapshot))?.id
  )
}

/** Whether the configuration has the release's commit and variables. */
export function isLive(release: Release, snapshot: Snapshot): boolean {
  const { source, kustomizations } = snapshot.configuration
  const hasVariables = Object.entries(kustomizations).every(([key, { postBuild }]) =>
    Object.entries(variablesFor(key, release.variables)).every(
      ([name, value]) => postBuild?.substitute?.[name] === value,
    ),
  )
  return (
    hasVariables &&
    release.commit === liveCommit(snapshot) &&
    isSameRepository(release.url, source.url)
  )
}

/** The records that changed what runs, which a suspension alone does not. */
export function deploymentsAmong(records: readonly Release[]): Release[] {
  return records.filter(({ command, before }) => before ?? ['apply', 'rollback'].includes(command))
}

/** The newest record of what any of these clusters has. */
export function currentRelease(
  records: readonly Release[],
  snapshots: readonly Snapshot[],
): Release | undefined {
  return deploymentsAmong(records).find((each) => snapshots.some((it) => isLive(each, it)))
}

/**
 * The last healthy release before `current`. It follows what each record says that it replaced, so
 * a record that is missing ends the search, and cannot lead to a wrong release.
 */
export function releaseBefore(records: readonly Release[], current: Release): Release | undefined {
  const all = deploymentsAmong(records)
  const left = [current]
  for (let at: Release | undefined = current; at;) {
    const record: Release = at
    const older = all.slice(all.indexOf(record) + 1)
    const replaced = older.find((each) => wasReplacedBy(each, record))
    if (record.command === 'rollback') {
      // A rollback stands for the release that it returned to, and what it left was bad.
      if (replaced) left.push(replaced)
      at =
        older.find((each) => each.command !== 'rollback' && isSameRelease(each, record)) ?? replaced
      continue
    }
    const isNew = replaced && !left.some((each) => isSameRelease(each, replaced))
    if (isNew && wasHealthy(replaced)) return replaced
    at = replaced
  }
  return undefined
}

function wasReplacedBy(older: Release, { url, before }: Release): boolean {
  if (!isSameRepository(older.url, url)) return false
  // Flux moves along a followed ref by itself, so such a record cannot say.
  if (!before) return true
  const agrees = ([name, value]: [string, string]): boolean =>
    (before.variables[name] ?? shortDigest(value)) === shortDigest(value)
  return older.commit === before.commit && Object.entries(older.variables).every(agrees)
}

/** The ref that a rollback took the configuration off, if it still has that rollback's pin. */
export function formerRef(records: readonly Release[], snapshot: Snapshot): Release['followed'] {
  const [latest] = deploymentsAmong(records)
  const isPinnedByIt =
    latest?.command === 'rollback' && latest.commit === pinOf(snapshot.configuration)
  return isPinnedByIt ? latest.followed : undefined
}

/** The record of the hold that a suspended configuration is under. */
export function holdAmong([latest]: readonly Release[]): Release | undefined {
  return latest?.isHold ? latest : undefined
}
