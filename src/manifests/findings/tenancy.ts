import { NO_APPLIER } from '../../report/findings.js'
import { isUnknown, listAt, textAt, valueAt } from '../diff/fields.js'
import type { Entry, Inventory } from '../diff/inventory.js'
import { knownKind } from '../diff/kinds.js'
import { type Facts, type Finding, findingAbout } from './finding.js'
import { sourceReferenceOf } from './references.js'

// What the Flux extension's multi-tenancy, which is on by default, refuses of Flux's own kinds.

const APPLIER = 'flux-applier'
const TURN_OFF = 'set `multiTenancy.enforce=false` on the Flux extension'

export function tenancyRefusal(entry: Entry, facts: Facts, all: Inventory): Finding | undefined {
  const { object, namespace, kustomization } = entry
  const isApplier = ['Kustomization', 'HelmRelease'].includes(knownKind(object) ?? '')
  if (!isApplier || !namespace || isUnknown(namespace)) return undefined
  const isIdle = kustomization.isRemote || valueAt(object.content, 'spec', 'suspend') === true
  if (isIdle || facts.enforcesMultiTenancy === false) return undefined
  return foreignSource(entry, facts) ?? missingApplier(entry, facts, all)
}

function foreignSource(entry: Entry, { enforcesMultiTenancy }: Facts): Finding | undefined {
  const target = textAt(sourceReferenceOf(entry.object), 'namespace')
  if (!target || target === entry.namespace || isUnknown(target)) return undefined
  const when = enforcesMultiTenancy ? 'which' : 'which, by default,'
  return findingAbout(entry, enforcesMultiTenancy ? 'failure' : 'warning', {
    message: `Its source is in namespace \`${target}\`, ${when} the Flux extension's multi-tenancy forbids.`,
    remedy: `Put both in the configuration's namespace, or ${TURN_OFF}.`,
    cause: 'multi-tenancy',
  })
}

/** Flux acts as `flux-applier` of the object's namespace, and Azure makes one for each configuration. */
function missingApplier(entry: Entry, facts: Facts, all: Inventory): Finding | undefined {
  const { object, namespace = '' } = entry
  const { spec } = object.content
  const { enforcesMultiTenancy, otherNamespaces } = facts
  const home = facts.namespace ?? facts.defaultNamespace
  if (!home || [home, 'flux-system', ...(otherNamespaces ?? [])].includes(namespace)) {
    return undefined
  }
  if (textAt(spec, 'serviceAccountName') || valueAt(spec, 'kubeConfig')) return undefined
  if (grantsTo(namespace, all)) return undefined
  const isSure = enforcesMultiTenancy && otherNamespaces && facts.namespace
  const finding = findingAbout(entry, isSure ? 'failure' : 'warning', {
    message: `Under the Flux extension's multi-tenancy${enforcesMultiTenancy ? '' : ', which is on by default,'} it runs as \`${APPLIER}\` of namespace \`${namespace}\`. Azure makes that account only in a configuration's namespace.`,
    remedy: `Move it to namespace \`${home}\` with \`targetNamespace: ${namespace}\`, give it a \`serviceAccountName\` that has the rights, or ${TURN_OFF}.`,
    cause: enforcesMultiTenancy ? `${APPLIER} in ${namespace}` : 'multi-tenancy',
  })
  return { ...finding, problem: { ...finding.problem, reason: NO_APPLIER } }
}

function grantsTo(namespace: string, { entries }: Inventory): boolean {
  return entries.some(
    (binding) =>
      binding.object.kind.endsWith('RoleBinding') &&
      listAt(binding.object.content, 'subjects').some((subject) => {
        const name = textAt(subject, 'name') ?? ''
        const where = textAt(subject, 'namespace') ?? binding.namespace
        if (name === APPLIER) return where === namespace || isUnknown(where)
        return (
          new RegExp(`^system:serviceaccounts?(:|$)`).test(name) &&
          [undefined, namespace].includes(name.split(':')[2])
        )
      }),
  )
}
