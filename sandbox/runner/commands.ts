import type { Annotation, Transcript } from './step.js'

// The runner obeys `::name::` after leading space, and the older `##[name]` anywhere in a line.
const COMMAND = /^\s*::([\w-]+)(?: (.*?))?::(.*)$|##\[([\w-]+)(?: (.*?))?\](.*)$/

function unescape(text: string): string {
  return text.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent)
}

function placeOf(properties: string): Annotation['file'] {
  const pairs = properties.split(',').map((pair) => pair.split(/=(.*)/).map(unescape))
  const { file, line, col } = Object.fromEntries(pairs) as Record<string, string>
  if (!file) return undefined
  return { path: file, ...(line && { line: Number(line) }), ...(col && { column: Number(col) }) }
}

/** Reads one line of a step's output as the runner does. */
export function readLine(line: string, transcript: Transcript): void {
  const match = COMMAND.exec(line) ?? []
  const [name = '', properties = '', data = ''] = match[1] ? match.slice(1) : match.slice(4)
  const text = unescape(data)
  if (name === 'add-mask') transcript.masks.push(text)
  else if (name === 'debug') transcript.debug.push(text)
  else if (['error', 'warning', 'notice'].includes(name)) {
    transcript.annotations.push({ level: name, text, file: placeOf(properties) })
  } else transcript.lines.push(line)
}

/** The values in a `GITHUB_OUTPUT` file. */
export function readOutputs(text: string): Record<string, string> {
  const entries = text.matchAll(/^([\w-]+)(?:<<(.+)\n([^]*?)\n\2|=(.*))$/gm)
  return Object.fromEntries([...entries].map(([, name, , long, short]) => [name, long ?? short]))
}
