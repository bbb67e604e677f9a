import { isDeepStrictEqual } from 'node:util'
import type { Loss } from '../../core/change.js'
import { isSameRepository } from '../../core/git-url.js'
import type { Sides } from '../diff/compare.js'
import { some } from '../diff/describe.js'
import { listAt, textAt, valueAt } from '../diff/fields.js'
import { declarationIn, type Entry, type Inventory, labelOf, sourceOf } from '../diff/inventory.js'
import { inputKeyOf, valuesOf } from '../diff/release-values.js'
import type { Release } from '../diff/releases.js'
import type { IdleTemplate, Json, RenderedKustomization } from '../objects.js'
import { namesOf, namesOfKustomization } from './names.js'
import { dataAtStake, mayMakeData } from './stakes.js'
import { riskyValues } from './values.js'

// Changes to something that stays and whose objects could not be seen. Not knowing is not safe.

/** The fields of a Kustomization that decide which objects it applies, and under which names. */
const SELECTING = ['path', 'targetNamespace', 'namePrefix', 'nameSuffix', 'components']

/** The parts of an address that choose a version of the same thing. */
const VERSIONS = /v?\d+(\.\d+)+(-[a-z]+\.?\d*)?|\b[\da-f]{40}\b|[?&](ref|version)=[^&]*/g

const KEEP =
  'To keep its data, first deploy the annotation `helm.sh/resource-policy: keep` on what holds it.'

export function unseenLosses(sides: Sides, releases: readonly Release[]): Loss[] {
  return [
    ...[...sides.desired.kustomizations.values()].flatMap((one) => ofBuild(one, sides) ?? []),
    ...[...sides.running.kustomizations.values()].flatMap((one) => ofRemoval(one, sides) ?? []),
    ...sides.running.entries.flatMap((one) => ofUnknownName(one, sides) ?? []),
    ...releases.flatMap((one) => ofChart(one, sides) ?? ofPartialChart(one, sides) ?? []),
  ]
}

/** One of the configuration's own kustomizations goes. No manifest declares those. */
function ofRemoval(old: RenderedKustomization, { desired }: Sides): Loss | undefined {
  const isRemoved = !old.parent && !desired.kustomizations.has(old.id)
  if (!isRemoved || !old.prune || old.outcome === 'built') return undefined
  return {
    names: [old.name],
    description: `Kustomization ${old.id} is removed with all that it applied, which could not be seen: ${old.problem.message}`,
    remedy: 'To keep it, first deploy without `prune`.',
  }
}

/** An object that takes its name from an unread variable may get another when its inputs change. */
function ofUnknownName(entry: Entry, { running, desired, removals }: Sides): Loss | undefined {
  const { object, namespace, kustomization: old } = entry
  const next = desired.kustomizations.get(old.id)
  const isUnknown =
    object.unknownVariables.length > 0 && `${namespace}/${object.name}`.includes('${')
  if (!isUnknown || !next || !removals.prunes(old, next) || !dataAtStake(object)) return undefined
  if (removals.withOwner(entry).action === 'orphaned') return undefined
  const inputsOf = (one: RenderedKustomization, all: Inventory): unknown[] =>
    (one.substituteFrom ?? []).map((ref) => {
      const key = inputKeyOf(one, one.namespace, ref)
      return [key, all.byKey.get(key)?.[0]?.object.secret?.digest]
    })
  const after = inputsOf(next, desired)
  if (inputsOf(old, running).every((one) => after.some((it) => isDeepStrictEqual(it, one)))) {
    return undefined
  }
  return {
    names: namesOfKustomization(old),
    description: `${labelOf(entry)} takes its name from a variable that could not be seen, and whose source changes. Under another name it is deleted.`,
    remedy:
      'To keep it, first deploy the annotation `kustomize.toolkit.fluxcd.io/prune: disabled` on it.',
  }
}

function ofBuild(next: RenderedKustomization, sides: Sides): Loss | undefined {
  const old = sides.running.kustomizations.get(next.id)
  if (!old || next.isUntouched || !(sides.removals.prunes(old, next) || next.force)) {
    return undefined
  }
  const names = namesOfKustomization(next)
  const name = `Kustomization ${next.id}`
  if (old.outcome === 'built' && next.outcome === 'built') {
    const kept = new Set(next.unfetched?.map(({ url }) => url.replace(VERSIONS, '')))
    const dropped = old.unfetched?.filter(({ url }) => !kept.has(url.replace(VERSIONS, ''))) ?? []
    if (dropped.length === 0) return undefined
    const shown = dropped.map(({ url }) => url.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, ''))
    return {
      names,
      description: `${name} prunes what came from ${some(shown)}, which could not be seen and may hold data.`,
      remedy: 'To keep it, first deploy without `prune`.',
    }
  }
  // Flux deletes nothing while a build fails.
  if (old.outcome === 'built' && next.outcome === 'failed') return undefined
  const unbuilt = next.outcome === 'built' ? old : next
  const what = touched(old, next, sides)
  if (!what || unbuilt.outcome === 'built') return undefined
  const side = unbuilt === old ? 'what runs now' : 'the new one'
  return {
    names,
    description: `${name} gets ${what}, and may delete data. The build of ${side} could not be seen: ${unbuilt.problem.message}`,
    remedy: unbuilt.problem.remedy,
  }
}

/** What the change does to a kustomization, short of giving it a new version of its source. */
function touched(
  old: RenderedKustomization,
  next: RenderedKustomization,
  { running, desired }: Sides,
): string | undefined {
  if (old.inputsDigest !== next.inputsDigest && !isUnread(old) && !isUnread(next)) {
    return 'changed files'
  }
  const [before, after] = [declarationIn(running, old), declarationIn(desired, next)]
  if (!before || !after) return old.path === next.path ? undefined : 'another path'
  const [was, will] = [before.object.content.spec, after.object.content.spec]
  const plain = (value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/^\.?\/|\/$/g, '') : value
  const field = SELECTING.find(
    (it) => !isDeepStrictEqual(plain(valueAt(was, it)), plain(valueAt(will, it))),
  )
  if (field) return `another \`${field}\``
  const [from, to] = [
    sourceOf(before, valueAt(was, 'sourceRef'), running),
    sourceOf(after, valueAt(will, 'sourceRef'), desired),
  ]
  const isSameSource =
    from && to
      ? isSameContent(from, to)
      : isDeepStrictEqual(valueAt(was, 'sourceRef', 'name'), valueAt(will, 'sourceRef', 'name'))
  if (!isSameSource) return 'another source'
  const deletions = (spec: typeof was): unknown[] =>
    listAt(spec, 'patches').filter((it) => /\$patch"?: *"?delete/.test(textAt(it, 'patch') ?? ''))
  const isNew = (patch: unknown): boolean =>
    !deletions(was).some((it) => isDeepStrictEqual(it, patch))
  return deletions(will).some(isNew) ? 'a patch that deletes' : undefined
}

/** It reads no files of this repository that are known. */
function isUnread({ outcome, inputsDigest, source }: RenderedKustomization): boolean {
  return source !== undefined || (outcome !== 'built' && inputsDigest === undefined)
}

function isSameContent(from: Entry, to: Entry): boolean {
  const [was, will] = [from.object.content.spec, to.object.content.spec]
  const [before, after] = [textAt(was, 'url'), textAt(will, 'url')]
  return (
    (before === after || isSameRepository(before, after)) &&
    ['bucketName', 'ignore'].every((field) => valueAt(was, field) === valueAt(will, field))
  )
}

function ofChart({ entry, old, chart, change, isStale }: Release, sides: Sides): Loss | undefined {
  if (!change || !old?.chart) return undefined
  const unseen = [chart, old.chart].find(({ outcome }) => outcome !== 'rendered')
  // Helm changes nothing with a chart that does not render.
  if (!unseen || unseen.outcome === 'rendered' || chart.outcome === 'failed') return undefined
  const [before, after] = [old.chart.files, chart.files]
  const paths = riskyValues(...valuesOfBoth(old, entry, sides), {
    isOurs: Boolean(before ?? after),
  })
  const hasNewFiles = before?.digest !== after?.digest && !isStale
  if (!hasNewFiles && paths.length === 0) return undefined
  const what = hasNewFiles ? 'a changed chart' : `new values for ${some(paths)}`
  return {
    names: namesOf(entry),
    description: `${labelOf(entry)} gets ${what}, and Helm deletes what the chart no longer makes. That could not be seen: ${unseen.problem.message}`,
    remedy: KEEP,
  }
}

function valuesOfBoth(old: Entry, next: Entry, { running, desired }: Sides): [Json, Json] {
  return [valuesOf(old, running).merged, valuesOf(next, desired).merged]
}

/** A value that only the cluster has may turn on a template that made nothing here. */
function ofPartialChart({ entry, old, chart, change }: Release, sides: Sides): Loss | undefined {
  if (!change || old?.chart?.outcome !== 'rendered' || chart.outcome !== 'rendered') {
    return undefined
  }
  const atStake = old.chart.idleTemplates?.filter(({ text }) => mayMakeData(text)) ?? []
  if (atStake.length === 0) return undefined
  const [was, will] = [old.object.content.spec, entry.object.content.spec]
  const isEdited = ({ path, text }: IdleTemplate): boolean =>
    !chart.idleTemplates?.some((it) => it.path === path && it.text === text)
  const losesSource = listAt(was, 'valuesFrom').some(
    (from) => !listAt(will, 'valuesFrom').some((it) => isDeepStrictEqual(it, from)),
  )
  const paths = riskyValues(...valuesOfBoth(old, entry, sides), { isOurs: false })
  const hasEdits = chart.files?.digest !== old.chart.files?.digest && atStake.some(isEdited)
  if (!hasEdits && !losesSource && paths.length === 0) return undefined
  return {
    names: namesOf(entry),
    description: `${labelOf(entry)} takes values from the cluster, so it could not be seen whether it runs ${some(atStake.map(({ path }) => path))}. This change may delete what that makes.`,
    remedy: KEEP,
  }
}
