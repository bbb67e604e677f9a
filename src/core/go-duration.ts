import { HOUR, MINUTE, SECOND } from './clock.js'

const UNITS: Readonly<Record<string, number>> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR }
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h)/g

/** The milliseconds in a duration as Flux writes it, such as `1h30m0s`. */
export function parseGoDuration(text: string | undefined): number | undefined {
  if (!text || text.replace(PART, '') !== '') return undefined
  return [...text.matchAll(PART)].reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0),
    0,
  )
}
