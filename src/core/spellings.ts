/** Masking a shorter value, such as `true`, would make the runner drop unrelated job outputs. */
export const SHORTEST_MASK = 6

/** Services differ in which characters they escape, so a secret is also sought beneath the escapes. */
export const UNESCAPERS = [unescapeJson, unescapeUrl, unescapeForm, unescapeHtml]

/** The forms in which a service may echo a value back. */
export function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value)
  const lines = value.split(/\r?\n/).map((line) => line.trim())
  return [
    value,
    bytes.toString('base64'),
    encodeURIComponent(bytes.toString()),
    JSON.stringify(value).slice(1, -1),
    ...[...lines, ...insideBase64(bytes)].filter((part) => part.length >= SHORTEST_MASK),
  ].filter((form) => form.trim() !== '')
}

/** Within a longer text, such as `user:password`, base64 spells a value in one of three ways. */
function insideBase64(bytes: Buffer): string[] {
  return [0, 1, 2].map((skipped) => {
    const wholeGroups = Math.floor((bytes.length - skipped) / 3)
    return bytes.toString('base64', skipped, skipped + wholeGroups * 3)
  })
}

function unescapeJson(text: string): string {
  return text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`))
}

function unescapeUrl(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  )
}

function unescapeForm(text: string): string {
  return unescapeUrl(text.replaceAll('+', ' '))
}

function unescapeHtml(text: string): string {
  const named: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
  return text.replace(
    /&(?:#(\d+|x[\da-f]+)|(amp|lt|gt|quot|apos));/gi,
    (_, code: string, name = '') => named[name] ?? String.fromCharCode(Number(`0${code}`)),
  )
}
