import { withoutPlaceholders } from '../placeholders.js'
import type { InputPlace } from '../tree.js'
import { InvalidValue } from '../validation/schemas.js'
import { NO_SHELL } from './pasted.js'

// What the `key=value` forms have in common.

/** A line, or a word of one. */
export interface Span {
  readonly at: InputPlace
  readonly text: string
}

export interface Pair {
  readonly key: string
  readonly value: string
}

/** The key may be in quotes, as Terraform needs for one with dots. */
export const PAIR = /^(?:"([^"\s=]+)"|([\w$][^\s=:]*))\s*=/
/** The end of a line that goes on, in Bash, PowerShell or cmd. */
export const CONTINUATION = /(?:^|\s)[\\`^]$/

/** A run of quoted text, lists, placeholders and other characters, up to a space. */
const WORD = /(?:"[^"]*"|'[^']*'|\[[^[\]=]*\]|\$\{[^${}]*\}|\S)+/g
/** Quoted as a whole, or with a value that is quoted or bare. */
const AZ_WORD =
  /^(?:(["'])([\w$][^\s="']*)=((?:(?!\1).)*)\1|([\w$][^\s="']*)=(?:(["'])((?:(?!\5).)*)\5|([^"']*)))$/
/** What some shell would change: within double quotes, and outside any. */
const SYNTAX_IN_QUOTES = /[$`]|\\(?![\w.,])|%\w+%/
const BARE_SYNTAX = /[$`\\;&|<>(){\s]|%\w+%|^~/

/** The lines that are neither blank nor comments, each with its place. */
export function* linesOf(text: string, source: string): Generator<Span> {
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.trim()
    if (content === '' || content.startsWith('#')) continue
    yield { at: { source, line: index + 1, column: line.search(/\S/) + 1 }, text: content }
  }
}

export function wordsOf(line: string): { text: string; offset: number }[] {
  return Array.from(line.matchAll(WORD), (match) => ({ text: match[0], offset: match.index }))
}

/** One of az's words, if every shell would only take its quotes off. */
export function azPair(word: string): Pair | InvalidValue {
  const [, outer, outerKey, whole, ownKey = '', inner, quoted, bare = ''] = AZ_WORD.exec(word) ?? []
  const pair = { key: outerKey ?? ownKey, value: whole ?? quoted ?? bare }
  const inDoubleQuotes = withoutPlaceholders(outer === '"' ? word : inner === '"' ? pair.value : '')
  const outside = [ownKey, withoutPlaceholders(bare)]
  if (
    pair.key &&
    !SYNTAX_IN_QUOTES.test(inDoubleQuotes) &&
    !outside.some((it) => BARE_SYNTAX.test(it))
  ) {
    return pair
  }
  return new InvalidValue(
    /\$[\w{(]/.test([inDoubleQuotes, ...outside].join(' '))
      ? `${NO_SHELL} If the $ is part of the value, put it in single quotes.`
      : "A shell would change or split this word before az saw it. Write key=value, or key='value' for a value with spaces or signs.",
  )
}
