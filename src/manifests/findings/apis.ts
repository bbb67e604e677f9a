import { some } from '../diff/describe.js'
import { isUnknown } from '../diff/fields.js'
import type { Entry } from '../diff/inventory.js'
import { groupKind } from '../diff/kinds.js'
import {
  compareVersions,
  FLUX_SCHEMAS,
  KNOWN_APIS,
  KUBERNETES_SCHEMAS,
  removedIn,
} from '../schemas/catalog.js'
import { asCode, slipFor } from '../schemas/values.js'
import { type Facts, type Finding, findingAbout } from './finding.js'

// Whether the cluster serves an object's `apiVersion` and `kind`.

/** With no word of the cluster's version, it is taken to be at least this. */
const OLDEST_KUBERNETES = '1.27'
/** The last `microsoft.flux` that is known to have no newer Flux than the schemas. */
const NEWEST_EXTENSION = '1.24'

/** What `microsoft.flux` 1.23.0 stopped serving. */
const REMOVED_FROM_FLUX =
  /^(helm\.toolkit\.fluxcd\.io\/v2beta[12]|(source|kustomize)\.toolkit\.fluxcd\.io\/v1beta[12]|(notification|image)\.toolkit\.fluxcd\.io\/v1beta1)$/

const KNOWN = KNOWN_APIS.map((api) => {
  const [kind = '', version = '', group = ''] = api.split('/').reverse()
  return { group, version, kind, apiVersion: api.slice(0, -kind.length - 1) }
})

/** Whether the cluster is known to have nothing that the schemas of this API group lack. */
export function isNoNewer(apiVersion: string, facts: Facts): boolean {
  const [version, newest] = apiVersion.includes('.fluxcd.io/')
    ? [facts.extensionVersion, NEWEST_EXTENSION]
    : [facts.kubernetesVersion, KUBERNETES_SCHEMAS.version]
  return version !== undefined && compareVersions(version, newest) <= 0
}

/** For an object that has no schema, of Kubernetes, of Flux or among the manifests. */
export function unservedApi(entry: Entry, facts: Facts): Finding | undefined {
  const { apiVersion, kind } = entry.object
  if (isUnknown(apiVersion + kind)) return undefined
  return (
    removedFromFlux(entry, facts) ?? removedFromKubernetes(entry, facts) ?? mistyped(entry, facts)
  )
}

function removedFromFlux(entry: Entry, { extensionVersion }: Facts): Finding | undefined {
  const { apiVersion } = entry.object
  if (!REMOVED_FROM_FLUX.test(apiVersion)) return undefined
  const isRemoved = extensionVersion && compareVersions(extensionVersion, '1.23') >= 0
  const has = extensionVersion ? `The cluster would have ${extensionVersion}.` : ''
  return findingAbout(entry, isRemoved ? 'failure' : 'warning', {
    message: `\`microsoft.flux\` 1.23.0 removed \`${apiVersion}\`. ${has}`.trim(),
    remedy: "Move the manifest to the kind's current `apiVersion`. `flux migrate -f .` does that.",
    cause: apiVersion,
  })
}

function removedFromKubernetes(entry: Entry, { kubernetesVersion }: Facts): Finding | undefined {
  const { apiVersion, kind } = entry.object
  const removal = removedIn(`${apiVersion}/${kind}`)
  if (!removal) return undefined
  const isRemoved = compareVersions(kubernetesVersion ?? OLDEST_KUBERNETES, removal) >= 0
  const has = kubernetesVersion ? `The cluster's version is ${kubernetesVersion}.` : ''
  const current = KNOWN.findLast((one) => one.kind === kind)?.apiVersion
  return findingAbout(entry, isRemoved ? 'failure' : 'warning', {
    message: `Kubernetes ${removal} removed ${kind} from \`${apiVersion}\`. ${has}`.trim(),
    remedy: current
      ? `Move the manifest to \`${current}\`, whose fields may differ.`
      : 'Remove the object. Its kind has no successor.',
    cause: `${apiVersion}/${kind}`,
  })
}

function mistyped(entry: Entry, facts: Facts): Finding | undefined {
  const { apiVersion, kind } = entry.object
  const group = groupKind(entry.object).slice(0, -kind.length - 1)
  const inGroup = KNOWN.filter((one) => one.group === group)
  const namesakes = KNOWN.filter((one) => one.kind === kind)
  const finding = (isSure: boolean, remedy: string): Finding =>
    findingAbout(entry, isSure ? 'failure' : 'warning', {
      message: `${isSure ? 'The cluster has' : `Kubernetes ${KUBERNETES_SCHEMAS.version} and Flux ${FLUX_SCHEMAS.version} have`} no kind ${asCode(kind)} in ${asCode(apiVersion)}.`,
      remedy,
      cause: `${apiVersion}/${kind}`,
    })
  const home = `${kind} is in ${some(namesakes.map((one) => one.apiVersion))}.`

  if (!/^[A-Za-z][A-Za-z0-9-]*$/.test(kind) || typeof entry.object.content.kind !== 'string') {
    return finding(true, 'A kind is one word.')
  }
  // Any group with a dot may be a custom resource's.
  if (inGroup.length === 0 && group.includes('.')) {
    const isSlip = slipFor(
      group,
      namesakes.map((one) => one.group),
    )
    return isSlip ? finding(true, home) : undefined
  }
  const isTrial = /alpha|beta/.test(apiVersion)
  if (inGroup.some((one) => one.kind === kind)) {
    // A cluster may have an alpha or a beta turned on, and a newer Flux may have a next version.
    if (group === 'resource.k8s.io' && isTrial) return undefined
    const isKubernetes = !group.endsWith('.fluxcd.io')
    const isLater = isKubernetes ? isNewerThanSchemas(facts) : !isNoNewer(apiVersion, facts)
    return finding(!isLater || isEarlier(apiVersion, inGroup, kind), home)
  }
  if (namesakes.length > 0) return finding(true, home)
  const slip = slipFor(
    kind,
    (inGroup.length > 0 ? inGroup : KNOWN).map((one) => one.kind),
  )
  if (slip) return finding(true, `Did you mean \`${slip}\`?`)
  // The schemas lack the kinds that are still alpha or beta.
  if (isTrial && inGroup.length > 0) return undefined
  const isSure = inGroup.length === 0 || isNoNewer(apiVersion, facts) || !/^[A-Z]\w+$/.test(kind)
  return finding(isSure, 'Correct `kind` or `apiVersion`, unless a later version has added it.')
}

export function isNewerThanSchemas({ kubernetesVersion }: Facts): boolean {
  return (
    compareVersions(kubernetesVersion ?? KUBERNETES_SCHEMAS.version, KUBERNETES_SCHEMAS.version) > 0
  )
}

/** Whether the kind has a stable version that came after this one. */
function isEarlier(apiVersion: string, known: typeof KNOWN, kind: string): boolean {
  const major = Number(/\/v(\d+)/.exec(apiVersion)?.[1] ?? 0)
  return known.some((one) => one.kind === kind && Number(one.version.slice(1)) >= major)
}
