import { isDeepStrictEqual } from 'node:util'
import { isVersionLike } from '../../core/secret-names.js'
import { isObject, valueAt } from '../diff/fields.js'
import type { Json } from '../objects.js'

// A chart that cannot be rendered leaves only its values to judge by.

/** What charts call their volume claims, and the databases that they bring along. */
const STORAGE =
  /^(.*persist\w*|pvcs?|volumeClaim\w*|postgres\w*|mysql|mariadb|mongodb|redis|valkey|minio|elasticsearch|rabbitmq|kafka)$/i

interface Edit {
  readonly path: readonly string[]
  readonly before?: Json
  readonly after?: Json
}

/**
 * The changed values that may take objects out of a chart. For a chart of this repository, those are
 * all but new versions. One from elsewhere would stop at every change, so there the names decide.
 */
export function riskyValues(
  before: Json | undefined,
  after: Json | undefined,
  { isOurs }: { isOurs: boolean },
): string[] {
  const isRisky = (edit: Edit): boolean => dropsStorage(edit) || (isOurs && !isNewVersion(edit))
  return editsOf(before ?? {}, after ?? {}, [])
    .filter(isRisky)
    .map(({ path }) => path.join('.'))
}

function editsOf(before: Json | undefined, after: Json | undefined, path: string[]): Edit[] {
  if (isDeepStrictEqual(before, after)) return []
  if (!isObject(before ?? {}) || !isObject(after ?? {})) return [{ path, before, after }]
  const keys = new Set([before, after].flatMap((side) => Object.keys(side ?? {})))
  return [...keys].flatMap((key) =>
    editsOf(valueAt(before, key), valueAt(after, key), [...path, key]),
  )
}

function isNewVersion({ path, before, after }: Edit): boolean {
  if (path.includes('image')) return true
  return [before, after].every((value) => typeof value === 'string' && isVersionLike(value))
}

function dropsStorage({ path, before, after }: Edit): boolean {
  const [key = '', parent = ''] = path.toReversed()
  // These name all of a chart's objects.
  if (/^(full)?nameOverride$/.test(key)) return path.length === 1 || STORAGE.test(parent)
  const isInStorage = path.slice(-3, -1).some((it) => /persist|^pvcs?$|^volumeClaim/i.test(it))
  if (key === 'size') return isInStorage && before !== undefined && after === undefined
  if (key === 'existingClaim') return STORAGE.test(parent) && !before && Boolean(after)
  const isSwitch = STORAGE.test(/^(enabled|create|install)$/.test(key) ? parent : key)
  return isSwitch && (after === false || (before === true && after === undefined))
}
