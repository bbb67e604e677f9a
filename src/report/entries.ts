import { headline, type Problem } from '../core/problem.js'
import type { ClusterReport, Report, ResourceReport } from '../core/report.js'
import { isRed } from '../core/status.js'

/** A resource and the cluster that it is on. A resource that is itself a cluster is on none. */
export interface ReportEntry {
  readonly resource: ResourceReport
  readonly cluster?: ClusterReport
}

export type Group<T> = [T, ...T[]]

export function entriesOf(report: Report): ReportEntry[] {
  return [
    ...report.resources.map((resource) => ({ resource })),
    ...report.clusters.flatMap((cluster) =>
      cluster.resources.map((resource) => ({ resource, cluster })),
    ),
  ]
}

/** In the order in which each key first appears. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Group<T>[] {
  const groups = new Map<string, Group<T>>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return [...groups.values()]
}

export function isFleet(report: Report): boolean {
  return report.clusters.length > 1
}

/** Whether a change was written or, in a plan, would be. Sending a secret again is no change. */
export function isChanged(report: Report, resource: ResourceReport): boolean {
  return resource.change.action !== 'none' && (resource.wasWritten || report.isPlan === true)
}

export function hasChanged(report: Report): boolean {
  return entriesOf(report).some(({ resource }) => isChanged(report, resource))
}

/** The run stopped waiting for a delete that it had sent, and which goes on without it. */
export function isBeingDeleted(report: Report): boolean {
  return (
    ['cancelled', 'timed-out'].includes(report.status) &&
    entriesOf(report).some(
      ({ resource }) => resource.change.action === 'delete' && resource.wasWritten,
    )
  )
}

export const PIN_FIELD = 'gitRepository.repositoryRef.commit'

/** The commits between which a configuration's pin moves. */
export function pinChangeOf({
  change,
}: ResourceReport): { before?: string; after?: string } | undefined {
  const field = change.fields.find(({ path }) => path === PIN_FIELD)
  const textOf = (value: unknown): string | undefined =>
    typeof value === 'string' ? value : undefined
  return field && { before: textOf(field.before), after: textOf(field.after) }
}

export function textOutput(resource: ResourceReport | undefined, name: string): string {
  const value = resource?.outputs[name]
  return typeof value === 'string' ? value : ''
}

/** The cluster's configuration, if it has exactly one. */
export function onlyConfiguration(cluster: ClusterReport): ResourceReport | undefined {
  return only(cluster.resources.filter(({ kind }) => kind === 'fluxConfigurations'))
}

/** The revision on which every cluster's one configuration agrees, or nothing. */
export function agreedRevision(
  report: Report,
  name: 'appliedRevision' | 'previousRevision',
): string {
  // A green run skips only offline clusters. A red one also skips those that it never reached.
  const clusters = report.clusters.filter(
    ({ status }) => isRed(report.status) || status !== 'skipped',
  )
  const revisions = clusters.map((cluster) => textOutput(onlyConfiguration(cluster), name))
  return only([...new Set(revisions)]) ?? ''
}

export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined
}

const TOKEN = /[\w.-]+/g

/** What differs between clusters that fail for one reason. */
const INCIDENTALS = [
  /^kustomization-\d+$/,
  /^(?:[\d.]+(?:h|m|s|ms))+\.?$/,
  /^\d+\.\d+\.\d+\.\d+$/,
  /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.?$/,
]

/** The same for problems that differ only in their cluster, durations, addresses and ids. */
export function causeKey(problem: Problem, cluster?: ClusterReport): string {
  const resourceGroup = cluster?.id.split('/')[4]
  const ownNames = [cluster?.name, resourceGroup].map((name) => name?.toLowerCase())
  return headline(problem)
    .toLowerCase()
    .replace(/\d{4}-\d\d-\d\dt\d\d:\d\d:\d\d(?:\.\d+)?/g, '*')
    .replace(TOKEN, (token) => {
      const isOwnName = ownNames.includes(token.replace(/\.$/, ''))
      return isOwnName || INCIDENTALS.some((pattern) => pattern.test(token)) ? '*' : token
    })
}
