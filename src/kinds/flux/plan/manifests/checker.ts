import { createHash, randomUUID } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { hostOf } from '../../../../core/git-url.js'
import type { ManifestsCheck } from '../../../../core/manifests.js'
import { Cancelled, Failure, type Problem, problemOf } from '../../../../core/problem.js'
import type { Redactor } from '../../../../core/redactor.js'
import { Secret } from '../../../../core/secret.js'
import { manifestsYaml } from '../../../../manifests/diff/yaml.js'
import { checkManifests } from '../../../../manifests/findings/check.js'
import type { Facts } from '../../../../manifests/findings/finding.js'
import type { Render } from '../../../../manifests/objects.js'
import type { Configuration as Renderable } from '../../../../manifests/render/declared.js'
import { notChecked, Renderer } from '../../../../manifests/render/renderer.js'
import { lazy, Memo } from '../../../../services/cache.js'
import type { Remote } from '../../../../services/git/fetch.js'
import type { Git } from '../../../../services/git/git.js'
import type { Machine } from '../../../../services/git/programs.js'
import type { Snapshot } from '../../../../services/git/snapshot.js'
import type { Configuration } from '../../model/configuration.js'
import { remoteOf } from '../remote.js'
import { shortId } from '../../model/revision.js'
import { withSecretsNamed } from '../../model/secret-variables.js'
import type { CheckRequest, Side, Version } from './request.js'

const MAX_BROKEN_COMMITS = 10

/** What is known of the cluster's Flux, beside what the request shows. */
export interface ClusterFacts extends Facts {
  readonly isSubstitutionStrict?: boolean
  /** Whether a value holds something that only a cluster could tell. */
  readonly isUnknown?: (value: string) => boolean
}

/** Builds and compares the commits of a request. Clusters that ask the same share one answer. */
export class Checker {
  /** The path of `manifests-file`, once there is something in it. */
  file?: string
  readonly #renderer: Renderer
  readonly #checks = new Memo<Promise<ManifestsCheck>>()
  readonly #refs = new Memo<Promise<string | undefined>>()
  readonly #workingTree = lazy(() => this.git.workingTree())
  readonly #saved = new Set<string>()

  constructor(
    private readonly git: Git,
    private readonly machine: Machine,
    private readonly redactor: Redactor,
  ) {
    this.#renderer = new Renderer(machine)
  }

  /** `title` names the objects in `manifests-file`. */
  check(request: CheckRequest, facts: ClusterFacts, title: string): Promise<ManifestsCheck> {
    const { spec, desired, running, isApplied } = request
    const sides = [desired, running].map((side) =>
      typeof side === 'object'
        ? [side.version, side.configuration.source.url, this.#renderable(side, request, facts)]
        : side,
    )
    const key = JSON.stringify([spec.name, sides, isApplied, facts])
    return this.#checks.get(key, () => this.#check(request, facts, title))
  }

  async #check(request: CheckRequest, facts: ClusterFacts, title: string): Promise<ManifestsCheck> {
    const { desired, running, isApplied } = request
    const render = (side: Side): Promise<Render> => this.#render(side, request, facts)
    const tried = typeof running === 'object' ? running : undefined
    const runs =
      tried && isApplied === false ? await this.#lastBuilt(tried, request, render) : tried
    const commit = runs && 'commit' in runs.version ? runs.version.commit : undefined
    const baseCommit = 'merge' in desired.version ? desired.version.merge.base : undefined
    const isLagging = runs && baseCommit && baseCommit !== commit
    const [next, now, base] = await Promise.all([
      render(desired),
      running === 'nothing' ? { kustomizations: [] } : runs && render(runs),
      isLagging ? render({ ...runs, version: { commit: baseCommit } }) : undefined,
    ])
    this.#save(next, title)
    const check = checkManifests(facts, { desired: next, running: now, base })
    const unread = check.outcome === 'passed' && runs && (await this.#whyUnread(runs, request))
    if (unread) return { ...check, outcome: 'not-checked', notChecked: [unread] }
    if (!commit || isApplied !== false) return check
    const doubt = `The cluster is not ready, so Azure does not show what it has applied. The diff starts from ${shortId(commit)}.`
    return { ...check, diff: { ...check.diff, unknowns: [...check.diff.unknowns, doubt] } }
  }

  /** A commit that does not build leaves the cluster with the objects of an earlier one. */
  async #lastBuilt(
    tried: Side,
    request: CheckRequest,
    render: (side: Side) => Promise<Render>,
  ): Promise<Side> {
    let side = tried
    for (let steps = 0; steps <= MAX_BROKEN_COMMITS && 'commit' in side.version; steps++) {
      const { kustomizations } = await render(side)
      if (!kustomizations.some(({ outcome }) => outcome === 'failed')) return side
      const { parents } = await this.git.commit(side.version.commit, remoteFor(side, request))
      if (!parents[0]) break
      side = { ...side, version: { commit: parents[0] } }
    }
    return tried
  }

  /** Without the running commit, nobody can tell what would be deleted. */
  async #whyUnread(running: Side, request: CheckRequest): Promise<Problem | undefined> {
    try {
      await this.#read(running.version, remoteFor(running, request))
      return undefined
    } catch (error) {
      const problem = problemOf(error)
      return { ...problem, message: `There is nothing to compare with. ${problem.message}` }
    }
  }

  async #render(side: Side, request: CheckRequest, facts: ClusterFacts): Promise<Render> {
    const configuration = this.#renderable(side, request, facts)
    try {
      const snapshot = await this.#read(side.version, remoteFor(side, request))
      return await this.#renderer.render(snapshot, configuration)
    } catch (error) {
      if (error instanceof Cancelled) throw error
      return notChecked(configuration, problemOf(error))
    }
  }

  async #read(version: Version, remote: Remote | undefined): Promise<Snapshot> {
    const { git } = this
    if ('obstacle' in version) throw new Failure(version.obstacle)
    if ('isWorkingTree' in version) return this.#workingTree()
    if ('commit' in version) return git.commit(version.commit, remote)
    if ('ref' in version) {
      const { ref } = version
      const key = `${remote?.url} ${ref}`
      const commit = remote && (await this.#refs.get(key, () => git.resolve(ref, remote)))
      if (commit) return git.commit(commit, remote)
      throw new Failure({ message: `The repository has no ${ref}.` })
    }
    const merge = await git.merge(version.merge, remote)
    if (merge.outcome === 'merged') return merge.snapshot
    throw new Failure({
      message: `The pull request conflicts with its base in ${merge.paths.slice(0, 5).join(', ')}.`,
      remedy: 'Resolve the conflicts.',
    })
  }

  /**
   * A secret variable is left unknown, so that it reaches no diff. This run knows only its own
   * secrets, so an old value is left unknown too if a secret replaces it, or if it is being removed.
   */
  #renderable(side: Side, { spec, desired }: CheckRequest, facts: ClusterFacts): Renderable {
    const { namespace, kustomizations } = side.configuration
    const isHidden = (value: string): boolean =>
      this.redactor.text(value) !== value || facts.isUnknown?.(value) === true
    const variablesOf = ({ kustomizations }: Configuration, key: string): Record<string, string> =>
      kustomizations[key]?.postBuild?.substitute ?? {}
    return {
      name: spec.name,
      namespace,
      isSubstitutionStrict: facts.isSubstitutionStrict,
      kustomizations: Object.entries(kustomizations).map(([key, each]) => {
        const next = variablesOf(desired.configuration, key)
        const variables = Object.entries(variablesOf(side.configuration, key)).map(
          ([name, value]) => {
            const isKept = Object.hasOwn(next, name) && !isHidden(next[name] ?? '')
            return [name, isKept && !isHidden(value) ? value : new Secret(value)] as const
          },
        )
        return {
          name: `${spec.name}-${key}`,
          path: each.path ?? '',
          prune: each.prune ?? false,
          force: each.force ?? false,
          dependsOn: each.dependsOn?.map((other) => `${spec.name}-${other}`),
          ...withSecretsNamed(spec, Object.fromEntries(variables), each.postBuild?.substituteFrom),
        }
      }),
    }
  }

  /** Each distinct render goes into the file once. */
  #save(render: Render, title: string): void {
    const digest = createHash('sha256').update(JSON.stringify(render)).digest('hex')
    if (this.#saved.has(digest)) return
    this.#saved.add(digest)
    this.file ??= join(this.machine.tempFolder, `azure-gitops-${randomUUID()}.yaml`)
    appendFileSync(this.file, this.redactor.text(manifestsYaml(render, title)))
  }
}

/** The step's credential is for the desired source, and goes to no other host. */
function remoteFor({ configuration: { source } }: Side, request: CheckRequest): Remote | undefined {
  if (!source.url) return undefined
  const isSameHost = hostOf(source.url) === hostOf(request.desired.configuration.source.url)
  return isSameHost
    ? remoteOf({ ...request.desired.configuration.source, url: source.url }, request.spec)
    : remoteOf(source)
}
