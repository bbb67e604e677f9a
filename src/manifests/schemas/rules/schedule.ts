import type { Format } from './field.js'

/** The least and the greatest value of each of a schedule's fields, and the names from the least on. */
const FIELDS: readonly (readonly [number, number, string?])[] = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12, 'jan feb mar apr may jun jul aug sep oct nov dec'],
  [0, 6, 'sun mon tue wed thu fri sat'],
]

/** With a time zone in front, a schedule is taken by some versions of Kubernetes. */
const SHORTHAND = /^(@(yearly|annually|monthly|weekly|daily|midnight|hourly)$|@every |(CRON_)?TZ=)/

function isRange(text: string, [least, most, names = '']: (typeof FIELDS)[number]): boolean {
  const [all, from, to = from, step = '1'] =
    /^(?:[*?][^/]*|\+?(\w+)(?:-\+?(\w+))?)(?:\/\+?(\d+))?$/.exec(text) ?? []
  if (!all || Number(step) === 0) return false
  if (from === undefined) return true
  const [first = NaN, last = NaN] = [from, to].map((word = '') =>
    /^\d+$/.test(word) ? Number(word) : names.split(' ').indexOf(word.toLowerCase()) + least,
  )
  return least <= first && first <= last && last <= most
}

export const SCHEDULE: Format = {
  name: 'five fields (minute, hour, day, month, and weekday 0 to 6), such as `30 2 * * 1-5`',
  test(value) {
    if (SHORTHAND.test(String(value))) return true
    const words = String(value).trim().split(/\s+/)
    return (
      words.length === FIELDS.length &&
      FIELDS.every((field, index) =>
        words[index]?.split(',').every((range) => range === '' || isRange(range, field)),
      )
    )
  },
}

export const TIME_ZONE: Format = {
  name: 'a time zone such as `Europe/Paris`',
  test(value) {
    try {
      return Boolean(new Intl.DateTimeFormat('en', { timeZone: String(value) }))
    } catch {
      return false
    }
  },
}
