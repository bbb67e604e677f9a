import { isDeepStrictEqual } from 'node:util'
import { isVersionLike } from '../../core/secret-names.js'
import { isObject, textAt, valueAt } from '../diff/fields.js'
import type { Json } from '../objects.js'
import { mayMakeData } from './stakes.js'

// A chart that cannot be rendered leaves only its values to judge by.

/** What charts call their volume claims, and the databases that they bring along. */
const STORAGE =
  /^(.*persist\w*|pvcs?|volumeClaim\w*|postgres\w*|mysql|mariadb|mongodb|redis|valkey|minio|elasticsearch|rabbitmq|kafka)$/i

/** The blocks that describe one claim, or several by name. */
const CLAIMS = /persist|^pvcs?$|^volumeClaim|^storage$/i

interface Edit {
  readonly path: readonly string[]
  readonly before?: Json
  readonly after?: Json
  /** The block around it is there on both sides. */
  readonly isInKeptBlock: boolean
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
  return editsOf(before ?? {}, after ?? {}, [], true)
    .filter(isRisky)
    .map(({ path }) => path.join('.'))
}

function editsOf(
  before: Json | undefined,
  after: Json | undefined,
  path: string[],
  isInKeptBlock: boolean,
): Edit[] {
  if (isDeepStrictEqual(before, after)) return []
  if (!isObject(before ?? {}) || !isObject(after ?? {})) {
    return [{ path, before, after, isInKeptBlock }]
  }
  const keys = new Set([before, after].flatMap((side) => Object.keys(side ?? {})))
  return [...keys].flatMap((key) =>
    editsOf(valueAt(before, key), valueAt(after, key), [...path, key], Boolean(before && after)),
  )
}

function isNewVersion({ path, before, after }: Edit): boolean {
  if (path.includes('image')) return true
  return [before, after].every((value) => typeof value === 'string' && isVersionLike(value))
}

function dropsStorage({ path, before, after, isInKeptBlock }: Edit): boolean {
  const [key = '', parent = ''] = path.toReversed()
  if (Array.isArray(before)) return losesItem(before, after, CLAIMS.test(key))
  // These name all of a chart's objects.
  if (/^(full)?nameOverride$/.test(key)) return path.length === 1 || STORAGE.test(parent)
  const isInClaim = path.slice(-3, -1).some((it) => CLAIMS.test(it))
  const isInKeptClaim = isInClaim && isInKeptBlock
  const isGone = before !== undefined && after === undefined
  if (key === 'size') return isInClaim && isGone
  if (key === 'storage' && isGone) return path.some((it) => /^volumeClaim/i.test(it))
  if (key === 'type') return isInKeptClaim && /claim|pvc/i.test(String(before)) && !isGone
  if (/^(suffix|forceRename|claimName)$/.test(key)) return isInKeptClaim
  if (key === 'existingClaim') {
    return (STORAGE.test(parent) || isInKeptClaim) && !before && Boolean(after)
  }
  if (key === 'enabled' && isInKeptClaim && after === false) return true
  const isSwitch = STORAGE.test(/^(enabled|create|install)$/.test(key) ? parent : key)
  return isSwitch && (after === false || (before === true && isGone))
}

/** Values list claims by name, and may list whole objects, as in `extraObjects`. */
function losesItem(before: readonly Json[], after: Json | undefined, areClaims: boolean): boolean {
  const idOf = (item: Json): string =>
    `${textAt(item, 'kind')} ${textAt(item, 'name') ?? textAt(item, 'metadata', 'name')}`
  const holdsData = (item: Json): boolean => {
    const [apiVersion, kind] = [textAt(item, 'apiVersion'), textAt(item, 'kind')]
    if (!apiVersion || !kind || !valueAt(item, 'metadata')) return areClaims
    return mayMakeData(`apiVersion: ${apiVersion}\nkind: ${kind}`)
  }
  const kept = new Set(Array.isArray(after) ? after.map(idOf) : [])
  return before.some((item) => holdsData(item) && !kept.has(idOf(item)))
}
