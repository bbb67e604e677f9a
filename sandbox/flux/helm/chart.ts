import { posix } from 'node:path'
import { parseDocument } from 'yaml'
import type { Files } from '../../sources/server.js'
import type { Artifact } from '../fetch.js'

export interface Chart {
  name: string
  version: string
  /** By their paths in the chart. A chart from a repository that no test has set up has none. */
  files: Files
  /** The same as one text, to compare. */
  content: string
}

export const INVALID_CHART = 'invalid chart reference'

function loadChart(files: Files, folder: string): Chart | string {
  const prefix = posix.join('/', folder, '/').slice(1)
  const text = files[`${prefix}Chart.yaml`]
  if (text === undefined) {
    return `${INVALID_CHART}: stat ${posix.join('/tmp/helmchart/source', folder)}: no such file or directory`
  }
  const document = parseDocument(text, { schema: 'failsafe' })
  const [error] = document.errors
  if (error) {
    return `${INVALID_CHART}: cannot load 'Chart.yaml': error converting YAML to JSON: yaml: line ${error.linePos?.[0].line}: did not find expected node content`
  }
  const { name, version } = (document.toJS() ?? {}) as Partial<Chart>
  if (!name || !version) {
    return `${INVALID_CHART}: validation: chart.metadata.${name ? 'version' : 'name'} is required`
  }
  const own = Object.entries(files)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => [path.slice(prefix.length), text] as const)
    .sort()
  return { name, version, files: Object.fromEntries(own), content: own.flat().join('\n') }
}

// The truth asks for a release's chart after every event.
const charts = new WeakMap<Files, Map<string, Chart | string>>()

/** The chart in a folder, or why there is none. */
export function readChart(files: Files, folder: string): Chart | string {
  const byFolder = charts.get(files) ?? new Map<string, Chart | string>()
  const chart = byFolder.get(folder) ?? loadChart(files, folder)
  charts.set(files, byFolder.set(folder, chart))
  return chart
}

/** The chart in a source's artifact, with the first 12 digits of the commit or digest in its version. */
export function chartAtRevision({ files, id }: Artifact, folder: string): Chart | string {
  const chart = readChart(files, folder)
  if (typeof chart === 'string') return chart
  return { ...chart, version: `${chart.version}+${id.replace(/^\w+:/, '').slice(0, 12)}` }
}
