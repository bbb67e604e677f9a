import { clip, count, oneLine, printable } from './text.js'

// GitHub finds mentions and issue numbers after it has undone backslashes and entities, but never
// inside code. So outside text is made safe by showing it as code, which also keeps it fit to copy.

const WORD = /(?:`[^`]+`|\S)+/g
const QUOTED_WORD = /^(\(?)`([^`]+)`([).,;:]*)$/
const MARKUP = /[\\`*_[\]<>&~|$@#]|:\/\/|www\.|gh-\d|:[\w+-]+:/i
const LIST_OR_RULE = /^(?:[-+=]+|\d+[.)])$/

/** One line, shown exactly as it is. */
export function code(text: string, limit = 300): string {
  const line = oneLine(text, limit)
  if (line === '') return ''
  const ticks = '`'.repeat(longestTickRun(line) + 1)
  const pad = ticks.length > 1 ? ' ' : ''
  return ticks + pad + line + pad + ticks
}

/** Sentences on one line. What is in backticks, and any word that GitHub would act on, is code. */
export function prose(text: string, limit = 4000): string {
  return oneLine(text, limit).replace(WORD, (word, offset: number) => {
    const [, opening, quoted, closing] = QUOTED_WORD.exec(word) ?? []
    if (quoted) return opening + code(quoted, limit) + closing
    if (!MARKUP.test(word) && !(offset === 0 && LIST_OR_RULE.test(word))) return word
    return /.[.,;]$/.test(word) ? code(word.slice(0, -1), limit) + word.at(-1) : code(word, limit)
  })
}

export function fence(text: string, language = 'text', limit = Infinity): string {
  const body = printable(clip(text, limit)).trimEnd()
  const ticks = '`'.repeat(Math.max(3, longestTickRun(body) + 1))
  return `${ticks}${language}\n${body}\n${ticks}`
}

/** `label` is Markdown. It stands alone unless the URL is a web address. */
export function link(label: string, url: string): string {
  const href = URL.canParse(url) ? new URL(url).href : ''
  if (!/^https?:/.test(href)) return label
  const target = href.replace(/[()[\]<>\\`|"]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  return `[${label}](${target})`
}

/** `title` is our own plain words, and `body` is Markdown. */
export function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n\n</details>`
}

const MAX_ROWS = 200

/** Cells are Markdown on one line. Rows past the limit are counted, so put what matters first. */
export function table<T>(
  headings: readonly string[],
  items: readonly T[],
  cellsOf: (item: T) => readonly string[],
): string {
  const rows = [headings, headings.map(() => '---'), ...items.slice(0, MAX_ROWS).map(cellsOf)]
  const lines = rows.map(
    (row) => `| ${row.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  )
  return paragraphs(lines.join('\n'), leftOut(items.length - MAX_ROWS, 'row'))
}

/** A block for each of the first `limit` items, and the note for the rest. */
export function firstBlocks<T>(
  items: readonly T[],
  limit: number,
  noun: string,
  blockOf: (item: T) => string,
): string[] {
  return [...items.slice(0, limit).map(blockOf), leftOut(items.length - limit, noun)]
}

/** The note for the items that did not fit, or nothing if all did. */
export function leftOut(amount: number, noun: string): string {
  return amount > 0 ? `✂️ _Cut: ${count(amount, `more ${noun}`)}._` : ''
}

export function paragraphs(...blocks: readonly (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n')
}

function longestTickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0)
}
