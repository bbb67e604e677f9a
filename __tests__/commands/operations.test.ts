import { execFileSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { createFleet, written } from '../engine/fleet/fleet.js'
import { APP_PATH, createWorld, type Inputs, type World } from '../support/world.js'

const MINUTE = 60_000
const APP = healthyApp(APP_PATH, { image: 'registry.example/app:${TAG}', readyAfter: 20 })
const SUSPEND = { command: 'suspend', name: 'shop' }
const RESUME = { command: 'resume', name: 'shop' }

const specOf = (world: World) => {
  const { gitRepository, kustomizations, suspend } = world.cluster.flux('shop')!
  return structuredClone({ gitRepository, kustomizations, suspend })
}
const pinOf = (world: World) => specOf(world).gitRepository?.repositoryRef?.commit
const imageOf = (world: World) =>
  world.cluster.agent.truth('shop', world.now()).objects.find(({ image }) => image)?.image

/** The commit `good` was deployed, and then `bad`. Each is also the image's tag. */
async function released(variables = (commit: string): object => ({ TAG: commit })) {
  const world = createWorld({ files: APP })
  // With records, an operation knows more. releases/ has those tests.
  world.github.permissions.deployments = 'none'
  const deploy = async (commit: string, more: Inputs = {}) =>
    world.run({
      name: 'shop',
      path: APP_PATH,
      substitute: variables(commit),
      'poll-interval': '1m',
      ...more,
    })
  const good = world.firstCommit
  await deploy(good)
  world.advance(30 * MINUTE)
  const before = specOf(world)
  const bad = world.push({ 'README.md': 'a bad release' })
  const release = await deploy(bad)
  expect(release.status).toBe('ready')
  world.advance(30 * MINUTE)
  const rollback = { command: 'rollback', name: 'shop', commit: good }
  return { world, good, bad, before, release, deploy, rollback }
}

describe('suspend and resume', () => {
  test('change that field alone, whatever else a form gives and however far main has moved', async () => {
    const { world, bad } = await released()
    const before = specOf(world)
    const head = world.push({ 'README.md': 'not released' })
    const others = { 'allow-destroy': 'shop', 'wait-for': 'app', hold: false }

    const suspended = await world.run({ ...SUSPEND, ...others })
    expect([suspended.status, suspended.warnings]).toEqual(['applied', []])
    expect(suspended.writes.map(({ body }) => body)).toEqual([{ properties: { suspend: true } }])
    expect(suspended.summary).toContain('azure-gitops resume --name shop --cluster-id /subscr')
    expect((await world.run(SUSPEND)).writes).toEqual([])

    const resumed = await world.run({ ...RESUME, ...others })
    expect([resumed.status, resumed.outputs['applied-revision']]).toEqual(['ready', bad])
    expect(resumed.writes.map(({ body }) => body)).toEqual([{ properties: { suspend: false } }])
    expect(resumed.log).toContain(
      `It stays pinned to ${bad.slice(0, 7)}, and main is at ${head.slice(0, 7)}.`,
    )
    expect(specOf(world)).toEqual(before)
  })

  test('resume waits for the head of a branch that is followed', async () => {
    const world = createWorld()
    await world.run({ name: 'shop', path: APP_PATH, branch: 'main' })
    await world.run(SUSPEND)
    const head = world.push(healthyApp(APP_PATH, { image: 'registry.example/app:2' }))
    world.advance(30 * MINUTE)
    const run = await world.run(RESUME)
    expect([run.status, run.outputs['applied-revision']]).toEqual(['ready', head])
    expect(imageOf(world)).toBe('registry.example/app:2')
  })

  test('suspend reaches every cluster that it can, whatever the waves say', async () => {
    const { clusters, run } = createFleet(3)
    clusters[0]!.goOffline()
    const result = await run({ ...SUSPEND, waves: '1', 'bake-time': '1h', 'max-parallel': 1 })
    expect([result.status, written(result)]).toEqual(['failed', ['store-01', 'store-02']])
  })

  test('a write that Azure refuses ends the step', async () => {
    const { world } = await released()
    const body = { error: { code: 'BadRequest', message: 'Not today.' } }
    world.faults.inject({ status: 400, body }, { method: 'PATCH' })
    const run = await world.run(SUSPEND)
    expect([run.status, run.error]).toEqual(['failed', expect.stringContaining('Not today.')])
  })

  test.each<Inputs>([
    {},
    { suspend: false },
    { suspend: true },
    { 'wait-for-reconciliation': false },
  ])('no deployment beats a hold: %o', async (inputs) => {
    const { world, deploy, rollback } = await released()
    await world.run({ ...rollback, hold: true })
    const run = await deploy(world.push({ 'README.md': 'Not the fix' }), inputs)
    expect([run.result.problem.reason, run.writes]).toEqual(['Suspended', []])
  })
})

describe.each(['suspend', 'resume', 'rollback'])('%s', (command) => {
  const to = (commit: string) => (command === 'rollback' ? { command, commit } : { command })

  test('creates nothing, and lists the real names', async () => {
    const { world, good } = await released()
    const run = await world.run({ ...to(good), name: 'shopp' })
    expect([run.status, run.writes]).toEqual(['failed', []])
    expect(run.error).toContain('The cluster has shop. Did you mean "shop"?')

    const bare = await createWorld({ flux: false }).run({ ...to(good), name: 'shop' })
    expect([bare.status, bare.writes]).toEqual(['failed', []])
  })

  test("takes the deployment's config file, without its secrets and variables", async () => {
    const { world, good } = await released()
    const shop = {
      path: './elsewhere',
      substitute: { TAG: '${vars.TAG}' },
      configurationProtectedSettings: { httpsKey: '${secrets.TOKEN}' },
      waitForReconciliation: false,
    }
    const file = { extensions: { vote: { extensionType: 'a.b' } }, fluxConfigurations: { shop } }
    const run = await world.run(
      { ...to(good), 'config-file': 'gitops.yml' },
      { files: { 'gitops.yml': stringify(file) } },
    )
    expect([run.error, run.status]).toEqual(['', command === 'suspend' ? 'applied' : 'ready'])
    expect(specOf(world).kustomizations.app?.path).toBe(APP_PATH)
    expect(world.cluster.extension('vote')).toBeUndefined()
  })
})

describe('rollback', () => {
  test('moves each variable that holds the commit, at its length, and lists the others', async () => {
    const { world, good, bad, before, rollback } = await released((commit) => ({
      TAG: `sha-${commit.slice(0, 7)}`,
      WHOLE: commit,
      TWICE: `build${commit.slice(0, 12)}_${commit.slice(0, 9).toUpperCase()}`,
      REPLICAS: '3',
    }))
    const six = { postBuild: { substitute: { SIX: bad.slice(0, 6) } } }
    world.cluster.patchFlux('shop', { kustomizations: { app: six } })
    world.advance(30 * MINUTE)
    const run = await world.run({ ...rollback, commit: good.slice(0, 8).toUpperCase() })
    expect([run.status, run.outputs['applied-revision']]).toEqual(['ready', good])
    expect(imageOf(world)).toBe(`registry.example/app:sha-${good.slice(0, 7)}`)
    Object.assign(before.kustomizations.app!.postBuild!.substitute!, six.postBuild.substitute)
    expect(specOf(world)).toEqual(before)
    expect(run.log).toMatch(/are unchanged, .*: REPLICAS, SIX\./)
  })

  test('asks for a version that is no commit, and puts it back', async () => {
    const versions = ['2.3.0', '2.4.0']
    const { world, good, rollback } = await released((TAG) => ({
      TAG,
      APP: versions.shift(),
      CPU: '0.5',
    }))
    const refused = await world.run({ ...rollback, hold: true })
    expect(refused.writes).toEqual([])
    expect(refused.error).toMatch(/APP may name an image[^]*--hold true --substitute '{"APP":"<its/)

    const variables = () => specOf(world).kustomizations.app?.postBuild?.substitute
    await world.run({ ...rollback, hold: true, substitute: 'APP=2.3.0' })
    expect([variables(), specOf(world).suspend]).toEqual([
      { TAG: good, APP: '2.3.0', CPU: '0.5' },
      true,
    ])
    await world.run({ name: 'shop', commit: good, substitute: 'APP=2.2.0', suspend: false })
    expect([variables()?.APP, specOf(world).suspend]).toEqual(['2.2.0', false])
  })

  test('asks for a digest, which outranks the tag', async () => {
    const digest = `@sha256:${'1'.repeat(64)}`
    const { world, rollback } = await released((commit) => ({ TAG: commit + digest }))
    expect((await world.run(rollback)).result.problem.reason).toBe('StaleVariable')
  })

  test('is not taken for a late run, even from an old commit', async () => {
    const { world, good, rollback } = await released()
    const run = await world.run(rollback, { event: { commit: good } })
    expect([run.status, pinOf(world)]).toEqual(['ready', good])
  })

  test('pins a configuration that follows a branch', async () => {
    const world = createWorld({ files: APP })
    const bad = world.push({ 'README.md': 'bad' })
    await world.run({ name: 'shop', path: APP_PATH, branch: 'main', substitute: { TAG: bad } })
    const run = await world.run({ command: 'rollback', name: 'shop', commit: world.firstCommit })
    expect([run.status, imageOf(world)]).toEqual([
      'ready',
      `registry.example/app:${world.firstCommit}`,
    ])
  })

  test.each<[Inputs, string]>([
    [{ commit: 'main' }, '7 or more hexadecimal digits'],
    [{ commit: 'f'.repeat(40) }, 'has no commit'],
    [{ hold: true, 'wait-for-reconciliation': false }, 'would suspend the bad release'],
    [{ command: 'apply', hold: true }, 'It is for command: rollback'],
  ])('refuses %o before any write', async (inputs, message) => {
    const { world, rollback } = await released()
    const run = await world.run({ ...rollback, ...inputs })
    expect([run.error, run.writes]).toEqual([expect.stringContaining(message), []])
  })

  test.each([false, true])('is red if a merge overtakes it (hold: %s)', async (hold) => {
    const { world, bad, rollback } = await released()
    const repositoryRef = { branch: 'main', commit: bad }
    world.faults.inject(async (request, proceed) => {
      const answer = await proceed()
      if (request.method === 'PATCH') {
        world.at(40_000, () =>
          world.cluster.patchFlux('shop', { gitRepository: { repositoryRef } }),
        )
      }
      return answer
    })
    const run = await world.run({ ...rollback, hold })
    expect([run.status, specOf(world).suspend]).toEqual(['failed', false])
    expect(run.error).toContain('Overwritten')
  })

  test('of a suspended configuration needs hold, and leaves it suspended', async () => {
    const { world, good, rollback } = await released()
    await world.run(SUSPEND)
    const refused = await world.run(rollback)
    expect([refused.error, refused.writes]).toEqual([expect.stringContaining('hold: true'), []])
    const run = await world.run({ ...rollback, hold: true })
    expect([run.status, specOf(world).suspend]).toEqual(['ready', true])
    expect(imageOf(world)).toBe(`registry.example/app:${good}`)
  })

  test('holds nothing that did not get healthy, and says so', async () => {
    const { world, rollback } = await released()
    world.cluster.agent.trouble({ kind: 'unhealthy', from: world.now() })
    const run = await world.run({ ...rollback, hold: true })
    expect([run.exitCode, specOf(world).suspend]).toEqual([1, false])
    expect(run.summary).toContain('It is not held')
  })

  test("holds even if the answer to the hold's write is lost", async () => {
    const { world, good, rollback } = await released()
    world.faults.inject('lost-answer', { method: 'PATCH', skip: 1, times: 1 })
    const run = await world.run({ ...rollback, hold: true })
    expect([run.status, run.outputs['applied-revision']]).toEqual(['ready', good])
    expect([specOf(world).suspend, run.writes.length]).toEqual([true, 2])
  })

  test('with hold warns of a config whose next apply would lift it', async () => {
    const { world, good } = await released()
    const config = { fluxConfigurations: { shop: { suspend: false } } }
    const run = await world.run({ command: 'rollback', commit: good, hold: true, config })
    expect(run.warnings.join()).toContain('An apply of this config can resume')
  })
})

describe("the command line in a deployment's summary", () => {
  /** The words as a real shell reads them. */
  function inputsIn(summary: string): Inputs {
    const line = /`{3,}sh\n([^]*?)\n`{3,}\n/.exec(summary)![1]!
    const script = line.replace(/^azure-gitops/, String.raw`printf '%s\0'`)
    const [command, ...words] = execFileSync('sh', ['-c', script]).toString().split('\0')
    const flags = words.flatMap((word, index) =>
      index % 2 === 0 && word ? [[word.slice(2), words[index + 1]]] : [],
    )
    return { command, ...Object.fromEntries(flags) }
  }

  test('is a rollback, if only the commit and its variables moved', async () => {
    const { world, good, before, release } = await released()
    const inputs = inputsIn(release.summary)
    expect(inputs).toEqual({
      command: 'rollback',
      name: 'shop',
      commit: good,
      'cluster-id': world.cluster.id,
    })
    expect(release.summary).toContain('  command: rollback\n')
    await world.run(inputs)
    expect(specOf(world)).toEqual(before)
  })

  test('is said to be missing, where an earlier value may be a secret', async () => {
    const { world, deploy } = await released((TAG) => ({ TAG, NOTE: 'private' }))
    const commit = world.push({ 'README.md': 'more' })
    const secret = { substitute: { TAG: commit, NOTE: null }, 'substitute-secrets': 'NOTE=made-up' }
    const { summary } = await deploy(commit, secret)
    expect(summary).toMatch(/To undo this run[^]*No step can be given for .*shop/)
  })

  test('is an apply otherwise, which asks for a value that only Azure held', async () => {
    const OLD_NOTE = 'it\'s $(echo "x") `y` \\ !\nz'
    const values = [OLD_NOTE, 'plain']
    const { world, before, release } = await released((TAG) => ({ TAG, NOTE: values.shift() }))
    const inputs = inputsIn(release.summary)
    expect(inputs.command).toBe('apply')
    await world.run({ ...inputs, variables: { OLD_NOTE } })
    expect(specOf(world)).toEqual(before)
  })
})
