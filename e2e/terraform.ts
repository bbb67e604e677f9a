// Checks that Terraform's azurerm provider works against the sandbox, unchanged.
import assert from 'node:assert/strict'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { enterLoopbackNamespace } from './isolation.js'
import { requireSuccess } from '../bench/measure.js'
import { openStage, urlOf, type Deployment } from '../bench/stage.js'
import { openTerraform } from '../bench/terraform.js'

enterLoopbackNamespace()
const stage = await openStage()
try {
  const terraform = await openTerraform(stage)
  if (typeof terraform === 'string') throw new Error(`Terraform cannot run: ${terraform}.`)
  const cluster = stage.addCluster(false)
  const repository = 'contoso/shop'
  const git = stage.sandbox.sources.git(urlOf(repository))
  const release = (image: string): Deployment => ({
    repository,
    commit: git.commit({ files: healthyApp('./deploy', { image }) }),
    kustomizations: { app: { path: './deploy' } },
  })
  const step = async (deployment: Deployment, ...command: string[]): Promise<void> => {
    const name = `terraform ${command.join(' ')}`
    requireSuccess(name, await terraform.run(command, cluster, deployment))
    console.log(`${name}: ok`)
  }
  const running = (): string | undefined => cluster.agent.truth('shop', Date.now()).revision

  const first = release('registry.example/app:1')
  await step(first, 'apply', '-auto-approve')
  assert.deepEqual([cluster.extensionNames(), running()], [['flux'], first.commit])
  await step(first, 'plan', '-detailed-exitcode')

  const second = release('registry.example/app:2')
  await step(second, 'apply', '-auto-approve')
  assert.equal(running(), second.commit)

  await step(second, 'destroy', '-auto-approve')
  assert.deepEqual([cluster.extensionNames(), cluster.fluxNames()], [[], []])
} finally {
  await stage.close()
}
