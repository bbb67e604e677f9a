import { headline, type Problem } from '../../core/problem.js'
import type { ClusterReport, Report } from '../../core/report.js'
import type { RunContext } from '../../core/run-context.js'
import { isRed } from '../../core/status.js'
import { causeKey, type Group, groupBy } from '../entries.js'
import { MANIFESTS_REASONS } from '../findings.js'
import { whereIn } from '../labels.js'
import { code, fence, firstBlocks, folded, link, paragraphs, prose } from '../markdown.js'
import type { Limits, Section } from '../page.js'

interface Occurrence {
  readonly problem: Problem
  readonly cluster?: ClusterReport
}

/** Each cause once: the one that made the run red, then the others, the most common first. */
export function failuresSection(
  report: Report,
  run: RunContext | undefined,
  limits: Limits,
): Section {
  // The section on manifests tells these in full.
  const untold = occurrencesIn(report).filter(
    ({ problem }) => problem.reason !== MANIFESTS_REASONS.failed,
  )
  const causes = groupBy(untold, ({ problem, cluster }) => causeKey(problem, cluster))
  const ordered = [...causes.slice(0, 1), ...causes.slice(1).sort((a, b) => b.length - a.length)]
  const show = (cause: Group<Occurrence>): string => describe(cause, report, run, limits)
  const blocks = firstBlocks(ordered, limits.items, 'cause', show)
  return { title: 'Failures', hidesTitle: true, blocks }
}

function occurrencesIn(report: Report): Occurrence[] {
  const redParts = (parts: readonly Pick<ClusterReport, 'status' | 'problem'>[]): Problem[] =>
    parts.flatMap(({ status, problem }) => (problem && isRed(status) ? problem : []))
  const found: Occurrence[] = [
    ...redParts(report.resources).map((problem) => ({ problem })),
    ...report.clusters.flatMap((cluster) =>
      redParts([cluster, ...cluster.resources]).map((problem) => ({ problem, cluster })),
    ),
  ]
  const { problem } = report
  if (!problem) return found
  const same = found.find((other) => headline(other.problem) === headline(problem))
  return [{ problem, cluster: same?.cluster }, ...found]
}

function describe(
  cause: Group<Occurrence>,
  report: Report,
  run: RunContext | undefined,
  limits: Limits,
): string {
  const { object, reason, message, detail, remedy, correlationId, file } = cause[0].problem
  const title = [object, reason].flatMap((part) => prose(part ?? '', 300) || []).join(': ')
  const references = [
    file && `File ${fileLink(file, report.preview?.commit, run)}`,
    correlationId && `Correlation id ${code(correlationId)}`,
  ]
  return paragraphs(
    `### ${title || 'What went wrong'}`,
    whereIn(report, cause),
    quotation(message, limits.message),
    remedy && `💡 ${prose(remedy)}`,
    references.filter(Boolean).join(' · '),
    detail !== message &&
      detail &&
      folded('The whole error', fence(detail, 'text', limits.message)),
  )
}

/** A fence keeps lines apart but does not wrap, so a single line is inline code. */
function quotation(message: string, limit: number): string {
  return message.trim().includes('\n') ? fence(message, 'text', limit) : code(message, limit)
}

function fileLink(file: NonNullable<Problem['file']>, commit?: string, run?: RunContext): string {
  const label = code(file.line ? `${file.path}:${file.line}` : file.path)
  if (!run) return label
  const path = Buffer.from(file.path).toString().split('/').map(encodeURIComponent).join('/')
  const url = `${run.serverUrl}/${run.repository}/blob/${commit ?? run.commit}/${path}`
  return link(label, file.line ? `${url}#L${file.line}` : url)
}
