// Builds every folder of some repositories in the sandbox and with `flux build`, and compares:
// `npx tsx e2e/api-server/agreement.ts <repository folder>...`
import { basename, posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { enterLoopbackNamespace } from '../isolation.js'
import { withoutIgnored } from '../../sandbox/flux/ignore.js'
import { readWorkingTree } from '../../sandbox/sources/folder.js'
import { buildBothWays, isPlain } from './comparison.js'

function foldersOf(path: string): string[] {
  const folder = posix.dirname(path)
  return folder === '.' ? [folder] : [folder, ...foldersOf(folder)]
}

enterLoopbackNamespace()
const rows: Record<string, object> = {}
for (const repository of process.argv.slice(2)) {
  const files = withoutIgnored(readWorkingTree(repository))
  const manifests = Object.keys(files).filter((path) => /\.ya?ml$/.test(path))
  const row = { folders: 0, sameObjects: 0, sameError: 0, otherError: 0, disagree: 0, fastPath: 0 }
  for (const path of new Set(manifests.flatMap(foldersOf))) {
    const { sandbox, flux } = buildBothWays({ files, path })
    const isSame = isDeepStrictEqual(sandbox, flux)
    const bothFail = typeof sandbox === 'string' && typeof flux === 'string'
    if (bothFail) row[isSame ? 'sameError' : 'otherError'] += 1
    else row[isSame ? 'sameObjects' : 'disagree'] += 1
    row.folders += 1
    if (isPlain(files, path)) row.fastPath += 1
    if (isSame) continue
    console.log(`${basename(repository)}/${path}`)
    for (const [name, result] of Object.entries({ sandbox, flux })) {
      console.log(`  ${name}: ${typeof result === 'string' ? result : `${result.length} objects`}`)
    }
  }
  rows[basename(repository)] = row
  if (row.disagree > 0) process.exitCode = 1
}
console.table(rows)
