import { Failure } from '../../core/problem.js'
import type { WireExtension } from '../../services/azure/wire.js'
import { isDeleting } from '../arm-resource.js'
import { sameText } from '../fields.js'
import type { ExtensionSpec } from './schema.js'

// Azure allows one extension of a type for the whole cluster, and one for each namespace. So a type
// and a scope identify an extension, whichever name the portal, az or a policy gave it.

export const FLUX_TYPE = 'microsoft.flux'

type Properties = WireExtension['properties']

/** The live extension that a spec is about. `declared` are the run's specs, whose names are taken. */
export function findInstalled(
  spec: ExtensionSpec,
  installed: readonly WireExtension[],
  declared: readonly ExtensionSpec[],
): WireExtension | undefined {
  const named = installed.find(({ name }) => sameText(name, spec.name))
  if (!spec.extensionType) return named
  const ofType = installed.filter(({ properties }) => hasTypeOf(spec, properties))
  if (sameText(spec.extensionType, FLUX_TYPE) && ofType[0]) return ofType[0]
  if (named && (!spec.onlyIfInstalled || ofType.includes(named))) return named
  const free = ofType.filter(
    (live) => !isDeleting(live) && !declared.some(({ name }) => sameText(name, live.name)),
  )
  const isAnyScope = spec.onlyIfInstalled && !spec.scope && free.length === 1
  return free.find(({ properties }) => isAnyScope || hasScopeOf(spec, properties))
}

/** `earlier` are the extensions that this run writes first, and so may give another type or scope. */
export function refuseTwin(
  spec: ExtensionSpec,
  installed: readonly WireExtension[],
  earlier: readonly ExtensionSpec[],
): void {
  const others = new Map<string | undefined, Properties>(
    installed
      .filter((live) => !isDeleting(live))
      .map(({ name, properties }) => [name?.toLowerCase(), properties]),
  )
  for (const { name, extensionType, scope } of earlier) {
    const live = others.get(name.toLowerCase())
    others.set(name.toLowerCase(), {
      extensionType: extensionType ?? live?.extensionType,
      scope: scope ?? live?.scope,
    })
  }
  others.delete(spec.name.toLowerCase())

  for (const [name, other] of others) {
    if (!hasTypeOf(spec, other) || !hasScopeOf(spec, other)) continue
    throw new Failure({
      message: `The extension ${name} has the type ${other?.extensionType} already, and Azure allows only one in the same scope.`,
      remedy: `Use the name \`${name}\` to manage that one, or delete it first.`,
    })
  }
}

function hasTypeOf({ extensionType }: ExtensionSpec, live: Properties): boolean {
  return Boolean(live?.extensionType) && sameText(live?.extensionType, extensionType)
}

function hasScopeOf(spec: ExtensionSpec, live: Properties): boolean {
  const { cluster, namespace } = live?.scope ?? {}
  return namespace
    ? namespace.targetNamespace === (spec.scope?.namespace?.targetNamespace ?? spec.namespace)
    : Boolean(cluster) && !spec.scope?.namespace
}
