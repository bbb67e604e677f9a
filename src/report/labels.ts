import type { ClusterReport, Report, ResourceReport } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import type { Status } from '../core/status.js'
import { isFleet } from './entries.js'
import { code, link, prose } from './markdown.js'
import { count, firstNames } from './text.js'

export const STATUS_LABELS: Record<Status, { icon: string; word: string }> = {
  ready: { icon: '✅', word: 'Ready' },
  superseded: { icon: '⏩', word: 'Superseded' },
  healthy: { icon: '✅', word: 'Healthy' },
  applied: { icon: '☑️', word: 'Applied' },
  planned: { icon: '📋', word: 'Planned' },
  deleted: { icon: '🗑️', word: 'Deleted' },
  skipped: { icon: '⏭️', word: 'Skipped' },
  listed: { icon: '📋', word: 'Listed' },
  checked: { icon: '🔎', word: 'Checked' },
  exported: { icon: '📄', word: 'Exported' },
  failed: { icon: '❌', word: 'Failed' },
  'timed-out': { icon: '❌', word: 'Timed out' },
  'rolled-back': { icon: '↩️', word: 'Rolled back' },
  drifted: { icon: '⚠️', word: 'Drifted' },
  cancelled: { icon: '🛑', word: 'Cancelled' },
}

export function statusLabel(status: Status): string {
  const { icon, word } = STATUS_LABELS[status]
  return `${icon} ${word}`
}

export function resourceLabel({ kindLabel, name }: ResourceReport): string {
  return `${kindLabel} ${code(name)}`
}

/** Only a commit known to be in this repository gets a link. */
export function commitLink(commit: string, run: RunContext | undefined): string {
  const label = code(commit.slice(0, 7))
  return run ? link(label, `${run.serverUrl}/${run.repository}/commit/${commit}`) : label
}

const MAX_SUBJECT_LENGTH = 100

/** A commit or a digest in short, with its link and its subject where those are known. */
export function revisionLabel(
  revision: string,
  { commits = {} }: Report,
  run?: RunContext,
): string {
  const commit = Object.hasOwn(commits, revision) ? commits[revision] : undefined
  const short = code(revision.slice(0, revision.indexOf(':') + 8))
  if (!commit) return revision === run?.commit ? commitLink(revision, run) : short
  const subject = prose(commit.subject ?? '', MAX_SUBJECT_LENGTH)
  return link(short, commit.url) + (subject && ` “${subject}”`)
}

const MAX_NAMES = 8

export function clusterNames(clusters: readonly ClusterReport[]): string {
  return firstNames(clusters, MAX_NAMES, ({ name }) => code(name, 100))
}

/** Which clusters of a fleet something is true of. Nothing for a single cluster. */
export function whereIn(report: Report, items: readonly { cluster?: ClusterReport }[]): string {
  const clusters = [...new Set(items.flatMap(({ cluster }) => cluster ?? []))]
  if (!isFleet(report) || clusters.length === 0) return ''
  const amount = count(clusters.length, 'cluster')
  if (clusters.length === report.clusters.length) return `On all ${amount}.`
  return `On ${amount}: ${clusterNames(clusters)}.`
}
