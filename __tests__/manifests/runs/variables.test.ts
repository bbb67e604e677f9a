import { describe, expect, it } from 'vitest'
import { APP_PATH, createWorld } from '../../support/world.js'
import { app, createShop, lacksKustomize, SHOP } from './shop.js'

const map = (text: string, more = {}) => ({
  'deploy/map.yaml': JSON.stringify({
    ...{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a', namespace: 'shop' } },
    data: { text, ...more },
  }),
})
const shopWith = (postBuild: object, files = {}) =>
  createShop({ files: { ...app('1.0.0'), ...files }, kustomization: { postBuild } })

describe.skipIf(lacksKustomize)('a variable that nobody set', () => {
  const substitute = { TAG: '1' }

  it('stops the commit that brings it, and no later one', async () => {
    const world = await shopWith({ substitute }, map('${OLD}'))
    world.push(map('${OLD}', { other: 'text' }))
    expect((await world.run(SHOP)).status).toBe('ready')
    world.push(map('${OLD} rm -rf /data/${CACHE_DIR}'))
    const { error, writes } = await world.run(SHOP)
    expect([error, writes]).toEqual([expect.stringContaining('place of `CACHE_DIR`,'), []])
  })

  it('stops nothing where the cluster may have its value', async () => {
    const world = await shopWith({ substitute })
    const check = { command: 'check', path: APP_PATH, substitute: 'TAG=1' }
    expect((await world.propose(map('${DB}'), check)).status).toBe('checked')
    const postBuild = { substitute, substituteFrom: [{ kind: 'Secret', name: 'a' }] }
    const kustomizations = { app: { path: APP_PATH, prune: true, postBuild } }
    expect((await world.propose(map('${DB}'), { kustomizations })).status).toBe('planned')
  })

  it('is an empty secret with no live value, once it is used', async () => {
    const world = await createShop()
    const step = { ...SHOP, 'substitute-secrets': 'API_KEY=abcdef\nDB_PASSWORD=' }
    expect((await world.run(step)).status).toBe('ready')
    world.push(map('${API_KEY} ${DB_PASSWORD}'))
    expect((await world.run(step)).error).toContain('place of `DB_PASSWORD`,')
  })
})

it('an empty secret with no live value is refused where nothing shows that it is unused', async () => {
  const step = { ...SHOP, path: APP_PATH, 'substitute-secrets': 'DB_PASSWORD=' }
  expect((await createWorld().run(step)).error).toContain('DB_PASSWORD is empty and has no live')
})

it.skipIf(lacksKustomize)(
  'a comment shows no value that only Azure holds, but a version',
  async () => {
    const world = await shopWith({ substitute: { DB: 'hunter2-hunter2', TAG: '2.3.0' } })
    const run = await world.propose(map('${DB} ${TAG} ${REGION}'), {
      substitute: 'REGION=westeurope',
    })
    expect(run.comment).toContain('*** 2.3.0 westeurope')
    expect(JSON.stringify([run.comment, run.log, run.outputs, run.files])).not.toContain('hunter2')
  },
)
