import { type FieldChange, type Loss, pathsOf } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import type { WireConnectedCluster } from '../../services/azure/wire.js'
import { hasFailed, type ArmProposal, refuseToForget, withRepair } from '../arm-resource.js'
import {
  changeWith,
  compact,
  diff,
  editOf,
  type Fields,
  isAlike,
  overlay,
  sameText,
  withRemovals,
} from '../fields.js'
import { type ArcClusterSpec, arcPublicKey } from './schema.js'

/** The properties that Azure and the agents set. Every other one is kept through a PUT. */
export const ARC_REPORTED_FIELDS = [
  'provisioningState',
  'connectivityStatus',
  'lastConnectivityTime',
  'agentVersion',
  'kubernetesVersion',
  'offering',
  'totalNodeCount',
  'totalCoreCount',
  'managedIdentityCertificateExpirationTime',
  'miscellaneousProperties',
] as const

const KEY = 'agentPublicKeyCertificate'
const REPLACING = new Set(['location', 'identity.type', 'kind', KEY])
const PATCHABLE = new Set(['distribution', 'distributionVersion', 'azureHybridBenefit'])
/** The fields that a replacement would lose. Azure and the agents fill in the others again. */
const CHOSEN =
  /^(agentPublicKey|location|kind|tags\.|aadProfile\.|arcAgentProfile\.desired|privateLinkScope)/
const DEFAULTS = { identity: { type: 'SystemAssigned' } }
const PROVISIONED_DEFAULTS = {
  ...DEFAULTS,
  [KEY]: '',
  arcAgentProfile: { agentAutoUpgrade: 'Enabled' },
}

/** `replaced` is the cluster that this run deleted: what the spec leaves out comes from it. */
export function proposeArcCluster(
  spec: ArcClusterSpec,
  live: WireConnectedCluster | undefined,
  replaced: WireConnectedCluster | undefined,
): ArmProposal {
  const inherited = live ?? replaced
  const defaults = spec.body.kind ? PROVISIONED_DEFAULTS : DEFAULTS
  const before = inherited ? settableOf(inherited) : defaults
  const desired = overlay(before, inLiveSpelling(spec, inherited))
  if (!live) {
    requireCreatable(desired)
    const fields = diff({}, desired)
      .filter(({ after }) => after !== '')
      .map(shown)
    return { change: changeWith('create', { fields }), method: 'PUT', body: bodyOf(desired) }
  }

  const fields = diff(before, desired).filter((field) => !isRespelling(field))
  const forcing = pathsOf(fields)
    .filter((path) => REPLACING.has(path))
    .join(', ')
  if (forcing) {
    requireCreatable(desired)
    const forgotten = diff(desired, overlay(defaults, inLiveSpelling(spec, live))).filter(
      ({ path, before, after }) => before && after === undefined && CHOSEN.test(path),
    )
    refuseToForget(forcing, pathsOf(forgotten))
  }
  const losses = forcing ? [lossOf(spec, `Changing ${forcing} means deleting`)] : []
  const change = { ...editOf(fields.map(shown), forcing !== ''), losses }
  // The config file has no systemComponents, so the inputs that undo a change cannot name them.
  const unnamed = { arcAgentProfile: { systemComponents: null } }
  const reverse = withRemovals(overlay(desired, unnamed), overlay(before, unnamed))
  const changed = Object.entries(reverse).filter(([name]) =>
    fields.some(({ path }) => path.split('.')[0] === name),
  )
  // Only a PUT retries a failed cluster, or is sure to remove a tag.
  const isPatch =
    !hasFailed(live) &&
    fields.every(({ path, after }) => after !== undefined && (isTag(path) || PATCHABLE.has(path)))
  return {
    change: withRepair(change, live),
    method: isPatch ? 'PATCH' : 'PUT',
    body: isPatch ? patchOf(fields, desired) : bodyOf(desired),
    undo: change.action === 'update' ? Object.fromEntries(changed) : undefined,
  }
}

export function lossOf({ cluster }: ArcClusterSpec, cause: string): Loss {
  return {
    names: [cluster.name],
    description: `${cause} the Arc cluster ${cluster.name}, with its extensions, its Flux configurations and its agents' link to Azure.`,
  }
}

/** Whether a PUT that is made from `seen` would leave out a field that `whole` has. */
export function lacksFields(seen: WireConnectedCluster, whole: WireConnectedCluster): boolean {
  return diff(settableOf(seen), settableOf(whole)).some(({ before }) => before === undefined)
}

/** The fields that a user can set, as one flat mapping with the config file's names. */
function settableOf({ location, kind, identity, tags, properties }: WireConnectedCluster): Fields {
  const reported = {
    ...Object.fromEntries(ARC_REPORTED_FIELDS.map((name) => [name, null])),
    arcAgentProfile: { agentState: null, agentErrors: null },
    oidcIssuerProfile: { issuerUrl: null },
  }
  return compact({
    ...overlay(properties ?? {}, reported),
    [KEY]: properties?.[KEY] ?? '',
    location: location?.replaceAll(' ', '').toLowerCase(),
    kind,
    identity: { type: identity?.type ?? 'None' },
    tags,
  })
}

/** A key can be encoded in several ways, and ARM takes a tag's name in any letter case. */
function inLiveSpelling({ body }: ArcClusterSpec, live: WireConnectedCluster | undefined): Fields {
  const { properties, tags, ...envelope } = body
  const liveKey = live?.properties?.[KEY]
  const isLiveKey = properties[KEY] && liveKey && arcPublicKey(liveKey) === properties[KEY]
  const liveNames = Object.keys(live?.tags ?? {})
  const liveName = (name: string): string => liveNames.find((each) => sameText(each, name)) ?? name
  return {
    ...envelope,
    ...properties,
    [KEY]: isLiveKey ? liveKey : properties[KEY],
    tags:
      tags &&
      Object.fromEntries(Object.entries(tags).map(([name, value]) => [liveName(name), value])),
  }
}

function isTag(path: string): boolean {
  return path.startsWith('tags.')
}

/** Azure may leave out a flag that is false. */
function isRespelling({ path, before, after }: FieldChange): boolean {
  return path !== KEY && !isTag(path) && isAlike(before ?? false, after ?? false)
}

/** Keys are 700 characters long and all start alike, so a diff shows the end of the modulus. */
function shown(field: FieldChange): FieldChange {
  if (field.path !== KEY) return field
  const ending = (key: unknown): unknown =>
    typeof key === 'string' && key ? `…${key.slice(-24)}` : undefined
  return { path: KEY, before: ending(field.before), after: ending(field.after) }
}

function requireCreatable(desired: Fields): void {
  const missing = (desired.kind ? ['location'] : ['location', KEY]).filter((name) => !desired[name])
  if (missing.length === 0) return
  throw new Failure({
    message: `Creating the cluster needs ${missing.join(' and ')}.`,
    remedy: 'Add that to the config, or check the name and resourceGroupName.',
  })
}

function bodyOf({ location, kind, identity, tags, ...properties }: Fields): object {
  return { location, kind, identity, tags: tags ?? {}, properties }
}

/** Tags go whole, since a PATCH replaces them as a set. */
function patchOf(fields: readonly FieldChange[], desired: Fields): object {
  const properties = fields.filter(({ path }) => !isTag(path))
  return compact({
    tags: properties.length < fields.length ? desired.tags : undefined,
    properties: Object.fromEntries(properties.map(({ path, after }) => [path, after])),
  })
}
