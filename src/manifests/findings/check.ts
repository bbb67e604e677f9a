import {
  type ManifestsCheck,
  type ManifestsOutcome,
  worstManifestsOutcome,
} from '../../core/manifests.js'
import type { Problem } from '../../core/problem.js'
import { compare, type Comparison } from '../diff/compare.js'
import { describeDiff } from '../diff/describe.js'
import { grouped, type Inventory, inventoryOf, scopesOf } from '../diff/inventory.js'
import type { Render } from '../objects.js'
import { buildFindings } from './builds.js'
import { changeFindings } from './changes.js'
import type { Facts, Finding } from './finding.js'
import { refusalsIn } from './refusals.js'

export interface Renders {
  /** Absent if it is not known what runs. A new configuration runs a Render of no kustomizations. */
  readonly running?: Render
  /** A pull request's base, if the cluster runs another commit. */
  readonly base?: Render
  /** For a pull request, the result of the merge. */
  readonly desired: Render
}

/** Of each severity. */
const MAX_FINDINGS = 100

const NOT_COMPARED: Comparison = {
  differences: [],
  releases: [],
  unknowns: ['It is not known which commit runs now, so nothing was compared.'],
}

/** What the desired commit would do to a cluster, and whether Flux could apply it. */
export function checkManifests(facts: Facts, renders: Renders): ManifestsCheck {
  const scopes = scopesOf([renders.running, renders.base, renders.desired])
  const desired = inventoryOf(renders.desired, scopes)
  const running = renders.running && inventoryOf(renders.running, scopes)
  const base = renders.base && inventoryOf(renders.base, scopes)
  const step = (from: Inventory, to: Inventory): Comparison =>
    compare(from, to, facts.unknownPrune ?? [])
  const comparison = running ? step(running, desired) : NOT_COMPARED
  const steps = running && base && { toBase: step(running, base), fromBase: step(base, desired) }
  const changes = changeFindings(comparison)
  const disproved = causesIn(facts.isHealthy ? running : undefined, facts)
  const findings = [...changes.findings, ...findingsIn(desired, facts)].map((finding) =>
    weighed(finding, desired, disproved),
  )
  const byKustomization = grouped(findings, ({ kustomization }) => kustomization)
  const kustomizations = renders.desired.kustomizations.map(({ id, path }) => ({
    id,
    path,
    outcome: outcomeOf(byKustomization.get(id) ?? []),
  }))
  return {
    outcome: outcomeOf(findings),
    kustomizations,
    failures: problemsOf(findings, 'failure'),
    notChecked: problemsOf(findings, 'not-checked'),
    warnings: problemsOf(findings, 'warning'),
    dataLosses: changes.dataLosses,
    diff: describeDiff(comparison, desired, steps),
  }
}

function findingsIn(inventory: Inventory, facts: Facts): Finding[] {
  return [...buildFindings(inventory), ...refusalsIn(inventory, facts)]
}

function causeOf({ cause, kustomization, problem }: Finding): string {
  return cause ?? JSON.stringify([kustomization, problem.object, problem.message])
}

function causesIn(inventory: Inventory | undefined, facts: Facts): Set<string> {
  if (!inventory) return new Set()
  // What is suspended is not applied, so its health proves nothing.
  const failures = findingsIn(inventory, facts).filter(
    ({ severity, kustomization }) =>
      severity === 'failure' && !inventory.kustomizations.get(kustomization)?.isSuspended,
  )
  return new Set(failures.map(causeOf))
}

/** A failure stands only if Flux will meet it, and a healthy cluster has not disproved it. */
function weighed(finding: Finding, desired: Inventory, disproved: ReadonlySet<string>): Finding {
  if (finding.severity !== 'failure') return finding
  const kustomization = desired.kustomizations.get(finding.kustomization)
  const excuse = kustomization?.isSuspended
    ? 'Flux will meet this only once the kustomization is resumed.'
    : disproved.has(causeOf(finding)) &&
      'The running commit has this too and the cluster is healthy, so the check may be wrong.'
  if (!excuse) return finding
  return {
    ...finding,
    severity: kustomization?.outcome === 'built' ? 'warning' : 'not-checked',
    problem: { ...finding.problem, message: `${finding.problem.message}\n${excuse}` },
  }
}

const OUTCOMES = { failure: 'failed', 'not-checked': 'not-checked', warning: 'passed' } as const

function outcomeOf(findings: readonly Finding[]): ManifestsOutcome {
  return worstManifestsOutcome(findings.map(({ severity }) => OUTCOMES[severity])) ?? 'passed'
}

function problemsOf(findings: readonly Finding[], severity: Finding['severity']): Problem[] {
  const problems = findings.filter((one) => one.severity === severity).map(({ problem }) => problem)
  const more = problems.length - MAX_FINDINGS
  if (more <= 0) return problems
  return [...problems.slice(0, MAX_FINDINGS), { message: `There are ${more} more like these.` }]
}
