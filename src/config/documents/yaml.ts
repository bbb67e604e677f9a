import {
  CST,
  type Document,
  type EmptyStream,
  type ErrorCode,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  LineCounter,
  parseAllDocuments,
  type ParsedNode,
  Parser,
  type YAMLMap,
} from 'yaml'
import type { Problems } from '../problems.js'
import {
  type DocumentSource,
  MAX_EXPANDED_CHARACTERS,
  MAX_LEVELS,
  MAX_VALUES,
  type InputPlace,
  TOO_DEEP,
  TOO_MANY_VALUES,
  type Tree,
} from '../tree.js'
import {
  addEntry,
  EXPRESSION_IN_FILE,
  NO_BREAK_SPACE,
  pastedEntryProblem,
  pastedValueProblem,
  SECRET_OF_LINES,
  SLASH_COMMENT,
} from './pasted.js'

/** What a value costs each time an alias repeats it. */
interface Anchored {
  readonly value: Tree['value']
  readonly values: number
  readonly characters: number
  readonly levels: number
}

/** YAML or JSON, with every scalar as it was typed. Gives nothing if it is empty or unreadable. */
export function readYaml(
  text: string,
  origin: DocumentSource,
  problems: Problems,
): Tree | undefined {
  const reader = new TreeReader(origin, problems)
  try {
    const root = parseSyntax(text, origin.isFile ?? false, reader.lines)
    return root ? { at: reader.place(root.range[0]), value: reader.read(root, '', 1) } : undefined
  } catch (error) {
    if (!(error instanceof YamlError)) throw error
    const hint = origin.isSecret && text.includes('-----BEGIN ') ? ` ${SECRET_OF_LINES}` : ''
    problems.add(reader.place(error.offset), error.message + hint)
    return undefined
  }
}

class TreeReader {
  readonly lines = new LineCounter()
  readonly #anchors = new Map<string, Anchored>()
  #values = 0
  #characters = 0
  #deepest = 0

  constructor(
    private readonly origin: DocumentSource,
    private readonly problems: Problems,
  ) {}

  place(offset: number, field?: string): InputPlace {
    const { source, isFile, isSecret } = this.origin
    const { line, col } = this.lines.linePos(offset)
    return { source, isFile, isSecret, line, column: col, field }
  }

  read(node: ParsedNode | null, field: string, level: number): Tree['value'] {
    if (node === null) return ''
    const [offset] = node.range
    if (isAlias(node)) return this.#repeat(node.source, offset, level)
    const [values, characters, deepest] = [this.#values, this.#characters, this.#deepest]
    this.#deepest = 0
    if (++this.#values > MAX_VALUES) throw new YamlError(offset, TOO_MANY_VALUES)
    if (this.origin.isSecret && isScalar(node) && (node.anchor ?? node.tag ?? node.comment)) {
      if (node.type === 'PLAIN') {
        throw new YamlError(
          offset,
          'YAML reads " #", "&" or "!" here as syntax, which would cut the secret short. Put the value in quotes, or write NAME=value.',
        )
      }
    }
    const value = this.#valueOf(node, field, level)
    if (node.anchor) {
      this.#anchors.set(node.anchor, {
        value,
        values: this.#values - values,
        characters: this.#characters - characters,
        levels: Math.max(0, this.#deepest - level + 1),
      })
    }
    this.#deepest = Math.max(deepest, this.#deepest)
    return value
  }

  #valueOf(
    node: Exclude<ParsedNode, { resolve: unknown }>,
    field: string,
    level: number,
  ): Tree['value'] {
    if (isScalar(node)) {
      this.#characters += node.source.length
      // An empty value is never null: an unset `${{ secrets.X }}` must not remove a credential.
      if (node.value === null && node.source !== '') return null
      const isExpression = this.origin.isFile && /(?<!\$)\$\{\{/.test(node.source)
      const problem = isExpression
        ? EXPRESSION_IN_FILE
        : pastedValueProblem(node.source, node.type !== 'PLAIN')
      if (problem === undefined) return node.source
      this.problems.add(this.place(node.range[0], field), problem)
      return ''
    }
    if (level > MAX_LEVELS) throw new YamlError(node.range[0], TOO_DEEP)
    this.#deepest = level
    if (isMap(node)) return this.#entriesOf(node, field, level)
    return node.items.map((item) => ({
      at: this.place(item.range?.[0] ?? node.range[0], field),
      value: this.read(item, field, level + 1),
    }))
  }

  #entriesOf(node: YAMLMap.Parsed, parent: string, level: number): Map<string, Tree> {
    const entries = new Map<string, Tree>()
    const merged: Map<string, Tree>[] = []
    for (const pair of node.items) {
      const offset = pair.key.range[0]
      const key = this.read(pair.key, parent, level + 1) ?? 'null'
      if (typeof key !== 'string') throw new YamlError(offset, 'A key must be plain text.')
      if (/^\/[/*] /.test(key)) throw new YamlError(offset, SLASH_COMMENT)
      const field = parent ? `${parent}.${key}` : key
      const value = this.read(pair.value, key === '<<' ? parent : field, level + 1)
      if (isScalar(pair.key) && isScalar(pair.value)) {
        const doubt = pastedEntryProblem(pair.key, pair.value)
        if (doubt) this.problems.doubt(this.place(offset, field), doubt)
      }
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && key.includes('=')) {
        this.problems.doubt(this.place(offset), PAIR_AS_KEY)
      }
      if (key === '<<') merged.push(...mappingsToMerge(value, offset))
      else addEntry(entries, key, { at: this.place(offset, field), value }, this.problems)
    }
    for (const [key, child] of merged.flatMap((mapping) => [...mapping])) {
      if (!entries.has(key)) entries.set(key, child)
    }
    return entries
  }

  #repeat(name: string, offset: number, level: number): Tree['value'] {
    const anchored = this.#anchors.get(name)
    if (!anchored) {
      throw new YamlError(
        offset,
        '"*" starts a YAML alias, and no finished anchor above has this name. If it is part of a value, put the value in quotes.',
      )
    }
    this.#values += anchored.values
    this.#characters += anchored.characters
    this.#deepest = Math.max(this.#deepest, level + anchored.levels - 1)
    if (this.#deepest > MAX_LEVELS) throw new YamlError(offset, TOO_DEEP)
    if (this.#values > MAX_VALUES || this.#characters > MAX_EXPANDED_CHARACTERS) {
      throw new YamlError(
        offset,
        `YAML aliases expand this past the limit of ${MAX_VALUES} values or 4 MiB.`,
      )
    }
    return anchored.value
  }
}

function mappingsToMerge(value: Tree['value'], offset: number): Map<string, Tree>[] {
  if (value instanceof Map) return [value]
  if (typeof value === 'string' || value === null) {
    throw new YamlError(offset, '"<<" merges a mapping, or a list of them.')
  }
  return value.flatMap((item) => mappingsToMerge(item.value, offset))
}

/** A reason to stop reading a document. */
class YamlError extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message)
  }
}

const PAIR_AS_KEY =
  'In YAML the "=" is part of the key. Write every line as key: value, or every line as key=value.'
const QUOTE_IT = 'If this is part of a value, put the value in quotes.'
const TAB = 'A tab is used for indentation. YAML allows only spaces.'

// The library's own messages may quote the text, which may be a secret.
const CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: TAB,
  BAD_INDENT: 'The indentation does not match the lines around it, or a bracket is left open.',
  BAD_DQ_ESCAPE: 'A backslash in double quotes starts an escape. Use single quotes.',
  BAD_SCALAR_START: `A value cannot start with this character. ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY: `There is a second ": " on this line, or the next line is indented too far. ${QUOTE_IT}`,
  MISSING_CHAR:
    'A quote, bracket, comma or colon is missing. Inside { }, unlike in Bicep, fields need commas.',
  MULTILINE_IMPLICIT_KEY: 'A key needs a colon and a space after it.',
  TAG_RESOLVE_FAILED: `"!" starts a YAML tag. ${QUOTE_IT}`,
}

/** The relative memory that each type of lexeme takes in the parser. Other types weigh 4. */
const WEIGHTS: Partial<Record<CST.TokenType, number>> = {
  space: 1,
  newline: 1,
  comment: 1,
  'seq-item-ind': 9,
  'explicit-key-ind': 9,
  'doc-start': 16,
}
/** Enough for the limit on keys and values, however they are written. */
const MAX_WEIGHT = 16 * MAX_VALUES

/** The root of the one document in `text`. Throws YamlError for the first error. */
function parseSyntax(text: string, isFile: boolean, lines: LineCounter): ParsedNode | undefined {
  const strayToken = scan(text, lines)
  const documents = parseDocuments(text.slice(0, strayToken))
  for (const { errors, warnings } of 'empty' in documents ? [documents] : documents) {
    const [error] = errors
    // The library only warns of an unknown tag and drops it, so `!secret` would be read as ''.
    const tag = warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED')
    const first = tag && (!error || tag.pos[1] < error.pos[0]) ? tag : error
    if (first) throw explained(first.code, first.pos[0], text, isFile)
  }
  if (strayToken !== undefined) throw explained('UNEXPECTED_TOKEN', strayToken, text, isFile)
  const [root, second] = documents.flatMap(({ contents }) =>
    contents && contents.range[0] < contents.range[1] ? [contents] : [],
  )
  if (second) {
    throw new YamlError(second.range[0], 'A second YAML document starts here. Only one is read.')
  }
  return root
}

/**
 * The library has no limits of its own, so a dry run of its parser measures the text first, and
 * counts its lines. Gives the offset of the first stray token, after which nothing is worth parsing.
 */
function scan(text: string, lines: LineCounter): number | undefined {
  const parser = new Parser(lines.addNewLine)
  let weight = 0
  lines.addNewLine(0)
  for (const lexeme of new Lexer().lex(text)) {
    weight += WEIGHTS[CST.tokenType(lexeme) ?? 'scalar'] ?? 4
    if (weight > MAX_WEIGHT) throw new YamlError(parser.offset, TOO_MANY_VALUES)
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > MAX_LEVELS + 2) throw new YamlError(parser.offset, TOO_DEEP)
    for (const token of parser.next(lexeme)) if (token.type === 'error') return token.offset
  }
  return undefined
}

/** `parseDocument` would refuse a closing `---`, since that starts a second, empty document. */
function parseDocuments(text: string): Document.Parsed[] | EmptyStream {
  // The library gathers every error. One line can hold half a million, each with a stack trace.
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    return parseAllDocuments(text, {
      schema: 'core',
      uniqueKeys: false,
      resolveKnownTags: false,
      prettyErrors: false,
    })
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}

function explained(code: ErrorCode, offset: number, text: string, isFile: boolean): YamlError {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1
  const [line = '', next = ''] = text.slice(start).split('\n', 2)
  if (isFile && line.includes('${{')) return new YamlError(offset, EXPRESSION_IN_FILE)
  if (/^ *\t/.test(line)) return new YamlError(offset, TAB)
  if (/^ *\t/.test(next)) return new YamlError(start + line.length + 1, TAB)
  if (line.includes('\u00A0')) return new YamlError(offset, NO_BREAK_SPACE)
  if (/^\s*\/[/*]/.test(line)) return new YamlError(offset, SLASH_COMMENT)
  if (line.startsWith('```')) {
    return new YamlError(offset, 'A Markdown fence (```) is not YAML. Take it out.')
  }
  if (code === 'UNEXPECTED_TOKEN' || code === 'MISSING_CHAR') {
    if (/[[{][^"']*\$\{/.test(line.slice(0, 1000))) {
      return new YamlError(offset, 'Inside [ ] or { }, a value with a placeholder needs quotes.')
    }
  }
  return new YamlError(offset, `Not valid YAML. ${CAUSES[code] ?? QUOTE_IT}`)
}
