import { expect, it } from 'vitest'
import { adopt, succeed } from '../kinds/helpers.js'
import { FILES, tagOf } from '../releases/support.js'
import { APP_PATH, createWorld, REPOSITORY_URL } from '../support/world.js'

// Version 1 of a release's record, as it is stored on GitHub. Never edit it: add the next beside it.
const recordOf = (commit: string, TAG: string, before?: object) => ({
  version: 1,
  configuration: 'shop',
  target: { selection: '1029e3764394', clusters: ['1029e3764394'] },
  command: 'apply',
  status: 'ready',
  url: REPOSITORY_URL,
  commit,
  variables: { TAG },
  given: { variables: {}, substitute: { TAG } },
  withheld: [],
  images: [`registry.example/app:${TAG}`],
  before,
  subject: `Release ${TAG}`,
  by: 'developer',
  runUrl: 'https://github.com/contoso/shop/actions/runs/7',
  at: '2026-03-01T10:00:00.000Z',
  writtenAt: '2026-03-01T09:58:00.000Z',
})

it('lists records of version 1, and rolls back by them', async () => {
  const world = createWorld({ files: FILES })
  const [good, bad] = [world.firstCommit, world.push({ VERSION: '2' })]
  adopt(world, {
    gitRepository: { url: REPOSITORY_URL, repositoryRef: { branch: 'main', commit: bad } },
    kustomizations: { app: { path: APP_PATH, postBuild: { substitute: { TAG: '2.0.0' } } } },
  })
  const before = { commit: good, variables: { TAG: '92521fc3cbd9' } }
  for (const payload of [recordOf(good, '1.0.0'), recordOf(bad, '2.0.0', before)]) {
    const stored = { task: 'azure-gitops:shop', environment: 'shop-prod', sha: payload.commit }
    world.project.deployments.push({ ...stored, id: world.project.nextId(), payload, statuses: [] })
  }
  const { result } = await world.run({ command: 'history', name: 'shop' })
  expect(result.releases).toMatchObject([
    { commit: bad, runsOn: 1, by: 'developer', images: ['registry.example/app:2.0.0'] },
    { commit: good, runsOn: 0, subject: 'Release 1.0.0' },
  ])
  await succeed(world, { command: 'rollback', name: 'shop' })
  expect(tagOf(world)).toBe('1.0.0')
})
