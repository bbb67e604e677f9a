import { gitHubRepository } from '../../core/git-url.js'
import type { Health, HealthState, Row } from '../../core/overview.js'
import { headline } from '../../core/problem.js'
import type { Report } from '../../core/report.js'
import type { RunContext } from '../../core/run-context.js'
import { code, leftOut, link, paragraphs, prose, table } from '../markdown.js'
import {
  ageText,
  behindText,
  clustersText,
  healthText,
  placeText,
  recordLines,
  revisionText,
  tallies,
} from '../overview.js'
import type { Section } from '../page.js'

const MAX_CAUSES = 50
const MAX_CAUSE_LENGTH = 1000

const ICONS: Record<Health, string> = {
  failed: '❌',
  'not-ready': '❌',
  missing: '❌',
  offline: '🔌',
  unreadable: '❔',
  stale: '⚠️',
  progressing: '⏳',
  suspended: '⏸️',
  healthy: '✅',
  empty: '➖',
}

const name = (text: string): string => code(text, 100)
const health = (row: HealthState): string => `${ICONS[row.health]} ${healthText(row)}`

export function overviewSections({ overview }: Report, run: RunContext | undefined): Section[] {
  if (!overview) return []
  const { clusters, configurations, extensions } = overview
  return [
    { title: 'Overview', hidesTitle: true, blocks: [tallies(overview).join(' ')] },
    section('Clusters', clusters, [], () => []),
    section(
      'Configurations',
      configurations,
      ['Name', 'Revision', 'Branch', 'Status age'],
      (row) => [
        name(row.name),
        row.behind ? revisionText(row, commitsOf(row.url, run)) : '',
        row.behind ? behindText(row.behind, row.branch ?? '', name, (why) => prose(why, 300)) : '',
        row.statusAgeMs === undefined ? '' : ageText(row.statusAgeMs),
      ],
      recordLines,
    ),
    section('Extensions', extensions, ['Name', 'Type', 'Version'], (row) => [
      name(row.name),
      name(row.type ?? ''),
      name(row.version ?? '') || 'unknown',
    ]),
  ]
}

/** Shows a revision, with a link if its repository is on this GitHub. */
function commitsOf(url = '', run?: RunContext): (short: string, whole: string) => string {
  const repository = run && gitHubRepository(url, new URL(run.serverUrl).hostname)
  return (short, whole) =>
    repository ? link(name(short), `${run.serverUrl}/${repository}/commit/${whole}`) : name(short)
}

/** A table, and below it the causes, which are too long for a cell. */
function section<State extends HealthState & { name?: string }>(
  title: string,
  rows: readonly Row<State>[],
  headings: readonly string[],
  cellsOf: (row: State) => string[],
  factsOf: (row: State) => string[] = () => [],
): Section {
  if (rows.length === 0) return { title, blocks: [] }
  const hasEnvironments = rows.some(({ environment }) => environment !== undefined)
  const causes = rows.flatMap((row) => {
    const subject = `${row.name ? `${name(row.name)} on ` : ''}${placeText(row, name)}`
    const facts = factsOf(row)
      .map((line) => `- ${prose(line, MAX_CAUSE_LENGTH)}`)
      .join('\n')
    if (!row.problem) return facts ? paragraphs(`${subject}:`, facts) : []
    const { remedy } = row.problem
    const cause = `${ICONS[row.health]} ${subject}: ${prose(headline(row.problem), MAX_CAUSE_LENGTH)}`
    return paragraphs(cause, remedy && `💡 ${prose(remedy)}`, facts)
  })
  return {
    title,
    blocks: [
      table(
        [...(hasEnvironments ? ['Environment'] : []), 'Health', ...headings, 'Clusters'],
        rows,
        (row) => [
          ...(hasEnvironments ? [name(row.environment ?? '')] : []),
          health(row),
          ...cellsOf(row),
          clustersText(row, name),
        ],
      ),
      ...causes.slice(0, MAX_CAUSES),
      leftOut(causes.length - MAX_CAUSES, 'cause'),
    ],
  }
}
