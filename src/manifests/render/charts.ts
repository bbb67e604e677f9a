import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { Failure } from '../../core/problem.js'
import type { Chart, ChartOutcome, ChartReference, JsonObject } from '../objects.js'
import { ABSENCES, type Artifact, pathInSource } from './artifact.js'
import { type ConfigMaps, dependsOn } from './config-maps.js'
import { type Configuration, isOwnSource } from './declared.js'
import { InvalidYaml, isObject, listOf, objectOf, parseYaml, textOf } from './go-yaml.js'
import type { ChartFiles, Helm, Release } from './helm.js'
import { FluxFailure, judge } from './outcome.js'
import type { Applied } from './post-build.js'
import { readFiles } from './private-copy.js'

/** With this annotation, Azure's agent points a release at the configuration's own source. */
const MANAGED_SOURCE = 'clusterconfig.azure.com/use-managed-source'
const MAX_RELEASE_NAME = 53

export interface ChartContext {
  readonly artifact: Artifact
  readonly configuration: Configuration
  readonly configMaps: ConfigMaps
  readonly helm: Helm
}

export function isHelmRelease({ object }: Applied): boolean {
  return object.kind === 'HelmRelease' && object.apiVersion.startsWith('helm.toolkit.fluxcd.io/')
}

export async function renderChart(applied: Applied, context: ChartContext): Promise<Chart> {
  const { object: release, whole } = applied
  const spec = objectOf(whole.spec)
  const chart = objectOf(objectOf(spec.chart).spec)
  const asked: ChartReference = {
    release,
    name: textOf(chart.chart) ?? textOf(objectOf(spec.chartRef).name) ?? '',
    version: textOf(chart.version),
    reconcileStrategy: chart.reconcileStrategy === 'Revision' ? 'Revision' : 'ChartVersion',
  }
  const faultOf = (error: unknown): ChartOutcome => {
    const { isSure, problem } = judge(error)
    const file = problem.file ?? release.origin
    return { outcome: isSure ? 'failed' : 'not-rendered', problem: { ...problem, file } }
  }

  const isManaged = objectOf(objectOf(whole.metadata).annotations)[MANAGED_SOURCE] === 'true'
  const isOurs = isOwnSource(
    objectOf(chart.sourceRef),
    release.namespace ?? '',
    context.configuration,
  )
  if (!(isManaged || isOurs) || !chart.chart) {
    const message = 'The chart is not in this source, so it was not rendered.'
    return { ...asked, ...faultOf(new Failure({ message })) }
  }
  let files: ChartFiles
  try {
    requireKnown(applied, ['chart'])
    files = await readChart(context.artifact, pathInSource(asked.name), chart)
  } catch (error) {
    return { ...asked, ...faultOf(error) }
  }
  const found = {
    ...asked,
    name: textOf(files.metadata.name) ?? asked.name,
    version: String(files.metadata.version ?? '') || undefined,
    files: { path: files.path, digest: files.digest },
  }
  try {
    const given = releaseOf(applied, context.configMaps)
    const output = await context.helm.template(files, given)
    return {
      ...found,
      outcome: 'rendered',
      namespace: given.namespace,
      objects: output.map(({ object }) => object),
    }
  } catch (error) {
    return { ...found, ...faultOf(error) }
  }
}

function requireKnown({ object, whole }: Applied, fields: readonly string[]): void {
  const field = fields.find((it) => dependsOn(objectOf(whole.spec)[it], object.unknownVariables))
  if (!field) return
  throw new Failure({
    message: `Its ${field} field uses a variable whose value is in the cluster.`,
  })
}

function releaseOf(applied: Applied, configMaps: ConfigMaps): Release {
  const { name, namespace = '' } = applied.object
  const spec = objectOf(applied.whole.spec)
  requireKnown(applied, ['values', 'releaseName', 'targetNamespace'])
  if (listOf(spec.postRenderers).length > 0) {
    throw new Failure({ message: 'The release has postRenderers, which are not run here.' })
  }
  const target = textOf(spec.targetNamespace)
  const releaseName = textOf(spec.releaseName) ?? (target ? `${target}-${name}` : name)
  if (releaseName.includes('${')) {
    throw new Failure({ message: 'Its name uses a variable whose value is in the cluster.' })
  }
  return {
    name: shortened(releaseName),
    namespace: target ?? namespace,
    values: valuesOf(spec, namespace, configMaps),
  }
}

/** helm-controller's way to fit a name that it made into Helm's limit. */
function shortened(name: string): string {
  if (name.length <= MAX_RELEASE_NAME) return name
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`
}

async function readChart(artifact: Artifact, path: string, chart: JsonObject): Promise<ChartFiles> {
  const require = (file: string): string => {
    const type = artifact.typeOf(file)
    if (type === 'file') return file
    const message = `${file} ${type === 'folder' ? 'is a folder' : ABSENCES[type]}.`
    throw type === 'submodule' ? new Failure({ message }) : new FluxFailure({ message })
  }
  const read = async (file: string): Promise<JsonObject> => {
    try {
      return objectOf(parseYaml(await artifact.text(require(file)))[0]?.value)
    } catch (error) {
      if (!(error instanceof InvalidYaml)) throw error
      const message = `${file} is not valid YAML.`
      throw new FluxFailure({ message, file: { path: file, line: error.line } })
    }
  }
  if (artifact.typeOf(path) === 'file') {
    throw new Failure({ message: `The chart ${path} is an archive, which is not opened here.` })
  }
  require(posix.join(path, 'Chart.yaml'))

  const sources = await readFiles(artifact, artifact.filesBelow(path))
  const files = new Map<string, Buffer>()
  for (const [file, content] of sources) files.set(posix.relative(`/${path}`, `/${file}`), content)
  // Flux puts these files in the place of the chart's own values.yaml.
  const valuesFiles = listOf(chart.valuesFiles).map((file) => pathInSource(String(file)))
  if (valuesFiles.length > 0) {
    const present = valuesFiles.filter(
      (file) => !chart.ignoreMissingValuesFiles || artifact.typeOf(file) === 'file',
    )
    const defaults = (await Promise.all(present.map(read))).reduce(merged, {})
    files.set('values.yaml', Buffer.from(JSON.stringify(defaults)))
  }
  const hash = createHash('sha256')
  for (const [file, content] of files) hash.update(`${file}\0${content.length}\0`).update(content)
  const metadata = await read(posix.join(path, 'Chart.yaml'))
  return { path, files, metadata, digest: hash.digest('hex') }
}

function valuesOf(spec: JsonObject, namespace: string, configMaps: ConfigMaps): JsonObject {
  const layers = listOf(spec.valuesFrom)
    .map(objectOf)
    .map((from) => {
      const text = configMaps.dataOf(from, namespace)?.get(textOf(from.valuesKey) ?? 'values.yaml')
      if (typeof text === 'string' && !from.targetPath) return objectOf(parseYaml(text)[0]?.value)
      const source = `${String(from.kind)} ${String(from.name)}`
      throw new Failure({ message: `The values that it takes from ${source} are not known here.` })
    })
  return [...layers, objectOf(spec.values)].reduce(merged, {})
}

function merged(under: JsonObject, over: JsonObject): JsonObject {
  const entries = Object.entries(over).map(([key, value]) => [
    key,
    isObject(value) && isObject(under[key]) ? merged(under[key], value) : value,
  ])
  return { ...under, ...(Object.fromEntries(entries) as JsonObject) }
}
