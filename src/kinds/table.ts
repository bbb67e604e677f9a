import { CONNECTED_CLUSTER_KIND, PROVISIONED_CLUSTER_KIND } from './arc-cluster/kind.js'
import { EXTENSION_KIND, extensionResources } from './extension/kind.js'
import type { ExtensionSpec } from './extension/schema.js'
import type { FluxSpec } from './flux/model/configuration.js'
import { FLUX_KIND, fluxResources } from './flux/kind.js'
import { isOperation } from './flux/operations/operation.js'
import { GKE_CLUSTER_KIND } from './gke-cluster/kind.js'
import type { ClusterKind, ContentKind } from './kind.js'
import { type ClusterContext, type Context, type Goal, keyOf, type Resource } from './resource.js'

export const CONTENT_KINDS: readonly ContentKind[] = [EXTENSION_KIND, FLUX_KIND]

export const CLUSTER_KINDS: readonly ClusterKind[] = [
  CONNECTED_CLUSTER_KIND,
  PROVISIONED_CLUSTER_KIND,
  GKE_CLUSTER_KIND,
]

export const KINDS = [...CONTENT_KINDS, ...CLUSTER_KINDS]

/** What goes on each selected cluster, by the key of its kind. */
export interface Contents {
  readonly extensions: readonly ExtensionSpec[]
  readonly fluxConfigurations: readonly FluxSpec[]
}

/** The specs of the resources that are clusters themselves, by the key of their kind. */
export type ClusterSpecs = Readonly<Record<string, readonly object[]>>

/** One cluster's extensions, then its Flux configurations. */
export function contentResources(
  context: ClusterContext,
  contents: Contents,
  goal: Goal,
): Resource[] {
  // An operation starts from what is live, so it installs no Flux extension.
  const names = contents.fluxConfigurations.flatMap((spec) => (isOperation(spec) ? [] : spec.name))
  const extensions = extensionResources(context, contents.extensions, names, goal)
  const after = extensions.slice(-1).map(keyOf)
  return [...extensions, ...fluxResources(context, contents.fluxConfigurations, after, goal)]
}

export async function clusterResources(specs: ClusterSpecs, context: Context): Promise<Resource[]> {
  const resources: Resource[] = []
  for (const kind of CLUSTER_KINDS) {
    const own = specs[kind.key]
    if (own?.length) resources.push(...(await kind.resources(own, context)))
  }
  return resources
}
