import { isDeepStrictEqual } from 'node:util'
import type { WireExtension } from '../../../../services/azure/wire.js'
import { FLUX_TYPE } from '../../../extension/installed.js'
import type { ExtensionSpec } from '../../../extension/schema.js'
import { sameText } from '../../../fields.js'
import type { ClusterFacts } from './checker.js'
import type { CheckRequest } from './request.js'

const MULTI_TENANCY = 'multiTenancy.enforce'

/** What the cluster's Flux will be like after this run. `live` is unset if it cannot be read. */
export function factsOf(
  { desired, running, isApplied, suspended }: CheckRequest,
  live: readonly WireExtension[] | undefined,
  declared: readonly ExtensionSpec[],
): ClusterFacts {
  const { now, next } = fluxOf(live, declared)
  const isSameFlux = isDeepStrictEqual(now, next)
  const { scope, namespace } = desired.configuration
  const before = typeof running === 'object' ? running.configuration : undefined
  const isAlike = before?.scope === scope && before.namespace === namespace && isSameFlux
  return {
    ...next,
    namespace,
    scope: scope === 'namespace' ? scope : 'cluster',
    isHealthy: isAlike ? isApplied : undefined,
    isAudit: !isSameFlux,
    isSameCommit:
      typeof running === 'object' && isDeepStrictEqual(running.version, desired.version),
    suspended,
  }
}

/** The Flux extension, if this run changes what the one that is installed accepts. */
export function fluxChangeIn(
  live: readonly WireExtension[] | undefined,
  declared: readonly ExtensionSpec[],
): ExtensionSpec | undefined {
  const { spec, now, next } = fluxOf(live, declared)
  return now.extensionVersion && !isDeepStrictEqual(now, next) ? spec : undefined
}

/** Without a cluster, only the settings that the step gives are known. */
export function declaredFacts(declared: readonly ExtensionSpec[]): ClusterFacts {
  const { spec, next } = fluxOf([], declared)
  const isGiven = spec?.configurationSettings?.[MULTI_TENANCY] !== undefined
  return { ...next, enforcesMultiTenancy: isGiven ? next.enforcesMultiTenancy : undefined }
}

function fluxOf(
  live: readonly WireExtension[] | undefined,
  declared: readonly ExtensionSpec[],
): { spec?: ExtensionSpec; now: ClusterFacts; next: ClusterFacts } {
  const flux = live?.find(({ properties }) => sameText(properties?.extensionType, FLUX_TYPE))
  const spec = declared.find(
    ({ name, extensionType }) => sameText(extensionType, FLUX_TYPE) || sameText(name, flux?.name),
  )
  const settings = flux?.properties?.configurationSettings ?? {}
  const now = fluxFacts(live && settings, flux?.properties?.currentVersion)
  const follows = spec?.autoUpgradeMinorVersion ?? spec?.autoUpgradeMode === 'compatible'
  const isUnpinned = follows && flux?.properties?.autoUpgradeMinorVersion === false
  const next = fluxFacts(
    live && { ...settings, ...spec?.configurationSettings },
    spec?.version ?? (isUnpinned ? 'the latest' : now.extensionVersion),
  )
  return { spec, now, next }
}

function fluxFacts(
  settings: Readonly<Record<string, string | null | undefined>> | undefined,
  version: string | null | undefined,
): ClusterFacts {
  return {
    extensionVersion: version ?? undefined,
    enforcesMultiTenancy: settings && !sameText(settings[MULTI_TENANCY], 'false'),
    isSubstitutionStrict: sameText(
      settings?.['kustomize-controller.strict-substitution-mode'],
      'true',
    ),
  }
}
