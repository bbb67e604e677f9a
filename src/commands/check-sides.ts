import { posix } from 'node:path'
import { isSameRepository } from '../core/git-url.js'
import { Cancelled, Failure, ignoring } from '../core/problem.js'
import type { RunContext } from '../core/run-context.js'
import { bareInput, input } from '../core/wording.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { type Configuration, type FluxSpec } from '../kinds/flux/model/configuration.js'
import { settingsOf } from '../kinds/flux/plan/desired.js'
import {
  artifactOf,
  type CheckRequest,
  FORK,
  mergeOf,
  unreadable,
  type Version,
  versionAt,
} from '../kinds/flux/plan/manifests/request.js'
import type { Contents } from '../kinds/table.js'

// What `check` compares: the commits, and the settings that each is built with.

/** Takes the place of `${cluster.name}` and its kin. It fits a name, a path and a URL. */
export const ANY_CLUSTER = 'any-cluster'

/** The two versions of this repository that are compared. */
export interface Versions {
  readonly desired: Version
  readonly base?: Version
}

interface EnvironmentContents {
  readonly environment?: string
  readonly contents: Contents
}

export function contentsOf(intent: Intent): EnvironmentContents[] {
  return (intent.environments ?? [intent]).map(({ environment, contents }) => ({
    environment,
    contents: contents.fill({ fallback: ANY_CLUSTER }),
  }))
}

/** What the config file declared at the base, since a change may edit paths and variables there. */
export async function contentsAtBase(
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
export async function requestSince(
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

export async function versionsOf(
  run: RunContext,
  intent: Intent,
  services: Services,
): Promise<Versions> {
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

export async function requestFor(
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
