import type * as z from 'zod'
import type { Problems } from '../../../config/problems.js'
import { childOf, type Tree } from '../../../config/tree.js'
import { flag, matching, settings } from '../../../config/validation/schemas.js'
import { validate } from '../../../config/validation/validate.js'
import { bareInput } from '../../../core/wording.js'
import type { Intent } from '../../../engine/intent.js'
import { FLUX } from '../../../kinds/flux/model/configuration.js'
import {
  type Move,
  type Operation,
  operationSpec,
} from '../../../kinds/flux/operations/operation.js'
import { requireKnownNow } from '../inputs.js'
import { narrowed } from '../only.js'
import { EVERY_CLUSTER, intentOf } from '../options.js'
import { filled, type FilledRequest, type CommandRequest } from '../request.js'
import { readResources, requireResources } from '../resources.js'
import { readSelection } from '../selection.js'
import type { InputName } from '../table.js'

// The commands that act on live Flux configurations, and read little of a config but their names.

const STEERING_FIELDS = ['apiversion', 'dependson', 'reconciliationwaitduration']
const COMMIT = matching(/^[0-9a-f]{7,64}$/i, 'a commit of 7 or more hexadecimal digits')

/** Stopping is urgent and safe, so it reaches every cluster at once, whatever fails. */
export function readSuspend(request: CommandRequest): Intent {
  const intent = readOperation(filled(request), () => ({ command: 'suspend' }), true)
  const waves = { by: 'size', sizes: [EVERY_CLUSTER] } as const
  return { ...intent, fleet: { ...intent.fleet, waves, maxFailures: EVERY_CLUSTER } }
}

export function readResume(request: CommandRequest): Intent {
  const step = filled(request)
  const asked = { command: 'resume' as const, ...takeMove(step) }
  if (asked.substitute && !asked.commit) {
    step.problems.add('substitute', `Needs ${bareInput('commit')}, since it goes with the fix.`)
  }
  return readOperation(step, (names) => ({ ...asked, isOneOfSeveral: names.length > 1 }), false)
}

export function readRollback(request: CommandRequest): Intent {
  const step = filled(request)
  const { options, problems } = step
  const { hold = false } = options
  if (hold && options['wait-for-reconciliation'] === false) {
    problems.add(
      'hold',
      `Needs ${bareInput('wait-for-reconciliation')}, or it would suspend the bad release.`,
    )
  }
  const asked = { command: 'rollback' as const, ...takeMove(step), hold }
  const intent = readOperation(
    step,
    (names) => ({ ...asked, isOneOfSeveral: names.length > 1 }),
    hold,
  )
  if (!hold) return intent
  // A form gives `wait-for` and `bake-time` to every command, and neither may stop a hold.
  if (intent.fleet.bakeTimeMs > 0) {
    problems.warn('bake-time', 'Is skipped with hold, since a suspended Flux reports no health.')
  }
  if (intent.waiting.waitFor.length > 0) {
    problems.warn(
      'wait-for',
      'A hold waits for every kustomization, or it could freeze one that has not gone back.',
    )
  }
  return {
    ...intent,
    waiting: { ...intent.waiting, waitFor: [] },
    fleet: { ...intent.fleet, bakeTimeMs: 0 },
  }
}

function takeMove(step: FilledRequest): Pick<Move, 'commit' | 'substitute' | 'prune'> {
  return {
    commit: take(step, 'commit', COMMIT)?.toLowerCase(),
    substitute: take(step, 'substitute', settings),
    prune: take(step, 'prune', flag),
  }
}

/** Takes a flat input out, since here it is also for the configurations of a config. */
function take<T>(step: FilledRequest, name: InputName, schema: z.ZodType<T>): T | undefined {
  const tree = step.inputs.get(name)
  step.inputs.delete(name)
  return tree && requireKnownNow(tree, step.problems)
    ? validate(schema, tree, step.problems)
    : undefined
}

function readOperation(
  step: FilledRequest,
  operationOn: (names: readonly string[]) => Operation,
  suspends: boolean,
): Intent {
  const narrow = (config: Tree): Tree => configurationsIn(config, suspends, step.problems)
  const resources = readResources(step, { narrow })
  const verb = step.command === 'rollback' ? 'roll back' : step.command
  requireResources(
    step,
    resources,
    `Nothing to ${verb}. Give ${bareInput('name')}, or a ${bareInput('config')} that holds Flux configurations.`,
  )
  const intent = intentOf(step, readSelection(step, resources), resources)
  const { contents, configurationNames } = intent
  const operation = operationOn(configurationNames)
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
  }
}

/** The config's Flux configurations, with the fields that steer the wait. */
function configurationsIn(config: Tree, suspends: boolean, problems: Problems): Tree {
  return narrowed(config, (body, _name, kind) => {
    if (kind !== FLUX.key) return undefined
    const suspend = childOf(body, 'suspend')
    if (suspends && suspend && flag.safeParse(suspend.value).data === false) {
      problems.warn(
        suspend.at,
        'An apply of this config can resume the configuration. Remove the field to prevent that.',
      )
    }
    const fields = body.value instanceof Map ? [...body.value] : []
    const kept = fields.filter(([key]) => STEERING_FIELDS.includes(key.toLowerCase()))
    return { at: body.at, value: new Map(kept) }
  })
}
