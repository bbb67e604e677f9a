import { expect, it } from 'vitest'
import type { Fault } from '../../sandbox/faults.js'
import { released, ROLLBACK, tagOf } from './support.js'

const FAULTS: Fault[] = [
  'lost-answer',
  { status: 500, body: '<html>Unicorn!</html>' },
  { status: 403, body: { message: 'Resource not accessible by integration' } },
  { status: 200, body: [] },
  { status: 200, body: [{ id: 1e9, sha: 'x', environment: 'shop-prod', payload: 'text' }] },
  { status: 201, body: {} },
  () => new Promise(() => {}),
]

/** `skip` requests for deployments pass, and then `fault` hits this many. */
async function play(fault: Fault, skip: number, times: number) {
  const { world, release } = await released([])
  const rule = world.faults.inject(fault, { service: 'github', path: 'deployments', skip, times })
  const healthy: string[] = []
  let rollbacks = 0
  for (const step of ['1.0.0', '1.1.0', '1.2.0', 'back', '1.3.0', 'back', 'back']) {
    if (step === 'back') {
      const { exitCode, writes } = await world.run(ROLLBACK)
      // It may decline, and must then leave everything as it is.
      if (exitCode === 0) [rollbacks] = [rollbacks + 1, healthy.pop()]
      else expect(writes).toEqual([])
    } else {
      expect((await release(step)).status).toBe('ready')
      healthy.push(step)
    }
    expect(tagOf(world), `${skip} ${times} ${JSON.stringify(fault)}`).toBe(healthy.at(-1))
  }
  return { hits: rule.hits, rollbacks }
}

it('no broken answer of GitHub fails a deployment, or takes a rollback to a wrong release', async () => {
  const seed = Number(process.env.SEED ?? 0)
  let [skip, declined] = [0, 0]
  for (; ; skip++) {
    const turn = skip + seed
    // Once is mended by a retry. Six times outlasts all of them.
    const { hits, rollbacks } = await play(FAULTS[turn % FAULTS.length]!, skip, turn % 3 ? 1 : 6)
    if (hits === 0) {
      expect(rollbacks).toBe(3)
      break
    }
    if (rollbacks < 3) declined++
  }
  expect([skip > 15, declined > 0]).toEqual([true, true])
})
