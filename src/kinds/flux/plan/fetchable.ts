import { isDeepStrictEqual } from 'node:util'
import { Cancelled, ignoring } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { type ClusterContext, refuseApply } from '../../resource.js'
import { type Configuration, fluxLabel, type FluxSpec } from '../model/configuration.js'
import { isThisRepository } from '../model/repository.js'
import { shortId } from '../model/revision.js'
import { remoteOf } from './remote.js'

// A source that cannot fetch stays broken after the step, so what git can tell is asked before the write.

/**
 * Flux looks for a pinned commit on branches alone. For one that only its tag holds, this gives the
 * tag without the pin. It refuses a commit that has neither.
 */
export async function withFetchableRef(
  context: ClusterContext,
  spec: FluxSpec,
  desired: Configuration,
  live: Configuration | undefined,
): Promise<Configuration> {
  const { url = '', repositoryRef } = desired.source
  const { commit, branch, tag } = repositoryRef ?? {}
  if (!commit || branch || isDeepStrictEqual(repositoryRef, live?.source.repositoryRef)) {
    return desired
  }
  const { run, isPlan } = context
  if (isPlan && run?.baseBranch) return desired

  const home = isThisRepository(context, url) && run?.defaultBranch
  const isAtHome =
    home && (await ask(context.history.contains(run.repository, `refs/heads/${home}`, commit)))
  const history = isAtHome ? undefined : await context.gitHistory(remoteOf(desired.source, spec))
  const repository = history?.repositoryAt(url)
  if (!history || !repository || (await ask(history.isOnBranch(repository, commit))) !== false) {
    return desired
  }
  if (tag && (await ask(history.resolve(repository, `refs/tags/${tag}`))) === commit) {
    return { ...desired, source: { ...desired.source, repositoryRef: { tag } } }
  }
  const ownTag = run?.commit === commit ? run.tag : undefined
  refuseApply(context, {
    object: fluxLabel(spec.name),
    message: `No branch of ${url} holds ${shortId(commit)}, and Flux looks for a pinned commit on branches alone.`,
    remedy: `Push a branch that holds it, or give ${input('tag', ownTag ?? '<a tag of that commit>')} and no ${input('commit')}.`,
  })
  return desired
}

/** Nothing, if there is no answer. Flux then has the last word. */
function ask<T>(question: Promise<T>): Promise<T | undefined> {
  return ignoring(question, (failure) => !(failure instanceof Cancelled))
}

/**
 * Refuses a key that the Git host refuses, since Azure could not give back the one that it replaces.
 * False if the step has no such key, or git cannot try it from here.
 */
export async function isKeyAccepted(
  context: ClusterContext,
  spec: FluxSpec,
  { sourceKind, source }: Configuration,
): Promise<boolean> {
  const remote = remoteOf(source, spec)
  const key = remote.httpsKey ?? remote.sshPrivateKey
  if (!key || sourceKind !== 'GitRepository' || source.provider) return false
  const answer = await (await context.git()).tryKey(remote)
  if (answer === 'refused') {
    refuseApply(context, {
      object: fluxLabel(spec.name),
      message: `${remote.url} refuses the key in ${input(remote.httpsKey ? 'https-key' : 'ssh-private-key')}, so Flux could not fetch with it.`,
      remedy: 'Give a key that can read the repository, and has not expired. Nothing was written.',
    })
  }
  return answer === 'accepted'
}
