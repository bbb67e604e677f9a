import { copyFile, stat, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import type { Call, GitConfig, Repository } from './repository.js'

/** The variables that lead git to the user's settings, such as `core.autocrlf`. */
const USER_SETTINGS = [
  ...['HOME', 'HOMEDRIVE', 'HOMEPATH', 'USERPROFILE', 'XDG_CONFIG_HOME'],
  ...['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'],
]

/**
 * Has git itself add all files, so that line endings, filters and a sparse checkout come out as in
 * a commit. The index and the new objects go to the repository in `scratch`. Gives the tree's id.
 */
export async function writeWorkingTree(
  workspace: Repository,
  scratch: string,
  userEnv: Call['env'] = {},
): Promise<string> {
  const index = join(scratch, 'index')
  const own = await workspace.require([
    'rev-parse',
    '--path-format=absolute',
    '--git-path',
    'index',
  ])
  // A new repository has no index.
  await copyIndex(own, index).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error
  })
  const config: GitConfig = [
    ['core.hooksPath', join(scratch, 'hooks')],
    ['core.splitIndex', 'false'],
    ['core.safecrlf', 'false'],
    ['core.compression', '0'],
  ]
  const env = {
    ...Object.fromEntries(USER_SETTINGS.map((name) => [name, userEnv[name]])),
    GIT_INDEX_FILE: index,
    GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
  }
  await workspace.require(['add', '--all', '--sparse'], { config, env })
  return workspace.require(['write-tree', '--missing-ok'], { config, env })
}

/** git rereads a file that is no older than the index, so the copy must never seem to be newer. */
async function copyIndex(from: string, to: string): Promise<void> {
  const seconds = Math.floor((await stat(from)).mtimeMs / 1000) - 1
  await copyFile(from, to)
  await utimes(to, seconds, seconds)
}
