import { describe, expect, it } from 'vitest'
import { stringify } from 'yaml'
import { findProgram } from '../../../sandbox/programs.js'
import { configMap, nested } from '../../manifests/render/support.js'
import { createLaptop } from './support.js'

const from = (source: string, name: string, spec = {}) =>
  stringify(nested(name, { sourceRef: { kind: 'GitRepository', name: source }, ...spec }))
const settings = (value: unknown) => stringify(configMap('settings', { value }))

async function checkout(files: Record<string, string>) {
  const laptop = await createLaptop({ files: { 'apps/prod/a.yaml': settings('one'), ...files } })
  await laptop.clone()
  return laptop
}

describe.skipIf(!findProgram('kustomize'))('azure-gitops check <folder>', () => {
  it.each(
    Object.entries({
      'the source that its Kustomizations name': {
        'cluster/apps.yaml': from('fleet', 'apps', { path: './apps/prod' }),
      },
      'a root that declares itself, with its variables': {
        'cluster/sync.yaml': from('fleet', 'cluster', {
          postBuild: { substitute: { ENV: 'prod' } },
        }),
        'cluster/apps.yaml': from('fleet', 'apps', { path: './apps/${ENV}' }),
      },
      'a root that makes one of its variables from another': {
        'cluster/sync.yaml': from('fleet', 'cluster', {
          postBuild: { substitute: { FOLDER: 'apps/${ENV}', ENV: 'prod', OURS: '${OURS}' } },
        }),
        'cluster/apps.yaml': from('fleet', 'apps', { path: './${FOLDER}' }),
      },
    }),
  )('takes the name from %s', async (_, files) => {
    const { type, write } = await checkout(files)
    write('apps/prod/a.yaml', settings('two'))
    const { exitCode, stdout } = await type(['check', 'cluster/'])
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/Checked: fleet/)])
    expect(stdout).toContain('changed ConfigMap shop/settings')
    expect(stdout).not.toContain('⚠️')
  })

  it('fails on a fault that is committed already', async () => {
    const { type } = await checkout({ 'apps/prod/a.yaml': settings(1) })
    const { exitCode, stderr } = await type(['check', './apps/prod'])
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('`data.value` must be text')])
  })

  it('takes the version of Kubernetes, and refuses a folder that it cannot check', async () => {
    const old =
      '{apiVersion: flowcontrol.apiserver.k8s.io/v1beta3, kind: FlowSchema, metadata: {name: a}}'
    const { type } = await checkout({ 'apps/prod/a.yaml': old })
    const on = (version: string) => type(['check', 'apps/prod', '--kubernetes-version', version])
    expect([(await on('1.31')).exitCode, (await on('1.32')).exitCode]).toEqual([0, 1])
    expect((await type(['check', 'app'])).stderr).toContain('no such folder')
    expect((await type(['check', '..'])).stderr).toContain('not in the Git repository')
  })
})
