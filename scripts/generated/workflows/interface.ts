import { type InputName, INPUTS } from '../../../src/commands/inputs/table.js'
import type { Action, Entry } from '../action-yml.js'
import { HAS_SSH_SOURCE, wrap } from './expressions.js'
import { type Declaration, JOB_INPUTS, type Workflow } from './table.js'

// What a workflow takes from its caller, and what it passes on to the action.

/**
 * A stored secret reaches every call, so it is passed only to one that has a use for it. The key is
 * an input, or else its section.
 */
const USE_OF_STORED_SECRET: Readonly<Record<string, { if: string; when: string }>> = {
  'client-secret': {
    if: "inputs.client-id && steps.oidc.outputs.granted != 'true'",
    when: 'With `client-id`, in a job without `id-token: write`',
  },
  'ssh-private-key': {
    if: `inputs.name && ${HAS_SSH_SOURCE}`,
    when: 'With `name`, and an SSH address in `url` or `git-repository`',
  },
  'A Flux configuration': { if: 'inputs.name', when: 'With `name`' },
  'An extension': { if: 'inputs.extension-name', when: 'With `extension-name`' },
}

const useOf = ({ name, section }: Entry) =>
  USE_OF_STORED_SECRET[name] ?? USE_OF_STORED_SECRET[section]

const ACTION_TOKEN: Entry = {
  name: 'action-token',
  section: '',
  description: "Reads the action's repository, if that is private.",
  default: wrap('github.token'),
}

const isSecret = ({ name }: Entry): boolean => INPUTS[name as InputName]?.isSecret ?? false

const secretName = ({ name }: Entry): string => (name === 'secrets' ? 'config-secrets' : name)

/** A stored secret's name has no hyphens. The prefix keeps out what is stored for something else. */
const storedName = (entry: Entry): string =>
  `GITOPS_${secretName(entry).toUpperCase().replaceAll('-', '_')}`

/** Leaves out the given names and sections, each of which must exist. */
export function without(entries: readonly Entry[], unwanted: readonly string[]): Entry[] {
  const isNamed = (entry: Entry, key: string): boolean => [entry.name, entry.section].includes(key)
  const unknown = unwanted.filter((key) => !entries.some((entry) => isNamed(entry, key)))
  if (unknown.length > 0) throw new Error(`action.yml has no ${unknown.join(', ')}.`)
  return entries.filter((entry) => !unwanted.some((key) => isNamed(entry, key)))
}

export function declaredInputs(workflow: Workflow, action: Action): Record<string, Declaration> {
  const taken = without(action.inputs, workflow.withoutInputs).filter((entry) => !isSecret(entry))
  const layers: (readonly [string, Declaration])[] = [
    ...taken.map(({ name, section, ...declaration }) => [name, declaration] as const),
    ...Object.entries(JOB_INPUTS),
    ...Object.entries(workflow.inputs),
  ]
  const inputs: Record<string, Declaration> = {}
  // Text by default: a boolean cannot be left unset, and unset keeps the live value.
  for (const [name, declaration] of layers) {
    inputs[name] = { description: '', type: 'string', ...inputs[name], ...declaration }
  }
  return inputs
}

export function declaredSecrets(workflow: Workflow, action: Action): Record<string, Declaration> {
  const secrets = [...without(action.inputs, workflow.withoutInputs).filter(isSecret), ACTION_TOKEN]
  return Object.fromEntries(
    secrets.flatMap((entry) => [
      [secretName(entry), { description: entry.description }],
      [storedName(entry), { description: `\`${secretName(entry)}\`, as a stored secret.` }],
    ]),
  )
}

/** Each secret's two names, and in words when the stored one is passed on. */
export function storedSecrets(action: Action): Record<'name' | 'stored' | 'when', string>[] {
  return [...action.inputs.filter(isSecret), ACTION_TOKEN].map((entry) => ({
    name: secretName(entry),
    stored: storedName(entry),
    when: useOf(entry)?.when ?? 'Always',
  }))
}

/** The `with` of a step that runs the action on these inputs. */
export function passedOn(
  entries: readonly Entry[],
  values: Workflow['values'],
): Record<string, string> {
  const plain = entries.map((entry) => [
    entry.name,
    isSecret(entry) ? valueOf(entry, secretValue(entry)) : wrap(`inputs.${entry.name}`),
  ])
  const special = Object.entries(values).map(([name, value]) => [name, wrap(value)])
  return Object.fromEntries([...plain, ...special])
}

export const ACTION_TOKEN_VALUE = valueOf(ACTION_TOKEN, secretValue(ACTION_TOKEN))

/** A secret that the caller passes by its hyphenated name wins over a stored one. */
function secretValue(entry: Entry): string {
  const use = useOf(entry)?.if
  const stored = `secrets.${storedName(entry)}`
  return `secrets.${secretName(entry)} || ${use ? `${use} && ${stored} || ''` : stored}`
}

/** An empty value would defeat the action's default, so the default is repeated. */
function valueOf(entry: Entry, given: string): string {
  if (entry.default === undefined) return wrap(given)
  return wrap(
    `${given} || ${/^\$\{\{ (.+) \}\}$/.exec(entry.default)?.[1] ?? `'${entry.default}'`}`,
  )
}
