import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { format, resolveConfig } from 'prettier'
import { renderTroubleshooting } from './troubleshooting.js'
import { readAction } from './action-yml.js'
import { configJsonSchema } from './config-json-schema.js'
import { renderReference } from './reference.js'
import { renderWorkflow } from './workflows/render.js'
import { WORKFLOWS } from './workflows/table.js'

const ROOT = new URL('../../', import.meta.url)

const textOf = (path: string): string => readFileSync(new URL(path, ROOT), 'utf8')

/** What each generated file should hold, by its path in the repository. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const action = readAction(textOf('action.yml'))
  // Dependabot moves a pin in all workflows at once, so the generated ones stay up to date.
  const pinnedBy = textOf('.github/workflows/live.yml')
  const workflows = WORKFLOWS.map((workflow) => [
    `.github/workflows/${workflow.id}.yml`,
    renderWorkflow(workflow, action, pinnedBy),
  ])
  const configSchema = configJsonSchema()
  const files: Record<string, string> = {
    ...Object.fromEntries(workflows),
    'schema/config.schema.json': JSON.stringify(configSchema),
    'docs/reference.md': renderReference(action, configSchema),
    'docs/troubleshooting.md': renderTroubleshooting(),
  }
  const formatted = Object.entries(files).map(async ([path, content]) => {
    const filepath = fileURLToPath(new URL(path, ROOT))
    return [path, await format(content, { ...(await resolveConfig(filepath)), filepath })] as const
  })
  return Object.fromEntries(await Promise.all(formatted))
}
