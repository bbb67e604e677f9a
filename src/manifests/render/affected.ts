import { posix } from 'node:path'
import type { JsonObject } from '../objects.js'
import type { Artifact } from './artifact.js'
import { listOf, objectOf, textOf } from './go-yaml.js'
import type { Topic } from './mentions.js'
import { type Applied, VARIABLE_NAME } from './post-build.js'
import { contentOf } from './sources.js'
import type { Node, Walk } from './walk.js'

// Decides which kustomizations a change can affect. The first walk is of the desired commit, and
// the others are of those that it is compared with.

const CRD = 'CustomResourceDefinition'
const NAME_HASH = /-[2456789bcdfghkmt]{10}$/

/** Those whose objects may differ between the commits, or that only some of the commits have. */
export function touchedIn(walks: readonly Walk[]): Set<string> {
  const ids = new Set(walks.flatMap(({ nodes }) => [...nodes.keys()]))
  if (walks.length === 1) return ids
  const isTouched = (id: string): boolean =>
    new Set(walks.map(({ nodes }) => fingerprintOf(nodes.get(id)))).size > 1
  return new Set([...ids].filter(isTouched))
}

function fingerprintOf(node: Node | undefined): string {
  if (!node) return ''
  const { origin, ...declared } = node.kustomization
  const { interval, retryInterval, timeout, postBuild, ...spec } = node.spec
  const { values = new Map(), hasOthers, isStrict } = node.variables ?? {}
  // What is not yet fetched may use any variable.
  const isSeen = node.mentions && node.inputs?.unfetched.length === 0 && !node.inputs.fault
  const used = isSeen && values.size > 0 ? (node.mentions?.variables ?? []) : [...values.keys()]
  return JSON.stringify([
    [declared, spec, node.inputs?.key, node.obstacle?.message, contentOf(node.source)],
    [
      values.size > 0,
      hasOthers,
      isStrict,
      [...values.keys()].filter((it) => !VARIABLE_NAME.test(it)),
    ],
    used.map((name) => [values.has(name), values.get(name)]),
  ])
}

/** The skipped kustomizations that may have to do with what was built, or with these topics. */
export function involvedIn(
  walks: readonly Walk[],
  touched: ReadonlySet<string>,
  more: readonly Topic[],
): string[] {
  const nodes = walks.flatMap((walk) => [...walk.nodes.values()])
  const skipped = nodes.filter(({ applied, fault }) => !applied && !fault)
  if (skipped.length === 0) return []
  // Whatever lives in a Namespace or is of a CRD's kind goes with it, Kustomizations included.
  const [kept = [], ...earlier] = walks.map(holdersIn)
  if (earlier.flat().some((holder) => !kept.includes(holder))) {
    return skipped.map(({ kustomization }) => kustomization.id)
  }
  const all = [
    ...more,
    ...[...touched].flatMap((id) => differingIn(walks, id)).flatMap(topicsAbout),
    ...walks.flatMap((walk) =>
      [...walk.nodes].flatMap(([id, node]) => referencesOf(node, walk, touched.has(id))),
    ),
  ]
  const topics = [...new Map(all.map((it) => [`${it.kind} ${it.name}`, it])).values()]
  // A skipped kustomization is the same in each commit.
  return [...new Map(skipped.map((node) => [node.kustomization.id, node]))].flatMap(
    ([id, node]) => {
      const mentions = node.mentions?.with(node.variables?.values ?? new Map())
      return mentions?.hasKustomizations || topics.some((topic) => mentions?.has(topic)) ? id : []
    },
  )
}

function holdersIn({ nodes }: Walk): string[] {
  return [...nodes.values()]
    .flatMap(({ applied = [] }) => applied)
    .flatMap(({ object: { kind, name } }) =>
      kind === CRD || kind === 'Namespace' ? `${kind} ${name}` : [],
    )
}

function differingIn(walks: readonly Walk[], id: string): JsonObject[] {
  const sides = walks.map(({ nodes }) => {
    const objects = nodes.get(id)?.applied ?? []
    return new Map(objects.map(({ whole }) => [JSON.stringify(whole), whole]))
  })
  return sides.flatMap((side) =>
    [...side].flatMap(([text, whole]) => (sides.every((other) => other.has(text)) ? [] : [whole])),
  )
}

/** Whatever else declares the object, refers to it or defines its kind. */
function topicsAbout({ apiVersion, kind, metadata, spec }: JsonObject): Topic[] {
  const { group, names } = objectOf(spec)
  const ownGroup = /^(.+\..+)\//.exec(textOf(apiVersion) ?? '')?.[1]
  return [
    named({ kind, name: objectOf(metadata).name }),
    ...(ownGroup ? [{ kind: CRD, name: ownGroup }] : []),
    ...(kind === CRD ? [named({ kind: objectOf(names).kind, name: group })] : []),
  ]
}

/**
 * The objects that decide what a kustomization or one of its releases makes. For an untouched one,
 * no second declaration is sought of what is found: each such build would lead to more.
 */
function referencesOf({ spec, applied = [] }: Node, walk: Walk, isTouched: boolean): Topic[] {
  const ofObject = ({ whole, object }: Applied): JsonObject[] => {
    if (!object.apiVersion.includes('.toolkit.fluxcd.io/')) return []
    const { chart, chartRef, sourceRef, valuesFrom } = objectOf(whole.spec)
    const chartSource = objectOf(objectOf(chart).spec).sourceRef
    return [chartSource, chartRef, sourceRef, ...listOf(valuesFrom)]
      .map(objectOf)
      .filter((it) => isTouched || !walk.declarations.find(it, object.namespace ?? ''))
  }
  const variables = listOf(objectOf(spec.postBuild).substituteFrom).map(objectOf)
  return [...variables, ...applied.flatMap(ofObject)].filter(({ kind }) => kind).map(named)
}

function named({ kind, name }: JsonObject): Topic {
  return { kind: String(kind), name: String(name ?? '').replace(NAME_HASH, '') }
}

/** The releases that the repository's own charts can reach, although no manifest changes. */
export async function chartTopics(artifacts: readonly Artifact[]): Promise<Topic[]> {
  const paths = [...new Set(artifacts.flatMap((artifact) => artifact.paths))]
  const charts = paths.filter((path) => /(^|\/)Chart\.yaml$|\.tgz$|\.tar\.gz$/.test(path))
  if (charts.length === 0) return []
  const changed = paths.filter(
    (path) => new Set(artifacts.map((artifact) => artifact.entryOf(path)?.id)).size > 1,
  )
  const isChanged = (chart: string): boolean => {
    const start = chart.replace(/Chart\.yaml$/, '')
    return changed.some((path) => path.startsWith(start) || path.endsWith('.sourceignore'))
  }
  // A chart that takes another from the repository may change with any of them.
  const takesOthers = async (chart: string): Promise<boolean> => {
    const artifact = artifacts.find((it) => it.typeOf(chart) === 'file')
    if (!artifact || !chart.endsWith('.yaml')) return false
    const list = posix.join(posix.dirname(chart), 'requirements.yaml')
    return artifact.typeOf(list) === 'file' || (await artifact.text(chart)).includes('file://')
  }
  const isAnyChanged = charts.some(isChanged)
  const reached = await Promise.all(
    charts.map(async (chart) =>
      isChanged(chart) || (isAnyChanged && (await takesOthers(chart))) ? [chart] : [],
    ),
  )
  return [
    ...reached.flat().map((chart) => ({
      kind: 'HelmRelease',
      name: posix.basename(chart.replace(/Chart\.yaml$/, '')),
    })),
    // These may read any file, and under `Revision` each commit is a new version.
    ...['valuesFiles', 'Revision'].map((name) => ({ kind: 'HelmRelease', name })),
    { kind: 'HelmChart' },
  ]
}
