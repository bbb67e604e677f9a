import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { readWorkingTree } from '../../../sandbox/sources/folder.js'
import type { Files } from '../../../sandbox/sources/server.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'
import { imageOf, isHealthy } from '../workloads.js'

const catalog = (): Files =>
  readWorkingTree(fileURLToPath(new URL('../../../examples/catalog', import.meta.url)))

/** The `deploy/` folder at the head of a clone. */
function podinfo(clone: string): Files {
  const git = (...args: string[]): string => execFileSync('git', ['-C', clone, ...args]).toString()
  const paths = git('ls-tree', '-r', '--name-only', 'HEAD', 'deploy').trim().split('\n')
  return Object.fromEntries(paths.map((path) => [path, git('show', `HEAD:${path}`)]))
}

/** The same file, with a tag that never starts. */
function withBrokenImage(files: Files, path: string): Files {
  return { [path]: (files[path] ?? '').replace(/(image: \S+:)\S+/, '$1broken') }
}

async function assertRunning(scene: Scene, namespace: string, names: string[]): Promise<void> {
  const healthy = (await scene.list('Deployment', namespace)).filter(isHealthy)
  assert.deepEqual(
    healthy.map(({ metadata }) => metadata.name),
    names,
  )
}

export const EXAMPLES: Scenes = {
  async catalog(scene) {
    const inputs = { name: 'catalog', namespace: undefined, path: './deploy/production' }
    const files = catalog()
    scene.push(files)
    assert.equal((await scene.run(inputs)).status, 'ready')
    await assertRunning(scene, 'catalog', ['cache', 'catalog'])

    scene.push(withBrokenImage(files, 'deploy/base/values.yaml'))
    const { status, error } = await scene.run(inputs)
    assert.equal(status, 'failed')
    assert.match(error, /HelmRelease.catalog\/catalog/)
    assert.match(error, /context deadline exceeded|timeout waiting for/)
  },

  async preview(scene) {
    scene.push(catalog())
    const pullRequest = scene.sandbox.github.pullRequests.of(`contoso/${scene.name}`).open()
    const inputs = { name: 'catalog', namespace: undefined, path: './deploy/preview' }
    const on = (action: string) =>
      scene.run(
        { command: 'preview', ...inputs },
        { event: { payload: pullRequest.event(action) } },
      )

    let namespace = ''
    for (const action of ['opened', 'synchronize']) {
      if (action === 'synchronize') pullRequest.push({ 'README.md': 'A second commit.' })
      const { status, outputs } = await on(action)
      assert.equal(status, 'ready')
      namespace = outputs['preview-namespace'] ?? ''
      await assertRunning(scene, namespace, ['catalog'])
      const image = imageOf(await scene.get('Deployment', 'catalog', namespace))
      assert.equal(image, `registry.example/catalog:${pullRequest.head}`)
    }

    pullRequest.close()
    assert.equal((await on('closed')).status, 'deleted')
    assert.deepEqual(scene.azure.fluxNames(), [])
    const kinds = ['Pod', 'Deployment', 'Secret', 'HelmRelease', 'Kustomization', 'GitRepository']
    const left = async () =>
      (await Promise.all(kinds.map((kind) => scene.list(kind, namespace)))).flat()
    await scene.until('nothing of the preview is left', async () => (await left()).length === 0, 30)
  },
}

/** `clone` holds stefanprodan/podinfo. */
export const podinfoScenes = (clone: string): Scenes => ({
  async podinfo(scene) {
    const inputs = { name: 'podinfo', namespace: undefined, path: './deploy/overlays/production' }
    const files = podinfo(clone)
    scene.push(files)
    assert.equal((await scene.run(inputs)).status, 'ready')
    await assertRunning(scene, 'production', ['backend', 'cache', 'database-replica', 'frontend'])

    scene.push(withBrokenImage(files, 'deploy/bases/backend/deployment.yaml'))
    const { status, error } = await scene.run(inputs)
    assert.equal(status, 'failed')
    assert.match(error, /stalled resources: \[Deployment\/production\/backend/)
  },
})
