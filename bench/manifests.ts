// Times `check` of two commits, through the bundle, beside `flux build -r` of both.
// Usage: tsx bench/manifests.ts [REPOSITORY FOLDER]...
// It always times a generated repository. The others must call their source flux-system, and have no
// remote base, which `flux build` would fetch.
import { execFileSync } from 'node:child_process'
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { devNull } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { enterLoopbackNamespace } from '../e2e/isolation.js'
import { configurationOf, fluxBuildArguments, SOURCE } from '../e2e/manifests/flux-build.js'
import { machine } from '../e2e/manifests/machine.js'
import { prepareStep } from '../sandbox/runner/step.js'
import { createSandbox } from '../sandbox/sandbox.js'
import { Renderer } from '../src/manifests/render/renderer.js'
import { Git } from '../src/services/git/git.js'
import { measure, type Measured, median, printTable, requireSuccess } from './measure.js'

enterLoopbackNamespace()

const RUNS = Number(process.env.RUNS ?? 3)
const OVERLAYS = 120
const DIST = fileURLToPath(new URL('../dist', import.meta.url))
const root = mkdtempSync(join(machine.tempFolder, 'bench-manifests-'))
const env = { PATH: machine.path, HOME: root, GIT_CONFIG_GLOBAL: devNull }

interface Repository {
  name: string
  workspace: string
  folder: string
}

const git = (cwd: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd, env, encoding: 'utf8' }).trim()

function commitAll(workspace: string): string {
  git(workspace, 'add', '--all', '--force')
  git(
    workspace,
    '-c',
    'user.name=Bench',
    '-c',
    'user.email=bench@example.invalid',
    'commit',
    '-qm',
    'Change',
  )
  // A clone has its objects in a pack.
  git(workspace, 'repack', '-adq')
  return git(workspace, 'rev-parse', 'HEAD')
}

function newRepository(name: string, folder: string): Repository {
  const workspace = mkdtempSync(join(root, 'repository-'))
  git(workspace, 'init', '--quiet', '--initial-branch=main')
  git(workspace, 'remote', 'add', 'origin', 'https://127.0.0.1:9/contoso/shop')
  return { name, workspace, folder }
}

function copied(path: string, folder: string): Repository {
  const repository = newRepository(basename(resolve(path)), folder)
  const input = execFileSync('git', ['-C', path, 'archive', 'HEAD'], { maxBuffer: Infinity })
  execFileSync('tar', ['-x', '-C', repository.workspace], { input })
  return repository
}

const deployment = (name: string, image: string): string => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec: {containers: [{name: app, image: "${image}", ports: [{containerPort: 80}]}]}
`

/** Small overlays that each have a strategic-merge patch, which is the worst case for a process each. */
function generated(): Repository {
  const repository = newRepository(`${OVERLAYS} overlays`, 'all')
  const write = (path: string, file: string | object): void => {
    mkdirSync(dirname(join(repository.workspace, path)), { recursive: true })
    writeFileSync(
      join(repository.workspace, path),
      typeof file === 'string' ? file : JSON.stringify(file),
    )
  }
  for (let index = 0; index < OVERLAYS; index++) {
    const name = `app-${index}`
    const spec = { selector: { app: name }, ports: [{ port: 80 }] }
    write(`base/${name}/deployment.yaml`, deployment(name, 'app:1'))
    write(`base/${name}/service.yaml`, {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name },
      spec,
    })
    write(`base/${name}/kustomization.yaml`, 'resources: [deployment.yaml, service.yaml]\n')
    write(`overlays/${name}/patch.yaml`, deployment(name, 'app:2'))
    write(
      `overlays/${name}/kustomization.yaml`,
      `namespace: shop\nresources: [../../base/${name}]\npatches: [{path: patch.yaml}]\n`,
    )
    write(`all/${name}.yaml`, {
      ...{ apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' },
      metadata: { name, namespace: SOURCE.namespace },
      spec: {
        interval: '1h',
        prune: true,
        path: `overlays/${name}`,
        sourceRef: { kind: 'GitRepository', ...SOURCE },
      },
    })
  }
  return repository
}

/** Each change, as the text to append to each file. */
async function changesTo({
  workspace,
  folder,
}: Repository): Promise<Record<string, Map<string, string>>> {
  const source = new Git({ ...machine, tempFolder: root, workspace })
  const { kustomizations } = await new Renderer(machine).render(
    await source.workingTree(),
    configurationOf(folder),
  )
  const objects = kustomizations.flatMap((it) => (it.outcome === 'built' ? it.objects : []))
  const workloads = objects.filter(({ kind }) => kind === 'HelmRelease' || kind === 'Deployment')
  const { origin, namespace } = workloads[workloads.length >> 1] ?? {}
  const added = `\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: added, namespace: ${namespace}}\n`
  const files = git(workspace, 'ls-files', '*kustomization.yaml').split('\n')
  const plain = files.filter(
    (path) =>
      !/commonAnnotations|.\n---/s.test(
        readFileSync(join(workspace, path), 'utf8').replace(/^(#.*\n|---\n)*/, ''),
      ),
  )
  return {
    'one file': new Map([[origin?.path ?? '', added]]),
    everything: new Map(
      plain.map((path) => [path, '\ncommonAnnotations: {example.com/changed: all}\n']),
    ),
  }
}

async function timeFlux({ folder }: Repository, copies: readonly string[]): Promise<Measured> {
  const runs: Measured[] = []
  for (const copy of copies) {
    const run = await measure(['flux', ...fluxBuildArguments(root, copy, folder)], env)
    runs.push(requireSuccess('flux build', run))
  }
  const [a, b] = runs as [Measured, Measured]
  const peakMegabytes = Math.max(a.peakMegabytes, b.peakMegabytes)
  return { ...b, ms: a.ms + b.ms, cpuMs: a.cpuMs + b.cpuMs, peakMegabytes }
}

const sandbox = createSandbox({ logRequests: false })
sandbox.sources.git('https://github.com/contoso/shop').commit({ files: { a: '' } })
const { certificate } = await sandbox.listen()

/** `flux build` renders no chart from elsewhere, so none is fetched here. */
const inputsFor = ({ folder }: Repository, base: string) => ({
  ...SOURCE,
  path: folder,
  base,
  'manifest-hosts': 'none',
})

function requireCompared(run: Measured): Measured {
  if (/\d+ (added|changed)/.test(run.output)) return run
  throw new Error(`The check shows no change:\n${run.output}`)
}

async function timeCommandLine(repository: Repository, base: string): Promise<Measured> {
  const flags = Object.entries(inputsFor(repository, base)).map(
    ([name, value]) => `--${name}=${value}`,
  )
  const command = [process.execPath, join(DIST, 'cli.js'), 'check', ...flags]
  return requireCompared(await measure(command, env, repository.workspace))
}

/** A step with an `id` has outputs, and so also writes `manifests-file`. */
async function timeAction(
  repository: Repository,
  base: string,
  id = '__contoso_action',
): Promise<Measured> {
  const { workspace } = repository
  const head = git(workspace, 'rev-parse', 'HEAD')
  const step = prepareStep(sandbox, {
    repository: 'contoso/shop',
    inputs: { command: 'check', ...inputsFor(repository, base) },
    env: {
      PATH: env.PATH,
      GITHUB_WORKSPACE: workspace,
      GITHUB_SHA: head,
      GITHUB_ACTION: id,
      GITHUB_ACTION_REPOSITORY: 'contoso/action',
    },
  })
  const files = {
    GITHUB_OUTPUT: step.write('output', ''),
    GITHUB_STEP_SUMMARY: step.write('summary', ''),
    NODE_EXTRA_CA_CERTS: step.write('certificate.pem', certificate),
  }
  const run = await measure(
    [process.execPath, join(DIST, 'index.js')],
    { ...step.env, ...files },
    workspace,
  )
  rmSync(dirname(step.workspace), { recursive: true })
  return requireCompared(run)
}

async function rowsFor(repository: Repository): Promise<string[][]> {
  const { workspace } = repository
  const copy = (): string => {
    const folder = mkdtempSync(join(root, 'copy-'))
    cpSync(workspace, folder, { recursive: true, filter: (path) => basename(path) !== '.git' })
    return folder
  }
  const base = commitAll(workspace)
  const before = copy()
  const rows = []
  for (const [change, additions] of Object.entries(await changesTo(repository))) {
    git(workspace, 'reset', '--hard', '--quiet', base)
    for (const [path, text] of additions) appendFileSync(join(workspace, path), text)
    commitAll(workspace)
    const after = copy()
    const tools = {
      '`flux build -r`': () => timeFlux(repository, [before, after]),
      'Command line': () => timeCommandLine(repository, base),
      Action: () => timeAction(repository, base),
      'Action, with an `id`': () => timeAction(repository, base, 'check'),
    }
    // In turns, so that other work on the machine slows all alike.
    const runs = Object.values(tools).map((): Measured[] => [])
    for (let run = 0; run < RUNS; run++) {
      for (const [index, time] of Object.values(tools).entries()) runs[index]?.push(await time())
    }
    const of = (index: number, field: 'ms' | 'cpuMs' | 'peakMegabytes'): number =>
      median(runs[index]?.map((run) => run[field]) ?? [])
    for (const [index, tool] of Object.keys(tools).entries()) {
      const times = (['ms', 'cpuMs'] as const).map(
        (field) =>
          `${(of(index, field) / 1000).toFixed(2)} s (${(of(index, field) / of(0, field)).toFixed(2)})`,
      )
      rows.push([change, tool, ...times, `${of(index, 'peakMegabytes').toFixed(0)} MB`])
    }
  }
  return rows
}

try {
  const args = process.argv.slice(2)
  const named = args.flatMap((path, index) =>
    index % 2 === 0 ? copied(path, args[index + 1] ?? '.') : [],
  )
  const heading = ['Change', 'Tool', 'Time (of Flux)', 'CPU (of Flux)', 'Largest process']
  for (const repository of [generated(), ...named]) {
    const title = `${repository.name}: two commits, the median of ${RUNS}`
    printTable(title, [heading, ...(await rowsFor(repository))])
  }
} finally {
  await sandbox.dispose()
  rmSync(root, { recursive: true })
}
