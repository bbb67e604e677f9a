import { type Loss, NO_CHANGE } from '../../core/change.js'
import { clusterId } from '../../core/cluster.js'
import type { Outputs } from '../../core/report.js'
import type { Verdict } from '../../core/verdict.js'
import type { WireConnectedCluster } from '../../services/azure/wire.js'
import { ArmResource, deletion, envelopeOf, ifOffered } from '../arm-resource.js'
import { sameText, shownFields } from '../fields.js'
import type { Context, Goal, KindName, Resource, Step, WriteResult } from '../resource.js'
import { lacksFields, lossOf, proposeArcCluster, ARC_REPORTED_FIELDS } from './proposal.js'
import { ARC_API_VERSION, type ArcClusterSpec } from './schema.js'

/**
 * The versions that show workload identity, the OIDC issuer and the gateway. The preview comes
 * first because only it shows the gateway's `resourceId`.
 */
const FULL_API_VERSIONS = ['2024-12-01-preview', '2026-05-01']

const AGENTS_NEEDED =
  'The Azure resource installs no agents. It stays Connecting until the Arc agents run in the cluster with the private half of its key.'
const INSTANCE_NEEDED =
  'The Azure resource alone starts no cluster. It stays Connecting until its provisioned cluster instance runs the Arc agents.'

/** A connected cluster. A provisioned cluster is one of the kind ProvisionedCluster. */
export class ArcResource implements Resource {
  readonly name: string
  readonly after = []
  readonly clusterId: string
  readonly #arm: ArmResource
  #replaced?: WireConnectedCluster

  constructor(
    readonly kind: KindName,
    private readonly spec: ArcClusterSpec,
    private readonly context: Context,
  ) {
    this.name = spec.cluster.name
    this.clusterId = clusterId(spec.cluster)
    const apiVersion = spec.apiVersion ?? ARC_API_VERSION
    this.#arm = new ArmResource(context, `Arc cluster ${this.name}`, this.clusterId, apiVersion)
  }

  async plan(goal: Goal): Promise<Step> {
    const { live, isPartial = false } =
      goal === 'present' ? await this.#readForWrite() : { live: await this.#read() }
    const observing = { outputs: this.#outputs(live), check: () => this.#check(goal) }
    if (goal === 'as-is') return { ...observing, change: NO_CHANGE }
    if (goal === 'absent') {
      const change = deletion(live, [lossOf(this.spec, 'This deletes')])
      // ARM has no forced delete for a cluster.
      return { ...observing, change, write: live && (() => this.#arm.remove(live, false)) }
    }

    const { change, method, body, undo } = proposeArcCluster(this.spec, live, this.#replaced)
    if (change.action === 'none') return { ...observing, change }
    const write = (): Promise<WriteResult> => {
      if (!live || change.action !== 'replace') return this.#arm.write(live, { method, body })
      this.#replaced ??= live
      return this.#arm.deleteToReplace(live, false)
    }
    const undoInputs = live
      ? undo && this.#inputs(undo)
      : { command: 'delete', 'allow-destroy': this.name, ...this.#inputs({}) }
    const losses = isPartial ? [...change.losses, this.#unreadFields()] : change.losses
    return { ...observing, change: { ...change, losses }, write, undoInputs }
  }

  #inputs(fields: object): Step['undoInputs'] {
    const entry = { resourceGroupName: this.spec.cluster.resourceGroup, ...fields }
    return { config: { connectedClusters: { [this.name]: entry } } }
  }

  #read(): Promise<WireConnectedCluster | undefined> {
    return this.context.arm.getConnectedCluster(this.spec.cluster, this.#arm.apiVersion)
  }

  /** A PUT drops what it leaves out, so it moves to an API version that shows every live field. */
  async #readForWrite(): Promise<{ live?: WireConnectedCluster; isPartial?: boolean }> {
    const { arm } = this.context
    const live = await this.#read()
    if (!live || proposeArcCluster(this.spec, live, this.#replaced).method !== 'PUT') {
      return { live }
    }
    for (const apiVersion of FULL_API_VERSIONS) {
      if (apiVersion === this.#arm.apiVersion) return { live }
      const whole = await ifOffered(arm.getConnectedCluster(this.spec.cluster, apiVersion))
      if (!whole) continue
      if (!lacksFields(live, whole)) return { live }
      this.#arm.apiVersion = apiVersion
      return { live: whole }
    }
    return { live, isPartial: FULL_API_VERSIONS.every((full) => this.#arm.apiVersion < full) }
  }

  #unreadFields(): Loss {
    return {
      names: [`${this.name}/unread-fields`, this.name],
      description: `This change needs a PUT, and Azure does not offer API version ${FULL_API_VERSIONS.join(' or ')} here. If the cluster has workload identity, an OIDC issuer or a gateway, the PUT may drop them.`,
      remedy: 'Set `apiVersion` to a later version that Azure offers.',
    }
  }

  async #check(goal: Goal): Promise<{ verdict: Verdict; outputs: Outputs }> {
    const live = await this.#read()
    const verdict = await (goal === 'absent'
      ? this.#arm.untilAbsent(live)
      : this.#arm.untilPresent(live))
    const isAwaited = this.spec.waitForConnection ?? goal === 'as-is'
    return { verdict: verdict ?? this.#connection(live, isAwaited), outputs: this.#outputs(live) }
  }

  #connection(live: WireConnectedCluster | undefined, isAwaited: boolean): Verdict {
    const status = live?.properties?.connectivityStatus ?? 'Connecting'
    if (sameText(status, 'Connected')) return { state: 'ready' }
    const isExpired = sameText(status, 'Expired')
    let message = live?.kind ? INSTANCE_NEEDED : AGENTS_NEEDED
    if (sameText(status, 'Offline')) {
      message = 'The cluster is Offline: Azure has not heard from its agents for 15 minutes.'
    }
    if (isExpired) {
      message =
        "The cluster's identity has Expired. Delete the resource and connect the cluster again."
    }

    if (!isAwaited) return { state: 'applied', note: message }
    const problem = { object: this.#arm.object, reason: status, message }
    if (isExpired) return { state: 'failed', problem }
    return {
      state: 'waiting',
      phase: 'health',
      note: `Waiting for the agents to connect (${status}).`,
      problem,
    }
  }

  #outputs(live: WireConnectedCluster | undefined): Outputs {
    if (!live) return {}
    return {
      ...envelopeOf(live, this.#arm.apiVersion),
      ...shownFields(live.identity, ['principalId', 'tenantId']),
      ...shownFields(live.properties, [...ARC_REPORTED_FIELDS, 'distribution', 'infrastructure']),
    }
  }
}
