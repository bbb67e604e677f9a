import { refuseVisibleSecrets } from '../../config/placeholders.js'
import type { Problems } from '../../config/problems.js'
import { childOf, type Tree } from '../../config/tree.js'
import { bareInput } from '../../core/wording.js'
import type { Template } from '../../engine/intent.js'
import { FLUX_KIND } from '../../kinds/flux/kind.js'
import { checkWaitFor } from '../../kinds/flux/schema/checks.js'
import type { ClusterKind, ContentKind, Draft } from '../../kinds/kind.js'
import {
  CLUSTER_KINDS,
  type ClusterSpecs,
  CONTENT_KINDS,
  type Contents,
} from '../../kinds/table.js'
import { draftsIn, handledPart, readConfig } from './config.js'
import { withReleaseInputs } from './release.js'
import type { FilledRequest } from './request.js'
import { type Drafts, readClusters, readContents } from './specs.js'

/** What the config and the flat inputs declare. */
export interface Resources {
  readonly drafts: Drafts<ContentKind | ClusterKind>
  readonly contents: Template<Contents>
  /** The contents, with stand-ins for the late placeholders. */
  readonly early: Contents
  readonly declaredNames?: readonly string[]
  readonly clusterResources: ClusterSpecs
  /** The config holds clusters in Azure, even if `only` leaves them out. `resource-group` is theirs. */
  readonly declaresClusters: boolean
}

interface Narrowing {
  /** Gives the part of a config that the command reads. */
  readonly narrow?: (config: Tree) => Tree
  /** The flat inputs may describe a resource without naming it. */
  readonly isNameOptional?: boolean
}

export function readResources(step: FilledRequest, narrowing: Narrowing = {}): Resources {
  const { inputs, problems } = step
  const written = readConfig(step)
  const config = written && handledPart(written, step, narrowing.narrow)
  const contents = new Map(CONTENT_KINDS.map((kind) => [kind, draftsIn(config, kind)]))
  const configurations = contents.get(FLUX_KIND) ?? []
  if (step.environment !== undefined && !inputs.has('name') && configurations.length > 0) {
    contents.set(FLUX_KIND, withReleaseInputs(configurations, inputs, problems))
  }
  // Reversed, to report in the order of action.yml, where a configuration's inputs come first.
  for (const [kind, drafts] of [...contents].reverse()) {
    const flat = kind.flatDraft(inputs, problems, !narrowing.isNameOptional)
    if (flat) drafts.push(flat)
  }
  const clusters = new Map(CLUSTER_KINDS.map((kind) => [kind, draftsIn(config, kind)]))
  const { template, early } = readContents(contents, step, problems)
  return {
    drafts: new Map<ContentKind | ClusterKind, Draft[]>([...contents, ...clusters]),
    contents: template,
    early,
    declaredNames: written && declaredNamesIn(written, early),
    clusterResources: readClusters(clusters, step, problems),
    declaresClusters: CLUSTER_KINDS.some((kind) => kind.isInAzure && draftsIn(written, kind)[0]),
  }
}

/** Nothing if the config has no such section, and so does not speak for the configurations. */
function declaredNamesIn(written: Tree, { fluxConfigurations }: Contents): string[] | undefined {
  if (!childOf(written, FLUX_KIND.key)) return undefined
  const inConfig = draftsIn(written, FLUX_KIND).map(({ name }) => String(name?.value))
  return [...inConfig, ...fluxConfigurations.map(({ name }) => name)]
}

export function requireResources(
  { inputs, options, problems }: FilledRequest,
  { drafts, early }: Resources,
  message = `Nothing to do. Give ${bareInput('name')} for a Flux configuration, ${bareInput('extension-name')} for an extension, or a ${bareInput('config')} that holds resources.`,
): void {
  // A config that could not be read may well hold what is missing.
  if (problems.count > 0 && (inputs.has('config') || inputs.has('config-file'))) return
  if ([...drafts.values()].flat().length === 0) problems.add('name', message)
  checkWaitFor(options['wait-for'] ?? [], early.fluxConfigurations, problems)
}

/** For a command that sends the values: none is empty by mistake, and no secret would show. */
export function checkValues({ drafts }: Resources, problems: Problems): void {
  for (const kind of CONTENT_KINDS) {
    for (const { body } of drafts.get(kind) ?? []) kind.checkEmptyValues(body, problems)
  }
  for (const { name, body } of [...drafts.values()].flat()) {
    for (const tree of name ? [name, body] : [body]) refuseVisibleSecrets(tree, problems)
  }
}
