import type { ReleaseDraft } from '../../../core/release.js'
import { mayShowLive } from '../../../core/secret-names.js'
import { shortDigest } from '../../../services/github/release-format.js'
import { compact } from '../../fields.js'
import { type Configuration, type FluxSpec, pinOf } from '../model/configuration.js'
import { flatVariables, givenVariableNames, liveCommit, variableName } from '../model/release.js'
import type { Snapshot } from '../model/snapshot.js'
import { isOperation } from './operation.js'

/** What a record would say of this write. It leaves out the values that only Azure holds. */
export function draftOf(
  spec: FluxSpec,
  desired: Configuration,
  snapshot: Snapshot | undefined,
): ReleaseDraft {
  const operation = isOperation(spec) ? spec.operation : undefined
  const move = operation?.command === 'suspend' ? undefined : operation
  const moved = Object.keys({ ...move?.substitute, ...move?.restored?.variables })
  const given = new Set([...givenVariableNames(spec), ...moved].map(variableName))
  const live = snapshot?.configuration
  const old = live ? flatVariables(live) : {}
  const variables = Object.entries(flatVariables(desired)).filter(
    ([name, value]) =>
      given.has(variableName(name)) || (value !== old[name] && mayShowLive(name, value)),
  )
  const replaced = variables.flatMap(([name, value]) =>
    old[name] === undefined || old[name] === value ? [] : [[name, shortDigest(old[name])]],
  )
  const [commit, left] = [pinOf(desired), snapshot && liveCommit(snapshot)]
  const isMove =
    !operation || move?.commit !== undefined || pinOf(desired) !== (live && pinOf(live))
  // Where a ref is followed all along, Flux may have fetched the new commit before this step's first read.
  const knowsLeft = left && isMove && (commit ?? (live && pinOf(live)))
  const restored = move?.restored?.given
  const isRollback = operation?.command === 'rollback'
  const followed = live && !pinOf(live) ? compact({ ...live.source.repositoryRef }) : move?.followed
  return {
    command: operation?.command ?? 'apply',
    url: desired.source.url ?? '',
    commit: commit ?? (desired.suspend ? left : undefined),
    variables: Object.fromEntries(variables),
    before: knowsLeft ? { commit: left, variables: Object.fromEntries(replaced) } : undefined,
    given: restored && { ...restored, substitute: { ...restored.substitute, ...move?.substitute } },
    isHold: desired.suspend || (isRollback && operation.hold) || undefined,
    followed: isRollback ? followed : undefined,
  }
}
