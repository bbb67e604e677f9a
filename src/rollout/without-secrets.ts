import { isDeepStrictEqual } from 'node:util'
import type { Redactor } from '../core/redactor.js'
import type { Step } from '../resources/resource.js'

/**
 * A change as it may be shown. A secret can be put in an ordinary field, and what it replaces there
 * is then likely an older secret, which the Redactor does not know.
 */
export function withoutSecrets(
  { change, undoInputs }: Step,
  redactor: Redactor,
): Pick<Step, 'change' | 'undoInputs'> {
  const shown = redactor.data(change)
  const replacesSecret = change.fields.map(
    ({ before, after }, index) =>
      before !== undefined && !isDeepStrictEqual(after, shown.fields[index]?.after),
  )
  const fields = shown.fields.map((field, index) =>
    replacesSecret[index] ? { ...field, before: '***' } : field,
  )
  return {
    change: { ...shown, fields },
    undoInputs: replacesSecret.includes(true) ? undefined : undoInputs,
  }
}
