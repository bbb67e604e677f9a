import { type History, HISTORY_SOURCE } from '../../../core/history.js'
import { Failure, type Problem, problemOf } from '../../../core/problem.js'
import { byHost, input } from '../../../core/wording.js'
import type { Context } from '../../resource.js'
import { type Configuration, pinOf, type Source } from '../model/configuration.js'
import { isRevision } from '../model/revision.js'
import type { Lineage } from './evidence.js'
import {
  builtFrom,
  fetchedRevision,
  isHeldByAppliedSource,
  type Snapshot,
} from '../model/snapshot.js'

type Asking = Pick<Context, 'history' | 'run' | 'log'>

interface Head {
  readonly commit?: string
  readonly problem?: Problem
  /** The repository has answered that it has no such ref. */
  readonly isGone?: boolean
}

/** Where each branch and tag pointed when a run first asked, so that its whole fleet gets one answer. */
const headsByRun = new WeakMap<History, Map<string, Promise<Head>>>()

/** What a Git source that follows a ref should be at, if the repository's history is known. */
export async function headOf(context: Asking, source: Source): Promise<string | undefined> {
  return (await lookUpHead(context, source)).commit
}

async function lookUpHead(
  { history, run }: Asking,
  { url, repositoryRef: { commit, tag, semver, branch } = {} }: Source,
): Promise<Head> {
  const repository = url && history.repositoryAt(url)
  if (!repository || commit || !(tag ?? branch) || (semver && !tag)) return {}
  const ref = tag ? `refs/tags/${tag}` : `refs/heads/${branch}`
  const isThisRun =
    repository === run?.repository && (tag ? tag === run.tag : branch === run.branch)
  const key = `${repository} ${ref}`
  const heads = headsByRun.get(history) ?? new Map<string, Promise<Head>>()
  const asked =
    heads.get(key) ?? askHead(history, repository, ref, isThisRun ? run.commit : undefined)
  headsByRun.set(history, heads.set(key, asked))
  return asked
}

async function askHead(
  history: History,
  repository: string,
  ref: string,
  fallback?: string,
): Promise<Head> {
  try {
    const commit = await history.resolve(repository, ref)
    if (commit) return { commit }
    const problem = {
      message: `${repository} has no ${ref}, so Flux cannot fetch it, whatever its last status says.`,
      remedy: `Restore it, or give a ${input('branch')} or ${input('tag')} that exists.`,
    }
    return { commit: fallback, problem, isGone: true }
  } catch (error) {
    const problem = {
      message: `${HISTORY_SOURCE} cannot say where ${ref} of ${repository} points, so no certain commit is awaited. ${problemOf(error).message}`,
      remedy: `Give ${input('revision')}, or ${byHost({ action: 'a `github-token` that can', terminal: 'let git' })} read that repository.`,
    }
    return fallback ? { commit: fallback } : { problem }
  }
}

export async function expectedRevision(
  context: Asking,
  asked: string | undefined,
  configuration: Configuration,
): Promise<string | undefined> {
  if (asked) return asked === 'any' ? undefined : asked
  const pin = pinOf(configuration)
  if (pin || configuration.sourceKind !== 'GitRepository') return pin
  const { commit, problem, isGone } = await lookUpHead(context, configuration.source)
  if (problem && isGone && !commit) throw new Failure(problem)
  if (problem) context.log.warn(problem)
  return commit
}

/** Whether `id` contains the expected commit and is where the configuration itself leads. */
export async function isSuccessor(
  history: History,
  configuration: Configuration,
  expected: string,
  id: string,
): Promise<boolean> {
  const { url = '', repositoryRef: { commit, tag, semver, branch } = {} } = configuration.source
  const repository = history.repositoryAt(url)
  if (!repository || configuration.sourceKind !== 'GitRepository' || (commit && commit !== id)) {
    return false
  }
  if (!(await history.contains(repository, id, expected))) return false
  if (commit || (semver && !tag)) return true
  return history.contains(repository, tag ? `refs/tags/${tag}` : `refs/heads/${branch}`, id)
}

/** While GitHub cannot say, a commit is `unanswered`, which is never green. The next poll asks again. */
export async function lineageOf(
  history: History,
  snapshot: Snapshot,
  expected: string | undefined,
): Promise<Lineage> {
  const { configuration, objects, synced } = snapshot
  const repository = history.repositoryAt(configuration.source.url ?? '')
  const unanswered = new Set<string>()
  /** The commits among `ids`, other than `commit` itself, that pass the test against it. */
  const commitsThatPass = async (
    ids: (string | undefined)[],
    commit: string | undefined,
    test: (id: string, commit: string, repository: string) => Promise<boolean>,
  ): Promise<Set<string>> => {
    if (!commit || !repository || commit.includes(':')) return new Set()
    const others = [...new Set(ids)].flatMap((id) =>
      !id || id.includes(':') || isRevision(id, commit) || isRevision(commit, id) ? [] : [id],
    )
    const answers = await Promise.all(
      others.map((id) =>
        test(id, commit, repository).catch(() => {
          unanswered.add(id)
          return false
        }),
      ),
    )
    return new Set(others.filter((_, index) => answers[index]))
  }
  const own = objects.flatMap(({ appliedBy, reading }) => (appliedBy ? [] : reading.revision?.id))
  const applied = objects
    .flatMap((object) => (object.appliedBy && builtFrom(object)) ?? [])
    .filter((id) => !isHeldByAppliedSource(snapshot, id))
  const charts = new Set(objects.map(({ reading }) => reading.chartRevision))
  const [successors, outdated] = await Promise.all([
    commitsThatPass([synced?.id, ...own], expected, (id, commit) =>
      isSuccessor(history, configuration, commit, id),
    ),
    commitsThatPass(
      applied,
      fetchedRevision(snapshot)?.id,
      async (id, commit, name) =>
        (await history.contains(name, commit, id)) ||
        (charts.has(id) && history.contains(name, id, commit)),
    ),
  ])
  return { successors, outdated, unanswered }
}
