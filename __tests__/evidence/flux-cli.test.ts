import { describe, expect, it } from 'vitest'
import { envsubst } from '../../sandbox/flux/envsubst.js'
import { findProgram } from '../../sandbox/programs.js'
import { readWorkingTree } from '../../sandbox/sources/folder.js'
import { brokenBuild, healthyApp, helmRelease } from '../../sandbox/sources/manifests.js'
import { fluxEnvsubst } from '../../e2e/api-server/cli.js'
import { buildBothWays, isPlain } from '../../e2e/api-server/comparison.js'

const map = (name: string, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`
const top = (text: string) => ({ 'app/kustomization.yaml': text })
const base = {
  ...healthyApp('base'),
  'base/kustomization.yaml': 'resources: [deployment.yaml]',
}

describe.skipIf(!findProgram('flux') || !findProgram('kustomize'))('`flux build`', () => {
  it.each([
    [
      'plain files, a List, and a folder that counts as one entry',
      {
        ...helmRelease('app/deep/er', { namespace: 'shop' }),
        'app/list.yml': `apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: a}}`,
        'app/notes.txt': 'not: [yaml',
        'app/unit/kustomization.yml': 'resources: [a.yaml]',
        'app/unit/a.yaml': `# First.\n---\n${map('a')}---\n`,
        'app/unit/unlisted.yaml': map('unlisted'),
      },
    ],
    [
      'a namespace and an image',
      {
        ...base,
        ...top(
          'namespace: x\nresources: [../base]\nimages: [{name: registry.example/app, newTag: 12}]',
        ),
      },
    ],
    [
      'a misspelt field, which gives nothing',
      { ...base, ...top('namespace: x\nresource: [../base]') },
    ],
  ])('equals the fast path on %s', (_, files) => {
    const { sandbox, flux } = buildBothWays({ files, path: 'app' })
    expect([isPlain(files, 'app'), typeof flux]).toEqual([true, 'object'])
    expect(sandbox).toEqual(flux)
  })

  it('equals both paths on values that YAML parsers read differently', () => {
    const values = String.raw`a 12 -3 0 012 0o17 0x1F 1_000 1.10 1e3 .5 12:30 2026-01-02 1.2.3 true
      True yes "yes" n off ~ "" '007' 100m 1Gi 10m0s [] {} "a\tb" "\u00e9" é 12345678901234 &a_b`
    const all = values.split(/\s+/).map((value, index) => ({
      [`app/${index}.yaml`]: map(`m${index}`, `value: ${value}\n`),
    }))
    const plain = all.filter((files) => isPlain(files, 'app'))
    expect(plain.length).toBeGreaterThan(10)
    for (const group of [plain, all]) {
      const { sandbox, flux } = buildBothWays({ files: Object.assign({}, ...group), path: 'app' })
      expect(flux).toHaveLength(group.length)
      expect(sandbox).toEqual(flux)
    }
  })

  it.each([
    [
      'a component, a generator and a patch',
      readWorkingTree('examples/catalog'),
      'deploy/production',
      {},
    ],
    [
      "a Flux Kustomization's own changes",
      base,
      'base',
      {
        targetNamespace: 'x',
        namePrefix: 'a-',
        images: [{ name: 'registry.example/app', newTag: '2' }],
        patches: [
          { target: { kind: 'Deployment' }, patch: '- {op: add, path: /spec/replicas, value: 2}' },
        ],
      },
    ],
  ])('equals kustomize on %s', (_, files, path, spec) => {
    const { sandbox, flux } = buildBothWays({ files, path, spec })
    expect(flux).toContainEqual(expect.objectContaining({ kind: 'Deployment' }))
    expect(sandbox).toEqual(flux)
  })

  it.each([
    ['did not find expected key', brokenBuild('app')],
    ['missing Resource metadata', { 'app/values.yaml': 'replicas: 2' }],
    ['unknown anchor', { 'app/a.yaml': map('*a') }],
    ['already defined', { 'app/a.yaml': map('a', 'data: {k: a, k: b}') }],
    ['already registered id', { 'app/a.yaml': map('a'), 'app/b.yaml': map('a') }],
    ['no such file or directory', top('resources: [nope.yaml]')],
    ['unable to find one of', { ...healthyApp('base'), ...top('resources: [../base]') }],
    ['error converting YAML to JSON', top('resources:\n  - a.yaml\n b: [')],
    ['missing closing brace', { 'app/a.yaml': map('a', 'data:\n  k: ${ARR[0]}') }],
  ])('fails in the same words: %s', (words, files) => {
    const spec = { postBuild: { substitute: { A: 'a' } } }
    const { sandbox, flux } = buildBothWays({ files, path: 'app', spec })
    expect(flux).toContain(words)
    // The command notices some faults earlier than the controller, and says only their end.
    expect(sandbox).toContain(flux)
  })

  it('gives a substituted value the same type', () => {
    const values =
      '123 yes 1.10 0123456 089 1234e56 0o17 0x1F 1_0 12:30 2026-01-02 ~ v1 a\nb [a] "1"'
    const substitute = Object.fromEntries(values.split(' ').map((value, at) => [`V${at}`, value]))
    const uses = [...Object.keys(substitute), 'UNSET'].map((name) => `  ${name}: "\${${name}}"\n`)
    const others = '  kept: "12"\n  quoted: "${V0}: a"\n  lines: "${V0}\\n$${V0} $V0\\n"\n'
    const exempt = '  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}\n'
    const files = {
      'app/a.yaml': map('a', `spec:\n${uses.join('')}${others}`),
      'app/b.yaml': map('b', `${exempt}spec: \${V0}`),
    }
    const { sandbox, flux } = buildBothWays({
      files,
      path: 'app',
      spec: { postBuild: { substitute } },
    })
    expect(flux).toMatchObject([{ spec: { V0: 123, V3: 42798, UNSET: null } }, { spec: '${V0}' }])
    expect(sandbox).toEqual(flux)
  })
})

describe.skipIf(!findProgram('flux'))('`flux envsubst`', () => {
  const variables = { X: 'ab/cd.ab', UP: 'ABC', EMPTY: '' }

  it('expands every form alike', () => {
    const forms = `X NONE constructor #X X^ X^^ UP, UP,, X:1 X:1:3 X:9 X:a X:=d NONE:=d EMPTY:-d NONE=d
      NONE:?d X:+d NONE:= NONE:=a\${UP}b NONE:=\${NONE:-c} X/ab/z X//ab/z X/ab/ X/#ab/z X/%ab/z
      X/\\//- X/ab/\${UP} X#*b X##*b X%a* X%%a* X#a? X#[a-c] X%[a-c] X#z`
    const expansions = forms.split(/\s+/).map((form) => `\${${form}}`)
    const text = [...expansions, '$X $$ $$$ $${X} $$${X} a$ {X} \\${X}', ''].join('\n')
    expect(envsubst(text, variables)).toBe(fluxEnvsubst(text, variables))
  })

  it.each(['${a.b}', '${X-d}', '${}', '${X/a}/', '${X:=d', '${#}'])('refuses %s alike', (text) => {
    const refusal = fluxEnvsubst(text, variables) as Error
    expect(refusal).toBeInstanceOf(Error)
    expect(() => envsubst(text, variables)).toThrow(refusal.message)
  })
})
