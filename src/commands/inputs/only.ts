import { didYouMean, type Problems, quoted } from '../../config/problems.js'
import { childOf, childrenOf, keyIn, type Tree } from '../../config/tree.js'
import { FLUX } from '../../kinds/flux/model/configuration.js'
import { CONTENT_KINDS, KINDS } from '../../kinds/table.js'

// A config is narrowed before it is checked and its placeholders are filled in. So the faults,
// secrets and variables of what is left out do not stop the step.

/** Gives what is kept of one resource, or nothing to leave it out. */
type Keep = (body: Tree, name: string, kind: string) => Tree | undefined

export function narrowed(config: Tree, keep: Keep): Tree {
  if (!(config.value instanceof Map)) return config
  const sections = [...config.value].flatMap(([key, section]): [string, Tree][] => {
    if (key.startsWith('x-')) return []
    const kind = KINDS.find((known) => known.key.toLowerCase() === key.toLowerCase())
    if (!kind || !(section.value instanceof Map)) return [[key, section]]
    const kept = [...section.value].flatMap(([name, body]): [string, Tree][] => {
      const left = keep(body, name, kind.key)
      return left ? [[name, left]] : []
    })
    return [[key, { at: section.at, value: new Map(kept) }]]
  })
  return { at: config.at, value: new Map(sections) }
}

/** The extensions and configurations, with none of their fields. */
export function namesIn(config: Tree): Tree {
  return narrowed(config, ({ at }, _name, kind) =>
    CONTENT_KINDS.some(({ key }) => key === kind) ? { at, value: new Map() } : undefined,
  )
}

/** The resources that `only` names, each as `name` or as `kind/name`. */
export function picked(config: Tree, only: readonly string[], problems: Problems): Tree {
  const all = KINDS.flatMap(({ key }) => {
    const section = childOf(config, key)?.value
    return section instanceof Map ? [...section.keys()].map((name) => ({ kind: key, name })) : []
  })
  const matches = (typed: string, name: string, kind: string): boolean =>
    [name, `${kind}/${name}`].some((each) => each.toLowerCase() === typed.toLowerCase())
  const isPicked = (name: string, kind: string): boolean =>
    only.some((typed) => matches(typed, name, kind))

  const names = [...new Set(all.map(({ name }) => name))]
  for (const typed of only) {
    if (all.some(({ name, kind }) => matches(typed, name, kind))) continue
    problems.add(
      'only',
      `${quoted(typed)} is not in the config, which has ${names.join(', ') || 'no resources'}.${didYouMean(typed, names)}`,
    )
  }
  const configurations = childOf(config, FLUX.key)
  return narrowed(config, (body, name, kind) => {
    if (!isPicked(name, kind)) return undefined
    if (kind !== FLUX.key || !configurations) return body
    return withPickedDependencies(body, configurations, (other) => isPicked(other, kind))
  })
}

/** A dependency that is left out is not waited for, but those that are picked keep their order. */
function withPickedDependencies(
  body: Tree,
  configurations: Tree,
  isPicked: (name: string) => boolean,
): Tree {
  const given = childOf(body, 'dependsOn')
  if (!given?.value || given.value instanceof Map || !(body.value instanceof Map)) return body
  const reached = new Map(dependenciesOf(body))
  const kept: Tree[] = []
  for (const [name, dependency] of reached) {
    const other = childOf(configurations, name)
    if (!other || isPicked(name)) kept.push(dependency)
    else {
      for (const [next, tree] of dependenciesOf(other)) {
        if (childOf(configurations, next)) reached.set(next, tree)
      }
    }
  }
  const key = keyIn(body.value, 'dependsOn') ?? 'dependsOn'
  return { at: body.at, value: new Map(body.value).set(key, { at: given.at, value: kept }) }
}

function dependenciesOf(body: Tree): [string, Tree][] {
  const given = childOf(body, 'dependsOn')
  if (!given) return []
  const items = typeof given.value === 'string' ? [given] : [...childrenOf(given)]
  return items.flatMap(({ at, value }) =>
    (typeof value === 'string' ? (value.match(/[^\s,]+/g) ?? []) : []).map(
      (name): [string, Tree] => [name, { at, value: name }],
    ),
  )
}
