import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import { findProgram } from '../../services/git/programs.js'
import type { JsonObject, Place } from '../objects.js'
import type { Artifact } from './artifact.js'
import { type BuildInputs, findBuildInputs, UnreadableFile } from './build-inputs.js'
import { listOf, objectOf, parseYaml, splitDocuments, textOf, toYaml } from './go-yaml.js'
import { kustomizeFailure } from './kustomize-errors.js'
import { OriginFinder, withoutOrigin } from './origins.js'
import { type Files, type Printed, type PrivateCopies, readFiles } from './private-copy.js'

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
  readonly unknownFields: BuildInputs['unknownFields']
}

export class Kustomize {
  readonly #builds = new Memo<Promise<Manifest[]>>()
  #command: Promise<[program: string, verb: string]> | undefined

  constructor(private readonly copies: PrivateCopies) {}

  /** Builds a folder as kustomize-controller does. Throws a FluxFailure where Flux would fail. */
  async build(
    artifact: Artifact,
    folder: string,
    overlay: JsonObject,
    origin?: Place,
  ): Promise<Build> {
    const inputs = await findBuildInputs(artifact, folder, overlay, origin).catch((error) =>
      error instanceof UnreadableFile ? this.#judgeSyntax(artifact, error) : Promise.reject(error),
    )
    const files = [...inputs.files].map((path) => [path, artifact.entryOf(path)?.id])
    // The ids of the kustomization files stand for their line numbers.
    const written = [...inputs.kustomizations].map((it) => [it, artifact.entryOf(it[0])?.id])
    const key = createHash('sha256')
      .update(JSON.stringify([inputs.top, written, files]))
      .digest('hex')
    const manifests = await this.#builds.get(key, () => this.#build(artifact, inputs))
    return { key, manifests, unknownFields: inputs.unknownFields }
  }

  async #build(artifact: Artifact, inputs: BuildInputs): Promise<Manifest[]> {
    const folder = posix.dirname(inputs.top)
    const top = inputs.kustomizations.get(inputs.top) ?? {}
    const asked = listOf(top.buildMetadata)
    const skipsSchema = !needsKubernetesSchema(inputs)
    const rewritten = new Map(inputs.kustomizations).set(inputs.top, {
      ...top,
      buildMetadata: [...asked, 'originAnnotations'],
      ...(skipsSchema && { openapi: { path: EMPTY_SCHEMA_FILE } }),
    })
    if ([...rewritten.keys()].some((path) => inputs.files.has(path))) {
      throw new Failure({ message: 'The build reads one of its kustomization files as data.' })
    }
    const originals = [...rewritten.keys()].filter((path) => artifact.typeOf(path) === 'file')
    const sources = await readFiles(artifact, [...inputs.files, ...originals])
    const files = new Map<string, Buffer | string>(sources)
    for (const [path, content] of rewritten) files.set(path, toYaml(content))
    if (skipsSchema) files.set(posix.join(folder, EMPTY_SCHEMA_FILE), EMPTY_SCHEMA)

    const printed = await this.#run(folder, files)
    if (printed.code !== 0) throw kustomizeFailure(printed, folder, sources)
    const origins = new OriginFinder(folder, sources)
    return splitDocuments(printed.stdout).map((annotated) => {
      const text = asked.includes('originAnnotations') ? annotated : withoutOrigin(annotated)
      const content = objectOf(parseYaml(text)[0]?.value)
      return { text, content, origin: origins.of(annotated, content) }
    })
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

/**
 * Loading Kubernetes' schema takes most of the time of a build with a patch. The schema says how to
 * merge built-in kinds only, so it is not needed where every patch targets a custom API group.
 */
function needsKubernetesSchema({ kustomizations }: BuildInputs): boolean {
  return [...kustomizations.values()].some(
    (file) =>
      ['openapi', 'patchesStrategicMerge', 'transformers', 'validators'].some((it) => file[it]) ||
      listOf(file.patches).some((patch) => {
        const group = textOf(objectOf(objectOf(patch).target).group) ?? ''
        return !/^[a-z\d-]+(\.[a-z\d-]+)+$/.test(group) || group.endsWith('k8s.io')
      }),
  )
}
