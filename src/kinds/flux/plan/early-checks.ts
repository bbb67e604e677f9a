import { isSameRepository } from '../../../core/git-url.js'
import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import type { ClusterContext } from '../../resource.js'
import { refuseWithheld } from '../../withheld.js'
import { type Edit, type LiveConfiguration, needsReplacing } from './change.js'
import {
  AZURE_DEFAULT_SECONDS,
  type Configuration,
  type FluxSpec,
  ownerOf,
  pinOf,
} from '../model/configuration.js'
import type { FluxContext } from './manifests/request.js'
import { checkGitHubApp, keysNotSupplied } from './credentials.js'
import { isThisRepository } from '../model/repository.js'
import { checkApiVersion } from './request.js'
import { joinedNameProblem } from '../schema/names.js'
import { isHttpUrl, otherProtocolOf } from '../schema/source-checks.js'
import { checkSecretVariables } from '../model/secret-variables.js'
import { checkNewHost } from './new-host.js'
import { checkSiblings } from './siblings.js'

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
  checkNewHost(edit)
  checkSecretVariables(spec, keysNotSupplied(edit))
  for (const [key, { postBuild }] of Object.entries(desired.kustomizations)) {
    refuseWithheld(
      postBuild?.substitute,
      live?.configuration.kustomizations[key]?.postBuild?.substitute,
      `Give the value, in ${input('substitute-secrets')} if it is a secret.`,
    )
  }
  if (live) warnOfEdits(context, live, edit)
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
  const misplaced = otherProtocolOf(url).key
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

function warnOfEdits(context: FluxContext, live: LiveConfiguration, edit: Edit): void {
  const { spec, desired, warn } = edit
  const before = live.configuration
  for (const [key, { path, prune }] of Object.entries(desired.kustomizations)) {
    const oldPath = before.kustomizations[key]?.path
    if (!prune || oldPath === undefined || oldPath === path || spec.owner) continue
    // The check of manifests knows what that is.
    if (context.checkManifests) continue
    warn({
      message: `The kustomization ${key} prunes, so moving its path from "${oldPath}" to "${path}" deletes whatever is not in the new one.`,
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
