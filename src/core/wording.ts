// One message serves a workflow and a terminal, so it marks the words in which they differ. A host
// renders the marks once, before anything is shown.

/** Marks are made of Unicode's noncharacters, which are reserved for a program's own use. */
const RESERVED = /[\uFDD0-\uFDEF]/g
const [VALUE, OTHERWISE, END] = ['\uFDED', '\uFDEE', '\uFDEF']
/** Drawn for each process, so that outside text cannot hold a mark. */
const START = Array.from({ length: 12 }, () =>
  String.fromCharCode(0xfdd0 + Math.floor(Math.random() * 29)),
).join('')
const PART = '([^\\uFDD0-\\uFDEF]*)'
const MARK = new RegExp(`${START}${PART}(?:${VALUE}${PART}|${OTHERWISE}${PART})?${END}`, 'g')

/** Names an input as code: `name: value` in a workflow, and `--name value` in a terminal. */
export function input(name: string, value?: string): string {
  return `\`${bareInput(name, value)}\``
}

/** As `input`, without the backticks. */
export function bareInput(name: string, value?: string): string {
  return START + name + (value === undefined ? '' : VALUE + value.replace(RESERVED, '')) + END
}

/** For advice that differs between the hosts. Both texts are plain, with no marks of their own. */
export function byHost({ action, terminal }: Record<Wording['host'], string>): string {
  return START + action + OTHERWISE + terminal + END
}

export interface Wording {
  readonly host: 'action' | 'terminal'
  input(name: string, value?: string): string
}

export const WORKFLOW_WORDING: Wording = {
  host: 'action',
  input: (name, value) => (value === undefined ? name : `${name}: ${value}`),
}

/** A copy of a text, or of plain data, with its marks rendered. A mark that was cut leaves its words. */
export function worded<T>(value: T, wording = WORKFLOW_WORDING): T {
  if (typeof value === 'string') return render(value, wording) as T
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map((item: unknown) => worded(item, wording)) as T
  const entries = Object.entries(value).map(([key, item]) => [key, worded(item, wording)])
  return Object.fromEntries(entries) as T
}

function render(text: string, wording: Wording): string {
  if (text.search(RESERVED) < 0) return text
  return text
    .replace(MARK, (_, first: string, value?: string, otherwise?: string) => {
      if (otherwise === undefined) return wording.input(first, value)
      return wording.host === 'action' ? first : otherwise
    })
    .replace(RESERVED, '')
}
