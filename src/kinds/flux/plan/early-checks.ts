import { hostOf, isSameRepository } from '../../../core/git-url.js'
import { Failure } from '../../../core/problem.js'
import type { RunContext } from '../../../core/run-context.js'
import { input } from '../../../core/wording.js'
import { compact } from '../../fields.js'
import type { ClusterContext } from '../../resource.js'
import { type Edit, type LiveConfiguration, needsReplacing, warnIfSuspended } from './change.js'
import {
  AZURE_DEFAULT_SECONDS,
  type Configuration,
  type FluxSpec,
  ownerOf,
  pinOf,
} from '../model/configuration.js'
import { checkGitHubApp, keysNotSupplied, storedKeysOf } from './credentials.js'
import { mentions } from './variables.js'
import { isThisRepository } from '../model/repository.js'
import { checkApiVersion } from './request.js'
import { shortId } from '../model/revision.js'
import { joinedNameProblem } from '../schema/names.js'
import { isHttpUrl } from '../schema/source-checks.js'
import { checkSecretVariables, protectedSettingsOf } from '../model/secret-variables.js'
import { checkSiblings } from './siblings.js'
import { headOf } from '../verdict/expected-revision.js'

const MAX_NAMESPACE_LENGTH = 63

export function checkOwner(spec: FluxSpec, live: Configuration | undefined): void {
  if (!spec.owner || !live || ownerOf(live.kustomizations) === spec.owner) return
  throw new Failure({
    message: `A configuration of this name exists, and is not this preview: its PREVIEW_OWNER is not ${spec.owner}. It was left alone.`,
    remedy: `Give the preview another ${input('name')}, or delete that configuration if nobody needs it.`,
  })
}

/** What would otherwise fail on the cluster minutes later, or do harm there. */
export async function checkDesired(context: ClusterContext, edit: Edit): Promise<void> {
  const { spec, live, desired, warn } = edit
  checkApiVersion(spec, desired)
  checkNamespace(edit)
  checkCredentials(context, edit)
  checkSecretVariables(spec, keysNotSupplied(edit))
  if (live) {
    warnOfEdits(context, live, edit)
    warnOfStaleVariables(live.configuration, edit)
    warnOfPinBesideSuspend(live.configuration, edit)
    await warnOfOtherSource(context, edit)
  }
  if (context.gatesOthers && !pinOf(desired)) {
    warn({
      message:
        'It is not pinned, so clusters that follow the same source fetch a new revision whatever their wave.',
      remedy: `Give ${input('commit')}, or a digest, so that the waves hold it back.`,
    })
  }
  const added = Object.keys(desired.kustomizations).filter(
    (key) =>
      live?.configuration.namespace !== desired.namespace ||
      !Object.hasOwn(live.configuration.kustomizations, key),
  )
  const tooLong = added.map((key) => joinedNameProblem(spec.name, key)).find(Boolean)
  if (tooLong) throw new Failure({ message: tooLong })
  await checkSiblings(context, edit, added)
}

/** Azure takes a namespace that Kubernetes cannot create. A live one is not ours to refuse. */
function checkNamespace({ live, desired: { namespace } }: Edit): void {
  if (namespace === live?.configuration.namespace) return
  if (namespace.length <= MAX_NAMESPACE_LENGTH && !namespace.includes('.')) return
  throw new Failure({
    message: `Kubernetes cannot create the namespace ${namespace}: a namespace has no dots, and at most ${MAX_NAMESPACE_LENGTH} characters.`,
    remedy: `Give another ${input('namespace')}.`,
  })
}

function checkCredentials(context: ClusterContext, edit: Edit): void {
  const { spec, live, desired } = edit
  const settings = spec.configurationProtectedSettings ?? {}
  const { url, localAuthRef, provider } = desired.source
  const isReplaced = live !== undefined && needsReplacing(live.configuration, desired)
  const misplaced = isHttpUrl(url) ? 'sshPrivateKey' : 'httpsKey'
  if (desired.sourceKind === 'GitRepository' && settings[misplaced]) {
    throw new Failure({
      message: `The URL is ${url}, for which Flux does not use ${misplaced}.`,
      remedy: 'Give an `ssh://` URL with an SSH key, or an `https://` URL with a token.',
    })
  }
  if (provider === 'GitHub') checkGitHubApp(isReplaced ? { ...edit, live: undefined } : edit)
  const hasCredential = localAuthRef || provider || Object.values(settings).some(Boolean)
  const isPrivate = context.run?.isPrivate && isThisRepository(context, url) && isHttpUrl(url)
  const wasReached =
    live &&
    !isReplaced &&
    (live.protectedKeys.length > 0 || isSameRepository(live.configuration.source.url, url))
  if (isPrivate && !hasCredential && !wasReached) {
    throw new Failure({
      message: `${context.run?.repository} is private, and the cluster would have no credential for it.`,
      remedy: `Give ${input('https-key')} (a token that can read it and outlives the job), or an SSH ${input('url')} with a deploy key.`,
    })
  }
}

function warnOfEdits({ log }: ClusterContext, live: LiveConfiguration, edit: Edit): void {
  const { spec, desired, warn } = edit
  const before = live.configuration
  for (const [key, { path, prune }] of Object.entries(desired.kustomizations)) {
    const oldPath = before.kustomizations[key]?.path
    if (!prune || oldPath === undefined || oldPath === path || spec.owner) continue
    warn({
      message: `The kustomization ${key} prunes, so moving its path from "${oldPath}" to "${path}" deletes whatever is not in the new one.`,
    })
  }
  const isRemoved = (key: string): boolean =>
    needsReplacing(before, desired) || !Object.hasOwn(desired.kustomizations, key)
  warnIfSuspended(log, spec.name, before, isRemoved)
  const keptKeys = storedKeysOf(before, live).filter(
    (key) => protectedSettingsOf(spec)[key] === undefined,
  )
  if (keptKeys.length > 0 && hostOf(before.source.url) !== hostOf(desired.source.url)) {
    warn({
      message: `The stored ${keptKeys.join(', ')} will now be sent to ${hostOf(desired.source.url)}. Set it to null to remove it.`,
    })
  }
  const interval = desired.source.syncIntervalInSeconds ?? 0
  if (
    pinOf(before) &&
    !pinOf(desired) &&
    interval > AZURE_DEFAULT_SECONDS &&
    !spec.source.syncIntervalInSeconds
  ) {
    warn({
      message: `It now follows a ref, but still fetches only every ${interval} seconds. Give ${input('sync-interval')} to shorten that.`,
    })
  }
}

// Warnings for a run that ends green although its commit is not what the cluster runs.

/** A step that names no source reads as "deploy this commit", but the live source may lead elsewhere. */
async function warnOfOtherSource(context: ClusterContext, edit: Edit): Promise<void> {
  const { spec, desired, warn } = edit
  const { url, repositoryRef = {} } = spec.source
  const namesSource =
    Object.keys(compact(repositoryRef)).length > 0 ||
    (url !== undefined && !isThisRepository(context, url)) ||
    (spec.sourceKind ?? 'GitRepository') !== 'GitRepository'
  const { run } = context
  if (!run || namesSource || spec.revision || desired.suspend || pinOf(desired)) return
  const followed = await otherSourceOf(context, run, desired)
  if (!followed) return
  warn({
    message: `It follows ${followed.what}, so this run does not deploy its own commit ${shortId(run.commit)}.`,
    remedy: `If that is meant, give \`${followed.input}\` to say so. Otherwise check ${input('name')}, or give ${followed.input === 'url' ? "this repository's `url` and " : ''}${input('commit')}.`,
    isProminent: true,
  })
}

async function otherSourceOf(
  context: ClusterContext,
  run: RunContext,
  { sourceKind, source }: Configuration,
): Promise<{ what: string; input: string } | undefined> {
  const { tag, semver, branch } = source.repositoryRef ?? {}
  if (sourceKind !== 'GitRepository' || !isThisRepository(context, source.url)) {
    return { what: source.url ?? 'another source', input: 'url' }
  }
  if (semver && !tag) return { what: `the newest tag in ${semver}`, input: `semver: '${semver}'` }
  // The plan of a pull request is about what merging it would do.
  const ownBranch = (context.isPlan ? run.baseBranch : undefined) ?? run.branch
  const isOwnRef = tag ? tag === run.tag : branch === ownBranch
  if (isOwnRef || (await headOf(context, source)) === run.commit) return undefined
  return tag
    ? { what: `the tag ${tag}`, input: `tag: ${tag}` }
    : { what: `the branch ${branch}`, input: `branch: ${branch}` }
}

/** A variable such as an image tag often holds the pinned commit, and must move with it. */
function warnOfStaleVariables(live: Configuration, { spec, desired, warn }: Edit): void {
  const left = pinOf(live)
  if (!left || left === pinOf(desired)) return
  const stale = Object.entries(desired.kustomizations).flatMap(([key, { postBuild }]) => {
    const given = { ...spec.kustomizations?.[key]?.postBuild?.substitute, ...spec.substitute }
    return Object.entries(postBuild?.substitute ?? {})
      .filter(([name, value]) => !Object.hasOwn(given, name) && mentions(value, left))
      .map(([name]) => name)
  })
  if (stale.length === 0) return
  const names = [...new Set(stale)].join(', ')
  warn({
    message: `The pin leaves ${shortId(left)}, but this run does not give ${names}, whose value still names that revision. An image with that tag keeps running.`,
    remedy: `Give ${names} in ${input('substitute')}.`,
    isProminent: true,
  })
}

/** Suspending and resuming through `apply` also deploys the run's commit, which few expect. */
function warnOfPinBesideSuspend(live: Configuration, { spec, desired, warn }: Edit): void {
  const [left, next] = [pinOf(live), pinOf(desired)]
  if (!next || left === next || (!live.suspend && !desired.suspend)) return
  // Without `suspend`, a run that waits is refused.
  if (spec.suspend === undefined && spec.waitForReconciliation) return
  const move = `moves the pin ${left ? `from ${shortId(left)} ` : ''}to ${shortId(next)}`
  warn({
    message: desired.suspend
      ? `It is left suspended, but this run also ${move}. Resuming will deploy that.`
      : `This run resumes it, and also ${move}, which deploys that.`,
    remedy: `${input('command', 'suspend')} and ${input('command', 'resume')} leave the pin alone. ${input('command', 'rollback')} goes back to a commit.`,
    isProminent: true,
  })
}
