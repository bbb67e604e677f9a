import { type Loss, pathsOf } from '../../core/change.js'
import type { ClusterRef } from '../../core/cluster.js'
import { Failure } from '../../core/problem.js'
import { input } from '../../core/wording.js'
import type { WireExtension } from '../../services/azure/wire.js'
import { hasFailed, type ArmProposal, refuseToForget, withRepair } from '../arm-resource.js'
import {
  changeWith,
  compact,
  diff,
  editOf,
  type Fields,
  overlay,
  sameText,
  SECRET,
  secretPaths,
  withRemovals,
} from '../fields.js'
import { keptValues, refuseWithheld } from '../withheld.js'
import type { ExtensionSpec } from './schema.js'
import { desiredUpgrades, liveUpgrades, type Upgrades } from './upgrades.js'

/** The fields of an extension that a user can set, secrets aside. */
export interface Settable extends Upgrades {
  readonly extensionType?: string
  readonly releaseTrain?: string
  readonly scope?: ExtensionSpec['scope']
  readonly configurationSettings?: Fields
  readonly plan?: Fields
  readonly identity?: { readonly type: string }
  readonly aksAssignedIdentity?: { readonly type: string }
}

const REPLACING = /^(extensionType|scope|plan)\b/
/** PATCH cannot set these. */
const PUT_ONLY = /^(identity|aksAssignedIdentity)\b/

export function proposeExtension(
  cluster: ClusterRef,
  spec: ExtensionSpec,
  live: WireExtension | undefined,
): ArmProposal {
  const before: Settable = live ? settableOf(spec, live) : {}
  const desired = desiredOf(cluster, spec, live)
  refuseWithheld(
    desired.configurationSettings,
    before.configurationSettings,
    'Give the value, as a protected setting if it is a secret.',
  )
  const supplied = compact(spec.configurationProtectedSettings ?? {})
  const secrets = secretPaths(supplied, 'configurationProtectedSettings.')
  const { plan, identity, ...settings } = desired
  // autoUpgradeMinorVersion defaults to true, and Azure then refuses a version.
  const flag = desired.version ? { autoUpgradeMinorVersion: false } : {}
  const properties = { ...settings, ...flag, configurationProtectedSettings: supplied }
  const whole = compact({
    plan,
    identity,
    properties: { ...properties, statuses: live ? [] : spec.statuses },
  })
  if (!live) {
    const change = changeWith('create', { fields: diff({}, desired), secrets })
    return { change, method: 'PUT', body: whole }
  }

  const edits = diff(before, desired)
  const forcing = pathsOf(edits).filter((path) => REPLACING.test(path))
  if (forcing.length > 0) {
    const fromInputs = spec.extensionType ? desiredOf(cluster, spec, undefined) : {}
    const inherited = diff(desired, { releaseTrain: 'Stable', ...fromInputs }).filter(
      ({ before, after }) => before !== undefined && !sameText(String(before), String(after)),
    )
    refuseToForget(forcing.join(', '), pathsOf(inherited))
  }
  const needsPut = forcing.length > 0 || edits.some(({ path }) => PUT_ONLY.test(path))
  const liveKeys = Object.keys(live.properties?.configurationProtectedSettings ?? {})
  const given = spec.configurationProtectedSettings ?? {}
  const unsupplied = liveKeys.filter((key) => !Object.hasOwn(supplied, key))
  const added = Object.keys(supplied).filter((key) => !liveKeys.includes(key))
  // Azure replaces the protected settings as a set.
  const replacesSecrets =
    needsPut || secrets.length > 0 || unsupplied.some((key) => given[key] === null)
  const dropped = replacesSecrets ? unsupplied : []
  const fields = [
    ...edits,
    ...added.map((key) => ({ path: `configurationProtectedSettings.${key}`, after: SECRET })),
    ...dropped.map((key) => ({ path: `configurationProtectedSettings.${key}`, before: SECRET })),
  ]
  const lost = dropped.filter((key) => given[key] !== null)
  const losses = lossesOf(spec.name, forcing, lost)
  const change = { ...editOf(fields, forcing.length > 0), secrets, losses }
  // A PUT is Azure's way to retry a failed extension, but it would drop the secrets not supplied.
  const isPut = needsPut || (hasFailed(live) && (replacesSecrets || liveKeys.length === 0))
  const removed = Object.fromEntries(dropped.map((key) => [key, null]))
  const patch = {
    ...patchOf(before, desired),
    ...flag,
    configurationProtectedSettings: replacesSecrets ? { ...removed, ...supplied } : undefined,
  }
  return {
    change: withRepair(change, live),
    method: isPut ? 'PUT' : 'PATCH',
    body: isPut ? whole : { properties: patch },
    undo: forcing.length > 0 ? { ...before } : patchOf(desired, before),
  }
}

/** The version fields are always named, since PATCH declares defaults for them that would unpin. */
function patchOf(from: Settable, to: Settable): Fields {
  const settings = withRemovals(from.configurationSettings ?? {}, to.configurationSettings ?? {})
  return {
    autoUpgradeMinorVersion: to.autoUpgradeMinorVersion,
    autoUpgradeMode: to.autoUpgradeMode,
    releaseTrain: to.releaseTrain,
    version: to.version ?? (from.version && null),
    configurationSettings: Object.keys(settings).length > 0 ? settings : undefined,
  }
}

export function settableOf(spec: ExtensionSpec, live: WireExtension): Settable {
  const { plan, identity, properties } = live
  return compact({
    extensionType: properties?.extensionType,
    ...liveUpgrades(spec, live),
    releaseTrain: properties?.releaseTrain ?? 'Stable',
    scope: properties?.scope,
    configurationSettings: properties?.configurationSettings,
    plan,
    identity: { type: sameText(identity?.type, 'None') ? undefined : identity?.type },
    aksAssignedIdentity: { type: properties?.aksAssignedIdentity?.type },
  })
}

function desiredOf(
  cluster: ClusterRef,
  spec: ExtensionSpec,
  live: WireExtension | undefined,
): Settable {
  const isSameType =
    live &&
    sameText(spec.extensionType ?? live.properties?.extensionType, live.properties?.extensionType)
  const base: Settable = isSameType
    ? settableOf(spec, live)
    : { identity: { type: 'SystemAssigned' } }
  const inLiveCase = (given?: string, current?: string): string | undefined =>
    !given || sameText(given, current) ? current : given
  const extensionType = inLiveCase(spec.extensionType, base.extensionType)
  if (!extensionType) {
    throw new Failure({
      message: 'It does not exist, and creating it needs its type.',
      remedy: `Give ${input('extension-type')}.`,
    })
  }

  const identity = spec.identity ?? base.identity
  return compact({
    extensionType,
    ...desiredUpgrades(spec, isSameType ? live : undefined),
    releaseTrain: inLiveCase(spec.releaseTrain, base.releaseTrain),
    scope: scopeOf(spec, base.scope),
    configurationSettings: overlay(base.configurationSettings ?? {}, {
      ...spec.configurationSettings,
      ...keptValues(spec.configurationSettings, base.configurationSettings),
    }),
    plan: overlay(base.plan ?? {}, spec.plan ?? {}),
    // AKS gives its own identity, and has refused extensions that bring one.
    identity:
      cluster.type === 'managedClusters' || identity?.type === 'None' ? undefined : identity,
    // Azure does not echo this type, so it can be set only on create.
    aksAssignedIdentity: isSameType ? base.aksAssignedIdentity : spec.aksAssignedIdentity,
  })
}

function scopeOf(
  { scope, namespace }: ExtensionSpec,
  live: ExtensionSpec['scope'],
): object | undefined {
  const { cluster, namespace: inNamespace } = scope ?? live ?? {}
  if (inNamespace) {
    const targetNamespace =
      namespace ?? inNamespace.targetNamespace ?? live?.namespace?.targetNamespace
    if (targetNamespace) return { namespace: { targetNamespace } }
    throw new Failure({
      message: 'The scope is namespace, but no namespace is given.',
      remedy: `Give ${input('extension-namespace')}, or ${input('namespace')} in the config file.`,
    })
  }
  return {
    cluster: {
      releaseNamespace: namespace ?? cluster?.releaseNamespace ?? live?.cluster?.releaseNamespace,
    },
  }
}

function lossesOf(name: string, forcing: readonly string[], dropped: readonly string[]): Loss[] {
  const losses = dropped.map((key) => ({
    names: [`${name}/${key}`, key, name],
    description: `Azure replaces protected settings as a set, so the extension ${name} would lose ${key}, which was not supplied.`,
  }))
  const description = `Changing ${forcing.join(', ')} means uninstalling the extension ${name}.`
  return forcing.length > 0 ? [{ names: [name], description }, ...losses] : losses
}
