import { input } from '../../core/wording.js'
import {
  annotationOf,
  isIgnoredByFlux,
  isUnknown,
  tellsFlux,
  textAt,
  valueAt,
} from '../diff/fields.js'
import { type Entry, type Inventory, mayDiffer } from '../diff/inventory.js'
import { groupKind, knownKind } from '../diff/kinds.js'
import { DNS_LABEL } from '../schemas/rules/formats.js'
import { asCode, isOpaque, slipFor } from '../schemas/values.js'
import { type Facts, type Finding, findingAbout } from './finding.js'
import { tenancyRefusal } from './tenancy.js'
import { Validation } from './validation.js'

// Why the cluster would refuse an object. Each rule fails only on what is known.

export function refusalsIn(all: Inventory, facts: Facts): Finding[] {
  const validation = new Validation(all)
  const namespaces = namespacesIn(all)
  return all.entries.flatMap((entry) => {
    if (isIgnoredByFlux(entry.object)) return []
    const findings = [
      placement(entry, facts, all),
      misspeltNamespace(entry, namespaces),
      encrypted(entry),
      tenancyRefusal(entry, facts, all),
      ...validation.findings(entry, facts),
    ].filter((one) => one !== undefined)
    return mayBeSpared(entry) ? findings.map((one) => ({ ...one, severity: 'warning' })) : findings
  })
}

/** Whether the object may never reach the API server as it is here. */
function mayBeSpared(entry: Entry): boolean {
  const { object, release } = entry
  // Flux skips what is there already.
  if (!release) return tellsFlux(object, 'ssa', 'ifnotpresent')
  const isSuspended = valueAt(release.object.content, 'spec', 'suspend') === true
  const isHook = annotationOf(object, 'helm.sh/hook') !== undefined
  return mayDiffer(entry) || isSuspended || isHook || Boolean(object.isFromCrds)
}

function placement(entry: Entry, facts: Facts, { scopes }: Inventory): Finding | undefined {
  const { object, namespace } = entry
  const kind = groupKind(object)
  if (!namespace && scopes.get(kind)) {
    return findingAbout(entry, 'failure', {
      message: 'It has no namespace, and Flux supplies none.',
      remedy: 'Set `namespace:` in `kustomization.yaml`, or `metadata.namespace` on the object.',
    })
  }
  if (namespace && scopes.get(kind) && !isOpaque(namespace) && !DNS_LABEL.test(namespace)) {
    return findingAbout(entry, 'failure', {
      message: `No namespace can be called ${asCode(namespace)}.`,
      remedy: `A namespace's name has ${DNS_LABEL.name}.`,
    })
  }
  if (!isConfined(entry, facts)) return undefined
  // A Role reaches the Namespace that it is in.
  const target = knownKind(object) === 'Namespace' ? object.name : namespace
  const isElsewhere = facts.namespace && target !== facts.namespace && !isUnknown(target)
  if (target && !isElsewhere) return undefined
  const where = namespace
    ? `It is in namespace \`${namespace}\``
    : `It ${scopes.has(kind) ? 'is cluster-wide' : 'has no namespace'}`
  const own = facts.namespace ? `\`${facts.namespace}\`` : "the configuration's namespace"
  return findingAbout(entry, 'failure', {
    message: `${where}, and with ${input('scope', 'namespace')} Flux may write only to ${own}.`,
    remedy: `Keep the manifests inside that namespace, or use ${input('scope', 'cluster')}. A new scope replaces the configuration, which needs ${input('allow-destroy')}.`,
    cause: `rights to ${namespace ?? kind}`,
  })
}

/** Those that are sure to exist. */
function namespacesIn({ entries, kustomizations }: Inventory): ReadonlySet<string> {
  const declared = entries.filter(({ object }) => knownKind(object) === 'Namespace')
  const roots = [...kustomizations.values()].filter(({ parent }) => !parent)
  return new Set([
    ...declared.map(({ object }) => object.name),
    ...roots.map(({ namespace }) => namespace),
    ...['default', 'kube-system', 'flux-system'],
  ])
}

function misspeltNamespace(entry: Entry, known: ReadonlySet<string>): Finding | undefined {
  const { namespace } = entry
  // A number or a letter at the end tells namespaces apart that are meant to be alike.
  if (!namespace || known.has(namespace) || /(\d|-\w)$/.test(namespace)) return undefined
  const likely = slipFor(namespace, [...known])
  if (!likely) return undefined
  return findingAbout(entry, 'warning', {
    message: `These manifests do not declare its namespace, ${asCode(namespace)}. Did you mean ${asCode(likely)}?`,
    remedy: 'Correct it, unless the cluster has that namespace too. Flux does not create one.',
    cause: `namespace ${namespace}`,
  })
}

/** Whether the object is applied by an account that Azure has confined to one namespace. */
function isConfined({ kustomization, release }: Entry, facts: Facts): boolean {
  if (facts.scope !== 'namespace' || kustomization.isRemote) return false
  if (!release && !kustomization.parent) return true
  const spec = release?.object.content.spec
  if (valueAt(spec, 'kubeConfig')) return false
  const account = release ? textAt(spec, 'serviceAccountName') : kustomization.serviceAccountName
  const isApplier = account ? account === 'flux-applier' : facts.enforcesMultiTenancy === true
  return isApplier && (release ?? kustomization).namespace === facts.namespace
}

function encrypted(entry: Entry): Finding | undefined {
  const { object, kustomization } = entry
  const isEncrypted = object.secret?.isEncrypted && knownKind(object) === 'Secret'
  if (!isEncrypted || kustomization.decrypts || tellsFlux(object, 'decrypt', 'disabled')) {
    return undefined
  }
  return findingAbout(entry, 'failure', {
    message: 'It is encrypted with SOPS, and its kustomization does not decrypt.',
    remedy:
      "Azure's API has no setting for decryption. Apply the file through a Kustomization of your own that has `spec.decryption`.",
    cause: `SOPS in ${kustomization.id}`,
  })
}
