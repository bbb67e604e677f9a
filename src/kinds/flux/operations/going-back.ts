import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { asCommandLine } from '../../../report/command-line.js'
import { type Fields, overlay } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import type { Configuration } from '../model/configuration.js'
import { normalKustomization } from '../model/live.js'
import { shortId } from '../model/revision.js'
import { mentions, releaseVariables, variablesOf, withVariablesMoved } from '../plan/variables.js'
import type { RollBack } from './operation.js'

/** The inputs that ask for this rollback. */
export function rollbackInputs(
  name: string,
  { commit, hold, substitute, prune }: RollBack,
): Fields {
  return { command: 'rollback', name, commit, hold: hold || undefined, substitute, prune }
}

/**
 * The kustomizations at `commit`. A variable goes back if it holds the commit that is `left`, or if
 * the step gives it. One that may name the bad image and does neither stops the rollback.
 */
export function kustomizationsAt(
  { run }: ClusterContext,
  name: string,
  operation: RollBack,
  live: Configuration,
  { left, commit }: { left: string | undefined; commit: string },
): { kustomizations: Configuration['kustomizations']; note: string | undefined } {
  const { substitute = {}, prune } = operation
  const edit = { postBuild: { substitute }, ...(prune === false && { prune }) }
  const edited = Object.entries(live.kustomizations).map(([key, each]) => [
    key,
    normalKustomization(overlay(each, edit)),
  ])
  // A step that has the deployment's inputs gives the run's own commit as the image's tag.
  const kustomizations = [left, run?.commit].reduce<Configuration['kustomizations']>(
    (moved, from) => (from ? withVariablesMoved(moved, from, commit) : moved),
    Object.fromEntries(edited),
  )
  const after = { ...live, kustomizations }
  const open = releaseVariables(after, commit).filter((key) => !Object.hasOwn(substitute, key))
  if (open.length > 0) {
    const asked = Object.fromEntries(open.map((key) => [key, `<its value at ${shortId(commit)}>`]))
    const inputs = rollbackInputs(name, { ...operation, substitute: { ...substitute, ...asked } })
    throw new Failure({
      reason: 'StaleVariable',
      message: `${open.join(', ')} may name an image, and would not go back with the commit. The bad image would keep running.`,
      remedy: `Give the earlier value in ${input('substitute')}, or the present one to keep it: \`${asCommandLine(inputs)}\`.`,
    })
  }
  const unchanged = variablesOf(after)
    .filter(([key, value]) => !Object.hasOwn(substitute, key) && !mentions(value, commit))
    .map(([key]) => key)
  const note = `These variables are unchanged, since they do not hold the commit being left: ${[...new Set(unchanged)].join(', ')}.`
  return { kustomizations, note: unchanged.length > 0 ? note : undefined }
}
