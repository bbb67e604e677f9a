import type { CheckedConfiguration } from '../core/manifests.js'
import { Cancelled, headline, ignoring, type Problem } from '../core/problem.js'
import { input } from '../core/wording.js'
import type { ExtensionSpec } from '../kinds/extension/schema.js'
import { configurationOf, snapshotOf } from '../kinds/flux/model/live.js'
import type { ClusterFacts } from '../kinds/flux/plan/manifests/checker.js'
import { factsOf, fluxChangeIn } from '../kinds/flux/plan/manifests/facts.js'
import {
  type Checked,
  type CheckRequest,
  standingRequestOf,
} from '../kinds/flux/plan/manifests/request.js'
import { API_VERSION, type ClusterContext } from '../kinds/resource.js'
import type { Contents } from '../kinds/table.js'
import { MANIFESTS_REASONS, NO_APPLIER } from '../report/findings.js'
import type { WireCluster, WireExtension, WireFlux } from '../services/azure/wire.js'
import { lazy } from '../services/cache.js'
import type { ManifestsChecks } from './manifests.js'

/** The checks of manifests on one cluster, with what Azure knows of it. */
export class ClusterChecks {
  /** Unset if they cannot be read. */
  readonly #configurations = lazy(async (): Promise<WireFlux[] | undefined> => {
    const { arm, cluster, willBeEmpty } = this.context
    if (willBeEmpty) return []
    return ignoring(arm.listFlux(cluster, API_VERSION), (error) => !(error instanceof Cancelled))
  })

  constructor(
    private readonly checks: ManifestsChecks,
    private readonly context: ClusterContext,
    private readonly contents: Contents,
    /** Rejects if the cluster fails its preflight, and then nothing is built. */
    private readonly read: () => Promise<WireCluster | undefined>,
    /** What the report shows, by the name of the configuration. */
    private readonly results: Map<string, CheckedConfiguration>,
  ) {}

  async check(request: CheckRequest): Promise<Checked> {
    const checked = await this.#check(request, this.contents.extensions)
    if (!request.isAside) this.results.set(request.spec.name, checked.result)
    return checked
  }

  /**
   * If the run gives Flux another version or other settings, this holds what runs to them, in every
   * configuration that had no check of its own. Only a failure that they cause stops the run.
   */
  async refusedFluxChange(): Promise<{ extension: string; refusal: Problem } | undefined> {
    const { extensions } = this.contents
    const changed = extensions.length > 0 && fluxChangeIn(await this.#extensions(), extensions)
    if (!changed) return undefined
    const { arm, cluster, deadline } = this.context
    const now = deadline.clock.now()
    const caused: Problem[] = []
    for (const listed of (await this.#configurations()) ?? []) {
      const name = listed.name ?? ''
      // Azure leaves the conditions, and so the commit, out of a list.
      const live = !this.results.has(name) && (await arm.getFlux(cluster, name, API_VERSION))
      if (!live) continue
      const request = standingRequestOf(name, snapshotOf(name, live, now, now))
      const before = await this.#check({ ...request, isAside: true }, [], { isHealthy: undefined })
      const known = new Set(before.result.check.failures.map(headline))
      const { failures } = (await this.check(request)).result.check
      caused.push(...failures.filter((failure) => !known.has(headline(failure))))
    }
    const refusal = caused[0] && {
      reason: MANIFESTS_REASONS.failed,
      message: `After this change, Flux would fail on what runs now. ${headline(caused[0])}`,
      remedy: `Mend and deploy the manifests first. If the check is wrong, ${input('check-manifests', 'false')} turns it off.`,
    }
    return refusal && { extension: changed.name, refusal }
  }

  async #extensions(): Promise<WireExtension[] | undefined> {
    const { context } = this
    return context.willBeEmpty ? [] : context.firstExtensions().catch(() => undefined)
  }

  async #check(
    request: CheckRequest,
    declared: readonly ExtensionSpec[],
    overrides: ClusterFacts = {},
  ): Promise<Checked> {
    const { properties } = (await this.read()) ?? {}
    const facts = {
      ...factsOf(request, await this.#extensions(), declared),
      kubernetesVersion:
        properties?.currentKubernetesVersion ?? properties?.kubernetesVersion ?? undefined,
      ...overrides,
    }
    const { name } = this.context.cluster
    // The other configurations cost a request, and only one finding depends on them.
    const { result } = await this.checks.check({ ...request, isAside: true }, facts, name)
    const isOpen = result.check.warnings.some(({ reason }) => reason === NO_APPLIER)
    const otherNamespaces = isOpen ? await this.#namespaces() : undefined
    return this.checks.check(request, { ...facts, otherNamespaces }, name)
  }

  async #namespaces(): Promise<string[] | undefined> {
    const live = (await this.#configurations())?.map((one) => configurationOf(one).namespace)
    const declared = this.contents.fluxConfigurations.map(
      ({ name, namespace }) => namespace ?? name,
    )
    return live && [...new Set([...live, ...declared])].sort()
  }
}
