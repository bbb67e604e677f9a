import { type Action, type Loss, lossText } from '../../core/change.js'
import type { Report, ResourceReport } from '../../core/report.js'
import {
  entriesOf,
  type ReportEntry,
  type Group,
  groupBy,
  PIN_FIELD,
  pinChangeOf,
} from '../entries.js'
import { resourceLabel, revisionLabel, whereIn } from '../labels.js'
import { diffLines } from '../log-text.js'
import { fence, firstBlocks, folded, leftOut, paragraphs, prose } from '../markdown.js'
import type { Limits, Section } from '../page.js'
import { count } from '../text.js'

const VERBS: Record<Action, string> = {
  none: 'No change to',
  create: 'Create',
  update: 'Update',
  replace: 'Replace',
  delete: 'Delete',
}

/** A diff longer than this is folded away, unless it is what the run is for. */
const MAX_OPEN_LINES = 10

/** Identical changes are shown once. What destroys something comes first, so it is cut last. */
export function changesSection(report: Report, limits: Limits): Section {
  const entries = entriesOf(report).filter(
    ({ resource: { change } }) =>
      change.action !== 'none' || change.secrets.length + change.losses.length > 0,
  )
  const groups = groupBy(entries, ({ resource: { kind, name, change, wasWritten, status } }) =>
    JSON.stringify([kind, name, change, wasWritten, status === 'rolled-back']),
  ).sort((a, b) => gravity(b) - gravity(a) || b.length - a.length)
  const show = (group: Group<ReportEntry>): string => describe(group, report, limits)
  return { title: 'Changes', blocks: firstBlocks(groups, limits.items, 'change', show) }
}

function gravity([{ resource }]: Group<ReportEntry>): number {
  const { action, losses } = resource.change
  if (losses.length > 0 || action === 'delete' || action === 'replace') return 2
  return action === 'none' ? 0 : 1
}

function describe(group: Group<ReportEntry>, report: Report, limits: Limits): string {
  const { resource } = group[0]
  const { action, losses } = resource.change
  const { isPlan } = report
  const unwritten = isPlan || resource.wasWritten ? '' : ' (not written)'
  const undone = resource.status === 'rolled-back' ? ' (rolled back)' : ''
  const fields = resource.change.fields.filter(({ path }) => path !== PIN_FIELD)
  const lossLine = (loss: Loss): string => `⚠️ **Loss:** ${prose(lossText(loss), 1000)}`
  const lines = diffLines({ ...resource.change, fields })
  const diff = paragraphs(
    lines.length > 0 && fence(lines.slice(0, limits.lines).join('\n'), 'diff'),
    leftOut(lines.length - limits.lines, 'line'),
  )
  return paragraphs(
    `**${VERBS[action]}** ${resourceLabel(resource)}${unwritten}${undone}`,
    whereIn(report, group),
    pinLines(resource, report),
    ...firstBlocks(losses, limits.items, 'item', lossLine),
    isPlan || lines.length <= MAX_OPEN_LINES ? diff : folded(count(fields.length, 'field'), diff),
  )
}

function pinLines(resource: ResourceReport, report: Report): string {
  const { before, after } = pinChangeOf(resource) ?? {}
  return [
    after && `- Pin to ${revisionLabel(after, report)}`,
    before && `- ${after ? 'In place of' : 'Unpin from'} ${revisionLabel(before, report)}`,
  ]
    .filter(Boolean)
    .join('\n')
}
