import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Failure } from '../../src/core/problem.js'
import { Redactor } from '../../src/core/redactor.js'
import { Memo } from '../../src/services/cache.js'
import { AddressGuard } from '../../src/services/downloads/address-guard.js'
import { Fetcher, type GitReference } from '../../src/services/downloads/fetcher.js'
import { type Commit, Git } from '../../src/services/git/git.js'
import { machine } from './machine.js'

/**
 * A fetcher that reaches no host. It reads `HOST/PATH` in a folder: a clone for a Git repository, and
 * `NAME-VERSION.tgz` in it for a Helm repository.
 */
export class LocalCopies extends Fetcher {
  readonly #clones = new Memo<Git>()

  constructor(private readonly folder?: string) {
    super({
      guard: new AddressGuard([], async () => []),
      git: new Git(machine),
      redactor: new Redactor(() => {}),
      ...{ machine, clock: machine.clock, env: {} },
    })
  }

  override async chart(url: string, name: string, version: string): Promise<Buffer> {
    return readFileSync(this.#copyOf(`${url}/${name}-${version}.tgz`))
  }

  override async commit(url: string, { commit, name }: GitReference): Promise<Commit> {
    const workspace = this.#copyOf(url)
    const git = this.#clones.get(workspace, () => new Git({ ...machine, workspace }))
    return git.commit((await git.resolveInWorkspace(commit ?? name ?? 'HEAD')) ?? '')
  }

  #copyOf(url: string): string {
    const path = this.folder && join(this.folder, join('/', url.replace(/^\w+:|\.git$/g, '')))
    if (path && existsSync(path)) return path
    throw new Failure({ message: `There is no copy of ${url}.` })
  }
}
