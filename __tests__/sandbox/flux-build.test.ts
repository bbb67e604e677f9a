import { describe, expect, it } from 'vitest'
import { build } from '../../sandbox/flux/build.js'
import { withoutIgnored } from '../../sandbox/flux/ignore.js'
import { findProgram } from '../../sandbox/programs.js'
import { readWorkingTree } from '../../sandbox/sources/folder.js'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { sandboxRefusal } from '../../e2e/api-server/comparison.js'
import { REFUSAL_CASES } from '../../e2e/api-server/refusal-cases.js'
import { createWorld } from '../support/world.js'
import { createRig } from './flux-rig.js'

const APP = 'Kustomization/shop-app'
const kept = (paths: string[], rules: Record<string, string> = {}) =>
  Object.keys(withoutIgnored({ ...Object.fromEntries(paths.map((path) => [path, ''])), ...rules }))

describe('an artifact', () => {
  const paths = ['.github/ci.yml', 'a/.sops.yaml', 'a/logo.png', 'a/.gitignore', 'a/app.yaml']

  it('leaves out CI files, images and Git files', () => {
    expect(kept(paths)).toEqual(['a/app.yaml'])
  })

  it('keeps all but Git files once any .sourceignore has a pattern', () => {
    expect(kept(paths, { 'b/.sourceignore': '# None.\n' })).not.toContain('a/logo.png')
    expect(kept(paths, { 'b/.sourceignore': 'app.yaml\r\n' })).toEqual([
      ...paths.filter((path) => path !== 'a/.gitignore'),
      'b/.sourceignore',
    ])
  })

  it('takes back a folder from below one that is left out, unlike Git', () => {
    const rules = { '.sourceignore': '/*\n!/a/b/\n', 'a/b/.sourceignore': '*.md\n.sourceignore' }
    expect(kept(['top', 'a/x', 'a/b/y', 'a/b/z.md'], rules)).toEqual(['a/b/y'])
  })

  it('fails a build that lists a file which it left out', () => {
    const listed = { 'app/kustomization.yaml': 'resources: [deployment.yaml]' }
    const rig = createRig({ ...healthyApp('app'), ...listed, '.sourceignore': 'deployment.*' })
    rig.write()
    expect(rig.condition(APP)?.message).toContain('app/deployment.yaml: no such file')
  })
})

describe('the API server', () => {
  // `.ci/run refusals` holds the words of these cases to a real one.
  it.each(REFUSAL_CASES)('is asked about $title', (one) => {
    expect(sandboxRefusal(one) !== undefined).toBe(one.isRefused)
  })

  it('refuses a changed selector, unless the kustomization forces it', () => {
    const rig = createRig()
    rig.write()
    const before = healthyApp('app')['app/deployment.yaml']!
    const files = { 'app/deployment.yaml': before.replaceAll('app: app', 'app: new') }
    const source = { repositoryRef: { commit: rig.repository.commit({ files }) } }
    rig.write({ source })
    expect(rig.condition(APP)?.message).toContain('field is immutable')
    rig.write({ source, kustomizations: { app: { path: './app', force: true } } })
    expect(rig.condition(APP)?.status).toBe('True')
  })
})

describe.skipIf(!findProgram('kustomize'))('a build with kustomize', () => {
  it('keeps two objects of one kind and name in different API groups', () => {
    const service = (apiVersion: string) =>
      JSON.stringify({ apiVersion, kind: 'Service', metadata: { name: 'a', namespace: 'shop' } })
    const rig = createRig({ 'app/a.yaml': service('v1'), 'app/b.yaml': service('knative.dev/v1') })
    rig.write()
    expect(rig.truth().objects).toHaveLength(2)
  })

  it.each([
    ['resources: [https://git.invalid/base]', 'does not fetch'],
    ['resources: [../../outside]', 'is not in or below'],
    ['configMapGenerator: [{name: a, files: [key=/outside.txt]}]', 'is not in or below'],
    ['transformers: [patch.yaml]', 'is not in or below'],
    ['components: [../part]', 'does not fetch'],
  ])('stays inside the artifact at %s', (kustomization, words) => {
    const files = {
      'app/kustomization.yaml': kustomization,
      'app/patch.yaml': 'apiVersion: builtin\nkind: PatchTransformer\npath: ../../outside.yaml',
      'part/kustomization.yaml': 'kind: Component\nresources: [git@git.invalid:a/b]',
    }
    expect(build(files, 'app')).toContain(words)
  })

  it('deploys the catalog example, and fails on values that break its release', async () => {
    const world = createWorld({ files: readWorkingTree('examples/catalog') })
    const inputs = { name: 'catalog', path: './deploy/production' }
    expect((await world.run(inputs)).status).toBe('ready')
    expect(world.cluster.agent.truth('catalog', world.now()).objects).toMatchObject([
      { manifest: { spec: { values: { cacheHost: 'cache' }, upgrade: { remediation: {} } } } },
      { name: expect.stringMatching(/^catalog-values-\w{10}$/) },
      { kind: 'Deployment', namespace: 'catalog', health: 'healthy' },
      { kind: 'Service' },
      { kind: 'Deployment', image: 'registry.example/catalog:1.4.0' },
    ])
    world.push({ 'deploy/base/values.yaml': 'image: registry.example/catalog:broken\n' })
    const { status, error } = await world.run(inputs)
    expect([status, error]).toEqual([
      'failed',
      expect.stringContaining('HelmRelease catalog/catalog'),
    ])
  })
})
