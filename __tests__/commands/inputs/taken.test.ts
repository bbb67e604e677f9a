import { describe, expect, it } from 'vitest'
import { healthyApp } from '../../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld } from '../../support/world.js'
import { NO_TARGET, read, refusal } from './read.js'

describe('an input that the command would not use', () => {
  it.each([
    ['rollback', { commit: 'a'.repeat(7), path: './old' }, 'path'],
    ['rollback', { commit: 'a'.repeat(7), tag: 'v1' }, 'tag'],
    ['suspend', { 'extension-name': 'dapr' }, 'extension-name'],
    ['status', { revision: 'any' }, 'revision'],
    ['export', { path: './deploy' }, 'path'],
  ])('is refused by %s: %j', (command, inputs, name) => {
    expect(refusal({ command, name: 'shop', ...inputs })).toContain(
      `${name}: Has no meaning for command: ${command}.`,
    )
  })

  it.each(['plan', 'check', 'list', 'wait', 'delete'])(
    "is passed over by %s, which a deployment's step also runs",
    (command) => {
      const step = { name: 'shop', path: './deploy', substitute: 'TAG=1', waves: '1, 100%' }
      expect(read({ ...step, command }).warnings).toEqual([])
    },
  )

  it('is passed over by auto, on the events that apply', async () => {
    const step = { command: 'auto', name: 'shop', path: APP_PATH, 'fail-on-unhealthy': true }
    expect((await createWorld().run(step)).status).toBe('ready')
  })
})

describe('a selector that comes out empty', () => {
  const config = { fluxConfigurations: { shop: { path: APP_PATH }, search: { path: './search' } } }

  it('never widens a delete to the whole config', async () => {
    const world = createWorld({ files: { ...healthyApp(APP_PATH), ...healthyApp('./search') } })
    await world.run({ config, only: '', 'wait-for-reconciliation': false })
    for (const only of ['', ' ', ',', '[]', '# cart']) {
      const { error, requests } = await world.run({ command: 'delete', config, only })
      expect([error, requests]).toEqual([expect.stringContaining('only: Is empty'), []])
    }
    expect(world.cluster.fluxNames()).toHaveLength(2)
    await world.run({ command: 'delete', config })
    expect(world.cluster.fluxNames()).toEqual([])
  })

  it('never widens a delete to every subscription', () => {
    expect(
      refusal({ ...NO_TARGET, command: 'delete', name: 'a', 'cluster-tags': 'a=b' }),
    ).toContain('subscription-id: Is empty, so this would reach every subscription.')
  })
})
