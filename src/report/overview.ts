import { formatDuration, HOUR } from '../core/clock.js'
import {
  type Behind,
  type ConfigurationState,
  HEALTHS,
  type HealthState,
  type Overview,
  type Row,
} from '../core/overview.js'
import { headline } from '../core/problem.js'
import { holdText, releaseText } from './releases.js'
import { clip, count, firstNames, number, oneLine } from './text.js'

// What `status` found, in the words that the log and the summary share, and cut to fit `result`.

const MAX_NAMES = 8
const MAX_LOGGED_ROWS = 200
const MAX_BRIEF_TEXT_LENGTH = 500

/** Makes outside text safe where it is shown. */
type Quote = (text: string) => string

const plain: Quote = (text) => oneLine(text, 2000)

/** A sentence for each list, such as `Configurations: 1 failed, 5 healthy.` Each cluster counts. */
export function tallies({ clusters, configurations, extensions }: Overview): string[] {
  const lists = { Clusters: clusters, Configurations: configurations, Extensions: extensions }
  return Object.entries<readonly Row<HealthState>[]>(lists).flatMap(([title, rows]) => {
    const parts = HEALTHS.flatMap((health) => {
      const own = rows.filter((row) => row.health === health)
      const amount = own.reduce((sum, row) => sum + row.clusterCount, 0)
      return amount > 0 ? `${number(amount)} ${health}` : []
    })
    return parts.length > 0 ? `${title}: ${parts.join(', ')}.` : []
  })
}

export function clustersText({ clusters, clusterCount }: Row<HealthState>, quote: Quote): string {
  return firstNames(clusters, MAX_NAMES, ({ name }) => quote(name), clusterCount)
}

export function placeText(row: Row<HealthState>, quote: Quote): string {
  const clusters = clustersText(row, quote)
  return row.environment === undefined ? clusters : `${clusters} (${quote(row.environment)})`
}

export function healthText({ health, suspended }: HealthState & { suspended?: boolean }): string {
  return suspended && health !== 'suspended' ? `${health}, suspended` : health
}

export function revisionText(
  { revision, fetched, pin }: ConfigurationState,
  quote: (short: string, whole: string) => string,
): string {
  const short = (id: string): string => quote(id.slice(0, id.indexOf(':') + 8), id)
  const others = [
    pin && (pin === revision ? 'pinned' : `pinned to ${short(pin)}`),
    fetched && fetched !== revision && fetched !== pin && `fetched ${short(fetched)}`,
  ].filter(Boolean)
  const runs = revision ? short(revision) : 'unknown'
  return others.length > 0 ? `${runs} (${others.join(', ')})` : runs
}

export function behindText(behind: Behind, branch: string, quote: Quote, prose = quote): string {
  if ('unknown' in behind) return `unknown: ${prose(behind.unknown)}`
  const distance = `${count(behind.commits, 'commit')} behind`
  if (!behind.isOnBranch) return `not on ${quote(branch)}, and ${distance}`
  return `${behind.commits === 0 ? 'at the head of' : distance} ${quote(branch)}`
}

/** What the records of releases add. */
export function recordLines(state: ConfigurationState): string[] {
  const { release, hold, hasUnrecordedWrite, formerRef } = state
  const lines = [
    release && `It has ${releaseText(release)}.`,
    release?.images.length && `Images: ${firstNames(release.images, MAX_NAMES)}.`,
    hold && holdText(hold),
    formerRef && `Since a rollback it does not follow ${formerRef}. Resuming it ends that.`,
    hasUnrecordedWrite && 'Azure shows a later write, which no record explains.',
  ]
  return lines.filter((line) => typeof line === 'string')
}

export function ageText(ms: number): string {
  return ms < 48 * HOUR ? formatDuration(ms) : count(Math.floor(ms / (24 * HOUR)), 'day')
}

/** A few lines for each row. A log is too narrow for a table that holds causes. */
export function overviewLog(overview: Overview): string {
  function list<State extends HealthState>(
    rows: readonly Row<State>[],
    subjectOf: (row: State) => string,
    factsOf: (row: State) => (string | false | undefined)[] = () => [],
  ): string[] {
    const lines = rows.slice(0, MAX_LOGGED_ROWS).flatMap((row) => {
      const { problem } = row
      const details = [...factsOf(row), problem && headline(problem), problem?.remedy]
      return [
        `${plain(subjectOf(row))} ${placeText(row, plain)}: ${healthText(row)}`,
        ...details.flatMap((detail) => (detail ? `  ${plain(detail)}` : [])),
      ]
    })
    const more = rows.length - MAX_LOGGED_ROWS
    return more > 0 ? [...lines, `See result-file for ${count(more, 'more row')}.`] : lines
  }
  return [
    ...list(overview.clusters, () => 'Cluster'),
    ...list(
      overview.configurations,
      ({ name }) => `Configuration ${name} on`,
      ({ behind, branch = '', statusAgeMs, ...row }) => [
        behind && `Revision: ${revisionText(row, plain)}`,
        behind && `Branch: ${behindText(behind, branch, plain)}`,
        statusAgeMs !== undefined && `Status age: ${ageText(statusAgeMs)}`,
        ...recordLines(row),
      ],
    ),
    ...list(overview.extensions, ({ name, type, version }) =>
      type
        ? `Extension ${name} (${type} ${version ?? 'of unknown version'}) on`
        : `Extension ${name} on`,
    ),
    ...tallies(overview),
  ].join('\n')
}

/** Within `limit` bytes of JSON: the worst rows, each with its first clusters and a short cause. */
export function overviewWithin(overview: Overview | undefined, limit: number): object | undefined {
  if (!overview) return undefined
  const kept: Record<string, object[]> = { clusters: [], configurations: [], extensions: [] }
  const all = Object.entries<readonly Row<HealthState>[]>({ ...overview })
    .flatMap(([list, rows]) => rows.map((row) => ({ list, row })))
    .sort((a, b) => HEALTHS.indexOf(a.row.health) - HEALTHS.indexOf(b.row.health))
  let omittedRows = all.length
  let left = limit - Buffer.byteLength(JSON.stringify({ ...kept, omittedRows }))
  for (const { list, row } of all) {
    const { problem, clusters } = row
    const brief = {
      ...row,
      ...{ release: undefined, hold: undefined },
      clusters: clusters.slice(0, MAX_NAMES),
      problem: problem && {
        object: problem.object,
        reason: problem.reason,
        message: clip(problem.message, MAX_BRIEF_TEXT_LENGTH),
      },
    }
    left -= Buffer.byteLength(JSON.stringify(brief)) + 1
    if (left < 0) break
    kept[list]?.push(brief)
    omittedRows--
  }
  return { ...kept, omittedRows }
}
