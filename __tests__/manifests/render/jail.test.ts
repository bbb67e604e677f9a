import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { configurationOf } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import { Git } from '../../../src/services/git/git.js'
import { findProgram } from '../../../src/services/git/programs.js'
import {
  built,
  configMap,
  type Files,
  folderWith,
  lacks,
  nested,
  release,
  render,
  renderOne,
  snapshotOf,
} from './support.js'

const plugin = (kind: string, fields: object) =>
  stringify({ apiVersion: 'builtin', kind, metadata: { name: 'p' }, ...fields })

/** Each way to make kustomize read a path. */
const FIELDS: ((path: string) => object)[] = [
  ...['resources', 'bases', 'components', 'crds', 'configurations', 'patchesStrategicMerge']
    .concat('generators', 'transformers', 'validators', 'RESOURCES', 'reſourceſ')
    .map((field) => (path: string) => ({ [field]: [path] })),
  ...['patches', 'patchesJson6902', 'replacements'].map((field) => (path: string) => ({
    [field]: [{ path }],
  })),
  (path) => ({ patches: [{ PATH: path }] }),
  (path) => ({ openapi: { path } }),
  (path) => ({ helmCharts: [{ name: 'a', valuesFile: path }] }),
  (path) => ({ helmChartInflationGenerator: [{ chartName: 'a', values: path }] }),
  ...[
    (path: string) => ({ files: [path] }),
    (path: string) => ({ files: [`key=${path}`] }),
    (path: string) => ({ envs: [path] }),
    (path: string) => ({ env: path }),
  ].flatMap((source) => [
    (path: string) => ({ configMapGenerator: [{ name: 'g', ...source(path) }] }),
    (path: string) => ({ secretGenerator: [{ name: 'g', ...source(path) }] }),
    (path: string) => ({ generators: [plugin('ConfigMapGenerator', source(path))] }),
    (path: string) => ({ generators: [plugin('SecretGenerator', source(path))] }),
  ]),
  (path) => ({ generators: [plugin('HelmChartInflationGenerator', { valuesFile: path })] }),
  ...['transformers', 'validators'].flatMap((list) => [
    (path: string) => ({ [list]: [plugin('PatchTransformer', { Path: path })] }),
    (path: string) => ({ [list]: [plugin('PatchJson6902Transformer', { path })] }),
    (path: string) => ({ [list]: [plugin('PatchStrategicMergeTransformer', { paths: [path] })] }),
    (path: string) => ({
      [list]: [plugin('ReplacementTransformer', { replacements: [{ path }] })],
    }),
    (path: string) => ({ [list]: [plugin('ValueAddTransformer', { targetFilePath: path })] }),
  ]),
]

/** A kustomize that only notes that it was started. */
const tripwire = () =>
  folderWith({ kustomize: '#!/bin/sh\necho started >> "$0.log"\n', 'kustomize.log': '' })

describe.skipIf(await lacks('kustomize', 'helm'))('the jail', () => {
  it('lets no field reach a canary outside, behind a link, or in .git', async () => {
    const canary = configMap('canary')
    const outside = folderWith({ 'canary.yaml': canary })
    const ways = [
      join(outside, 'canary.yaml'),
      `${'../'.repeat(20)}${outside}/canary.yaml`,
      '../file-link',
      '../folder-link/canary.yaml',
      '../.git/canary.yaml',
    ]
    const cases = ways.flatMap((way) => FIELDS.map((field) => field(way)))
    // Each case is tried as the top file, and as a base, which is read more strictly.
    const files = Object.fromEntries(
      cases.flatMap((file, i) => [
        [`top${i}/kustomization.yaml`, file],
        [`over${i}/kustomization.yaml`, { resources: [`../top${i}`] }],
      ]),
    )
    const workspace = folderWith({ ...files, '.git/canary.yaml': canary })
    symlinkSync(join(outside, 'canary.yaml'), join(workspace, 'file-link'))
    symlinkSync(outside, join(workspace, 'folder-link'))
    const env = { PATH: machine.path, GIT_CONFIG_GLOBAL: devNull }
    const commit = 'git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a'
    execFileSync('sh', ['-c', commit], { cwd: workspace, env })

    // kustomize alone does read each of these.
    for (const way of ways.keys()) {
      const args = ['build', `top${way * FIELDS.length}`, '--load-restrictor=LoadRestrictionsNone']
      expect(`${spawnSync('kustomize', args, { cwd: workspace, env }).stdout}`).toContain('canary')
    }
    const git = new Git({ ...machine, workspace })
    const path = tripwire()
    const kustomizations = Object.keys(files)
      .map((file) => file.split('/')[0]!)
      .map((name) => ({ name, path: name, prune: true, force: false }))
    for (const snapshot of [
      await git.commit((await git.resolveInWorkspace('HEAD'))!),
      await git.workingTree(),
    ]) {
      const result = await new Renderer({ ...machine, path }).render(snapshot, {
        ...configurationOf('.'),
        kustomizations,
      })
      expect(result.kustomizations.map(({ outcome }) => outcome)).toEqual(
        kustomizations.map(() => 'failed'),
      )
    }
    expect(readFileSync(join(path, 'kustomize.log'), 'utf8')).toBe('')
  })

  it('lets kustomize see no address, even if the repository has such a folder', async () => {
    const grep = await findProgram('grep', machine.path)
    const path = folderWith({
      kustomize: `#!/bin/sh\n${grep} -rhE 'invalid|github|file:' . >> "$0.log"\nexit 0\n`,
    })
    const remotes = [
      'https://host.invalid/a',
      'HTTP://host.invalid/a',
      'github.com/a/b',
      'git@host.invalid:a/b',
      'git::ssh://host.invalid/a/b',
      'file:///a',
    ]
    for (const remote of remotes) {
      for (const field of FIELDS.filter((it) => !/helm/i.test(JSON.stringify(it(''))))) {
        const files = {
          'app/kustomization.yaml': field(remote),
          'app/github.com/a/b/kustomization.yaml': {},
        }
        const one = await renderOne(files, {}, path)
        const { problem } = one.outcome === 'built' ? one.unfetched![0]! : one
        expect(one.outcome).not.toBe('failed')
        expect(problem.message).toMatch(/could not be fetched|is not fetched/)
      }
    }
    expect(readFileSync(join(path, 'kustomize.log'), 'utf8')).toBe('')
  })

  it('starts no build that hides a path in a patch, a list, a merge key or a Kustomization', async () => {
    const path = tripwire()
    const out = '../../canary.yaml'
    const hidden: Files[] = [
      { 'app/kustomization.yaml': { patchesStrategicMerge: [`a\n/../${out}`] } },
      { 'app/kustomization.yaml': `<<: {resources: [${out}]}` },
      {
        'app/kustomization.yaml': {
          generators: [`${plugin('ConfigMapGenerator', {})}"<<": {files: [${out}]}`],
        },
      },
      { 'app/kustomization.yaml': { transformers: [plugin('List', { items: [] })] } },
      { 'app/kustomization.yaml': { transformers: ['apiVersion: x/v1\nkind: Exec\n'] } },
      {
        'app/kustomization.yaml': { transformers: ['t'] },
        'app/t/kustomization.yaml': { patches: [] },
      },
    ]
    for (const files of hidden) expect((await renderOne(files, {}, path)).outcome).not.toBe('built')
    expect(readFileSync(join(path, 'kustomize.log'), 'utf8')).toBe('')

    const files = {
      'app/a.yaml': [nested('a', { components: [out] }), nested('b', { path: '../../..' + path })],
      'a/a.yaml': configMap('a'),
    }
    expect((await render(files)).kustomizations.map(({ outcome }) => outcome)).toEqual([
      'built',
      'failed',
      'failed',
    ])
  })

  it("lets helm follow no reference of a chart's schema, and fetch no dependency", async () => {
    let requests = 0
    const server = createServer((_, response) => response.end(`{"n": ${++requests}}`))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    const chart = { apiVersion: 'v2', name: 'web', version: '1.0.0' }
    const outcomeOf = async (files: Files) =>
      built(await renderOne({ 'app/a.yaml': release(), 'chart/Chart.yaml': chart, ...files }))
        .charts[0]!.outcome

    expect(await outcomeOf({ 'chart/values.schema.json': JSON.stringify({ $ref: url }) })).toBe(
      'rendered',
    )
    const dependencies = [{ name: 'db', version: '1.0.0', repository: url }]
    expect(await outcomeOf({ 'chart/Chart.yaml': { ...chart, dependencies } })).toBe('not-rendered')
    expect(requests).toBe(0)
  })

  it('gives a program a bare environment, and only the files of its build', async () => {
    const [env, find] = await Promise.all(
      ['env', 'find'].map((it) => findProgram(it, machine.path)),
    )
    const path = folderWith({
      kustomize: `#!/bin/sh\n${env} > "$0.env"\n${find} . -name '*.yaml' > "$0.files"\n`,
    })
    await render({ 'app/a.yaml': configMap('a'), 'other/b.yaml': configMap('b') }, {}, path)
    const lines = (name: string) => readFileSync(join(path, name), 'utf8').trim().split('\n').sort()
    expect(lines('kustomize.files')).toEqual(['./app/a.yaml', './app/kustomization.yaml'])
    expect(
      lines('kustomize.env').filter(
        (it) => !/^(HOME|USERPROFILE|TMPDIR|TEMP|GOGC|GOMEMLIMIT|PWD|SHLVL|_)=/.test(it),
      ),
    ).toEqual(['PATH='])
  })

  it('stops kustomize when aliases multiply past the limit on memory', async () => {
    const levels = Array.from(
      { length: 9 },
      (_, i) => `  l${i + 1}: &l${i + 1} [${`*l${i},`.repeat(9)}]`,
    )
    const bomb = `apiVersion: v1\nkind: Bomb\nmetadata: {name: a}\nspec:\n  l0: &l0 x\n${levels.join('\n')}\n`
    expect((await render({ 'app/a.yaml': bomb })).kustomizations).toMatchObject([
      {
        outcome: 'not-checked',
        problem: { message: 'kustomize needed more than 450 MB of memory.' },
      },
    ])
  })

  it('leaves unchecked what passes a limit of time, size or nesting', async () => {
    const problemOf = async (result: ReturnType<typeof render>) => {
      const last = (await result).kustomizations.at(-1)!
      return last.outcome === 'not-checked' && last.problem.message
    }
    const files = { 'app/a.yaml': configMap('a') }
    const path = folderWith({
      kustomize: `#!/bin/sh\nexec ${await findProgram('sleep', machine.path)} 60\n`,
    })
    const clock = {
      ...machine.clock,
      limit: ((_, work) => machine.clock.limit(20, work)) as typeof machine.clock.limit,
    }
    const slow = new Renderer({ ...machine, path, clock }).render(
      snapshotOf(files),
      configurationOf('app'),
    )
    expect(await problemOf(slow)).toBe('kustomize did not end within 2m.')

    const entries = new Map([['app/a.yaml', { type: 'file', id: 'a', size: 1e9 } as const]])
    const large = new Renderer(machine).render(
      { ...snapshotOf(files), entries },
      configurationOf('app'),
    )
    expect(await problemOf(large)).toContain('or 64 MB')

    const bases = Array.from({ length: 60 }, (_, i) => [
      `app${i || ''}/kustomization.yaml`,
      { resources: [`../app${i + 1}`] },
    ])
    expect(await problemOf(render(Object.fromEntries(bases)))).toContain('more than 50 deep')

    const again = nested('${N}x', { path: 'app', postBuild: { substitute: { N: '${N}x' } } })
    expect(await problemOf(render({ 'app/a.yaml': again }, { N: 'a' }))).toContain('10 levels')

    const growing = `${'${A//a/'.repeat(8)}a${'}'.repeat(8)}`
    const swollen = render({ 'app/a.yaml': configMap('a', { growing }) }, { A: 'a'.repeat(10) })
    expect(await problemOf(swollen)).toContain('larger than 8 MB')
  })
})
