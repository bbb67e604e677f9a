import type { LateValues } from '../config/placeholders.js'
import type { Problem } from '../core/problem.js'
import { bareInput, input } from '../core/wording.js'
import type { Intent } from '../engine/intent.js'
import type { BeforeWrite, Work } from '../engine/task.js'
import { sameText } from '../kinds/fields.js'
import type { FluxSpec, Kustomization } from '../kinds/flux/model/configuration.js'
import type { PullRequest } from '../services/github/pull-requests.js'
import { type PreviewId, previewName, previewOwner } from './formats.js'

/** A preview, and the pull request's head that it is to run. */
export interface PreviewSource {
  readonly id: PreviewId
  readonly branch: string
  readonly commit: string
  isThisRepository(url: string): boolean
}

/** What the inputs mean for one preview on one cluster. */
export interface PreviewShape {
  readonly spec: FluxSpec & { readonly namespace: string }
  readonly url?: string
  /** The `commit` input, where it says which head of the pull request the run was meant for. */
  readonly givenHead?: string
  readonly warnings: readonly Problem[]
}

export function shapePreview(
  intent: Intent,
  source: PreviewSource,
  cluster: LateValues['cluster'],
): PreviewShape {
  const { id, branch, commit } = source
  const name = previewName(id)
  const values = { cluster, pr: { number: id.pullRequest }, preview: { name } }
  // The inputs were checked to hold exactly one.
  const [{ path, prune, ...given }] = intent.contents.fill(values).fluxConfigurations as [FluxSpec]
  const url = intent.pullRequests.previewUrl?.fill(values)
  const namespace = given.namespace ?? name
  const variables = {
    PR_NUMBER: String(id.pullRequest),
    PREVIEW_NAME: name,
    PREVIEW_NAMESPACE: namespace,
    PREVIEW_HOST: url === undefined ? '' : new URL(url).hostname,
    COMMIT_SHA: commit,
    PREVIEW_OWNER: previewOwner(id),
  }
  // Always the whole set, so that nothing lingers from the inputs of an earlier push.
  const kustomizations = given.kustomizations ?? { app: { path, prune } }
  const isPinned = followsPullRequest(given, source)
  return {
    spec: {
      ...given,
      name,
      namespace,
      scope: given.scope ?? 'namespace',
      source: isPinned ? { ...given.source, repositoryRef: { branch, commit } } : given.source,
      kustomizations: Object.fromEntries(
        Object.entries(kustomizations).map(([key, entry]) => [key, { ...entry, prune: true }]),
      ),
      substitute: { ...given.substitute, ...variables },
      owner: variables.PREVIEW_OWNER,
    },
    url,
    givenHead: isPinned ? given.source.repositoryRef?.commit : undefined,
    warnings: warningsAbout(given, Object.values(kustomizations), variables),
  }
}

/** The Intent that `apply` needs to deploy the preview. */
export function deploymentOf(intent: Intent, source: PreviewSource): Intent {
  const prefix = `${source.id.service}/`
  return {
    ...intent,
    contents: {
      needsClusterDetails: previewNeedsDetails(intent),
      fill: ({ cluster }) => ({
        extensions: [],
        fluxConfigurations: [shapePreview(intent, source, cluster).spec],
      }),
    },
    waiting: {
      ...intent.waiting,
      waitFor: intent.waiting.waitFor.map((name) =>
        name.startsWith(prefix) ? name.slice(prefix.length) : name,
      ),
    },
  }
}

/** The Intent that `delete` needs to remove the preview: from every cluster at once, and nothing else. */
export function removalOf(intent: Intent, id: PreviewId): Intent {
  const everything = { amount: 100, isPercentage: true }
  const spec = {
    name: previewName(id),
    owner: previewOwner(id),
    source: {},
    dependsOn: [],
    waitForReconciliation: true,
  }
  return {
    ...intent,
    contents: {
      needsClusterDetails: false,
      fill: () => ({ extensions: [], fluxConfigurations: [spec] }),
    },
    waiting: { ...intent.waiting, waitFor: [] },
    fleet: {
      ...intent.fleet,
      waves: { by: 'size', sizes: [everything] },
      bakeTimeMs: 0,
      maxFailures: everything,
    },
  }
}

export function previewNeedsDetails({ contents, pullRequests }: Intent): boolean {
  return contents.needsClusterDetails || pullRequests.previewUrl?.needsClusterDetails === true
}

/** Another repository, another kind of source or another ref is the user's choice, and stays. */
function followsPullRequest({ sourceKind, source }: FluxSpec, head: PreviewSource): boolean {
  const { branch = head.branch, tag, semver } = source.repositoryRef ?? {}
  return (
    (sourceKind ?? 'GitRepository') === 'GitRepository' &&
    (source.url === undefined || head.isThisRepository(source.url)) &&
    branch === head.branch &&
    !tag &&
    !semver
  )
}

function warningsAbout(
  given: FluxSpec,
  kustomizations: readonly Kustomization[],
  variables: Readonly<Record<string, string>>,
): Problem[] {
  const warnings: Problem[] = []
  if (given.scope === 'cluster') {
    warnings.push({
      object: bareInput('scope'),
      message:
        "With `cluster`, a preview can take over another environment's objects, and prune them when it is removed.",
      remedy: `Leave ${input('scope')} out, and put \`namespace: \${PREVIEW_NAMESPACE}\` in the overlay.`,
    })
  }
  if (kustomizations.some(({ prune }) => prune === false)) {
    warnings.push({
      object: bareInput('prune'),
      message: 'A preview always prunes, or its workloads would outlive it. `false` is ignored.',
    })
  }
  const substitutes = [
    given.substitute,
    given.substituteSecrets,
    ...kustomizations.map((k) => k.postBuild?.substitute),
  ]
  for (const [name, value] of Object.entries(variables)) {
    if (substitutes.every((substitute) => (substitute?.[name] ?? value) === value)) continue
    warnings.push({
      object: bareInput('substitute'),
      message: `A preview sets ${name} itself, so the value given for it is ignored.`,
    })
  }
  return warnings
}

/** Why the pull request should have no preview, as the end of a sentence. Nothing if it should have one. */
export function whyUnwanted(pullRequest: PullRequest, intent: Intent): string | undefined {
  const { previewLabel } = intent.pullRequests
  const { number, isOpen, labels } = pullRequest
  if (!isOpen) return `pull request #${number} is closed`
  if (previewLabel === undefined || labels.some((label) => sameText(label, previewLabel))) {
    return undefined
  }
  return `pull request #${number} does not have the label "${previewLabel}"`
}

/**
 * Looks at the pull request again before each write to the preview. Minutes can pass before one
 * (Flux is installed, an operation is joined), and a later run may have acted by then.
 */
export function whilePullRequest(
  number: number,
  isStillWanted: (work: Work) => Promise<boolean>,
): BeforeWrite {
  const superseded = `Pull request #${number} changed while this run was under way, so the preview is left to the run for that change.`
  return async (resource, work) =>
    resource.isImplicit || (await isStillWanted(work)) ? undefined : { superseded }
}
