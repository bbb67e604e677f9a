import { posix } from 'node:path'
import { lossText } from '../core/change.js'
import { isSameRepository } from '../core/git-url.js'
import type { CommitMessage } from '../core/history.js'
import type { CheckedConfiguration } from '../core/manifests.js'
import { Cancelled, Failure, ignoring, type Problem } from '../core/problem.js'
import type { RunContext } from '../core/run-context.js'
import { bareInput, input } from '../core/wording.js'
import { commitsIn, lossRefusal, together, withConsent } from '../engine/consent.js'
import type { Intent } from '../engine/intent.js'
import type { Job, Services } from '../engine/job.js'
import { ManifestsChecks } from '../engine/manifests.js'
import { type Configuration, fluxLabel, type FluxSpec } from '../kinds/flux/model/configuration.js'
import { namespaceOf, settingsOf } from '../kinds/flux/plan/desired.js'
import type { ClusterFacts } from '../kinds/flux/plan/manifests/checker.js'
import { declaredFacts } from '../kinds/flux/plan/manifests/facts.js'
import {
  artifactOf,
  type CheckRequest,
  FORK,
  mergeOf,
  unreadable,
  type Version,
  versionAt,
} from '../kinds/flux/plan/manifests/request.js'
import type { SourceName } from '../manifests/render/root.js'
import type { Contents } from '../kinds/table.js'
import { commentOnRun } from '../previews/comments.js'

/** Takes the place of `${cluster.name}` and its kin. It fits a name, a path and a URL. */
const ANY_CLUSTER = 'any-cluster'

/** The two versions of this repository that are compared. */
interface Versions {
  readonly desired: Version
  readonly base?: Version
}

interface EnvironmentContents {
  readonly environment?: string
  readonly contents: Contents
}

/** Builds and compares manifests from the inputs alone, with no sign-in and no cluster. */
export function check(intent: Intent, services: Services): Job {
  const checks = new ManifestsChecks(intent, services)
  const results: CheckedConfiguration[] = []
  const notes: string[] = []
  commentOnRun(intent, services)

  async function checkOne(
    contents: Contents,
    ours: Versions | undefined,
    environment: string | undefined,
    baseSpecs: readonly FluxSpec[] | undefined,
  ): Promise<Problem | undefined> {
    const specs = contents.fluxConfigurations
    const refusals: (Problem | undefined)[] = []
    // In a terminal, with no base given, the question is whether the whole checkout is right.
    const isAudit = Boolean(services.run?.isLocal) && intent.manifests.base === undefined
    const shared: ClusterFacts = {
      ...declaredFacts(contents.extensions),
      kubernetesVersion: intent.manifests.kubernetesVersion,
      otherNamespaces: specs.map((each) => namespaceOf(each)),
      // If the base's config is not known, any setting may be new.
      isAudit: isAudit || (intent.configFile !== undefined && !baseSpecs),
      isReview: !isAudit,
    }
    for (const given of specs) {
      const own = given.name
        ? undefined
        : await checks.ownSource(await requestFor(given, ours, services))
      const spec = given.name ? given : named(given, own)
      const request = await (given.name && baseSpecs
        ? requestSince(baseSpecs, spec, ours, services)
        : requestFor(spec, ours, services))
      const defaultNamespace = given.name || own ? namespaceOf(spec) : undefined
      const facts = { ...shared, ...factsOf(spec, given), defaultNamespace }
      const { result, refusal } = await checks.check(request, facts, environment)
      results.push(result)
      const commits = (): Promise<CommitMessage[]> => commitsOf(request, services)
      const losses = await withConsent(result.check.dataLosses, intent.safety, commits)
      notes.push(...losses.flatMap((loss) => (loss.allowedBy ? lossText(loss) : [])))
      const unallowed = lossRefusal(losses, true)
      const problem = together(refusal, unallowed)
      refusals.push(problem && { ...problem, object: fluxLabel(spec.name) })
    }
    const problem = refusals.find(Boolean)
    return problem && environment
      ? { ...problem, object: `${problem.object} in ${environment}` }
      : problem
  }

  return {
    async run() {
      const all = contentsOf(intent)
      const isEmpty = all.every(({ contents }) => contents.fluxConfigurations.length === 0)
      if (intent.manifests.mode === 'false' || isEmpty) {
        const why = isEmpty
          ? 'there is no Flux configuration'
          : `${input('check-manifests')} is false`
        notes.push(`Nothing was checked: ${why}.`)
        services.log.info(notes.join())
        return { status: 'skipped' }
      }
      if (intent.openVariables?.length) {
        notes.push(
          `A stand-in took the place of ${intent.openVariables.join(', ')}, which no environment defines. ${input('variables')} gives a value.`,
        )
      }
      const ours = services.run && (await versionsOf(services.run, intent, services))
      const atBase = await ignoring(
        contentsAtBase(intent, ours?.base, services),
        (error) => !(error instanceof Cancelled),
      )
      let problem: Problem | undefined
      for (const { contents, environment } of all) {
        const before = atBase?.find((each) => each.environment === environment)
        const found = await checkOne(
          contents,
          ours,
          environment,
          before?.contents.fluxConfigurations,
        )
        problem ??= found
      }
      return { status: problem ? 'failed' : 'checked', problem }
    },
    details: () => ({ ...checks.details(results), notes: [...new Set(notes)] }),
  }
}

function contentsOf(intent: Intent): EnvironmentContents[] {
  return (intent.environments ?? [intent]).map(({ environment, contents }) => ({
    environment,
    contents: contents.fill({ fallback: ANY_CLUSTER }),
  }))
}

/** What the config file declared at the base, since a change may edit paths and variables there. */
async function contentsAtBase(
  { configFile }: Intent,
  base: Version | undefined,
  services: Services,
): Promise<EnvironmentContents[] | undefined> {
  const { run } = services
  if (!configFile || !base || !run) return undefined
  const git = await services.git()
  const url = ownUrlOf(run)
  const remote = url ? { url } : undefined
  const commit =
    'commit' in base
      ? base.commit
      : 'ref' in base && remote && (await git.resolve(base.ref, remote))
  if (!commit) return undefined
  const snapshot = await git.commit(commit, remote)
  const path = posix.join(await git.workspacePrefix(), configFile.path)
  if (snapshot.entries.get(path)?.type !== 'file') return undefined
  return contentsOf(configFile.intentWith(await snapshot.read(path)))
}

/** The base is built with its own settings. */
async function requestSince(
  baseSpecs: readonly FluxSpec[],
  spec: FluxSpec,
  ours: Versions | undefined,
  services: Services,
): Promise<CheckRequest> {
  const before = baseSpecs.find(({ name }) => name === spec.name)
  // A variable that leaves `substitute` keeps its live value, unless `kustomizations` replaces all.
  const kept = spec.kustomizations ? undefined : before?.substitute
  const merged = { ...spec, substitute: kept ? { ...kept, ...spec.substitute } : spec.substitute }
  const request = await requestFor(merged, ours, services)
  if (!request.running) return request
  return {
    ...request,
    running: before ? (await requestFor(before, ours, services)).running : 'nothing',
  }
}

function ownUrlOf(run: RunContext | undefined): string | undefined {
  return run?.repository ? `${run.serverUrl}/${run.repository}` : undefined
}

/** The commits between the two versions that are compared. */
async function commitsOf(
  { desired: { version, configuration }, running }: CheckRequest,
  services: Services,
): Promise<CommitMessage[]> {
  if (typeof running !== 'object') return []
  const [base, head] = [running.version, version].map((each) => {
    if ('merge' in each) return each.merge.head
    return 'commit' in each ? each.commit : 'ref' in each ? each.ref : undefined
  })
  if (!base) return []
  if (!head) return (await services.git()).messagesInWorkspace(base)
  return commitsIn([{ remote: { url: configuration.source.url ?? '' }, base, head }], services)
}

async function versionsOf(run: RunContext, intent: Intent, services: Services): Promise<Versions> {
  let desired: Version = { commit: run.commit }
  if (run.isLocal) desired = { isWorkingTree: true }
  else if (run.pullRequest?.isFork && run.eventName !== 'pull_request') desired = FORK
  else if (run.baseBranch) desired = await mergeOf(services, run)

  const { base: asked } = intent.manifests
  if (asked) return { desired, base: { commit: await commitNamed(asked, run, services) } }
  const commit = 'merge' in desired ? desired.merge.base : run.commitBeforePush
  if (commit) return { desired, base: { commit } }
  return { desired, base: run.baseBranch ? { ref: `refs/heads/${run.baseBranch}` } : undefined }
}

async function commitNamed(name: string, run: RunContext, services: Services): Promise<string> {
  if (/^[0-9a-f]{40}$/i.test(name)) return name.toLowerCase()
  const git = await services.git()
  // A workflow's checkout is often shallow, and has no branch but its own.
  const commit =
    (await ignoring(git.resolveInWorkspace(name), (error) => !(error instanceof Cancelled))) ??
    (run.isLocal
      ? undefined
      : await services.history.resolve(run.repository, name.replace(/^origin\//, '')))
  if (commit) return commit
  throw new Failure({
    object: bareInput('base'),
    message: `${name} is no commit, branch or tag of this repository.`,
    remedy:
      'Check the spelling. An expression such as `HEAD~1` needs a checkout that reaches that far.',
  })
}

async function requestFor(
  spec: FluxSpec,
  ours: Versions | undefined,
  services: Services,
): Promise<CheckRequest> {
  const { run } = services
  const ownUrl = ownUrlOf(run)
  const { url = ownUrl, repositoryRef = {} } = spec.source
  const configuration: Configuration = {
    ...settingsOf({ prune: true, ...spec, suspend: false }),
    sourceKind: spec.sourceKind ?? 'GitRepository',
    source: { ...spec.source, url, repositoryRef: undefined },
  }
  const request = (version: Version, base?: Version): CheckRequest => ({
    spec,
    desired: { configuration, version },
    running: base && { configuration, version: base },
  })
  if (configuration.sourceKind === 'OCIRepository') {
    return request(whyUnknown(spec, configuration) ?? artifactOf(spec, spec.source))
  }
  if (configuration.sourceKind !== 'GitRepository') return request(unreadable(configuration))
  if (!run && !url) {
    throw new Failure({
      message: 'There is no checkout to take the repository from.',
      remedy: `Run it in a Git repository, or give ${input('url')} with ${input('commit')} or ${input('branch')}.`,
    })
  }
  const obstacle = whyUnknown(spec, configuration)
  if (obstacle) return request(obstacle)
  if (ours && isSameRepository(url, ownUrl)) {
    return { ...request(ours.desired, ours.base), isOurs: true }
  }
  return request((await versionAt(services, url ?? '', repositoryRef)) ?? unreadable(configuration))
}

function whyUnknown(
  spec: FluxSpec,
  { source, kustomizations }: Configuration,
): Version | undefined {
  const paths = Object.values(kustomizations).map(({ path }) => path)
  const isOpen = spec.path === undefined && !spec.kustomizations
  if (!isOpen && ![source.url, ...paths].join().includes(ANY_CLUSTER)) return undefined
  const obstacle = {
    message: 'Only the cluster can tell which folder it applies.',
    remedy: `Give ${input('path')} with no \`\${cluster.…}\` in it, or use ${input('command', 'plan')}.`,
  }
  return { obstacle }
}

/** Where the manifests do not name their source, any name will do, and the folder's reads best. */
function named(spec: FluxSpec, own: SourceName | undefined): FluxSpec {
  const name = own?.name ?? spec.path?.match(/\w[\w-]*/g)?.at(-1) ?? 'manifests'
  return { ...spec, name, namespace: spec.namespace ?? own?.namespace }
}

/** What the inputs leave out stays as it is on the cluster, and so is not known. */
function factsOf(
  spec: FluxSpec,
  { namespace, scope, prune, kustomizations }: FluxSpec,
): ClusterFacts {
  const isNamespaceKnown = namespace !== undefined && !namespace.includes(ANY_CLUSTER)
  const id = `${namespaceOf(spec)}/${spec.name}-app`
  return {
    ...(isNamespaceKnown && { namespace, scope }),
    unknownPrune: prune === undefined && !kustomizations ? [id] : [],
    unknownVariables: kustomizations ? [] : [id],
    isUnknown: (value) => value.includes(ANY_CLUSTER),
  }
}
