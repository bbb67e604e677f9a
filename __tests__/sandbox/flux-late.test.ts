import { expect, it } from 'vitest'
import { healthyApp, helmChart, helmRelease } from '../../sandbox/sources/manifests.js'
import { createRig } from './flux-rig.js'

const RELEASE = 'HelmRelease/app'
const namespace = 'shop'

type Rig = ReturnType<typeof createRig>

function deploy(rig: Rig, files: Record<string, string>, seconds?: number) {
  rig.write({ source: { repositoryRef: { commit: rig.repository.commit({ files }) } } }, seconds)
}

const values = (image: string, labels = {}) => ({
  'app/values.yaml': JSON.stringify({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'values', namespace, labels },
    data: { 'values.yaml': `image: ${image}` },
  }),
})
const image = (rig: Rig) => rig.truth().objects.find(({ kind }) => kind === 'Deployment')?.image

it.each([
  [{}, 'app:1'],
  [{ 'reconcile.fluxcd.io/watch': 'Enabled' }, 'app:2'],
])('reads a `valuesFrom` object with the labels %j so that %s runs at first', (labels, first) => {
  const spec = { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }
  const rig = createRig({ ...helmRelease('app', { namespace, spec }), ...values('app:1', labels) })
  const files = helmChart('.', { image: '{{ .Values.image }}' })
  rig.sources.charts('https://charts.example').publish({ files })
  rig.write()
  deploy(rig, values('app:2', labels))
  expect(image(rig)).toBe(first)
  rig.pass(600)
  expect(image(rig)).toBe('app:2')
})

it('finds a new chart version only once it has read the index again', () => {
  const rig = createRig(helmRelease('app', { namespace }))
  const charts = rig.sources.charts('https://charts.example')
  charts.publish({ files: helmChart('.') })
  rig.write()
  charts.publish({ files: helmChart('.', { version: '1.1.0', image: 'app:2' }) })
  deploy(rig, helmRelease('app', { namespace, version: '1.1.0' }))
  expect(rig.condition(RELEASE)?.message).toContain("no 'app' chart with version matching '1.1.0'")
  rig.pass(450)
  expect([rig.condition(RELEASE)?.reason, image(rig)]).toEqual(['UpgradeSucceeded', 'app:2'])
})

it('starts no run while a controller is down, and catches up when it is back', () => {
  const rig = createRig()
  rig.write()
  const [from, until] = [rig.now(), rig.now() + 3_600_000]
  rig.agent.trouble({ kind: 'down', name: 'kustomize-controller', from, until })
  deploy(rig, healthyApp('app', { image: 'app:2' }), 3500)
  expect(rig.truth().fetched).not.toBe(rig.commit)
  expect(rig.condition('Kustomization/shop-app')?.message).toContain(rig.commit)
  rig.pass(200)
  expect(image(rig)).toBe('app:2')
})
