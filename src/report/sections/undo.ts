import { stringify } from 'yaml'
import type { Change } from '../../core/change.js'
import type { Report, ResourceReport } from '../../core/report.js'
import { asCommandLine } from '../command-line.js'
import { entriesOf, groupBy, isChanged } from '../entries.js'
import { resourceLabel, whereIn } from '../labels.js'
import { fence, firstBlocks, paragraphs } from '../markdown.js'
import type { Limits, Section } from '../page.js'

/** YAML 1.1 also quotes `on` and `no`, which some readers take for booleans. */
const STYLE = { lineWidth: 0, aliasDuplicateObjects: false, version: '1.1' } as const

/** Last written, first undone. A preview is undone by closing its pull request. */
export function undoSection(
  report: Report,
  limits: Limits,
  form: 'step and command' | 'command' = 'step and command',
): Section {
  const undoable = entriesOf(report).filter(
    ({ resource }) =>
      !report.preview &&
      !resource.isImplicit &&
      !isRerunAlone(resource.change) &&
      resource.wasWritten &&
      isChanged(report, resource) &&
      resource.status !== 'rolled-back',
  )
  const groups = groupBy(undoable, ({ resource: { kind, name, undoInputs } }) =>
    JSON.stringify([kind, name, undoInputs]),
  ).reverse()
  const blocks = firstBlocks(groups, limits.items, 'step', (group) => {
    const { resource, cluster } = group[0]
    const inputs = resource.undoInputs
    if (!inputs) {
      const why = whyNoStep(resource)
      return paragraphs(
        `No step can be given for ${resourceLabel(resource)}. ${why}`,
        whereIn(report, group),
      )
    }
    const isRollback = inputs.command === 'rollback'
    const ids = group.flatMap((entry) => entry.cluster?.id ?? [])
    const isListed = ids.length <= limits.items
    const selection = ids.length === 1 ? { 'cluster-id': ids[0] } : { clusters: ids.join() }
    const command = fence(asCommandLine({ ...inputs, ...(cluster && isListed && selection) }), 'sh')
    const withFlags = isListed ? '' : ', with the flags that select those clusters'
    const asks = JSON.stringify(inputs).includes('${vars.OLD_')
      ? 'An old value that could be a secret is not shown. Put it in place of its `${vars.OLD_…}`.'
      : ''
    if (form === 'command') {
      return paragraphs(
        `For ${resourceLabel(resource)}, run this${withFlags}:`,
        whereIn(report, group),
        command,
        asks,
        isRollback ? 'Add `--hold`, so that no merge undoes it.' : '',
      )
    }
    // Run on the whole fleet, these inputs would change clusters that they are not for.
    const isForSome = cluster && group.length < report.clusters.length
    const target = isForSome ? 'sign-in, only these `clusters`' : 'sign-in and selection'
    return paragraphs(
      `For ${resourceLabel(resource)}, run a step with the same ${target}, and these inputs:`,
      whereIn(report, group),
      fence(asStepInputs(inputs), 'yaml'),
      `Or run this in a terminal${withFlags}:`,
      command,
      asks,
      isRollback ? 'Add `hold: true`, or `--hold`, so that no merge undoes it.' : '',
    )
  })
  return { title: 'To undo this run', blocks }
}

/** A request for another run leaves nothing to undo. */
function isRerunAlone({ action, fields, isDrift }: Change): boolean {
  return (
    action === 'update' &&
    !isDrift &&
    fields.every(({ path }) => path.endsWith('.timeoutInSeconds'))
  )
}

function whyNoStep({ change: { action, fields } }: ResourceReport): string {
  if (action === 'delete') return 'Apply it again to create it anew, without the data that it had.'
  if (fields.some(({ before }) => before === '***')) {
    return 'An earlier value may be a secret, so it is not shown. Run the last good deployment again.'
  }
  return '"Changes" has its earlier values. Resume it first, if it is held.'
}

function asStepInputs(inputs: Readonly<Record<string, unknown>>): string {
  const texts = Object.entries(inputs)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const text = typeof value === 'object' ? stringify(value, STYLE) : String(value)
      // Pasted into a workflow, a live value must not become an expression.
      return [name, text.replaceAll('${{', () => "${{ '${{' }}")]
    })
  return stringify({ with: Object.fromEntries(texts) }, STYLE)
}
