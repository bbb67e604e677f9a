import { Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import type { JsonObject, Outcome, Place } from '../objects.js'
import { type Artifact, mountOf } from './artifact.js'
import type { BuildInputs } from './build-inputs.js'
import { ConfigMaps, ownVariables } from './config-maps.js'
import {
  type Configuration,
  type Declared,
  nestedKustomization,
  ownKustomizations,
} from './declared.js'
import { objectOf, textOf } from './go-yaml.js'
import type { Build, Kustomize } from './kustomize.js'
import { Mentions } from './mentions.js'
import { FluxFailure, judge, pastLimit } from './outcome.js'
import { type Applied, postBuild, type Variables } from './post-build.js'
import { possibleInputsDigest } from './possible-inputs.js'
import {
  Declarations,
  isThisRepository,
  labelOfReference,
  type Sources,
  undeclared,
} from './sources.js'
import { OVERLAY_FIELDS } from './top-file.js'

const MAX_NESTING = 10
const MAX_KUSTOMIZATIONS = 2000

/** A kustomization on its way to an outcome. With neither `applied` nor `fault`, it was skipped. */
export interface Node extends Declared {
  readonly children: Node[]
  readonly depth: number
  /** What `sourceRef` leads to. */
  source?: Applied
  /** Its files are not those of the repository. */
  isForeign?: boolean
  inputs?: BuildInputs
  /** In place of `inputs`, where those depend on a variable of the cluster's. */
  possibleInputs?: string
  mentions?: Mentions
  variables?: Variables
  build?: Build
  applied?: readonly Applied[]
  fault?: Outcome
}

/** The kustomizations of one commit. */
export interface Walk {
  readonly artifact: Artifact
  readonly configuration: Configuration
  readonly configMaps: ConfigMaps
  readonly declarations: Declarations
  /** By id. Each is followed by those that it declares. */
  readonly nodes: ReadonlyMap<string, Node>
}

/** Which kustomizations to build, beside those that may declare others. */
export interface Demand {
  /** For these, whatever they need is fetched. */
  isWanted(id: string): boolean
  /** Also all that need nothing fetched. */
  readonly isWhole: boolean
}

type Context = Omit<Walk, 'nodes'> & { readonly demand: Demand }

/** Follows a configuration through its nested Kustomizations. A second walk repeats no work. */
export class Walker {
  readonly #mentions = new Memo<Mentions>()
  readonly #substitutions = new Memo<Applied[]>()

  constructor(
    private readonly kustomize: Kustomize,
    private readonly sources: Sources,
  ) {}

  async walk(
    artifact: Artifact,
    configuration: Configuration,
    demand: Demand,
    own: readonly Declared[] = ownKustomizations(configuration),
  ): Promise<Walk> {
    const [configMaps, declarations] = [new ConfigMaps(), new Declarations()]
    const context = { artifact, configuration, configMaps, declarations, demand }
    const roots = own.map((it): Node => ({ ...it, children: [], depth: 0 }))
    const seen = new Set(roots.map(({ kustomization }) => kustomization.id))

    for (let waiting = roots; waiting.length > 0;) {
      // A source may be declared by any other kustomization, so its readers wait for it.
      const ready = waiting.filter((node) => !node.sourceRef || sourceOf(node, declarations))
      const level = ready.length > 0 ? ready : waiting
      await this.#buildLevel(level, context, seen.size)
      for (const { applied = [], kustomization, children, depth } of level) {
        for (const one of applied) {
          if (!kustomization.isRemote) {
            configMaps.add(one.whole, one.object.unknownVariables)
            declarations.add(one)
          }
          const nested = nestedKustomization(one, kustomization, configuration)
          if (!nested || seen.has(nested.kustomization.id)) continue
          seen.add(nested.kustomization.id)
          children.push({ ...nested, children: [], depth: depth + 1 })
        }
      }
      const declared = waiting === roots ? roots.map(asItDeclaresItself) : []
      if (declared.some(Boolean)) {
        const again = own.map((root, index) => declared[index] ?? root)
        return this.walk(artifact, configuration, demand, again)
      }
      const done = new Set(level)
      waiting = [...waiting.filter((it) => !done.has(it)), ...level.flatMap((it) => it.children)]
    }
    const withNested = (node: Node): Node[] => [node, ...node.children.flatMap(withNested)]
    const nodes = new Map(roots.flatMap(withNested).map((node) => [node.kustomization.id, node]))
    return { artifact, configuration, configMaps, declarations, nodes }
  }

  /** A level is built whole before it is substituted, since one may hold another's variables. */
  async #buildLevel(level: readonly Node[], context: Context, count: number): Promise<void> {
    const each = (work: (node: Node) => Promise<void>): Promise<unknown> =>
      Promise.all(level.map((node) => work(node).catch((error: unknown) => fail(node, error))))
    await each((node) => this.#read(node, context, count))
    // Only builds that start together can share a process.
    await each((node) => this.#build(node, context.demand))
    for (const { build, kustomization } of level) {
      const fixed = kustomization.isRemote ? [] : (build?.manifests ?? [])
      for (const { text, content } of fixed) {
        if (!text.includes('$')) context.configMaps.add(content)
      }
    }
    await each(async (node) => this.#substitute(node, context))
  }

  async #read(node: Node, context: Context, count: number): Promise<void> {
    const { id, path, origin } = node.kustomization
    if (node.hasUnknownInputs) {
      const source = node.sourceRef && sourceOf(node, context.declarations)
      if (!node.sourceRef || (source && isThisRepository(source, context.configuration))) {
        node.possibleInputs = await possibleInputsDigest(context.artifact, path, this.kustomize)
      }
    }
    if (node.obstacle) throw new Failure(node.obstacle)
    if (node.depth > MAX_NESTING || count > MAX_KUSTOMIZATIONS) {
      const limits = `${MAX_KUSTOMIZATIONS} kustomizations, or ${MAX_NESTING} levels of them`
      throw pastLimit(`The configuration has more than ${limits}.`)
    }
    const artifact = await this.#artifactOf(node, context)
    if (!artifact) return
    const overlay: JsonObject = Object.fromEntries(OVERLAY_FIELDS.map((it) => [it, node.spec[it]]))
    const read = async (sources?: Sources): Promise<BuildInputs> => {
      const inputs = await this.kustomize.inputsOf(artifact, path, overlay, origin, sources)
      node.mentions = this.#mentions.get(inputs.key, () => Mentions.of(inputs))
      return (node.inputs = inputs)
    }
    let inputs = await read()
    if (inputs.isRemote) {
      if (!isNeeded(node, context.demand.isWanted(id))) return
      inputs = await read(this.sources)
    }
    if (inputs.fault) throw inputs.fault
  }

  /** Nothing for another source that is not to be fetched. */
  async #artifactOf(node: Node, context: Context): Promise<Artifact | undefined> {
    const { artifact, configuration, declarations, demand } = context
    const { sourceRef, kustomization } = node
    node.isForeign = configuration.isArtifact
    if (!sourceRef) return artifact
    const source = (node.source = sourceOf(node, declarations))
    if (source && isThisRepository(source, configuration)) {
      return artifact.ignoring(textOf(objectOf(source.whole.spec).ignore))
    }
    node.isForeign = true
    if (!source) throw undeclared(labelOfReference(sourceRef, kustomization.namespace))
    return demand.isWanted(kustomization.id) ? this.sources.filesOf(source) : undefined
  }

  async #build(node: Node, { isWanted, isWhole }: Demand): Promise<void> {
    const { inputs, fault, kustomization } = node
    if (!inputs || fault) return
    if (!isNeeded(node, isWanted(kustomization.id) || (isWhole && !inputs.isRemote))) return
    node.build = await this.kustomize.build(inputs).catch((error: unknown) => {
      // What it fails on may be the lack of what was left out.
      const [missing] = inputs.unfetched
      throw missing && error instanceof FluxFailure ? new Failure(missing.problem) : error
    })
  }

  #substitute(node: Node, { configMaps, configuration }: Context): void {
    const { build, spec, kustomization, inlineVariables } = node
    const { substituteFrom } = objectOf(spec.postBuild)
    const variables = (node.variables = {
      ...configMaps.variablesFor(kustomization.namespace, substituteFrom, inlineVariables),
      isStrict: configuration.isSubstitutionStrict ?? false,
    })
    if (!build) return
    const common = objectOf(spec.commonMetadata)
    // An unknown value becomes null.
    const place = node.isForeign && (kustomization.origin ?? {})
    const key = JSON.stringify([build.key, variables, [...variables.values], common, place])
    node.applied = this.#substitutions.get(key, () =>
      build.manifests.map((it) =>
        postBuild({ ...it, origin: placeIn(node, it.origin) }, variables, common),
      ),
    )
  }
}

function isNeeded({ mentions }: Node, isWanted: boolean): boolean {
  return isWanted || (mentions?.hasKustomizations ?? false)
}

function sourceOf(
  { sourceRef, kustomization }: Node,
  declarations: Declarations,
): Applied | undefined {
  return sourceRef && declarations.find(sourceRef, kustomization.namespace)
}

/** For a file that is not in the repository, the place there that leads to it. */
export function placeIn(node: Node, place: Place | undefined): Place | undefined {
  const { isForeign, inputs, kustomization } = node
  if (isForeign) return kustomization.origin
  return inputs && place && mountOf(place.path) ? { path: inputs.top } : place
}

/**
 * After `flux bootstrap`, the root's path holds the Kustomization that applies that very path.
 * The two are one, and the manifest says how it is built.
 */
function asItDeclaresItself(root: Node): Declared | undefined {
  const self = root.children.find(
    ({ kustomization, obstacle, sourceRef }) =>
      !obstacle && !sourceRef && kustomization.path === root.kustomization.path,
  )
  if (!self || root.kustomization.origin) return undefined
  const index = root.applied?.findIndex(({ whole }) => whole.spec === self.spec) ?? -1
  const { postBuild } = objectOf(root.build?.manifests[index]?.content.spec)
  return {
    kustomization: { ...self.kustomization, parent: undefined },
    spec: self.spec,
    inlineVariables: ownVariables(objectOf(postBuild).substitute, root.inlineVariables),
  }
}

function fail(node: Node, error: unknown): void {
  const { isSure, problem } = judge(error)
  const file = placeIn(node, problem.file)
  node.fault = { outcome: isSure ? 'failed' : 'not-checked', problem: { ...problem, file } }
}
