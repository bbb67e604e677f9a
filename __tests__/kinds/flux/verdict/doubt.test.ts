import { describe, expect, it } from 'vitest'
import { healthyApp } from '../../../../sandbox/sources/manifests.js'
import { APP_PATH } from '../../../support/world.js'
import { createDeployed, MINUTE, readyOf, WAIT } from './deployed.js'

const APPLY = { name: 'shop', 'poll-interval': '20s' }
const DAY = 24 * 60 * MINUTE
const files = healthyApp(APP_PATH, { image: 'registry.example/app:${TAG:=1}' })

describe('a variable that arrives just as a routine re-check is due', () => {
  function nearRecheck() {
    const timing = { delivery: 40_000, statusLag: MINUTE, rollout: 2000 }
    const world = createDeployed({ files, timing, switches: { recheck: 'restarts' } })
    const lastRun = () => Date.parse(readyOf(world.reported())!.lastTransitionTime)
    while (world.now() - lastRun() < 530_000 || world.now() - lastRun() > 540_000) {
      world.advance(5000)
    }
    return world
  }
  const inputs = {
    ...APPLY,
    kustomizations: { app: { path: APP_PATH, timeoutInSeconds: 120 } },
    substitute: { TAG: '2' },
  }

  it('is proven by asking Flux for another run, which leaves no drift', async () => {
    const world = nearRecheck()
    const { status, writes, log, elapsedMs } = await world.run(inputs)
    expect([status, writes.length]).toEqual(['ready', 2])
    expect(log).toContain('the last run may have had the old ones')
    expect(elapsedMs).toBeLessThan(6 * MINUTE)
    expect((await world.run(inputs)).writes).toEqual([])
  })

  it('is proven by the next re-check if Azure refuses that write', async () => {
    const world = nearRecheck()
    world.faults.inject({ status: 403, body: {} }, { method: 'PATCH', skip: 1 })
    const { status, writes } = await world.run(inputs)
    expect([status, writes.length]).toEqual(['ready', 2])
  })

  it.each(['30s', '2m'])('is not rolled back when a wait of %s ends in doubt', async (wait) => {
    const world = nearRecheck()
    const result = await world.run({
      ...inputs,
      rollback: true,
      'reconciliation-wait-duration': wait,
    })
    expect(result.status).toBe('timed-out')
    expect(result.log).toContain('It was not rolled back. Flux shows the revision as ready')
    expect(world.truth().kustomizations.app?.objects[0]?.image).toContain('app:2')
  })
})

describe.each(['reported', 'withheld'] as const)('with routine runs %s', (routineStamps) => {
  function quietForDays(isAgentDown: boolean) {
    const kustomizations = { app: { path: APP_PATH, syncIntervalInSeconds: 3600 } }
    const world = createDeployed({ files, kustomizations, switches: { routineStamps } })
    if (isAgentDown) world.cluster.agent.stop(world.now())
    world.advance(2 * DAY)
    return world
  }

  it('an agent that is down gets a warning at the first read, and the time-out names it', async () => {
    const world = quietForDays(true)
    world.push({ 'README.md': 'Shop' })
    const plan = await world.run({ ...APPLY, command: 'plan' })
    expect(plan.exitCode).toBe(0)
    expect(plan.warnings.join()).toContain('agent has reported nothing since 2026-03-02')

    const { status, error } = await world.run({ ...APPLY, deadline: '5m' })
    expect(status).toBe('timed-out')
    expect(error.split('\n')[0]).toContain('agent has reported nothing since')
    expect(error).toContain('fluxconfig-agent')
    expect(error).not.toContain('raise')
  })

  it.each([APPLY, WAIT])('an agent that is down never lets %j pass', async (inputs) => {
    const result = await quietForDays(true).run({ ...inputs, 'reconciliation-wait-duration': '3m' })
    expect(result.status).toBe('timed-out')
    expect(result.error).toContain('agent')
  })

  it('a wait takes the run of one kustomization as a sign of life for the others', async () => {
    const kustomizations = { app: { path: APP_PATH }, other: { path: './other' } }
    const all = { ...files, ...healthyApp('other') }
    const world = createDeployed({ files: all, kustomizations, switches: { routineStamps } })
    const app = { postBuild: { substitute: { TAG: '2' } } }
    world.cluster.patchFlux('shop', { kustomizations: { app } })
    expect((await world.run(WAIT)).status).toBe('ready')
  })

  it.each([
    ['no change', undefined, {}],
    ['a commit', { 'README.md': 'Shop' }, {}],
    ['a variable', undefined, { substitute: { TAG: '2' } }],
  ])('a live agent lets %s be ready', async (_what, commit, change) => {
    const world = quietForDays(false)
    if (commit) world.push(commit)
    const { status, warnings } = await world.run({ ...APPLY, ...change })
    expect([status, world.truth().isHealthy]).toEqual(['ready', true])
    // ARM shows the same for an agent with nothing to say as for a dead one.
    expect(warnings.length).toBe(routineStamps === 'withheld' ? 1 : 0)
  })
})

it('asks Flux for a run once more when the first request is lost', async () => {
  const world = createDeployed({ files, switches: { routineStamps: 'withheld' } })
  world.advance(2 * DAY)
  const lost = world.faults.inject('reset', { method: 'PATCH', times: 1 })
  const { status } = await world.run({ ...APPLY, deadline: '10m' })
  expect([status, lost.hits]).toEqual(['ready', 1])
})

it('does not pass a wait on the old status of an agent that died as a write arrived', async () => {
  const timing = { delivery: 20_000, statusLag: MINUTE }
  const world = createDeployed({ files, timing, switches: { acknowledge: 'delivery' } })
  const lastRun = () => Date.parse(readyOf(world.reported())!.lastTransitionTime)
  while (world.now() - lastRun() > 2 * MINUTE) world.advance(10_000)
  world.cluster.patchFlux('shop', { kustomizations: { app: { path: './nowhere' } } })
  world.cluster.agent.stop(world.now() + 40_000)
  const { status, log } = await world.run({ ...WAIT, 'poll-interval': '20s' })
  expect(status).toBe('timed-out')
  expect(log).toContain('agent has reported nothing since the last write')
})
