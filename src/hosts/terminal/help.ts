import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { type InputName, INPUTS, SECTIONS } from '../../commands/inputs/table.js'
import { type CommandName, COMMANDS, writes } from '../../commands/table.js'
import { flagOf, inputsOf, isSwitch, OWN_FLAGS, TERMINAL_COMMANDS, variableOf } from './flags.js'
import type { Look } from './screen.js'

const MAX_WIDTH = 100
const INDENT = '      '

const SIGN_IN =
  'It signs in with the session of `az login`. With AZURE_CLIENT_ID and AZURE_TENANT_ID it signs in as that application, by AZURE_CLIENT_SECRET or AZURE_FEDERATED_TOKEN_FILE.'
const CHECKOUT =
  'The repository and the commit are those of the checkout. Outside one, give --url and --commit.'

/** In place of the descriptions in action.yml that hold only in a workflow. */
const DESCRIPTIONS: Partial<Record<InputName, string>> = {
  'client-id': 'The client id of an application or managed identity. By default AZURE_CLIENT_ID.',
  'subscription-id':
    'The subscription of --cluster-name, or those to search with --cluster-tags. By default AZURE_SUBSCRIPTION_ID.',
  only: "The names of the config's resources to handle. By default all. `kind/name` tells two kinds apart.",
  'client-secret': "The application's secret.",
  name: "The configuration's name.",
  'https-key': 'The token or password with which Flux reads a private repository.',
  'config-file': 'The path of a file that holds the same as --config.',
  base: 'The commit or ref to compare with. By default the last commit of this branch that is pushed.',
  'fail-on-drift': 'Ends red, as `drifted`, when the live state differs.',
}

export function versionOf(packageFolder: string): string {
  const text = readFileSync(join(packageFolder, 'package.json'), 'utf8')
  return (JSON.parse(text) as { version: string }).version
}

/** Without a command, it lists the commands. */
export function helpText(
  packageFolder: string,
  command: CommandName | undefined,
  look: Look,
): string {
  const action = parse(readFileSync(join(packageFolder, 'action.yml'), 'utf8')) as {
    inputs: Record<InputName, { description: string }>
  }
  const width = Math.min(look.width, MAX_WIDTH)
  const title = (text: string): string => look.paint('bold', text)
  const prose = (text: string, indent = ''): string =>
    look.wrap(text, width - indent.length).replace(/^/gm, indent)
  const entry = (usage: string, text: string): string =>
    `  ${look.paint('cyan', usage)}\n${prose(text, INDENT)}`
  const summary = (name: CommandName): string => `${name} ${COMMANDS[name].summary}.`

  function describe(name: InputName): string {
    const text = DESCRIPTIONS[name] ?? action.inputs[name].description
    const fallback = INPUTS[name].isSecret ? ` By default it is read from ${variableOf(name)}.` : ''
    return entry(usageOf(flagOf(name)), text + fallback)
  }

  const taken = command ? inputsOf(command) : []
  const sections = Object.entries(SECTIONS).map(([name, section]) => {
    const entries = taken.filter((input) => input in section).map(describe)
    return entries.length > 0 ? [title(name), ...entries] : []
  })
  const own = Object.entries(OWN_FLAGS)
    .filter(([name, { fileOf }]) => {
      if (fileOf) return command && fileOf.includes(command)
      return name !== 'yes' || !command || writes(command)
    })
    .map(([name, { short, description }]) =>
      entry(`${short ? `-${short}, ` : ''}${usageOf(name)}`, description),
    )
  const commands = TERMINAL_COMMANDS.map((name) => prose(summary(name), '  '))
  const parts = [
    [
      `${title('Usage:')} azure-gitops ${command === 'check' ? 'check [<folder>]' : (command ?? '<command>')} [--<input> <value>]...`,
    ],
    command ? [prose(summary(command))] : [title('Commands'), ...commands],
    taken.includes('client-id') ? [prose(SIGN_IN)] : [],
    taken.includes('url') ? [prose(CHECKOUT)] : [],
    ...sections,
    [title('The command line'), ...own],
  ]
  return parts.flatMap((lines) => lines.join('\n') || []).join('\n\n')
}

function usageOf(flag: string): string {
  if (isSwitch(flag)) return Object.hasOwn(OWN_FLAGS, flag) ? `--${flag}` : `--${flag} [true|false]`
  return `--${flag} ${flag.endsWith('-file') ? '<path>' : '<value>'}`
}
