import type { History } from '../../core/history.js'
import type { Behind, ConfigurationState } from '../../core/overview.js'
import { headline, problemOf } from '../../core/problem.js'
import { shortId } from '../../kinds/flux/model/revision.js'

export type Measure = (state: ConfigurationState) => Promise<Behind>

/** Asks once for each revision and branch, so that a whole fleet gets one answer, even a failure. */
export function measureBehind(history: History): Measure {
  const answers = new Map<string, Promise<Behind>>()
  return async ({ url = '', branch, revision }) => {
    if (!branch) return { unknown: 'The source names no branch.' }
    if (!revision) return { unknown: 'Azure does not show one revision as applied.' }
    const repository = history.repositoryAt(url)
    if (!repository) return { unknown: 'The repository is not on this GitHub.' }
    const key = `${repository} ${branch} ${revision}`
    const answer = answers.get(key) ?? compare(history, repository, branch, revision)
    answers.set(key, answer)
    return answer
  }
}

async function compare(
  history: History,
  repository: string,
  branch: string,
  revision: string,
): Promise<Behind> {
  try {
    const head = await history.resolve(repository, `refs/heads/${branch}`)
    if (!head) return { unknown: `${repository} has no branch ${branch}.` }
    const commits = await history.commitsBehind(repository, head, revision)
    if (commits === undefined) {
      return {
        unknown: `${repository} has no commit ${shortId(revision)} that shares a history with ${branch}.`,
      }
    }
    return { commits, isOnBranch: await history.contains(repository, head, revision) }
  } catch (error) {
    return { unknown: `${repository} cannot be read. ${headline(problemOf(error))}` }
  }
}
