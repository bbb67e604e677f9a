import type { Action } from '../core/change.js'
import { clusterId } from '../core/cluster.js'
import { Failure, Forbidden } from '../core/problem.js'
import { input } from '../core/wording.js'
import { sameText } from '../kinds/fields.js'
import type { ClusterContext, Goal } from '../kinds/resource.js'
import type { WireCluster } from '../services/azure/wire.js'

/** What the run does to a cluster's own resource, where it manages that too. */
export interface OwnChange {
  readonly action: Action
  /** It has yet to be written. */
  readonly isAhead: boolean
}

/** The cluster cannot take a change now. `skip-offline` passes over it. */
export class Offline extends Failure {}

/** Fails on what the cluster's own resource already shows. */
export async function preflight(
  context: Pick<ClusterContext, 'cluster' | 'log' | 'safety'>,
  read: Promise<WireCluster | undefined>,
  goal: Goal,
  own?: OwnChange,
): Promise<void> {
  const { cluster, log, safety } = context
  const object = `Cluster ${cluster.name}`
  let live: WireCluster | undefined
  try {
    live = await read
  } catch (error) {
    if (!(error instanceof Forbidden)) throw error
    return log.warn({
      object,
      message: `It was not checked, since it cannot be read. ${error.message}`,
    })
  }
  if (!live) {
    if (own?.isAhead) return
    if (goal === 'absent' && own) return
    throw new Failure({
      object,
      reason: 'ClusterNotFound',
      message: `${clusterId(cluster)} does not exist.`,
      remedy: `Check the subscription, resource group and name. An Arc cluster needs ${input('cluster-type', 'arc')}.`,
    })
  }

  const { connectivityStatus, lastConnectivityTime, powerState, servicePrincipalProfile } =
    live.properties ?? {}
  if (goal === 'absent' && safety.forceDelete) return
  if (sameText(powerState?.code, 'Stopped')) {
    throw new Offline({
      object,
      reason: 'Stopped',
      message: 'The cluster is stopped.',
      remedy: 'Start it with `az aks start`.',
    })
  }
  if (own && sameText(connectivityStatus, 'Connecting')) {
    if (own.isAhead) return
    return log.warn({
      object,
      message: 'Its Arc agents have yet to connect, and nothing reaches it until they do.',
    })
  }
  if (connectivityStatus && !sameText(connectivityStatus, 'Connected')) {
    const since = lastConnectivityTime ? ` It was last heard from at ${lastConnectivityTime}.` : ''
    const otherWay =
      goal === 'absent'
        ? `${input('force-delete')} removes only the Azure resources.`
        : `${input('skip-offline')} passes over such clusters in a fleet.`
    throw new Offline({
      object,
      reason: connectivityStatus,
      message: `The cluster is ${connectivityStatus}, not Connected.${since}`,
      remedy: `Check its agents in the azure-arc namespace. ${otherWay}`,
    })
  }
  const principal = servicePrincipalProfile?.clientId
  if (goal === 'present' && principal && !sameText(principal, 'msi')) {
    throw new Failure({
      object,
      reason: 'ServicePrincipalCluster',
      message: 'The cluster uses a service principal, and extensions need a managed identity.',
      remedy: 'Switch it with `az aks update --enable-managed-identity`.',
    })
  }
}
