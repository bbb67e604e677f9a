import { describe, expect, it } from 'vitest'
import { healthyApp, unhealthyApp } from '../../../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld } from '../../../support/world.js'
import { createWorldWithTools } from '../../../support/world-with-tools.js'
import { MINUTE, truthOf } from '../../helpers.js'

const SHOP = { name: 'shop', path: APP_PATH, 'poll-interval': '20s' }
const app = (tag: string) => healthyApp(APP_PATH, { image: `app:${tag}` })

it.each([
  ['1m', 0],
  ['1h', 1],
])(
  'judges what was just pushed to an OCI tag that is fetched every %s',
  async (interval, writes) => {
    const [world, url] = [createWorld(), 'oci://registry.example/shop']
    const step = { ...SHOP, url, 'sync-interval': interval }
    const outcomes = []
    for (const files of [app('1'), unhealthyApp(APP_PATH), app('2')]) {
      world.sources.oci(url).push({ files })
      const result = await world.run(step)
      outcomes.push([result.status, result.writes.length])
      world.advance(20 * MINUTE)
    }
    expect(outcomes.slice(1)).toEqual([
      ['failed', writes],
      ['healthy', writes],
    ])
  },
)

describe('a wrong key over a working one', () => {
  async function deployed() {
    const world = await createWorldWithTools()
    world.repository.requireCredentials({ password: 'the-right-token' })
    await world.deploy({ ...SHOP, 'https-key': 'the-right-token' })
    world.advance(30 * MINUTE)
    return world
  }

  it('is not written', async () => {
    const world = await deployed()
    const { status, writes, error } = await world.run({ ...SHOP, 'https-key': 'a-wrong-token' })
    expect([status, writes]).toEqual(['failed', []])
    expect(error).toContain('refuses the key in `https-key`')
    expect((await world.run({ ...SHOP, 'https-key': 'the-right-token' })).status).toBe('ready')
  })

  it('is tried by Flux where git cannot try it', async () => {
    const world = await deployed()
    const { status, error } = await world.deploy({ ...SHOP, 'https-key': 'a-wrong-token' })
    expect(status).toBe('failed')
    expect(error).toContain('GitRepository shop/shop')
  })
})

describe('a commit that only a tag holds', () => {
  async function tagged() {
    const world = await createWorldWithTools({ files: app('1') })
    const commit = world.push(app('2'), 'hotfix')
    world.repository.tag('v2', commit)
    return { world, commit, drop: () => world.repository.setBranch('hotfix', null) }
  }

  it('is refused before the write, with the tag to give', async () => {
    const { world, commit, drop } = await tagged()
    const step = { ...SHOP, commit }
    drop()
    const { status, writes, error } = await world.run(step)
    expect([status, writes]).toEqual(['failed', []])
    expect(error).toContain('on branches alone')
  })

  it('is pinned as usual while a branch holds it too', async () => {
    const { world, commit } = await tagged()
    expect((await world.run({ ...SHOP, commit })).status).toBe('ready')
  })

  it('is returned to by its tag in a rollback', async () => {
    const { world, commit, drop } = await tagged()
    drop()
    await world.deploy({ ...SHOP, tag: 'v2' })
    world.advance(30 * MINUTE)
    world.repository.tag('v3', world.push(unhealthyApp(APP_PATH)))
    const { status } = await world.run({ ...SHOP, tag: 'v3', rollback: true })
    expect([status, truthOf(world).revision]).toEqual(['rolled-back', commit])
  })
})

it.each([
  ['kustomize-controller', app('2'), {}],
  ['kustomize-controller', undefined, { substitute: 'TAG=2' }],
  ['source-controller', app('2'), {}],
])('names a %s that is down, and advises no longer wait', async (name, files, more) => {
  const world = createWorld()
  await world.run(SHOP)
  world.advance(30 * MINUTE)
  world.cluster.agent.trouble({ kind: 'down', name, from: world.now() })
  if (files) world.push(files)
  const { status, error } = await world.run({
    ...SHOP,
    ...more,
    'reconciliation-wait-duration': '4m',
  })
  expect(status).toBe('timed-out')
  expect(error.split('\n')[0]).toContain(name)
  expect(error).not.toContain('raise')
})
