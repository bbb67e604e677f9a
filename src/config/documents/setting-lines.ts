import { bareInput } from '../../core/wording.js'
import { withoutPlaceholders } from '../placeholders.js'
import type { Problems } from '../problems.js'
import type { DocumentSource, Tree } from '../tree.js'
import { InvalidValue } from '../validation/schemas.js'
import { azPair, CONTINUATION, linesOf, PAIR, type Pair, wordsOf } from './lines.js'
import { addEntry, pastedLineProblem, SECRET_OF_LINES } from './pasted.js'

// Settings as `key=value` lines. Each line is read by itself, so none changes what another means.
// A line of az or Terraform is taken only where it has one meaning.

const AZ_FLAG = /^--config(?:uration)?(?:-protected)?(?:-settings)?(?:=|$)/
/** `"key=value"`, as Microsoft's pages write it for a shell. With a colon after it, it is YAML. */
const AZ_LINE = /^--config|^(["'])[\w$][^\s=:"']*=(?!.*\1\s*:(?:\s|$))/

const TERRAFORM_BRACES =
  /^(\s*(?:(?:configuration_(?:protected_)?settings|substitute|tags)\s*=\s*)?\{ *\n)([^]*\n)[ \t]*\}\s*$/
/** Its strings have no escape or `${…}` to evaluate, and its numbers are spelt as Terraform sends them. */
const TERRAFORM_LINE =
  /^(?:"((?:[^"\s=\\]|\\\\(?=\.))+)" *|([\w.-]+) +)= *(?:"([^"\\]*)"|(true|false|0|-?[1-9]\d*))(?: *,)?(?: +(?:#|\/\/).*)?$/
/** Narrow, since a host such as `data.example.com` has the same shape. */
const TERRAFORM_EXPRESSION =
  /^\S+ += *(?:null\b|(?:var|module|each)\.\w|local\.\w+(?![\w.-])|(?:data\.)?(?:azurerm|azuread|azapi|random|tls)_\w+\.|\w+\(|<<|.*,$|"(?:.*\\|.*[$%]\{))/

/** The end of wrapped base64, or a key that no setting has: more likely a secret's second line. */
const SECRET_SPILL =
  /^(?:[A-Za-z0-9+/]+==$|(?=.*[\d+/])(?:[A-Za-z0-9+/]{4}){4,}[A-Za-z0-9+/]{3}=$|\w[\w./-]*[+;,?&@!%*#$^~|<>()][^\s=]*=)/

/** A value that is one setting or a section's title: the first line of a file, most likely. */
const OPENS_FILE = /^[^=]+=\s*(?:[\w.-]+ *= *[^\s=;][^=;]*;?|\[[\w -]+\])$/

const NOT_A_PAIR =
  'Must be key=value, like the lines before it. A value of several lines needs YAML or JSON.'
const ONE_OR_SEVERAL =
  "This could be one value or several settings. Put each setting on its own line, or the value in quotes: NAME='two words'. For text that others write, use NAME: ${{ toJSON(…) }}."

/** Whether the text is such lines, as opposed to YAML or JSON. */
export function isSettingLines(text: string): boolean {
  const [first] = linesOf(withoutBraces(text), '')
  return first !== undefined && (PAIR.test(first.text) || AZ_LINE.test(first.text))
}

/** `areWords`: the keys have fixed names, so several pairs on a line cannot be one value. */
export function readSettingLines(
  text: string,
  origin: DocumentSource,
  problems: Problems,
  areWords = false,
): Tree {
  const { isSecret = false } = origin
  const entries = new Map<string, Tree>()
  let previous = ''
  for (const line of linesOf(withoutBraces(text), origin.source)) {
    const mayBeSpill = isSecret && entries.size > 0 && SECRET_SPILL.test(line.text)
    if (isSecret && !mayBeSpill && OPENS_FILE.test(previous)) {
      problems.add(line.at, `This line could be part of the secret above it. ${SECRET_OF_LINES}`)
      break
    }
    previous = line.text
    const read = mayBeSpill ? new InvalidValue(NOT_A_PAIR) : pairsOf(line.text, isSecret, areWords)
    if (read instanceof InvalidValue) {
      const isOfLines = isSecret && read.message === NOT_A_PAIR
      problems.add(line.at, isOfLines ? `${NOT_A_PAIR} ${SECRET_OF_LINES}` : read.message)
      // What follows may be more of the same value.
      break
    }
    for (const { key, value } of read) {
      addEntry(entries, key, { at: { ...line.at, ...origin, field: key }, value }, problems)
    }
  }
  return { at: { source: origin.source }, value: entries }
}

/** Blanks the braces of a Terraform map, and its lines of comment. */
function withoutBraces(text: string): string {
  const [, opening = '', body = text] = TERRAFORM_BRACES.exec(text) ?? []
  return opening.replace(/./g, '') + body.replace(/^[ \t]*\/\/ .*/gm, '')
}

function pairsOf(line: string, isSecret: boolean, areWords: boolean): Pair[] | InvalidValue {
  // A secret may end in anything.
  const isAz = AZ_LINE.test(line) || (!isSecret && CONTINUATION.test(line))
  if (isAz || (areWords && areAllPairs(line))) return azPairs(line, isSecret)
  const [, quotedKey, key = quotedKey, text, literal] = TERRAFORM_LINE.exec(line) ?? []
  if (key && !/[$%]\{/.test(withoutPlaceholders(text ?? ''))) {
    return [{ key: key.replaceAll('\\\\', '\\'), value: text ?? literal ?? '' }]
  }
  if (line.startsWith('"') || TERRAFORM_EXPRESSION.test(line)) {
    return new InvalidValue(
      'Only Terraform could tell what this line means. Write key=value with the plain value, or the input as YAML, where null removes a setting.',
    )
  }
  const pair = plainPair(line, isSecret)
  return pair instanceof InvalidValue ? pair : [pair]
}

/** All after the first `=` is the value, less any quotes around it. No character is an escape. */
function plainPair(line: string, isSecret: boolean): Pair | InvalidValue {
  const [head, , key] = PAIR.exec(line) ?? []
  if (head === undefined || key === undefined) return new InvalidValue(NOT_A_PAIR)
  const typed = line.slice(head.length).trim()
  const [, double, single] = /^(?:"([^"]*)"|'([^']*)')$/.exec(typed) ?? []
  if (single !== undefined) return { key, value: single }
  if (/^(?:"[^"]*|'[^']*)$/.test(typed)) {
    return new InvalidValue(
      `A quote is left open. A value of several lines needs YAML or JSON.${isSecret ? ` ${SECRET_OF_LINES}` : ''}`,
    )
  }
  if (areAllPairs(line)) return new InvalidValue(ONE_OR_SEVERAL)
  if (!isSecret && double === undefined && /\s#\s/.test(typed)) {
    return new InvalidValue(
      'The "#" could start a comment or be part of the value. Put a comment on its own line, or the value in quotes.',
    )
  }
  const problem = pastedLineProblem(double ?? typed, double !== undefined)
  return problem ? new InvalidValue(problem) : { key, value: double ?? typed }
}

function areAllPairs(text: string): boolean {
  const words = wordsOf(text)
  return words.length > 1 && words.every((word) => PAIR.test(word.text) || AZ_LINE.test(word.text))
}

function azPairs(line: string, isSecret: boolean): Pair[] | InvalidValue {
  const pairs: Pair[] = []
  let mayBeOneSecret = false
  for (const { text } of wordsOf(line.replace(CONTINUATION, ''))) {
    if (text === '#' && !isSecret) break
    const [flag = ''] = AZ_FLAG.exec(text) ?? []
    if (flag.includes('protected') && !isSecret) {
      return new InvalidValue(
        `These are protected settings, and anyone who can read the cluster in Azure would see them here. Put them in ${bareInput('extension-protected-settings')}.`,
      )
    }
    if (!flag && /^(?:-|[;&|<>]+$)/.test(text)) {
      return new InvalidValue(
        "Only az's --config flags can stay here. Its other flags have inputs of their own, and a settings file goes in as its content.",
      )
    }
    if (!flag && mayBeOneSecret) return new InvalidValue(ONE_OR_SEVERAL)
    mayBeOneSecret = isSecret && text !== flag && !/["']$/.test(text)
    if (text === flag) continue
    const pair = azPair(text.slice(flag.length))
    if (pair instanceof InvalidValue) return pair
    if (pair.value.startsWith('@')) {
      return new InvalidValue(
        "az reads a value that starts with @ from a file. Give the file's content, as YAML.",
      )
    }
    pairs.push(pair)
  }
  return pairs
}
