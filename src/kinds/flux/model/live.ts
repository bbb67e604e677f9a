import type { Outputs } from '../../../core/report.js'
import { Secret } from '../../../core/secret.js'
import type { WireFlux } from '../../../services/azure/wire.js'
import { envelopeOf, hasFailed, isBusy } from '../../arm-resource.js'
import { compact, mapLeaves, sameText, shownFields } from '../../fields.js'
import { withoutEchoes } from '../../withheld.js'
import { parseRevision } from './revision.js'
import {
  AZURE_DEFAULT_SECONDS,
  type Configuration,
  type Kustomization,
  type Source,
  SOURCE_BLOCKS,
  SOURCE_KINDS,
} from './configuration.js'
import { readConditions } from './reading.js'
import type { Snapshot } from './snapshot.js'

/** One read of a configuration that exists. */
export interface Found {
  readonly live: WireFlux
  readonly snapshot: Snapshot
}

/** Stands for a value that Azure holds and does not show. It is never sent. */
export const HIDDEN = new Secret('')

const HIDDEN_FIELD =
  /^(accountKey|sasToken|servicePrincipal\.client(Secret|Certificate|CertificatePassword)|tlsConfig\..*|verify\.verificationConfig\..*)$/
export const BASE64_FIELD =
  /^(sshKnownHosts|httpsCACert|servicePrincipal\.clientCertificate|tlsConfig\..*|verify\.verificationConfig\..*)$/

/**
 * The fields that the action knows. Any other is Azure's own addition: it is neither drift nor
 * somebody's write, and a PATCH that leaves it out keeps it.
 */
const SOURCE_FIELDS = [
  /^(url|timeoutInSeconds|syncIntervalInSeconds|localAuthRef|insecure)$/,
  /^repositoryRef\.(branch|tag|semver|commit|digest)$/,
  /^(httpsUser|provider|bucketName|accessKey|containerName|useWorkloadIdentity|serviceAccountName)$/,
  /^(managedIdentity\.clientId|servicePrincipal\.(clientId|tenantId|clientCertificateSendChain))$/,
  /^(layerSelector\.(mediaType|operation)|verify\.(provider|matchOidcIdentity))$/,
  HIDDEN_FIELD,
  BASE64_FIELD,
]
const KUSTOMIZATION_FIELD =
  /^(path|dependsOn|prune|force|wait|(timeout|syncInterval|retryInterval)InSeconds|postBuild\.(substitute\..*|substituteFrom))$/s

/** The properties that only Azure sets. */
export const REPORTED = [
  'complianceState',
  'errorMessage',
  'repositoryPublicKey',
  'sourceSyncedCommitId',
  'sourceUpdatedAt',
  'statusUpdatedAt',
  'statuses',
] as const

/** Fields that Azure fills in, or leaves out, when they are false. */
const OFF_BY_DEFAULT = ['useWorkloadIdentity', 'servicePrincipal.clientCertificateSendChain']

export function configurationOf({ properties }: WireFlux): Configuration {
  const sourceKind =
    SOURCE_KINDS.find((kind) => sameText(kind, properties?.sourceKind)) ?? 'GitRepository'
  const plain = mapLeaves(properties?.[SOURCE_BLOCKS[sourceKind]] ?? {}, (value, path) => {
    if (!SOURCE_FIELDS.some((field) => field.test(path))) return undefined
    if (typeof value !== 'string') return value
    if (HIDDEN_FIELD.test(path)) return HIDDEN
    return BASE64_FIELD.test(path) ? Buffer.from(value, 'base64').toString() : value
  })
  const kustomizations = Object.entries(properties?.kustomizations ?? {}).flatMap(([key, each]) =>
    each ? [[key, normalKustomization(each)] as const] : [],
  )
  return {
    namespace: properties?.namespace ?? 'default',
    scope: properties?.scope?.toLowerCase() ?? 'cluster',
    suspend: properties?.suspend ?? false,
    sourceKind,
    source: normalSource(plain, sourceKind),
    kustomizations: Object.fromEntries(kustomizations),
  }
}

/** One spelling for what Azure may return in several. */
export function normalSource(source: object, kind: Configuration['sourceKind']): Source {
  const leaves = mapLeaves(source, (value, path) => {
    if (value === '' || (value === false && OFF_BY_DEFAULT.includes(path))) return undefined
    if (typeof value !== 'string') return value
    if (path === 'provider') return ['Azure', 'GitHub'].find((known) => sameText(known, value))
    return /^(repositoryRef\.commit|layerSelector\.operation)$/.test(path)
      ? value.toLowerCase()
      : value
  })
  const { timeoutInSeconds, syncIntervalInSeconds, ...rest }: Source = compact(leaves)
  const layer = rest.layerSelector
    ? { layerSelector: { operation: 'extract', ...rest.layerSelector } }
    : {}
  return {
    ...(kind === 'Bucket' || kind === 'OCIRepository' ? { insecure: false } : {}),
    ...rest,
    ...layer,
    timeoutInSeconds: timeoutInSeconds ?? AZURE_DEFAULT_SECONDS,
    syncIntervalInSeconds: syncIntervalInSeconds ?? AZURE_DEFAULT_SECONDS,
  }
}

export function normalKustomization(fields: object): Kustomization {
  const known = mapLeaves(fields, (value, path) => (KUSTOMIZATION_FIELD.test(path) ? value : null))
  const { postBuild, ...rest }: Kustomization = compact(known)
  const substituteFrom = withoutNulls(postBuild?.substituteFrom).map(({ kind, name, optional }) =>
    compact({ kind, name, optional: optional ?? false }),
  )
  return compact({
    path: '',
    prune: false,
    force: false,
    wait: true,
    timeoutInSeconds: AZURE_DEFAULT_SECONDS,
    syncIntervalInSeconds: AZURE_DEFAULT_SECONDS,
    ...rest,
    dependsOn: withoutNulls(rest.dependsOn),
    postBuild: { ...postBuild, substituteFrom },
  })
}

export function protectedKeysOf({ properties }: WireFlux): string[] {
  return Object.keys(properties?.configurationProtectedSettings ?? {})
}

export function snapshotOf(
  name: string,
  live: WireFlux,
  readAt: number,
  answeredAt: number,
): Snapshot {
  const timeOf = (text?: string | null): number | undefined => Date.parse(text ?? '') || undefined
  const objects = withoutNulls(reportedBy(live).statuses).map((status) => ({
    kind: status.kind ?? '',
    namespace: status.namespace ?? '',
    name: status.name ?? '',
    appliedBy: status.appliedBy?.name ? status.appliedBy : undefined,
    isSuspended: sameText(status.complianceState, 'Suspended'),
    reading: readConditions(status.kind ?? '', withoutNulls(status.statusConditions)),
  }))
  // Nobody has observed whether `statusUpdatedAt` moves when only a stamp does.
  const reportedAt = objects.reduce(
    (latest, { reading }) => Math.max(latest, reading.stamp ?? 0),
    timeOf(live.properties?.statusUpdatedAt) ?? 0,
  )
  return {
    name,
    readAt,
    answeredAt,
    createdAt: timeOf(live.systemData?.createdAt),
    modifiedAt: timeOf(live.systemData?.lastModifiedAt),
    reportedAt: reportedAt || undefined,
    isBusy: isBusy(live),
    hasFailed: hasFailed(live),
    configuration: configurationOf(live),
    protectedKeys: protectedKeysOf(live),
    synced: parseRevision(live.properties?.sourceSyncedCommitId),
    objects,
  }
}

type Properties = NonNullable<WireFlux['properties']>

/** What the cluster says, without the variables that look like secrets. */
function reportedBy({ properties }: WireFlux): Pick<Properties, 'statuses' | 'errorMessage'> {
  const variables = Object.values(properties?.kustomizations ?? {}).flatMap((each) =>
    Object.entries(each?.postBuild?.substitute ?? {}),
  )
  const { statuses, errorMessage } = properties ?? {}
  return withoutEchoes({ statuses, errorMessage }, variables)
}

/** Azure's SDK declares that a list, and any entry of it, may be null. */
function withoutNulls<T>(list: readonly (T | null)[] | null | undefined): T[] {
  return (list ?? []).filter((entry) => entry !== null)
}

export function fluxOutputs(live: WireFlux | undefined, azureApiVersion: string): Outputs {
  if (!live) return {}
  const properties = { ...live.properties, ...reportedBy(live) }
  return {
    ...envelopeOf(live, azureApiVersion),
    ...shownFields(properties, ['provisioningState', ...REPORTED]),
    sourceUrl: properties.gitRepository?.url ?? undefined,
    statuses: withoutNulls(properties.statuses),
  }
}
