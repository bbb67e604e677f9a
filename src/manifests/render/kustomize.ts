import { posix } from 'node:path'
import { Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import { findProgram } from '../../services/git/programs.js'
import type { JsonObject, Place } from '../objects.js'
import type { Artifact } from './artifact.js'
import { Batch, batchesOf } from './batch.js'
import { type BuildInputs, findBuildInputs, UnreadableFile } from './build-inputs.js'
import { listOf, objectOf, parseYaml, splitDocuments, textOf, toYaml } from './go-yaml.js'
import { kustomizeFailure } from './kustomize-errors.js'
import { OriginFinder, withoutOrigin } from './origins.js'
import type { Files, Printed, PrivateCopies } from './private-copy.js'
import type { Sources } from './sources.js'

const EMPTY_SCHEMA_FILE = '.empty-openapi.json'
const EMPTY_SCHEMA = '{"definitions":{}}'

/** An object as kustomize printed it, before substitution. It may hold a Secret's values. */
export interface Manifest {
  readonly text: string
  readonly content: JsonObject
  readonly origin?: Place
}

export interface Build {
  /** The same for builds of the same inputs, in any commit. */
  readonly key: string
  readonly manifests: readonly Manifest[]
}

interface Job {
  readonly inputs: BuildInputs
  done(manifests: Manifest[] | Promise<Manifest[]>): void
}

export class Kustomize {
  readonly #inputs = new Memo<Promise<BuildInputs>>()
  readonly #builds = new Memo<Promise<Build>>()
  /** Two commits have the same objects, so each has batches of its own. */
  readonly #waiting = new Memo<Job[], Artifact>()
  #command: Promise<[program: string, verb: string]> | undefined

  constructor(private readonly copies: PrivateCopies) {}

  /** What kustomize-controller would read. `origin` is where the Kustomization is declared. */
  inputsOf(
    artifact: Artifact,
    folder: string,
    overlay: JsonObject,
    origin?: Place,
    sources?: Sources,
  ): Promise<BuildInputs> {
    const key = JSON.stringify([artifact.key, folder, overlay, origin, !sources])
    return this.#inputs.get(key, async () => {
      const inputs = await findBuildInputs(artifact, folder, overlay, origin, sources)
      const { fault } = inputs
      if (!(fault instanceof UnreadableFile)) return inputs
      return this.#judgeSyntax(artifact, fault).catch((fault: Error) => ({ ...inputs, fault }))
    })
  }

  /** Throws a FluxFailure where Flux would fail. Builds that start together may share a process. */
  build(inputs: BuildInputs): Promise<Build> {
    return this.#builds.get(inputs.key, async () => {
      if ([...inputs.kustomizations.keys()].some((path) => inputs.files.has(path))) {
        throw new Failure({ message: 'The build reads one of its kustomization files as data.' })
      }
      const manifests = await new Promise<Manifest[]>((done) => {
        const waiting = this.#waiting.get(inputs.artifact, () => [])
        if (waiting.push({ inputs, done }) === 1) {
          queueMicrotask(() => this.#start(waiting.splice(0)))
        }
      })
      return { key: inputs.key, manifests }
    })
  }

  #start(waiting: readonly Job[]): void {
    for (const jobs of batchesOf(waiting)) {
      // Alone, a build that spoils a batch gets its own error, and the others their objects.
      const together = jobs.length > 1 ? this.#buildTogether(jobs).catch(() => []) : undefined
      for (const [index, { inputs, done }] of jobs.entries()) {
        done(Promise.resolve(together).then((all) => all?.[index] ?? this.#buildAlone(inputs)))
      }
    }
  }

  async #buildTogether(jobs: readonly Job[]): Promise<(Manifest[] | undefined)[]> {
    const batch = new Batch()
    for (const { inputs } of jobs) batch.add(posix.dirname(inputs.top), filesOf(inputs))
    const needsSchema = jobs.some(({ inputs }) => needsKubernetesSchema(inputs))
    setTop(batch.files, 'kustomization.yaml', { resources: batch.resources }, needsSchema)
    const { code, stdout } = await this.#run('.', batch.files)
    const builds = code === 0 ? batch.split(stdout) : []
    return jobs.map(({ inputs }, index) => {
      const documents = builds[index]
      return documents && manifestsOf(documents, inputs, batch.roots[index])
    })
  }

  async #buildAlone(inputs: BuildInputs): Promise<Manifest[]> {
    const { top, kustomizations, sources } = inputs
    const files = filesOf(inputs)
    setTop(files, top, kustomizations.get(top) ?? {}, needsKubernetesSchema(inputs))
    const printed = await this.#run(posix.dirname(top), files)
    if (printed.code !== 0) throw kustomizeFailure(printed, posix.dirname(top), sources)
    return manifestsOf(splitDocuments(printed.stdout), inputs)
  }

  /** As a resource, kustomize parses the file but follows nothing in it. */
  async #judgeSyntax(artifact: Artifact, unreadable: UnreadableFile): Promise<never> {
    const { path } = unreadable.place
    const content = await artifact.read(path)
    const files = new Map<string, Buffer | string>([['kustomization.yaml', 'resources: [file]']])
    const printed = await this.#run('.', files.set('file', content))
    if (!printed.stderr.includes('MalformedYAMLError')) throw unreadable
    const stderr = printed.stderr.replace(/in File: file\b/, () => `in File: ${path}`)
    throw kustomizeFailure({ ...printed, stderr }, '.', new Map([[path, content]]))
  }

  async #run(folder: string, files: Files): Promise<Printed> {
    const [program, verb] = await (this.#command ??= this.#findCommand())
    const args = [verb, `./${folder}`, '--load-restrictor', 'LoadRestrictionsNone']
    return this.copies.run(program, args, files)
  }

  async #findCommand(): Promise<[program: string, verb: string]> {
    const kustomize = await findProgram('kustomize', this.copies.machine.path)
    if (kustomize) return [kustomize, 'build']
    const kubectl = await findProgram('kubectl', this.copies.machine.path)
    if (kubectl) return [kubectl, 'kustomize']
    throw new Failure({
      message: 'Neither kustomize nor kubectl is on PATH.',
      remedy: 'Install one of them in an earlier step.',
    })
  }
}

function filesOf({ files, kustomizations, sources }: BuildInputs): Map<string, Buffer | string> {
  const all = new Map<string, Buffer | string>([...sources].filter(([path]) => files.has(path)))
  for (const [path, content] of kustomizations) all.set(path, toYaml(content))
  return all
}

/** Writes the file that kustomize starts from, which asks for each object's origin. */
function setTop(
  files: Map<string, Buffer | string>,
  path: string,
  content: JsonObject,
  needsSchema: boolean,
): void {
  const buildMetadata = [...listOf(content.buildMetadata), 'originAnnotations']
  const schema = needsSchema ? {} : { openapi: { path: EMPTY_SCHEMA_FILE } }
  files.set(path, toYaml({ ...content, buildMetadata, ...schema }))
  if (!needsSchema) files.set(posix.join(posix.dirname(path), EMPTY_SCHEMA_FILE), EMPTY_SCHEMA)
}

/** `root` is the folder that held the repository's files, if the build was part of a batch. */
function manifestsOf(documents: readonly string[], inputs: BuildInputs, root?: string): Manifest[] {
  const { top, kustomizations, sources } = inputs
  const isAsked = listOf(kustomizations.get(top)?.buildMetadata).includes('originAnnotations')
  const origins = new OriginFinder(sources, (path) =>
    root ? path.slice(root.length + 1) : posix.join(posix.dirname(top), path),
  )
  return documents.map((annotated) => {
    const text = isAsked ? annotated : withoutOrigin(annotated)
    const content = objectOf(parseYaml(text)[0]?.value)
    return { text, content, origin: origins.of(annotated, content) }
  })
}

/**
 * Loading Kubernetes' schema takes most of the time of a build with a patch. The schema says how to
 * merge built-in kinds only, so a list of JSON operations or a patch for a custom kind needs none.
 */
function needsKubernetesSchema({ kustomizations }: BuildInputs): boolean {
  const mayMerge = ({ patch, target }: JsonObject): boolean => {
    const [group = '', kind] = ['group', 'kind'].map((it) => textOf(objectOf(target)[it]))
    const isCustom = /^[a-z\d-]+(\.[a-z\d-]+)+$/.test(group) && !group.endsWith('k8s.io')
    const isFlux = kind === 'HelmRelease' || kind === 'Kustomization'
    return !isCustom && !isFlux && !/^\s*(- |\[)/.test(textOf(patch) ?? '')
  }
  return [...kustomizations.values()].some(
    (file) =>
      ['openapi', 'patchesStrategicMerge', 'transformers', 'validators'].some((it) => file[it]) ||
      listOf(file.patches).map(objectOf).some(mayMerge),
  )
}
