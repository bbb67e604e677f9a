import { Document, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml'
import { escapePlaceholders } from '../../config/placeholders.js'
import { Secret } from '../../core/secret.js'
import { type Fields, isFields } from '../../kinds/fields.js'
import type { FieldComment } from '../../kinds/kind.js'
import { printable } from '../../report/text.js'

const COMMENT_LINE = /\S.{0,87}(?=\s|$)|\S+/g
/** No reader takes these for syntax, and none of the checks for pasted text objects to them. */
const SIMPLE_WORD = /^[\w./@:+-]+$/
const SIMPLE_LINES = /^(?:[!-~][ -~]*(?<! )\n)+$/
const INVISIBLE = /(?![ \n])[\p{C}\p{Z}]/gu

export interface Layout {
  readonly comments: readonly FieldComment[]
  /** The NAME in the `${secrets.NAME}` that stands for the hidden value at this path. */
  secretName(path: readonly string[]): string
  /** Takes the secrets out of a value that is shown only as a comment. */
  redact(text: string): string
}

/** For the library, which starts each line with `#`. */
export function commentOf(text: string): string[] {
  return (printable(text).match(COMMENT_LINE) ?? []).map((line) => ` ${line}`)
}

/** A commented-out field is valid once the `# ` is taken off its lines. */
export function yamlOf(fields: Fields, layout: Layout, header: readonly string[] = []): string {
  const text = textOf(mappingOf(fields, layout, [], false), header.join('\n'))
  return text.replace(INVISIBLE, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16)
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`
  })
}

/** It quotes what YAML 1.1 would not read as text, so that editors agree with the action. */
function textOf(contents: YAMLMap | Scalar, commentBefore = ''): string {
  const document = Object.assign(new Document(contents, { compat: 'yaml-1.1' }), { commentBefore })
  return document.toString({
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    singleQuote: false,
    nullStr: '',
  })
}

function mappingOf(
  fields: Fields,
  layout: Layout,
  parent: string[],
  isInComment: boolean,
): YAMLMap | Scalar {
  const mapping = new YAMLMap()
  let comment: string[] = []
  for (const [name, value] of Object.entries(fields)) {
    const path = [...parent, name]
    const own = layout.comments.filter((each) => isSamePath(each.path, path))
    const isComment = isInComment || isAllSecret(value) || own.some((each) => each.isCommentedOut)
    const key = scalarOf(name)
    const pair = new Pair(key, nodeOf(value, layout, path, isComment))
    comment.push(...own.flatMap(({ text }) => commentOf(text)))
    if (isComment && !isInComment) {
      const lines = textOf(Object.assign(new YAMLMap(), { items: [pair] }))
        .trimEnd()
        .split('\n')
      comment.push(...lines.map((line) => ` ${line}`))
      continue
    }
    // Sections and resources stand apart.
    key.spaceBefore = path.length <= 2 && mapping.items.length > 0
    key.commentBefore = comment.join('\n')
    comment = []
    mapping.items.push(pair)
  }
  // The library would write a mapping that has only comments as `{}`, under which no field fits.
  return mapping.items.length === 0 && comment.length > 0
    ? Object.assign(new Scalar(null), { commentBefore: comment.join('\n') })
    : Object.assign(mapping, { comment: comment.join('\n') })
}

function nodeOf(value: unknown, layout: Layout, path: string[], isInComment: boolean): unknown {
  if (value instanceof Secret) return new Scalar(`\${secrets.${layout.secretName(path)}}`)
  if (isFields(value)) return mappingOf(value, layout, path, isInComment)
  if (Array.isArray(value)) {
    const items = value.map((item) => nodeOf(item, layout, path, isInComment))
    return Object.assign(new YAMLSeq(), { items })
  }
  if (typeof value !== 'string') return new Scalar(value)
  const text = escapePlaceholders(isInComment ? layout.redact(value) : value)
  return SIMPLE_LINES.test(text)
    ? Object.assign(new Scalar(text), { type: Scalar.BLOCK_LITERAL })
    : scalarOf(text)
}

function scalarOf(text: string): Scalar {
  return Object.assign(new Scalar(text), !SIMPLE_WORD.test(text) && { type: Scalar.QUOTE_DOUBLE })
}

export function isAllSecret(value: unknown): boolean {
  if (!isFields(value)) return value instanceof Secret
  const children = Object.values(value)
  return children.length > 0 && children.every(isAllSecret)
}

export function isSamePath(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((step, index) => step === b[index])
}
