import { exec } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import type { GivenInputs } from '../../commands/inputs/inputs.js'
import { type InputName, INPUTS } from '../../commands/inputs/table.js'
import type { Problems } from '../../config/problems.js'
import { MINUTE } from '../../core/clock.js'
import type { Log } from '../../core/log.js'
import { Failure } from '../../core/problem.js'
import { readStart } from '../files.js'
import { type Arguments, flagOf, inputsOf, variableOf } from './flags.js'
import type { Terminal } from './terminal.js'

type Given = NonNullable<ReturnType<GivenInputs['get']>>

/** The variables of Azure's own SDKs. */
const SIGN_IN_VARIABLES: Partial<Record<InputName, string>> = {
  'client-id': 'AZURE_CLIENT_ID',
  'tenant-id': 'AZURE_TENANT_ID',
  'subscription-id': 'AZURE_SUBSCRIPTION_ID',
  'authority-host': 'AZURE_AUTHORITY_HOST',
}

/** The inputs: from flags, from the environment, and for secrets from files. */
export async function readInputs(
  { command, flags }: Arguments,
  terminal: Terminal,
  log: Log,
  problems: Problems,
): Promise<GivenInputs> {
  const { env, cwd } = terminal
  const given = new Map<InputName, Given>([['command', { source: 'command', text: command ?? '' }]])
  const taken = command ? inputsOf(command) : []
  for (const name of taken) {
    const { isSecret } = INPUTS[name]
    const typed = flags.get(flagOf(name))
    const source = `--${flagOf(name)}`
    const variable = isSecret ? variableOf(name) : SIGN_IN_VARIABLES[name]
    if (typed !== undefined) {
      const text = isSecret ? readSecret(resolve(cwd, typed), source, problems) : typed
      given.set(name, { source, text })
    } else if (variable && env[variable]?.trim()) {
      given.set(name, { source: variable, text: env[variable], isFallback: true })
    }
  }
  // A secret from the environment belongs to the client from the environment, not to another.
  const isOtherClient = env.AZURE_CLIENT_ID && env.AZURE_CLIENT_ID !== given.get('client-id')?.text
  if (isOtherClient && !flags.has(flagOf('client-secret'))) given.delete('client-secret')

  const isOpen = !given.has('subscription-id') && !given.has('client-id')
  if (isOpen && given.has('cluster-name') && problems.count === 0) {
    const id = await currentSubscription(terminal)
    if (id) log.info(`Subscription ${id}, the current one of az.`)
    if (id) given.set('subscription-id', { source: 'az account show', text: id, isFallback: true })
  }
  const lacksIdToken = !env.AZURE_FEDERATED_TOKEN_FILE
  return { get: (name) => given.get(name), lacksIdToken, checkUnknown: () => {} }
}

/** The message leaves the path out, since the secret itself may have been typed in its place. */
function readSecret(path: string, source: string, problems: Problems): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readStart(path))
    if (text.trim() === '') problems.add({ source }, 'The file is empty.')
    return text
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    problems.add({ source }, `Must be the path of a UTF-8 file that holds the secret (${code}).`)
    return ''
  }
}

/** Through a shell, because az is a batch file on Windows. Without an answer, the input is missing. */
async function currentSubscription({ env, cancellation }: Terminal): Promise<string | undefined> {
  const options = { env, cwd: env.SystemRoot, timeout: MINUTE, signal: cancellation }
  const answer = promisify(exec)('az account show --query id --output tsv', options)
  return (await answer.catch(() => undefined))?.stdout.trim()
}

/** The file is read for each sign-in, since a pipeline may renew the token in it. */
export async function federatedToken({ env, cwd }: Terminal): Promise<string> {
  const file = env.AZURE_FEDERATED_TOKEN_FILE
  const text = file && (await readFile(resolve(cwd, file), 'utf8').catch(() => ''))
  if (text?.trim()) return text.trim()
  throw new Failure({
    object: 'Sign-in',
    message: file
      ? 'AZURE_FEDERATED_TOKEN_FILE must be the path of a file that holds a token.'
      : 'A client id is given, but no secret or token for it.',
    remedy:
      'Set AZURE_CLIENT_SECRET or AZURE_FEDERATED_TOKEN_FILE. To use the session of `az login`, give no client id.',
  })
}
