import { BEHAVIOUR_PREFIX, type Behaviour } from '../sources/manifests.js'
import { apiKindOf, groupOf } from './api-kinds.js'

/** A Kubernetes object as a repository declares it. Each controller knows its own `spec`. */
export interface Manifest {
  apiVersion: string
  kind: string
  metadata: {
    name: string
    namespace?: string
    labels?: Record<string, string>
    annotations?: Record<string, string>
  }
  spec?: unknown
  data?: Record<string, string>
  stringData?: Record<string, string>
}

/** `Kind.group/namespace/name`, which is the same in every version of an API. */
export function keyOf(manifest: Pick<Manifest, 'apiVersion' | 'kind' | 'metadata'>): string {
  const { kind, metadata } = manifest
  const group = groupOf(manifest)
  const namespace = apiKindOf(manifest)?.isNamespaced === false ? '' : metadata.namespace
  return [group ? `${kind}.${group}` : kind, namespace, metadata.name].filter(Boolean).join('/')
}

/** A key without its group, as Flux names an object in its messages. */
export function subjectOf(key: string): string {
  return key.replace(/^([^./]+)[^/]*/, '$1')
}

/** Other projects have kinds named Bucket or Kustomization too. */
export function isFluxObject(manifest: Manifest): boolean {
  return groupOf(manifest).endsWith('.toolkit.fluxcd.io')
}

/** The values of a ConfigMap or a Secret, as a controller reads them. */
export function dataOf({ kind, data, stringData }: Manifest): Record<string, string> {
  if (kind !== 'Secret') return { ...data }
  const decoded = Object.entries(data ?? {}).map(([key, value]) => [
    key,
    Buffer.from(value ?? '', 'base64').toString(),
  ])
  return { ...Object.fromEntries(decoded), ...stringData }
}

export function behaviourOf(manifest: Manifest, name: keyof Behaviour): string | undefined {
  return manifest.metadata.annotations?.[BEHAVIOUR_PREFIX + name]
}

export function countOf(manifest: Manifest, name: 'applyFailures' | 'helmFailures'): number {
  const count = behaviourOf(manifest, name) ?? 0
  return count === 'always' ? Infinity : Number(count)
}

export function delayOf(
  manifest: Manifest,
  name: 'readyAfter' | 'stallAfter' | 'startAfter',
): number | undefined {
  const seconds = behaviourOf(manifest, name)
  return seconds === undefined ? undefined : Number(seconds) * 1000
}

export function containersOf(manifest: Manifest): { image?: string }[] {
  const spec = manifest.spec as
    { template?: { spec?: { containers?: { image?: string }[] } } } | undefined
  return spec?.template?.spec?.containers ?? []
}

/** The kubelet's rule: an image that contains `broken`, or has an empty tag, never runs. */
export function neverStarts(manifest: Manifest): boolean {
  return containersOf(manifest).some(({ image = '' }) => /broken|:$/.test(image))
}

/** How long a workload takes, if it says: by annotation, or by `slow` or `slow-40s` in an image. */
export function readyAfterOf(manifest: Manifest): number | undefined {
  const images = containersOf(manifest).map(({ image }) => image)
  const [isSlow, seconds = 12] = /slow(?:-(\d+)s)?/.exec(images.join(' ')) ?? []
  return delayOf(manifest, 'readyAfter') ?? (isSlow ? Number(seconds) * 1000 : undefined)
}

/** Whether a label or an annotation gives kustomize-controller this instruction, in any case. */
export function isMarked(manifest: Manifest | undefined, name: string, value: string): boolean {
  return [manifest?.metadata.labels, manifest?.metadata.annotations].some(
    (marks) => `${marks?.[`kustomize.toolkit.fluxcd.io/${name}`]}`.toLowerCase() === value,
  )
}
