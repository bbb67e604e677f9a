import type { Agent } from '../flux/types.js'
import type { Access } from './access.js'
import { CHILD_PROVIDER, Children, type ChildKind } from './children.js'
import type { ClusterAddress, ClusterState, ClusterType } from './cluster-state.js'
import { FLUX_TYPE, type ExtensionSpec } from './extension-spec.js'
import { extensions } from './extensions.js'
import { fluxConfigurations } from './flux-configurations.js'
import type { FluxSpec } from './flux-spec.js'
import { statusOf } from './operation.js'

/** What ARM holds now, secrets included. */
export type HeldFlux = FluxSpec & { provisioningState: string }
export type HeldExtension = ExtensionSpec & { provisioningState: string; currentVersion?: string }

/** A test's hold on one cluster: to look inside it, to write as somebody else, and to break it. */
export class Cluster implements ClusterAddress {
  readonly id: string
  readonly subscriptionId: string
  readonly resourceGroup: string
  readonly name: string
  readonly type: ClusterType

  constructor(
    private readonly unsettled: ClusterState,
    private readonly now: () => number,
    private readonly access: Access,
  ) {
    this.id = unsettled.id
    this.subscriptionId = unsettled.address.subscriptionId
    this.resourceGroup = unsettled.address.resourceGroup
    this.name = unsettled.address.name
    this.type = unsettled.address.type
  }

  private get state(): ClusterState {
    return this.unsettled.settle(this.now())
  }

  get agent(): Agent {
    return this.state.agent
  }

  /** The cluster resource, as its owner wrote it. */
  resource(): Pick<ClusterState, 'location' | 'tags'> & ClusterState['arc'] {
    const { location, tags, arc } = this.state
    return { location, tags, ...arc }
  }

  flux(name: string): HeldFlux | undefined {
    const child = this.state.configurations.get(name.toLowerCase())
    return child && { ...child.spec, provisioningState: statusOf(child.operation, this.now()) }
  }

  extension(name: string): HeldExtension | undefined {
    const child = this.state.extensions.get(name.toLowerCase())
    if (!child) return undefined
    const at = this.now()
    const currentVersion = child.state.versions.findLast(({ since }) => since <= at)?.version
    return { ...child.spec, provisioningState: statusOf(child.operation, at), currentVersion }
  }

  fluxNames(): string[] {
    return [...this.state.configurations.values()].map(({ name }) => name)
  }

  extensionNames(): string[] {
    return [...this.state.extensions.values()].map(({ name }) => name)
  }

  /** Somebody else's PUT. Like az, it first installs Flux if that is missing (here, at once). */
  putFlux(name: string, properties: object): void {
    this.installFlux()
    this.write(fluxConfigurations, 'PUT', name, { properties })
  }

  patchFlux(name: string, properties: object): void {
    this.write(fluxConfigurations, 'PATCH', name, { properties })
  }

  /** Somebody else's PUT, whose operation starts now. `beside` holds `identity` and `plan`. */
  putExtension(name: string, properties: object, beside: object = {}): void {
    this.write(extensions, 'PUT', name, { ...beside, properties })
  }

  /** An extension that is there already: its operation is over. */
  installExtension(name: string, properties: object, beside: object = {}): void {
    const { timing } = this.state
    const usual = timing.extensionInstall
    timing.extensionInstall = 0
    this.putExtension(name, properties, beside)
    timing.extensionInstall = usual
  }

  /** Has `microsoft.flux` installed as `flux`, unless it is there under any name. */
  installFlux(): void {
    const held = [...this.state.extensions.values()]
    if (held.some(({ spec }) => spec.extensionType.toLowerCase() === FLUX_TYPE)) return
    const identity = { type: 'SystemAssigned' }
    this.installExtension(
      'flux',
      { extensionType: FLUX_TYPE },
      this.state.isAks ? {} : { identity },
    )
  }

  /** Azure moves an extension to a newer version, in an operation of its own that starts now. */
  autoUpgrade(name: string, version: string): void {
    const children = new Children(extensions, this.state)
    const live = children.find(name)
    if (!live?.spec.autoUpgradeMinorVersion) throw new Error(`${name} does not auto-upgrade.`)
    const { operation, state } = children.store(name, live.spec, { method: 'PUT', at: this.now() })
    state.versions.push({ since: operation.endsAt, version })
  }

  /** The next operation on an extension, or on a configuration, fails with this message. */
  failNextOperation(on: 'extension' | 'flux', message: string, code?: string): void {
    const { type } = on === 'flux' ? fluxConfigurations : extensions
    const idPart = `${this.id}/providers/${CHILD_PROVIDER}/${type}/`
    this.state.surroundings.plannedFailures.push({ idPart, message, code })
  }

  /** The agents get in touch, for the first time or again, and take the writes that waited. */
  connect(): void {
    this.state.connect(this.now())
  }

  /** The agents fall silent. An Arc cluster stays Connected for 15 more minutes. */
  disconnect(): void {
    this.state.disconnect(this.now(), false)
  }

  /** The agents are silent, and an Arc cluster shows Offline at once. */
  goOffline(): void {
    this.state.disconnect(this.now(), true)
  }

  /** An Arc cluster's certificate runs out. */
  expire(): void {
    this.goOffline()
    this.state.isExpired = true
  }

  /** An AKS cluster is powered off. */
  stop(): void {
    this.goOffline()
    this.state.isStopped = true
  }

  /** As `Arm.deny`, for this cluster and what is on it. */
  deny(actions: string): () => void {
    return this.access.deny(actions, this.id)
  }

  private write<Spec, State>(
    kind: ChildKind<Spec, State>,
    method: 'PUT' | 'PATCH',
    name: string,
    body: object,
  ): void {
    const children = new Children(kind, this.state)
    const write = { method, body, apiVersion: kind.apiVersions.at(-1) ?? '', at: this.now() }
    children.store(name, children.specAfter(name, write), write)
  }
}
