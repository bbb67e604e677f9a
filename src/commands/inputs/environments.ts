import * as z from 'zod'
import { variablesUsedIn } from '../../config/placeholders.js'
import { closest, didYouMean, type Problems, quoted } from '../../config/problems.js'
import { childOf, keyIn, mapScalars, type Tree } from '../../config/tree.js'
import { optionalFields, settings } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { CONTENT_KINDS } from '../../kinds/table.js'
import { parseInput, type ParsedInputs } from './inputs.js'
import type { CommandRequest } from './request.js'
import { type InputName, SECTIONS } from './table.js'
import { type Taken, TAKEN } from './taken.js'

// The config's section `environments`: for each name, inputs that the step need not repeat.

export const ENVIRONMENTS = 'environments'

export const SELECTORS = ['cluster-id', 'cluster-name', 'clusters', 'cluster-tags'] as const

/** Where the clusters are, and how a change moves through them. */
export const PLACEMENT = [
  'subscription-id',
  ...Object.keys(SECTIONS['One cluster']),
  ...Object.keys(SECTIONS.Fleets),
] as InputName[]

/** No secret, and no address that a token is sent to: the file may come from anyone's branch. */
export const IDENTITY: readonly InputName[] = ['client-id', 'tenant-id', 'cloud', 'audience']

export interface Environment {
  /** As the config spells it. */
  readonly name: string
  readonly inputs: ReadonlyMap<InputName, Tree>
  readonly variables: ReadonlyMap<string, string>
}

/** The values are checked later, as the inputs that they stand for. */
export function environmentSchema(): z.ZodType<Partial<Record<InputName, unknown>>> {
  const keys = [...IDENTITY, ...PLACEMENT, 'variables']
  const value = z.union([z.string(), z.array(z.string()), settings])
  return optionalFields(
    Object.fromEntries(keys.map((key) => [key, value.describe(`As the input ${key}.`)])),
  )
}

/** The names in the section, which is empty if the config has none. */
export function environmentNames(config: Tree | undefined): string[] {
  const section = config && childOf(config, ENVIRONMENTS)?.value
  return section instanceof Map ? [...section.keys()] : []
}

/** `input` is the one that gave the name. Letter case does not count, as on GitHub. */
export function findEnvironment(
  config: Tree,
  typed: string,
  input: InputName,
  problems: Problems,
): Environment | undefined {
  const names = environmentNames(config)
  const name = keyIn(new Map(names.map((each) => [each, each])), typed)
  const body =
    name === undefined ? undefined : childOf(childOf(config, ENVIRONMENTS) ?? config, name)
  if (name === undefined || !body) {
    problems.add(
      input,
      `${quoted(typed)} is not in ${config.at.source}, which has ${names.join(', ')}.${didYouMean(typed, names)}`,
    )
    return undefined
  }
  const inputs = new Map<InputName, Tree>()
  for (const key of Object.keys(validate(environmentSchema(), body, problems) ?? {})) {
    const tree = asInput(key as InputName, childOf(body, key), problems)
    if (tree) inputs.set(key as InputName, tree)
  }
  const written = inputs.get('variables')
  inputs.delete('variables')
  const values = Object.entries((written && validate(settings, written, problems)) ?? {})
  return { name, inputs, variables: new Map(values.map(([key, value]) => [key, value ?? ''])) }
}

/** Text is read as the input's own would be, so that `waves: '1, 100%'` is a list. */
function asInput(name: InputName, tree: Tree | undefined, problems: Problems): Tree | undefined {
  if (typeof tree?.value !== 'string') return tree
  const { at } = tree
  const parsed = parseInput(name, tree.value, at, problems)
  return parsed && mapScalars(parsed, (value) => ({ at, value }))
}

/** The request with the environment's inputs and variables, where the step gives none of its own. */
export function inEnvironment(request: CommandRequest, environment: Environment): CommandRequest {
  const { takes }: Taken = TAKEN[request.command as keyof typeof TAKEN]
  const inputs: ParsedInputs = new Map(request.inputs)
  const isGiven = (name: InputName): boolean =>
    request.inputs.has(name) && !request.given.get(name)?.isFallback
  const overridden = overriddenBy(SELECTORS.filter(isGiven))
  for (const [name, tree] of environment.inputs) {
    if (!takes.includes(name) || isGiven(name) || overridden.includes(name)) continue
    if (name === 'client-id' && !signsInAs(tree, request, inputs)) continue
    inputs.set(name, tree)
  }
  const variables = request.variables && withDefaults(request.variables, environment.variables)
  return { ...request, inputs, variables, environment: environment.name }
}

/** Clusters are chosen in one way, so the step's way takes the place of the environment's. */
function overriddenBy(selectors: readonly InputName[]): readonly InputName[] {
  if (selectors.length === 0) return []
  if (selectors.includes('cluster-name')) return SELECTORS
  return [...SELECTORS, 'resource-group', 'cluster-type', 'cluster-rp']
}

/**
 * Whether the run has a credential for the environment's client. At a terminal it mostly has none,
 * and the session of `az login` serves. Another client's secret is taken out of `inputs`.
 */
function signsInAs(client: Tree, { given }: CommandRequest, inputs: ParsedInputs): boolean {
  const current = inputs.get('client-id')?.value
  if (!inputs.has('client-secret')) return !given.lacksIdToken
  if (current === undefined || current === client.value) return true
  if (!given.get('client-secret')?.isFallback) return given.get('client-id')?.isFallback === true
  return !given.lacksIdToken && inputs.delete('client-secret')
}

/** Those that the config uses and nobody here defines. A slip for a defined one is not among them. */
export function variablesOfReleases(
  { variables }: CommandRequest,
  config: Tree,
  environments: readonly Environment[],
): string[] {
  const defined = [variables, ...environments.map((each) => each.variables)].flatMap((values) => [
    ...(values?.keys() ?? []),
  ])
  const resources = CONTENT_KINDS.flatMap(({ key }) => childOf(config, key) ?? [])
  return [...new Set(resources.flatMap(variablesUsedIn))].filter((name) => !closest(name, defined))
}

/** `check` has no cluster either, and takes whatever depends on one as unknown. */
export function withStandIns(environment: Environment, names: readonly string[]): Environment {
  const standIns = names.map((name) => [name, '${cluster.name}'] as const)
  return { ...environment, variables: withDefaults(environment.variables, standIns) }
}

export function withDefaults(
  values: ReadonlyMap<string, string>,
  defaults: Iterable<readonly [string, string]>,
): Map<string, string> {
  return new Map([...[...defaults].filter(([key]) => keyIn(values, key) === undefined), ...values])
}
