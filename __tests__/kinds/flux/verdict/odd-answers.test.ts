import { expect, it } from 'vitest'
import { healthyApp } from '../../../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, type World } from '../../../support/world.js'
import { createDeployed, MINUTE } from './deployed.js'

const APPLY = { name: 'shop', 'poll-interval': '20s' }

function editAnswers({ faults }: Pick<World, 'faults'>, edit) {
  faults.inject(
    async (_request, proceed) => {
      const real = await proceed()
      if (real.status !== 200) return real
      const body = await real.json()
      edit(body.properties)
      return Response.json(body)
    },
    { service: 'arm', method: 'GET', path: /fluxConfigurations\/[^/]+$/ },
  )
}

it("passes over the nulls that Azure's SDK allows in a list", async () => {
  const world = createDeployed()
  editAnswers(world, ({ statuses, kustomizations }) => {
    statuses[0].statusConditions.unshift(null)
    statuses.push(null)
    kustomizations.app.postBuild = { substituteFrom: [null] }
    kustomizations.app.dependsOn = [null]
  })
  const { status, writes } = await world.run(APPLY)
  expect([status, writes]).toEqual(['ready', []])
})

it("takes a field that Azure adds for neither drift nor somebody's write", async () => {
  const world = createWorld()
  editAnswers(world, ({ gitRepository, kustomizations: { app } }) => {
    gitRepository.newThing = gitRepository.repositoryRef.newThing = app.newThing = 'default'
    app.postBuild = { ...app.postBuild, newThing: true }
  })
  const inputs = { ...APPLY, kustomizations: { app: { path: APP_PATH } } }
  expect((await world.run(inputs)).status).toBe('ready')
  const { status, writes } = await world.run(inputs)
  expect([status, writes]).toEqual(['ready', []])
})

it('is not green on the last status of a followed branch that is gone', async () => {
  const world = createWorld()
  world.push({ 'README.md': 'Shop' }, 'feature')
  const inputs = { ...APPLY, path: APP_PATH, branch: 'feature' }
  expect((await world.run(inputs)).warnings).toEqual([])
  world.repository.setBranch('feature', null)
  const { status, error } = await world.run(inputs)
  expect([status, error]).toEqual(['failed', expect.stringContaining('has no refs/heads/feature')])
})

it('is ready at a new OCI tag, and only healthy at a tag that may have moved', async () => {
  const world = createWorld()
  const url = 'oci://registry.example/shop'
  const statuses = []
  for (const [tag, image] of [
    ['1.0.0', 'app:1'],
    ['1.1.0', 'app:2'],
    ['1.1.0', 'app:3'],
  ]) {
    world.sources.oci(url).push({ tag, files: healthyApp(APP_PATH, { image }) })
    const { status } = await world.run({ ...APPLY, 'source-kind': 'oci', url, tag, path: APP_PATH })
    statuses.push(status)
    world.advance(MINUTE / 10)
  }
  expect(statuses).toEqual(['healthy', 'ready', 'healthy'])
})
