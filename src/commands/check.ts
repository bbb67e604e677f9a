import { lossText } from '../core/change.js'
import type { CommitMessage } from '../core/history.js'
import type { CheckedConfiguration } from '../core/manifests.js'
import { Cancelled, ignoring, type Problem } from '../core/problem.js'
import { input } from '../core/wording.js'
import { commitsIn, lossRefusal, together, withConsent } from '../engine/consent.js'
import type { Intent } from '../engine/intent.js'
import type { Job, Services } from '../engine/job.js'
import { ManifestsChecks } from '../engine/manifests.js'
import { fluxLabel, type FluxSpec } from '../kinds/flux/model/configuration.js'
import { namespaceOf } from '../kinds/flux/plan/desired.js'
import type { ClusterFacts } from '../kinds/flux/plan/manifests/checker.js'
import { declaredFacts } from '../kinds/flux/plan/manifests/facts.js'
import { type CheckRequest } from '../kinds/flux/plan/manifests/request.js'
import type { SourceName } from '../manifests/render/root.js'
import type { Contents } from '../kinds/table.js'
import { commentOnRun } from '../previews/comments.js'
import {
  ANY_CLUSTER,
  contentsAtBase,
  contentsOf,
  requestFor,
  requestSince,
  type Versions,
  versionsOf,
} from './check-sides.js'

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
