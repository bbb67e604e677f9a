import flux from './generated/flux.json' with { type: 'json' }
import kubernetes from './generated/kubernetes.json' with { type: 'json' }
import type { SchemaSet } from './schema.js'

export const KUBERNETES_SCHEMAS: SchemaSet = kubernetes
export const FLUX_SCHEMAS: SchemaSet = flux

/** The APIs that Kubernetes has stopped serving, by the version that did. The first match holds. */
const REMOVALS: readonly (readonly [string, RegExp])[] = [
  ['1.37', /\/v1(alpha|beta)1\/(VolumeAttributesClass|IPAddress|ServiceCIDR)$/],
  ['1.34', /\/v1(alpha|beta)1\/ValidatingAdmissionPolicy(Binding)?$/],
  ['1.32', /^flowcontrol\.apiserver\.k8s\.io\/v1beta3\//],
  ['1.29', /^flowcontrol\.apiserver\.k8s\.io\/v1beta2\//],
  ['1.27', /^storage\.k8s\.io\/v1beta1\/CSIStorageCapacity$/],
  ['1.26', /^(flowcontrol\.apiserver\.k8s\.io\/v1beta1|autoscaling\/v2beta2)\//],
  ['1.25', /^((batch|policy|(discovery|events|node)\.k8s\.io)\/v1beta1|autoscaling\/v2beta1)\//],
  ['1.22', /^extensions\/v1beta1\/Ingress$/],
  ['1.16', /^(extensions|apps)\/v1beta[12]\//],
  ['1.22', /\.k8s\.io\/v1beta1\//],
]

const kindOf = (key: string): string => key.replace(/.*\//, '')
const withoutVersion = (key: string): string => key.replace(/\w+\/(?=\w+$)/, '')

/** Each `apiVersion/Kind` of Kubernetes and Flux. */
export const KNOWN_APIS: readonly string[] = Object.keys({
  ...KUBERNETES_SCHEMAS.kinds,
  ...FLUX_SCHEMAS.kinds,
})

/** The version of Kubernetes that no longer serves this `apiVersion/Kind`. */
export function removedIn(api: string): string | undefined {
  const isOwn = Object.keys(KUBERNETES_SCHEMAS.kinds).some((key) =>
    api.startsWith('extensions/')
      ? kindOf(key) === kindOf(api)
      : withoutVersion(key) === withoutVersion(api),
  )
  // The betas of the APIs for devices are still served.
  if (!(isOwn || kindOf(api) === 'PodSecurityPolicy') || api.startsWith('resource.')) {
    return undefined
  }
  return REMOVALS.find(([, pattern]) => pattern.test(api))?.[0]
}

/** What a current cluster with Flux serves, as Helm's `--api-versions` takes it. */
export const SERVED_APIS: readonly string[] = [
  ...new Set(KNOWN_APIS.flatMap((key) => [key.replace(/\/\w+$/, ''), key])),
]

/** Compares the first two numbers of each. Negative if `version` is the older. With none, it is the newer. */
export function compareVersions(version: string, other: string): number {
  const [a = 0, b = 0] = [version, other].map((text) => {
    const [, major, minor] = /(\d+)\.(\d+)/.exec(text) ?? []
    return major ? Number(major) * 1000 + Number(minor) : Infinity
  })
  return a - b
}
