import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { BY_CHANCE, type FieldPath, type Json } from '../../objects.js'
import { isObject } from '../go-yaml.js'
import type { ChartFiles } from './package.js'

// What a chart's templates take from outside the chart and its values.

export const ASKS_FOR_OBJECTS = /\blookup\s+["$.(]|\.Release\.(IsInstall|IsUpgrade|Revision)\b/
export const ASKS_FOR_APIS = /\.Capabilities\b/
export const USES_CHANCE =
  /\{\{[^}]*\b(rand[A-Z]\w+|gen(CA|PrivateKey|SelfSignedCert|SignedCert)\w*|uuidv4|now|shuffle|htpasswd|bcrypt|encryptAES)\b/

const USES_TPL = /\btpl\s/
const COMMENT = /\{\{-?\s*\/\*.*?\*\/\s*-?\}\}/gs

export class Templates {
  /** By path from the chart's folder. */
  readonly texts: ReadonlyMap<string, string>
  /** The other files that a template may run through `tpl`, such as values.yaml. */
  readonly snippets: ReadonlyMap<string, string>

  constructor(files: ChartFiles) {
    const templates = [...files].filter(([path]) => /(^|\/)templates\/(?!NOTES\.txt$)/.test(path))
    this.texts = new Map(templates.map(([path, content]) => [path, content.toString()]))
    const others = [...(this.has(USES_TPL) ? files : [])]
      .filter(([path]) => !/(^|\/)(templates|crds)\/|\.md(\.gotmpl)?$/.test(path))
      .filter(([, content]) => content.includes('{{') && isUtf8(content))
    this.snippets = new Map(others.map(([path, content]) => [path, content.toString()]))
  }

  has(pattern: RegExp): boolean {
    return [...this.texts.values()].some((text) => pattern.test(text))
  }

  /** Whether an action in a snippet or in the release's values matches, and may be run. */
  passesToTpl(pattern: RegExp, values: string): boolean {
    const actions = [values.replaceAll('\\"', '"'), ...this.snippets.values()].flatMap(
      (text) => text.replace(/^\s*#.*/gm, '').match(/\{\{.*?\}\}/gs) ?? [],
    )
    return this.has(USES_TPL) && actions.some((action) => pattern.test(action))
  }

  /** The names of the template files whose output may depend on what the cluster holds. */
  askingForObjects(values: string): Set<string> {
    const throughTpl = this.passesToTpl(ASKS_FOR_OBJECTS, values) ? this.reaching(USES_TPL) : []
    return new Set([...this.reaching(ASKS_FOR_OBJECTS), ...throughTpl])
  }

  /** The API groups that it may ask the cluster about. */
  get groups(): string[] {
    if (!this.has(/\bAPIVersions\b/)) return []
    const text = [...this.texts.values()].join('\n')
    return [...new Set(text.match(/(?<=")[a-z\d-]+(\.[a-z\d-]+)+(?=\/v\d)/g))]
  }

  /** The names of the template files that match, or that include at any depth what does. */
  reaching(pattern: RegExp): Set<string> {
    let parts = [...this.texts].flatMap(([path, whole]) => {
      const text = whole.replace(COMMENT, '')
      const defined = text.split(/(?=\{\{-?\s*define\s)/).flatMap((body) => {
        const name = /^\{\{-?\s*define\s+"([^"]+)"/.exec(body)?.[1]
        return name ? { word: `"${name}"`, body } : []
      })
      return [{ word: `/${posix.basename(path)}"`, body: text }, ...defined]
    })
    const words: string[] = []
    for (let found = parts.filter(({ body }) => pattern.test(body)); found.length > 0;) {
      const latest = found.map(({ word }) => word)
      words.push(...latest)
      parts = parts.filter(({ word }) => !latest.includes(word))
      found = parts.filter(({ body }) => latest.some((word) => body.includes(word)))
    }
    return new Set(words.flatMap((word) => /^\/(.*)"$/.exec(word)?.[1] ?? []))
  }
}

/** helm always adds the API versions of its own build, also those that no cluster still serves. */
export function withOnlyApis(template: string, apis: ReadonlySet<string>): string {
  return template.replace(/(APIVersions\.Has\s+")([^"]+)"/g, (whole, start: string, api: string) =>
    apis.has(api) ? whole : `${start}absent"`,
  )
}

/**
 * With the clock set back, a second render shows what the time of day decides. Backticks need no
 * escape, so the text may be YAML or JSON too.
 */
export function atAnotherTime(template: string): string {
  return template.replace(/\{\{.*?\}\}/gs, (action) =>
    action.replace(/"(?:[^"\\]|\\.)*"|`[^`]*`|(?<![\w.$])now\b/g, (word) =>
      word === 'now' ? '(toDate `20060102150405` `20010203040506`)' : word,
    ),
  )
}

/** What two renders of one object agree on. The paths of the other fields go to `fields`. */
export function agreed(one: Json, other: Json, fields: FieldPath[], path: FieldPath = []): Json {
  if (JSON.stringify(one) === JSON.stringify(other)) return one
  if (isObject(one) && isObject(other) && Object.keys(one).join() === Object.keys(other).join()) {
    const entries = Object.entries(one).map(([key, value = null]) => [
      key,
      agreed(value, other[key] ?? null, fields, [...path, key]),
    ])
    return Object.fromEntries(entries) as Json
  }
  if (Array.isArray(one) && Array.isArray(other) && one.length === other.length) {
    return one.map((item: Json, index) =>
      agreed(item, other[index] as Json, fields, [...path, index]),
    )
  }
  fields.push(path)
  return typeof one === 'string' && typeof other === 'string' ? agreedText(one, other) : BY_CHANCE
}

/** Keeps the lines, and the first words of a line, that chance has no part in. */
function agreedText(one: string, other: string): string {
  const [lines, others] = [one.split('\n'), other.split('\n')]
  if (lines.length !== others.length || one.includes('-----BEGIN')) return BY_CHANCE
  const agreedLine = (line: string, index: number): string => {
    if (line === others[index]) return line
    const starts = [...line.matchAll(/[- :="']/g)].map((match) => line.slice(0, match.index + 1))
    return (starts.findLast((start) => others[index]?.startsWith(start)) ?? '') + BY_CHANCE
  }
  return lines.map(agreedLine).join('\n')
}
