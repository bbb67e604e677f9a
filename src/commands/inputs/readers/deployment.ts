import type { ClusterRef } from '../../../core/cluster.js'
import { bareInput } from '../../../core/wording.js'
import type { Intent } from '../../../engine/intent.js'
import { intentOf } from '../options.js'
import { filled, type FilledRequest, type CommandRequest } from '../request.js'
import { checkValues, readResources, requireResources, type Resources } from '../resources.js'
import { NO_CLUSTERS, selectionFor } from '../selection.js'

// The commands that read a deployment's whole description.

/** `apply` and `plan`. */
export function readDeployment(request: CommandRequest): Intent {
  const step = filled(request, { missingSecrets: request.problems })
  const resources = readResources(step)
  checkValues(resources, step.problems)
  return onClusters(step, resources)
}

export function readWait(request: CommandRequest): Intent {
  const step = filled(request)
  if (step.options['wait-for-reconciliation'] === false) {
    step.problems.add(
      'wait-for-reconciliation',
      `Cannot be false for ${bareInput('command', 'wait')}, which would then do nothing.`,
    )
  }
  return onClusters(step, readResources(step))
}

/** What narrows a deletion must not widen it by coming out empty, as an unset variable does. */
export function readDeletion(request: CommandRequest): Intent {
  const step = filled(request)
  const { given, inputs, options, problems } = step
  const narrowing = {
    only: inputs.has('config') || inputs.has('config-file') ? 'the whole config' : undefined,
    'subscription-id': inputs.has('cluster-tags') ? 'every subscription' : undefined,
  }
  for (const name of ['only', 'subscription-id'] as const) {
    const isEmpty = given.get(name) && (!inputs.has(name) || options[name]?.length === 0)
    if (!isEmpty || !narrowing[name]) continue
    problems.add(
      name,
      `Is empty, so this would reach ${narrowing[name]}. Is its variable set? If you mean that, leave it out.`,
    )
  }
  const subscriptions = given.get('subscription-id')?.isFallback
    ? undefined
    : options['subscription-id']
  const isOutside = ({ subscriptionId }: ClusterRef): boolean =>
    subscriptions?.includes(subscriptionId.toLowerCase()) === false
  if (options.clusters?.some(isOutside)) {
    problems.add(
      'subscription-id',
      `Does not narrow ${bareInput('clusters')}, which has ids in other subscriptions too. Take those out, or leave this out.`,
    )
  }
  return onClusters(step, readResources(step))
}

/** It needs no cluster and no sign-in. */
export function readCheck(request: CommandRequest): Intent {
  const step = filled(request)
  // Beside a config, flat inputs with no name would look as if they changed it.
  const isNameOptional = !(['config', 'config-file', 'extension-name'] as const).some((one) =>
    step.inputs.has(one),
  )
  const resources = readResources(step, { isNameOptional })
  requireResources(
    step,
    resources,
    `Nothing to check. Give ${bareInput('path')}, or a ${bareInput('config')} that holds Flux configurations.`,
  )
  return intentOf(step, NO_CLUSTERS, resources)
}

function onClusters(step: FilledRequest, resources: Resources): Intent {
  const selection = selectionFor(step, resources)
  requireResources(step, resources)
  return intentOf(step, selection, resources)
}
