import type { Change, Loss } from '../../../core/change.js'
import { Failure, type Problem } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import type { WireFlux } from '../../../services/azure/wire.js'
import { type Fields, isFields, mapLeaves, secretPaths } from '../../fields.js'
import type { Edit, LiveConfiguration } from './change.js'
import { type Configuration, fluxLabel, type FluxSpec } from '../model/configuration.js'
import { HIDDEN, protectedKeysOf } from '../model/live.js'
import { BLOB_SIGN_INS, isHttpUrl } from '../schema/source-checks.js'
import {
  CREDENTIAL_KEYS,
  protectedSecretName,
  protectedSettingsOf,
} from '../model/secret-variables.js'

// A source signs in one way. Azure hides its secrets, so they are told by the fields around them.

const CERTIFICATE_FIELDS = [
  'clientCertificate',
  'clientCertificatePassword',
  'clientCertificateSendChain',
]
const GITHUB_APP_KEYS = ['githubAppID', 'githubAppInstallationID', 'githubAppPrivateKey']
const WAYS = {
  https: { fields: ['httpsUser', 'httpsCACert'], keys: ['httpsKey'] },
  ssh: { fields: ['sshKnownHosts'], keys: ['sshPrivateKey'] },
  bucket: { fields: ['accessKey'], keys: ['bucketSecretKey'] },
}

/**
 * The spec, with a `null` for each field of the live way to sign in that its own way replaces.
 * Protected settings stay, since a rollback would need them and Azure cannot give them back.
 */
export function withRivalsRemoved(spec: FluxSpec, live: Configuration | undefined): FluxSpec {
  if (!live || (spec.sourceKind ?? live.sourceKind) !== live.sourceKind) return spec
  if (live.sourceKind === 'AzureBlob') return { ...spec, source: blobSignIn(spec.source) }
  const settings = spec.configurationProtectedSettings ?? {}
  const was = wayOf(live.sourceKind, live.source.url)
  const will = wayOf(live.sourceKind, spec.source.url ?? live.source.url)
  if (!was || !will) return spec
  const isLeft = was !== will || (Boolean(spec.source.localAuthRef) && !live.source.localAuthRef)
  const bringsKey = will.keys.some((key) => settings[key])
  return {
    ...spec,
    source: {
      ...nulls(isLeft ? was.fields : []),
      ...nulls(bringsKey ? ['localAuthRef'] : []),
      ...spec.source,
    },
  }
}

/** The protected settings on the cluster. Azure may not list them, and then the source implies them. */
export function storedKeysOf(
  { sourceKind, source }: Configuration,
  live: LiveConfiguration,
): readonly string[] {
  const way = wayOf(sourceKind, source.url)
  const isKeyImplied =
    !source.localAuthRef &&
    (way === WAYS.ssh ? !live.publicKey : Boolean(source.httpsUser ?? source.accessKey))
  const listed = live.protectedKeys
  const isListed = listed.some((key) => CREDENTIAL_KEYS.includes(key))
  return isKeyImplied && !isListed ? [...listed, ...(way?.keys ?? [])] : listed
}

/** The protected settings that the cluster holds and `desired` may need, but the spec does not give. */
export function keysNotSupplied({ spec, live, desired }: Edit): string[] {
  if (!live) return []
  const way = wayOf(desired.sourceKind, desired.source.url)
  const useless = Object.values(WAYS).flatMap((other) => (other === way ? [] : other.keys))
  const given = protectedSettingsOf(spec)
  return storedKeysOf(desired, live).filter(
    (key) => !useless.includes(key) && given[key] === undefined,
  )
}

/** Azure may replace the protected settings as a set, and could not give back those that a write leaves out. */
export function lossOfKeys(edit: Edit): Loss[] {
  const { spec, live, desired } = edit
  if (!live || spec.owner || Object.keys(protectedSettingsOf(spec)).length === 0) return []
  const readsVariables = Object.values(desired.kustomizations).some(({ postBuild }) =>
    postBuild?.substituteFrom?.some(({ name }) => name === protectedSecretName(spec.name)),
  )
  // Once Azure no longer lists the keys, only the kustomizations show that there are variables.
  const mayHaveVariables =
    readsVariables && live.protectedKeys.length === 0 && !spec.substituteSecrets
  return [...keysNotSupplied(edit), ...(mayHaveVariables ? ['substituteSecrets'] : [])].map(
    (key) => ({
      names: [`${spec.name}/${key}`, key, spec.name],
      description: `Azure may replace protected settings as a set, so the configuration ${spec.name} may lose ${key}, which this step does not give.`,
      remedy:
        'Give all of its secrets in this step, with null for one that should go. Or give none, which keeps them all.',
    }),
  )
}

/** The protected settings with which Flux signs in to this source. */
export function keysUsedBy({ sourceKind, source }: Configuration): string[] {
  const way = wayOf(sourceKind, source.url)
  // Flux's own names for them work too.
  if (way === WAYS.https) return [...way.keys, 'password', 'bearerToken', 'githubAppPrivateKey']
  return way === WAYS.ssh ? [...way.keys, 'identity'] : (way?.keys ?? [])
}

/** Flux signs in as a GitHub App with three keys of the source's Secret. */
export function checkGitHubApp({ spec, live, desired, warn }: Edit): void {
  const { name, configurationProtectedSettings: given = {} } = spec
  const { localAuthRef } = desired.source
  const azureSecret = protectedSecretName(name)
  if (localAuthRef && localAuthRef !== azureSecret) return
  const before = live?.configuration.source
  // Azure may stop listing keys after 48 hours, so an app that was set up earlier is taken to have them.
  const isSetUp = before?.provider === 'GitHub' && before.localAuthRef === localAuthRef
  const missing = GITHUB_APP_KEYS.filter((key) =>
    given[key] === undefined ? !isSetUp && !live?.protectedKeys.includes(key) : given[key] === null,
  )
  if (missing.length > 0) {
    throw new Failure({
      message: `\`provider: GitHub\` signs in as a GitHub App, and the protected settings lack ${missing.join(', ')}.`,
      remedy: `Give them in ${input('protected-settings')}, with \`localAuthRef: ${azureSecret}\`. Or name a Secret of your own that holds them.`,
    })
  }
  if (localAuthRef || isSetUp) return
  warn({
    message:
      "Flux reads a GitHub App's keys from the Secret that the source names, and Azure may name none.",
    remedy: `Give \`localAuthRef: ${azureSecret}\`, where Azure keeps the protected settings.`,
  })
}

/** The secrets that `desired` relies on and that only the live configuration holds. */
export function secretsNotSupplied(edit: Edit): string[] {
  const { sourceKind, source } = edit.desired
  const principal = isFields(source.servicePrincipal) ? source.servicePrincipal : undefined
  const hasBlobSignIn = principal
    ? (principal.clientSecret ?? principal.clientCertificate)
    : BLOB_SIGN_INS.some((field) => source[field])
  return [
    ...keysNotSupplied(edit),
    ...secretPaths(mapLeaves(source, (value) => (value === HIDDEN ? value : null))),
    ...(sourceKind === 'AzureBlob' && !hasBlobSignIn ? ["the container's credential"] : []),
  ]
}

function wayOf(kind: Configuration['sourceKind'], url?: string): (typeof WAYS)['ssh'] | undefined {
  if (kind === 'Bucket') return WAYS.bucket
  if (kind !== 'GitRepository') return undefined
  return isHttpUrl(url) ? WAYS.https : WAYS.ssh
}

function blobSignIn(source: Fields): Fields {
  if (!BLOB_SIGN_INS.some((field) => source[field])) return source
  const given = { ...nulls(BLOB_SIGN_INS), ...source }
  const principal = source.servicePrincipal
  if (!isFields(principal)) return given
  const rivals = principal.clientSecret
    ? CERTIFICATE_FIELDS
    : principal.clientCertificate
      ? ['clientSecret']
      : []
  return { ...given, servicePrincipal: { ...nulls(rivals), ...principal } }
}

function nulls(names: readonly string[]): Record<string, null> {
  return Object.fromEntries(names.map((name) => [name, null]))
}

/** Nobody has seen whether a PATCH removes a protected setting that is null, so that is checked. */
export function stuckKeysProblem(
  { name }: FluxSpec,
  change: Change,
  after: WireFlux,
): Problem | undefined {
  const stuck = protectedKeysOf(after).filter((key) =>
    change.fields.some(
      ({ path, after }) => path === `configurationProtectedSettings.${key}` && after === undefined,
    ),
  )
  if (stuck.length === 0) return undefined
  return {
    object: fluxLabel(name),
    message: `Azure did not remove the protected settings ${stuck.join(', ')}.`,
    remedy: 'Revoke what they hold, or overwrite them with a value that is no secret.',
  }
}
