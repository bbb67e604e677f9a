import {
  type ManifestsCheck,
  type ManifestsOutcome,
  worstManifestsOutcome,
} from '../../core/manifests.js'
import type { Problem } from '../../core/problem.js'
import { deliveryOf } from '../delivery/delivery.js'
import { splitNotDeployed } from '../delivery/not-deployed.js'
import { compare, type Comparison } from '../diff/compare.js'
import { describeDiff } from '../diff/describe.js'
import { imagesIn } from '../diff/images.js'
import { grouped, type Inventory, inventoryOf, scopesOf } from '../diff/inventory.js'
import { Veil } from '../diff/veil.js'
import type { Render } from '../objects.js'
import { buildFindings } from './builds.js'
import { changeFindings } from './changes.js'
import type { Facts, Finding } from './finding.js'
import { recogniser, touchedBy, weigher } from './history.js'
import { orphanedReferences, referenceFindings } from './references.js'
import { refusalsIn } from './refusals.js'
import { merged, problemsOf } from './summary.js'
import { newlyUnset } from './variables.js'

export interface Renders {
  /** Absent if it is not known what runs. A new configuration runs a Render of no kustomizations. */
  readonly running?: Render
  /** A pull request's base, if the cluster runs another commit. */
  readonly base?: Render
  /** For a pull request, the result of the merge. */
  readonly desired: Render
}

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
  const { deployed, notDeployed } = splitNotDeployed(comparison, facts.suspended)
  const { delivery, findings: ofDelivery } = deliveryOf(deployed, facts)
  const found = findingsIn(desired, facts)
  const before = base ?? running
  // Most commits have no findings, and then the earlier ones need no look.
  const earlier = (inventory: Inventory | undefined): Finding[] =>
    inventory && found.length > 0 ? findingsIn(inventory, facts) : []
  const ofBase = earlier(before)
  const ofRunning = facts.isHealthy ? (base ? earlier(running) : ofBase) : []
  const weigh = weigher(desired, running, ofRunning)
  const isOld = recogniser(ofBase, touchedBy(steps?.fromBase ?? comparison, desired), facts)

  const caused = [
    ...orphanedReferences(comparison, desired, facts),
    ...newlyUnset(comparison, facts),
  ]
  const told = new Set(caused.map(({ cause }) => cause))
  const all = found.filter(({ cause }) => !cause || !told.has(cause)).map(weigh)
  const old = all.filter((one) => isOld(one) && one.severity !== 'not-checked')
  const fresh = [...caused.map(weigh), ...all.filter((one) => !isOld(one))]
  const ofChanges = [...changes.findings, ...ofDelivery].map(weigh)
  const findings = [...ofChanges, ...fresh]
  const shown = grouped([...ofChanges, ...merged(fresh)], ({ severity }) => severity)
  const byKustomization = grouped(findings, ({ kustomization }) => kustomization)
  const kustomizations = renders.desired.kustomizations.map(({ id, path }) => ({
    id,
    path,
    outcome: outcomeOf(byKustomization.get(id) ?? []),
  }))
  const veil = new Veil([renders.desired, renders.running, renders.base], facts.withheld)
  const problems = (some: readonly Finding[]): Problem[] =>
    problemsOf(some).map((problem) => veil.problem(problem))
  const isFailure = ({ severity }: Finding): boolean => severity === 'failure'
  return {
    outcome: outcomeOf(findings),
    kustomizations,
    failures: problems(shown.get('failure') ?? []),
    notChecked: problems(shown.get('not-checked') ?? []),
    warnings: problems(shown.get('warning') ?? []),
    images: imagesIn(desired.entries),
    ...(old.length > 0 && {
      preexisting: {
        failures: problems(merged(old.filter(isFailure))),
        others: problems(merged(old.filter((one) => !isFailure(one)))),
      },
    }),
    dataLosses: changes.dataLosses.map((it) => ({ ...it, description: veil.text(it.description) })),
    diff: {
      ...describeDiff(deployed, veil, steps),
      ...(notDeployed.length > 0 && { notDeployed }),
    },
    delivery,
  }
}

function findingsIn(inventory: Inventory, facts: Facts): Finding[] {
  return [
    ...buildFindings(inventory),
    ...refusalsIn(inventory, facts),
    ...referenceFindings(inventory),
  ]
}

const OUTCOMES = { failure: 'failed', 'not-checked': 'not-checked', warning: 'passed' } as const

function outcomeOf(findings: readonly Finding[]): ManifestsOutcome {
  return worstManifestsOutcome(findings.map(({ severity }) => OUTCOMES[severity])) ?? 'passed'
}
