import rcompare from 'semver/functions/rcompare.js'
import satisfies from 'semver/functions/satisfies.js'
import valid from 'semver/functions/valid.js'
import validRange from 'semver/ranges/valid.js'
import { Failure } from '../../core/problem.js'

/** A range as Flux reads it. Unlike npm's, it has commas and `!=`, and any `-0` admits pre-releases. */
export function isInRange(version: string, range: string): boolean {
  // A word such as `latest` or `main` is no range to Flux, so no version is in it.
  if (/^[a-z][a-z-]+$/i.test(range)) return false
  return range.split('||').some((group) => {
    const excluded = [...group.matchAll(/!=\s*([^\s,]+)/g)].map(([, other = '']) => other)
    const rest = group
      .replace(/!=\s*[^\s,]+|,/g, ' ')
      .replace(/=([<>])/g, '$1=')
      .trim()
    if (validRange(rest, { loose: true }) === null) {
      throw new Failure({ message: `'${range}' is not a range of versions.` })
    }
    const options = { loose: true, includePrerelease: /[\dx*]-\w/i.test(group) }
    const isWithin = (part: string): boolean => satisfies(version, part, options)
    return isWithin(rest) && !excluded.some(isWithin)
  })
}

export function isVersion(text: string): boolean {
  return /^v?\d/.test(text) && valid(text, { loose: true }) !== null
}

/** The very text if it is there, and else the highest version in the range. */
export function newestIn(versions: readonly string[], range: string): string | undefined {
  if (versions.includes(range)) return range
  return versions
    .filter((version) => isVersion(version) && isInRange(version, range))
    .sort((a, b) => rcompare(a, b, { loose: true }))[0]
}
