import { readFileSync } from 'node:fs'
import type { RunContext } from '../core/run-context.js'
import type { Runner } from './runner.js'

interface Repository {
  readonly id?: number
  readonly private?: boolean
  readonly default_branch?: string
}

interface Event {
  readonly repository?: Repository
  readonly pull_request?: {
    readonly number: number
    readonly head: { readonly ref: string; readonly sha: string; readonly repo?: Repository | null }
  }
}

export function readRunContext(env: Runner['env']): RunContext {
  const event: Event = env.GITHUB_EVENT_PATH
    ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'))
    : {}
  const { pull_request: pullRequest } = event
  const serverUrl = env.GITHUB_SERVER_URL || 'https://github.com'
  const repository = env.GITHUB_REPOSITORY ?? ''
  const repositoryId = env.GITHUB_REPOSITORY_ID ?? String(event.repository?.id ?? '')
  const refName = (prefix: string): string | undefined =>
    env.GITHUB_REF?.startsWith(prefix) ? env.GITHUB_REF.slice(prefix.length) : undefined
  return {
    serverUrl,
    apiUrl: env.GITHUB_API_URL || 'https://api.github.com',
    repository,
    repositoryId,
    isPrivate: event.repository?.private ?? false,
    defaultBranch: event.repository?.default_branch,
    eventName: env.GITHUB_EVENT_NAME ?? '',
    commit: pullRequest?.head.sha ?? env.GITHUB_SHA ?? '',
    branch: pullRequest?.head.ref ?? refName('refs/heads/'),
    tag: pullRequest ? undefined : refName('refs/tags/'),
    pullRequest: pullRequest && {
      number: pullRequest.number,
      // By id, since a name can be reused. A deleted fork has no repository.
      isFork: String(pullRequest.head.repo?.id) !== repositoryId,
    },
    runUrl: `${serverUrl}/${repository}/actions/runs/${env.GITHUB_RUN_ID ?? ''}`,
  }
}
