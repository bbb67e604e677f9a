import { type Problem, publicProblem } from '../core/problem.js'
import type { ClusterReport, Report, ResourceReport } from '../core/report.js'
import { isRed } from '../core/status.js'
import { groupBy, hasChanged, isChanged } from './entries.js'
import { overviewWithin } from './overview.js'
import { clip } from './text.js'

/** Raised only when a field goes or changes its meaning. */
const VERSION = 1
const MAX_BRIEF_TEXT_LENGTH = 500
const MAX_BRIEF_OVERVIEW_BYTES = 40_000

/** The whole result, for `result-file`. */
export function resultOf(report: Report): object {
  const { problem, warnings, notes, preview, matrix, waves } = report
  return {
    ...essentials(report),
    truncated: false,
    problem,
    warnings: warnings.map(publicProblem),
    notes,
    preview,
    matrix,
    overview: report.overview,
    releases: report.releases,
    manifests: report.manifests,
    waves,
    resources: report.resources.map((resource) => wholeResource(report, resource)),
    clusters: report.clusters.map((cluster) => ({
      ...cluster,
      resources: cluster.resources.map((resource) => wholeResource(report, resource)),
    })),
  }
}

/** The result as JSON of at most `limit` bytes. It sheds detail until it fits. */
export function resultWithin(report: Report, limit: number): string {
  const steps = [resultOf, withoutObjects, statusesOnly]
  for (const step of steps) {
    const result = step(report)
    if (fits(result, limit)) return JSON.stringify(result)
  }
  return JSON.stringify(redFirst(report, limit))
}

function essentials(report: Report): object {
  const { command, status, durationMs } = report
  const byStatus = groupBy(report.clusters, (cluster) => cluster.status)
  const clusterCounts = Object.fromEntries(byStatus.map((group) => [group[0].status, group.length]))
  return {
    version: VERSION,
    command,
    status,
    changed: hasChanged(report),
    durationMs,
    clusterCounts,
  }
}

function wholeResource(report: Report, resource: ResourceReport): object {
  const { kindLabel, ...shown } = resource
  return { ...shown, changed: isChanged(report, resource) }
}

function withoutObjects(report: Report): object {
  const lighten = (resource: ResourceReport): object => {
    const { statuses, ...outputs } = resource.outputs
    return { ...wholeResource(report, resource), objects: undefined, outputs }
  }
  return {
    ...resultOf(report),
    ...cutNotice("each resource's objects and outputs.statuses, and the manifests' objects"),
    manifests: report.manifests?.map(({ check, ...rest }) => ({
      ...rest,
      check: { ...check, diff: { ...check.diff, objects: undefined } },
    })),
    resources: report.resources.map(lighten),
    clusters: report.clusters.map((one) => ({ ...one, resources: one.resources.map(lighten) })),
  }
}

function statusesOnly(report: Report): object {
  const brief = ({ kind, name, status, change }: ResourceReport): object => ({
    kind,
    name,
    status,
    change: { action: change.action },
  })
  return {
    ...essentials(report),
    ...cutNotice('all but the status and action of each cluster and resource'),
    problem: briefProblem(report.problem),
    preview: report.preview,
    overview: overviewWithin(report.overview, MAX_BRIEF_OVERVIEW_BYTES),
    waves: report.waves,
    resources: report.resources.map(brief),
    clusters: report.clusters.map((one) => ({
      ...briefCluster(one),
      resources: one.resources.map(brief),
    })),
  }
}

function redFirst(report: Report, limit: number): object {
  const clusters: object[] = []
  const result = {
    ...essentials(report),
    ...cutNotice('resources, and the clusters that did not fit, green ones first'),
    problem: briefProblem(report.problem),
    overview: overviewWithin(report.overview, MAX_BRIEF_OVERVIEW_BYTES),
    resources: [],
    clusters,
  }
  let left = limit - bytesOf(result)
  const ordered = report.clusters.toSorted((a, b) => +isRed(b.status) - +isRed(a.status))
  for (const cluster of ordered) {
    const brief = briefCluster(cluster)
    left -= bytesOf(brief) + 1
    if (left < 0) break
    clusters.push(brief)
  }
  return result
}

function cutNotice(omitted: string): object {
  return { truncated: true, omitted: `Left out: ${omitted}. The result-file output is whole.` }
}

function briefCluster({ id, name, wave, status, problem }: ClusterReport): object {
  return { id, name, wave, status, problem: briefProblem(problem) }
}

function briefProblem(problem: Problem | undefined): Problem | undefined {
  if (!problem) return undefined
  const { object, reason, message } = problem
  return {
    object: object && clip(object, MAX_BRIEF_TEXT_LENGTH),
    reason: reason && clip(reason, MAX_BRIEF_TEXT_LENGTH),
    message: clip(message, MAX_BRIEF_TEXT_LENGTH),
  }
}

/** Measures cluster by cluster and stops early, so that a large fleet never becomes one string. */
function fits({ clusters = [], ...rest }: { clusters?: object[] }, limit: number): boolean {
  let left = limit - bytesOf({ ...rest, clusters: [] })
  return left >= 0 && clusters.every((one) => (left -= bytesOf(one) + 1) >= 0)
}

function bytesOf(value: object): number {
  return Buffer.byteLength(JSON.stringify(value))
}
