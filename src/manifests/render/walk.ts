import { Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import type { JsonObject, Outcome } from '../objects.js'
import type { Artifact } from './artifact.js'
import type { BuildInputs } from './build-inputs.js'
import { ConfigMaps } from './config-maps.js'
import {
  type Configuration,
  type Declared,
  nestedKustomization,
  ownKustomizations,
} from './declared.js'
import { objectOf } from './go-yaml.js'
import type { Build, Kustomize } from './kustomize.js'
import { Mentions } from './mentions.js'
import { judge, pastLimit } from './outcome.js'
import { type Applied, postBuild, type Variables } from './post-build.js'
import { OVERLAY_FIELDS } from './top-file.js'

const MAX_NESTING = 10
const MAX_KUSTOMIZATIONS = 2000

/** A kustomization on its way to an outcome. With neither `applied` nor `fault`, it was skipped. */
export interface Node extends Declared {
  readonly children: Node[]
  inputs?: BuildInputs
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
  /** By id. Each is followed by those that it declares. */
  readonly nodes: ReadonlyMap<string, Node>
}

/** Follows a configuration through its nested Kustomizations. A second walk repeats no work. */
export class Walker {
  readonly #mentions = new Memo<Mentions>()
  readonly #substitutions = new Memo<Applied[]>()

  constructor(private readonly kustomize: Kustomize) {}

  /** Builds the kustomizations that are wanted, and those that may declare others. */
  async walk(
    artifact: Artifact,
    configuration: Configuration,
    isWanted: (id: string) => boolean,
    own: readonly Declared[] = ownKustomizations(configuration),
  ): Promise<Walk> {
    const configMaps = new ConfigMaps()
    const roots = own.map((it): Node => ({ ...it, children: [] }))
    const seen = new Set(roots.map(({ kustomization }) => kustomization.id))

    // A level is built whole before it is substituted, since one may hold another's variables.
    for (let level = roots, depth = 0; level.length > 0; depth += 1) {
      const isPastLimit = depth > MAX_NESTING || seen.size > MAX_KUSTOMIZATIONS
      await Promise.all(level.map((node) => this.#read(node, artifact, isPastLimit)))
      await Promise.all(level.map((node) => this.#build(node, isWanted)))
      for (const { build, kustomization } of level) {
        const fixed = kustomization.isRemote ? [] : (build?.manifests ?? [])
        for (const { text, content } of fixed) {
          if (!text.includes('$')) configMaps.add(content)
        }
      }
      for (const node of level) this.#substitute(node, configMaps, configuration)
      for (const { applied = [], kustomization, children } of level) {
        for (const one of applied) {
          if (!kustomization.isRemote) configMaps.add(one.whole, one.object.unknownVariables)
          const nested = nestedKustomization(one, kustomization, configuration)
          if (!nested || seen.has(nested.kustomization.id)) continue
          seen.add(nested.kustomization.id)
          children.push({ ...nested, children: [] })
        }
      }
      const declared = depth === 0 ? roots.map(asItDeclaresItself) : []
      if (declared.some(Boolean)) {
        const again = own.map((root, index) => declared[index] ?? root)
        return this.walk(artifact, configuration, isWanted, again)
      }
      level = level.flatMap(({ children }) => children)
    }
    const withNested = (node: Node): Node[] => [node, ...node.children.flatMap(withNested)]
    const nodes = new Map(roots.flatMap(withNested).map((node) => [node.kustomization.id, node]))
    return { artifact, configuration, configMaps, nodes }
  }

  async #read(node: Node, artifact: Artifact, isPastLimit: boolean): Promise<void> {
    const { path, origin } = node.kustomization
    const overlay: JsonObject = Object.fromEntries(OVERLAY_FIELDS.map((it) => [it, node.spec[it]]))
    try {
      if (node.obstacle) throw new Failure(node.obstacle)
      if (isPastLimit) {
        const limits = `${MAX_KUSTOMIZATIONS} kustomizations, or ${MAX_NESTING} levels of them`
        throw pastLimit(`The configuration has more than ${limits}.`)
      }
      const inputs = (node.inputs = await this.kustomize.inputsOf(artifact, path, overlay, origin))
      if (inputs.fault) throw inputs.fault
      node.mentions = this.#mentions.get(inputs.key, () => Mentions.of(inputs))
    } catch (error) {
      node.fault = faultOf(error)
    }
  }

  async #build(node: Node, isWanted: (id: string) => boolean): Promise<void> {
    const { inputs, mentions, kustomization } = node
    if (!inputs || !mentions || !(isWanted(kustomization.id) || mentions.hasKustomizations)) return
    try {
      node.build = await this.kustomize.build(inputs)
    } catch (error) {
      node.fault = faultOf(error)
    }
  }

  #substitute(node: Node, configMaps: ConfigMaps, configuration: Configuration): void {
    const { build, spec, kustomization, inlineVariables } = node
    const { substituteFrom } = objectOf(spec.postBuild)
    const variables = (node.variables = {
      ...configMaps.variablesFor(kustomization.namespace, substituteFrom, inlineVariables),
      isStrict: configuration.isSubstitutionStrict ?? false,
    })
    if (!build) return
    const common = objectOf(spec.commonMetadata)
    // An unknown value becomes null.
    const key = JSON.stringify([build.key, variables, [...variables.values], common])
    try {
      node.applied = this.#substitutions.get(key, () =>
        build.manifests.map((manifest) => postBuild(manifest, variables, common)),
      )
    } catch (error) {
      node.fault = faultOf(error)
    }
  }
}

/**
 * After `flux bootstrap`, the root's path holds the Kustomization that applies that very path.
 * The two are one, and the manifest says how it is built.
 */
function asItDeclaresItself(root: Node): Declared | undefined {
  const self = root.children.find(
    ({ kustomization, obstacle }) => !obstacle && kustomization.path === root.kustomization.path,
  )
  if (!self || root.kustomization.origin) return undefined
  // Where the manifest passes a variable on to itself, the cluster has the value.
  const written = [...self.inlineVariables].filter(([, value]) => !String(value).includes('${'))
  return {
    kustomization: { ...self.kustomization, parent: undefined },
    spec: self.spec,
    inlineVariables: new Map([...root.inlineVariables, ...written]),
  }
}

function faultOf(error: unknown): Outcome {
  const { isSure, problem } = judge(error)
  return { outcome: isSure ? 'failed' : 'not-checked', problem }
}
