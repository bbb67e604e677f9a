import { isIP } from 'node:net'
import { some } from '../../diff/describe.js'
import type { Json } from '../../objects.js'
import { each, type Format, type FieldRule } from './field.js'

export function textLike(name: string, form: RegExp, maxLength = Infinity): Format {
  return { name, test: (value) => String(value).length <= maxLength && form.test(String(value)) }
}

export function between(least: number, most = Infinity): Format {
  const name = most === Infinity ? `at least ${least}` : `between ${least} and ${most}`
  return { name, test: (value) => Number(value) >= least && Number(value) <= most }
}

export function oneOf(...values: string[]): Format {
  return { name: `one of ${some(values)}`, test: (value) => values.includes(String(value)) }
}

/** For a number that Go cannot tell from one that is left out when it is 0. */
export function unlessZero({ name, test }: Format): Format {
  return { name, test: (value) => value === 0 || test(value) }
}

const WORD = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?'
const DOMAIN = `${WORD}(?:\\.${WORD})*`
const LABEL_WORD = '[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?'
const whole = (pattern: string, flags = ''): RegExp => new RegExp(`^${pattern}$`, flags)

export const DNS_LABEL = textLike('up to 63 lower-case letters, digits and `-`', whole(WORD), 63)
export const DNS_NAME = textLike(
  'up to 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end',
  whole(DOMAIN),
  253,
)
export const HOST = textLike('a host name in lower case', whole(`(?:\\*\\.)?${DOMAIN}`), 253)
export const PATH_SEGMENT = textLike('a name without `/` and `%`', /^(?!\.\.?$)[^/%]*$/)

const KEY = 'a key of up to 63 letters, digits, `-`, `_` and `.`, after an optional `domain/`'
export const LABEL_KEY = textLike(KEY, whole(`(?:${DOMAIN}/)?${LABEL_WORD}`), 317)
const ANNOTATION_KEY = textLike(KEY, whole(`(?:${DOMAIN}/)?${LABEL_WORD}`, 'i'), 317)
export const LABEL_VALUE = textLike(
  "a label's value: up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
  whole(LABEL_WORD),
)
export const DATA_KEY = textLike(
  'a key of letters, digits, `-`, `_` and `.`',
  /^(?!\.$|\.\.)[-\w.]+$/,
  253,
)

export const BASE64: Format = {
  name: 'base64',
  test(value) {
    const text = String(value).replace(/[\r\n]/g, '')
    return text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text)
  },
}

export const NOT_NEGATIVE = between(0)
export const PORT = between(1, 65535)
export const PORT_NAME = textLike(
  "a port's name: up to 15 lower-case letters, digits and `-`, with at least one letter",
  whole(`(?=.*[a-z])(?!.*--)${WORD}`),
  15,
)
export const PORT_OR_NAME: Format = {
  name: `a number ${PORT.name}, without quotes, or ${PORT_NAME.name}`,
  test: (value) => (typeof value === 'number' ? PORT : PORT_NAME).test(value),
}

export function countOrPercent(most = Infinity): Format {
  return {
    name: `a number without quotes that is not negative, or a percentage${most === 100 ? ' up to 100%' : ''}`,
    test: (value) =>
      typeof value === 'number' ? value >= 0 : /^\d+%$/.test(value) && parseInt(value) <= most,
  }
}

export const RELATIVE_PATH = textLike('a relative path without `..`', /^(?!\/|(.*\/)?\.\.(\/|$))/)

/** Older servers take leading zeros, which Node does not. */
const familyOf = (address: string): number => isIP(address.replace(/\b0+(?=\d)/g, ''))

export const IP: Format = { name: 'an IP address', test: (value) => familyOf(String(value)) > 0 }
export const CIDR: Format = {
  name: 'a range such as `10.0.0.0/24`',
  test(value) {
    const [, address = '', bits] = /^(.+)\/(\d+)$/.exec(String(value).trim()) ?? []
    const family = familyOf(address)
    return family > 0 && Number(bits) <= (family === 4 ? 32 : 128)
  },
}

const QUANTITY = /^([-+]?\d*(?:\.\d*)?)(?:([KMGTPE])i|([numkMGTPE]?)|[eE]([-+]?\d+))$/

/** NaN if Kubernetes cannot read it. */
export function amountOf(quantity: Json | undefined): number {
  if (typeof quantity !== 'string') return typeof quantity === 'number' ? quantity : NaN
  const [all, digits, binary, decimal, exponent] = QUANTITY.exec(quantity.trim()) ?? []
  if (!all) return NaN
  const number = Number(digits) || 0
  if (binary) return number * 1024 ** ('KMGTPE'.indexOf(binary) + 1)
  return (
    Number(`${number.toFixed(12)}e${exponent ?? ('num kMGTPE'.indexOf(decimal || ' ') - 3) * 3}`) ||
    0
  )
}

export function isQuantity(value: Json): boolean {
  return !Number.isNaN(amountOf(value))
}

export const AMOUNT: Format = { name: 'at least 0', test: (value) => amountOf(value) >= 0 }

export const VALUES_FIT_OPERATOR: FieldRule = (self) => {
  const operator = self.at('operator').text
  if (['In', 'NotIn'].includes(operator)) self.at('values').require(`with \`${operator}\``)
  if (operator.includes('Exist')) self.at('values').forbid(`with \`${operator}\``)
}

export function labelsAt(path: string): FieldRule {
  return each(path, (label) => {
    label.key.mustBe(LABEL_KEY)
    label.mustBe(LABEL_VALUE)
  })
}

/** For an object, and for a pod's template. Other templates' metadata is not checked until it is used. */
export const METADATA: readonly FieldRule[] = [
  labelsAt('metadata.labels'),
  each('metadata.annotations', (annotation) => annotation.key.mustBe(ANNOTATION_KEY)),
]
