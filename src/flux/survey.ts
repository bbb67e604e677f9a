import { objectLabel } from '../core/verdict.js'
import { defaultGraceMs, withDependencies } from './configuration.js'
import type { Evidence } from './expectation.js'
import { appliedBy, type FluxObject, kustomizationOf, sourceOf } from './snapshot.js'
import { trackApplied } from './track-applied.js'
import { trackKustomization } from './track-kustomization.js'
import { trackSource } from './track-source.js'
import type { Track } from './track.js'

/** By object label. */
export type Tracks = ReadonlyMap<string, Track>

/** One object, with what is now known of it and its part in the verdict. */
export interface Finding {
  readonly object: FluxObject
  readonly track: Track
  /** Of a `dependency` only a failure counts, since that blocks what is awaited. */
  readonly role: 'awaited' | 'dependency' | 'ignored'
  readonly graceMs: number
  /** The kustomization that it is, or that applied it. The source has none. */
  readonly key?: string
  readonly after: readonly FluxObject[]
}

/** The source, then each kustomization followed by all that it applied. */
export function survey(evidence: Evidence, tracks: Tracks): Finding[] {
  const { snapshot, waitFor } = evidence
  const { configuration } = snapshot
  const source = sourceOf(snapshot)
  const needed = withDependencies(configuration, waitFor)
  const findings: Finding[] = [
    {
      object: source,
      track: trackSource(evidence, tracks.get(objectLabel(source)) ?? {}),
      role: 'awaited',
      graceMs: evidence.graceMs ?? defaultGraceMs(),
      after: [],
    },
  ]
  for (const [key, settings] of Object.entries(configuration.kustomizations)) {
    const root = kustomizationOf(snapshot, key)
    const track = trackKustomization(evidence, key, tracks.get(objectLabel(root)) ?? {})
    const isAwaited = waitFor.includes(key)
    const graceMs = evidence.graceMs ?? defaultGraceMs(settings)
    const dependencies = settings.dependsOn?.map((other) => kustomizationOf(snapshot, other))
    const role = isAwaited ? 'awaited' : needed.includes(key) ? 'dependency' : 'ignored'
    findings.push({ object: root, track, role, graceMs, key, after: dependencies ?? [source] })
    for (const [object, parent] of appliedBy(snapshot, root)) {
      findings.push({
        object,
        track: trackApplied(evidence, object, track, tracks.get(objectLabel(object))),
        role: isAwaited && !object.isSuspended ? 'awaited' : 'ignored',
        graceMs,
        key,
        after: [parent],
      })
    }
  }
  return findings
}
