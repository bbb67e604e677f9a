import { Problems } from '../../config/problems.js'
import { clusterId, type ClusterRef } from '../../core/cluster.js'
import type { Problem } from '../../core/problem.js'
import type { Redactor } from '../../core/redactor.js'
import type { ContentKind, Exported, FieldComment } from '../../kinds/kind.js'
import { readText, undeclarable } from './read-back.js'
import { commentOf, type Layout, yamlOf } from './yaml.js'

export interface ExportedSection {
  readonly kind: ContentKind
  readonly resources: readonly Exported[]
}

const ABOUT =
  'A field that is left out keeps its live value, and gets its default on a new cluster. Azure does not show secrets, so each is a comment: a new cluster needs that line, and its value in the secrets input. After 48 hours Azure may stop listing even their names.'

/** The config file of clusters that hold the same. A warning names a field, never its value. */
export function configFile(
  clusters: readonly ClusterRef[],
  sections: readonly ExportedSection[],
  redactor: Redactor,
): { text: string; warnings: Problem[] } {
  const warnings: Problem[] = []
  const secretNames = new Set<string>()

  function commentsOn(kind: ContentKind, resource: Exported): FieldComment[] {
    const { name } = resource
    const refused = undeclarable(kind, resource, (value) => redactor.protect(value))
    for (const { path, text } of refused) {
      warnings.push({
        object: `${kind.label} ${name}`,
        message: `${path.join('.') || 'It'} is only a comment in the file, so it stays as it is here, and a new cluster would lack it. ${text}`,
      })
    }
    const comments = [
      ...resource.comments,
      ...refused.map((each) => ({ ...each, text: `Left out, so it stays as it is. ${each.text}` })),
    ]
    return comments.map((each) => ({ ...each, path: [kind.key, name, ...each.path] }))
  }

  const config = sections.map(({ kind, resources }) => [
    kind.key,
    Object.fromEntries(resources.map(({ name, entry }) => [name, entry])),
  ])
  const layout: Layout = {
    comments: sections.flatMap(({ kind, resources }) =>
      resources.flatMap((each) => commentsOn(kind, each)),
    ),
    secretName: (path) => newSecretName(path[1] ?? '', path.at(-1), secretNames),
    redact: (text) => redactor.text(text),
  }
  const text = yamlOf(Object.fromEntries(config), layout, [
    ' Exported from:',
    ...clusters.map((cluster) => `   ${encodeURI(clusterId(cluster))}`),
    ' ',
    ...commentOf(ABOUT),
  ])
  const problems = new Problems()
  readText(text, problems)
  for (const { message } of problems.listed) {
    warnings.push({ message, remedy: 'Split it into several files.' })
  }
  return { text, warnings }
}

/** GitHub takes letters, digits and `_` in a secret's name, but no digit or `GITHUB_` at its start. */
function newSecretName(resource: string, key = '', taken: Set<string>): string {
  const words = `${resource}_${key}`.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase()
  const stem = words.replace(/[^A-Z0-9]+/g, '_').replace(/^(?=\d|GITHUB_)/, '_')
  let name = stem
  for (let suffix = 2; taken.has(name); suffix++) name = `${stem}_${suffix}`
  taken.add(name)
  return name
}
