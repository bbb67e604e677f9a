import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { Cancelled, Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import type { Built, FieldPath, Json, JsonObject, Place } from '../objects.js'
import { ABSENCES, type Artifact, mountOf, pathInSource } from './artifact.js'
import { InvalidYaml, isObject, listOf, objectOf, parseYaml, textOf, toYaml } from './go-yaml.js'
import {
  folded,
  isMisspelt,
  KUSTOMIZATION,
  PLUGINS,
  readFields,
  type Reference,
} from './kustomize-fields.js'
import { FluxFailure, judge, pastLimit } from './outcome.js'
import { readFiles } from './private-copy.js'
import type { Sources } from './sources.js'
import { appended, kustomizationFilesIn, manifestsBelow, withOverlay } from './top-file.js'

const MAX_BASE_DEPTH = 50
const MAX_REFERENCES = 20_000
const PLUGIN_LISTS = ['generators', 'transformers', 'validators']

/** What kustomize downloads or clones: a URL, `user@host:path`, or `github.com/owner/name`. */
const REMOTE = /^(git::|https?:|[a-z][a-z\d+.-]*:\/\/|github\.com[/:]|[a-z][a-z\d-]*@[^/:]*[/:])/i

/**
 * All that one build reads. kustomize has no jail, so it is given only this: the files that were
 * found in the source, and kustomization files and plugin configs that are written anew from what
 * was checked. A spelling that our parser and kustomize's read differently thus never reaches it.
 */
export interface BuildInputs {
  readonly artifact: Artifact
  /** The path of the top kustomization file. */
  readonly top: string
  readonly kustomizations: ReadonlyMap<string, JsonObject>
  readonly files: ReadonlySet<string>
  /** `files` and the kustomization files, as the repository has them. */
  readonly sources: ReadonlyMap<string, Buffer>
  readonly unknownFields: Built['unknownFields']
  /** The remote resources that were left out. */
  readonly unfetched: NonNullable<Built['unfetched']>
  /** It names something remote. */
  readonly isRemote: boolean
  /** The same for the same inputs, in any commit. */
  readonly key: string
  /** The first thing in the way of a build. The rest was followed all the same. */
  readonly fault?: Error
}

/** A file that our parser refuses. Whether Flux does so too is for kustomize to say. */
export class UnreadableFile extends Failure {
  constructor(readonly place: Place) {
    super({
      message: `${place.path} could not be read as YAML with fields.`,
      remedy: 'Save it as UTF-8, and indent each line that continues a value.',
      file: place,
    })
  }
}

/**
 * `overlay` is what a Flux Kustomization adds, and `origin` where that is declared.
 * Without `sources`, whatever is remote is left out.
 */
export function findBuildInputs(
  artifact: Artifact,
  folder: string,
  overlay: JsonObject,
  origin?: Place,
  sources?: Sources,
): Promise<BuildInputs> {
  return new InputFinder(artifact, sources).find(folder, overlay, origin)
}

function buildFailure(message: string, file?: Place, remedy?: string): FluxFailure {
  return new FluxFailure({ reason: 'BuildFailed', message, file, remedy })
}

const nameOf = (field: FieldPath): string => field.join('.').replace(/\.(\d+)(?=\.|$)/g, '[$1]')

interface KustomizationFile {
  readonly path: string
  readonly content: JsonObject
  readonly references: readonly Reference[]
  readonly unknownFields: Built['unknownFields']
  placeOf(field: FieldPath): Place | undefined
}

/** Commits share the buffers of their equal files, and builds share their bases. */
const PARSED = new WeakMap<Buffer, Memo<KustomizationFile>>()

class InputFinder {
  readonly #kustomizations = new Map<string, JsonObject>()
  readonly #files = new Set<string>()
  readonly #visited = new Set<string>()
  /** Every file that was opened, also if nothing came of it. */
  readonly #opened = new Set<string>()
  readonly #faults: Error[] = []
  #references = 0

  readonly #unfetched: BuildInputs['unfetched'][number][] = []
  #isRemote = false

  constructor(
    private readonly artifact: Artifact,
    private readonly sources?: Sources,
  ) {}

  async find(folder: string, overlay: JsonObject, origin?: Place): Promise<BuildInputs> {
    const top = await this.#attempt(() => this.#fromTop(folder, overlay, origin))
    const paths = [...new Set([...this.#files, ...this.#opened])]
    const sources = await this.#attempt(() => readFiles(this.artifact, paths))
    const read = paths.map((path) => [path, this.artifact.entryOf(path)?.id])
    const faults = this.#faults.map(({ message }) => message)
    const all = [
      folder,
      overlay,
      [...this.#kustomizations],
      read,
      faults,
      this.#unfetched.map(({ url }) => url),
    ]
    return {
      artifact: this.artifact,
      top: top?.path ?? folder,
      kustomizations: this.#kustomizations,
      files: this.#files,
      sources: sources ?? new Map(),
      unknownFields: top?.unknownFields ?? [],
      unfetched: this.#unfetched,
      isRemote: this.#isRemote,
      key: createHash('sha256').update(JSON.stringify(all)).digest('hex'),
      fault: this.#faults[0],
    }
  }

  async #attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      if (error instanceof Cancelled || !(error instanceof Error)) throw error
      this.#faults.push(error)
      return undefined
    }
  }

  async #fromTop(folder: string, overlay: JsonObject, origin?: Place): Promise<KustomizationFile> {
    const type = this.artifact.typeOf(folder)
    if (type !== 'folder') {
      const why = type === 'file' ? 'is a file, not a folder' : ABSENCES[type]
      const Kind = type === 'submodule' ? Failure : FluxFailure
      const message = `The path ${folder} ${why}.`
      throw new Kind({ reason: 'ArtifactFailed', message, file: origin })
    }
    const hasFile = kustomizationFilesIn(this.artifact, folder).length > 0
    const file = hasFile ? await this.#read(folder, origin, true) : this.#generate(folder, origin)
    const own = await this.#follow(file, 0)

    const components = listOf(overlay.components)
      .map(String)
      .filter(
        (text) =>
          !overlay.ignoreMissingComponents ||
          this.artifact.typeOf(posix.join(folder, text, '.')) !== 'missing',
      )
    for (const text of components) {
      const reference = { type: 'component', text, field: ['components'] } as const
      await this.#attempt(() => this.#add(reference, folder, origin, 0))
    }
    // Flux sets this so that kustomize accepts a file with no resources, and the objects show it.
    const isBare = hasFile && listOf(own.resources).length === 0
    const top = { ...own, ...(isBare && { buildMetadata: ['originAnnotations'] }) }
    this.#kustomizations.set(file.path, {
      ...withOverlay(top, overlay),
      components: appended(own.components, components),
    })
    return file
  }

  #generate(folder: string, origin?: Place): KustomizationFile {
    const found = manifestsBelow(this.artifact, folder)
    const resources = found.map((path) => `./${posix.relative(`/${folder}`, `/${path}`)}`)
    const { content, references } = readFields({ resources }, KUSTOMIZATION)
    const path = posix.join(folder, 'kustomization.yaml')
    return { path, content, references, unknownFields: [], placeOf: () => origin }
  }

  async #read(folder: string, from: Place | undefined, isTop = false): Promise<KustomizationFile> {
    const [path, second] = kustomizationFilesIn(this.artifact, folder)
    if (!path) throw buildFailure(`The folder ${folder} has no kustomization file.`, from)
    if (second) {
      throw buildFailure(`The folder ${folder} has several kustomization files.`, { path: second })
    }
    const bytes = await this.#open(path)
    const parsed = PARSED.get(bytes) ?? new Memo()
    PARSED.set(bytes, parsed)
    return parsed.get(`${isTop} ${path}`, () => this.#parseFile(path, bytes, isTop))
  }

  #open(path: string): Promise<Buffer> {
    this.#opened.add(path)
    return this.artifact.read(path)
  }

  #parseFile(path: string, bytes: Buffer, isTop: boolean): KustomizationFile {
    const [document] = this.#parse(decoded(bytes, path), { path }, 'flux')
    const value = document?.value ?? {}
    if (!isObject(value)) throw new UnreadableFile({ path })

    // Finding a line is slow, and seldom needed.
    const placeOf = (field: FieldPath): Place => ({
      path,
      get line() {
        return document?.lineOf(field)
      },
    })
    const { content, references, unknownFields } = readFields(value, KUSTOMIZATION, isTop)
    const [unknown] = unknownFields
    if (unknown && !isTop) {
      const message = `${path} has the unknown field '${nameOf(unknown)}'.`
      if (isMisspelt(unknown)) throw buildFailure(message, placeOf(unknown))
      const remedy = "Remove it, unless the cluster's kustomize is new enough to know it."
      throw new Failure({ message, remedy, file: placeOf(unknown) })
    }
    const helm = ['helmCharts', 'helmChartInflationGenerator'].find((it) => listOf(content[it])[0])
    if (helm) {
      const message = `${path} uses ${helm}, which Flux does not allow.`
      throw buildFailure(message, placeOf([helm]), 'Declare a HelmRelease instead.')
    }
    const dropped = unknownFields.map((field) => ({ field: nameOf(field), place: placeOf(field) }))
    return { path, content, references, unknownFields: dropped, placeOf }
  }

  #parse(text: string, place: Place, reader: 'flux' | 'kustomize'): ReturnType<typeof parseYaml> {
    try {
      return parseYaml(text, reader)
    } catch (error) {
      if (!(error instanceof InvalidYaml)) throw error
      throw new UnreadableFile({ line: error.line, ...place })
    }
  }

  /** Adds all that the file refers to, and returns its content with the plugin configs inline. */
  async #follow(written: KustomizationFile, depth: number): Promise<JsonObject> {
    const folder = posix.dirname(written.path)
    this.#visited.add(folder)
    const file = await this.#withRemotesMounted(written)
    const plugins = new Map<string, string[]>()
    const follow = async (reference: Reference): Promise<void> => {
      const place = file.placeOf(reference.field)
      if (reference.type !== 'plugin') return this.#add(reference, folder, place, depth)
      const configs = await this.#pluginConfigs(reference, folder, place, depth)
      for (const config of configs) await this.#checkPlugin(config, folder, place)
      // With no slash in it, kustomize cannot take the text for a path to anything.
      const inline = configs.map((config) => toYaml(config).replaceAll('/', '\\u002f'))
      plugins.set(reference.text, inline)
    }
    for (const reference of file.references) {
      if (this.#references <= MAX_REFERENCES) await this.#attempt(() => follow(reference))
    }
    const inlined = PLUGIN_LISTS.filter((name) => Array.isArray(file.content[name])).map((name) => [
      name,
      listOf(file.content[name]).flatMap(
        (entry): Json[] => plugins.get(entry as string) ?? [entry],
      ),
    ])
    return { ...file.content, ...(Object.fromEntries(inlined) as JsonObject) }
  }

  /** The file with a path in place of each address, and without the resources that are not to be had. */
  async #withRemotesMounted(file: KustomizationFile): Promise<KustomizationFile> {
    const remotes = file.references.filter((it) => REMOTE.test(addressIn(it)) && !isInline(it.text))
    if (remotes.length === 0) return file
    this.#isRemote = true
    const mount = async (reference: Reference): Promise<string> => {
      const address = addressIn(reference)
      if (!this.sources) throw new Failure({ message: 'The change does not touch it.' })
      const mayBeFolder = ['resource', 'component', 'plugin'].includes(reference.type)
      const { snapshot, path } = await this.sources.remote(address, mayBeFolder)
      const mounted = posix.join(this.artifact.mount(address, snapshot), pathInSource(path))
      const relative = `./${posix.relative(`/${posix.dirname(file.path)}`, `/${mounted}`)}`
      return reference.text.slice(0, -address.length) + relative
    }
    const paths = new Map<string, string | undefined>()
    for (const [index, result] of (await Promise.allSettled(remotes.map(mount))).entries()) {
      const { type, text, field } = remotes[index] as Reference
      paths.set(text, result.status === 'fulfilled' ? result.value : undefined)
      if (result.status === 'fulfilled') continue
      const { isSure, problem: cause } = judge(result.reason)
      const message = `${describe(text)} in ${nameOf(field)} could not be fetched. ${cause.message}`
      const problem = { message, remedy: cause.remedy, file: file.placeOf(field) }
      // Without a component or a patch, the other objects would come out wrong.
      if (type === 'resource' && !isSure) this.#unfetched.push({ url: text, problem })
      else this.#faults.push(isSure ? new FluxFailure(problem) : new Failure(problem))
    }
    const replaced = (value: Json): Json => {
      if (typeof value === 'string') return paths.get(value) ?? value
      if (Array.isArray(value)) return value.filter(isKept).map(replaced)
      if (!isObject(value)) return value
      return Object.fromEntries(
        Object.entries(value).map(([key, it = null]) => [key, replaced(it)]),
      )
    }
    const isKept = (value: Json): boolean =>
      !paths.has(value as string) || Boolean(paths.get(value as string))
    const holders = new Set(remotes.map(({ field }) => folded(String(field[0]))))
    const content = Object.entries(file.content).map(([key, value = null]) => [
      key,
      holders.has(folded(key)) ? replaced(value) : value,
    ])
    return {
      ...file,
      content: Object.fromEntries(content) as JsonObject,
      references: file.references
        .filter(({ text }) => isKept(text))
        .map((it) => ({
          ...it,
          text: paths.get(it.text) ?? it.text,
          isMounted: paths.has(it.text),
        })),
    }
  }

  async #add(
    reference: Reference,
    folder: string,
    from: Place | undefined,
    depth: number,
  ): Promise<void> {
    if (reference.type === 'fileOrPatch' && isInline(reference.text)) {
      // kustomize falls back to reading the text as a path, if it is no patch.
      if (!REMOTE.test(reference.text) && !escapes(folder, reference.text)) return
      throw buildFailure(`${nameOf(reference.field)} is neither a patch nor a file.`, from)
    }
    const { path, isFolder } = this.#resolve(reference, folder, from)
    if (!isFolder) this.#files.add(path)
    else if (!this.#visited.has(path)) {
      const file = await this.#readBase(path, from, depth)
      this.#kustomizations.set(file.path, await this.#follow(file, depth + 1))
    }
  }

  #readBase(folder: string, from: Place | undefined, depth: number): Promise<KustomizationFile> {
    if (depth < MAX_BASE_DEPTH) return this.#read(folder, from)
    throw pastLimit(`The bases of ${folder} are nested more than ${MAX_BASE_DEPTH} deep.`)
  }

  #resolve(
    reference: Reference,
    folder: string,
    from: Place | undefined,
  ): { path: string; isFolder: boolean } {
    if (++this.#references > MAX_REFERENCES) {
      throw pastLimit(`The build names more than ${MAX_REFERENCES} files and folders.`)
    }
    const { type, text: whole, field, isMounted } = reference
    const text = addressIn(reference)
    const subject = `${describe(whole)} in ${nameOf(field)}`
    if (REMOTE.test(text)) {
      throw new Failure({
        message: `${subject} is remote, and is not fetched from there.`,
        remedy: 'Copy its files into the repository, so that they can be checked.',
        file: from,
      })
    }
    const path = posix.join(folder, text).replace(/\/$/, '')
    if (escapes(folder, text) || (!isMounted && mountOf(path) !== mountOf(folder))) {
      throw buildFailure(`${subject} is outside the repository.`, from)
    }
    const found = this.artifact.typeOf(path)
    // In a remote base, kustomize follows links.
    if (found === 'submodule' || (found === 'link' && mountOf(path))) {
      throw new Failure({ message: `${subject} is in a ${found}, which is not read.`, file: from })
    }
    if (found !== 'file' && found !== 'folder') {
      throw buildFailure(`${subject} ${ABSENCES[found]}.`, from)
    }
    const wanted = type === 'component' ? 'folder' : 'file'
    if (found !== wanted && type !== 'resource' && type !== 'plugin') {
      throw buildFailure(`${subject} is a ${found}, not a ${wanted}.`, from)
    }
    return { path, isFolder: found === 'folder' }
  }

  async #pluginConfigs(
    reference: Reference,
    folder: string,
    from: Place | undefined,
    depth: number,
  ): Promise<JsonObject[]> {
    const configsIn = (text: string, place: Place): JsonObject[] =>
      this.#parse(text, place, 'kustomize').flatMap(({ value }) => (value ? [objectOf(value)] : []))
    if (from && isInline(reference.text)) return configsIn(reference.text, from)
    const { path, isFolder } = this.#resolve(reference, folder, from)
    if (!isFolder) return configsIn(decoded(await this.#open(path), path), { path })

    const file = await this.#readBase(path, from, depth)
    const { apiVersion, kind, metadata, resources, ...others } = file.content
    if (Object.keys(others).length > 0) {
      throw new Failure({
        message: `${file.path} changes plugin configs, so the files that they read are not known.`,
        remedy: 'Let that kustomization file list resources only.',
        file: { path: file.path },
      })
    }
    const configs = []
    for (const inner of file.references) {
      configs.push(
        ...(await this.#pluginConfigs(inner, path, file.placeOf(inner.field), depth + 1)),
      )
    }
    return configs
  }

  async #checkPlugin(config: JsonObject, folder: string, from: Place | undefined): Promise<void> {
    const kind = textOf(config.kind) ?? 'with no kind'
    const isAllowed = config.apiVersion === 'builtin' && kind !== 'HelmChartInflationGenerator'
    if (!isAllowed && !kind.endsWith('List')) {
      throw buildFailure(`Flux does not allow the kustomize plugin ${kind}.`, from)
    }
    const fields = PLUGINS.get(kind)
    // kustomize prints a config and reads it again, which turns even a quoted `<<` into a merge.
    if (!fields || toYaml(config).includes('"<<":')) {
      const message = `It is not known which files the kustomize plugin ${kind} reads.`
      throw new Failure({ message, file: from })
    }
    for (const reference of readFields(config, fields).references) {
      await this.#add(reference, folder, from, 0)
    }
  }
}

/** Go's YAML library reads UTF-8, and UTF-16 that starts with a byte order mark. */
function decoded(bytes: Buffer, path: string): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    throw buildFailure(`${path} is not valid UTF-8.`, { path }, 'Save it as UTF-8.')
  }
}

/** Leaves out what may be secret: a URL's password and query, or a literal in the wrong list. */
function describe(entry: string): string {
  if (isInline(entry)) return 'The entry'
  return `'${entry.replace(/\/\/[^/]*@/, '//').replace(/([?=]).*/, '$1…')}'`
}

function addressIn({ type, text }: Reference): string {
  return type === 'keyAndFile' ? text.slice(text.indexOf('=') + 1) : text
}

function isInline(text: string): boolean {
  return /\n|^\s*\{/.test(text)
}

/** Also as Windows would read the path. */
function escapes(folder: string, text: string): boolean {
  return [text, text.replaceAll('\\', '/')].some(
    (path) => /^([a-z]:)?\//i.test(path) || /^\.\.(\/|$)/.test(posix.join(folder, path)),
  )
}
