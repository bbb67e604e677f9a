// Renders every folder of a repository's HEAD that holds YAML, and compares it with `flux build`.
// Usage: tsx e2e/manifests/compare-with-flux.ts REPOSITORY [FOLDER...]
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { join, posix, resolve } from 'node:path'
import { Renderer } from '../../src/manifests/render/renderer.js'
import { Git } from '../../src/services/git/git.js'
import { configurationOf, fluxObjects, ourObjects, runFluxBuild } from './flux-build.js'
import { machine } from './machine.js'

const [repository, ...chosen] = process.argv.slice(2)
if (!repository) throw new Error('Name the folder of a Git repository.')

const git = new Git({ ...machine, workspace: resolve(repository) })
const commit = await git.commit((await git.resolveInWorkspace('HEAD')) ?? 'HEAD')
const copy = mkdtempSync(join(machine.tempFolder, 'flux-copy-'))
const archive = execFileSync('git', ['-C', repository, 'archive', 'HEAD'], { maxBuffer: Infinity })
execFileSync('tar', ['-x', '-C', copy], { input: archive })

// `flux build` on a checkout knows no ignore rules, so hidden folders cannot be compared.
const files = [...commit.entries.keys()].filter((path) => /^[^.].*\/.*\.ya?ml$/.test(path))
const folders = chosen.length > 0 ? chosen : [...new Set(files.map(posix.dirname))]
const renderer = new Renderer(machine)
const counts = { equal: 0, objects: 0, bothRefuse: 0, notChecked: 0, missed: 0, wrong: 0 }

for (const folder of folders) {
  const render = await renderer.render(commit, configurationOf(folder))
  const faults = render.kustomizations.flatMap((it) => (it.outcome === 'built' ? [] : [it]))
  const count = (what: keyof typeof counts, why?: string): void => {
    counts[what] += 1
    if (why) console.log(`${what}: ${folder}: ${why.slice(0, 600)}`)
  }
  // flux would fetch a remote base, so it is not run where a folder of this source was not checked.
  const unchecked = faults.find(({ outcome, path }) => outcome === 'not-checked' && path !== '')
  if (unchecked) {
    count('notChecked', unchecked.problem.message)
    continue
  }
  const failed = faults.find(({ outcome }) => outcome === 'failed')
  // flux cannot recurse into another source, and would recurse into a kustomization that the
  // cluster refuses for having no namespace.
  const isRecursive = faults.every(({ path }) => path !== '')
  const output = runFluxBuild(copy, folder, {}, isRecursive)
  if (output instanceof Error) {
    if (failed) count('bothRefuse')
    else count('missed', output.message)
  } else if (failed) count('wrong', failed.problem.message)
  else {
    const kustomizations = render.kustomizations.filter(({ parent }) => isRecursive || !parent)
    const [theirs, ours] = [fluxObjects(output), ourObjects({ kustomizations })]
    const at = theirs.findIndex((object, index) => object !== ours[index])
    if (at >= 0 || ours.length !== theirs.length) {
      count(
        'wrong',
        `${ours.length} objects, Flux has ${theirs.length}\n${ours[at]}\n${theirs[at]}`,
      )
    } else {
      count('equal')
      counts.objects += ours.length
    }
  }
}
rmSync(copy, { recursive: true })
console.log(`${repository}: ${folders.length} folders`, counts)
process.exitCode = counts.wrong > 0 ? 1 : 0
