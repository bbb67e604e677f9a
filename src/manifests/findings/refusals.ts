import { input } from '../../core/wording.js'
import { some } from '../diff/describe.js'
import {
  annotationOf,
  isIgnoredByFlux,
  isUnknown,
  tellsFlux,
  textAt,
  valueAt,
} from '../diff/fields.js'
import type { Entry, Inventory } from '../diff/inventory.js'
import { groupKind, knownKind, type Scopes } from '../diff/kinds.js'
import type { FieldPath } from '../objects.js'
import { type Facts, type Finding, findingAbout } from './finding.js'
import { mustBeString } from './string-fields.js'

// Why the cluster would refuse an object. Each rule fails only on what is known.

type Rule = (entry: Entry, facts: Facts, scopes: Scopes) => Finding | Finding[] | undefined

const RULES: readonly Rule[] = [placement, retyped, removedApi, encrypted, crossNamespace]

export function refusalsIn({ entries, scopes }: Inventory, facts: Facts): Finding[] {
  return entries.flatMap((entry) => {
    if (isIgnoredByFlux(entry.object)) return []
    const findings = RULES.flatMap((rule) => rule(entry, facts, scopes) ?? [])
    // A chart may render differently in the cluster, and Flux skips what is there already.
    const isUnsure = entry.release || tellsFlux(entry.object, 'ssa', 'ifnotpresent')
    return isUnsure ? findings.map((one) => ({ ...one, severity: 'warning' as const })) : findings
  })
}

function placement(entry: Entry, facts: Facts, scopes: Scopes): Finding | undefined {
  const { object, namespace } = entry
  const kind = groupKind(object)
  if (!namespace && scopes.get(kind)) {
    return findingAbout(entry, 'failure', {
      message: 'It has no namespace, and Flux supplies none.',
      remedy: 'Set `namespace:` in `kustomization.yaml`, or `metadata.namespace` on the object.',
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

function retyped(entry: Entry): Finding[] {
  return entry.object.retypedFields
    .filter(({ type, path }) => type !== 'null' && mustBeString(entry.object, path))
    .map(({ type, path, variables }) =>
      findingAbout(entry, 'failure', {
        message: `\`${dotted(path)}\` must be a string, and ${some(variables)} makes it a ${type}.`,
        remedy:
          'Kustomize drops the quotes around a variable. Add a variable `quote` whose value is `"`, and write `${quote}${NAME}${quote}`.',
      }),
    )
}

function dotted(path: FieldPath): string {
  return path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1)
}

/** What `microsoft.flux` 1.23.0 stopped serving. */
const REMOVED_API =
  /^(helm\.toolkit\.fluxcd\.io\/v2beta[12]|(source|kustomize)\.toolkit\.fluxcd\.io\/v1beta[12]|(notification|image)\.toolkit\.fluxcd\.io\/v1beta1)$/

function removedApi(entry: Entry, { extensionVersion }: Facts): Finding | undefined {
  const { apiVersion } = entry.object
  if (!REMOVED_API.test(apiVersion) || entry.kustomization.isRemote) return undefined
  const [major = 0, minor = 0] = extensionVersion?.split('.').map(Number) ?? []
  const isRemoved = major > 1 || (major === 1 && minor >= 23)
  const has = extensionVersion ? `The cluster has ${extensionVersion}.` : ''
  return findingAbout(entry, isRemoved ? 'failure' : 'warning', {
    message: `\`microsoft.flux\` 1.23.0 removed \`${apiVersion}\`. ${has}`.trim(),
    remedy: "Move the manifest to the kind's current `apiVersion`. `flux migrate -f .` does that.",
    cause: apiVersion,
  })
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

const SOURCE_REFERENCES: Readonly<Record<string, readonly FieldPath[]>> = {
  Kustomization: [['sourceRef']],
  HelmRelease: [['chartRef'], ['chart', 'spec', 'sourceRef']],
}

function crossNamespace(entry: Entry, { enforcesMultiTenancy }: Facts): Finding | undefined {
  const { object, namespace, kustomization } = entry
  const { spec } = object.content
  const target = SOURCE_REFERENCES[knownKind(object) ?? '']
    ?.map((path) => textAt(spec, ...path, 'namespace'))
    .find((other) => other && other !== namespace && !isUnknown(other))
  if (!target || !namespace || isUnknown(namespace) || enforcesMultiTenancy === false) {
    return undefined
  }
  // Azure rewrites the reference of a release with this annotation.
  const isManaged = annotationOf(object, 'clusterconfig.azure.com/use-managed-source') === 'true'
  if (isManaged || kustomization.isRemote || valueAt(spec, 'suspend') === true) return undefined
  const when = enforcesMultiTenancy ? 'which' : 'which, by default,'
  return findingAbout(entry, enforcesMultiTenancy ? 'failure' : 'warning', {
    message: `Its source is in namespace \`${target}\`, ${when} the Flux extension's multi-tenancy forbids.`,
    remedy:
      "Put both in the configuration's namespace, or set `multiTenancy.enforce=false` on the Flux extension.",
    cause: 'multi-tenancy',
  })
}
