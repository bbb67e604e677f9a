import { some } from '../diff/describe.js'
import { annotationOf, listAt, tellsFlux } from '../diff/fields.js'
import { type Entry, grouped, type Inventory, mayDiffer } from '../diff/inventory.js'
import { definedKind, groupKind } from '../diff/kinds.js'
import type { JsonObject } from '../objects.js'
import { FLUX_SCHEMAS, KUBERNETES_SCHEMAS } from '../schemas/catalog.js'
import { definedSchema, servedVersions } from '../schemas/definitions.js'
import type { Fault, Schema } from '../schemas/schema.js'
import { faultsIn } from '../schemas/validate.js'
import { dotted, isOpaque, asCode, slipFor } from '../schemas/values.js'
import { isNewerThanSchemas, isNoNewer, unservedApi } from './apis.js'
import { type Facts, type Finding, findingAbout } from './finding.js'
import { MANAGED_SOURCE } from './references.js'

/** One mistake, such as a wrong indent, can make many faults. */
const MAX_FAULTS = 10

/** Commits and clusters share the objects that are the same, so each is validated once. */
const validated = new WeakMap<JsonObject, { schema: Schema; faults: Fault[] }>()

/** Holds objects to the schemas of Kubernetes, of Flux, and of the definitions beside them. */
export class Validation {
  readonly #definitions: ReadonlyMap<string, Entry[]>
  /** The API groups whose objects a webhook of the manifests may fill in. */
  readonly #mutatedGroups: ReadonlySet<unknown>

  constructor({ entries }: Inventory) {
    const local = entries.filter(({ kustomization }) => !kustomization.isRemote)
    const ofKind = (kind: string): Entry[] => local.filter(({ object }) => object.kind === kind)
    this.#definitions = grouped(
      ofKind('CustomResourceDefinition'),
      ({ object }) => definedKind(object) ?? '',
    )
    this.#mutatedGroups = new Set(
      ofKind('MutatingWebhookConfiguration')
        .flatMap(({ object }) => listAt(object.content, 'webhooks'))
        .flatMap((webhook) => listAt(webhook, 'rules'))
        .flatMap((rule) => listAt(rule, 'apiGroups')),
    )
  }

  findings(entry: Entry, known: Facts): Finding[] {
    const { object, kustomization } = entry
    if (object.secret?.isEncrypted) return []
    const facts = kustomization.isRemote ? {} : known
    const definitions = !kustomization.isRemote && this.#definitions.get(groupKind(object))
    if (definitions) return this.#byDefinitions(entry, definitions)

    const api = `${object.apiVersion}/${object.kind}`
    const schema = KUBERNETES_SCHEMAS.kinds[api] ?? FLUX_SCHEMAS.kinds[api]
    if (!schema) {
      const finding = unservedApi(entry, facts) ?? this.#misspeltKind(entry)
      // A chart picks its APIs by what the cluster serves.
      return finding ? [entry.release ? { ...finding, severity: 'warning' } : finding] : []
    }
    // Azure gives a release with this annotation its source.
    const isManaged = annotationOf(object, MANAGED_SOURCE) === 'true'
    return faultsOf(entry, schema)
      .filter(({ path }) => !isManaged || !path.includes('sourceRef'))
      .map((fault) => findingOf(entry, fault, doubtOf(fault, object.apiVersion, facts)))
  }

  /** Only a warning, because the cluster may have definitions from elsewhere. */
  #misspeltKind(entry: Entry): Finding | undefined {
    const likely = slipFor(groupKind(entry.object), [...this.#definitions.keys()])
    if (!likely) return undefined
    return findingAbout(entry, 'warning', {
      message: `These manifests define ${asCode(likely)}, and not ${asCode(groupKind(entry.object))}.`,
      remedy: 'Correct `kind` or `apiVersion`, unless the cluster has that kind too.',
    })
  }

  #byDefinitions(entry: Entry, definitions: readonly Entry[]): Finding[] {
    const [group, version = ''] = entry.object.apiVersion.split('/')
    // Helm leaves what it once installed from `crds/` as it is.
    const doubt = definitions.some((one) => one.object.isFromCrds || mayDiffer(one))
      ? "That is by a chart's definition of its kind, and the cluster may have another."
      : undefined
    const serving = definitions.filter(({ object }) => servedVersions(object).includes(version))
    if (serving.length === 0) {
      const served = definitions.flatMap(({ object }) => servedVersions(object))
      if ([version, ...served].some(isOpaque)) return []
      const message = `The definition of its kind does not serve ${asCode(version)}.`
      const remedy = `Use one of ${some(served)}.`
      return [findingAbout(entry, doubt ? 'warning' : 'failure', { message, remedy })]
    }
    const [faults = []] = serving
      .map(({ object }) => faultsOf(entry, definedSchema(object, version)))
      .sort((a, b) => a.length - b.length)
    const filled = this.#mutatedGroups.has(group) ? 'A webhook may fill it in.' : undefined
    return faults.flatMap((fault) =>
      findingOf(entry, fault, doubt ?? (fault.effect === 'incomplete' ? filled : undefined)),
    )
  }
}

/** The lists of values to which Kubernetes adds from time to time. */
const STILL_GROWING = /tolerations\[\d+\]\.operator$|updateStrategy\.type$|openAPIV3Schema/

/** Why the cluster's own version of Kubernetes or Flux may accept what the schemas do not. */
function doubtOf(
  { path, message, effect }: Fault,
  apiVersion: string,
  facts: Facts,
): string | undefined {
  const field = dotted(path)
  const isUnknown = effect === 'unknown' && !isNoNewer(apiVersion, facts)
  if (!apiVersion.includes('.fluxcd.io/')) {
    const isOpen = isUnknown && (isNewerThanSchemas(facts) || STILL_GROWING.test(field))
    return isOpen
      ? `That holds for Kubernetes ${KUBERNETES_SCHEMAS.version}, and may not for a later one.`
      : undefined
  }
  // These differ between Flux 2.7, 2.8 and 2.9.
  const varies =
    (apiVersion.startsWith('source.') && message.startsWith('breaks a rule')) ||
    (effect === 'incomplete' && /healthCheckExprs\[\d+\]\.kind$/.test(field))
  return isUnknown || varies
    ? `That holds for Flux ${FLUX_SCHEMAS.version}, and may not for the cluster's.`
    : undefined
}

function faultsOf({ object, release }: Entry, schema: Schema): Fault[] {
  let known = validated.get(object.content)
  if (known?.schema !== schema) {
    known = { schema, faults: faultsIn(object, schema, release ? 'helm' : 'flux') }
    validated.set(object.content, known)
  }
  // Flux can patch an object that something else has made, such as one of AKS's own.
  const mayBePatch = tellsFlux(object, 'ssa', 'merge') || object.namespace === 'kube-system'
  return known.faults
    .filter(({ effect }) => !mayBePatch || effect !== 'incomplete')
    .slice(0, MAX_FAULTS)
}

function findingOf(entry: Entry, { path, message, effect }: Fault, doubt?: string): Finding {
  const { object, release } = entry
  const field = dotted(path)
  const fault = `${path.length > 0 ? asCode(field, 300) : 'It'} ${message}`
  if (effect === 'dropped') {
    return findingAbout(entry, 'warning', {
      message: fault,
      remedy: `Correct the field, or remove it. ${release ? 'Helm' : 'Flux'} applies the object without it, and says nothing.`,
    })
  }
  const retyped = object.retypedFields.find(
    (one) => dotted(one.path) === field && one.type !== 'null',
  )
  if (retyped && message.startsWith('must be text')) {
    return findingAbout(entry, 'failure', {
      message: `\`${field}\` must be a string, and ${some(retyped.variables)} makes it a ${retyped.type}.`,
      remedy:
        'Kustomize drops the quotes around a variable. Add a variable `quote` whose value is `"`, and write `${quote}${NAME}${quote}`.',
    })
  }
  return findingAbout(entry, doubt ? 'warning' : 'failure', {
    message: doubt ? `${fault} ${doubt}` : fault,
    remedy: release
      ? 'Correct the value that the chart puts there, or the chart. The API server refuses the object, so Helm fails.'
      : 'Correct the field. While the API server refuses one object, Flux applies none of its kustomization.',
  })
}
