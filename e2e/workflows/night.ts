import assert from 'node:assert/strict'
import { parse, stringify } from 'yaml'
import { setUp } from './shop.js'
import type { Stage, WorkflowRun } from './stage.js'

const DEPLOYMENT = 'deploy/base/deployment.yaml'

/** examples/shop/workflows/operate.yml, through operate.yml, on an environment that is a ring. */
export async function* night(stage: Stage): AsyncGenerator<string> {
  const { running } = setUp(stage, (config) =>
    config.replace(/cluster-id: .*shop-prod/, 'cluster-tags: { ring: production }'),
  )
  const { sandbox, git, files } = stage
  const ring = [1, 2, 3].map((number) =>
    sandbox.arm.addCluster({
      subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
      resourceGroup: 'shop',
      name: `shop-${number}`,
      type: 'connectedClusters',
      tags: { ring: 'production' },
      hasFlux: true,
    }),
  )
  const form = parse(files['workflows/operate.yml'] ?? '')
  form.jobs.production.with.ring = 'production'
  files['workflows/operate.yml'] = stringify(form)
  const { needs, ...release } = parse(files['workflows/release.yml'] ?? '').jobs.staging
  release.uses = release.uses.replace('deploy.yml', 'rollout.yml')
  Object.assign(release.with, { environment: 'production', ring: 'production' })
  files['workflows/rollout.yml'] = stringify({ on: 'push', jobs: { release } })

  const operate = (given: object): Promise<WorkflowRun> =>
    stage.run('operate.yml', { name: 'workflow_dispatch', payload: { inputs: given } })
  function expectRunning(tag: string | undefined, isSuspended: boolean): void {
    for (const cluster of ring) {
      assert.deepEqual(
        [running(cluster, 'shop'), cluster.flux('shop')?.suspend],
        [tag, isSuspended],
      )
    }
  }
  const sound = files[DEPLOYMENT] ?? ''

  yield 'a good release reaches three clusters'
  const good = git.resolve('main') ?? ''
  assert.equal((await stage.run('rollout.yml')).isGreen, true)
  expectRunning(good, false)

  yield 'a bad one breaks them all'
  git.commit({ files: { [DEPLOYMENT]: sound.replace(':${COMMIT_SHA', '-broken:${COMMIT_SHA') } })
  assert.deepEqual((await stage.run('rollout.yml')).statuses, ['listed', 'failed'])
  expectRunning(undefined, false)

  yield 'status only reads, in one job'
  const status = await operate({ command: 'status' })
  assert.deepEqual([status.statuses, status.writes], [['listed'], 0])
  assert.equal(status.needs.production?.outputs.status, 'listed')

  yield 'rollback with hold brings the good image back'
  const rollback = await operate({ command: 'rollback' })
  assert.deepEqual([rollback.isGreen, rollback.needs.production?.outputs.status], [true, 'ready'])
  expectRunning(good, true)

  yield 'export leaves an artifact'
  const exported = await operate({ command: 'export' })
  assert.deepEqual([exported.statuses, exported.writes], [['exported'], 0])
  assert.ok(parse(stage.read('azure-gitops-export/group-1.yml')).fluxConfigurations.shop)
}
