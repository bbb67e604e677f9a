import { posix } from 'node:path'
import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { compact, overlay } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import { keptValues } from '../../withheld.js'
import { normalKustomization, normalSource } from '../model/live.js'
import { isNudged } from '../model/nudge.js'
import { chooseRef, type RefChoice } from './pin.js'
import { thisRepositoryUrl } from '../model/repository.js'
import {
  type Configuration,
  type FluxSpec,
  type Kustomization,
  pinOf,
  type Source,
  SOURCE_BLOCKS,
} from '../model/configuration.js'
import { readingSecrets } from '../model/secret-variables.js'

/** The spec laid over the live configuration, or over the defaults if there is none. */
export async function desiredOf(
  context: ClusterContext,
  spec: FluxSpec,
  live: Configuration | undefined,
): Promise<{ desired: Configuration } & Omit<RefChoice, 'ref'>> {
  const { sourceKind, source, ...choice } = await desiredSource(context, spec, live)
  return { desired: { ...settingsOf(spec, live), sourceKind, source }, ...choice }
}

/** All of a configuration but its source. */
export function settingsOf(
  spec: FluxSpec,
  live?: Configuration,
): Omit<Configuration, 'sourceKind' | 'source'> {
  return {
    namespace: namespaceOf(spec, live),
    scope: spec.scope ?? live?.scope ?? 'cluster',
    suspend: spec.suspend ?? live?.suspend ?? false,
    kustomizations: desiredKustomizations(spec, live?.kustomizations),
  }
}

/** A configuration's name may have dots, and a Kubernetes namespace may not. */
export function namespaceOf(spec: FluxSpec, live?: Configuration): string {
  return spec.namespace ?? live?.namespace ?? spec.name.replaceAll('.', '-')
}

export const FOLLOWING_INTERVAL = 60
/** Each fetch of a pinned commit is a full clone, and can find nothing new. */
export const PINNED_INTERVAL = 3600
const REQUIRED = {
  GitRepository: [],
  Bucket: ['url', 'bucketName'],
  AzureBlob: ['url', 'containerName'],
  OCIRepository: ['url'],
}

async function desiredSource(
  context: ClusterContext,
  spec: FluxSpec,
  live: Configuration | undefined,
): Promise<Pick<Configuration, 'sourceKind' | 'source'> & Omit<RefChoice, 'ref'>> {
  const sourceKind = spec.sourceKind ?? live?.sourceKind ?? 'GitRepository'
  const before = live?.sourceKind === sourceKind ? live.source : undefined
  const { repositoryRef: askedRef, ...given } = spec.source
  const merged: Source = overlay(before ?? {}, given)
  const missing = REQUIRED[sourceKind].filter((field) => merged[field] === undefined)
  if (missing.length > 0) {
    throw new Failure({
      message: `A new ${SOURCE_BLOCKS[sourceKind]} needs ${missing.join(' and ')}.`,
    })
  }

  const url = merged.url ?? thisRepositoryUrl(context)
  const { ref, ...choice } =
    sourceKind === 'GitRepository'
      ? await chooseRef(context, url, askedRef, before)
      : otherRef(sourceKind, spec, before)
  const needsUser = sourceKind === 'GitRepository' && spec.configurationProtectedSettings?.httpsKey
  const isPinned = pinOf({ source: { repositoryRef: ref } }) !== undefined
  const source = {
    syncIntervalInSeconds: isPinned ? PINNED_INTERVAL : FOLLOWING_INTERVAL,
    ...(needsUser ? { httpsUser: 'x-access-token' } : {}),
    ...merged,
    url,
    repositoryRef: ref,
    timeoutInSeconds: keepingNudge(merged.timeoutInSeconds, before?.timeoutInSeconds),
  }
  return { sourceKind, source: normalSource(source, sourceKind), ...choice }
}

function otherRef(kind: string, spec: FluxSpec, live: Source | undefined): RefChoice {
  const given = compact(spec.source.repositoryRef ?? {})
  const allowed = kind === 'OCIRepository' ? ['tag', 'semver', 'digest'] : []
  const foreign = Object.keys(given).filter((field) => !allowed.includes(field))
  if (foreign.length > 0) {
    throw new Failure({
      message: `Its source is of kind ${kind}, which has no ${foreign.join(' or ')}.`,
      remedy: `To change the kind, give ${input('source-kind')}.`,
    })
  }
  if (kind !== 'OCIRepository') return { ref: undefined }
  if (Object.keys(given).length > 0) return { ref: given }
  return { ref: live?.repositoryRef ?? { tag: 'latest' } }
}

/** A nudged live timeout stays, or each run would write it back. */
function keepingNudge(desired?: number, live?: number): number | undefined {
  return isNudged(desired, live) ? live : desired
}

type Kustomizations = Configuration['kustomizations']

const NEW_KEY = 'app'
const ON_CREATE: Kustomization = { retryIntervalInSeconds: 30, timeoutInSeconds: 300 }

export function desiredKustomizations(
  spec: FluxSpec,
  live: Kustomizations | undefined,
): Kustomizations {
  const entries = spec.kustomizations
    ? wholeSet(spec.kustomizations, live ?? {})
    : editedInPlace(spec, live)
  const variables = { postBuild: { substitute: spec.substitute } }
  return Object.fromEntries(
    entries.map(([key, each]) => {
      const withSecrets = overlay(each, readingSecrets(spec, each))
      const given = normalKustomization(overlay(withSecrets, variables))
      const kept = keptValues(given.postBuild?.substitute, live?.[key]?.postBuild?.substitute)
      return [key, overlay(given, { postBuild: { substitute: kept } })]
    }),
  )
}

function wholeSet(given: Kustomizations, live: Kustomizations): [string, object][] {
  return Object.entries(given).map(([key, each]) => {
    const before = Object.hasOwn(live, key) ? live[key] : undefined
    const { timeoutInSeconds, syncIntervalInSeconds, retryIntervalInSeconds } = before ?? ON_CREATE
    const intervals = { timeoutInSeconds, syncIntervalInSeconds, retryIntervalInSeconds }
    return [key, keepingSpelling(overlay(intervals, each), before)]
  })
}

function editedInPlace(
  { path, prune }: FluxSpec,
  live: Kustomizations | undefined,
): [string, object][] {
  const entries = Object.entries(live ?? {})
  const edit = compact({ path, prune })
  if (!live || (entries.length === 0 && path !== undefined)) {
    return [[NEW_KEY, { ...ON_CREATE, ...edit }]]
  }
  if (entries.length > 1 && Object.keys(edit).length > 0) {
    throw new Failure({
      message: `${input('path')} and ${input('prune')} edit the one kustomization, but there are several: ${Object.keys(live).join(', ')}.`,
      remedy: `Give the whole set in ${input('kustomizations')}.`,
    })
  }
  return entries.map(([key, each]) => [key, keepingSpelling({ ...each, ...edit }, each)])
}

/** `apps`, `./apps` and `./apps/` are all `/apps/`. */
export function folderOf(path = ''): string {
  return posix.join('/', path, '/')
}

/** Another spelling of the path, or another order of the dependencies, is no change. */
function keepingSpelling(desired: Kustomization, live: Kustomization | undefined): Kustomization {
  const members = (keys: readonly string[] = []): string => keys.toSorted().join()
  return {
    ...desired,
    timeoutInSeconds: keepingNudge(desired.timeoutInSeconds, live?.timeoutInSeconds),
    path: live && folderOf(desired.path) === folderOf(live.path) ? live.path : desired.path,
    dependsOn:
      members(desired.dependsOn) === members(live?.dependsOn) ? live?.dependsOn : desired.dependsOn,
  }
}
