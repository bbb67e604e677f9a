import { Controller, type Run } from './controller.js'
import { parseDuration } from './durations.js'
import { countOf, delayOf, type Manifest } from './manifest.js'
import type { ObjectStatus, ObjectTruth } from './types.js'

type Action = 'install' | 'upgrade'

interface ReleaseFields extends Partial<Record<Action, { remediation?: { retries?: number } }>> {
  interval?: string
  chart?: { spec?: { chart?: string; version?: string; sourceRef?: { namespace?: string } } }
  dependsOn?: { name: string }[]
  values?: unknown
  valuesFrom?: { kind: string; name: string; optional?: boolean }[]
}

export interface HelmSpec {
  suspend: boolean
  manifest: Manifest
}

const REASONS = { install: 'Install', upgrade: 'Upgrade' }

/** A chart repository that always answers. One of type `oci` never has conditions. */
export class HelmRepository extends Controller<HelmSpec> {
  get #isStatic(): boolean {
    return (this.spec.manifest.spec as { type?: string } | undefined)?.type === 'oci'
  }

  protected *run(): Run {
    if (this.#isStatic) return undefined
    const { simulation } = this.cluster
    yield simulation.draw(simulation.timing.fetch)
    this.mark('Ready', 'True', 'Succeeded', `stored artifact: revision 'sha256:${'c'.repeat(64)}'`)
    this.observedGeneration = this.generation
    return undefined
  }

  override statuses(): ObjectStatus[] {
    return super
      .statuses()
      .map((status) => (this.#isStatic ? { ...status, complianceState: 'Unknown' } : status))
  }
}

/** helm-controller. */
export class HelmRelease extends Controller<HelmSpec> {
  /** The chart and values that are deployed, and what was said when they were. */
  #deployed: { config: string; reason: string; message: string } | undefined
  #attempted: string | undefined
  #chart: string | undefined
  #version = 0
  #failures = { install: 0, upgrade: 0 }

  override statuses(): ObjectStatus[] {
    const { name, namespace } = this.placement
    const helmChartRef = { name: `${namespace}-${name}`, namespace }
    const helmReleaseProperties = {
      lastRevisionApplied: this.#version,
      helmChartRef,
      failureCount: this.#failures.install + this.#failures.upgrade,
      installFailureCount: this.#failures.install,
      upgradeFailureCount: this.#failures.upgrade,
    }
    return super.statuses().map((status) => ({ ...status, helmReleaseProperties }))
  }

  get health(): ObjectTruth['health'] {
    if (this.#deployed?.config === this.#config()) return 'healthy'
    const hasGivenUp = this.is('Stalled') && this.generation === this.observedGeneration
    const isDoomed =
      this.#config().includes('broken') || countOf(this.spec.manifest, 'helmFailures') === Infinity
    return hasGivenUp || isDoomed ? 'failed' : 'progressing'
  }

  protected override latency(): number {
    return delayOf(this.spec.manifest, 'startAfter') ?? super.latency()
  }

  protected *run(): Run {
    const { generation } = this
    const { simulation } = this.cluster
    const fields = this.#fields()
    const config = this.#config()
    const attempt = `${generation} ${config}`
    if (this.is('Stalled') && attempt === this.#attempted) return undefined
    if (attempt !== this.#attempted) this.#failures = { install: 0, upgrade: 0 }
    this.#attempted = attempt
    this.clear('Stalled')
    this.mark('Reconciling', 'True', 'Progressing', 'Fulfilling prerequisites')
    yield simulation.draw(simulation.timing.step)

    const { namespace } = this.placement
    const { chart = '', version = '*', sourceRef } = fields.chart?.spec ?? {}
    if ((sourceRef?.namespace ?? namespace) !== namespace) {
      const message = `can't access 'HelmChart/${sourceRef?.namespace}/${namespace}-${this.placement.name}', cross-namespace references have been blocked`
      return this.stall('AccessDenied', message)
    }
    const obstacle = this.#obstacle(fields)
    if (obstacle) {
      this.mark('Ready', 'False', ...obstacle)
      return simulation.timing.requeue
    }
    yield* this.#pullChart(chart, version)

    if (config !== this.#deployed?.config) {
      const retry = yield* this.#release(fields, config, `${chart}@${version}`)
      if (retry !== undefined) return retry
    }
    this.clear('Reconciling')
    this.observedGeneration = generation
    if (this.is('Stalled') || !this.#deployed) return undefined
    this.clear('Remediated')
    this.mark('Released', 'True', this.#deployed.reason, this.#deployed.message)
    this.mark('Ready', 'True', this.#deployed.reason, this.#deployed.message)
    return this.jitter(parseDuration(fields.interval ?? '10m'))
  }

  #obstacle({ dependsOn = [], valuesFrom = [] }: ReleaseFields): [string, string] | undefined {
    const { namespace } = this.placement
    const awaited = dependsOn.find(
      ({ name }) => !this.cluster.controller('HelmRelease', { namespace, name })?.isReady,
    )
    if (awaited) {
      return ['DependencyNotReady', `dependency '${namespace}/${awaited.name}' is not ready`]
    }
    const missing = valuesFrom.find(
      ({ kind, name, optional }) => !optional && !this.cluster.object(kind, { namespace, name }),
    )
    if (!missing) return undefined
    const reference = `${missing.kind} chart values reference '${namespace}/${missing.name}'`
    return ['ValuesError', `could not resolve ${reference}: not found`]
  }

  *#pullChart(chart: string, version: string): Generator<number, void> {
    const name = `${chart}@${version}`
    if (this.#chart === name) return
    const { simulation } = this.cluster
    const { namespace } = this.placement
    const waiting = `HelmChart '${namespace}/${namespace}-${this.placement.name}' is not ready: latest generation of object has not been reconciled`
    this.mark('Ready', 'False', 'SourceNotReady', waiting)
    yield simulation.draw(simulation.timing.fetch)
    this.#chart = name
  }

  /** One install or upgrade, with its remediation. Returns the time until a retry, if one is due. */
  *#release(fields: ReleaseFields, config: string, chart: string): Run {
    const { simulation } = this.cluster
    const { manifest } = this.spec
    const { name, namespace } = this.placement
    const action: Action = this.#version > 0 ? 'upgrade' : 'install'
    const running = `Running '${action}' action with timeout of 5m0s`
    this.mark('Reconciling', 'True', 'Progressing', running)
    this.mark('Ready', 'Unknown', 'Progressing', running)
    yield delayOf(manifest, 'readyAfter') ?? simulation.draw(simulation.timing.rollout)

    const cause = this.#causeOfFailure(manifest, config, action)
    this.#version += 1
    if (!cause) {
      const message = `Helm ${action} succeeded for release ${namespace}/${name}.v${this.#version} with chart ${chart}`
      this.#deployed = { config, reason: `${REASONS[action]}Succeeded`, message }
      return undefined
    }
    const failures = (this.#failures[action] += 1)
    const retries = fields[action]?.remediation?.retries ?? 0
    const failed = `Helm ${action} failed for release ${namespace}/${name} with chart ${chart}: ${cause}`
    this.mark('Released', 'False', `${REASONS[action]}Failed`, failed)
    this.mark('Ready', 'False', `${REASONS[action]}Failed`, failed)
    const hasRetriesLeft = retries < 0 || failures <= retries
    if (hasRetriesLeft || (action === 'upgrade' && retries > 0)) {
      this.markRetrying()
      yield simulation.draw(simulation.timing.rollout)
      this.#remediate(action, chart)
    } else {
      this.#deployed = undefined
    }
    if (hasRetriesLeft) return this.backoff(failures)
    this.mark(
      'Stalled',
      'True',
      'RetriesExceeded',
      `Failed to ${action} after ${failures} attempt(s)`,
    )
    return undefined
  }

  #causeOfFailure(manifest: Manifest, config: string, action: Action): string | undefined {
    const { namespace } = this.placement
    if (!this.cluster.applierNamespaces.has(namespace)) {
      return `secrets is forbidden: User "system:serviceaccount:${namespace}:flux-applier" cannot list resource "secrets" in API group "" in the namespace "${namespace}": Azure does not have opinion for this user.`
    }
    const fails =
      config.includes('broken') ||
      this.#failures[action] < countOf(manifest, 'helmFailures') ||
      this.cluster.hasTrouble('unhealthy', manifest)
    return fails ? 'context deadline exceeded' : undefined
  }

  #remediate(action: Action, chart: string): void {
    const release = `${this.placement.namespace}/${this.placement.name}`
    const [reason, message] =
      action === 'install'
        ? [
            'UninstallSucceeded',
            `Helm uninstall remediation for release ${release}.v1 with chart ${chart} succeeded`,
          ]
        : [
            'RollbackSucceeded',
            `Helm rollback to previous release ${release}.v${this.#version - 1} succeeded`,
          ]
    this.#version = action === 'install' ? 0 : this.#version + 1
    this.mark('Remediated', 'True', reason, message)
    this.mark('Ready', 'False', reason, message)
  }

  #fields(): ReleaseFields {
    return this.spec.manifest.spec ?? {}
  }

  /** All that calls for an upgrade when it changes. */
  #config(): string {
    const { chart, values, valuesFrom = [] } = this.#fields()
    const { namespace } = this.placement
    const referenced = valuesFrom.map(
      ({ kind, name }) => this.cluster.object(kind, { namespace, name })?.manifest.data,
    )
    return JSON.stringify([chart, values, referenced])
  }
}
