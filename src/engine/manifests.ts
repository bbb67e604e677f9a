import type { CheckedConfiguration, ManifestsCheck } from '../core/manifests.js'
import { Cancelled, headline, ignoring, type Problem, problemOf } from '../core/problem.js'
import { input } from '../core/wording.js'
import { fluxLabel, pinOf } from '../kinds/flux/model/configuration.js'
import type { Checker, ClusterFacts } from '../kinds/flux/plan/manifests/checker.js'
import type { Checked, CheckRequest, Side } from '../kinds/flux/plan/manifests/request.js'
import { MANIFESTS_REASONS } from '../report/findings.js'
import { manifestsLines, sharedChecks } from '../report/sections/manifests.js'
import { count } from '../report/text.js'
import { lazy } from '../services/cache.js'
import type { Intent } from './intent.js'
import type { Details, Services } from './job.js'

/** A fleet with a variable of its own on each cluster has as many results as clusters. */
const MAX_LOGGED = 10

/** One run's checks of manifests, and what they mean for it. Nothing is loaded until one is due. */
export class ManifestsChecks {
  #checker?: Checker
  readonly #logged = new Set<ManifestsCheck>()
  readonly #load = lazy(async () => {
    const { git, machine, redactor, fetcher, run, wantsManifestsFile: savesFile } = this.services
    const branches = [run?.baseBranch ?? run?.branch, run?.isLocal && run.defaultBranch].filter(
      (branch) => typeof branch === 'string',
    )
    const { Checker } = await import('../kinds/flux/plan/manifests/checker.js')
    return (this.#checker = new Checker(await git(), machine, redactor, {
      savesFile,
      fetcher,
      branches,
    }))
  })

  constructor(
    private readonly intent: Intent,
    private readonly services: Services,
    /** What could not be checked stops nothing, even under `strict`. */
    private readonly isLenient = false,
  ) {}

  /** Rejects only if the run is cancelled. Any other fault makes the outcome `not-checked`. */
  async check(request: CheckRequest, facts: ClusterFacts, cluster?: string): Promise<Checked> {
    const { name } = request.spec
    let isBroken = false
    const check = await this.#load()
      .then((checker) => checker.check(request, facts, cluster ? `${name} on ${cluster}` : name))
      .catch((error: unknown) => {
        if (error instanceof Cancelled) throw error
        if (error instanceof Error) this.services.log.debug(error.stack ?? '')
        isBroken = true
        return brokenCheck(request, problemOf(error))
      })
    if (!request.isAside && !this.#logged.has(check) && this.#logged.size < MAX_LOGGED) {
      this.#logged.add(check)
      const place = cluster ? ` on ${cluster}` : ''
      this.services.log.info(`Manifests of ${name}${place}: ${manifestsLines(check).join('\n')}`)
    }
    const refusal = request.isAdvisory ? undefined : this.#refusalOf(check)
    return {
      isBroken,
      result: { configuration: name, cluster, check, ...this.#linksOf(request) },
      refusal: refusal && { ...refusal, object: fluxLabel(name) },
    }
  }

  /** Nothing, also where the root cannot be built. Its check then says why. */
  async ownSource(request: CheckRequest): ReturnType<Checker['ownSource']> {
    const found = this.#load().then((checker) => checker.ownSource(request))
    return ignoring(found, (error) => !(error instanceof Cancelled))
  }

  details(results: readonly CheckedConfiguration[]): Pick<Details, 'manifests' | 'manifestsFile'> {
    if (results.length === 0) return {}
    return { manifests: sharedChecks(results), manifestsFile: this.#checker?.file }
  }

  #refusalOf({ failures, notChecked }: ManifestsCheck): Problem | undefined {
    if (failures.length > 0) {
      return {
        reason: MANIFESTS_REASONS.failed,
        message: `Flux would fail. ${firstOf(failures)}`,
        remedy: `Mend the manifests. If the check is wrong, ${input('check-manifests', 'false')} turns it off.`,
      }
    }
    const isStrict = this.intent.manifests.mode === 'strict' && !this.isLenient
    if (!isStrict || notChecked.length === 0) return undefined
    return {
      reason: MANIFESTS_REASONS.notChecked,
      message: `Not everything could be checked, and ${input('check-manifests')} is \`strict\`. ${firstOf(notChecked)}`,
      remedy: `To go on without that part of the check, give ${input('check-manifests', 'true')}.`,
    }
  }

  /** Only a repository on this GitHub has addresses that can be known. */
  #linksOf({ desired, running }: CheckRequest): Pick<CheckedConfiguration, 'filesUrl' | 'pin'> {
    const { history, run } = this.services
    const repository = history.repositoryAt(desired.configuration.source.url ?? '')
    const home = run && repository && `${run.serverUrl}/${repository}`
    const after = commitOf(desired)
    const before = typeof running === 'object' ? pinOf(running.configuration) : undefined
    const moves = before && after && before !== after && pinOf(desired.configuration)
    return {
      filesUrl: home && after && `${home}/blob/${after}`,
      pin: moves
        ? { before, after, url: home && `${home}/compare/${before}...${after}` }
        : undefined,
    }
  }
}

/** A merge has no commit yet, so the pull request's head stands for it. */
function commitOf({ version }: Side): string | undefined {
  if ('merge' in version) return version.merge.head
  return 'commit' in version ? version.commit : undefined
}

function firstOf([first, ...others]: readonly Problem[]): string {
  const more = others.length > 0 ? ` (and ${count(others.length, 'more finding')})` : ''
  return first ? headline(first) + more : ''
}

function brokenCheck({ spec, desired }: CheckRequest, cause: Problem): ManifestsCheck {
  const { namespace, kustomizations } = desired.configuration
  const message = `The check itself failed. ${cause.message}`
  const counts = { deleted: 0, orphaned: 0, changed: 0, moved: 0, added: 0 }
  return {
    outcome: 'not-checked',
    kustomizations: Object.entries(kustomizations).map(([key, { path = '' }]) => ({
      id: `${namespace}/${spec.name}-${key}`,
      path,
      outcome: 'not-checked',
    })),
    ...{ failures: [], notChecked: [{ ...cause, message }], warnings: [], dataLosses: [] },
    diff: { counts, fromBase: 0, images: [], objects: [], releases: [], unknowns: [message] },
  }
}
