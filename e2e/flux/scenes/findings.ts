import assert from 'node:assert/strict'
import {
  chart,
  configMap,
  folder,
  fromRepository,
  helmRepository,
  nested,
  objectOf,
  release,
  withMetadata,
  yaml,
} from '../manifests.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'

// What the check says of mistakes where `flux diff` differs from the controllers, or has no say.

const APP = { path: './app' }

/** Asks the check, and then deploys the commit without it. */
async function planThenDeploy(scene: Scene) {
  const plan = await scene.run({ ...APP, command: 'plan' })
  await scene.run({ ...APP, 'check-manifests': false, 'wait-for-reconciliation': false })
  return plan
}

function untilItSays(scene: Scene, words: RegExp, read: () => Promise<unknown>) {
  return scene.until(String(words), async () => words.test(JSON.stringify((await read()) ?? '')))
}

export const FINDINGS: Scenes = {
  async 'finding-number-label'(scene) {
    const labelled = withMetadata(configMap('a', {}), { labels: { team: 'a', version: 1 } })
    scene.push(folder('app', scene.name, labelled))
    const { status, warnings } = await scene.run(APP)
    assert.equal(status, 'ready')
    assert.match(warnings.join(), /metadata.labels/)
    assert.equal((await scene.get('ConfigMap', 'a'))?.metadata.labels?.team, undefined)
  },

  async 'finding-secret-list'(scene) {
    scene.push(folder('app', scene.name, objectOf('v1', 'Secret', 'a', { data: { a: ['YQ=='] } })))
    assert.match((await planThenDeploy(scene)).error, /`data.a` must be text/)
    await untilItSays(scene, /dry-run failed|validation error|ReconciliationFailed/, () =>
      scene.get('Kustomization', 'shop-app'),
    )
  },

  async 'finding-cycle'(scene) {
    const waiting = (name: string, other: string) =>
      nested(name, `./${name}`, { dependsOn: [{ name: other }] })
    scene.push({
      ...folder('app', scene.name, waiting('a', 'b'), waiting('b', 'a')),
      ...folder('a', scene.name, configMap('a', {})),
      ...folder('b', scene.name, configMap('b', {})),
    })
    assert.match((await planThenDeploy(scene)).error, /leads back to itself/)
    await untilItSays(scene, /DependencyNotReady/, () => scene.get('Kustomization', 'a'))
  },

  async 'finding-tenancy'(scene) {
    const namespace = `${scene.name}-other`
    const inOther = [helmRepository(scene.charts), release('web', fromRepository('app', '1.0.0'))]
    scene.publishChart(chart(''))
    scene.push({
      'app/objects.yaml': yaml(
        objectOf('v1', 'Namespace', namespace),
        ...inOther.map((one) => withMetadata(one, { namespace })),
      ),
    })
    assert.match((await planThenDeploy(scene)).error, /flux-applier/)
    await untilItSays(scene, /flux-applier\\" cannot/, () =>
      scene.get('HelmRelease', 'web', namespace),
    )
  },
}
