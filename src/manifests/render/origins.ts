import { Memo } from '../../services/cache.js'
import type { JsonObject, Place } from '../objects.js'
import { objectOf, parseYaml, textOf } from './go-yaml.js'

const ANNOTATION = /^ {4}config\.kubernetes\.io\/origin: \|\n((?: {6}.*\n)+)/m

/** Takes out the annotation that we asked kustomize for, also where a replacement copied it. */
export function withoutOrigin(text: string): string {
  return text
    .replace(/^( +)config\.kubernetes\.io\/origin: \|\n(?:\1 .*\n)+/gm, '\0')
    .replace(/^( +)annotations:\n\0(?!\1 )/gm, '')
    .replaceAll('\0', '')
}

interface Declaration {
  readonly name: string
  readonly line: number
}

/** Finds the file and line that each object of a build comes from. */
export class OriginFinder {
  readonly #declarations = new Memo<Map<string, Declaration[]>>()

  constructor(
    private readonly sources: ReadonlyMap<string, Buffer>,
    /** Turns a path that kustomize gives into one from the repository's root. */
    private readonly fromRoot: (path: string) => string,
  ) {}

  of(annotated: string, content: JsonObject): Place | undefined {
    const origin = objectOf(parseYaml(ANNOTATION.exec(annotated)?.[1] ?? '')[0]?.value)
    const path = this.fromRoot(textOf(origin.path ?? origin.configuredIn) ?? '')
    const source = this.sources.get(path)
    if (!source) return undefined

    const byKind = this.#declarations.get(path, () => declarationsIn(source.toString()))
    const candidates = byKind.get(origin.path ? String(content.kind) : GENERATED) ?? []
    // A build may add a prefix, a suffix or a hash to the name.
    const built = textOf(objectOf(content.metadata).name) ?? ''
    const [best, next] = candidates
      .filter(({ name }) => built.includes(name))
      .sort((a, b) => b.name.length - a.name.length)
    return { path, line: best?.name === next?.name ? undefined : best?.line }
  }
}

const GENERATED = 'generated'
const KIND = /^kind: *["']?(\w+)/m
const GENERATOR = /^(configMap|secret)Generator:/
const ENTRY_NAME = /^[ -]+name: *["']?([^\s"']+)/

/** Reads lines only: parsing every file a second time would double the cost of a build. */
function declarationsIn(text: string): Map<string, Declaration[]> {
  const byKind = new Map<string, Declaration[]>()
  const add = (kind: string, name: string, line: number): void => {
    if (!byKind.get(kind)?.push({ name, line })) byKind.set(kind, [{ name, line }])
  }
  let start = 1
  for (const document of text.replace(/^\ufeff/, '').split(/^(?=---)/m)) {
    const lines = document.split(/\r?\n/)
    const kind = KIND.exec(document)?.[1]
    const name = nameIn(lines)
    if (kind && name) add(kind, name, start + lines.findIndex((line) => /^\w/.test(line)))

    let isInGenerator = false
    for (const [index, line] of lines.entries()) {
      if (/^\w/.test(line)) isInGenerator = GENERATOR.test(line)
      const entry = isInGenerator && ENTRY_NAME.exec(line)?.[1]
      if (entry) add(GENERATED, entry, start + index)
    }
    start += lines.length - 1
  }
  return byKind
}

function nameIn(lines: readonly string[]): string | undefined {
  const [first = '', ...rest] = lines.slice(lines.findIndex((it) => it.startsWith('metadata:')))
  const indent = /^ */.exec(rest.find((line) => /^ +\w/.test(line)) ?? '')?.[0]
  const line = first.includes('{') ? first : rest.find((it) => it.startsWith(`${indent}name:`))
  return /\bname: *(?:&\S+ +)?["']?([^\s"',]+?)["']?(?:[\s,]|\}?$)/.exec(line ?? '')?.[1]
}
