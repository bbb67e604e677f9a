import { type Inputs, REPOSITORY_URL } from '../../../../support/world.js'
import { type CommitName, NAME, placeOf } from './commits.js'
import type { History, Wish } from './history.js'

export const REGISTRY = 'oci://registry.example/shop'
const PASSWORD = 'read-only-token'

/** The ids of the line's commits, or the digests of those that were pushed to a registry. */
export type Revisions = Record<CommitName, string>

export const tagOf = (commit: CommitName) => `v${commit.replace(/\W+/g, '-')}`

function kustomizationsOf({ keys, unchecked, seconds }: History, wish: Wish, hasIntervals = true) {
  const substituteFrom = [{ kind: 'ConfigMap', name: 'vars', optional: true }]
  const entryOf = (key: string) => ({
    path: key === 'app' ? wish.path : `./${key}`,
    prune: true,
    wait: !unchecked.includes(key),
    ...(hasIntervals && {
      syncIntervalInSeconds: seconds.recheck,
      timeoutInSeconds: seconds.timeout,
      retryIntervalInSeconds: seconds.retry ?? seconds.recheck,
    }),
    ...(key !== 'infra' && keys.includes('infra') && { dependsOn: ['infra'] }),
    ...(key === 'app' && { postBuild: { substitute: { TAG: wish.tag } } }),
    // Without any variable, Flux would leave `${VERSION:=none}` as it stands.
    ...(key === 'vars' && { postBuild: { substitute: { UNUSED: 'none' }, substituteFrom } }),
  })
  return Object.fromEntries(keys.map((key) => [key, entryOf(key)]))
}

/** The step's `with:`. `head` is the commit whose push started the job. */
export function inputsOf(history: History, revisions: Revisions, head: CommitName): Inputs {
  const { ref, step, keys, past, seconds, alwaysWrites, disturbance } = history
  const { commit, path, tag } = step.wish
  const common = {
    name: NAME,
    'check-manifests': history.skipsCheck ? false : undefined,
    'poll-interval': history.pollSeconds && `${history.pollSeconds}s`,
    'wait-for': history.waitsForApp ? 'app' : undefined,
    deadline: disturbance?.kind === 'agent dies' ? '15m' : undefined,
  }
  if (step.command === 'wait') {
    const digest = ref === 'oci tag' ? revisions[commit] : undefined
    return { ...common, command: 'wait', revision: step.anyRevision ? 'any' : digest }
  }
  const pin = placeOf(commit) < placeOf(head) && { commit: revisions[commit] }
  const source = {
    commit: pin,
    'pushed tag': pin,
    branch: { branch: 'main', 'sync-interval': `${seconds.fetch}s`, ...pin },
    tag: { tag: tagOf(commit) },
    'oci tag': { 'source-kind': 'oci', url: REGISTRY, tag: tagOf(commit) },
  }[ref]
  const isFlat = keys.length === 1 && past.length > 0
  return {
    ...common,
    ...source,
    ...(isFlat
      ? { path, substitute: { TAG: tag } }
      : { kustomizations: kustomizationsOf(history, step.wish, !history.leavesIntervals) }),
    ...(alwaysWrites && ref !== 'oci tag' && { 'https-user': 'git', 'https-key': PASSWORD }),
    rollback: history.rollsBack || undefined,
  }
}

/** What somebody else writes to deploy a wish. */
export function propertiesOf(history: History, revisions: Revisions, wish: Wish) {
  const { ref, seconds } = history
  const repositoryRef =
    ref === 'tag' || ref === 'oci tag'
      ? { tag: tagOf(wish.commit) }
      : { branch: 'main', ...(ref !== 'branch' && { commit: revisions[wish.commit] }) }
  const source = { repositoryRef, syncIntervalInSeconds: seconds.fetch }
  return {
    namespace: NAME,
    ...(ref === 'oci tag'
      ? { sourceKind: 'OCIRepository', ociRepository: { url: REGISTRY, ...source } }
      : {
          gitRepository: { url: REPOSITORY_URL, httpsUser: 'git', ...source },
          configurationProtectedSettings: { httpsKey: btoa(PASSWORD) },
        }),
    kustomizations: kustomizationsOf(history, wish),
  }
}
