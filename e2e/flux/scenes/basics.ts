import assert from 'node:assert/strict'
import { chart, deployment, folder, fromRepository, helmRepository, release } from '../manifests.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'
import { imageOf } from '../workloads.js'

/** Flux's shortest timeout, so that a broken image fails soon. */
const QUICK = {
  kustomizations: { app: { path: './app', timeoutInSeconds: 30, retryIntervalInSeconds: 45 } },
}

const webImage = async (scene: Scene) => imageOf(await scene.get('Deployment', 'web'))

export const BASICS: Scenes = {
  async 'broken-image'(scene) {
    scene.push(folder('app', scene.name, deployment('web', 'web:1')))
    assert.equal((await scene.run(QUICK)).status, 'ready')
    assert.equal(await webImage(scene), 'web:1')

    scene.push(folder('app', scene.name, deployment('web', 'web:broken')))
    const { status, error } = await scene.run({ ...QUICK, rollback: true })
    assert.equal(status, 'rolled-back')
    // Flux names the workload, unless a queued run hid the failure. Then the action does.
    assert.match(error, /HealthCheckFailed: .*Deployment[ /]broken-image\/web/)
    assert.equal(await webImage(scene), 'web:1')
  },

  async 'chart-repository'(scene) {
    for (const version of ['1', '2']) {
      scene.publishChart(chart('', { version: `${version}.0.0`, image: `web:${version}` }))
    }
    for (const version of ['1', '2']) {
      const web = release('web', fromRepository('app', `${version}.0.0`))
      scene.push(folder('app', scene.name, helmRepository(scene.charts), web))
      assert.equal((await scene.run({ path: './app' })).status, 'ready')
      assert.equal(await webImage(scene), `web:${version}`)
    }
  },

  async 'private-repository'(scene) {
    scene.repository.requireCredentials({ password: 'a-read-only-token' })
    scene.push(folder('app', scene.name, deployment('web', '${IMAGE}')))
    const secrets = { 'https-key': 'a-read-only-token', 'substitute-secrets': 'IMAGE=web:unlisted' }
    const inputs = { path: './app', prune: true, 'https-user': 'git', ...secrets }
    assert.equal((await scene.run(inputs)).status, 'ready')
    assert.equal(await webImage(scene), 'web:unlisted')

    const only = { namespace: undefined }
    assert.equal((await scene.run({ command: 'suspend', ...only })).exitCode, 0)
    assert.equal((await scene.get('Kustomization', 'shop-app'))?.spec.suspend, true)
  },

  async 'oci-artifact'(scene) {
    const url = `oci://registry.example.com/${scene.name}`
    const files = folder('app', scene.name, deployment('web', 'web:1'))
    const digest = scene.cluster.internet.artifacts.pushArtifact(url, 'v1', files)
    scene.push({ 'README.md': 'The manifests are in a registry.' })
    const { status, outputs } = await scene.run({ url, tag: 'v1', revision: digest, path: './app' })
    assert.deepEqual([status, outputs['applied-revision']], ['ready', digest])
    assert.equal(await webImage(scene), 'web:1')
  },
}
