import { input } from '../../core/wording.js'
import type { Comparison } from '../diff/compare.js'
import { some } from '../diff/describe.js'
import type { Entry } from '../diff/inventory.js'
import { type Facts, type Finding, findingAbout } from './finding.js'

// Flux puts nothing in place of a variable that has no value, and applies the result.

/** What is deployed so already, or may have a value in Azure, is only warned of. */
export function unsetVariables(entry: Entry): Finding[] {
  const names = entry.object.unsetVariables
  return names.length > 0 ? [findingOf(entry, 'warning', names)] : []
}

/** The variables that this change leaves without a value. */
export function newlyUnset({ differences }: Comparison, facts: Facts): Finding[] {
  return differences.flatMap(({ action, old, entry }) => {
    if (action === 'deleted' || action === 'orphaned') return []
    if (facts.unknownVariables?.includes(entry.kustomization.id)) return []
    const names = entry.object.unsetVariables.filter(
      (name) => !old?.object.unsetVariables.includes(name),
    )
    return names.length > 0 ? findingOf(entry, 'failure', names) : []
  })
}

function findingOf(entry: Entry, severity: Finding['severity'], names: readonly string[]): Finding {
  const where = entry.kustomization.parent
    ? `\`postBuild\` of Kustomization \`${entry.kustomization.id}\``
    : `${input('substitute')} or ${input('substitute-secrets')}`
  return findingAbout(entry, severity, {
    message: `Flux will put nothing in place of ${some(names)}, for which no value is set.`,
    remedy: `Set the variable in ${where}, give it a default as in \`\${NAME:=value}\`, or write \`$\${NAME}\` for text that Flux should leave alone.`,
    cause: `unset ${entry.key} ${entry.object.unsetVariables.join()}`,
  })
}
