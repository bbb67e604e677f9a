import { readFileSync } from 'node:fs'
import { readIntent } from '../../src/commands/inputs/read-intent.js'
import { clusterId, parseClusterId } from '../../src/core/cluster.js'
import { Secret } from '../../src/core/secret.js'
import type { SignIn } from '../../src/services/azure/sign-in.js'
import { inputsIn } from '../../src/hosts/github-action/inputs.js'
import { type Env, type Inputs, inputVariables } from '../run-bundle.js'

/** All that the check takes from its surroundings: the real ones, or the sandbox's. */
export interface Surroundings {
  readonly env: Env
  fetch(request: Request): Promise<Response>
  now(): number
  sleep(ms: number): Promise<void>
  print(line: string): void
}

export interface Stage extends Surroundings {
  /** Everything that the check makes is called this, or this and `-something`. */
  readonly name: string
  readonly clusterId: string
  readonly signIn: SignIn
  /** What every step of the check is given. */
  readonly inputs: Inputs
}

export function required(env: Env, name: string): string {
  const value = env[name]?.trim()
  if (!value) throw new Error(`${name} is not set. See docs/contributing/live-check.md.`)
  return value
}

export function repositoryUrl(env: Env): string {
  return `${required(env, 'GITHUB_SERVER_URL')}/${required(env, 'GITHUB_REPOSITORY')}`
}

export function createStage(surroundings: Surroundings): Stage {
  const { env } = surroundings
  const cluster = parseClusterId(required(env, 'CLUSTER_ID'))
  if (!cluster) throw new Error('cluster-id is not the resource id of an AKS or Arc cluster.')
  const inputs = {
    'cluster-id': clusterId(cluster),
    'client-id': required(env, 'AZURE_CLIENT_ID'),
    'tenant-id': required(env, 'AZURE_TENANT_ID'),
    cloud: env.AZURE_CLOUD,
    'arm-endpoint': env.AZURE_ARM_ENDPOINT,
    'authority-host': env.AZURE_AUTHORITY_HOST,
    'github-token': required(env, 'GITHUB_TOKEN'),
    // The scenes are about what a cluster does with a broken commit, so that has to reach it.
    'check-manifests': 'false',
  }
  const { intent } = readIntent({
    inputs: inputsIn(inputVariables({ ...inputs, command: 'list' })),
    workspace: '',
    readFile: readFileSync,
    protect: (value) => new Secret(value),
  })
  const name = `live-${required(env, 'GITHUB_RUN_ID')}`
  return { ...surroundings, name, clusterId: clusterId(cluster), signIn: intent.signIn, inputs }
}
