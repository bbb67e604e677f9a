import { copyFileSync, existsSync, realpathSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Cluster } from '../sandbox/arm/arm.js'
import { hasOnlyLoopback } from '../e2e/isolation.js'
import { measure, requireSuccess, type Measured } from './measure.js'
import { INTERVALS, SUBSCRIPTION_ID, urlOf } from './stage.js'
import type { Deployment, Stage, Tool } from './stage.js'

export interface Terraform extends Tool {
  run(command: string[], cluster: Cluster, deployment: Deployment): Promise<Measured>
}

/** Terraform with azurerm, as conda-forge lays them out, or the reason why it cannot run. */
export async function openTerraform(stage: Stage): Promise<Terraform | string> {
  const program = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'terraform'))
    .find(existsSync)
  if (!program) return 'terraform is not on PATH'
  const plugins = join(realpathSync(program), '../../plugins')
  if (!existsSync(join(plugins, 'registry.terraform.io/hashicorp/azurerm'))) {
    return `the azurerm provider is not in ${plugins}`
  }
  if (!hasOnlyLoopback()) return '`unshare` could not make a network with only loopback'

  const { folder, sandbox } = stage
  const env = {
    HOME: folder,
    SSL_CERT_FILE: stage.certificateFile,
    CHECKPOINT_DISABLE: '1',
    ARM_PROVIDER_ENHANCED_VALIDATION: 'false',
    ARM_METADATA_HOSTNAME: new URL(sandbox.origins.arm).host,
    ARM_SUBSCRIPTION_ID: SUBSCRIPTION_ID,
    ARM_TENANT_ID: sandbox.entra.tenantId,
    ARM_CLIENT_ID: sandbox.entra.clientId,
    ARM_CLIENT_SECRET: sandbox.entra.clientSecret,
  }
  const terraform = (...args: string[]): Promise<Measured> =>
    measure([program, ...args, '-no-color', '-input=false'], env, folder)
  copyFileSync(new URL('peers/main.tf', import.meta.url), join(folder, 'main.tf'))
  requireSuccess('terraform init', await terraform('init', `-plugin-dir=${plugins}`))

  function run(command: string[], cluster: Cluster, deployment: Deployment): Promise<Measured> {
    const idsOf = (type: string, names: string[]): string[] =>
      names.map(
        (name) => `${cluster.id}/providers/Microsoft.KubernetesConfiguration/${type}/${name}`,
      )
    const variables = {
      cluster_id: cluster.id,
      url: urlOf(deployment.repository),
      branch: 'main',
      commit: deployment.followsBranch ? null : deployment.commit,
      intervals: INTERVALS,
      kustomizations: deployment.kustomizations,
      existing_extension: idsOf('extensions', cluster.extensionNames()),
      existing_configuration: idsOf('fluxConfigurations', cluster.fluxNames()),
    }
    const file = join(folder, `${cluster.name}.tfvars.json`)
    writeFileSync(file, JSON.stringify(variables))
    return terraform(...command, `-var-file=${file}`, `-state=${cluster.name}.tfstate`)
  }

  return {
    name: 'Terraform',
    run,
    deploy: (cluster, deployment) => run(['apply', '-auto-approve'], cluster, deployment),
  }
}
