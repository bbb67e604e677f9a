import { Secret } from '../../../core/secret.js'
import { diff, type Fields, mapLeaves, overlay, withRemovals } from '../../fields.js'
import { lossesOf } from '../plan/change.js'
import { differences } from '../model/differences.js'
import { releaseVariables, withVariablesMoved } from '../plan/variables.js'
import { type Configuration, SOURCE_BLOCKS } from '../model/configuration.js'

/** The inputs of a step that turns `after` back into `before`. */
export function undoInputs(
  name: string,
  before: Configuration | undefined,
  after: Configuration,
): Fields {
  if (!before) return { command: 'delete', name }
  const running = { ...before, suspend: false }
  // A step that also suspended Flux would keep the cluster from going back.
  if (before.suspend && !after.suspend && differences(running, after).length > 0) {
    return undoInputs(name, running, after)
  }
  const commit = commitThatUndoes(before, after)
  // `rollback` would ask for such a variable, whose value may not be fit to show.
  if (commit && releaseVariables(before, commit).length === 0) {
    return { command: 'rollback', name, commit }
  }
  const changed = <T>(pick: (configuration: Configuration) => T): T | undefined =>
    diff({ value: pick(before) }, { value: pick(after) }).length > 0 ? pick(before) : undefined
  const { repositoryRef: { tag, semver, ...pin } = {}, ...rest } = before.source
  const repositoryRef = pin.commit ? pin : before.source.repositoryRef
  const { repositoryRef: newRef, ...newRest } = after.source
  const isOnlyRef = before.sourceKind === 'GitRepository' && diff(rest, newRest).length === 0
  const source = mapLeaves(
    withRemovals(after.sourceKind === before.sourceKind ? newRest : {}, rest),
    (value) => (value instanceof Secret ? undefined : value),
  )
  // The input `git-repository` is the block `gitRepository`.
  const input = SOURCE_BLOCKS[before.sourceKind].replace(/[A-Z]/, '-$&').toLowerCase()
  const block = changed((each) => each.source) && { ...source, repositoryRef }
  const inputs = {
    name,
    namespace: changed((each) => each.namespace),
    scope: changed((each) => each.scope),
    suspend: changed((each) => each.suspend),
    ...(isOnlyRef ? repositoryRef : { [input]: block }),
    ...(changed((each) => each.kustomizations) && kustomizationInputs(before, after)),
    'allow-destroy':
      lossesOf(name, { configuration: after }, before)
        .map(({ names }) => names[0])
        .join(', ') || undefined,
  }
  return Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== undefined))
}

/** The earlier commit, if `command: rollback` to it gives exactly `before`. */
function commitThatUndoes(before: Configuration, after: Configuration): string | undefined {
  const [commit, left] = [before, after].map(({ source }) => source.repositoryRef?.commit)
  if (!commit || !left || after.suspend) return undefined
  const rolledBack = {
    ...after,
    source: { ...after.source, repositoryRef: { ...after.source.repositoryRef, commit } },
    kustomizations: withVariablesMoved(after.kustomizations, left, commit),
  }
  return differences(before, rolledBack).length === 0 ? commit : undefined
}

/** Only what changed, where flat inputs can say it: a variable that stayed may hold an old secret. */
function kustomizationInputs(
  { kustomizations: before }: Configuration,
  { kustomizations: after }: Configuration,
): Fields {
  const changes = diff(after, before)
  const oldValue = (field: RegExp): unknown => changes.find(({ path }) => field.test(path))?.after
  const variables = changes.flatMap(({ path, after: value = null }) => {
    const name = /\.postBuild\.substitute\.(\w+)$/.exec(path)?.[1]
    return name ? [[name, value] as const] : []
  })
  const substitute = variables.length > 0 ? Object.fromEntries(variables) : undefined
  const isSingle = Object.keys(after).length === 1
  const fields = isSingle ? { path: oldValue(/\.path$/), prune: oldValue(/\.prune$/) } : {}
  const edit = { ...fields, postBuild: { substitute } }
  const edited = Object.entries(after).map(([key, each]) => [key, overlay(each, edit)])
  const isEnough = diff(Object.fromEntries(edited), before).length === 0
  return isEnough && fields.path !== '' ? { ...fields, substitute } : { kustomizations: before }
}
