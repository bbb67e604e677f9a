import { describe, expect, test } from 'vitest'
import { findProgram } from '../../sandbox/programs.js'
import { readWorkingTree } from '../../sandbox/sources/folder.js'
import { fluxBuild } from '../../e2e/api-server/cli.js'
import { createPreviews } from './support.js'

const [CATALOG, BLOG] = ['catalog', 'blog'].map((name) => readWorkingTree(`examples/${name}`))
const VARIABLES = { PREVIEW_NAME: 'pr-1', PREVIEW_NAMESPACE: 'pr-1', COMMIT_SHA: 'c0ffee' }

function withScript(text, annotations = {}) {
  const metadata = { name: 'script', annotations }
  const script = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { run: text } }
  const base = 'deploy/base/kustomization.yaml'
  return {
    ...BLOG,
    [base]: `${BLOG[base]}  - script.yaml\n`,
    'deploy/base/script.yaml': JSON.stringify(script),
  }
}

const built = (files, path) =>
  fluxBuild({ files, path, spec: { postBuild: { substitute: VARIABLES } } })
const scriptIn = (objects) => objects.find(({ kind }) => kind === 'ConfigMap')

async function preview(files, inputs) {
  const previews = createPreviews({ files })
  const pr = previews.project.open({ files: { 'README.md': 'A change.' } })
  const result = await previews.on(pr, 'opened', inputs)
  const name = result.outputs['preview-name']
  const head = pr.event('opened').pull_request.head.sha
  return { ...result, name, head, previews, pr, objects: previews.truth(name).objects }
}

describe.skipIf(!findProgram('kustomize'))('on the sandbox', () => {
  test('a Helm app is released from its own source, and goes with its pull request', async () => {
    const { status, name, objects, previews, pr } = await preview(CATALOG, { name: 'catalog' })
    expect(status).toBe('ready')
    expect(objects).toContainEqual(
      expect.objectContaining({ kind: 'HelmRelease', namespace: name, health: 'healthy' }),
    )
    pr.close()
    expect((await previews.on(pr, 'closed', { name: 'catalog' })).status).toBe('deleted')
    expect(previews.truth(name).objects).toEqual([])
  })

  test.each(['preview', 'preview-nested'])('a base with a Namespace runs as %s', async (folder) => {
    const { status, name, head, objects } = await preview(BLOG, { path: `./deploy/${folder}` })
    expect(status).toBe('ready')
    expect(objects).toContainEqual(
      expect.objectContaining({ namespace: name, image: `registry.example/blog:${head}` }),
    )
  })
})

describe.skipIf(!findProgram('flux'))('as Flux builds it', () => {
  test("the release names the preview's source and image", () => {
    const release = built(CATALOG, 'deploy/preview').find(({ kind }) => kind === 'HelmRelease')
    expect(release).toMatchObject({
      metadata: { namespace: 'pr-1' },
      spec: {
        chart: { spec: { sourceRef: { name: 'pr-1' } } },
        values: { image: 'registry.example/catalog:c0ffee' },
      },
    })
  })

  test('the Namespace is dropped, and a script loses what it does not escape', () => {
    const objects = built(withScript('a${HOME} b$${HOME} c$HOME'), 'deploy/preview')
    expect(objects.map(({ kind }) => kind).sort()).toEqual(['ConfigMap', 'Deployment'])
    expect(scriptIn(objects).data.run).toBe('a b${HOME} c$HOME')
  })

  test("without the patch, Flux would manage the preview's own namespace", () => {
    const overlay = 'deploy/preview/kustomization.yaml'
    const files = { ...BLOG, [overlay]: BLOG[overlay].split('patches:')[0] }
    expect(built(files, 'deploy/preview')[0]).toMatchObject({
      kind: 'Namespace',
      metadata: { name: 'pr-1' },
    })
  })

  test('a nested Kustomization leaves the script alone', () => {
    const files = withScript('echo ${HOME}')
    const [{ spec }] = built(files, 'deploy/preview-nested')
    const objects = fluxBuild({ files, path: spec.path, spec })
    expect(objects.map(({ kind }) => kind).sort()).toEqual(['ConfigMap', 'Deployment'])
    expect(scriptIn(objects)).toMatchObject({
      metadata: { namespace: 'pr-1' },
      data: { run: 'echo ${HOME}' },
    })
  })

  test("the annotation that turns substitution off also loses the preview's namespace", () => {
    const files = withScript('echo', { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' })
    expect(scriptIn(built(files, 'deploy/preview')).metadata.namespace).toBe('${PREVIEW_NAMESPACE}')
  })
})
