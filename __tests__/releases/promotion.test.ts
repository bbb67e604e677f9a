import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { MINUTE } from '../kinds/helpers.js'
import { APP_PATH, createWorld, type Inputs, type RunOptions } from '../support/world.js'
import { FILES } from './support.js'
import { type Environment, playWeek } from './week.js'

function createEnvironments(stagingSize = 1) {
  const world = createWorld({ files: FILES })
  const { subscriptionId, resourceGroup, type } = world.cluster
  const staging = Array.from({ length: stagingSize }, (_, index) =>
    world.arm.addCluster({ subscriptionId, resourceGroup, type, name: `s${index}`, hasFlux: true }),
  )
  const config = {
    environments: {
      staging: { clusters: staging.map(({ id }) => id), variables: { DOMAIN: 'staging.example' } },
      production: { 'cluster-id': world.cluster.id, variables: { DOMAIN: 'example.com' } },
    },
    fluxConfigurations: {
      shop: { path: APP_PATH, substitute: { TAG: '${vars.TAG}', DOMAIN: '${vars.DOMAIN}' } },
    },
  }
  const noCluster = { 'subscription-id': undefined, 'resource-group': undefined }
  const run = (inputs: Inputs, options?: RunOptions) =>
    world.run(
      {
        ...noCluster,
        'cluster-name': undefined,
        'cluster-type': undefined,
        'poll-interval': '1m',
        ...inputs,
      },
      { files: { 'azure-gitops.yml': stringify(config) }, ...options },
    )
  async function tagIn(environment: Environment) {
    const { agent } = environment === 'staging' ? staging[0]! : world.cluster
    const { objects } = agent.truth('shop', world.now())
    return objects.find(({ image }) => image)?.image?.split(':')[1]
  }
  const push = (message: string) => world.repository.commit({ files: { NOTES: message }, message })
  return { world, staging, run, tagIn, push }
}

const STAGE = { environment: 'staging', variables: 'TAG=1.0.0' }
const PROMOTE = { environment: 'production', from: 'staging' }

it('a week of releases runs the right image at each step', () => playWeek(createEnvironments()))

describe('a promotion', () => {
  async function expectRefused({ run }: ReturnType<typeof createEnvironments>, words: string) {
    const { error, writes } = await run(PROMOTE)
    expect([error, writes]).toEqual([expect.stringContaining(words), []])
  }

  it("has a plan of the release, with the target's own variables", async () => {
    const { world, run, push } = createEnvironments()
    await run(STAGE)
    push('Later')
    const { status, summary, writes } = await run({ ...PROMOTE, command: 'plan' })
    expect([status, writes]).toEqual(['planned', []])
    expect(summary).toContain(`Promoting shop from staging: ${world.firstCommit.slice(0, 7)}`)
    await run(PROMOTE)
    const { postBuild } = world.cluster.flux('shop')!.kustomizations.app!
    expect(postBuild?.substitute).toEqual({ TAG: '1.0.0', DOMAIN: 'example.com' })
  })

  it('is refused if staging is not healthy', async () => {
    const stage = createEnvironments()
    await stage.run({ ...STAGE, variables: 'TAG=broken' })
    stage.world.advance(60 * MINUTE)
    await expectRefused(stage, 'shop is not healthy in staging')
  })

  it("is refused if staging's clusters differ, even in a variable alone", async () => {
    const stage = createEnvironments(2)
    await stage.run(STAGE)
    const postBuild = { substitute: { TAG: '1.0.1' } }
    stage.staging[1]!.patchFlux('shop', { kustomizations: { app: { postBuild } } })
    stage.world.advance(30 * MINUTE)
    await expectRefused(stage, 'The clusters of staging differ')
  })

  it('is refused if the release is not on record, or came from a later run', async () => {
    const stage = createEnvironments()
    await stage.run(STAGE, { env: { GITHUB_RUN_ID: '9999' } })
    await expectRefused(stage, 'has moved on since this run began')
    stage.world.project.deployments.length = 0
    await expectRefused(stage, 'is not on record')
  })
})

it('a promotion needs each variable that was kept off the record, and carries all others', async () => {
  const { world, run } = createEnvironments()
  const substitute = { REPLICAS: '2', TOKEN_SERVICE_TAG: '1.4.0', API_TOKEN: 'staging-2-token' }
  expect((await run({ ...STAGE, substitute })).status).toBe('ready')
  const { error, writes } = await run(PROMOTE)
  expect([error, writes]).toEqual([expect.stringContaining('was given API_TOKEN,'), []])

  expect((await run({ ...PROMOTE, substitute: { API_TOKEN: 'its-own' } })).status).toBe('ready')
  expect(world.cluster.flux('shop')!.kustomizations.app.postBuild.substitute).toMatchObject({
    ...substitute,
    API_TOKEN: 'its-own',
  })
})
