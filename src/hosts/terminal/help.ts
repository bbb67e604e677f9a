import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type InputName, INPUTS } from '../../commands/inputs/table.js'
import {
  type Command,
  COMMAND_INPUTS,
  type CommandName,
  COMMANDS,
  writes,
} from '../../commands/table.js'
import { groupBy } from '../../report/entries.js'
import { type Entry, readAction } from '../action-yml.js'
import {
  flagOf,
  isSwitch,
  OWN_FLAGS,
  TERMINAL_COMMANDS,
  TERMINAL_INPUTS,
  variableOf,
} from './flags.js'
import type { Look } from './screen.js'
import { TERMINAL_WORDING } from './wording.js'

const MAX_WIDTH = 100
const INDENT = '      '

const SIGN_IN =
  'It signs in with the session of `az login`. With AZURE_CLIENT_ID and AZURE_TENANT_ID it signs in as that application, by AZURE_CLIENT_SECRET or AZURE_FEDERATED_TOKEN_FILE.'
const CHECKOUT =
  'The repository and the commit are those of the checkout. Outside one, give --url and --commit.'

/** The sentences of action.yml that hold only in a workflow. */
const ONLY_IN_WORKFLOWS =
  /OIDC|azure\/login|job's own token|(With|For) `(auto|preview|sweep)`|pull request's base/

const AZURE = ['client-id', 'tenant-id', 'subscription-id', 'client-secret', 'cloud']
const CLUSTERS = [
  ...AZURE,
  'arm-endpoint',
  'authority-host',
  'One cluster',
  'clusters',
  'cluster-tags',
  'max-parallel',
]
const NAMES = [...CLUSTERS, 'name', 'config', 'config-file', 'variables', 'only', 'skip-offline']
const ROLLOUT = [...NAMES, 'Waiting', 'Fleets']

/** The sections and inputs that a command reads, if not all. It accepts others, to no effect. */
const READS: Partial<Record<CommandName, readonly string[]>> = {
  wait: [...NAMES, 'extension-name', 'branch', 'tag', 'commit', 'Waiting'],
  delete: [
    ...NAMES,
    'Sign-in',
    'extension-name',
    'allow-destroy',
    'force-delete',
    'deadline',
    'Fleets',
  ],
  suspend: NAMES,
  resume: ROLLOUT,
  rollback: [...ROLLOUT, 'commit', 'hold', 'check-manifests', 'allow-destroy'],
  list: CLUSTERS,
  check: ['A Flux configuration', 'Many resources', 'Checking manifests', 'allow-destroy'],
  status: [...NAMES, 'fail-on-unhealthy'],
  export: CLUSTERS,
}

export function versionOf(packageFolder: string): string {
  const text = readFileSync(join(packageFolder, 'package.json'), 'utf8')
  return (JSON.parse(text) as { version: string }).version
}

/** The descriptions are those of action.yml. Without a command, it lists the commands. */
export function helpText(
  packageFolder: string,
  command: CommandName | undefined,
  look: Look,
): string {
  const { inputs } = readAction(readFileSync(join(packageFolder, 'action.yml'), 'utf8'))
  const sentences = sentencesOf(inputs.find(({ name }) => name === 'command')?.description ?? '')
  const about = (name: string): string =>
    sentences.find((one) => new RegExp(`^(\`\\w+\` and )?\`${name}\``).test(one)) ?? ''
  const summary = (name: string): string =>
    about(name).replace(' (the default)', '').replace('`commit`', '--commit')
  const width = Math.min(look.width, MAX_WIDTH)
  const title = (text: string): string => look.paint('bold', text)
  const prose = (text: string, indent = ''): string =>
    look.wrap(text.replaceAll('`', ''), width - indent.length).replace(/^/gm, indent)
  const entry = (usage: string, text: string): string =>
    `  ${look.paint('cyan', usage)}\n${prose(text, INDENT)}`

  const own = Object.entries(OWN_FLAGS)
    .filter(([name, { fileOf }]) => {
      if (fileOf) return command && fileOf.includes(command)
      return name !== 'yes' || !command || writes(command)
    })
    .map(([name, { short, description }]) =>
      entry(`${short ? `-${short}, ` : ''}${usageOf(name)}`, description),
    )
  const shown = command ? inputs.filter((input) => isFor(command, input)) : []
  const sections = groupBy(shown, ({ section }) => section).map((group) => [
    title(group[0].section),
    ...group.map((input) => entry(usageOf(flagOf(input.name as InputName)), describe(input))),
  ])
  const commands = [...new Set(TERMINAL_COMMANDS.map(summary))].map((text) => prose(text, '  '))
  const { needsNoAzure }: Partial<Command> = command ? COMMANDS[command] : {}
  const parts = [
    [`${title('Usage:')} azure-gitops ${command ?? '<command>'} [--<input> <value>]...`],
    command ? [prose(summary(command))] : [title('Commands'), ...commands],
    [prose(needsNoAzure ? CHECKOUT : `${SIGN_IN} ${CHECKOUT}`)],
    ...sections,
    [title('The command line'), ...own],
  ]
  return parts.flatMap((lines) => lines.join('\n') || []).join('\n\n')
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.) (?=[A-Z`])/)
}

function usageOf(flag: string): string {
  if (isSwitch(flag)) return Object.hasOwn(OWN_FLAGS, flag) ? `--${flag}` : `--${flag} [true|false]`
  return `--${flag} ${flag.endsWith('-file') ? '<path>' : '<value>'}`
}

function describe({ name, description }: Entry): string {
  const input = name as InputName
  const text = sentencesOf(description).filter((sentence) => !ONLY_IN_WORKFLOWS.test(sentence))
  if (input === 'client-secret') text.splice(0, Infinity, "The application's secret.")
  if (INPUTS[input].isSecret) text.push(`Without this file, it is read from ${variableOf(input)}.`)
  if (input === 'base') text.push('By default the last commit of this branch that is pushed.')
  return text
    .join(' ')
    .replace('the workspace', 'the current folder')
    .replace(/`([a-z-]+)(?::\s([^`]+))?`/g, (whole, name: string, value?: string) =>
      Object.hasOwn(INPUTS, name) ? TERMINAL_WORDING.input(name, value) : whole,
    )
}

function isFor(command: CommandName, { name, section }: Entry): boolean {
  const { takes }: Command = COMMANDS[command]
  const isRefused = Object.hasOwn(COMMAND_INPUTS, name) && !takes.some((taken) => taken === name)
  const isRead = READS[command]?.some((part) => part === name || part === section) ?? true
  return isRead && !isRefused && TERMINAL_INPUTS.includes(name as InputName)
}
