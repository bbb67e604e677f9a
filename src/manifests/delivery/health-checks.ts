import { isDeepStrictEqual } from 'node:util'
import { input } from '../../core/wording.js'
import { firstNames } from '../../report/text.js'
import type { Comparison, Sides } from '../diff/compare.js'
import { annotationOf, listAt, textAt } from '../diff/fields.js'
import { declarationIn, type Entry, grouped, labelOf, ownerOf } from '../diff/inventory.js'
import { knownKind } from '../diff/kinds.js'
import { specAt } from '../diff/releases.js'
import { type Finding, findingAbout } from '../findings/finding.js'
import type { RenderedKustomization } from '../objects.js'

// Which workloads a change touches, and whose health check would notice if they never started.

const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job', 'Pod']
const MAX_NAMES = 30

export function healthChecksOf(
  comparison: Comparison,
  sides: Sides,
): { workloads: Record<string, string[]>; unchecked: string[]; findings: Finding[] } {
  const listed = listedForChecks(sides)
  const touched = touchedWorkloads(comparison)
  const gaps = touched.flatMap((entry) => {
    const gap = listed.has(labelOf(entry)) ? undefined : gapOf(entry, sides)
    return gap ? [{ ...gap, entry }] : []
  })
  const findings = [...grouped(gaps, ({ remedy }) => remedy).values()].flatMap((group) => {
    const labels = group.map(({ entry }) => labelOf(entry))
    const names = firstNames(labels, MAX_NAMES, (name) => `\`${name}\``)
    const message = `Nothing checks the health of ${names}, so Flux is Ready even if no pod starts.`
    return group
      .slice(0, 1)
      .map(({ at, remedy }) => findingAbout(at, 'warning', { message, remedy }))
  })
  const unchecked = new Set(gaps.map(({ entry }) => entry))
  const checked = touched.filter((entry) => !unchecked.has(entry))
  return {
    workloads: suspectsOf(checked, comparison, sides),
    unchecked: [...unchecked].slice(0, MAX_NAMES).map(labelOf),
    findings,
  }
}

function isWorkload({ object }: Entry): boolean {
  // Helm waits for a hook whatever the release says.
  return WORKLOADS.includes(knownKind(object) ?? '') && !annotationOf(object, 'helm.sh/hook')
}

/** A release whose chart was not rendered stands for its workloads. */
function touchedWorkloads({ differences, releases }: Comparison): Entry[] {
  const changed = differences.filter(
    ({ action, entry, old }) =>
      isWorkload(entry) &&
      (action === 'added' || (old && !isDeepStrictEqual(specAt(old), specAt(entry)))),
  )
  const unrendered = releases.filter(
    ({ change, hasNewChart, mayHaveNewValues }) =>
      change?.isRendered === false && (hasNewChart || mayHaveNewValues),
  )
  return [...changed, ...unrendered].map(({ entry }) => entry)
}

/** The labels in each nested Kustomization's `healthChecks`, which `wait: true` overrides. */
function listedForChecks({ desired }: Sides): Set<string> {
  const labels = [...desired.kustomizations.values()].flatMap((one) => {
    const declaration = one.wait || one.isSuspended ? undefined : declarationIn(desired, one)
    return listAt(declaration && specAt(declaration), 'healthChecks')
      .filter((ref) => textAt(ref, 'kind') !== 'HelmRelease')
      .map(
        (ref) =>
          `${textAt(ref, 'kind')} ${textAt(ref, 'namespace') ?? one.namespace}/${textAt(ref, 'name')}`,
      )
  })
  return new Set(labels)
}

/** The object that would have to ask for the check, and the line that does. */
function gapOf(
  entry: Entry,
  { running, desired }: Sides,
): { at: Entry; remedy: string } | undefined {
  const release = entry.chart ? entry : entry.release
  if (release) {
    const action = running.byKey.has(release.key) ? 'upgrade' : 'install'
    const flags = ['disableWait', ...(entry.object.kind === 'Job' ? ['disableWaitForJobs'] : [])]
    const flag = flags.find((name) => specAt(release, action, name) === true)
    const remedy = `Set \`spec.${action}.${flag}: false\` in \`${labelOf(release)}\`.`
    return flag ? { at: release, remedy } : undefined
  }
  const { kustomization } = entry
  if (kustomization.wait !== false) return undefined
  const declaration = declarationIn(desired, kustomization)
  const remedy = declaration
    ? `Add \`wait: true\` under \`spec\` in \`${ownerOf(entry)}\`.`
    : `Give \`${ownerOf(entry)}\` the setting \`wait: true\` in ${input('kustomizations')}.`
  return { at: declaration ?? entry, remedy }
}

/** For each of the configuration's own kustomizations, where to look first if its check fails. */
function suspectsOf(
  checked: readonly Entry[],
  { differences }: Comparison,
  { desired }: Sides,
): Record<string, string[]> {
  const rootOf = (one: RenderedKustomization): string => {
    const parent = desired.kustomizations.get(one.parent ?? '')
    return parent ? rootOf(parent) : `Kustomization ${one.id}`
  }
  const othersWithHealth = differences
    .filter(({ action }) => action === 'added' || action === 'changed')
    .map(({ entry }) => entry)
    .filter(({ object }) => [undefined, 'PersistentVolumeClaim'].includes(knownKind(object)))
  // A later list takes the place of an earlier one.
  const lists = [desired.entries.filter(isWorkload), [...checked, ...othersWithHealth]]
  const groups = lists.flatMap((list) => [...grouped(list, (one) => rootOf(one.kustomization))])
  return Object.fromEntries(
    groups.map(([root, entries]) => [root, entries.slice(0, MAX_NAMES).map(labelOf)]),
  )
}
