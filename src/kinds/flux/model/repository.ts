import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import type { ClusterContext } from '../../resource.js'

export function thisRepositoryUrl({ run }: ClusterContext): string {
  if (run) return `${run.serverUrl}/${run.repository}`
  throw new Failure({
    message: 'There is no checkout to take the repository from.',
    remedy: `Give ${input('url')}, and ${input('commit')} or ${input('branch')}.`,
  })
}

export function isThisRepository({ history, run }: ClusterContext, url?: string): boolean {
  return run !== undefined && url !== undefined && history.repositoryAt(url) === run.repository
}
