import { isDeepStrictEqual } from 'node:util'
import { type Change, isAllowed } from '../core/change.js'
import type { Problem } from '../core/problem.js'
import type { Redactor } from '../core/redactor.js'
import { input } from '../core/wording.js'
import type { Safety, Step } from '../kinds/resource.js'

/** Why a change may not be written: it destroys something that `allow-destroy` does not cover. */
export function refusalOf({ losses }: Change, { allowDestroy }: Safety): Problem | undefined {
  const refused = losses.filter(({ names }) => !isAllowed(names, allowDestroy))
  if (refused.length === 0) return undefined
  const names = [...new Set(refused.map((loss) => loss.names[0]))].join(', ')
  return {
    reason: 'WouldDestroy',
    message: refused.map(({ description }) => description).join(' '),
    remedy: `If that is meant, give ${input('allow-destroy', names)}.`,
  }
}

/** The maps that take any value, and so are where people put a `${secrets.NAME}`. */
const VARIABLE = /(^|\.)(postBuild\.substitute|configurationSettings)\./

/**
 * A change as it may be shown. The Redactor knows only this run's secrets. So an old value is
 * withheld if a secret replaces it, or if it is a variable that is being removed.
 */
export function withoutSecrets(
  { change, undoInputs }: Step,
  redactor: Redactor,
): Pick<Step, 'change' | 'undoInputs'> {
  const shown = redactor.data(change)
  const isWithheld = change.fields.map(({ path, before, after }, index) => {
    if (before === undefined) return false
    if (after === undefined) return VARIABLE.test(path)
    return !isDeepStrictEqual(after, shown.fields[index]?.after)
  })
  const fields = shown.fields.map((field, index) =>
    isWithheld[index] ? { ...field, before: '***' } : field,
  )
  return {
    change: { ...shown, fields },
    undoInputs: isWithheld.includes(true) ? undefined : undoInputs,
  }
}
