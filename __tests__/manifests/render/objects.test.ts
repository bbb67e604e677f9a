import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { manifestsYaml } from '../../../src/manifests/diff/yaml.js'
import { checkManifests } from '../../../src/manifests/findings/check.js'
import { configurationOf } from '../../../e2e/manifests/flux-build.js'
import { machine } from '../../../e2e/manifests/machine.js'
import { Secret } from '../../../src/core/secret.js'
import { Renderer } from '../../../src/manifests/render/renderer.js'
import {
  built,
  configMap,
  type Files,
  lacks,
  nested,
  release,
  render,
  renderOne,
  snapshotOf,
} from './support.js'

const isSkipped = await lacks('kustomize', 'helm')
const namesOf = async (files: Files) =>
  built(await renderOne(files)).objects.map(({ name }) => name)

describe.skipIf(isSkipped)("Flux's ignore rules", () => {
  const files = {
    'app/a.yaml': configMap('a'),
    'app/.github/b.yaml': configMap('b'),
    'app/old/c.yaml': configMap('c'),
  }

  it('leaves out the defaults, until the repository has a rule of its own', async () => {
    expect(await namesOf({ ...files, 'app/.sops.yaml': 'creation_rules: []' })).toEqual(['a', 'c'])
    expect(await namesOf({ ...files, 'app/.sourceignore': '# old\r\n/old/\r\n' })).toEqual([
      'a',
      'b',
    ])
  })

  it('brings back a folder inside an excluded one, which Git would not', async () => {
    expect(await namesOf({ ...files, '.sourceignore': '/*\n!/app/old\n' })).toEqual(['c'])
  })

  it('fails a listed file that is left out', async () => {
    const listed = {
      'app/kustomization.yaml': { configMapGenerator: [{ name: 'a', files: ['a.png'] }] },
      'app/a.png': '',
    }
    expect(await renderOne(listed)).toMatchObject({
      outcome: 'failed',
      problem: { message: expect.stringContaining('ignore rules') },
    })
  })
})

describe.skipIf(isSkipped)('what a render knows', () => {
  it('gives the file and line of each object, and the fields that Flux drops', async () => {
    const { objects, unknownFields } = built(
      await renderOne({
        'base/kustomization.yaml': { resources: ['a.yaml'] },
        'base/a.yaml': `# Two\n${stringify(configMap('a'))}---\n${stringify(configMap('ab'))}`,
        'app/kustomization.yaml':
          'namePrefix: x-\nresources: [../base]\npatch: a\nsecretGenerator:\n- name: s\n',
      }),
    )
    expect(objects.map(({ origin }) => `${origin?.path}:${origin?.line}`)).toEqual([
      'base/a.yaml:2',
      'base/a.yaml:9',
      'app/kustomization.yaml:5',
    ])
    expect(unknownFields).toEqual([
      { field: 'patch', place: { path: 'app/kustomization.yaml', line: 3 } },
    ])
  })

  it('names unset variables and retyped fields, and fails the unset when strict', async () => {
    const files = {
      'app/a.yaml': configMap('a', { port: '${PORT}', gone: '${GONE}', fine: '${X:=x}' }),
    }
    expect(built(await renderOne(files, { PORT: '80' })).objects).toMatchObject([
      {
        unsetVariables: ['GONE'],
        retypedFields: [
          { path: ['data', 'gone'], variables: ['GONE'], type: 'null' },
          { path: ['data', 'port'], variables: ['PORT'], type: 'number' },
        ],
      },
    ])
    const strict = { ...configurationOf('app', { PORT: '80' }), isSubstitutionStrict: true }
    expect(
      (await new Renderer(machine).render(snapshotOf(files), strict)).kustomizations[0]!.outcome,
    ).toBe('failed')
  })

  it("takes no example in a definition's description for an unset variable", async () => {
    const definition = {
      ...{ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' },
      metadata: { name: 'widgets.example.com' },
      spec: { group: '${GROUP}', versions: [{ description: 'As in ${var} or ${GROUP}.' }] },
    }
    const { objects } = built(await renderOne({ 'app/a.yaml': definition }, { PORT: '80' }))
    expect(objects[0]!.unsetVariables).toEqual(['GROUP'])
  })

  it('knows a variable of substituteFrom only if the build holds its ConfigMap', async () => {
    const from = (name: string, ...sources: string[]) =>
      nested(name, {
        path: 'use',
        postBuild: {
          substitute: { B: 'inline' },
          substituteFrom: sources.map((it) => ({ kind: 'ConfigMap', name: it })),
        },
      })
    const { kustomizations } = await render({
      'app/a.yaml': [
        configMap('ours', { A: 'a', B: 'b' }),
        from('known', 'ours'),
        from('first', 'live', 'ours'),
        from('last', 'ours', 'live'),
      ],
      'use/a.yaml': configMap('use', { text: 'x${A} ${B} ${C:=c}' }),
    })
    const seen = kustomizations.slice(1).map((it) => built(it).objects[0]!)
    expect(seen.map((it) => [it.content.data, it.unknownVariables])).toEqual([
      [{ text: 'xa inline ${C:=c}' }, ['C']],
      [{ text: 'xa inline c' }, []],
      [{ text: 'x${A} inline ${C:=c}' }, ['A', 'C']],
    ])
  })

  it('hands an unknown value down, and follows no path or source that it cannot know', async () => {
    const files = {
      'app/a.yaml': [
        nested('down', { postBuild: { substitute: { B: '${A}' } } }),
        nested('elsewhere', { sourceRef: { kind: 'OCIRepository', name: 'other' } }),
        nested('where', { path: './${A}' }),
        { ...nested('nowhere'), metadata: { name: 'without-namespace' } },
      ],
      'down/a.yaml': configMap('a', { b: '${B}' }),
    }
    const own = {
      name: 'root',
      path: 'app',
      prune: true,
      force: false,
      substitute: { A: new Secret('hunter2') },
    }
    const { kustomizations } = await new Renderer(machine).render(snapshotOf(files), {
      ...configurationOf('app'),
      kustomizations: [own],
    })
    expect(kustomizations).toMatchObject([
      { id: 'flux-system/root' },
      { id: 'shop/down', parent: 'flux-system/root', objects: [{ unknownVariables: ['B'] }] },
      {
        outcome: 'not-checked',
        problem: { message: expect.stringContaining('OCIRepository shop/other') },
      },
      { outcome: 'not-checked', problem: { message: expect.stringContaining('Its path depends') } },
      { outcome: 'not-checked', problem: { message: expect.stringContaining('no namespace') } },
    ])
    expect(JSON.stringify(kustomizations)).not.toContain('hunter2')
  })
})

const chartWith = (template: string): Files => ({
  'chart/Chart.yaml': { apiVersion: 'v2', name: 'shop', version: '1.2.3' },
  'chart/values.yaml': { a: 'default', b: 'default' },
  'chart/templates/a.yaml': template,
})
const SETTINGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata: {{ toJson .Values }}\n'

describe.skipIf(isSkipped)('charts', () => {
  const chartOf = async (objects: object, template = SETTINGS) =>
    built(await renderOne({ 'app/a.yaml': objects, ...chartWith(template) })).charts[0]!

  it('renders a chart of the source with its values in order', async () => {
    const spec = {
      targetNamespace: 'web',
      valuesFrom: [{ kind: 'ConfigMap', name: 'more' }],
      values: { c: 'inline' },
    }
    expect(
      await chartOf([release(spec), configMap('more', { 'values.yaml': 'b: more\nc: more' })]),
    ).toMatchObject({
      outcome: 'rendered',
      name: 'shop',
      version: '1.2.3',
      namespace: 'web',
      files: { path: 'chart' },
      objects: [
        {
          name: 'web-web',
          origin: { path: 'chart/templates/a.yaml' },
          content: { data: { a: 'default', b: 'more', c: 'inline' } },
        },
      ],
    })
  })

  it('fails a broken chart only if nothing that the cluster knows could mend it', async () => {
    const broken = '\n{{ required "Set the host." .Values.host }}'
    expect(await chartOf(release(), broken)).toMatchObject({
      outcome: 'failed',
      problem: {
        message: expect.stringContaining('Set the host.'),
        file: { path: 'chart/templates/a.yaml', line: 2 },
      },
    })
    const fromSecret = release({ valuesFrom: [{ kind: 'Secret', name: 'host' }] })
    expect(await chartOf(fromSecret, broken)).toMatchObject({
      outcome: 'not-rendered',
      files: { path: 'chart' },
    })
    const asking = '{{ (lookup "v1" "Service" "a" "b").spec.clusterIP }}'
    expect((await chartOf(release(), asking)).outcome).toBe('not-rendered')
  })

  it('gives only the name and version of any other chart', async () => {
    const spec = {
      chart: 'redis',
      version: '7.x',
      sourceRef: { kind: 'HelmRepository', name: 'charts' },
    }
    const chart = await chartOf(release({ chart: { spec } }))
    expect(chart).toMatchObject({ outcome: 'not-rendered', name: 'redis', version: '7.x' })
    expect(chart.files).toBeUndefined()
  })
})

describe.skipIf(isSkipped)("a Secret's values", () => {
  const VALUE = 'hunter2'
  const secret = (fields: object = { stringData: { key: VALUE } }) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's' },
    ...fields,
  })
  const generating = (fields: object) => ({
    'app/kustomization.yaml': { secretGenerator: [{ name: 's', ...fields }] },
  })
  const inChart = (line: string) => ({
    'app/a.yaml': release({ values: { password: VALUE } }),
    ...chartWith(`${stringify(secret({}))}${line}`),
  })

  const PLACES: Record<string, Files> = {
    'a manifest': {
      'app/a.yaml': secret({ data: { key: btoa(VALUE) }, stringdata: { key: VALUE } }),
    },
    'a list': { 'app/a.yaml': { apiVersion: 'v1', kind: 'List', items: [secret()] } },
    'the last applied configuration': {
      'app/a.yaml': secret({
        metadata: {
          name: 's',
          annotations: { 'kubectl.kubernetes.io/last-applied-configuration': VALUE },
        },
      }),
    },
    'a generator': generating({ literals: [`key=${VALUE}`] }),
    'a patch of a Kustomization': {
      'app/a.yaml': nested('one', { patches: [{ patch: stringify(secret()) }] }),
      'one/a.yaml': secret({}),
    },
    'a chart': inChart('data: {key: {{ printf "db://%s@db" .Values.password | b64enc }} }'),
    'a chart that fails': inChart('{{ fail .Values.password }}'),
    'a bad literal': generating({ literals: [VALUE] }),
    'a literal among the files': generating({ files: [`key=${VALUE}`] }),
    'a literal among the env files': generating({ envs: [`url=https://host.invalid/${VALUE}`] }),
    'a manifest with no name': {
      'app/a.yaml': secret({ metadata: {}, stringData: { key: VALUE } }),
    },
    'a value that reads as an alias': {
      'app/a.yaml': `${stringify(secret({}))}stringData:\n  key: *${VALUE}\n`,
    },
    'a bad patch': {
      'app/kustomization.yaml': {
        patches: [{ patch: `kind: Secret\nstringData: {key: ${VALUE}` }],
      },
    },
    'a bad variable': { 'app/a.yaml': secret({ stringData: { key: `\${${VALUE}[` } }) },
  }

  it.each(Object.entries(PLACES))('appear nowhere from %s', async (_, files) => {
    const desired = await render(files, { A: 'a' })
    expect(JSON.stringify(desired)).toMatch(/"secret":|"failed"/)
    const check = checkManifests({}, { running: { kustomizations: [] }, desired })
    const result = JSON.stringify(check) + manifestsYaml(desired)
    expect(result).not.toMatch(new RegExp(`${VALUE}|${btoa(VALUE).slice(0, 8)}`))
  })

  it('leave a digest that tells a change, and SOPS is noticed', async () => {
    const named = (name: string, fields: object) => secret({ metadata: { name }, ...fields })
    const secrets = [
      named('a', { stringData: { key: '1' } }),
      named('b', { stringData: { key: '1' } }),
      named('c', { stringData: { key: '2' }, sops: { mac: 'ENC[]' } }),
    ]
    const [a, b, c] = built(await renderOne({ 'app/a.yaml': secrets })).objects
    expect(a!.secret).toMatchObject({ digest: b!.secret!.digest, isEncrypted: false })
    expect(c!.secret).toMatchObject({
      digest: expect.not.stringMatching(a!.secret!.digest),
      isEncrypted: true,
    })
    expect(c!.content).toEqual(named('c', { stringData: { key: '***' } }))
  })
})
