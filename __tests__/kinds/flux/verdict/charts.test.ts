import { describe, expect, it } from 'vitest'
import {
  brokenChart,
  chartRefRelease,
  gitChartRelease,
  helmChart,
  helmRelease,
} from '../../../../sandbox/sources/manifests.js'
import { APP_PATH } from '../../../support/world.js'
import { createDeployed, MINUTE, WAIT } from './deployed.js'

const APPLY = { name: 'shop', 'poll-interval': '15s' }
const CHART = 'charts/web'
const namespace = 'shop'
/** The chart is built so slowly that the health check always meets the release's old state. */
const timing = { step: 100, fetch: 2000 }
const fromGit = (reconcileStrategy: 'Revision' | 'ChartVersion') =>
  gitChartRelease(APP_PATH, { namespace, chart: `./${CHART}`, reconcileStrategy })

describe('a commit that changes only a chart in the same repository', () => {
  const deployed = () =>
    createDeployed({ files: { ...fromGit('Revision'), ...helmChart(CHART) }, timing })

  it('is ready once the release has that chart', async () => {
    const world = deployed()
    world.push(helmChart(CHART, { image: 'app:2' }))
    expect((await world.run(APPLY)).status).toBe('ready')
    expect(world.truth().isHealthy).toBe(true)
  })

  it('fails when the upgrade does', async () => {
    const world = deployed()
    world.push(helmChart(CHART, { image: 'app:broken' }))
    const { status, error } = await world.run(APPLY)
    expect(status).toBe('failed')
    expect(error.split('\n')[0]).toContain('UpgradeFailed')
  })

  it('is not superseded by a later commit whose chart does not build', async () => {
    const world = deployed()
    const revision = world.push(helmChart(CHART, { image: 'app:2' }))
    for (const commit of [revision, world.push(brokenChart(CHART))]) {
      world.pin(commit)
      world.advance(10 * MINUTE)
    }
    const inputs = { ...WAIT, revision, 'reconciliation-wait-duration': '1m' }
    const { status, error } = await world.run(inputs)
    expect(status).toBe('timed-out')
    expect(error).toContain('invalid chart reference')
  })

  it('is not ready when the pin goes back to a chart that does not build', async () => {
    const world = deployed()
    const [broken, later] = [world.push(brokenChart(CHART)), world.push(helmChart(CHART))]
    for (const commit of [later, broken]) {
      world.pin(commit)
      world.advance(10 * MINUTE)
    }
    const { status, error } = await world.run({ ...WAIT, 'reconciliation-wait-duration': '1m' })
    expect(status).toBe('timed-out')
    expect(error).toContain('invalid chart reference')
  })

  it('is not ready when the chart does not build, nor in a second run', async () => {
    // Only at its next routine run does a release show the error of its chart.
    const spec = { interval: '24h' }
    const chart = `./${CHART}`
    const release = gitChartRelease(APP_PATH, {
      namespace,
      chart,
      reconcileStrategy: 'Revision',
      spec,
    })
    const world = createDeployed({ files: { ...release, ...helmChart(CHART) }, timing })
    world.push(brokenChart(CHART))
    const inputs = { ...APPLY, 'reconciliation-wait-duration': '1m' }
    const [first, second] = [await world.run(inputs), await world.run(inputs)]
    expect([first.status, second.status]).toEqual(['timed-out', 'timed-out'])
    expect(first.error).toContain(`It still has the chart of ${world.firstCommit.slice(0, 7)}`)

    world.faults.inject({ status: 403, body: {} }, { service: 'github', path: /compare/ })
    const unsure = await world.run(inputs)
    expect(unsure.status).toBe('timed-out')
    expect(unsure.error).toContain('GitHub cannot say')
  })
})

describe('a stalled release', () => {
  const url = 'oci://charts.example/web'
  const byRef = (version: string) => chartRefRelease(APP_PATH, { namespace, url, version })
  const broken = { image: 'app:broken' }

  function stalled(files: Record<string, string>, retryIntervalInSeconds = 30) {
    const kustomizations = { app: { path: APP_PATH, retryIntervalInSeconds } }
    const world = createDeployed({ kustomizations, timing })
    world.sources.oci(url).push({ tag: '1.0.0', files: helmChart('.', broken) })
    world.sources.oci(url).push({ tag: '1.0.1', files: helmChart('.', { version: '1.0.1' }) })
    world.pin(world.push(files))
    world.advance(20 * MINUTE)
    expect(JSON.stringify(world.reported())).toContain('failed early due to stalled resources')
    return world
  }

  it.each([
    ['chartRef', byRef('1.0.0'), byRef('1.0.1')],
    ['a Git chart', { ...fromGit('Revision'), ...helmChart(CHART, broken) }, helmChart(CHART)],
    [
      "a Git chart's version",
      { ...fromGit('ChartVersion'), ...helmChart(CHART, broken) },
      helmChart(CHART, { version: '1.0.1' }),
    ],
  ])('that a commit mends through %s is ready', async (_how, files, fix) => {
    const world = stalled(files)
    world.push(fix)
    expect((await world.run(APPLY)).status).toBe('ready')
    expect(world.truth().isHealthy).toBe(true)
  })

  it('that is mended does not wait for a retry that is an hour away', async () => {
    const world = stalled(byRef('1.0.0'), 3600)
    world.push(byRef('1.0.1'))
    const { status, writes } = await world.run(APPLY)
    expect([status, writes.length]).toEqual(['ready', 2])
  })

  it('that a commit leaves alone fails with its own error', async () => {
    const world = stalled(byRef('1.0.0'))
    world.push({ 'README.md': 'Shop' })
    const { status, error, log } = await world.run(APPLY)
    expect(status).toBe('failed')
    expect(error.split('\n')[0]).toContain('InstallFailed')
    expect(log).toContain('it was failing before this change')
  })
})

it('fails on a chart version that does not exist, after the grace', async () => {
  const world = createDeployed({
    files: helmRelease(APP_PATH, { namespace }),
    kustomizations: { app: { path: APP_PATH, timeoutInSeconds: 600 } },
    timing: { delivery: 10_000, statusLag: 5000 },
  })
  world.push(helmRelease(APP_PATH, { namespace, version: '9.9.9-missing' }))
  const { status, error, elapsedMs } = await world.run(APPLY)
  expect(status).toBe('failed')
  expect(error.split('\n')[0]).toMatch(/HelmRelease .*invalid chart reference/)
  expect(elapsedMs).toBeGreaterThan(1.5 * MINUTE)
  expect(elapsedMs).toBeLessThan(3 * MINUTE)
})
