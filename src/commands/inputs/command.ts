import type { Placeholders } from '../../config/placeholders.js'
import type { Problems } from '../../config/problems.js'
import { choice, flag } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import type { RunContext } from '../../core/run-context.js'
import { bareInput } from '../../core/wording.js'
import { type CommandName, COMMANDS } from '../table.js'
import { type GivenInputs, requireKnownNow, type ParsedInputs } from './inputs.js'
import { type InputName, INPUTS } from './table.js'
import { type Taken, TAKEN } from './taken.js'

// Which command runs, and which inputs it refuses.

export type EventFacts = Pick<RunContext, 'eventName' | 'branch' | 'pullRequest'>

/** A merge queue tests on such a branch, and creating it also starts the workflows of `push`. */
export const MERGE_QUEUE_PREFIX = 'gh-readonly-queue/'

const DEFAULT_COMMAND = 'apply'
const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[]

const commandOrAuto = choice([...COMMAND_NAMES, 'auto'])

/** Removes `command` from the inputs, and gives nothing if it is not valid. */
export function takeCommand(
  inputs: ParsedInputs,
  event: EventFacts | undefined,
  placeholders: Placeholders,
  problems: Problems,
): CommandName | undefined {
  const typed = inputs.get('command')
  if (!inputs.delete('command')) return DEFAULT_COMMAND
  const tree = typed && placeholders.fill(typed)
  const name =
    tree && requireKnownNow(tree, problems) ? validate(commandOrAuto, tree, problems) : undefined
  if (name !== 'auto') return name
  if (!event) {
    problems.add(
      'command',
      'auto chooses by the GitHub event, and this run has none. Give plan or apply.',
    )
    return undefined
  }
  const chosen = chooseByEvent(event)
  // The step also serves the events on which it plans.
  if (chosen === 'apply') {
    for (const name of ['fail-on-drift', 'fail-on-unhealthy'] as const) inputs.delete(name)
  }
  if (event.eventName === 'schedule' && !inputs.has('fail-on-drift')) {
    inputs.set('fail-on-drift', { at: { source: 'fail-on-drift' }, value: 'true' })
  }
  return chosen
}

/** The command under which a refusal of the inputs is reported. */
export function askedCommand(given: GivenInputs, event: EventFacts | undefined): CommandName {
  const asked = commandOrAuto.safeParse(given.get('command')?.text).data
  return (asked === 'auto' ? event && chooseByEvent(event) : asked) ?? DEFAULT_COMMAND
}

/** What `command: auto` does. Changes that may never be merged are only planned. */
function chooseByEvent({ eventName, branch, pullRequest }: EventFacts): CommandName {
  const isQueued = eventName === 'merge_group' || branch?.startsWith(MERGE_QUEUE_PREFIX)
  return pullRequest || isQueued || eventName === 'schedule' ? 'plan' : 'apply'
}

/** Refuses and removes the inputs that the command would not use. */
export function refuseOtherInputs(
  command: CommandName,
  inputs: ParsedInputs,
  problems: Problems,
): void {
  const { takes, passesOver = [] }: Taken = TAKEN[command]
  for (const [name, tree] of inputs) {
    if (takes.includes(name) || passesOver.includes(name)) continue
    inputs.delete(name)
    // A reusable workflow cannot leave a switch unset, and one that is off asks for nothing.
    const isOff = INPUTS[name].schema === flag && flag.safeParse(tree?.value).data === false
    if (!isOff) problems.add(name, whyNotTaken(command, name))
  }
}

export function whyNotTaken(command: CommandName, name: InputName): string {
  const takers = COMMAND_NAMES.filter((other) => (TAKEN[other] as Taken).takes.includes(name))
  const named = takers
    .slice(0, takers.length > 2 ? 1 : 2)
    .map((other) => bareInput('command', other))
  return `Has no meaning for ${bareInput('command', command)}. It is for ${named.join(' or ')}.`
}
