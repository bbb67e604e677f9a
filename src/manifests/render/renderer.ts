import { Memo } from '../../services/cache.js'
import type { Snapshot } from '../../services/git/snapshot.js'
import type { Machine } from '../../services/git/programs.js'
import { Failure, type Problem } from '../../core/problem.js'
import type { JsonObject, Outcome, Render, RenderedKustomization } from '../objects.js'
import { Artifact } from './artifact.js'
import { type ChartContext, isHelmRelease, renderChart } from './charts.js'
import { ConfigMaps } from './config-maps.js'
import {
  type Configuration,
  type Declared,
  nestedKustomization,
  ownKustomizations,
} from './declared.js'
import { objectOf } from './go-yaml.js'
import { Helm } from './helm.js'
import { type Build, Kustomize } from './kustomize.js'
import { judge, pastLimit } from './outcome.js'
import { type Applied, postBuild } from './post-build.js'
import { PrivateCopies } from './private-copy.js'
import { OVERLAY_FIELDS } from './top-file.js'

const MAX_NESTING = 10
const MAX_KUSTOMIZATIONS = 2000

/** What is remembered of one snapshot. */
interface Source {
  readonly artifact: Promise<Artifact>
  readonly builds: Memo<Promise<Build>>
  readonly renders: Memo<Promise<Render>>
}

/** A kustomization on its way to an outcome. */
interface Node extends Declared {
  readonly children: Node[]
  build?: Build
  applied?: readonly Applied[]
  fault?: Outcome
}

/**
 * Renders commits as Flux would. Keep one for the run: it builds the same inputs once, in whichever
 * commit they are, and substitutes once for each set of variables.
 */
export class Renderer {
  readonly #sources = new WeakMap<Snapshot, Source>()
  readonly #substitutions = new Memo<Applied[]>()
  readonly #kustomize: Kustomize
  readonly #helm: Helm

  constructor(machine: Machine) {
    const copies = new PrivateCopies(machine)
    this.#kustomize = new Kustomize(copies)
    this.#helm = new Helm(copies)
  }

  /** Rejects only if the run is cancelled. Any other fault is the outcome of a kustomization. */
  render(snapshot: Snapshot, configuration: Configuration): Promise<Render> {
    const source = this.#sources.get(snapshot) ?? {
      artifact: Artifact.of(snapshot),
      builds: new Memo(),
      renders: new Memo(),
    }
    this.#sources.set(snapshot, source)
    // A Secret is `***` in the key and unknown in the render, so the key also lists which are.
    const key = JSON.stringify(configuration)
    const unknown = ownKustomizations(configuration).map((it) => keyOf(it.inlineVariables))
    return source.renders.get(key + unknown.join(), () => this.#render(source, configuration))
  }

  async #render(source: Source, configuration: Configuration): Promise<Render> {
    let artifact: Artifact
    try {
      artifact = await source.artifact
    } catch (error) {
      return notChecked(configuration, judge(error).problem)
    }
    const context = { artifact, configuration, configMaps: new ConfigMaps(), helm: this.#helm }
    const roots = ownKustomizations(configuration).map((it): Node => ({ ...it, children: [] }))
    const seen = new Set(roots.map(({ kustomization }) => kustomization.id))

    // A level is built whole before it is substituted, since one may hold another's variables.
    for (let level = roots, depth = 0; level.length > 0; depth += 1) {
      const isPastLimit = depth > MAX_NESTING || seen.size > MAX_KUSTOMIZATIONS
      await Promise.all(level.map((node) => this.#build(node, source, isPastLimit)))
      for (const { build, kustomization } of level) {
        const fixed = kustomization.isRemote ? [] : (build?.manifests ?? [])
        for (const { text, content } of fixed) {
          if (!text.includes('$')) context.configMaps.add(content)
        }
      }
      for (const node of level) this.#substitute(node, context)
      for (const { applied = [], kustomization, children } of level) {
        for (const one of applied) {
          if (!kustomization.isRemote) {
            context.configMaps.add(one.whole, one.object.unknownVariables)
          }
          const nested = nestedKustomization(one, kustomization, configuration)
          if (!nested || seen.has(nested.kustomization.id)) continue
          seen.add(nested.kustomization.id)
          children.push({ ...nested, children: [] })
        }
      }
      level = level.flatMap(({ children }) => children)
    }
    const withNested = (node: Node): Node[] => [node, ...node.children.flatMap(withNested)]
    const nodes = roots.flatMap(withNested)
    return { kustomizations: await Promise.all(nodes.map((node) => finish(node, context))) }
  }

  async #build(node: Node, source: Source, isPastLimit: boolean): Promise<void> {
    const { path, origin } = node.kustomization
    const overlay: JsonObject = Object.fromEntries(OVERLAY_FIELDS.map((it) => [it, node.spec[it]]))
    try {
      if (node.obstacle) throw new Failure(node.obstacle)
      if (isPastLimit) {
        const limits = `${MAX_KUSTOMIZATIONS} kustomizations, or ${MAX_NESTING} levels of them`
        throw pastLimit(`The configuration has more than ${limits}.`)
      }
      node.build = await source.builds.get(JSON.stringify([path, overlay, origin]), async () =>
        this.#kustomize.build(await source.artifact, path, overlay, origin),
      )
    } catch (error) {
      node.fault = faultOf(error)
    }
  }

  #substitute(node: Node, { configMaps, configuration }: ChartContext): void {
    const { build, spec, kustomization, inlineVariables } = node
    if (!build) return
    const { substituteFrom } = objectOf(spec.postBuild)
    const variables = {
      ...configMaps.variablesFor(kustomization.namespace, substituteFrom, inlineVariables),
      isStrict: configuration.isSubstitutionStrict ?? false,
    }
    const common = objectOf(spec.commonMetadata)
    const key = JSON.stringify([build.key, variables, keyOf(variables.values), common])
    try {
      node.applied = this.#substitutions.get(key, () =>
        build.manifests.map((manifest) => postBuild(manifest, variables, common)),
      )
    } catch (error) {
      node.fault = faultOf(error)
    }
  }
}

/** The render of a configuration whose source cannot be read: a bucket, or a fetch that failed. */
export function notChecked(configuration: Configuration, problem: Problem): Render {
  const own = ownKustomizations(configuration).map(({ kustomization }) => kustomization)
  return { kustomizations: own.map((it) => ({ ...it, outcome: 'not-checked', problem })) }
}

/** An unknown value becomes null. */
function keyOf(values: Declared['inlineVariables']): string {
  return JSON.stringify([...values])
}

function faultOf(error: unknown): Outcome {
  const { isSure, problem } = judge(error)
  return { outcome: isSure ? 'failed' : 'not-checked', problem }
}

async function finish(node: Node, context: ChartContext): Promise<RenderedKustomization> {
  const { kustomization, fault, build, applied = [] } = node
  if (fault) return { ...kustomization, ...fault }
  const releases = applied.filter(isHelmRelease)
  const charts = await Promise.all(releases.map((release) => renderChart(release, context)))
  // Rendering a chart shows which of the release's values are secret.
  const shown = new Map(releases.map((release, index) => [release, charts[index]?.release]))
  const objects = applied.map((one) => shown.get(one) ?? one.object)
  return {
    ...kustomization,
    outcome: 'built',
    objects,
    charts,
    unknownFields: build?.unknownFields ?? [],
  }
}
