import { configMap, deployment, folder, job, nested, withMetadata } from '../manifests.js'
import { APP, type Scripts, SET_UP } from './recorder.js'

const web = (image: string) => deployment('web', image)
const withTag = (TAG: string, fields = {}) => ({
  kustomizations: { app: { ...APP, ...fields, postBuild: { substitute: { TAG } } } },
})
const FROM_SETTINGS = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] } }

export const KUSTOMIZATIONS: Scripts = {
  async 'kustomization-changes'(it) {
    await it.deploy('The first deployment', [web('web:1'), configMap('old', {})])
    await it.deploy('A new image, and an object is pruned', [web('web:2')])
    it.put({ kustomizations: { app: { ...APP, timeoutInSeconds: 40 } } })
    await it.watch('Only the timeout changes')
    it.pin({ 'README.md': 'Shop' })
    await it.watch('A commit that changes no object')
    it.pin(it.app(web('web:${TAG}')), withTag('3'))
    await it.watch('A commit and a variable together')
    it.put(withTag('4'))
    await it.watch('Only a variable changes')
    it.remove()
    await it.watch('The configuration is deleted')
  },

  async 'kustomization-health'(it) {
    await it.deploy(SET_UP, [web('web:1')])
    await it.deploy('A broken image', [web('web:broken')])
    await it.deploy('A slow image mends it', [web('web:slow')])
    await it.deploy('Broken again', [web('web:broken')], { seconds: 10, isCut: true })
    await it.deploy('The mend waits for the running health check', [web('web:2')])
  },

  async 'kustomization-retry'(it) {
    it.pin(it.app(web('web:broken')), withTag('1', { retryIntervalInSeconds: 15 }))
    await it.watch('A failed health check is tried again', { seconds: 88, isCut: true })
  },

  async 'kustomization-no-gap'(it) {
    const fields = { retryIntervalInSeconds: 10 }
    it.pin(it.app(web('web:${TAG}')), withTag('1', fields))
    await it.watch(SET_UP)
    it.pin({ 'README.md': 'Shop' }, withTag('broken', fields))
    await it.watch('With a retry shorter than the timeout, runs follow each other with no gap', {
      seconds: 105,
      isCut: true,
    })
  },

  async 'kustomization-old-commit'(it) {
    it.pin(it.app(web('web:${TAG}')), withTag('1'))
    await it.watch(SET_UP)
    it.pin(it.app(web('web:2')), withTag('broken'))
    await it.watch('The old commit runs with the new variable first, and that pair is broken')
  },

  async 'kustomization-interval'(it) {
    const source = { gitRepository: { syncIntervalInSeconds: 20 } }
    it.pin(it.app(web('web:1')), { ...source, ...withTag('1', { syncIntervalInSeconds: 30 }) })
    await it.watch(SET_UP, { seconds: 15, isCut: true })
    await it.watch('Routine runs of both', { seconds: 22, isCut: true })
  },

  async 'kustomization-failures'(it) {
    await it.deploy(SET_UP, [web('web:1')])
    it.pin({ app: null, 'README.md': 'Shop' })
    await it.watch('The path is gone')
    it.pin({
      ...it.app(web('web:1')),
      'app/objects.yaml': 'kind: ConfigMap\nmetadata:\n  name: a\n b: [\n',
    })
    await it.watch('A file does not parse')
    await it.deploy('The API server refuses', [deployment('web', 'web:2', { replicas: -1 })])
    await it.deploy('Mended', [web('web:2')])
    it.put({ kustomizations: { app: { ...APP, ...FROM_SETTINGS } } })
    await it.watch('The ConfigMap with the variables is missing')
  },

  async 'kustomization-suspend'(it) {
    await it.deploy(SET_UP, [web('web:1')])
    it.put({ suspend: true })
    await it.watch('Suspended')
    await it.deploy('A new pin while suspended', [web('web:2')])
    it.put({ suspend: false })
    await it.watch('Resumed')
    it.put({ suspend: true })
    await it.watch('Suspended again')
    it.remove()
    await it.watch('Deleted while suspended, which prunes nothing')
  },

  async 'kustomization-dependency'(it) {
    const files = (database: string, image: string) => ({
      ...folder('infra', it.name, deployment('database', database)),
      ...it.app(web(image)),
    })
    const infra = { ...APP, path: './infra' }
    const kustomizations = { infra, app: { ...APP, dependsOn: ['infra'] } }
    it.pin(files('database:slow', 'web:1'), { kustomizations })
    await it.watch('The dependent waits, and tries again after 30 s', { seconds: 35 })
    it.pin(files('database:2-slow', 'web:2'))
    await it.watch('A commit for both', { seconds: 35 })
    it.pin(files('database:broken', 'web:3'))
    await it.watch('The dependency breaks', { seconds: 35 })
    it.put({ kustomizations: { app: kustomizations.app } })
    await it.watch('The dependency is removed')
  },

  async 'kustomization-job'(it) {
    await it.deploy('A Job that succeeds', [job('migrate', 'migrate:1')])
    await it.deploy('Its image cannot be changed', [job('migrate', 'migrate:2')])
    it.put({ kustomizations: { app: { ...APP, force: true } } })
    await it.watch('With force, it is replaced')
    await it.deploy('A Job that fails ends the health check early', [
      job('migrate', 'migrate:broken'),
    ])
  },

  async 'kustomization-no-wait'(it) {
    it.pin(it.app(web('web:broken')), { kustomizations: { app: { ...APP, wait: false } } })
    await it.watch('With no health check, a broken image is Ready')
  },

  async 'kustomization-opt-out'(it) {
    const annotations = { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' }
    await it.deploy(SET_UP, [withMetadata(web('web:1'), { annotations })])
    await it.deploy('IfNotPresent keeps the old image', [
      withMetadata(web('web:2'), { annotations }),
    ])
  },

  async 'variables-same-kustomization'(it) {
    const objects = (TAG: string) => [configMap('settings', { TAG }), web('web:${TAG:=0}')]
    const substituteFrom = [{ kind: 'ConfigMap', name: 'settings', optional: true }]
    const app = { ...APP, postBuild: { substitute: { OTHER: 'a' }, substituteFrom } }
    it.pin(it.app(...objects('1')), { kustomizations: { app } })
    await it.watch('The build comes before its own ConfigMap')
    await it.deploy('The build reads the old ConfigMap', objects('2'))
    it.put({ kustomizations: { app: { ...app, timeoutInSeconds: 31 } } })
    await it.watch('One more run reads the new one')
  },

  async 'variables-other-kustomization'(it) {
    const settings = (TAG: string) => folder('settings', it.name, configMap('settings', { TAG }))
    const first = { settings: { ...APP, path: './settings' } }
    it.pin({ ...settings('1'), ...it.app(web('web:${TAG}')) }, { kustomizations: first })
    await it.watch('The ConfigMap')
    it.put({ kustomizations: { ...first, app: { ...APP, ...FROM_SETTINGS } } })
    await it.watch('The kustomization that reads it')
    it.pin(settings('2'))
    await it.watch('With no dependsOn, both run at once')
  },

  async 'nested-unchecked'(it) {
    const inner = (image: string) => folder('inner', it.name, web(image))
    it.pin({ ...it.app(nested('inner', './inner')), ...inner('web:1') })
    await it.watch(SET_UP)
    it.pin(inner('web:broken'))
    await it.watch("With Flux's default, nothing checks a broken image")
    await it.deploy('It is pruned, with its objects', [])
  },

  async 'nested-checked'(it) {
    const inner = (image: string) => folder('inner', it.name, web(image))
    const spec = { wait: true, timeout: '30s' }
    it.pin({ ...it.app(nested('inner', './inner', spec)), ...inner('web:1') })
    await it.watch(SET_UP)
    it.pin(inner('web:broken'))
    await it.watch('A broken image')
    it.pin(inner('web:2'))
    await it.watch('Mended')
  },

  async 'nested-stalled'(it) {
    const sourceRef = { kind: 'GitRepository', name: 'shop', namespace: 'default' }
    const healthCheckExprs = [{ apiVersion: 'apps/v1', kind: 'Deployment', current: 'status.(' }]
    const denied = nested('denied', './inner', { sourceRef })
    const invalid = nested('invalid', './inner', { wait: true, healthCheckExprs })
    await it.deploy('Two that fail before any step', [denied, invalid])
  },
}
