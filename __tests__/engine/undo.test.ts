import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import {
  brokenBuild,
  healthyApp,
  helmRelease,
  unhealthyApp,
} from '../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, type Inputs, REPOSITORY_URL, type World } from '../support/world.js'

const SHOP = { name: 'shop', path: APP_PATH }
const MINUTE = 60_000

async function deployed(inputs: Inputs = SHOP) {
  const world = createWorld({
    files: { ...healthyApp(APP_PATH), ...healthyApp('./jobs', { name: 'jobs' }) },
  })
  expect((await world.run(inputs)).status).toBe('ready')
  world.advance(30 * MINUTE)
  return world
}

function specOf(world: World) {
  const { gitRepository, kustomizations, suspend, namespace } = world.cluster.flux('shop')!
  return structuredClone({ gitRepository, kustomizations, suspend, namespace })
}

function undoInputsIn(summary: string): Inputs {
  const block = /```yaml\n([^]*?)```/.exec(summary)![1]!
  return parse(block).with ?? parse(block)
}

describe('the inputs in the summary undo the run', () => {
  test.each<[string, Inputs]>([
    ['a new commit', {}],
    ['a new variable', { substitute: { TAG: '1.10' } }],
    ['a new path and prune', { path: './jobs', prune: true }],
    [
      'another kustomization',
      {
        path: undefined,
        kustomizations: { app: { path: APP_PATH }, jobs: { path: './jobs', prune: true } },
      },
    ],
    ['following the branch at another interval', { branch: 'main', 'sync-interval': '2m' }],
    ['a credential', { 'https-user': 'git', 'https-key': 'a-long-lived-token' }],
    ['suspension', { suspend: true }],
  ])('%s', async (_, inputs) => {
    const world = await deployed()
    const before = specOf(world)
    world.push({ 'README.md': 'news' })
    const run = await world.run({ ...SHOP, ...inputs })
    expect(specOf(world)).not.toEqual(before)

    const undone = await world.run(undoInputsIn(run.summary))
    expect(undone.error).toBeFalsy()
    expect(undone.outputs['applied-revision']).toBe(world.firstCommit)
    expect(specOf(world)).toEqual(before)
  })

  test('a first deployment', async () => {
    const world = createWorld()
    const run = await world.run(SHOP)
    expect((await world.run(undoInputsIn(run.summary))).status).toBe('deleted')
    expect(world.cluster.fluxNames()).toEqual([])
  })

  test("an extension's settings", async () => {
    const world = createWorld()
    const extension = { 'extension-name': 'vote', 'extension-type': 'Contoso.Vote' }
    await world.run({ ...extension, 'extension-settings': { replicas: '1' } })
    const run = await world.run({
      ...extension,
      'extension-settings': { replicas: '3', size: '2' },
    })
    expect((await world.run(undoInputsIn(run.summary))).status).toBe('ready')
    expect(world.cluster.extension('vote')!.configurationSettings).toEqual({ replicas: '1' })
  })
})

test('previous-revision is empty when the commit before never ran', async () => {
  const world = await deployed()
  world.push(brokenBuild(APP_PATH))
  expect((await world.run(SHOP)).outputs['previous-revision']).toBe(world.firstCommit)
  world.push({ ...healthyApp(APP_PATH), 'README.md': 'mended' })
  const fix = await world.run(SHOP)
  expect(fix.status).toBe('ready')
  expect(fix.outputs['previous-revision']).toBeFalsy()
})

test('a token that someone stored in the live URL is not shown', async () => {
  const world = await deployed()
  world.cluster.patchFlux('shop', {
    gitRepository: { url: REPOSITORY_URL.replace('//', '//git:stored-token@') },
  })
  world.advance(30 * MINUTE)
  const { log, summary, outputs, files } = await world.run({
    ...SHOP,
    command: 'plan',
    url: REPOSITORY_URL,
  })
  expect(log).toContain('https://***@github.com')
  expect(JSON.stringify([log, summary, outputs, files])).not.toContain('stored-token')
})

test("apply does not pin a fork's commit", async () => {
  const world = createWorld()
  const payload = world.project
    .open({ files: { 'README.md': 'hello' }, fork: true })
    .event('opened')
  const run = await world.run(SHOP, { event: { name: 'pull_request_target', payload } })
  expect(run.error).toContain("a fork's pull request")
  expect(run.writes).toEqual([])
})

test('wait judges a configuration that the config file does not wait for', async () => {
  const world = await deployed()
  world.push(brokenBuild(APP_PATH))
  const config = { fluxConfigurations: { shop: { waitForReconciliation: false } } }
  expect((await world.run({ config })).status).toBe('applied')
  expect((await world.run({ config, command: 'wait' })).status).toBe('failed')
})

test('a rollback leaves alone what someone else wrote as the time ran out', async () => {
  const world = await deployed()
  world.push(unhealthyApp(APP_PATH))
  world.at(5 * MINUTE - 10_000, () =>
    world.cluster.patchFlux('shop', { kustomizations: { app: { path: './jobs' } } }),
  )
  const run = await world.run({ ...SHOP, rollback: true, deadline: '5m' })
  expect(run.status).toBe('timed-out')
  expect(run.log).toContain('Someone else has changed')
  expect(run.writes).toHaveLength(1)
})

test('a time-out quotes a failure that could not yet be tied to the new spec', async () => {
  const quick = { delivery: 1000, statusLag: 1000 }
  const world = createWorld({ timing: quick })
  const at = (path: string) => ({
    name: 'shop',
    kustomizations: { app: { path, timeoutInSeconds: 5 } },
    'check-manifests': false,
  })
  await world.run(at(APP_PATH))
  const run = await world.run({ ...at('./missing'), 'reconciliation-wait-duration': '30s' })
  expect(run.status).toBe('timed-out')
  expect(run.error).toMatch(/^Kustomization shop\/shop-app: ArtifactFailed/)
})

test('the release that is blamed shows as failed, and its repository as ready', async () => {
  const world = createWorld({ files: helmRelease(APP_PATH, { namespace: 'shop' }) })
  await world.run(SHOP)
  world.push(helmRelease(APP_PATH, { namespace: 'shop', retries: 1, values: { image: 'broken' } }))
  const { summary } = await world.run(SHOP)
  expect(summary).toMatch(/Failed \| HelmRelease/)
  expect(summary).toMatch(/Ready \| HelmRepository/)
})

test('a name with a dot gets a namespace that Kubernetes allows', async () => {
  const world = createWorld()
  await world.run({ ...SHOP, name: 'shop.v2' })
  expect(world.cluster.flux('shop.v2')!.namespace).toBe('shop-v2')
})

test('refused inputs are reported under their own command', async () => {
  const run = await createWorld().run({ ...SHOP, command: 'Plan', prune: 'perhaps' })
  expect(run.result).toMatchObject({ command: 'plan', status: 'failed' })
})
