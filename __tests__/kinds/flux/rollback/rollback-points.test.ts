import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp, unhealthyApp } from '../../../../sandbox/sources/manifests.js'
import { createFleet, MINUTE } from '../../../engine/fleet/fleet.js'
import { APP_PATH, createWorld } from '../../../support/world.js'
import { adopt, appsAt, NO_WAIT, STEP, succeed } from '../../helpers.js'

const ROLLBACK = { rollback: true, 'poll-interval': '30s' }

describe('a rerun after a cancelled bad rollout', () => {
  it('rolls the canary back to the release before', async () => {
    const fleet = createFleet(3)
    const inputs = { ...ROLLBACK, waves: '1, 100%' }
    const good = fleet.pushGood()
    await fleet.run(inputs)
    fleet.pushBad()
    await fleet.run(inputs, { cancelAfterMs: 45_000 })
    fleet.world.advance(10 * MINUTE)
    expect((await fleet.run(inputs)).status).toBe('rolled-back')
    expect(fleet.healthyRevisions()).toEqual([good, good, good])
  })

  it('says what to run by hand on a single cluster, and that works', async () => {
    const world = createWorld()
    const before = world.firstCommit
    await succeed(world, { ...STEP, ...NO_WAIT })
    world.push(brokenBuild(APP_PATH))
    await succeed(world, { ...STEP, ...NO_WAIT })
    world.advance(10 * MINUTE)
    const step = await world.run({ ...STEP, ...ROLLBACK }, { event: { payload: { before } } })
    expect([step.status, step.writes]).toEqual(['failed', []])
    expect(step.log).toContain(`run this step with \`commit: ${before}\``)
    expect((await succeed(world, { ...STEP, commit: before })).status).toBe('ready')
  })
})

it('a rollback survives a first read that caught a routine re-check', async () => {
  const keys = ['k0', 'k1', 'k2']
  const world = createWorld({
    switches: { statusesDuringUpdate: 'reset' },
    files: appsAt(...keys.map((key) => `./${key}`)),
  })
  const chain = keys.map((key, index) => [
    key,
    { path: `./${key}`, syncIntervalInSeconds: 60, dependsOn: keys.slice(0, index).slice(-1) },
  ])
  const inputs = { name: 'shop', kustomizations: Object.fromEntries(chain), ...ROLLBACK }
  await succeed(world, inputs)
  world.advance(10 * MINUTE)
  const isRechecking = () =>
    world.cluster.agent
      .reported('shop', world.now())
      .statuses.some(({ complianceState }) => complianceState !== 'Compliant')
  for (let seconds = 0; seconds < 7200 && !isRechecking(); seconds++) world.advance(1000)
  expect(isRechecking()).toBe(true)
  world.push(brokenBuild('./k0'))
  const { status, outputs } = await world.run(inputs)
  expect([status, outputs['applied-revision']]).toEqual(['rolled-back', world.firstCommit])
})

it('a revision that is stuck in its health check is no place to return to', async () => {
  const world = createWorld({ files: unhealthyApp(APP_PATH) })
  await succeed(world, { ...STEP, ...NO_WAIT })
  world.advance(3.5 * MINUTE)
  world.push(brokenBuild(APP_PATH))
  const step = await world.run({ ...STEP, ...ROLLBACK })
  expect([step.status, step.writes.length]).toEqual(['failed', 1])
})

it('the inputs that undo a run name only the variables that it changed', async () => {
  const world = createWorld()
  const postBuild = { substitute: { PASSWORD: 'an-earlier-secret', TAG: 'v1' } }
  adopt(world, { kustomizations: { app: { path: APP_PATH, postBuild } } })
  const step = await succeed(world, { name: 'shop', substitute: 'TAG=v2\nNEW=1', ...NO_WAIT })
  expect(step.summary).toMatch(/To undo[^]*substitute:[^]*TAG: v1[^]*NEW: null/)
  expect(step.summary + JSON.stringify(step.result)).not.toContain('an-earlier-secret')
})

it('pins the healthy commit if the followed branch moved during the wait', async () => {
  const world = createWorld({ files: healthyApp(APP_PATH, { image: 'shop:${TAG}' }) })
  const shop = { name: 'shop', path: APP_PATH, branch: 'main', ...ROLLBACK }
  await world.run({ ...shop, substitute: 'TAG=1' })
  world.advance(60 * MINUTE)
  world.at(MINUTE, () => world.push({ 'README.md': 'Later.' }))
  expect((await world.run({ ...shop, substitute: 'TAG=broken' })).status).toBe('rolled-back')
  expect(world.cluster.agent.truth('shop', world.now()).revision).toBe(world.firstCommit)
})
