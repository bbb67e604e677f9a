import * as z from 'zod'
import { isObject, mapValues, objectAt, omit, oneOf, or, text, type Json } from './json.js'
import type { ArmSwitches } from './switches.js'

const seconds = z.int().min(1)
const flag = or(z.boolean(), false)
const base64 = or(z.base64(), null)
const strings = z.record(z.string(), z.string())
const orNull = <Shape extends z.ZodRawShape>(shape: Shape) => or(z.object(shape), null)

export const ISO_DURATION = /^P(?!$)(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/

const intervals = {
  timeoutInSeconds: or(seconds, 600),
  syncIntervalInSeconds: or(seconds, 600),
}
const source = { url: z.string().min(1), ...intervals, localAuthRef: text }

const kustomization = z.object({
  path: or(z.string(), ''),
  dependsOn: or(z.array(z.string()), null),
  ...intervals,
  retryIntervalInSeconds: or(seconds, null),
  prune: flag,
  force: flag,
  wait: or(z.boolean(), true),
  postBuild: orNull({
    substitute: or(strings, null),
    substituteFrom: or(z.array(z.object({ kind: text, name: text, optional: flag })), null),
  }),
})

/** The `properties` that a caller may set, with Azure's defaults, letter case and explicit nulls. */
export const fluxSpec = z.object({
  scope: or(oneOf('cluster', 'namespace'), 'cluster'),
  namespace: or(z.string().regex(/^[a-z0-9.-]{1,253}$/), 'default'),
  sourceKind: or(oneOf('GitRepository', 'Bucket', 'AzureBlob', 'OCIRepository'), 'GitRepository'),
  suspend: flag,
  gitRepository: orNull({
    ...source,
    repositoryRef: orNull({ branch: text, tag: text, semver: text, commit: text }),
    sshKnownHosts: base64,
    httpsUser: text,
    httpsCACert: base64,
    provider: or(oneOf('generic', 'azure', 'github'), null),
  }),
  bucket: orNull({ ...source, bucketName: text, insecure: or(z.boolean(), true), accessKey: text }),
  azureBlob: orNull({
    ...source,
    containerName: text,
    servicePrincipal: orNull({
      clientId: text,
      tenantId: text,
      clientSecret: text,
      clientCertificate: base64,
      clientCertificatePassword: text,
      clientCertificateSendChain: flag,
    }),
    accountKey: text,
    sasToken: text,
    managedIdentity: orNull({ clientId: text }),
  }),
  ociRepository: orNull({
    ...source,
    repositoryRef: or(z.object({ tag: text, semver: text, digest: text }), {
      tag: 'latest',
      semver: null,
      digest: null,
    }),
    layerSelector: orNull({ mediaType: text, operation: or(oneOf('extract', 'copy'), null) }),
    verify: orNull({
      provider: text,
      verificationConfig: or(strings, null),
      matchOidcIdentity: or(z.array(z.object({ issuer: text, subject: text })), null),
    }),
    insecure: flag,
    useWorkloadIdentity: flag,
    serviceAccountName: text,
    tlsConfig: orNull({ clientCertificate: base64, privateKey: base64, caCertificate: base64 }),
  }),
  kustomizations: or(z.record(z.string(), kustomization), {}).transform((all) =>
    mapValues(all, (each, name) => ({ name, ...each })),
  ),
  configurationProtectedSettings: or(z.record(z.string(), z.base64()), {}),
  waitForReconciliation: flag,
  reconciliationWaitDuration: or(z.string().regex(ISO_DURATION), null),
})

export type FluxSpec = z.output<typeof fluxSpec>

export const SOURCE_BLOCKS = {
  GitRepository: 'gitRepository',
  Bucket: 'bucket',
  AzureBlob: 'azureBlob',
  OCIRepository: 'ociRepository',
} as const

/** Leaves out the fields that an api-version does not know, in a request or in an answer. */
export function forApiVersion(properties: Json, apiVersion: string): Json {
  let known = properties
  if (apiVersion < '2024-11-01' && isObject(known.gitRepository)) {
    known = { ...known, gitRepository: omit(known.gitRepository, ['provider']) }
  }
  if (apiVersion < '2024-04-01') known = omit(known, ['ociRepository'])
  if (apiVersion >= '2023-05-01') return known
  return {
    ...omit(known, ['waitForReconciliation', 'reconciliationWaitDuration']),
    kustomizations: mapValues(objectAt(known, 'kustomizations'), (each) =>
      isObject(each) ? omit(each, ['wait', 'postBuild']) : each,
    ),
  }
}

const REDACTED = '<redacted>'

/** The spec as a reader sees it. */
export function masked(spec: FluxSpec, style: ArmSwitches['fluxSecretMask']): FluxSpec {
  const mask = { empty: '', redacted: REDACTED, omitted: null }[style]
  const hide = (secret: string | null): string | null => (secret === null ? null : mask)
  const { azureBlob: blob, ociRepository: oci } = spec
  const principal = blob?.servicePrincipal ?? null
  return {
    ...spec,
    configurationProtectedSettings:
      mask === null ? {} : mapValues(spec.configurationProtectedSettings, () => mask),
    azureBlob: blob && {
      ...blob,
      accountKey: hide(blob.accountKey),
      sasToken: hide(blob.sasToken),
      servicePrincipal: principal && {
        ...principal,
        clientSecret: hide(principal.clientSecret),
        clientCertificate: hide(principal.clientCertificate),
        clientCertificatePassword: hide(principal.clientCertificatePassword),
      },
    },
    ociRepository: oci && {
      ...oci,
      tlsConfig: oci.tlsConfig && {
        clientCertificate: oci.tlsConfig.clientCertificate && REDACTED,
        privateKey: oci.tlsConfig.privateKey && REDACTED,
        caCertificate: oci.tlsConfig.caCertificate && REDACTED,
      },
      verify: oci.verify && {
        ...oci.verify,
        verificationConfig:
          oci.verify.verificationConfig && mapValues(oci.verify.verificationConfig, () => REDACTED),
      },
    },
  }
}
