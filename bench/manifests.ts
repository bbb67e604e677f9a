// Usage: tsx bench/manifests.ts [REPOSITORY FOLDER]
// With a repository, it instead times a one-file change below FOLDER's tree against `flux build`.
import { execFileSync } from 'node:child_process'
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { devNull } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as flux from '../e2e/manifests/flux-build.js'
import { machine } from '../e2e/manifests/machine.js'
import type { Render } from '../src/manifests/objects.js'
import { Renderer } from '../src/manifests/render/renderer.js'
import { Git } from '../src/services/git/git.js'
import { findProgram } from '../src/services/git/programs.js'
import { measure, median, printTable, requireSuccess } from './measure.js'

const RUNS = Number(process.env.RUNS ?? 3)

interface Job {
  workspace: string
  folder: string
  clusters?: number
}

/** Renders the last two commits for every cluster, with nothing remembered from earlier runs. */
async function renderBoth({ workspace, folder, clusters = 1 }: Job, path = machine.path) {
  const startedAt = performance.now()
  const git = new Git({ ...machine, workspace })
  const renderer = new Renderer({ ...machine, path })
  const renders = await Promise.all(
    ['HEAD~1', 'HEAD'].map(async (revision) => {
      const commit = await git.commit((await git.resolveInWorkspace(revision)) ?? revision)
      const all = Array.from({ length: clusters }, (_, index) => {
        const variables = clusters > 1 ? { CLUSTER: `store-${index}` } : undefined
        return renderer.render(commit, flux.configurationOf(folder, variables))
      })
      return (await Promise.all(all))[0] as Render
    }),
  )
  return { ms: performance.now() - startedAt, renders }
}

/** Each run has a process of its own, so that its time is cold and its memory is its own. */
async function timed(job: Job) {
  const runs: { ms: number; objects: number; megabytes: number }[] = []
  while (runs.length < RUNS) {
    const self = [process.execPath, ...process.execArgv, fileURLToPath(import.meta.url)]
    const run = await measure([...self, '--job', JSON.stringify(job)], process.env)
    const printed = JSON.parse(requireSuccess('A render', run).output)
    runs.push({ ...printed, megabytes: run.peakMegabytes || printed.megabytes })
  }
  const of = (field: keyof (typeof runs)[0]) => Math.round(median(runs.map((run) => run[field])))
  return { objects: of('objects'), ms: of('ms'), megabytes: of('megabytes') }
}

function commitAll(workspace: string): void {
  const env = { PATH: machine.path, GIT_CONFIG_GLOBAL: devNull }
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid']
  for (const args of [
    ['init', '-q'],
    ['add', '-Af'],
    [...identity, 'commit', '-qm', 'Change'],
  ]) {
    execFileSync('git', args, { cwd: workspace, env })
  }
}

const deployment = (name: string, image: string): string => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: shop, labels: {cluster: "\${CLUSTER}"}}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: app, image: "${image}", ports: [{containerPort: 80}]}]}
`

/** Two commits that differ in every overlay, so that no build can be reused. */
function generate(root: string, overlays: number, objects: number): Job {
  const workspace = mkdtempSync(join(root, 'generated-'))
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(workspace, path)), { recursive: true })
    writeFileSync(join(workspace, path), text)
  }
  for (const version of [1, 2]) {
    for (let overlay = 0; overlay < overlays; overlay += 1) {
      const names = Array.from({ length: objects }, (_, index) => `app-${overlay}-${index}`)
      for (const name of names) write(`base${overlay}/${name}.yaml`, deployment(name, 'app:1'))
      const resources = names.map((name) => `${name}.yaml`)
      write(`base${overlay}/kustomization.yaml`, JSON.stringify({ resources }))
      const patches = [{ patch: deployment(`app-${overlay}-0`, `app:${version}`) }]
      const file = { resources: [`../base${overlay}`], patches }
      write(`overlay${overlay}/kustomization.yaml`, JSON.stringify(file))
      const kustomization = {
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: { name: `app-${overlay}`, namespace: flux.SOURCE.namespace },
        spec: { path: `overlay${overlay}`, sourceRef: { kind: 'GitRepository', ...flux.SOURCE } },
      }
      write(`all/${overlay}.yaml`, JSON.stringify(kustomization))
    }
    commitAll(workspace)
  }
  return { workspace, folder: overlays > 1 ? 'all' : 'overlay0' }
}

async function countBuilds(root: string, job: Job): Promise<number> {
  const folder = mkdtempSync(join(root, 'counter-'))
  const real = await findProgram('kustomize', machine.path)
  const script = `#!/bin/sh\necho >> "$0.log"\nexec "${real}" "$@"\n`
  writeFileSync(join(folder, 'kustomize'), script, { mode: 0o755 })
  await renderBoth(job, `${folder}${delimiter}${machine.path}`)
  return readFileSync(join(folder, 'kustomize.log')).length
}

async function benchChange(root: string, repository: string, folder: string): Promise<void> {
  const [before = '', workspace = ''] = ['before', 'after'].map((name) => {
    const copy = mkdtempSync(join(root, name))
    const input = execFileSync('git', ['-C', repository, 'archive', 'HEAD'], {
      maxBuffer: Infinity,
    })
    execFileSync('tar', ['-x', '-C', copy], { input })
    return copy
  })
  commitAll(workspace)
  const git = new Git({ ...machine, workspace })
  const first = await new Renderer(machine).render(
    await git.workingTree(),
    flux.configurationOf(folder),
  )
  const objects = first.kustomizations.flatMap((it) => (it.outcome === 'built' ? it.objects : []))
  const file = objects.findLast(({ kind }) => kind === 'HelmRelease') ?? objects.at(-1)
  appendFileSync(
    join(workspace, file?.origin?.path ?? ''),
    `\n---\n${deployment('added', 'app:1')}`,
  )
  commitAll(workspace)

  const ours = await timed({ workspace, folder })
  const { renders } = await renderBoth({ workspace, folder })
  const fluxRuns = Array.from({ length: RUNS }, () => {
    const startedAt = performance.now()
    const outputs = [before, workspace].map((copy) => String(flux.runFluxBuild(copy, folder)))
    return { ms: performance.now() - startedAt, outputs }
  })
  const fluxMs = Math.round(median(fluxRuns.map(({ ms }) => ms)))
  const isEqual = renders.every(
    (render, index) =>
      flux.ourObjects(render).join() === flux.fluxObjects(fluxRuns[0]?.outputs[index] ?? '').join(),
  )
  printTable(`A change to ${file?.origin?.path}, on both commits`, [
    ['objects', 'this action', 'flux build -r', 'ratio', 'same objects'],
    [ours.objects, `${ours.ms} ms`, `${fluxMs} ms`, (ours.ms / fluxMs).toFixed(1), String(isEqual)],
  ])
}

async function benchManifests(repository?: string, folder = '.'): Promise<void> {
  const root = mkdtempSync(join(machine.tempFolder, 'bench-manifests-'))
  try {
    if (repository) return await benchChange(root, repository, folder)
    const overlay = generate(root, 1, 20)
    const fleet = { ...overlay, clusters: 1000 }
    const jobs: [string, Job][] = [
      ['one overlay', overlay],
      [`the same for 1,000 clusters (${await countBuilds(root, fleet)} builds)`, fleet],
      ['one overlay', generate(root, 1, 100)],
      ['one overlay', generate(root, 1, 1000)],
      ['2 nested overlays', generate(root, 2, 50)],
      ['20 nested overlays', generate(root, 20, 50)],
    ]
    const rows = []
    for (const [name, job] of jobs) {
      const { objects, ms, megabytes } = await timed(job)
      rows.push([name, objects, `${ms} ms`, `${megabytes} MB`])
    }
    printTable('Rendering two commits', [['source', 'objects', 'time', 'largest process'], ...rows])
  } finally {
    rmSync(root, { recursive: true })
  }
}

const [first, second] = process.argv.slice(2)
if (first === '--job') {
  const { ms, renders } = await renderBoth(JSON.parse(second ?? ''))
  const megabytes = process.resourceUsage().maxRSS / 1000
  const fault = renders.flatMap((it) => it.kustomizations).find((it) => it.outcome !== 'built')
  if (fault) throw new Error(JSON.stringify(fault))
  console.log(
    JSON.stringify({ ms, megabytes, objects: flux.ourObjects(renders[1] as Render).length }),
  )
} else await benchManifests(first, second)
