import { isDeepStrictEqual } from 'node:util'
import type { WireExtension } from '../../../../services/azure/wire.js'
import { FLUX_TYPE } from '../../../extension/resource.js'
import type { ExtensionSpec } from '../../../extension/schema.js'
import { sameText } from '../../../fields.js'
import type { ClusterFacts } from './checker.js'
import type { CheckRequest } from './request.js'

/** What the cluster's Flux will be like after this run. `live` is unset if it cannot be read. */
export function factsOf(
  { desired, running, isApplied, suspended }: CheckRequest,
  live: readonly WireExtension[] | undefined,
  declared: readonly ExtensionSpec[],
): ClusterFacts {
  const flux = live?.find(({ properties }) => sameText(properties?.extensionType, FLUX_TYPE))
  const spec = declared.find(
    ({ name, extensionType }) => sameText(extensionType, FLUX_TYPE) || sameText(name, flux?.name),
  )
  const settings = flux?.properties?.configurationSettings ?? {}
  const now = fluxFacts(live && settings, flux?.properties?.currentVersion)
  const next = fluxFacts(
    live && { ...settings, ...spec?.configurationSettings },
    spec?.version ?? now.extensionVersion,
  )
  const { scope, namespace } = desired.configuration
  const before = typeof running === 'object' ? running.configuration : undefined
  const isAlike =
    before?.scope === scope &&
    before.namespace === namespace &&
    JSON.stringify(now) === JSON.stringify(next)
  return {
    ...next,
    namespace,
    scope: scope === 'namespace' ? scope : 'cluster',
    isHealthy: isAlike ? isApplied : undefined,
    isSameCommit:
      typeof running === 'object' && isDeepStrictEqual(running.version, desired.version),
    suspended,
  }
}

function fluxFacts(
  settings: Readonly<Record<string, string | null | undefined>> | undefined,
  version: string | null | undefined,
): ClusterFacts {
  return {
    extensionVersion: version ?? undefined,
    enforcesMultiTenancy: settings && !sameText(settings['multiTenancy.enforce'], 'false'),
    isSubstitutionStrict: sameText(
      settings?.['kustomize-controller.strict-substitution-mode'],
      'true',
    ),
  }
}
