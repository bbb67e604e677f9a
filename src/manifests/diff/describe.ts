import { isDeepStrictEqual } from 'node:util'
import { type ManifestsDiff, OBJECT_ACTIONS, type ObjectChange } from '../../core/manifests.js'
import { firstNames } from '../../report/text.js'
import { dataAtStake } from '../losses/stakes.js'
import type { Json, JsonObject } from '../objects.js'
import { type Comparison, type Difference, keyWithoutHash } from './compare.js'
import { isObject, valueAt } from './fields.js'
import { imageChanges } from './images.js'
import { labelOf, mayDiffer } from './inventory.js'
import type { Veil } from './veil.js'
import { unifiedDiff } from './yaml.js'

// These keep a result small enough for a Report. `manifests-file` has every object whole.
const MAX_OBJECTS = 500
const MAX_IMAGES = 100
const MAX_DIFF_LINES = 300
const MAX_DELETED_LINES = 30
const MAX_LINE_LENGTH = 300
const MAX_DIFF_CHARACTERS = 200_000
const MAX_NAMES = 5

/** Most charts put these on every object, so that an upgrade changes them all. */
const VERSION_LABELS = ['helm.sh/chart', 'chart', 'app.kubernetes.io/version']

/** The two steps from what runs to the merged pull request. */
export interface Steps {
  readonly toBase: Comparison
  readonly fromBase: Comparison
}

export function describeDiff(whole: Comparison, veil: Veil, steps?: Steps): ManifestsDiff {
  const { differences } = whole
  const originOf = originsIn(steps)
  const isFromBase = (one: Difference): boolean => originOf(one) === 'base'
  const relabelled = new Set(differences.filter(isRelabelled))
  const rank = (one: Difference): number =>
    (relabelled.has(one) ? OBJECT_ACTIONS.length : OBJECT_ACTIONS.indexOf(one.action)) * 4 +
    (dataAtStake(one.entry.object) ? 0 : 2) +
    Number(isFromBase(one))
  const renamed = new Map(
    differences.flatMap(({ old, entry }) =>
      old && old.key !== entry.key ? [[old.object.name, entry.object.name]] : [],
    ),
  )
  let room = MAX_DIFF_CHARACTERS
  const objects = differences
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MAX_OBJECTS)
    .map((one): ObjectChange => {
      let told: Text = { remark: 'Its diff is cut.' }
      if (relabelled.has(one)) told = { isRelabelled: true }
      else if (room > 0) told = textOf(one, renamed, veil)
      const { remark, ...text } = told
      room -= text.diff?.length ?? 0
      const doubt =
        one.action !== 'deleted' && mayDiffer(one.entry) && 'It may differ in the cluster.'
      const note = [one.note, remark, doubt].filter(Boolean).join(' ') || undefined
      return { action: one.action, object: labelOf(one.entry), note, ...text, from: originOf(one) }
    })
  const counts = { deleted: 0, orphaned: 0, changed: 0, moved: 0, added: 0 }
  for (const { action } of differences) counts[action]++
  return {
    counts,
    fromBase: differences.filter(isFromBase).length,
    images: imageChanges(differences, isFromBase)
      .slice(0, MAX_IMAGES)
      .map(({ before, after, ...rest }) => ({
        ...rest,
        before: before && veil.text(before),
        after: after && veil.text(after),
      })),
    objects,
    releases: whole.releases.flatMap(({ change }) => change ?? []),
    unknowns: [...whole.unknowns, ...unseenIn(whole)],
  }
}

function originsIn(steps: Steps | undefined): (one: Difference) => ObjectChange['from'] {
  if (!steps || steps.toBase.differences.length === 0) return () => undefined
  const keysOf = ({ differences }: Comparison): Set<string> =>
    new Set(differences.map(({ entry }) => keyWithoutHash(entry)))
  const [ofBase, ofPullRequest] = [keysOf(steps.toBase), keysOf(steps.fromBase)]
  return ({ entry }) => {
    const key = keyWithoutHash(entry)
    if (ofPullRequest.has(key)) return ofBase.has(key) ? 'both' : 'pull-request'
    return ofBase.has(key) ? 'base' : undefined
  }
}

/**
 * The old content with the new version labels, so that they make no lines of diff. Those of a pod's
 * template stay, because they restart the pods.
 */
function withVersionLabels({ old, entry }: Difference): JsonObject | undefined {
  const content = old?.object.content
  const metadata = content?.metadata
  if (!entry.release || !isObject(metadata) || !isObject(metadata.labels)) return content
  const labels = Object.entries(metadata.labels).map(([key, value]) => {
    const next = valueAt(entry.object.content, 'metadata', 'labels', key)
    return [key, VERSION_LABELS.includes(key) ? (next ?? value) : value] as const
  })
  return { ...content, metadata: { ...metadata, labels: Object.fromEntries(labels) } }
}

function isRelabelled(one: Difference): boolean {
  const { action, old, entry, note } = one
  if (action !== 'changed' || note || !entry.release) return false
  return (
    old?.object.secret?.digest === entry.object.secret?.digest &&
    isDeepStrictEqual(withVersionLabels(one), entry.object.content)
  )
}

type Text = Pick<ObjectChange, 'diff' | 'cutLines' | 'isRelabelled'> & { readonly remark?: string }

function textOf(one: Difference, renamed: ReadonlyMap<string, string>, veil: Veil): Text {
  const { action, old, entry } = one
  if (action === 'orphaned' || action === 'moved') return {}
  if (entry.object.secret || old?.object.secret) return {}
  const followed = new Set<string>()
  const [was, will] = [withNames(withVersionLabels(one), renamed, followed), entry.object.content]
  const [before, after] = [was === undefined ? undefined : veil.object(was), veil.object(will)]
  const lines =
    action === 'deleted'
      ? unifiedDiff(after.shown, undefined)
      : unifiedDiff(before?.shown, after.shown)
  followed.delete(entry.object.name)
  const hidesChange = before && !isDeepStrictEqual(before.hidden, after.hidden)
  const remark =
    [
      followed.size > 0 && `It now refers to ${some([...followed])}.`,
      hidesChange && 'A value that is not shown changes.',
    ]
      .filter(Boolean)
      .join(' ') || undefined
  if (lines.length === 0) return { remark }
  const shown = lines
    .slice(0, action === 'deleted' ? MAX_DELETED_LINES : MAX_DIFF_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line))
  return { remark, diff: shown.join('\n'), cutLines: lines.length - shown.length || undefined }
}

/** The old content with generated objects' new names, so that references make no lines of diff. */
function withNames(
  value: Json | undefined,
  renamed: ReadonlyMap<string, string>,
  followed: Set<string>,
): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withNames(item, renamed, followed) ?? null)
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, withNames(inner, renamed, followed)]),
    )
  }
  const name = typeof value === 'string' ? renamed.get(value) : undefined
  if (name) followed.add(name)
  return name ?? value
}

/** Only what the change touches. A release says itself whether its chart was rendered. */
function unseenIn({ releases, differences }: Comparison): string[] {
  const stale = releases
    .filter(({ isStale, change }) => isStale && change?.isRendered)
    .map(({ chart }) => chart.name)
  const variables = [...new Set(differences.flatMap(({ entry }) => entry.object.unknownVariables))]
  const sentence = (words: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${words}: ${some(names)}.`] : []
  return [
    ...sentence('The diff shows edits to charts that Flux will not package again', stale),
    ...sentence('Variables whose values are not known are compared by name', variables),
  ]
}

/** The first few names as code, and how many more there are. */
export function some(names: readonly string[]): string {
  return firstNames(names, MAX_NAMES, (name) => `\`${name}\``)
}
