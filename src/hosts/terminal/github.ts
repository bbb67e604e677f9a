import type { GivenInputs } from '../../commands/inputs/inputs.js'
import type { RunContext } from '../../core/run-context.js'
import type { Terminal } from './terminal.js'

/** The GitHub CLI's variables, in its order. */
const TOKEN_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN']
const GITHUB_COM = 'https://github.com'

/** With a token, a checkout of a GitHub repository has its records of releases. No other host gets it. */
export function withGitHub(
  env: Terminal['env'],
  context: RunContext | undefined,
  inputs: GivenInputs,
): { context: RunContext | undefined; inputs: GivenInputs } {
  const source = TOKEN_VARIABLES.find((name) => env[name]?.trim())
  const serverUrl = env.GITHUB_SERVER_URL || GITHUB_COM
  if (!source || context?.serverUrl !== serverUrl) return { context, inputs }
  const usual = serverUrl === GITHUB_COM ? 'https://api.github.com' : `${serverUrl}/api/v3`
  const token = { source, text: env[source] ?? '', isFallback: true }
  return {
    context: { ...context, apiUrl: env.GITHUB_API_URL || usual },
    inputs: { ...inputs, get: (name) => (name === 'github-token' ? token : inputs.get(name)) },
  }
}
