import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { asCommandLine } from '../../../report/command-line.js'
import type { Fields } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import type { Configuration } from '../model/configuration.js'
import { variableName } from '../model/release.js'
import { shortId } from '../model/revision.js'
import {
  mentions,
  releaseVariables,
  replaceMentions,
  variablesOf,
  withVariables,
  withVariablesMoved,
} from '../plan/variables.js'
import { withoutPruning } from './keep-data.js'
import type { Resume, RollBack } from './operation.js'

/** The inputs that ask for this operation. */
export function inputsOfMove(name: string, operation: RollBack | Resume): Fields {
  const { command, commit, substitute, prune } = operation
  const hold = (command === 'rollback' && operation.hold) || undefined
  return { command, name, commit, hold, substitute, prune }
}

/**
 * The configuration's kustomizations at `commit`. A variable moves if it holds the commit that is
 * `left`, if the release's record has it, or if the step gives it. One that may name an image and
 * does none of these stops the operation.
 */
export function kustomizationsAt(
  { run }: ClusterContext,
  name: string,
  operation: RollBack | Resume,
  live: Configuration,
  { left, commit }: { left: string | undefined; commit: string },
): { kustomizations: Configuration['kustomizations']; note: string | undefined } {
  const { substitute = {}, prune, restored } = operation
  // A step that has the deployment's inputs gives the run's own commit as the image's tag.
  const own = run && !run.isLocal ? run.commit : commit
  const given = Object.entries(substitute).map(([key, it]) => [
    key,
    it && replaceMentions(it, own, commit),
  ])
  const moved = {
    ...live,
    kustomizations: withVariablesMoved(live.kustomizations, left ?? commit, commit),
  }
  const variables = { ...restored?.variables, ...Object.fromEntries(given) }
  const after = withVariables(prune === false ? withoutPruning(moved) : moved, variables)

  const settled = Object.keys(variables).map(variableName)
  const isOpen = (key: string): boolean =>
    !settled.includes(key) && (restored?.changedSince.includes(key) ?? true)
  const open = releaseVariables(after, commit).filter(isOpen)
  if (open.length > 0) {
    const asked = Object.fromEntries(open.map((key) => [key, `<its value at ${shortId(commit)}>`]))
    const inputs = inputsOfMove(name, { ...operation, substitute: { ...substitute, ...asked } })
    throw new Failure({
      reason: 'StaleVariable',
      message: `${open.join(', ')} may name an image, and would not move with the commit. That image would keep running.`,
      remedy: `Give its value in ${input('substitute')}, or the present one to keep it: \`${asCommandLine(inputs)}\`.`,
    })
  }
  const unchanged = variablesOf(after)
    .filter(([key, value]) => isOpen(key) && !mentions(value, commit))
    .map(([key]) => key)
  const note = `These variables are unchanged, since nothing tells their values at that commit: ${[...new Set(unchanged)].join(', ')}.`
  return { kustomizations: after.kustomizations, note: unchanged.length > 0 ? note : undefined }
}
