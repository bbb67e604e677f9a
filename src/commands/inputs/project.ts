import { Problems } from '../../config/problems.js'
import { childOf, type Tree } from '../../config/tree.js'
import { FLUX } from '../../kinds/flux/model/configuration.js'
import { FLUX_INPUTS } from '../../kinds/flux/schema/flat-inputs.js'
import { readConfig } from './config.js'
import { environmentNames, SELECTORS } from './environments.js'
import type { ParsedInputs } from './inputs.js'
import { RELEASE_INPUTS } from './release.js'
import { filled, type CommandRequest } from './request.js'

// Which config holds a step's environments, and when that is the repository's own file.

const DEFAULT_FILE = 'azure-gitops.yml'

/** These act on all that the clusters have, whatever the file declares. */
const WITHOUT_RESOURCES = ['export', 'list', 'sweep']

/**
 * The config to look for environments in. If that is `azure-gitops.yml` and it also describes the
 * step's resources, it becomes the step's `config-file`.
 */
export function findProject(request: CommandRequest, isPromotion: boolean): Tree | undefined {
  const { command, inputs, environment, problems } = request
  const hasClusters = SELECTORS.some((name) => inputs.has(name))
  const isFlat = inputs.has('name') || inputs.has('extension-name') || describesOne(request)
  if (environment === undefined && hasClusters) return undefined
  if (inputs.has('config') || inputs.has('config-file')) {
    // With no environment, the command's own reader reports this config's faults among all others.
    return configOf({ ...request, problems: environment ? problems : new Problems() }, inputs)
  }
  if (isFlat && (environment === undefined || (hasClusters && !isPromotion))) return undefined
  const isNeeded = environment !== undefined && !hasClusters && !isFlat
  if (!isNeeded && !exists(request)) return undefined

  const file: Tree = { at: { source: 'config-file' }, value: DEFAULT_FILE }
  const config = configOf(request, new Map([['config-file', file]]))
  if (!config) throw problems.failure()
  if (WITHOUT_RESOURCES.includes(command)) return config
  const hasSection = environmentNames(config).length > 0
  // A file that names no environment narrows no `status`, and no bare command writes from it.
  const isMeant =
    command === 'check' || (environment !== undefined && !['status', 'history'].includes(command))
  if (!hasSection && (isFlat || !isMeant)) return undefined
  if (isFlat && !pickByName(request, config)) return config
  if (command === 'delete' && !inputs.has('only')) {
    problems.add('only', `Is needed, or this would delete all that ${DEFAULT_FILE} declares.`)
  }
  inputs.set('config-file', file)
  return config
}

function configOf(request: CommandRequest, inputs: ParsedInputs): Tree | undefined {
  const own = [...inputs].filter(([name]) => name === 'config' || name === 'config-file')
  return readConfig(filled({ ...request, inputs: new Map(own) }))
}

function exists({ readFile }: CommandRequest): boolean {
  try {
    readFile(DEFAULT_FILE)
    return true
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT'
  }
}

function describesOne({ command, inputs }: CommandRequest): boolean {
  // A rollback's `prune` goes with the move, like its `commit`.
  if (command === 'rollback') return false
  return [...inputs.keys()].some(
    (input) => input in FLUX_INPUTS && input !== 'name' && !RELEASE_INPUTS.includes(input),
  )
}

/** A `name` that the file declares, and that the step does not describe itself, means `only`. */
function pickByName(request: CommandRequest, config: Tree): boolean {
  const { inputs } = request
  const name = inputs.get('name')
  const section = childOf(config, FLUX.key)
  if (typeof name?.value !== 'string' || !section || !childOf(section, name.value)) return false
  if (inputs.has('only') || inputs.has('extension-name')) return false
  if (describesOne(request)) return false
  inputs.set('only', { at: name.at, value: [{ at: name.at, value: `${FLUX.key}/${name.value}` }] })
  return inputs.delete('name')
}
