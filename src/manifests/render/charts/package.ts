import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import ignore from 'ignore'
import { Failure } from '../../../core/problem.js'
import type { Unpacker } from '../../../services/downloads/archive.js'
import type { JsonObject } from '../../objects.js'
import { ABSENCES, type Artifact, pathInSource } from '../artifact.js'
import { InvalidYaml, listOf, objectOf, parseYaml, textOf, toYaml } from '../go-yaml.js'
import { FluxFailure } from '../outcome.js'
import { readFiles } from '../private-copy.js'
import type { Sources } from '../sources.js'
import { merged } from './values.js'

// Packages a chart as source-controller does.

/** By path from the chart's folder. Every subchart is a folder, and none an archive. */
export type ChartFiles = ReadonlyMap<string, Buffer>

export interface Package {
  readonly files: ChartFiles
  /** Chart.yaml. */
  readonly metadata: JsonObject
  readonly digest: string
  /** The dependencies that are yet to be fetched. */
  readonly missing: readonly JsonObject[]
}

const SUBCHART_ARCHIVE = /(^|\/)charts\/[^/]*\.tgz$/i
const VERSION = /^v?(\d+)(\.\d+)?(\.\d+)?(-[\w.-]+)?(\+[\w.-]+)?$/

/** A folder or an archive in a source, with the dependencies that the source has too. */
export async function packageIn(artifact: Artifact, spec: JsonObject): Promise<Package> {
  const path = pathInSource(String(spec.chart))
  const isArchive = artifact.typeOf(path) === 'file'
  const files = isArchive ? await opened(await artifact.read(path)) : await folderIn(artifact, path)
  const metadata = metadataOf(files, isArchive ? undefined : path)
  const missing: JsonObject[] = []
  for (const dependency of isArchive ? [] : missingIn(files, metadata)) {
    const repository = textOf(dependency.repository) ?? `file://charts/${String(dependency.name)}`
    if (!repository.startsWith('file://')) missing.push(dependency)
    else {
      const folder = pathInSource(posix.join(path, repository.slice('file://'.length)))
      const subchart = await folderIn(artifact, folder)
      await requireVersion(dependency, metadataOf(subchart, folder))
      addSubchart(files, dependency, subchart)
    }
  }
  await replaceValues(files, spec, "the source's root", async (file) =>
    artifact.typeOf(file) === 'file' ? artifact.read(file) : undefined,
  )
  return { files, metadata, missing, digest: digestOfFiles(files) }
}

/** A chart from a Helm repository or a registry. */
export async function packageOf(archive: Buffer, spec: JsonObject): Promise<Package> {
  const files = await opened(archive)
  await replaceValues(files, spec, "the chart's folder", async (file) => files.get(file))
  return { files, metadata: metadataOf(files), missing: [], digest: digestOfFiles(files) }
}

export async function withDependencies(chart: Package, sources: Sources): Promise<Package> {
  if (chart.missing.length === 0) return chart
  const fetch = async ({ repository, name, version }: JsonObject): Promise<ChartFiles> =>
    opened(await sources.dependency(String(repository), String(name), String(version ?? '*')))
  const subcharts = await Promise.all(chart.missing.map(fetch))
  const files = new Map(chart.files)
  chart.missing.forEach((dependency, index) => addSubchart(files, dependency, subcharts[index]))
  return { ...chart, files, missing: [], digest: digestOfFiles(files) }
}

/** As Flux writes it: with three numbers, and with neither `v` nor what follows `+`. */
export function bareVersion(version: string): string | undefined {
  const [, major, minor = '.0', patch = '.0', rest = ''] = VERSION.exec(version) ?? []
  return major && major + minor + patch + rest
}

/** Flux adds what tells two builds of one version apart, and templates see it. */
export function withSuffix(chart: Package, suffix: string): Package {
  if (suffix === '') return chart
  const version = `${bareVersion(String(chart.metadata.version))}+${suffix}`
  const file = Buffer.from(toYaml({ ...chart.metadata, version }))
  const files = new Map(chart.files).set('Chart.yaml', file)
  return { ...chart, files, digest: `${chart.digest}+${suffix}` }
}

async function folderIn(artifact: Artifact, folder: string): Promise<Map<string, Buffer>> {
  const file = posix.join(folder, 'Chart.yaml')
  const type = artifact.typeOf(file)
  if (type !== 'file') {
    const message = `${file} ${type === 'folder' ? 'is a folder' : ABSENCES[type]}.`
    throw type === 'submodule' ? new Failure({ message }) : new FluxFailure({ message })
  }
  const within = (path: string): string => posix.relative(`/${folder}`, `/${path}`)
  const list = posix.join(folder, '.helmignore')
  const rules = artifact.typeOf(list) === 'file' ? await artifact.text(list) : ''
  // Helm's `!` is not Git's, so such a list is left to helm.
  const ignored = ignore({ ignorecase: false }).add(
    /^!/m.test(rules) ? [] : [rules, '/.helmignore'].join('\n'),
  )
  const paths = artifact.filesBelow(folder).filter((path) => !ignored.ignores(within(path)))
  const read = await readFiles(artifact, paths)
  return withSubchartsOpened(new Map([...read].map(([path, content]) => [within(path), content])))
}

async function opened(archive: Buffer, shared?: Unpacker): Promise<Map<string, Buffer>> {
  const unpacker = shared ?? (await newUnpacker())
  const files = new Map<string, Buffer>()
  // An archive holds one folder. What `.helmignore` names was left out when it was made.
  for (const [path, content] of unpacker.unpack(archive)) {
    const inner = path.slice(path.indexOf('/') + 1)
    if (inner !== '.helmignore') files.set(inner, content)
  }
  return withSubchartsOpened(files, unpacker)
}

async function withSubchartsOpened(
  files: Map<string, Buffer>,
  shared?: Unpacker,
): Promise<Map<string, Buffer>> {
  let unpacker = shared
  for (const [path, archive] of [...files].filter(([path]) => SUBCHART_ARCHIVE.test(path))) {
    files.delete(path)
    for (const [inner, content] of await opened(archive, (unpacker ??= await newUnpacker()))) {
      files.set(`${path.slice(0, -'.tgz'.length)}/${inner}`, content)
    }
  }
  return files
}

async function newUnpacker(): Promise<Unpacker> {
  return new (await import('../../../services/downloads/archive.js')).Unpacker()
}

/** `path` is the file's place in the source, if it has one. */
function yamlIn(content: Buffer | undefined, name: string, path?: string): JsonObject {
  try {
    return objectOf(parseYaml(new TextDecoder().decode(content))[0]?.value)
  } catch (error) {
    if (!(error instanceof InvalidYaml)) throw error
    const file = path ? { path, line: error.line } : undefined
    throw new FluxFailure({ message: `${path ?? name} is not valid YAML.`, file })
  }
}

function metadataOf(files: ChartFiles, folder?: string): JsonObject {
  const path = folder && posix.join(folder, 'Chart.yaml')
  const metadata = yamlIn(files.get('Chart.yaml'), 'Chart.yaml', path)
  if (metadata.name && VERSION.test(String(metadata.version))) return metadata
  throw new FluxFailure({
    message: `${path ?? 'The archive'} does not give a chart's name, and a version such as 1.2.3.`,
    file: path ? { path } : undefined,
  })
}

/** A lock file's versions come before the ranges of Chart.yaml. */
function missingIn(files: ChartFiles, metadata: JsonObject): JsonObject[] {
  const list = ['Chart.lock', 'requirements.lock', 'requirements.yaml'].find((it) => files.has(it))
  const wanted = listOf((list ? yamlIn(files.get(list), list) : metadata).dependencies).map(
    objectOf,
  )
  const present = [...files]
    .filter(([path]) => /^charts\/[^/]+\/Chart\.yaml$/.test(path))
    .map(([path, content]) => yamlIn(content, path).name)
  return present.length === wanted.length
    ? []
    : wanted.filter(({ name }) => !present.includes(name))
}

async function requireVersion(dependency: JsonObject, { version }: JsonObject): Promise<void> {
  const { isInRange } = await import('../../../services/downloads/versions.js')
  const range = String(dependency.version ?? '')
  if (range !== '' && isInRange(String(version), range)) return
  throw new FluxFailure({
    message: `Its dependency ${String(dependency.name)} has the version ${String(version)}, and the chart asks for '${range}'.`,
    remedy: 'Change the version in Chart.yaml, and in Chart.lock if there is one.',
  })
}

function addSubchart(
  files: Map<string, Buffer>,
  { name, version }: JsonObject,
  subchart?: ChartFiles,
): void {
  const folder = `${String(name)}-${String(version)}`.replace(/[^\w-]/g, '-')
  for (const [path, content] of subchart ?? []) files.set(`charts/${folder}/${path}`, content)
}

/** Flux puts the merged `valuesFiles` in the place of the chart's own values.yaml. */
async function replaceValues(
  files: Map<string, Buffer>,
  { valuesFiles, ignoreMissingValuesFiles }: JsonObject,
  start: string,
  read: (path: string) => Promise<Buffer | undefined>,
): Promise<void> {
  if (listOf(valuesFiles).length === 0) return
  let values: JsonObject = {}
  for (const path of listOf(valuesFiles).map((file) => pathInSource(String(file)))) {
    const content = await read(path)
    if (content) values = merged(values, yamlIn(content, path))
    else if (!ignoreMissingValuesFiles) {
      throw new FluxFailure({
        message: `${path} in \`valuesFiles\` does not exist. Those paths start at ${start}.`,
        remedy: `Give each path from ${start}.`,
      })
    }
  }
  if (!files.has('values.yaml')) {
    const message = 'The chart has no values.yaml, which Flux needs for `valuesFiles`.'
    throw new FluxFailure({ message, remedy: 'Add one. It may be empty.' })
  }
  files.set('values.yaml', Buffer.from(toYaml(values)))
}

function digestOfFiles(files: ChartFiles): string {
  const hash = createHash('sha256')
  for (const path of [...files.keys()].sort()) {
    const content = files.get(path) ?? ''
    hash.update(`${path}\0${content.length}\0`).update(content)
  }
  return hash.digest('hex')
}
