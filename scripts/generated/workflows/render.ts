import { stringify } from 'yaml'
import { KINDS } from '../../../src/kinds/table.js'
import type { Action, Entry } from '../action-yml.js'
import {
  CONFIG_COMMIT,
  type Declares,
  DIGEST,
  isOneOf,
  NAMED_RESOURCES,
  PLAN_OR_WRITE_ENVIRONMENT,
  readsDefaultFile,
  wrap,
} from './expressions.js'
import {
  ACTION_TOKEN_VALUE,
  declaredInputs,
  declaredSecrets,
  passedOn,
  without,
} from './interface.js'
import type { Workflow } from './table.js'

interface Parts {
  readonly outputs: Record<string, { description: string; value: string }>
  readonly jobs: Record<string, object>
}

const CHECKOUT = 'actions/checkout'
const UPLOAD = 'actions/upload-artifact'
const ACTION_PATH = '.azure-gitops-action'
const ACTION_REPOSITORY = 'inputs.action-repository || job.workflow_repository'
const ACTION_REF = 'inputs.action-ref || job.workflow_sha'
const RUNNER = wrap('inputs.runner')
const STATUS = 'steps.gitops.outputs.status'
const FAILED = "steps.gitops.outcome != 'success'"
/** Without a status function, a job is skipped when one that it needs was skipped. */
const NOT_CANCELLED = '!cancelled()'
const ONE_JOB = JSON.stringify({ include: [{ 'subscription-id': '' }] })
const FOR_LISTING = [
  'environment',
  'clusters',
  'cluster-tags',
  'config',
  'config-file',
  'variables',
]
const IS_APPROVED = isOneOf('needs.approval.result', ['success', 'skipped'])

const when = (...conditions: (string | undefined)[]): string =>
  wrap(conditions.filter(Boolean).join(' && '))

const plans = (workflow: Workflow): boolean => 'plan-environment' in workflow.inputs

function declaresOf(workflow: Workflow, action: Action): Declares {
  const declared = declaredInputs(workflow, action)
  return (name) => name in declared
}

/** One reusable workflow. Other actions get the pins that the workflow `pinnedBy` gives them. */
export function renderWorkflow(workflow: Workflow, action: Action, pinnedBy: string): string {
  const { outputs, jobs } = (workflow.isFleet ? fleetParts : clusterParts)(workflow, action)
  const file = {
    name: workflow.title,
    on: {
      workflow_call: {
        inputs: declaredInputs(workflow, action),
        secrets: declaredSecrets(workflow, action),
        outputs,
      },
    },
    jobs: { ...firstJobs(workflow, action), ...jobs },
  }
  return [
    `# ${workflow.summary} The manual is docs/workflows.md.`,
    '# Generated from action.yml and scripts/generated/workflows/ by `npx tsx scripts/generate.ts`.',
    stringify(file, { lineWidth: 0, aliasDuplicateObjects: false }).replaceAll(
      /(?<=uses: )actions\/.+/g,
      (name) => new RegExp(`${name}@.+`).exec(pinnedBy)?.[0] ?? name,
    ),
  ].join('\n')
}

/** The jobs that run before the workflow takes its turn. Most calls skip both. */
function firstJobs(workflow: Workflow, action: Action): Record<string, object> {
  const job = { 'runs-on': RUNNER, 'timeout-minutes': 5, permissions: {} }
  const approval = {
    name: 'Approval',
    if: when('inputs.approval-environment', workflow.runsIf, workflow.asksIf),
    ...job,
    environment: wrap('inputs.approval-environment'),
    steps: [{ run: 'echo Approved.' }],
  }
  const sections = KINDS.map(({ key }) => `.${key}`)
  // The names identify an inline config. Its text would not do, since that may change on each run.
  const target = {
    name: 'Name the target',
    if: when('inputs.config', `!(${NAMED_RESOURCES})`, workflow.runsIf),
    ...job,
    outputs: { digest: wrap('steps.names.outputs.digest') },
    steps: [
      {
        id: 'names',
        'continue-on-error': true,
        shell: 'bash',
        env: { CONFIG: wrap('inputs.config') },
        run: [
          `names='[${sections.join(', ')}] | map(. // {} | keys | sort | join(",")) | join(";")'`,
          'if digest=$(yq -r "$names" <<< "$CONFIG" | sha256sum); then',
          '  echo "digest=${digest%% *}" >> "$GITHUB_OUTPUT"',
          'else',
          "  echo '::warning::yq did not give the names in config, so this job shares its concurrency group with other inline configs. Set concurrency-name.'",
          'fi\n',
        ].join('\n'),
      },
    ],
  }
  const needsTarget = workflow.group(declaresOf(workflow, action)).join().includes(DIGEST)
  return { approval, ...(needsTarget && { target }) }
}

function clusterParts(workflow: Workflow, action: Action): Parts {
  // A path means nothing once the job's runner is gone.
  const outputs = without(action.outputs, workflow.withoutOutputs).filter(
    ({ name }) => !name.endsWith('-file'),
  )
  const byName = <T>(value: (output: Entry) => T): Record<string, T> =>
    Object.fromEntries(outputs.map((output) => [output.name, value(output)]))
  return {
    outputs: byName(({ name, description }) => ({
      description,
      value: wrap(`jobs.${workflow.id}.outputs.${name}`),
    })),
    jobs: {
      [workflow.id]: {
        name: workflow.title,
        needs: Object.keys(firstJobs(workflow, action)),
        if: when(NOT_CANCELLED, IS_APPROVED, workflow.runsIf),
        ...mainJob(
          workflow,
          action,
          byName(({ name }) => wrap(`steps.gitops.outputs.${name}`)),
        ),
      },
    },
  }
}

function fleetParts(workflow: Workflow, action: Action): Parts {
  const selectors = without(action.inputs, workflow.withoutInputs).filter(
    ({ name, section }) => section === 'Sign-in' || FOR_LISTING.includes(name),
  )
  const { listsIf } = workflow
  const isListed = "needs.list.result == 'success'"
  const inSubscription = listsIf
    ? wrap(
        "matrix.subscription-id && format('{0} {1} in {2}', inputs.command, inputs.ring, matrix.subscription-id) || inputs.command",
      )
    : `${wrap('inputs.ring')} in ${wrap('matrix.subscription-id')}`
  const matrix = `needs.list.outputs.matrix${listsIf ? ` || '${ONE_JOB}'` : ''}`
  const ofJobs = `jobs.${workflow.id}.outputs`
  return {
    outputs: {
      status: {
        description:
          '`ready` if every subscription is. Otherwise the status of one that is not, red before green.',
        value: wrap(
          `${ofJobs}.red || ${ofJobs}.other-green || ${ofJobs}.ready || jobs.list.outputs.failure`,
        ),
      },
      changed: {
        description: '`true` if anything was, or would be, created, updated or deleted.',
        value: wrap(`${ofJobs}.changed || 'false'`),
      },
      matrix: {
        description: 'The subscriptions, each with its number of clusters, as JSON.',
        value: wrap('jobs.list.outputs.matrix'),
      },
    },
    jobs: {
      list: {
        name: `List ${wrap('inputs.ring')}`,
        needs: ['approval'],
        if: when(NOT_CANCELLED, IS_APPROVED, workflow.runsIf, listsIf),
        'runs-on': RUNNER,
        environment: environmentOf(workflow),
        'timeout-minutes': 15,
        outputs: {
          matrix: wrap('steps.gitops.outputs.matrix'),
          failure: wrap(`${FAILED} && 'failed' || ''`),
        },
        steps: [
          configCheckout(workflow, action, 'inputs.environment && inputs.config-file'),
          ...actionSteps('Find the clusters', { command: 'list', ...passedOn(selectors, {}) }),
        ],
      },
      [workflow.id]: {
        name: inSubscription,
        needs: [...(listsIf ? ['approval'] : []), 'list', 'target'],
        if: when(
          NOT_CANCELLED,
          listsIf ? `${IS_APPROVED} && (${isListed} || !(${listsIf}))` : isListed,
        ),
        // A job that is cancelled cannot finish its rollback.
        strategy: { 'fail-fast': false, matrix: wrap(`fromJSON(${matrix})`) },
        // The jobs of a matrix share their outputs, and the last value that is not empty wins. So
        // each kind of ending has its own, and a late `ready` cannot hide an earlier failure.
        ...mainJob(workflow, action, {
          red: wrap(`${FAILED} && (${STATUS} || 'failed') || ''`),
          'other-green': wrap(`${STATUS} != 'ready' && ${STATUS} || ''`),
          ready: wrap(`${STATUS} == 'ready' && 'ready' || ''`),
          changed: wrap("steps.gitops.outputs.changed == 'true' && 'true' || ''"),
        }),
      },
    },
  }
}

function environmentOf(workflow: Workflow): string {
  return wrap(plans(workflow) ? PLAN_OR_WRITE_ENVIRONMENT : 'inputs.environment')
}

/** It has no `permissions`: it gets what its caller grants, and would not start if it asked for more. */
function mainJob(workflow: Workflow, action: Action, outputs: Record<string, string>): object {
  const inputs = passedOn(without(action.inputs, workflow.withoutInputs), workflow.values)
  const refusals = (workflow.refusals ?? []).map((refusal) => ({
    name: 'Refuse the call',
    if: wrap(refusal.if),
    shell: 'bash',
    run: `echo '::error::${refusal.message}'\nexit 1\n`,
  }))
  const exported = 'steps.gitops.outputs.export-file'
  const upload = {
    name: 'Keep the export',
    if: when(NOT_CANCELLED, exported),
    uses: UPLOAD,
    with: {
      name: wrap('inputs.artifact-name'),
      path: wrap(exported),
      'if-no-files-found': 'error',
    },
  }
  return {
    'runs-on': RUNNER,
    environment: environmentOf(workflow),
    'timeout-minutes': wrap('inputs.timeout-minutes'),
    concurrency: {
      group: ['azure-gitops', ...workflow.group(declaresOf(workflow, action)).map(wrap)].join(' '),
      'cancel-in-progress': false,
      // By default a newcomer cancels the job that waits, which may be a rollback.
      ...(!workflow.wantsOnlyNewest && { queue: 'max' }),
    },
    outputs,
    steps: [
      ...refusals,
      ...('config-file' in inputs ? [configCheckout(workflow, action, 'inputs.config-file')] : []),
      ...actionSteps(workflow.stepName, inputs),
      ...(workflow.uploadsExport ? [upload] : []),
    ],
  }
}

function configCheckout(workflow: Workflow, action: Action, readsNamedFile: string): object {
  return {
    name: 'Check out the config file',
    if: wrap(`${readsNamedFile} || ${readsDefaultFile(declaresOf(workflow, action))}`),
    uses: CHECKOUT,
    with: { ref: wrap(CONFIG_COMMIT), 'persist-credentials': false },
  }
}

function actionSteps(name: string, inputs: Record<string, string>): object[] {
  return [
    {
      name: "Check that the action's version is known",
      if: wrap(`!(${ACTION_REPOSITORY}) || !(${ACTION_REF})`),
      shell: 'bash',
      run: "echo '::error::This runner does not say where the workflow came from. Set action-repository and action-ref.'\nexit 1\n",
    },
    {
      name: 'Check out the action',
      uses: CHECKOUT,
      with: {
        repository: wrap(ACTION_REPOSITORY),
        ref: wrap(ACTION_REF),
        token: ACTION_TOKEN_VALUE,
        path: ACTION_PATH,
        'sparse-checkout': 'dist',
        'persist-credentials': false,
      },
    },
    // A stored client secret may be another application's, so it never takes the place of OIDC.
    {
      name: 'See whether the job can use OIDC',
      id: 'oidc',
      if: wrap("env.HAS_CLIENT_SECRET == 'true'"),
      env: { HAS_CLIENT_SECRET: wrap("secrets.GITOPS_CLIENT_SECRET != ''") },
      shell: 'bash',
      run: 'echo "granted=${ACTIONS_ID_TOKEN_REQUEST_URL:+true}" >> "$GITHUB_OUTPUT"',
    },
    { name, id: 'gitops', uses: `./${ACTION_PATH}`, with: inputs },
  ]
}
