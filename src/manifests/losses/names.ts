import type { Entry } from '../diff/inventory.js'

/** What `allow-destroy` may call an object, the most specific first. */
export function namesOf({ object: { kind, name }, namespace }: Named): string[] {
  return namespace ? [`${kind}/${namespace}/${name}`, `${kind}/${name}`] : [`${kind}/${name}`]
}

interface Named {
  readonly object: Pick<Entry['object'], 'kind' | 'name'>
  readonly namespace?: string
}
