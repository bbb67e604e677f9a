import { Failure } from '../../core/problem.js'
import type { FieldPath, Json, JsonObject, RenderedObject, RetypedField } from '../objects.js'
import { BadSubstitution, envsubst, UNKNOWN, type Value } from './envsubst.js'
import { InvalidYaml, isObject, objectOf, parseYaml, textOf } from './go-yaml.js'
import type { Manifest } from './kustomize.js'
import { FluxFailure } from './outcome.js'
import { hideSecrets } from './secrets.js'

const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute'
export const VARIABLE_NAME = /^[_a-z]\w*$/i

export interface Variables {
  readonly values: ReadonlyMap<string, Value>
  /** A ConfigMap or Secret that we cannot see may set any other variable. */
  readonly hasOthers: boolean
  /** An unset variable fails the build. */
  readonly isStrict: boolean
}

/** An object twice: as it may be shown, and whole, to follow what it declares. */
export interface Applied {
  readonly object: RenderedObject
  readonly whole: JsonObject
}

export function toApplied(whole: JsonObject, rest: Partial<RenderedObject>): Applied {
  const { name, namespace } = objectOf(whole.metadata)
  const object = {
    apiVersion: String(whole.apiVersion ?? ''),
    kind: String(whole.kind ?? ''),
    name: String(name ?? ''),
    namespace: String(namespace ?? '') || undefined,
    unsetVariables: [],
    unknownVariables: [],
    retypedFields: [],
    ...rest,
    ...hideSecrets(whole),
  }
  return { object, whole }
}

/** What Flux does to each object after kustomize: substitution, then `commonMetadata`. */
export function postBuild(manifest: Manifest, variables: Variables, common: JsonObject): Applied {
  const { content, ...found } = substitute(manifest, variables)
  return toApplied(withCommonMetadata(content, common), { ...found, origin: manifest.origin })
}

export function withCommonMetadata(content: JsonObject, common: JsonObject): JsonObject {
  const metadata = { ...objectOf(content.metadata) }
  for (const field of ['labels', 'annotations'].filter((it) => isObject(common[it]))) {
    metadata[field] = { ...objectOf(metadata[field]), ...objectOf(common[field]) }
  }
  return { ...content, metadata }
}

function substitute(
  { text, content, origin }: Manifest,
  { values, hasOthers, isStrict }: Variables,
): Pick<RenderedObject, 'content'> & Partial<RenderedObject> {
  const { name, labels, annotations } = objectOf(content.metadata)
  const isDisabled = [labels, annotations].some((it) => objectOf(it)[SUBSTITUTE] === 'disabled')
  if (isDisabled || (values.size === 0 && !hasOthers)) return { content }

  const fault = (message: string, remedy?: string): Failure => {
    const object = `${String(content.kind)} ${textOf(name)}`
    const problem = { object, reason: 'BuildFailed', message, remedy, file: origin }
    // If what we cannot see holds no variable, Flux substitutes nothing.
    return values.size > 0 ? new FluxFailure(problem) : new Failure(problem)
  }
  const badName = [...values.keys()].find((it) => !VARIABLE_NAME.test(it))
  if (badName !== undefined) {
    throw fault(`'${badName}' is not a valid name for a variable.`, 'Use letters, digits and _.')
  }
  if (!text.includes('$')) return { content }

  try {
    const result = envsubst(text, (it) => values.get(it) ?? (hasOthers ? UNKNOWN : undefined))
    if (isStrict && result.unset.length > 0) {
      throw fault(`Substitution is strict, and no value is set for ${result.unset.join(', ')}.`)
    }
    const after = result.text === text ? content : objectOf(parseYaml(result.text)[0]?.value)
    return {
      content: after,
      variables: variablesIn(text),
      unsetVariables: result.unset.filter((it) => !isOnlyDescribed(it, content)),
      unknownVariables: result.unknown,
      retypedFields: retyped(content, after, []),
    }
  } catch (error) {
    if (error instanceof BadSubstitution) {
      const remedy = `Write $\${…} for text that is no variable, or annotate the object with ${SUBSTITUTE}: disabled.`
      throw fault(`variable substitution failed: ${error.message}`, remedy)
    }
    if (!(error instanceof InvalidYaml)) throw error
    throw fault(
      'The object is not valid YAML once its variables are substituted.',
      "Flux puts values in without quotes. Look for one that holds ': ', or starts with *, @ or a bracket.",
    )
  }
}

/** A definition's descriptions often show `${NAME}` as an example, and nothing reads them. */
function isOnlyDescribed(variable: string, content: JsonObject): boolean {
  if (content.kind !== 'CustomResourceDefinition') return false
  const rest = JSON.stringify(content, (key, value: Json) =>
    key === 'description' && typeof value === 'string' ? undefined : value,
  )
  return !variablesIn(rest).includes(variable)
}

/** The variables that a text uses, in any form. */
export function variablesIn(text: string): string[] {
  return [...new Set(text.match(/(?<=\$\{#?)\w+/g))]
}

function retyped(
  before: Json | undefined,
  after: Json | undefined,
  path: FieldPath,
): RetypedField[] {
  if (typeof before === 'string') {
    const type = after === null ? 'null' : typeof after
    const isRetyped = type === 'null' || type === 'number' || type === 'boolean'
    return isRetyped ? [{ path, variables: variablesIn(before), type }] : []
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    return before.flatMap((item: Json, index) =>
      retyped(item, after[index] as Json, [...path, index]),
    )
  }
  if (!isObject(before) || !isObject(after)) return []
  return Object.keys(before).flatMap((key) => retyped(before[key], after[key], [...path, key]))
}
