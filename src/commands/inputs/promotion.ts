import { Problems, quoted } from '../../config/problems.js'
import { keyIn, type Tree } from '../../config/tree.js'
import { Failure } from '../../core/problem.js'
import { bareInput } from '../../core/wording.js'
import type { Intent, Promoted } from '../../engine/intent.js'
import {
  type Environment,
  IDENTITY,
  inEnvironment,
  PLACEMENT,
  withDefaults,
} from './environments.js'
import type { ParsedInputs } from './inputs.js'
import { readDeployment } from './readers/deployment.js'
import { readSurvey } from './readers/surveys.js'
import { REFS } from './release.js'
import type { CommandRequest } from './request.js'
import { type InputName, INPUTS } from './table.js'

/**
 * `apply` or `plan` with `from`. The release's variables are known only once the other environment
 * has been asked, so until then only the names of the resources are read.
 */
export function readPromotion(
  request: CommandRequest,
  target: Environment,
  source: Environment,
): Intent {
  const { inputs, problems } = request
  for (const name of REFS.filter((ref) => inputs.has(ref))) {
    problems.add(name, `Cannot go with ${bareInput('from')}, which chooses the commit.`)
  }
  if (source.name === target.name) {
    problems.add('from', `Must be another environment than ${quoted(target.name)}.`)
  }
  const fill = (): never => {
    throw new Failure({ message: `The release that ${source.name} runs has not been read.` })
  }
  const naming = { ...request, inputs: new Map([...inputs].filter(([name]) => !isField(name))) }
  const intent = readSurvey(inEnvironment(naming, target))
  const from = readSurvey(inEnvironment(asSeenFrom(naming, source), source))
  return {
    ...intent,
    from,
    contents: { needsClusterDetails: false, fill },
    withRelease(release) {
      const found = new Problems()
      const promoting = withPromoted({ ...request, problems: found }, release, target)
      const whole = readDeployment(inEnvironment(promoting, target))
      found.throwIfAny()
      return { intent: { ...whole, from }, warnings: found.warnings }
    },
  }
}

function isField(name: InputName): boolean {
  return Boolean(INPUTS[name].field ?? INPUTS[name].sourceField)
}

/** The step's clusters are the target's. Its sign-in serves where the other environment has none. */
function asSeenFrom(request: CommandRequest, source: Environment): CommandRequest {
  const { given } = request
  const hasOwnSecret =
    request.inputs.has('client-secret') && !given.get('client-secret')?.isFallback
  const inputs: ParsedInputs = new Map(request.inputs)
  for (const name of PLACEMENT) {
    if (name !== 'subscription-id' || !given.get(name)?.isFallback) inputs.delete(name)
  }
  const get: typeof given.get = (name) => {
    const found = given.get(name)
    return found && !hasOwnSecret && IDENTITY.includes(name)
      ? { ...found, isFallback: true }
      : found
  }
  // Of two values for one variable, the step's is meant for the target.
  const variables = request.variables && withDefaults(source.variables, request.variables)
  return { ...request, command: 'status', inputs, variables, given: { ...given, get } }
}

/** The request as if the step had given the release. What it does give wins. */
function withPromoted(
  request: CommandRequest,
  release: Promoted,
  target: Environment,
): CommandRequest {
  const { own, problems } = request
  const at = { source: bareInput('from') }
  const variables = withDefaults(own.variables, Object.entries(release.variables))
  for (const [name, value] of variables) {
    const kept = target.variables.get(keyIn(target.variables, name) ?? name) ?? value
    if (kept === value || own.variables.has(name)) continue
    problems.add(
      at,
      `The release was given the variable ${quoted(name)}, and ${target.name} has its own value for it. Say which counts by giving it in ${bareInput('variables')}.`,
    )
  }
  const inputs: ParsedInputs = new Map(request.inputs)
  const promoted = Object.entries(release.substitute)
  const typed = inputs.get('substitute')?.value
  const substitute = new Map<string, Tree>([
    ...promoted.map(([name, value]) => [name, { at, value }] as const),
    ...(typed instanceof Map ? typed : []),
  ])
  if (substitute.size > 0) inputs.set('substitute', { at, value: substitute })
  if (release.commit) inputs.set('commit', { at, value: release.commit })
  return {
    ...request,
    inputs,
    variables,
    own: { variables, substitute: { ...release.substitute, ...own.substitute } },
  }
}
