import { Memo } from '../../services/cache.js'
import type { Fetcher } from '../../services/downloads/fetcher.js'
import type { Machine } from '../../services/git/programs.js'
import type { Snapshot } from '../../services/git/snapshot.js'
import { grouped } from '../diff/inventory.js'
import type { Chart, Render, RenderedKustomization, RenderedObject } from '../objects.js'
import { chartTopics, involvedIn, touchedIn } from './affected.js'
import { Artifact } from './artifact.js'
import { Charts, type PlannedRelease } from './charts/charts.js'
import { Helm } from './charts/helm.js'
import { type Configuration, ownKustomizations } from './declared.js'
import { Kustomize } from './kustomize.js'
import type { Topic } from './mentions.js'
import type { Judgement } from './outcome.js'
import type { Applied } from './post-build.js'
import { PrivateCopies } from './private-copy.js'
import { labelOfReference, Sources } from './sources.js'
import { type Node, placeIn, type Walk, Walker } from './walk.js'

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
  readonly #charts: Charts
  readonly sources: Sources
  readonly kustomize: Kustomize

  /** Without `fetcher`, nothing is fetched. */
  constructor(machine: Machine, fetcher?: () => Promise<Fetcher>) {
    const copies = new PrivateCopies(machine)
    this.kustomize = new Kustomize(copies)
    this.sources = new Sources(fetcher)
    this.#walker = new Walker(this.kustomize, this.sources)
    this.#charts = new Charts(new Helm(copies), this.kustomize, this.sources)
  }

  /** Everything in one commit. */
  async render(snapshot: Snapshot, configuration: Configuration): Promise<Render> {
    const [render] = await this.compare([{ artifact: await Artifact.of(snapshot), configuration }])
    return render as Render
  }

  /**
   * Renders a commit and those that it will be compared with, and skips what their differences cannot affect, unless
   * `isWhole`. Rejects only if the run is cancelled. Any other fault is a kustomization's outcome.
   */
  async compare(subjects: readonly Subject[], isWhole = false): Promise<Render[]> {
    const artifacts = subjects.map(({ artifact }) => artifact)
    const topics = await this.#chartTopics.get(artifacts.map(({ key }) => key).join(), () =>
      chartTopics(artifacts),
    )
    const wanted = new Set<string>()
    const isWanted = (id: string): boolean => subjects.length === 1 || wanted.has(id)
    // What one round builds may change the variables of others, or refer to what others declare.
    for (;;) {
      const walks = await Promise.all(
        subjects.map((it) =>
          this.#walker.walk(it.artifact, it.configuration, { isWanted, isWhole }),
        ),
      )
      const touched = touchedIn(walks)
      const wants = (ids: readonly string[]): boolean => {
        const more = ids.filter(
          (id) => !isWanted(id) && walks.some(({ nodes }) => isSkipped(nodes.get(id))),
        )
        for (const id of more) wanted.add(id)
        return more.length > 0
      }
      if (wants([...touched]) || wants(involvedIn(walks, touched, topics))) continue

      const releases = await Promise.all(walks.map((walk) => this.#releasesIn(walk)))
      const isTouched = touchedAmong(releases)
      // A release that a failed build hides is not being removed.
      const isBroken = [...touched].some(
        (id) => walks[0]?.nodes.get(id)?.fault?.outcome === 'failed',
      )
      const mayFetch = (release: PlannedRelease): boolean =>
        isTouched(release) && (!isBroken || releases[0]?.has(idOf(release.applied)) === true)
      const all = releases.flatMap((side) => [...side.values()].flat())
      const groups = await Promise.all(
        all.map((it) => this.#charts.groupsAskedBy(it, mayFetch(it))),
      )
      const crds = groups.flat().map((name) => ({ kind: 'CustomResourceDefinition', name }))
      if (crds.length > 0 && wants(involvedIn(walks, touched, crds))) continue

      const chartOf = async (release: PlannedRelease): Promise<Chart> => ({
        ...(await this.#charts.render(release, mayFetch(release))),
        isUntouched: !isTouched(release),
      })
      return Promise.all(
        walks.map(async ({ nodes }, side) => {
          const planned = [...(releases[side]?.values() ?? [])].flat()
          const charts = await Promise.all(planned.map(chartOf))
          const byRelease = new Map(charts.map((chart) => [chart.release, chart]))
          return { kustomizations: [...nodes.values()].map((it) => finish(it, touched, byRelease)) }
        }),
      )
    }
  }

  /** By `namespace/name`, which a release that is declared twice shares. */
  async #releasesIn(walk: Walk): Promise<Map<string, PlannedRelease[]>> {
    const releases = [...walk.nodes.values()].flatMap(({ applied = [] }) =>
      applied.filter(isHelmRelease),
    )
    const planned = await Promise.all(releases.map((release) => this.#charts.plan(release, walk)))
    return grouped(planned, ({ applied }) => idOf(applied))
  }
}

function isHelmRelease({ object }: Applied): boolean {
  return object.kind === 'HelmRelease' && object.apiVersion.startsWith('helm.toolkit.fluxcd.io/')
}

function idOf({ object }: Applied): string {
  return `${object.namespace}/${object.name}`
}

function touchedAmong(
  sides: readonly ReadonlyMap<string, readonly PlannedRelease[]>[],
): (release: PlannedRelease) => boolean {
  return ({ applied, key }) =>
    sides.length === 1 ||
    sides.some((side) => !side.get(idOf(applied))?.some((it) => it.key === key))
}

function finish(
  node: Node,
  touched: ReadonlySet<string>,
  charts: ReadonlyMap<RenderedObject, Chart>,
): RenderedKustomization {
  const { fault, inputs, applied, sourceRef, isForeign, hasUnknownInputs } = node
  const { id, namespace } = node.kustomization
  const kustomization = {
    ...node.kustomization,
    ...(sourceRef && isForeign && { source: labelOfReference(sourceRef, namespace) }),
    isUntouched: !touched.has(id) && !hasUnknownInputs,
  }
  if (fault) return { ...kustomization, ...fault, inputsDigest: inputs?.key ?? node.possibleInputs }
  const objects = (applied ?? []).map(({ object }) => object)
  const { unknownFields = [], unfetched = [] } = (applied && inputs) ?? {}
  return {
    ...kustomization,
    outcome: 'built',
    isSkipped: !applied,
    objects,
    charts: objects.flatMap((object) => charts.get(object) ?? []),
    unknownFields: isForeign ? [] : unknownFields,
    unfetched: unfetched.map(({ url, problem }) => ({
      url,
      problem: { ...problem, file: placeIn(node, problem.file) },
    })),
  }
}

function isSkipped(node: Node | undefined): boolean {
  return node !== undefined && !node.applied && !node.fault
}

/** The render of a configuration whose source cannot be read. `isSure` if Flux cannot either. */
export function unread(configuration: Configuration, { isSure, problem }: Judgement): Render {
  const outcome = isSure ? 'failed' : 'not-checked'
  const own = ownKustomizations(configuration).map(({ kustomization }) => kustomization)
  return { kustomizations: own.map((it) => ({ ...it, outcome, problem })) }
}
