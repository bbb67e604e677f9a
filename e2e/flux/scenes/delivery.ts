import assert from 'node:assert/strict'
import type { Inputs } from '../../../sandbox/runner/step.js'
import {
  chart,
  configMap,
  deployment,
  folder,
  fromGit,
  fromRepository,
  helmRepository,
  nested,
  release,
  withMetadata,
} from '../manifests.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'
import { imageOf } from '../workloads.js'

// Changes after which Flux is Ready although they do not run, or is failing although they are good.

const APP = { path: './app', prune: true }
const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings', optional: true }] }
const valuesFrom = [{ kind: 'ConfigMap', name: 'settings' }]
const tagged = deployment('web', 'web:${TAG:=1}')
const variables = (TAG: string) => configMap('settings', { TAG })
const values = (image: string) => configMap('settings', { 'values.yaml': `image: ${image}` })

/** Runs a step, and holds its status and the image that runs at its end against what is expected. */
async function expectStep(scene: Scene, inputs: Inputs, status: string, image: string) {
  const step = await scene.run(inputs)
  assert.deepEqual([step.status, imageOf(await scene.get('Deployment', 'web'))], [status, image])
  return step
}

export const DELIVERY: Scenes = {
  async 'variables-of-its-own'(scene) {
    const inputs = { kustomizations: { app: { path: './app', postBuild } } }
    for (const TAG of ['1', '2']) {
      scene.push(folder('app', scene.name, tagged, variables(TAG)))
      await expectStep(scene, inputs, 'ready', `web:${TAG}`)
    }
  },

  async 'variables-of-another'(scene) {
    const inputs = {
      kustomizations: { app: { path: './app', postBuild }, base: { path: './base' } },
    }
    scene.push(folder('app', scene.name, tagged))
    for (const TAG of ['1', '2']) {
      scene.push(folder('base', scene.name, variables(TAG)))
      await expectStep(scene, inputs, 'ready', `web:${TAG}`)
    }
  },

  async 'variables-of-a-nested-one'(scene) {
    const inner = nested('inner', './inner', { interval: '1m', wait: true, postBuild })
    scene.push(folder('inner', scene.name, tagged))
    for (const TAG of ['1', '2']) {
      scene.push(folder('app', scene.name, inner, variables(TAG)))
      await expectStep(scene, APP, 'ready', `web:${TAG}`)
    }
  },

  async 'values-in-a-config-map'(scene) {
    const web = release('web', { ...fromGit('./chart'), interval: '1m', valuesFrom })
    scene.push(chart('chart'))
    for (const image of ['web:1', 'web:2']) {
      scene.push(folder('app', scene.name, web, values(image)))
      await expectStep(scene, APP, 'ready', image)
    }
  },

  async 'values-that-stay'(scene) {
    scene.push(chart('chart', { image: 'web:1' }))
    for (const spec of [{ values: {} }, {}]) {
      scene.push(folder('app', scene.name, release('web', { ...fromGit('./chart'), ...spec })))
      await expectStep(scene, APP, 'ready', 'web:1')
    }
    scene.push(chart('chart', { image: 'web:2' }))
    await expectStep(scene, APP, 'failed', 'web:1')
  },

  async 'opts-out'(scene) {
    const annotations = { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' }
    const push = (image: string, suspend: boolean): string =>
      scene.push(
        folder(
          'app',
          scene.name,
          withMetadata(deployment('web', image), { annotations }),
          release('other', { ...fromGit('./chart'), suspend, values: { image } }),
        ),
      )
    scene.push(chart('chart'))
    push('web:1', false)
    await expectStep(scene, APP, 'ready', 'web:1')
    push('web:2', true)
    const { summary } = await expectStep(scene, APP, 'ready', 'web:1')
    assert.match(summary, /Not deployed[^]*IfNotPresent[^]*suspend: true/)
    assert.doesNotMatch(summary, /web:2/)
  },

  async 'unchecked-workload'(scene) {
    scene.push(folder('app', scene.name, nested('inner', './inner')))
    for (const image of ['web:1', 'web:broken']) {
      scene.push(folder('inner', scene.name, deployment('web', image)))
      const { warnings } = await expectStep(scene, APP, 'ready', image)
      assert.match(warnings.join(), /Deployment unchecked-workload\/web[^]*`wait: true`/)
    }
  },

  async 'chart-just-published'(scene) {
    const repository = helmRepository(scene.charts, { interval: '3m' })
    const inputs = { kustomizations: { app: { path: './app', timeoutInSeconds: 45 } } }
    for (const version of ['1', '2']) {
      scene.publishChart(chart('', { version: `${version}.0.0`, image: `web:${version}` }))
      const web = release('web', fromRepository('app', `${version}.0.0`))
      scene.push(folder('app', scene.name, repository, web))
      await expectStep(scene, inputs, 'ready', `web:${version}`)
    }
  },

  async 'release-removed'(scene) {
    scene.push(chart('chart'))
    scene.push(folder('app', scene.name, variables('1'), release('web', fromGit('./chart'))))
    await expectStep(scene, APP, 'ready', 'app:1')
    scene.push(folder('app', scene.name, variables('1')))
    assert.equal((await scene.run({ ...APP, 'allow-destroy': true })).status, 'ready')
    assert.equal(await scene.get('Deployment', 'web'), undefined)
  },

  async 'hidden-health-check'(scene) {
    const kustomizations = { app: { path: './app', timeoutInSeconds: 60 } }
    scene.push(folder('app', scene.name, deployment('web', 'web:1')))
    await expectStep(scene, { kustomizations }, 'ready', 'web:1')
    scene.push(folder('app', scene.name, deployment('web', 'web:broken')))
    const running = expectStep(scene, { kustomizations }, 'failed', 'web:broken')
    const isBroken = async () => imageOf(await scene.get('Deployment', 'web')) === 'web:broken'
    await scene.until('the image is applied', isBroken)
    const checkedAt = Date.now()
    // This queues a run, as a routine one that falls due would.
    const annotations = { 'reconcile.fluxcd.io/requestedAt': 'now' }
    const own = { kind: 'Kustomization', metadata: { name: 'shop-app', namespace: scene.name } }
    await scene.cluster.kube.patch(own, { metadata: { annotations } })
    assert.match((await running).error, /Deployment.hidden-health-check\/web/)
    assert.ok(Date.now() - checkedAt < 90_000)
  },

  async 'new-variable'(scene) {
    scene.push(folder('app', scene.name, tagged))
    for (const TAG of ['1', '2', '3']) {
      await expectStep(scene, { ...APP, substitute: { TAG } }, 'ready', `web:${TAG}`)
    }
  },

  async 'commit-of-a-tag'(scene) {
    scene.push(folder('app', scene.name, deployment('web', 'web:1')))
    await expectStep(scene, APP, 'ready', 'web:1')
    const files = folder('app', scene.name, deployment('web', 'web:2'))
    const commit = scene.push(files, { branch: 'hotfix' })
    scene.repository.tag('v2', commit)
    scene.repository.setBranch('hotfix', null)
    const { error } = await expectStep(scene, { ...APP, commit }, 'failed', 'web:1')
    assert.match(error, /No branch/)
    await expectStep(scene, { ...APP, tag: 'v2' }, 'ready', 'web:2')
  },

  async 'same-oci-tag'(scene) {
    const url = `oci://registry.example.com/${scene.name}`
    scene.push({ 'README.md': 'The manifests are in a registry.' })
    for (const image of ['web:1', 'web:2']) {
      const files = folder('app', scene.name, deployment('web', image))
      scene.cluster.internet.artifacts.pushArtifact(url, 'latest', files)
      await expectStep(scene, { ...APP, url }, 'healthy', image)
    }
  },
}
