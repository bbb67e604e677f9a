import type { Problem } from '../../core/problem.js'
import { some } from '../diff/describe.js'
import { grouped } from '../diff/inventory.js'
import type { Finding } from './finding.js'

const MAX_PROBLEMS = 100
/** Up to this many objects with the same fault get an annotation each, if their files differ. */
const MAX_APART = 3

/** One finding for each cause, which names the other objects that it holds for. */
export function merged(findings: readonly Finding[]): Finding[] {
  const groups = grouped(findings, ({ severity, cause, problem, excuse }) =>
    JSON.stringify([severity, cause ?? [problem.message, problem.remedy], problem.reason, excuse]),
  )
  return [...groups.values()].flatMap((group) => {
    const [first, ...others] = group
    const places = new Set(group.map(({ problem }) => JSON.stringify(problem.file)))
    if (!first || (group.length <= MAX_APART && places.size === group.length)) return group
    const objects = new Set(others.map(({ problem }) => problem.object ?? ''))
    objects.delete(first.problem.object ?? '')
    if (objects.size === 0) return first
    const message = `${first.problem.message}\nThe same goes for ${some([...objects])}.`
    return { ...first, problem: { ...first.problem, message } }
  })
}

export function problemsOf(findings: readonly Finding[]): Problem[] {
  const problems = findings.map(({ problem, excuse }) =>
    excuse ? { ...problem, message: `${problem.message}\n${excuse}` } : problem,
  )
  const more = problems.length - MAX_PROBLEMS
  if (more <= 0) return problems
  return [...problems.slice(0, MAX_PROBLEMS), { message: `There are ${more} more like these.` }]
}
