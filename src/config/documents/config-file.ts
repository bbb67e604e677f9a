import { bareInput, byHost } from '../../core/wording.js'
import type { Problems } from '../problems.js'
import { MAX_BYTES, TOO_LARGE, type Tree } from '../tree.js'
import { isSettingLines } from './setting-lines.js'
import { readYaml } from './yaml.js'

export type ReadFile = (path: string) => Uint8Array

export const AZ_SETTINGS =
  "This looks like a settings file for az's --config-file. Here a config holds resources, under " +
  `extensions or fluxConfigurations. Put settings in ${bareInput('extension-settings')}, or under ` +
  "extensions.<name>.configurationSettings, and the step's inputs in the workflow."

const NOT_UTF_8 =
  "The file is not UTF-8. Save it in that encoding: Windows PowerShell's > writes UTF-16."

export function readConfigFile(
  path: string,
  readFile: ReadFile,
  problems: Problems,
): Tree | undefined {
  const origin = { source: path, isFile: true }
  let text: string
  try {
    const bytes = readFile(path)
    if (bytes.length > MAX_BYTES) {
      problems.add(origin, TOO_LARGE)
      return undefined
    }
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n')
  } catch (error) {
    const failure = error as NodeJS.ErrnoException
    if (failure.code === 'ERR_ENCODING_INVALID_ENCODED_DATA') problems.add(origin, NOT_UTF_8)
    else problems.add('config-file', `${path} ${whyUnreadable(failure)}`)
    return undefined
  }
  if (isSettingLines(text)) {
    problems.add({ ...origin, line: 1, column: 1 }, AZ_SETTINGS)
    return undefined
  }
  const before = problems.count
  const config = readYaml(text, origin, problems)
  if (!config && problems.count === before) problems.add(origin, 'The file is empty.')
  return config
}

function whyUnreadable({ code, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT') {
    return `does not exist. The path is relative to ${byHost({
      action: 'the workspace, and actions/checkout must run first',
      terminal: 'the current folder',
    })}.`
  }
  if (code === 'EISDIR') return 'is a folder, not a file.'
  return `cannot be read: ${message}`
}
