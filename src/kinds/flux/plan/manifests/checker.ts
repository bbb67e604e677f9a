import { createHash, randomUUID } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { hostOf } from '../../../../core/git-url.js'
import type { ManifestsCheck } from '../../../../core/manifests.js'
import { Failure, type Problem, problemOf } from '../../../../core/problem.js'
import type { Redactor } from '../../../../core/redactor.js'
import { Secret } from '../../../../core/secret.js'
import { manifestsYaml } from '../../../../manifests/diff/yaml.js'
import { checkManifests } from '../../../../manifests/findings/check.js'
import type { Facts } from '../../../../manifests/findings/finding.js'
import type { Render } from '../../../../manifests/objects.js'
import { Artifact, pathInSource } from '../../../../manifests/render/artifact.js'
import type { Configuration as Renderable } from '../../../../manifests/render/declared.js'
import { judge } from '../../../../manifests/render/outcome.js'
import { Renderer, type Subject, unread } from '../../../../manifests/render/renderer.js'
import { ownSourceIn, type SourceName } from '../../../../manifests/render/root.js'
import { Memo } from '../../../../services/cache.js'
import type { Fetcher } from '../../../../services/downloads/fetcher.js'
import type { Remote } from '../../../../services/git/fetch.js'
import type { Git } from '../../../../services/git/git.js'
import type { Machine } from '../../../../services/git/programs.js'
import type { Snapshot } from '../../../../services/git/snapshot.js'
import { WITHHELD } from '../../../withheld.js'
import { remoteOf } from '../remote.js'
import { shortId } from '../../model/revision.js'
import { withSecretsNamed } from '../../model/secret-variables.js'
import type { CheckRequest, Side } from './request.js'
import { failedIn, withStuckParts } from './stuck.js'
import { unreadLosses } from './unread.js'
import { withheldValues } from './withheld-values.js'

const MAX_BROKEN_COMMITS = 10
/** The fields that give an OCI source a credential. */
const CREDENTIALS = ['localAuthRef', 'serviceAccountName', 'useWorkloadIdentity', 'tlsConfig']

/** What is known of the cluster's Flux, beside what the request shows. */
export interface ClusterFacts extends Facts {
  readonly isSubstitutionStrict?: boolean
  /** Whether a value holds something that only a cluster could tell. */
  readonly isUnknown?: (value: string) => boolean
}

export interface CheckerOptions {
  /** Whether anyone can read `manifests-file`, for which everything is built. */
  readonly savesFile?: boolean
  /** Without it, nothing is fetched that a manifest names. */
  readonly fetcher?: () => Promise<Fetcher>
  /** The branches that have this run's commit, or will have it. */
  readonly branches?: readonly string[]
}

/** The desired side comes first. */
type Renders = [Render, ...(Render | undefined)[]]

/** Builds and compares the commits of a request. Clusters that ask the same share one answer. */
export class Checker {
  /** The path of `manifests-file`, once there is something in it. */
  file?: string
  readonly #renderer: Renderer
  readonly #checks = new Memo<Promise<ManifestsCheck>>()
  readonly #refs = new Memo<Promise<string | undefined>>()
  readonly #workingTrees = new Memo<Promise<Snapshot>>()
  readonly #saved = new Set<string>()

  constructor(
    private readonly git: Git,
    private readonly machine: Machine,
    private readonly redactor: Redactor,
    private readonly options: CheckerOptions = {},
  ) {
    this.#renderer = new Renderer(machine, options.fetcher)
  }

  /** `title` names the objects in `manifests-file`. */
  check(request: CheckRequest, known: ClusterFacts, title: string): Promise<ManifestsCheck> {
    const facts = { ...known, withheld: withheldValues(request) }
    const { spec, desired, running, isApplied } = request
    const sides = [desired, running].map((side) =>
      typeof side === 'object'
        ? [side.version, side.configuration.source.url, this.#renderable(side, request, facts)]
        : side,
    )
    const key = JSON.stringify([spec.name, sides, isApplied, request.isOurs, facts])
    return this.#checks.get(key, () => this.#check(request, facts, title))
  }

  /** What the manifests call their own source, if they do. */
  async ownSource(request: CheckRequest): Promise<SourceName | undefined> {
    const { desired } = request
    const artifact = await Artifact.of(await this.#read(desired, request))
    for (const { path = '' } of Object.values(desired.configuration.kustomizations)) {
      const source = await ownSourceIn(artifact, pathInSource(path), this.#renderer.kustomize)
      if (source) return source
    }
    return undefined
  }

  async #check(request: CheckRequest, facts: ClusterFacts, title: string): Promise<ManifestsCheck> {
    const { running, isApplied } = request
    const { renders, runs } = await this.#renderSides(request, facts)
    const [next, runsNow, base] = renders
    const now = running === 'nothing' ? { kustomizations: [] } : runsNow
    const commit = runs && 'commit' in runs.version ? runs.version.commit : undefined
    if (this.options.savesFile) this.#save(next, title, facts)
    const found = checkManifests(facts, { desired: next, running: now, base })
    const check = {
      ...found,
      dataLosses: [...found.dataLosses, ...unreadLosses(request, next, now)],
    }
    const lack = check.outcome === 'passed' && runs && (await this.#whyUnread(runs, request))
    if (lack) return { ...check, outcome: 'not-checked', notChecked: [lack] }
    if (!commit || isApplied !== false) return check
    const doubt = `The cluster is not ready, so Azure does not show what it has applied. The diff starts from ${shortId(commit)}${runs === running ? '' : ' for what has not built since'}.`
    return { ...check, diff: { ...check.diff, unknowns: [...check.diff.unknowns, doubt] } }
  }

  /**
   * The desired commit, the one that runs, and a pull request's base if that is another.
   * A commit that does not build leaves the cluster with the objects of an earlier one.
   */
  async #renderSides(
    request: CheckRequest,
    facts: ClusterFacts,
  ): Promise<{ renders: Renders; runs?: Side }> {
    const { desired, running, isApplied } = request
    if (typeof running !== 'object') {
      return { renders: await this.#render([desired], request, facts) }
    }
    // As with a bucket, nothing is compared with an artifact that cannot be fetched.
    for (const side of [desired, running].filter(({ version }) => 'artifact' in version)) {
      if (!(await this.#whyUnread(side, request))) continue
      return { renders: await this.#render([desired], request, facts), runs: running }
    }
    const base = 'merge' in desired.version ? desired.version.merge.base : undefined
    const from = async (runs: Side): Promise<Renders> => {
      const isLagging = base && !('commit' in runs.version && runs.version.commit === base)
      const lagged = isLagging ? [{ ...runs, version: { commit: base } }] : []
      if (runs === running) return this.#render([desired, runs, ...lagged], request, facts)
      const sides = [desired, running, runs, ...lagged]
      const [next, fetched, earlier, atBase] = await this.#render(sides, request, facts)
      return [next, fetched && earlier && withStuckParts(fetched, earlier), atBase]
    }
    // Where no cluster says that it is stuck, only a failure that this change mends is passed over.
    const isBroken = ([next, now]: Renders): boolean =>
      failedIn(now).some((id) => isApplied === false || !failedIn(next).includes(id))

    const tried = { renders: await from(running), runs: running }
    let { renders, runs } = tried
    for (let steps = 0; isApplied !== true && isBroken(renders); steps++) {
      if (steps === MAX_BROKEN_COMMITS || !('commit' in runs.version)) return tried
      const { parents } = await this.git.commit(runs.version.commit, remoteFor(runs, request))
      if (!parents[0]) return tried
      runs = { ...runs, version: { commit: parents[0] } }
      renders = await from(runs)
      if (isUnread(renders[1], failedIn(tried.renders[1]))) return tried
    }
    return { renders, runs }
  }

  /** Without the running commit, nobody can tell what would be deleted. */
  async #whyUnread(running: Side, request: CheckRequest): Promise<Problem | undefined> {
    try {
      await this.#read(running, request)
      return undefined
    } catch (error) {
      const problem = problemOf(error)
      return { ...problem, message: `There is nothing to compare with. ${problem.message}` }
    }
  }

  async #render(
    sides: readonly Side[],
    request: CheckRequest,
    facts: ClusterFacts,
  ): Promise<Renders> {
    const read = await Promise.all(
      sides.map(async (side) => {
        const configuration = this.#renderable(side, request, facts)
        try {
          const snapshot = await this.#read(side, request)
          return { artifact: await Artifact.of(snapshot), configuration }
        } catch (error) {
          return unread(configuration, judge(error))
        }
      }),
    )
    const subjects = read.filter((side) => 'artifact' in side)
    // A cluster that is not ready may be stuck on any part. And with no change, all is asked about.
    const isWhole =
      this.options.savesFile || facts.isAudit || request.isApplied === false || areAlike(subjects)
    const renders = await this.#renderer.compare(subjects, isWhole)
    return read.map((side) => ('artifact' in side ? renders.shift() : side)) as Renders
  }

  async #read(side: Side, request: CheckRequest): Promise<Snapshot> {
    const { git } = this
    const { version, configuration } = side
    if ('obstacle' in version) throw new Failure(version.obstacle)
    if ('artifact' in version) {
      const { url = '', insecure, layerSelector } = configuration.source
      const { mediaType } = (layerSelector ?? {}) as { mediaType?: string }
      const isPrivate = CREDENTIALS.some((field) => configuration.source[field])
      const reference = { ...version.artifact, mediaType, isInsecure: insecure === true }
      return this.#renderer.sources.artifactAt(url, reference, isPrivate)
    }
    const remote = remoteFor(side, request)
    if ('isWorkingTree' in version) {
      return this.#workingTrees.get(`${remote?.url}`, () => git.workingTree(remote))
    }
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

  /** A secret variable is left unknown, so that it reaches no program and no diff. */
  #renderable(side: Side, { spec }: CheckRequest, facts: ClusterFacts): Renderable {
    const { namespace, kustomizations, sourceKind, source } = side.configuration
    const followed = source.repositoryRef?.branch
    const isHidden = (value: string): boolean =>
      value === WITHHELD || this.redactor.text(value) !== value || facts.isUnknown?.(value) === true
    return {
      name: spec.name,
      namespace,
      isSubstitutionStrict: facts.isSubstitutionStrict,
      kubernetesVersion: facts.kubernetesVersion,
      isArtifact: sourceKind === 'OCIRepository',
      repository: {
        url: source.url ?? '',
        branches: followed ? [followed] : (this.options.branches ?? []),
      },
      kustomizations: Object.entries(kustomizations).map(([key, each]) => {
        const variables = Object.entries(each.postBuild?.substitute ?? {}).map(
          ([name, value]) => [name, isHidden(value) ? new Secret(value) : value] as const,
        )
        return {
          name: `${spec.name}-${key}`,
          path: each.path ?? '',
          prune: each.prune ?? false,
          force: each.force ?? false,
          wait: each.wait,
          dependsOn: each.dependsOn?.map((other) => `${spec.name}-${other}`),
          ...withSecretsNamed(
            spec,
            side.secretKeys,
            Object.fromEntries(variables),
            each.postBuild?.substituteFrom,
          ),
        }
      }),
    }
  }

  /** Each distinct render goes into the file once. */
  #save(render: Render, title: string, { withheld }: Facts): void {
    const digest = createHash('sha256').update(JSON.stringify(render)).digest('hex')
    if (this.#saved.has(digest)) return
    this.#saved.add(digest)
    this.file ??= join(this.machine.tempFolder, `azure-gitops-${randomUUID()}.yaml`)
    appendFileSync(this.file, this.redactor.text(manifestsYaml(render, title, withheld)))
  }
}

function isUnread(render: Render | undefined, ids: readonly string[]): boolean {
  return (render?.kustomizations ?? []).some(
    (it) => ids.includes(it.id) && it.outcome === 'not-checked',
  )
}

function areAlike([first, ...others]: readonly Subject[]): boolean {
  return others.every(
    ({ artifact, configuration }) =>
      JSON.stringify(configuration) === JSON.stringify(first?.configuration) &&
      first?.artifact.hasFilesOf(artifact),
  )
}

/** The step's credential is for the desired source, and goes to no other host. */
function remoteFor({ configuration: { source } }: Side, request: CheckRequest): Remote | undefined {
  if (!source.url) return undefined
  const isSameHost = hostOf(source.url) === hostOf(request.desired.configuration.source.url)
  return isSameHost
    ? remoteOf({ ...request.desired.configuration.source, url: source.url }, request.spec)
    : remoteOf(source)
}
