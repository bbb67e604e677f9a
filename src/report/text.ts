// Node's stripVTControlCharacters takes quadratic time on some text.
// eslint-disable-next-line no-control-regex
const ANSI_SEQUENCE = /\u001b\[[0-?]*[ -/]*[@-~]/g

/** Controls other than tab and newline, halves of characters, and what reverses the writing direction. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu

/** At most `limit` UTF-16 units, ending in an ellipsis if it was longer. No character is split. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** Without colour codes and control characters, and with one kind of line break. */
export function printable(text: string): string {
  return text
    .replace(ANSI_SEQUENCE, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(UNPRINTABLE, '')
}

export function oneLine(text: string, limit: number): string {
  return printable(clip(text, limit))
    .replace(/\s+/g, (gap) => (/[\n\t]/.test(gap) ? ' ' : gap))
    .trim()
}

/** Flux's revisions with 7 digits, as people write a commit. */
export function withShortHashes(text: string): string {
  return text.replace(/(sha(?:1|256):[0-9a-f]{7})[0-9a-f]+/g, '$1')
}

/** Intl takes some milliseconds to start, and most runs count only a few things. */
export function number(amount: number): string {
  return amount < 1000 ? String(amount) : amount.toLocaleString('en-US')
}

/** `1 cluster` or `1,200 clusters`. */
export function count(amount: number, noun: string): string {
  return `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`
}

/** `a, b and 3 more`. `total` is for a list that has been cut already. */
export function firstNames<T>(
  items: readonly T[],
  limit: number,
  nameOf: (item: T) => string = String,
  total = items.length,
): string {
  const names = items.slice(0, limit).map((item) => nameOf(item))
  const more = total - names.length
  return names.join(', ') + (more > 0 ? ` and ${number(more)} more` : '')
}
