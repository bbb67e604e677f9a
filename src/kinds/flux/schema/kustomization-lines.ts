import {
  azPair,
  CONTINUATION,
  linesOf,
  PAIR,
  type Span,
  wordsOf,
} from '../../../config/documents/lines.js'
import { addEntry } from '../../../config/documents/pasted.js'
import { didYouMean, type Problems, quoted } from '../../../config/problems.js'
import type { Tree } from '../../../config/tree.js'
import { InvalidValue, requireUnit } from '../../../config/validation/schemas.js'

// The words of az's `--kustomization`.

const KUSTOMIZATION_FLAG = /^(?:--kustomization|-k)(?:\s|$)/

/** ARM's field for each name that az or ARM has, in lower case and without `_` and `-`. */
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

export function isKustomizationLines(text: string): boolean {
  const [first] = linesOf(text, '')
  const starts = [PAIR, /^["']\w+=/, KUSTOMIZATION_FLAG]
  return first !== undefined && starts.some((start) => start.test(first.text))
}

/** One kustomization a line: `name=apps path=./apps prune=true dependsOn=["infra"]`. */
export function readKustomizationLines(text: string, source: string, problems: Problems): Tree {
  const groups: Span[][] = []
  let isContinued = false
  for (const line of linesOf(text, source)) {
    if (!isContinued) groups.push([])
    for (const { text, offset } of wordsOf(line.text)) {
      const word = { text, at: { ...line.at, column: (line.at.column ?? 1) + offset } }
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

function kustomizationFields(words: readonly Span[], problems: Problems): Map<string, Tree> {
  const given = new Map<string, Tree>()
  for (const word of words) {
    // Every shell needs other quotes and escapes in a list, and none of them can be part of a name.
    const pair = azPair(
      word.text.replace(/(?<==)\\?\[[^$]*$/, (list) => list.replace(/[\\[\]"'\s]/g, '')),
    )
    if (!/.=/.test(word.text) || /[,;]$/.test(word.text)) {
      problems.add(
        word.at,
        'Must be key=value, with no space around "=" and only a space between fields. Quote a value that has spaces.',
      )
      continue
    }
    if (pair instanceof InvalidValue) {
      problems.add(word.at, pair.message)
      continue
    }
    const { key, value: typed } = pair
    const spelt = key.toLowerCase().replace(/[-_]/g, '')
    const field = KUSTOMIZATION_FIELDS.get(spelt)
    if (spelt === 'validation') {
      problems.add(word.at, 'Azure and Flux no longer have validation. Leave it out.')
    } else if (field === undefined) {
      const known = ['sync_interval', 'retry_interval', 'timeout', ...KUSTOMIZATION_FIELDS.values()]
      problems.add(word.at, `Unknown field ${quoted(key)}.${didYouMean(key, known)}`)
    } else if (field === 'path' && word.text.endsWith('=')) {
      problems.add(word.at, 'path is empty. Is its GitHub variable set? For the root, write ./')
    } else if (given.has(field)) problems.add(word.at, `Duplicate key: ${field} is given twice.`)
    else given.set(field, { at: { ...word.at, field: key }, value: valueOf(spelt, field, typed) })
    if (/(?:interval|timeout)$/.test(spelt)) {
      requireUnit({ at: { ...word.at, field: key }, value: typed }, problems)
    }
  }
  return given
}

function valueOf(spelt: string, field: string, typed: string): string {
  if (field === 'dependsOn') return typed.replace(/[\\[\]"']/g, '')
  if (spelt !== 'disablehealthcheck') return typed
  return typed.replace(/^(?:(true|yes|on)|false|no|off)$/i, (_, isOn) => (isOn ? 'false' : 'true'))
}
