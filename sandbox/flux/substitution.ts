import { YAMLParseError } from 'yaml'
import { groupOf } from './api-kinds.js'
import { envsubst, SubstitutionError, type Variables } from './envsubst.js'
import { parseAsFlux, stringifyAsFlux } from './go-yaml.js'
import type { Manifest } from './manifest.js'

const VARIABLE_NAME = /^[_a-zA-Z]\w*$/
const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute'

// A kustomization substitutes the same build again at every interval.
const results = new WeakMap<Manifest[], Map<string, Manifest[] | string>>()

/** Quotes that the author wrote are gone by now, so `"${N}"` with `123` gives a number. */
function substitute(manifest: Manifest, variables: Variables): Manifest | string {
  const { labels, annotations } = manifest.metadata
  if ([labels, annotations].some((marks) => marks?.[OPT_OUT] === 'disabled')) return manifest
  const invalid = Object.keys(variables).find((name) => !VARIABLE_NAME.test(name))
  if (invalid !== undefined) {
    return `envsubst error: '${invalid}' var name is invalid, must match '^[_[:alpha:]][_[:alpha:][:digit:]]*$'`
  }
  if (!JSON.stringify(manifest).includes('$')) return manifest
  try {
    return parseAsFlux(envsubst(stringifyAsFlux(manifest), variables)) as Manifest
  } catch (error) {
    if (error instanceof SubstitutionError) {
      return `envsubst error: variable substitution failed: ${error.message}`
    }
    if (!(error instanceof YAMLParseError || error instanceof ReferenceError)) throw error
    return `envsubst error: YAMLToJSON: yaml: ${error.message.split(':\n')[0]}`
  }
}

export function postBuildFailure(manifest: Manifest): string {
  const { apiVersion, kind, metadata } = manifest
  const type = [kind, apiVersion.split('/').at(-1), groupOf(manifest) || '[noGrp]'].join('.')
  return `post build failed for '${type}/${metadata.name}'`
}

function substituteAll(manifests: Manifest[], variables: Variables): Manifest[] | string {
  const filled: Manifest[] = []
  for (const manifest of manifests) {
    const result = substitute(manifest, variables)
    if (typeof result === 'string') {
      return `${postBuildFailure(manifest)}: ${result}`
    }
    filled.push(result)
  }
  return filled
}

/** The objects with their variables filled in, or why that fails. Without variables, Flux skips it. */
export function postBuild(manifests: Manifest[], variables: Variables): Manifest[] | string {
  const entries = Object.entries(variables).map(([name, value]) => [
    name,
    value.replaceAll('\n', ''),
  ])
  if (entries.length === 0) return manifests
  const key = JSON.stringify(entries)
  const known = results.get(manifests) ?? new Map<string, Manifest[] | string>()
  const result = known.get(key) ?? substituteAll(manifests, Object.fromEntries(entries))
  results.set(manifests, known.set(key, result))
  return result
}
