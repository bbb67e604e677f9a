import type { Problems } from '../../config/problems.js'
import { childOf, type Tree } from '../../config/tree.js'
import { flag, matching } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { bareInput } from '../../core/wording.js'
import type { Intent } from '../../engine/intent.js'
import { FLUX } from '../../kinds/flux/model/configuration.js'
import { type Operation, operationSpec } from '../../kinds/flux/operations/operation.js'
import { FLAT_INPUTS } from '../../kinds/table.js'
import { type Inputs, isSettled } from './inputs.js'
import { narrowed } from './only.js'
import type { InputName, Options } from './table.js'

// `suspend`, `resume` and `rollback` take a deployment's inputs, and read little but its names.

const STEERING_FIELDS = ['apiversion', 'dependson', 'reconciliationwaitduration']
const COMMIT = matching(/^[0-9a-f]{7,64}$/i, 'a commit of 7 or more hexadecimal digits')

/** Removes the flat inputs that an operation does not read. */
export function dropDescriptions(inputs: Inputs, command: Operation['command']): void {
  const read = command === 'rollback' ? ['name', 'commit'] : ['name']
  for (const name of Object.keys(FLAT_INPUTS) as InputName[]) {
    if (!read.includes(name)) inputs.delete(name)
  }
}

/** Removes `commit` from the inputs, since it is also for the configurations of a config. */
export function takeOperation(
  command: Operation['command'],
  inputs: Inputs,
  { hold = false, 'wait-for-reconciliation': waits }: Options,
  problems: Problems,
): Operation {
  if (command !== 'rollback') return { command }
  const tree = inputs.get('commit')
  if (!inputs.delete('commit')) {
    problems.add(
      'commit',
      `Is needed for ${bareInput('command', 'rollback')}. It is the commit to go back to.`,
    )
  }
  if (hold && waits === false) {
    problems.add(
      'hold',
      `Needs ${bareInput('wait-for-reconciliation')}, or it would suspend the bad release.`,
    )
  }
  const commit = tree && isSettled(tree, problems) ? validate(COMMIT, tree, problems) : undefined
  return { command, commit: commit?.toLowerCase() ?? '', hold, isOneOfSeveral: false }
}

/** The config's Flux configurations, with the fields that steer the wait. */
export function configurationsIn(config: Tree, operation: Operation, problems: Problems): Tree {
  const stops = operation.command === 'rollback' ? operation.hold : operation.command === 'suspend'
  return narrowed(config, (body, _name, kind) => {
    if (kind !== FLUX.key) return undefined
    const suspend = childOf(body, 'suspend')
    if (stops && suspend && flag.safeParse(suspend.value).data === false) {
      problems.warn(
        suspend.at,
        'The next apply of this config resumes the configuration. Remove the field to prevent that.',
      )
    }
    const fields = body.value instanceof Map ? [...body.value] : []
    const kept = fields.filter(([key]) => STEERING_FIELDS.includes(key.toLowerCase()))
    return { at: body.at, value: new Map(kept) }
  })
}

/** The Intent that does the operation to each of its configurations. */
export function asOperation<T extends Intent>(intent: T, asked: Operation, problems: Problems): T {
  const { contents, fleet, configurationNames } = intent
  const isRollback = asked.command === 'rollback'
  const operation = isRollback ? { ...asked, isOneOfSeveral: configurationNames.length > 1 } : asked
  const isBakeBlind = isRollback && asked.hold && fleet.bakeTimeMs > 0
  if (isBakeBlind) {
    problems.warn('bake-time', 'Is skipped with hold, since a suspended Flux reports no health.')
  }
  if (isRollback && asked.hold && intent.waiting.waitFor.length > 0) {
    problems.warn(
      'wait-for',
      'With hold, a kustomization that is not waited for may be suspended before it has gone back.',
    )
  }
  const everyCluster = { amount: 100, isPercentage: true }
  return {
    ...intent,
    contents: {
      ...contents,
      fill: (values) => ({
        extensions: [],
        fluxConfigurations: contents
          .fill(values)
          .fluxConfigurations.map((spec) => operationSpec(spec, operation)),
      }),
    },
    fleet: {
      ...fleet,
      ...(isBakeBlind && { bakeTimeMs: 0 }),
      // Stopping is urgent and safe, so it reaches every cluster at once, whatever fails.
      ...(asked.command === 'suspend' && {
        waves: { by: 'size', sizes: [everyCluster] },
        maxFailures: everyCluster,
      }),
    },
  }
}
