import { Placeholders } from '../../config/placeholders.js'
import { Problems } from '../../config/problems.js'
import { matching, type Protect, settings } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import type { Problem } from '../../core/problem.js'
import { bareInput } from '../../core/wording.js'
import type { Intent } from '../../engine/intent.js'
import { type CommandName, COMMANDS } from '../table.js'
import { type EventFacts, refuseOtherInputs, takeCommand } from './command.js'
import type { Workspace } from './config.js'
import {
  type Environment,
  environmentNames,
  findEnvironment,
  inEnvironment,
  variablesOfReleases,
  withStandIns,
} from './environments.js'
import { type GivenInputs, type HideName, type ParsedInputs, parseInputs } from './inputs.js'
import { findProject } from './project.js'
import { readPromotion } from './promotion.js'
import { typedSubstitute } from './release.js'
import type { CommandRequest } from './request.js'

const ENVIRONMENT_NAME = matching(
  /^\P{Cc}{1,255}$/u,
  'a name of at most 255 characters, on one line',
)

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
  const files = new Map<string, Uint8Array>()
  const request = {
    ...{ ...sources, given: sources.inputs, inputs, variables, secrets, problems },
    readFile: once(sources.readFile, files),
    own: {
      variables: variables ?? new Map(),
      substitute: typedSubstitute(inputs.get('substitute')),
    },
  }
  if (!command) {
    // Without a command the other inputs cannot be judged, but reading them masks their secrets.
    COMMANDS.apply.read({ ...request, command: 'apply', problems: new Problems() })
    throw problems.failure()
  }
  refuseOtherInputs(command, inputs, problems)
  const [environment, from] = (['environment', 'from'] as const).map((name) => {
    const typed = inputs.get(name)
    inputs.delete(name)
    const tree = typed && placeholders.fill(typed)
    return tree && validate(ENVIRONMENT_NAME, tree, problems)
  })
  const intent = readCommand({ ...request, command, environment }, from)
  problems.throwIfAny()
  const intentWith = (content: Uint8Array): Intent =>
    readIntent({ ...sources, readFile: () => content }).intent
  const [configFile] = [...files.keys()].map((path) => ({ path, intentWith }))
  return {
    intent: { ...intent, command, configFile },
    warnings: intent.missingInputs ? [] : problems.warnings,
  }
}

/** Reads the command's inputs, with those of the environment that the step names. */
function readCommand(request: CommandRequest & { command: CommandName }, from?: string): Intent {
  const { command, environment: typed, problems } = request
  const { read } = COMMANDS[command]
  const config = findProject(request, from !== undefined)
  const names = environmentNames(config)
  if (!config || names.length === 0) {
    if (from !== undefined) {
      problems.add(
        'from',
        `Needs ${bareInput('environment')}, and a config whose section environments has both.`,
      )
    }
    // What else is missing may well be in a file that could not be read.
    if (typed !== undefined && !config) problems.throwIfAny()
    return read(request)
  }
  const all = (): Environment[] =>
    names.flatMap((name) => findEnvironment(config, name, 'environment', problems) ?? [])
  const openVariables = command === 'check' ? variablesOfReleases(request, config, all()) : []
  const readIn = (environment: Environment): Intent => ({
    ...read(inEnvironment(request, withStandIns(environment, openVariables))),
    openVariables,
  })
  if (typed === undefined) {
    const environments = ['status', 'check'].includes(command) ? all().map(readIn) : []
    if (environments[0]) return { ...environments[0], environment: undefined, environments }
    problems.add('environment', `Is needed. ${config.at.source} has ${names.join(', ')}.`)
    throw problems.failure()
  }
  const target = findEnvironment(config, typed, 'environment', problems)
  const source = from === undefined ? undefined : findEnvironment(config, from, 'from', problems)
  if (!target || (from !== undefined && !source)) throw problems.failure()
  return source ? readPromotion(request, target, source) : readIn(target)
}

/** A config is parsed for each environment, and a pipe can be read only once. */
function once(
  readFile: Workspace['readFile'],
  files: Map<string, Uint8Array>,
): Workspace['readFile'] {
  return (path) => {
    const bytes = files.get(path) ?? readFile(path)
    files.set(path, bytes)
    return bytes
  }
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
