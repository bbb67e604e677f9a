import * as z from 'zod'
import { gitHubRepository } from '../../core/git-url.js'
import { Cancelled, Failure } from '../../core/problem.js'
import { type Release, wasHealthy } from '../../core/release.js'
import type { RunContext } from '../../core/run-context.js'
import { isRed } from '../../core/status.js'
import { byHost } from '../../core/wording.js'
import { Memo } from '../cache.js'
import { problemWith } from './errors.js'
import type { GitHub } from './github.js'
import {
  MAX_LISTED_CLUSTERS,
  PAYLOAD,
  type Payload,
  RELEASE_FORMAT_VERSION,
  shortDigest,
  taskOf,
} from './release-format.js'

const DEPLOYMENTS = '/repos/{owner}/{repo}/deployments'
const PAGE_SIZE = 100
/** Of the configuration's records in all environments, and then as many of this one's alone. */
const MAX_PAGES = 5

const DEPLOYMENT = z.object({
  id: z.number(),
  sha: z.string(),
  environment: z.string(),
  payload: z.unknown().optional(),
  creator: z.object({ login: z.string() }).nullish(),
})
const PAGE = z.array(DEPLOYMENT)

type Deployment = z.infer<typeof DEPLOYMENT>

/** The clusters that a run is for. */
export interface ReleaseTarget {
  /** Names the GitHub environment. */
  readonly environment: string
  /** The same text for the same way of selecting them. */
  readonly selection: string
  clusterIds(): Promise<readonly string[]>
}

/** The releases on one target, as GitHub Deployments of this repository. */
export class ReleaseRecords {
  readonly #pages = new Memo<Promise<Deployment[]>>()

  constructor(
    private readonly github: GitHub,
    private readonly context: RunContext | undefined,
    private readonly target: ReleaseTarget,
  ) {}

  async read(name: string, isEnough: (records: readonly Release[]) => boolean): Promise<Release[]> {
    const found = new Map<number, Release>()
    const newestFirst = (): Release[] => [...found].sort(([a], [b]) => b - a).map(([, it]) => it)
    for (const environment of [undefined, this.target.environment]) {
      for (let page = 1; page <= MAX_PAGES; page++) {
        const key = JSON.stringify([name, environment, page])
        const deployments = await this.#pages.get(key, () => this.#list(name, environment, page))
        const own = new Set((await this.target.clusterIds()).map(idDigest))
        for (const deployment of deployments) {
          const release = this.#trusted(deployment, name, own)
          if (release) found.set(deployment.id, release)
        }
        if (deployments.length < PAGE_SIZE || isEnough(newestFirst())) return newestFirst()
      }
    }
    return newestFirst()
  }

  async write(name: string, release: Release, clusterIds: readonly string[]): Promise<void> {
    const { github, target } = this
    const run = this.#run()
    const clusters = clusterIds.length > MAX_LISTED_CLUSTERS ? [] : clusterIds.map(idDigest)
    const payload = {
      ...{ version: RELEASE_FORMAT_VERSION, configuration: name, ...release },
      target: { selection: shortDigest(target.selection), clusters },
    }
    const deployment = {
      ref: this.#isOfThisRepository(release) ? release.commit : run.commit,
      task: taskOf(name),
      environment: target.environment,
      payload,
      // By default GitHub would merge into the branch, and demand that this very job has passed.
      ...{ auto_merge: false, required_contexts: [] },
    }
    const findCreated = async (): Promise<Deployment | undefined> =>
      (await this.#list(name, target.environment, 1)).find(
        (each) => PAYLOAD.safeParse(each.payload).data?.at === release.at,
      )
    try {
      const { id } = await github.create(DEPLOYMENT, `POST ${DEPLOYMENTS}`, deployment, findCreated)
      const otherState = isRed(release.status) ? 'failure' : 'inactive'
      await github.request(z.object({}), `POST ${DEPLOYMENTS}/{deployment_id}/statuses`, {
        deployment_id: id,
        state: wasHealthy(release) || release.status === 'applied' ? 'success' : otherState,
        description: `${release.command} of ${name}: ${release.status}`,
        log_url: release.runUrl,
        // It would retire the environment's other configurations too.
        auto_inactive: false,
      })
    } catch (error) {
      throw failureOver(error, 'deployments: write')
    }
  }

  async #list(name: string, environment: string | undefined, page: number): Promise<Deployment[]> {
    this.#run()
    const query = { task: taskOf(name), environment, per_page: PAGE_SIZE, page }
    return this.github.request(PAGE, `GET ${DEPLOYMENTS}`, query).catch((error: unknown) => {
      throw failureOver(error, 'deployments: read')
    })
  }

  /** Any job that may write deployments can put anything into a payload. */
  #trusted(deployment: Deployment, name: string, own: ReadonlySet<string>): Release | undefined {
    const payload = PAYLOAD.safeParse(deployment.payload).data
    if (payload?.configuration !== name || !this.#covers(payload, deployment, own)) return undefined
    if (this.#isOfThisRepository(payload) && payload.commit !== deployment.sha) return undefined
    const { version, configuration, target, by, runUrl, ...release } = payload
    const { serverUrl, repository } = this.#run()
    const creator = deployment.creator?.login
    return {
      ...release,
      by: creator && !creator.endsWith('[bot]') ? creator : by,
      runUrl: runUrl?.startsWith(`${serverUrl}/${repository}/actions/runs/`) ? runUrl : undefined,
    }
  }

  /** An environment keeps its history when it gains or loses a cluster. */
  #covers({ target }: Payload, { environment }: Deployment, own: ReadonlySet<string>): boolean {
    if (target.selection === shortDigest(this.target.selection)) return true
    const shared = new Set(target.clusters.filter((digest) => own.has(digest))).size
    return shared > 0 && (shared === own.size || environment === this.target.environment)
  }

  #isOfThisRepository({ url }: Pick<Release, 'url'>): boolean {
    const { serverUrl, repository } = this.#run()
    const named = gitHubRepository(url, new URL(serverUrl).hostname)
    return named?.toLowerCase() === repository.toLowerCase()
  }

  #run(): RunContext {
    if (this.context?.apiUrl) return this.context
    throw new Failure({
      message: 'Releases are recorded on GitHub.',
      remedy: byHost({
        action: 'Run this in a workflow.',
        terminal: 'Run this in a checkout of a GitHub repository, with a token in GH_TOKEN.',
      }),
    })
  }
}

function idDigest(clusterId: string): string {
  return shortDigest(clusterId.toLowerCase())
}

function failureOver(error: unknown, permission: string): unknown {
  return error instanceof Cancelled ? error : new Failure(problemWith('GitHub', permission, error))
}
