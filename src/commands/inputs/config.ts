import { relative, resolve, sep } from 'node:path'
import * as z from 'zod'
import { AZ_SETTINGS, readConfigFile, type ReadFile } from '../../config/documents/config-file.js'
import { closest, type Problems } from '../../config/problems.js'
import { childOf, childrenOf, type Tree } from '../../config/tree.js'
import { mapOf, optionalFields, type Protect, text } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { bareInput } from '../../core/wording.js'
import { withoutReportedFields } from '../../kinds/az-show.js'
import type { Draft } from '../../kinds/kind.js'
import type { KindName } from '../../kinds/resource.js'
import { KINDS } from '../../kinds/table.js'
import { ENVIRONMENTS, environmentSchema } from './environments.js'
import { picked } from './only.js'
import type { FilledRequest } from './request.js'

export interface Workspace {
  /** The folder that `config-file` is relative to. */
  readonly workspace: string
  /** Reads at most 1 MiB + 1 bytes of a file in the workspace, and throws Node's error. */
  readonly readFile: ReadFile
}

/**
 * The config file's schema. Without `protect` it checks only the sections, as a run does, which
 * checks each resource by itself once its placeholders are filled in.
 */
export function configSchema(protect?: Protect): z.ZodType {
  const sections = KINDS.map(({ key, schema, description }) => [
    key,
    mapOf(protect ? schema(protect) : z.unknown()).describe(description),
  ])
  return optionalFields({
    $schema: text.describe('For editors. The action ignores it.'),
    [ENVIRONMENTS]: mapOf(protect ? environmentSchema() : z.unknown()).describe(
      'For each name that the input environment may give: its clusters, sign-in ids, fleet options and variables.',
    ),
    ...Object.fromEntries(sections),
  })
}

/** `config` or `config-file`, as it is written. */
export function readConfig(step: FilledRequest): Tree | undefined {
  const { inputs, options, workspace, readFile, problems } = step
  if (inputs.has('config') && inputs.has('config-file')) {
    problems.add('config-file', `Cannot go with ${bareInput('config')}. Give one of them.`)
  }
  const typed = options['config-file']
  const path = typed && withinWorkspace(typed, workspace)
  const file = path === undefined ? undefined : readConfigFile(path, readFile, problems)
  if (options.only && !inputs.has('config') && !inputs.has('config-file')) {
    problems.add(
      'only',
      `Picks resources from ${bareInput('config')} or ${bareInput('config-file')}, and neither is given.`,
    )
  }
  return file ?? inputs.get('config')
}

/** The part of the config that this step handles, with its placeholders filled in. */
export function handledPart(
  written: Tree,
  { options, placeholders, problems }: FilledRequest,
  narrow?: (config: Tree) => Tree,
): Tree | undefined {
  const settable = withoutReportedFields(withoutEnvironments(written), problems)
  const part = options.only?.length ? picked(settable, options.only, problems) : settable
  const filled = placeholders.fill(narrow?.(part) ?? part)
  return filled && outlineOf(filled, problems)
}

/** They have been read by now. What is not a mapping stays, to be refused. */
function withoutEnvironments({ at, value }: Tree): Tree {
  if (!(value instanceof Map)) return { at, value }
  const isRead = ([key, child]: [string, Tree]): boolean =>
    key.toLowerCase() === ENVIRONMENTS && child.value instanceof Map
  return { at, value: new Map([...value].filter((entry) => !isRead(entry))) }
}

/** The path from the workspace, with forward slashes, as annotations and links need it. */
function withinWorkspace(typed: string, workspace: string): string {
  const path = relative(workspace, resolve(workspace, typed.replaceAll('\\', '/')))
  return path === '' || path.startsWith('..') ? typed : path.replaceAll(sep, '/')
}

/** Checks the top level, and leaves out the `x-` keys, which are there to hold YAML anchors. */
function outlineOf({ at, value }: Tree, problems: Problems): Tree | undefined {
  const outline = {
    at,
    value:
      value instanceof Map ? new Map([...value].filter(([key]) => !key.startsWith('x-'))) : value,
  }
  if (isSettingsFile(outline)) {
    problems.add(at, AZ_SETTINGS)
    return undefined
  }
  validate(configSchema(), outline, problems)
  return outline
}

/** Flat settings, as one mapping or a list of them. */
function isSettingsFile(tree: Tree): boolean {
  const children = [...childrenOf(tree)]
  if (children.length === 0) return false
  if (!(tree.value instanceof Map)) return children.every(isSettingsFile)
  return [...tree.value].every(
    ([key, { value }]) =>
      typeof value === 'string' &&
      !closest(key, ['$schema', ENVIRONMENTS, ...KINDS.map((kind) => kind.key)]),
  )
}

export function draftsIn(config: Tree | undefined, { key }: KindName): Draft[] {
  const section = config && childOf(config, key)?.value
  if (!(section instanceof Map)) return []
  return [...section].map(([name, body]) => ({ name: { at: body.at, value: name }, body }))
}
