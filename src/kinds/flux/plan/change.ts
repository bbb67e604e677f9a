import type { Change, FieldChange, Loss } from '../../../core/change.js'
import { isSameRepository } from '../../../core/git-url.js'
import type { Problem } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { diff, editOf, mapLeaves, SECRET, secretPaths } from '../../fields.js'
import { propertiesOf } from '../model/differences.js'
import { HIDDEN } from '../model/live.js'
import type { Configuration, FluxSpec } from '../model/configuration.js'
import { protectedSettingsOf } from '../model/secret-variables.js'
import type { Snapshot } from '../model/snapshot.js'

/** A live configuration, and the protected settings whose keys Azure shows. */
export interface LiveConfiguration {
  readonly configuration: Configuration
  readonly protectedKeys: readonly string[]
  /** Of the SSH key that the cluster generated. */
  readonly publicKey?: string
  /** The last update failed, so the cluster may still hold an earlier spec. */
  readonly isUndelivered?: boolean
}

/** A configuration as it is, if it exists, and as this run would leave it. */
export interface Edit {
  readonly spec: FluxSpec
  readonly live?: LiveConfiguration
  readonly desired: Configuration
  /** Warns of something about this configuration. */
  warn(problem: Problem): void
}

export function needsReplacing(live: Configuration, desired: Configuration): boolean {
  return live.namespace !== desired.namespace || live.scope !== desired.scope
}

export function changeOf({ spec, live, desired }: Omit<Edit, 'warn'>, isFollowing = false): Change {
  const before = live ? propertiesOf(live.configuration) : {}
  const after = propertiesOf(desired)
  const configurationProtectedSettings = protectedSettingsOf(spec)
  const sent = mapLeaves(after, (value) => (value === HIDDEN ? undefined : value))
  const secrets = secretPaths({ ...sent, configurationProtectedSettings })
  if (!live) {
    return { action: 'create', fields: diff({}, after), secrets, losses: [], isDrift: true }
  }

  const kept = secretPaths(after)
  const dropped = secretPaths(before).filter((path) => !kept.includes(path))
  const fields = [
    ...diff(before, after),
    ...dropped.map((path) => ({ path, before: SECRET })),
    ...protectedKeyChanges(spec, live.protectedKeys),
  ]
  return {
    ...editOf(fields, needsReplacing(live.configuration, desired)),
    secrets,
    losses: spec.owner ? [] : lossesOf(spec.name, live, desired),
    isDrift: fields.some(
      ({ path }) => !isFollowing || !path.startsWith('gitRepository.repositoryRef.'),
    ),
  }
}

function protectedKeyChanges(spec: FluxSpec, liveKeys: readonly string[]): FieldChange[] {
  // An empty map may only mean that Azure does not list the keys.
  if (liveKeys.length === 0) return []
  return Object.entries(protectedSettingsOf(spec)).flatMap(([key, value]): FieldChange[] => {
    const path = `configurationProtectedSettings.${key}`
    if (liveKeys.includes(key)) return value ? [] : [{ path, before: SECRET }]
    return value ? [{ path, after: SECRET }] : []
  })
}

/** What `allow-destroy` may call a kustomization. */
export function namesOf(name: string, key: string): string[] {
  return [`${name}/${key}`, `${name}-${key}`, key, name]
}

export function lossesOf(
  name: string,
  { configuration: live, isUndelivered }: Omit<LiveConfiguration, 'protectedKeys'>,
  desired: Configuration,
): Loss[] {
  if (needsReplacing(live, desired)) {
    const pruning = keysThatPrune(live)
    const field = live.namespace === desired.namespace ? 'scope' : 'namespace'
    const workloads =
      pruning.length > 0 ? `, and with it all that ${pruning.join(', ')} applied` : ''
    const description = `A new ${field} means deleting the configuration ${name}${workloads}.`
    return [{ names: [name], description }]
  }
  return Object.entries(live.kustomizations).flatMap(([key, { prune }]): Loss[] => {
    const isRemoved = !Object.hasOwn(desired.kustomizations, key)
    if (!isRemoved && isSameOrigin(live, desired)) return []
    const names = namesOf(name, key)
    const [action, lost] = isRemoved
      ? [`Removing the kustomization ${key}`, 'all that it applied']
      : [`Pointing the kustomization ${key} at ${desired.source.url}`, 'whatever is not there too']
    // A new source may run under the old settings, or the new ones.
    if (prune || (!isRemoved && desired.kustomizations[key]?.prune)) {
      return [{ names, description: `${action} deletes ${lost}, since it prunes.` }]
    }
    const description = `${action} may delete ${lost}. ${MAY_STILL_PRUNE}`
    return isUndelivered ? [{ names, description }] : []
  })
}

export function isSameOrigin(live: Configuration, desired: Configuration): boolean {
  return (
    live.sourceKind === desired.sourceKind &&
    isSameRepository(live.source.url, desired.source.url) &&
    ['bucketName', 'containerName'].every((field) => live.source[field] === desired.source[field])
  )
}

// What becomes of the workloads when a kustomization, or its whole configuration, is removed.

/** After a failed update, Azure shows a spec that the cluster may never have got. */
export function isUndelivered({ hasFailed, createdAt, modifiedAt }: Snapshot): boolean {
  return hasFailed && (createdAt === undefined || createdAt !== modifiedAt)
}

const MAY_STILL_PRUNE =
  'Azure shows `prune: false`, but its last write failed, so the cluster may still prune. Apply once with the kustomization as it is, and try again.'

export function keysThatPrune({ kustomizations }: Configuration, prunes = true): string[] {
  return Object.keys(kustomizations).filter((key) => kustomizations[key]?.prune === prunes)
}

/** A delete may prune. It loses something only where Azure wrongly shows that the workloads would stay. */
export function lossesOfDeleting(snapshot: Snapshot): Loss[] {
  const keys = isUndelivered(snapshot) ? keysThatPrune(snapshot.configuration, false) : []
  if (keys.length === 0) return []
  const description = `Deleting it may delete all that ${keys.join(', ')} applied. ${MAY_STILL_PRUNE}`
  return [{ names: [snapshot.name], description }]
}

/** Flux prunes nothing when a suspended kustomization is removed, though that was asked for. */
export function keptBySuspension(
  live: Configuration,
  isRemoved: (key: string) => boolean = () => true,
): Problem | undefined {
  const keys = live.suspend ? keysThatPrune(live).filter(isRemoved) : []
  if (keys.length === 0) return undefined
  return {
    reason: 'Suspended',
    message: `It is suspended, and Flux prunes nothing when a suspended kustomization is removed. What ${keys.join(', ')} applied would keep running.`,
    remedy: `To have that deleted, run ${input('command', 'resume')} first. To keep it, first deploy with ${input('prune', 'false')} and ${input('suspend', 'true')}.`,
  }
}
