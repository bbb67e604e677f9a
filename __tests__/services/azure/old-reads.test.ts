import { describe, expect, it } from 'vitest'
import type { Fault, Match } from '../../../sandbox/faults.js'
import { healthyApp } from '../../../sandbox/sources/manifests.js'
import { createFleet } from '../../engine/fleet/fleet.js'
import { createPreviews, HOUR } from '../../previews/support.js'
import { APP_PATH } from '../../support/world.js'
import { armError, QUICK_TIMING, quickWorld, SHOP } from './helpers.js'

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

const throttled = (seconds: number) => ({
  ...armError(429, 'TooManyRequests', 'Slow down.'),
  headers: { 'retry-after': String(seconds) },
})

describe('a write never rests on an old read', () => {
  it.each<[string, Fault, Match]>([
    ['its write was throttled', throttled(300), { method: 'PATCH' }],
    ['GitHub held up its plan', throttled(60), { service: 'github', path: /compare/ }],
  ])('a run does not overwrite a newer one after %s', async (_name, fault, match) => {
    const world = quickWorld()
    const push = (tag: string) => world.push(healthyApp(APP_PATH, { image: `shop:${tag}` }))
    await world.run(SHOP)
    world.advance(HOUR)
    const commit = push('1')
    world.faults.inject(fault, { ...match, times: 1 })
    const older = await world.meanwhile(async () => {
      const running = world.run(SHOP, { event: { commit } })
      await sleep(20_000)
      await world.run(SHOP, { event: { commit: push('2') } })
      return running
    })
    expect(older.status).toBe('superseded')
    expect(world.cluster.agent.truth('shop', world.now()).objects).toMatchObject([
      { image: 'shop:2' },
    ])
  })

  it('a later list does not vouch for a configuration that was created meanwhile', async () => {
    const world = quickWorld()
    const list = { path: /fluxConfigurations$/, times: 1 }
    const rule = world.faults.inject({ status: 503, headers: { 'retry-after': '200' } }, list)
    const older = await world.meanwhile(async () => {
      const running = world.run(SHOP)
      await sleep(20_000)
      world.push(healthyApp(APP_PATH, { image: 'shop:2' }))
      await world.run(SHOP)
      return running
    })
    expect([older.status, rule.hits]).toEqual(['superseded', 1])
  })

  it('a throttled delete does not remove the preview of a reopened pull request', async () => {
    const world = createPreviews()
    const pr = await world.deployed()
    world.advance(HOUR)
    pr.close()
    world.faults.inject(throttled(120), { method: 'DELETE', service: 'arm', times: 1 })
    await world.meanwhile(async () => {
      const sweep = world.sweep()
      await sleep(20_000)
      pr.reopen()
      expect((await world.on(pr, 'reopened')).status).toBe('ready')
      await sweep
    })
    expect(world.names()).toEqual(['shop-pr-1'])
  })

  it('a long queue for the quota costs each cluster one more read, and starves none', async () => {
    const fleet = createFleet(12, { timing: QUICK_TIMING, latencyMs: 100 })
    const commit = fleet.pushGood()
    // The first write's 429 holds the subscription for a minute, while the others are queueing.
    fleet.world.faults.inject(throttled(60), { method: 'PATCH', times: 1 })
    fleet.world.faults.inject(
      async ({ path }, proceed) => {
        const answer = await proceed()
        if (!path.includes('store-00')) await sleep(1000)
        return answer
      },
      { method: 'GET', path: /fluxConfigurations\/shop$/, skip: 12, times: 12 },
    )
    const { status, writes, reads } = await fleet.run({ 'max-parallel': 12, waves: '100%' })
    expect([status, writes.length]).toEqual(['ready', 13])
    expect(fleet.healthyRevisions()).toEqual(Array(12).fill(commit))
    for (const write of writes.slice(1)) {
      const before = reads.filter(({ path, time }) => path === write.path && time <= write.time)
      // The first read is the plan of the whole fleet.
      expect(before).toHaveLength(3)
      expect(write.time - before[2]!.time).toBeLessThan(5000)
    }
  })

  it('a run still writes when every look at the pull request is slow', async () => {
    const world = createPreviews()
    world.faults.inject(
      async (_request, proceed) => {
        await sleep(19_000)
        return proceed()
      },
      { path: /pulls\/1$/ },
    )
    const run = await world.on(world.project.open(), 'opened')
    expect([run.status, run.writes.length]).toEqual(['ready', 1])
    expect(run.log).toContain('was read 19s ago, so it is read again before the write')
  })
})
