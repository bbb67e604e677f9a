import { expect, it } from 'vitest'
import { healthyApp } from '../../../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld } from '../../../support/world.js'

const delivery = 60_000

/** The third of three deployments in a row, each of which changes only a variable. */
async function changeVariable(rollout: number, acknowledge: 'delivery' | 'first-status') {
  const files = healthyApp(APP_PATH, { image: 'app:${TAG}' })
  const timing = { delivery, statusLag: 0, rollout }
  const world = createWorld({ files, timing, switches: { acknowledge } })
  const deploy = (TAG: string) => world.run({ name: 'shop', path: APP_PATH, substitute: { TAG } })
  await deploy('v1')
  await deploy('v2')
  return deploy('v3')
}

it('takes a run that names the new timeout for the new spec, and ends with that run', async () => {
  const { status, elapsedMs, writes } = await changeVariable(15_000, 'delivery')
  expect([status, writes.length]).toEqual(['ready', 1])
  expect(elapsedMs - delivery).toBeLessThan(30_000)
})

it("asks for another run if the only one ended unseen before Azure's operation did", async () => {
  const { status, writes } = await changeVariable(0, 'first-status')
  expect([status, writes.length]).toEqual(['ready', 2])
})
