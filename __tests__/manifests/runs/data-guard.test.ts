import { describe, expect, it } from 'vitest'
import {
  brokenBuild,
  database,
  healthyApp,
  unhealthyApp,
} from '../../../sandbox/sources/manifests.js'
import { MINUTE, truthOf } from '../../kinds/helpers.js'
import { APP_PATH, type Inputs, type RunResult, type World } from '../../support/world.js'
import { createWorldWithTools } from '../../support/world-with-tools.js'
import { createLaptop } from '../../hosts/terminal/support.js'
import { app, createShop, DROP_DATABASE, lacksKustomize, SHOP } from './shop.js'

const NAMES = 'PersistentVolumeClaim/default/database, StatefulSet/default/database'
const hasClaim = (world: World) =>
  truthOf(world).objects.some(({ kind }) => kind === 'PersistentVolumeClaim')
const commit = (world: World, message: string, files: object = {}) =>
  world.repository.commit({ files: { ...files }, message })

function expectStopped(world: World, { result, writes }: RunResult) {
  expect([result.problem?.reason, writes, hasClaim(world)]).toEqual(['WouldDestroy', [], true])
}

/** The inputs of the command line that a remedy gives. */
function commandIn(remedy: string): Inputs {
  const [command, ...words] = /`azure-gitops ([^`]+)`/.exec(remedy)![1]!.split(' ')
  const flags = words.flatMap((word, at) => (at % 2 ? [] : [[word.slice(2), words[at + 1]]]))
  return { command, ...Object.fromEntries(flags) }
}

describe.skipIf(lacksKustomize)('a change that would delete data', () => {
  it('is refused, with the safe remedy and then the line that allows it once', async () => {
    const world = await createShop()
    world.push(DROP_DATABASE)
    const refused = await world.run(SHOP)
    expectStopped(world, refused)
    expect(refused.result.problem.remedy).toMatch(/prune: disabled[^]*Allow-Destroy: /)
    const line = /`(Allow-Destroy: [^`]+)`/.exec(refused.result.problem.remedy)![1]

    const consent = commit(world, `Retire the database\r\n\r\n${line}\r\n`)
    world.push({ 'README.md': 'Later' })
    const allowed = await world.run(SHOP)
    expect([allowed.status, hasClaim(world)]).toEqual(['ready', false])
    expect(allowed.summary).toMatch(
      new RegExp(
        `PersistentVolumeClaim default/database.*Allow-Destroy. in ${consent.slice(0, 7)}`,
      ),
    )

    world.push(database(APP_PATH))
    await world.deploy(SHOP)
    world.push(DROP_DATABASE)
    expectStopped(world, await world.run(SHOP))
  })

  it('is allowed by no line but one that names it, and by the input', async () => {
    const world = await createShop()
    const lines = ['Allow-Destroy: true', 'Allow-Destroy: other', `> Allow-Destroy: ${NAMES}`]
    commit(world, `Drop it\n\n${lines.join('\n')}`, DROP_DATABASE)
    expectStopped(world, await world.run(SHOP))
    expect((await world.run({ ...SHOP, 'allow-destroy': NAMES })).status).toBe('ready')
  })

  it('is red in plan and check alike, until a commit of the pull request allows it', async () => {
    const world = await createShop()
    const pullRequest = world.project.open({ files: DROP_DATABASE })
    const statuses = async () => {
      const event = { payload: pullRequest.event('synchronize') }
      const step = { ...SHOP, path: APP_PATH, prune: true }
      const plan = await world.run({ ...step, command: 'plan' }, { event })
      return [plan.status, (await world.run({ ...step, command: 'check' }, { event })).status]
    }
    expect(await statuses()).toEqual(['failed', 'failed'])
    pullRequest.push({}, { message: `Say so\n\n    allow-destroy: ${NAMES}.` })
    expect(await statuses()).toEqual(['planned', 'checked'])
  })

  it('is allowed in a terminal by a commit that is not pushed yet', async () => {
    const laptop = await createLaptop({ files: { ...app('1'), ...database(APP_PATH) } })
    await laptop.clone()
    await laptop.git('rm', '-q', 'deploy/database.yaml')
    const check = [
      'check',
      '--name',
      'shop',
      '--path',
      APP_PATH,
      '--prune',
      '--base',
      'origin/main',
    ]
    expect((await laptop.type(check)).exitCode).toBe(1)
    await laptop.git('commit', '-m', 'Retire the database', '-m', `Allow-Destroy: ${NAMES}`)
    expect((await laptop.type(check)).exitCode).toBe(0)
  })

  it('stops a new path, also where nothing can be built, and a delete', async () => {
    const world = await createShop()
    world.push(healthyApp('./other'))
    const blind = { env: { PATH: '' } }
    expectStopped(world, await world.run({ ...SHOP, path: './other' }))
    expectStopped(world, await world.run({ ...SHOP, path: './other' }, blind))
    const deleting = { ...SHOP, command: 'delete' }
    expectStopped(world, await world.run(deleting))
    expectStopped(world, await world.run(deleting, blind))
    expect((await world.run({ ...deleting, 'allow-destroy': 'shop' })).status).toBe('deleted')
  })

  it('does not stop the delete of a configuration that holds none', async () => {
    const world = await createShop({ files: app('1') })
    expect((await world.run({ ...SHOP, command: 'delete' })).status).toBe('deleted')
  })

  it('stops the resume of a branch that has dropped it meanwhile', async () => {
    const world = await createShop({ ref: { branch: 'main' } })
    await world.run({ ...SHOP, command: 'suspend' })
    world.push(DROP_DATABASE)
    world.advance(10 * MINUTE)
    expectStopped(world, await world.run({ ...SHOP, command: 'resume' }))
  })

  it('stops a fleet before its first wave, though only the last cluster prunes', async () => {
    const world = await createShop()
    const { subscriptionId, resourceGroup, type } = world.cluster
    const canary = world.arm.addCluster({
      ...{ subscriptionId, resourceGroup, type, name: 'a-canary', hasFlux: true },
    })
    world.deployTo(canary, { prune: false })
    world.advance(15 * MINUTE)
    world.push(DROP_DATABASE)
    const clusters = `${canary.id}\n${world.cluster.id}`
    expectStopped(world, await world.run({ ...SHOP, clusters, waves: '1, 100%' }))
  })

  it('stops a rollback at once, and gives the command that goes back and keeps it', async () => {
    const world = await createShop({ files: app('1') })
    commit(world, `Add it\n\nAllow-Destroy: ${NAMES}`, { ...app('2'), ...database(APP_PATH) })
    await world.deploy(SHOP)
    const back = { ...SHOP, command: 'rollback', commit: world.firstCommit, hold: true }
    const refused = await world.run(back)
    expectStopped(world, refused)
    expect(refused.result.problem.remedy).not.toContain('Allow-Destroy')

    const { status } = await world.run(commandIn(refused.result.problem.remedy))
    const now = [status, truthOf(world).revision, hasClaim(world)]
    expect(now).toEqual(['ready', world.firstCommit, true])
    expect(world.cluster.flux('shop')?.suspend).toBe(true)
  })

  it('stops `rollback: true` in the same way', async () => {
    const world = await createShop({ files: app('1') })
    world.push({ ...unhealthyApp(APP_PATH), ...database(APP_PATH) })
    const { status, result } = await world.run({ ...SHOP, rollback: true })
    expect([status, hasClaim(world)]).toEqual(['failed', true])

    await world.run(commandIn(result.problem.remedy))
    expect([truthOf(world).revision, hasClaim(world)]).toEqual([world.firstCommit, true])
  })
})

describe.skipIf(lacksKustomize)('a path that builds no objects', () => {
  it('prunes no service, even one without data, until that is allowed', async () => {
    const world = await createShop()
    world.push({ ...DROP_DATABASE, 'docs/README.md': 'Shop' })
    await world.deploy({ ...SHOP, 'allow-destroy': NAMES })
    const moved = { ...SHOP, path: './docs' }
    const { result, writes } = await world.run(moved)
    expect([result.problem?.reason, writes]).toEqual(['WouldDestroy', []])
    expect(result.problem.message).toContain('builds no objects')

    const name = /`Allow-Destroy: ([^`]+)`/.exec(result.problem.remedy)![1]
    const { status } = await world.run({ ...moved, 'allow-destroy': name })
    expect([status, truthOf(world).objects]).toEqual(['ready', []])
  })
})

describe.skipIf(lacksKustomize)('a change to the config file alone', () => {
  const shop = (path: string, TAG: string) => ({ path, prune: true, substitute: { TAG } })
  const config = (fluxConfigurations: object) => JSON.stringify({ fluxConfigurations })
  const files = {
    ...app('${TAG}'),
    ...database(APP_PATH),
    ...healthyApp('next', { image: 'registry.example/app:${TAG}' }),
    'azure-gitops.yml': config({ shop: shop(APP_PATH, '1') }),
  }

  it.each([
    ['a new path', { shop: shop('./next', '1') }, 1, 'WouldDestroy'],
    ['a new variable', { shop: shop(APP_PATH, '2') }, 0, /app +1 +2 /],
    ['a variable left out', { shop: { path: APP_PATH, prune: true } }, 0, 'No changes'],
    ['a new service', { shop: shop(APP_PATH, '1'), cart: shop('./missing', '1') }, 1, 'missing'],
  ])('is seen by check in a terminal: %s', async (_, changed, exitCode, text) => {
    const laptop = await createLaptop({ files })
    await laptop.clone()
    laptop.write('azure-gitops.yml', config(changed))
    const run = await laptop.type(['check', '--base', 'origin/main'])
    expect(run.shown).toMatch(text)
    expect(run.exitCode).toBe(exitCode)
  })

  it('is seen by the check of a pull request', async () => {
    const world = await createShop({ files })
    const changes = { 'azure-gitops.yml': config({ shop: shop('./next', '1') }) }
    const event = { payload: world.project.open({ files: changes }).event('opened') }
    const step = { command: 'check', 'config-file': 'azure-gitops.yml' }
    const { result } = await world.run(step, { event, files: changes })
    expect(result.problem?.reason).toBe('WouldDestroy')
  })
})

it.skipIf(lacksKustomize)(
  'a rollback of an environment keeps the data with prune: false',
  async () => {
    const world = await createShop({ files: app('1') })
    const config = {
      environments: { production: { 'cluster-id': world.cluster.id } },
      fluxConfigurations: { shop: {} },
    }
    const files = { 'azure-gitops.yml': JSON.stringify(config) }
    const run = (inputs: Inputs) => world.run({ environment: 'production', ...inputs }, { files })
    const good = world.push(app('2'))
    await run({})
    world.push({ ...app('3'), ...database(APP_PATH) })
    await run({})
    expectStopped(world, await run({ command: 'rollback' }))
    const { status, outputs } = await run({ command: 'rollback', prune: false })
    expect([status, outputs['applied-revision'], hasClaim(world)]).toEqual(['ready', good, true])
  },
)

it.skipIf(lacksKustomize)(
  'guards data that arrived in a commit of which another part did not build',
  async () => {
    const world = await createWorldWithTools({ files: { ...app('1'), ...healthyApp('jobs') } })
    const kustomizations = { app: { path: APP_PATH, prune: true }, jobs: { path: './jobs' } }
    const step = { ...SHOP, kustomizations }
    await world.deploy(step)
    const broken = brokenBuild('jobs')
    world.push({ ...database(APP_PATH), ...broken })
    expect([(await world.deploy(step)).status, hasClaim(world)]).toEqual(['failed', true])

    const gone = Object.fromEntries(Object.keys(broken).map((path) => [path, null]))
    world.push({ ...gone, ...healthyApp('jobs'), ...DROP_DATABASE })
    expectStopped(world, await world.run(step))
  },
)
