import { MERGE_QUEUE_PREFIX } from '../../../src/commands/inputs/command.js'
import { SELECTORS } from '../../../src/commands/inputs/environments.js'
import { type Taken, TAKEN } from '../../../src/commands/inputs/taken.js'

// Expressions in GitHub's language, for what it must know before a job starts.

export const wrap = (expression: string): string => `\${{ ${expression} }}`

export const isOneOf = (value: string, choices: readonly string[]): string =>
  `contains(fromJSON('${JSON.stringify(choices)}'), ${value})`

const PUSH = 'github.event.workflow_run'
const AFTER_PUSH = `${PUSH}.event == 'push'`
const IS_AUTO = "(inputs.command || 'auto') == 'auto'"
const IS_QUEUED = `(startsWith(github.ref, 'refs/heads/${MERGE_QUEUE_PREFIX}') || ${AFTER_PUSH} && startsWith(${PUSH}.head_branch, '${MERGE_QUEUE_PREFIX}'))`
/** Foretells `chooseCommand`, for the group and the environment. A test holds the two together. */
const AUTO_PLANS = `(github.event.pull_request || ${isOneOf('github.event_name', ['schedule', 'merge_group'])} || ${IS_QUEUED})`

export const IS_PLAN = `(inputs.command == 'plan' || ${IS_AUTO} && ${AUTO_PLANS})`

/** A fork's pull request cannot sign in. */
export const IS_OURS =
  '(!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository)'

const OPERATIONS = ['suspend', 'resume', 'rollback']
export const IS_OPERATION = isOneOf('inputs.command', OPERATIONS)
const READS = ['status', 'history', 'export']
export const IS_OFFERED_TO_OPERATE = isOneOf('inputs.command', [...READS, ...OPERATIONS])
/** An input's value, for the operations that take it. */
export function whereTaken(input: string): string {
  const takers = Object.entries<Taken>(TAKEN).flatMap(([name, { takes }]) =>
    OPERATIONS.includes(name) && takes.some((taken) => taken === input) ? name : [],
  )
  return `${isOneOf('inputs.command', takers)} && inputs.${input} || ''`
}

export const SELECTS_FLEET = '(inputs.clusters || inputs.cluster-tags)'

/** An expression cannot name an input that its workflow does not declare. */
export type Declares = (input: string) => boolean

const anyOf = (names: readonly string[], declares: Declares): string =>
  `(${names.flatMap((name) => (declares(name) ? `inputs.${name}` : [])).join(' || ')})`

/** The clusters are the environment's, which only the config knows. */
const byEnvironment = (declares: Declares): string =>
  `inputs.environment && !${anyOf(SELECTORS, declares)}`

/** Foretells when the action needs `azure-gitops.yml`. */
export function readsDefaultFile(declares: Declares): string {
  const reasons = [
    `!${anyOf(SELECTORS, declares)}`,
    `!${anyOf(['name', 'extension-name'], declares)} && !${isOneOf('inputs.command', READS)}`,
    ...(declares('from') ? ['inputs.from'] : []),
  ]
  return `inputs.environment && !inputs.config && !inputs.config-file && (${reasons.join(' || ')})`
}

export const COMMENTS = `inputs.comment && !${isOneOf(
  'inputs.command',
  Object.entries<Taken>(TAKEN).flatMap(([name, { takes, passesOver = [] }]) =>
    [...takes, ...passesOver].includes('comment') ? [] : name,
  ),
)}`

/**
 * Writes to one target take turns. Reads queue apart, for each pull request and for each entry of a
 * merge queue, so that they hold up no write.
 */
export const LANE = [
  `(${isOneOf('inputs.command', ['apply', 'delete', ...OPERATIONS])} || ${IS_AUTO} && !${AUTO_PLANS}) && 'write'`,
  `format('{0} {1}', inputs.command || 'auto', github.event.pull_request.number || ${IS_QUEUED} && (${PUSH}.head_sha || github.sha) || github.event_name)`,
].join(' || ')

const IS_ARC = isOneOf('inputs.cluster-type', ['arc', 'connectedClusters'])
const IS_PROVISIONED = "inputs.cluster-type == 'provisionedClusters'"
const PROVIDER = `inputs.cluster-rp || ${IS_ARC} && 'Microsoft.Kubernetes' || ${IS_PROVISIONED} && 'Microsoft.HybridContainerService' || 'Microsoft.ContainerService'`
const TYPE = `${IS_ARC} && 'connectedClusters' || ${IS_PROVISIONED} && 'provisionedClusters' || 'managedClusters'`

/** The cluster's id, so that callers take turns however each names the cluster. */
export const CLUSTER = `inputs.cluster-id || format('/subscriptions/{0}/resourceGroups/{1}/providers/{2}/{3}/{4}', inputs.subscription-id, inputs.resource-group, ${PROVIDER}, ${TYPE}, inputs.cluster-name)`

/**
 * An operation joins the group of the deployments that it must not overlap: that of `rollout.yml`
 * for a ring, and that of `deploy.yml` for one cluster. A read waits for no other run.
 */
export const OPERATE_LANE = `${IS_OPERATION} && 'write' || format('{0} {1} {2} {3}', inputs.command, github.run_id, inputs.ring, inputs.cluster-tags)`
export const environmentOrCluster = (declares: Declares): string =>
  `${byEnvironment(declares)} && format('environment {0}', inputs.environment) || ${CLUSTER}`
export const ringOrCluster = (declares: Declares): string =>
  `matrix.subscription-id && format('{0} {1}', inputs.ring, matrix.subscription-id) || ${environmentOrCluster(declares)}`

export const NAMED_RESOURCES = 'inputs.concurrency-name || inputs.name || inputs.config-file'
export const DIGEST = 'needs.target.outputs.digest'
/** A `name` may pick from the default file, so all who read that file take turns. */
export const configurations = (declares: Declares): string =>
  `!inputs.concurrency-name && ${readsDefaultFile(declares)} && 'azure-gitops.yml' || ${NAMED_RESOURCES} || ${DIGEST}`
export const resources = (declares: Declares): string =>
  `${configurations(declares)} || format('extension/{0}', inputs.extension-name)`

const PLAN_ENVIRONMENT = '(inputs.plan-environment || inputs.environment)'

/** A plan gets its environment's secrets and OIDC subject, and is recorded as no deployment. */
export const PLAN_OR_WRITE_ENVIRONMENT = `${PLAN_ENVIRONMENT} && ${IS_PLAN} && fromJSON(format('{{"name":{0},"deployment":false}}', toJSON${PLAN_ENVIRONMENT})) || inputs.environment`

/** The commit that the action pins, on the events where `GITHUB_SHA` is the default branch's head. */
export const CONFIG_COMMIT = `${AFTER_PUSH} && ${PUSH}.head_sha || github.event.pull_request.merged && github.event.pull_request.merge_commit_sha || ''`

const SOURCE = "format('{0} {1}', inputs.url, inputs.git-repository)"
export const HAS_SSH_SOURCE = `(contains(${SOURCE}, 'ssh://') || contains(${SOURCE}, '@'))`
