import { readIntent } from '../../../src/commands/inputs/read-intent.js'
import { Failure } from '../../../src/core/problem.js'
import { Secret } from '../../../src/core/secret.js'
import { worded } from '../../../src/core/wording.js'
import { inputsIn } from '../../../src/hosts/github-action/inputs.js'

export type Given = Record<string, string | undefined>

export interface Surroundings {
  /** The content of `gitops.yml`, which becomes the `config-file`. */
  file?: string | Uint8Array
  env?: Record<string, string>
  /** Collects every value that is protected, also when the read fails. */
  masks?: string[]
}

export const SUBSCRIPTION = '5f1b2c3d-0000-4000-8000-00000000c0de'
const TARGET = {
  'subscription-id': SUBSCRIPTION,
  'resource-group': 'shop',
  'cluster-name': 'prod',
}
export const NO_TARGET = { 'subscription-id': '', 'resource-group': '', 'cluster-name': '' }
export const LATE = {
  cluster: { name: 'prod', location: 'westeurope', tags: { ring: 'canary' } },
  pr: { number: 12 },
  preview: { name: 'shop-pr-12' },
}

export function pem(label = 'OPENSSH PRIVATE KEY') {
  return `-----BEGIN ${label}-----\nbm90IGEgcmVhbCBrZXk=\nanVzdCBpdHMgc2hhcGU=\n-----END ${label}-----\n`
}

export function idOf(name: string, subscription = SUBSCRIPTION) {
  return `/subscriptions/${subscription}/resourceGroups/edge/providers/Microsoft.Kubernetes/connectedClusters/${name}`
}

/** Reads the inputs as a step with one target cluster would. */
export function read(given: Given, { file, env, masks }: Surroundings = {}) {
  const inputs = { ...TARGET, ...(file !== undefined && { 'config-file': 'gitops.yml' }), ...given }
  const variables = Object.entries(inputs).map(([name, value]) => [
    `INPUT_${name.toUpperCase()}`,
    value,
  ])
  const { intent, warnings } = readIntent({
    inputs: inputsIn({ ...env, ...Object.fromEntries(variables) }),
    workspace: env?.GITHUB_WORKSPACE ?? '',
    readFile(path) {
      if (path.endsWith('gitops.yml') && file !== undefined) return Buffer.from(file)
      throw Object.assign(new Error('no such file'), { code: 'ENOENT' })
    },
    protect(value) {
      masks?.push(value)
      return new Secret(value)
    },
  })
  return {
    intent: { ...intent, missingInputs: worded(intent.missingInputs) },
    warnings: worded(warnings),
  }
}

export function contentsOf(given: Given, surroundings?: Surroundings) {
  return revealed(read(given, surroundings).intent.contents.fill(LATE))
}

export function fluxOf(given: Given, surroundings?: Surroundings) {
  return contentsOf({ name: 'shop', ...given }, surroundings).fluxConfigurations.at(-1)
}

export function extensionOf(given: Given) {
  return contentsOf({ 'extension-name': 'dapr', ...given }).extensions[0]
}

/** Plain data in which a Secret shows as `secret:<value>`. */
export function revealed(value: unknown) {
  return JSON.parse(
    JSON.stringify(value, function (key, shown) {
      return this[key] instanceof Secret ? `secret:${this[key].reveal()}` : shown
    }),
  )
}

export function failureOf(attempt: () => unknown): Failure {
  try {
    attempt()
  } catch (error) {
    if (error instanceof Failure) return new Failure(worded(error.problem))
    throw error
  }
  throw new Error('It was accepted.')
}

/** The text of the refusal. */
export function refusal(given: Given, surroundings?: Surroundings) {
  return failureOf(() => read(given, surroundings)).message
}
