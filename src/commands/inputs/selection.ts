import type { Problems } from '../../config/problems.js'
import { MAX_CLUSTERS } from '../../config/tree.js'
import { clusterId, type ClusterRef, PROVIDERS } from '../../core/cluster.js'
import { bareInput } from '../../core/wording.js'
import type { Selection } from '../../engine/intent.js'
import type { ClusterKind, ContentKind } from '../../kinds/kind.js'
import { CLUSTER_KINDS, CONTENT_KINDS } from '../../kinds/table.js'
import { SELECTORS } from './environments.js'
import type { ParsedInputs } from './inputs.js'
import type { FilledRequest } from './request.js'
import type { Resources } from './resources.js'
import type { InputName } from './table.js'

export const NO_CLUSTERS: Selection = { by: 'id', clusters: [] }

interface SelectionSources extends FilledRequest {
  /** Whether the config holds clusters of its own, for which `resource-group` is a default. */
  readonly declaresClusters: boolean
  /** Takes the inputs that are missing. */
  readonly missing: Problems
}

/** The clusters that the inputs choose. They need a sign-in too. */
export function readSelection(
  step: FilledRequest,
  { declaresClusters = false, missing = step.problems }: Partial<SelectionSources> = {},
): Selection {
  const selection = toSelection({ ...step, declaresClusters, missing })
  checkSignIn(step.inputs, missing)
  return selection
}

/** Resources that are clusters themselves need no selection, but may need inputs of their own. */
export function selectionFor(step: FilledRequest, resources: Resources): Selection {
  const { inputs, problems } = step
  const isDeclared = (kind: ContentKind | ClusterKind): boolean =>
    Boolean(resources.drafts.get(kind)?.length)
  for (const { key, isInAzure, requiredInputs = [] } of CLUSTER_KINDS.filter(isDeclared)) {
    if (isInAzure) checkSignIn(inputs, problems)
    for (const name of requiredInputs) {
      if (!inputs.has(name as InputName)) problems.add(name, `Is needed for ${key}.`)
    }
  }
  return CONTENT_KINDS.some(isDeclared) ? readSelection(step, resources) : NO_CLUSTERS
}

function checkSignIn(inputs: ParsedInputs, missing: Problems): void {
  if (inputs.has('client-secret') && !inputs.has('client-id')) {
    missing.add('client-id', `Is needed with ${bareInput('client-secret')}.`)
  }
  if ((inputs.has('client-id') || inputs.has('client-secret')) && !inputs.has('tenant-id')) {
    missing.add(
      'tenant-id',
      `Is needed with ${bareInput('client-id')}, here or as AZURE_TENANT_ID.`,
    )
  }
}

function toSelection(sources: SelectionSources): Selection {
  const { inputs, options, problems, missing } = sources
  const [selector, ...others] = SELECTORS.filter((name) => inputs.has(name))
  for (const other of others) {
    problems.add(
      other,
      `Cannot go with ${bareInput(selector ?? '')}: choose the clusters in one way.`,
    )
  }
  if (others.length > 0) return NO_CLUSTERS
  if (selector === undefined) {
    missing.add(
      'cluster-name',
      `No cluster is chosen. Give ${bareInput('resource-group')} and ${bareInput('cluster-name')}, or ${bareInput('cluster-id')}, ${bareInput('clusters')} or ${bareInput('cluster-tags')}.`,
    )
    return NO_CLUSTERS
  }
  if (selector === 'cluster-name') return byName(sources)
  if (selector !== 'cluster-tags') return byId(selector, sources)
  for (const name of ['resource-group', 'cluster-type', 'cluster-rp'] as const) {
    if (!inputs.has(name) || (name === 'resource-group' && sources.declaresClusters)) continue
    problems.add(
      name,
      `Does not narrow ${bareInput('cluster-tags')}, which finds clusters of every type in every group. Leave it out.`,
    )
  }
  const subscriptionIds = [...new Set(options['subscription-id'])]
  return { by: 'tags', tags: options['cluster-tags'] ?? {}, subscriptionIds }
}

function byName({ inputs, options, problems, missing }: SelectionSources): Selection {
  if (!inputs.has('resource-group')) {
    missing.add('resource-group', `Is needed with ${bareInput('cluster-name')}.`)
  }
  if (!inputs.has('subscription-id')) {
    missing.add(
      'subscription-id',
      `Is needed with ${bareInput('cluster-name')}, here or as AZURE_SUBSCRIPTION_ID.`,
    )
  }
  const [subscriptionId, another] = options['subscription-id'] ?? []
  if (another) {
    problems.add(
      'subscription-id',
      `Must be one id with ${bareInput('cluster-name')}. A list is for ${bareInput('cluster-tags')}.`,
    )
  }
  const { 'resource-group': resourceGroup, 'cluster-name': name } = options
  if (!subscriptionId || !resourceGroup || !name) return NO_CLUSTERS
  const type = options['cluster-type'] ?? 'managedClusters'
  const provider = options['cluster-rp'] ?? PROVIDERS[type]
  return {
    by: 'id',
    clusters: [withKnownProvider({ subscriptionId, resourceGroup, provider, type, name })],
  }
}

function byId(selector: 'cluster-id' | 'clusters', sources: SelectionSources): Selection {
  const { options, problems } = sources
  const listed = [options[selector] ?? []].flat().map(withKnownProvider)
  const byLowerId = new Map(listed.map((cluster) => [clusterId(cluster).toLowerCase(), cluster]))
  if (listed.length > MAX_CLUSTERS) {
    problems.add(selector, `Has more than the limit of ${MAX_CLUSTERS} entries.`)
  }
  if (problems.count === 0 && listed.length === 0) problems.add(selector, 'The list is empty.')
  const parts = [
    ['cluster-type', 'type'],
    ['cluster-rp', 'provider'],
    ['resource-group', 'resourceGroup'],
  ] as const
  for (const [name, part] of parts) {
    const given = options[name]?.toLowerCase()
    if (given === undefined || (name === 'resource-group' && sources.declaresClusters)) continue
    if (listed.every((cluster) => cluster[part].toLowerCase() === given)) continue
    problems.add(
      name,
      `Differs from what ${selector} says. Leave it out: an id is the whole address.`,
    )
  }
  return { by: 'id', clusters: [...byLowerId.values()] }
}

function withKnownProvider(cluster: ClusterRef): ClusterRef {
  const known = PROVIDERS[cluster.type]
  return known.toLowerCase() === cluster.provider.toLowerCase()
    ? { ...cluster, provider: known }
    : cluster
}
