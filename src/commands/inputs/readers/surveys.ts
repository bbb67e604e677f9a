import type { Intent } from '../../../engine/intent.js'
import { namesIn } from '../only.js'
import { intentOf } from '../options.js'
import { filled, type CommandRequest } from '../request.js'
import { readResources } from '../resources.js'
import { readSelection } from '../selection.js'

// The commands that only look at the selected clusters.

export function readList(request: CommandRequest): Intent {
  const step = filled(request)
  // Beside a deployment, `resource-group` may be there for the clusters of its config.
  const declaresClusters = step.inputs.has('config') || step.inputs.has('config-file')
  return intentOf(step, readSelection(step, { declaresClusters }))
}

/** `status` and `export` read only the names in a config, so they need none of its variables. */
export function readSurvey(request: CommandRequest): Intent {
  const step = filled(request)
  const resources = readResources(step, { narrow: namesIn })
  return intentOf(step, readSelection(step, resources), resources)
}
