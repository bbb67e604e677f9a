import { isDeepStrictEqual } from 'node:util'
import { Controller, type AppliedObject, type Run } from '../controller.js'
import { formatDuration, parseDuration } from '../durations.js'
import { behaviourOf, countOf, delayOf, keyOf, type Manifest, neverStarts } from '../manifest.js'
import type { Condition, ObjectName, ObjectStatus, ObjectTruth } from '../types.js'
import type { Chart } from './chart.js'
import { ReleaseChart, type ChartFields } from './release-chart.js'
import { render } from './templates.js'
import { type Values, type ValuesFields, valuesOf } from './values.js'

type Action = 'install' | 'upgrade'

interface ActionFields {
  timeout?: string
  disableWait?: boolean
  remediation?: { retries?: number; strategy?: string; remediateLastFailure?: boolean }
  strategy?: { name?: string; retryInterval?: string }
}

interface ReleaseFields extends ChartFields, ValuesFields, Partial<Record<Action, ActionFields>> {
  timeout?: string
  test?: { enable?: boolean; timeout?: string }
  dependsOn?: { name: string; namespace?: string }[]
  releaseName?: string
  targetNamespace?: string
  storageNamespace?: string
  postRenderers?: unknown
  commonMetadata?: unknown
}

export interface HelmSpec {
  suspend: boolean
  manifest: Manifest
}

/** One entry of Helm's history. */
interface Release {
  version: number
  chart: Chart
  /** Helm runs again only if one of these differs. */
  inputs: { chart: string; values: Values; postRenderers: unknown; commonMetadata: unknown }
  /** If one of these differs, the release is uninstalled first. */
  target: ObjectName & { storageNamespace: string; chart: string }
  /** Unset if the action or its tests failed. */
  success?: { reason: string; message: string }
}

const REASONS = { install: 'Install', upgrade: 'Upgrade' }
/** After a remediation, the controller waits this long in vain for its cache to catch up. */
const CACHE_WAIT = 10_000
const BROKEN_IMAGE = /(image|tag):.*broken/

const labelOf = ({ name, version }: Chart): string => `${name}@${version}`
const nameOf = ({ target, version, chart }: Release): string =>
  `${target.namespace}/${target.name}.v${version} with chart ${labelOf(chart)}`
const isTest = ({ metadata }: Manifest): boolean =>
  metadata.annotations?.['helm.sh/hook']?.startsWith('test') ?? false
const renderAll = ({ chart, inputs, target }: Release): Manifest[] =>
  render(chart, inputs.values, target)
const objectsOf = (release: Release): Manifest[] => renderAll(release).filter((one) => !isTest(one))

/** What a chart's templates make of these is not known, so any broken value or image fails it. */
function isBroken(release: Release): boolean {
  const { chart, inputs } = release
  const isSuspect =
    JSON.stringify(inputs.values).includes('broken') || BROKEN_IMAGE.test(chart.content)
  return isSuspect && !renderAll(release).some((one) => isTest(one) && neverStarts(one))
}

/** helm-controller. */
export class HelmRelease extends Controller<HelmSpec> {
  #latest: Release | undefined
  #lastGood: Release | undefined
  /** The one whose action is under way, or was when the controller stopped. */
  #pending: { action: Action; release: Release } | undefined
  /** The keys of what Helm has put in the cluster. */
  #inventory: string[] = []
  /** When this changes, a release that had given up tries again. */
  #attempted: unknown
  readonly #chart = new ReleaseChart(this.cluster, this.placement, () => this.#fields())
  #failures = { install: 0, upgrade: 0 }

  override delete(): void {
    super.delete()
    if (this.spec.suspend) return this.#release(this.#inventory, false)
    this.#chart.delete()
    this.#uninstall()
  }

  override statuses(): ObjectStatus[] {
    const helmReleaseProperties = {
      lastRevisionApplied: this.#latest?.version ?? 0,
      helmChartRef: this.#chart.generatedName,
      failureCount: this.#failures.install + this.#failures.upgrade,
      installFailureCount: this.#failures.install,
      upgradeFailureCount: this.#failures.upgrade,
    }
    return super.statuses().map((status) => ({ ...status, helmReleaseProperties }))
  }

  override get references(): { kind: string; name: string }[] {
    return this.#fields().valuesFrom ?? []
  }

  override get applied(): AppliedObject[] {
    return this.owned(this.#inventory)
  }

  /** What Helm last deployed, unless that failed. */
  get deployed(): ObjectTruth['release'] {
    const { success, chart, inputs } = this.#latest ?? {}
    return success && chart && inputs && { version: chart.version, values: inputs.values }
  }

  /** Whether the release runs the chart that its source holds now, with the present values. */
  get health(): ObjectTruth['health'] {
    const chart = this.#chart.desired()
    if (typeof chart === 'string') return chart
    const values = this.#values()
    if (typeof values === 'string') return 'failed'
    const wanted = this.#releaseOf(chart, values)
    const running = this.#latest?.success && this.#latest
    // Under `reconcileStrategy: Revision`, each commit gives the same files another version.
    const label = chart.content && running?.chart.content === chart.content && labelOf(chart)
    const inputs = running && { ...running.inputs, ...(label && { chart: label }) }
    const isSameTarget = isDeepStrictEqual(running?.target, wanted.target)
    if (isSameTarget && isDeepStrictEqual(inputs, wanted.inputs)) {
      // Under `disableWait` a broken chart is deployed. Its objects tell, if it has any.
      return isBroken(wanted) && this.#inventory.length === 0 ? 'failed' : 'healthy'
    }
    const hasGivenUp =
      this.is('Stalled') && isDeepStrictEqual(this.#attempted, [this.generation, wanted.inputs])
    const isDoomed = isBroken(wanted) || countOf(this.spec.manifest, 'helmFailures') === Infinity
    return hasGivenUp || isDoomed ? 'failed' : 'progressing'
  }

  protected override latency(): number {
    return delayOf(this.spec.manifest, 'startAfter') ?? super.latency()
  }

  protected *run(): Run {
    const { generation } = this
    const fields = this.#fields()
    this.clear('Stalled')
    this.mark('Reconciling', 'True', 'Progressing', 'Fulfilling prerequisites')
    yield this.delay('step')

    const foreign = this.#chart.forbiddenSource
    if (foreign) {
      const message = `cross-namespace references are not allowed: cannot access ${foreign}`
      return this.stall('AccessDenied', message)
    }
    this.#chart.request(this)
    const awaited = this.#awaitedDependency(fields)
    if (awaited) return this.#waitFor('DependencyNotReady', `dependency '${awaited}' is not ready`)
    const chart = this.#chart.stored()
    if (typeof chart === 'string') {
      return this.#waitFor(this.#chart.exists ? 'SourceNotReady' : 'ArtifactFailed', chart)
    }
    const values = this.#values(fields)
    if (typeof values === 'string') return this.#waitFor('ValuesError', values)

    const { namespace } = this.placement
    if (this.cluster.isMultiTenant && !this.cluster.applierNamespaces.has(namespace)) {
      const cause = `secrets is forbidden: User "system:serviceaccount:${namespace}:flux-applier" cannot list resource "secrets" in API group "" in the namespace "${namespace}"`
      const message = `Could not determine release state: failed to retrieve last release from storage: query: failed to query with labels: ${cause}`
      return this.#waitFor('StateError', message)
    }
    yield* this.#unlock()

    const wanted = this.#releaseOf(chart, values, fields)
    const attempt = [generation, wanted.inputs]
    if (!isDeepStrictEqual(attempt, this.#attempted)) this.#failures = { install: 0, upgrade: 0 }
    this.#attempted = attempt
    if (this.#latest && !isDeepStrictEqual(wanted.target, this.#latest.target)) {
      const message = `Helm uninstall succeeded for release ${nameOf(this.#latest)}`
      // Helm looks for objects that name no namespace in the new one, and so leaves them behind.
      const { chart, inputs, target } = this.#latest
      const found = render(chart, inputs.values, target, wanted.target.namespace).map(keyOf)
      this.#release(
        this.#inventory.filter((key) => !found.includes(key)),
        false,
      )
      this.#uninstall()
      this.#summarize('Released', 'False', 'UninstallSucceeded', message)
      return this.backoff(1)
    }
    if (!this.#latest?.success || !isDeepStrictEqual(wanted.inputs, this.#latest.inputs)) {
      const retry = yield* this.#deploy(fields, wanted)
      if (retry !== undefined) return retry
    }
    this.clear('Reconciling')
    this.observedGeneration = generation
    const success = this.#latest?.success
    if (this.is('Stalled') || !success) return undefined
    this.clear('Remediated')
    this.mark('Released', 'True', success.reason, success.message)
    const { reason, message } = this.condition('TestSuccess') ?? success
    this.mark('Ready', 'True', reason, message)
    return this.jitter(parseDuration(fields.interval ?? '10m'))
  }

  #waitFor(reason: string, message: string): number {
    this.mark('Ready', 'False', reason, message)
    return this.cluster.simulation.timing.requeue
  }

  #awaitedDependency({ dependsOn = [] }: ReleaseFields): string | undefined {
    const awaited = dependsOn
      .map((dependency) => ({ namespace: this.placement.namespace, ...dependency }))
      .find((dependency) => !this.cluster.controller('HelmRelease', dependency)?.isReady)
    return awaited && `${awaited.namespace}/${awaited.name}`
  }

  /** One install or upgrade, with its remediation. Returns the time until a retry, if one is due. */
  *#deploy(fields: ReleaseFields, release: Release): Run {
    const action: Action = this.#latest ? 'upgrade' : 'install'
    const { remediation = {}, strategy } = fields[action] ?? {}
    const { retries = 0, remediateLastFailure = action === 'upgrade' && retries > 0 } = remediation
    const isRetried = strategy?.name === 'RetryOnFailure'
    const hasRetriesLeft = (): boolean => retries < 0 || this.#failures[action] <= retries
    const giveUp = (): undefined => {
      const message = `Failed to ${action} after ${this.#failures[action]} attempt(s)`
      this.mark('Stalled', 'True', 'RetriesExceeded', message)
    }
    if (!isRetried && this.#failures.install > 0 && action === 'upgrade') {
      // A failed install stays in Helm's history, and only a new attempt upgrades it.
      const message = `Failed to install after ${this.#failures.install} attempt(s)`
      return void this.mark('Stalled', 'True', 'RetriesExceeded', message)
    }
    if (!isRetried && !hasRetriesLeft()) return giveUp()

    if ((yield* this.#act(action, fields, release)) && (yield* this.#test(fields, release))) {
      this.#lastGood = release
      return undefined
    }
    release.success = undefined
    this.#failures[action] += 1
    yield this.delay('step')
    if (isRetried) {
      const pause = parseDuration(strategy.retryInterval ?? '5m')
      const message = `retrying after ${formatDuration(pause)}`
      this.mark('Reconciling', 'True', 'ProgressingWithRetry', message)
      return pause
    }
    if (hasRetriesLeft() || remediateLastFailure) {
      const way = action === 'install' ? 'uninstall' : (remediation.strategy ?? 'rollback')
      yield* way === 'uninstall' ? this.#undoByUninstall(release) : this.#rollBack(release)
    }
    if (this.is('Stalled')) return undefined
    if (!hasRetriesLeft()) return giveUp()
    this.mark('Reconciling', 'True', 'ProgressingWithRetry', this.condition('Ready')?.message ?? '')
    yield CACHE_WAIT
    return this.backoff(this.#failures[action])
  }

  /** Applies the chart's objects and waits for them. Returns whether that went well. */
  *#act(action: Action, fields: ReleaseFields, release: Release): Generator<number, boolean> {
    const { manifest } = this.spec
    const timeout = this.#timeout(fields[action]?.timeout)
    this.mark('Ready', 'Unknown', 'Progressing', this.#announce(action, timeout))
    this.#pending = { action, release }
    const takes = delayOf(manifest, 'readyAfter') ?? this.delay('rollout')
    const objects = objectsOf(release)
    const { now } = this.cluster.simulation
    this.#apply(objects, takes)
    const readyAfter =
      isBroken(release) || objects.some(neverStarts)
        ? Infinity
        : Math.max(takes, ...this.applied.map(({ readyAt = now }) => readyAt - now))
    const waits = fields[action]?.disableWait ? this.delay('step') : readyAfter
    yield waits > timeout ? timeout + this.delay('step') : waits
    this.#pending = undefined
    this.#latest = release
    this.clear('Remediated', 'TestSuccess')
    const fails =
      waits > timeout ||
      this.#failures[action] < countOf(manifest, 'helmFailures') ||
      this.cluster.hasTrouble('unhealthy', manifest)
    if (fails) {
      const { namespace, name } = release.target
      const cause = behaviourOf(manifest, 'helmError') ?? 'context deadline exceeded'
      const message = `Helm ${action} failed for release ${namespace}/${name} with chart ${labelOf(release.chart)}: ${cause}`
      this.#summarize('Released', 'False', `${REASONS[action]}Failed`, message)
      return false
    }
    const message = `Helm ${action} succeeded for release ${nameOf(release)}`
    release.success = { reason: `${REASONS[action]}Succeeded`, message }
    this.mark('Released', 'True', release.success.reason, message)
    return true
  }

  *#test({ test }: ReleaseFields, release: Release): Generator<number, boolean> {
    if (!test?.enable) return true
    const awaiting = `Helm release ${nameOf(release)} is awaiting tests`
    this.#summarize('TestSuccess', 'Unknown', 'AwaitingTests', awaiting)
    this.#announce('test', this.#timeout(test.timeout))
    const hooks = renderAll(release).filter(isTest)
    const takes = this.delay('rollout')
    // Helm makes a hook anew each time, and leaves it behind.
    for (const hook of hooks) {
      const old = this.cluster.objects.get(keyOf(hook))
      if (old) this.cluster.delete(old)
      this.cluster.apply(hook, this, takes)
    }
    yield takes
    const failed = hooks.find(neverStarts)
    if (failed) {
      const message = `Helm test failed for release ${nameOf(release)}: 1 error occurred:\n\t* job ${failed.metadata.name} failed: BackoffLimitExceeded`
      this.#summarize('TestSuccess', 'False', 'TestFailed', message)
      return false
    }
    const result = `${hooks.length} test hook${hooks.length > 1 ? 's' : ''} completed successfully`
    const message = `Helm test succeeded for release ${nameOf(release)}: ${hooks.length > 0 ? result : 'no test hooks'}`
    this.#summarize('TestSuccess', 'True', 'TestSucceeded', message)
    return true
  }

  /** An action that a restart cut off counts as failed, but not against the retries. */
  *#unlock(): Generator<number> {
    if (!this.#pending) return
    const { action, release } = this.#pending
    this.#pending = undefined
    this.#latest = release
    this.#announce('unlock', this.#timeout())
    const message = `Unlocked Helm release ${nameOf(release)} in pending-${action} state`
    this.#summarize('Released', 'False', 'PendingRelease', message)
    yield 0
  }

  *#undoByUninstall(failed: Release): Generator<number> {
    this.#announce('uninstall', this.#timeout())
    this.#uninstall()
    yield this.delay('rollout')
    const message = `Helm uninstall remediation for release ${nameOf(failed)} succeeded`
    // Ready keeps the failure, since no release is left to describe.
    this.mark('Remediated', 'True', 'UninstallSucceeded', message)
  }

  *#rollBack(failed: Release): Generator<number> {
    const good = this.#lastGood
    if (!good) {
      const message = `Failed to perform remediation: missing target release for rollback: cannot remediate failed release`
      return this.mark('Stalled', 'True', 'MissingRollbackTarget', message)
    }
    this.#announce('rollback', this.#timeout())
    const takes = this.delay('rollout')
    this.#apply(objectsOf(good), takes)
    yield takes
    const restored = { ...good, version: failed.version + 1 }
    const success = {
      reason: 'UpgradeSucceeded',
      message: `Helm upgrade succeeded for release ${nameOf(restored)}`,
    }
    this.#latest = this.#lastGood = { ...restored, success }
    const message = `Helm rollback to previous release ${nameOf(good)} succeeded`
    this.#summarize('Remediated', 'True', 'RollbackSucceeded', message)
  }

  #apply(objects: Manifest[], takes: number): void {
    const inventory = objects.map(keyOf)
    for (const object of objects) this.cluster.apply(object, this, takes)
    this.#release(this.#inventory.filter((key) => !inventory.includes(key)))
    this.#inventory = inventory
  }

  #uninstall(): void {
    this.#release(this.#inventory)
    this.#inventory = []
    this.#latest = this.#lastGood = undefined
  }

  #release(keys: string[], deletes = true): void {
    for (const object of this.owned(keys)) {
      object.owner = undefined
      const policy = object.manifest.metadata.annotations?.['helm.sh/resource-policy']
      if (deletes && policy !== 'keep') this.cluster.delete(object)
    }
  }

  #announce(action: string, timeout: number): string {
    const message = `Running '${action}' action with timeout of ${formatDuration(timeout)}`
    this.mark('Reconciling', 'True', 'Progressing', message)
    return message
  }

  /** Ready repeats the last action's condition, but a remediation that worked leaves it False. */
  #summarize(type: string, status: Condition['status'], reason: string, message: string): void {
    this.mark(type, status, reason, message)
    this.mark('Ready', type === 'Remediated' ? 'False' : status, reason, message)
  }

  #timeout(ofAction?: string): number {
    return parseDuration(ofAction ?? this.#fields().timeout ?? '5m')
  }

  #releaseOf(chart: Chart, values: Values, fields = this.#fields()): Release {
    const { name, namespace } = this.placement
    const { releaseName, targetNamespace, postRenderers, commonMetadata } = fields
    return {
      version: (this.#latest?.version ?? 0) + 1,
      chart,
      inputs: { chart: labelOf(chart), values, postRenderers, commonMetadata },
      target: {
        name: releaseName ?? (targetNamespace ? `${targetNamespace}-${name}` : name),
        namespace: targetNamespace ?? namespace,
        storageNamespace: fields.storageNamespace ?? namespace,
        chart: chart.name,
      },
    }
  }

  #fields(): ReleaseFields {
    return this.spec.manifest.spec ?? {}
  }

  #values(fields = this.#fields()): Values | string {
    return valuesOf(this.cluster, this.placement.namespace, fields)
  }
}
