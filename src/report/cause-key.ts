import { headline, type Problem } from '../core/problem.js'
import type { ClusterReport } from '../core/report.js'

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
