import { Placeholders } from '../../config/placeholders.js'
import { Problems } from '../../config/problems.js'
import { type Protect, settings } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import type { Problem } from '../../core/problem.js'
import type { Intent } from '../../engine/intent.js'
import { type CommandName, COMMANDS } from '../table.js'
import { type EventFacts, refuseOtherInputs, takeCommand } from './command.js'
import type { Workspace } from './config.js'
import { type GivenInputs, type HideName, type ParsedInputs, parseInputs } from './inputs.js'

export interface IntentSources extends Workspace {
  readonly inputs: GivenInputs
  readonly hideName?: HideName
  readonly protect: Protect
  /** What `command: auto` chooses by. */
  readonly event?: EventFacts
}

/** Text to a checked Intent. Throws one Failure that names every problem. */
export function readIntent(sources: IntentSources): {
  intent: Intent & { command: CommandName }
  warnings: Problem[]
} {
  const problems = new Problems()
  const inputs = parseInputs(sources.inputs, sources.protect, problems, sources.hideName)
  const variables = takeValues(inputs, 'variables', problems)
  const secrets = takeValues(inputs, 'secrets', problems)
  const placeholders = new Placeholders({ variables, secrets, problems, missingSecrets: problems })
  const command = takeCommand(inputs, sources.event, placeholders, problems)
  const request = { ...sources, given: sources.inputs, inputs, variables, secrets, problems }
  if (!command) {
    // Without a command the other inputs cannot be judged, but reading them masks their secrets.
    COMMANDS.apply.read({ ...request, command: 'apply', problems: new Problems() })
    throw problems.failure()
  }
  refuseOtherInputs(command, inputs, problems)
  const intent = COMMANDS[command].read({ ...request, command })
  problems.throwIfAny()
  return { intent: { ...intent, command }, warnings: intent.missingInputs ? [] : problems.warnings }
}

/** Gives nothing if the input cannot be read, so that its uses add no problems of their own. */
function takeValues(
  inputs: ParsedInputs,
  name: 'variables' | 'secrets',
  problems: Problems,
): Map<string, string> | undefined {
  const tree = inputs.get(name)
  if (!inputs.delete(name)) return new Map()
  const values = tree && validate(settings, tree, problems)
  // `toJSON` gives null for what is not set.
  return values && new Map(Object.entries(values).map(([key, value]) => [key, value ?? '']))
}
