import type { Placeholders } from '../../config/placeholders.js'
import type { Problems } from '../../config/problems.js'
import { choice } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import type { RunContext } from '../../core/run-context.js'
import { bareInput } from '../../core/wording.js'
import type { Draft } from '../../kinds/kind.js'
import { type Command, COMMAND_INPUTS, type CommandName, COMMANDS } from '../table.js'
import { type GivenInputs, type Inputs, isSettled } from './inputs.js'
import type { Options } from './table.js'

// Which command runs, and which inputs it refuses.

export type EventFacts = Pick<RunContext, 'eventName' | 'branch' | 'pullRequest'>

interface Choice {
  readonly name: CommandName
  /** Set if `auto` chose: the default of `fail-on-drift`. */
  readonly failOnDrift?: boolean
}

/** A merge queue tests on such a branch, and creating it also starts the workflows of `push`. */
export const MERGE_QUEUE_PREFIX = 'gh-readonly-queue/'

export const DEFAULT_COMMAND = 'apply'

const commandOrAuto = choice([...(Object.keys(COMMANDS) as CommandName[]), 'auto'])

/** Removes `command` from the inputs, and gives nothing if it is not valid. */
export function takeCommand(
  inputs: Inputs,
  event: EventFacts | undefined,
  placeholders: Placeholders,
  problems: Problems,
): Choice | undefined {
  const typed = inputs.get('command')
  if (!inputs.delete('command')) return { name: DEFAULT_COMMAND }
  const tree = typed && placeholders.fill(typed)
  const name =
    tree && isSettled(tree, problems) ? validate(commandOrAuto, tree, problems) : undefined
  if (name !== 'auto') return name && { name }
  if (event) return chooseByEvent(event)
  problems.add(
    'command',
    'auto chooses by the GitHub event, and this run has none. Give plan or apply.',
  )
  return undefined
}

/** The command under which a refusal of the inputs is reported. */
export function askedCommand(given: GivenInputs, event: EventFacts | undefined): CommandName {
  const asked = commandOrAuto.safeParse(given.get('command')?.text).data
  return (asked === 'auto' ? event && chooseByEvent(event).name : asked) ?? DEFAULT_COMMAND
}

/** What `command: auto` does. Changes that may never be merged are only planned. */
function chooseByEvent({ eventName, branch, pullRequest }: EventFacts): Choice {
  const isQueued = eventName === 'merge_group' || branch?.startsWith(MERGE_QUEUE_PREFIX)
  const failOnDrift = eventName === 'schedule'
  return { name: pullRequest || isQueued || failOnDrift ? 'plan' : 'apply', failOnDrift }
}

export function checkCommand(
  name: CommandName,
  inputs: Inputs,
  options: Options,
  problems: Problems,
): void {
  const { takes, onlyWaits }: Command = COMMANDS[name]
  for (const given of Object.keys(COMMAND_INPUTS) as Command['takes']) {
    if (!inputs.has(given) || options[given] === false || takes.includes(given)) continue
    problems.add(
      given,
      `Has no meaning for ${bareInput('command', name)}. It is for ${bareInput('command', COMMAND_INPUTS[given])}.`,
    )
  }
  if (options['wait-for-reconciliation'] !== false) return
  if (onlyWaits) {
    problems.add(
      'wait-for-reconciliation',
      `Cannot be false for ${bareInput('command', name)}, which would then do nothing.`,
    )
  }
  if (options.rollback) {
    problems.add(
      'rollback',
      `Needs ${bareInput('wait-for-reconciliation')}, since only the wait can see a failure.`,
    )
  }
}

/** A preview is one Flux configuration. What else a cluster has is not its to create or delete. */
export function checkPreviewResources(
  { needsNoResources }: Command,
  configurations: readonly Draft[],
  all: readonly Draft[],
  problems: Problems,
): void {
  const remedy =
    'Give each service a preview step with its own name, and put what previews share in an apply step.'
  // A sweep deploys nothing, so it may name the configurations of several previews.
  const surplus = needsNoResources ? [] : configurations.slice(1)
  for (const { body } of [...surplus, ...all.filter((draft) => !configurations.includes(draft))]) {
    problems.add(body.at, `A preview is one Flux configuration, and nothing else. ${remedy}`)
  }
}
