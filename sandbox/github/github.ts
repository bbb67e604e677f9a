import { createHash } from 'node:crypto'
import { type Context, Hono } from 'hono'
import type { Sources } from '../sources/sources.js'
import { createCommits, NOT_FOUND, SERVER_URL } from './commits.js'
import { Oidc } from './oidc.js'
import { createPullRequests, type PullRequests } from './pull-requests.js'
import type { Account } from './rest.js'

type Scope = 'contents' | 'pull-requests' | 'issues' | 'deployments' | 'id-token'

/** A job's `permissions`. */
export type Permissions = Record<Scope, 'none' | 'read' | 'write'>

const HOUR = 3_600_000

/** GitHub as a job sees it: one token, with its permissions and its hourly quota. */
export class GitHub {
  readonly app = new Hono()
  readonly oidc: Oidc
  readonly pullRequests: PullRequests
  /** The job's `GITHUB_TOKEN`. */
  readonly token = 'ghs_sandboxJobToken000000000000000000000'
  /** A personal access token has a `User` for its owner. */
  tokenOwner: Account = { login: 'github-actions[bot]', type: 'Bot' }
  readonly permissions: Permissions = {
    contents: 'read',
    'pull-requests': 'write',
    issues: 'none',
    deployments: 'write',
    'id-token': 'write',
  }
  /** Requests an hour. */
  rateLimit = 1000
  /** While true, the API answers 503. */
  isDown = false
  /** `owner/name` of the repository that the token is for. Other private ones are hidden from it. */
  tokenRepository: string | undefined
  #quota = { used: 0, resetsAt: 0 }
  readonly #now: () => number
  readonly #sources: Sources

  constructor({ now, sources }: { now: () => number; sources: Sources }) {
    this.#now = now
    this.#sources = sources
    this.oidc = new Oidc(now)
    this.pullRequests = createPullRequests({
      now,
      sources,
      repositoryOf: (fullName) => {
        const url = `${SERVER_URL}/${fullName}`
        return sources.find(url) && { id: this.repositoryId(fullName), url }
      },
      callerOf: () => ({ ...this.tokenOwner, permissions: this.permissions }),
    })
    this.app.use(async (c, next) => this.#admit(c) ?? this.#authorize(c) ?? next())
    this.app.route('/', this.pullRequests.app)
    this.app.route('/', createCommits(sources))
    this.app.notFound((c) => c.json(NOT_FOUND, 404))
  }

  repositoryId(fullName: string): number {
    return createHash('sha1').update(fullName.toLowerCase()).digest().readUIntBE(0, 3)
  }

  #admit(c: Context): Response | undefined {
    if (this.isDown) return c.json({ message: 'Service Unavailable' }, 503)
    const offered = c.req.header('authorization')?.replace(/^(token|bearer) /i, '')
    if (offered !== undefined && offered !== this.token) {
      return c.json({ message: 'Bad credentials', status: '401' }, 401)
    }
    const now = this.#now()
    if (now >= this.#quota.resetsAt) this.#quota = { used: 0, resetsAt: now + HOUR }
    this.#quota.used += 1
    c.header('x-ratelimit-limit', String(this.rateLimit))
    c.header('x-ratelimit-remaining', String(Math.max(0, this.rateLimit - this.#quota.used)))
    c.header('x-ratelimit-reset', String(Math.ceil(this.#quota.resetsAt / 1000)))
    if (this.#quota.used <= this.rateLimit) return undefined
    return c.json({ message: 'API rate limit exceeded for installation.', status: '403' }, 403)
  }

  #authorize(c: Context): Response | undefined {
    const [, , owner, name, area] = c.req.path.split('/')
    const repository = `${owner}/${name}`.toLowerCase()
    const isRead = c.req.method === 'GET'
    const isPrivate = this.#sources.find(`${SERVER_URL}/${repository}`)?.isPrivate
    if (isRead && !isPrivate) return undefined
    const hasToken = c.req.header('authorization') !== undefined
    if (!hasToken && !isRead) return c.json({ message: 'Requires authentication' }, 401)
    const isOwn = (this.tokenRepository?.toLowerCase() ?? repository) === repository
    if (isPrivate && !(hasToken && isOwn)) return c.json(NOT_FOUND, 404)
    const isCode = !['pulls', 'issues', 'deployments'].includes(area ?? '')
    if (isOwn && !(isCode && this.permissions.contents === 'none')) return undefined
    return c.json({ message: 'Resource not accessible by integration', status: '403' }, 403)
  }
}
