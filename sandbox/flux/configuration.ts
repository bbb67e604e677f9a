import type { Cluster } from './cluster.js'
import { isSsh } from './fetch.js'
import { Kustomization } from './kustomization.js'
import { Source } from './source.js'
import { credentialsOf, kustomizationSpecOf, sourceSpecOf } from './specs.js'
import type { ComplianceState, FluxProperties, Reported, Truth } from './types.js'

const WORST_FIRST: ComplianceState[] = ['Non-Compliant', 'Pending', 'Compliant']
const ED25519_HEADER = '\0\0\0\x0bssh-ed25519\0\0\0\x20'

/** One Flux configuration inside the cluster: its source and its kustomizations. */
export class Configuration {
  #source: Source | undefined
  readonly #kustomizations = new Map<string, Kustomization>()
  #specVersion = 0
  #publicKey = ''

  constructor(
    private readonly cluster: Cluster,
    private readonly name: string,
  ) {}

  receive(properties: FluxProperties): void {
    const { cluster, name } = this
    const namespace = properties.namespace ?? 'default'
    const placement = { name, namespace, configuration: name, appliedBy: null }
    this.#specVersion += 1
    cluster.namespaces.add(namespace)
    cluster.applierNamespaces.add(namespace)
    if (properties.scope?.toLowerCase() === 'namespace') cluster.namespaceScoped.add(name)
    this.#setSecret(namespace, properties.configurationProtectedSettings ?? {})

    const sourceSpec = sourceSpecOf(properties)
    const { kind, suspend } = sourceSpec
    if (this.#source?.kind !== kind) {
      if (this.#source) cluster.unregister(this.#source)
      this.#source = cluster.register(new Source(cluster, kind, placement, sourceSpec))
    }
    this.#source.update(sourceSpec)
    const credentials = credentialsOf(properties)
    const needsKey = isSsh(sourceSpec.url) && !credentials.sshKey && !credentials.localAuthRef
    this.#publicKey = needsKey ? this.#publicKey || this.#generateKey() : ''
    this.#source.credentials = needsKey ? { sshKey: this.#publicKey } : credentials

    const declared = properties.kustomizations ?? {}
    this.#dropKustomizations((key) => !declared[key])
    for (const [key, fields] of Object.entries(declared)) {
      if (!fields) continue
      const spec = kustomizationSpecOf(fields, { source: { kind, name, namespace }, suspend })
      const existing = this.#kustomizations.get(key)
      const kustomization =
        existing ??
        new Kustomization(cluster, 'Kustomization', { ...placement, name: `${name}-${key}` }, spec)
      if (!existing || existing.update(spec)) kustomization.specVersion = this.#specVersion
      this.#kustomizations.set(key, cluster.register(kustomization))
    }
  }

  remove(): void {
    this.#dropKustomizations(() => true)
    if (this.#source) this.#setSecret(this.#source.placement.namespace, {})
    if (this.#source) this.cluster.unregister(this.#source)
    this.#source = undefined
    this.cluster.namespaceScoped.delete(this.name)
  }

  /** What the agent would tell Azure now. */
  status(): Reported | undefined {
    if (!this.#source) return undefined
    const { artifact, spec } = this.#source
    const statuses = [this.#source, ...this.#kustomizations.values()].flatMap((controller) =>
      controller.statuses(),
    )
    const worst = WORST_FIRST.find((state) => statuses.some((one) => one.complianceState === state))
    return {
      statuses,
      complianceState: spec.suspend ? 'Suspended' : (worst ?? 'Unknown'),
      sourceSyncedCommitId: artifact?.revision ?? null,
      sourceUpdatedAt: artifact?.storedAt ?? null,
      statusUpdatedAt: new Date(this.cluster.simulation.clusterTime)
        .toISOString()
        .replace('Z', '+00:00'),
      repositoryPublicKey: this.#publicKey,
    }
  }

  truth(): Truth {
    const source = this.#source
    const truths = [...this.#kustomizations].map(([key, one]) => [key, one.truth()] as const)
    const revisions = new Set(truths.map(([, { applied }]) => applied?.revision))
    const isHealthy =
      source !== undefined &&
      [...this.#kustomizations.values()].every((one) => one.isUpToDate && !one.isStale) &&
      truths.every(([, { objects }]) => objects.every(({ health }) => health === 'healthy'))
    return {
      exists: source !== undefined,
      specVersion: this.#specVersion,
      fetched: source?.artifact?.id,
      sourceError: (source?.condition('FetchFailed') ?? source?.condition('Stalled'))?.message,
      revision: revisions.size === 1 ? [...revisions][0] : undefined,
      isHealthy,
      kustomizations: Object.fromEntries(truths),
      objects: [...this.cluster.objects.values()]
        .filter((object) => object.configuration === this.name)
        .map((object) => object.truth()),
    }
  }

  #setSecret(namespace: string, data: Record<string, string>): void {
    if (this.cluster.simulation.switches.protectedSecret === 'absent') return
    this.cluster.setSecret({ name: `${this.name}-protected-parameters`, namespace }, data)
  }

  #dropKustomizations(isDropped: (key: string) => boolean): void {
    for (const [key, kustomization] of this.#kustomizations) {
      if (!isDropped(key)) continue
      this.cluster.unregister(kustomization)
      this.#kustomizations.delete(key)
    }
  }

  #generateKey(): string {
    const key = Array.from({ length: 32 }, () => this.cluster.simulation.draw('key', [0, 255]))
    const blob = Buffer.concat([Buffer.from(ED25519_HEADER), Buffer.from(key)])
    return `ssh-ed25519 ${blob.toString('base64')}`
  }
}
