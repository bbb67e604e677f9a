import type { Action } from '../../core/change.js'
import { formatDuration } from '../../core/clock.js'
import { changeCount, changesNothing } from '../../core/manifests.js'
import { isUnhealthy } from '../../core/overview.js'
import { headline, type Problem } from '../../core/problem.js'
import type { PreviewReport, Report } from '../../core/report.js'
import type { RunContext } from '../../core/run-context.js'
import { isRed, type Status, STATUSES } from '../../core/status.js'
import {
  agreedRevision,
  entriesOf,
  groupBy,
  hasChanged,
  isBeingDeleted,
  isFleet,
  only,
} from '../entries.js'
import { revisionLabel, STATUS_LABELS, statusLabel, whereIn } from '../labels.js'
import { code, firstBlocks, link, prose } from '../markdown.js'
import type { Limits, Section } from '../page.js'
import { count, number } from '../text.js'

/** What a status does not say by its name alone. */
const MEANINGS: Partial<Record<Status, string>> = {
  superseded: "A newer commit has taken the place of this run's.",
  healthy: 'Flux applied what it fetched. No revision was known to compare that with.',
  applied: 'Azure accepted the change. Whether the cluster runs it was not checked.',
  'rolled-back': 'The change failed and was taken back.',
  drifted: 'What is live differs from what is declared.',
}

/** For a command that ends well, where the status alone would not say what was done. */
const OPERATIONS: Record<string, { heading: string; meaning?: string } | undefined> = {
  'suspend applied': {
    heading: '⏸️ Suspended',
    meaning:
      'Azure accepted it. Once the cluster has it, Flux applies nothing from the source until `resume`, and what runs keeps running.',
  },
  'resume ready': { heading: '✅ Resumed and ready' },
  'resume healthy': { heading: '✅ Resumed and healthy' },
  'rollback ready': { heading: '✅ Ready after the rollback' },
}

/** Warnings that qualify the heading. The notes list all of them. */
const MAX_CAVEATS = 3

const PLANNED_ACTIONS: readonly Action[] = ['create', 'update', 'replace', 'delete']

export function verdictSection(report: Report, run: RunContext | undefined): Section {
  const blocks = report.preview ? ofPreview(report, report.preview, run) : ofRun(report, run)
  const [heading = '', ...others] = blocks
  const caveats = report.warnings.filter(({ isProminent }) => isProminent).slice(0, MAX_CAVEATS)
  return {
    title: 'Verdict',
    hidesTitle: true,
    blocks: [heading, ...caveats.map((warning) => `> ${warningLine(warning)}`), ...others],
  }
}

function ofRun(report: Report, run: RunContext | undefined): string[] {
  const { command, status } = report
  const subject = subjectOf(report)
  const operation = OPERATIONS[`${command} ${status}`]
  const facts = [
    isFleet(report) && !report.matrix && tally(report),
    report.isPlan ? planned(report) : running(report, run),
    command === 'sweep' && swept(report),
    `Took ${formatDuration(report.durationMs)}`,
  ]
  return [
    `## ${trouble(report) ?? [operation?.heading ?? statusLabel(status), subject].filter(Boolean).join(': ')}`,
    operation?.meaning ?? meaningOf(report),
    facts.filter(Boolean).join(' · '),
  ]
}

/** `status` ends green whatever it finds, unless it is asked to fail. Its heading must not. */
function trouble({ status, overview, clusters }: Report): string | undefined {
  if (!overview || isRed(status)) return undefined
  const rows = [...overview.clusters, ...overview.configurations, ...overview.extensions]
  const ids = rows.flatMap((row) =>
    isUnhealthy(row.health) ? row.clusters.map(({ id }) => id) : [],
  )
  if (ids.length === 0) return undefined
  const where =
    code(only(clusters)?.name ?? '') || share(new Set(ids).size, clusters.length, 'cluster')
  return `⚠️ Needs attention: ${where}`
}

function meaningOf(report: Report): string {
  const wasAbsent = report.status === 'deleted' && !hasChanged(report)
  return wasAbsent ? 'There was nothing to delete.' : (MEANINGS[report.status] ?? '')
}

function ofPreview(report: Report, preview: PreviewReport, run: RunContext | undefined): string[] {
  const { status } = report
  const heading = `## ${STATUS_LABELS[status].icon} Preview ${previewState(report)}: ${code(preview.name)}`
  if (status === 'skipped' || isRemoval(report)) return [heading]
  const facts = [
    `Commit ${revisionLabel(preview.commit, report, run)}`,
    `Namespace ${code(preview.namespace)}`,
    `Took ${formatDuration(report.durationMs)}`,
  ]
  const url = isRed(status) ? undefined : preview.url
  return [
    heading,
    url ? `**Open it:** ${link(code(url), url)}` : '',
    MEANINGS[status] ?? '',
    facts.join(' · '),
  ]
}

function isRemoval(report: Report): boolean {
  const actions = entriesOf(report).map(({ resource }) => resource.change.action)
  return report.status === 'deleted' || (isRed(report.status) && actions.includes('delete'))
}

function previewState(report: Report): string {
  if (!isRemoval(report)) return STATUS_LABELS[report.status].word.toLowerCase()
  if (report.status === 'deleted') return 'removed'
  return isBeingDeleted(report) ? 'being removed' : 'not removed'
}

function subjectOf(report: Report): string {
  if (report.matrix) {
    const clusters = report.matrix.reduce((sum, entry) => sum + entry.count, 0)
    return `${count(clusters, 'cluster')} in ${count(report.matrix.length, 'subscription')}`
  }
  if (report.command === 'check') {
    const names = [...new Set(report.manifests?.map(({ configuration }) => configuration))]
    return names.length > 1 ? count(names.length, 'configuration') : code(names[0] ?? '')
  }
  const named = entriesOf(report).filter(({ resource }) => !resource.isImplicit)
  const resources = groupBy(named, ({ resource }) => `${resource.kind}/${resource.name}`)
  const { clusters } = report
  const [resource, cluster] = [only(resources)?.[0].resource, only(clusters)]
  const meant = resources.filter((group) => group.some((one) => isMeant(report, one.resource)))
  const what = resource ? code(resource.name) : share(meant.length, resources.length, 'resource')
  const where = cluster
    ? code(cluster.name)
    : share(clusters.filter((one) => isMeant(report, one)).length, clusters.length, 'cluster')
  return [what, where].filter(Boolean).join(' on ')
}

/** Whether the verdict is true of this part, so that one failure does not read as a thousand. */
function isMeant({ status }: Report, part: { status: Status }): boolean {
  if (status === 'rolled-back') return part.status === status
  return isRed(status) ? isRed(part.status) : part.status !== 'skipped'
}

function share(amount: number, total: number, noun: string): string {
  if (amount === 0) return ''
  return amount === total ? count(total, noun) : `${number(amount)} of ${count(total, noun)}`
}

/** Nothing if all clusters ended alike, since the heading then says it. */
function tally(report: Report): string {
  if (report.clusters.every(({ status }) => status === report.status)) return ''
  return STATUSES.flatMap((status) => {
    const amount = report.clusters.filter((cluster) => cluster.status === status).length
    return amount > 0 ? `**${number(amount)}** ${STATUS_LABELS[status].word.toLowerCase()}` : []
  }).join(', ')
}

function planned(report: Report): string {
  const actions = entriesOf(report).map(({ resource }) => resource.change.action)
  const parts = PLANNED_ACTIONS.flatMap((action) => {
    const amount = actions.filter((other) => other === action).length
    return amount > 0 ? `**${number(amount)}** to ${action}` : []
  })
  // A plan that failed has not seen everything, so it cannot say that nothing differs.
  return parts.join(', ') || (report.status === 'planned' ? withSameSettings(report) : '')
}

/** A configuration that follows a branch changes the cluster with no change in Azure. */
function withSameSettings({ manifests = [], isCheckOff }: Report): string {
  if (isCheckOff) return '**No changes** to the settings in Azure. The manifests were not compared'
  const same = 'The settings in Azure stay as they are'
  if (manifests.some(({ check: { diff } }) => changeCount(diff) + diff.releases.length > 0)) {
    return `${same}, **but the manifests change**`
  }
  const isKnown = manifests.every(
    ({ check }) => check.outcome === 'passed' && changesNothing(check.diff),
  )
  if (!isKnown) return `${same}. The manifests were not fully compared`
  const movesPin = manifests.some(({ pins }) => pins.length > 0)
  return movesPin ? '**No changes** to any object, but the pin moves' : '**No changes**'
}

function running(report: Report, run: RunContext | undefined): string {
  const applied = agreedRevision(report, 'appliedRevision')
  const previous = agreedRevision(report, 'previousRevision')
  if (!applied || ['deleted', 'applied'].includes(report.status)) return ''
  const show = (revision: string): string => revisionLabel(revision, report, run)
  if (report.status === 'rolled-back') return `Runs ${show(applied)} again`
  if (isRed(report.status)) return `Last applied ${show(applied)}`
  return `Runs ${show(applied)}${previous && previous !== applied ? `, was ${show(previous)}` : ''}`
}

function swept(report: Report): string {
  const removed = entriesOf(report).filter(({ resource }) => resource.status === 'deleted')
  return `Removed ${count(new Set(removed.map(({ resource }) => resource.name)).size, 'preview')}`
}

export function notesSection(report: Report, limits: Limits): Section {
  const ofResources = entriesOf(report).flatMap(({ resource, cluster }) =>
    resource.notes.map((note) => ({ name: resource.name, note, cluster })),
  )
  const grouped = groupBy(ofResources, ({ name, note }) => JSON.stringify([name, note]))
  const list = <T>(items: readonly T[], noun: string, line: (item: T) => string): string[] =>
    firstBlocks(items, limits.items, noun, (item) => line(item).trimEnd())
  return {
    title: 'Notes',
    blocks: [
      ...list(report.warnings, 'warning', warningLine),
      ...list(report.notes, 'note', (note) => `ℹ️ ${prose(note)}`),
      ...list(grouped, 'note', (group) =>
        [`ℹ️ ${code(group[0].name)}:`, prose(group[0].note), whereIn(report, group)].join(' '),
      ),
    ],
  }
}

function warningLine(warning: Problem): string {
  return ['⚠️', prose(headline(warning)), prose(warning.remedy ?? '')].join(' ').trimEnd()
}
