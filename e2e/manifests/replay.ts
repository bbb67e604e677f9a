// Checks each of a repository's last commits against its parent, as `check` would, in one process
// that reuses builds. It prints what would be stopped or warned of, and saves each check as JSON.
// Usage: tsx e2e/manifests/replay.ts REPOSITORY PATH [--commits 200] [--from HEAD] [--out FILE]
//          [--only PATHSPEC] [--copies FOLDER]
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { changesNothing, type ManifestsCheck } from '../../src/core/manifests.js'
import { headline } from '../../src/core/problem.js'
import { Redactor } from '../../src/core/redactor.js'
import type { Configuration } from '../../src/kinds/flux/model/configuration.js'
import { Checker } from '../../src/kinds/flux/plan/manifests/checker.js'
import type { CheckRequest } from '../../src/kinds/flux/plan/manifests/request.js'
import { Git } from '../../src/services/git/git.js'
import { enterLoopbackNamespace } from '../isolation.js'
import { LocalCopies } from './local-copies.js'
import { machine } from './machine.js'

enterLoopbackNamespace()

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commits: { type: 'string', default: '200' },
    from: { type: 'string', default: 'HEAD' },
    only: { type: 'string', multiple: true, default: [] },
    copies: { type: 'string' },
    out: { type: 'string' },
  },
})
const [repository, path] = positionals
if (!repository || !path) throw new Error('Name a Git repository, and the path that Flux applies.')

const ask = (...args: string[]): string =>
  execFileSync('git', ['-C', repository, ...args], { encoding: 'utf8' }).trim()
const log = ['log', '--first-parent', '--reverse', '--format=%H %P%n%s', `-${options.commits}`]
const history = ask(...log, options.from, '--', ...options.only)
const commits = [...history.matchAll(/^(\w{40}) (\w{40}).*\n(.*)/gm)]
const url = ask('remote', 'get-url', 'origin')

const tempFolder = mkdtempSync(join(machine.tempFolder, 'replay-'))
const git = new Git({ ...machine, tempFolder, workspace: resolve(repository) })
const copies = new LocalCopies(options.copies)
const checker = new Checker(git, { ...machine, tempFolder }, new Redactor(() => {}), {
  fetcher: async () => copies,
  branches: [ask('branch', '--show-current')],
})

function requestOf(commit: string, parent: string, name: string, namespace: string): CheckRequest {
  const configuration: Configuration = {
    ...{ namespace, scope: 'cluster', suspend: false },
    ...{ sourceKind: 'GitRepository', source: { url } },
    kustomizations: { app: { path, prune: true } },
  }
  return {
    spec: { name, source: {}, dependsOn: [], waitForReconciliation: true },
    desired: { configuration, version: { commit } },
    running: { configuration, version: { commit: parent } },
    isOurs: true,
  }
}

const counts = { commits: 0, stopped: 0, failed: 0, warned: 0, changing: 0, explained: 0 }

function tally(title: string, check: ManifestsCheck): void {
  const { dataLosses, failures, warnings, notChecked, diff } = check
  counts.commits++
  counts.stopped += Number(dataLosses.length > 0)
  counts.failed += Number(failures.length > 0)
  counts.warned += Number(warnings.length > 0)
  if (!changesNothing(diff)) {
    counts.changing++
    const isRendered =
      diff.releases.every((release) => release.isRendered) &&
      !dataLosses.some(({ description }) => description.includes('could not be seen'))
    counts.explained += Number(isRendered && diff.unknowns.length + notChecked.length === 0)
  }
  const lines = [
    ...dataLosses.map(({ description }) => `loss: ${description}`),
    ...failures.slice(0, 3).map((failure) => `failure: ${headline(failure)}`),
    ...warnings.slice(0, 3).map((warning) => `warning: ${headline(warning)}`),
  ]
  if (lines.length > 0) console.log([title, ...lines].join('\n  '))
}

const last = ask('rev-parse', options.from)
const own = await checker.ownSource(requestOf(last, last, '', 'flux-system'))
const { name = 'flux-system', namespace = 'flux-system' } = own ?? {}
const facts = { defaultNamespace: namespace, isReview: true }
if (options.out) writeFileSync(options.out, '')
for (const [, commit = '', parent = '', subject = ''] of commits) {
  const check = await checker.check(requestOf(commit, parent, name, namespace), facts, commit)
  tally(`${commit.slice(0, 10)} ${subject}`, check)
  if (options.out) appendFileSync(options.out, `${JSON.stringify({ commit, subject, check })}\n`)
}
await git.dispose()
rmSync(tempFolder, { recursive: true })
console.log(repository, counts)
