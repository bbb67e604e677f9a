import { Problems } from '../../../config/problems.js'
import { Failure } from '../../../core/problem.js'
import type { Intent } from '../../../engine/intent.js'
import { FLUX_KIND } from '../../../kinds/flux/kind.js'
import type { Draft } from '../../../kinds/kind.js'
import { intentOf } from '../options.js'
import { filled, type CommandRequest } from '../request.js'
import { checkValues, readResources, requireResources, type Resources } from '../resources.js'
import { readSelection } from '../selection.js'

/** A fork's run has no secrets and must get far enough to be skipped, so what it lacks is kept apart. */
export function readPreview(request: CommandRequest): Intent {
  const missing = new Problems()
  const step = filled(request, { missingSecrets: missing, isForPreviews: true })
  const resources = readResources(step)
  refuseOthers(resources, resources.drafts.get(FLUX_KIND)?.slice(0, 1), step.problems)
  requireResources(step, resources)
  const intent = intentOf(step, readSelection(step, { missing }), resources)
  checkValues(resources, missing.count === 0 ? step.problems : missing)
  const missingInputs = missing.summary()
  if (!missingInputs) return intent
  const fill = (): never => {
    throw new Failure(missingInputs)
  }
  return { ...intent, missingInputs, contents: { ...intent.contents, fill } }
}

/** A sweep deploys nothing, so it may name the configurations of several previews, or none. */
export function readSweep(request: CommandRequest): Intent {
  const step = filled(request, { isForPreviews: true })
  const resources = readResources(step, { isNameOptional: true })
  refuseOthers(resources, resources.drafts.get(FLUX_KIND), step.problems)
  return intentOf(step, readSelection(step), resources)
}

/** What else a cluster has is not a preview's to create or delete. */
function refuseOthers(
  { drafts }: Resources,
  previewed: readonly Draft[] | undefined,
  problems: Problems,
): void {
  for (const draft of [...drafts.values()].flat()) {
    if (previewed?.includes(draft)) continue
    problems.add(
      draft.body.at,
      'A preview is one Flux configuration, and nothing else. Give each service a preview step with its own name, and put what previews share in an apply step.',
    )
  }
}
