import { isDeepStrictEqual } from 'node:util'
import type { Change } from '../../../core/change.js'
import { MINUTE } from '../../../core/clock.js'
import { Failure } from '../../../core/problem.js'
import { Secret } from '../../../core/secret.js'
import { input } from '../../../core/wording.js'
import { isBroken, withRepair } from '../../arm-resource.js'
import {
  compact,
  diff,
  type Fields,
  isFields,
  mapLeaves,
  overlay,
  withRemovals,
} from '../../fields.js'
import { API_VERSION, type ClusterContext } from '../../resource.js'
import { propertiesOf } from '../model/differences.js'
import { nudge } from '../model/nudge.js'
import { BASE64_FIELD, type Found, HIDDEN } from '../model/live.js'
import {
  type Configuration,
  type FluxSpec,
  millisecondsOf,
  pinOf,
  SOURCE_BLOCKS,
} from '../model/configuration.js'
import { CREDENTIAL_KEYS, protectedSettingsOf } from '../model/secret-variables.js'
import { sourceOf } from '../model/snapshot.js'

/** What a configuration should be, and how to get there. */
export interface Proposal {
  readonly desired: Configuration
  readonly change: Change
  /** Absent when there is nothing to send. */
  readonly body?: object
  /** Set for a first write, as what it does. After it, a new plan makes the second. */
  readonly interim?: string
  readonly isFollowing?: boolean
  readonly isSuperseded?: boolean
  readonly note?: string
}

const REFETCH = "The source's timeout moves by a second, so that Flux fetches again."
/** A write that asks for a fetch takes about as long. */
const MAX_WAIT_FOR_FETCH = 2 * MINUTE
const GITHUB_PROVIDER_API_VERSION = '2025-04-01'

export function apiVersionFor(spec: FluxSpec, source: Fields = spec.source): string {
  return (
    spec.apiVersion ?? (source.provider === 'GitHub' ? GITHUB_PROVIDER_API_VERSION : API_VERSION)
  )
}

/** Azure drops a field that the API version lacks, and says nothing. */
export function checkApiVersion(spec: FluxSpec, desired: Configuration): void {
  const { apiVersion } = spec
  if (!apiVersion) return
  const { provider } = desired.source
  const all = Object.values(desired.kustomizations)
  const hasVariables = Object.keys(spec.substitute ?? {}).length > 0
  const features = [
    ['`provider: GitHub`', GITHUB_PROVIDER_API_VERSION, provider === 'GitHub'],
    ['`provider: Azure`', '2024-11-01', provider === 'Azure'],
    ['an OCI source', '2024-04-01-preview', desired.sourceKind === 'OCIRepository'],
    [
      `${input('substitute')} or \`postBuild\``,
      '2023-05-01',
      hasVariables || all.some((k) => k.postBuild),
    ],
    ['`wait: false`', '2023-05-01', all.some(({ wait }) => !wait)],
  ] as const
  const unsupported = features.filter(([, since, isUsed]) => isUsed && apiVersion < since)
  if (unsupported.length === 0) return
  throw new Failure({
    message: `API version ${apiVersion} cannot carry ${unsupported.map(([feature]) => feature).join(', nor ')}.`,
    remedy: `Leave \`apiVersion\` out, or give ${unsupported[0]?.[1]} or later.`,
  })
}

/** Azure's schema asks for a branch beside a commit, but az refuses the pair, and so may Azure. */
export function hasBranchBesideCommit({ source: { repositoryRef } }: Configuration): boolean {
  return Boolean(repositoryRef?.branch && repositoryRef.commit)
}

export function withoutBranchBesideCommit(configuration: Configuration): Configuration {
  if (!hasBranchBesideCommit(configuration)) return configuration
  const { branch, ...repositoryRef } = configuration.source.repositoryRef ?? {}
  return { ...configuration, source: { ...configuration.source, repositoryRef } }
}

/** Whether a change needs a write, and what that sends. */
export function withBody(
  context: ClusterContext,
  spec: FluxSpec,
  found: Found | undefined,
  desired: Configuration,
  change: Change,
  isKeyProven = false,
): Proposal {
  if (!found) return { desired, change, body: putBody(spec, desired) }
  const { live, snapshot } = found
  const hasSecrets = change.secrets.length > 0 || Object.keys(protectedSettingsOf(spec)).length > 0
  const { stage } = sourceOf(snapshot).reading
  // A failing source backs off for up to 15 minutes, and its cause may have been mended elsewhere.
  const isRetried = stage === 'failed' && !desired.suspend
  const isResent = context.safety.resendSecrets && (hasSecrets || isRetried)
  const isFollowedBlindly = awaitsUnknownRevision(context, spec, desired)
  const isFetchFarOff =
    isFollowedBlindly && millisecondsOf(desired.source.syncIntervalInSeconds) > MAX_WAIT_FOR_FETCH
  if (change.action === 'none' && !isBroken(live) && !isResent && !isFetchFarOff) {
    return { desired, change: { ...change, secrets: [] } }
  }
  const before = snapshot.configuration
  // Azure ignores a PATCH that changes nothing, and Flux a Secret that changes alone.
  const hasUntriedKey = !isKeyProven && !desired.suspend && change.secrets.some(isCredential)
  const needsFetch =
    isBroken(live) ||
    isRetried ||
    isFollowedBlindly ||
    hasUntriedKey ||
    (hasSecrets && stage !== 'ready')
  const isSourceKept = diff(before.source, desired.source).length === 0
  const source =
    needsFetch && isSourceKept
      ? nudge(desired.source, spec.source.timeoutInSeconds)
      : desired.source
  return {
    desired,
    change: withRepair(change, live),
    note: source === desired.source ? undefined : REFETCH,
    body: patchBody(spec, before, { ...desired, source }),
  }
}

/** A tag or a bucket may have got new content a moment ago, and only Flux's next fetch can tell. */
function awaitsUnknownRevision(
  { history, isPlan }: ClusterContext,
  spec: FluxSpec,
  desired: Configuration,
): boolean {
  const { url = '', repositoryRef: { tag, semver } = {} } = desired.source
  const isAwaited = !isPlan && spec.waitForReconciliation && !desired.suspend
  const hasKnownHead =
    desired.sourceKind === 'GitRepository' && history.repositoryAt(url) && (tag ?? !semver)
  return isAwaited && !spec.revision && !pinOf(desired) && !hasKnownHead
}

function isCredential(path: string): boolean {
  const [block, key = ''] = path.split('.')
  return block !== 'configurationProtectedSettings' || CREDENTIAL_KEYS.includes(key)
}

function putBody(spec: FluxSpec, desired: Configuration): object {
  const properties = propertiesOf({ ...desired, source: encodeSource(desired.source) })
  return {
    properties: compact({ ...properties, configurationProtectedSettings: encodeSettings(spec) }),
  }
}

/** Every field is named, so the result is the same whether Azure merges a block or replaces it. */
function patchBody(spec: FluxSpec, live: Configuration, desired: Configuration): object {
  const { sourceKind, suspend } = desired
  const isSameKind = live.sourceKind === sourceKind
  // What the spec removes may be there though Azure does not show it.
  const removed = mapLeaves(spec.source, (value) => (value === null ? HIDDEN : undefined))
  const source = withRemovals(isSameKind ? overlay(live.source, removed) : {}, desired.source)
  const kustomizations = Object.entries(desired.kustomizations).map(([key, each]) => {
    const asked = spec.kustomizations?.[key]?.timeoutInSeconds
    return [key, needsNudge(spec, live, desired, key) ? nudge(each, asked) : each]
  })
  return {
    properties: {
      sourceKind,
      suspend,
      ...(isSameKind ? {} : { [SOURCE_BLOCKS[live.sourceKind]]: null }),
      [SOURCE_BLOCKS[sourceKind]]: encodeSource(source),
      kustomizations: withRemovals(live.kustomizations, Object.fromEntries(kustomizations)),
      configurationProtectedSettings: encodeSettings(spec),
    },
  }
}

/**
 * Without a new pin, only a new timeout shows which run has the new settings. It also starts the run
 * that secret variables need, since a changed Secret alone starts none.
 */
function needsNudge(
  spec: FluxSpec,
  live: Configuration,
  desired: Configuration,
  key: string,
): boolean {
  const [before, after] = [live.kustomizations[key], desired.kustomizations[key]]
  const hasNewPin = pinOf(desired) !== undefined && pinOf(desired) !== pinOf(live)
  if (hasNewPin || before?.timeoutInSeconds !== after?.timeoutInSeconds) return false
  const isAwaited = spec.waitForReconciliation && !desired.suspend
  return isDeepStrictEqual(before, after) ? spec.substituteSecrets !== undefined : isAwaited
}

function encodeSource(source: Fields): Fields {
  const encoded = mapLeaves(source, (value, path) => {
    if (value === HIDDEN) return undefined
    return BASE64_FIELD.test(path) ? base64(value) : value
  })
  return withoutEmptyBlocks(encoded)
}

/** A block of nothing but hidden values must be left out, since `{}` may clear it. */
function withoutEmptyBlocks(fields: Fields): Fields {
  const entries = Object.entries(fields).map(
    ([name, value]) => [name, isFields(value) ? withoutEmptyBlocks(value) : value] as const,
  )
  return Object.fromEntries(
    entries.filter(([, value]) =>
      isFields(value) ? Object.keys(value).length > 0 : value !== undefined,
    ),
  )
}

function encodeSettings(spec: FluxSpec): Fields | undefined {
  const settings = protectedSettingsOf(spec)
  return Object.keys(settings).length > 0 ? mapLeaves(settings, base64) : undefined
}

/** The Redactor already knows each secret's base64 form. */
function base64(value: unknown): unknown {
  if (value instanceof Secret) return new Secret(Buffer.from(value.reveal()).toString('base64'))
  return typeof value === 'string' ? Buffer.from(value).toString('base64') : value
}
