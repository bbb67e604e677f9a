import { getOctokit } from '@actions/github'
import type { Files } from './app.js'
import { base64 } from './arm.js'
import { repositoryUrl, required, type Stage } from './stage.js'

function statusOf(error: unknown): number | undefined {
  return (error as { status?: number }).status
}

/** The check's own branch of this repository. */
export class Branch {
  readonly name: string
  readonly url: string
  readonly #repository: { owner: string; repo: string }
  readonly #api: ReturnType<typeof getOctokit>['rest']
  readonly #blobs = new Map<string, string | undefined>()

  constructor(private readonly stage: Stage) {
    const { env } = stage
    const [owner = '', repo = ''] = required(env, 'GITHUB_REPOSITORY').split('/')
    this.name = stage.name
    this.url = repositoryUrl(env)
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

  /** Makes one commit for each file, and gives the last. */
  async commit(message: string, files: Files): Promise<string> {
    let commit = ''
    for (const [path, text] of Object.entries(files)) {
      const { data } = await this.#api.repos.createOrUpdateFileContents({
        ...this.#repository,
        branch: this.name,
        path,
        message,
        content: base64(text),
        sha: this.#blobs.get(path),
      })
      this.#blobs.set(path, data.content?.sha)
      commit = data.commit.sha ?? ''
    }
    return commit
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
