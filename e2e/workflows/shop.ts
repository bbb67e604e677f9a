import assert from 'node:assert/strict'
import type { Cluster } from '../../sandbox/arm/arm.js'
import { brokenBuild } from '../../sandbox/sources/manifests.js'
import type { Stage } from './stage.js'

const IMAGE = 'ghcr.io/contoso/shop'
const STAGING_URL = 'https://shop.staging.example.com'
const DEPLOYMENT = 'deploy/base/deployment.yaml'

/** Fills in the example's ids, as its README says. `edit` changes its `azure-gitops.yml` further. */
export function setUp({ sandbox, git, files, vars, write }: Stage, edit = (text: string) => text) {
  const add = (name: string): Cluster =>
    sandbox.arm.addCluster({
      subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
      resourceGroup: 'shop',
      name,
      type: 'managedClusters',
    })
  const [testing, production] = [add('shop-test'), add('shop-prod')]
  for (const role of ['PREVIEW', 'READER']) {
    vars[`${role}_CLIENT_ID`] = sandbox.entra.clientId
  }
  Object.assign(vars, {
    PREVIEW_CLUSTER_ID: testing.id,
    IMAGE_REPOSITORY: IMAGE,
    PREVIEW_DOMAIN: 'preview.example.com',
    STAGING_URL,
  })

  const config = (files['azure-gitops.yml'] ?? '')
    .replace(/(?<=subscriptions\/)[0-]+/g, testing.subscriptionId)
    .replace(/(?<=client-id: ).+/g, sandbox.entra.clientId)
    .replace(/(?<=tenant-id: ).+/g, sandbox.entra.tenantId)
  git.commit({ files: { 'azure-gitops.yml': edit(config) } })

  /** The tag of the healthy image that a configuration really runs. */
  function running(cluster: Cluster, name: string): string | undefined {
    const { objects } = cluster.agent.truth(name, sandbox.now())
    const app = objects.find(({ kind, health }) => kind === 'Deployment' && health === 'healthy')
    return app?.image?.replace(`${IMAGE}:`, '')
  }

  // What the stand-in for curl answers from.
  sandbox.beforeEachRequest(() => {
    const lines = testing.fluxNames().map((name) => {
      const url = name === 'shop' ? STAGING_URL : `https://${name}.${vars.PREVIEW_DOMAIN}`
      return `${url}/version ${running(testing, name)}\n`
    })
    write('served', lines.join(''))
  })
  return { testing, production, running }
}

/** examples/shop/workflows/preview.yml, through preview.yml. Yields each scene's title first. */
export async function* previews(stage: Stage): AsyncGenerator<string> {
  const { testing, running } = setUp(stage)
  const project = stage.sandbox.github.pullRequests.of(stage.repository)
  const first = project.open({ files: { 'notes.txt': 'one' } })
  const on = (action: string, pullRequest = first) =>
    stage.run('preview.yml', { payload: pullRequest.event(action) })

  async function expectPreview(action: string): Promise<void> {
    const { isGreen, needs } = await on(action)
    const { result, ...outputs } = needs.preview?.outputs ?? {}
    const expected = {
      status: 'ready',
      changed: 'true',
      'applied-revision': first.head,
      'preview-name': 'shop-pr-1',
      'preview-namespace': 'shop-pr-1',
      'preview-url': 'https://shop-pr-1.preview.example.com',
      'error-message': '',
    }
    assert.deepEqual(outputs, { ...outputs, ...expected })
    assert.equal(JSON.parse(result ?? '').clusters[0].id, testing.id)
    assert.deepEqual([isGreen, needs['smoke-test']?.result], [true, 'success'])
    assert.equal(running(testing, 'shop-pr-1'), first.head)
    assert.ok(stage.read('images').endsWith(`${IMAGE}:${first.head}\n`))
    assert.equal(first.comments.length, 1)
    assert.match(first.comments[0]?.body ?? '', /shop-pr-1\.preview\.example\.com/)
  }

  yield 'a pull request is opened, and gets a preview'
  await expectPreview('opened')

  yield 'a push updates it'
  const working = first.push({ 'notes.txt': 'two' })
  await expectPreview('synchronize')

  yield 'a broken commit is red, and the comment says why'
  first.push(brokenBuild('deploy/base'))
  const broken = await on('synchronize')
  assert.deepEqual([broken.isGreen, broken.statuses], [false, ['failed']])
  assert.match(first.comments[0]?.body ?? '', /Flux would fail[^]*deploy\/base\/deployment\.yaml/)
  assert.equal(broken.writes, 0)
  assert.equal(testing.agent.truth('shop-pr-1', stage.sandbox.now()).revision, working)

  yield 'the fix is green'
  first.push({ [DEPLOYMENT]: stage.files[DEPLOYMENT] ?? '' })
  await expectPreview('synchronize')

  yield "a fork's pull request gets nothing"
  const fork = await on('opened', project.open({ fork: true, files: { 'notes.txt': 'fork' } }))
  assert.deepEqual([fork.isGreen, fork.needs.preview?.outputs.status], [true, 'skipped'])
  assert.equal(fork.writes, 0)

  yield 'two more are opened'
  const [lost, open] = [project.open({ files: { a: '' } }), project.open({ files: { b: '' } })]
  for (const pullRequest of [lost, open]) await on('opened', pullRequest)
  assert.deepEqual(testing.fluxNames(), ['shop-pr-1', 'shop-pr-3', 'shop-pr-4'])

  yield 'closing removes the preview, after the branch is gone'
  first.close({ deleteBranch: true })
  const closed = await on('closed')
  assert.deepEqual([closed.isGreen, closed.needs.preview?.outputs.status], [true, 'deleted'])
  assert.deepEqual(testing.fluxNames(), ['shop-pr-3', 'shop-pr-4'])
  assert.equal(running(testing, 'shop-pr-1'), undefined)

  yield 'the sweep removes the one whose `closed` was lost'
  lost.close()
  const swept = await stage.run('preview.yml', { name: 'schedule' })
  assert.deepEqual([swept.isGreen, swept.needs.preview?.outputs.status], [true, 'deleted'])
  assert.deepEqual(testing.fluxNames(), ['shop-pr-4'])
}

/** examples/shop/workflows/release.yml and plan.yml, through deploy.yml. */
export async function* releases(stage: Stage): AsyncGenerator<string> {
  const { testing, production, running } = setUp(stage)
  const { git } = stage

  async function expectPromotion(commit: string, previous: string): Promise<void> {
    const { isGreen, needs } = await stage.run('release.yml', { commit })
    for (const job of [needs.staging, needs.production]) {
      const { status, 'applied-revision': applied, 'previous-revision': was } = job?.outputs ?? {}
      assert.deepEqual([status, applied, was], ['ready', commit, previous])
    }
    assert.deepEqual([isGreen, needs['smoke-test']?.result], [true, 'success'])
    assert.deepEqual([running(testing, 'shop'), running(production, 'shop')], [commit, commit])
  }

  yield 'a pull request gets the plan as a comment, and writes nothing'
  const pullRequest = stage.sandbox.github.pullRequests
    .of(stage.repository)
    .open({ files: { 'notes.txt': 'one' } })
  const plan = await stage.run('plan.yml', { payload: pullRequest.event('opened') })
  const { status, changed } = plan.needs.production?.outputs ?? {}
  assert.deepEqual([plan.isGreen, status, changed, plan.writes], [true, 'planned', 'true', 0])
  assert.match(pullRequest.comments[0]?.body ?? '', /deploy\/production/)

  yield 'its merge goes through staging to production'
  const merged = pullRequest.merge()
  await expectPromotion(merged, '')

  yield "the run's own commit is promoted, though main has moved on"
  const second = git.commit({ files: { 'notes.txt': 'two' } })
  git.commit({ files: brokenBuild('deploy/base') })
  await expectPromotion(second, merged)

  yield 'the run of an older commit is superseded on staging, and is not promoted'
  const late = await stage.run('release.yml', { commit: merged })
  assert.deepEqual([late.isGreen, late.needs.staging?.outputs.status], [true, 'superseded'])
  assert.deepEqual([late.statuses, late.writes], [['superseded'], 0])

  yield 'a broken commit stops at staging'
  const broken = await stage.run('release.yml')
  assert.deepEqual([broken.isGreen, broken.statuses], [false, ['failed']])
  assert.equal(production.flux('shop')?.gitRepository?.repositoryRef?.commit, second)

  yield 'the drift check is green, though the pin lags'
  const calm = await stage.run('plan.yml', { name: 'schedule' })
  assert.deepEqual([calm.isGreen, calm.needs.production?.outputs.status], [true, 'planned'])

  yield 'it is red after somebody edits production'
  production.patchFlux('shop', { kustomizations: { app: { prune: false } } })
  const drift = await stage.run('plan.yml', { name: 'schedule' })
  assert.deepEqual([drift.isGreen, drift.statuses], [false, ['drifted']])
  assert.equal(drift.writes, 0)
}
