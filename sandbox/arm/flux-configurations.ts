import type { Reported } from '../flux/types.js'
import { providerRefusal, validationFailed } from './call.js'
import { CHILD_PROVIDER, CONFLICTING_OPERATION, type Cause, type ChildKind } from './children.js'
import { NO_RESPONSE, type Child, type ClusterState, type FluxState } from './cluster-state.js'
import { FLUX_TYPE } from './extension-spec.js'
import { fluxSpec, forApiVersion, ISO_DURATION, masked, SOURCE_BLOCKS } from './flux-spec.js'
import type { FluxSpec } from './flux-spec.js'
import { isObject, mergePatch, normalise, objectAt, omit, type Json } from './json.js'
import { errorOf, statusOf } from './operation.js'

type Configuration = Child<FluxSpec, FluxState>

const NOTHING_REPORTED: Reported = {
  repositoryPublicKey: null,
  sourceUpdatedAt: null,
  statusUpdatedAt: null,
  sourceSyncedCommitId: null,
  complianceState: null,
  statuses: [],
}
const SECRETS_KEPT_MS = 48 * 3_600_000
const ONLY_IN_PUT = ['scope', 'namespace', 'waitForReconciliation', 'reconciliationWaitDuration']
const SECRET_FIELD =
  /"(accountKey|sasToken|clientSecret|clientCertificate|privateKey)":"|"configurationProtectedSettings":\{"/

/** Holds for what a request says, before it is merged with anything. */
function checkRequest(given: Json, sourceKind: unknown): void {
  const kind = Object.entries(SOURCE_BLOCKS).find(
    ([name]) => name.toLowerCase() === String(sourceKind).toLowerCase(),
  )
  if (kind && !isObject(given[kind[1]])) {
    throw validationFailed(
      `Invalid source kind match. Config with specified source kind '${kind[0]}' must contain corresponding body specified in the properties.`,
    )
  }
  for (const [name, each] of Object.entries(objectAt(given, 'kustomizations'))) {
    if (JSON.stringify(objectAt(each).postBuild) === '{}') {
      throw validationFailed(`The postBuild of kustomization '${name}' is empty.`)
    }
  }
}

function toSpec(cluster: ClusterState, name: string, given: Json, apiVersion: string): FluxSpec {
  const sourceKind = normalise(fluxSpec.shape.sourceKind, given.sourceKind)
  checkRequest(omit(given, ['kustomizations']), sourceKind)
  const unused = Object.values(SOURCE_BLOCKS).filter((block) => block !== SOURCE_BLOCKS[sourceKind])
  const spec = normalise(fluxSpec, omit(given, unused))
  const kustomizations = Object.keys(spec.kustomizations)
  if (kustomizations.length === 0 && apiVersion >= '2023-05-01') {
    throw validationFailed('At least one kustomization is required.')
  }
  const { longestName, branchBesideCommit } = cluster.switches
  const ref = spec.gitRepository?.repositoryRef
  if (branchBesideCommit === 'refused' && ref?.branch && ref.commit) {
    throw validationFailed('Only one of branch, tag, semver and commit may be given.')
  }
  for (const each of [name, ...kustomizations]) {
    if (each.length > longestName || !/^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/.test(each)) {
      throw validationFailed(
        `The name '${each}' is not valid. It must be a DNS name of at most ${longestName} characters.`,
      )
    }
  }
  return spec
}

function requested(body: unknown, apiVersion: string): Json {
  const given = forApiVersion(objectAt(body, 'properties'), apiVersion)
  const { provider } = objectAt(given, 'gitRepository')
  if (apiVersion < '2025-04-01' && String(provider).toLowerCase() === 'github') {
    throw validationFailed(`The provider 'GitHub' is not supported in api-version ${apiVersion}.`)
  }
  return given
}

function reported(cluster: ClusterState, { name, state }: Configuration, at: number): Reported {
  if (!state.hasReachedAgent) return NOTHING_REPORTED
  return state.lastHeard ?? cluster.azureAgent.reported(name, at)
}

/** With `waitForReconciliation`, the operation runs on until the configuration is Compliant. */
function awaitCompliance(cluster: ClusterState, child: Configuration): void {
  const { operation } = child
  const duration = child.spec.reconciliationWaitDuration ?? 'PT10M'
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = ISO_DURATION.exec(duration) ?? []
  const acknowledgedAt = operation.endsAt
  operation.endsAt += (((+days * 24 + +hours) * 60 + +minutes) * 60 + +seconds) * 1000
  if (cluster.switches.reconciliationTimeout === 'fails') {
    operation.error = {
      code: cluster.switches.fluxFailureCode,
      message: `The kustomizations were not reconciled within ${duration}.`,
    }
  }
  cluster.watch((at) => {
    if (at >= acknowledgedAt && reported(cluster, child, at).complianceState === 'Compliant') {
      operation.endsAt = Math.min(operation.endsAt, at)
      operation.error = undefined
    }
    return at >= operation.endsAt
  })
}

/** ARM's schema allows namespaces that Kubernetes does not, so the agent fails to create them. */
function namespaceRefusal(namespace: string): string | undefined {
  const invalid = `Namespace "${namespace}" is invalid: metadata.name: Invalid value: "${namespace}"`
  if (namespace.length > 63) return `${invalid}: must be no more than 63 characters`
  return namespace.includes('.') ? `${invalid}: must not contain dots` : undefined
}

function withListedSecrets(cluster: ClusterState, child: Configuration, at: number): FluxSpec {
  if (cluster.switches.protectedKeysAfter48Hours === 'listed') return child.spec
  const kept = Object.entries(child.spec.configurationProtectedSettings).filter(
    ([key]) => at - (child.state.secretsSentAt.get(key) ?? 0) < SECRETS_KEPT_MS,
  )
  return { ...child.spec, configurationProtectedSettings: Object.fromEntries(kept) }
}

function carryOut(cluster: ClusterState, child: Configuration, cause: Cause): void {
  const { name, operation, spec } = child
  const { method, body } = cause
  const secrets = objectAt(objectAt(body, 'properties'), 'configurationProtectedSettings')
  for (const key of Object.keys(secrets)) child.state.secretsSentAt.set(key, cause.at)
  const code = cluster.switches.fluxFailureCode
  const id = `${cluster.id}/providers/${CHILD_PROVIDER}/fluxConfigurations/${name}`
  const message = method === 'DELETE' ? undefined : namespaceRefusal(spec.namespace)
  const failure = cluster.takePlannedFailure(id, code) ?? (message ? { code, message } : undefined)
  operation.error = failure ?? { code, message: NO_RESPONSE }
  cluster.whenReachable(operation, true, (at) => {
    if (failure) {
      operation.endsAt = at + cluster.timing.extensionUpdate
      return
    }
    const { azureAgent: agent, switches } = cluster
    agent.enforceMultiTenancy(cluster.fluxSetting('multiTenancy.enforce') !== 'false')
    if (method === 'DELETE' && spec.suspend && switches.suspendedDelete === 'resumes-first') {
      agent.submit(name, { ...spec, suspend: false }, at)
    }
    const receipt = method === 'DELETE' ? agent.remove(name, at) : agent.submit(name, spec, at)
    child.state.hasReachedAgent = true
    cluster.watch((now) => {
      if (receipt.acknowledgedAt >= operation.endsAt) return now >= operation.endsAt
      operation.endsAt = receipt.acknowledgedAt
      operation.error = undefined
      if (method === 'PUT' && spec.waitForReconciliation) awaitCompliance(cluster, child)
      return true
    })
  })
}

export const fluxConfigurations: ChildKind<FluxSpec, FluxState> = {
  type: 'fluxConfigurations',
  apiVersions: ['2022-11-01', '2023-05-01', '2024-04-01-preview', '2024-11-01', '2025-04-01'],
  fixedFields: ['scope', 'namespace'],
  heldBy: (cluster) => cluster.configurations,
  newState: () => ({ hasReachedAgent: false, secretsSentAt: new Map() }),
  notFound: (name) => `The fluxConfiguration was not found. Name: '${name}'.`,
  hasSecrets: (body) => SECRET_FIELD.test(JSON.stringify(body)),
  carryOut,

  fromPut(cluster, name, { body, apiVersion }) {
    const given = requested(body, apiVersion)
    checkRequest(given, given.sourceKind)
    if (
      cluster.switches.missingFluxExtension === 'refused' &&
      cluster.fluxInstalledAt() === Infinity
    ) {
      const message = `The extension '${FLUX_TYPE}' is not installed on the cluster.`
      throw providerRefusal(400, 'FluxExtensionNotInstalled', message)
    }
    return toSpec(cluster, name, given, apiVersion)
  },

  fromPatch(cluster, name, { body, apiVersion }, live) {
    const { repositoryRefPatch, postBuildPatch, fluxProtectedPatch, nullProtectedKey } =
      cluster.switches
    const patch = omit(requested(body, apiVersion), ONLY_IN_PUT)
    checkRequest(patch, patch.sourceKind)
    const secrets = Object.entries(objectAt(patch, 'configurationProtectedSettings'))
    if (nullProtectedKey === 'ignored' && secrets.length > 0) {
      patch.configurationProtectedSettings = Object.fromEntries(
        secrets.filter(([, value]) => value !== null),
      )
    }
    const isReplaced = (path: string): boolean =>
      (repositoryRefPatch === 'replaced' && /^\w+\.repositoryRef$/.test(path)) ||
      (postBuildPatch === 'replaced' && /^kustomizations\..+\.postBuild$/.test(path)) ||
      (fluxProtectedPatch === 'replaced' &&
        secrets.length > 0 &&
        path === 'configurationProtectedSettings')
    return toSpec(cluster, name, mergePatch(live, patch, isReplaced), apiVersion)
  },

  conflict({ switches: { fluxConflict: code } }) {
    if (code === 'accepted') return undefined
    const other = 'Another operation on this resource is in progress.'
    return { code, message: code === 'UpdateFailed' ? CONFLICTING_OPERATION : other }
  },

  view(cluster, child, { apiVersion, at }, isListed) {
    const status = reported(cluster, child, at)
    const provisioningState = statusOf(child.operation, at)
    const spec = masked(withListedSecrets(cluster, child, at), cluster.switches.fluxSecretMask)
    const noError = provisioningState === 'Creating' ? null : ''
    return {
      properties: {
        ...forApiVersion(spec, apiVersion),
        ...status,
        provisioningState,
        errorMessage: errorOf(child.operation, at)?.message ?? noError,
        statuses: isListed
          ? status.statuses.map((each) => ({ ...each, statusConditions: null }))
          : status.statuses,
      },
    }
  },
}
