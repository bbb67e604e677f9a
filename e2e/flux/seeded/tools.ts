import {
  type FluxConfiguration,
  SourceControlConfigurationClient,
} from '@azure/arm-kubernetesconfiguration'
import { httpClientOf } from '../../../__tests__/support/transport.js'
import { gate } from '../../../bench/peers/gate.js'
import { mapValues } from '../../../sandbox/arm/json.js'
import type { KustomizationProperties } from '../../../sandbox/flux/types.js'
import type { Scene } from '../scene.js'
import type { History } from './draw.js'
import type { Answer } from './oracle.js'

export interface Push {
  commit: string
  /** Where the ref was before the push. */
  before: string
  /** Set if only this tag holds the commit. */
  tag?: string
  kustomizations: Record<string, KustomizationProperties>
}

/** Five times the health checks' timeout. */
const GATE_PATIENCE_SECONDS = 450

export const TOOLS = {
  async action(scene, { isFollowed, hasRollback }, { commit, before, tag, kustomizations }) {
    const inputs = {
      kustomizations,
      ...(isFollowed && { branch: 'main' }),
      // A tag that is not on the pinned branch is deployed only on purpose.
      ...(tag && { commit }),
      ...(hasRollback && { rollback: true }),
    }
    const step = await scene.run(inputs, { event: { commit, tag, payload: { before } } })
    return { isGreen: step.exitCode === 0, step }
  },

  async gate(
    { sandbox, azure, name, repository },
    { isFollowed },
    { commit, tag, kustomizations },
  ) {
    // Nobody has seen what a repeated PUT does. This side of the switch is the kinder to the gate.
    sandbox.arm.switches.identicalPut = 'does-nothing'
    const getToken = async () => ({
      token: sandbox.entra.issueToken(),
      expiresOnTimestamp: Date.now() + sandbox.entra.tokenLifetimeMs,
    })
    const client = new SourceControlConfigurationClient({ getToken }, azure.subscriptionId, {
      endpoint: sandbox.origins.arm,
      httpClient: httpClientOf(sandbox.fetch),
    })
    const repositoryRef = tag ? { tag } : { branch: 'main', ...(!isFollowed && { commit }) }
    const properties = {
      namespace: name,
      gitRepository: {
        url: repository.url,
        repositoryRef,
        syncIntervalInSeconds: isFollowed ? 60 : 3600,
      },
      kustomizations: mapValues(kustomizations, (one) => ({ ...one, retryIntervalInSeconds: 30 })),
    } as FluxConfiguration
    const target = { resourceGroup: azure.resourceGroup, clusterName: azure.name }
    const job = { ...target, properties, commit, patienceSeconds: GATE_PATIENCE_SECONDS }
    return { isGreen: await gate(client, job) }
  },
} satisfies Record<string, (scene: Scene, history: History, push: Push) => Promise<Answer>>
