import { stringify } from 'yaml'
import { Memo } from '../../services/cache.js'
import type { Json } from '../objects.js'
import { isObject } from './fields.js'

// The library is slow, so it writes only the names and values that may need quotes or a block.

/** Flux reads YAML 1.1, so text such as `yes` is quoted. */
export const YAML_OPTIONS = {
  compat: 'yaml-1.1',
  sortMapEntries: true,
  aliasDuplicateObjects: false,
  lineWidth: 0,
} as const

const PLAIN = /^(?!(y|n|yes|no|on|off|true|false|null|e-?\d+)$)[a-z/][\w./-]{0,200}$/i
const WRITTEN = new Memo<string>()

export function yamlOf(content: Json | undefined): string {
  return content === undefined ? '' : (blockOf(content, '') ?? stringify(content, YAML_OPTIONS))
}

/** Nothing, unless it is a list or a map with something in it. */
function blockOf(value: Json, indent: string): string | undefined {
  const inner = `${indent}  `
  const byLibrary = (holder: Json): string =>
    WRITTEN.get(JSON.stringify(holder), () => stringify(holder, YAML_OPTIONS)).replace(
      /(?<=^|\n)(?=[^\n])/g,
      indent,
    )
  const isPlain = (text: Json): boolean => typeof text === 'string' && PLAIN.test(text)
  let text = ''
  if (Array.isArray(value)) {
    for (const item of value as readonly Json[]) {
      const rest = isPlain(item) ? `${item as string}\n` : blockOf(item, inner)?.slice(inner.length)
      text += rest ? `${indent}- ${rest}` : byLibrary([item])
    }
  } else if (isObject(value)) {
    for (const key of Object.keys(value).sort()) {
      const item = value[key]
      if (item === undefined) continue
      const block = isPlain(key) && blockOf(item, inner)
      if (block) text += `${indent}${key}:\n${block}`
      else if (isPlain(key) && isPlain(item)) text += `${indent}${key}: ${item as string}\n`
      else text += byLibrary({ [key]: item })
    }
  }
  return text || undefined
}
