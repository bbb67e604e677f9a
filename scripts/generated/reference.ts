import { type Health, HEALTHS, isUnhealthy } from '../../src/core/overview.js'
import { isRed, type Status, STATUSES } from '../../src/core/status.js'
import type { Action, Entry } from './action-yml.js'
import { configSections } from './config-fields.js'
import { code, table } from './markdown.js'
import { declaredInputs, storedSecrets } from './workflows/interface.js'
import { WORKFLOWS } from './workflows/table.js'

const INTRODUCTION = `# Reference

<!-- Generated from action.yml and the source by \`npx tsx scripts/generate.ts\`. -->

An empty input is unset, and what is left out keeps its live value. [The config file](config-file.md)
has the rules for updates, placeholders and spellings, which hold for the inputs too.
A list is one item a line, or items apart by commas. An output that does not apply is empty.`

const STATUS_MEANINGS: Record<Status, string> = {
  cancelled: 'The job was cancelled, or the question before a write was declined.',
  failed: 'Something about this change failed. The first line of the error is the innermost cause.',
  'timed-out': 'There was no answer in time. The error says what was not ready.',
  'rolled-back': 'It failed, and `rollback: true` put it back.',
  drifted: 'What is live differs from the inputs, under `fail-on-drift`.',
  applied: 'Azure accepted the write, and the step did not wait for the cluster.',
  healthy: 'As `ready`, for whatever Flux fetched. No certain revision was expected.',
  superseded: 'A later commit has taken the place of this one.',
  ready: 'The cluster [runs the change](deploying.md#what-green-means).',
  planned: '`plan` found nothing that would stop the change.',
  deleted: 'What was named is gone.',
  listed: '`list`, `status` or `history` gave its answer.',
  checked: '`check` found nothing that would stop the change.',
  exported: '`export` wrote its file.',
  skipped: 'There was nothing to do, as for the preview of a fork.',
}

const HEALTH_MEANINGS: Record<Health, string> = {
  failed: "A Flux object is failing, or Azure's last operation failed.",
  'not-ready': 'It has not become ready in the time that a deployment would wait.',
  missing: 'The cluster, or a resource that you named, does not exist.',
  offline:
    'The cluster is stopped or not connected, so its last statuses are hidden. `skip-offline` excuses it.',
  unreadable: 'Azure refused a read, or did not answer.',
  stale: 'The cluster has reported nothing for longer than Flux takes to run again.',
  progressing: 'A change is on its way, or Flux is in a routine run.',
  suspended:
    'Flux neither applies nor checks it. One that was failing when suspended stays `failed`.',
  healthy: "A configuration is ready. An extension's last operation succeeded.",
  empty: 'The cluster or the configuration holds nothing.',
}

/** The text of `docs/reference.md`. */
export function renderReference(action: Action, configSchema: object): string {
  return [
    INTRODUCTION,
    '## Inputs',
    ...sections(action.inputs, 'input'),
    '## Outputs',
    ...sections(action.outputs, 'output'),
    '## Statuses',
    table(
      ['status', 'step', 'meaning'],
      STATUSES.map((it) => [code(it), isRed(it) ? 'red' : 'green', STATUS_MEANINGS[it]]),
    ),
    '## Health',
    '`command: status` gives each resource one of these. Its rows are in `result`, under `overview`.',
    table(
      ['health', 'unhealthy', 'meaning'],
      HEALTHS.map((it) => [code(it), isUnhealthy(it) ? 'yes' : 'no', HEALTH_MEANINGS[it]]),
    ),
    '## Config file',
    ...configSections(configSchema),
    '## Reusable workflows',
    '[The workflows](workflows.md) have these inputs beside those of the action.',
    table(['input', 'workflows', 'meaning'], workflowInputs(action)),
    '### Secrets of the workflows',
    "Pass a secret by its first name, or store it under the second. The one that you pass wins. `config-secrets` is the action's `secrets`, and `action-token` reads your private copy of the action.",
    table(
      ['secret', 'stored as', 'the stored one is used'],
      storedSecrets(action).map(({ name, stored, when }) => [code(name), code(stored), when]),
    ),
  ].join('\n\n')
}

const withDefault = (description: string, fallback: unknown): string =>
  fallback ? `${description} By default \`${fallback}\`.` : description

function sections(entries: readonly Entry[], column: string): string[] {
  return [...new Set(entries.map(({ section }) => section))].flatMap((title) => {
    const rows = entries
      .filter(({ section }) => section === title)
      .map((entry) => [code(entry.name), withDefault(entry.description, entry.default)])
    return [`### ${title}`, table([column, 'meaning'], rows)]
  })
}

/** One row for each input and meaning, with the workflows that share both. */
function workflowInputs(action: Action): string[][] {
  const own = WORKFLOWS.flatMap((workflow) =>
    Object.entries(declaredInputs(workflow, action))
      .filter(([name]) => !action.inputs.some((entry) => entry.name === name))
      .map(([name, { description = '', default: fallback }]) => ({
        id: workflow.id,
        name,
        meaning: withDefault(description, fallback),
      })),
  )
  return own
    .flatMap((input) => {
      const same = own.filter((it) => it.name === input.name && it.meaning === input.meaning)
      const ids = same.length === WORKFLOWS.length ? 'all' : same.map(({ id }) => id).join(', ')
      return same[0] === input ? [[code(input.name), ids, input.meaning]] : []
    })
    .sort(([a = ''], [b = '']) => a.localeCompare(b, 'en'))
}
