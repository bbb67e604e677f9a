import { addEntry } from './entries.js'
import { SECRET_OF_LINES } from './pasted.js'
import { type Problems, quoted } from './problems.js'
import { didYouMean } from './suggest.js'
import type { Origin, Place, Tree } from './tree.js'

// The `key=value` forms of the az CLI.

interface Word {
  readonly at: Place
  readonly text: string
}

/** The key may be in quotes, as Terraform needs for one with dots. */
const PAIR = /^(?:"([^"\s=]+)"|([\w$][^\s=:]*))\s*=/
/** `"key=value"`, as Microsoft's pages write it for a shell. */
const QUOTED_PAIR = /^(["'])([\w$][^\s=:"']*)=((?:(?!\1).)*)\1(?=\s|$)/
/** A run of quoted text, bracketed lists, placeholders and other characters, up to a space. */
const WORD = /(?:"[^"]*"|'[^']*'|\[[^[\]]*\]|\$\{[^${}]*\}|\S)+/g
const KUSTOMIZATION_FLAG = /^(?:--kustomization|-k)(?:\s|$)/
const SETTINGS_FLAG = /^--config(?:uration)?(?:-protected)?(?:-settings)?(?:\s+|$)/
/** The end of a line that goes on, in Bash, PowerShell or cmd. */
const CONTINUATION = /(?:^|\s)[\\`^]$/

const NOT_A_PAIR =
  'Must be key=value, like the lines before it. A value of several lines needs YAML or JSON.'

/** az's names, without `_` and `-`, and ARM's. */
const KUSTOMIZATION_FIELDS = new Map([
  ...['name', 'path', 'prune', 'force', 'wait'].map((name) => [name, name] as const),
  ...aliases('timeoutInSeconds', 'timeout'),
  ...aliases('syncIntervalInSeconds', 'syncinterval', 'interval'),
  ...aliases('retryIntervalInSeconds', 'retryinterval'),
  ...aliases('dependsOn', 'dependencies', 'depends'),
  ['disablehealthcheck', 'wait'],
])

function aliases(field: string, ...names: string[]): [string, string][] {
  return [field.toLowerCase(), ...names].map((name) => [name, field])
}

/** The lines that say something, each with its place. */
export function* linesOf(text: string, source: string): Generator<Word> {
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.trim()
    if (content === '' || content.startsWith('#')) continue
    yield { at: { source, line: index + 1, column: line.search(/\S/) + 1 }, text: content }
  }
}

export function isAzSpelling(text: string): boolean {
  const [first] = linesOf(text, '')
  const starts = [PAIR, QUOTED_PAIR, KUSTOMIZATION_FLAG, SETTINGS_FLAG]
  return first !== undefined && starts.some((start) => start.test(first.text))
}

function splitPair(text: string): { key: string; value: string } | undefined {
  const [whole, , innerKey = '', innerValue = ''] = QUOTED_PAIR.exec(text) ?? []
  if (whole === text) return { key: innerKey, value: innerValue }
  const [head, quotedKey, key = quotedKey ?? ''] = PAIR.exec(text) ?? []
  return head === undefined ? undefined : { key, value: unquoted(text.slice(head.length).trim()) }
}

/** One setting a line. Everything after the first `=` is its value. */
export function readSettingLines(text: string, origin: Origin, problems: Problems): Tree {
  const entries = new Map<string, Tree>()
  for (const line of linesOf(text, origin.source)) {
    for (const { at, text: typed } of pairsOn(line, origin, problems)) {
      const pair = splitPair(typed)
      if (!pair) {
        problems.add(at, origin.isSecret ? `${NOT_A_PAIR} ${SECRET_OF_LINES}` : NOT_A_PAIR)
        return { at: { source: origin.source }, value: entries }
      }
      const { key, value } = pair
      addEntry(entries, key, { at: { ...at, ...origin, field: key }, value }, problems)
    }
  }
  return { at: { source: origin.source }, value: entries }
}

/** The line without what was meant for the shell, as one setting or several. */
function pairsOn(line: Word, { isSecret }: Origin, problems: Problems): Word[] {
  const bare = line.text.replace(SETTINGS_FLAG, '')
  // A secret may end in anything, so only one from a pasted command loses its last character.
  const mayGoOn = !isSecret || bare !== line.text
  const whole = { ...line, text: mayGoOn ? bare.replace(CONTINUATION, '').trimEnd() : bare }
  const words = wordsOf(whole)
  if (words.length <= 1) return words
  if (!isSecret && words.some(({ text }) => text === '#')) {
    problems.add(
      line.at,
      'The "#" could start a comment or be part of the value. Put a comment on its own line, or the value in quotes.',
    )
  }
  if (!words.every(({ text }) => splitPair(text))) return [whole]
  const isPlainPair = ({ text }: Word): boolean =>
    QUOTED_PAIR.test(text) || /^[^=]+=(?:["'].*|[^=]*(?<![,;]))$/.test(text)
  if (!isSecret && words.every(isPlainPair)) return words
  problems.add(
    line.at,
    'This could be one value or several settings. Put each setting on its own line, or the value in quotes.',
  )
  return [whole]
}

/** One kustomization a line: `name=apps path=./apps prune=true dependsOn=["infra"]`. */
export function readKustomizationLines(text: string, source: string, problems: Problems): Tree {
  const groups: Word[][] = []
  let isContinued = false
  for (const line of linesOf(text, source)) {
    if (!isContinued) groups.push([])
    for (const word of wordsOf(line)) {
      if (word.text.startsWith('#')) break
      isContinued = CONTINUATION.test(word.text)
      if (KUSTOMIZATION_FLAG.test(word.text)) groups.push([])
      else if (!isContinued) groups.at(-1)?.push(word)
    }
  }
  const entries = new Map<string, Tree>()
  for (const words of groups) {
    const at = words[0]?.at
    if (!at) continue
    const given = kustomizationFields(words, problems)
    const name = given.get('name')?.value
    given.delete('name')
    if (typeof name !== 'string' || name === '') {
      problems.add(at, 'A kustomization needs name=…, and all of its fields on one line.')
    } else addEntry(entries, name, { at: { ...at, field: name }, value: given }, problems)
  }
  return { at: { source }, value: entries }
}

function kustomizationFields(words: readonly Word[], problems: Problems): Map<string, Tree> {
  const given = new Map<string, Tree>()
  for (const word of words) {
    const pair = splitPair(word.text)
    if (!pair || /[,;]$/.test(word.text)) {
      problems.add(
        word.at,
        'Must be key=value, with no space around "=" and only a space between fields. Quote a value that has spaces.',
      )
      continue
    }
    const { key, value: typed } = pair
    const spelt = key.toLowerCase().replace(/[-_]/g, '')
    const field = KUSTOMIZATION_FIELDS.get(spelt)
    if (field === undefined) {
      const known = ['sync_interval', 'retry_interval', 'timeout', ...KUSTOMIZATION_FIELDS.values()]
      problems.add(word.at, `Unknown field ${quoted(key)}.${didYouMean(key, known)}`)
    } else if (field === 'path' && word.text.endsWith('=')) {
      problems.add(word.at, 'path is empty. Is its GitHub variable set? For the root, write ./')
    } else if (given.has(field)) problems.add(word.at, `Duplicate key: ${field} is given twice.`)
    else given.set(field, { at: { ...word.at, field: key }, value: valueOf(spelt, field, typed) })
  }
  return given
}

function valueOf(spelt: string, field: string, typed: string): string {
  if (field === 'dependsOn') return typed.replace(/[\\[\]"']/g, '')
  if (spelt !== 'disablehealthcheck') return typed
  return typed.replace(/^(?:(true|yes|on)|false|no|off)$/i, (_, isOn) => (isOn ? 'false' : 'true'))
}

function wordsOf({ at, text }: Word): Word[] {
  return Array.from(text.matchAll(WORD), (match) => ({
    at: { ...at, column: (at.column ?? 1) + match.index },
    text: match[0],
  }))
}

/** As a shell would hand it to az. */
function unquoted(value: string): string {
  const [, double, single] = /^(?:"([^"]*)"|'([^']*)')$/.exec(value) ?? []
  return double ?? single ?? value
}
