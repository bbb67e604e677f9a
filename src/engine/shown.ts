import { isDeepStrictEqual } from 'node:util'
import type { Redactor } from '../core/redactor.js'
import type { Step } from '../kinds/resource.js'

/** The maps that take any value, and so are where people put a `${secrets.NAME}`. */
const VARIABLE = /(^|\.)(postBuild\.substitute|configurationSettings)\./

/**
 * A change as it may be shown. The Redactor knows only this run's secrets. So an old value is
 * withheld if a secret replaces it, or if it is a variable that is being removed.
 */
export function withoutSecrets(
  { change, undoInputs }: Pick<Step, 'change' | 'undoInputs'>,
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
