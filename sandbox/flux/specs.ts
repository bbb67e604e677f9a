import type { Credentials } from '../sources/server.js'
import { overlayOf } from './build.js'
import { parseDuration } from './durations.js'
import type { SourceKind, SourceSpec } from './fetch.js'
import type { KustomizationSpec } from './kustomization.js'
import { keyOf, type Manifest } from './manifest.js'
import type { FluxProperties, KustomizationProperties } from './types.js'

const DEFAULT_SECONDS = 600

const BLOCKS = {
  gitrepository: ['gitRepository', 'GitRepository'],
  ocirepository: ['ociRepository', 'OCIRepository'],
  bucket: ['bucket', 'Bucket'],
  azureblob: ['azureBlob', 'Bucket'],
} as const satisfies Record<string, [keyof FluxProperties, SourceKind]>

/** These go into the source's Secret, not into its spec. */
const SECRET_FIELDS = new Set([
  'accessKey',
  'accountKey',
  'httpsCACert',
  'httpsUser',
  'sasToken',
  'servicePrincipal',
  'sshKnownHosts',
  'tlsConfig',
])

function sourceOf(properties: FluxProperties) {
  const name = (properties.sourceKind ?? 'GitRepository').toLowerCase() as keyof typeof BLOCKS
  const [field, kind] = BLOCKS[name]
  return { kind, block: properties[field] ?? {} }
}

const withoutEmpties = (fields: object) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value))

const decode = (encoded: string | undefined): string | undefined =>
  encoded && Buffer.from(encoded, 'base64').toString()

const milliseconds = (seconds: number | null | undefined): number =>
  (seconds || DEFAULT_SECONDS) * 1000

export function credentialsOf(properties: FluxProperties): Credentials {
  const { block } = sourceOf(properties)
  const secrets = properties.configurationProtectedSettings ?? {}
  return withoutEmpties({
    password:
      decode(secrets.httpsKey ?? secrets.password ?? secrets.bucketSecretKey) ??
      block.accountKey ??
      block.sasToken ??
      block.servicePrincipal?.clientSecret,
    sshKey: decode(secrets.sshPrivateKey),
    localAuthRef: block.localAuthRef,
  })
}

export function sourceSpecOf(properties: FluxProperties): SourceSpec {
  const { kind, block } = sourceOf(properties)
  const { repositoryRef, ...fields } = block
  return {
    kind,
    url: block.url ?? '',
    ref: withoutEmpties(repositoryRef ?? {}),
    bucket: block.bucketName ?? block.containerName ?? '',
    interval: milliseconds(block.syncIntervalInSeconds),
    suspend: properties.suspend ?? false,
    rest: {
      fields: Object.entries(fields)
        .filter(([name, value]) => value && !SECRET_FIELDS.has(name))
        .sort(),
      hasSecret: Object.keys(credentialsOf(properties)).length > 0,
    },
  }
}

function postBuildOf(fields: KustomizationProperties['postBuild']): KustomizationSpec['postBuild'] {
  if (!fields) return undefined
  return {
    substitute: { ...fields.substitute },
    substituteFrom: (fields.substituteFrom ?? []).map(({ kind, name, optional }) => ({
      kind: kind ?? '',
      name: name ?? '',
      optional: optional ?? false,
    })),
  }
}

export function kustomizationSpecOf(
  fields: KustomizationProperties,
  { source, suspend }: Pick<KustomizationSpec, 'source' | 'suspend'>,
): KustomizationSpec {
  return {
    source,
    suspend,
    path: fields.path ?? '',
    dependsOn: (fields.dependsOn ?? []).map((key) => `${source.name}-${key}`),
    interval: milliseconds(fields.syncIntervalInSeconds),
    retryInterval: milliseconds(fields.retryIntervalInSeconds ?? fields.syncIntervalInSeconds),
    timeout: milliseconds(fields.timeoutInSeconds),
    prune: fields.prune ?? false,
    force: fields.force ?? false,
    wait: fields.wait ?? true,
    postBuild: postBuildOf(fields.postBuild),
  }
}

interface NestedFields
  extends
    Partial<Record<'path' | 'interval' | 'retryInterval' | 'timeout', string>>,
    Partial<Record<'prune' | 'force' | 'wait' | 'suspend', boolean>> {
  sourceRef?: { kind: string; name: string; namespace?: string }
  dependsOn?: { name: string }[]
  healthChecks?: { apiVersion?: string; kind: string; name: string; namespace?: string }[]
  deletionPolicy?: string
  postBuild?: KustomizationProperties['postBuild']
}

/** The spec of a Kustomization that a repository declares, with Flux's defaults, not Azure's. */
export function nestedSpecOf({ metadata, spec }: Manifest): KustomizationSpec {
  const fields: NestedFields = spec ?? {}
  const { interval = '10m', retryInterval = interval, timeout } = fields
  return {
    source: { kind: '', name: '', namespace: metadata.namespace ?? '', ...fields.sourceRef },
    suspend: fields.suspend ?? false,
    path: fields.path ?? '',
    overlay: overlayOf(fields),
    dependsOn: (fields.dependsOn ?? []).map(({ name }) => name),
    interval: parseDuration(interval),
    retryInterval: parseDuration(retryInterval),
    timeout: timeout ? parseDuration(timeout) : parseDuration(interval) - 30_000,
    prune: fields.prune ?? false,
    force: fields.force ?? false,
    wait: fields.wait ?? false,
    healthChecks: fields.healthChecks?.map(({ apiVersion = 'apps/v1', kind, ...metadata }) =>
      keyOf({ apiVersion, kind, metadata }),
    ),
    deletionPolicy: fields.deletionPolicy,
    postBuild: postBuildOf(fields.postBuild),
  }
}

interface DeclaredSourceFields extends Partial<Pick<SourceSpec, 'url' | 'ref' | 'suspend'>> {
  interval?: string
  endpoint?: string
  bucketName?: string
  secretRef?: { name: string }
}

/** The spec of a source that a repository declares, and the Secret that it names. */
export function declaredSourceOf({ kind, spec }: Manifest): [SourceSpec, Credentials] {
  const fields: DeclaredSourceFields = spec ?? {}
  const sourceSpec = {
    kind: kind as SourceKind,
    url: fields.url ?? fields.endpoint ?? '',
    ref: fields.ref ?? {},
    bucket: fields.bucketName ?? '',
    interval: parseDuration(fields.interval ?? '10m'),
    suspend: fields.suspend ?? false,
    isDeclared: true,
    rest: fields,
  }
  return [sourceSpec, { localAuthRef: fields.secretRef?.name }]
}
