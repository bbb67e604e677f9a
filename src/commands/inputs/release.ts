import { isHiddenField } from '../../config/placeholders.js'
import type { Problems } from '../../config/problems.js'
import { childOf, childrenOf, keyIn, type Tree } from '../../config/tree.js'
import { bareInput } from '../../core/wording.js'
import type { StepRelease } from '../../engine/intent.js'
import { FLUX_KIND } from '../../kinds/flux/kind.js'
import { SOURCE_BLOCKS } from '../../kinds/flux/model/configuration.js'
import { FLUX_INPUTS } from '../../kinds/flux/schema/flat-inputs.js'
import { graft, type Input } from '../../kinds/inputs.js'
import type { Draft } from '../../kinds/kind.js'
import type { ParsedInputs } from './inputs.js'
import type { CommandRequest } from './request.js'
import type { Resources } from './resources.js'
import type { InputName } from './table.js'

// What a step brings to a config, which is the same for every release: a revision and variables.

export const REFS = ['commit', 'branch', 'tag', 'semver'] as const
const VARIABLES = ['substitute', 'substitute-secrets'] as const
const OF_SOURCE = [
  ...REFS,
  'https-user',
  'https-key',
  'ssh-private-key',
  'protected-settings',
] as const

/** With `environment` and no `name`, these flat inputs are for the config's configurations. */
export const RELEASE_INPUTS: readonly InputName[] = [...VARIABLES, ...OF_SOURCE]

/** Moves those inputs into the configurations, where they win over what the config says. */
export function withReleaseInputs(
  drafts: readonly Draft[],
  inputs: ParsedInputs,
  problems: Problems,
): Draft[] {
  // A commit or a credential is of one repository. Among several, that is this one.
  const takesSource = ({ body }: Draft): boolean => drafts.length === 1 || !namesSource(body)
  const given = RELEASE_INPUTS.flatMap((name) => {
    const tree = inputs.get(name)
    inputs.delete(name)
    return tree ? [{ name, tree, isOfSource: (OF_SOURCE as readonly string[]).includes(name) }] : []
  })
  for (const { name, isOfSource } of given) {
    if (!isOfSource || drafts.some(takesSource)) continue
    problems.add(
      name,
      `Could be for any of the configurations, since each has a source of its own. Pick one with ${bareInput('only')}.`,
    )
  }
  return drafts.map((draft) => {
    const own = given.filter(({ isOfSource }) => !isOfSource || takesSource(draft))
    const block = Object.values(SOURCE_BLOCKS).find((key) => childOf(draft.body, key))
    const source = block ?? SOURCE_BLOCKS.GitRepository
    const refs = REFS.filter((ref) => own.some(({ name }) => name === ref))
    let body = refs.length > 0 ? withoutRef(draft.body, source, refs) : draft.body
    for (const { name, tree } of own) {
      const { field, sourceField }: Input = FLUX_INPUTS[name as keyof typeof FLUX_INPUTS]
      const path = (field ?? `${source}.${sourceField}`).split('.')
      if (!(tree.value instanceof Map)) body = graft(body, path, tree)
      else for (const [key, value] of tree.value) body = graft(body, [...path, key], value)
    }
    return { ...draft, body }
  })
}

function namesSource(body: Tree): boolean {
  return Object.values(SOURCE_BLOCKS).some((key) => {
    const block = childOf(body, key)
    return block && (key !== SOURCE_BLOCKS.GitRepository || childOf(block, 'url'))
  })
}

/** A commit alone keeps the config's branch, which is where Flux looks for it. */
function withoutRef(body: Tree, source: string, refs: readonly string[]): Tree {
  const block = childOf(body, source)
  const ref = block && childOf(block, 'repositoryRef')
  if (!ref) return body
  const branch = refs.join() === 'commit' ? childOf(ref, 'branch') : undefined
  const value = new Map(branch ? [['branch', branch]] : [])
  return graft(body, [source, 'repositoryRef'], { at: ref.at, value })
}

/** The step's `substitute` as it was typed, before any placeholder is filled in. */
export function typedSubstitute(tree: Tree | undefined): StepRelease['substitute'] {
  const entries = tree?.value instanceof Map ? [...tree.value] : []
  return Object.fromEntries(
    entries.flatMap(([name, { value }]) =>
      value === null || typeof value === 'string' ? [[name, value]] : [],
    ),
  )
}

/** What the step itself gave to these resources, apart from the config and the environment. */
export function releaseOf({ own }: CommandRequest, resources: Resources | undefined): StepRelease {
  const bodies = [...(resources?.drafts.values() ?? [])].flat().map(({ body }) => body)
  const ownIn = (tree: Tree): string[] =>
    variablesIn(tree).flatMap((name) => keyIn(own.variables, name) ?? [])
  const postBuildNames = (resources?.drafts.get(FLUX_KIND) ?? []).map(({ name, body }) => {
    const names = postBuildOf(body).flatMap(([key, tree]) =>
      !tree.secret && (Object.hasOwn(own.substitute, key) || ownIn(tree).length > 0) ? key : [],
    )
    return [name?.value, [...new Set(names)]]
  })
  return {
    variables: Object.fromEntries(
      bodies.flatMap(ownIn).map((name) => [name, own.variables.get(name) ?? '']),
    ),
    substitute: own.substitute,
    postBuildNames: Object.fromEntries(postBuildNames),
  }
}

/** A variable that goes into a protected field is a secret, however it was passed. */
function variablesIn(tree: Tree): readonly string[] {
  if (!(tree.value instanceof Map)) {
    return tree.variables ?? [...childrenOf(tree)].flatMap(variablesIn)
  }
  return [...tree.value].flatMap(([key, child]) => (isHiddenField(key) ? [] : variablesIn(child)))
}

function postBuildOf(body: Tree): [string, Tree][] {
  const kustomizations = childOf(body, 'kustomizations')
  const holders = [...(kustomizations ? childrenOf(kustomizations) : [])].flatMap(
    (each) => childOf(each, 'postBuild') ?? [],
  )
  return [body, ...holders].flatMap((holder) => {
    const variables = childOf(holder, 'substitute')?.value
    return variables instanceof Map ? [...variables] : []
  })
}
