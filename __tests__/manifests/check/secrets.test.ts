import { expect, it } from 'vitest'
import { manifestsYaml } from '../../../src/manifests/diff/yaml.js'
import type { Render } from '../../../src/manifests/objects.js'
import { app, check, helm, object, REMOTE, render, web } from './renders.js'

const remote = (values: object) => helm([], REMOTE, { values })
const map = (data: object) => object('ConfigMap shop/a', { data })
const nested = (spec: object) => object('Kustomization shop/a', { spec })
const pod = (container: object) => app([web('a:1', { initContainers: [container] })])

it.each<[string, (value: string) => Render]>([
  ["a chart's values", (adminPassword) => remote({ auth: { adminPassword } })],
  ['a map of secrets', (value) => remote({ secrets: { db: value } })],
  ['a Secret among the values', (p) => remote({ extra: [{ kind: 'Secret', data: { p } }] })],
  ['a template of one', (p) => remote({ extra: `kind: Secret\n{{ a }}: {{ b\ndata: {p: ${p}}` })],
  ['a variable of a container', (value) => pod({ env: [{ name: 'API_KEY', value }] })],
  ['an argument', (value) => pod({ args: ['--token', value, `--db-password=${value}`] })],
  ['an address', (value) => app([map({ db: `postgres://app:${value}@db` })])],
  ['a file of settings', (value) => app([map({ 'a.ini': `[db]\npassword = ${value}\n` })])],
  ['a file of values', (it) => app([map({ 'a.yaml': `- name: TOKEN\n  value: >\n    ${it}\n` })])],
  [
    'a patch by name',
    (it) =>
      app([
        nested({ patches: [{ target: { name: 's' }, patch: `[{path: /data/a, value: ${it}}]` }] }),
      ]),
  ],
  [
    'an object that a variable is handed to',
    (it) => app([nested({ postBuild: { substitute: { DB_PASSWORD: it } } }), map({ a: it })]),
  ],
  [
    'an object that a chart makes of it',
    (password) => helm([map({ a: btoa(`app:${password}`) })], {}, { values: { password } }),
  ],
])('a secret in %s is not shown, and its change is', (_, renderOf) => {
  const [before, after] = [renderOf('CANARY-first'), renderOf('CANARY-later')]
  const changed = check(before, after)
  const shown = JSON.stringify([changed, check(render(), after), check(after, render())])
  expect(shown + manifestsYaml(after)).not.toMatch(/CANARY|Q0FOQV|NBTkFS|DQU5BU/)
  expect(changed.diff.objects[0]?.note).toContain('not shown changes')
})

it('shows what only refers to a secret', () => {
  const values = {
    existingSecret: 'one',
    secrets: ['two'],
    secret: { secretName: 'three', items: [{ key: 'four' }] },
    env: [{ name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'five', key: 'six' } } }],
    password: '${SEVEN}',
  }
  expect(check(render(), remote(values)).diff.objects[0]?.diff).not.toContain('***')
})
