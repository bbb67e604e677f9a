import type { Entry } from '../diff/inventory.js'
import type { Kustomization } from '../objects.js'

/** What `allow-destroy` may call an object, the most specific first. */
export function namesOf({ object: { kind, name }, namespace }: Named): string[] {
  return namespace ? [`${kind}/${namespace}/${name}`, `${kind}/${name}`] : [`${kind}/${name}`]
}

export function namesOfKustomization({ name, namespace }: Kustomization): string[] {
  return namesOf({ object: { kind: 'Kustomization', name }, namespace })
}

interface Named {
  readonly object: Pick<Entry['object'], 'kind' | 'name'>
  readonly namespace?: string
}
