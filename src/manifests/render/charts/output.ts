import { FAILSAFE_SCHEMA, loadAll, YAMLException } from 'js-yaml'
import type { Problem } from '../../../core/problem.js'
import type { JsonObject, RenderedObject } from '../../objects.js'
import { asCode } from '../../schemas/values.js'
import { isObject, listOf, objectOf, parseYaml, splitDocuments } from '../go-yaml.js'

// helm-controller adds its labels with kustomize, which so reads all that a chart makes, but for
// hooks and `crds/`. It takes `yes` and `on` for text, and refuses some of what Helm lets pass.

/** An object as a chart makes it. It may hold a Secret's values. */
export interface Made extends Pick<
  RenderedObject,
  'isFromCrds' | 'randomFields' | 'dependsOnCluster'
> {
  readonly content: JsonObject
  /** By path from the chart's folder. */
  readonly template: string
}

/** Why helm-controller refuses what a template makes. */
export interface Flaw extends Problem {
  readonly template: string
}

export function skipsKustomize({ isFromCrds, content }: Made): boolean {
  return isFromCrds === true || 'helm.sh/hook' in objectOf(objectOf(content.metadata).annotations)
}

/** What `helm template` has printed, as helm-controller reads it. */
export function readOutput(output: string): { objects: Made[]; flaw?: Flaw } {
  const ids = new Set<string>()
  let flaw: Flaw | undefined
  // Of a file in crds/, only the first document names its source.
  let template = ''
  const objects = splitDocuments(output).flatMap((text) => {
    template = /^# Source: [^/]+\/(.+)/.exec(text)?.[1] ?? template
    const isFromCrds = /^(charts\/[^/]+\/)*crds\//.test(template)
    const readAs = (reader: 'flux' | 'kustomize'): Made[] =>
      parseYaml(text, reader)
        .flatMap(({ value }) => (objectOf(value).items ? listOf(objectOf(value).items) : [value]))
        .filter(isObject)
        .filter((content) => Object.keys(content).length > 0)
        .map((content) => ({ content, template, ...(isFromCrds && { isFromCrds }) }))
    const made = isFromCrds ? [] : readAs('kustomize')
    if (isFromCrds || made.some(skipsKustomize)) return readAs('flux')
    const fault = made.map(({ content }) => identityFault(content, ids)).find(Boolean)
    const what = fault ?? repeatedKeyIn(text)
    if (what) {
      const remedy =
        'Correct the chart or its values. Helm alone may accept that, and Flux does not.'
      flaw ??= { template, message: `Its chart's ${template} makes ${what}.`, remedy }
    }
    return made
  })
  return { objects, flaw }
}

function identityFault(content: JsonObject, seen: Set<string>): string | undefined {
  const { apiVersion, kind, metadata } = content
  const { name, namespace } = objectOf(metadata)
  // A list with no items has no name either.
  if (String(kind).endsWith('List') && !name) return undefined
  const [lacking] = Object.entries({ apiVersion, kind, name }).find(([, it]) => !it) ?? []
  if (lacking) return `an object with no \`${lacking}\``
  const id = JSON.stringify([apiVersion, kind, namespace ?? '', name])
  if (seen.has(id)) return `a second ${asCode(`${String(kind)} ${String(name)}`)}`
  seen.add(id)
  return undefined
}

function repeatedKeyIn(text: string): string | undefined {
  try {
    loadAll(text, { schema: FAILSAFE_SCHEMA, maxAliases: 0 })
  } catch (error) {
    if (!(error instanceof YAMLException) || !error.reason.startsWith('duplicated mapping key')) {
      return undefined
    }
    const key = /^["']?([\w./-]+)["']? *:/.exec(text.slice(error.mark?.position))?.[1]
    return `an object that has ${key ? `the key ${asCode(key)}` : 'a key'} twice`
  }
  return undefined
}
