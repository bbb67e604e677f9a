import { isDeepStrictEqual } from 'node:util'
import { formatDuration, MINUTE } from '../../core/clock.js'
import { type Delivery, type LateReader, WATCH_LABEL, watchRemedy } from '../../core/delivery.js'
import { parseGoDuration } from '../../core/go-duration.js'
import type { Comparison, Difference, Sides } from '../diff/compare.js'
import { isObject, listAt, textAt, valueAt } from '../diff/fields.js'
import { declarationIn, type Entry, grouped, labelOf, ownerOf } from '../diff/inventory.js'
import { inputKeyOf, inputOf } from '../diff/release-values.js'
import { type Release, specAt } from '../diff/releases.js'
import { type Finding, findingAbout } from '../findings/finding.js'
import type { Json, RenderedKustomization } from '../objects.js'

// Flux reads `substituteFrom` and `valuesFrom` from the cluster. So a reader gets an input's new content
// only from a run that begins after the input was applied, and often nothing starts such a run.

/** Flux takes this for an object that has no `interval`. */
const DEFAULT_INTERVAL = MINUTE

export function intervalOf(entry: Entry | undefined): number {
  return parseGoDuration(entry && textAt(specAt(entry), 'interval')) ?? DEFAULT_INTERVAL
}

function isWatched({ object }: Entry): boolean {
  return textAt(object.content, 'metadata', 'labels', WATCH_LABEL) === 'Enabled'
}

export function slowReleasesOf(
  { releases }: Comparison,
  { running }: Sides,
): Delivery['slowReleases'] {
  return releases.flatMap(({ old, change }) => {
    if (!old || !change) return []
    const inputs = listAt(specAt(old), 'valuesFrom').flatMap(
      (ref) => inputOf(old, ref, running) ?? [],
    )
    return inputs.every(isWatched) ? [] : { object: labelOf(old), intervalMs: intervalOf(old) }
  })
}

export function lateReadersOf(
  { differences, releases }: Comparison,
  sides: Sides,
  isSameCommit: boolean,
): { lateReaders: LateReader[]; findings: Finding[] } {
  const order = new RunOrder(sides, differences, isSameCommit)
  const byKustomization = grouped(sides.desired.entries, ({ kustomization }) => kustomization.id)
  const found = [
    ...[...sides.desired.kustomizations.values()].map((one) =>
      order.ofKustomization(one, byKustomization.get(one.id) ?? []),
    ),
    ...releases
      .filter(({ mayHaveNewValues }) => mayHaveNewValues)
      .map((one) => order.ofRelease(one)),
  ].filter(({ inputs }) => inputs.length > 0)
  return {
    lateReaders: found.map(({ object, entry, inputs, runsAnyway }) => ({
      object,
      inputs: inputs.map((input) => labelOf(input.entry)),
      writers: [...new Set(inputs.map((input) => ownerOf(input.entry)))],
      intervalMs: intervalOf(entry),
      runsAnyway,
    })),
    // The action can start one of the configuration's own kustomizations, and nothing else.
    findings: found.flatMap(({ entry, inputs }) => (entry ? slowToNotice(entry, inputs) : [])),
  }
}

function slowToNotice(reader: Entry, inputs: readonly Difference[]): Finding {
  const names = inputs.map(({ entry }) => `\`${labelOf(entry)}\``)
  return findingAbout(reader, 'warning', {
    message: `Flux may not notice the change to ${names.join(', ')} for up to ${formatDuration(intervalOf(reader))}, and a deployment waits for that.`,
    remedy: watchRemedy(names),
  })
}

interface Reader {
  readonly object: string
  /** Absent for one of the configuration's own kustomizations. */
  readonly entry?: Entry
  readonly inputs: readonly Difference[]
  readonly runsAnyway: boolean
}

class RunOrder {
  readonly #changes: ReadonlyMap<string, Difference>

  constructor(
    private readonly sides: Sides,
    differences: readonly Difference[],
    private readonly isSameCommit: boolean,
  ) {
    const changes = differences.filter(({ action }) => action !== 'orphaned' && action !== 'moved')
    this.#changes = new Map(changes.map((one) => [one.entry.key, one]))
  }

  ofKustomization(reader: RenderedKustomization, entries: readonly Entry[]): Reader {
    const entry = declarationIn(this.sides.desired, reader)
    const owner = entry?.kustomization ?? reader
    const uses = (input: Difference, { key, object }: Entry): boolean =>
      changedKeys(input).some(
        (name) =>
          object.unknownVariables.includes(name) ||
          (this.#changes.has(key) && object.variables?.includes(name)),
      )
    const inputs = this.#changedInputs(owner, reader.namespace, reader.substituteFrom ?? []).filter(
      (input) =>
        entries.some((one) => uses(input, one)) &&
        !this.#dependsOn(reader, input.entry) &&
        !(entry && this.#isStartedAfter(entry, input.entry)),
    )
    return { object: `Kustomization ${reader.id}`, entry, inputs, runsAnyway: true }
  }

  ofRelease({ entry, chart, hasNewChart }: Release): Reader {
    const refs = listAt(specAt(entry), 'valuesFrom')
    const changed = this.#changedInputs(entry.kustomization, entry.namespace, refs)
    const inputs = changed.filter((input) => !this.#isStartedAfter(entry, input.entry))
    const runsAnyway =
      hasNewChart ||
      this.#hasNewSpec(entry) ||
      (chart.reconcileStrategy === 'Revision' && !this.isSameCommit) ||
      inputs.length < changed.length ||
      inputs.length > 1
    return { object: labelOf(entry), entry, inputs, runsAnyway }
  }

  #changedInputs(
    owner: RenderedKustomization,
    namespace: string | undefined,
    refs: readonly Json[],
  ): Difference[] {
    return refs.flatMap((ref) => {
      const key = inputKeyOf(owner, namespace, ref)
      const change = this.#changes.get(key)
      if (!change || changedKeys(change).length === 0) return []
      // A reader fails, and tries again, until an input that it needs is there.
      return this.sides.running.byKey.has(key) || valueAt(ref, 'optional') === true ? change : []
    })
  }

  /** Flux runs an object whose spec changes, and one whose input has the label to be watched. */
  #isStartedAfter(reader: Entry, input: Entry): boolean {
    if (isWatched(input)) return true
    if (!this.#hasNewSpec(reader)) return false
    const owner = reader.kustomization
    // A kustomization applies ConfigMaps and Secrets before Flux's own objects.
    if (owner.id === input.kustomization.id) return !input.release
    const declaration = declarationIn(this.sides.desired, owner)
    const isNew = declaration && !this.sides.running.byKey.has(declaration.key)
    return (
      this.#dependsOn(owner, input) || Boolean(isNew && this.#isStartedAfter(declaration, input))
    )
  }

  #hasNewSpec(entry: Entry): boolean {
    const old = this.sides.running.byKey.get(entry.key)?.[0]
    return !old || !isDeepStrictEqual(specAt(old), specAt(entry))
  }

  /** `dependsOn` orders the first runs of a new revision of one source, and no others. */
  #dependsOn(reader: RenderedKustomization, input: Entry): boolean {
    const writer = input.kustomization
    const mayBeRewritten = Boolean(input.object.variables?.length && writer.substituteFrom?.length)
    if (this.isSameCommit || mayBeRewritten || reader.source !== writer.source) return false
    const all = new Set(reader.dependsOn)
    for (const id of all) {
      this.sides.desired.kustomizations.get(id)?.dependsOn?.forEach((other) => all.add(other))
    }
    return all.has(writer.id)
  }
}

/** A Secret's values are hidden, so a change to one may be a change to any. */
function changedKeys({ action, entry, old }: Difference): string[] {
  const dataOf = ({ object }: Entry): Record<string, Json | undefined> =>
    Object.assign({}, ...[object.content.data, object.content.stringData].filter(isObject))
  const [before, after] = [old && dataOf(old), dataOf(entry)]
  const isWhole = action === 'deleted' || old?.object.secret?.digest !== entry.object.secret?.digest
  return Object.keys({ ...before, ...after }).filter(
    (key) => isWhole || before?.[key] !== after[key],
  )
}
