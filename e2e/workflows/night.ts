import assert from 'node:assert/strict'
import { parse, stringify } from 'yaml'
import { setUp } from './shop.js'
import type { Stage, WorkflowRun } from './stage.js'

const DEPLOYMENT = 'deploy/base/deployment.yaml'

/** examples/shop/workflows/operate.yml, through operate.yml: on a ring, and then as it is. */
export async function* night(stage: Stage): AsyncGenerator<string> {
  const { production, running } = setUp(stage)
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
  const toRing = { 'cluster-id': '', 'cluster-tags': 'ring=production', ring: 'production' }
  const form = parse(files['workflows/operate.yml'] ?? '')
  Object.assign(form.jobs.production.with, toRing)
  files['workflows/operate-ring.yml'] = stringify(form)
  const { needs, ...release } = parse(files['workflows/release.yml'] ?? '').jobs.production
  release.uses = release.uses.replace('deploy.yml', 'rollout.yml')
  const { 'cluster-id': one, ...inputs } = { ...release.with, ...toRing, rollback: false }
  const deploy = { ...release, with: inputs }
  files['workflows/rollout.yml'] = stringify({ on: 'push', jobs: { deploy } })

  const operate = (given: object, workflow = 'operate-ring.yml'): Promise<WorkflowRun> =>
    stage.run(workflow, { name: 'workflow_dispatch', payload: { inputs: given } })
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
  const rollback = await operate({ command: 'rollback', commit: good.slice(0, 7) })
  assert.deepEqual([rollback.isGreen, rollback.needs.production?.outputs.status], [true, 'ready'])
  expectRunning(good, true)

  yield 'the merge of the fix is refused'
  const fix = git.commit({ files: { [DEPLOYMENT]: sound } })
  const refused = await stage.run('rollout.yml')
  assert.deepEqual([refused.statuses, refused.writes], [['listed', 'failed'], 0])
  expectRunning(good, true)

  yield 'resume deploys nothing, and the rerun deploys the fix'
  assert.deepEqual((await operate({ command: 'resume' })).statuses, ['listed', 'ready'])
  expectRunning(good, false)
  assert.equal((await stage.run('rollout.yml')).isGreen, true)
  expectRunning(fix, false)

  yield 'the example suspends its one cluster'
  assert.equal((await stage.run('release.yml')).isGreen, true)
  const suspend = await operate({ command: 'suspend' }, 'operate.yml')
  assert.deepEqual([suspend.statuses, production.flux('shop')?.suspend], [['applied'], true])

  yield 'export leaves an artifact'
  const exported = await operate({ command: 'export' }, 'operate.yml')
  assert.deepEqual([exported.statuses, exported.writes], [['exported'], 0])
  assert.ok(parse(stage.read('azure-gitops-export')).fluxConfigurations.shop)
}
