import type { GivenInputs } from '../../commands/inputs/inputs.js'
import { INPUT_NAMES, type InputName, INPUTS } from '../../commands/inputs/table.js'
import { didYouMean, type Problems } from '../../config/problems.js'

type Environment = Readonly<Record<string, string | undefined>>

const PREFIX = 'INPUT_'
/**
 * The runner gives an input that is left out as empty text. These have the default `*`, so that
 * `delete` can tell when one came out empty.
 */
const NARROWING = ['only', 'subscription-id']

/** Names that az, Flux or actions/checkout have, with where their values go here. */
const ELSEWHERE = new Map([
  ['dryrun', 'command: plan, which writes nothing'],
  ['whatif', 'command: plan, which writes nothing'],
  ['ref', 'branch, tag or commit'],
  ['sha', 'commit'],
  ['digest', 'oci-repository, as repositoryRef.digest'],
  ['repository', 'url'],
  ['kind', 'source-kind'],
  ['interval', 'sync-interval'],
  ['timeout', 'deadline or reconciliation-wait-duration'],
  ['wait', 'wait-for-reconciliation'],
  ['force', 'kustomizations or force-delete'],
  ['provider', 'git-repository'],
  ['insecure', 'bucket or oci-repository'],
  ['version', 'extension-version'],
  ['settings', 'extension-settings'],
  ['subscription', 'subscription-id'],
  ['token', 'github-token or https-key'],
  ['creds', 'client-id, tenant-id and client-secret'],
])

/** The step's inputs, from `INPUT_*`. The sign-in's fall back on `AZURE_*`. */
export function inputsIn(env: Environment): GivenInputs {
  function typed(name: InputName): string | undefined {
    const text = env[PREFIX + name.toUpperCase()]
    if (NARROWING.includes(name)) return text?.trim() === '*' ? undefined : text
    return text?.trim() ? text : undefined
  }
  return {
    get(name) {
      const text = typed(name)
      // A secret from the environment belongs to the client from the environment, not to another.
      const hasVariable =
        ['client-id', 'tenant-id', 'subscription-id'].includes(name) ||
        (name === 'client-secret' && !typed('client-id'))
      const source = `AZURE_${name.toUpperCase().replace('-', '_')}`
      const fallback = hasVariable && !text?.trim() ? env[source] : undefined
      if (fallback !== undefined) return { source, text: fallback, isFallback: true }
      return text === undefined ? undefined : { source: name, text }
    },
    checkUnknown: (problems) => refuseUnknownInputs(env, problems),
  }
}

/** The runner only warns of an unknown input, but `comand: plan` must not apply. */
function refuseUnknownInputs(env: Environment, problems: Problems): void {
  for (const [variable, value] of Object.entries(env)) {
    const name = variable.slice(PREFIX.length).toLowerCase()
    if (!variable.startsWith(PREFIX) || !value?.trim() || Object.hasOwn(INPUTS, name)) continue
    const elsewhere = ELSEWHERE.get(name.replace(/[-_]/g, ''))
    const hint = elsewhere ? ` Use ${elsewhere}.` : didYouMean(name, INPUT_NAMES)
    // The action cannot tell an input from a variable of the same name.
    const orElse = name.includes('-')
      ? ''
      : ` If ${variable} is the workflow's own variable, rename it.`
    problems.add({ source: name }, `Unknown input.${hint}${orElse}`)
  }
}
