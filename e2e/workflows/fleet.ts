import assert from 'node:assert/strict'
import { parse, stringify } from 'yaml'
import type { Cluster } from '../../sandbox/arm/arm.js'
import type { Stage } from './stage.js'

const EAST = '5f1b2c3d-0000-4000-8000-00000000000a'
const WEST = '5f1b2c3d-0000-4000-8000-00000000000b'
const DEPLOYMENT = 'deploy/store/deployment.yaml'

/** examples/fleet/workflows/rings.yml, through rollout.yml. Yields each scene's title first. */
export async function* rings(stage: Stage): AsyncGenerator<string> {
  const { sandbox, git } = stage
  stage.vars.AZURE_CLIENT_ID = sandbox.entra.clientId
  let stores = 0
  const ring = (name: string, subscriptions: string[]): Cluster[] =>
    subscriptions.map((subscriptionId) =>
      sandbox.arm.addCluster({
        subscriptionId,
        resourceGroup: 'stores',
        name: `store-${(stores += 1)}`,
        type: 'connectedClusters',
        tags: { fleet: 'stores', ring: name },
        hasFlux: true,
      }),
    )
  const canary = ring('canary', [EAST])
  const early = ring('early', [EAST, EAST, WEST, WEST])
  const broad = ring('broad', [EAST, WEST, WEST])
  const bystanders = ring('none', [WEST])
  const fleet = [...canary, ...early, ...broad]

  const release = (tag: string): string =>
    git.commit({ files: { [DEPLOYMENT]: stage.files[DEPLOYMENT]?.replace('1.0.0', tag) ?? '' } })
  const truthOf = (cluster: Cluster) => cluster.agent.truth('till', sandbox.now())
  function expectHealthyOn(commit: string, clusters: Cluster[]): void {
    for (const cluster of clusters) {
      const { revision, isHealthy } = truthOf(cluster)
      assert.deepEqual([cluster.name, revision, isHealthy], [cluster.name, commit, true])
    }
  }

  yield 'a commit goes through every ring, in order'
  const first = release('1.1.0')
  const { isGreen, needs } = await stage.run('rings.yml')
  assert.equal(isGreen, true)
  assert.equal(stage.log.match(/\| Approved\./g)?.length, 1)
  for (const job of [needs.canary, needs.early, needs.broad]) {
    assert.deepEqual([job?.outputs.status, job?.outputs.changed], ['ready', 'true'])
  }
  assert.deepEqual(JSON.parse(needs.broad?.outputs.matrix ?? '').include, [
    { 'subscription-id': EAST, count: 1 },
    { 'subscription-id': WEST, count: 2 },
  ])
  expectHealthyOn(first, fleet)
  for (const cluster of fleet) {
    assert.equal(truthOf(cluster).kustomizations.app?.applied?.substitute.STORE, cluster.name)
  }
  const ringsWritten = sandbox.requests
    .filter(({ method }) => method === 'PUT')
    .map(({ path }) => [...fleet, ...bystanders].find(({ id }) => path.startsWith(`${id}/`)))
    .map((cluster) => cluster?.resource().tags.ring)
  assert.deepEqual(
    ringsWritten,
    fleet.map((cluster) => cluster.resource().tags.ring),
  )

  yield 'a bad image touches only the canary, which is rolled back'
  release('broken')
  const bad = await stage.run('rings.yml')
  assert.deepEqual([bad.isGreen, bad.statuses, bad.writes], [false, ['listed', 'rolled-back'], 2])
  expectHealthyOn(first, fleet)

  yield 'one subscription fails: the other finishes, and the last ring is untouched'
  const [east, west] = [early.slice(0, 2), early.slice(2)]
  east[0]?.goOffline()
  const second = release('1.2.0')
  const partial = await stage.run('rings.yml')
  assert.deepEqual(
    [partial.isGreen, partial.statuses.slice(-2).sort()],
    [false, ['failed', 'ready']],
  )
  expectHealthyOn(second, [...canary, ...west])
  expectHealthyOn(first, [...east, ...broad])
  // act cancels no job of a matrix, so only the file can show that GitHub will not.
  const { jobs } = parse(stage.read('action/.github/workflows/rollout.yml'))
  assert.equal(jobs.rollout.strategy['fail-fast'], false)

  yield 'the run of an older commit stops at the canary, which has a newer one'
  const late = await stage.run('rings.yml', { commit: first })
  assert.deepEqual([late.isGreen, late.needs.canary?.outputs.status], [true, 'superseded'])
  assert.deepEqual([late.statuses, late.writes], [['listed', 'superseded'], 0])

  yield 'on a pull request, a ring that is given by ids is planned, each cluster by one job'
  const job = parse(stage.files['workflows/rings.yml'] ?? '').jobs.canary
  job.with = { ...job.with, 'cluster-tags': '', clusters: broad.map(({ id }) => id).join('\n') }
  stage.files['workflows/plan.yml'] = stringify({ on: 'pull_request', jobs: { plan: job } })
  const pullRequest = sandbox.github.pullRequests.of(stage.repository).open({
    files: {
      'fleet.yml': stage.files['fleet.yml']?.replace(/^( +)STORE:/m, '$1SHOP: new\n$&') ?? '',
    },
  })
  const firstRequest = sandbox.requests.length
  const plan = await stage.run('plan.yml', { payload: pullRequest.event('opened') })
  const { status, changed } = plan.needs.plan?.outputs ?? {}
  assert.deepEqual([plan.isGreen, status, changed, plan.writes], [true, 'planned', 'true', 0])
  assert.deepEqual(plan.statuses, ['listed', 'planned', 'planned'])
  const reads = sandbox.requests.slice(firstRequest).filter(({ path }) => path.endsWith('/till'))
  assert.equal(reads.length, broad.length)
}
