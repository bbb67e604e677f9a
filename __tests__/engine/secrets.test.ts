import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { healthyApp, unhealthyApp } from '../../sandbox/sources/manifests.js'
import { APP_PATH, createWorld, type RunResult } from '../support/world.js'

const SHOP = { name: 'shop', path: APP_PATH, 'poll-interval': '60s' }
const DAPR = { 'extension-name': 'dapr', 'extension-type': 'contoso.dapr' }
const VALUE = 'hunter2-hunter2'

const shown = ({ log, annotations, summary, outputs, files }: RunResult) =>
  JSON.stringify([log, annotations, summary, outputs, files])
const variablesOf = (world: ReturnType<typeof createWorld>) =>
  world.cluster.flux('shop')?.kustomizations?.app?.postBuild?.substitute
const undoOf = ({ summary }: RunResult) => parse(/```yaml\n(with:[^`]*)/.exec(summary)![1]!).with

describe('a stored credential', () => {
  const OTHER = { ...SHOP, url: 'https://git.example/other/charts', branch: 'main' }
  async function stored(inputs: object, switches = {}) {
    const world = createWorld({ switches })
    world.sources.git(OTHER.url).commit({ files: healthyApp(APP_PATH) })
    await world.run({ ...SHOP, ...inputs, 'wait-for-reconciliation': false })
    return world
  }

  it.each([
    ['httpsKey', { 'https-key': 'a-github-token' }],
    ['localAuthRef', { 'git-repository': 'localAuthRef: github' }],
  ])('does not go to a new host: %s', async (name, inputs) => {
    const { error, writes } = await (await stored(inputs)).run(OTHER)
    expect(error).toContain(`would get the stored credential: ${name}`)
    expect(writes).toEqual([])
  })

  it.each([{ 'https-key': 'their-token' }, { 'protected-settings': 'httpsKey: null' }])(
    'makes way for %j',
    async (inputs) => {
      const world = await stored({ 'https-key': 'a-github-token' })
      expect((await world.run({ ...OTHER, ...inputs })).exitCode).toBe(0)
    },
  )

  it('keeps the source where it is, if Azure does not remove it', async () => {
    const world = await stored({ 'https-key': 'a-github-token' }, { nullProtectedKey: 'ignored' })
    const { error } = await world.run({ ...OTHER, 'protected-settings': 'httpsKey: null' })
    expect(error).toContain('did not remove httpsKey')
    expect(world.cluster.flux('shop')?.gitRepository?.url).not.toBe(OTHER.url)
  })

  it('is not taken back to the old host by a rollback', async () => {
    const world = await stored({})
    world.advance(30 * 60_000)
    world.sources.git(OTHER.url).commit({ files: unhealthyApp(APP_PATH) })
    const run = await world.run({ ...OTHER, 'https-key': 'their-token', rollback: true })
    expect([run.status, world.cluster.flux('shop')?.gitRepository?.url]).toEqual([
      'failed',
      OTHER.url,
    ])
  })
})

describe('a value that only Azure holds', () => {
  it('is shown only if it looks like a version, and the undo asks for the others', async () => {
    const world = createWorld()
    await world.run({ ...SHOP, substitute: `DB=${VALUE}\nTAG=2.3.0` })
    const run = await world.run({ ...SHOP, substitute: 'DB=another\nTAG=2.4.0' })
    expect(shown(run)).not.toContain(VALUE)
    expect(run.summary).toContain('2.3.0')
    expect((await world.run(undoOf(run))).error).toContain('${vars.OLD_DB} is not in')
    await world.run({ ...undoOf(run), variables: `OLD_DB=${VALUE}` })
    expect(variablesOf(world)).toEqual({ DB: VALUE, TAG: '2.3.0' })
  })

  it('is kept by an undo that does not show it', async () => {
    const world = createWorld({ files: { ...healthyApp(APP_PATH), ...healthyApp('./jobs') } })
    const app = { path: APP_PATH, postBuild: { substitute: { DB: VALUE, TAG: '1' } } }
    await world.run({ name: 'shop', kustomizations: { app, jobs: { path: './jobs' } } })
    const run = await world.run({ name: 'shop', substitute: 'TAG=2' })
    expect(shown(run)).not.toContain(VALUE)
    await world.run(undoOf(run))
    expect(variablesOf(world)).toEqual({ DB: VALUE, TAG: '1' })
  })

  it('is not shown by the rollback that puts it back', async () => {
    const world = createWorld()
    await world.run({ ...SHOP, substitute: `DB=${VALUE}` })
    world.advance(30 * 60_000)
    world.push(unhealthyApp(APP_PATH))
    const run = await world.run({ ...SHOP, substitute: 'DB=another', rollback: true })
    expect([run.status, variablesOf(world)]).toEqual(['rolled-back', { DB: VALUE }])
    expect(shown(run)).not.toContain(VALUE)
  })

  it("is not shown when an extension's setting is replaced", async () => {
    const world = createWorld()
    await world.run({ ...DAPR, 'extension-settings': `redis.auth=${VALUE}` })
    const run = await world.run({ ...DAPR, 'extension-settings': 'redis.auth=another' })
    expect(shown(run)).not.toContain(VALUE)
  })
})

describe('a plain value that its name or form marks as secret', () => {
  it.each([
    { ...SHOP, substitute: `DB_PASSWORD=${VALUE}` },
    { ...SHOP, substitute: `DB=postgres://shop:${VALUE}@db` },
    { ...DAPR, 'extension-settings': `redis.password=${VALUE}` },
  ])('is not shown: %j', async (inputs) => {
    const run = await createWorld().run(inputs)
    expect(run.status).toBe('ready')
    expect(shown(run)).not.toContain(VALUE)
  })

  it("is not shown in Flux's error", async () => {
    const files = healthyApp(APP_PATH, { image: 'app:${DB_PASSWORD}' })
    const world = createWorld({ files })
    await world.run({ ...SHOP, substitute: `DB_PASSWORD=${VALUE}` })
    world.cluster.patchFlux('shop', { kustomizations: { app: { path: `./${VALUE}` } } })
    world.advance(30 * 60_000)
    const run = await world.run({ command: 'wait', name: 'shop' })
    expect(run.error).toContain('***')
    expect(shown(run)).not.toContain(VALUE)
  })

  it('is not in an export, which keeps it, and asks for it on another cluster', async () => {
    const world = createWorld()
    await world.run({ ...SHOP, substitute: `DB_PASSWORD=${VALUE}\nDOMAIN=example.com` })
    await world.run({ ...DAPR, 'extension-settings': `redis.password=${VALUE}` })
    const exported = await world.run({ command: 'export' })
    expect(shown(exported)).not.toContain(VALUE)
    const config = Object.values(exported.files).find((text) => text.startsWith('# Exported'))!
    expect(config).toContain('DOMAIN: example.com')
    expect((await world.run({ config })).outputs.changed).toBe('false')
    for (const only of ['shop', 'dapr']) {
      const { error, writes } = await createWorld().run({ config, only })
      expect([error, writes]).toEqual([expect.stringContaining('keeps a live value'), []])
    }
  })
})

it('a secret does not go into a field that every Reader sees', async () => {
  const inputs = { ...SHOP, secrets: `DB=${VALUE}`, substitute: 'DB_PASSWORD=${secrets.DB}' }
  const { error, writes } = await createWorld().run(inputs)
  expect([error, writes]).toEqual([expect.stringContaining('anyone who can read'), []])
})

describe('a secret of several lines among key=value lines', () => {
  it('is refused where its first line shows it', async () => {
    const settings = 'connection=Server=db\nsecondLine=admin'
    const run = await createWorld().run({ ...DAPR, 'extension-protected-settings': settings })
    expect(run.error).toContain('toJSON')
    expect(shown(run)).not.toContain('secondLine')
  })

  it('has no later line shown as a name', async () => {
    const settings = 'first=a-token\nsecondLine=admin'
    const run = await createWorld().run({ ...DAPR, 'extension-protected-settings': settings })
    expect(run.summary).toContain('first')
    expect(shown(run)).not.toContain('secondLine')
  })
})
