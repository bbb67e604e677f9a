import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { createFleet } from '../engine/fleet/fleet.js'
import { createLaptop } from '../hosts/terminal/support.js'
import { MINUTE, refuse, STEP, succeed } from '../kinds/helpers.js'
import { createWorldWithTools } from '../support/world-with-tools.js'
import { createWorld } from '../support/world.js'
import { lacksKustomize } from '../manifests/runs/shop.js'
import { FILES, released, ROLLBACK, SHOP, tagOf } from './support.js'

describe('a record', () => {
  it('holds what the step gave, and no secret or value that only Azure holds', async () => {
    const { world, commits, release, records } = await released(['1.0.0'])
    const postBuild = { substitute: { REGION: 'only-azure-has-this' } }
    world.cluster.patchFlux('shop', { kustomizations: { app: { postBuild } } })
    world.advance(15 * MINUTE)
    const substitute = 'TAG=1.1.0\nDB_PASSWORD=hunter2-hunter2'
    await release('1.1.0', { substitute, 'substitute-secrets': 'API=a-made-up-key' })

    expect(records.map(({ sha }) => sha)).toEqual(Object.values(commits))
    expect(records[1]).toMatchObject({
      task: 'azure-gitops:shop',
      environment: 'shop-prod',
      statuses: [{ state: 'success' }],
      payload: {
        ...{ version: 1, status: 'ready', by: 'developer', subject: 'Release 1.1.0' },
        variables: { TAG: '1.1.0' },
        runUrl: expect.stringContaining('/actions/runs/'),
      },
    })
    expect(JSON.stringify(records)).not.toMatch(/only-azure|hunter2|made-up-key/)
  })

  it('is not made by a plan, or by a run that changes nothing', async () => {
    const { world, records } = await released(['1.0.0'])
    await succeed(world, { ...SHOP, command: 'plan', substitute: 'TAG=2' })
    const again = await succeed(world, { ...SHOP, substitute: 'TAG=1.0.0' })
    expect(records).toHaveLength(1)
    expect(again.requests.filter(({ path }) => path.includes('deployments'))).toEqual([])
  })

  it('costs one line of the log without the permission', async () => {
    const { world, release } = await released([])
    world.github.permissions.deployments = 'none'
    const { status, warnings, log } = await release('1.0.0')
    expect([status, warnings]).toEqual(['ready', []])
    expect(log.match(/deployments: write/g)).toHaveLength(1)
    expect(await refuse(world, ROLLBACK)).toMatch(/deployments: read[^]*give `commit`/)
  })

  it('counts only for its own clusters and commit', async () => {
    const { world, records, commits } = await released(['1.0.0', '1.1.0', '1.2.0'])
    const payload = records[1]!.payload as { target: object; commit: string }
    const { target } = payload
    payload.target = { selection: 'another', clusters: ['another'] }
    expect(await refuse(world, ROLLBACK)).toContain('No healthy release before this one')
    payload.target = target
    Object.assign(records[1]!, { sha: commits['1.0.0'] })
    expect(await refuse(world, ROLLBACK)).toContain('No healthy release before this one')
  })

  it('is made and read in a terminal that has a token', async () => {
    const { world, clone, run } = await createLaptop({ files: FILES })
    await clone()
    world.github.tokenOwner = { login: 'on-call', type: 'User' }
    const env = { GH_TOKEN: world.github.token, GITHUB_API_URL: world.sandbox.origins.github }
    for (const tag of ['1.0.0', '1.1.0']) {
      await run(['apply', '--name', 'shop', '--path', './deploy', '--substitute', `TAG=${tag}`], {
        env,
      })
    }
    expect((await run(['history'], { env })).stdout).toMatch(/runs.*on-call.*TAG=1\.1\.0/)
    expect((await run(['rollback', '--name', 'shop'])).stdout).toContain('GH_TOKEN')
    await run(['rollback', '--name', 'shop'], { env })
    expect(tagOf(world)).toBe('1.0.0')
  })
})

describe('a rollback with no commit', () => {
  it('goes further back each time, past what failed, and never to what it left', async () => {
    const { world, release } = await released(['1.0.0', '1.1.0', 'broken', '1.2.0'])
    const back = async () => [(await world.run(ROLLBACK)).status, tagOf(world)]
    expect(await back()).toEqual(['ready', '1.1.0'])
    await release('1.3.0')
    expect(await back()).toEqual(['ready', '1.1.0'])
    expect(await back()).toEqual(['ready', '1.0.0'])
    expect(await back()).toEqual(['failed', '1.0.0'])
  })

  it('puts back a variable that changed with no new commit', async () => {
    const { world } = await released(['1.0.0'])
    await succeed(world, { ...SHOP, substitute: 'TAG=1.0.1' })
    await succeed(world, ROLLBACK)
    expect(tagOf(world)).toBe('1.0.0')
  })

  it('does not guess after a write that no record explains, which status shows', async () => {
    const { world, commits } = await released(['1.0.0', '1.1.0'])
    const status = async () =>
      (await succeed(world, { command: 'status', 'poll-interval': undefined })).summary
    expect(await status()).not.toContain('no record explains')
    const postBuild = { substitute: { TAG: '6.6.6' } }
    world.cluster.patchFlux('shop', { kustomizations: { app: { postBuild } } })
    world.advance(15 * MINUTE)
    expect(await status()).toContain('no record explains')
    expect(await refuse(world, ROLLBACK)).toContain(commits['1.1.0']!.slice(0, 7))
  })

  it('takes a fleet that stopped at its canary to one release, with one record', async () => {
    const fleet = createFleet(3)
    const inputs = { waves: '1, 100%', 'poll-interval': '1m' }
    const good = fleet.pushGood()
    await fleet.run(inputs)
    fleet.pushBad()
    await fleet.run(inputs)
    expect((await fleet.run({ ...inputs, command: 'rollback' })).status).toBe('ready')
    expect(fleet.healthyRevisions()).toEqual([good, good, good])
    expect(fleet.world.project.deployments).toHaveLength(3)
  })
})

describe('a rollback to a commit', () => {
  it("restores that release's variables, or says first that there was none", async () => {
    const { world, commits } = await released(['1.0.0', '1.1.0', '1.2.0'])
    await succeed(world, { ...ROLLBACK, commit: commits['1.0.0']!.slice(0, 7) })
    expect(tagOf(world)).toBe('1.0.0')
    const never = { ...ROLLBACK, commit: world.firstCommit, substitute: 'TAG=0.9.0' }
    expect((await succeed(world, never)).warnings.join()).toContain('was ever released')
  })

  it('asks which is meant, if the commit runs now and had other variables before', async () => {
    const { world, commits } = await released(['1.0.0'])
    await succeed(world, { ...SHOP, substitute: 'TAG=1.0.1' })
    expect(await refuse(world, { ...ROLLBACK, commit: commits['1.0.0'] })).toContain('TAG may name')
  })
})

it('`rollback: true` goes to the recorded release, if an earlier attempt had failed', async () => {
  const { world } = await released(['1.0.0', 'broken'])
  const step = await world.run({ ...SHOP, substitute: 'TAG=broken', rollback: true })
  expect([step.status, tagOf(world)]).toEqual(['rolled-back', '1.0.0'])
})

describe('a hold', () => {
  it('shows its reason and owner in status and in a refused run, as text', async () => {
    const { world, release } = await released(['1.0.0'])
    await succeed(world, { ...SHOP, command: 'suspend', reason: 'Ask @everyone <b>first</b>' })
    expect((await release('1.1.0')).error).toMatch(/held by developer on .*"Ask @everyone/)
    const { summary } = await world.run({ command: 'status' })
    expect(summary).toMatch(/held by developer.*`@everyone`/)
  })

  it('ends with the branch followed again, however many rollbacks there were', async () => {
    const { world } = await released(['1.0.0', '1.1.0', '1.2.0'], { branch: 'main' })
    for (const tag of ['1.1.0', '1.0.0']) {
      await succeed(world, { ...ROLLBACK, hold: true })
      expect(tagOf(world)).toBe(tag)
    }
    expect((await world.run({ command: 'status' })).summary).toContain('does not follow main')
    const fix = world.push({ VERSION: 'mended' })
    const { outputs } = await succeed(world, { ...SHOP, command: 'resume' })
    expect(outputs['applied-revision']).toBe(fix)
    expect(world.cluster.flux('shop')?.gitRepository?.repositoryRef?.commit).toBeNull()
  })

  it('is not ended with a fix whose image is not given', async () => {
    const { world } = await released(['1.0.0', '1.1.0'])
    await succeed(world, { ...ROLLBACK, hold: true })
    const commit = world.push({ VERSION: 'mended' })
    expect(await refuse(world, { ...SHOP, command: 'resume', commit })).toContain('TAG may name')
  })
})

it('a held rollback is on record with its variables, and a later one returns to them', async () => {
  const { world } = await released(['1.0.0'])
  for (const tag of ['1.0.1', '1.0.2']) {
    await succeed(world, { ...STEP, ...SHOP, substitute: `TAG=${tag}` })
  }
  await succeed(world, { ...ROLLBACK, hold: true })
  const { summary } = await succeed(world, { ...SHOP, command: 'history' })
  expect(summary).toMatch(/rollback, held.*TAG=1\.0\.1/)

  const commit = world.push({ VERSION: 'mended' })
  await succeed(world, { ...SHOP, command: 'resume', commit, substitute: 'TAG=1.1.0' })
  await succeed(world, ROLLBACK)
  expect(tagOf(world)).toBe('1.0.1')
})

it('the step that undoes a resume with a fix makes the cluster run the held release', async () => {
  const { world } = await released(['1.0.0', '1.1.0'])
  await succeed(world, { ...ROLLBACK, hold: true })
  const commit = world.push({ VERSION: 'mended' })
  const resume = { ...SHOP, command: 'resume', commit, substitute: 'TAG=1.1.1' }
  const { summary } = await succeed(world, resume)
  const step = parse(/```yaml\n([^]*?)```/.exec(summary)![1]!)
  await succeed(world, step.with ?? step)
  expect(tagOf(world)).toBe('1.0.0')
})

it.skipIf(lacksKustomize)('status shows the subject and the images of what runs', async () => {
  const world = await createWorldWithTools({ files: FILES })
  world.repository.commit({ files: { VERSION: '1' }, message: 'Open the shop\n\nAt last.' })
  await world.run({ ...STEP, ...SHOP, substitute: 'TAG=1.0.0' })
  const { summary } = await world.deploy({ command: 'status' })
  expect(summary).toMatch(
    /"Open the shop".* by developer on 2026[^]*registry\.example\/app:1\.0\.0/,
  )
})

it('history and rollback read a few pages, among 5,000 records and previews', async () => {
  const { world, records } = await released(['1.0.0', '1.1.0'])
  const [, model] = records
  for (let count = 0; count < 5000; count++) {
    const target = { selection: 'staging', clusters: [] }
    const other = { environment: 'staging', payload: { ...(model!.payload as object), target } }
    const preview = { environment: `shop-pr-${count}`, task: 'deploy', payload: {} }
    records.push({ ...model!, id: world.project.nextId(), ...(count % 2 ? other : preview) })
  }
  for (const inputs of [{ command: 'history', name: 'shop' }, ROLLBACK]) {
    const { exitCode, requests } = await world.run(inputs)
    const pages = requests.filter(
      ({ method, path }) => method === 'GET' && /deployments/.test(path),
    )
    expect([exitCode, pages.length <= 10]).toEqual([0, true])
  }
  expect(tagOf(world)).toBe('1.0.0')
})

it('history of a cluster with no record says so', async () => {
  const world = createWorld()
  const { status, summary } = await world.run({ command: 'history', name: 'shop' })
  expect([status, summary]).toEqual(['listed', expect.stringContaining('No release of shop')])
})
