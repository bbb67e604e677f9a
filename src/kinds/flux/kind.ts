import { childOf } from '../../config/tree.js'
import { requireUnit } from '../../config/validation/schemas.js'
import type { ContentKind } from '../kind.js'
import { warnOfEmptyProtectedSettings } from '../resource-fields.js'
import { type ClusterContext, type Goal, keyOf, type Resource } from '../resource.js'
import { FLUX, type FluxSpec } from './model/configuration.js'
import { REPORTED } from './model/live.js'
import { FluxResource } from './resource.js'
import { checkEmptyPaths, checkFlux, checkFluxTogether } from './schema/checks.js'
import {
  type FluxDefaults,
  type FluxEntry,
  fluxSchema,
  toFluxSpec,
} from './schema/configuration.js'
import { flatFlux, type FluxDraft } from './schema/flat-inputs.js'
import { fluxNameProblem } from './schema/names.js'

export const FLUX_KIND: ContentKind<FluxEntry, FluxSpec, FluxDefaults> = {
  ...FLUX,
  description: 'Flux configurations, by name.',
  schema: fluxSchema,
  reportedFields: REPORTED,
  flatDraft: flatFlux,
  nameProblem: fluxNameProblem,
  toSpec(name, entry, { draft, options, previewName, complain, problems }) {
    if (previewName !== undefined && draft.name?.pieces) {
      problems.add(
        draft.name.at,
        "A preview's name cannot hold a placeholder: -pr-<number> is added to it.",
      )
    }
    const duration = childOf(draft.body, 'reconciliationWaitDuration')
    if (duration) requireUnit(duration, problems)
    checkFlux(previewName ?? name, entry, complain)
    const { isKindOpen }: FluxDraft = draft
    const { sourceKind, ...spec } = toFluxSpec(name, entry, options)
    return isKindOpen || !sourceKind ? spec : { ...spec, sourceKind }
  },
  checkTogether: checkFluxTogether,
  checkEmptyValues(body, problems) {
    checkEmptyPaths(body, problems)
    warnOfEmptyProtectedSettings(body, problems)
  },
  exportFrom: async (...given) =>
    (await import('./operations/export.js')).exportConfigurations(...given),
  wholeFields: ['kustomizations'],
}

/** Each configuration waits for the resources whose keys are in `after`, and for its `dependsOn`. */
export function fluxResources(
  cluster: ClusterContext,
  specs: readonly FluxSpec[],
  after: readonly string[],
  goal: Goal,
): Resource[] {
  // With one configuration, a bare name in `wait-for` has to be one of its kustomizations.
  const waitFor = cluster.waiting.waitFor.map((entry) =>
    specs.length > 1 || entry.includes('/') ? entry : `${specs[0]?.name}/${entry}`,
  )
  const context = { ...cluster, waiting: { ...cluster.waiting, waitFor } }
  return specs.map((spec) => {
    const others = spec.dependsOn.map((name) => keyOf({ kind: FLUX, name }))
    const isDependedOn = specs.some(({ dependsOn }) => dependsOn.includes(spec.name))
    // Whatever relies on this verdict needs a real one, so the wait cannot be switched off.
    const mustWait = goal === 'as-is' || context.gatesOthers || isDependedOn
    const waitForReconciliation = spec.waitForReconciliation || mustWait
    return new FluxResource(context, { ...spec, waitForReconciliation }, [...after, ...others])
  })
}
