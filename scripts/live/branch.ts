import { getOctokit } from '@actions/github'
import { required, type Stage } from './stage.js'

export const APP_PATH = './live-check'

function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status
}

/** The check's own branch of this repository. */
export class Branch {
  readonly name: string
  readonly #repository: { owner: string; repo: string }
  readonly #api: ReturnType<typeof getOctokit>['rest']
  #blob: string | undefined

  constructor(private readonly stage: Stage) {
    const { env } = stage
    const [owner = '', repo = ''] = required(env, 'GITHUB_REPOSITORY').split('/')
    this.name = stage.name
    this.#repository = { owner, repo }
    this.#api = getOctokit(required(env, 'GITHUB_TOKEN'), {
      baseUrl: env.GITHUB_API_URL,
      request: { fetch: (url: string, init: RequestInit) => stage.fetch(new Request(url, init)) },
    }).rest
  }

  async create(): Promise<void> {
    const sha = required(this.stage.env, 'GITHUB_SHA')
    await this.#api.git.createRef({ ...this.#repository, ref: `refs/heads/${this.name}`, sha })
  }

  /** Writes the app's one manifest, and gives the commit. */
  async commit(message: string, manifest: string): Promise<string> {
    const { data } = await this.#api.repos.createOrUpdateFileContents({
      ...this.#repository,
      branch: this.name,
      path: `${APP_PATH.slice(2)}/app.yaml`,
      message,
      content: Buffer.from(manifest).toString('base64'),
      sha: this.#blob,
    })
    this.#blob = data.content?.sha
    return data.commit.sha ?? ''
  }

  /** Gives its number, or nothing if the repository does not let workflows open one. */
  async openPullRequest(): Promise<number | undefined> {
    try {
      const { data } = await this.#api.pulls.create({
        ...this.#repository,
        head: this.name,
        base: required(this.stage.env, 'GITHUB_REF_NAME'),
        title: 'Live check: do not merge',
      })
      return data.number
    } catch (error) {
      if (statusOf(error) === 403) return undefined
      throw error
    }
  }

  async closePullRequest(number: number): Promise<void> {
    await this.#api.pulls.update({ ...this.#repository, pull_number: number, state: 'closed' })
  }

  /** GitHub closes a pull request whose branch goes. */
  async remove(): Promise<void> {
    const ref = { ...this.#repository, ref: `heads/${this.name}` }
    try {
      await this.#api.git.getRef(ref)
    } catch (error) {
      if (statusOf(error) === 404) return
      throw error
    }
    await this.#api.git.deleteRef(ref)
  }
}
