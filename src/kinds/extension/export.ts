import type { ClusterRef } from '../../core/cluster.js'
import { Secret } from '../../core/secret.js'
import type { Arm } from '../../services/azure/azure.js'
import type { WireExtension } from '../../services/azure/wire.js'
import { hasFailed, ifOffered, isDeleting } from '../arm-resource.js'
import { compact, mapLeaves, sameText } from '../fields.js'
import type { Exported } from '../kind.js'
import { API_VERSION } from '../resource.js'
import { ABOUT_WITHHELD, withheldNames, withSecretsWithheld } from '../withheld.js'
import { settableOf } from './proposal.js'
import { FIELD_SINCE } from './schema.js'

export async function exportExtensions(arm: Arm, cluster: ClusterRef): Promise<Exported[]> {
  // Only the newer API version shows `autoUpgradeMode`.
  const all =
    (await ifOffered(arm.listExtensions(cluster, FIELD_SINCE.autoUpgradeMode))) ??
    (await arm.listExtensions(cluster, API_VERSION))
  return all.map((live) => exported(cluster, live))
}

function exported(cluster: ClusterRef, live: WireExtension): Exported {
  const name = live.name ?? ''
  const { isSystemExtension, configurationProtectedSettings } = live.properties ?? {}
  // A version implies `autoUpgradeMinorVersion: false`, and true is the default.
  const { autoUpgradeMinorVersion, ...settable } = settableOf({ name }, live)
  const { releaseTrain, identity, plan } = settable
  const settings = withSecretsWithheld(settable.configurationSettings)
  const entry = compact({
    ...settable,
    releaseTrain: sameText(releaseTrain, 'Stable') ? undefined : releaseTrain,
    configurationSettings: settings,
    plan: mapLeaves(plan ?? {}, (value) => value || undefined),
    identity: identity || cluster.type === 'managedClusters' ? undefined : { type: 'None' },
    configurationProtectedSettings: mapLeaves(
      configurationProtectedSettings ?? {},
      () => new Secret(''),
    ),
  })
  const text =
    'Azure replaces these secrets as a set, so give all of them or none. It does not show them.'
  return {
    name,
    entry,
    comments: [
      { path: ['configurationProtectedSettings'], text },
      ...withheldNames(settings).map((key) => ({
        path: ['configurationSettings', key],
        text: ABOUT_WITHHELD,
      })),
    ],
    ...(isDeleting(live) && { excludedAs: 'resources that are being deleted' }),
    ...(isSystemExtension && { excludedAs: 'system extensions' }),
    ...(hasFailed(live) && { plansChangeSince: 'Its last write failed' }),
  }
}
