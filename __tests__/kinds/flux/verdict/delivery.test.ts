import { posix } from 'node:path'
import { describe, expect, it } from 'vitest'
import {
  brokenChart,
  gitChartRelease,
  healthyApp,
  helmChart,
  helmRelease,
  nestedKustomization,
  unhealthyApp,
} from '../../../../sandbox/sources/manifests.js'
import { APP_PATH, type Inputs, type World, type WorldOptions } from '../../../support/world.js'
import { createWorldWithTools } from '../../../support/world-with-tools.js'
import { MINUTE, truthOf } from '../../helpers.js'

// With default settings, what a green step shows as changed is live.

const SHOP = { name: 'shop', path: APP_PATH, prune: true, 'poll-interval': '20s' }
const namespace = 'shop'
const CHART = 'charts/web'
const WATCHED = { labels: { 'reconcile.fluxcd.io/watch': 'Enabled' } }

async function deployed(files: Record<string, string>, inputs: Inputs = SHOP, more?: WorldOptions) {
  const world = await createWorldWithTools({ files, ...more })
  const chart = helmChart('.', { name: 'deploy', image: '{{ .Values.image }}' })
  const defaults = { 'values.yaml': 'image: app:1' }
  world.sources.charts('https://charts.example').publish({ files: { ...chart, ...defaults } })
  expect((await world.deploy(inputs)).status).toBe('ready')
  world.advance(33 * MINUTE)
  return world
}

const afterPush = (world: World) => ({ event: { payload: { before: world.firstCommit } } })
const images = (world: World) => truthOf(world).objects.flatMap(({ image }) => image ?? [])
const configMap = (path: string, data: object, metadata = {}) => ({
  [posix.join(path, 'settings.yaml')]: JSON.stringify({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'settings', namespace, ...metadata },
    data,
  }),
})
const release = (options = {}) => helmRelease(APP_PATH, { namespace, ...options })
const nested = (wait: boolean, more = '') => {
  const files = nestedKustomization(APP_PATH, { namespace, source: 'shop', target: 'inner', wait })
  return { 'deploy/kustomize.yaml': files['deploy/kustomize.yaml'] + more }
}

describe('a ConfigMap of variables that changes', () => {
  const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] }
  const reader = healthyApp(APP_PATH, { image: 'app:${TAG}' })
  const step = (kustomizations: object) => ({
    name: 'shop',
    'poll-interval': '20s',
    kustomizations,
  })
  const app = { path: APP_PATH, postBuild }

  it.each([
    ['the same kustomization', 'deploy', { app }, 2],
    ['another kustomization', 'base', { app, base: { path: 'base' } }, 2],
    ['a dependency', 'base', { app: { ...app, dependsOn: ['base'] }, base: { path: 'base' } }, 1],
  ])('in %s is read before the step is green', async (_where, path, kustomizations, writes) => {
    const world = await deployed(
      { ...reader, ...configMap(path, { TAG: '1' }) },
      step({
        ...kustomizations,
        app: {
          ...kustomizations.app,
          postBuild: { substituteFrom: [{ ...postBuild.substituteFrom[0], optional: true }] },
        },
      }),
    )
    await world.deploy(step(kustomizations))
    world.push(configMap(path, { TAG: '2' }))
    const result = await world.run(step(kustomizations))
    expect([result.status, images(world), result.writes.length]).toEqual([
      'ready',
      ['app:2'],
      writes,
    ])

    world.push(configMap(path, { TAG: 'broken' }))
    expect((await world.run(step(kustomizations))).status).toBe('failed')
  })

  it('is read too where the manifests are not compared', async () => {
    const inputs = step({ app, base: { path: 'base' } })
    const world = await deployed({ ...reader, ...configMap('base', { TAG: '1' }) }, inputs)
    world.push(configMap('base', { TAG: '2' }))
    expect([(await world.deploy(inputs)).status, images(world)]).toEqual(['ready', ['app:2']])
    expect((await world.deploy(inputs)).writes).toEqual([])
  })

  it('is awaited for a nested Kustomization, with the label that would be quicker', async () => {
    const world = await deployed({
      ...nested(true, `  postBuild: ${JSON.stringify(postBuild)}\n`),
      ...healthyApp('inner', { image: 'app:${TAG}' }),
      ...configMap(APP_PATH, { TAG: '1', UNUSED: 'a' }),
    })
    world.push(configMap(APP_PATH, { TAG: '1', UNUSED: 'b' }))
    expect((await world.run(SHOP)).warnings).toEqual([])

    world.push(configMap(APP_PATH, { TAG: '2' }))
    const { status, warnings } = await world.run(SHOP)
    expect([status, images(world)]).toEqual(['ready', ['app:2']])
    expect(warnings.join()).toContain('reconcile.fluxcd.io/watch: Enabled')
  })
})

describe("a release's values", () => {
  const spec = { valuesFrom: [{ kind: 'ConfigMap', name: 'settings' }] }
  const values = (image: string, metadata = {}) =>
    configMap(APP_PATH, { 'values.yaml': `image: ${image}` }, metadata)
  // Only the sandbox's Flux can reach this chart.
  const aboutDelivery = ({ warnings }) =>
    warnings.filter((warning) => !warning.includes('charts.example is not a public address'))

  it.each([
    [{}, 1],
    [WATCHED, 0],
  ])('in a ConfigMap with %j are green only once Helm has run', async (metadata, warnings) => {
    const world = await deployed({ ...release({ spec }), ...values('app:1', metadata) })
    world.push(values('app:2', metadata))
    const good = await world.run(SHOP)
    expect([good.status, images(world), aboutDelivery(good).length]).toEqual([
      'ready',
      ['app:2'],
      warnings,
    ])
    world.push(values('app:broken', metadata))
    expect((await world.run(SHOP)).status).toBe('failed')
  })

  it('that Flux would notice too late time out with the label, also in a second attempt', async () => {
    const slow = release({ spec: { ...spec, interval: '24h' } })
    const world = await deployed({ ...slow, ...values('app:1') })
    world.push(values('app:2'))
    for (const env of [{}, { GITHUB_RUN_ATTEMPT: '2' }]) {
      const { status, error } = await world.run(
        { ...SHOP, 'reconciliation-wait-duration': '3m' },
        { env, ...afterPush(world) },
      )
      expect(status).toBe('timed-out')
      expect(error).toContain('reconcile.fluxcd.io/watch: Enabled')
    }
  })

  it('that Flux never noticed are rolled back with no second wait', async () => {
    const slow = release({ spec: { ...spec, interval: '24h' } })
    const world = await deployed({ ...slow, ...values('app:1') })
    world.push(values('app:2'))
    const { status, elapsedMs } = await world.run({ ...SHOP, rollback: true })
    expect([status, images(world)]).toEqual(['rolled-back', ['app:1']])
    expect(elapsedMs).toBeLessThan(27 * MINUTE)
  })

  it.each([
    ['lose an empty `values`', release({ values: {} }), release()],
    [
      'move into a ConfigMap',
      release({ values: { image: 'app:1' } }),
      { ...release({ spec }), ...values('app:1') },
    ],
    ['get a comment', { ...release({ spec }), ...values('app:1') }, values('app:1 # The first')],
  ])('that only %s need no upgrade', async (_how, files, change) => {
    const world = await deployed(files)
    world.push(change)
    const run = await world.run(SHOP)
    expect([run.status, aboutDelivery(run)]).toEqual(['ready', []])
    expect(run.elapsedMs).toBeLessThan(6 * MINUTE)
  })
})

describe('a chart in Git', () => {
  const files = {
    ...gitChartRelease(APP_PATH, { namespace, chart: `./${CHART}`, source: 'shop' }),
    ...helmChart(CHART),
  }
  const FAULTS = [
    ['changes under the same version', helmChart(CHART, { image: 'app:2' }), 'never deploy'],
    ['does not build', brokenChart(CHART), 'Chart.yaml'],
  ] as const

  it.each(FAULTS)('that %s is refused', async (_how, change, words) => {
    const world = await deployed(files)
    world.push(change)
    const { status, writes, error } = await world.run(SHOP)
    expect([status, writes]).toEqual(['failed', []])
    expect(error).toContain(words)
  })

  describe.each([{}, { substitute: 'TAG=2' }])('in a step with %j', (inputs) => {
    it.each(FAULTS)(
      'that %s is red on a branch that Flux has taken already',
      async (_how, change, words) => {
        const following = { ...SHOP, branch: 'main' }
        const world = await deployed(files, following)
        world.push(change)
        world.advance(3 * MINUTE)
        const { status, error } = await world.run({ ...following, ...inputs }, afterPush(world))
        expect(status).toBe('failed')
        expect(error).toContain(words)
      },
    )
  })

  it('may get a README under the same version', async () => {
    const world = await deployed(files)
    world.push({ [`${CHART}/README.md`]: 'The web shop' })
    expect((await world.run(SHOP)).status).toBe('ready')
  })
})

describe('a chart version that was published a moment ago', () => {
  const withIndex = (interval: string, version: string) => ({
    'deploy/release.yaml': release({ version })['deploy/release.yaml']!.replace('10m', interval),
  })

  it.each([
    ['12m', 'ready', ''],
    ['24h', 'failed', 'HelmRepository shop/deploy only every 24h'],
  ])('under an interval of %s is %s', async (interval, status, words) => {
    const world = await deployed(withIndex(interval, '1.0.0'))
    world.advance(5 * MINUTE)
    const files = helmChart('.', { name: 'deploy', version: '1.1.0' })
    world.sources.charts('https://charts.example').publish({ files })
    world.push(withIndex(interval, '1.1.0'))
    const step = await world.run(SHOP)
    expect(step.status).toBe(status)
    expect(step.error).toContain(words)
  })
})

describe('what opts out', () => {
  const once = (image: string) => ({
    'deploy/deployment.yaml': healthyApp(APP_PATH, { image })['deploy/deployment.yaml']!.replace(
      'metadata:\n',
      'metadata:\n  annotations: { kustomize.toolkit.fluxcd.io/ssa: IfNotPresent }\n',
    ),
  })
  const inner = (image: string) => healthyApp('inner', { image })

  it.each([
    [
      '`suspend: true`',
      release(),
      release({ values: { image: 'app:2' }, spec: { suspend: true } }),
    ],
    ['`ssa: IfNotPresent`', once('app:1'), once('app:2')],
    [
      'is suspended',
      { ...nested(true), ...inner('app:1') },
      { ...nested(true, '  suspend: true\n'), ...inner('app:2') },
    ],
  ])('with %s is shown as not deployed, and not as a new image', async (reason, files, change) => {
    const world = await deployed(files)
    world.push(change)
    const { status, summary, log } = await world.run(SHOP)
    expect(status).toBe('ready')
    expect(summary).toMatch(new RegExp(`Not deployed[^]*${reason}`))
    expect(summary + log).not.toContain('app:2')
  })
})

it.each([
  [
    '`wait: true`',
    { ...nested(false), ...healthyApp('inner') },
    unhealthyApp('inner'),
    'Deployment default/inner',
  ],
  [
    '`spec.upgrade.disableWait: false`',
    release({ spec: { upgrade: { disableWait: true } } }),
    release({ spec: { upgrade: { disableWait: true } }, values: { image: 'app:2' } }),
    'shop/deploy',
  ],
])('names a changed workload that nothing checks, with %s', async (line, files, change, name) => {
  const world = await deployed(files)
  world.push(change)
  const { status, warnings, summary } = await world.run(SHOP)
  expect(status).toBe('ready')
  expect(warnings.join()).toMatch(new RegExp(`${name}[^]*${line}`))
  expect(summary).toContain('Nothing checked the health of')

  world.push({ 'README.md': 'Shop' })
  expect((await world.run(SHOP)).warnings).toEqual([])
})

it('names the workload as soon as a run hides the failed health check before it', async () => {
  const timing = { delivery: 1000, statusLag: 1000 }
  const world = await deployed(healthyApp(APP_PATH), SHOP, { timing })
  // The next routine run falls due during the health check.
  world.advance(4 * MINUTE)
  world.push(unhealthyApp(APP_PATH))
  const { status, error, elapsedMs } = await world.run(SHOP)
  expect(status).toBe('failed')
  expect(error).toContain('Flux started it again. Look first at Deployment default/deploy.')
  expect(elapsedMs).toBeLessThan(6 * MINUTE)
})

it('names the workload behind a nested Kustomization that is still checking it', async () => {
  const step = { name: 'shop', kustomizations: { app: { path: APP_PATH, timeoutInSeconds: 60 } } }
  const world = await deployed({ ...nested(true), ...healthyApp('inner') }, step)
  world.push(unhealthyApp('inner'))
  expect((await world.run(step)).error).toContain('Look first at Deployment default/inner.')
})
