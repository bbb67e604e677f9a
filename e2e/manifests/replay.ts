// Checks each of a repository's last commits against its parent, in one process that reuses builds.
// It prints the commits that would be stopped, and saves each whole check as a line of JSON.
// Usage: tsx e2e/manifests/replay.ts REPOSITORY PATH [--commits 200] [--from HEAD] [--out FILE]
//          [--source flux-system] [--substitute NAME=value]...
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import type { ManifestsCheck } from '../../src/core/manifests.js'
import { headline } from '../../src/core/problem.js'
import { Redactor } from '../../src/core/redactor.js'
import type { Configuration, FluxSpec } from '../../src/kinds/flux/model/configuration.js'
import { Checker } from '../../src/kinds/flux/plan/manifests/checker.js'
import { Git } from '../../src/services/git/git.js'
import { enterLoopbackNamespace } from '../isolation.js'
import { machine } from './machine.js'

enterLoopbackNamespace()

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '200' },
    from: { type: 'string', default: 'HEAD' },
    out: { type: 'string' },
    source: { type: 'string', default: 'flux-system' },
    substitute: { type: 'string', multiple: true, default: [] },
  },
})
const [repository, path] = positionals
if (!repository || !path) throw new Error('Name a Git repository, and the path that Flux applies.')

const substitute = Object.fromEntries(options.substitute.map((pair) => pair.split(/=(.*)/, 2)))
const spec: FluxSpec = {
  name: options.source,
  source: {},
  dependsOn: [],
  waitForReconciliation: true,
}
const configuration: Configuration = {
  namespace: 'flux-system',
  scope: 'cluster',
  suspend: false,
  sourceKind: 'GitRepository',
  source: {},
  kustomizations: { root: { path, prune: true, postBuild: { substitute } } },
}

const log = ['log', '--first-parent', '--reverse', '--format=%H %P%n%s', `-${options.commits}`]
const history = execFileSync('git', ['-C', repository, ...log, options.from], { encoding: 'utf8' })
const commits = [...history.matchAll(/^(\w{40}) (\w{40}).*\n(.*)/gm)]

const tempFolder = mkdtempSync(join(machine.tempFolder, 'replay-'))
const git = new Git({ ...machine, tempFolder, workspace: resolve(repository) })
const checker = new Checker(git, { ...machine, tempFolder }, new Redactor(() => {}))
const counts = { commits: commits.length, stopped: 0, failed: 0, withWarnings: 0, explained: 0 }

function tally(title: string, { dataLosses, failures, warnings, diff }: ManifestsCheck): void {
  counts.stopped += Number(dataLosses.length > 0)
  counts.failed += Number(failures.length > 0)
  counts.withWarnings += Number(warnings.length > 0)
  counts.explained += Number(diff.unknowns.length === 0)
  const lines = [
    ...dataLosses.map(({ description }) => `loss: ${description}`),
    ...failures.slice(0, 3).map((failure) => `failure: ${headline(failure)}`),
  ]
  if (lines.length > 0) console.log([title, ...lines].join('\n  '))
}

if (options.out) writeFileSync(options.out, '')
for (const [, commit = '', parent = '', subject = ''] of commits) {
  const request = {
    spec,
    desired: { configuration, version: { commit } },
    running: { configuration, version: { commit: parent } },
  }
  const check = await checker.check(
    request,
    { namespace: 'flux-system', scope: 'cluster', isReview: true },
    commit,
  )
  tally(`${commit.slice(0, 10)} ${subject}`, check)
  if (options.out) appendFileSync(options.out, `${JSON.stringify({ commit, subject, check })}\n`)
}
await git.dispose()
rmSync(tempFolder, { recursive: true })
console.log(repository, counts)
