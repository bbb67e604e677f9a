import { isIgnoredByFlux, tellsFlux, valueAt } from './fields.js'
import type { Entry } from './inventory.js'

/** Why a change to this object would not be deployed, as far as its own commit tells. */
export function whyLeftAlone(entry: Entry, isLive: boolean): string | undefined {
  const { object, kustomization, chart } = entry
  if (kustomization.isSuspended) return `Kustomization \`${kustomization.id}\` is suspended.`
  if (tellsFlux(object, 'reconcile', 'disabled')) return 'It has `reconcile: disabled`.'
  if (isIgnoredByFlux(object)) return 'It has `ssa: Ignore`.'
  if (isLive && tellsFlux(object, 'ssa', 'ifnotpresent')) {
    return 'It has `ssa: IfNotPresent`, and exists already, so Flux skips it.'
  }
  const isSuspended = chart && valueAt(object.content, 'spec', 'suspend') === true
  return isSuspended ? 'It has `suspend: true`.' : undefined
}
