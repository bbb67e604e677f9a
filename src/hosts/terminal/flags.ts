import { parseArgs } from 'node:util'
import { whyNotTaken } from '../../commands/inputs/command.js'
import { INPUT_NAMES, type InputName, INPUTS } from '../../commands/inputs/table.js'
import { TAKEN, type Taken } from '../../commands/inputs/taken.js'
import { type CommandName, COMMANDS } from '../../commands/table.js'
import { closest, type Problems } from '../../config/problems.js'
import { flag } from '../../config/validation/schemas.js'

/** These work on GitHub's events and pull requests. */
const GITHUB_COMMANDS = ['auto', 'preview', 'sweep']
const GITHUB_INPUTS = [
  'audience',
  'github-token',
  'comment',
  'pull-request',
  'preview-url',
  'preview-label',
  'max-previews',
  'preview-ttl',
]
const NEEDS_GITHUB = 'Is only for the GitHub Action.'

export const TERMINAL_COMMANDS = Object.keys(COMMANDS).filter(
  (name) => !GITHUB_COMMANDS.includes(name),
) as CommandName[]

export const TERMINAL_INPUTS = INPUT_NAMES.filter(
  (name) => name !== 'command' && !GITHUB_INPUTS.includes(name),
)

/** No flag is passed over, since one command line never serves several commands. */
export function inputsOf(command: CommandName): InputName[] {
  const { takes }: Taken = TAKEN[command]
  return TERMINAL_INPUTS.filter((name) => takes.includes(name))
}

interface OwnFlag {
  readonly description: string
  readonly short?: string
  /** Set if its value is a path: the commands that write that file. */
  readonly fileOf?: readonly string[]
}

/** The flags that are not inputs of the action. */
export const OWN_FLAGS: Readonly<Record<string, OwnFlag>> = {
  yes: { short: 'y', description: 'Write without showing the plan and asking first.' },
  json: { description: 'Print the result as JSON, and nothing else, on stdout.' },
  verbose: { description: 'Log every request, and every cluster of a large fleet.' },
  'export-file': {
    fileOf: ['export'],
    description:
      'Where to write the config file, `azure-gitops.yml` by default. For a fleet a new folder, `azure-gitops` by default. Nothing is overwritten.',
  },
  'manifests-file': {
    fileOf: ['check', 'plan', 'apply', 'rollback'],
    description: 'Where to write the rendered YAML. Nothing is overwritten.',
  },
  help: { short: 'h', description: "Show this text, or after a command that command's flags." },
  version: { description: 'Show the version.' },
}

/** Their values are checked with the resource that they describe, so their rows have no schema. */
const FLAT_SWITCHES = ['suspend', 'prune', 'extension-auto-upgrade', 'extension-only-if-installed']

/** Whether the flag alone means `true`. */
export function isSwitch(name: string): boolean {
  if (Object.hasOwn(OWN_FLAGS, name)) return !OWN_FLAGS[name]?.fileOf
  return FLAT_SWITCHES.includes(name) || INPUTS[name as InputName]?.schema === flag
}

/** A secret's own flag is refused. This one names a file that holds it. */
export function flagOf(name: InputName): string {
  return INPUTS[name].isSecret ? `${name}-file` : name
}

export function variableOf(secret: InputName): string {
  const prefix = secret === 'client-secret' ? 'AZURE_' : 'AZURE_GITOPS_'
  return prefix + secret.toUpperCase().replaceAll('-', '_')
}

const FLAGS = [...TERMINAL_INPUTS.map(flagOf), ...Object.keys(OWN_FLAGS)]

/** What people who know az, kubectl or Terraform may type. */
const HINTS = new Map([
  ['dry-run', 'To write nothing, use `azure-gitops plan`.'],
  ['command', 'The command is the first word, as in `azure-gitops plan`.'],
  ['output', 'Use --json, or with `export` --export-file.'],
  ['auto-approve', 'Use --yes.'],
  ['timeout', 'Use --deadline or --reconciliation-wait-duration.'],
  ['no-wait', 'Use --wait-for-reconciliation false.'],
  ['g', 'Use --resource-group.'],
  ['c', 'Use --cluster-name.'],
  ['n', 'Use --name.'],
  ['o', 'Use --json.'],
])

export interface Arguments {
  /** Unset if none, or an unknown one, was typed. */
  readonly command?: CommandName
  readonly flags: ReadonlyMap<string, string>
  /** For `check`, in place of `--path`. It starts at the current folder, as any path in a shell. */
  readonly folder?: string
}

/** A message names flags only. Any other word may be a secret that was typed in the wrong place. */
export function readArguments(args: readonly string[], problems: Problems): Arguments {
  const options = Object.fromEntries(
    FLAGS.map((name) => {
      const type = isSwitch(name) ? ('boolean' as const) : ('string' as const)
      const short = OWN_FLAGS[name]?.short
      return [name, short ? { type, short } : { type }]
    }),
  )
  const { tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true })
  const flags = new Map<string, string>()
  let typedCommand: string | undefined
  let folder: string | undefined
  let previous = 'the command'

  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (token.kind === 'option-terminator') continue
    if (token.kind === 'positional') {
      if (typedCommand === undefined) typedCommand = token.value
      else if (typedCommand === 'check' && folder === undefined) folder = token.value
      else {
        problems.add(
          { source: `After ${previous}` },
          'A word has no flag. Quote a value that has spaces.',
        )
      }
      continue
    }
    const { name, rawName, inlineValue } = token
    const next = tokens[0]?.kind === 'positional' ? tokens[0].value : undefined
    if (!FLAGS.includes(name)) {
      refuse(name, rawName, problems)
      // What follows may be its value, in any number of words.
      break
    }
    previous = `--${name}`
    let { value } = token
    if (isSwitch(name) && value === undefined) {
      const isItsValue = next !== undefined && flag.safeParse(next).success
      value = isItsValue ? next : 'true'
      if (isItsValue) tokens.shift()
    }
    if (value === undefined || (!inlineValue && /^--[a-z]/.test(value))) {
      problems.add({ source: previous }, 'Needs a value.')
      break
    }
    if (value.trim() === '') problems.add({ source: previous }, 'Is empty. Is its variable set?')
    const earlier = flags.get(name)
    if (earlier !== undefined && !isRepeatable(name)) {
      problems.add({ source: previous }, 'Is given twice.')
    }
    flags.set(name, earlier === undefined ? value : `${earlier}\n${value}`)
  }

  const command = TERMINAL_COMMANDS.find((name) => name === typedCommand)
  if (typedCommand !== undefined && !command) refuseCommand(typedCommand, problems)
  for (const name of TERMINAL_INPUTS) {
    const isRefused = command && flags.has(flagOf(name)) && !inputsOf(command).includes(name)
    if (isRefused) problems.add(name, whyNotTaken(command, name))
  }
  checkOwnFlags(flags, command, problems)
  if (folder !== undefined && flags.has('path')) {
    problems.add({ source: '--path' }, 'Is given beside a folder. Give one of them.')
  }
  return { command, flags, folder }
}

function isRepeatable(name: string): boolean {
  const { form } = INPUTS[name as InputName] ?? {}
  return form !== undefined && form !== 'yaml'
}

function refuse(name: string, rawName: string, problems: Problems): void {
  if (GITHUB_INPUTS.includes(name)) return problems.add({ source: rawName }, NEEDS_GITHUB)
  const secret = TERMINAL_INPUTS.find((input) => input === name)
  if (secret) {
    return problems.add(
      { source: rawName },
      `A secret is never taken from a flag, which other users and the shell's history can see. Set ${variableOf(secret)}, or give --${flagOf(secret)}.`,
    )
  }
  const match = closest(name, FLAGS)
  const hint = HINTS.get(name) ?? (match ? `Did you mean --${match}?` : 'See --help.')
  problems.add(
    { source: /^[\w-]{1,50}$/.test(rawName) ? rawName : 'An argument' },
    `Unknown flag. ${hint}`,
  )
}

function refuseCommand(typed: string, problems: Problems): void {
  if (GITHUB_COMMANDS.includes(typed)) {
    return problems.add({ source: `azure-gitops ${typed}` }, NEEDS_GITHUB)
  }
  const match = closest(typed, TERMINAL_COMMANDS)
  const hint = match ? `Did you mean ${match}?` : `Give one of ${TERMINAL_COMMANDS.join(', ')}.`
  problems.add({ source: 'Unknown command' }, hint)
}

function checkOwnFlags(
  flags: Arguments['flags'],
  command: CommandName | undefined,
  problems: Problems,
): void {
  for (const [name, { fileOf }] of Object.entries(OWN_FLAGS)) {
    if (!flags.has(name)) continue
    if (!fileOf && !flag.safeParse(flags.get(name)).success) {
      problems.add({ source: `--${name}` }, 'Must be true or false.')
    } else if (command && fileOf && !fileOf.includes(command)) {
      problems.add({ source: `--${name}` }, `Is only for ${fileOf.join(', ')}.`)
    }
  }
}

export function isOn({ flags }: Arguments, name: string): boolean {
  return flag.safeParse(flags.get(name)).data === true
}
