import { isMap } from '../build/top-file.js'
import { parseAsFlux } from '../go-yaml.js'
import type { Manifest } from '../manifest.js'
import type { ObjectName } from '../types.js'
import type { Chart } from './chart.js'
import { mergeValues, type Values } from './values.js'

const FIELD = /\{\{ *\.([\w.]+)( *\| *quote)? *\}\}/g

function read(text: string): unknown {
  try {
    return parseAsFlux(text)
  } catch {
    return undefined
  }
}

/**
 * The objects of a chart. The sandbox does not run Helm: it fills in plain fields, such as
 * `{{ .Values.image }}`, and leaves out every document that holds any other action. An object that
 * names no namespace gets `namespace`.
 */
export function render(
  chart: Chart,
  values: Values,
  release: ObjectName,
  namespace = release.namespace,
): Manifest[] {
  const scope = {
    Values: mergeValues((read(chart.files['values.yaml'] ?? '') ?? {}) as Values, values),
    Release: { Name: release.name, Namespace: release.namespace },
    Chart: { Name: chart.name, Version: chart.version },
  }
  const fill = (_action: string, path: string, isQuoted?: string): string => {
    const found = path.split('.').reduce<unknown>((at, key) => (isMap(at) ? at[key] : ''), scope)
    const text = typeof found === 'string' ? found : (JSON.stringify(found) ?? '')
    return isQuoted ? JSON.stringify(text) : text
  }
  return Object.entries(chart.files)
    .filter(([path]) => /^templates\/.*\.ya?ml$/.test(path))
    .flatMap(([, text]) => text.replace(FIELD, fill).split(/^---$/m))
    .map((text) => (text.includes('{{') ? undefined : (read(text) as Manifest | undefined)))
    .filter((one): one is Manifest => Boolean(one?.apiVersion && one.kind && one.metadata?.name))
    .map((one) => ({ ...one, metadata: { namespace, ...one.metadata } }))
}
