import { describe, expect, it } from 'vitest'
import { createPreviews } from '../../previews/support.js'
import { createWorld } from '../../support/world.js'
import { adopt, appsAt, MINUTE, NO_WAIT, refuse, succeed, truthOf, writesOf } from '../helpers.js'

const a = { path: './a', prune: true }
const b = { path: './b', prune: true }
const DELETE = { command: 'delete', name: 'shop' }

function withTwoApps(switches = {}) {
  const world = createWorld({ files: appsAt('./a', './b'), switches })
  adopt(world, { kustomizations: { a, b } })
  return world
}

describe('`prune: false` that never reached the cluster', () => {
  const unpruned = { a: { path: './a' }, b: { path: './b' } }

  function afterFailedWrite() {
    const world = withTwoApps()
    world.cluster.failNextOperation('flux', 'Timed out waiting for the agent')
    world.cluster.patchFlux('shop', {
      kustomizations: { a: { prune: false }, b: { prune: false } },
    })
    world.advance(10 * MINUTE)
    return world
  }

  it.each([
    ['removing the kustomization', { name: 'shop', kustomizations: { a: unpruned.a } }],
    ['another repository', { name: 'shop', url: 'https://github.com/contoso/x', branch: 'main' }],
    ['deleting the configuration', DELETE],
  ])('does not open the guard for %s', async (_what, inputs) => {
    expect(await refuse(afterFailedWrite(), inputs)).toContain('the cluster may still prune')
  })

  it('counts once an apply has delivered it', async () => {
    const world = afterFailedWrite()
    await succeed(world, { name: 'shop', kustomizations: unpruned, ...NO_WAIT })
    await succeed(world, DELETE)
    expect(truthOf(world).objects).toHaveLength(2)
  })

  it.each(['allow-destroy', 'force-delete'])('gives way to %s', async (input) => {
    const step = await succeed(afterFailedWrite(), { ...DELETE, [input]: true })
    expect(step.status).toBe('deleted')
  })
})

describe('a suspended configuration', () => {
  it.each([
    ['is deleted', DELETE, 'What a, b applied'],
    ['loses a kustomization', { kustomizations: { a }, suspend: true }, 'What b applied'],
  ])('that %s would leave workloads running, so that is refused', async (_what, inputs, words) => {
    const world = withTwoApps()
    world.cluster.patchFlux('shop', { suspend: true })
    world.advance(10 * MINUTE)
    const error = await refuse(world, { name: 'shop', 'allow-destroy': true, ...inputs })
    expect(error).toContain(`${words} would keep running`)
  })

  it.each(['stays-suspended', 'resumes-first'] as const)(
    'is resumed and pruned if it is a preview (%s)',
    async (suspendedDelete) => {
      const previews = createPreviews({ switches: { suspendedDelete } })
      const pullRequest = await previews.deployed()
      previews.cluster.patchFlux('shop-pr-1', { suspend: true })
      previews.advance(10 * MINUTE)
      pullRequest.close()
      const step = await previews.on(pullRequest, 'closed')
      expect(writesOf(step)).toEqual(['PATCH shop-pr-1', 'DELETE shop-pr-1'])
      expect([step.status, previews.truth('shop-pr-1').objects]).toEqual(['deleted', []])
    },
  )
})
