import { describe, expect, it } from 'vitest'
import { brokenChart, chartRefRelease, gitChartRelease } from '../../sandbox/sources/manifests.js'
import { healthyApp, helmChart, helmRelease } from '../../sandbox/sources/manifests.js'
import { createRig } from './flux-rig.js'

const APP = 'Kustomization/shop-app'
const RELEASE = 'HelmRelease/app'
const REGISTRY = 'oci://registry.example/app'
const namespace = 'shop'
const BROKEN = { image: 'app:broken' }

type Rig = ReturnType<typeof createRig>

function deploy(rig: Rig, files: Record<string, string>, seconds?: number) {
  const commit = rig.repository.commit({ files })
  rig.write({ source: { repositoryRef: { commit } } }, seconds)
  return commit
}

function deployedFromGit(options: object, chart = helmChart('charts/web')) {
  const release = gitChartRelease('app', { namespace, chart: './charts/web', ...options })
  const rig = createRig({ ...release, ...chart })
  rig.write()
  return rig
}

const health = (rig: Rig) => rig.truth().objects.find(({ kind }) => kind === 'HelmRelease')?.health

describe('a chart in Git', () => {
  it.each([undefined, 'shop'])('names the commit under Revision, with source %s', (source) => {
    const rig = deployedFromGit({ reconcileStrategy: 'Revision', source })
    const commit = deploy(rig, { 'README.md': 'docs' })
    expect(rig.condition(RELEASE)?.message).toBe(
      `Helm upgrade succeeded for release shop/app.v2 with chart web@1.0.0+${commit.slice(0, 12)}`,
    )
    expect(rig.reported().statuses.map(({ kind }) => kind)).not.toContain('HelmChart')
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('is deployed by default only when its version changes', () => {
    const rig = deployedFromGit({})
    deploy(rig, helmChart('charts/web', { image: 'app:2' }), 3600)
    expect([rig.condition(RELEASE)?.reason, health(rig)]).toEqual(['InstallSucceeded', 'failed'])
    deploy(rig, helmChart('charts/web', { image: 'app:2', version: '1.1.0' }))
    expect(rig.condition(RELEASE)?.message).toMatch(/upgrade succeeded .* web@1\.1\.0$/)
    expect(health(rig)).toBe('healthy')
  })

  it('leaves everything Ready when it no longer builds, until the release’s next run', () => {
    const rig = deployedFromGit({ reconcileStrategy: 'Revision' })
    const commit = deploy(rig, brokenChart('charts/web'))
    expect(rig.condition(APP)?.message).toContain(commit)
    expect(rig.condition(RELEASE)?.message).toContain(rig.commit.slice(0, 12))
    expect([rig.reported().complianceState, health(rig)]).toEqual(['Compliant', 'failed'])
    rig.pass(600)
    expect(rig.condition(RELEASE)?.reason).toBe('SourceNotReady')
  })

  it('can fail to upgrade after the kustomization has passed its health check', () => {
    const release = { namespace, chart: 'web', reconcileStrategy: 'Revision' } as const
    const files = { ...gitChartRelease('app', release), ...helmChart('web') }
    const rig = createRig(files, { timing: { step: 100 } })
    rig.write()
    const commit = deploy(rig, helmChart('web', BROKEN))
    expect(rig.condition(APP)?.message).toBe(`Applied revision: sha1:${commit}`)
    expect(rig.condition(RELEASE, 'Stalled')?.reason).toBe('RetriesExceeded')
  })
})

describe('chartRef', () => {
  it('fails the health check at once at the commit that fixes a stalled release', () => {
    const release = (version: string) =>
      chartRefRelease('app', { namespace, url: REGISTRY, version })
    const rig = createRig(release('1.0.0'))
    const registry = rig.sources.oci(REGISTRY)
    registry.push({ tag: '1.0.0', files: helmChart('.', BROKEN) })
    const digest = registry.push({ tag: '1.0.1', files: helmChart('.', { version: '1.0.1' }) })
    rig.write()
    rig.drain(APP)
    deploy(rig, release('1.0.1'))
    expect(rig.drain(APP).map(({ reason }) => reason)).toEqual([
      'HealthCheckFailed',
      'Progressing',
      'HealthCheckFailed',
    ])
    expect(rig.condition(APP)?.message).toContain('failed early due to stalled resources')
    expect(rig.condition(RELEASE)?.message).toContain(`app@1.0.1+${digest.slice(7, 19)}`)
    rig.pass(600)
    expect([rig.condition(APP)?.status, rig.truth().isHealthy]).toEqual(['True', true])
  })

  it('finds a chart at a public address', () => {
    const rig = createRig(chartRefRelease('app', { namespace, version: '2.3.4' }))
    rig.write()
    expect(rig.condition(RELEASE)?.message).toMatch(/app@2\.3\.4\+[0-9a-f]{12}$/)
    expect(rig.status('OCIRepository/app')?.complianceState).toBe('Compliant')
  })
})

it.each([
  [helmRelease, { chart: 'missing' }, /^HelmChart 'shop\/shop-app' .*: no chart name found$/],
  [helmRelease, { version: '9.9.9-missing' }, /invalid chart reference: .* version matching/],
  [helmRelease, { url: 'oci://refused.example', version: '2.0.0' }, /401: Unauthorized/],
  [gitChartRelease, { chart: './nowhere' }, /invalid chart reference: stat .*nowhere/],
  [chartRefRelease, { version: 'missing' }, /^OCIRepository 'shop\/app' .*MANIFEST_UNKNOWN/],
])('a chart that cannot be had is SourceNotReady until it is mended: %#', (make, fault, cause) => {
  const rig = createRig(helmRelease('app', { namespace }))
  rig.write()
  deploy(rig, make('app', { namespace, chart: 'app', ...fault }), 3600)
  expect(rig.condition(RELEASE)).toMatchObject({
    reason: 'SourceNotReady',
    message: expect.stringMatching(cause),
  })
  expect([rig.condition(RELEASE, 'Stalled'), health(rig)]).toEqual([undefined, 'failed'])
  deploy(rig, helmRelease('app', { namespace, version: '3.0.0' }), 1200)
  expect(rig.truth().isHealthy).toBe(true)
})

it('can withhold routine stamps from ARM, but not a new spec or a failure', () => {
  const rig = createRig(healthyApp('app'), { switches: { routineStamps: 'withheld' } })
  rig.write()
  const first = rig.reported()
  rig.pass(7200)
  expect(rig.reported()).toEqual(first)
  const stamp = rig.condition(APP)?.lastTransitionTime
  rig.write({ kustomizations: { app: { path: './app', prune: true } } })
  expect(rig.condition(APP)?.lastTransitionTime).not.toBe(stamp)
  rig.agent.trouble({ kind: 'refused', from: rig.now() })
  rig.pass(700)
  expect(rig.condition(APP)?.reason).toBe('ReconciliationFailed')
})

it('lets a release live outside the configuration’s namespace without multi-tenancy', () => {
  const release = { namespace: 'default', chart: 'web' }
  const rig = createRig({ ...gitChartRelease('app', release), ...helmChart('web') })
  rig.agent.enforceMultiTenancy(false)
  rig.write()
  expect(rig.condition(RELEASE)?.reason).toBe('InstallSucceeded')
  expect(rig.status(RELEASE)?.helmReleaseProperties?.helmChartRef.namespace).toBe('shop')
})

it('never gives up on a release whose strategy is RetryOnFailure', () => {
  const [[path, text]] = Object.entries(helmRelease('app', { namespace, helmFailures: 'always' }))
  const strategy = '$&\n    strategy: { name: RetryOnFailure }'
  const rig = createRig({ [path]: text.replace(/^ {2}(install|upgrade):/gm, strategy) })
  rig.write({}, 3600)
  expect(rig.condition(RELEASE, 'Stalled')).toBeUndefined()
  expect(rig.status(RELEASE)?.helmReleaseProperties?.failureCount).toBeGreaterThan(10)
})
