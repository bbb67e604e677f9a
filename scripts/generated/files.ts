import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { format, resolveConfig } from 'prettier'
import { renderTroubleshooting } from './troubleshooting.js'
import { configJsonSchema } from './config-json-schema.js'
import { renderReference } from './reference.js'

const ROOT = new URL('../../', import.meta.url)

/** What each generated file should hold, by its path in the repository. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const files = {
    'schema/config.schema.json': JSON.stringify(configJsonSchema()),
    'docs/reference.md': renderReference(readFileSync(new URL('action.yml', ROOT), 'utf8')),
    'docs/troubleshooting.md': renderTroubleshooting(),
  }
  const formatted = Object.entries(files).map(async ([path, content]) => {
    const filepath = fileURLToPath(new URL(path, ROOT))
    return [path, await format(content, { ...(await resolveConfig(filepath)), filepath })] as const
  })
  return Object.fromEntries(await Promise.all(formatted))
}
