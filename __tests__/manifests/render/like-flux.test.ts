import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import * as flux from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { BadSubstitution, envsubst } from '../../../src/manifests/render/envsubst.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import { findProgram } from '../../../src/services/git/programs.js'
import {
  configMap,
  type Files,
  folderWith,
  lacks,
  nested,
  release,
  render,
  snapshotOf,
} from './support.js'

const deployment = (containers: object[]) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: { template: { spec: { containers } } },
})
const web = deployment([
  { name: 'web', image: 'web:1', envFrom: [{ configMapRef: { name: 'settings' } }] },
  { name: 'proxy', image: 'proxy:1' },
])
const SCALARS = [
  ...['123', 'yes', 'N', 'off', '1.10', '0123456', '089', '1234e56', '0o17', '0x1F', '-0b11'],
  ...['1_000', '12:30', '2026-01-02', '~', '', '.5', '+1', '1.', 'a #b', '[a, 1]', '"q"', 'a\nb'],
]

const OVERLAY: Files = {
  'base/kustomization.yaml': { resources: ['web.yaml'] },
  'base/web.yaml': web,
  'app/settings.env': 'A=1\n',
  'app/patch.yaml': deployment([{ name: 'web', args: ['-v'] }]),
  'app/kustomization.yaml': {
    namespace: 'shop',
    namePrefix: 'prod-',
    resources: ['../base'],
    patches: [{ path: 'patch.yaml' }],
    configMapGenerator: [
      { name: 'settings', envs: ['settings.env'], files: ['w=../base/web.yaml'] },
    ],
  },
}

const ACCEPTED: Record<string, [Files, Record<string, string>?]> = {
  'an overlay with a patch and a generator': [OVERLAY],
  'a folder with no kustomization file': [
    {
      'app/a.yml': [configMap('a'), configMap('b')],
      'app/notes.txt': 'no',
      'app/deep/er/c.yaml': configMap('c'),
      'app/unit/kustomization.yml': { resources: ['d.yaml'] },
      'app/unit/d.yaml': configMap('d'),
      'app/unit/unlisted.yaml': configMap('e'),
    },
  ],
  'a top file with unknown fields, other letter case, a number for a tag, a BOM and CRLF': [
    {
      'app/web.yaml': web,
      'app/kustomization.yaml':
        '\ufeffResources: [web.yaml]\r\nresource: [x]\r\nimages:\r\n- {name: web, newTag: 1.20, tag: x}\r\n',
    },
  ],
  'a top file with generators only': [
    { 'app/kustomization.yaml': { configMapGenerator: [{ name: 'a', literals: ['b=c'] }] } },
  ],
  'plugin configs inline, in a file and in a folder': [
    {
      'app/web.yaml': web,
      'app/patch.yaml': deployment([{ name: 'web', args: ['yes'] }]),
      'app/prefix.yaml':
        'apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: a}\nprefix: on\nfieldSpecs: [{path: metadata/name}]',
      'app/more/kustomization.yaml': { resources: ['patch.yaml'] },
      'app/more/patch.yaml': {
        apiVersion: 'builtin',
        kind: 'PatchTransformer',
        metadata: { name: 'b' },
        path: 'patch.yaml',
      },
      'app/kustomization.yaml': {
        resources: ['web.yaml'],
        generators: [
          stringify({
            apiVersion: 'builtin',
            kind: 'ConfigMapGenerator',
            metadata: { name: 'c' },
            literals: ['u=a/b'],
          }),
        ],
        transformers: ['more', 'prefix.yaml'],
      },
    },
  ],
  'values that change their type, and an object that opts out': [
    {
      'app/a.yaml': [
        {
          ...release(),
          spec: { values: Object.fromEntries(SCALARS.map((_, i) => [`v${i}`, `\${V${i}}`])) },
        },
        configMap(
          'b',
          { kept: '${V0}' },
          { annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } },
        ),
        configMap('c', { script: 'echo $A $${B}\n${C:=d} ${UNSET}.\n' }),
      ],
    },
    Object.fromEntries(SCALARS.map((value, i) => [`V${i}`, value])),
  ],
  'no variables at all': [{ 'app/a.yaml': configMap('a', { a: '${A} $$ ${B[0]}' }) }],
  'nested kustomizations with every field that changes objects': [
    {
      'app/a.yaml': nested('one', {
        targetNamespace: 'other',
        namePrefix: 'x-',
        nameSuffix: '-y',
        components: ['../extra', '../gone'],
        ignoreMissingComponents: true,
        images: [
          { name: 'web', newTag: '3' },
          { name: 'proxy', newName: 'envoy' },
        ],
        commonMetadata: { labels: { team: 'a' }, annotations: { note: 'b' } },
        patches: [
          {
            target: { group: 'helm.toolkit.fluxcd.io' },
            patch: stringify(release({ dependsOn: [{ name: 'b' }] })),
          },
        ],
        postBuild: { substitute: { WHO: 'me' } },
      }),
      'one/kustomization.yaml': {
        resources: ['all.yaml'],
        images: [{ name: 'web', newName: 'w', newTag: '2' }],
      },
      'one/all.yaml': [web, nested('two'), release({ dependsOn: [{ name: 'a' }] })],
      'extra/kustomization.yaml': {
        apiVersion: 'kustomize.config.k8s.io/v1alpha1',
        kind: 'Component',
        resources: ['c.yaml'],
      },
      'extra/c.yaml': configMap('c', { who: '${WHO}' }),
      'two/d.yaml': configMap('d'),
    },
  ],
}

const listing = (file: object): Files => ({
  'app/a.yaml': configMap('a'),
  'app/kustomization.yaml': { resources: ['a.yaml'], ...file },
})
const top = (line?: number) => ({ path: 'app/kustomization.yaml', ...(line && { line }) })

const REFUSED: [string, Files, object | undefined, Record<string, string>?][] = [
  ['The path app does not exist', { 'other/a.yaml': configMap('a') }, undefined],
  [
    "'nope.yaml' in resources[1] does not exist",
    listing({ resources: ['a.yaml', 'nope.yaml'] }),
    top(3),
  ],
  [
    'mapping values are not allowed',
    { 'app/a.yaml': 'kind: A\nb: c: d\n' },
    { path: 'app/a.yaml', line: 2 },
  ],
  ['mapping values are not allowed', { 'app/kustomization.yaml': 'kind: A\nb: c: d\n' }, top(2)],
  [
    'missing Resource metadata',
    { 'app/values.yaml': 'replicas: 2\n' },
    { path: 'app/values.yaml' },
  ],
  [
    'already registered id',
    { 'app/a.yaml': configMap('a'), 'app/b.yaml': configMap('a') },
    { path: 'app/b.yaml' },
  ],
  ['no resource matches', listing({ patches: [{ patch: stringify(configMap('zz')) }] }), top()],
  [
    'mapping key "k" already defined',
    {
      'app/a.yaml': `${stringify(configMap('a'))}---\n${stringify(configMap('b', { k: 'a' }))}  k: b\n`,
    },
    { path: 'app/a.yaml', line: 15 },
  ],
  ['uses helmCharts', listing({ helmCharts: [{ name: 'x' }] }), top(4)],
  ['cycle detected', listing({ resources: ['.'] }), top()],
  [
    "unknown field 'resource'",
    { ...listing({ resources: ['../base'] }), 'base/kustomization.yaml': { resource: [] } },
    { path: 'base/kustomization.yaml', line: 1 },
  ],
  [
    'missing closing brace',
    { 'app/a.yaml': [configMap('a'), configMap('b', { a: '${A[0]}' })] },
    { path: 'app/a.yaml', line: 8 },
    { A: '1' },
  ],
  [
    'not valid YAML once',
    { 'app/a.yaml': configMap('a', { a: '${A}' }) },
    { path: 'app/a.yaml' },
    { A: 'b: c' },
  ],
  ['not a valid name', { 'app/a.yaml': configMap('a') }, { path: 'app/a.yaml' }, { 'a-b': '1' }],
]

describe.skipIf(await lacks('kustomize', 'flux'))('held to the flux command', () => {
  const fluxBuild = (files: Files, substitute?: object) =>
    flux.runFluxBuild(folderWith(files), 'app', substitute && { postBuild: { substitute } })

  it.each(Object.entries(ACCEPTED))('builds %s', async (_, [files, substitute]) => {
    const output = fluxBuild(files, substitute)
    if (output instanceof Error) throw output
    const ours = flux.ourObjects(await render(files, substitute))
    expect(ours).toEqual(flux.fluxObjects(output))
    expect(ours).not.toEqual([])
  })

  it.each(REFUSED)('fails with: %s', async (message, files, file, substitute) => {
    expect(fluxBuild(files, substitute)).toBeInstanceOf(Error)
    expect((await render(files, substitute)).kustomizations).toMatchObject([
      {
        outcome: 'failed',
        problem: { message: expect.stringContaining(message), ...(file && { file }) },
      },
    ])
  })

  it('builds the same with kubectl, and says so when it has neither program', async ({ skip }) => {
    skip(await lacks('kubectl'))
    const folder = folderWith({})
    expect((await render(OVERLAY, {}, folder)).kustomizations).toMatchObject([
      { outcome: 'not-checked', problem: { message: 'Neither kustomize nor kubectl is on PATH.' } },
    ])
    symlinkSync((await findProgram('kubectl', machine.path))!, join(folder, 'kubectl'))
    expect(await render(OVERLAY, {}, folder)).toEqual(await render(OVERLAY))
  })

  it('builds once for 1,000 clusters, and again only what a commit changes', async () => {
    const real = await findProgram('kustomize', machine.path)
    const path = folderWith({ kustomize: `#!/bin/sh\necho "$2" >> "$0.log"\nexec ${real} "$@"\n` })
    const renderer = new Renderer({ ...machine, path })
    const files = (value: string) => ({
      'app/a.yaml': nested('one'),
      'one/a.yaml': configMap('a', { value }),
    })
    for (const value of ['before', 'after']) {
      const snapshot = snapshotOf(files(value))
      const clusters = Array.from({ length: 1000 }, (_, i) =>
        flux.configurationOf('app', { N: `${i}` }),
      )
      const renders = await Promise.all(clusters.map((it) => renderer.render(snapshot, it)))
      expect(flux.ourObjects(renders[999]!).join()).toContain(value)
    }
    expect(readFileSync(join(path, 'kustomize.log'), 'utf8')).toBe('./app\n./one\n./one\n')
  })

  it('substitutes random expressions as flux envsubst does', async () => {
    const variables: Record<string, string> = { A: 'ab/c.ab-D', B: '2', E: '', U: 'Éa b' }
    const piece = fc.constantFrom(
      ...'ab/.*?:-=12$\\#%[]^D }'.split(''),
      '${B}',
      '${E}',
      '$$',
      '[a-c]',
      'ab',
    )
    const operator = fc.constantFrom(
      ...' := :- :+ :? = - : ^ ^^ , ,, / // /# /% # ## % %%'.split(' '),
    )
    const expression = fc
      .tuple(
        fc.constantFrom('${', '${', '${', '$${', '${#'),
        fc.constantFrom('A', 'A', 'B', 'E', 'U', 'X'),
        operator,
        fc.array(piece, { maxLength: 4 }),
      )
      .map(([start, name, op, rest]) => `${start}${name}${op}${rest.join('')}}`)
      // Here Flux cuts a letter of two bytes in half, which is not imitated.
      .filter((text) => !/U[#%].*[*?[]/.test(text))
    const seed = Number(process.env.SEED ?? 1)
    const numRuns = Number(process.env.RUNS ?? 1500)

    const program = (await findProgram('flux', machine.path))!
    const theirs = (input: string) =>
      spawnSync(program, ['envsubst'], { input, env: variables, encoding: 'utf8' })
    const accepted: [string, string][] = []
    const refused: string[] = []
    for (const text of fc.sample(expression, { seed, numRuns })) {
      try {
        accepted.push([text, envsubst(text, (name) => variables[name]).text])
      } catch (error) {
        if (!(error instanceof BadSubstitution)) throw error
        refused.push(text)
      }
    }
    // flux stops at its first error, so each refusal costs a process and only some are tried.
    const { stdout, stderr } = theirs(accepted.map(([text]) => `${text}\n`).join(''))
    const lines = stdout.split('\n')
    expect(
      accepted.map(([text], i) => [text, lines[i]]),
      stderr,
    ).toEqual(accepted)
    expect(accepted.length).toBeGreaterThan(numRuns / 3)
    expect(refused.slice(0, numRuns / 150).filter((text) => theirs(text).status === 0)).toEqual([])
  })
})
