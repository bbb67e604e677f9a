import { closest } from '../../config/problems.js'
import type { Comparison } from '../diff/compare.js'
import {
  annotationOf,
  isIgnoredByFlux,
  isUnknown,
  listAt,
  textAt,
  valueAt,
} from '../diff/fields.js'
import { type Entry, type Inventory, keyOf } from '../diff/inventory.js'
import { groupKind, knownKind } from '../diff/kinds.js'
import type { Json, RenderedObject } from '../objects.js'
import { asCode } from '../schemas/values.js'
import { type Facts, type Finding, findingAbout } from './finding.js'

// What Flux's objects name: their sources, and the objects that they wait for.

/** Azure points a release with this annotation at the configuration's own source. */
export const MANAGED_SOURCE = 'clusterconfig.azure.com/use-managed-source'

const KUSTOMIZATION = 'kustomize.toolkit.fluxcd.io/Kustomization'

interface Reference {
  readonly key: string
  readonly kind: string
  readonly namespace: string
  readonly name: string
  /** Its own expression says when the other is ready. */
  readonly hasCondition: boolean
}

/** The `sourceRef` or `chartRef` that Flux follows. */
export function sourceReferenceOf(object: RenderedObject): Json | undefined {
  const { spec } = object.content
  if (knownKind(object) === 'Kustomization') return valueAt(spec, 'sourceRef')
  const isManaged = annotationOf(object, MANAGED_SOURCE) === 'true'
  if (knownKind(object) !== 'HelmRelease' || isManaged) return undefined
  return valueAt(spec, 'chartRef') ?? valueAt(spec, 'chart', 'spec', 'sourceRef')
}

function referenceTo(type: string, written: Json | undefined, from: Entry): Reference[] {
  const name = textAt(written, 'name')
  const namespace = textAt(written, 'namespace') ?? from.namespace
  if (!name || !namespace || isUnknown(type + namespace + name)) return []
  const key = keyOf(from.kustomization, type, namespace, name)
  const hasCondition = Boolean(textAt(written, 'readyExpr'))
  return [{ key, kind: type.replace(/.*\//, ''), namespace, name, hasCondition }]
}

function dependenciesOf(entry: Entry): Reference[] {
  return listAt(entry.object.content, 'spec', 'dependsOn').flatMap((written) =>
    referenceTo(groupKind(entry.object), written, entry),
  )
}

function sourcesOf(entry: Entry): Reference[] {
  const source = sourceReferenceOf(entry.object)
  const kind = textAt(source, 'kind')
  return kind ? referenceTo(`source.toolkit.fluxcd.io/${kind}`, source, entry) : []
}

function referencesOf(entry: Entry): Reference[] {
  return [...sourcesOf(entry), ...dependenciesOf(entry)]
}

function activeIn({ entries }: Inventory): Entry[] {
  return entries.filter(
    ({ object }) =>
      ['Kustomization', 'HelmRelease'].includes(knownKind(object) ?? '') &&
      valueAt(object.content, 'spec', 'suspend') !== true &&
      !isIgnoredByFlux(object),
  )
}

export function referenceFindings(all: Inventory): Finding[] {
  const active = activeIn(all)
  const isMadeByAzure = madeByAzure(all)
  const isMissing = (one: Reference): boolean => !all.byKey.has(one.key) && !isMadeByAzure(one)
  const missing = active
    .filter(({ kustomization }) => !kustomization.isRemote)
    .flatMap((entry) =>
      referencesOf(entry)
        .filter(isMissing)
        .flatMap((one) => undeclared(one, entry, all)),
    )
  return [...cyclesAmong(active), ...missing]
}

/** Azure makes the configuration's source, and names each of its kustomizations after it. */
function madeByAzure({ kustomizations, byKey }: Inventory): (reference: Reference) => boolean {
  const roots = [...kustomizations.values()].filter(({ parent }) => !parent)
  // A root that declares itself has a name of its own, and names the source.
  const named = roots
    .flatMap((root) => byKey.get(keyOf(root, KUSTOMIZATION, root.namespace, root.name)) ?? [])
    .flatMap(sourcesOf)
  return ({ key, kind, namespace, name }) =>
    named.some((source) => source.key === key) ||
    roots.some((root) => {
      if (root.namespace !== namespace) return false
      if (kind === 'Kustomization') return root.name === name
      return /Git|OCI|Bucket/.test(kind) && `${root.name}-`.startsWith(`${name}-`)
    })
}

function cyclesAmong(active: readonly Entry[]): Finding[] {
  const unvisited = new Map(active.map((entry) => [entry.key, entry]))
  const findings: Finding[] = []
  const trail: Entry[] = []
  function visit(key: string): void {
    const entry = unvisited.get(key)
    if (entry) {
      unvisited.delete(key)
      trail.push(entry)
      for (const next of dependenciesOf(entry)) if (!next.hasCondition) visit(next.key)
      trail.pop()
      return
    }
    const start = trail.findIndex((one) => one.key === key)
    const first = trail[start]
    if (!first) return
    const names = [...trail.slice(start), first].map(({ object }) => asCode(object.name))
    findings.push(
      findingAbout(first, 'failure', {
        message: `Its \`dependsOn\` leads back to itself, so it waits for ever: ${names.join(' → ')}.`,
        remedy: 'Remove one of these dependencies.',
      }),
    )
  }
  for (const { key } of active) visit(key)
  return findings
}

/** Only a warning, because another configuration may make it. */
function undeclared(
  { key, kind, namespace, name }: Reference,
  entry: Entry,
  all: Inventory,
): Finding | Finding[] {
  const isUnseen = [...all.kustomizations.values()].some(
    (one) => one.outcome === 'built' && one.isSkipped,
  )
  const namesakes = all.entries.filter(({ object }) => object.kind === kind)
  if (kind === 'HelmRelease' && isUnseen) return []
  if (namesakes.some((one) => isUnknown(`${one.namespace}${one.object.name}`))) return []

  const elsewhere = namesakes.find(({ object }) => object.name === name)?.namespace
  const likely = closest(
    name,
    namesakes.map(({ object }) => object.name),
  )
  let hint = likely ? ` Did you mean \`${likely}\`?` : ''
  if (elsewhere) hint = ` There is one in namespace \`${elsewhere}\`.`
  return findingAbout(entry, 'warning', {
    message: `It needs ${asCode(`${kind} ${namespace}/${name}`)}, which these manifests do not declare.${hint}`,
    remedy:
      'Correct the name, or declare the object. Flux waits until it exists, which is fine only if something else makes it.',
    cause: key,
  })
}

/** What still needs an object that this change deletes. */
export function orphanedReferences(
  { differences }: Comparison,
  desired: Inventory,
  { unknownPrune = [] }: Facts,
): Finding[] {
  const deleted = new Set(
    differences
      .filter(
        ({ action, entry }) =>
          action === 'deleted' && !unknownPrune.includes(entry.kustomization.id),
      )
      .map(({ entry }) => entry.key),
  )
  return activeIn(desired)
    .filter(({ key }) => !deleted.has(key))
    .flatMap((entry) =>
      referencesOf(entry)
        .filter(({ key }) => deleted.has(key))
        .map(({ key, kind, namespace, name }) =>
          findingAbout(entry, 'failure', {
            message: `It needs ${asCode(`${kind} ${namespace}/${name}`)}, which this change deletes.`,
            remedy: 'Keep that object, or remove the reference to it.',
            cause: key,
          }),
        ),
    )
}
