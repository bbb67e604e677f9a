import { isDeepStrictEqual } from 'node:util'
import type { ClusterRef } from '../../../core/cluster.js'
import type { Arm } from '../../../services/azure/azure.js'
import type { WireFlux } from '../../../services/azure/wire.js'
import { hasFailed, ifOffered, isDeleting } from '../../arm-resource.js'
import { compact, type Fields } from '../../fields.js'
import type { Exported, FieldComment } from '../../kind.js'
import { API_VERSION } from '../../resource.js'
import { ABOUT_WITHHELD, withheldNames, withSecretsWithheld } from '../../withheld.js'
import { storedKeysOf } from '../plan/credentials.js'
import { desiredKustomizations, FOLLOWING_INTERVAL, PINNED_INTERVAL } from '../plan/desired.js'
import { configurationOf, HIDDEN, normalSource, protectedKeysOf } from '../model/live.js'
import { apiVersionFor } from '../plan/request.js'
import { toFluxSpec } from '../schema/configuration.js'
import { BLOB_SIGN_INS } from '../schema/source-checks.js'
import {
  type Configuration,
  type Kustomization,
  ownerOf,
  pinOf,
  SOURCE_BLOCKS,
} from '../model/configuration.js'

const NEW_SPEC = toFluxSpec('', { kustomizations: { new: {} } }, {})
const NEW_KUSTOMIZATION = desiredKustomizations(NEW_SPEC, undefined).new ?? {}

export async function exportConfigurations(
  arm: Arm,
  cluster: ClusterRef,
  isElsewhere: (url: string) => boolean,
): Promise<Exported[]> {
  const newest = apiVersionFor(NEW_SPEC, { provider: 'GitHub' })
  const all =
    (await ifOffered(arm.listFlux(cluster, newest))) ?? (await arm.listFlux(cluster, API_VERSION))
  const objectNames = all.flatMap(objectNamesOf)
  const isShared = (name: string): boolean =>
    objectNames.indexOf(name) !== objectNames.lastIndexOf(name)
  return all.map((live) => exported(live, objectNamesOf(live).some(isShared), isElsewhere))
}

function objectNamesOf({ name, properties }: WireFlux): string[] {
  return Object.keys(properties?.kustomizations ?? {}).map((key) => `${name}-${key}`)
}

/** Configurations whose objects share a name are accepted only if each names its namespace. */
function exported(
  live: WireFlux,
  needsNamespace: boolean,
  isElsewhere: (url: string) => boolean,
): Exported {
  const name = live.name ?? ''
  const configuration = configurationOf(live)
  const { sourceKind, source, kustomizations, ...rest } = configuration
  const keys = storedKeysOf(configuration, {
    configuration,
    protectedKeys: protectedKeysOf(live),
    publicKey: live.properties?.repositoryPublicKey ?? undefined,
  })
  const namespace = needsNamespace ? undefined : name.replaceAll('.', '-')
  const syncIntervalInSeconds = pinOf(configuration) ? PINNED_INTERVAL : FOLLOWING_INTERVAL
  const entries = Object.entries(kustomizations).map(([key, each]) => [key, entryOf(each)])
  const entry = {
    ...without(rest, { namespace, scope: 'cluster', suspend: false }),
    [SOURCE_BLOCKS[sourceKind]]: without(
      compact({ url: source.url, repositoryRef: source.repositoryRef, ...source }),
      normalSource({ syncIntervalInSeconds }, sourceKind),
    ),
    ...(entries.length > 0 && { kustomizations: Object.fromEntries(entries) }),
    ...compact({
      configurationProtectedSettings: Object.fromEntries(keys.map((key) => [key, HIDDEN])),
    }),
  }
  return {
    name,
    entry,
    comments: commentsOn(configuration, isElsewhere(source.url ?? '')),
    ...(isDeleting(live) && { excludedAs: 'resources that are being deleted' }),
    ...(ownerOf(kustomizations) && { excludedAs: 'previews' }),
    plansChangeSince: hasFailed(live) ? 'Its last write failed' : refFault(configuration),
  }
}

/** A run gives every Git source a ref, and every pin all of its digits. */
function refFault({ sourceKind, source: { repositoryRef } }: Configuration): string | undefined {
  if (sourceKind !== 'GitRepository') return undefined
  if (!repositoryRef) return 'It names no branch, tag or commit'
  const { commit } = repositoryRef
  return commit && commit.length < 40 ? 'It is pinned to a shortened commit' : undefined
}

function entryOf({ postBuild, ...rest }: Kustomization): Fields {
  const substituteFrom = postBuild?.substituteFrom?.map((each) =>
    without(each, { optional: false }),
  )
  const retryIntervalInSeconds = rest.retryIntervalInSeconds ?? rest.syncIntervalInSeconds
  return compact({
    ...without({ ...rest, retryIntervalInSeconds }, NEW_KUSTOMIZATION),
    postBuild: { substitute: withSecretsWithheld(postBuild?.substitute), substituteFrom },
  })
}

function without(fields: object, defaults: object): Fields {
  const usual = new Map(Object.entries(defaults))
  return Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => !isDeepStrictEqual(value, usual.get(name))),
  )
}

const COMMENTS = {
  suspend: 'It is suspended now. With this line, every apply would suspend it again.',
  moving:
    'It is pinned here now. Without these lines, each run in the repository at this URL moves the pin to its own commit. A variable below that holds an image tag does not move with it, so write that as ${vars.NAME}.',
  pinned: 'While this commit is here, every apply goes back to it.',
  following:
    'Flux follows this ref by itself, so no approval or rollback holds a change back.\nTo begin pinning, give a branch and its latest commit here, and apply once. If your workflow is in the repository at this URL, then take repositoryRef out: each run moves the pin to its own commit.',
  unsetRetry: `Unset, so Flux retries at the sync interval. A new cluster gets ${NEW_KUSTOMIZATION.retryIntervalInSeconds} without this line.`,
  rivalSignIn: 'The source has several ways to sign in, and giving one removes the others.',
}

function commentsOn(
  { sourceKind, source, kustomizations }: Configuration,
  isElsewhere: boolean,
): FieldComment[] {
  const block = SOURCE_BLOCKS[sourceKind]
  const ref = [block, 'repositoryRef']
  const pin = source.repositoryRef?.commit
  const signIns = sourceKind === 'AzureBlob' ? BLOB_SIGN_INS.filter((field) => source[field]) : []
  const commentedOut = (text: string, ...path: string[]): FieldComment => ({
    path,
    text,
    isCommentedOut: true,
  })
  const refComment =
    pin && !isElsewhere
      ? commentedOut(COMMENTS.moving, ...ref)
      : { path: ref, text: pin ? COMMENTS.pinned : COMMENTS.following }
  return [
    commentedOut(COMMENTS.suspend, 'suspend'),
    ...(sourceKind === 'GitRepository' ? [refComment] : []),
    ...(signIns.length > 1 ? signIns : []).map((field) =>
      commentedOut(COMMENTS.rivalSignIn, block, field),
    ),
    ...Object.entries(kustomizations).flatMap(([key, { postBuild }]) =>
      withheldNames(withSecretsWithheld(postBuild?.substitute)).map((name) => ({
        path: ['kustomizations', key, 'postBuild', 'substitute', name],
        text: ABOUT_WITHHELD,
      })),
    ),
    ...Object.keys(kustomizations)
      .filter((key) => kustomizations[key]?.retryIntervalInSeconds === undefined)
      .map((key) =>
        commentedOut(COMMENTS.unsetRetry, 'kustomizations', key, 'retryIntervalInSeconds'),
      ),
  ]
}
