import { isDeepStrictEqual } from 'node:util'
import type { Json, JsonObject } from '../objects.js'
import { envsubst, UNKNOWN, type Value } from './envsubst.js'
import { listOf, objectOf } from './go-yaml.js'
import { type Variables, variablesIn } from './post-build.js'

/** The ConfigMaps that a commit gives the cluster, as far as their data is certain. */
export class ConfigMaps {
  readonly #data = new Map<string, ReadonlyMap<string, Value> | undefined>()

  /** Takes any object, and ignores all but ConfigMaps. */
  add(object: JsonObject, unknownVariables: readonly string[] = []): void {
    if (object.kind !== 'ConfigMap' || object.apiVersion !== 'v1') return
    const { name, namespace, annotations } = objectOf(object.metadata)
    const id = `${String(namespace)}/${String(name)}`
    const data = valuesOf(object.data, unknownVariables)
    // Under another policy than the default, the cluster's copy may differ from the source's.
    const policy = objectOf(annotations)['kustomize.toolkit.fluxcd.io/ssa'] ?? 'Override'
    const isDisputed = this.#data.has(id) && !isDeepStrictEqual(this.#data.get(id), data)
    const isCertain = policy === 'Override' && !isDisputed && !object.sops
    this.#data.set(id, isCertain ? data : undefined)
  }

  /** For an entry of `substituteFrom` or `valuesFrom`. A Secret's data is never used. */
  dataOf({ kind, name }: JsonObject, namespace: string): ReadonlyMap<string, Value> | undefined {
    return kind === 'ConfigMap' ? this.#data.get(`${namespace}/${String(name)}`) : undefined
  }

  /** A later source overrides an earlier one, and inline variables override all. */
  variablesFor(
    namespace: string,
    substituteFrom: Json | undefined,
    inline: ReadonlyMap<string, Value>,
  ): Omit<Variables, 'isStrict'> {
    const values = new Map<string, Value>()
    let hasOthers = false
    const sources = listOf(substituteFrom).map((it) => this.dataOf(objectOf(it), namespace))
    for (const source of [...sources, inline]) {
      hasOthers ||= !source
      if (!source) for (const name of values.keys()) values.set(name, UNKNOWN)
      for (const [name, value] of source ?? []) {
        values.set(name, value === UNKNOWN ? value : value.replaceAll('\n', ''))
      }
    }
    return { values, hasOthers }
  }
}

export function dependsOn(value: Json | undefined, variables: readonly string[]): boolean {
  if (variables.length === 0) return false
  return variablesIn(JSON.stringify(value ?? null)).some((name) => variables.includes(name))
}

/**
 * The variables of a Kustomization that applies its own manifest, and so substitutes in them too.
 * Where one needs a variable that is neither written nor given, the cluster has the value.
 */
export function ownVariables(
  substitute: Json | undefined,
  given: ReadonlyMap<string, Value>,
): Map<string, Value> {
  const written = [...valuesOf(substitute, [])].map(([name, text]) => [name, String(text)] as const)
  const values = new Map([...given, ...written.filter(([, text]) => !text.includes('${'))])
  for (const [name, text] of written.filter(([, text]) => text.includes('${'))) {
    let value = given.get(name) ?? UNKNOWN
    try {
      const result = envsubst(text, (other) => values.get(other) ?? UNKNOWN)
      if (result.unknown.length === 0) value = result.text
    } catch {
      // The build of the manifest reports this.
    }
    values.set(name, value)
  }
  return values
}

export function valuesOf(map: Json | undefined, unknown: readonly string[]): Map<string, Value> {
  return new Map(
    Object.entries(objectOf(map)).map(([name, value]) => [
      name,
      dependsOn(value, unknown) ? UNKNOWN : String(value ?? ''),
    ]),
  )
}
