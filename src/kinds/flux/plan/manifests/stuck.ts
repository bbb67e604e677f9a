import type { Render } from '../../../../manifests/objects.js'

export function failedIn(render: Render | undefined): string[] {
  return (render?.kustomizations ?? []).flatMap((it) => (it.outcome === 'failed' ? it.id : []))
}

/**
 * What a cluster runs after it fetched a commit of which only some builds fail. Those, and all that
 * depends on them, keep the objects of the earlier commit. The others have moved on.
 */
export function withStuckParts(fetched: Render, earlier: Render): Render {
  const all = [...fetched.kustomizations, ...earlier.kustomizations]
  const stuck = new Set(failedIn(fetched))
  for (const id of stuck) {
    for (const other of all) {
      if (other.parent === id || other.dependsOn?.includes(id)) stuck.add(other.id)
    }
  }
  return {
    kustomizations: [
      ...fetched.kustomizations.filter(({ id }) => !stuck.has(id)),
      ...earlier.kustomizations.filter(({ id }) => stuck.has(id)),
    ],
  }
}
