import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import type { Artifact } from './artifact.js'
import type { Kustomize } from './kustomize.js'
import { KUSTOMIZATION_FILES } from './top-file.js'

/** Past this many folders that fit a path, their bases are not followed. */
const MAX_FOLDERS = 50

/** A digest of the files that a build may read, where its path may hold a variable of the cluster's. */
export async function possibleInputsDigest(
  artifact: Artifact,
  path: string,
  kustomize: Kustomize,
): Promise<string> {
  const pattern = path
    .split(/(?:\$\{[^}]*\})+/)
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('.*')
  const fits = new RegExp(path === '.' ? '' : `^${pattern}/`)
  const files = artifact.paths.filter((it) => /\.ya?ml$/.test(it) && fits.test(it))
  const bases = files
    .filter((it) => KUSTOMIZATION_FILES.includes(posix.basename(it)))
    .slice(0, MAX_FOLDERS)
    .map((it) => kustomize.inputsOf(artifact, posix.dirname(it), {}).then(({ key }) => key))
  const ids = files.map((it) => [it, artifact.entryOf(it)?.id])
  return createHash('sha256')
    .update(JSON.stringify([ids, await Promise.all(bases)]))
    .digest('hex')
}
