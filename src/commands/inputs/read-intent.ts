import { Placeholders, warnOfVisibleSecrets } from '../../config/placeholders.js'
import { Problems } from '../../config/problems.js'
import type { Tree } from '../../config/tree.js'
import { type Protect, settings } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { Failure, type Problem } from '../../core/problem.js'
import { bareInput } from '../../core/wording.js'
import type { Intent } from '../../engine/intent.js'
import { FLUX_KIND } from '../../kinds/flux/kind.js'
import { checkWaitFor } from '../../kinds/flux/schema/checks.js'
import type { ClusterKind, ContentKind } from '../../kinds/kind.js'
import { CLUSTER_KINDS, CONTENT_KINDS } from '../../kinds/table.js'
import { type Command, type CommandName, COMMANDS } from '../table.js'
import {
  checkCommand,
  checkPreviewResources,
  DEFAULT_COMMAND,
  type EventFacts,
  takeCommand,
} from './command.js'
import { draftsIn, handledPart, readConfig, type Workspace } from './config.js'
import { type GivenInputs, type Inputs, parseInputs, readOptions } from './inputs.js'
import { asOperation, dropDescriptions, takeOperation } from './operation.js'
import { checkSignIn, toFleet, toPullRequests, toSafety, toSignIn, toWaiting } from './options.js'
import { type Drafts, readClusters, readContents } from './resources.js'
import { NO_CLUSTERS, toSelection } from './selection.js'
import type { InputName } from './table.js'

export interface IntentSources extends Workspace {
  readonly inputs: GivenInputs
  readonly protect: Protect
  /** What `command: auto` chooses by. */
  readonly event?: EventFacts
}

/** Text to a checked Intent. Throws one Failure that names every problem. */
export function readIntent(sources: IntentSources): {
  intent: Intent & { command: CommandName }
  warnings: Problem[]
} {
  const { protect, event } = sources
  const problems = new Problems()
  const inputs = parseInputs(sources.inputs, protect, problems)
  const values = {
    variables: takeValues(inputs, 'variables', problems),
    secrets: takeValues(inputs, 'secrets', problems),
    problems,
  }
  const chosen = takeCommand(
    inputs,
    event,
    new Placeholders({ ...values, missingInputs: problems }),
    problems,
  )
  const name = chosen?.name ?? DEFAULT_COMMAND
  const command: Command = COMMANDS[name]
  const { needsSecrets, isForPreviews = false } = command
  const needsResources = !command.needsNoResources

  // A fork's run has no secrets and must get far enough to be skipped, so what it lacks is kept apart.
  const missing = command.runsForForks ? new Problems() : problems
  const placeholders = new Placeholders({
    ...values,
    isForPreviews: chosen && isForPreviews,
    missingInputs: needsSecrets ? missing : new Problems(),
  })
  if (command.operation) dropDescriptions(inputs, command.operation)
  fillInputs(inputs, placeholders)
  let options = readOptions(inputs, protect, problems)
  if (chosen?.failOnDrift !== undefined) {
    const failOnDrift = options['fail-on-drift'] ?? chosen.failOnDrift
    options = {
      ...options,
      'fail-on-drift': command.takes.includes('fail-on-drift') && failOnDrift,
    }
  }

  const operation = command.operation && takeOperation(command.operation, inputs, options, problems)
  const written = readConfig(inputs, options, sources, problems)
  const config =
    written &&
    handledPart(written, { ...command, only: options.only, operation }, placeholders, problems)
  const { contents, clusters } = gatherDrafts(config, inputs, needsResources, problems)
  const context = { options, protect, isForPreviews }
  const { template, early } = readContents(contents, context, problems)
  const clusterResources = readClusters(clusters, context, problems)
  const drafts = [...contents.values(), ...clusters.values()].flat()
  if (isForPreviews) checkPreviewResources(command, contents.get(FLUX_KIND) ?? [], drafts, problems)

  const clusterKinds = CLUSTER_KINDS.filter((kind) => clusters.get(kind)?.length)
  const declaresClusters = clusterKinds.some(({ isInAzure }) => isInAzure)
  const usesAzure = !command.needsNoAzure
  const needsSelection = usesAzure && (!needsResources || [...contents.values()].flat().length > 0)
  // A cluster that this step leaves out still explains why `resource-group` is given.
  const holdsClusters = CLUSTER_KINDS.some((kind) => kind.isInAzure && draftsIn(written, kind)[0])
  const selection = needsSelection
    ? toSelection({ inputs, options, declaresClusters: holdsClusters, problems, missing })
    : NO_CLUSTERS
  if (needsSelection || (usesAzure && declaresClusters)) checkSignIn(inputs, missing)
  for (const { key, requiredInputs = [] } of usesAzure && needsResources ? clusterKinds : []) {
    for (const input of requiredInputs) {
      if (!inputs.has(input as InputName)) problems.add(input, `Is needed for ${key}.`)
    }
  }
  // A config that could not be read may well hold something to do.
  const isConfigInDoubt = problems.count > 0 && (inputs.has('config') || inputs.has('config-file'))
  if (needsResources && drafts.length === 0 && !isConfigInDoubt) {
    problems.add(
      'name',
      operation
        ? `Nothing to ${operation.command === 'rollback' ? 'roll back' : operation.command}. Give ${bareInput('name')}, or a ${bareInput('config')} that holds Flux configurations.`
        : `Nothing to do. Give ${bareInput('name')} for a Flux configuration, ${bareInput('extension-name')} for an extension, or a ${bareInput('config')} that holds resources.`,
    )
  }
  if (chosen) checkCommand(name, inputs, options, problems)
  if (needsResources && !isConfigInDoubt) {
    checkWaitFor(options['wait-for'] ?? [], early.fluxConfigurations, problems)
  }
  if (needsSecrets) {
    for (const [kind, own] of contents) {
      for (const { body } of own) kind.checkEmptyValues(body, problems)
    }
    for (const tree of drafts.flatMap(({ name, body }) => (name ? [name, body] : [body]))) {
      warnOfVisibleSecrets(tree, problems)
    }
  }
  const fleet = toFleet(inputs, options, problems)
  const pullRequests = toPullRequests(command, { inputs, options, contents: early }, problems)
  const safety = toSafety(options, problems)
  problems.throwIfAny()

  const missingInputs = missing.summary()
  const intent = {
    command: name,
    signIn: toSignIn(options),
    githubToken: options['github-token'],
    selection,
    clusterResources,
    contents: missingInputs ? { ...template, fill: () => refuse(missingInputs) } : template,
    configurationNames: early.fluxConfigurations.map(({ name }) => name).filter(Boolean),
    missingInputs,
    waiting: toWaiting(options, early, problems),
    safety,
    manifests: { mode: options['check-manifests'] ?? 'true', base: options.base },
    pullRequests,
    fleet,
  }
  const asked = operation ? asOperation(intent, operation, problems) : intent
  return { intent: asked, warnings: missingInputs ? [] : problems.warnings }
}

/** The config's resources by kind, each kind's followed by the one that the flat inputs describe. */
function gatherDrafts(
  config: Tree | undefined,
  inputs: Inputs,
  needsResources: boolean,
  problems: Problems,
): { contents: Drafts<ContentKind>; clusters: Drafts<ClusterKind> } {
  const contents = new Map(CONTENT_KINDS.map((kind) => [kind, draftsIn(config, kind)]))
  // Reversed, to report in the order of action.yml, where a configuration's inputs come first.
  for (const [kind, drafts] of [...contents].reverse()) {
    const flat = kind.flatDraft(inputs, problems, needsResources)
    if (flat) drafts.push(flat)
  }
  return {
    contents,
    clusters: new Map(CLUSTER_KINDS.map((kind) => [kind, draftsIn(config, kind)])),
  }
}

function refuse(problem: Problem): never {
  throw new Failure(problem)
}

/** Gives nothing if the input cannot be read, so that its uses add no problems of their own. */
function takeValues(
  inputs: Inputs,
  name: 'variables' | 'secrets',
  problems: Problems,
): Map<string, string> | undefined {
  const tree = inputs.get(name)
  if (!inputs.delete(name)) return new Map()
  const values = tree && validate(settings, tree, problems)
  // `toJSON` gives null for what is not set.
  return values && new Map(Object.entries(values).map(([key, value]) => [key, value ?? '']))
}

/** An input that comes out empty is unset, like one that was empty. `path` stays, to be refused. */
function fillInputs(inputs: Inputs, placeholders: Placeholders): void {
  for (const [name, tree] of inputs) {
    // A config is filled in later, once it is known which part of it counts.
    if (name === 'config') continue
    const filled = tree && placeholders.fill(tree)
    if (filled?.value === '' && name !== 'path') inputs.delete(name)
    else inputs.set(name, filled)
  }
}
