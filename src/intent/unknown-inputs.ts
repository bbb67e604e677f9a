import { INPUT_FORMS, INPUT_NAMES } from './input-forms.js'
import { type Environment, PREFIX } from './inputs.js'
import type { Problems } from './problems.js'
import { flag } from './scalars.js'
import { didYouMean } from './suggest.js'

const DRY_RUN = /^(?:dry[-_]?run|what[-_]?if)$/

/**
 * The runner only warns of an unknown input, but `comand: plan` must not apply. A variable that
 * is nothing like an input is left alone, since workflows name their own `INPUT_VERSION`.
 */
export function refuseUnknownInputs(env: Environment, problems: Problems): void {
  for (const [variable, value] of Object.entries(env)) {
    const name = variable.slice(PREFIX.length).toLowerCase()
    if (!variable.startsWith(PREFIX) || !value?.trim() || Object.hasOwn(INPUT_FORMS, name)) continue
    const asksForPlan = DRY_RUN.test(name) && flag.safeParse(value).data === true
    const hint = asksForPlan
      ? ' To write nothing, use command: plan.'
      : didYouMean(name, INPUT_NAMES)
    if (hint || name.includes('-')) problems.add(name, `Unknown input.${hint}`)
  }
}
