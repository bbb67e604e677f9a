import { FLUX_INPUTS } from '../../../src/kinds/flux/schema/flat-inputs.js'
import {
  CLUSTER,
  COMMENTS,
  configurations,
  type Declares,
  environmentOrCluster,
  IS_OFFERED_TO_OPERATE,
  IS_OPERATION,
  IS_OURS,
  IS_PLAN,
  LANE,
  OPERATE_LANE,
  resources,
  ringOrCluster,
  SELECTS_FLEET,
  whereTaken,
} from './expressions.js'

// The reusable workflows. Each takes every input of action.yml, and gives every output, unless its
// row says otherwise. Texts that stand for expressions have no `${{ }}` around them.

export interface Declaration {
  readonly description?: string
  readonly type?: 'string' | 'boolean' | 'number'
  readonly default?: string | boolean | number
  readonly required?: boolean
}

export interface Workflow {
  /** The name of the file and of its main job. */
  readonly id: string
  readonly title: string
  readonly summary: string
  readonly stepName: string
  /** The action's inputs that do not apply, by name or by the title of their section. */
  readonly withoutInputs: readonly string[]
  /** The same for outputs. */
  readonly withoutOutputs: readonly string[]
  /** Inputs of its own, and what differs from text with the action's description. */
  readonly inputs: Readonly<Record<string, Declaration>>
  /** What the action gets, where that is not simply the workflow's input of the same name. */
  readonly values: Readonly<Record<string, string>>
  /** The parts of the concurrency group. */
  readonly group: (declares: Declares) => readonly string[]
  /** Each run does all that those before it would, so only the last one to arrive has to wait. */
  readonly wantsOnlyNewest?: boolean
  readonly runsIf?: string
  /** When it asks for approval, if the caller names an `approval-environment`. */
  readonly asksIf: string
  /** Whether it lists a fleet first, and then runs a job for each subscription. */
  readonly isFleet?: boolean
  /** If set, it lists only on this condition. Otherwise one job handles the whole selection. */
  readonly listsIf?: string
  /** The calls that it refuses before it signs in. */
  readonly refusals?: readonly { readonly if: string; readonly message: string }[]
  /** Whether it keeps what `export` writes as an artifact. */
  readonly uploadsExport?: boolean
}

const OFF = { type: 'boolean', default: false } as const
const GOOGLE = ['google-access-token', 'google-endpoint']
const PREVIEWS = ['preview-url', 'preview-label', 'max-previews', 'preview-ttl']
const OF_ROLLBACK = ['commit', 'substitute', 'prune']
const PULL_REQUEST = 'inputs.pull-request || github.event.pull_request.number'

const PLANS_OR_APPLIES = {
  stepName: 'Plan or apply',
  runsIf: IS_OURS,
  asksIf: `!${IS_PLAN}`,
  inputs: {
    command: {
      description:
        'By default `auto`, which plans or applies by the event. Also `apply`, `plan`, `wait` or `delete`.',
    },
    rollback: OFF,
    'plan-environment': {
      description: 'The GitHub environment for a plan, in place of `environment`.',
    },
    'concurrency-name': {
      description:
        'Names the target for taking turns, where `variables` make one config serve several targets.',
    },
  },
  values: {
    command: "inputs.command || 'auto'",
    comment: COMMENTS,
    'fail-on-drift':
      "inputs.fail-on-drift || github.event_name == 'schedule' && inputs.command == 'plan' || ''",
  },
} as const

export const WORKFLOWS: readonly Workflow[] = [
  {
    ...PLANS_OR_APPLIES,
    id: 'deploy',
    title: 'Deploy',
    summary: 'Plans or applies on one cluster, by the event.',
    withoutInputs: ['Fleets', ...PREVIEWS],
    withoutOutputs: ['Previews', 'Fleets'],
    inputs: {
      ...PLANS_OR_APPLIES.inputs,
      comment: {
        description: "Keep a comment with the result on the run's pull request.",
        type: 'boolean',
        default: true,
      },
    },
    group: (declares) => [LANE, environmentOrCluster(declares), resources(declares)],
  },
  {
    id: 'preview',
    title: 'Preview',
    summary: "Deploys or removes a pull request's preview. With no pull request, it sweeps.",
    stepName: 'Deploy, remove or sweep',
    // The pull request is never checked out, so that removal works after its branch is gone.
    withoutInputs: [
      'command',
      'from',
      'config-file',
      'An extension',
      'fail-on-drift',
      'Fleets',
      ...GOOGLE,
      'base',
      'fail-on-unhealthy',
      'hold',
    ],
    withoutOutputs: ['The one extension', 'Fleets'],
    inputs: {
      name: {
        description: "The service's name. Each preview is named <name>-pr-<number>.",
        required: true,
      },
      commit: {
        description:
          'With `pull-request`, the head that was built. If the head has moved on, nothing is written.',
      },
      comment: { type: 'boolean', default: true },
      'max-previews': { type: 'number', default: 0 },
    },
    values: {
      command: `(${PULL_REQUEST}) && 'preview' || 'sweep'`,
      'max-previews': "inputs.max-previews || ''",
    },
    asksIf: `(${PULL_REQUEST})`,
    wantsOnlyNewest: true,
    // By number, since the ref changes when a pull request is merged.
    group: () => [`format('preview {0}', ${PULL_REQUEST} || 'sweep')`, CLUSTER, 'inputs.name'],
  },
  {
    ...PLANS_OR_APPLIES,
    id: 'rollout',
    title: 'Rollout',
    summary: 'Plans or applies on one ring of clusters, with a job for each subscription.',
    isFleet: true,
    withoutInputs: ['One cluster', ...PREVIEWS, ...GOOGLE],
    withoutOutputs: [],
    inputs: {
      ...PLANS_OR_APPLIES.inputs,
      ring: {
        description: "The ring's name. It labels the jobs, and runs of one ring take turns.",
        required: true,
      },
      comment: {
        description: "Keep a comment for each subscription on the run's pull request.",
        ...OFF,
      },
      'skip-offline': OFF,
      'timeout-minutes': {
        description: 'The time limit for all the waves of one subscription.',
        default: 360,
      },
    },
    values: {
      ...PLANS_OR_APPLIES.values,
      'subscription-id': 'matrix.subscription-id',
      clusters: 'matrix.clusters',
    },
    group: (declares) => [LANE, 'inputs.ring', 'matrix.subscription-id', resources(declares)],
  },
  {
    id: 'operate',
    title: 'Operate',
    summary: 'Shows, suspends, resumes, rolls back or exports what runs on one cluster or a ring.',
    stepName: 'Operate',
    isFleet: true,
    listsIf: `${IS_OPERATION} && inputs.ring && !inputs.cluster-id && !inputs.cluster-name`,
    uploadsExport: true,
    withoutInputs: [
      ...Object.keys(FLUX_INPUTS).filter((name) => !OF_ROLLBACK.includes(name) && name !== 'name'),
      ...['An extension', 'Pull requests', 'secrets', 'base', 'revision', 'from', ...GOOGLE],
      ...['force-delete', 'resend-secrets', 'rollback', 'fail-on-drift'],
    ],
    withoutOutputs: [],
    inputs: {
      command: {
        description: '`status`, `history`, `suspend`, `resume`, `rollback` or `export`.',
        default: 'status',
      },
      commit: {
        description:
          'For `rollback`, the commit to go back to, in place of the last healthy release. For `resume`, the fix.',
      },
      substitute: {
        description: 'The variables that go with `commit`, as NAME=value lines.',
      },
      prune: { description: 'For `rollback`: `false` goes back and deletes nothing.' },
      hold: OFF,
      'fail-on-unhealthy': OFF,
      'skip-offline': OFF,
      ring: {
        description:
          'For clusters that rollout.yml deploys to, the `ring` that it is given. A write takes turns with it.',
      },
      'concurrency-name': { description: 'The `concurrency-name` that the deployment is given.' },
      'artifact-name': {
        description: 'The name of the artifact that holds what `export` writes.',
        default: 'azure-gitops-export',
      },
    },
    // One form serves every command, so each field goes only to the command that it is for.
    values: {
      ...Object.fromEntries([...OF_ROLLBACK, 'reason'].map((name) => [name, whereTaken(name)])),
      hold: "inputs.command == 'rollback' && inputs.hold",
      'fail-on-unhealthy': "inputs.command == 'status' && inputs.fail-on-unhealthy",
      'subscription-id': 'matrix.subscription-id || inputs.subscription-id',
      clusters: 'matrix.clusters || inputs.clusters',
    },
    refusals: [
      {
        if: `!${IS_OFFERED_TO_OPERATE}`,
        message: 'command must be status, history, suspend, resume, rollback or export.',
      },
      {
        if: `${IS_OPERATION} && ${SELECTS_FLEET} && !inputs.ring`,
        message:
          'Give ring, the same as for rollout.yml, so that this write takes turns with its deployments.',
      },
    ],
    asksIf: IS_OPERATION,
    group: (declares) => [OPERATE_LANE, ringOrCluster(declares), configurations(declares)],
  },
]

/** The inputs that every workflow has for its jobs. */
export const JOB_INPUTS: Readonly<Record<string, Declaration>> = {
  runner: { description: "The runner's label.", default: 'ubuntu-latest' },
  environment: {
    description:
      "The job's GitHub environment, which becomes part of the OIDC subject, and the action's input `environment`.",
  },
  'approval-environment': {
    description:
      'A GitHub environment whose reviewers approve first. Other runs go on while this one waits for them.',
  },
  'timeout-minutes': {
    description: "The job's time limit. Keep it above `deadline`.",
    type: 'number',
    default: 75,
  },
  'action-repository': {
    description: "Where the action is checked out from. By default, this workflow's repository.",
  },
  'action-ref': { description: "The action's version. By default, this workflow's commit." },
}
