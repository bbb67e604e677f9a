import type { Problem } from '../../core/problem.js'
import { input } from '../../core/wording.js'
import { some } from '../diff/describe.js'
import type { Entry, Inventory } from '../diff/inventory.js'
import type { RenderedKustomization } from '../objects.js'
import { type Finding, findingAbout } from './finding.js'
import { unsetVariables } from './variables.js'

/** What the builds of one commit show by themselves, whatever the cluster is like. */
export function buildFindings({ kustomizations, entries, byKey }: Inventory): Finding[] {
  return [
    ...[...kustomizations.values()].flatMap(ofKustomization),
    ...entries.flatMap(unsetVariables),
    ...[...byKey.values()].flatMap(declaredTwice),
  ]
}

function ofKustomization(kustomization: RenderedKustomization): Finding[] {
  const { id, path, origin } = kustomization
  const finding = (severity: Finding['severity'], problem: Problem): Finding => ({
    severity,
    kustomization: id,
    problem: {
      ...problem,
      object: problem.object ?? `Kustomization ${id}`,
      file: problem.file ?? origin,
    },
  })
  if (kustomization.outcome !== 'built') {
    const { outcome, problem } = kustomization
    if (outcome === 'not-checked') return [finding(outcome, problem)]
    const remedy = `Mend \`${path}\`, or the kustomization's ${input('path')}. Until then, Flux applies nothing from it.`
    return [finding('failure', { ...problem, remedy: problem.remedy ?? remedy })]
  }
  if (kustomization.isSkipped) return []
  const { objects, unfetched = [] } = kustomization
  const isEmpty = objects.length === 0 && unfetched.length === 0
  const empty = {
    message: `\`${path}\` builds no objects.`,
    remedy: 'Check the path, the `resources` of its kustomization file, and any `.sourceignore`.',
  }
  return [
    ...(isEmpty ? [finding('warning', empty)] : []),
    ...unfetched.map(({ problem }) => finding('not-checked', problem)),
    ...kustomization.unknownFields.map(({ field, place }) =>
      finding('warning', {
        message: `Flux ignores the unknown field \`${field}\` in the kustomization file.`,
        remedy: 'Correct its spelling, or remove it.',
        file: place,
      }),
    ),
    ...kustomization.charts.flatMap((chart) => {
      if (chart.outcome === 'rendered') return []
      if (chart.outcome === 'not-rendered' && chart.isUntouched) return []
      const { namespace, name, origin } = chart.release
      const isFailed = chart.outcome === 'failed'
      const remedy = "Run `helm template` on the chart with the release's values."
      return finding(isFailed ? 'failure' : 'not-checked', {
        ...chart.problem,
        object: `HelmRelease ${namespace}/${name}`,
        file: chart.problem.file ?? origin,
        remedy: chart.problem.remedy ?? (isFailed ? remedy : undefined),
      })
    }),
  ]
}

function declaredTwice(entries: readonly Entry[]): Finding[] {
  const declared = entries.filter(({ release }) => !release)
  const owners = [...new Set(declared.map(({ kustomization }) => kustomization.id))]
  if (owners.length < 2) return []
  return declared.slice(-1).map((entry) =>
    findingAbout(entry, 'warning', {
      message: `More than one kustomization declares it: ${some(owners)}.`,
      remedy: 'Declare it once. Each kustomization overwrites the other, and either may prune it.',
    }),
  )
}
