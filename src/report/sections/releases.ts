import type { ListedRelease } from '../../core/release.js'
import type { Report } from '../../core/report.js'
import { groupBy } from '../entries.js'
import { code, link, prose, table } from '../markdown.js'
import type { Section } from '../page.js'
import { shortRevision, timeText, variablesText } from '../releases.js'
import { count } from '../text.js'

/** What `history` lists: a table for each configuration. */
export function releasesSection({ releases = [], clusters }: Report): Section {
  const cellsOf = (release: ListedRelease): string[] => {
    const { runsOn, at, runUrl, by, command, isHold, status, commit, subject, reason } = release
    const share = runsOn < clusters.length ? ` on ${count(runsOn, 'cluster')}` : ''
    const what = [command === 'apply' ? '' : command, isHold && command !== 'suspend' && 'held']
    return [
      runsOn > 0 ? `**runs**${share}` : '',
      runUrl ? link(timeText(at), runUrl) : timeText(at),
      prose(by ?? '', 100),
      [...what, status].filter(Boolean).join(', '),
      `${code(shortRevision(commit))} ${prose(subject ?? '', 80)}`,
      code(variablesText(release), 300),
      prose(reason ?? '', 500),
    ]
  }
  const headings = ['Now', 'When', 'By', 'Result', 'Commit', 'Variables', 'Reason']
  const blocks = groupBy(releases, ({ configuration }) => configuration).flatMap((group) => [
    `**${code(group[0].configuration)}**`,
    table(headings, group, cellsOf),
  ])
  return { title: 'Releases', blocks }
}
