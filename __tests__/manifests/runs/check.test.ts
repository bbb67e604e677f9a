import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp } from '../../../sandbox/sources/manifests.js'
import { APP_PATH, type RunResult } from '../../support/world.js'
import { app, createShop, DROP_DATABASE, lacksKustomize } from './shop.js'

const CHECK = { command: 'check', name: 'shop', path: APP_PATH, prune: true }
const countsOf = ({ result }: RunResult) => result.manifests[0].check.diff.counts

describe.skipIf(lacksKustomize)('command: check', () => {
  it('comments on a pull request without asking Azure', async () => {
    const world = await createShop()
    const run = await world.propose(DROP_DATABASE, { ...CHECK, 'client-id': undefined })
    expect([run.status, countsOf(run).deleted]).toEqual(['failed', 2])
    expect(run.comment).toContain('StatefulSet default/database')
    expect(run.requests.filter(({ service }) => service !== 'github')).toEqual([])
  })

  it('compares a push with the commit before it, or with base', async () => {
    const world = await createShop()
    world.repository.tag('v1', world.firstCommit)
    const before = world.push(DROP_DATABASE)
    world.push(app('2.0.0'))
    const options = { event: { payload: { before } } }
    expect(countsOf(await world.run(CHECK, options))).toMatchObject({ changed: 1, deleted: 0 })
    const since = await world.run({ ...CHECK, base: 'v1' }, options)
    expect(countsOf(since)).toMatchObject({ changed: 1, deleted: 2 })
    expect((await world.run({ ...CHECK, base: 'v9' })).error).toContain('v9 is no commit')
  })

  it("builds a fork's manifests on pull_request alone", async () => {
    const world = await createShop()
    const payload = world.project.open({ fork: true, files: brokenBuild(APP_PATH) }).event('opened')
    const on = async (name: string) =>
      (await world.run(CHECK, { event: { name, payload } })).outputs.manifests
    expect([await on('pull_request'), await on('pull_request_target')]).toEqual([
      'failed',
      'not-checked',
    ])
  })

  it('takes what only a cluster knows as unknown', async () => {
    const world = await createShop({ files: healthyApp(APP_PATH, { image: 'app:${RING}' }) })
    const postBuild = { substitute: { RING: '${cluster.tags.ring}' } }
    const fluxConfigurations = {
      shop: { kustomizations: { app: { path: APP_PATH, postBuild } } },
      local: { kustomizations: { app: { path: './clusters/${cluster.name}' } } },
    }
    const run = await world.run({ command: 'check', config: { fluxConfigurations } })
    expect([run.status, run.outputs.manifests]).toEqual(['checked', 'not-checked'])
    expect(run.files[run.outputs['manifests-file']!]).toContain('image: app:${RING}')
    expect(run.warnings.join()).toContain('Only the cluster can tell')
  })
})
