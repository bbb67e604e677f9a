import { describe, expect, it } from 'vitest'
import { healthyApp } from '../../../sandbox/sources/manifests.js'
import { APP_PATH } from '../../support/world.js'
import { createWorldWithTools } from '../../support/world-with-tools.js'
import { app, createShop, lacksKustomize, SHOP } from './shop.js'

describe.skipIf(lacksKustomize)('command: rollback', () => {
  it('shows the image that goes back', async () => {
    const world = await createShop({ files: app('1.0.0') })
    world.push(app('2.0.0'))
    await world.deploy(SHOP)
    const run = await world.run({ ...SHOP, command: 'rollback', commit: world.firstCommit })
    expect([run.status, run.outputs.manifests]).toEqual(['ready', 'passed'])
    expect(run.summary).toContain('registry.example/app:1.0.0')
  })

  it('asks git about a repository that is not on GitHub, and without git needs all digits', async () => {
    const world = await createWorldWithTools()
    const url = 'https://dev.azure.com/contoso/shop/_git/shop'
    const repository = world.sources.git(url)
    const good = repository.commit({ files: healthyApp(APP_PATH) })
    const bad = repository.commit({ files: app('2.0.0') })
    await world.deploy({ ...SHOP, url, branch: 'main', commit: bad, path: APP_PATH })
    const rollback = { name: 'shop', command: 'rollback', 'check-manifests': false }
    const short = { ...rollback, commit: good.slice(0, 7) }
    const withoutGit = { env: { PATH: '' } }
    const ref = () => world.cluster.flux('shop')?.gitRepository?.repositoryRef

    expect((await world.run({ ...rollback, commit: 'f'.repeat(40) })).error).toContain('no commit')
    expect((await world.run(short, withoutGit)).error).toContain('all 40 digits')
    expect((await world.run(short)).status).toBe('ready')
    expect(ref()).toMatchObject({ branch: 'main', commit: good })

    const unverified = await world.run({ ...rollback, commit: bad }, withoutGit)
    expect([unverified.status, ref()?.commit]).toEqual(['ready', bad])
    expect(unverified.warnings.join()).toContain('is not known')
  })
})
