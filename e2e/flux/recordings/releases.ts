import { chart, configMap, deployment, fromGit, fromRepository } from '../manifests.js'
import { helmRepository, job, objectOf, release, withMetadata } from '../manifests.js'
import { APP, type Recorder, type Scripts, SET_UP } from './recorder.js'

const GIT_CHART = { ...fromGit('./chart'), timeout: '15s' }
const VALUES_FROM = { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }

const web = (spec = {}) => release('web', { ...GIT_CHART, ...spec })
const webWith = (image: string, spec = {}) => web({ values: { image }, ...spec })
const values = (image: string) => configMap('values', { 'values.yaml': `image: ${image}` })

/** Commits the chart too. The kustomization's timeout outlasts Helm's tries. */
function install(
  it: Recorder,
  objects: object[],
  files = chart('chart'),
  about = SET_UP,
): Promise<void> {
  const kustomizations = { app: { ...APP, timeoutInSeconds: 60 } }
  it.pin({ ...files, ...it.app(...objects) }, { kustomizations })
  return it.watch(about)
}

export const RELEASES: Scripts = {
  async 'release-changes'(it) {
    await install(it, [web({ values: {} })], chart('chart'), 'The install')
    await it.deploy('Empty values are removed, which needs no upgrade', [web()])
    await it.deploy('Another interval needs none either', [web({ interval: '20m' })])
    await it.deploy('New values', [webWith('app:2')])
    await it.deploy('The release is pruned', [])
  },

  async 'release-failure'(it) {
    await install(it, [web()])
    await it.deploy('An upgrade fails, with no retries', [webWith('app:broken')])
    await it.deploy('New values mend it', [webWith('app:2')])
  },

  async 'release-failed-install'(it) {
    const broken = webWith('app:broken', { install: { remediation: { retries: 1 } } })
    await install(it, [broken], chart('chart'), 'The install fails twice')
    await it.deploy('New values mend it', [webWith('app:2')])
  },

  async 'release-rollback'(it) {
    const spec = { upgrade: { remediation: { retries: 1 } } }
    await install(it, [web(spec)])
    await it.deploy('An upgrade fails twice, and is rolled back', [webWith('app:broken', spec)])
    await it.deploy('The old values again', [web(spec)])
  },

  async 'release-tests'(it) {
    const annotations = { 'helm.sh/hook': 'test' }
    const test = withMetadata(job('test', '{{ .Values.testImage }}'), { annotations })
    const templates = [deployment('web', '{{ .Values.image }}'), test]
    const tested = (testImage: string) => web({ test: { enable: true }, values: { testImage } })
    await install(it, [tested('test:1')], chart('chart', { templates }), 'A test passes')
    await it.deploy('A test fails', [tested('test:broken')])
  },

  async 'release-values-from'(it) {
    await install(it, [values('app:1'), web({ ...VALUES_FROM, interval: '120s' })])
    await it.watch('A new release gets one more run after 30 s', { seconds: 30 })
    it.pin(it.app(values('app:2'), web({ ...VALUES_FROM, interval: '120s' })))
    await it.watch('Only the ConfigMap changes')
    await it.watch('Helm looks at its interval', { until: /UpgradeSucceeded/ })
  },

  async 'release-watched-values'(it) {
    const labels = { 'reconcile.fluxcd.io/watch': 'Enabled' }
    const objects = (image: string) => [withMetadata(values(image), { labels }), web(VALUES_FROM)]
    await install(it, objects('app:1'))
    await it.deploy('A labelled ConfigMap wakes Helm at once', objects('app:2'))
  },

  async 'release-suspended'(it) {
    await install(it, [web()])
    await it.deploy('New values while it is suspended', [webWith('app:2', { suspend: true })])
    await it.deploy('Resumed', [webWith('app:2')])
  },

  async 'release-no-wait'(it) {
    const spec = { upgrade: { disableWait: true } }
    await install(it, [web(spec)])
    await it.deploy('With disableWait, a broken image is Ready', [webWith('app:broken', spec)])
  },

  async 'release-dependency'(it) {
    const database = release('database', {
      ...GIT_CHART,
      timeout: '1m',
      values: { image: 'app:slow' },
    })
    const dependent = web({ dependsOn: [{ name: 'database' }] })
    await install(it, [database, dependent], chart('chart'), 'One release waits for another')
  },

  async 'chart-by-version'(it) {
    await install(it, [web()])
    it.pin(chart('chart', { image: 'app:2' }))
    await it.watch('A change under the same version is never deployed')
    it.pin(chart('chart', { image: 'app:2-slow-5s', version: '1.1.0' }))
    await it.watch('A new version is, and the kustomization does not wait for it')
    it.pin({ 'chart/Chart.yaml': 'name: [' })
    await it.watch('A chart that no longer builds')
    await it.deploy("The release's next run finds that out", [web({ timeout: '20s' })])
  },

  async 'chart-by-revision'(it) {
    await install(it, [web(fromGit('./chart', 'Revision'))])
    it.pin({ 'README.md': 'Shop' })
    await it.watch('Any commit is an upgrade')
    it.pin(chart('chart', { image: 'app:broken' }))
    await it.watch('A broken chart')
    it.pin(chart('chart', { image: 'app:2' }))
    await it.watch('The run at the mend fails on the stalled release')
  },

  async 'chart-from-repository'(it) {
    const repository = helmRepository(it.scene.charts)
    const at = (version: string) => [repository, web(fromRepository('app', version))]
    it.publish(chart(''))
    it.publish(chart('', { version: '2.0.0', image: 'app:2' }))
    await install(it, at('1.0.0'), {})
    await it.deploy('A version that the index holds', at('2.0.0'))
    it.publish(chart('', { version: '3.0.0', image: 'app:3' }))
    await it.deploy('One published a moment ago is not found', at('3.0.0'))
  },

  async 'chart-published-late'(it) {
    const repository = helmRepository(it.scene.charts, { interval: '60s' })
    const at = (version: string) => [repository, web(fromRepository('app', version))]
    it.publish(chart(''))
    await install(it, at('1.0.0'), {})
    it.publish(chart('', { version: '2.0.0', image: 'app:2' }))
    await it.deploy('It is found at the interval', at('2.0.0'), { until: /UpgradeSucceeded/ })
  },

  async 'chart-from-registry'(it) {
    const url = `oci://registry.example.com/${it.name}`
    const repository = helmRepository(url, { type: 'oci' })
    const at = (version: string) => [repository, web(fromRepository('app', version))]
    it.publish(chart(''), url)
    await install(it, at('1.0.0'), {})
    it.publish(chart('', { version: '2.0.0', image: 'app:2' }), url)
    await it.deploy('A version published a moment ago', at('2.0.0'))
  },

  async 'chart-by-reference'(it) {
    const url = `oci://registry.example.com/${it.name}`
    const at = (tag: string) => [
      objectOf('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'app', {
        spec: { interval: '10m', url: `${url}/app`, ref: { tag } },
      }),
      release('web', { chartRef: { kind: 'OCIRepository', name: 'app' } }),
    ]
    it.publish(chart(''), url)
    it.publish(chart('', { version: '2.0.0', image: 'app:2-slow' }), url)
    await install(it, at('1.0.0'), {})
    await it.deploy("Another tag, while the release's spec stays", at('2.0.0'))
  },
}

/** Every scene on the cluster feels a restart, so these are recorded apart. */
export const RESTARTS: Scripts = {
  async restarts(it) {
    await install(it, [web({ timeout: '2m' })])
    const slow = webWith('app:slow-25s', { timeout: '2m' })
    await it.deploy('An upgrade begins', [slow], { seconds: 8, isCut: true })
    await it.restart('helm-controller')
    await it.watch('helm-controller restarts in the middle of it')
    await it.restart('kustomize-controller')
    await it.watch('kustomize-controller restarts', { seconds: 5 })
    await it.restart('source-controller')
    await it.watch('source-controller comes back with no artifacts', { seconds: 10 })
  },
}
