import { isMap } from '../build/top-file.js'
import type { ClusterApi } from '../controller.js'
import { parseAsFlux } from '../go-yaml.js'
import { dataOf } from '../manifest.js'

export type Values = Record<string, unknown>

export interface ValuesFields {
  values?: Values
  valuesFrom?: {
    kind: string
    name: string
    valuesKey?: string
    targetPath?: string
    optional?: boolean
  }[]
}

/** Maps merge, and anything else is replaced. */
export function mergeValues(base: Values, over: Values): Values {
  const merged = { ...base }
  for (const [key, value] of Object.entries(over)) {
    const old = merged[key]
    merged[key] = isMap(old) && isMap(value) ? mergeValues(old, value) : value
  }
  return merged
}

/** As `helm --set` reads a value: quotes keep it text. */
function valueAt(path: string, text: string): Values {
  const quoted = /^(['"])(.*)\1$/s.exec(text)?.[2]
  const value: unknown =
    quoted ?? (/^(true|false|0|-?[1-9]\d*)$/.test(text) ? JSON.parse(text) : text)
  return path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value) as Values
}

/** What a release gives Helm, from the ConfigMaps and Secrets that are live now, or why it cannot. */
export function valuesOf(
  cluster: ClusterApi,
  namespace: string,
  { values, valuesFrom = [] }: ValuesFields,
): Values | string {
  const inline = values ?? {}
  let merged: Values = {}
  for (const { kind, name, valuesKey = 'values.yaml', targetPath, optional } of valuesFrom) {
    const failed = `could not resolve ${kind} chart values reference '${namespace}/${name}' with key '${valuesKey}'`
    const holder = cluster.object(kind, { namespace, name })
    const text = holder && dataOf(holder.manifest)[valuesKey]
    if (text === undefined) {
      if (optional) continue
      return `${failed}: ${holder ? 'key not found' : `${kind.toLowerCase()}s "${name}" not found`}`
    }
    if (targetPath) {
      merged = mergeValues(mergeValues(merged, inline), valueAt(targetPath, text))
      continue
    }
    try {
      merged = mergeValues(merged, (parseAsFlux(text) ?? {}) as Values)
    } catch {
      return `${failed}: error converting YAML to JSON`
    }
  }
  return mergeValues(merged, inline)
}
