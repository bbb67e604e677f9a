import type { Problem } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import type { Machine } from '../../services/git/programs.js'
import type { Snapshot } from '../../services/git/snapshot.js'
import type { Render, RenderedKustomization } from '../objects.js'
import { chartTopics, involvedIn, touchedIn } from './affected.js'
import { Artifact } from './artifact.js'
import { isHelmRelease, renderChart } from './charts.js'
import { type Configuration, ownKustomizations } from './declared.js'
import { Helm } from './helm.js'
import { Kustomize } from './kustomize.js'
import type { Topic } from './mentions.js'
import { PrivateCopies } from './private-copy.js'
import { type Node, type Walk, Walker } from './walk.js'

/** A commit, and how a cluster applies it. */
export interface Subject {
  readonly artifact: Artifact
  readonly configuration: Configuration
}

/**
 * Renders commits as Flux would. Keep one for the run: it builds the same inputs once, in whichever
 * commit they are, and substitutes once for each set of variables.
 */
export class Renderer {
  readonly #chartTopics = new Memo<Promise<Topic[]>>()
  readonly #walker: Walker
  readonly #helm: Helm

  constructor(machine: Machine) {
    const copies = new PrivateCopies(machine)
    this.#walker = new Walker(new Kustomize(copies))
    this.#helm = new Helm(copies)
  }

  /** Everything in one commit. */
  async render(snapshot: Snapshot, configuration: Configuration): Promise<Render> {
    const [render] = await this.compare([{ artifact: await Artifact.of(snapshot), configuration }])
    return render as Render
  }

  /**
   * Renders commits that will be compared, and skips what their differences cannot affect, unless
   * `isWhole`. Rejects only if the run is cancelled. Any other fault is a kustomization's outcome.
   */
  async compare(subjects: readonly Subject[], isWhole = false): Promise<Render[]> {
    const artifacts = subjects.map(({ artifact }) => artifact)
    const topics = await this.#chartTopics.get(artifacts.map(({ key }) => key).join(), () =>
      chartTopics(artifacts),
    )
    const wanted = new Set<string>()
    const isWanted = (id: string): boolean => isWhole || subjects.length === 1 || wanted.has(id)
    // What one round builds may change the variables of others, or refer to what others declare.
    for (;;) {
      const walks = await Promise.all(
        subjects.map((it) => this.#walker.walk(it.artifact, it.configuration, isWanted)),
      )
      const touched = touchedIn(walks)
      const isMissing = (id: string): boolean =>
        !isWanted(id) && walks.some(({ nodes }) => isSkipped(nodes.get(id)))
      let more = [...touched].filter(isMissing)
      if (more.length === 0) more = involvedIn(walks, touched, topics).filter(isMissing)
      if (more.length === 0) return Promise.all(walks.map((walk) => this.#finish(walk, touched)))
      for (const id of more) wanted.add(id)
    }
  }

  async #finish(walk: Walk, touched: ReadonlySet<string>): Promise<Render> {
    const context = { ...walk, helm: this.#helm }
    const finish = async (node: Node): Promise<RenderedKustomization> => {
      const { fault, inputs, applied = [] } = node
      const kustomization = {
        ...node.kustomization,
        // Which files it reads is not known, so any change may touch it.
        isUntouched: !touched.has(node.kustomization.id) && !node.hasUnknownInputs,
      }
      if (fault) return { ...kustomization, ...fault, inputsDigest: inputs?.key }
      const releases = applied.filter(isHelmRelease)
      const charts = await Promise.all(releases.map((release) => renderChart(release, context)))
      return {
        ...kustomization,
        outcome: 'built',
        isSkipped: isSkipped(node),
        objects: applied.map(({ object }) => object),
        charts,
        unknownFields: node.applied ? (inputs?.unknownFields ?? []) : [],
      }
    }
    return { kustomizations: await Promise.all([...walk.nodes.values()].map(finish)) }
  }
}

function isSkipped(node: Node | undefined): boolean {
  return node !== undefined && !node.applied && !node.fault
}

/** The render of a configuration whose source cannot be read: a bucket, or a fetch that failed. */
export function notChecked(configuration: Configuration, problem: Problem): Render {
  const own = ownKustomizations(configuration).map(({ kustomization }) => kustomization)
  return { kustomizations: own.map((it) => ({ ...it, outcome: 'not-checked', problem })) }
}
