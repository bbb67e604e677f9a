import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp, helmRelease } from '../../sandbox/sources/manifests.js'
import { nestedKustomization, unhealthyApp } from '../../sandbox/sources/manifests.js'
import { createRig, START } from './flux-rig.js'

const APP = 'Kustomization/shop-app'
const RELEASE = 'HelmRelease/app'
const app = (fields: object) => ({ kustomizations: { app: { path: './app', ...fields } } })
const release = (options: object = {}) => helmRelease('app', { namespace: 'shop', ...options })
const overlays = {
  'app/kustomization.yaml': 'resources: [../base]',
  'base/kustomization.yaml': 'resources: [deployment.yaml]',
}
const reasons = (conditions: { reason: string }[]) => conditions.map(({ reason }) => reason)
const secondsOf = ({ lastTransitionTime }: { lastTransitionTime: string }) =>
  (Date.parse(lastTransitionTime) - START) / 1000

describe('kustomize-controller', () => {
  it('waits for the artifact, runs, and names the revision that it applied', () => {
    const rig = createRig()
    rig.write({}, 30)
    expect(rig.drain(APP).map(({ status, message }) => `${status} ${message}`)).toEqual([
      'False Source artifact not found, retrying in 30s',
      'Unknown Reconciliation in progress',
      `True Applied revision: main@sha1:${rig.commit}`,
    ])
    expect(rig.status(APP)?.statusConditions.map(({ type }) => type)).toEqual(['Ready', 'Healthy'])
  })

  it('restamps Ready at every interval, give or take 5%', () => {
    const rig = createRig()
    rig.write()
    rig.drain(APP)
    rig.pass(7200)
    const stamps = rig.drain(APP).filter(({ status }) => status === 'True')
    const gaps = stamps.slice(1).map((stamp, index) => secondsOf(stamp) - secondsOf(stamps[index]!))
    expect(gaps.length).toBeGreaterThan(10)
    expect(gaps.every((gap) => gap >= 570 && gap <= 636)).toBe(true)
    expect(new Set(gaps).size).toBeGreaterThan(3)
  })

  it.each([
    ['keeps-schedule', 2],
    ['restarts', 1],
  ] as const)('when a change %s, runs %i time(s) in the next 5 minutes', (recheck, count) => {
    const rig = createRig(undefined, { switches: { recheck } })
    rig.write({}, 500)
    rig.drain(APP)
    rig.write(app({ force: true }), 300)
    expect(rig.drain(APP).filter(({ status }) => status === 'Unknown')).toHaveLength(count)
  })

  it.each([
    [healthyApp('elsewhere'), 'Fetching', 'ArtifactFailed', 'kustomization path not found'],
    [brokenBuild('app'), 'Building', 'BuildFailed', '/app/deployment.yaml: MalformedYAMLError'],
    [{ ...brokenBuild('base'), ...overlays }, 'Building', 'BuildFailed', 'File: deployment.yaml'],
    [overlays, 'Building', 'BuildFailed', '/base/deployment.yaml: no such file'],
    [healthyApp('app', { namespace: null }), 'Detecting', 'ReconciliationFailed', 'not specified'],
    [healthyApp('app', { namespace: 'x' }), 'Detecting', 'ReconciliationFailed', '"x" not found'],
    [unhealthyApp('app'), 'Running', 'HealthCheckFailed', 'after 1m0s: timeout waiting for'],
    [unhealthyApp('app', { stallAfter: 5 }), 'Running', 'HealthCheckFailed', 'stalled resources'],
  ])('fails on what the files hold, case %#', (files, step, reason, message) => {
    const rig = createRig(files)
    rig.write(app({ timeoutInSeconds: 60 }), 300)
    expect(rig.condition(APP)).toMatchObject({ status: 'False', reason })
    expect(rig.condition(APP)?.message).toContain(message)
    expect(rig.condition(APP, 'Reconciling')).toMatchObject({
      reason: 'ProgressingWithRetry',
      message: expect.stringMatching(`^${step} .*${rig.commit} with a timeout of 1m0s$`),
    })
    expect([rig.reported().complianceState, rig.truth().isHealthy]).toEqual([
      'Non-Compliant',
      false,
    ])
  })

  it('keeps a namespace-scoped configuration to its namespace', () => {
    const rig = createRig(healthyApp('app', { namespace: 'x', createNamespace: true }))
    rig.write({ scope: 'namespace' })
    expect(rig.condition(APP)?.message).toContain(
      'User "system:serviceaccount:shop:flux-applier" cannot patch resource "namespaces"',
    )
    expect(rig.truth().objects).toEqual([])
  })

  it('retries after its retry interval', () => {
    const rig = createRig(healthyApp('app', { applyFailures: 3 }))
    rig.write(app({ retryIntervalInSeconds: 100 }), 400)
    const failures = rig.drain(APP).filter(({ reason }) => reason === 'ReconciliationFailed')
    expect(failures.map(secondsOf)).toEqual([17, 44, 147])
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('finishes a run, health check included, before it takes up a fix', () => {
    const rig = createRig(unhealthyApp('app'))
    rig.write()
    const commit = rig.repository.commit({ files: healthyApp('app') })
    rig.write({ source: { repositoryRef: { commit } } }, 400)
    expect(rig.truth()).toMatchObject({ fetched: commit, revision: rig.commit })
    rig.pass(200)
    expect(rig.truth()).toMatchObject({ revision: commit, isHealthy: true })
  })

  it('may run a new spec against the old artifact', () => {
    const rig = createRig()
    rig.write()
    const commit = rig.repository.commit({ files: healthyApp('moved') })
    rig.write({ source: { repositoryRef: { commit } }, ...app({ path: './moved' }) })
    expect(reasons(rig.drain(APP)).slice(-3)).toEqual([
      'ArtifactFailed',
      'Progressing',
      'ReconciliationSucceeded',
    ])
  })

  it('holds a dependent back, without a new stamp, until its dependency is ready', () => {
    const rig = createRig({ ...healthyApp('infra', { readyAfter: 200 }), ...healthyApp('app') })
    const kustomizations = { infra: { path: 'infra' }, app: { path: 'app', dependsOn: ['infra'] } }
    rig.write({ kustomizations }, 190)
    expect(rig.condition(APP)?.message).toBe("dependency 'shop/shop-infra' is not ready")
    expect(secondsOf(rig.condition(APP)!)).toBe(14)
    rig.pass(90)
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('substitutes after the build of an overlay, and the result decides', () => {
    const overlay = [
      'namespace: ${NAMESPACE:=default}',
      'resources: [../base]',
      'images: [{ name: registry.example/app, newTag: "${TAG}" }]',
    ].join('\n')
    const rig = createRig({ ...healthyApp('base'), ...overlays, 'app/kustomization.yaml': overlay })
    rig.write(app({ postBuild: { substitute: { TAG: '2' } } }))
    expect(rig.truth().objects).toMatchObject([
      { namespace: 'default', image: 'registry.example/app:2', health: 'healthy' },
    ])
    rig.write(app({ wait: false, postBuild: { substitute: { TAG: 'broken' } } }))
    expect(rig.reported().complianceState).toBe('Compliant')
    expect(rig.truth().kustomizations.app).toMatchObject({
      applied: { specVersion: 2 },
      objects: [{ health: 'failed' }],
    })
  })

  it('notices a workload that turns unhealthy only at its next run', () => {
    const rig = createRig()
    rig.write(app({ timeoutInSeconds: 60 }))
    rig.agent.trouble({ kind: 'unhealthy', from: rig.now() })
    rig.pass(400)
    expect([rig.reported().complianceState, rig.truth().isHealthy]).toEqual(['Compliant', false])
    rig.pass(300)
    expect(rig.condition(APP)?.reason).toBe('HealthCheckFailed')
  })

  it('is frozen while suspended', () => {
    const rig = createRig()
    rig.write()
    const ready = rig.condition(APP)
    rig.write({ suspend: true })
    const pushed = rig.repository.commit({ files: healthyApp('app', { name: 'new' }) })
    rig.pass(3600)
    expect([rig.reported().complianceState, rig.condition(APP)]).toEqual(['Suspended', ready])
    rig.write()
    expect(rig.truth().revision).toBe(pushed)
  })

  it.each([
    [true, ['other'], []],
    [false, ['app (left)', 'other'], ['app (left)', 'other (left)']],
  ])('with prune %s leaves %j after a move and %j after removal', (prune, moved, removed) => {
    const rig = createRig({ ...healthyApp('app'), ...healthyApp('other') })
    const names = () =>
      rig.truth().objects.map(({ name, isLeftBehind }) => name + (isLeftBehind ? ' (left)' : ''))
    rig.write(app({ prune }))
    rig.write(app({ prune, path: './other' }))
    expect(names()).toEqual(moved)
    rig.agent.remove('shop', rig.now())
    rig.pass(60)
    expect([rig.truth().exists, rig.reported().statuses, names()]).toEqual([false, [], removed])
  })

  it('lists a nested Kustomization, which runs and fails on its own', () => {
    const nested = nestedKustomization('app', {
      namespace: 'shop',
      source: 'shop',
      target: 'inner',
    })
    const rig = createRig({ ...nested, ...healthyApp('inner') })
    rig.write()
    expect(rig.status('Kustomization/app')?.appliedBy).toEqual({
      name: 'shop-app',
      namespace: 'shop',
    })
    expect(rig.truth().isHealthy).toBe(true)
    const commit = rig.repository.commit({ files: brokenBuild('inner') })
    rig.write({ source: { repositoryRef: { commit } }, ...app({ wait: false }) })
    expect(rig.condition(APP)?.message).toContain(commit)
    expect(rig.condition('Kustomization/app')?.reason).toBe('BuildFailed')
    expect(rig.truth().isHealthy).toBe(false)
  })
})

describe('helm-controller', () => {
  it('remediates a failed install and tries again, and re-checks keep the stamp', () => {
    const rig = createRig(release({ helmFailures: 1, retries: 1 }))
    rig.write({}, 3600)
    expect(reasons(rig.drain(RELEASE))).toEqual([
      'SourceNotReady',
      'Progressing',
      'InstallFailed',
      'Progressing',
      'InstallSucceeded',
    ])
    expect(rig.truth().isHealthy).toBe(true)
  })

  it('rolls a failed upgrade back, stalls with the cause in Released, and takes up a fix', () => {
    const rig = createRig(release())
    const deploy = (values: object) => {
      const commit = rig.repository.commit({ files: release({ values, retries: 1 }) })
      rig.write({ source: { repositoryRef: { commit } } })
    }
    rig.write()
    deploy({ tag: 'broken' })
    expect(reasons([...rig.status(RELEASE)!.statusConditions])).toEqual([
      'RetriesExceeded',
      'RollbackSucceeded',
      'UpgradeFailed',
      'RollbackSucceeded',
    ])
    expect(rig.status(RELEASE)?.helmReleaseProperties?.upgradeFailureCount).toBe(2)
    expect(rig.condition(APP)?.message).toContain("[HelmRelease/shop/app status: 'Failed']")
    deploy({ tag: '2' })
    expect([rig.condition(RELEASE)?.reason, rig.truth().isHealthy]).toEqual([
      'UpgradeSucceeded',
      true,
    ])
  })

  it('shows its old Ready until it notices a change', () => {
    const rig = createRig(release())
    rig.write(app({ wait: false }))
    const commit = rig.repository.commit({ files: release({ version: '2.0.0', startAfter: 200 }) })
    rig.write({ source: { repositoryRef: { commit } }, ...app({ wait: false }) })
    expect([rig.reported().complianceState, rig.truth().isHealthy]).toEqual(['Compliant', false])
    rig.pass(200)
    expect(rig.condition(RELEASE)?.message).toContain('app@2.0.0')
  })

  it.each([
    [{ namespace: 'default' }, 'StateError', 'default:flux-applier" cannot list', undefined],
    [{ sourceNamespace: 'flux-system' }, 'AccessDenied', 'cross-namespace references', 'True'],
  ])('enforces multi-tenancy on %j', (options, reason, message, stalled) => {
    const rig = createRig(release(options))
    rig.write()
    expect(rig.condition(RELEASE)).toMatchObject({
      reason,
      message: expect.stringMatching(message),
    })
    expect(rig.condition(RELEASE, 'Stalled')?.status).toBe(stalled)
  })
})
